"""Checking a proposed β against the KKT conditions."""

from functools import partial
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import BOOLEAN, get_vector_type
from srmdrill.core.sampling import TENTH, reject_unless, sample_between, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.numeric.linear_algebra import build_identity
from srmdrill.numeric.scalars import ZERO, Vector
from srmdrill.topics.shrinkage.shared import formulas, kkt, method, sampling
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.fit_form import GramForm

RESIDUAL = Formula(
    formulas.RESIDUAL.source,
    title="Residual correlations",
    reason="Subtract what the proposal explains from each correlation with the response.",
    misconceptions={m.MARGINAL_CHECK: "z[j] if beta[j] = 0"},
)
CONCLUSIONS = "the proposal is not the minimizer", "the proposal is the minimizer"


class Verify(GramForm):
    uses_hat_notation = False

    proposal: Vector = declare_parameter("the proposed coefficients", symbol="beta")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("proposal", self.proposal, self.size)

    def list_parts(self) -> list[Part]:
        residuals = t"Calculate the residual correlations `c` at the proposal."
        failing = (
            f"Determine which coefficients fail the {'gradient' if self.is_ridge else 'KKT'} check."
        )
        return [
            self.declare_threshold_part(),
            Part("residuals", residuals, t"`c`", get_vector_type(self.size)),
            Part("failing", failing, "", self.coefficient_set_type, Role.FINAL),
            Part(
                "minimiser", "Is the proposal the minimizer?", "", BOOLEAN, conclusions=CONCLUSIONS
            ),
        ]

    def write_statement(self) -> list[Block]:
        proposal = t"A colleague proposes `beta = {self.proposal}` as the minimizer."
        return [*self.write_model(), Paragraph(t"{proposal} {self.define_residuals()}")]

    def compute_solution(self, trace: Trace) -> None:
        method.apply_threshold(self, trace)
        trace.apply_elementwise(RESIDUAL, self.size, "residuals", self.size)
        kkt.begin_kkt_section(self, trace)
        method.apply_ridge_weight(self, trace)
        failing = kkt.find_failing_conditions(trace, self.proposal, range(self.size))
        if not all(self.proposal) and trace.has_misconception(m.ZEROS_UNCHECKED):
            failing = frozenset([j for j in failing if self.proposal[j]])
        failing = trace.record_part("failing", failing)
        idea = "Each condition is necessary, and together they are sufficient."
        trace.begin_section("Verdict", f"{idea[:-1]}, so {CONCLUSIONS[not failing]}.")
        trace.set_hints(idea, "The proposal is the minimizer exactly when no condition fails.")
        trace.record_part("minimiser", not failing)


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, size, penalty = spec.scenario.name, spec.size, sampling.sample_penalty(rng, spec)
    threshold, is_orthogonal = penalty.threshold, spec.level == "easy" and name != "large z"
    gram = (
        build_identity(size)
        if is_orthogonal
        else sampling.sample_gram(rng, size, rng.random() < 0.3)
    )
    zero_index, *others = rng.sample(range(size), size)
    proposal = [sample_sign(rng) * sample_between(rng, 0, 2) for _ in range(size)]
    proposal[zero_index] = ZERO if threshold else proposal[zero_index]
    hessian = gram if name == "no ridge" else penalty.build_hessian(gram)
    boundary_index = zero_index if name == "boundary" else None
    z = list(sampling.sample_z(rng, hessian, threshold, proposal, boundary_index))
    if name == "zero fails" or (name in ("equality fails", "ridge") and rng.random() < 0.4):
        z[zero_index] += sample_sign(rng) * sample_between(rng, 2 * threshold, 2 * threshold + 1)
    # Any scenario may have further failures, so that its appearance does not give the answer.
    # Three coefficients can fail in seven ways, and "none" must not be the likeliest answer by far.
    must_fail = name == "equality fails" or (size > 2 and name in ("boundary", "large z", "ridge"))
    for j in others if name != "holds" else ():
        if rng.random() < 0.35 or (must_fail and j == others[0]):
            z[j] += sample_sign(rng) * sample_between(rng, 0, 5 * TENTH)
    reject_unless(all(z))
    design: ParameterTable = {"z": z} if is_orthogonal else {"gram": gram, "z": z}
    return {**design, "proposal": proposal, **penalty.build_table()}


_declare = partial(sampling.declare_scenario, sample_parameters)
KIND = ProblemKind(
    name="verify",
    summary="Check a proposed estimate against the KKT conditions.",
    reference="ISLR 6.2.2",
    forms=(Verify,),
    scenarios=(
        _declare("holds", m.LAMBDA_AS_THRESHOLD, m.UNHALVED_THRESHOLD),
        _declare("equality fails"),
        _declare("zero fails", m.ZEROS_UNCHECKED),
        _declare("boundary", m.STRICT_BOUNDARY),
        _declare("no ridge", m.NO_DENOMINATOR, penalties=sampling.ELASTIC_NET),
        _declare("large z", m.MARGINAL_CHECK, levels=LEVELS[1:]),
        *sampling.declare_ridge_scenarios(sample_parameters, islr_weight=2),
    ),
    sizes=((2, 3), (2, 3), (3,)),
    is_acceptable=sampling.is_hand_sized,
)
