"""The base of every form that is about one G, one z and one penalty."""

from functools import cached_property
from itertools import chain
from typing import ClassVar, override

from srmdrill.core.formula import Notation, typeset_expression
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import (
    IndexSetType,
    NumberType,
    get_vector_type,
    list_number_labels,
)
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block
from srmdrill.document.figures import Figure
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Node, Variables
from srmdrill.numeric.linear_algebra import (
    Definiteness,
    build_identity,
    classify_definiteness,
    has_equal_diagonal,
    is_diagonal,
)
from srmdrill.numeric.scalars import Matrix, Vector
from srmdrill.topics.shrinkage.shared.design import (
    MAX_SYSTEM_DIGIT_COUNT,
    build_notation,
    validate_design,
    validate_digit_count,
    write_design,
)
from srmdrill.topics.shrinkage.shared.penalty import PenalizedForm
lazy from srmdrill.topics.shrinkage.shared.figures import plot_fit

Z_DESCRIPTION = "each predictor’s product with the response: Xᵀy, divided by n under mean"
GRAM_DESCRIPTION = "the Gram matrix: XᵀX, divided by n under mean"


class FitForm(PenalizedForm):
    # Whether the solution works with the estimate β̂ throughout, and not with a trial β.
    uses_hat_notation: ClassVar[bool] = True

    gram: Matrix
    z: Vector
    rescale: bool = False

    @cached_property
    def size(self) -> int:
        return len(self.gram)

    @cached_property
    def is_ridge(self) -> bool:
        return not self.penalty.l1_share

    @cached_property
    def has_ridge_term(self) -> bool:
        return bool(self.penalty.ridge_weight)

    @cached_property
    def has_equal_scales(self) -> bool:
        return has_equal_diagonal(self.gram)

    @cached_property
    def is_orthogonal(self) -> bool:
        return is_diagonal(self.gram)

    @cached_property
    def is_singular(self) -> bool:
        return (
            not self.penalty.ridge_weight
            and classify_definiteness(self.gram) is Definiteness.SINGULAR
        )

    @property
    def coefficient_set_type(self) -> IndexSetType:
        return IndexSetType(list_number_labels(self.size), "coefficient")

    @property
    def l1_role(self) -> Role:
        """The role of a step that ridge regression does not have."""
        return Role.UNASKED if self.is_ridge else Role.WORKING

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if "rescale" in self.table and self.convention != "sum":
            raise InputError('rescale does not apply here. It needs convention = "sum".')

    @override
    def build_variables(self) -> Variables:
        return super().build_variables() | {
            "G": self.gram,
            "z": self.z,
            "r": self.penalty.ridge_weight,
        }

    @override
    def get_notation(self) -> Notation:
        has_hat = self.uses_hat_notation and not self.rescale
        return build_notation(self.convention, self.size == 1, self.has_equal_scales, has_hat)

    def typeset_expression(self, source: str) -> Node:
        return typeset_expression(source, self.get_notation())

    @override
    def list_figures(self, trace: Trace) -> list[Figure]:
        return plot_fit(self.gram, self.z, self.penalty)

    def validate_system_digit_count(
        self, keys: str, rows: Matrix, max_total: int = MAX_SYSTEM_DIGIT_COUNT
    ) -> None:
        """`rows` has the values of the parameters `keys`. Its first row has one per predictor."""
        weights = self.penalty.threshold, self.penalty.ridge_weight
        validate_digit_count(keys, chain(weights, *rows), len(rows[0]), max_total)

    def resolve_index(self, key: str, number: int) -> int:
        """Converts the parameter `key`, a predictor's number that is 0 for the last."""
        if number > self.size:
            raise InputError(f"{key} is {number}, but must be from 1 to {self.size}.")
        return (number or self.size) - 1

    def write_model(self, has_z: bool = True, varying_key: str = "") -> list[Block]:
        """The objective, its weights, G and z."""
        design = "There is one predictor."
        if self.size > 1:
            design = f"The predictors are {'orthogonal' if self.is_orthogonal else 'correlated'}."
        blocks = self.write_objective(f"{design} You are given:", varying_key)
        return [*blocks, write_design(self.convention, self.gram, self.z if has_z else ())]

    def define_residuals(self) -> Text:
        definition = "c = z[j] - G[j,j]*beta" if self.size == 1 else "c = z - G*beta"
        noun = "correlation is" if self.size == 1 else "correlations are"
        return t"The residual {noun} {self.typeset_expression(definition)}."

    def declare_threshold_part(self) -> Part:
        size, beta = self.typeset_expression("abs(z[j])"), self.typeset_expression("beta_hat[j]")
        prompt = t"Calculate the threshold: how large must {size} be for {beta} to be nonzero?"
        if not self.uses_hat_notation or not self.is_orthogonal:
            prompt = (
                t"Calculate the threshold `t` that a zero coefficient’s residual correlation may "
                t"not exceed in absolute value."
            )
        return Part("threshold", prompt, t"`t`", role=self.l1_role)

    def declare_denominator_part(self) -> Part:
        numerator = self.typeset_expression("z[j]" if self.is_ridge else "soft(z[j], t)")
        verb = "divides" if self.is_orthogonal else "would divide"
        noun = (
            t"{numerator}"
            if self.is_ridge
            else t"the thresholded {self.typeset_expression('z[j]')}"
        )
        ending = t"{verb} {noun}{'' if self.is_orthogonal else ' if that predictor were alone'}"
        if self.has_equal_scales:
            prompt = t"Calculate the denominator `d` that {ending}."
            return Part("denominator", prompt, t"`d`", NumberType(repeat_count=self.size))
        prompt = t"For each predictor, calculate the denominator `d[j]` that {ending}."
        return Part("denominator", prompt, t"`d`", get_vector_type(self.size))

    def declare_estimate_part(self, noun: str = "estimate") -> Part:
        prompt: Text = t"Calculate the {noun} `beta_hat`."
        if self.rescale:
            prompt = (
                t"Calculate the rescaled {noun} `beta_hat`, defined as `1 + lambda_2` times the "
                t"minimizer."
            )
        return Part("beta", prompt, t"`beta_hat`", get_vector_type(self.size), Role.FINAL)


class OrthogonalForm(FitForm):
    z: Vector = declare_parameter(Z_DESCRIPTION)

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.gram = build_identity(len(self.z))


class GramForm(FitForm):
    z: Vector = declare_parameter(Z_DESCRIPTION)
    gram: Matrix = declare_parameter(f"{GRAM_DESCRIPTION}; by default the identity", default=())

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.gram = self.gram or build_identity(len(self.z))
        if "gram" in self.table:
            self.validate_system_digit_count("gram, z", (*self.gram, self.z))
        validate_design(self.gram, len(self.z), self.z)


def declare_rescale() -> bool:
    declaration: bool = declare_parameter(
        "whether to multiply the minimizer by 1 + λ₂ (sum)", default=False
    )
    return declaration
