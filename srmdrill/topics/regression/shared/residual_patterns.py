"""The rules that name the pattern in a residual plot, so that a key follows from stored numbers."""

from functools import cache
from typing import NamedTuple

from srmdrill.core.formula import Condition
from srmdrill.core.trace import Trace
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.linear_algebra import compute_dot_product, compute_mean
from srmdrill.numeric.scalars import Rational, Real, Vector, round_to_digits
from srmdrill.numeric.tables import look_up_normal_quantile

ASSUMPTIONS = "linearity", "constant variance", "independence", "normality", "none"
SHAPES = "normal", "right-skewed", "left-skewed", "heavy-tailed", "light-tailed"

IS_CURVED = Condition(
    "abs(m_2 - (m_1 + m_3)/2) > s",
    title="Center",
    reason=t"If the mean is modeled correctly, the residuals are centered on zero everywhere. "
    t"Compare the middle third’s distance from the outer two with `s`, the SD of all of the "
    t"residuals.",
    if_true="the band is curved",
    if_false="the band is level",
)
IS_FUNNEL = Condition(
    "max(s_1, s_3) > 2*min(s_1, s_3)",
    title="Spread",
    reason="If the variance is constant, the band is about as wide at one end as at the other.",
    if_true="the band is a funnel",
    if_false="its width is steady",
)
IS_CORRELATED = Condition(
    "abs(r_1) > 0.5",
    title="Neighbors",
    reason=t"If the errors are independent, a residual says nothing about the next. The eye is "
    t"enough, but the lag 1 autocorrelation `r_1` of the residuals confirms it.",
    if_true="neighbors are related",
    if_false="neighbors are not clearly related",
)
# A tail is short below the first ratio to a normal tail, and long above the second.
SHORT_TAIL, LONG_TAIL = Rational(4, 5), Rational(5, 4)


class ReferenceLine(NamedTuple):
    """The line of a normal Q-Q plot that passes through the quartiles."""

    intercept: Real
    slope: Real


def _subtract_mean(values: Vector) -> Vector:
    mean = compute_mean(values)
    return tuple([value - mean for value in values])


def _compute_moments(values: Vector) -> tuple[Rational, Rational]:
    """The mean and the sample standard deviation, to the three digits that the rules use."""
    deviations = _subtract_mean(values)
    variance = compute_dot_product(deviations, deviations) / (len(values) - 1)
    mean, sd = compute_mean(values), compute_square_root(variance)
    return round_to_digits(mean, 3), round_to_digits(sd, 3)


def classify_fitted_plot(trace: Trace, fitted: Vector, residuals: Vector) -> str:
    ordered = tuple([e for _, e in sorted(zip(fitted, residuals, strict=True), key=lambda p: p[0])])
    size = len(ordered) // 3
    thirds = list(map(_compute_moments, (ordered[:size], ordered[size:-size], ordered[-size:])))
    (m_1, s_1), (m_2, _), (m_3, s_3) = thirds
    trace.explain("The eye is enough, but splitting the residuals into thirds confirms it.")
    names = "1 (left)", "2 (middle)", "3 (right)"
    trace.add_table(
        [t"Third `j`", t"Mean `m_j`", t"SD `s_j`"],
        ([name, *third] for name, third in zip(names, thirds, strict=True)),
    )
    is_curved = trace.check_condition(
        IS_CURVED, m_1=m_1, m_2=m_2, m_3=m_3, s=_compute_moments(ordered)[1]
    )
    is_funnel = trace.check_condition(IS_FUNNEL, s_1=s_1, s_3=s_3)
    if is_curved and is_funnel:
        trace.report_ambiguity(
            "The band is both curved and a funnel, and linearity is taken first."
        )
    return "linearity" if is_curved else "constant variance" if is_funnel else "none"


def classify_order_plot(trace: Trace, residuals: Vector) -> str:
    deviations = _subtract_mean(residuals)
    products = compute_dot_product(deviations[:-1], deviations[1:])
    squares = compute_dot_product(deviations, deviations)
    is_correlated = trace.check_condition(IS_CORRELATED, r_1=round_to_digits(products / squares, 3))
    return "independence" if is_correlated else "none"


@cache
def list_normal_scores(count: int) -> Vector:
    """The normal quantile at (i − 1/2)/count, for each rank i."""
    return tuple([look_up_normal_quantile(Rational(2 * i + 1, 2 * count)) for i in range(count)])


def fit_reference_line(ordered: Vector) -> ReferenceLine:
    index = len(ordered) // 4
    lower, upper = ordered[index], ordered[-1 - index]
    score = list_normal_scores(len(ordered))[index]
    return ReferenceLine((lower + upper) / 2, (lower - upper) / (2 * score))


def compute_tail_ratios(ordered: Vector) -> tuple[Real, Real]:
    """How far the lowest and highest tenths extend, relative to the reference line."""
    center, slope = fit_reference_line(ordered)
    size = -(-len(ordered) // 10)
    expected = slope * compute_mean(list_normal_scores(len(ordered))[-size:])
    lower, upper = compute_mean(ordered[:size]), compute_mean(ordered[-size:])
    return (center - lower) / expected, (upper - center) / expected


def classify_shape(trace: Trace, residuals: Vector) -> str:
    ratios = compute_tail_ratios(tuple(sorted(residuals)))
    lower, upper = lengths = [(ratio > LONG_TAIL) - (ratio < SHORT_TAIL) for ratio in ratios]
    trace.begin_section(
        "Tails",
        t"To confirm what the eye sees, take the outer tenth of the residuals at each end, and "
        t"divide their mean distance from the center by the line’s. A ratio from {SHORT_TAIL} to "
        t"{LONG_TAIL} is ordinary.",
    )
    trace.add_table(
        ["Tail", "Ratio", "Length"],
        (
            [name, format_fixed(ratio, 2), ("ordinary", "long", "short")[length]]
            for name, ratio, length in zip(("Left", "Right"), ratios, lengths, strict=True)
        ),
    )
    if lower == upper:
        return ("normal", "heavy-tailed", "light-tailed")[lower]
    return "right-skewed" if upper > lower else "left-skewed"
