"""Computation confirms each true statement about model selection, and refutes its pair."""

from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA

from tests.topics.fact_support import (
    FactChecks,
    build_design,
    compute_correlation,
    compute_hat_matrix,
    fit_ols,
    sample_orthonormal_columns,
    sample_regression,
)

CHECKS = FactChecks()


class SubsetSearch:
    """Each path lists one subset of column indices for each size, from 0 upward."""

    def __init__(self, x, y):
        self.x, self.y, self.columns = x, y, frozenset(range(x.shape[1]))
        self.rss_by_subset = {}

    def compute_rss(self, subset):
        if subset not in self.rss_by_subset:
            residuals = self.y - compute_hat_matrix(self.x[:, sorted(subset)]) @ self.y
            self.rss_by_subset[subset] = residuals @ residuals
        return self.rss_by_subset[subset]

    def fit_subset(self, subset):
        return fit_ols(self.y, self.x[:, sorted(subset)])

    def list_subsets(self, size):
        return list(map(frozenset, combinations(self.columns, size)))

    def find_best_path(self):
        sizes = range(len(self.columns) + 1)
        return [min(self.list_subsets(size), key=self.compute_rss) for size in sizes]

    def find_forward_path(self, step_count=None):
        path = [frozenset()]
        for _ in range(step_count or len(self.columns)):
            candidates = [path[-1] | {column} for column in self.columns - path[-1]]
            path.append(min(candidates, key=self.compute_rss))
        return path

    def find_backward_path(self):
        path = [self.columns]
        while path[-1]:
            path.append(min([path[-1] - {column} for column in path[-1]], key=self.compute_rss))
        return path[::-1]


@cache
def sample_searches():
    """The predictors are strongly correlated, so the three methods often disagree."""
    rng = np.random.default_rng(1)
    return [SubsetSearch(*sample_regression(rng, 20, [0.4] * 5, 0.8)) for _ in range(30)]


def is_nested(path):
    return all(smaller < larger for smaller, larger in pairwise(path))


def fit_pcr(x, y, component_count):
    return fit_ols(y, PCA(component_count).fit_transform(x))


@CHECKS.register_check("best-subset-count")
def check_best_subset_count(rng):
    search = SubsetSearch(*sample_regression(rng, slopes=[1] * 10))
    search.find_best_path()
    return len(search.rss_by_subset) == 1024, len(search.rss_by_subset) == 56


@CHECKS.register_check("forward-nested")
def check_forward_nested(rng):
    paths = [search.find_forward_path() for search in sample_searches()]
    return all(map(is_nested, paths)), any(a - b for path in paths for a, b in pairwise(path))


@CHECKS.register_check("best-subset-not-nested")
def check_best_subset_not_nested(rng):
    paths = [search.find_best_path() for search in sample_searches()]
    return any(path[1] - path[2] for path in paths), all(path[1] < path[2] for path in paths)


@CHECKS.register_check("stepwise-training-rss")
def check_stepwise_training_rss(rng):
    excesses = [
        search.compute_rss(forward) - search.compute_rss(best)
        for search in sample_searches()
        for forward, best in zip(search.find_forward_path(), search.find_best_path(), strict=True)
    ]
    return min(excesses) >= 0, max(excesses) == 0


@CHECKS.register_check("best-subset-test-error")
def check_best_subset_test_error(rng):
    x_new, y_new = sample_regression(rng, 5000, [0.4] * 5, 0.8)

    def compute_test_error(search, subset):
        predictions = search.fit_subset(subset).predict(build_design(x_new[:, sorted(subset)]))
        return np.mean((y_new - predictions) ** 2)

    differences = [
        compute_test_error(search, forward) - compute_test_error(search, best)
        for search in sample_searches()
        for forward, best in zip(search.find_forward_path(), search.find_best_path(), strict=True)
        if forward != best
    ]
    return min(differences) < -0.05, min(differences) >= 0


@CHECKS.register_check("backward-needs-rows")
def check_backward_needs_rows(rng):
    search = SubsetSearch(*sample_regression(rng, 8, [1] * 12))
    return tuple(
        np.linalg.matrix_rank(build_design(search.x[:, sorted(subset)])) == len(subset) + 1
        for subset in (search.find_forward_path(3)[-1], search.columns)
    )


@CHECKS.register_check("forward-backward-differ")
def check_forward_backward_differ(rng):
    matches = [s.find_forward_path()[3] == s.find_backward_path()[3] for s in sample_searches()]
    return not all(matches), all(matches)


@CHECKS.register_check("first-step-agrees")
def check_first_step_agrees(rng):
    return tuple(
        all(find_path(search)[1] == search.find_best_path()[1] for search in sample_searches())
        for find_path in (SubsetSearch.find_forward_path, SubsetSearch.find_backward_path)
    )


@CHECKS.register_check("backward-step-rule")
def check_backward_step_rule(rng):
    rows = []
    for search in sample_searches():
        (dropped,) = search.columns - search.find_backward_path()[-2]
        fit = search.fit_subset(search.columns)
        rows.append([abs(values[1:]).argmin() == dropped for values in (fit.tvalues, fit.params)])
    return np.all(rows, axis=0)


@CHECKS.register_check("forward-step-rule")
def check_forward_step_rule(rng):
    rows = []
    for search in sample_searches():
        _, first, second = search.find_forward_path(2)
        best_addition = max(
            search.columns - first, key=lambda j: search.fit_subset(first | {j}).rsquared
        )
        most_correlated = max(
            search.columns - first, key=lambda j: abs(compute_correlation(search.x[:, j], search.y))
        )
        rows.append([best_addition in second, most_correlated in second])
    return np.all(rows, axis=0)


@CHECKS.register_check("selection-p-values")
def check_selection_p_values(rng):
    searches = [SubsetSearch(*sample_regression(rng, 30, [0] * 20, 0)) for _ in range(30)]
    p_values = np.array([s.fit_subset(s.find_forward_path(1)[1]).pvalues[1] for s in searches])
    rejection_rate = np.mean(p_values < 0.05)
    return rejection_rate > 0.4, rejection_rate < 0.15


@CHECKS.register_check("rss-across-sizes")
def check_rss_across_sizes(rng):
    search = SubsetSearch(*sample_regression(rng, 100, [3, 3, 0, 0, 0], 0))
    return (
        min(search.list_subsets(2), key=search.compute_rss) == {0, 1},
        min(search.find_forward_path(), key=search.compute_rss) != search.columns,
    )


@CHECKS.register_check("criteria-direction")
def check_criteria_direction(rng):
    x, y = sample_regression(rng, slopes=[3, 0], correlation=0)
    correct, wrong = fit_ols(y, x[:, 0]), fit_ols(y, x[:, 1])
    return (
        correct.aic < wrong.aic
        and correct.bic < wrong.bic
        and correct.rsquared_adj > wrong.rsquared_adj,
        correct.aic > wrong.aic,
    )


@CHECKS.register_check("bic-smaller-models")
def check_bic_smaller_models(rng):
    differences = []
    for _ in range(15):
        x, y = sample_regression(rng, 100, [0.5, 0.3, 0.2, 0.1], 0)
        fits = [fit_ols(y, x[:, :size]) for size in range(5)]
        aic_size, bic_size = np.argmin([(fit.aic, fit.bic) for fit in fits], axis=0)
        differences.append(aic_size - bic_size)
    return min(differences) >= 0, max(differences) <= 0


@CHECKS.register_check("bic-penalty-grows")
def check_bic_penalty_grows(rng):
    fits = [fit_ols(*sample_regression(rng, count)[::-1]) for count in (10, 100, 1000)]
    changes = np.diff([(fit.bic + 2 * fit.llf) / (fit.aic + 2 * fit.llf) for fit in fits])
    return all(changes > 0.1), np.allclose(changes, 0)


@CHECKS.register_check("same-size-agreement")
def check_same_size_agreement(rng):
    choice_counts = []
    for search in sample_searches()[:10]:
        variance = search.fit_subset(search.columns).scale
        fits = map(search.fit_subset, search.list_subsets(2))
        criteria = [(fit.ssr + 4 * variance, fit.bic, -fit.rsquared_adj) for fit in fits]
        choice_counts.append(len(set(np.argmin(criteria, axis=0))))
    return set(choice_counts) == {1}, max(choice_counts) > 1


@CHECKS.register_check("adjusted-r-squared-threshold")
def check_adjusted_r_squared_threshold(rng):
    rows = []
    for search in sample_searches():
        full, reduced = search.fit_subset(search.columns), search.fit_subset(search.columns - {0})
        has_risen = full.rsquared_adj > reduced.rsquared_adj
        is_significant = full.pvalues[1] < 0.05
        rows.append([has_risen == (abs(full.tvalues[1]) > 1), is_significant or not has_risen])
    return np.all(rows, axis=0)


@CHECKS.register_check("pcr-unsupervised-directions")
def check_pcr_unsupervised_directions(rng):
    x, y = sample_regression(rng)
    responses = y, rng.permutation(y)
    pls_varies = not np.allclose(*(PLSRegression(1).fit(x, r).x_weights_ for r in responses))
    pcr_varies = not np.allclose(*(PCA(1).fit(x, r).components_ for r in responses))
    return pls_varies and not pcr_varies, pcr_varies and not pls_varies


@CHECKS.register_check("pcr-not-selection")
def check_pcr_not_selection(rng):
    x, y = sample_regression(rng, slopes=[2, 0, 0, 0, 0, 0])
    is_zero = np.isclose(fit_pcr(x, y, 2).params[1:] @ PCA(2).fit(x).components_, 0)
    return not any(is_zero), is_zero.mean() > 0.5


@CHECKS.register_check("pcr-all-components")
def check_pcr_all_components(rng):
    x, y = sample_regression(rng)
    pcr, ols = fit_pcr(x, y, 3), fit_ols(y, x)
    return np.allclose(pcr.fittedvalues, ols.fittedvalues), pcr.ssr < ols.ssr - 1e-9


@CHECKS.register_check("pcr-bias-variance")
def check_pcr_bias_variance(rng):
    x, _ = sample_regression(rng)
    mean, scores = x @ [1, -1, 0.5], PCA().fit_transform(x)
    smoothers = [compute_hat_matrix(scores[:, :count]) for count in (1, 2, 3)]
    bias_changes = np.diff([np.sum((smoother @ mean - mean) ** 2) for smoother in smoothers])
    variance_changes = np.diff([np.sum(smoother**2) for smoother in smoothers])
    return (
        all(bias_changes < 0) and all(variance_changes > 0),
        any(bias_changes > 0) or any(variance_changes < 0),
    )


@CHECKS.register_check("pcr-variance-not-relevance")
def check_pcr_variance_not_relevance(rng):
    common, y = sample_orthonormal_columns(rng, 20, 2)
    scores = PCA().fit_transform(np.column_stack([3 * common + y, 3 * common - y]))
    first, last = (abs(compute_correlation(score, y)) for score in scores.T)
    return last > first, first >= last


@CHECKS.register_check("pcr-scaling")
def check_pcr_scaling(rng):
    x, y = sample_regression(rng)
    change = abs(fit_pcr(x, y, 1).fittedvalues - fit_pcr(x * [100, 1, 1], y, 1).fittedvalues).max()
    return change > 0.1, change < 1e-9


@CHECKS.register_check("pls-first-weights")
def check_pls_first_weights(rng):
    x, y = sample_regression(rng)
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    weights = PLSRegression(1).fit(x, y).x_weights_[:, 0]
    simple_slopes = [fit_ols(y, column).params[1] for column in x.T]
    return tuple(np.ptp(weights / s) < 1e-9 for s in (simple_slopes, fit_ols(y, x).params[1:]))


@CHECKS.register_check("high-dimension-perfect-fit")
def check_high_dimension_perfect_fit(rng):
    samples = [sample_regression(rng, 10, [0] * 15) for _ in range(20)]
    perfect_fit_rate = np.mean([np.allclose(compute_hat_matrix(x) @ y, y) for x, y in samples])
    return perfect_fit_rate == 1, perfect_fit_rate < 0.05


@CHECKS.register_check("high-dimension-criteria")
def check_high_dimension_criteria(rng):
    search = SubsetSearch(*sample_regression(rng, 10, [0] * 15))
    residual_df = len(search.y) - np.linalg.matrix_rank(build_design(search.x))
    return residual_df == 0, search.compute_rss(search.columns) > 1e-9


@CHECKS.register_check("noise-features")
def check_noise_features(rng):
    slopes, errors = [1] + [0] * 14, []
    x_new, y_new = sample_regression(rng, 500, slopes)
    for x, y in (sample_regression(rng, 30, slopes) for _ in range(10)):
        predictions = [fit_ols(y, x[:, :k]).predict(build_design(x_new[:, :k])) for k in (1, 15)]
        errors.append(np.mean((y_new - predictions) ** 2, axis=1))
    small_model_error, large_model_error = np.mean(errors, axis=0)
    ratio = large_model_error / small_model_error
    return ratio > 1.3, abs(ratio - 1) < 0.1


@pytest.mark.parametrize("fact_id", CHECKS)
def test_only_the_true_statement_holds(fact_id):
    assert CHECKS.run_check(fact_id) == (True, False)


def test_every_check_names_a_fact():
    assert not CHECKS.find_unknown_ids("selection")
