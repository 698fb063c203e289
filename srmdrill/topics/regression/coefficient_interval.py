"""The confidence interval for one regression coefficient."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import EASY, LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import INTERVAL, NONNEGATIVE
from srmdrill.core.sampling import parse_numbers
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text, join_prose
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, round_to_places
from srmdrill.numeric.tables import look_up_t_quantile
from srmdrill.topics.regression.shared import coefficient_inference as inference
from srmdrill.topics.regression.shared import fitted_model
from srmdrill.topics.regression.shared import t_critical_value as t_table

ONE_STANDARD_ERROR = define_misconception(
    "coefficient-margin-one-error",
    "Leaving out the critical value",
    "used the standard error itself as the margin of error",
    "The margin of error is the standard error times the critical value.",
    priority=-1,
)
WIDTH_AS_MARGIN = define_misconception(
    "coefficient-width-as-margin",
    "Confusing the width with the margin of error",
    "treated the margin of error as the whole width of the interval",
    "The interval extends by one margin of error on each side of the estimate.",
)
MARGIN_UNSCALED = define_misconception(
    "coefficient-margin-unscaled",
    "Scaling the estimate but not its margin",
    "multiplied only the estimate by the change in the predictor",
    "Multiplying a coefficient by a constant multiplies its standard error too.",
)
MARGIN = Formula(
    "m = c*se",
    title="Margin of error",
    reason=t"The critical value `c` is the number of standard errors needed for this confidence.",
    notation=inference.SE_NOTATION,
    misconceptions={ONE_STANDARD_ERROR: "se", WIDTH_AS_MARGIN: "c*se/2"},
)
LIMITS = (
    Formula(
        "L = b - m",
        title="Limits",
        caption="Confidence interval for a coefficient",
        general_source="pm(b, c*se(b))",
        reason=t"The interval is centered on the estimate `b`.",
    ),
    Formula("U = b + m"),
)
SCALED_LIMITS = (
    Formula(
        "L = h*(b - m)",
        title="Limits",
        reason=t"The expected change is `h*beta`, so both limits for `beta` are multiplied by `h`.",
        misconceptions={MARGIN_UNSCALED: "h*b - m"},
    ),
    Formula("U = h*(b + m)", misconceptions={MARGIN_UNSCALED: "h*b + m"}),
)
SE_FROM_LIMITS = Formula(
    "se = (U - L)/(2*c)",
    title="Standard error",
    reason=t"The limits `L` and `U` are each `c` standard errors from the estimate.",
    notation=inference.SE_NOTATION,
    misconceptions={WIDTH_AS_MARGIN: "(U - L)/c"},
)
MIDPOINT = Formula(
    "b = (L + U)/2", title="Estimate", reason="The estimate is the center of the interval."
)
T_VALUE = Formula(
    "t = b/se",
    title="Test statistic",
    reason="Count the standard errors from zero to the estimate.",
    notation=inference.SE_NOTATION,
)
MARGIN_PART = Part("margin", t"Calculate the margin of error for `beta`.", t"`m`", NONNEGATIVE)


def _declare_interval(name: Text) -> Part:
    return Part("interval", t"Calculate the {name}.", "the interval", INTERVAL, Role.FINAL)


def _record_interval(trace: Trace, limits: tuple[Formula, ...] = LIMITS) -> None:
    trace.apply_formula(MARGIN, "margin")
    trace.record_part("interval", tuple([trace.apply_formula(limit) for limit in limits]))


class GivenCriticalValue(inference.EstimateForm):
    critical_value: Rational = declare_parameter("the critical value of t", symbol="c", gt=0)
    confidence: Rational | None = declare_parameter(
        "the confidence level to which critical_value corresponds", gt=0, lt=1, default=None
    )

    def list_parts(self) -> list[Part]:
        level = t_table.format_level(self.confidence)
        return [MARGIN_PART, _declare_interval(t"{level}confidence interval for `beta`")]

    def write_statement(self) -> list[Block]:
        model = f"A linear model for {self.setting.response} is fitted by least squares."
        level = t_table.format_level(self.confidence)
        value = t"For the {level}confidence interval, the critical value is {self.critical_value}."
        return [Paragraph(t"{model} {self.describe_estimate()} {value}")]

    def compute_solution(self, trace: Trace) -> None:
        _record_interval(trace)


class ConfidenceForm(fitted_model.ModelForm):
    confidence: Rational = declare_parameter("the confidence level", default=Rational(19, 20))

    def validate_parameters(self) -> None:
        super().validate_parameters()
        t_table.require_confidence(self.confidence)

    def name_interval(self, quantity: Text = t"`beta`") -> Text:
        return t"{t_table.format_percent(self.confidence)} confidence interval for {quantity}"

    def request_interval(self, name: Text) -> Text:
        article = "An" if t_table.format_percent(self.confidence).startswith("8") else "A"
        return t"{article} {name} is required."


class IntervalFromTable(inference.EstimateForm, fitted_model.SizedModelForm, ConfidenceForm):
    def list_parts(self) -> list[Part]:
        interval = _declare_interval(self.name_interval())
        return [fitted_model.DF_PART, t_table.CRITICAL_VALUE_PART, MARGIN_PART, interval]

    def write_statement(self) -> list[Block]:
        given = t"{self.describe_model(self.n, self.k)} {self.describe_estimate()}"
        return [
            Paragraph(t"{given} {self.request_interval(self.name_interval())}"),
            *t_table.write_t_excerpt(self.n - self.k - 1, self.k),
        ]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(fitted_model.RESIDUAL_DF, "df")
        t_table.look_up_critical_value(trace, 1 - self.confidence, 2)
        _record_interval(trace)


class IntervalFromOutput(inference.CoefficientRowForm, ConfidenceForm):
    x_change: Rational | None = declare_parameter(
        "an increase in the predictor, whose effect is estimated", symbol="h", default=None, gt=0
    )

    def list_parts(self) -> list[Part]:
        name = self.name_interval("the expected change") if self.x_change else self.name_interval()
        return [t_table.CRITICAL_VALUE_PART, MARGIN_PART, _declare_interval(name)]

    def write_statement(self) -> list[Block]:
        name = self.name_interval()
        increase: Text = ""
        if self.x_change:
            name = self.name_interval(t"the expected change in {self.setting.response}")
            increase = t"That predictor rises by `h = {self.x_change}`, and any others stay fixed."
        sentences = [self.define_coefficient(), increase, self.request_interval(name)]
        return [
            *self.write_output(),
            Paragraph(join_prose(sentences)),
            *t_table.write_t_excerpt(self.df, 1),
        ]

    def compute_solution(self, trace: Trace) -> None:
        t_table.look_up_critical_value(trace, 1 - self.confidence, 2)
        _record_interval(trace, SCALED_LIMITS if self.x_change else LIMITS)


class StatisticFromInterval(fitted_model.SizedModelForm, ConfidenceForm):
    lower: Rational = declare_parameter("the lower confidence limit", symbol="L")
    upper: Rational = declare_parameter("the upper confidence limit", symbol="U")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.lower >= self.upper:
            raise InputError("lower must be less than upper.")

    def list_parts(self) -> list[Part]:
        prompt = t"Calculate the `t` statistic for the null hypothesis `beta = 0`."
        statistic = Part("t", prompt, t"`t`", role=Role.FINAL)
        return [fitted_model.DF_PART, t_table.CRITICAL_VALUE_PART, inference.SE_PART, statistic]

    def write_statement(self) -> list[Block]:
        name = self.name_interval(t"the {inference.name_coefficient(self)}")
        interval = t"The {name} is {(self.lower, self.upper)}."
        return [
            Paragraph(t"{self.describe_model(self.n, self.k)} {interval}"),
            *t_table.write_t_excerpt(self.n - self.k - 1, self.k),
        ]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(fitted_model.RESIDUAL_DF, "df")
        t_table.look_up_critical_value(trace, 1 - self.confidence, 2)
        trace.apply_formula(SE_FROM_LIMITS, "se")
        trace.apply_formula(MIDPOINT)
        trace.apply_formula(T_VALUE, "t")


def _sample_confidence(rng: Random, spec: VariantSpec) -> Rational:
    return rng.choice(parse_numbers("0.95" if spec.level == "easy" else "0.9 0.95 0.99"))


def _sample_t_size(rng: Random) -> Rational:
    """Far from the critical values, so that neither limit loses its digits to cancellation."""
    return inference.sample_t_size(rng, *((5, 13) if rng.random() < 0.25 else (38, 80)))


def sample_from_estimate(rng: Random, spec: VariantSpec) -> ParameterTable:
    setting, estimate, se = inference.sample_estimate(rng, _sample_t_size(rng))
    df, k = rng.randint(8, 25), spec.size + rng.randint(0, 2)
    confidence = _sample_confidence(rng, spec)
    critical_value = look_up_t_quantile((1 + confidence) / 2, df)
    given: ParameterTable = {"estimate": estimate, "se": se, "setting": setting}
    if spec.scenario.name == "given critical value":
        return given | {"critical_value": critical_value, "confidence": confidence}
    model: ParameterTable = {"n": df + k + 1, "k": k, "confidence": confidence, "setting": setting}
    if spec.scenario.name == "t table":
        return given | model
    margin = round_to_places(critical_value * se, 2)
    return {"lower": estimate - margin, "upper": estimate + margin, **model}


def sample_from_output(rng: Random, spec: VariantSpec) -> ParameterTable:
    t_sizes = [_sample_t_size(rng) for _ in range(spec.size + 1)]
    table = inference.sample_coefficient_table(rng, t_sizes)
    table["predictor"] = rng.randint(1, len(t_sizes))
    table["confidence"] = _sample_confidence(rng, spec)
    return table | ({"x_change": rng.choice((2, 3, 4, 5, 10))} if spec.level == "hard" else {})


_TARGETS = t_table.ONE_TAIL_FOR_TWO, t_table.NORMAL_FOR_T, fitted_model.DF_OMITS_SLOPES
KIND = ProblemKind(
    name="coefficient-interval",
    summary="Build a confidence interval for a coefficient, or work back from one.",
    reference="Frees 2.5.2, 3.4.2; ISLR 3.1.2",
    forms=(GivenCriticalValue, IntervalFromTable, IntervalFromOutput, StatisticFromInterval),
    scenarios=(
        Scenario(
            "given critical value",
            sample_from_estimate,
            (ONE_STANDARD_ERROR, WIDTH_AS_MARGIN),
            EASY,
        ),
        Scenario("t table", sample_from_estimate, _TARGETS, LEVELS[:2]),
        Scenario("R output", sample_from_output, (*_TARGETS, MARGIN_UNSCALED), LEVELS[1:]),
        Scenario("backwards", sample_from_estimate, (*_TARGETS, WIDTH_AS_MARGIN), LEVELS[1:]),
    ),
)
