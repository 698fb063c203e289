"""The residual sum of squares of a split, and the search for the best split on one predictor."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import require_length
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.prose import Content, format_plain
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_node
from srmdrill.expression.nodes import Number
from srmdrill.numeric.formatting import format_rounded, is_short_decimal
from srmdrill.numeric.linear_algebra import compute_dot_product, compute_sum
from srmdrill.numeric.scalars import ZERO, Rational, Real, Vector
from srmdrill.topics.trees.shared.settings import PREDICTORS
from srmdrill.topics.trees.shared.structure import GRID_SIZE

_MIN_RSS_RATIO = Rational(21, 20)
MSES_ADDED = define_misconception(
    "split-mses-added",
    "Adding the mean squared errors of two nodes",
    "added the two nodes’ mean squared errors",
    "Add the sums of squares, so that every observation counts equally.",
    affects_final_answer=False,
    priority=1,
)
PARENT_MEAN = define_misconception(
    "split-parent-mean",
    "Measuring residuals from the parent’s mean",
    "measured every residual from the mean of the unsplit node",
    "After a split, each child predicts the mean of its own observations.",
)
LEFT_MEAN = Formula(
    "y_bar_L = sum(y[i], i in left)/n_L",
    title="Prediction of a node",
    reason="A node predicts the mean of its responses, which minimizes their squared error.",
)
RIGHT_MEAN = Formula("y_bar_R = sum(y[i], i in right)/n_R")
RESIDUAL_MEANS = (
    Formula("r_bar_L = sum(r[i], i in left)/n_L", reason="Each leaf predicts its mean residual."),
    Formula("r_bar_R = sum(r[i], i in right)/n_R"),
)
LEFT_RSS = Formula(
    "RSS_L = sum((y[i] - y_bar_L)^2, i in left)",
    title="Residual sum of squares of a node",
    reason="Each response is compared with the prediction of its own node.",
)
RIGHT_RSS = Formula("RSS_R = sum((y[i] - y_bar_R)^2, i in right)")
SPLIT_RSS = Formula(
    "RSS = RSS_L + RSS_R",
    title="Residual sum of squares of a split",
    reason="Every observation is in exactly one of the two nodes.",
    misconceptions={MSES_ADDED: "RSS_L/n_L + RSS_R/n_R"},
)
MIDPOINT = Formula(
    "s = (x_L + x_R)/2",
    title="Split point",
    reason="Every cut between two neighboring values makes the same nodes, so take the midpoint.",
)
CANDIDATE_HEADER = (t"`y_bar_L`", t"`y_bar_R`", t"`RSS_L`", t"`RSS_R`", t"`RSS`")
_RESIDUAL_HEADER = (t"`r_bar_L`", t"`r_bar_R`", *CANDIDATE_HEADER[2:])


def validate_data(x: Vector, y: Vector) -> None:
    require_length("y", y, len(x))
    if len(set(x)) < 2:
        raise InputError("x needs at least two distinct values, or no split is possible.")


def round_cell(value: Real) -> Content:
    """A decimal, since fractions in a column are hard to compare."""
    return build_node(value) if is_short_decimal(value) else Number(value, format_rounded(value))


def compute_node_means(
    trace: Trace, x: Vector, y: Vector, cut_point: Real, has_residuals: bool = False
) -> tuple[Real, Real]:
    """With `has_residuals`, the formulas print `y` as residuals."""
    left = tuple([i for i, value in enumerate(x) if value < cut_point])
    right = tuple([i for i, value in enumerate(x) if value >= cut_point])
    if not left or not right:
        raise NoResultError("a split leaves a node empty")
    trace.set_variables(y=y, r=y, left=left, right=right, n_L=len(left), n_R=len(right))
    formulas = RESIDUAL_MEANS if has_residuals else (LEFT_MEAN, RIGHT_MEAN)
    return trace.apply_formula(formulas[0]), trace.apply_formula(formulas[1])


def evaluate_split(trace: Trace, x: Vector, y: Vector, cut_point: Real) -> Vector:
    """Returns the values under CANDIDATE_HEADER."""
    means = compute_node_means(trace, x, y, cut_point)
    return *means, *map(trace.apply_formula, (LEFT_RSS, RIGHT_RSS, SPLIT_RSS))


def find_best_cut(
    trace: Trace, x: Vector, y: Vector, part: str = "", has_residuals: bool = False
) -> Real:
    """`x` must have two distinct values. The candidates are shown as a table."""
    neighbors = list(pairwise(sorted(set(x))))
    with trace.hide_steps():
        cuts = [trace.apply_formula(MIDPOINT, x_L=low, x_R=high) for low, high in neighbors]
        rows = [evaluate_split(trace, x, y, high) for _, high in neighbors]
    labels = [f"the cut at {format_plain(cut)}" for cut in cuts] if trace.is_recording else []
    trace.add_table(
        [t"Cut `s`", *(_RESIDUAL_HEADER if has_residuals else CANDIDATE_HEADER)],
        ((cut, *map(round_cell, row)) for cut, row in zip(cuts, rows, strict=True)),
    )
    low, high = neighbors[trace.select_minimum([row[-1] for row in rows], "RSS", labels)]
    return trace.apply_formula(MIDPOINT, part, x_L=low, x_R=high)


def has_clear_minimum(values: Sequence[Real]) -> bool:
    least, second, *_ = sorted(values)
    return least > 0 and second > least * _MIN_RSS_RATIO


def fit_stump(x: Vector, y: Vector, requires_margin: bool = False) -> tuple[Real, Real, Real]:
    """For samplers: the best cut point and the two means, from running totals for speed."""
    pairs = sorted(zip(x, y, strict=True))
    total, square_total = compute_sum(y), compute_dot_product(y, y)
    left_total: Real = ZERO
    candidates = []
    for count, ((low, response), (high, _)) in enumerate(pairwise(pairs), 1):
        left_total += response
        left, right = left_total / count, (total - left_total) / (len(y) - count)
        rss = square_total - left * left_total - right * (total - left_total)
        if low < high:
            candidates.append((rss, (low + high) / 2, left, right))
    if requires_margin:
        reject_unless(has_clear_minimum([candidate[0] for candidate in candidates]))
    return min(candidates)[1:]


def sample_predictor(rng: Random, setting_name: str, count: int, index: int = 0) -> Vector:
    """Distinct integers in ascending order."""
    _, start, step = PREDICTORS[setting_name][index]
    values = rng.sample(range(start + step // 2, start + GRID_SIZE * step), count)
    return tuple(map(Rational, sorted(values)))


def sample_responses(rng: Random, ranks: Sequence[int]) -> Vector:
    """Integers that tend to increase with `ranks`."""
    base, slope = rng.randint(3, 12), rng.randint(1, 3)
    return tuple([Rational(base + slope * rank + rng.randint(0, 7)) for rank in ranks])
