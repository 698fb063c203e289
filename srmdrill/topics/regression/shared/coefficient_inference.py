"""What the tests and intervals for one coefficient are given: an estimate, or R's table."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part
from srmdrill.core.response_types import NONNEGATIVE
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Rational, Vector, round_to_places
from srmdrill.topics import r_output
from srmdrill.topics.regression.shared.fitted_model import ModelForm, sample_setting

SE_NOTATION = frozendict(se="se(b)")

TESTED_AGAINST_ZERO = define_misconception(
    "t-statistic-against-zero",
    "Testing against zero",
    "compared the estimate with zero instead of the hypothesized value",
    "The statistic measures the distance from the value in the null hypothesis.",
    affects_final_answer=False,
    priority=1,
)
VARIANCE_FOR_ERROR = define_misconception(
    "t-statistic-over-variance",
    "Dividing by the variance of the estimate",
    "divided by the square of the standard error",
    "The statistic counts standard errors, so its denominator is not squared.",
    affects_final_answer=False,
    priority=-2,
)
T_STATISTIC = Formula(
    "t = (b - d)/se",
    title="Test statistic",
    caption="t statistic",
    reason=t"Count the standard errors from the hypothesized value `d` to the estimate `b`.",
    notation=SE_NOTATION,
    misconceptions={TESTED_AGAINST_ZERO: "b/se if d != 0", VARIANCE_FOR_ERROR: "(b - d)/se^2"},
)
T_PART = Part("t", t"Calculate the `t` statistic for the null hypothesis.", t"`t`")
SE_PART = Part(
    "se",
    t"Calculate the standard error of the estimate of `beta`.",
    t"`se(b)`",
    NONNEGATIVE,
)


def name_coefficient(form: ModelForm) -> Text:
    predictor = form.setting.predictors[0] if form.setting.predictors else "one predictor"
    return t"coefficient `beta` of {predictor}"


class EstimateForm(ModelForm):
    estimate: Rational = declare_parameter("the estimated coefficient", symbol="b")
    se: Rational = declare_parameter("its standard error", gt=0)

    def describe_estimate(self) -> Text:
        estimate = t"is estimated as `b = {self.estimate}`, with a standard error of {self.se}"
        return t"The {name_coefficient(self)} {estimate}."


class CoefficientTableForm(ModelForm):
    coefficients: Vector = declare_parameter("the estimates, intercept first", min_length=2)
    standard_errors: Vector = declare_parameter("their standard errors", gt=0)
    df: int = declare_parameter("the residual degrees of freedom", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("standard_errors", self.standard_errors, len(self.coefficients))

    @property
    def predictor_names(self) -> tuple[str, ...]:
        return self.list_r_names(len(self.coefficients) - 1)[1:]

    def write_output(self, has_t_values: bool = False, *hidden_errors: int) -> list[Block]:
        """`hidden_errors` are the indices of the standard errors that are not shown."""
        pairs = zip(self.coefficients, self.standard_errors, strict=True)
        table = r_output.format_coefficients(
            [r_output.INTERCEPT_NAME, *self.predictor_names],
            self.coefficients,
            r_output.hide_cells(self.standard_errors, *hidden_errors),
            [b / se for b, se in pairs if has_t_values],
        )
        output = r_output.write_r_output(table, [f"Residual degrees of freedom: {self.df}"])
        return [Paragraph(self.introduce_output()), output]


class CoefficientRowForm(CoefficientTableForm):
    predictor: int = declare_parameter("the number of the predictor in question, from 1", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.predictor > (count := len(self.predictor_names)):
            raise InputError(f"predictor is {self.predictor}, but must be between 1 and {count}.")

    def define_coefficient(self) -> Text:
        return t"Let `beta` be the coefficient of {self.predictor_names[self.predictor - 1]}."

    def build_variables(self) -> Variables:
        b, se = self.coefficients[self.predictor], self.standard_errors[self.predictor]
        return {**super().build_variables(), "b": b, "se": se}


def sample_standard_error(rng: Random) -> Rational:
    return Rational(rng.randint(12, 95), 100)


def sample_t_size(rng: Random, low: int = 10, high: int = 70) -> Rational:
    """`low` and `high` are in tenths."""
    return Rational(rng.randint(low, high), 10)


def sample_estimate(rng: Random, t_size: Rational) -> tuple[str, Rational, Rational]:
    """A setting, and an estimate and a standard error for its first predictor."""
    (setting, signs), se = sample_setting(rng), sample_standard_error(rng)
    return setting, signs[0] * round_to_places(se * t_size, 2), se


def sample_coefficient_table(rng: Random, t_sizes: list[Rational]) -> ParameterTable:
    """`t_sizes` has the absolute t value of each predictor."""
    setting, signs = sample_setting(rng)
    errors = [10 * sample_standard_error(rng), *[sample_standard_error(rng) for _ in t_sizes]]
    t_values = [sample_t_size(rng), *[size * signs[j] for j, size in enumerate(t_sizes)]]
    return {
        "coefficients": [t * se for t, se in zip(t_values, errors, strict=True)],
        "standard_errors": errors,
        "df": rng.randint(8, 28),
        "setting": setting,
    }
