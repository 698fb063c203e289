"""The likelihood forms of AIC and BIC, and their misconceptions."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

INTERCEPT_UNCOUNTED = define_misconception(
    "likelihood-criterion-no-intercept",
    "Leaving the intercept out of the parameter count",
    "did not count the intercept as a parameter",
    "The penalty counts every estimated parameter, including the intercept.",
    affects_final_answer=False,
)
LARGEST_CHOSEN = define_misconception(
    "likelihood-criterion-largest",
    "Choosing the largest criterion",
    "chose the model with the largest criterion",
    "AIC and BIC add a penalty to a measure of misfit, so smaller is better.",
    priority=1,
)
LOGLIK_UNDOUBLED = define_misconception(
    "likelihood-criterion-no-two",
    "Not doubling the log-likelihood",
    "did not double the log-likelihood",
    "Both criteria start from minus twice the log-likelihood.",
    affects_final_answer=False,
)
PENALTIES_SWAPPED = define_misconception(
    "likelihood-criterion-penalties-swapped",
    "Swapping the penalties of AIC and BIC",
    "used the other criterion’s penalty",
    "AIC charges 2 for each parameter, and BIC charges the logarithm of the sample size.",
    affects_final_answer=False,
)
COMMON_LOGARITHM = define_misconception(
    "likelihood-bic-base-10",
    "Using a base-10 logarithm in BIC",
    "used a base-10 logarithm",
    "The logarithm in BIC is the natural one.",
    affects_final_answer=False,
    priority=-1,
)


def _define_criterion(name: str, index: str, reason: str) -> Formula:
    """`index` is "[i]" for a formula that is applied to each of several models."""
    penalty, other = ("2*{}", "{}*ln(n)") if name == "AIC" else ("{}*ln(n)", "2*{}")
    misfit, p = f"-2*L{index}", f"p{index}"
    variants = {
        LOGLIK_UNDOUBLED: f"-L{index} + {penalty.format(p)}",
        PENALTIES_SWAPPED: f"{misfit} + {other.format(p)}",
    }
    if name == "BIC":
        variants[COMMON_LOGARITHM] = f"{misfit} + {p}*ln(n)/ln(10)"
    source = f"{name}{index} = {misfit} + {penalty.format(p)}"
    return Formula(source, title=name, reason=reason, misconceptions=variants)


_AIC_REASON = "Adding a parameter never lowers the log-likelihood, so each has a penalty of 2."
_BIC_REASON = "The penalty for each parameter grows with the sample size."
AIC = _define_criterion("AIC", "[i]", _AIC_REASON)
BIC = _define_criterion("BIC", "[i]", _BIC_REASON)
SINGLE_BIC = _define_criterion("BIC", "", _BIC_REASON)
LOG_LIKELIHOOD = Formula(
    "L = p - AIC/2",
    title="Log-likelihood",
    reason=t"The two criteria share the log-likelihood, so solve `AIC = -2*L + 2*p` for it.",
    misconceptions={LOGLIK_UNDOUBLED: "2*p - AIC"},
)
LEVELS_COUNTED = define_misconception(
    "likelihood-criterion-counts-base-level",
    "Counting a parameter for the base level",
    "counted a parameter for every level of a factor",
    "The base level is part of the intercept, so it has no parameter of its own.",
    affects_final_answer=False,
)
PARAMETER_COUNT = Formula(
    "p[i] = 1 + sum(a[j] - 1, j in factors)",
    title="Parameters",
    reason=t"Count the intercept. A factor with `a[j]` levels adds one for all but the base.",
    misconceptions={
        INTERCEPT_UNCOUNTED: "sum(a[j] - 1, j in factors)",
        LEVELS_COUNTED: "1 + sum(a[j], j in factors)",
    },
)
TOTAL_COUNT = Formula(
    "p = k + 1",
    title="Parameters",
    reason=t"The intercept is estimated as well as the other `k` coefficients.",
    misconceptions={INTERCEPT_UNCOUNTED: "k"},
)
