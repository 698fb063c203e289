"""Regression diagnostics: standardized residuals, Cook's distance and residual plots."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import EASY, HARD, LEVELS, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, PROBABILITY
from srmdrill.core.sampling import sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text, format_count
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, round_to_digits
from srmdrill.topics.regression.shared import influence_measures as measures
from srmdrill.topics.regression.shared import leverage_plot, residual_plots, residual_sampling
from srmdrill.topics.regression.shared.exact_squares import compute_exact_square
from srmdrill.topics.regression.shared.rating_models import RATING_SETTINGS


class ObservationForm(ProblemForm):
    settings = RATING_SETTINGS

    k: int = declare_parameter("the number of predictors", ge=0)

    def write_model(self, given_values: Text) -> list[Block]:
        model = f"A regression of {self.setting.response} has {format_count(self.k, 'predictor')}"
        return [Paragraph(t"{model} and an intercept. {given_values}")]


class CooksDistance(ObservationForm):
    residual: Rational = declare_parameter("the observation’s residual", symbol="e")
    leverage: Rational = declare_parameter("its leverage", symbol="h", ge=0, lt=1)
    s: Rational = declare_parameter("the residual standard deviation", gt=0)

    def list_parts(self) -> list[Part]:
        residual = "Calculate the observation’s standardized residual, allowing for its leverage."
        distance = "Calculate Cook’s distance for the observation."
        return [
            Part("standardized_residual", residual, t"`r`"),
            Part("cooks_distance", distance, t"`D`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_model(
            t"Its residual standard deviation, from all of the {self.setting.observations}, is "
            t"`s = {self.s}`. One observation has the residual `e = {self.residual}` and the "
            t"leverage `h = {self.leverage}`."
        )

    def compute_solution(self, trace: Trace) -> None:
        r = trace.apply_formula(measures.STANDARDIZED_RESIDUAL, "standardized_residual")
        square = compute_exact_square(r, (self.residual / self.s) ** 2 / (1 - self.leverage))
        trace.apply_formula(measures.COOKS_DISTANCE, "cooks_distance", r2=square)


class ImpliedLeverage(ObservationForm):
    standardized_residual: Rational = declare_parameter("the standardized residual", symbol="r")
    cooks_distance: Rational = declare_parameter("Cook’s distance", symbol="D", ge=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if not self.standardized_residual:
            raise InputError("standardized_residual is 0, which leaves the leverage undetermined.")

    def list_parts(self) -> list[Part]:
        ratio = t"Calculate `q = h/(1 - h)`, where `h` is the observation’s leverage."
        leverage = "Calculate the observation’s leverage."
        return [
            Part("leverage_ratio", ratio, t"`q`", NONNEGATIVE),
            Part("leverage", leverage, t"`h`", PROBABILITY, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_model(
            t"One observation has Cook’s distance `D = {self.cooks_distance}`. Its standardized "
            t"residual, `e/(s*sqrt(1 - h))`, is `r = {self.standardized_residual}`."
        )

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(measures.LEVERAGE_RATIO, "leverage_ratio")
        trace.apply_formula(measures.IMPLIED_LEVERAGE, "leverage")


def sample_observation(rng: Random, spec: VariantSpec) -> ParameterTable:
    k, leverage = rng.randint(1, spec.size + 2), Rational(rng.randint(12, 48), 100)
    ratio = Rational(sample_sign(rng) * rng.randint(80, 240), 100)
    if spec.scenario.name == "backwards":
        distance = round_to_digits(ratio**2 * leverage / (k + 1) / (1 - leverage), 3)
        return {"standardized_residual": ratio, "cooks_distance": distance, "k": k}
    s = rng.randrange(220, 720, 10)
    return {"residual": round_to_digits(ratio * s, 3), "leverage": leverage, "s": s, "k": k}


_sample_points = leverage_plot.sample_leverage_plot
_RESIDUAL_ALONE = leverage_plot.OUTLIER_AS_INFLUENTIAL
_LEVERAGE_ALONE = leverage_plot.LEVERAGE_AS_INFLUENTIAL
_PLOT_TARGETS = (
    residual_plots.CENTER_AND_SPREAD_EXCHANGED,
    residual_plots.ANY_CURVE_AS_NONLINEARITY,
    residual_plots.NOISE_AS_PATTERN,
    residual_plots.QQ_AXES_EXCHANGED,
)
KIND = ProblemKind(
    name="influence",
    summary="Find outliers and influential observations, and read residual plots.",
    reference="Frees 5.3, 5.4; ISLR 3.3.3",
    forms=(
        CooksDistance,
        ImpliedLeverage,
        leverage_plot.LeveragePlot,
        residual_plots.AssumptionPlot,
        residual_plots.ShapePlot,
    ),
    scenarios=(
        Scenario(
            "Cook’s distance",
            sample_observation,
            (measures.LEVERAGE_IGNORED, measures.ROOT_OMITTED, measures.INTERCEPT_UNCOUNTED),
            weight=4,
        ),
        Scenario(
            "backwards",
            sample_observation,
            (measures.INTERCEPT_UNCOUNTED, measures.RATIO_AS_LEVERAGE),
            HARD,
            weight=2,
        ),
        Scenario("outlier", _sample_points, (leverage_plot.LEVERAGE_AS_OUTLIER,), EASY),
        Scenario(
            "influential point",
            _sample_points,
            (_RESIDUAL_ALONE, _LEVERAGE_ALONE),
            LEVELS[1:],
            weight=2,
        ),
        Scenario("influential outlier", _sample_points, (_LEVERAGE_ALONE,), MEDIUM),
        Scenario("influential leverage", _sample_points, (_RESIDUAL_ALONE,), HARD),
        Scenario("curve", residual_sampling.sample_fitted_plot, _PLOT_TARGETS, LEVELS[:2]),
        Scenario("funnel", residual_sampling.sample_fitted_plot, _PLOT_TARGETS, LEVELS[:2]),
        Scenario("no pattern", residual_sampling.sample_fitted_plot, _PLOT_TARGETS, MEDIUM),
        Scenario("runs", residual_sampling.sample_order_plot, _PLOT_TARGETS, LEVELS[1:]),
        Scenario("Q-Q assumption", residual_sampling.sample_qq_plot, _PLOT_TARGETS, LEVELS[:2]),
        Scenario("Q-Q shape", residual_sampling.sample_qq_plot, _PLOT_TARGETS, HARD, weight=2),
    ),
)
