"""A penalty under one of the three conventions, and the parameters that give it."""

from typing import Literal, NamedTuple, Self, override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import typeset_expression
from srmdrill.core.parameters import declare_parameter
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.document.prose import Prose, Text, join_prose, join_series
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_equation
from srmdrill.expression.nodes import Node, Number
from srmdrill.numeric.linear_algebra import replace_diagonal
from srmdrill.numeric.scalars import ONE, ZERO, Matrix, Rational, Real
from srmdrill.topics.settings import REGRESSION_SETTINGS

type Convention = Literal["mean", "sum", "islr"]

WEIGHT_KEYS = {"mean": ("lambda", "alpha"), "sum": ("lambda1", "lambda2"), "islr": ("lambda",)}
WEIGHT_SYMBOLS = {
    "lambda": "lambda",
    "alpha": "alpha",
    "lambda1": "lambda_1",
    "lambda2": "lambda_2",
}
METHOD_NAMES = {"lasso": "lasso", "ridge": "ridge", "elastic-net": "elastic net"}
OBJECTIVES = {
    "mean": "RSS/(2*n) + lambda*(alpha*norm1(beta) + (1 - alpha)*norm(beta)^2/2)",
    "sum": "RSS + lambda_1*norm1(beta) + lambda_2*norm(beta)^2",
    "lasso": "RSS + lambda*sum(abs(beta[j]))",
    "ridge": "RSS + lambda*sum(beta[j]^2)",
}


class Penalty(NamedTuple):
    """Under `sum` the two shares of `total_weight` are λ₁ and λ₂. Under `islr` one is zero."""

    convention: str
    total_weight: Real
    l1_share: Real

    @classmethod
    def from_weights(cls, convention: str, l1_weight: Real, ridge_weight: Real) -> Self:
        total = l1_weight + ridge_weight
        return cls(convention, total, l1_weight / total if total else ONE)

    @property
    def l1_weight(self) -> Real:
        return self.total_weight * self.l1_share

    @property
    def ridge_weight(self) -> Real:
        return self.total_weight - self.l1_weight

    @property
    def threshold(self) -> Real:
        return self.l1_weight if self.convention == "mean" else self.l1_weight / 2

    @property
    def penalty_type(self) -> str:
        return "lasso" if self.l1_share == 1 else "elastic-net" if self.l1_share else "ridge"

    @property
    def objective(self) -> str:
        return OBJECTIVES[self.penalty_type if self.convention == "islr" else self.convention]

    @property
    def tuning_key(self) -> str:
        """The weight that varies along a coefficient path."""
        return "lambda" if self.convention != "sum" else "lambda1" if self.l1_share else "lambda2"

    def get_weight(self, key: str) -> Real:
        if key in WEIGHT_KEYS["sum"]:
            return self.l1_weight if key == "lambda1" else self.ridge_weight
        return self.total_weight if key == "lambda" else self.l1_share

    def replace_weight(self, key: str, value: Real) -> Self:
        if key in WEIGHT_KEYS["sum"]:
            weights = (value, self.ridge_weight) if key == "lambda1" else (self.l1_weight, value)
            return self.from_weights(self.convention, *weights)
        return (
            self._replace(total_weight=value) if key == "lambda" else self._replace(l1_share=value)
        )

    def build_hessian(self, gram: Matrix) -> Matrix:
        ridge_weight = self.ridge_weight
        return replace_diagonal(gram, [row[j] + ridge_weight for j, row in enumerate(gram)])

    def build_table(self, omitted_key: str = "") -> ParameterTable:
        table: ParameterTable = {"convention": self.convention}
        if self.convention == "islr":
            table["penalty"] = self.penalty_type
        return table | {
            key: self.get_weight(key) for key in WEIGHT_KEYS[self.convention] if key != omitted_key
        }


class ShrinkageForm(ProblemForm):
    settings = REGRESSION_SETTINGS

    convention: Convention = declare_parameter("how the objective is scaled", default="mean")


class PenalizedForm(ShrinkageForm):
    total_weight: Rational | None = declare_parameter(
        "the penalty weight λ (mean and islr)", key="lambda", default=None, ge=0
    )
    alpha: Rational | None = declare_parameter("the L1 share α (mean)", default=None, ge=0, le=1)
    lambda1: Rational | None = declare_parameter(
        "the L1 weight λ₁ (sum)", symbol="lambda_1", default=None, ge=0
    )
    lambda2: Rational | None = declare_parameter(
        "the ridge weight λ₂ (sum)", symbol="lambda_2", default=None, ge=0
    )
    islr_penalty: Literal["lasso", "ridge"] | None = declare_parameter(
        "lasso or ridge (islr)", key="penalty", default=None
    )

    @property
    def unknown_keys(self) -> tuple[str, ...]:
        """The weights that the problem does not give."""
        return ()

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        keys = [*WEIGHT_KEYS[self.convention], *["penalty"] * (self.convention == "islr")]
        expected_keys = [key for key in keys if key not in self.unknown_keys]
        for key in (*WEIGHT_SYMBOLS, "penalty"):
            if key in expected_keys and key not in self.table:
                raise self.build_missing_error(key, self.table)
            if key in self.table and key not in expected_keys:
                raise InputError(
                    f"{key} does not apply here. With convention = {self.convention}, this problem "
                    f"takes: {', '.join(expected_keys) or 'no weight'}."
                )
        self.penalty = self._build_penalty()

    def _build_penalty(self) -> Penalty:
        """An unknown weight is 1."""
        total_weight, alpha, lambda1, lambda2 = [
            ONE if weight is None else weight
            for weight in (self.total_weight, self.alpha, self.lambda1, self.lambda2)
        ]
        if self.convention == "sum":
            return Penalty.from_weights("sum", lambda1, lambda2)
        return Penalty(
            self.convention, total_weight, ZERO if self.islr_penalty == "ridge" else alpha
        )

    def get_weight_symbol(self, key: str) -> Node:
        return typeset_expression(WEIGHT_SYMBOLS[key])

    def write_weights(self, omitted_key: str = "") -> Prose:
        keys = [
            key
            for key in WEIGHT_KEYS[self.convention]
            if key not in (*self.unknown_keys, omitted_key)
        ]
        return join_series(
            [
                build_equation(self.get_weight_symbol(k), Number(self.penalty.get_weight(k)))
                for k in keys
            ]
        )

    def write_objective(
        self, closing: Text, varying_key: str = "", names_method: bool = True
    ) -> list[Block]:
        """The sentences of `closing` follow the objective and its weights."""
        # With a weight unknown, the method's name could give it away.
        names_method &= self.convention == "islr" or not self.unknown_keys
        method = METHOD_NAMES[self.penalty.penalty_type] if names_method else "penalized"
        weights = self.write_weights(varying_key)
        clauses = [t"with {weights}"] if weights else []
        if varying_key:
            clauses.append(
                t"as {self.get_weight_symbol(varying_key)} falls from a large value to 0"
            )
        return [
            Paragraph(f"The {method} estimate minimizes"),
            Equations([typeset_expression(self.penalty.objective)]),
            Paragraph(t"{join_prose(clauses, ', ')}. {closing}" if clauses else closing),
        ]
