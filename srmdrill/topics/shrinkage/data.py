"""From a table of x and y to the slopes and the unpenalized intercept."""

from functools import cache, partial
from itertools import product
from math import sumprod
from operator import mul
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula, Notation
from srmdrill.core.kind import EASY, HARD, LEVELS, ProblemKind, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import get_entries, get_vector_type
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Table
from srmdrill.document.prose import Content, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.functions import soft_threshold
from srmdrill.numeric.linear_algebra import compute_dot_product, compute_mean, transpose_matrix
from srmdrill.numeric.scalars import ONE, ZERO, Matrix, Rational, Real, Vector
from srmdrill.topics.shrinkage.shared import method, sampling
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.design import MAX_SYSTEM_DIGIT_COUNT, write_design
from srmdrill.topics.shrinkage.shared.fit_form import FitForm, declare_rescale
from srmdrill.topics.shrinkage.shared.solver import minimize_objective

MAX_ROW_COUNT = 10_000
MAX_CELL_COUNT = 50_000
_PRODUCT_SUM = "sum(x[i,j]*y[i], i)"
PRODUCTS = {
    "mean": Formula(f"z[j] = {_PRODUCT_SUM}/n", misconceptions={m.SUM_CONVENTION: _PRODUCT_SUM}),
    "sum": Formula(
        f"z[j] = {_PRODUCT_SUM}", misconceptions={m.MEAN_CONVENTION: f"{_PRODUCT_SUM}/n"}
    ),
}
INTERCEPT = Formula(
    "beta_hat_0 = y_bar - sum(x_bar[j]*beta_hat[j], j)",
    caption="Intercept",
    misconceptions={m.MEAN_AS_INTERCEPT: "y_bar"},
)
# PENALIZED_INTERCEPT shrinks the intercept afterward. This fits a column of ones like any other.
_PENALIZED_ONES = m.PENALIZED_INTERCEPT.derive_variant()


def _compute_gram(columns: Matrix, scale: Real) -> Matrix:
    return tuple([tuple([scale * compute_dot_product(a, b) for b in columns]) for a in columns])


class Data(FitForm):
    x: Matrix = declare_parameter(
        "the predictors, a row for each observation", max_length=MAX_ROW_COUNT
    )
    y: Vector = declare_parameter("the responses", max_length=MAX_ROW_COUNT)
    intercept: bool = declare_parameter(
        "whether the model has an unpenalized intercept", default=True
    )
    rescale: bool = declare_rescale()

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("y", self.y, len(self.x))
        if (cell_count := len(self.x) * len(self.x[0])) > MAX_CELL_COUNT:
            raise InputError(f"x has {cell_count:,} values, past the limit of {MAX_CELL_COUNT:,}.")
        # The products in G and z have twice as many digits as x and y.
        self.validate_system_digit_count("x, y", (*self.x, self.y), MAX_SYSTEM_DIGIT_COUNT // 2)
        columns = (*transpose_matrix(self.x), self.y)
        self.means = tuple([compute_mean(column) if self.intercept else ZERO for column in columns])
        self.centered = tuple(
            [tuple([v - mean for v in c]) for c, mean in zip(columns, self.means, strict=True)]
        )
        self.scale = Rational(1, len(self.y)) if self.convention == "mean" else ONE
        self.gram = _compute_gram(self.centered[:-1], self.scale)
        self.z = tuple(
            [self.scale * compute_dot_product(c, self.centered[-1]) for c in self.centered[:-1]]
        )

    def get_notation(self) -> Notation:
        x = "x" if self.size == 1 else "x[j]"
        notation = {_PRODUCT_SUM: f"sum({x}*y)"}
        if self.size == 1:
            notation["sum(x_bar[j]*beta_hat[j], j)"] = "x_bar*beta_hat"
        return super().get_notation() | notation

    def list_parts(self) -> list[Part]:
        z, noun = self.typeset_expression("z[j]"), "slope" if self.size == 1 else "slopes"
        source = ", from the centered data" * self.intercept
        prompt = t"Calculate {z}{' for each predictor' * (self.size > 1)}{source}."
        intercept = (
            t"Calculate the intercept `beta_hat_0` that goes with the "
            t"{'rescaled ' * self.rescale}{noun}."
        )
        return [
            Part("z", prompt, t"{self.typeset_expression('z')}", get_vector_type(self.size)),
            self.declare_threshold_part(),
            self.declare_denominator_part(),
            self.declare_estimate_part(noun),
            *[Part("intercept", intercept, t"`beta_hat_0`", role=Role.RESULT)] * self.intercept,
        ]

    def _list_headings(self) -> list[Content]:
        return (
            [t"`x`", t"`y`"]
            if self.size == 1
            else [*(t"`x[{j}]`" for j in range(self.size)), t"`y`"]
        )

    def write_statement(self) -> list[Block]:
        model = (
            "an unpenalized intercept, and the predictors are not scaled"
            if self.intercept
            else "no intercept"
        )
        names = (
            t"`G = X^T*X/n` and `z = X^T*y/n`"
            if self.convention == "mean"
            else t"`G = X^T*X` and `z = X^T*y`"
        )
        definition = (
            ""
            if self.convention == "islr"
            else t" Write {names}{', after centering' * self.intercept}."
        )
        return [
            *self.write_objective(
                t"The model has {model}.{definition} You are given `n = {len(self.y)}` "
                t"observations:"
            ),
            Table(
                self._list_headings(), [(*row, y) for row, y in zip(self.x, self.y, strict=True)]
            ),
        ]

    def compute_solution(self, trace: Trace) -> None:
        self._compute_products(trace)
        threshold = method.apply_threshold(self, trace)
        method.apply_denominators(self, trace)
        if self.intercept and trace.has_misconception(_PENALIZED_ONES):
            columns = ((ONE,) * len(self.y), *transpose_matrix(self.x))
            hessian = self.penalty.build_hessian(_compute_gram(columns, self.scale))
            z = tuple([self.scale * compute_dot_product(column, self.y) for column in columns])
            intercept, *slopes = minimize_objective(hessian, z, threshold)
            method.record_estimate(self, trace, tuple(slopes))
            trace.record_part("intercept", intercept)
            return
        beta = method.record_estimate(
            self, trace, method.fit_coefficients(self, trace, range(self.size), "Slopes")
        )
        if self.intercept:
            trace.begin_section(
                "Intercept", "The intercept is not penalized, so the fit passes through the means."
            )
            intercept = trace.apply_formula(
                INTERCEPT, beta_hat=beta, x_bar=self.means[:-1], y_bar=self.means[-1]
            )
            if trace.has_misconception(m.PENALIZED_INTERCEPT):
                ones_scale = self.scale * len(self.y)
                denominator = ones_scale + self.penalty.ridge_weight
                intercept = soft_threshold(ones_scale * intercept, threshold) / denominator
            trace.record_part("intercept", intercept)

    def _compute_products(self, trace: Trace) -> None:
        *columns, y = self.centered
        if self.intercept and trace.has_misconception(m.UNCENTERED):
            *columns, y = *transpose_matrix(self.x), self.y
            trace.set_variables(G=_compute_gram(tuple(columns), self.scale))
        elif trace.has_misconception(
            m.SUM_CONVENTION if self.convention == "mean" else m.MEAN_CONVENTION
        ):
            trace.set_variables(G=_compute_gram(tuple(columns), Rational(1, len(y)) / self.scale))
        if self.intercept and trace.is_recording:
            means = [
                t"{mean} from {name}"
                for name, mean in zip(self._list_headings(), self.means, strict=True)
            ]
            trace.begin_section(
                "Centering",
                t"With an intercept, subtract each column’s mean: {join_series(means)}.",
            )
            trace.add_table(self._list_headings(), transpose_matrix(self.centered))
        trace.begin_section(
            "Sums of products",
            f"Multiply each {'centered ' * self.intercept}predictor by the response, and add.",
        )
        formula = PRODUCTS["mean" if self.convention == "mean" else "sum"]
        trace.apply_elementwise(formula, self.size, "z", x=transpose_matrix(columns), y=y, n=len(y))
        if trace.is_recording:
            trace.explain("The products among the predictors are formed in the same way:")
            trace.add_equations(write_design(self.convention, self.gram, None).lines)


@cache
def _list_centered_columns(row_count: int) -> list[tuple[int, ...]]:
    return [
        column
        for column in product(range(-2, 3), repeat=row_count)
        if not sum(column) and any(column)
    ]


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name = spec.scenario.name
    size = 2 if name in ("grouping", "correlated") else spec.size
    patterns = _list_centered_columns(4 if size > 1 else rng.choice((4, 5)))
    columns = [rng.choice(patterns)] * size
    if size > 1 and name != "grouping":
        orthogonal = [column for column in patterns if not sumprod(column, columns[0])]
        columns[1] = rng.choice(patterns if name == "correlated" else orthogonal or patterns)
        cross_product = sumprod(*columns)
        first, second = (sumprod(column, column) for column in columns)
        reject_unless(
            0 < 3 * cross_product**2 < 2 * first * second
            if name == "correlated"
            else not cross_product and first != second
        )
    rows = list(zip(*columns, strict=True))
    slopes, mean = rng.choices((-2, -1, 1, 2, 3), k=size), rng.randrange(3, 12)
    y = [
        mean + noise + sum(map(mul, slopes, row, strict=True))
        for row, noise in zip(rows, rng.choice(patterns), strict=True)
    ]
    penalty = sampling.sample_penalty(rng, spec, places=2)
    # RSS itself is n times larger, and so are its penalty weights.
    multiple = rng.choice((1, 2) if penalty.convention == "mean" else (2, 4, 5))
    shifts = [0] * size if name == "no intercept" else rng.choices(range(2, 6), k=size)
    x = [
        [value + shifts[0 if name == "grouping" else j] for j, value in enumerate(row)]
        for row in rows
    ]
    table = penalty._replace(total_weight=penalty.total_weight * multiple).build_table()
    return {"x": x, "y": y, "intercept": name != "no intercept", **table}


def _count_zero_slopes(problem: Problem) -> int:
    return get_entries(problem.key["beta"]).count(ZERO)


_declare = partial(sampling.declare_scenario, sample_parameters)
_INTERCEPT_ERRORS = (m.MEAN_AS_INTERCEPT, m.PENALIZED_INTERCEPT)
KIND = ProblemKind(
    name="data",
    summary="Go from a table of x and y to the slopes and the unpenalized intercept.",
    reference="ISLR 6.2",
    forms=(Data,),
    scenarios=(
        _declare(
            "intercept",
            m.UNIT_SCALE,
            m.UNCENTERED,
            *_INTERCEPT_ERRORS,
            *sampling.MAIN_WEIGHT_ERRORS,
        ),
        _declare(
            "no intercept",
            m.UNIT_SCALE,
            levels=EASY,
            is_acceptable=lambda p: not _count_zero_slopes(p),
        ),
        *sampling.declare_ridge_scenarios(
            sample_parameters, m.UNIT_SCALE, *_INTERCEPT_ERRORS, islr_weight=2
        ),
        _declare(
            "dropped",
            *_INTERCEPT_ERRORS,
            levels=LEVELS[1:],
            is_acceptable=lambda p: _count_zero_slopes(p) == 1,
        ),
        _declare("correlated", m.ORTHOGONAL_SHORTCUT, levels=HARD),
        _declare(
            "grouping", m.ORTHOGONAL_SHORTCUT, penalties=("elastic-net", "ridge"), levels=HARD
        ),
    ),
    sizes=((1,), (2,), (2,)),
    is_acceptable=sampling.is_hand_sized,
)
