"""The standardized residual and Cook's distance, with their misconceptions."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

LEVERAGE_IGNORED = define_misconception(
    "residual-over-s-only",
    "Standardizing a residual without its leverage",
    t"divided the residual by `s` alone",
    t"A residual has the variance `s^2*(1 - h)`, because the fit is pulled toward the observation.",
    priority=1,
)
ROOT_OMITTED = define_misconception(
    "standardized-residual-without-root",
    "Leaving the root off 1 − h",
    t"did not take the square root of `1 - h`",
    t"The factor `1 - h` belongs to the variance, so its square root belongs to the standard "
    t"error.",
)
INTERCEPT_UNCOUNTED = define_misconception(
    "cooks-distance-over-k",
    "Leaving the intercept out of Cook’s distance",
    t"used `k` in place of `k + 1`",
    "Cook’s distance is scaled by the number of coefficients, and the intercept is one of them.",
)
RATIO_AS_LEVERAGE = define_misconception(
    "leverage-ratio-as-leverage",
    "Taking h/(1 − h) as the leverage",
    t"stopped at the ratio `h/(1 - h)`",
    t"Cook’s distance gives the ratio `h/(1 - h)`, which must still be solved for `h`.",
)
STANDARDIZED_RESIDUAL = Formula(
    "r = e/(s*sqrt(1 - h))",
    title="Standardized residual",
    reason="Divide the residual by its own standard error. That is smaller at a high leverage, "
    "where the fit is pulled toward the observation.",
    misconceptions={LEVERAGE_IGNORED: "e/s", ROOT_OMITTED: "e/(s*(1 - h))"},
)
COOKS_DISTANCE = Formula(
    "D = r2*h/((k + 1)*(1 - h))",
    title="Cook’s distance",
    reason="Deleting an observation moves the fit most when it has both a large standardized "
    "residual and a high leverage. The distance is scaled by the number of coefficients.",
    notation={"r2": "r^2"},
    misconceptions={INTERCEPT_UNCOUNTED: "r2*h/(k*(1 - h)) if k > 0"},
)
LEVERAGE_RATIO = Formula(
    "q = (k + 1)*D/r^2",
    title="Leverage ratio",
    reason=t"Cook’s distance is `r^2/(k + 1)` times the ratio `q = h/(1 - h)`, so divide the "
    t"first factor out.",
    misconceptions={INTERCEPT_UNCOUNTED: "k*D/r^2 if k > 0"},
)
IMPLIED_LEVERAGE = Formula(
    "h = q/(1 + q)",
    title="Leverage",
    reason=t"The ratio is related to `h` as odds are to a probability, so it is inverted in the "
    t"same way.",
    misconceptions={RATIO_AS_LEVERAGE: "q"},
)
