"""The decision of a likelihood ratio test, from the chi-square table."""

from typing import override

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Condition, Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import BOOLEAN, NONNEGATIVE
from srmdrill.core.statistical_tables import UPPER_TAIL_AREAS, write_chi_square_table
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.blocks import Block
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Real
from srmdrill.numeric.tables import MAX_DEGREES_OF_FREEDOM, look_up_chi_square_quantile
from srmdrill.topics.glm.shared.settings import DISCRETE_SETTINGS

TWO_TAILS = define_misconception(
    "lrt-two-tails",
    "Halving the significance level of a likelihood ratio test",
    "split the significance level between two tails",
    "Only a large statistic counts against the reduced model, so the test uses one tail.",
    affects_final_answer=False,
    priority=-1,
)
EXTRA_DEGREE = define_misconception(
    "lrt-df-counts-intercept",
    "Counting the intercept in the degrees of freedom",
    "counted the intercept among the degrees of freedom",
    "The degrees of freedom are the number of coefficients that the reduced model sets to zero.",
    affects_final_answer=False,
)
CONCLUSIONS = "the reduced model is not rejected", "the reduced model is rejected"
REJECTION = Condition(
    "LRT > c",
    caption="Rejection rule",
    if_true=CONCLUSIONS[True],
    if_false=CONCLUSIONS[False],
    title="Decision",
    reason="A large statistic means that the extra coefficients fit better than chance explains.",
)
_TIE_RULE = "The statistic equals a critical value, and only a larger one is taken to reject."
_NULL_DISTRIBUTION = "If the reduced model is true, the statistic is approximately chi-square."
# A result of its own, so that a guessed decision does not earn its credit.
STATISTIC_PART = Part(
    "statistic", "Calculate the likelihood ratio statistic.", t"`LRT`", NONNEGATIVE, Role.RESULT
)


class FixedLevelForm(ProblemForm):
    settings = DISCRETE_SETTINGS

    alpha: Rational = declare_parameter("the significance level", default=Rational(1, 20))

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.alpha not in UPPER_TAIL_AREAS:
            raise InputError(
                "alpha must be a column of the table: 0.1, 0.05, 0.025, 0.01 or 0.005."
            )


def write_table_excerpt(df: int) -> list[Block]:
    """The rows around `df`, which is not always the middle one."""
    first = max(1, df - 1 - df % 3)
    return write_chi_square_table(range(first, min(first + 5, MAX_DEGREES_OF_FREEDOM + 1)))


def declare_critical_part(alpha: Rational) -> Part:
    prompt = t"Determine the critical value at the {100 * alpha}% significance level."
    return Part("critical_value", prompt, t"`c`", NONNEGATIVE)


def declare_decision_parts(alpha: Rational) -> list[Part]:
    prompt = t"Is the reduced model rejected at the {100 * alpha}% significance level?"
    decision_part = Part("reject", prompt, "", BOOLEAN, Role.FINAL, conclusions=CONCLUSIONS)
    # A boolean cannot have five options, so they are given to the last number: the statistic.
    return [declare_critical_part(alpha), STATISTIC_PART, decision_part]


def _convert_df(df: Real | int) -> int:
    """A student's own `df` may be one that the table lacks."""
    if df != int(df) or not 1 <= df <= MAX_DEGREES_OF_FREEDOM:
        raise NoResultError(f"df is {df}, which is not a row of the chi-square table")
    return int(df)


def look_up_critical_value(trace: Trace, df: Real | int, alpha: Rational) -> None:
    """Records `critical_value`, and sets the variable `c`."""
    area = alpha / 2 if trace.has_misconception(TWO_TAILS) else alpha
    value: Real = look_up_chi_square_quantile(1 - area, _convert_df(df))
    trace.begin_section("Critical value", f"{_NULL_DISTRIBUTION} Use the upper tail.")
    trace.set_hints(
        rule="Read the row for the number of extra coefficients, and the column for the level.",
        numbers=t"Read the row for `df = {df}` and the column for {alpha}.",
    )
    trace.add_equations([t"`c = {value}`, from the row `df = {df}` and the column {alpha}"])
    trace.set_variables(c=trace.record_part("critical_value", value))


def decide_test(trace: Trace, statistic: Formula, df: Real | int, alpha: Rational) -> None:
    """Records the parts that `declare_decision_parts` declares."""
    look_up_critical_value(trace, df, alpha)
    trace.apply_formula(statistic, "statistic")
    if trace.get_number("LRT") == trace.get_number("c"):
        trace.report_ambiguity(_TIE_RULE)
    trace.check_condition(REJECTION, "reject")


def find_smallest_level(trace: Trace, df: Real) -> None:
    """Records `smallest_level`: the smallest tabulated area whose critical value is exceeded."""
    statistic, row = trace.get_number("LRT"), _convert_df(df)
    values = {area: look_up_chi_square_quantile(1 - area, row) for area in UPPER_TAIL_AREAS}
    areas = [area for area, value in values.items() if statistic > value]
    if statistic in values.values():
        trace.report_ambiguity(_TIE_RULE)
    if not areas:
        raise NoResultError("the statistic is not significant at any level in the table")
    trace.begin_section(
        "Decision", f"{_NULL_DISTRIBUTION} Reject wherever it exceeds the critical value."
    )
    trace.set_hints(
        rule="Find the largest critical value in the row that the statistic exceeds.",
        numbers=t"Compare {statistic} with each entry in the row for `df = {df}`.",
    )
    trace.add_table(
        ["Level", "Critical value", "Rejected"],
        ((area, value, "yes" if area in areas else "no") for area, value in values.items()),
    )
    trace.record_part("smallest_level", areas[-1])
