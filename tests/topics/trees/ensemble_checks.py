"""Checks of the facts about bagging, random forests and boosting."""

from fractions import Fraction
from itertools import combinations

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.model_selection import LeaveOneOut

from tests.topics.fact_support import FactChecks
from tests.topics.trees.fact_support import (
    compute_interaction,
    compute_rss,
    decompose_error,
    fit_tree,
    sample_data,
)

CHECKS = FactChecks()


def fit_forest(x, y, tree_count=10, **options):
    """By default, each split considers every predictor, which is bagging."""
    return RandomForestRegressor(tree_count, random_state=0, **options).fit(x, y)


def fit_boosting(x, y, tree_count=10, shrinkage=0.5, split_count=1):
    return GradientBoostingRegressor(
        n_estimators=tree_count,
        learning_rate=shrinkage,
        max_leaf_nodes=split_count + 1,
        init="zero",
        random_state=0,
    ).fit(x, y)


def predict_each_tree(ensemble, x):
    return np.array([tree.predict(x) for tree in np.ravel(np.array(ensemble.estimators_, object))])


def compute_staged_errors(model, x, y):
    return np.mean((np.array(list(model.staged_predict(x))) - y) ** 2, axis=1)


def predict_deep_trees(rng, x, y, x_new, tree_count):
    """Returns the predictions of bagged deep trees in one predictor, with one row for each tree.

    Such a tree cuts at midpoints, so it predicts the nearest observation in its bootstrap sample.
    """
    samples = rng.integers(len(x), size=(tree_count, len(x)))
    nearest = abs(x[samples][:, :, None] - x_new).argmin(axis=1)
    return y[np.take_along_axis(samples, nearest, axis=1)]


def simulate_bagging(rng, tree_count):
    """Returns the squared bias and variance of bagged deep trees, for y = 4x + noise."""
    x_new = np.linspace(0, 1, 10)
    predictions = [
        predict_deep_trees(rng, x, 4 * x + rng.normal(size=20), x_new, tree_count).mean(axis=0)
        for x in rng.uniform(size=(150, 20))
    ]
    return decompose_error(predictions, 4 * x_new)


def build_out_of_bag_mask(forest, row_count):
    return np.array([~np.isin(range(row_count), rows) for rows in forest.estimators_samples_])


@CHECKS.register_check("bagging-reduces-variance")
def check_bagging_variance(rng):
    bias_gain, variance_gain = np.subtract(simulate_bagging(rng, 1), simulate_bagging(rng, 30))
    return variance_gain > 5 * abs(bias_gain), bias_gain > variance_gain


@CHECKS.register_check("bagging-many-trees")
def check_many_bagged_trees(rng):
    few, many, very_many = (sum(simulate_bagging(rng, count)) for count in (1, 30, 150))
    return very_many < few and abs(very_many - many) < 0.1, very_many > many + 0.1


@CHECKS.register_check("bootstrap-with-replacement")
@CHECKS.register_check("forest-keeps-bootstrap")
def check_bootstrap_samples(rng):
    samples = fit_forest(*sample_data(rng, 60), 3, max_features=1).estimators_samples_
    has_repeats = [len(set(rows)) < len(rows) for rows in samples]
    return all(has_repeats) and {len(rows) for rows in samples} == {60}, not any(has_repeats)


@CHECKS.register_check("out-of-bag-share")
def check_out_of_bag_share(rng):
    share = build_out_of_bag_mask(fit_forest(*sample_data(rng, 300), max_depth=1), 300).mean()
    return 1 / 3 < share < 0.4, share > 0.6


@CHECKS.register_check("out-of-bag-prediction")
def check_out_of_bag_prediction(rng):
    x, y = sample_data(rng, 12)
    forest = fit_forest(x, y, 25, oob_score=True)
    expected = predict_each_tree(forest, x).mean(axis=0, where=build_out_of_bag_mask(forest, 12))
    refitted = fit_forest(x[1:], y[1:], 25).predict(x[:1])[0]
    actual = forest.oob_prediction_
    return np.allclose(actual, expected), np.isclose(actual[0], refitted)


@CHECKS.register_check("out-of-bag-like-loocv")
def check_out_of_bag_error(rng):
    x = rng.uniform(size=40)
    y = 4 * x + rng.normal(size=40)
    forest = fit_forest(x[:, None], y, 60, oob_score=True)
    held_out = [
        predict_deep_trees(rng, x[train], y[train], x[test], 200).mean()
        for train, test in LeaveOneOut().split(x)
    ]
    out_of_bag, loocv, training = (
        np.mean((y - predictions) ** 2)
        for predictions in (forest.oob_prediction_, held_out, forest.predict(x[:, None]))
    )
    return abs(loocv / out_of_bag - 1) < 0.15, abs(training / out_of_bag - 1) < 0.15


@CHECKS.register_check("variable-importance-measure")
def check_variable_importance(rng):
    x, y = sample_data(rng)
    importances = fit_forest(x, -y).feature_importances_
    return importances.argmax() == 0, importances.min() < 0


@CHECKS.register_check("vote-against-probability")
def check_majority_vote(rng):
    probabilities = np.array([0.6, 0.6, 0.1])
    vote, average_class = np.mean(probabilities > 0.5) > 0.5, probabilities.mean() > 0.5
    return vote != average_class, vote == average_class


@CHECKS.register_check("forest-subset-each-split")
def check_subset_each_split(rng):
    tree = fit_forest(*sample_data(rng), 1, max_features=1).estimators_[0]
    used_count = np.count_nonzero(tree.feature_importances_)
    return used_count == 3, used_count == 1


@CHECKS.register_check("forest-all-predictors")
def check_all_predictors(rng):
    x, y = sample_data(rng)
    results = []
    for candidate_count in (3, 1):
        forest = fit_forest(x, y, 5, max_features=candidate_count, max_depth=1)
        bagged = [fit_tree(x[r], y[r], max_depth=1).predict(x) for r in forest.estimators_samples_]
        results.append(np.allclose(forest.predict(x), np.mean(bagged, axis=0)))
    return results


@CHECKS.register_check("forest-decorrelates")
def check_decorrelation(rng):
    (x, y), (x_new, true_values) = sample_data(rng, 100, 6), sample_data(rng, 100, 6, noise_sd=0)
    bagged, restricted = (
        predict_each_tree(fit_forest(x, y, 20, max_features=count), x_new) for count in (6, 1)
    )
    return (
        np.corrcoef(restricted).mean() < np.corrcoef(bagged).mean(),
        decompose_error(restricted, true_values)[0] < decompose_error(bagged, true_values)[0],
    )


@CHECKS.register_check("forest-exclusion-probability")
def check_exclusion_probability(rng):
    subsets = list(combinations(range(20), 4))
    first, last = (Fraction(sum(j not in s for s in subsets), len(subsets)) for j in (0, 19))
    return first == Fraction(4, 5), first < last


@CHECKS.register_check("forest-best-candidate")
def check_best_cutpoint(rng):
    x, y = sample_data(rng)
    forest = fit_forest(x, y, 5, max_features=1, max_depth=1)
    is_best = [
        np.isclose(
            tree.tree_.threshold[0],
            fit_tree(x[rows][:, tree.tree_.feature[:1]], y[rows], max_depth=1).tree_.threshold[0],
        )
        for tree, rows in zip(forest.estimators_, forest.estimators_samples_, strict=True)
    ]
    return all(is_best), not all(is_best)


@CHECKS.register_check("forest-variance-floor")
def check_variance_floor(rng):
    # The variance of an average is the mean entry of the covariance matrix.
    variance = np.mean(4 * (0.3 + 0.7 * np.eye(500)))
    return abs(variance - 0.3 * 4) < 0.01, variance < 0.01


@CHECKS.register_check("forest-few-relevant")
def check_few_relevant_predictors(rng):
    (x, y), test_data = sample_data(rng, 60, 100, 0.3), sample_data(rng, 100, 100, 0.3)
    one_rss, all_rss = (compute_rss(fit_forest(x, y, max_features=m), *test_data) for m in (1, 100))
    return one_rss > 2 * all_rss, one_rss <= all_rss


@CHECKS.register_check("boosting-sequential")
@CHECKS.register_check("boosting-fits-residuals")
def check_residual_fits(rng):
    x, y = sample_data(rng)
    *earlier, last = predict_each_tree(fit_boosting(x, y, 4, shrinkage=0.5), x)
    residual_fit = fit_tree(x, y - 0.5 * sum(earlier), max_depth=1).predict(x)
    # A least squares tree has the mean of the target that it was fitted to.
    return np.allclose(last, residual_fit), abs(last.mean() - y.mean()) < 1


@CHECKS.register_check("boosting-can-overfit")
def check_boosting_overfits(rng):
    model = fit_boosting(*sample_data(rng, noise_sd=2), 100, shrinkage=0.2, split_count=4)
    errors = compute_staged_errors(model, *sample_data(rng, 200, noise_sd=0))
    return errors[-1] > 1.2 * errors.min(), errors[-1] == errors.min()


@CHECKS.register_check("shrinkage-needs-trees")
def check_learning_rate(rng):
    x, y = sample_data(rng)
    slow_rss, fast_rss = (compute_rss(fit_boosting(x, y, 20, rate), x, y) for rate in (0.001, 0.1))
    return slow_rss > fast_rss, slow_rss < fast_rss


@CHECKS.register_check("stumps-additive")
def check_stumps_additive(rng):
    x = rng.uniform(size=(60, 2))
    interaction = abs(compute_interaction(fit_boosting(x, 10 * x.prod(axis=1), 40)))
    return interaction < 1e-9, interaction > 1e-9


@CHECKS.register_check("boosting-sums-trees")
def check_boosting_sum(rng):
    x, y = sample_data(rng)
    model = fit_boosting(x, y, shrinkage=0.3)
    outputs = 0.3 * predict_each_tree(model, x)
    return [np.allclose(model.predict(x), combine(outputs, 0)) for combine in (np.sum, np.mean)]


@CHECKS.register_check("boosting-training-error")
def check_boosting_training_error(rng):
    x, y = sample_data(rng)
    changes = np.diff(compute_staged_errors(fit_boosting(x, y, 60, shrinkage=0.9), x, y))
    return changes.max() <= 0, changes.max() > 0


@CHECKS.register_check("boosting-depth-order")
def check_interaction_depth(rng):
    x = rng.uniform(size=(60, 3))
    model = fit_boosting(x, 10 * x.prod(axis=1), 20, split_count=2)
    corners = np.indices((2, 2, 2)).reshape(3, -1).T
    third_difference = model.predict(corners) @ (-1) ** corners.sum(axis=1)
    return abs(third_difference) < 1e-9, np.count_nonzero(model.feature_importances_) <= 2
