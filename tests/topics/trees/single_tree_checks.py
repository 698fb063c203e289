"""Checks of the facts about growing and pruning one tree."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
from scipy.stats import entropy
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier

from tests.topics.fact_support import FactChecks
from tests.topics.trees.fact_support import (
    compute_interaction,
    compute_rss,
    decompose_error,
    fit_tree,
    sample_data,
)

CHECKS = FactChecks()
LINE_X = np.arange(8.0)[:, None]
CUBE_X = np.array(list(product([0, 1], repeat=3)))
# An exclusive or of the first two predictors, and a weak main effect of the third.
CUBE_Y = 10.0 * (CUBE_X[:, 0] ^ CUBE_X[:, 1]) + CUBE_X[:, 2]


def compute_gini(counts):
    return 1 - sum(Fraction(count, sum(counts)) ** 2 for count in counts)


def compute_error_rate(counts):
    return 1 - Fraction(max(counts), sum(counts))


def compute_split_impurity(compute_impurity, children):
    return sum(sum(c) * compute_impurity(c) for c in children) / sum(map(sum, children))


def find_best_left_size(y, compute_cost):
    """Returns the left child's size that minimizes the sum of the children's `compute_cost`."""
    return min(range(1, len(y)), key=lambda size: compute_cost(y[:size]) + compute_cost(y[size:]))


def fit_pruned_trees(x, y):
    """Returns one tree for each interval of α, in increasing order of α."""
    alphas = np.unique(fit_tree(x, y).cost_complexity_pruning_path(x, y).ccp_alphas)
    midpoints = [(low + high) / 2 for low, high in pairwise(alphas)]
    return [fit_tree(x, y, ccp_alpha=alpha) for alpha in [*midpoints, 2 * alphas[-1]]]


def build_leaf_relation(tree, x):
    """Returns a Boolean matrix of which pairs of rows of `x` share a leaf."""
    leaves = tree.apply(x)
    return leaves[:, None] == leaves


def simulate_decomposition(rng, fit_model):
    x_new, true_values = sample_data(rng, noise_sd=0)
    predictions = [fit_model(*sample_data(rng)).predict(x_new) for _ in range(20)]
    return decompose_error(predictions, true_values)


@CHECKS.register_check("leaf-mean")
def check_leaf_mean(rng):
    y = np.array([1, 2, 6, 50, 51, 52, 53, 54])
    prediction = fit_tree(LINE_X, y, max_depth=1).predict([[0]])[0]
    return prediction == np.mean(y[:3]), prediction == np.median(y[:3])


@CHECKS.register_check("greedy-splitting")
def check_greedy_splitting(rng):
    greedy_rss = compute_rss(fit_tree(CUBE_X, CUBE_Y, max_leaf_nodes=4), CUBE_X, CUBE_Y)
    other_rss = compute_rss(fit_tree(CUBE_X[:, :2], CUBE_Y), CUBE_X[:, :2], CUBE_Y)
    return greedy_rss > other_rss, greedy_rss <= other_rss


@CHECKS.register_check("split-criterion")
def check_split_criterion(rng):
    y = np.array([0, 5, 3, 4, 7, 8, 6, 7])
    left_size = np.sum(fit_tree(LINE_X, y, max_depth=1).apply(LINE_X) == 1)
    rss_size = find_best_left_size(y, lambda child: len(child) * child.var())
    return left_size == rss_size, left_size == find_best_left_size(y, np.var)


@CHECKS.register_check("predictor-reuse")
def check_predictor_reuse(rng):
    features = fit_tree(*sample_data(rng)).tree_.feature
    return features[0] in features[1:], features[0] not in features[1:]


@CHECKS.register_check("leaf-count")
def check_leaf_count(rng):
    trees = [fit_tree(*sample_data(rng), max_leaf_nodes=count) for count in range(2, 13)]
    leaf_counts = {t.tree_.node_count - t.get_n_leaves(): t.get_n_leaves() for t in trees}
    return leaf_counts[6] == 7, leaf_counts[6] == 12


@CHECKS.register_check("rectangular-regions")
def check_rectangular_regions(rng):
    x = rng.multivariate_normal([0, 0], [[1, 0.9], [0.9, 1]], 200)
    tree = fit_tree(x, x.sum(axis=1), max_leaf_nodes=6)
    # A region is a rectangle if it is closed under exchanging coordinates between its points.
    first, second = np.nonzero(build_leaf_relation(tree, x))
    corners = np.column_stack([x[first, 0], x[second, 1]])
    stays_in_leaf = tree.apply(corners) == tree.apply(x[first])
    return stays_in_leaf.all(), not stays_in_leaf.all()


@CHECKS.register_check("split-never-raises-rss")
def check_noise_splits(rng):
    x, y = rng.normal(size=(30, 1)), rng.normal(size=30)
    changes = np.diff([compute_rss(fit_tree(x, y, max_leaf_nodes=n), x, y) for n in range(2, 15)])
    return changes.max() <= 0, changes.max() > 0


@CHECKS.register_check("monotone-predictor-transform")
def check_logarithms(rng):
    x, log_y = sample_data(rng)
    original, logged_x, logged_y = (
        build_leaf_relation(fit_tree(predictors, y, max_depth=2), predictors)
        for predictors, y in [(x, np.exp(log_y)), (np.log(x), np.exp(log_y)), (x, log_y)]
    )
    return np.array_equal(original, logged_x), np.array_equal(original, logged_y)


@CHECKS.register_check("tree-extrapolation")
def check_extrapolation(rng):
    x, y = sample_data(rng, noise_sd=0)
    predictions = fit_tree(x, y).predict(rng.normal(0, 100, (200, 3)))
    return y.min() <= predictions.min() <= predictions.max() <= y.max(), predictions.max() > y.max()


@CHECKS.register_check("leaf-most-common-class")
def check_most_common_class(rng):
    y = np.repeat([0, 1, 2], [7, 8, 5])
    share = np.mean(y == DecisionTreeClassifier().fit(np.zeros((20, 1)), y).predict([[0]]))
    return share < 0.5, share >= 0.5


@CHECKS.register_check("gini-purity")
def check_gini_purity(rng):
    shares = [max(n, 100 - n) for n in range(101) if compute_gini([n, 100 - n]) < 0.05]
    return min(shares) > 95, min(shares) < 60


@CHECKS.register_check("gini-maximum")
def check_gini_maximum(rng):
    maximum = max(compute_gini(counts) for counts in product(range(5), repeat=4) if any(counts))
    return maximum == Fraction(3, 4), maximum == 1


@CHECKS.register_check("entropy-sign")
def check_entropy_sign(rng):
    mixed = entropy(rng.dirichlet([1, 1, 1], 100), axis=1)
    return mixed.min() > 0 and entropy([1, 0, 0]) == 0, mixed.max() <= 0


@CHECKS.register_check("same-class-children")
@CHECKS.register_check("error-rate-insensitive")
def check_impurity_sensitivity(rng):
    parent, children = [80, 20], [[40, 0], [40, 20]]
    gini_falls, entropy_falls, error_rate_falls = (
        compute_split_impurity(measure, children) < measure(parent)
        for measure in (compute_gini, entropy, compute_error_rate)
    )
    return gini_falls and entropy_falls, error_rate_falls


@CHECKS.register_check("impurity-weights")
def check_impurity_weights(rng):
    y = np.array([1, 0, 0, 0, 1, 1, 0, 1])
    tree = DecisionTreeClassifier(max_depth=1).fit(LINE_X, y)
    left_size = np.sum(tree.apply(LINE_X) == 1)
    # For a binary response, the Gini index is twice the variance.
    weighted_size = find_best_left_size(y, lambda child: len(child) * child.var())
    return left_size == weighted_size, left_size == find_best_left_size(y, np.var)


@CHECKS.register_check("child-less-pure")
def check_child_less_pure(rng):
    parent_gini, children = compute_gini([8, 2]), [[6, 0], [2, 2]]
    assert compute_split_impurity(compute_gini, children) == Fraction(1, 5) < parent_gini
    largest_gini = max(map(compute_gini, children))
    return largest_gini > parent_gini, largest_gini < parent_gini


@CHECKS.register_check("pruning-purpose")
def check_pruning_tradeoff(rng):
    full = simulate_decomposition(rng, fit_tree)
    pruned = simulate_decomposition(rng, lambda x, y: fit_tree(x, y, ccp_alpha=0.4))
    bias_change, variance_change = np.subtract(pruned, full)
    return variance_change < 0 < bias_change, bias_change < 0 < variance_change


@CHECKS.register_check("alpha-tree-size")
def check_alpha_tree_size(rng):
    changes = np.diff([tree.get_n_leaves() for tree in fit_pruned_trees(*sample_data(rng, 20))])
    return changes.max() <= 0, changes.min() >= 0


@CHECKS.register_check("alpha-zero-full-tree")
@CHECKS.register_check("pruning-training-error")
def check_unpruned_rss(rng):
    x, y = sample_data(rng, 20)
    full_rss, *pruned_rss = [compute_rss(tree, x, y) for tree in fit_pruned_trees(x, y)]
    return full_rss <= min(pruned_rss), min(pruned_rss) <= full_rss


@CHECKS.register_check("penalty-counts-leaves")
def check_penalty_counts_leaves(rng):
    (x, y), alpha = sample_data(rng, 20), 1
    trees = fit_pruned_trees(x, y)
    # scikit-learn divides the residual sum of squares by the row count.
    selected_count = fit_tree(x, y, ccp_alpha=alpha / len(y)).get_n_leaves()
    return [
        min(trees, key=lambda t: compute_rss(t, x, y) + alpha * measure_size(t)).get_n_leaves()
        == selected_count
        for measure_size in (
            lambda tree: tree.get_n_leaves(),
            lambda tree: np.count_nonzero(tree.feature_importances_),
        )
    ]


@CHECKS.register_check("pruned-subtrees-nested")
def check_nested_subtrees(rng):
    x, y = sample_data(rng, 20)
    relations = [build_leaf_relation(tree, x) for tree in fit_pruned_trees(x, y)]
    is_nested = all((larger <= smaller).all() for larger, smaller in pairwise(relations))
    return is_nested, not is_nested


@CHECKS.register_check("pruning-skips-sizes")
def check_skipped_sizes(rng):
    trees = fit_pruned_trees(LINE_X[:3], np.array([0, 10, 1]))
    leaf_counts = [tree.get_n_leaves() for tree in trees]
    return leaf_counts == [3, 1], 2 in leaf_counts


@CHECKS.register_check("grow-then-prune")
def check_early_stopping(rng):
    stopped_count = fit_tree(CUBE_X, CUBE_Y, min_impurity_decrease=1).get_n_leaves()
    pruned_count = fit_tree(CUBE_X, CUBE_Y, ccp_alpha=1).get_n_leaves()
    return stopped_count < pruned_count, stopped_count == pruned_count


@CHECKS.register_check("linear-truth-favors-regression")
def check_linear_truth(rng):
    linear_error = sum(simulate_decomposition(rng, LinearRegression().fit))
    tree_error = sum(simulate_decomposition(rng, lambda x, y: fit_tree(x, y, max_depth=3)))
    return linear_error < tree_error, tree_error < linear_error


@CHECKS.register_check("tree-instability")
def check_instability(rng):
    _, linear_variance = simulate_decomposition(rng, LinearRegression().fit)
    _, tree_variance = simulate_decomposition(rng, fit_tree)
    return tree_variance > 5 * linear_variance, tree_variance < linear_variance


@CHECKS.register_check("tree-step-function")
def check_step_function(rng):
    tree = fit_tree(LINE_X, LINE_X[:, 0], max_leaf_nodes=4)
    value_count = len(set(tree.predict(np.linspace(0, 7, 100)[:, None])))
    return value_count == 4, value_count > 4


@CHECKS.register_check("tree-interactions")
def check_interactions(rng):
    interaction = compute_interaction(fit_tree(CUBE_X[:, :2], CUBE_Y))
    return interaction == -20, interaction == 0


@CHECKS.register_check("tree-scale-invariance")
def check_scale_invariance(rng):
    x, y = sample_data(rng)
    x[:, 2] *= 1000
    standardized = (x - x.mean(axis=0)) / x.std(axis=0)
    is_invariant = np.allclose(*[fit_tree(z, y, max_depth=2).predict(z) for z in (x, standardized)])
    return is_invariant, not is_invariant


@CHECKS.register_check("tree-as-indicator-regression")
def check_indicator_regression(rng):
    x, y = sample_data(rng, column_count=2)
    tree = fit_tree(x, y, max_depth=2)
    indicators = tree.apply(x)[:, None] == np.unique(tree.apply(x))
    fitted = indicators @ np.linalg.lstsq(indicators, y)[0]
    return np.allclose(fitted, tree.predict(x)), np.isclose(compute_interaction(tree), 0)
