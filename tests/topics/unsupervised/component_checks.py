"""Checks of the facts about principal components."""

import numpy as np
from sklearn.decomposition import PCA

from tests.topics.fact_support import (
    FactChecks,
    compute_correlation,
    sample_orthonormal_columns,
    sample_regression,
)

CHECKS = FactChecks()


def sample_variables(rng, column_count=4, row_count=40):
    """Returns centered, correlated columns with unequal variances."""
    x = rng.normal(size=(row_count, column_count)) @ rng.normal(size=(column_count, column_count))
    return x - x.mean(axis=0)


def compute_first_loadings(x):
    return PCA().fit(x).components_[0]


def compute_first_share(rng, correlation):
    """Returns the first component's share for two variables with this exact sample correlation."""
    first, other = sample_orthonormal_columns(rng, 10, 2)
    second = correlation * first + np.sqrt(1 - correlation**2) * other
    return PCA().fit(np.column_stack([first, second])).explained_variance_ratio_[0]


@CHECKS.register_check("first-component-variance")
def check_first_component(rng):
    x, y = sample_regression(rng)
    directions = rng.normal(size=(3, 500))
    others = x @ (directions / np.linalg.norm(directions, axis=0))
    scores = x @ compute_first_loadings(x)
    best_correlation = max(abs(compute_correlation(other, y)) for other in others.T)
    predicts_best = abs(compute_correlation(scores, y)) >= best_correlation
    return scores.var() >= others.var(axis=0).max(), predicts_best


@CHECKS.register_check("loadings-unit-length")
def check_loading_norm(rng):
    loadings = PCA().fit(sample_variables(rng)).components_
    return np.allclose((loadings**2).sum(axis=1), 1), np.allclose(abs(loadings).sum(axis=1), 1)


@CHECKS.register_check("component-scores-uncorrelated")
def check_uncorrelated_scores(rng):
    x, _ = sample_regression(rng, correlation=0.9)
    correlation = abs(compute_correlation(*PCA(2).fit_transform(x).T))
    return correlation < 1e-9, correlation > 1e-9


@CHECKS.register_check("component-sign")
def check_component_sign(rng):
    x = sample_variables(rng)
    loadings = compute_first_loadings(x)
    return [
        np.isclose(np.var(x @ (signs * loadings)), np.var(x @ loadings))
        for signs in ([-1, -1, -1, -1], [-1, 1, 1, 1])
    ]


@CHECKS.register_check("component-closest-line")
def check_closest_line(rng):
    x, _ = sample_regression(rng, slopes=(1, 1))
    x -= x.mean(axis=0)
    run, rise = compute_first_loadings(x)
    slopes = np.append(rise / run, np.linspace(-5, 5, 201))
    vertical = np.sum((x[:, 1:] - x[:, :1] * slopes) ** 2, axis=0)
    return np.argmin(vertical / (1 + slopes**2)) == 0, np.argmin(vertical) == 0


@CHECKS.register_check("component-count")
def check_component_count(rng):
    variances = np.linalg.eigvalsh(np.cov(rng.normal(size=(10, 25)), rowvar=False))
    return np.sum(variances > 1e-9) == 9, np.sum(variances > 1e-9) == 25


@CHECKS.register_check("scores-and-loadings")
def check_vector_lengths(rng):
    x, model = sample_variables(rng, 4, 40), PCA(1)
    lengths = model.fit_transform(x).size, model.components_.size
    return lengths == (40, 4), lengths == (4, 40)


@CHECKS.register_check("components-not-selection")
def check_dense_loadings(rng):
    used_count = np.sum(abs(PCA(2).fit(sample_variables(rng, 10)).components_).max(axis=0) > 1e-9)
    return used_count == 10, used_count == 2


@CHECKS.register_check("components-nested")
def check_nested_components(rng):
    x = sample_variables(rng, 6)
    is_unchanged = np.allclose(PCA(2).fit(x).components_, PCA(5).fit(x).components_[:2])
    return is_unchanged, not is_unchanged


@CHECKS.register_check("unscaled-variance-dominates")
def check_units(rng):
    x = sample_variables(rng)
    rescaled = abs(compute_first_loadings(x * [1000, 1, 1, 1]))
    return rescaled[0] > 0.999, np.allclose(rescaled, abs(compute_first_loadings(x)))


@CHECKS.register_check("variance-explained-order")
def check_variance_order(rng):
    variances = [PCA().fit_transform(sample_variables(rng)).var(axis=0) for _ in range(20)]
    return np.diff(variances).max() <= 0, np.diff(variances).max() > 0


@CHECKS.register_check("total-variance-preserved")
def check_total_variance(rng):
    x = sample_variables(rng)
    scores = PCA().fit_transform(x)
    return [np.isclose(spread(scores, 0).sum(), spread(x, 0).sum()) for spread in (np.var, np.std)]


@CHECKS.register_check("standardized-variance-share")
def check_standardized_share(rng):
    variances = np.linalg.eigvalsh(0.75 + 0.25 * np.eye(5))
    assert np.isclose(np.sqrt(variances[-1]), 2)
    return np.isclose(variances[-1] / variances.sum(), [0.8, 0.4])


@CHECKS.register_check("biplot-arrows")
def check_biplot_arrows(rng):
    first, second = rng.normal(size=(2, 100))
    x = np.column_stack([first, first, -first, second]) + rng.normal(0, 0.05, (100, 4))
    arrows = PCA(2).fit(x).components_.T
    assert np.allclose(arrows[1:3], [arrows[0], -arrows[0]], atol=0.05)
    correlations = np.corrcoef(x.T)[0]
    return correlations[1] > 0.9, abs(correlations[2]) < 0.5


@CHECKS.register_check("correlation-concentrates-variance")
def check_negative_correlation(rng):
    shares = compute_first_share(rng, -0.9), compute_first_share(rng, 0)
    return np.allclose(shares, [0.95, 0.5]), shares[0] < shares[1]
