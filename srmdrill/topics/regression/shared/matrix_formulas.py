"""The formulas and misconceptions of least squares in matrix form.

Coefficients are numbered from 0, whereas an index variable is printed from 1. So each
coefficient has formulas of its own, and a section of the trace carries their reason.
"""

from functools import cache

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

DIAGONAL_ONLY = define_misconception(
    "xtx-inverse-diagonal-only",
    "Using only the diagonal of the inverse for the estimates",
    t"used only the diagonal of `(X^T*X)^(-1)`",
    t"Each estimate is a whole row of `(X^T*X)^(-1)` times `X^T*y`.",
    affects_final_answer=False,
)
OFF_BY_ONE = define_misconception(
    "xtx-inverse-entry-off-by-one",
    "Forgetting the intercept’s row",
    "read the diagonal entry one row too early",
    "The first row and column belong to the intercept, so the predictors start in the second.",
)
VARIANCE_AS_FACTOR = define_misconception(
    "coefficient-se-with-s-squared",
    "Using s² for s in a standard error",
    t"multiplied by `s^2` in place of `s`",
    t"The variance has the factor `s^2`, so the standard error has the factor `s`.",
)
ROOT_OMITTED = define_misconception(
    "xtx-inverse-entry-without-root",
    "Leaving the root off the diagonal entry",
    "did not take the square root of the diagonal entry",
    t"The diagonal of `s^2*(X^T*X)^(-1)` holds variances, and a standard error is a square root.",
)
COVARIANCE_OMITTED = define_misconception(
    "coefficient-covariance-omitted",
    "Treating two estimates as independent",
    "left out the covariance of the two estimates",
    "Estimates from one fit are correlated, so the variance of a difference has a covariance term.",
)
COVARIANCE_ADDED = define_misconception(
    "coefficient-covariance-added",
    "Adding the covariance in a difference",
    "added twice the covariance",
    "Twice the covariance is added for a sum, and subtracted for a difference.",
)
DIAGONAL_NOT_EXCHANGED = define_misconception(
    "xtx-inverse-diagonal-not-exchanged",
    "Inverting without exchanging the diagonal",
    "did not exchange the diagonal entries when inverting",
    "To invert a 2 × 2 matrix, exchange the diagonal entries, negate the others, and divide by the "
    "determinant.",
)
ESTIMATE_REASON = (
    t"The normal equations give `b = (X^T*X)^(-1)*X^T*y`, so the estimate `b_j` is the row `C_j` "
    t"of the inverse times `X^T*y`. Rows are numbered from 0, for the intercept."
)
STANDARD_ERROR_REASON = (
    t"The estimates have the covariance matrix `s^2*(X^T*X)^(-1)`, so the variance of `b_j` is "
    t"`s^2` times the diagonal entry `c_jj`. Rows are numbered from 0, for the intercept."
)
T_STATISTIC = Formula(
    "t = b/se",
    title="Test statistic",
    reason="The statistic counts the standard errors between the estimate and zero.",
)
DIFFERENCE_VARIANCE = Formula(
    "V = s^2*(c_11 + c_22 - 2*c_12)",
    title="Variance",
    caption="Variance of a difference of estimates",
    reason=t"The variance of a difference is the sum of the variances, less twice the covariance. "
    t"Each is `s^2` times an entry `c_ij` of the inverse, whose rows and columns are numbered "
    t"from 0.",
    notation={"V": "Var(b_1 - b_2)"},
    misconceptions={
        COVARIANCE_OMITTED: "s^2*(c_11 + c_22)",
        COVARIANCE_ADDED: "s^2*(c_11 + c_22 + 2*c_12)",
        OFF_BY_ONE: "s^2*(c_00 + c_11 - 2*c_01)",
    },
)
DIFFERENCE_ERROR = Formula(
    "se = sqrt(V)",
    title="Standard error",
    reason="A standard error is the square root of an estimated variance.",
    notation={"V": "Var(b_1 - b_2)", "se": "se(b_1 - b_2)"},
)
_SUMS = {"S_x": "sum(x)", "S_xx": "sum(x^2)", "S_y": "sum(y)", "S_xy": "sum(x*y)"}
DETERMINANT = Formula(
    "D = n*S_xx - S_x^2",
    title="Determinant",
    reason=t"The first row of `X^T*X` holds `n` and `sum(x)`, and its last entry is `sum(x^2)`. "
    t"Its inverse divides by the determinant.",
    notation={**_SUMS, "S_x^2": "(sum(x))^2"},
)
INTERCEPT = Formula(
    "b_0 = (S_xx*S_y - S_x*S_xy)/D",
    title="Estimates",
    reason=t"The estimates are `(X^T*X)^(-1)*X^T*y`, where `X^T*y` holds `sum(y)` and `sum(x*y)`. "
    t"The inverse exchanges the diagonal entries, negates the others, and divides by `D`.",
    notation=_SUMS,
    misconceptions={DIAGONAL_NOT_EXCHANGED: "(n*S_y - S_x*S_xy)/D", DIAGONAL_ONLY: "S_xx*S_y/D"},
)
SLOPE = Formula(
    "b_1 = (n*S_xy - S_x*S_y)/D",
    notation=_SUMS,
    misconceptions={DIAGONAL_NOT_EXCHANGED: "(S_xx*S_xy - S_x*S_y)/D", DIAGONAL_ONLY: "n*S_xy/D"},
)


@cache
def build_estimate_formula(j: int) -> Formula:
    """Its variables are `row`, from the inverse, `z` for Xᵀy, and their entries `c` and `z_j`."""
    return Formula(
        f"b_{j} = sum(row[i]*z[i], i)",
        caption="Least squares estimates",
        general_source="b = (X^T*X)^(-1)*X^T*y",
        notation={"sum(row[i]*z[i], i)": f"C_{j}*X^T*y", "c": f"c_{j}_{j}", "z_j": f"z_{j}"},
        misconceptions={DIAGONAL_ONLY: "c*z_j"},
    )


@cache
def build_standard_error_formula(j: int, can_be_off_by_one: bool) -> Formula:
    """Its variables are the diagonal entry `c`, and `c_previous` from the row before."""
    variants = {VARIANCE_AS_FACTOR: "s^2*sqrt(c)", ROOT_OMITTED: "s*c"}
    if can_be_off_by_one:
        variants[OFF_BY_ONE] = "s*sqrt(c_previous)"
    notation = {
        "se": f"se(b_{j})",
        "c": f"c_{j}_{j}",
        "c_previous": f"c_{max(0, j - 1)}_{max(0, j - 1)}",
    }
    return Formula(
        "se = s*sqrt(c)",
        caption="Standard error, from diagonal entry j of (XᵀX)⁻¹",
        general_source="se(b_j) = s*sqrt(c_jj)",
        notation=notation,
        misconceptions=variants,
    )
