"""The formulas and misconceptions of a sample autocorrelation and its significance."""

from srmdrill.core.formula import Condition, Formula
from srmdrill.core.misconception import define_misconception

TWO_MEANS = define_misconception(
    "autocorrelation-two-means",
    "The ordinary correlation of the lagged pairs",
    "took the ordinary correlation of the lagged pairs, with two means",
    "An autocorrelation uses one mean and one sum of squares, both from the whole series.",
)
ONE_SE = define_misconception(
    "autocorrelation-one-se",
    "One standard error as the threshold",
    "used one standard error as the threshold",
    "An autocorrelation is significant only beyond two standard errors.",
    affects_final_answer=False,
)
NO_ROOT = define_misconception(
    "autocorrelation-se-no-root",
    "The variance of an autocorrelation for its standard error",
    t"took the standard error to be `1/n`",
    t"For white noise, `1/n` is the variance of an autocorrelation. Take its square root.",
    affects_final_answer=False,
)
SIGNED_COMPARISON = define_misconception(
    "autocorrelation-negative-ignored",
    "Overlooking a negative autocorrelation",
    "looked only for large positive autocorrelations",
    "A large negative autocorrelation is evidence against white noise too.",
)
AUTOCORRELATION = Formula(
    "r_k = C_k/S",
    title="Autocorrelation",
    general_source="r_k = C_k/S",
    reason="Dividing by the sum of squares removes the units, and gives a value from −1 to 1.",
)
THRESHOLD = Formula(
    "B = 2/sqrt(n)",
    title="Threshold",
    caption="Significant autocorrelation",
    general_source="abs(r_k) > 2/sqrt(n)",
    reason=t"For white noise, a sample autocorrelation has a standard error of about `1/sqrt(n)`.",
    misconceptions={ONE_SE: "1/sqrt(n)", NO_ROOT: "2/n"},
)
SIGNIFICANCE = Condition(
    "abs(r[k]) > B",
    if_true=t"`r[k]` is significant",
    if_false=t"`r[k]` is not significant",
    title="Comparison",
    reason="White noise rarely gives an autocorrelation beyond the threshold, in either direction.",
    misconceptions={SIGNED_COMPARISON: "r[k] > B"},
)
