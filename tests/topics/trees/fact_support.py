"""Data sets and tree fits for the checks of the facts about trees."""

import numpy as np
from sklearn.tree import DecisionTreeRegressor


def sample_data(rng, row_count=60, column_count=3, noise_sd=1):
    """Returns uniform predictors, and a response that is linear in the first two."""
    x = rng.uniform(size=(row_count, column_count))
    return x, 4 * x[:, 0] + 2 * x[:, 1] + rng.normal(0, noise_sd, row_count)


def fit_tree(x, y, **options):
    return DecisionTreeRegressor(**{"random_state": 0} | options).fit(x, y)


def compute_rss(model, x, y):
    return np.sum((y - model.predict(x)) ** 2)


def decompose_error(predictions, true_values):
    """Returns the mean squared bias and variance. `predictions` has one row for each fit."""
    variance = np.var(predictions, axis=0, ddof=1).mean()
    squared_error = np.mean((np.mean(predictions, axis=0) - true_values) ** 2)
    return squared_error - variance / len(predictions), variance


def compute_interaction(model):
    """Returns the second difference over the unit square, which is zero for an additive model."""
    return model.predict([[0, 0], [0, 1], [1, 0], [1, 1]]) @ [1, -1, -1, 1]
