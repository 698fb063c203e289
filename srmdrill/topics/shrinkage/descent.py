"""Coordinate descent, one sweep at a time."""

from functools import partial
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import BOOLEAN, get_vector_type
from srmdrill.core.sampling import TENTH, sample_between, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.numeric.scalars import ZERO, Vector
from srmdrill.topics.shrinkage.shared import formulas, kkt, method, sampling
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.fit_form import GramForm

PARTIAL_RESIDUAL = Formula(
    "u[j] = z[j] - sum(G[j,k]*beta[k], k != j)",
    misconceptions={
        m.STALE_UPDATE: "z[j] - sum(G[j,k]*b[k], k != j)",
        m.ORTHOGONAL_SHORTCUT: "z[j]",
    },
    notation={"b[k]": "beta_old[k]"},
)
UPDATES = formulas.declare_update("u[j]"), formulas.declare_ridge_update("u[j]")
IDEA = "Update one coefficient at a time, always from the newest values of the others."
DEFINITION = t" Here {formulas.SOFT_THRESHOLD_DEFINITION}."
CONCLUSIONS = "the descent has not converged", "the descent has converged"


class Descent(GramForm):
    uses_hat_notation = False

    start: Vector = declare_parameter("the initial coefficients; by default zeros", default=())
    sweeps: int = declare_parameter("the number of sweeps", default=1, ge=1, le=2)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.start = self.start or (ZERO,) * self.size
        require_length("start", self.start, self.size)

    def list_parts(self) -> list[Part]:
        vector, end = get_vector_type(self.size), ("one sweep", "two sweeps")[self.sweeps - 1]
        question = t"Is `beta` after {end} exactly the minimizer?"
        return [
            self.declare_threshold_part(),
            self.declare_denominator_part(),
            *[Part("sweep1", t"Calculate `beta` after one sweep.", "the first sweep", vector)]
            * (self.sweeps - 1),
            Part("beta", t"Calculate `beta` after {end}.", t"`beta`", vector, Role.FINAL),
            Part("converged", question, "", BOOLEAN, Role.RESULT, conclusions=CONCLUSIONS),
        ]

    def write_statement(self) -> list[Block]:
        sweep = t"A sweep minimizes over each coefficient in turn, starting with `beta_1`."
        return [
            *self.write_model(),
            Paragraph(t"Coordinate descent starts from `beta = {self.start}`. {sweep}"),
        ]

    def compute_solution(self, trace: Trace) -> None:
        method.apply_threshold(self, trace)
        method.apply_denominators(self, trace)
        beta, update = self.start, method.select_update(trace, *UPDATES)
        for number, name in enumerate(("sweep1", "beta")[-self.sweeps :], 1):
            trace.begin_section(
                f"Sweep {number}", t"{IDEA}{DEFINITION if update is UPDATES[0] else ''}"
            )
            trace.set_variables(beta=beta, b=beta)
            for j in range(self.size):
                trace.apply_formula(PARTIAL_RESIDUAL, j=j)
                trace.apply_formula(update)
            beta = trace.record_part(name, trace.get_vector("beta"))
        has_converged = trace.record_part("converged", not kkt.check_kkt(self, trace, beta))
        trace.explain(f"Hence {CONCLUSIONS[has_converged]}.")


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    """Works backward from a tidy first sweep."""
    name, is_easy = spec.scenario.name, spec.level == "easy"
    size, penalty = 2 if name == "ridge" else spec.size, sampling.sample_penalty(rng, spec)
    gram = sampling.sample_gram(rng, size, not is_easy and rng.random() < 0.3)
    start = [sample_between(rng, -2, 2, 5 * TENTH) if name == "warm start" else ZERO for _ in gram]
    beta, z = list(start), []
    for j, row in enumerate(penalty.build_hessian(gram)):
        sign = -1 if name == "negative" and not j else 1 if is_easy else sample_sign(rng)
        is_zero = j and (name == "converged" or (size == 3 and rng.random() < 0.3))
        beta[j] = ZERO if is_zero else sign * sample_between(rng, 0, 2)
        z.append(sampling.sample_z_entry(rng, row, penalty.threshold, beta, j))
    is_short = (
        is_easy
        or size == 3
        or name == "converged"
        or (spec.level == "medium" and rng.random() < 0.5)
    )
    return {"gram": gram, "z": z, **penalty.build_table(), "start": start, "sweeps": 2 - is_short}


_declare = partial(sampling.declare_scenario, sample_parameters)
KIND = ProblemKind(
    name="descent",
    summary="Run one or two sweeps of coordinate descent, and tell whether it has converged.",
    reference="ISLR 6.2.2",
    forms=(Descent,),
    scenarios=(
        _declare("moving", m.STALE_UPDATE, *sampling.WEIGHT_ERRORS),
        _declare("converged", m.STALE_UPDATE, weight=2),
        _declare("negative", m.SHRINK_AWAY, m.SIGN_LOST),
        _declare("warm start", m.STALE_UPDATE, m.ORTHOGONAL_SHORTCUT, levels=LEVELS[1:]),
        *sampling.declare_ridge_scenarios(sample_parameters, m.STALE_UPDATE, islr_weight=2),
    ),
    sizes=((2,), (2,), (2, 3)),
    is_acceptable=sampling.is_hand_sized,
)
