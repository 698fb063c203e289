"""Looking up a critical value in an excerpt of the t table."""

from srmdrill.core.misconception import define_misconception
from srmdrill.core.part import Part
from srmdrill.core.response_types import NumberType
from srmdrill.core.statistical_tables import UPPER_TAIL_AREAS, write_t_table
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import Rational, Real
from srmdrill.numeric.tables import (
    MAX_DEGREES_OF_FREEDOM,
    look_up_normal_quantile,
    look_up_t_quantile,
)

ONE_TAIL_FOR_TWO = define_misconception(
    "t-table-one-tail-for-two",
    "Using a one-sided critical value for two tails",
    "put the whole error probability in one tail",
    "A two-sided test or interval divides the error probability equally between the tails.",
    affects_final_answer=False,
)
TWO_TAILS_FOR_ONE = define_misconception(
    "t-table-two-tails-for-one",
    "Using a two-sided critical value for one tail",
    "halved the significance level in a one-sided test",
    "A one-sided test puts the whole significance level in one tail.",
    affects_final_answer=False,
)
NORMAL_FOR_T = define_misconception(
    "normal-quantile-for-coefficient",
    "Using the normal table for the t table",
    "took the critical value from the normal distribution",
    "The error variance is estimated, so the critical value comes from the t distribution.",
    affects_final_answer=False,
)
CRITICAL_VALUE_PART = Part(
    "critical_value",
    "Determine the critical value, as a positive number.",
    t"`c`",
    NumberType(accepts_absolute_value=True, bounds=(0, None)),
)


def format_percent(probability: Rational) -> str:
    return f"{format_number(100 * probability)}%"


def format_level(confidence: Rational | None) -> str:
    """The prefix for the name of an interval, which is empty if `confidence` is unknown."""
    return f"{format_percent(confidence)} " if confidence else ""


def _require_tabulated(key: str, value: Rational, allowed_values: list[Rational]) -> None:
    if value not in allowed_values:
        allowed = format_series(map(format_number, allowed_values), "or")
        raise InputError(f"{key} is {format_number(value)}, but the t table covers {allowed}.")


def require_significance(significance: Rational, tail_count: int) -> None:
    _require_tabulated("significance", significance, [tail_count * a for a in UPPER_TAIL_AREAS])


def require_confidence(confidence: Rational) -> None:
    _require_tabulated("confidence", confidence, [1 - 2 * area for area in UPPER_TAIL_AREAS])


def write_t_excerpt(df: int, k: int) -> list[Block]:
    """Has the rows that the misconceptions need, and `df` at a position that varies."""
    dfs = sorted({*range(df - 1 - (df + k) % 2, df + 2), df + k})
    rows = dict.fromkeys([min(row, MAX_DEGREES_OF_FREEDOM) for row in dfs if row > 0])
    note = [Paragraph("Beyond the table, use its last row.")] * (df > MAX_DEGREES_OF_FREEDOM)
    return [*write_t_table(rows), *note]


def look_up_critical_value(trace: Trace, error_probability: Rational, tail_count: int) -> Real:
    """Reads the variable `df`, and sets `c`."""
    df = trace.get_number("df")
    if df < 1 or df != int(df):
        raise NoResultError(f"df is {df}, which is not a positive integer")
    if trace.has_misconception(ONE_TAIL_FOR_TWO if tail_count == 2 else TWO_TAILS_FOR_ONE):
        tail_count = 3 - tail_count
    area, row = error_probability / tail_count, min(int(df), MAX_DEGREES_OF_FREEDOM)
    is_normal = trace.has_misconception(NORMAL_FOR_T)
    value = look_up_normal_quantile(1 - area) if is_normal else look_up_t_quantile(1 - area, row)
    if trace.is_recording:
        tails = "is divided equally between two tails" if tail_count == 2 else "lies in one tail"
        idea = f"The error probability of {format_percent(error_probability)} {tails}."
        cell = t"row {row} and column {area} of the table"
        trace.begin_section("Critical value", t"{idea} Read {cell}.")
        trace.set_hints(
            idea,
            "the row is the residual degrees of freedom, and the column is one tail’s area",
            t"read {cell}",
        )
        trace.add_equations([t"`c = {value}`"])
    critical_value: Real = abs(trace.record_part(CRITICAL_VALUE_PART.name, value))
    trace.set_variables(c=critical_value)
    return critical_value
