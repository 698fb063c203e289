"""The t test of one regression coefficient."""

from random import Random
from typing import Literal, cast

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Condition, Formula
from srmdrill.core.kind import EASY, LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.sampling import parse_numbers, reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import ZERO, Rational, Real, Vector, round_to_places
from srmdrill.topics.regression.shared import backward_elimination as elimination
from srmdrill.topics.regression.shared import coefficient_inference as inference
from srmdrill.topics.regression.shared import decision, fitted_model
from srmdrill.topics.regression.shared import t_critical_value as t_table
from srmdrill.topics.regression.shared.sums_of_squares import DF_STEP, sample_mean_square
from srmdrill.topics.shared.step_form import FormulaStep, StepForm

DIRECTION_IGNORED = define_misconception(
    "one-sided-direction-ignored",
    "Ignoring the direction of a one-sided test",
    "used the absolute value of the statistic in a one-sided test",
    "Only a departure in the direction of the alternative counts against the null hypothesis.",
)
SLOPE_VARIANCE_AS_ERROR = define_misconception(
    "slope-variance-as-standard-error",
    "Stopping at the variance of the slope",
    "left out the square root in the standard error",
    "A standard error is the square root of an estimated variance.",
)


def _declare_decision(source: str, reason: str) -> Condition:
    return Condition(
        source,
        title="Decision",
        caption="Two-sided rejection rule" if "abs" in source else "One-sided rejection rule",
        reason=reason,
        if_true=decision.REJECTED,
        if_false=decision.NOT_REJECTED,
        misconceptions={} if "abs" in source else {DIRECTION_IGNORED: "abs(t) > c"},
    )


DECISIONS = {
    "two-sided": _declare_decision("abs(t) > c", "A large departure in either direction counts."),
    "greater": _declare_decision("t > c", "Only a large positive departure counts."),
    "less": _declare_decision("t < -c", "Only a large negative departure counts."),
}
SE_FROM_T_VALUE = Formula(
    "se = b/t_0",
    title="Standard error",
    reason=t"R’s statistic `t_0` tests against zero: it is the estimate over its standard error.",
    notation=inference.SE_NOTATION,
)
SLOPE_SE = Formula(
    "se = sqrt(SSE/(df*S_xx))",
    title="Standard error",
    reason=t"The variance of the slope is the error variance, estimated by `SSE/df`, over `S_xx`.",
    notation=inference.SE_NOTATION,
    misconceptions={SLOPE_VARIANCE_AS_ERROR: "SSE/(df*S_xx)"},
)
T_STEP = FormulaStep(inference.T_STATISTIC, inference.T_PART)
MISSING_ERROR_STEPS = FormulaStep(SE_FROM_T_VALUE, inference.SE_PART), T_STEP
SLOPE_STEPS = DF_STEP, FormulaStep(SLOPE_SE, inference.SE_PART), T_STEP


class HypothesisForm(fitted_model.ModelForm):
    null_value: Rational = declare_parameter("the hypothesized value", symbol="d", default=ZERO)

    def state_null_hypothesis(self) -> Text:
        return t"The null hypothesis is `beta = {self.null_value}`."


class DecisionForm(HypothesisForm):
    alternative: Literal["two-sided", "greater", "less"] = declare_parameter(
        "the alternative hypothesis", default="two-sided"
    )
    significance: Rational = declare_parameter("the significance level", default=Rational(1, 20))

    @property
    def tail_count(self) -> int:
        return 2 if self.alternative == "two-sided" else 1

    def validate_parameters(self) -> None:
        super().validate_parameters()
        t_table.require_significance(self.significance, self.tail_count)

    def state_test(self) -> Text:
        d, level = self.null_value, t_table.format_percent(self.significance)
        one_sided = {"greater": t"`beta > {d}`", "less": t"`beta < {d}`"}
        alternative = one_sided.get(self.alternative, t"`beta != {d}`")
        test = t"It is tested against {alternative} at the {level} significance level."
        return t"{self.state_null_hypothesis()} {test}"

    def list_parts(self) -> list[Part]:
        # With options, the last numeric part is asked, and the table would reveal a critical value.
        return [t_table.CRITICAL_VALUE_PART, inference.T_PART, decision.REJECT_PART]

    def compute_solution(self, trace: Trace) -> None:
        t_table.look_up_critical_value(trace, self.significance, self.tail_count)
        t = trace.apply_formula(inference.T_STATISTIC, "t")
        statistic = {"greater": t, "less": -t}.get(self.alternative, abs(t))
        decision.record_decision(trace, DECISIONS[self.alternative], statistic)


class DecisionFromEstimate(inference.EstimateForm, fitted_model.SizedModelForm, DecisionForm):
    def list_parts(self) -> list[Part]:
        return [fitted_model.DF_PART, *super().list_parts()]

    def write_statement(self) -> list[Block]:
        return [
            Paragraph(t"{self.describe_model(self.n, self.k)} {self.describe_estimate()}"),
            Paragraph(self.state_test()),
            *t_table.write_t_excerpt(self.n - self.k - 1, self.k),
        ]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(fitted_model.RESIDUAL_DF, "df")
        super().compute_solution(trace)


class DecisionFromOutput(inference.CoefficientRowForm, DecisionForm):
    def write_statement(self) -> list[Block]:
        return [
            *self.write_output(bool(self.null_value)),
            Paragraph(t"{self.define_coefficient()} {self.state_test()}"),
            *t_table.write_t_excerpt(self.df, 1),
        ]


class MissingStandardError(StepForm, inference.CoefficientRowForm, HypothesisForm):
    missing: Literal["se"] = declare_parameter("the cell that the output hides")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if not self.coefficients[self.predictor]:
            raise InputError(
                f"coefficients has 0 for predictor {self.predictor}, so its t value does not "
                "determine the hidden standard error."
            )

    def build_variables(self) -> Variables:
        t_value = self.coefficients[self.predictor] / self.standard_errors[self.predictor]
        return {**super().build_variables(), "t_0": t_value}

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return MISSING_ERROR_STEPS

    def write_statement(self) -> list[Block]:
        hypothesis = Paragraph(t"{self.define_coefficient()} {self.state_null_hypothesis()}")
        return [*self.write_output(True, self.predictor), hypothesis]


class SlopeFromSums(StepForm, HypothesisForm):
    slope: Rational = declare_parameter("the estimated slope", symbol="b")
    sse: Rational = declare_parameter("the residual sum of squares", symbol="SSE", gt=0)
    sxx: Rational = declare_parameter("the sum of squared deviations of x", symbol="S_xx", gt=0)
    n: int = declare_parameter("the number of observations", ge=3)

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "k": 1}

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return SLOPE_STEPS

    def write_statement(self) -> list[Block]:
        estimate = t"The {inference.name_coefficient(self)} is estimated as `b = {self.slope}`."
        sse = t"The residual sum of squares is `SSE = {self.sse}`"
        sxx = t"the predictor `x` has `S_xx = sum((x[i] - x_bar)^2) = {self.sxx}`"
        return [
            Paragraph(t"{self.describe_model(self.n, 1)} {estimate} {sse}, and {sxx}."),
            Paragraph(self.state_null_hypothesis()),
        ]


def _sample_null_value(rng: Random, estimate: Real, se: Real, direction: int) -> Rational:
    """A value with the sign of `estimate`, for which t has the sign `direction`."""
    null_value = round_to_places(estimate - direction * inference.sample_t_size(rng, 9, 32) * se, 1)
    reject_unless(null_value * estimate > 0 and null_value != estimate)
    return null_value


def _sample_test(rng: Random, spec: VariantSpec, estimate: Real, se: Real) -> ParameterTable:
    direction = sample_sign(rng)
    table: ParameterTable = {"null_value": _sample_null_value(rng, estimate, se, direction)}
    if spec.level != "easy" and rng.random() < 0.5:
        is_opposed = spec.level == "hard" and rng.random() < 0.2
        table["alternative"] = "greater" if (direction > 0) != is_opposed else "less"
    if spec.level == "hard":
        table["significance"] = rng.choice(parse_numbers("0.1 0.05 0.01"))
    return table


def sample_from_estimate(rng: Random, spec: VariantSpec) -> ParameterTable:
    is_against_zero = spec.scenario.name == "against zero"
    t_size = inference.sample_t_size(rng, *((9, 34) if is_against_zero else (35, 80)))
    setting, estimate, se = inference.sample_estimate(rng, t_size)
    k = spec.size + rng.randint(0, 2)
    test = {"null_value": 0} if is_against_zero else _sample_test(rng, spec, estimate, se)
    n = rng.randint(8, 26) + k + 1
    return {"estimate": estimate, "se": se, **test, "n": n, "k": k, "setting": setting}


def sample_from_output(rng: Random, spec: VariantSpec) -> ParameterTable:
    t_sizes = [inference.sample_t_size(rng) for _ in range(spec.size + 1)]
    predictor = 1 + t_sizes.index(max(t_sizes))
    table = {**inference.sample_coefficient_table(rng, t_sizes), "predictor": predictor}
    b, se = (cast("Vector", table[key])[predictor] for key in ("coefficients", "standard_errors"))
    if spec.scenario.name == "missing cell":
        null_value = _sample_null_value(rng, b, se, sample_sign(rng))
        return {**table, "null_value": null_value, "missing": "se"}
    return {**table, **_sample_test(rng, spec, b, se)}


def sample_from_sums(rng: Random, spec: VariantSpec) -> ParameterTable:
    setting, slope, se = inference.sample_estimate(rng, inference.sample_t_size(rng, 25, 70))
    mean_square, df = 5 * sample_mean_square(rng), rng.randint(8, 40)
    null_value = _sample_null_value(rng, slope, se, sample_sign(rng)) if spec.size > 2 else 0
    sums = {"sse": mean_square * df, "sxx": round_to_places(mean_square / se**2, -1)}
    return {"slope": slope, **sums, "n": df + 2, "null_value": null_value, "setting": setting}


_TARGETS = inference.TESTED_AGAINST_ZERO, t_table.ONE_TAIL_FOR_TWO, t_table.TWO_TAILS_FOR_ONE
KIND = ProblemKind(
    name="t-test",
    summary="Test one regression coefficient, and decide which predictor to drop.",
    reference="Frees 2.5.1, 3.4.1; ISLR 3.1.2, 3.2.2",
    forms=(
        DecisionFromEstimate,
        DecisionFromOutput,
        MissingStandardError,
        SlopeFromSums,
        elimination.BackwardElimination,
    ),
    scenarios=(
        Scenario("against zero", sample_from_estimate, _TARGETS, EASY),
        Scenario("against a value", sample_from_estimate, _TARGETS),
        Scenario("R output", sample_from_output, _TARGETS, LEVELS[1:]),
        Scenario("missing cell", sample_from_output, _TARGETS),
        Scenario("slope from sums", sample_from_sums, (SLOPE_VARIANCE_AS_ERROR,), LEVELS[1:]),
        Scenario(
            "which to drop",
            elimination.sample_elimination,
            (elimination.SEVERAL_DROPPED, elimination.SMALLEST_ESTIMATE_DROPPED),
            is_acceptable=elimination.has_clear_elimination,
        ),
    ),
    is_acceptable=decision.has_clear_decision,
    weight=2,
)
