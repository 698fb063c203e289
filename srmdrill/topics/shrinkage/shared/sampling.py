"""Hand-sized penalties, Gram matrices and correlations, and the scenarios that use them."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, product
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import LEVELS, Sampler, Scenario, VariantSpec
from srmdrill.core.misconception import Misconception
from srmdrill.core.part import Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import NumberType, get_entries
from srmdrill.core.sampling import (
    SampleRejectedError,
    parse_numbers,
    reject_unless,
    sample_between,
    sample_sign,
)
from srmdrill.numeric.linear_algebra import (
    compute_dot_product,
    is_diagonally_dominant,
    replace_diagonal,
)
from srmdrill.numeric.scalars import (
    ONE,
    ZERO,
    Matrix,
    Rational,
    Real,
    Vector,
    compute_sign,
    has_decimal_places,
)
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.penalty import Penalty

TWENTIETH = Rational(1, 20)
CONVENTIONS = ("mean", "sum", "islr")
WITH_L1 = ("elastic-net", "lasso")
ELASTIC_NET, LASSO, RIDGE = ("elastic-net",), ("lasso",), ("ridge",)
MAIN_WEIGHT_ERRORS = (m.LAMBDA_AS_THRESHOLD, m.UNHALVED_THRESHOLD, m.NO_DENOMINATOR)
WEIGHT_ERRORS = (*MAIN_WEIGHT_ERRORS, m.HALVED_RIDGE, m.ALPHA_SWAPPED)

_MAX_DENOMINATOR = 100
# An intermediate number, such as a residual correlation, may be less tidy than a coefficient.
MAX_INTERMEDIATE_DENOMINATOR = 250
_SMALLEST_ANSWER = Rational(1, 100)
_LAMBDAS = parse_numbers("0.1 0.2 0.25 0.3 0.4 0.5 0.6 0.75 0.8 1 1.2 1.25 1.5 2")
# Without 0.5, which would hide a swap of α and 1 − α.
_ALPHAS = parse_numbers("0.2 0.25 0.3 0.4 0.6 0.7 0.75 0.8 0.9")
_L1_WEIGHTS = parse_numbers("0.2 0.3 0.4 0.5 0.6 0.8 1 1.2 1.4 1.5 1.6 1.8 2 2.4 3 4")
_RIDGE_WEIGHTS = parse_numbers("0.1 0.2 0.25 0.3 0.4 0.5 0.6 0.75 0.8 1 1.5 2 3")
_CORRELATIONS = {
    2: parse_numbers("0.2 0.25 0.3 0.4 0.5 0.5 0.5 0.6 0.75 0.8"),
    3: parse_numbers("0 0.2 0.25 0.3 0.4 0.5 0.5"),
}
_WEIGHT_GRIDS = (
    parse_numbers("0.01 0.02 0.05 0.1 0.2 0.5 1 2 5 10 20 50 100"),
    parse_numbers("0.25 0.5 1 2 4 8 16 32 64"),
    parse_numbers("0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1"),
)
_SCALES = parse_numbers("1 1.5 2 3")


def declare_scenario(
    sample_parameters: Sampler,
    name: str,
    *targets: Misconception,
    penalties: tuple[str, ...] = WITH_L1,
    conventions: tuple[str, ...] = CONVENTIONS,
    levels: tuple[str, ...] = LEVELS,
    is_acceptable: Callable[[Problem], bool] | None = None,
    weight: int = 1,
) -> Scenario:
    options = frozendict(penalty=penalties, convention=conventions)
    return Scenario(name, sample_parameters, targets, levels, options, is_acceptable, weight)


def declare_ridge_scenarios(
    sample_parameters: Sampler, *targets: Misconception, islr_weight: int
) -> list[Scenario]:
    """The textbook gives ridge regression as much attention as the lasso."""
    return [
        declare_scenario(
            sample_parameters,
            "ridge",
            *targets,
            penalties=RIDGE,
            conventions=conventions,
            weight=weight,
        )
        for conventions, weight in ((("mean", "sum"), 1), (("islr",), islr_weight))
    ]


def declare_rescale_scenario(sample_parameters: Sampler) -> Scenario:
    def sample_rescaled(rng: Random, spec: VariantSpec) -> ParameterTable:
        return sample_parameters(rng, spec) | {"rescale": True}

    return declare_scenario(
        sample_rescaled,
        "rescale",
        m.RESCALED,
        penalties=ELASTIC_NET,
        conventions=("sum",),
        levels=LEVELS[1:],
    )


def is_tidy(value: Real, max_denominator: int = _MAX_DENOMINATOR) -> bool:
    return not value or (
        Rational(value).denominator <= max_denominator and abs(value) >= _SMALLEST_ANSWER
    )


def is_hand_sized(problem: Problem) -> bool:
    for part in problem.parts.values():
        if part.response_type.is_numeric:
            is_intermediate = (
                isinstance(part.response_type, NumberType) and part.role is not Role.FINAL
            )
            limit = MAX_INTERMEDIATE_DENOMINATOR if is_intermediate else _MAX_DENOMINATOR
            if not all(is_tidy(entry, limit) for entry in get_entries(problem.key[part.name])):
                return False
    return True


def sample_penalty(rng: Random, spec: VariantSpec, places: int = 1) -> Penalty:
    """One whose threshold and ridge weight have at most `places` decimal places."""
    return rng.choice(list_penalties(spec.options["convention"], spec.options["penalty"], places))


@cache
def list_penalties(convention: str, penalty_type: str, places: int) -> list[Penalty]:
    if convention == "mean":
        alphas = {"lasso": (ONE,), "ridge": (ZERO,)}.get(penalty_type, _ALPHAS)
        penalties = [Penalty(convention, *pair) for pair in product(_LAMBDAS, alphas)]
    else:
        l1_weights = (ZERO,) if penalty_type == "ridge" else _L1_WEIGHTS
        ridge_weights = (ZERO,) if penalty_type == "lasso" else _RIDGE_WEIGHTS
        penalties = [
            Penalty.from_weights(convention, *pair) for pair in product(l1_weights, ridge_weights)
        ]
    return [
        p
        for p in penalties
        if has_decimal_places(p.threshold, places) and has_decimal_places(p.ridge_weight, places)
    ]


def sample_weight_grid(rng: Random, count: int) -> tuple[Rational, ...]:
    """Consecutive values from a grid that a cross-validation might search."""
    grid = rng.choice(_WEIGHT_GRIDS)
    return grid[rng.randint(0, len(grid) - count) :][:count]


def sample_gram(
    rng: Random, size: int, is_negative: bool = False, has_unequal_scales: bool = False
) -> Matrix:
    """A positive definite G in which the first and last predictors are correlated."""
    rows: list[list[Real]] = [[ONE] * size for _ in range(size)]
    for j, k in combinations(range(size), 2):
        rows[j][k] = rows[k][j] = rng.choice(_CORRELATIONS[size])
    if is_negative:
        rows[0][-1] = rows[-1][0] = -rows[0][-1]
    gram = tuple(map(tuple, rows))
    if has_unequal_scales:
        scales = rng.choices(_SCALES, k=size)
        reject_unless(len(set(scales)) > 1)
        gram = replace_diagonal(gram, scales)
    # A dominant diagonal makes it definite, and avoids tiny determinants.
    reject_unless(gram[0][-1] and is_diagonally_dominant(gram))
    return gram


def sample_z(
    rng: Random,
    hessian: Matrix,
    threshold: Real,
    beta: Sequence[Real],
    boundary_index: int | None = None,
) -> Vector:
    """A tidy z whose minimizer is `beta`. The zero at `boundary_index` passes with equality."""
    return tuple(
        [
            sample_z_entry(rng, row, threshold, beta, j, j == boundary_index)
            for j, row in enumerate(hessian)
        ]
    )


def sample_z_entry(
    rng: Random,
    hessian_row: Vector,
    threshold: Real,
    beta: Sequence[Real],
    j: int,
    is_boundary: bool = False,
) -> Real:
    """A tidy zⱼ for which `beta` satisfies the KKT condition of coefficient `j`."""
    explained = compute_dot_product(hessian_row, beta)
    if beta[j] or is_boundary:
        value = explained + threshold * (compute_sign(beta[j]) or sample_sign(rng))
    else:
        value = sample_between(rng, explained - threshold, explained + threshold, TWENTIETH)
    reject_unless(value and has_decimal_places(value, 2))
    return value


def sample_above_threshold(rng: Random, penalty: Penalty, step: Rational) -> Real:
    """A positive z that gives a tidy coefficient when G = I."""
    threshold, denominator = penalty.threshold, 1 + penalty.ridge_weight
    for _ in range(8):
        value = sample_between(rng, threshold, threshold + 3, step)
        if is_tidy((value - threshold) / denominator):
            return value
    raise SampleRejectedError


def sample_below_threshold(rng: Random, penalty: Penalty, step: Rational) -> Real:
    return sample_between(
        rng, 0, penalty.threshold, step if penalty.threshold > 2 * step else TWENTIETH
    )
