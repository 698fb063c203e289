"""Working back from an estimate to the λ, α or z that produced it."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable, convert_word
from srmdrill.core.formula import Formula
from srmdrill.core.kind import ProblemKind, VariantSpec
from srmdrill.core.misconception import Misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NumberType, Value, get_vector_type
from srmdrill.core.sampling import TENTH, sample_between, sample_sign
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import build_identity, compute_dot_product
from srmdrill.numeric.scalars import ZERO, Matrix, Vector, compute_sign
from srmdrill.topics.shrinkage.shared import formulas, kkt, method, sampling
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.design import validate_design
from srmdrill.topics.shrinkage.shared.fit_form import GRAM_DESCRIPTION, FitForm, GramForm
from srmdrill.topics.shrinkage.shared.penalty import WEIGHT_KEYS
from srmdrill.topics.shrinkage.shared.solver import compute_residuals

_OTHERS = "sum(G[j,k]*beta[k], k != j)"


def _declare_correlation(others: str, threshold: str) -> Formula:
    variants = {m.ORTHOGONAL_SHORTCUT: f"d[j]*beta[j]{threshold}"} if others else {}
    if threshold:
        variants[m.SHRINK_AWAY] = f"d[j]*beta[j]{others} + t if beta[j] < 0"
    return Formula(f"z[j] = d[j]*beta[j]{others}{threshold}", misconceptions=variants)


# By whether the predictors are correlated, and whether there is a threshold.
CORRELATIONS = {
    (bool(others), bool(threshold)): _declare_correlation(others, threshold)
    for others in ("", f" + {_OTHERS}")
    for threshold in ("", " + t*sign(beta[j])")
}
RESIDUAL = Formula(
    formulas.RESIDUAL.source,
    title="Residual correlation",
    reason="Subtract what the estimate explains from the correlation with the response.",
    misconceptions={m.ORTHOGONAL_SHORTCUT: f"z[j] - G[j,j]*beta[j] if {_OTHERS} != 0"},
)
_SIGN = "sign(beta[j])"


def _declare_weight(source: str, variants: dict[Misconception, str]) -> Formula:
    if _SIGN in source:
        variants[m.SHRINK_AWAY] = f"{source.partition('=')[2].replace(_SIGN, '1')} if beta[j] < 0"
    return Formula(source, misconceptions=variants)


# The KKT equality cⱼ = t·sign(βⱼ) + rβⱼ, solved for each weight.
WEIGHTS = {
    "lambda": _declare_weight(
        f"lambda = c[j]/(alpha*{_SIGN} + (1 - alpha)*beta[j])",
        {
            m.LAMBDA_AS_THRESHOLD: f"c[j]/({_SIGN} + (1 - alpha)*beta[j]) if alpha < 1",
            m.NO_DENOMINATOR: f"c[j]/(alpha*{_SIGN}) if alpha*(1 - alpha) > 0",
            m.HALVED_RIDGE: f"c[j]/(alpha*{_SIGN} + (1 - alpha)*beta[j]/2) if alpha < 1",
            m.ALPHA_SWAPPED: f"c[j]/((1 - alpha)*{_SIGN} + alpha*beta[j])",
        },
    ),
    "alpha": _declare_weight(
        f"alpha = (c[j]/lambda - beta[j])/({_SIGN} - beta[j])",
        {
            m.LAMBDA_AS_THRESHOLD: f"1 - (c[j]/lambda - {_SIGN})/beta[j]",
            m.NO_DENOMINATOR: f"c[j]/(lambda*{_SIGN})",
            m.HALVED_RIDGE: f"(c[j]/lambda - beta[j]/2)/({_SIGN} - beta[j]/2)",
            m.ALPHA_SWAPPED: f"(c[j]/lambda - {_SIGN})/(beta[j] - {_SIGN})",
        },
    ),
    "lambda1": _declare_weight(
        f"lambda_1 = 2*(c[j] - lambda_2*beta[j])/{_SIGN}",
        {
            m.UNHALVED_THRESHOLD: f"(c[j] - lambda_2*beta[j])/{_SIGN}",
            m.NO_DENOMINATOR: f"2*c[j]/{_SIGN} if lambda_2 > 0",
            m.HALVED_RIDGE: f"2*(c[j] - lambda_2*beta[j]/2)/{_SIGN} if lambda_2 > 0",
        },
    ),
    "lambda2": _declare_weight(
        f"lambda_2 = (c[j] - lambda_1*{_SIGN}/2)/beta[j]",
        {
            m.UNHALVED_THRESHOLD: f"(c[j] - lambda_1*{_SIGN})/beta[j] if lambda_1 > 0",
            m.HALVED_RIDGE: f"2*(c[j] - lambda_1*{_SIGN}/2)/beta[j]",
        },
    ),
    "lasso": _declare_weight(f"lambda = 2*c[j]/{_SIGN}", {m.UNHALVED_THRESHOLD: f"c[j]/{_SIGN}"}),
    "ridge": _declare_weight("lambda = c[j]/beta[j]", {m.HALVED_RIDGE: "2*c[j]/beta[j]"}),
}


class UnknownCorrelations(FitForm):
    unknown: Literal["z"] = declare_parameter("what to find: z, or the key of a penalty weight")
    estimate: Vector = declare_parameter("the estimated coefficients", symbol="beta")
    gram: Matrix = declare_parameter(f"{GRAM_DESCRIPTION}; by default the identity", default=())

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.gram = self.gram or build_identity(len(self.estimate))
        threshold = self.penalty.threshold
        if "gram" in self.table:
            self.validate_system_digit_count("gram, estimate", (*self.gram, self.estimate))
        validate_design(self.gram, len(self.estimate))
        if threshold and not all(self.estimate):
            raise InputError(
                "z is not determined: a whole range of values gives a zero coefficient. Give "
                "an estimate with no zero in it."
            )
        rows = zip(self.penalty.build_hessian(self.gram), self.estimate, strict=True)
        self.z = tuple(
            [
                compute_dot_product(row, self.estimate) + threshold * compute_sign(b)
                for row, b in rows
            ]
        )
        validate_design(self.gram, self.size, self.z if self.is_singular else ())

    def list_parts(self) -> list[Part]:
        prompt = (
            t"Calculate {self.typeset_expression('z[j]')}{' for each predictor' * (self.size > 1)}."
        )
        z = Part(
            "z", prompt, t"{self.typeset_expression('z')}", get_vector_type(self.size), Role.FINAL
        )
        return [self.declare_threshold_part(), self.declare_denominator_part(), z]

    def write_statement(self) -> list[Block]:
        return [
            *self.write_model(has_z=False),
            Paragraph(t"The estimate is `beta_hat = {self.estimate}`."),
        ]

    def compute_solution(self, trace: Trace) -> None:
        threshold = method.apply_threshold(self, trace)
        method.apply_denominators(self, trace)
        trace.begin_section(
            "Working backward",
            "Undo each step: multiply by the "
            f"denominator{', and then restore the threshold' * bool(threshold)}.",
        )
        formula = CORRELATIONS[not self.is_orthogonal, bool(threshold)]
        trace.apply_elementwise(formula, self.size, "z", self.size)
        kkt.certify_minimizer(self, trace, self.estimate)


class UnknownWeight(GramForm):
    unknown: Literal["lambda", "alpha", "lambda1", "lambda2"] = declare_parameter(
        "what to find: z, or the key of a penalty weight"
    )
    estimate: Vector = declare_parameter("the estimated coefficients", symbol="beta")

    @property
    def unknown_keys(self) -> tuple[str, ...]:
        return (self.unknown,)

    def validate_parameters(self) -> None:
        convert_word(self.unknown, "unknown", (*WEIGHT_KEYS[self.convention], "z"))
        super().validate_parameters()
        require_length("estimate", self.estimate, self.size)
        self.formula = WEIGHTS[self.islr_penalty or self.unknown]
        scope = self.build_variables() | {"c": compute_residuals(self.gram, self.z, self.estimate)}
        for index in [j for j, coefficient in enumerate(self.estimate) if coefficient]:
            with suppress(ZeroDivisionError):
                weight = self.formula.evaluate(scope | {"j": index})
                self.index = index
                break
        else:
            raise InputError(
                f"{self.unknown} is not determined: several values give this estimate, or none. "
                "Give an estimate with a nonzero coefficient that depends on it."
            )
        self.penalty = self.penalty.replace_weight(self.unknown, weight)
        scope |= {"t": self.penalty.threshold, "r": self.penalty.ridge_weight}
        if (
            weight < 0
            or self.penalty.ridge_weight < 0
            or kkt.find_failing_conditions(Trace(scope), self.estimate, range(self.size))
        ):
            raise InputError(f"no value of {self.unknown} gives this estimate. Check it against z.")

    def list_parts(self) -> list[Part]:
        residual = t"`c[{self.index}]`" if self.size > 1 else t"`c`"
        symbol = self.get_weight_symbol(self.unknown)
        weight_type = NumberType(bounds=(0, 1 if self.unknown == "alpha" else None))
        return [
            Part(
                "residual",
                t"Calculate the residual correlation {residual} at the estimate, with its sign.",
                residual,
            ),
            Part(self.unknown, t"Calculate {symbol}.", t"{symbol}", weight_type, Role.FINAL),
        ]

    def list_possible_answers(self, part_name: str) -> list[Value]:
        return [sampling.TWENTIETH * step for step in range(1, 20)] if part_name == "alpha" else []

    def write_statement(self) -> list[Block]:
        estimate = (
            t"For a certain {self.get_weight_symbol(self.unknown)}, the estimate is "
            t"`beta_hat = {self.estimate}`."
        )
        return [*self.write_model(), Paragraph(t"{estimate} {self.define_residuals()}")]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(RESIDUAL, "residual", j=self.index)
        equality = self.typeset_expression(
            formulas.WEIGHT_EQUALITIES[self.islr_penalty or self.convention]
        )
        trace.begin_section(
            "Weight",
            t"A nonzero coefficient satisfies {equality}. Solve this for the unknown weight.",
        )
        if trace.apply_formula(self.formula) < 0:
            raise NoResultError
        trace.record_part(self.unknown, trace.get_number(self.formula.target.name))
        if trace.is_key:
            method.apply_threshold(self, trace, part="")
            method.apply_ridge_weight(self, trace)
            kkt.certify_minimizer(self, trace, self.estimate)


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, penalty = spec.scenario.name, sampling.sample_penalty(rng, spec)
    unknown = {"z": "z", "second weight": WEIGHT_KEYS[penalty.convention][-1]}.get(
        name, penalty.tuning_key
    )
    gram = sampling.sample_gram(rng, spec.size, rng.random() < 0.3) if spec.level == "hard" else ()
    estimate = [
        sample_between(rng, TENTH, 3) * (1 if spec.level == "easy" else sample_sign(rng))
        for _ in range(spec.size)
    ]
    if name == "negative":
        estimate[0] = -abs(estimate[0])
    elif spec.size > 1 and unknown != "z" and penalty.threshold and not gram:
        estimate[rng.randrange(spec.size)] = ZERO
    z = sampling.sample_z(
        rng, penalty.build_hessian(gram or build_identity(spec.size)), penalty.threshold, estimate
    )
    design = {key: value for key, value in (("gram", gram), ("z", z)) if value and key != unknown}
    return {**design, "estimate": estimate, **penalty.build_table(unknown), "unknown": unknown}


_declare = partial(sampling.declare_scenario, sample_parameters)
KIND = ProblemKind(
    name="inverse",
    summary="Work back from an estimate to the λ, α or z that produced it.",
    reference="ISLR 6.2.2",
    forms=(UnknownWeight, UnknownCorrelations),
    scenarios=(
        _declare("weight", m.LAMBDA_AS_THRESHOLD, m.UNHALVED_THRESHOLD),
        _declare("z", m.ORTHOGONAL_SHORTCUT, *sampling.WEIGHT_ERRORS),
        _declare("second weight", penalties=sampling.ELASTIC_NET),
        _declare("negative"),
        *sampling.declare_ridge_scenarios(sample_parameters, m.HALVED_RIDGE, islr_weight=2),
    ),
    sizes=((1,), (1, 2), (2,)),
    is_acceptable=sampling.is_hand_sized,
)
