"""Checks of the facts about binary, nominal and ordinal responses."""

import numpy as np
from scipy import special, stats
from statsmodels.discrete.discrete_model import Logit, MNLogit, Probit
from statsmodels.genmod.families import links
from statsmodels.miscmodels.ordinal_model import OrderedModel

from tests.topics.fact_support import FactChecks, build_design, fit_ols

CHECKS = FactChecks()
GRID = np.linspace(-4, 4, 81)


def sample_binary(rng, row_count=200):
    x = rng.normal(size=row_count)
    return x, (0.3 + 1.5 * x + rng.logistic(size=row_count) > 0).astype(int)


def sample_categories(rng, row_count=120):
    """Returns two predictors, and an ordinal response with the codes 0, 1 and 2."""
    x = rng.normal(size=(row_count, 2))
    return x, np.digitize(x @ [1, -0.5] + rng.logistic(size=row_count), [-1, 0.7])


def fit_discrete(model_class, y, x):
    return model_class(y, build_design(x)).fit(disp=False)


def fit_cumulative_logit(y, x):
    return OrderedModel(y, x, distr="logit").fit(method="bfgs", disp=False)


@CHECKS.register_check("linear-probability-range")
def check_linear_probability_range(rng):
    x, y = sample_binary(rng)
    fitted = fit_ols(y, x).fittedvalues
    return fitted.min() < 0 and fitted.max() > 1, np.all((fitted >= 0) & (fitted <= 1))


@CHECKS.register_check("bernoulli-variance-peak")
def check_bernoulli_variance_peak(rng):
    probabilities = np.linspace(0.05, 0.95, 19)
    variances = stats.bernoulli.var(probabilities)
    return np.isclose(probabilities[variances.argmax()], 0.5), np.all(np.diff(variances) > 0)


@CHECKS.register_check("logit-odds-ratio")
def check_logit_odds_ratio(rng):
    x, y = sample_binary(rng)
    fit = fit_discrete(Logit, y, x)
    before, after = fit.predict(build_design(GRID)), fit.predict(build_design(GRID + 1))
    factor = np.exp(fit.params[1])
    odds_ratios = after / (1 - after) / (before / (1 - before))
    return np.allclose(odds_ratios, factor), np.allclose(after / before, factor)


@CHECKS.register_check("logit-marginal-effect")
def check_logit_marginal_effect(rng):
    probabilities = special.expit(1 + 0.5 * GRID)
    slopes = np.gradient(probabilities, GRID)
    return np.isclose(probabilities[slopes.argmax()], 0.5), np.allclose(slopes, slopes[0])


@CHECKS.register_check("probit-logit-scale")
def check_probit_logit_scale(rng):
    x, y = sample_binary(rng)
    logit, probit = fit_discrete(Logit, y, x), fit_discrete(Probit, y, x)
    is_similar = np.allclose(logit.predict(), probit.predict(), atol=0.03)
    ratios = abs(logit.params / probit.params)
    return is_similar and ratios.min() > 1, is_similar and ratios.max() < 1


@CHECKS.register_check("probit-threshold")
def check_probit_threshold(rng):
    frequencies = np.mean(GRID + rng.normal(size=(10_000, 1)) > 0, axis=0)
    return (
        np.allclose(frequencies, stats.norm.cdf(GRID), atol=0.02),
        np.allclose(frequencies, special.expit(GRID), atol=0.02),
    )


@CHECKS.register_check("cloglog-asymmetric")
def check_cloglog_asymmetric(rng):
    symmetries = [
        np.allclose(link.inverse(GRID) + link.inverse(-GRID), 1)
        for link in (links.Logit(), links.Probit(), links.CLogLog())
    ]
    return symmetries == [True, True, False], np.isclose(links.CLogLog().inverse(0), 0.5)


@CHECKS.register_check("logit-recoding")
def check_logit_recoding(rng):
    x, y = sample_binary(rng)
    original, swapped = fit_discrete(Logit, y, x).params, fit_discrete(Logit, 1 - y, x).params
    return np.allclose(swapped, -original), np.isclose(swapped[1], 1 / original[1])


@CHECKS.register_check("cox-snell-ceiling")
def check_cox_snell_ceiling(rng):
    _, y = sample_binary(rng)
    null_loglik, perfect_loglik = (stats.bernoulli.logpmf(y, p).sum() for p in (y.mean(), y))
    maximum = 1 - np.exp(2 * (null_loglik - perfect_loglik) / len(y))
    return maximum <= 0.75, np.isclose(maximum, 1)


@CHECKS.register_check("generalized-logit-count")
def check_generalized_logit_count(rng):
    x, y = sample_categories(rng)
    coefficient_count = fit_discrete(MNLogit, y, x).params.size
    return coefficient_count == (3 - 1) * (2 + 1), coefficient_count == 3 * (2 + 1)


@CHECKS.register_check("generalized-logit-base")
def check_generalized_logit_base(rng):
    x, y = sample_categories(rng)
    original, rebased = fit_discrete(MNLogit, y, x), fit_discrete(MNLogit, 2 - y, x)
    is_same_fit = np.allclose(original.predict(), rebased.predict()[:, ::-1])
    return is_same_fit and not np.allclose(original.params, rebased.params), not is_same_fit


@CHECKS.register_check("nominal-ignores-order")
def check_nominal_ignores_order(rng):
    x, y = sample_categories(rng)
    permutation = np.array([0, 2, 1])
    original, permuted = fit_discrete(MNLogit, y, x), fit_discrete(MNLogit, permutation[y], x)
    is_same_fit = np.allclose(original.predict(), permuted.predict()[:, permutation])
    return is_same_fit, not is_same_fit


@CHECKS.register_check("generalized-logit-sign")
def check_generalized_logit_sign(rng):
    changes = np.diff(special.softmax(np.outer(GRID, [0, 1, 5]), axis=1)[:, 1])
    return changes.min() < 0, np.all(changes > 0)


@CHECKS.register_check("irrelevant-alternatives")
def check_irrelevant_alternatives(rng):
    factors = special.softmax([0, 2, 3]) / special.softmax([0, 2, 1.9])
    is_proportional = np.isclose(factors[0], factors[1])
    return is_proportional, not is_proportional


@CHECKS.register_check("proportional-odds-slopes")
def check_proportional_odds_slopes(rng):
    x, y = sample_categories(rng)
    cumulative = fit_cumulative_logit(y, x).predict().cumsum(axis=1)[:, :2]
    first, second = (fit_ols(logits, x).params for logits in special.logit(cumulative).T)
    is_equal = np.isclose(first, second).tolist()
    return is_equal == [False, True, True], is_equal == [True, False, False]


@CHECKS.register_check("ordinal-spacing")
def check_ordinal_spacing(rng):
    x, y = sample_categories(rng)
    equal, unequal = (
        fit_cumulative_logit(np.array(codes)[y], x).predict() for codes in ([1, 2, 3], [1, 2, 10])
    )
    return np.allclose(equal, unequal), not np.allclose(equal, unequal)
