"""An F test whose statement may supply the critical value, since the exam has no F table."""

from bisect import bisect_left
from functools import cache
from random import Random
from typing import NamedTuple

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Condition
from srmdrill.core.kind import VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Paragraph
from srmdrill.document.prose import Text, join_prose
from srmdrill.numeric.functions import compute_power
from srmdrill.numeric.scalars import HALF, ONE, ZERO, Rational, Real
from srmdrill.topics.regression.shared import decision
from srmdrill.topics.shared.step_form import StepForm

_LEVEL = Rational(95, 100)
F_DECISION = Condition(
    "F > c",
    title="Decision",
    reason=t"Only an `F` above the critical value `c` is too large to put down to chance.",
    if_true=decision.REJECTED,
    if_false=decision.NOT_REJECTED,
)


class FTestForm(StepForm):
    critical_value: Rational | None = declare_parameter(
        "the critical value of F, to ask for the decision", symbol="c", default=None, gt=0
    )

    def write_hypothesis(self, hypothesis: Text) -> Paragraph:
        critical_value = t"The critical value of the test is {self.critical_value}."
        sentences = [t"The null hypothesis is that {hypothesis}.", critical_value]
        return Paragraph(join_prose(sentences if self.critical_value else sentences[:1]))

    def list_parts(self) -> list[Part]:
        parts = super().list_parts()
        if self.critical_value is None:
            return parts
        return [*parts[:-1], parts[-1]._replace(role=Role.WORKING), decision.REJECT_PART]

    def compute_solution(self, trace: Trace) -> None:
        super().compute_solution(trace)
        if self.critical_value is not None:
            decision.record_decision(trace, F_DECISION, trace.get_number("F"))


def _compute_f_cdf(f: Rational, numerator_df: int, even_df: int) -> Real:
    """The incomplete beta function, which is a finite series when `even_df` is even."""
    x, shape = numerator_df * f / (numerator_df * f + even_df), HALF * numerator_df
    term, total = ONE, ZERO
    for index in range(even_df // 2):
        total += term
        term *= (shape + index) * (1 - x) / (index + 1)
    return compute_power(x, shape) * total


@cache
def compute_f_critical_value(numerator_df: int, even_df: int) -> Rational:
    """The 95th percentile to two places, for an even denominator df of at least 4."""
    hundredths = bisect_left(
        range(1000),
        True,
        key=lambda index: _compute_f_cdf((index + HALF) / 100, numerator_df, even_df) >= _LEVEL,
    )
    return Rational(hundredths, 100)


class FTestSample(NamedTuple):
    df: int
    # The sampler rounds its numbers, so the problem's own statistic is only near this one.
    f: Rational
    # Has `critical_value`, or is empty.
    table: ParameterTable


def sample_f_test(rng: Random, spec: VariantSpec, numerator_df: int, max_f: int) -> FTestSample:
    if spec.level == "easy" or rng.random() < 0.65:
        df = rng.randint(12, 40 if spec.level == "easy" else 90)
        return FTestSample(df, Rational(rng.randint(15, 10 * max_f), 10), {})
    df = rng.choice((12, 16, 20, 24, 30, 40, 50, 60))
    critical_value = compute_f_critical_value(numerator_df, df)
    f = critical_value * rng.randint(40, 160) / 100
    return FTestSample(df, f, {"critical_value": critical_value})
