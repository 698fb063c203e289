"""Testing a zero with the residual correlation, and solving again when the test fails."""

from collections.abc import Hashable
from functools import partial
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Condition, Formula
from srmdrill.core.kind import HARD, LEVELS, MEDIUM, ProblemKind, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import BOOLEAN, NumberType, VectorType
from srmdrill.core.sampling import TENTH, reject_unless, sample_between, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.expression.builders import build_row
from srmdrill.expression.nodes import Symbol
from srmdrill.numeric.linear_algebra import compute_dot_product, get_submatrix
from srmdrill.numeric.scalars import ZERO, Matrix, Rational, Real, Vector, compute_sign
from srmdrill.topics.shrinkage.shared import formulas, kkt, method, sampling
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.fit_form import GramForm, declare_rescale
from srmdrill.topics.shrinkage.shared.sampling import LASSO, MAIN_WEIGHT_ERRORS, WEIGHT_ERRORS
from srmdrill.topics.shrinkage.shared.solver import minimize_objective, solve_with_signs

TESTED_RESIDUAL = Formula(
    formulas.RESIDUAL.source,
    title="Residual correlation",
    reason=(
        "Subtract what the candidate already explains from the predictor’s correlation with the "
        "response."
    ),
    misconceptions={m.MARGINAL_CHECK: "z[j]"},
)
ZERO_TEST = Condition(
    formulas.ZERO_CONDITION.source,
    title="Zero test",
    reason=(
        "The coefficient stays at zero unless its residual correlation exceeds the threshold in "
        "absolute value."
    ),
    if_true=t"`beta_hat[j]` is zero",
    if_false=t"`beta_hat[j]` is not zero",
    misconceptions={m.STRICT_BOUNDARY: "abs(c[j]) < t"},
)


class Correlated(GramForm):
    uses_hat_notation = False

    test: int = declare_parameter(
        "the coefficient to test for zero; by default the last", default=0, ge=1
    )
    rescale: bool = declare_rescale()

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.tested_index = self.resolve_index("test", self.test)
        self.other_indices = [j for j in range(self.size) if j != self.tested_index]

    def get_identity(self) -> Hashable:
        return self.gram, self.z, self.penalty

    def list_parts(self) -> list[Part]:
        k, role = self.tested_index, self.l1_role
        others = build_row([Symbol("beta", (j,)) for j in self.other_indices])
        candidate_type = VectorType(tuple([str(j + 1) for j in self.other_indices]), k)
        prompt = (
            t"Calculate the candidate: the {others} that minimizes the objective when `beta[{k}]` "
            t"is held at 0."
        )
        conclusions = t"`beta_hat[{k}]` is not zero", t"`beta_hat[{k}]` is zero"
        return [
            self.declare_threshold_part(),
            self.declare_denominator_part(),
            *[Part("candidate", prompt, t"{others}", candidate_type, role)] * (self.size > 1),
            Part(
                "residual",
                t"Calculate the residual correlation `c[{k}]` at the candidate.",
                t"`c[{k}]`",
                NumberType(accepts_absolute_value=True),
                role,
            ),
            Part("zero", t"Is `beta_hat[{k}]` zero?", "", BOOLEAN, role, conclusions=conclusions),
            self.declare_estimate_part(),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_model() + [Paragraph(self.define_residuals())] * (not self.is_ridge)

    def compute_solution(self, trace: Trace) -> None:
        k = self.tested_index
        method.apply_threshold(self, trace)
        method.apply_denominators(self, trace)
        with trace.hide_steps(self.is_ridge):
            candidate = self._fit_candidate(trace)
            residual = trace.apply_formula(TESTED_RESIDUAL, "residual", beta=candidate, j=k)
            is_zero = trace.check_condition(ZERO_TEST, "zero")
        if (not self.is_orthogonal and trace.has_misconception(m.ORTHOGONAL_SHORTCUT)) or (
            self.is_ridge and trace.is_key
        ):
            beta = method.fit_coefficients(self, trace, range(self.size))
        elif is_zero or trace.has_misconception(m.KEPT_CANDIDATE):
            if trace.is_recording:
                self._explain_kept_candidate(trace, residual)
            beta = candidate
        else:
            beta = self._solve_again(
                trace, [compute_sign(residual if j == k else b) for j, b in enumerate(candidate)]
            )
        method.record_estimate(self, trace, beta)

    def _explain_kept_candidate(self, trace: Trace, residual: Real) -> None:
        trace.explain("The candidate is therefore the minimizer.")
        trace.set_hints(
            _RESOLVING_IDEA,
            t"{self.typeset_expression(ZERO_TEST.source)} makes the candidate the minimizer",
            t"the candidate has `abs(c[{self.tested_index}]) = {abs(residual)}`, and "
            t"`t = {trace.get_number('t')}`",
        )

    def _fit_candidate(self, trace: Trace) -> Vector:
        k, others = self.tested_index, self.other_indices
        if not others:
            return (ZERO,)
        if trace.is_recording:
            trace.set_hints(
                idea=t"With `beta[{k}] = 0`, that predictor drops out. Fit the rest without it."
            )
        beta = method.fit_coefficients(self, trace, others, f"Candidate without predictor {k + 1}")
        values = trace.record_part("candidate", beta[:k] + beta[k + 1 :])
        if (
            trace.is_recording
            and any(beta)
            and (zeros := [j for j in others if not beta[j] and self.size > 2])
        ):
            trace.explain("A zero within the candidate must pass its own KKT condition:")
            for j in zeros:
                trace.apply_formula(formulas.RESIDUAL, beta=beta, j=j)
                kkt.find_failing_conditions(trace, beta, [j])
            trace.begin_section("")
        return (*values[:k], ZERO, *values[k:])

    def _solve_again(self, trace: Trace, signs: list[int]) -> Vector:
        """`signs` is the first guess: the candidate's, with the tested residual correlation's."""
        k = self.tested_index
        arguments = (method.build_hessian(trace), self.z, trace.get_number("t"))
        beta = minimize_objective(*arguments)
        # After an incorrect zero test, follow-through solves with the predictor active.
        if not beta[k]:
            return solve_with_signs(*arguments, signs)
        if not trace.is_recording:
            return beta
        trace.begin_section(
            "Solving again",
            t"Predictor {k + 1} enters with the sign of `c[{k}]`, and the other coefficients "
            t"adjust.",
        )
        trace.set_hints(idea=_RESOLVING_IDEA)
        if signs != list(map(compute_sign, beta)) and not self.is_singular:
            guess = method.describe_signs(self, signs, range(self.size))
            trace.explain(
                t"Assuming {guess} gives {solve_with_signs(*arguments, signs)}, which fails "
                t"the KKT check, so another coefficient must leave, enter or change sign."
            )
        method.show_system(self, trace, beta, range(self.size))
        return beta


_RESOLVING_IDEA = (
    "If the zero test passed, keep the candidate. If not, solve again with that predictor in."
)
_FAILING_SCENARIOS = ("fails", "fails with small z", "opposite sign", "ridge")
_EITHER_WAY_SCENARIOS = ("negative correlation", "lasso", "rescale", "unequal scales")
# Quarters and sixths give answers such as 7/6, whenever z still comes out short.
_COEFFICIENT_STEPS = (TENTH, TENTH, Rational(1, 4), Rational(1, 6))


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, is_easy = spec.scenario.name, spec.level == "easy"
    size = 2 if name in ("ridge", "negative") else spec.size
    penalty = sampling.sample_penalty(rng, spec)
    gram = sampling.sample_gram(rng, size, name == "negative correlation", name == "unequal scales")
    hessian, threshold = penalty.build_hessian(gram), penalty.threshold
    k = size - 1 if is_easy else rng.randrange(size)
    fails = name in _FAILING_SCENARIOS or (
        name in _EITHER_WAY_SCENARIOS and not is_easy and rng.random() < 0.5
    )
    beta = (
        [ZERO] * size
        if name == "all zero"
        else _sample_minimizer(rng, spec, hessian, threshold, k, fails)
    )
    # A key of only integers and halves would stand out among multiple-choice options.
    reject_unless(name == "all zero" or any(Rational(b).denominator > 2 for b in beta))
    z = sampling.sample_z(rng, hessian, threshold, beta, k if name == "boundary" else None)
    if name in ("holds with large z", "fails with small z"):
        reject_unless((abs(z[k]) <= threshold) == fails)
    reject_unless(not fails or any(abs(z[j]) > threshold for j in range(size) if j != k))
    # Solving the whole problem first would reject the same samples, at several times the cost.
    reject_unless(not fails or _has_tidy_candidate(hessian, z, threshold, k))
    return {"gram": gram, "z": z, **penalty.build_table(), "test": k + 1}


def _has_tidy_candidate(hessian: Matrix, z: Vector, threshold: Real, k: int) -> bool:
    others = [j for j in range(len(z)) if j != k]
    block = get_submatrix(hessian, others)
    candidate = minimize_objective(block, tuple([z[j] for j in others]), threshold)
    residual = z[k] - compute_dot_product([hessian[k][j] for j in others], candidate)
    return all(map(sampling.is_tidy, candidate)) and sampling.is_tidy(
        residual, sampling.MAX_INTERMEDIATE_DENOMINATOR
    )


def _sample_minimizer(
    rng: Random, spec: VariantSpec, hessian: Matrix, threshold: Real, k: int, fails: bool
) -> list[Real]:
    """At most two coefficients are nonzero, so no system is larger than 2 by 2."""
    name = spec.scenario.name
    beta: list[Real] = [ZERO] * len(hessian)
    lead, *others = rng.sample([j for j in range(len(beta)) if j != k], len(beta) - 1)
    reject_unless(hessian[lead][k])
    sign = -1 if name == "negative" else 1 if spec.level == "easy" else sample_sign(rng)
    step = TENTH if name == "boundary" else rng.choice(_COEFFICIENT_STEPS)
    beta[lead] = sign * sample_between(rng, 2 * TENTH, 3, step)
    if name in ("fails with small z", "opposite sign"):
        # What the lead explains must outweigh the tested coefficient's own effect on its z.
        margin = abs(hessian[lead][k] * beta[lead]) - threshold * (name == "opposite sign")
        beta[k] = (
            -sign
            * compute_sign(hessian[lead][k])
            * sample_between(rng, 0, margin / hessian[k][k], step)
        )
    elif fails or (others and rng.random() < 0.7):
        beta[k if fails else others[0]] = sample_sign(rng) * sample_between(rng, 0, 2, step)
    elif name != "boundary":
        # A single coefficient is tidy for any short z, so sample its numerator instead.
        beta[lead] = sign * sample_between(rng, TENTH, 3) / hessian[lead][lead]
    return beta


_declare = partial(sampling.declare_scenario, sample_parameters)
_SHORTCUT = m.ORTHOGONAL_SHORTCUT
KIND = ProblemKind(
    name="correlated",
    summary="Test a zero with the residual correlation, and solve again when the test fails.",
    reference="ISLR 6.2.2",
    forms=(Correlated,),
    scenarios=(
        _declare("holds with large z", m.MARGINAL_CHECK, _SHORTCUT, *MAIN_WEIGHT_ERRORS),
        _declare("holds", *WEIGHT_ERRORS),
        _declare("negative", m.SIGN_LOST, m.SHRINK_AWAY),
        _declare("negative correlation", *MAIN_WEIGHT_ERRORS),
        _declare("boundary", m.STRICT_BOUNDARY),
        _declare("fails", m.KEPT_CANDIDATE, _SHORTCUT),
        _declare("fails with small z", m.MARGINAL_CHECK, m.KEPT_CANDIDATE, _SHORTCUT),
        _declare("opposite sign", m.KEPT_CANDIDATE, _SHORTCUT, levels=LEVELS[1:]),
        _declare("all zero", levels=MEDIUM),
        _declare("lasso", _SHORTCUT, *WEIGHT_ERRORS, penalties=LASSO),
        *sampling.declare_ridge_scenarios(
            sample_parameters, _SHORTCUT, m.NO_DENOMINATOR, islr_weight=5
        ),
        sampling.declare_rescale_scenario(sample_parameters),
        _declare("unequal scales", m.UNIT_SCALE, levels=HARD),
    ),
    sizes=((2,), (2,), (2, 3, 3)),
    is_acceptable=sampling.is_hand_sized,
    weight=2,
)
