"""Cross-validation: from leverages, from the errors of the folds, or by refitting."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import EASY, HARD, LEVELS, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import NONNEGATIVE, VectorType, get_entries, list_number_labels
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.numeric.linear_algebra import compute_dot_product, compute_mean
from srmdrill.numeric.scalars import Rational, Vector, has_decimal_places, round_to_places
from srmdrill.topics.learning.shared import resampling
from srmdrill.topics.learning.shared.resampling import (
    HELD_OUT_LEFT_IN,
    SUM_FOR_MEAN,
    sample_refitted_model,
)
from srmdrill.topics.learning.shared.settings import AMOUNT_SETTINGS

LEVERAGE_UNSQUARED = define_misconception(
    "press-denominator-unsquared",
    t"Leaving `1 - h` unsquared",
    t"divided each squared residual by `1 - h` instead of its square",
    t"Divide the residual by `1 - h` first, and square the whole quotient.",
)
TRAINING_SIZE_DIVISOR = define_misconception(
    "cv-fold-error-over-training-size",
    "Dividing a fold’s error by the size of its training set",
    "divided each fold’s squared errors by the number of observations in the other folds",
    "A fold’s mean squared error averages over the observations that were held out.",
)
HELD_OUT_ERROR = Formula(
    "d[i] = e[i]/(1 - h[i])",
    title="Held-out errors",
    caption="Leave-one-out error for least squares",
    reason=(
        t"An observation pulls the fit toward itself in proportion to its leverage. Dividing its "
        t"residual by `1 - h[i]` undoes that, and gives its error `d[i]` when held out, with no "
        t"refitting."
    ),
    misconceptions={HELD_OUT_LEFT_IN: "e[i]"},
)
PRESS = Formula(
    "PRESS = sum(d[i]^2, i)",
    title="PRESS",
    reason="Errors of either sign count against the model, so square them before adding.",
    misconceptions={LEVERAGE_UNSQUARED: "sum(e[i]^2/(1 - h[i]), i)"},
)
LOOCV = Formula(
    "CV = PRESS/n",
    title="Cross-validation estimate",
    caption="Leave-one-out estimate for least squares",
    general_source="CV = sum((e[i]/(1 - h[i]))^2, i)/n",
    reason=(
        t"PRESS totals `n` held-out squared errors, and the test error is estimated by their mean."
    ),
    misconceptions={SUM_FOR_MEAN: "PRESS if n > 1"},
)
FOLD_MSE = Formula(
    "MSE[j] = SSE[j]/m[j]",
    title="Fold errors",
    reason=(
        t"The `m[j]` observations of fold `j` were new to the fit that predicted them, so their "
        t"mean squared error is a test error."
    ),
    misconceptions={TRAINING_SIZE_DIVISOR: "SSE[j]/(n - m[j])"},
)


class LeverageShortcut(ProblemForm):
    settings = AMOUNT_SETTINGS

    residuals: Vector = declare_parameter(
        "the residuals of the fit to all of the data", symbol="e", max_length=1000
    )
    leverages: Vector = declare_parameter("the leverages", symbol="h", ge=0, lt=1, max_length=1000)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("leverages", self.leverages, len(self.residuals))

    def list_parts(self) -> list[Part]:
        press = "Calculate the predicted residual sum of squares, PRESS."
        return [
            Part("press", press, t"`PRESS`", NONNEGATIVE),
            resampling.declare_estimate_part("loocv"),
        ]

    def write_statement(self) -> list[Block]:
        count, setting = len(self.residuals), self.setting
        model = (
            t"A linear regression of {setting.response} is fitted by least squares to "
            t"`n = {count}` {setting.observations}."
        )
        rows = zip(list_number_labels(count), self.residuals, self.leverages, strict=True)
        return [
            Paragraph(t"{model} The table gives the residuals and leverages of that fit."),
            Table(("Observation", t"Residual `e`", t"Leverage `h`"), rows),
        ]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_elementwise(HELD_OUT_ERROR, len(self.residuals))
        trace.apply_formula(PRESS, "press")
        trace.apply_formula(LOOCV, "loocv", n=len(self.residuals))


class FoldErrors(ProblemForm):
    settings = AMOUNT_SETTINGS

    fold_sse: Vector = declare_parameter(
        "each fold’s sum of squared errors when it is held out", symbol="SSE", ge=0, min_length=2
    )
    fold_sizes: tuple[int, ...] = declare_parameter(
        "the number of observations in each fold", symbol="m", ge=1
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("fold_sizes", self.fold_sizes, len(self.fold_sse))

    def list_parts(self) -> list[Part]:
        labels = list_number_labels(len(self.fold_sse))
        prompt = "Calculate the mean squared error of each held-out fold, in order."
        return [
            Part("fold_mse", prompt, t"`MSE`", VectorType(labels, bounds=(0, None))),
            resampling.declare_estimate_part("cv", len(labels)),
        ]

    def write_statement(self) -> list[Block]:
        sizes, setting = self.fold_sizes, self.setting
        text = (
            f"A model of {setting.response} is cross-validated "
            f"on {sum(sizes)} {setting.observations}. "
            "The table gives each fold’s sum of squared errors (SSE) when it is held out."
        )
        convention = " The folds have equal weight, whatever their sizes." * (len(set(sizes)) > 1)
        rows = zip(list_number_labels(len(sizes)), sizes, self.fold_sse, strict=True)
        return [Paragraph(text + convention), Table(("Fold", "Size", "SSE"), rows)]

    def compute_solution(self, trace: Trace) -> None:
        count = len(self.fold_sizes)
        trace.apply_elementwise(FOLD_MSE, count, "fold_mse", n=sum(self.fold_sizes))
        trace.apply_formula(resampling.FOLD_AVERAGE, "cv", k=count)


def sample_leverages(rng: Random, spec: VariantSpec) -> ParameterTable:
    """The rounded residuals and leverages of a least squares line."""

    def center_values(values: list[int]) -> Vector:
        mean = compute_mean(list(map(Rational, values)))
        return tuple([value - mean for value in values])

    x = center_values(rng.sample(range(12), spec.size))
    y = center_values([rng.randint(-6, 6) for _ in x])
    sxx = compute_dot_product(x, x)
    slope = compute_dot_product(x, y) / sxx
    residuals = [round_to_places(b - slope * a, 1) for a, b in zip(x, y, strict=True)]
    leverages = [round_to_places(Rational(1, len(x)) + a * a / sxx, 2) for a in x]
    reject_unless(all(residuals) and max(leverages) <= Rational(4, 5) and sum(leverages) == 2)
    residuals[-1] -= sum(residuals)
    return {"residuals": residuals, "leverages": leverages}


def sample_fold_errors(rng: Random, spec: VariantSpec) -> ParameterTable:
    size, typical_error = rng.choice((8, 10, 12, 15, 20, 25, 40)), rng.randint(40, 200)
    sizes = [size] * rng.randint(3, 5)
    errors = [size * typical_error * rng.randint(65, 140) // 1000 for _ in sizes]
    return {"fold_sse": errors, "fold_sizes": sizes}


def has_short_predictions(problem: Problem) -> bool:
    return all(
        has_decimal_places(value, 2) and value > 0
        for value in get_entries(problem.key["predictions"])
    )


def _declare_refit(name: str, levels: tuple[str, ...]) -> Scenario:
    targets = HELD_OUT_LEFT_IN, SUM_FOR_MEAN
    return Scenario(
        name, sample_refitted_model, targets, levels, is_acceptable=has_short_predictions
    )


KIND = ProblemKind(
    name="cross-validation",
    summary="Estimate the test error by leave-one-out and k-fold cross-validation.",
    reference="ISLR 5.1; Frees 5.6.3",
    forms=(LeverageShortcut, FoldErrors, resampling.RefittedModel),
    scenarios=(
        Scenario("fold errors", sample_fold_errors, (SUM_FOR_MEAN, TRAINING_SIZE_DIVISOR), EASY),
        Scenario(
            "leverages",
            sample_leverages,
            (SUM_FOR_MEAN, LEVERAGE_UNSQUARED, HELD_OUT_LEFT_IN),
            LEVELS,
        ),
        _declare_refit("mean, one out", LEVELS[:2]),
        _declare_refit("mean, folds", MEDIUM),
        _declare_refit("line, one out", LEVELS[1:]),
        _declare_refit("line, folds", HARD),
    ),
    sizes=((4,), (5,), (6,)),
)
