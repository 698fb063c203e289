"""Reading a figure of error and its components against flexibility."""

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, combinations, pairwise
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import LabelType, list_number_labels
from srmdrill.core.sampling import TENTH
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Annotation, Axis, Curve, Plot
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Vector
from srmdrill.topics.learning.shared.decomposition import LEAST_BIAS
from srmdrill.topics.learning.shared.settings import AMOUNT_SETTINGS

_LETTERS = "PQRST"
_QUANTITIES = ("squared bias", "variance", "irreducible error", "expected test MSE", "training MSE")
_BIAS, _VARIANCE, _NOISE, _TEST, _TRAINING = range(5)
_LEVEL_COUNT = 7
# In tenths. It is about one row of a terminal plot, which each label needs.
_MIN_END_GAP = 20

CURVES_EXCHANGED = define_misconception(
    "bias-variance-curves-exchanged",
    "Exchanging the bias and variance curves",
    "took the bias to rise with flexibility and the variance to fall",
    "A more flexible fit follows its training data more closely, noise and all.",
    affects_final_answer=False,
)
TRAINING_AS_BIAS = define_misconception(
    "training-curve-as-squared-bias",
    "Taking the training error for the squared bias",
    "took the training error for the squared bias",
    "Squared bias, variance and irreducible error must add up to the expected test error.",
    affects_final_answer=False,
)
CROSSING_AS_BEST = define_misconception(
    "bias-variance-crossing-as-best",
    "Choosing the flexibility where bias and variance cross",
    "chose the flexibility at which the squared bias and the variance are closest",
    "The best flexibility minimizes their sum, and they need not be equal there.",
)


class ErrorCurves(ProblemForm):
    settings = AMOUNT_SETTINGS

    squared_biases: Vector = declare_parameter(
        "the squared bias at each flexibility", ge=0, min_length=3, max_length=12
    )
    variances: Vector = declare_parameter("the variance at each flexibility", ge=0)
    noise_variance: Rational = declare_parameter("the variance of the error term", gt=0)
    training_errors: Vector | None = declare_parameter(
        "the training MSE at each flexibility", ge=0, default=None
    )
    curve_order: tuple[int, ...] = declare_parameter(
        "the position in P, Q, R, S, T of the curves of squared bias, variance, irreducible "
        "error, test MSE and any training MSE"
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        biases, training = self.squared_biases, self.training_errors
        require_length("variances", self.variances, len(biases))
        require_length("training_errors", training or biases, len(biases))
        for key, values, direction in (
            ("squared_biases", biases, "fall"),
            ("variances", self.variances[::-1], "rise"),
            ("training_errors", training or (), "fall"),
        ):
            if any(first <= second for first, second in pairwise(values)):
                raise InputError(f"{key} must {direction} at each step, to identify the curve.")
        if training and not all(
            b < e < t for b, e, t in zip(biases, training, self.curves[_TEST], strict=True)
        ):
            raise InputError("training_errors must lie between squared_biases and the test errors.")
        if sorted(self.curve_order) != list(range(1, len(self.curves) + 1)):
            raise InputError(
                f"curve_order must have each number from 1 to {len(self.curves)} once."
            )

    @cached_property
    def curves(self) -> list[Vector]:
        """In the order of _QUANTITIES."""
        noise = (self.noise_variance,) * len(self.variances)
        components = [self.squared_biases, self.variances, noise]
        test_errors = tuple([b + v + n for b, v, n in zip(*components, strict=True)])
        return [*components, test_errors, *filter(None, [self.training_errors])]

    def get_letter(self, quantity: int) -> str:
        return _LETTERS[self.curve_order[quantity] - 1]

    def list_parts(self) -> list[Part]:
        curve_type = LabelType(tuple(_LETTERS[: len(self.curves)]))
        levels = LabelType(list_number_labels(len(self.variances)))
        best = "Determine the flexibility that is expected to predict new data best."
        return [
            Part(
                "variance_curve",
                "Determine which curve is the variance.",
                "the variance curve",
                curve_type,
                Role.RESULT,
            ),
            Part(
                "bias_curve",
                "Determine which curve is the squared bias.",
                "the squared bias curve",
                curve_type,
                Role.RESULT,
            ),
            Part("best_flexibility", best, "the best flexibility", levels, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        count, letters = len(self.variances), format_series(_LETTERS[: len(self.curves)])
        quantities = format_series(sorted(_QUANTITIES[: len(self.curves)]))
        text = (
            f"A simulation study fits models of {self.setting.response} at {count} levels of "
            f"flexibility, from 1 (least flexible) to {count}. "
            f"Curves {letters} show, in some order, the {quantities}."
        )
        curves = sorted(
            Curve(
                self.get_letter(quantity), tuple([(x, float(y)) for x, y in enumerate(values, 1)])
            )
            for quantity, values in enumerate(self.curves)
        )
        end_labels = [
            Annotation(curve.label, (x + offset, y))
            for curve in curves
            for (x, y), offset in ((curve.points[0], -0.2), (curve.points[-1], 0.2))
        ]
        x_axis = Axis(
            "Flexibility", (0.6, count + 0.4), tuple(enumerate(list_number_labels(count), 1))
        )
        # The margins leave a row for the labels of the lowest and highest curves.
        maximum = float(max(self.curves[_TEST]))
        y_axis = Axis("Squared error", (-0.07 * maximum, 1.08 * maximum))
        description = f"Curves {letters}, each plotted against flexibility."
        return [
            Paragraph(text),
            Plot("Error against flexibility", description, x_axis, y_axis, (*curves, *end_labels)),
        ]

    def compute_solution(self, trace: Trace) -> None:
        bias, variance, noise, test = map(self.get_letter, (_BIAS, _VARIANCE, _NOISE, _TEST))
        is_exchanged = trace.has_misconception(CURVES_EXCHANGED)

        idea = "A more flexible fit changes more from one training set to the next."
        trace.begin_section(
            "Variance",
            f"{idea} Only curve {variance} rises throughout without being the highest, so it "
            "is the variance.",
        )
        trace.set_hints(idea, "The variance rises with flexibility, and lies below the test error.")
        trace.record_part(
            "variance_curve", self.curve_order[_BIAS if is_exchanged else _VARIANCE] - 1
        )

        idea = "A more flexible fit can come closer to the true function on average."
        text = f"{idea} The squared bias therefore falls, as curve {bias} does."
        rule = (
            "The squared bias falls with flexibility, and the three components add up to the "
            "test error."
        )
        quantity = _VARIANCE if is_exchanged else _BIAS
        if self.training_errors:
            text += (
                f" Curve {self.get_letter(_TRAINING)} falls too, but it is the training MSE: "
                f"only {bias}, added to {variance} and the flat curve {noise}, "
                f"gives the highest curve, {test}."
            )
            quantity = _TRAINING if trace.has_misconception(TRAINING_AS_BIAS) else quantity
        trace.begin_section("Squared bias", text)
        trace.set_hints(idea, rule)
        trace.record_part("bias_curve", self.curve_order[quantity] - 1)

        idea = (
            "The expected test MSE is the sum of the squared bias, the variance and the "
            "irreducible error"
        )
        trace.begin_section(
            "Best flexibility",
            f"{idea}, so it is the highest curve, {test}. It measures how well new data are "
            "predicted.",
        )
        trace.set_hints(idea, "Find the lowest point of the highest curve.", f"Read curve {test}.")
        levels = range(len(self.variances))
        best = trace.select_minimum(
            self.curves[_TEST], "expected test MSE", [f"flexibility {j + 1}" for j in levels]
        )
        crossing = min(levels, key=lambda j: abs(self.squared_biases[j] - self.variances[j]))
        if trace.has_misconception(LEAST_BIAS):
            best = levels[-1]
        elif crossing != best and trace.has_misconception(CROSSING_AS_BEST):
            best = crossing
        trace.record_part("best_flexibility", best)


def _sample_curves(rng: Random, best_index: int, has_training: bool) -> dict[str, list[int]]:
    """In tenths. The curves have a corner at `best_index`, so that a terminal shows the minimum."""
    left_count, right_count = best_index, _LEVEL_COUNT - 1 - best_index

    def sample_component(gentle_count: int, steep_count: int, extra_rise: int = 0) -> list[int]:
        """Ascending. `extra_rise` is divided among the steep segments."""
        gentle = sorted([rng.randint(2, 5) for _ in range(gentle_count)])
        steep = sorted(
            [
                rng.randint(22, 24 + 40 // steep_count) + extra_rise // steep_count
                for _ in range(steep_count)
            ]
        )
        return list(accumulate([rng.randint(10, 14), *gentle, *steep]))

    biases = sample_component(right_count, left_count)[::-1]
    # A steeper variance crosses the falling curves at a wider angle.
    variances = sample_component(left_count, right_count, 36)
    # Curves that met at their corners could not be followed through the intersection. The training
    # error is above the bias, so raising the variance would make it meet that curve.
    raised, other = (
        (biases, variances)
        if has_training or right_count > left_count - rng.getrandbits(1)
        else (variances, biases)
    )
    offset = max(0, other[left_count] - raised[left_count] + rng.randint(22, 30))
    raised[:] = [value + offset for value in raised]
    noise = 10 * rng.randint(9, 12)
    curves = {"squared_biases": biases, "variances": variances, "noise": [noise] * _LEVEL_COUNT}
    if has_training:
        curves["training_errors"] = [b + noise * (8 - j) // 10 for j, b in enumerate(biases)]
    return curves


def _has_separated_ends(curves: Iterable[list[int]]) -> bool:
    pairs = combinations(curves, 2)
    return all(abs(a[end] - b[end]) >= _MIN_END_GAP for a, b in pairs for end in (0, -1))


def sample_error_curves(rng: Random, spec: VariantSpec) -> ParameterTable:
    # Resampling keeps `best_index`, so that its distribution stays uniform.
    best_index, has_training = rng.randint(1, _LEVEL_COUNT - 2), spec.level != "easy"
    curves = _sample_curves(rng, best_index, has_training)
    while not _has_separated_ends(curves.values()):
        curves = _sample_curves(rng, best_index, has_training)
    unit, curve_count = TENTH * rng.choice((1, 2, 5, 10)), len(curves) + 1
    noise = curves.pop("noise")[0]
    return {
        **{key: [unit * value for value in values] for key, values in curves.items()},
        "noise_variance": unit * noise,
        "curve_order": rng.sample(range(1, curve_count + 1), curve_count),
    }
