"""Choosing among candidate fits: by the penalized objective, or by RSS within a budget."""

from functools import partial
from itertools import product
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula, typeset_expression
from srmdrill.core.kind import LEVELS, ProblemKind, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import (
    COUNT,
    OPTION_LETTERS,
    OptionType,
    Value,
    VectorType,
    get_entries,
    get_vector_type,
)
from srmdrill.core.sampling import sample_sign
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Content, compose_prose
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import compute_dot_product, compute_l1_norm, compute_sum
from srmdrill.numeric.scalars import HALF, Matrix, Rational, Real, Vector, has_decimal_places
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared import sampling
from srmdrill.topics.shrinkage.shared.penalty import PenalizedForm, ShrinkageForm

_NOTATION = {
    "P[i]": "penalty",
    "Q[i]": "objective",
    "RSS[i]": "RSS",
    "A[i]": "norm1(beta)",
    "S[i]": "norm(beta)^2",
}
_ISLR_NOTATION = _NOTATION | {"A[i]": "sum(abs(beta[j]))", "S[i]": "sum(beta[j]^2)"}
PENALTIES = {
    "mean": Formula(
        "P[i] = lambda*(alpha*A[i] + (1 - alpha)*S[i]/2)",
        notation=_NOTATION,
        misconceptions={m.ALPHA_SWAPPED: "lambda*((1 - alpha)*A[i] + alpha*S[i]/2)"},
    ),
    "sum": Formula("P[i] = lambda_1*A[i] + lambda_2*S[i]", notation=_NOTATION),
    "lasso": Formula("P[i] = lambda*A[i]", notation=_ISLR_NOTATION),
    "ridge": Formula("P[i] = lambda*S[i]", notation=_ISLR_NOTATION),
}
MEAN_OBJECTIVE = Formula("Q[i] = RSS[i]/(2*n) + P[i]", notation=_NOTATION)
SUM_OBJECTIVE = Formula("Q[i] = RSS[i] + P[i]", notation=_NOTATION)


def compute_norms(trace: Trace, beta: Vector) -> tuple[Real, Real]:
    """The sum of the absolute values, and the sum of the squares."""
    is_signed = min(beta) < 0 and trace.has_misconception(m.SIGNED_NORM)
    norms = (
        compute_sum(beta) if is_signed else compute_l1_norm(beta),
        compute_dot_product(beta, beta),
    )
    return (norms[1], norms[0]) if trace.has_misconception(m.NORM_SWAPPED) else norms


class Fits(PenalizedForm):
    fits: Matrix = declare_parameter("the candidate coefficients, a row for each fit", max_length=5)
    rss: Vector = declare_parameter("each fit’s residual sum of squares", symbol="RSS", ge=0)
    n: int = declare_parameter("the number of observations (mean)", default=0, ge=1, le=10**9)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("rss", self.rss, len(self.fits))
        if self.convention == "mean" and not self.n:
            raise self.build_missing_error("n", self.table)

    def list_parts(self) -> list[Part]:
        vector = VectorType(tuple(OPTION_LETTERS[: len(self.fits)].lower()), bounds=(0, None))
        options = OptionType(tuple([compose_prose(t"`beta = {fit}`") for fit in self.fits]))
        return [
            Part(
                "penalties",
                "Calculate each fit’s penalty: the objective without its RSS term.",
                "the penalties",
                vector,
            ),
            Part("objectives", "Calculate each fit’s objective.", "the objectives", vector),
            Part("best", "Determine which fit has the least objective.", "", options, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        data = (
            t"the same `n = {self.n}` observations"
            if self.convention == "mean"
            else "the same data"
        )
        rows = zip(OPTION_LETTERS, self.fits, self.rss, strict=False)
        return [
            *self.write_objective(t"These candidates were fitted to {data}:"),
            Table(["Fit", t"`beta`", "RSS"], rows),
        ]

    def compute_solution(self, trace: Trace) -> None:
        count = len(self.fits)
        absolutes, squares = zip(*[compute_norms(trace, fit) for fit in self.fits], strict=True)
        trace.begin_section(
            "Penalties",
            "The L1 term adds absolute values, and the ridge term adds squares.",
        )
        trace.explain(
            t"Fit A has `sum(abs(beta[j])) = {absolutes[0]}` and "
            t"`sum(beta[j]^2) = {squares[0]}`, so:"
        )
        formula = PENALTIES[self.islr_penalty or self.convention]
        penalties = trace.apply_elementwise(formula, count, "penalties", 1, A=absolutes, S=squares)
        trace.begin_section("Objectives", "Add the RSS term to the penalty.")
        objectives = trace.apply_elementwise(
            MEAN_OBJECTIVE if self.convention == "mean" else SUM_OBJECTIVE, count, "objectives", 1
        )
        header: list[Content] = [
            "Fit",
            t"`sum(abs(beta[j]))`",
            t"`sum(beta[j]^2)`",
            "Penalty",
            "RSS",
            "Objective",
        ]
        trace.explain("The other fits are treated in the same way.")
        trace.add_table(
            header,
            zip(OPTION_LETTERS, absolutes, squares, penalties, self.rss, objectives, strict=False),
        )
        trace.set_hints(idea="The best fit trades RSS against the penalty.")
        scores = self.rss if trace.has_misconception(m.RSS_ONLY) else objectives
        trace.record_part(
            "best",
            trace.select_minimum(
                scores, "objective", [f"fit {letter}" for letter in OPTION_LETTERS]
            ),
        )


class Budget(ShrinkageForm):
    grid: Matrix = declare_parameter(
        "RSS, with a row for each value of β₁ and a column for each of β₂"
    )
    beta1: Vector = declare_parameter("the values of β₁")
    beta2: Vector = declare_parameter("the values of β₂")
    budget: Rational = declare_parameter("the budget", ge=0)
    penalty: Literal["lasso", "ridge"] = declare_parameter("lasso or ridge")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("beta1", self.beta1, len(self.grid))
        require_length("beta2", self.beta2, len(self.grid[0]))
        values = [rss for row in self.grid for rss in row]
        self.rss: dict[Vector, Real] = dict(
            zip(product(self.beta1, self.beta2), values, strict=True)
        )
        if len(self.rss) < len(values):
            raise InputError("beta1 or beta2 repeats a value. List each once.")
        self.norm = typeset_expression(
            "abs(beta_1) + abs(beta_2)" if self.penalty == "lasso" else "beta_1^2 + beta_2^2"
        )

    def list_parts(self) -> list[Part]:
        return [
            Part(
                "feasible",
                "Calculate the number of cells that are within the budget.",
                "the number of cells",
                COUNT,
                tolerance=EXACT,
            ),
            Part(
                "beta",
                t"Determine the best `(beta_1, beta_2)` within the budget.",
                t"`(beta_1, beta_2)`",
                get_vector_type(2),
                Role.FINAL,
            ),
        ]

    def list_possible_answers(self, part_name: str) -> list[Value]:
        return list(self.rss) if part_name == "beta" else []

    def write_statement(self) -> list[Block]:
        method = "The lasso" if self.penalty == "lasso" else "Ridge regression"
        text = (
            t"{method} is fitted in its budget form, with `{self.norm} <= {self.budget}`. The "
            t"table gives RSS for the only coefficients that are considered."
        )
        rows: list[tuple[Content, ...]] = [
            (t"`beta_1 = {value}`", *row) for value, row in zip(self.beta1, self.grid, strict=True)
        ]
        return [
            Paragraph(text),
            Table(["RSS", *(t"`beta_2 = {value}`" for value in self.beta2)], rows),
        ]

    def compute_solution(self, trace: Trace) -> None:
        costs = {cell: compute_norms(trace, cell)[self.penalty == "ridge"] for cell in self.rss}
        is_strict = trace.has_misconception(m.OPEN_BUDGET)
        cells = [
            cell
            for cell, cost in costs.items()
            if cost < self.budget or (cost == self.budget and not is_strict)
        ]
        rule = t"A cell is allowed when `{self.norm} <= {self.budget}`, equality included."
        trace.begin_section("Budget", t"{rule} The allowed cells are:")
        trace.add_table(
            [t"`(beta_1, beta_2)`", self.norm, "RSS"],
            ((cell, costs[cell], self.rss[cell]) for cell in cells),
        )
        first = next(iter(costs))
        trace.set_hints(
            "Go cell by cell. RSS plays no part yet.",
            rule,
            t"The cell {first} uses {costs[first]}.",
        )
        trace.record_part("feasible", Rational(len(cells)))
        cells = list(costs) if trace.has_misconception(m.RSS_ONLY) else cells
        if not cells:
            raise NoResultError("no cell is within the budget")
        trace.set_hints(idea="Cross out the cells that exceed the budget.")
        trace.record_part(
            "beta",
            cells[
                trace.select_minimum(
                    [self.rss[cell] for cell in cells], "RSS within the budget", cells
                )
            ],
        )


def sample_fits(rng: Random, spec: VariantSpec) -> ParameterTable:
    """RSS rises with the squared distance from a least-squares fit, as it does on real data."""
    penalty, center = sampling.sample_penalty(rng, spec), rng.choices((2, 3, 4), k=spec.size)
    signs = [1 if spec.level == "easy" else sample_sign(rng) for _ in center]
    sizes = rng.sample(
        list(product(*[range(maximum + 1) for maximum in center])), len(OPTION_LETTERS)
    )
    n = rng.choice((5, 10, 25, 50)) if penalty.convention == "mean" else 0
    curvature = [rng.choice((1, 2, 3)) * (Rational(n, 5) or HALF) for _ in center]
    least_rss = rng.randrange(4, 20) * (n // 5 or 1)
    distances = [[Rational(c - b) ** 2 for c, b in zip(center, fit, strict=True)] for fit in sizes]
    fits = [[sign * b for sign, b in zip(signs, fit, strict=True)] for fit in sizes]
    rss = [least_rss + compute_dot_product(curvature, row) for row in distances]
    return {"fits": fits, "rss": rss, **penalty.build_table(), **({"n": n} if n else {})}


def sample_budget(rng: Random, spec: VariantSpec) -> ParameterTable:
    side, starts = (3, (0,)) if spec.level == "easy" else (4, (0, 0, -1, -2, -3))
    axes = [list(range(start, start + side)) for start in rng.choices(starts, k=2)]
    centers = [max(axis, key=abs) + Rational(rng.randint(-2, 2), 2) for axis in axes]
    a = 4 * rng.randint(1, 3)
    b = 4 * rng.randint(-1, 1)
    c = 4 * rng.randint(1, 3)
    least_rss = rng.randrange(10, 60)
    rows, columns = (
        [value - center for value in axis] for axis, center in zip(axes, centers, strict=True)
    )
    grid = [[least_rss + a * u * u + b * u * v + c * v * v for v in columns] for u in rows]
    budget = rng.choice((2, 3, 4) if spec.options["penalty"] == "lasso" else (2, 4, 5, 8, 9))
    return {"grid": grid, "beta1": axes[0], "beta2": axes[1], "budget": budget, **spec.options}


def has_clear_minimum(problem: Problem) -> bool:
    least, second, *_ = objectives = sorted(get_entries(problem.key["objectives"]))
    return second - least >= sampling.TWENTIETH and all(
        has_decimal_places(value, 2) for value in objectives
    )


_declare = partial(sampling.declare_scenario, sample_fits, is_acceptable=has_clear_minimum)
_declare_budget = partial(sampling.declare_scenario, sample_budget)
KIND = ProblemKind(
    name="compare",
    summary="Pick the best candidate fit, by the penalized objective or by RSS within a budget.",
    reference="ISLR 6.2.2",
    forms=(Fits, Budget),
    scenarios=(
        _declare("fits", m.RSS_ONLY),
        _declare("signs", m.SIGNED_NORM, m.RSS_ONLY, penalties=sampling.LASSO, levels=LEVELS[1:]),
        _declare("ridge", m.RSS_ONLY, m.NORM_SWAPPED, penalties=sampling.RIDGE),
        _declare_budget("lasso budget", m.RSS_ONLY, m.OPEN_BUDGET, penalties=sampling.LASSO),
        _declare_budget("ridge budget", m.RSS_ONLY, m.NORM_SWAPPED, penalties=sampling.RIDGE),
    ),
    sizes=((2,), (2,), (3,)),
    is_acceptable=sampling.is_hand_sized,
)
