"""Combining bagged trees: the majority vote, and out-of-bag predictions and error."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import (
    NONNEGATIVE,
    IndexSetType,
    get_vector_type,
    list_number_labels,
)
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import format_count, format_series
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import transpose_matrix
from srmdrill.numeric.scalars import Matrix, Rational, Real, Vector, round_to_places
from srmdrill.topics.trees.shared.settings import (
    MAX_ROW_COUNT,
    RegressionForm,
    write_numbered_table,
)
from srmdrill.topics.trees.shared.splitting import fit_stump, sample_responses
from srmdrill.topics.trees.shared.vote_form import MEAN_PROBABILITY, FromVotes, sample_votes

IN_BAG_TREES = define_misconception(
    "bagging-in-bag-trees",
    "Using the in-bag trees for an out-of-bag prediction",
    "used the trees whose samples contain the observation",
    "An observation is out of bag for the trees whose samples omit it.",
)
ALL_TREES = define_misconception(
    "bagging-all-trees-for-oob",
    "Using every tree for an out-of-bag prediction",
    "averaged over all of the trees",
    "A tree that was fitted to an observation cannot give an honest test of it.",
    priority=1,
)
ERRORS_SUMMED = define_misconception(
    "bagging-oob-errors-summed",
    "Not averaging the out-of-bag squared errors",
    "added the squared errors without averaging them",
    "A mean squared error divides by the number of observations.",
)
OOB_PREDICTION = Formula(
    "y_hat[i] = sum(f[b], b in trees)/B_oob",
    title="Out-of-bag prediction",
    reason=t"The `B_oob` trees whose samples omit an observation never saw it, so the mean of "
    t"their predictions `f[b]` treats it as test data.",
)
OOB_ERROR = Formula(
    "MSE = sum((y[i] - y_hat[i])^2, i)/n",
    title="Out-of-bag mean squared error",
    reason="No prediction used its own observation, so their errors estimate the test error.",
    misconceptions={ERRORS_SUMMED: "sum((y[i] - y_hat[i])^2, i)"},
)


class BootstrapForm(RegressionForm):
    samples: tuple[tuple[int, ...], ...] = declare_parameter(
        "a row for each tree, with the numbers of the observations in its bootstrap sample",
        ge=1,
        max_length=MAX_ROW_COUNT,
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if max(map(max, self.samples)) > (n := len(self.samples[0])):
            raise InputError(f"samples has rows of length {n}, so its entries must be 1 to {n}.")

    def require_out_of_bag(self, number: int) -> None:
        if all(number in sample for sample in self.samples):
            raise InputError(f"every row of samples has observation {number}, so none predicts it.")

    def describe_model(self) -> str:
        return (
            f"A bagged model for {self.setting.response} has "
            f"{format_count(len(self.samples), 'regression tree')}, each fitted to a bootstrap "
            f"sample of the {self.setting.observations} numbered 1 to {len(self.samples[0])}."
        )

    def format_samples(self) -> list[str]:
        return [", ".join(map(str, sample)) for sample in self.samples]

    def list_oob_trees(self, trace: Trace, number: int) -> tuple[int, ...]:
        is_inverted, has_all = map(trace.has_misconception, (IN_BAG_TREES, ALL_TREES))
        samples = enumerate(self.samples)
        return tuple([b for b, sample in samples if has_all or (number in sample) == is_inverted])


class OutOfBagPrediction(BootstrapForm):
    observation: int = declare_parameter("the number of the observation to predict", ge=1)
    outputs: Vector = declare_parameter(
        "each tree’s prediction for it", symbol="f", max_length=MAX_ROW_COUNT
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("outputs", self.outputs, len(self.samples))
        if self.observation > (n := len(self.samples[0])):
            raise InputError(f"observation is {self.observation}, but samples have only {n}.")
        self.require_out_of_bag(self.observation)

    def list_parts(self) -> list[Part]:
        number = self.observation
        trees = IndexSetType(list_number_labels(len(self.samples)), "tree")
        selection = f"Determine the trees for which observation {number} is out of bag."
        prompt = f"Calculate the out-of-bag prediction for observation {number}."
        return [
            Part("oob_trees", selection, "the out-of-bag trees", trees),
            Part("prediction", prompt, t"`y_hat[{number - 1}]`", role=Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        outputs = f"The table has each tree’s prediction for observation {self.observation}."
        columns = {"Bootstrap sample": self.format_samples()}, {"Prediction": self.outputs}
        return [
            Paragraph(f"{self.describe_model()} {outputs}"),
            write_numbered_table("Tree", *columns),
        ]

    def compute_solution(self, trace: Trace) -> None:
        number = self.observation
        trees = self.list_oob_trees(trace, number)
        trace.begin_section("Out-of-bag trees", "Only a tree that never saw a case can test it.")
        if trace.is_recording:
            numbers = format_series([str(b + 1) for b in trees])
            trace.explain(
                f"Observation {number} is out of bag for tree{'s' * (len(trees) > 1)} {numbers}."
            )
            trace.set_hints(rule=f"List the trees whose samples do not contain {number}")
        trees = tuple(sorted(trace.record_part("oob_trees", frozenset(trees))))
        trace.apply_formula(
            OOB_PREDICTION, "prediction", i=number - 1, trees=trees, B_oob=len(trees)
        )


class OutOfBagError(BootstrapForm):
    y: Vector = declare_parameter("the responses")
    tree_predictions: Matrix = declare_parameter(
        "a row for each tree, with its prediction for each observation", max_length=MAX_ROW_COUNT
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("y", self.y, len(self.samples[0]))
        require_length("tree_predictions", self.tree_predictions, len(self.samples))
        require_length("each row of tree_predictions", self.tree_predictions[0], len(self.y))
        for number in range(1, len(self.y) + 1):
            self.require_out_of_bag(number)

    def list_parts(self) -> list[Part]:
        predictions = "Calculate the out-of-bag prediction for each observation."
        prompt = "Calculate the out-of-bag estimate of the test mean squared error."
        return [
            Part("oob_predictions", predictions, t"`y_hat`", get_vector_type(len(self.y))),
            Part("oob_mse", prompt, t"`MSE`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        columns = {f"Tree {b}": row for b, row in enumerate(self.tree_predictions, 1)}
        return [
            Paragraph(self.describe_model()),
            write_numbered_table("Tree", {"Bootstrap sample": self.format_samples()}),
            Paragraph(t"These are the responses `y[i]` and each tree’s predictions:"),
            write_numbered_table(t"`i`", {t"`y[i]`": self.y}, columns),
        ]

    def compute_solution(self, trace: Trace) -> None:
        selections = [self.list_oob_trees(trace, i + 1) for i in range(len(self.y))]
        if trace.is_recording:
            trace.begin_section("Out-of-bag trees", "Find the samples that omit each observation.")
            cells = [format_series([str(b + 1) for b in trees]) for trees in selections]
            trace.add_block(write_numbered_table(t"`i`", {"Trees": cells}))
        for i, outputs in enumerate(transpose_matrix(self.tree_predictions)):
            trees = selections[i]
            trace.apply_formula(OOB_PREDICTION, i=i, f=outputs, trees=trees, B_oob=len(trees))
        predictions = trace.record_part("oob_predictions", trace.get_vector("y_hat"))
        trace.apply_formula(OOB_ERROR, "oob_mse", y_hat=predictions, n=len(self.y))


def predict_from_stump(y: Vector, sample: list[int]) -> list[Real]:
    """Fits a stump to `sample`, with the observation's number as the predictor."""
    cut, left, right = fit_stump(tuple(map(Rational, sample)), tuple([y[i - 1] for i in sample]))
    return [round_to_places(left if i < cut else right, 1) for i in range(1, len(y) + 1)]


def sample_with_duplicates(rng: Random, numbers: range) -> list[int]:
    """A bootstrap sample, other than the original sample, which would not look resampled."""
    while True:
        sample = sorted(rng.choices(numbers, k=len(numbers)))
        if 1 < len(set(sample)) < len(numbers):
            return sample


def sample_bootstrap(rng: Random, spec: VariantSpec) -> ParameterTable:
    is_error = spec.scenario.name == "out-of-bag error"
    n, tree_count = (spec.size + 2, 4) if is_error else (rng.randint(5, 6), spec.size + 4)
    numbers, observation = range(1, n + 1), rng.randint(1, n)
    while True:
        samples = [sample_with_duplicates(rng, numbers) for _ in range(tree_count)]
        counts = [
            sum(i not in s for s in samples) for i in (numbers if is_error else [observation])
        ]
        if min(counts) >= 2 - is_error and 1 < max(counts) < tree_count - (not is_error):
            break
    y = sample_responses(rng, numbers)
    rows = [predict_from_stump(y, sample) for sample in samples]
    if is_error:
        return {"samples": samples, "y": y, "tree_predictions": rows}
    outputs = [row[observation - 1] for row in rows]
    reject_unless(max(map(outputs.count, outputs)) <= 2)
    reject_unless(
        len({f for f, s in zip(outputs, samples, strict=True) if observation not in s}) > 1
    )
    return {"samples": samples, "observation": observation, "outputs": outputs}


KIND = ProblemKind(
    name="bagging",
    summary="Combine bagged trees by vote, and find out-of-bag predictions and error.",
    reference="ISLR 8.2.1",
    forms=(FromVotes, OutOfBagPrediction, OutOfBagError),
    scenarios=(
        Scenario("out-of-bag prediction", sample_bootstrap, (IN_BAG_TREES, ALL_TREES)),
        Scenario("vote", sample_votes, (MEAN_PROBABILITY,), LEVELS[:2]),
        Scenario("out-of-bag error", sample_bootstrap, (ALL_TREES, ERRORS_SUMMED), LEVELS[1:]),
    ),
)
