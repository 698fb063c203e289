"""Both statements of each fact, settled by a property over many fits or by a counterexample."""

from fractions import Fraction as F
from functools import cache
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

from srmdrill.topics.shared.concept_bank import load_concept_bank
from tests.oracles.shrinkage.brute_force import (
    compute_dot,
    compute_objective,
    compute_products,
    compute_weights,
    find_kkt_failures,
    find_minimizer,
    solve_by_elimination,
)
from tests.support import generate_paper

WEIGHTS = [F(1, 10), F(1, 2), F(1), F(2), F(5), F(40)]
ZS = [F(k, 4) for k in range(-12, 13)]
IDENTICAL_PREDICTORS = ((1, 1), (1, 1)), (3, 3)
# One observation, x = (1, 1) and y = 3, has the same products.
SINGLE_OBSERVATION = IDENTICAL_PREDICTORS
IDENTITY = (1, 0), (0, 1)


@cache
def fit_single(z, t, r):
    return find_minimizer([[1]], [z], t, r)[0]


def build_rows(*values):
    return tuple(tuple(map(F, row)) for row in values)


_RNG = Random(1)
TABLES = [
    (
        build_rows(*[[_RNG.randint(-3, 3) for _ in range(2)] for _ in range(5)]),
        tuple(F(_RNG.randint(-6, 6)) for _ in range(5)),
    )
    for _ in range(12)
]
DESIGNS = [
    (build_rows((1, rho), (rho, 1)), (F(a), F(b)))
    for rho, a, b in product((F(9, 10), F(1, 2), F(-1, 2)), (1, 3), (F(1, 4), 2))
] + [(build_rows((9, F(5, 2)), (F(5, 2), 1)), (F(6), F(3)))]


@cache
def fit_design(design, t, r):
    return find_minimizer(*design, t, r)


def fit_data(x, y, t, r, scale=1):
    """The slopes, the intercept and the fitted values."""
    slopes = find_minimizer(*compute_products(x, y, scale, True), t, r)
    intercept = sum(
        value - compute_dot(row, slopes) for row, value in zip(x, y, strict=True)
    ) / len(y)
    return slopes, intercept, [intercept + compute_dot(row, slopes) for row in x]


def compute_rss(x, y, t, r):
    errors = [a - b for a, b in zip(y, fit_data(x, y, t, r)[2], strict=True)]
    return compute_dot(errors, errors)


def rescale_first(x, factor=10, shift=0):
    return [(a * factor + shift, b) for a, b in x]


def find_zeros(beta):
    return [not b for b in beta]


def measure_kink(t, r):
    """How much the penalty's slope in β₂ jumps at the axis, from two step sizes."""
    steps = [(t * h + r * h * h / 2) / h for h in (F(1, 2), F(1))]
    return 2 * steps[0] - steps[1]


def compute_ridge_error(r, slope):
    """Squared bias plus variance, for G = 1 and noise of variance 1."""
    shrink = fit_single(F(1), 0, r)
    return (slope * (1 - shrink)) ** 2 + shrink**2


def is_decreasing(values):
    return all(a >= b for a, b in pairwise(values))


@cache
def list_one_se_choices():
    keys = [problem.key for problem in generate_paper("validate")]
    return [(key["lambda"], key["minimum"]) for key in keys if "minimum" in key]


def fit_mean_convention(z, lam, alpha):
    return fit_single(z, *compute_weights({"lambda": lam, "alpha": alpha}))


@cache
def fit_by_grid_search(z, l1, l2=0):
    """Minimizes RSS + λ₁|β| + λ₂β² on the one observation x = 1, y = z, over a fine grid."""
    return min(
        (F(k, 40) for k in range(-130, 131)), key=lambda b: (z - b) ** 2 + l1 * abs(b) + l2 * b * b
    )


def find_posterior_mode(z):
    """For one observation z with unit variance, and the prior density exp(−|β|)/2."""
    grid = np.array(ZS, dtype=float)
    return ZS[np.argmax(np.exp(-((float(z) - grid) ** 2) / 2) * np.exp(-np.abs(grid)))]


def compute_best_error(slopes, t, r):
    """The least simulated mean squared error over multiples of the penalty, for G = I."""
    z = np.random.default_rng(1).normal(slopes, size=(2000, len(slopes)))
    fits = [np.sign(z) * np.maximum(abs(z) - t * w, 0) / (1 + r * w) for w in np.arange(30) / 10]
    return min(np.mean((fit - slopes) ** 2) for fit in fits)


def list_residuals():
    """Each lasso slope, with its absolute residual correlation and the threshold."""
    return [
        (beta[j], abs(z[j] - compute_dot(gram[j], beta)), w)
        for (gram, z), w in DW
        for beta in [fit_design((gram, z), w, 0)]
        for j in (0, 1)
    ]


def run_sweep(gram, z, t):
    """Coordinate descent from zero, for two predictors with unit scale."""
    first = fit_single(z[0], t, 0)
    return [first, fit_single(z[1] - gram[1][0] * first, t, 0)]


def confirm_claim(check):
    """For a fact whose statements negate each other. `check` evaluates the true statement."""
    return lambda: (result := check(), not result)


def refute_claim(check):
    """As `confirm_claim`, but `check` evaluates the false statement."""
    return confirm_claim(lambda: not check())


ZW = list(product(ZS, WEIGHTS))
ZTR = list(product(ZS, WEIGHTS[:4], WEIGHTS[:4]))
DW = list(product(DESIGNS, WEIGHTS))
TW = [(x, y, w) for (x, y), w in product(TABLES, WEIGHTS[2:5])]
EQUAL_TOTALS = [[F(k, 2), 2 - F(k, 2)] for k in range(5)]
GRID = [list(point) for point in product([F(k, 2) for k in range(-4, 5)], repeat=2)]
HALF = F(1, 2)

# By fact id. Each returns the truth values of the true statement and of the false one.
CHECKS = {
    "lasso-diamond": lambda: (
        measure_kink(1, 0) > 0 and all(abs(a) + abs(1 - a) == 1 for a in WEIGHTS[:3]),
        measure_kink(0, 1) > 0,
    ),
    "lasso-selects": lambda: (
        any(z and not fit_single(z, w, 0) for z, w in ZW)
        and not all(any(find_zeros(fit_design(d, w, 0))) for d, w in DW),
        all(any(find_zeros(fit_design(d, w, 0))) for d, w in DW),
    ),
    "lasso-all-zero": lambda: (
        all(not any(fit_design(d, max(map(abs, d[1])), 0)) for d in DESIGNS),
        any(not fit_single(F(1), 0, F(10) ** k) for k in range(30)),
    ),
    "zero-penalty-weight": lambda: (
        all(fit_design(d, 0, 0) == solve_by_elimination(*d) for d in DESIGNS),
        all(not any(fit_design(d, 0, 0)) for d in DESIGNS),
    ),
    "ridge-unique": lambda: (
        sum(not find_kkt_failures(*IDENTICAL_PREDICTORS, 0, 1, beta) for beta in GRID) == 1,
        bool(
            find_kkt_failures(*IDENTICAL_PREDICTORS, 0, 1, fit_design(IDENTICAL_PREDICTORS, 0, 1))
        ),
    ),
    "shrinkage-priors": lambda: (
        all(find_posterior_mode(z) == fit_single(z, 1, 0) for z in ZS),
        all(find_posterior_mode(z) == fit_single(z, 0, 1) for z in ZS),
    ),
    "lasso-sparse-truth": lambda: (
        compute_best_error((6, 0, 0, 0, 0, 0), 1, 0) < compute_best_error((6, 0, 0, 0, 0, 0), 0, 1),
        compute_best_error((1,) * 6, 1, 0) < compute_best_error((1,) * 6, 0, 1),
    ),
    "ridge-norm-falls": lambda: (
        all(
            is_decreasing([compute_dot(b := fit_design(d, 0, w), b) for w in WEIGHTS])
            for d in DESIGNS
        ),
        all(
            is_decreasing([abs(fit_design(d, 0, w)[j]) for w in WEIGHTS])
            for d in DESIGNS
            for j in (0, 1)
        ),
    ),
    "lasso-norm-falls": lambda: (
        all(is_decreasing([sum(map(abs, fit_design(d, w, 0))) for w in WEIGHTS]) for d in DESIGNS),
        all(
            is_decreasing([abs(fit_design(d, F(k, 4), 0)[0]) for k in range(1, 25)])
            for d in DESIGNS
        ),
    ),
    "lasso-training-rss": lambda: (
        all(is_decreasing([compute_rss(x, y, w, 0) for w in reversed(WEIGHTS)]) for x, y in TABLES),
        any(compute_rss(x, y, w, 0) < compute_rss(x, y, 0, 0) for x, y, w in TW),
    ),
    "ridge-beats-least-squares": lambda: (
        compute_ridge_error(1, 1) < compute_ridge_error(0, 1),
        any(compute_rss(x, y, 0, w) < compute_rss(x, y, 0, 0) for x, y, w in TW),
    ),
    "ridge-variance-falls": lambda: (
        all(is_decreasing([g / (g + w) ** 2 for w in WEIGHTS]) for g in WEIGHTS),
        all(is_decreasing([-g / (g + w) ** 2 for w in WEIGHTS]) for g in WEIGHTS),
    ),
    "ridge-biased": lambda: (
        any(fit_single(z, 0, w) != z for z, w in ZW),
        all(fit_single(z, 0, w) == z for z, w in ZW),
    ),
    "ridge-test-error": lambda: (
        compute_ridge_error(0, 1) > compute_ridge_error(1, 1) < compute_ridge_error(40, 1),
        is_decreasing([compute_ridge_error(w, 1) for w in WEIGHTS]),
    ),
    "lasso-budget-rss": refute_claim(
        lambda: (
            not all(
                is_decreasing(
                    [
                        min(compute_objective(*d, 0, 0, b) for b in GRID if sum(map(abs, b)) <= s)
                        for s in WEIGHTS
                    ]
                )
                for d in DESIGNS
            )
        )
    ),
    "ridge-budget-direction": lambda: (
        all(
            is_decreasing([compute_dot(b := fit_design(d, 0, w), b) for w in (1, 2)])
            for d in DESIGNS
        ),
        any(
            is_decreasing([compute_dot(b := fit_design(d, 0, w), b) for w in (2, 1)])
            for d in DESIGNS
        ),
    ),
    "penalty-one-se-rule": lambda: (
        all(chosen >= least for chosen, least in list_one_se_choices()),
        all(chosen == least for chosen, least in list_one_se_choices()),
    ),
    "ridge-units": confirm_claim(
        lambda: any(
            fit_data(x, y, 0, w)[2] != fit_data(rescale_first(x), y, 0, w)[2] for x, y, w in TW
        )
    ),
    "lasso-units": refute_claim(
        lambda: all(
            find_zeros(fit_data(x, y, w, 0)[0])
            == find_zeros(fit_data(rescale_first(x), y, w, 0)[0])
            for x, y, w in TW
        )
    ),
    "least-squares-units": confirm_claim(
        lambda: all(
            fit_data(x, y, 0, 0)[2] == fit_data(rescale_first(x), y, 0, 0)[2] for x, y in TABLES
        )
    ),
    "ridge-linear": lambda: (
        all(
            [2 * b for b in fit_data(x, y, 0, w)[0]] == fit_data(x, [2 * v for v in y], 0, w)[0]
            for x, y, w in TW
        ),
        all(2 * fit_single(z, w, 0) == fit_single(2 * z, w, 0) for z, w in ZW),
    ),
    "objective-scale": lambda: (
        all(fit_data(x, y, 5 * w, 0) == fit_data(x, y, w, 0, F(1, 5)) for x, y, w in TW),
        all(fit_data(x, y, w / 2, 0) == fit_data(x, y, w, 0, F(1, 5)) for x, y, w in TW),
    ),
    "mean-duplicates": confirm_claim(
        lambda: all(
            fit_data(x, y, w, w, F(1, 5))[0] == fit_data(2 * x, 2 * y, w, w, F(1, 10))[0]
            for x, y, w in TW
        )
    ),
    "sum-duplicates": refute_claim(
        lambda: all(fit_data(x, y, w, 0)[0] == fit_data(2 * x, 2 * y, w, 0)[0] for x, y, w in TW)
    ),
    "ridge-shift-response": confirm_claim(
        lambda: all(
            fit_data(x, y, 0, w)[0] == fit_data(x, [v + 7 for v in y], 0, w)[0] for x, y, w in TW
        )
    ),
    "ridge-shift-predictor": refute_claim(
        lambda: any(
            fit_data(x, y, 0, w)[0] != fit_data(rescale_first(x, 1, 7), y, 0, w)[0]
            for x, y, w in TW
        )
    ),
    "lasso-intercept-limit": lambda: (
        all(fit_data(x, y, 10**9, 0)[2] == [sum(y) / 5] * 5 for x, y in TABLES),
        all(not fit_data(x, y, 10**9, 0)[1] for x, y in TABLES),
    ),
    "centered-intercept": lambda: (
        all(
            fit_data([*x, *[(-a, -b) for a, b in x]], [*y, 1, 2, 3, 4, 5], w, w)[1]
            == (sum(y) + 15) / 10
            for x, y, w in TW
        ),
        all(fit_data(x, y, w, 0)[1] == sum(y) / 5 for x, y, w in TW),
    ),
    "lasso-residual-sum": confirm_claim(
        lambda: all(sum(fit_data(x, y, w, 0)[2]) == sum(y) for x, y, w in TW)
    ),
    "ridge-proportional": lambda: (
        all(fit_single(z, 0, w) == z * fit_single(F(1), 0, w) for z, w in ZW),
        all(fit_single(z, w, 0) == z * fit_single(F(1), w, 0) for z, w in ZW),
    ),
    "lasso-translates": lambda: (
        all(abs(z) - abs(b) == w for z, w in ZW if (b := fit_single(z, w, 0))),
        len({z - fit_single(z, 0, 1) for z in ZS if z > 0}) == 1,
    ),
    "ridge-never-selects": refute_claim(
        lambda: any(z and not fit_single(z / 1000, 0, w) for z, w in ZW)
    ),
    "lasso-keeps-sign": refute_claim(lambda: any(z * fit_single(z, w, 0) < 0 for z, w in ZW)),
    "lasso-exit-order": lambda: (
        find_zeros(fit_design((IDENTITY, (1, -5)), 2, 0)) == [True, False],
        any(find_zeros(fit_design((IDENTITY, (1, -5)), w, 0)) == [False, True] for w in WEIGHTS),
    ),
    "orthonormal-separable": lambda: (
        all(fit_design((IDENTITY, (z, 3)), 1, 0)[0] == fit_single(z, 1, 0) for z in ZS),
        any(abs(fit_design((IDENTITY, (z, 3)), 1, 0)[0]) < abs(fit_single(z, 1, 0)) for z in ZS),
    ),
    "orthonormal-ridge-order": lambda: (
        all(is_decreasing([fit_single(z, 0, w) for z in WEIGHTS[::-1]]) for w in WEIGHTS),
        any(
            fit_single(a, 0, w) > fit_single(b, 0, w) for a, b in pairwise(WEIGHTS) for w in WEIGHTS
        ),
    ),
    "islr-lasso-threshold": lambda: (
        all((not fit_by_grid_search(z, 2)) == (abs(z) <= 1) for z in ZS),
        all(not fit_by_grid_search(z, 2) for z in ZS if abs(z) < 2),
    ),
    "islr-ridge-factor": lambda: (
        all(fit_by_grid_search(z, 0, 1) == z / 2 for z in ZS[::6]),
        all(fit_by_grid_search(z, 0, 1) == z / F(3, 2) for z in ZS[::6]),
    ),
    "elastic-net-corners": lambda: (
        all(measure_kink(t, r) > 0 for t, r in product(WEIGHTS, repeat=2)),
        measure_kink(1, 1) == 0,
    ),
    "elastic-net-threshold": lambda: (
        all((not fit_mean_convention(z, w, HALF)) == (abs(z) <= w / 2) for z, w in ZW),
        all(not fit_mean_convention(z, w, HALF) for z, w in ZW if abs(z) < w),
    ),
    "elastic-net-alpha": lambda: (
        all(fit_mean_convention(z, w, 1) == fit_single(z, w, 0) for z, w in ZW),
        all(fit_mean_convention(z, w, 0) == fit_single(z, w, 0) for z, w in ZW),
    ),
    "elastic-net-same-product": lambda: (
        all(
            (not fit_mean_convention(z, w, 1)) == (not fit_mean_convention(z, 2 * w, HALF))
            for z, w in ZW
        ),
        all(fit_mean_convention(z, w, 1) == fit_mean_convention(z, 2 * w, HALF) for z, w in ZW),
    ),
    "elastic-net-half-threshold": lambda: (
        all((not fit_by_grid_search(z, 2, 1)) == (abs(z) <= 1) for z in ZS),
        all((not fit_by_grid_search(z, 2, 1)) == (abs(z) <= 2) for z in ZS),
    ),
    "elastic-net-ridge-weight": lambda: (
        any(fit_single(z, t, r) and not fit_single(z, 2 * t, r) for z, t, r in ZTR),
        any(fit_single(z, t, 0) and not fit_single(z, t, r) for z, t, r in ZTR),
    ),
    "elastic-net-boundary": refute_claim(lambda: any(fit_single(w, w, 1) for w in WEIGHTS)),
    "elastic-net-rescaled-zeros": refute_claim(
        lambda: any(
            find_zeros([(1 + w) * b for b in fit_design(d, 1, w)])
            != find_zeros(fit_design(d, 1, w))
            for d, w in DW
        )
    ),
    "elastic-net-negative-z": lambda: (
        all((not fit_single(F(-3), w, 1)) == (not fit_single(F(3), w, 1)) for w in WEIGHTS),
        all(not fit_single(F(-3), w, 1) for w in WEIGHTS),
    ),
    "elastic-net-predictor-count": lambda: (
        all(fit_design(SINGLE_OBSERVATION, 1, 1)),
        sum(map(bool, fit_design(SINGLE_OBSERVATION, 1, 1))) <= 1,
    ),
    "elastic-net-below-lasso": lambda: (
        all(abs(b) < abs(fit_single(z, t, 0)) for z, t, r in ZTR if (b := fit_single(z, t, r))),
        all(fit_single(z, t, r) == fit_single(z, t, 0) for z, t, r in ZTR),
    ),
    "elastic-net-below-ridge": lambda: (
        all(abs(b) < abs(fit_single(z, 0, r)) for z, t, r in ZTR if (b := fit_single(z, t, r))),
        any(abs(fit_single(z, t, r)) > abs(fit_single(z, 0, r)) for z, t, r in ZTR),
    ),
    "elastic-net-step-order": lambda: (
        all(fit_single(z, t, 0) / (1 + r) == fit_single(z, t, r) for z, t, r in ZTR),
        all(fit_single(z / (1 + r), t, 0) == fit_single(z, t, r) for z, t, r in ZTR),
    ),
    "elastic-net-denominator": lambda: (
        all(
            fit_mean_convention(z, w, HALF) == fit_single(z, w / 2, 0) / (1 + w / 2) for z, w in ZW
        ),
        all(fit_single(z, t, r) == fit_single(z, t, 0) / (1 + r / 2) for z, t, r in ZTR),
    ),
    "elastic-net-rescaled-lasso": lambda: (
        all((1 + r) * fit_single(z, t, r) == fit_single(z, t, 0) for z, t, r in ZTR),
        all((1 + r) * fit_single(z, t, r) == fit_single(z, 0, r) for z, t, r in ZTR),
    ),
    "elastic-net-rescaled-objective": lambda: (
        all(
            compute_objective([[1]], [z], t, r, [(1 + r) * b])
            > compute_objective([[1]], [z], t, r, [b])
            for z, t, r in ZTR
            if (b := fit_single(z, t, r))
        ),
        all((1 + r) * fit_single(z, t, r) == fit_single(z, t, r) for z, t, r in ZTR),
    ),
    "elastic-net-grouping": lambda: (
        all(
            len(set(fit_design(IDENTICAL_PREDICTORS, t, r))) == 1
            for t, r in product(WEIGHTS, repeat=2)
        ),
        any(
            sum(find_zeros(fit_design(IDENTICAL_PREDICTORS, t, r))) == 1
            for t, r in product(WEIGHTS, repeat=2)
        ),
    ),
    "elastic-net-unique": lambda: (
        sum(not find_kkt_failures(*IDENTICAL_PREDICTORS, HALF, HALF, b) for b in GRID) == 1,
        sum(not find_kkt_failures(*IDENTICAL_PREDICTORS, HALF, HALF, b) for b in GRID) > 1,
    ),
    "elastic-net-doubled-z": lambda: (
        all(fit_single(2 * z, t, r) / b > 2 for z, t, r in ZTR if (b := fit_single(z, t, r))),
        any(fit_single(2 * z, t, r) / b == 2 for z, t, r in ZTR if (b := fit_single(z, t, r))),
    ),
    "elastic-net-negative-slope": lambda: (
        all(b == z + w for z, w in ZW if (b := fit_single(z, w, 0)) < 0),
        any(b == z - w for z, w in ZW if (b := fit_single(z, w, 0)) < 0),
    ),
    "lasso-large-z": confirm_claim(
        lambda: any(abs(d[1][1]) > w and not fit_design(d, w, 0)[1] for d, w in DW)
    ),
    "lasso-small-z": refute_claim(
        lambda: all(not fit_design(d, w, 0)[1] for d, w in DW if abs(d[1][1]) < w)
    ),
    "lasso-opposite-sign": confirm_claim(
        lambda: any(d[1][1] * fit_design(d, w, 0)[1] < 0 for d, w in DW)
    ),
    "lasso-separate-thresholding": lambda: (
        all(
            fit_design((IDENTITY, d[1]), w, 0) == [fit_single(z, w, 0) for z in d[1]] for d, w in DW
        ),
        all(
            fit_design(d, w, 0) == [fit_single(z, w, 0) for z in d[1]]
            for d, w in DW
            if d[0][0][0] == 1
        ),
    ),
    "ridge-grouping": lambda: (
        all(len(set(fit_design(IDENTICAL_PREDICTORS, 0, w))) == 1 for w in WEIGHTS),
        all(
            a == b
            for a, b in EQUAL_TOTALS
            if not find_kkt_failures(*IDENTICAL_PREDICTORS, 1, 0, [a, b])
        ),
    ),
    "lasso-reentry": refute_claim(
        lambda: all(
            is_decreasing([bool(fit_design(d, F(k, 4), 0)[0]) for k in range(1, 25)])
            for d in DESIGNS
        )
    ),
    "ridge-sign-change": confirm_claim(
        lambda: any(
            fit_design(d, 0, WEIGHTS[0])[1] * fit_design(d, 0, WEIGHTS[-1])[1] < 0 for d in DESIGNS
        )
    ),
    "lasso-null-test": confirm_claim(
        lambda: all(any(fit_design(d, w, 0)) == (max(map(abs, d[1])) > w) for d, w in DW)
    ),
    "lasso-not-unique": lambda: (
        sum(not find_kkt_failures(*IDENTICAL_PREDICTORS, 1, 0, beta) for beta in GRID) > 1,
        sum(not find_kkt_failures(*IDENTICAL_PREDICTORS, 1, 0, beta) for beta in GRID) == 1,
    ),
    "lasso-same-fitted-values": confirm_claim(
        lambda: (
            len({sum(b) for b in GRID if not find_kkt_failures(*IDENTICAL_PREDICTORS, 1, 0, b)})
            == 1
        )
    ),
    "lasso-convex": refute_claim(
        lambda: any(
            2 * compute_objective(*d, 1, 0, [(u + v) / 2 for u, v in zip(a, b, strict=True)])
            > compute_objective(*d, 1, 0, a) + compute_objective(*d, 1, 0, b)
            for d in DESIGNS
            for a, b in zip(GRID, GRID[7:], strict=False)
        )
    ),
    "kkt-sufficient": lambda: (
        all(
            b == fit_design(d, w, 0)
            for d, w in DW
            for b in GRID
            if not find_kkt_failures(*d, w, 0, b)
        ),
        all(not any(fit_design(d, w, 0)) for d, w in DW),
    ),
    "kkt-zero-condition": lambda: (
        all(c <= w for b, c, w in list_residuals() if not b),
        all(c == w for b, c, w in list_residuals() if not b),
    ),
    "kkt-nonzero-condition": lambda: (
        all(c == w for b, c, w in list_residuals() if b),
        any(c > w for b, c, w in list_residuals() if b),
    ),
    "descent-one-sweep": lambda: (
        all(run_sweep(IDENTITY, d[1], w) == fit_design((IDENTITY, d[1]), w, 0) for d, w in DW),
        all(run_sweep(*d, w) == fit_design(d, w, 0) for d, w in DW if d[0][0][0] == 1),
    ),
}


@pytest.mark.parametrize("fact_id", CHECKS)
def test_computation_agrees_with_the_bank(fact_id):
    assert CHECKS[fact_id]() == (True, False)


def test_every_check_has_a_fact_and_most_facts_have_a_check():
    fact_ids = {fact.id for fact in load_concept_bank("shrinkage").facts}
    assert CHECKS.keys() <= fact_ids
    assert len(CHECKS) >= 0.9 * len(fact_ids)
