"""K-nearest neighbors, for regression and for classification."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import EASY, HARD, LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import LabelType, Value, VectorType
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Content, format_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import ZERO, Rational, Vector, parse_rational
from srmdrill.topics.learning.shared import neighbors as search
from srmdrill.topics.learning.shared.neighbors import MAX_ROW_COUNT, NeighborForm
from srmdrill.topics.learning.shared.settings import AMOUNT_SETTINGS, CLASS_NAMES, CLASS_SETTINGS
from srmdrill.topics.shared.count_vectors import list_count_vectors

NEAREST_ONLY = define_misconception(
    "knn-nearest-only",
    "Using only the nearest neighbor",
    "used the single nearest observation",
    t"All `K` neighbors count, and they count equally.",
    affects_final_answer=False,
    priority=2,
)
MEAN_OF_KNOWN = define_misconception(
    "knn-known-neighbors-averaged",
    "Giving the known neighbors half of the weight",
    "treated the prediction as midway between the missing response and the mean of the others",
    t"Each neighbor has the weight `1/K`, so the responses total `K` times the prediction.",
    priority=2,
)
MEAN_RESPONSE = Formula(
    "y_hat = sum(y[i], i in neighbors)/K",
    title="Prediction",
    caption="KNN prediction",
    reason="Nearby observations should have similar responses, so average those of the neighbors.",
    misconceptions={NEAREST_ONLY: "y[nearest] if K > 1"},
)
CLASS_SHARE = Formula(
    "p_hat[j] = n[j]/K",
    title="Class probabilities",
    reason=t"Estimate the probability of class `j` by its share of the neighbors: `n[j]` of `K`.",
)
MISSING_RESPONSE = Formula(
    "y[m] = K*y_hat - sum(y[i], i in others)",
    title="Missing response",
    reason=(
        t"The prediction is the neighbors’ mean, so their responses total `K*y_hat`. Subtract the "
        t"known ones."
    ),
    misconceptions={MEAN_OF_KNOWN: "2*y_hat - sum(y[i], i in others)/(K - 1) if K > 2"},
)


def _is_label(value: object) -> bool:
    return isinstance(value, str) and parse_rational(value) is None


class KnnRegression(NeighborForm):
    settings = AMOUNT_SETTINGS

    y: Vector = declare_parameter("the responses", max_length=MAX_ROW_COUNT)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("y", self.y, len(self.x))

    def list_responses(self) -> Sequence[Content]:
        return self.y

    def list_parts(self) -> list[Part]:
        prompt = t"Calculate the predicted value of `y` for the new observation."
        return [
            self.declare_neighbors_part(),
            Part("prediction", prompt, t"`y_hat`", role=Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_data("regression")

    def compute_solution(self, trace: Trace) -> None:
        if not (neighbors := self.find_neighbors(trace)):
            raise NoResultError
        trace.apply_formula(
            MEAN_RESPONSE, "prediction", neighbors=tuple(neighbors), nearest=neighbors[0]
        )


class KnnClassification(NeighborForm):
    settings = CLASS_SETTINGS

    y: tuple[str, ...] = declare_parameter("the class labels", max_length=MAX_ROW_COUNT)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("y", self.y, len(self.x))
        if not all(map(_is_label, self.y)):
            raise InputError("y mixes numbers and class labels. Give only numbers, or only labels.")
        if len({name.casefold() for name in self.classes}) < len(self.classes):
            raise InputError("y has labels that differ only in case, but answers ignore case.")

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return tuple(sorted(set(self.y)))

    def list_responses(self) -> Sequence[Content]:
        return self.y

    def list_parts(self) -> list[Part]:
        shares = (
            "Calculate the new observation’s estimated class probabilities, in the order "
            f"{', '.join(self.classes)}."
        )
        prompt = (
            f"Determine the new observation’s predicted class: {format_series(self.classes, 'or')}."
        )
        return [
            self.declare_neighbors_part(),
            Part("probabilities", shares, t"`p_hat`", VectorType(self.classes, bounds=(0, 1))),
            Part("prediction", prompt, "the predicted class", LabelType(self.classes), Role.FINAL),
        ]

    def list_possible_answers(self, part_name: str) -> list[Value]:
        if part_name != "probabilities":
            return []
        return list_count_vectors(self.k, len(self.classes), Rational(1, self.k))

    def write_statement(self) -> list[Block]:
        return self.write_data("classification")

    def compute_solution(self, trace: Trace) -> None:
        neighbors = self.find_neighbors(trace)
        if self.k > 1 and trace.has_misconception(NEAREST_ONLY):
            neighbors = neighbors[:1]
        votes = [self.y[i] for i in neighbors]
        counts = tuple([Rational(votes.count(name)) for name in self.classes])
        if trace.is_recording:
            trace.explain("Count the neighbors in each class.")
            rows = zip(range(1, len(counts) + 1), self.classes, counts, strict=True)
            trace.add_table((t"`j`", "Class", t"`n[j]`"), rows)
        shares = trace.apply_elementwise(
            CLASS_SHARE, len(counts), "probabilities", n=counts, K=len(votes)
        )
        trace.begin_section(
            "Prediction", "Choosing the most probable class makes an error least likely."
        )
        trace.record_part(
            "prediction", trace.select_maximum(shares, "estimated probability", self.classes)
        )


class MissingResponse(NeighborForm):
    settings = AMOUNT_SETTINGS

    y: Vector = declare_parameter(
        "the responses, without the missing one", max_length=MAX_ROW_COUNT
    )
    missing: int = declare_parameter("the number of the observation that has no response", ge=1)
    prediction: Rational = declare_parameter("the prediction at x_new", symbol="y_hat")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("y", self.y, len(self.x) - 1)
        if self.missing > len(self.x):
            raise InputError(f"missing is {self.missing}, but x has only {len(self.x)} rows.")

    def list_responses(self) -> Sequence[Content]:
        return *self.y[: self.missing - 1], "?", *self.y[self.missing - 1 :]

    def list_parts(self) -> list[Part]:
        prompt = f"Calculate the missing response of observation {self.missing}."
        label = t"`y[{self.missing - 1}]`"
        return [self.declare_neighbors_part(), Part("response", prompt, label, role=Role.FINAL)]

    def write_statement(self) -> list[Block]:
        result = t"The prediction for the new observation is `y_hat = {self.prediction}`."
        return [*self.write_data("regression"), Paragraph(result)]

    def compute_solution(self, trace: Trace) -> None:
        neighbors, index = self.find_neighbors(trace), self.missing - 1
        if index not in neighbors:
            raise NoResultError("the missing response does not belong to a neighbor")
        others = tuple([i for i in neighbors if i != index])
        y = (*self.y[:index], ZERO, *self.y[index:])
        trace.apply_formula(MISSING_RESPONSE, "response", y=y, m=index, others=others)


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, count = spec.scenario.name, spec.size
    dimension = 3 if spec.level == "hard" and "scaled" not in name else 2
    dimension = 1 if name == "one predictor" else dimension
    classification_ks = (3, 5) if count > 6 else (3,)
    k = rng.choice(classification_ks if "class" in name else (3, 4))
    center = [rng.randint(5, 8) for _ in range(dimension)]
    offsets = range(-4, 5)
    rows = [[c + rng.choice(offsets) for c in center] for _ in range(count)]
    table: ParameterTable = {}
    scales = [Rational(1)] * dimension
    if dimension == 1:
        rows = [[value] for value in rng.sample([v for v in range(1, 16) if v != center[0]], count)]
    elif "scaled" in name:
        for row in (center, *rows):
            row[-1] = 5 * row[-1] + 15
        scales = [Rational(2), Rational(10)]
        table["sd"] = scales
    distances = [
        sum([((a - b) / s) ** 2 for a, b, s in zip(row, center, scales, strict=True)])
        for row in rows
    ]
    order = sorted(range(count), key=distances.__getitem__)
    reject_unless(
        0 < distances[order[0]] < distances[order[1]] and len({*map(tuple, rows)}) == count
    )
    table = {"x": rows, "x_new": center, "k": k, **table}
    if "class" in name:
        setting, classes = rng.choice(list(CLASS_NAMES.items()))
        labels = [*classes, *rng.choices(classes, k=count - len(classes))]
        return {**table, "y": rng.sample(labels, count), "setting": setting}
    y = [2 * row[0] + rng.randint(3, 24) for row in rows]
    if name != "missing response":
        return {**table, "y": y}
    # With k = 3, make the neighbors' total a multiple of k, so that the prediction terminates.
    index = rng.choice(order[:k])
    y[index] += -sum([y[i] for i in order[:k]]) % k if k == 3 else 0
    prediction = Rational(sum([y[i] for i in order[:k]]), k)
    return {
        **table,
        "y": y[:index] + y[index + 1 :],
        "missing": index + 1,
        "prediction": prediction,
    }


KIND = ProblemKind(
    name="knn",
    summary="Predict a response or a class from the nearest neighbors.",
    reference="ISLR 2.2.3, 3.5",
    forms=(KnnRegression, KnnClassification, MissingResponse),
    scenarios=(
        Scenario("one predictor", sample_parameters, (NEAREST_ONLY,), EASY),
        Scenario("regression", sample_parameters, (NEAREST_ONLY, search.ONE_COORDINATE), weight=2),
        Scenario(
            "classification", sample_parameters, (NEAREST_ONLY, search.ONE_COORDINATE), weight=2
        ),
        Scenario("missing response", sample_parameters, (MEAN_OF_KNOWN,), LEVELS[1:]),
        Scenario("scaled regression", sample_parameters, (search.UNSCALED,), HARD),
        Scenario("scaled classification", sample_parameters, (search.UNSCALED,), HARD),
    ),
    sizes=((5, 6), (7, 8), (7,)),
)
