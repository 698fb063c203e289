"""The first principal component of two variables, from their covariance matrix."""

from typing import Literal

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, PROBABILITY, LoadingsType
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_equation, build_node
from srmdrill.expression.nodes import Symbol, Variables
from srmdrill.numeric.scalars import ONE, ZERO, Matrix, Vector
from srmdrill.topics.unsupervised.shared.score_formulas import LOADINGS_SUM_TO_ONE
from srmdrill.topics.unsupervised.shared.settings import COMPONENT_SETTINGS

COVARIANCE_IGNORED = define_misconception(
    "pca-covariance-ignored",
    "Taking the largest variance as the first component’s",
    "took the larger diagonal entry as the first component’s variance",
    "The components’ variances are the eigenvalues, which depend on the covariance too.",
    priority=1,
)
NOT_STANDARDIZED = define_misconception(
    "pca-covariance-for-correlation",
    "Using the covariance matrix for standardized variables",
    "worked from the covariance matrix without standardizing",
    "The covariance matrix of standardized variables is the correlation matrix.",
    priority=2,
)

CORRELATION = Formula(
    "r = S_12/sqrt(S_11*S_22)",
    title="Covariance after standardizing",
    reason="Standardizing makes each variance 1, and turns the covariance into the correlation.",
)
EIGENVALUE = Formula(
    "lambda_1 = (S_11 + S_22 + sqrt((S_11 - S_22)^2 + 4*S_12^2))/2",
    title="Larger eigenvalue of a 2 × 2 matrix",
    reason=t"The first component’s variance is the larger root of "
    t"`(S_11 - lambda)*(S_22 - lambda) = S_12^2`.",
    misconceptions={COVARIANCE_IGNORED: "max(S_11, S_22)"},
)
STANDARDIZED_EIGENVALUE = Formula(
    "lambda_1 = 1 + abs(r)",
    title="Larger eigenvalue of a 2 × 2 correlation matrix",
    reason=t"The components’ variances are the roots of `(1 - lambda)^2 = r^2`.",
    misconceptions={COVARIANCE_IGNORED: "1"},
)
FIRST_PROPORTION = Formula(
    "PVE_1 = lambda_1/(S_11 + S_22)",
    title="Proportion of variance from a covariance matrix",
    reason="The total variance is the sum of the variances of the variables analyzed.",
)
LOADING_RATIO = Formula(
    "q = (lambda_1 - S_11)/S_12",
    title="Ratio of the loadings",
    reason=t"The loadings form an eigenvector, so `S_11*phi_1 + S_12*phi_2 = lambda_1*phi_1`. That "
    t"fixes the direction `v = (1, q)`.",
)
NORMALIZATION = Formula(
    "phi[j] = v[j]/sqrt(sum(v[k]^2, k))",
    title="Normalized loadings",
    reason="The squared loadings add up to 1. Reversing every sign gives the same component.",
    misconceptions={LOADINGS_SUM_TO_ONE: "v[j]/sum(abs(v[k]), k)"},
)


class FromCovariance(ProblemForm):
    settings = COMPONENT_SETTINGS

    covariance: Matrix = declare_parameter("the 2 by 2 covariance matrix")
    standardize: bool = declare_parameter("whether the variables are standardized", default=False)
    find: Literal["proportion", "loadings"] = declare_parameter(
        "the part to find", default="proportion"
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if list(map(len, self.covariance)) != [2, 2]:
            raise InputError("covariance must have two rows and two columns.")
        (a, b), (c, d) = self.covariance
        if b != c or min(a, d) <= 0 or b * b > a * d:
            raise InputError(
                "covariance must be symmetric, with positive variances and a correlation between "
                "−1 and 1."
            )

    def build_variables(self) -> Variables:
        (a, b), (_, d) = self.covariance
        return {"S_11": a, "S_12": b, "S_22": d}

    def list_parts(self) -> list[Part]:
        prompt = "Calculate the variance of the first principal component."
        variance = Part("variance", prompt, t"`lambda_1`", NONNEGATIVE)
        if self.find == "loadings":
            prompt = "Calculate the loadings of the first principal component, up to overall sign."
            loadings = LoadingsType(("1", "2"), bounds=(-1, 1))
            return [variance, Part("loadings", prompt, t"`phi`", loadings, Role.FINAL)]
        prompt = "Calculate the proportion of variance that the first principal component explains."
        return [variance, Part("proportion", prompt, t"`PVE_1`", PROBABILITY, Role.FINAL)]

    def write_statement(self) -> list[Block]:
        names = self.setting.predictors[:2]
        subject = f"The scores for {' and '.join(names)}" if names else "Two variables"
        scaling = "standardized" if self.standardize else "centered but not scaled"
        return [
            Paragraph(f"{subject} have this sample covariance matrix."),
            Equations([build_equation(Symbol("S"), build_node(self.covariance))]),
            Paragraph(f"The variables are {scaling}, and their principal components are computed."),
        ]

    def compute_solution(self, trace: Trace) -> None:
        if self.standardize and not trace.has_misconception(NOT_STANDARDIZED):
            trace.set_variables(S_12=trace.apply_formula(CORRELATION), S_11=ONE, S_22=ONE)
            trace.apply_formula(STANDARDIZED_EIGENVALUE, "variance")
        else:
            trace.apply_formula(EIGENVALUE, "variance")
        if self.find == "proportion":
            trace.apply_formula(FIRST_PROPORTION, "proportion")
        else:
            trace.apply_elementwise(NORMALIZATION, 2, "loadings", v=_compute_direction(trace))


def _compute_direction(trace: Trace) -> Vector:
    if trace.get_number("S_12"):
        return ONE, trace.apply_formula(LOADING_RATIO)
    first, second = trace.get_number("S_11"), trace.get_number("S_22")
    trace.explain(t"The variables are uncorrelated, so `v` follows the one with more variance.")
    if first == second:
        trace.report_ambiguity(
            "Every direction has the same variance, and the first axis is taken."
        )
    return (ONE, ZERO) if first >= second else (ZERO, ONE)
