"""The formulas and misconceptions of the moments of an AR(1) process."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.topics.time_series.shared.autoregression import INTERCEPT_AS_MEAN

UNSQUARED_SLOPE = define_misconception(
    "ar1-variance-unsquared-slope",
    "An unsquared slope in the variance",
    t"used `1 - beta_1` in place of `1 - beta_1^2`",
    "A constant multiplier is squared when it comes out of a variance.",
)
NOISE_AS_VARIANCE = define_misconception(
    "ar1-noise-as-variance",
    "Confusing the error variance with that of the process",
    "took the variance of the process to equal that of the errors",
    "The process also inherits variance from its previous value.",
)
LAG_IGNORED = define_misconception(
    "ar1-autocorrelation-lag-ignored",
    "The slope as the autocorrelation at every lag",
    "took the slope and the autocorrelation to be equal at this lag",
    "The autocorrelation is multiplied by the slope once for each lag.",
)
MEAN = Formula(
    "mu = beta_0/(1 - beta_1)",
    title="Mean",
    caption="AR(1) mean",
    reason=t"A stationary process has the same mean at every time, so `mu = beta_0 + beta_1*mu`.",
    misconceptions={INTERCEPT_AS_MEAN: "beta_0"},
)
VARIANCE = Formula(
    "V = v/(1 - beta_1^2)",
    title="Variance",
    caption="AR(1) variance",
    reason=(
        t"The error is independent of the previous value, and the variance is the same at every "
        t"time, so `Var(y[t]) = beta_1^2*Var(y[t]) + sigma^2`."
    ),
    notation={"V": "Var(y[t])", "v": "sigma^2"},
    misconceptions={UNSQUARED_SLOPE: "v/(1 - beta_1)", NOISE_AS_VARIANCE: "v"},
)
AUTOCORRELATION = Formula(
    "rho_k = beta_1^k",
    title="Autocorrelation",
    caption="AR(1) autocorrelation",
    reason=(
        t"Each period passes on `beta_1` times a deviation from the mean, so the correlation "
        t"decays geometrically with the lag `k`."
    ),
    misconceptions={LAG_IGNORED: "beta_1 if k > 1"},
)
AUTOCOVARIANCE = Formula(
    "C = rho_k*V",
    title="Autocovariance",
    reason=(
        "Both values have the same variance, so their covariance is that variance times their "
        "correlation."
    ),
    notation={"C": "Cov(y[t], y[t - k])", "V": "Var(y[t])"},
)
SLOPE = Formula(
    "beta_1 = rho_k^(1/k)",
    title="Slope",
    reason=t"The autocorrelation at lag `k` is `beta_1^k`, so the slope is a root of it.",
    misconceptions={LAG_IGNORED: "rho_k if k > 1"},
)
SLOPE_FROM_FIGURE = Formula(
    "beta_1 = rho_1",
    title="Slope",
    reason=t"The autocorrelation at lag `k` is `beta_1^k`, so the bar at lag 1 shows the slope.",
)
INTERCEPT = Formula(
    "beta_0 = mu*(1 - beta_1)",
    title="Intercept",
    reason=MEAN.reason,
    misconceptions={INTERCEPT_AS_MEAN: "mu"},
)
NOISE_VARIANCE = Formula(
    "v = V*(1 - beta_1^2)",
    title="Error variance",
    reason=VARIANCE.reason,
    notation=VARIANCE.notation,
    misconceptions={UNSQUARED_SLOPE: "V*(1 - beta_1)", NOISE_AS_VARIANCE: "V"},
)
