"""Intervals for a new observation and for the mean response, in simple linear regression."""

from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Notation
from srmdrill.core.kind import HARD, LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import INTERVAL, NONNEGATIVE
from srmdrill.core.sampling import sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.document.prose import Text, join_prose
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_linear_combination
from srmdrill.expression.nodes import Symbol
from srmdrill.numeric.linear_algebra import compute_mean
from srmdrill.numeric.scalars import Rational, Vector, round_to_digits
from srmdrill.numeric.tables import look_up_t_quantile
from srmdrill.topics import r_output
from srmdrill.topics.regression.shared import rating_models
from srmdrill.topics.regression.shared import response_intervals as formulas
from srmdrill.topics.regression.shared import t_critical_value as t_table


def _record_interval(trace: Trace) -> None:
    limits = trace.apply_formula(formulas.LOWER_LIMIT), trace.apply_formula(formulas.UPPER_LIMIT)
    trace.record_part("interval", limits)


class LineForm(ProblemForm):
    settings = rating_models.RATING_SETTINGS

    b0: Rational = declare_parameter("the intercept", symbol="b_0")
    b1: Rational = declare_parameter("the slope", symbol="b_1")
    x_new: Rational = declare_parameter("the new value of the predictor", symbol="x")
    s: Rational = declare_parameter("the residual standard deviation", ge=0)
    n: int = declare_parameter("the number of observations", ge=3)
    x_mean: Rational = declare_parameter("the mean of the predictor", symbol="x_bar")
    target: Literal["individual", "mean"] = declare_parameter(
        "whether the interval is for one new observation or the mean response", default="individual"
    )

    def get_notation(self) -> Notation:
        return formulas.MEAN_NOTATION if self.target == "mean" else formulas.INDIVIDUAL_NOTATION

    def list_interval_parts(self, level: Text = "") -> list[Part]:
        x = t"`x = {self.x_new}`"
        if self.target == "mean":
            label, quantity = t"`se(y_hat)`", t"the estimated mean response at {x}"
            interval = t"confidence interval for the mean response at {x}"
        else:
            label, quantity = t"`se(pred)`", t"prediction for a new observation with {x}"
            interval = t"prediction interval for a new observation with {x}"
        prompt = t"Calculate the {level}{interval}."
        return [
            Part("prediction", t"Calculate the point prediction at {x}.", t"`y_hat`"),
            Part("se", t"Calculate the standard error of {quantity}.", label, NONNEGATIVE),
            Part("interval", prompt, "the interval", INTERVAL, Role.FINAL),
        ]

    def write_model(self, spread: Text) -> list[Block]:
        line = build_linear_combination([(self.b0, None), (self.b1, Symbol("x"))])
        definitions = rating_models.define_variables(self.setting, 1, is_numbered=False)
        fit = t"A simple linear regression on `n = {self.n}` {self.setting.observations} gives"
        return [
            Paragraph(join_prose([definitions, fit])),
            Equations([t"`y_hat = {line}`"]),
            Paragraph(
                t"with the residual standard deviation `s = {self.s}`. The predictor has the mean "
                t"`x_bar = {self.x_mean}` and {spread}."
            ),
        ]

    def compute_standard_error(self, trace: Trace, is_sxx_given: bool) -> None:
        formula = formulas.MEAN_ERROR if self.target == "mean" else formulas.PREDICTION_ERROR
        trace.apply_formula(formulas.POINT_PREDICTION, "prediction")
        if not is_sxx_given:
            trace.apply_formula(formulas.SXX)
        trace.apply_formula(formula, "se", is_sxx_given=int(is_sxx_given))


class GivenCriticalValue(LineForm):
    sxx: Rational = declare_parameter("the sum of squared deviations of x", symbol="S_xx", gt=0)
    critical_value: Rational = declare_parameter("the critical value", symbol="c", gt=0)
    confidence: Rational | None = declare_parameter(
        "the confidence level to which critical_value corresponds", gt=0, lt=1, default=None
    )

    def list_parts(self) -> list[Part]:
        return self.list_interval_parts(t_table.format_level(self.confidence))

    def write_statement(self) -> list[Block]:
        spread = t"`S_xx = sum((x[i] - x_bar)^2, i) = {self.sxx}`"
        level = t_table.format_level(self.confidence)
        critical_value = Paragraph(
            t"For the {level}interval, use the critical value `c = {self.critical_value}`."
        )
        return [*self.write_model(spread), critical_value]

    def compute_solution(self, trace: Trace) -> None:
        self.compute_standard_error(trace, is_sxx_given=True)
        _record_interval(trace)


class TableLookup(LineForm):
    x_sd: Rational = declare_parameter("the sample standard deviation of x", symbol="s_x", gt=0)
    confidence: Rational = declare_parameter("the confidence level, such as 0.95")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        t_table.require_confidence(self.confidence)

    def list_parts(self) -> list[Part]:
        *working_parts, interval = self.list_interval_parts(t_table.format_level(self.confidence))
        return [*working_parts, t_table.CRITICAL_VALUE_PART, interval]

    def write_statement(self) -> list[Block]:
        spread = t"the sample standard deviation `s_x = {self.x_sd}`"
        return [*self.write_model(spread), *t_table.write_t_excerpt(self.n - 2, 1)]

    def compute_solution(self, trace: Trace) -> None:
        self.compute_standard_error(trace, is_sxx_given=False)
        trace.set_variables(df=self.n - 2)
        t_table.look_up_critical_value(trace, 1 - self.confidence, 2)
        _record_interval(trace)


class FromMeanInterval(ProblemForm):
    settings = rating_models.RATING_SETTINGS

    mean_interval: Vector = declare_parameter("the 95% confidence interval for the mean response")
    s: Rational = declare_parameter("the residual standard deviation", gt=0)
    n: int = declare_parameter("the number of observations", ge=3)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("mean_interval", self.mean_interval, 2)
        if self.mean_interval[0] >= self.mean_interval[1]:
            raise InputError(
                "mean_interval must have its lower limit first, below its upper limit."
            )
        self.fit = compute_mean(self.mean_interval)

    def get_notation(self) -> Notation:
        return formulas.INDIVIDUAL_NOTATION

    def list_parts(self) -> list[Part]:
        mean = "Calculate the standard error of the estimated mean response."
        individual = "Calculate the standard error of prediction for the new observation."
        interval = "Calculate the 95% prediction interval for the new observation."
        return [
            t_table.CRITICAL_VALUE_PART,
            Part("mean_se", mean, t"`se(y_hat)`", NONNEGATIVE),
            Part("se", individual, t"`se(pred)`", NONNEGATIVE),
            Part("interval", interval, "the interval", INTERVAL, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        (lower, upper), setting = self.mean_interval, self.setting
        predictor = setting.predictors[0] if setting.predictors else "one predictor"
        return [
            Paragraph(
                f"R gives this output for a regression of {setting.response} on {predictor}. "
                "It shows a 95% confidence interval for the mean response at a new observation’s "
                "predictor value."
            ),
            r_output.write_r_output(
                r_output.format_residual_error(self.s, self.n - 2),
                [
                    '> predict(model, new, interval = "confidence")',
                    *r_output.format_table(
                        ["1"], {"fit": [self.fit], "lwr": [lower], "upr": [upper]}
                    ),
                ],
            ),
            *t_table.write_t_excerpt(self.n - 2, 1),
        ]

    def compute_solution(self, trace: Trace) -> None:
        trace.set_variables(df=self.n - 2)
        t_table.look_up_critical_value(trace, Rational(5, 100), 2)
        trace.set_variables(fit=self.fit, y_hat=self.fit, upr=self.mean_interval[1])
        trace.apply_formula(formulas.IMPLIED_MEAN_ERROR, "mean_se")
        trace.apply_formula(formulas.COMBINED_ERROR, "se")
        _record_interval(trace)


def sample_line(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, model = rating_models.sample_rating_model(rng)
    variable, n = model.variables[0], rng.randint(8, 28)
    width, intercept = variable.high - variable.low, rng.randrange(1200, 2600, 10)
    x_mean = (variable.low + variable.high) // 2 + rng.randint(-2, 2)
    x_sd = rng.randint(width // 6, width // 4)
    table: ParameterTable = {
        "setting": name,
        "b0": intercept,
        "b1": variable.sample_slope(rng, 2 * intercept),
        "x_new": x_mean + sample_sign(rng) * rng.randint(x_sd, 7 * x_sd // 4),
        "s": rng.randrange(220, 520, 10),
        "n": n,
        "x_mean": x_mean,
        "target": "mean" if spec.scenario.name.startswith("mean") else "individual",
    }
    if spec.scenario.name.endswith("table"):
        return table | {"x_sd": x_sd, "confidence": Rational(rng.choice((90, 95, 95, 99)), 100)}
    sxx = round_to_digits(Rational((n - 1) * x_sd**2), 2)
    critical_value = look_up_t_quantile(Rational(975, 1000), n - 2)
    return table | {"sxx": sxx, "critical_value": critical_value, "confidence": Rational(95, 100)}


def sample_mean_interval(rng: Random, spec: VariantSpec) -> ParameterTable:
    fit, s, n = rng.randrange(2200, 4800), rng.randrange(220, 620, 10), rng.randint(10, 28)
    # With these n, the standard error exceeds its minimum s/√n.
    margin = s * rng.randint(75, 125) // 100
    return {"mean_interval": [fit - margin, fit + margin], "s": s, "n": n}


_INDIVIDUAL_TARGETS = formulas.MEAN_FOR_INDIVIDUAL, formulas.VARIANCE_FOR_SXX
_MEAN_TARGETS = formulas.INDIVIDUAL_FOR_MEAN, formulas.VARIANCE_FOR_SXX
KIND = ProblemKind(
    name="prediction-interval",
    summary="Find an interval for a new observation or for the mean response.",
    reference="Frees 2.5.3; ISLR 3.2.2",
    forms=(GivenCriticalValue, TableLookup, FromMeanInterval),
    scenarios=(
        Scenario("individual", sample_line, _INDIVIDUAL_TARGETS, LEVELS[:2], weight=2),
        Scenario("mean", sample_line, _MEAN_TARGETS, LEVELS[:2]),
        Scenario(
            "individual with table",
            sample_line,
            (*_INDIVIDUAL_TARGETS, t_table.ONE_TAIL_FOR_TWO),
            LEVELS[1:],
        ),
        Scenario("mean with table", sample_line, _MEAN_TARGETS, HARD),
        Scenario(
            "from the interval for the mean",
            sample_mean_interval,
            (formulas.MEAN_FOR_INDIVIDUAL, formulas.ERRORS_ADDED),
            HARD,
        ),
    ),
    sizes=((1,), (1,), (1,)),
)
