"""Checks of the facts about families, links, counts and measures of fit."""

import numpy as np
from scipy import stats
from statsmodels.genmod.families import Gamma, Gaussian, Poisson, links
from statsmodels.genmod.generalized_linear_model import GLM

from tests.topics.fact_support import FactChecks, build_design, fit_ols

CHECKS = FactChecks()
MEANS = np.array([0.5, 1, 2, 4])
COUNTS = np.arange(80)


def sample_counts(rng, row_count=60):
    """The counts are a gamma mixture of Poissons, so they are overdispersed."""
    x = rng.uniform(size=row_count)
    return x, rng.poisson(np.exp(1 + x) * rng.gamma(2, 1 / 2, size=row_count))


def sample_amounts(rng, row_count=60):
    x = rng.uniform(size=row_count)
    return x, np.exp(1 + x) * rng.gamma(3, 1 / 3, size=row_count)


def fit_glm(family, y, *predictors, offset=None, scale=None):
    return GLM(y, build_design(*predictors), family, offset=offset).fit(scale=scale, tol=1e-12)


def compute_dispersion_ratio(probabilities):
    """Returns the variance over the mean, given the probability of each of COUNTS."""
    mean = probabilities @ COUNTS
    return probabilities @ (COUNTS - mean) ** 2 / mean


def compute_gamma_natural_parameters(shape):
    """Returns θ for each of MEANS: the coefficient of y in the log density, times φ."""
    log_densities = [stats.gamma.logpdf(y, shape, scale=MEANS / shape) for y in (1, 2)]
    return (log_densities[1] - log_densities[0] - (shape - 1) * np.log(2)) / shape


@CHECKS.register_check("log-link-not-lognormal")
def check_log_link_not_lognormal(rng):
    group, y = np.repeat([0, 1], 30), sample_amounts(rng)[1]
    glm, ols = fit_glm(Gaussian(links.Log()), y, group).params, fit_ols(np.log(y), group).params
    base = y[group == 0]
    return (
        np.allclose([glm[0], ols[0]], [np.log(base.mean()), np.log(base).mean()]),
        np.allclose(glm, ols),
    )


@CHECKS.register_check("gamma-canonical-link")
def check_gamma_canonical_link(rng):
    thetas = compute_gamma_natural_parameters(shape=3)
    return np.allclose(thetas, -1 / MEANS), np.allclose(thetas, np.log(MEANS))


@CHECKS.register_check("link-chosen-separately")
def check_link_chosen_separately(rng):
    x, y = sample_amounts(rng)
    coefficients = fit_glm(Gamma(links.Log()), y, x).params

    def compute_loglik(shift):
        return stats.gamma.logpdf(y, 3, scale=np.exp(build_design(x) @ (coefficients + shift)) / 3)

    neighbors = [compute_loglik(shift).sum() for shift in rng.normal(0, 0.01, size=(10, 2))]
    is_maximum = compute_loglik(0).sum() > max(neighbors)
    return is_maximum, not is_maximum


@CHECKS.register_check("gamma-constant-variation")
def check_gamma_constant_variation(rng):
    variances = stats.gamma.var(3, scale=MEANS / 3)
    return np.ptp(np.sqrt(variances) / MEANS) < 1e-12, np.ptp(variances / MEANS) < 1e-12


@CHECKS.register_check("exponential-family-moments")
def check_exponential_family_moments(rng):
    # The gamma distribution has b(θ) = −ln(−θ) and φ = 1/shape.
    phi, thetas = 1 / 3, compute_gamma_natural_parameters(shape=3)
    first, second = -1 / thetas, 1 / thetas**2
    moments = stats.gamma.stats(3, scale=MEANS / 3)
    return np.allclose(moments, [first, phi * second]), np.allclose(moments, [phi * first, second])


@CHECKS.register_check("tweedie-mass-at-zero")
def check_tweedie_mass_at_zero(rng):
    totals = rng.gamma(2 * rng.poisson(0.5, size=2000))
    positive = totals[totals > 0]
    has_zeros = len(positive) < len(totals)
    return has_zeros and len(set(positive)) == len(positive), not has_zeros


@CHECKS.register_check("tweedie-power-range")
def check_tweedie_power_range(rng):
    # A Tweedie distribution has κ₁κ₃ = pκ₂², and a compound Poisson has κₙ = λE(Xⁿ).
    first, second, third = (stats.gamma.moment(order, [0.1, 1, 20]) for order in (1, 2, 3))
    powers = first * third / second**2
    return np.all((powers > 1) & (powers < 2)), np.any((powers > 2) & (powers < 3))


@CHECKS.register_check("log-link-multiplies")
def check_log_link_multiplies(rng):
    x, y = sample_counts(rng)
    fit = fit_glm(Poisson(), y, x)
    after, effect = fit.predict(build_design(x + 1)), np.exp(fit.params[1])
    return np.allclose(after, fit.mu * effect), np.allclose(after, fit.mu + effect)


@CHECKS.register_check("linear-model-is-glm")
def check_linear_model_is_glm(rng):
    x, y = sample_amounts(rng)
    glm, ols = fit_glm(Gaussian(links.Identity()), y, x), fit_ols(y, x)
    is_same_fit = np.allclose([glm.params, glm.bse], [ols.params, ols.bse])
    return is_same_fit, not is_same_fit


@CHECKS.register_check("exposure-offset")
def check_exposure_offset(rng):
    x, y = sample_counts(rng)
    exposures = rng.uniform(0.5, 2, size=len(y))

    def is_proportional(transform):
        fit = fit_glm(Poisson(), y, x, offset=transform(exposures))
        doubled = fit.predict(build_design(x), offset=transform(2 * exposures))
        return np.allclose(doubled, 2 * fit.mu)

    return is_proportional(np.log), is_proportional(np.positive)


@CHECKS.register_check("offset-not-estimated")
def check_offset_not_estimated(rng):
    x, y = sample_counts(rng)
    with_offset = fit_glm(Poisson(), y, x, offset=rng.uniform(size=len(y)))
    df_used = fit_glm(Poisson(), y, x).df_resid - with_offset.df_resid
    return df_used == 0, df_used == 1


@CHECKS.register_check("poisson-conditional-variance")
def check_poisson_conditional_variance(rng):
    ratio = compute_dispersion_ratio(stats.poisson.pmf(COUNTS, MEANS[:, None]).mean(axis=0))
    return ratio > 1.01, np.isclose(ratio, 1)


@CHECKS.register_check("overdispersion-standard-errors")
def check_overdispersion_standard_errors(rng):
    fits = [fit_glm(Poisson(), y, x) for x, y in (sample_counts(rng) for _ in range(30))]
    ratio = np.mean([fit.bse[1] for fit in fits]) / np.std([fit.params[1] for fit in fits])
    return ratio < 0.8, ratio > 1


@CHECKS.register_check("quasi-poisson-estimates")
def check_quasi_poisson_estimates(rng):
    x, y = sample_counts(rng)
    poisson, quasi = fit_glm(Poisson(), y, x), fit_glm(Poisson(), y, x, scale="X2")
    ratios = quasi.bse / poisson.bse
    return (
        np.allclose(quasi.params, poisson.params) and np.allclose(ratios, np.sqrt(quasi.scale)),
        np.allclose(ratios, quasi.scale),
    )


@CHECKS.register_check("negative-binomial-variance")
def check_negative_binomial_variance(rng):
    means, variances = stats.nbinom.stats(rng.uniform(0.1, 50, 200), rng.uniform(size=200))
    return np.all(variances > means), np.any(variances < means)


@CHECKS.register_check("hurdle-either-dispersion")
def check_hurdle_either_dispersion(rng):
    def allows_either_dispersion(count_part):
        ratios = [
            compute_dispersion_ratio(pi * (COUNTS == 0) + (1 - pi) * count_part / count_part.sum())
            for pi in np.linspace(0.01, 0.99, 20)
        ]
        return min(ratios) < 1 < max(ratios)

    poissons = stats.poisson.pmf(COUNTS, MEANS[:, None])
    return (
        any(map(allows_either_dispersion, poissons * (COUNTS > 0))),
        any(map(allows_either_dispersion, poissons)),
    )


@CHECKS.register_check("deviance-saturated")
def check_deviance_saturated(rng):
    x, y = sample_counts(rng)
    fit = fit_glm(Poisson(), y, x)
    saturated, null = (stats.poisson.logpmf(y, mean).sum() for mean in (y, y.mean()))
    return np.isclose(fit.deviance, [2 * (saturated - fit.llf), 2 * (fit.llf - null)])


@CHECKS.register_check("deviance-never-rises")
def check_deviance_never_rises(rng):
    x, y = sample_counts(rng)
    largest = max(fit_glm(Poisson(), y, x, z).deviance for z in rng.normal(size=(10, len(y))))
    reduced = fit_glm(Poisson(), y, x).deviance
    return largest <= reduced, largest > reduced


@CHECKS.register_check("normal-deviance")
def check_normal_deviance(rng):
    x, y = sample_counts(rng)
    fits = [fit_glm(family, y, x) for family in (Gaussian(), Poisson())]
    return [np.isclose(fit.deviance, np.sum((y - fit.mu) ** 2)) for fit in fits]


@CHECKS.register_check("likelihood-ratio-degrees")
def check_likelihood_ratio_degrees(rng):
    # The larger model has 4 group means and 40 observations. The smaller has one mean.
    y = rng.poisson(5, size=(500, 4, 10))
    full, reduced = (
        stats.poisson.logpmf(y, y.mean(axis=axes, keepdims=True)).sum(axis=(1, 2))
        for axes in (2, (1, 2))
    )
    return [stats.kstest(2 * (full - reduced), stats.chi2(df).cdf).pvalue > 0.01 for df in (3, 36)]


@CHECKS.register_check("pearson-residual-scale")
def check_pearson_residual_scale(rng):
    x, y = sample_counts(rng)
    fit = fit_glm(Poisson(), y, x)
    return [np.allclose(fit.resid_pearson, (y - fit.mu) / fit.mu**power) for power in (0.5, 1)]


@CHECKS.register_check("deviance-residual-squares")
def check_deviance_residual_squares(rng):
    x, y = sample_counts(rng)
    fit = fit_glm(Poisson(), y, x)
    residuals = fit.resid_deviance
    return np.isclose(residuals @ residuals, fit.deviance), np.isclose(residuals.sum(), 0)


@CHECKS.register_check("canonical-link-balance")
def check_canonical_link_balance(rng):
    x, y = sample_amounts(rng)
    fits = [fit_glm(Gaussian(link), y, x) for link in (links.Identity(), links.Log())]
    return [np.isclose(fit.mu.sum(), y.sum(), rtol=1e-9) for fit in fits]
