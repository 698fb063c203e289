"""The formulas and misconceptions of leverage."""

from srmdrill.core.formula import Condition, Formula
from srmdrill.core.misconception import define_misconception

CONSTANT_OMITTED = define_misconception(
    "leverage-without-one-over-n",
    "Leaving 1/n out of the leverage",
    t"left out the term `1/n`",
    t"Every observation helps to estimate the intercept, so its leverage is at least `1/n`.",
    affects_final_answer=False,
)
VARIANCE_AS_DIVISOR = define_misconception(
    "leverage-divided-by-variance",
    "Dividing by the variance in the leverage",
    t"divided by the sample variance of `x`",
    "The divisor is the sum of the squared deviations, and not their average.",
)
INTERCEPT_UNCOUNTED = define_misconception(
    "leverage-sum-without-intercept",
    "Leaving the intercept out of the sum of the leverages",
    t"used `k` in place of `k + 1`",
    "The leverages sum to the number of coefficients, and the intercept is one of them.",
    affects_final_answer=False,
    priority=1,
)
SUM_OF_ONE = define_misconception(
    "leverages-sum-to-one",
    "Treating leverages as shares of 1",
    "took the leverages to sum to 1",
    "The leverages sum to the number of coefficients.",
    affects_final_answer=False,
)
AVERAGE_AS_CUTOFF = define_misconception(
    "average-leverage-as-cutoff",
    "Using the average leverage as the cutoff",
    "compared each leverage with the average itself",
    "Many observations are above the average. A high leverage is several times the average.",
    affects_final_answer=False,
)
MEAN = Formula(
    "x_bar = sum(x[i], i)/n", title="Mean", reason="Leverage measures distance from the mean."
)
SXX = Formula(
    "S_xx = sum((x[i] - x_bar)^2, i)",
    title="Sum of squares",
    reason="The total of the squared distances is the scale on which each of them is judged.",
)
LEVERAGE = Formula(
    "h[i] = 1/n + (x[i] - x_bar)^2/S_xx",
    title="Leverage",
    caption="Leverage with one predictor",
    reason=t"Each observation has the weight `1/n` in the height of the line, and its share of "
    t"`S_xx` in the slope.",
    misconceptions={
        CONSTANT_OMITTED: "(x[i] - x_bar)^2/S_xx",
        VARIANCE_AS_DIVISOR: "1/n + (x[i] - x_bar)^2/(S_xx/(n - 1))",
    },
)
CUTOFF = Formula(
    "c = 3*(k + 1)/n",
    title="Cutoff",
    caption="High leverage",
    general_source="h[i] > 3*(k + 1)/n",
    reason=t"With `k` predictors and an intercept, the `n` leverages sum to `k + 1`, which fixes "
    t"their average.",
    misconceptions={INTERCEPT_UNCOUNTED: "3*k/n", AVERAGE_AS_CUTOFF: "(k + 1)/n"},
)
IS_HIGH = Condition(
    "h[i] > c",
    if_true="the leverage is high",
    if_false="it is not high",
    title="Comparison",
    reason="An observation above the cutoff has unusual predictor values, whatever its response.",
)
TOTAL = Formula(
    "total = k + 1",
    title="Sum of the leverages",
    general_source="sum(h[i], i) = k + 1",
    reason="The leverages are the diagonal of the hat matrix, whose trace is the number of "
    "coefficients.",
    misconceptions={INTERCEPT_UNCOUNTED: "k", SUM_OF_ONE: "1 if k > 1"},
)
MISSING_LEVERAGE = Formula(
    "h_n = total - sum(h[i], i)",
    title="Missing leverage",
    reason="The last observation has the part of the total that the others leave.",
)
