"""Least squares estimates and their standard errors, from (XᵀX)⁻¹ and Xᵀy."""

from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Notation
from srmdrill.core.kind import EASY, HARD, LEVELS, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, VectorType
from srmdrill.core.sampling import reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.document.prose import (
    Prose,
    Text,
    compose_prose,
    format_series,
    join_prose,
    join_series,
)
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_equation, build_node
from srmdrill.expression.nodes import Symbol
from srmdrill.expression.parser import parse_expression
from srmdrill.numeric.linear_algebra import compute_dot_product, get_diagonal, transpose_matrix
from srmdrill.numeric.scalars import Matrix, Rational, Real, Vector
from srmdrill.topics.regression.shared import matrix_formulas as formulas
from srmdrill.topics.settings import REGRESSION_SETTINGS

_BETA_PROMPT = "Calculate the least squares estimates, starting with the intercept."


def _write_matrix(source: str, matrix: Matrix) -> Prose:
    return compose_prose(build_equation(parse_expression(source), build_node(matrix)))


def _write_xty(xty: Vector) -> Prose:
    return _write_matrix("X^T*y", transpose_matrix([xty]))


def _list_labels(count: int) -> tuple[str, ...]:
    return tuple([f"b{j}" for j in range(count)])


def _require_symmetric(key: str, matrix: Matrix) -> None:
    if matrix != transpose_matrix(matrix):
        raise InputError(f"{key} must be square and symmetric.")
    if min(get_diagonal(matrix)) <= 0:
        raise InputError(f"{key} must have a positive diagonal.")


class MatrixForm(ProblemForm):
    settings = REGRESSION_SETTINGS

    def write_model(self, size: int, matrices: list[Prose], *given_values: Text) -> list[Block]:
        setting, model = self.setting, ""
        if 0 < size - 1 <= len(setting.predictors):
            predictors = format_series(setting.predictors[: size - 1])
            model = f"The regression is of {setting.response} on {predictors}, in coded units."
        design = t"The first column of the design matrix `X` is for the intercept `b_0`"
        slopes = join_series([Symbol(f"b_{j}") for j in range(1, size)])
        others = t", and the others are for the slopes {slopes}, in order" if size > 2 else ""
        text = join_prose([model, t"{design}{others}.", *given_values, "You are given:"])
        return [Paragraph(text), Equations(matrices)]


class InverseForm(MatrixForm):
    xtx_inverse: Matrix = declare_parameter("the inverse of XᵀX")
    s: Rational = declare_parameter("the residual standard deviation", ge=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        _require_symmetric("xtx_inverse", self.xtx_inverse)

    def write_given_values(self, xty: Vector = (), has_s: bool = True) -> list[Block]:
        matrices = [_write_matrix("(X^T*X)^(-1)", self.xtx_inverse)]
        matrices += [_write_xty(xty)] if xty else []
        s = t"The residual standard deviation is `s = {self.s}`." if has_s else ""
        return self.write_model(len(self.xtx_inverse), matrices, s)


class EstimateForm(InverseForm):
    xty: Vector = declare_parameter("the vector Xᵀy", symbol="z")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("xty", self.xty, len(self.xtx_inverse))

    def compute_estimates(self, trace: Trace, indices: range) -> Vector:
        trace.begin_section("Estimate" + "s" * (len(indices) > 1), formulas.ESTIMATE_REASON)
        estimates: list[Real] = []
        for j in indices:
            row, formula = self.xtx_inverse[j], formulas.build_estimate_formula(j)
            estimates.append(trace.apply_formula(formula, row=row, c=row[j], z_j=self.xty[j]))
        return tuple(estimates)

    def compute_standard_errors(self, trace: Trace, indices: range) -> Vector:
        title = "Standard error" + "s" * (len(indices) > 1)
        trace.begin_section(title, formulas.STANDARD_ERROR_REASON)
        diagonal, errors = get_diagonal(self.xtx_inverse), list[Real]()
        for j in indices:
            formula = formulas.build_standard_error_formula(j, indices.start > 0)
            errors.append(trace.apply_formula(formula, c=diagonal[j], c_previous=diagonal[j - 1]))
        return tuple(errors)


class MatrixFit(EstimateForm):
    find: Literal["both", "beta", "se"] = declare_parameter("what is asked for", default="both")

    def list_parts(self) -> list[Part]:
        labels = _list_labels(len(self.xty))
        beta_role = {"both": Role.RESULT, "beta": Role.FINAL, "se": Role.UNASKED}[self.find]
        se_role = Role.UNASKED if self.find == "beta" else Role.FINAL
        prompt = "Calculate the standard errors of the estimates, starting with the intercept’s."
        return [
            Part("beta", _BETA_PROMPT, t"`b`", VectorType(labels), beta_role),
            Part("se", prompt, t"`se(b)`", VectorType(labels, bounds=(0, None)), se_role),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_given_values(() if self.find == "se" else self.xty, self.find != "beta")

    def compute_solution(self, trace: Trace) -> None:
        indices = range(len(self.xty))
        with trace.hide_steps(self.find == "se"):
            trace.record_part("beta", self.compute_estimates(trace, indices))
        with trace.hide_steps(self.find == "beta"):
            trace.record_part("se", self.compute_standard_errors(trace, indices))


class CoefficientTest(EstimateForm):
    predictor: int = declare_parameter("the number of the predictor to test", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.predictor >= len(self.xty):
            raise InputError(
                f"predictor has {self.predictor}, but must be less than the length of xty."
            )

    def get_notation(self) -> Notation:
        return frozendict(b=f"b_{self.predictor}", se=f"se(b_{self.predictor})")

    def list_parts(self) -> list[Part]:
        b, beta = Symbol(f"b_{self.predictor}"), Symbol(f"beta_{self.predictor}")
        prompt = t"Calculate the `t` statistic for testing that `{beta} = 0`."
        return [
            Part("estimate", t"Calculate `{b}`, the least squares estimate of `{beta}`.", t"`{b}`"),
            Part("se", t"Calculate the standard error of `{b}`.", t"`se({b})`", NONNEGATIVE),
            Part("t", prompt, t"`t`", role=Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_given_values(self.xty)

    def compute_solution(self, trace: Trace) -> None:
        indices = range(self.predictor, self.predictor + 1)
        estimate = trace.record_part("estimate", self.compute_estimates(trace, indices)[0])
        error = trace.record_part("se", self.compute_standard_errors(trace, indices)[0])
        trace.apply_formula(formulas.T_STATISTIC, "t", b=estimate, se=error)


class SlopeDifference(InverseForm):
    find: Literal["difference"] = declare_parameter("the standard error of b₁ − b₂")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if len(self.xtx_inverse) < 3:
            raise InputError("xtx_inverse needs at least 3 rows, for an intercept and two slopes.")

    def list_parts(self) -> list[Part]:
        variance = (
            t"Calculate the estimated variance of `b_1 - b_2`, the difference between the first "
            t"two slopes."
        )
        error = t"Calculate the standard error of `b_1 - b_2`."
        return [
            Part("variance", variance, t"`Var(b_1 - b_2)`", NONNEGATIVE),
            Part("se", error, t"`se(b_1 - b_2)`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_given_values()

    def compute_solution(self, trace: Trace) -> None:
        entries = {f"c_{i}{j}": self.xtx_inverse[i][j] for i in range(3) for j in range(3)}
        trace.set_variables(**entries)
        trace.apply_formula(formulas.DIFFERENCE_VARIANCE, "variance")
        trace.apply_formula(formulas.DIFFERENCE_ERROR, "se")


class NormalEquations(MatrixForm):
    xtx: Matrix = declare_parameter("the 2 × 2 matrix XᵀX", min_length=2, max_length=2)
    xty: Vector = declare_parameter("the vector Xᵀy", min_length=2, max_length=2)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        _require_symmetric("xtx", self.xtx)
        if self.xtx[0][0] * self.xtx[1][1] <= self.xtx[0][1] ** 2:
            raise InputError("xtx must have a positive determinant.")

    def list_parts(self) -> list[Part]:
        return [
            Part("determinant", t"Calculate the determinant of `X^T*X`.", t"`D`", NONNEGATIVE),
            Part("beta", _BETA_PROMPT, t"`b`", VectorType(_list_labels(2)), Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_model(2, [_write_matrix("X^T*X", self.xtx), _write_xty(self.xty)])

    def compute_solution(self, trace: Trace) -> None:
        (n, x_sum), (_, square_sum) = self.xtx
        trace.set_variables(n=n, S_x=x_sum, S_xx=square_sum, S_y=self.xty[0], S_xy=self.xty[1])
        trace.apply_formula(formulas.DETERMINANT, "determinant")
        beta = trace.apply_formula(formulas.INTERCEPT), trace.apply_formula(formulas.SLOPE)
        trace.record_part("beta", beta)


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    """Builds the matrices from means and centered sums, so that some data set has them."""
    scenario, n = spec.scenario.name, rng.choice((10, 20, 25, 50))
    k = {"normal equations": 1, "difference": max(2, spec.size)}.get(scenario, spec.size)
    means = [Rational(rng.randint(1, 3 if k > 1 else 5)) for _ in range(k)]
    y_sum = Rational(rng.randint(6 * n, 14 * n))
    cross_products = [Rational(rng.choice((1, 1, -1)) * rng.randint(8, 45)) for _ in range(k)]
    xty = [y_sum, *[y_sum * m + c for m, c in zip(means, cross_products, strict=True)]]
    if scenario == "normal equations":
        x_sum, sxx = n * means[0], rng.choice((16, 20, 25, 40, 50))
        return {"xtx": [[n, x_sum], [x_sum, x_sum * means[0] + sxx]], "xty": xty}
    # The inverse of the centered cross products. Diagonal dominance makes it positive definite.
    block = [[Rational(0)] * k for _ in range(k)]
    for i, entry in enumerate(rng.sample(range(2 * k - 1, 10), k)):
        block[i][i] = Rational(entry, 100)
        for j in range(i):
            block[i][j] = block[j][i] = Rational(sample_sign(rng) * rng.randint(1, 2), 100)
    border = [-compute_dot_product(row, means) for row in block]
    reject_unless(all(border))
    inverse = [[Rational(1, n) - compute_dot_product(border, means), *border]]
    inverse += [[entry, *row] for entry, row in zip(border, block, strict=True)]
    reject_unless(all(compute_dot_product(row, xty) for row in inverse))
    table: ParameterTable = {"xtx_inverse": inverse, "s": Rational(rng.randint(12, 35), 10)}
    if scenario == "difference":
        return table | {"find": scenario}
    question: ParameterTable = (
        {"predictor": rng.randint(1, k)} if scenario == "t" else {"find": scenario}
    )
    return table | {"xty": xty} | question


_ERROR_TARGETS = formulas.VARIANCE_AS_FACTOR, formulas.ROOT_OMITTED, formulas.OFF_BY_ONE
KIND = ProblemKind(
    name="matrix-fit",
    summary="Find least squares estimates and standard errors from matrices.",
    reference="Frees 3.1, 3.2",
    forms=(MatrixFit, CoefficientTest, SlopeDifference, NormalEquations),
    scenarios=(
        Scenario("beta", sample_parameters, (formulas.DIAGONAL_ONLY,), LEVELS[:2]),
        Scenario("se", sample_parameters, _ERROR_TARGETS, EASY),
        Scenario(
            "t", sample_parameters, (formulas.DIAGONAL_ONLY, *_ERROR_TARGETS), LEVELS[1:], weight=2
        ),
        Scenario(
            "normal equations",
            sample_parameters,
            (formulas.DIAGONAL_NOT_EXCHANGED, formulas.DIAGONAL_ONLY),
            MEDIUM,
        ),
        Scenario(
            "difference",
            sample_parameters,
            (formulas.COVARIANCE_OMITTED, formulas.COVARIANCE_ADDED, formulas.OFF_BY_ONE),
            HARD,
        ),
    ),
    sizes=((1, 2), (2,), (2, 3)),
)
