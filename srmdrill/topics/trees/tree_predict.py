"""Reading a regression tree: its prediction for a case, its listing in R, and its partition."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import IndexSetType, LabelType, Value, list_number_labels
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Figure
from srmdrill.document.prose import format_plain, join_series
from srmdrill.numeric.functions import compute_exponential, compute_logarithm
from srmdrill.numeric.scalars import Matrix, Real, Vector, round_to_places
from srmdrill.topics.trees.shared.output_form import (
    CHILDREN_UNWEIGHTED,
    PREDICTION_PART,
    FromOutput,
)
from srmdrill.topics.trees.shared.partition_form import FromPartition
from srmdrill.topics.trees.shared.settings import MAX_ROW_COUNT, write_numbered_table
from srmdrill.topics.trees.shared.structure import BRANCH_RULE, list_leaves, sample_tree
from srmdrill.topics.trees.shared.traversal import WRONG_BRANCH, CaseForm, describe_case

LOG_RETAINED = define_misconception(
    "tree-log-retained",
    "Leaving a tree’s prediction on the log scale",
    "left the leaf’s value on the log scale",
    "A tree that is fitted to a logarithm predicts a logarithm, which must be exponentiated.",
    priority=2,
)
ROOT_SPLIT_ONLY = define_misconception(
    "tree-root-split-only",
    "Stopping after the first split",
    "used every observation on the same side of the first split",
    "Only the observations that reach the same leaf contribute to a prediction.",
)
BACK_TRANSFORM = Formula(
    "y_hat = exp(c)",
    title="Prediction of a tree on the log scale",
    reason=t"The leaf’s value `c` is a logarithm, so exponentiate it.",
    misconceptions={LOG_RETAINED: "c"},
)
LEAF_MEAN = Formula(
    "y_hat = sum(y[i], i in members)/n",
    title="Prediction of a regression tree",
    reason=t"A leaf predicts the mean of its `n` training responses, which minimizes their "
    t"squared error.",
)
DIFFERENCE = Formula("Delta = y_hat_1 - y_hat_2", reason="Subtract the second from the first.")


class LeafValuesForm(CaseForm):
    leaf_values: Vector = declare_parameter("the leaves’ values, from left to right")
    log_scale: bool = declare_parameter(
        "whether the tree is fitted to the response’s natural logarithm", default=False
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("leaf_values", self.leaf_values, len(self.leaves))

    def write_tree(self) -> list[Block]:
        response = "the natural logarithm of " * self.log_scale + self.setting.response
        labels = [f"leaf {m}: {format_plain(c)}" for m, c in enumerate(self.leaf_values, 1)]
        rule = " Predictions are transformed back with no bias correction." * self.log_scale
        introduction = f"This regression tree is fitted to {response}.{rule} {BRANCH_RULE}"
        return [Paragraph(introduction), self.draw_tree(labels)]

    def read_leaf(self, trace: Trace, index: int, part: str) -> Real:
        value = self.leaf_values[index]
        trace.explain(t"The case reaches leaf {index + 1}, whose value is {value}.")
        if self.log_scale:
            return trace.apply_formula(BACK_TRANSFORM, part, c=value)
        return trace.record_part(part, value)

    def list_figures(self, trace: Trace) -> list[Figure]:
        labels = list(map(format_plain, self.leaf_values))
        return [self.draw_partition(labels)] if self.has_planar_partition() else []


class FromTree(LeafValuesForm):
    def list_parts(self) -> list[Part]:
        labels = LabelType(list_number_labels(len(self.leaves)))
        leaf = Part("leaf", "Determine the leaf that the new case reaches.", "the leaf", labels)
        response = self.setting.response.removeprefix("the ")
        prompt = f"Calculate the predicted {response} for the new case."
        return [leaf, PREDICTION_PART._replace(prompt=prompt)]

    def write_statement(self) -> list[Block]:
        case = describe_case(self.predictor_names, self.case)
        return [*self.write_tree(), Paragraph(f"A new case has {case}.")]

    def compute_solution(self, trace: Trace) -> None:
        index = trace.record_part("leaf", self.find_leaf_index(trace, self.case))
        if not self.log_scale:
            trace.set_hints(
                "Every case in a leaf has the same prediction",
                "The prediction is the value that is printed at the leaf",
                t"Read the value of leaf {index + 1}",
            )
        self.read_leaf(trace, index, "prediction")

    def list_possible_answers(self, part_name: str) -> list[Value]:
        exponentials = map(compute_exponential, self.leaf_values) if self.log_scale else ()
        return [*self.leaf_values, *exponentials] if part_name == "prediction" else []


class FromTwoCases(LeafValuesForm):
    other_case: Vector = declare_parameter("the predictor values of a second case")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("other_case", self.other_case, len(self.case))

    def list_parts(self) -> list[Part]:
        prompt = f"Calculate the predicted {self.setting.response.removeprefix('the ')} for case"
        return [
            Part("prediction_1", f"{prompt} 1.", t"`y_hat_1`"),
            Part("prediction_2", f"{prompt} 2.", t"`y_hat_2`"),
            Part("difference", f"{prompt} 1 minus that for case 2.", t"`Delta`", role=Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        pairs = zip(self.case, self.other_case, strict=True)
        cases = write_numbered_table("Case", dict(zip(self.predictor_names, pairs, strict=True)))
        return [*self.write_tree(), Paragraph("There are two new cases:"), cases]

    def compute_solution(self, trace: Trace) -> None:
        for number, case in enumerate((self.case, self.other_case), 1):
            index = self.find_leaf_index(trace, case, f"Path of case {number}")
            prediction = self.read_leaf(trace, index, f"prediction_{number}")
            trace.set_variables(**{f"y_hat_{number}": prediction})
        trace.apply_formula(DIFFERENCE, "difference")


class FromRows(CaseForm):
    x: Matrix = declare_parameter("a row of predictors an observation", max_length=MAX_ROW_COUNT)
    y: Vector = declare_parameter("the training responses", max_length=MAX_ROW_COUNT)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("y", self.y, len(self.x))
        require_length("case", self.case, len(self.x[0]))

    def list_parts(self) -> list[Part]:
        prompt = "Determine which training observations are in the same leaf as the new case."
        members = IndexSetType(list_number_labels(len(self.y)), "observation")
        return [Part("members", prompt, "the observations in the leaf", members), PREDICTION_PART]

    def write_statement(self) -> list[Block]:
        names, setting = self.predictor_names, self.setting
        columns = dict(zip(names, zip(*self.x, strict=True), strict=True))
        return [
            Paragraph(f"A tree for {setting.response} is fitted to these {setting.observations}:"),
            write_numbered_table(t"`i`", columns, {t"Response `y[i]`": self.y}),
            self.draw_tree([f"leaf {index + 1}" for index in range(len(self.leaves))]),
            Paragraph(f"{BRANCH_RULE} A new case has {describe_case(names, self.case)}."),
        ]

    def compute_solution(self, trace: Trace) -> None:
        leaf = node = self.leaves[index := self.find_leaf_index(trace, self.case)]
        if trace.has_misconception(ROOT_SPLIT_ONLY):
            node = leaf >> (leaf.bit_length() - 2)
        indices = list(range(len(self.y)))
        while split := self.splits.get(node // 2):
            indices = [i for i in indices if split.orient_to_child(node).is_satisfied(self.x[i])]
            node //= 2
        if trace.is_recording:
            numbers = join_series([i + 1 for i in indices])
            trace.explain(t"The case reaches leaf {index + 1}, whose observations are {numbers}.")
        members = tuple(sorted(trace.record_part("members", frozenset(indices))))
        if not members:
            raise NoResultError("no row of x is in the same leaf as case")
        trace.apply_formula(LEAF_MEAN, "prediction", members=members, n=len(members))


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, is_hard = spec.scenario.name, spec.level == "hard"
    leaf_counts = {"training rows": 3 + is_hard, "partition": 3 + spec.size, "R output": 5}
    leaf_count = leaf_counts.get(name, 5 + (spec.size > 1))
    predictor_count = 2 if name in ("training rows", "partition") else min(spec.size + 1, 3)
    tree = sample_tree(rng, leaf_count, predictor_count, spec.level != "easy")
    if name == "partition":
        return {**tree.table, "regions": rng.sample(range(1, leaf_count + 1), leaf_count)}
    leaves, means = list_leaves(tree.splits), tree.sample_means(rng)
    # The case's leaf is below the second level, and R output has its mean hidden.
    eligible = [
        index
        for index, node in enumerate(leaves)
        if node > 3 and (name != "R output" or node % 2 == 0 or node - 1 in tree.splits)
    ]
    index = rng.choice(eligible)
    table: ParameterTable = {**tree.table, "case": tree.sample_case(rng, index)}
    if name == "training rows":
        indices = [*range(leaf_count)] * 2 + [index] * rng.randint(1, 2)
        rng.shuffle(indices)
        y = [round_to_places(means[i], 0) + rng.randint(-2, 4) for i in indices]
        return {**table, "x": [tree.sample_case(rng, i) for i in indices], "y": y}
    if name == "R output":
        table["leaf_sizes"] = rng.sample(range(10, 95, 5), leaf_count)
    if name == "two cases":
        other_index = rng.choice([i for i in range(leaf_count) if i != index])
        table["other_case"] = tree.sample_case(rng, other_index)
    if name == "log scale" or (name == "two cases" and is_hard):
        means = [round_to_places(compute_logarithm(mean), 2) for mean in means]
        reject_unless(len(set(means)) == leaf_count)
        table["log_scale"] = True
    return {**table, "leaf_values": means}


KIND = ProblemKind(
    name="tree-predict",
    summary="Predict from a regression tree, and match it with its partition.",
    reference="ISLR 8.1.1",
    forms=(FromTree, FromTwoCases, FromRows, FromOutput, FromPartition),
    scenarios=(
        Scenario("one case", sample_parameters, (WRONG_BRANCH,), LEVELS[:1]),
        Scenario("log scale", sample_parameters, (WRONG_BRANCH, LOG_RETAINED), LEVELS[:2]),
        Scenario("two cases", sample_parameters, (WRONG_BRANCH, LOG_RETAINED), LEVELS[1:]),
        Scenario("training rows", sample_parameters, (WRONG_BRANCH, ROOT_SPLIT_ONLY)),
        Scenario("R output", sample_parameters, (CHILDREN_UNWEIGHTED,), LEVELS[2:]),
        Scenario("partition", sample_parameters, (WRONG_BRANCH,)),
    ),
    weight=2,
)
