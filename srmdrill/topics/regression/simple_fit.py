"""The least squares line and the correlation, with one predictor."""

from math import sumprod
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import Setting
from srmdrill.core.kind import EASY, HARD, LEVELS, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import Misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.sampling import reject_unless
from srmdrill.document.blocks import Block, Equations, Paragraph, Table
from srmdrill.document.prose import Content, Text, join_prose
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_linear_combination
from srmdrill.expression.nodes import Symbol, Variables
from srmdrill.numeric.linear_algebra import compute_dot_product, compute_sum
from srmdrill.numeric.scalars import Rational, Real, Vector
from srmdrill.topics import r_output
from srmdrill.topics.regression.shared import least_squares_line as line
from srmdrill.topics.shared.step_form import FormulaStep, StepForm

_MAX_ROW_COUNT = 1000
_FIND = "the final part; without it, every part is asked"
SETTINGS = frozendict(
    home=Setting(
        "A property insurer is studying hail claims.",
        "the loss in thousands",
        "homes",
        ("the age of the roof in years",),
    ),
    health=Setting(
        "A health insurer is studying pharmacy spending.",
        "the annual cost in hundreds",
        "members",
        ("the number of prescriptions",),
    ),
    workers=Setting(
        "A reserving actuary is studying workers’ compensation claims.",
        "the duration in weeks",
        "claims",
        ("the reporting delay in days",),
    ),
    auto=Setting(
        "An actuary is studying total losses on auto policies.",
        "the settlement in thousands",
        "vehicles",
        ("the vehicle’s age in years",),
    ),
    safety=Setting(
        "An underwriter is reviewing a workplace safety program.",
        "the number of injuries per thousand workers",
        "employers",
        ("the hours of training per worker",),
    ),
)
_NEGATIVE_SETTINGS = "auto", "safety"


def _sum_deviation_products(x: Vector, y: Vector) -> Real:
    return compute_dot_product(x, y) - compute_sum(x) * compute_sum(y) / len(x)


def _require_varying_predictor(x: Vector) -> None:
    if len(set(x)) == 1:
        raise InputError("x is constant, so the slope is undefined.")


class LineForm(StepForm):
    settings = SETTINGS

    def describe_model(self, n: int | None = None) -> Text:
        data = t" to `n = {n}` {self.setting.observations}" if n else ""
        model = t"The line `y_hat = b_0 + b_1*x` is fitted by least squares{data}"
        if not self.setting_name:
            return t"{model}."
        x, y = self.setting.predictors[0], self.setting.response
        return t"{model}, where `y` is {y} and `x` is {x}."


class FitFromData(LineForm):
    x: Vector = declare_parameter("the predictor", min_length=2, max_length=_MAX_ROW_COUNT)
    y: Vector = declare_parameter("the response", max_length=_MAX_ROW_COUNT)
    find: Literal["r", "slope", "intercept"] | None = declare_parameter(_FIND, default=None)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("y", self.y, len(self.x))
        _require_varying_predictor(self.x)
        if len(set(self.y)) == 1 and self.find == "r":
            raise InputError("y is constant, so the correlation is undefined.")

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "n": len(self.x)}

    def list_steps(self) -> tuple[FormulaStep, ...]:
        if len(set(self.y)) == 1:  # The line exists, but the correlation does not.
            return *line.SUMS_FROM_DATA[:-1], line.SLOPE, line.INTERCEPT
        return *line.SUMS_FROM_DATA, line.CORRELATION, line.SLOPE, line.INTERCEPT

    def write_statement(self) -> list[Block]:
        table = Table((t"`x`", t"`y`"), zip(self.x, self.y, strict=True))
        return [Paragraph(self.describe_model(len(self.x))), table]


class FitFromTotals(LineForm):
    n: int = declare_parameter("the number of observations", ge=2)
    sum_x: Rational = declare_parameter("the sum of x")
    sum_y: Rational = declare_parameter("the sum of y")
    sum_xx: Rational = declare_parameter("the sum of x²")
    sum_xy: Rational = declare_parameter("the sum of xy")
    sum_yy: Rational = declare_parameter("the sum of y²")
    find: Literal["r", "slope", "intercept"] | None = declare_parameter(_FIND, default=None)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        sxx = self.sum_xx - self.sum_x**2 / self.n
        syy = self.sum_yy - self.sum_y**2 / self.n
        for name, centered in ("x", sxx), ("y", syy):
            if centered <= 0:
                raise InputError(f"sum_{2 * name} must exceed the square of sum_{name} over n.")
        if (self.sum_xy - self.sum_x * self.sum_y / self.n) ** 2 > sxx * syy:
            raise InputError("sum_xy implies a correlation that is not between -1 and 1.")

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return *line.SUMS_FROM_TOTALS, line.CORRELATION, line.SLOPE, line.INTERCEPT

    def write_statement(self) -> list[Block]:
        totals = [
            t"`sum(x[i]) = {self.sum_x}`, `sum(y[i]) = {self.sum_y}`",
            t"`sum(x[i]^2) = {self.sum_xx}`, `sum(y[i]^2) = {self.sum_yy}`",
            t"`sum(x[i]*y[i]) = {self.sum_xy}`",
        ]
        return [Paragraph(t"{self.describe_model(self.n)} You are given:"), Equations(totals)]


class FitFromMoments(LineForm):
    r: Rational = declare_parameter("the correlation", ge=-1, le=1)
    x_mean: Rational = declare_parameter("the mean of x", symbol="x_bar")
    y_mean: Rational = declare_parameter("the mean of y", symbol="y_bar")
    x_sd: Rational = declare_parameter("the standard deviation of x", symbol="s_x", gt=0)
    y_sd: Rational = declare_parameter("the standard deviation of y", symbol="s_y", gt=0)

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return line.SLOPE_FROM_CORRELATION, line.INTERCEPT

    def write_statement(self) -> list[Block]:
        means = t"The sample means are `x_bar = {self.x_mean}` and `y_bar = {self.y_mean}`"
        deviations = t"the standard deviations are `s_x = {self.x_sd}` and `s_y = {self.y_sd}`"
        given = t"{means}, {deviations}, and the correlation is `r = {self.r}`."
        return [Paragraph(t"{self.describe_model()} {given}")]


class FittedLineForm(LineForm):
    intercept: Rational = declare_parameter("the fitted intercept", symbol="b_0")
    slope: Rational = declare_parameter("the fitted slope", symbol="b_1")


class CorrelationFromOutput(FittedLineForm):
    r2: Rational = declare_parameter("the coefficient of determination", symbol="R2", gt=0, le=1)
    x_sd: Rational | None = declare_parameter(
        "the standard deviation of x, to ask for that of y", symbol="s_x", default=None, gt=0
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if not self.slope:
            raise InputError("slope is 0, which is impossible when r2 is positive.")

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return line.CORRELATION_FROM_R2, *[line.Y_SD_FROM_SLOPE] * bool(self.x_sd)

    def write_statement(self) -> list[Block]:
        names, estimates = (r_output.INTERCEPT_NAME, "x"), (self.intercept, self.slope)
        output = r_output.write_r_output(
            r_output.format_coefficients(names, estimates),
            r_output.format_statistic("Multiple R-squared", self.r2),
        )
        deviation = t"The sample standard deviation of `x` is `s_x = {self.x_sd}`."
        sentences: list[Text] = [self.describe_model(), deviation if self.x_sd else ""]
        return [Paragraph(join_prose([*sentences, "R reports:"])), output]


class MissingResponse(FittedLineForm):
    x: Vector = declare_parameter("the predictor", min_length=2, max_length=_MAX_ROW_COUNT)
    y: Vector = declare_parameter("the response, without its last value", max_length=_MAX_ROW_COUNT)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("y", self.y, len(self.x) - 1)
        _require_varying_predictor(self.x)
        total = len(self.x) * self.intercept + self.slope * compute_sum(self.x)
        sxy = _sum_deviation_products(self.x, (*self.y, total - compute_sum(self.y)))
        if sxy != self.slope * _sum_deviation_products(self.x, self.x):
            raise InputError("no last value of y gives exactly this intercept and slope.")

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "n": len(self.x), "x_m": self.x[-1]}

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return line.X_MEAN, line.Y_MEAN_FROM_LINE, line.MISSING_RESPONSE

    def write_statement(self) -> list[Block]:
        fitted = build_linear_combination([(self.intercept, None), (self.slope, Symbol("x"))])
        given = t"The result is `y_hat = {fitted}`. One value of `y` has since been lost."
        cells: list[Content] = [*self.y, "?"]
        table = Table((t"`x`", t"`y`"), zip(self.x, cells, strict=True))
        return [Paragraph(t"{self.describe_model(len(self.x))} {given}"), table]


def _round_mean(rng: Random, values: list[int]) -> list[int]:
    """Lowers some of `values` by 1, so that their mean is an integer."""
    lowered = rng.sample(range(len(values)), sum(values) % len(values))
    return [value - (index in lowered) for index, value in enumerate(values)]


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    source, _, find = spec.scenario.name.partition(" to ")
    setting = rng.choice(list(SETTINGS))
    sign = -1 if setting in _NEGATIVE_SETTINGS else 1
    table: ParameterTable = {"setting": setting}
    r, x_sd = Rational(sign * rng.randint(45, 95), 100), Rational(rng.randint(15, 30), 10)
    y_mean = Rational(rng.randint(180, 320), 10)
    if source == "moments":
        table |= {"r": r, "x_mean": Rational(rng.randint(50, 80), 10), "y_mean": y_mean}
        return table | {"x_sd": x_sd, "y_sd": Rational(rng.randint(35, 70), 10)}
    if source == "R output":
        slope = Rational(sign * rng.randint(80, 250), 100)
        table |= {"intercept": y_mean - 6 * slope, "slope": slope, "r2": abs(r)}
        return table | ({"x_sd": x_sd} if find == "y_sd" else {})
    n = spec.size if source != "totals" else rng.choice((8, 10, 12, 15, 20))
    x = _round_mean(rng, [rng.randint(2, 11) for _ in range(n)])
    tenths = sign * rng.randint(8, 22)
    y = _round_mean(rng, [int(y_mean) + tenths * (v - 6) // 10 + rng.randint(-5, 5) for v in x])
    sxx, sxy = sumprod(x, x) - sum(x) ** 2 // n, sumprod(x, y) - sum(x) * sum(y) // n
    reject_unless(sxx >= 10 and 2 * sign * sxy > sxx and len(set(x)) > 2)
    if source == "totals":
        table |= {"n": n, "sum_x": sum(x), "sum_y": sum(y), "sum_xx": int(sumprod(x, x))}
        return table | {"sum_xy": int(sumprod(x, y)), "sum_yy": int(sumprod(y, y)), "find": find}
    if source == "data":
        return table | {"x": x, "y": y, "find": find}
    reject_unless(100 * sxy % sxx == 0)
    slope = Rational(int(sxy), int(sxx))
    return table | {"x": x, "y": y[:-1], "intercept": (sum(y) - slope * sum(x)) / n, "slope": slope}


def _declare_scenario(name: str, levels: tuple[str, ...], *targets: Misconception) -> Scenario:
    return Scenario(name, sample_parameters, targets, levels)


KIND = ProblemKind(
    name="simple-fit",
    summary="Fit a least squares line, and relate its slope to the correlation.",
    reference="Frees 2.1; ISLR 3.1.1",
    forms=(FitFromData, FitFromTotals, FitFromMoments, CorrelationFromOutput, MissingResponse),
    scenarios=(
        _declare_scenario("data to slope", EASY, line.UNCENTERED_SUMS),
        _declare_scenario("moments to intercept", LEVELS[:2], line.ROLES_EXCHANGED),
        _declare_scenario("R output to r", EASY, line.SIGN_OF_ROOT, line.ROOT_OMITTED),
        _declare_scenario("data to intercept", LEVELS[1:], line.UNCENTERED_SUMS),
        _declare_scenario("data to r", LEVELS[1:], line.UNCENTERED_SUMS, line.ROOT_OMITTED),
        _declare_scenario("totals to intercept", MEDIUM, line.UNCENTERED_SUMS),
        _declare_scenario("totals to r", HARD, line.UNCENTERED_SUMS),
        _declare_scenario("R output to y_sd", HARD, line.ROLES_EXCHANGED, line.ROOT_OMITTED),
        _declare_scenario("line to missing_y", HARD, line.FITTED_FOR_OBSERVED),
    ),
    sizes=((4,), (4, 5), (5, 6)),
    weight=2,
)
