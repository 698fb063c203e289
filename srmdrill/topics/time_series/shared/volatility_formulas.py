"""The formulas and misconceptions of ARCH and GARCH models. `v` is the conditional variance."""

from collections.abc import Iterable
from functools import cache

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

UNSQUARED_RESIDUAL = define_misconception(
    "garch-unsquared-residual",
    "An unsquared residual in a variance equation",
    "did not square the residual",
    "A variance responds to the squared residual, so shocks of either sign raise it equally.",
)
SWAPPED_COEFFICIENTS = define_misconception(
    "garch-swapped-coefficients",
    "Swapping the GARCH coefficients",
    t"swapped `gamma` and `delta`",
    t"Here `gamma` multiplies the squared residual, and `delta` the previous variance.",
)
DELTA_OMITTED = define_misconception(
    "garch-long-run-without-delta",
    "The ARCH formula for a GARCH long-run variance",
    t"left `delta` out of the long-run variance",
    "Both the squared residual and the previous variance average to the long-run variance.",
)
MEAN_RETAINED = define_misconception(
    "garch-mean-retained",
    "The observation as the residual",
    "used the observations without subtracting their mean",
    "The variance equation uses residuals, which are deviations from the mean.",
)
REVERSED_LAGS = define_misconception(
    "arch-reversed-lags",
    "Pairing ARCH coefficients with the wrong lags",
    t"applied `gamma_1` to the oldest residual",
    "The first coefficient multiplies the square of the most recent residual.",
)
VARIANCE_AS_VOLATILITY = define_misconception(
    "garch-variance-as-sd",
    "The conditional variance for the standard deviation",
    "did not take the square root of the variance",
    "The model gives a variance, and the standard deviation is its square root.",
    priority=-1,
)

_NOTATION = frozendict({"v[t]": "sigma[t]^2", "v[t - 1]": "sigma[t - 1]^2", "V": "Var(epsilon[t])"})
_LONG_RUN_REASON = (
    t"In the long run, the squared residual and the conditional variance both average "
    t"`Var(epsilon[t])`, so `Var(epsilon[t]) = w + (gamma + delta)*Var(epsilon[t])`."
)

RESIDUAL = Formula(
    "epsilon[t] = y[t] - mu",
    title="Residuals",
    reason="Only the unexpected part of an observation is evidence about its variance.",
    misconceptions={MEAN_RETAINED: "y[t]"},
)
GARCH_VARIANCE = Formula(
    "v[t] = w + gamma*epsilon[t - 1]^2 + delta*v[t - 1]",
    title="Conditional variance",
    caption="GARCH(1, 1) conditional variance",
    reason=(
        "Volatility clusters: a large shock of either sign raises the next variance, and part of "
        "the previous variance persists."
    ),
    notation=_NOTATION,
    misconceptions={
        UNSQUARED_RESIDUAL: "w + gamma*epsilon[t - 1] + delta*v[t - 1]",
        SWAPPED_COEFFICIENTS: "w + delta*epsilon[t - 1]^2 + gamma*v[t - 1]",
    },
)
VOLATILITY = Formula(
    "sigma[t] = sqrt(v[t])",
    title="Standard deviation",
    reason="The square root returns to the units of the series.",
    notation=_NOTATION,
    misconceptions={VARIANCE_AS_VOLATILITY: "v[t]"},
)
GARCH_LONG_RUN = Formula(
    "V = w/(1 - gamma - delta)",
    title="Long-run variance",
    caption="GARCH(1, 1) long-run variance",
    reason=_LONG_RUN_REASON,
    notation=_NOTATION,
    misconceptions={DELTA_OMITTED: "w/(1 - gamma)"},
)
CONSTANT = Formula(
    "w = V*(1 - gamma - delta)",
    title="Constant",
    reason=_LONG_RUN_REASON,
    notation=_NOTATION,
    misconceptions={DELTA_OMITTED: "V*(1 - gamma)"},
)


@cache
def build_arch_variance(order: int) -> Formula:
    """The equation of an ARCH model with `order` lags, written out term by term."""

    def write_terms(lags: Iterable[int], power: str = "^2") -> str:
        terms = [f"gamma_{i}*epsilon[t - {lag}]{power}" for i, lag in enumerate(lags, 1)]
        return " + ".join(["w", *terms])

    lags = range(1, order + 1)
    return Formula(
        f"v[t] = {write_terms(lags)}",
        title="Conditional variance",
        caption="ARCH(p) conditional variance",
        general_source="sigma[t]^2 = w + gamma_1*epsilon[t - 1]^2 + ... + gamma_p*epsilon[t - p]^2",
        reason=(
            t"Recent shocks of either sign raise the variance. Lags count backward, so `gamma_1` "
            t"goes with the latest residual."
        ),
        notation=_NOTATION,
        misconceptions={
            UNSQUARED_RESIDUAL: write_terms(lags, ""),
            REVERSED_LAGS: f"{write_terms(reversed(lags))} if t > 1",
        },
    )
