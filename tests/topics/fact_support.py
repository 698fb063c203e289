"""Least squares fits and the registry of checks, for the tests of the concept banks."""

import numpy as np
from statsmodels.regression.linear_model import OLS

from srmdrill.topics.shared.concept_bank import load_concept_bank


class FactChecks(dict):
    """Maps a fact id to its check.

    A check takes a seeded generator. It returns whether the fact's true statement held, and
    whether its false statement held.
    """

    def register_check(self, fact_id):
        def add_check(check):
            assert fact_id not in self, f"{fact_id} already has a check"
            self[fact_id] = check
            return check

        return add_check

    def run_check(self, fact_id):
        true_holds, false_holds = self[fact_id](np.random.default_rng(1))
        return bool(true_holds), bool(false_holds)

    def find_unknown_ids(self, topic_name):
        return self.keys() - {fact.id for fact in load_concept_bank(topic_name).facts}


def build_design(*predictors):
    """Prepends the intercept column. Each of `predictors` is a vector or a matrix."""
    return np.column_stack([np.ones(len(predictors[0])), *predictors])


def fit_ols(y, *predictors):
    return OLS(y, build_design(*predictors)).fit()


def compute_hat_matrix(*predictors):
    design = build_design(*predictors)
    return design @ np.linalg.pinv(design)


def compute_correlation(first, second):
    return np.corrcoef(first, second)[0, 1]


def sample_regression(rng, row_count=30, slopes=(1, -1, 0.5), correlation=0.5):
    """Returns equicorrelated standard normal predictors, and a response with unit noise."""
    common = rng.normal(size=(row_count, 1))
    specific = rng.normal(size=(row_count, len(slopes)))
    x = np.sqrt(correlation) * common + np.sqrt(1 - correlation) * specific
    return x, 2 + x @ slopes + rng.normal(size=row_count)


def sample_orthonormal_columns(rng, row_count, column_count):
    """Returns vectors with zero mean, unit norm and zero sample correlation."""
    return np.linalg.qr(build_design(rng.normal(size=(row_count, column_count))))[0].T[1:]
