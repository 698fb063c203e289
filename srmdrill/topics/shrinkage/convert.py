"""One fit in two conventions, and the plain and the rescaled estimate."""

from functools import partial
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula, typeset_expression
from srmdrill.core.kind import LEVELS, ProblemKind, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import COUNT, NumberType, VectorType, get_vector_type
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.topics.shrinkage import orthogonal
from srmdrill.topics.shrinkage.shared import method, sampling
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.fit_form import OrthogonalForm
from srmdrill.topics.shrinkage.shared.penalty import OBJECTIVES, WEIGHT_KEYS, PenalizedForm, Penalty

RATIO = Formula(
    "m = 2*n",
    title="Scale",
    reason=(
        t"Multiplying an objective by a positive number does not move its minimizer, so multiply "
        t"by the `m` that turns `RSS/(2*n)` into RSS."
    ),
    misconceptions={m.UNSCALED: "2", m.HALF_DROPPED: "n"},
)
L1_FROM_MEAN = Formula(
    "lambda_1 = m*lambda*alpha",
    misconceptions={m.ALPHA_SWAPPED: "m*lambda*(1 - alpha) if alpha < 1"},
)
RIDGE_FROM_MEAN = Formula(
    "lambda_2 = m*lambda*(1 - alpha)/2",
    misconceptions={
        m.DOUBLED_RIDGE: "m*lambda*(1 - alpha) if alpha < 1",
        m.HALF_DROPPED: "m*lambda*(1 - alpha)",
        m.ALPHA_SWAPPED: "m*lambda*alpha/2 if alpha*(1 - alpha) > 0",
    },
)
_SHARES = {"a": "lambda*alpha", "b": "lambda*(1 - alpha)"}
L1_TO_MEAN = Formula("a = lambda_1/m", notation=_SHARES)
RIDGE_TO_MEAN = Formula(
    "b = 2*lambda_2/m",
    notation=_SHARES,
    misconceptions={m.DOUBLED_RIDGE: "lambda_2/m if lambda_2 > 0", m.HALF_DROPPED: "lambda_2/m"},
)
TOTAL_WEIGHT = Formula("lambda = a + b", notation=_SHARES)
L1_SHARE = Formula(
    "alpha = a/lambda", notation=_SHARES, misconceptions={m.ALPHA_SWAPPED: "b/lambda"}
)
# Here λ is the mean convention's, so the textbook's weights take the names of the sum convention's.
_SHOWN_OBJECTIVES = OBJECTIVES | {
    "lasso": "RSS + lambda_1*sum(abs(beta[j]))",
    "ridge": "RSS + lambda_2*sum(beta[j]^2)",
}
_TARGET = "the convention to convert to, or rescaled"


class Conversion(PenalizedForm):
    to: Literal["mean", "sum", "islr"] = declare_parameter(_TARGET)
    n: int = declare_parameter("the number of observations", ge=1, le=10**9)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (self.convention == "mean") == (self.to == "mean"):
            raise InputError("convert goes from the mean convention or to it. Change to.")
        if self.to == "islr" and self.penalty.penalty_type == "elastic-net":
            raise InputError('islr has no elastic net. Use to = "sum", or an alpha of 0 or 1.')
        if not self.penalty.total_weight:
            raise InputError(
                "the penalty is 0, so there is nothing to convert. Give a positive one."
            )
        # The one term that the textbook's objective has, or "" if both terms are converted.
        self.term = self.penalty.penalty_type if "islr" in (self.to, self.convention) else ""
        self.term_symbol = typeset_expression("lambda_1" if self.term == "lasso" else "lambda_2")

    def list_parts(self) -> list[Part]:
        direction = (
            "the first objective to give the second"
            if self.to != "mean"
            else "the second objective to give the first"
        )
        ratio = Part(
            "ratio",
            f"Calculate the number that multiplies {direction}.",
            t"`m`",
            COUNT,
            tolerance=EXACT,
        )
        if self.term:
            symbol = typeset_expression("lambda") if self.to == "mean" else self.term_symbol
            return [
                ratio,
                Part(
                    "lambda",
                    t"Calculate {symbol}.",
                    t"{symbol}",
                    NumberType(bounds=(0, None)),
                    Role.FINAL,
                ),
            ]
        pair = t"`(lambda, alpha)`" if self.to == "mean" else t"`(lambda_1, lambda_2)`"
        return [
            ratio,
            Part(
                "penalties",
                t"Calculate {pair}.",
                pair,
                VectorType(WEIGHT_KEYS[self.to], bounds=(0, None)),
                Role.FINAL,
            ),
        ]

    def write_statement(self) -> list[Block]:
        penalty, share = self.penalty, t""
        weights: Text = self.write_weights()
        objectives = [_SHOWN_OBJECTIVES["mean"], _SHOWN_OBJECTIVES[self.term or "sum"]]
        first, second = map(
            typeset_expression, reversed(objectives) if self.to == "mean" else objectives
        )
        if self.convention == "islr":
            weights = t"`{self.term_symbol} = {penalty.total_weight}`"
            share = t"with `alpha = {penalty.l1_share}`, "
        return [
            Paragraph(t"One program fits the model to `n = {self.n}` observations by minimizing"),
            Equations([first]),
            Paragraph(t"with {weights}. A second program minimizes"),
            Equations([second]),
            Paragraph(t"{share}and is to give the same fit on any {self.n} observations."),
        ]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(RATIO, "ratio")
        trace.begin_section(
            "Weights", "Multiply the whole objective through, and match the penalties term by term."
        )
        trace.set_variables(lambda_1=self.penalty.l1_weight, lambda_2=self.penalty.ridge_weight)
        l1_formula, ridge_formula = (
            (L1_TO_MEAN, RIDGE_TO_MEAN) if self.to == "mean" else (L1_FROM_MEAN, RIDGE_FROM_MEAN)
        )
        if self.term:
            if self.to == "mean":
                trace.explain(
                    t"Since `alpha = {self.penalty.l1_share}`, the left side is `lambda` itself:"
                )
            trace.apply_formula(l1_formula if self.term == "lasso" else ridge_formula, "lambda")
            return
        weights = trace.apply_formula(l1_formula), trace.apply_formula(ridge_formula)
        if self.to == "mean":
            weights = trace.apply_formula(TOTAL_WEIGHT), trace.apply_formula(L1_SHARE)
        trace.record_part("penalties", weights)


class Rescaling(OrthogonalForm):
    rescale = True

    to: Literal["rescaled"] = declare_parameter(_TARGET)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.convention != "sum":
            raise InputError('rescaling belongs to the sum convention. Add convention = "sum".')

    def list_parts(self) -> list[Part]:
        plain = Part(
            "plain",
            t"Calculate the minimizer `beta`, before rescaling.",
            t"`beta`",
            get_vector_type(self.size),
        )
        return [
            self.declare_threshold_part(),
            self.declare_denominator_part(),
            plain,
            self.declare_estimate_part(),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_model()

    def compute_solution(self, trace: Trace) -> None:
        method.apply_threshold(self, trace)
        method.apply_denominators(self, trace)
        minimizer = trace.record_part(
            "plain", method.fit_coefficients(self, trace, range(self.size))
        )
        method.record_estimate(self, trace, minimizer)


_ROW_COUNTS = {
    "easy": (5, 10, 20, 25, 30, 40, 50, 60, 80, 100),
    "medium": range(4, 101, 2),
    "hard": (*range(15, 126, 5), *range(12, 125, 4)),
}


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    if spec.scenario.name == "rescaled":
        return orthogonal.sample_parameters(rng, spec) | {"to": "rescaled"}
    n, convention = rng.choice(_ROW_COUNTS[spec.level]), spec.options["convention"]
    mean = rng.choice(sampling.list_penalties("mean", spec.options["penalty"], 2))
    if convention == "mean":
        return {
            **mean.build_table(),
            "n": n,
            "to": "sum" if mean.penalty_type == "elastic-net" else "islr",
        }
    unscaled = Penalty.from_weights(convention, 2 * n * mean.l1_weight, n * mean.ridge_weight)
    return {**unscaled.build_table(), "n": n, "to": "mean"}


_declare = partial(sampling.declare_scenario, sample_parameters)
KIND = ProblemKind(
    name="convert",
    summary="Restate a fit in another convention; tell the plain estimate from the rescaled.",
    reference="ISLR 6.2",
    forms=(Conversion, Rescaling),
    scenarios=(
        _declare("weights", m.HALF_DROPPED, m.UNSCALED, m.ALPHA_SWAPPED),
        _declare("ridge", m.DOUBLED_RIDGE, m.UNSCALED, penalties=sampling.RIDGE),
        _declare(
            "lasso",
            m.HALF_DROPPED,
            penalties=sampling.LASSO,
            conventions=("mean", "sum"),
            levels=LEVELS[1:],
        ),
        _declare(
            "rescaled",
            m.RESCALED,
            m.UNHALVED_THRESHOLD,
            penalties=sampling.ELASTIC_NET,
            conventions=("sum",),
        ),
    ),
    is_acceptable=sampling.is_hand_sized,
)
