"""The estimate when G = I: threshold, then divide."""

from functools import partial
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Condition
from srmdrill.core.kind import MEDIUM, ProblemKind, VariantSpec
from srmdrill.core.part import Part
from srmdrill.core.sampling import TENTH, reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block
from srmdrill.topics.shrinkage.shared import method, sampling
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.closed_form import write_closed_forms
from srmdrill.topics.shrinkage.shared.fit_form import OrthogonalForm, declare_rescale

ZERO_TEST = Condition(
    "abs(z[j]) <= t",
    title="Zeros",
    reason="A coefficient is zero unless its correlation exceeds the threshold in absolute value.",
    if_true=t"`beta_hat[j] = 0`",
    if_false=t"`beta_hat[j] != 0`",
    misconceptions={
        m.STRICT_BOUNDARY: "abs(z[j]) < t",
        m.NO_CLIPPING: "abs(z[j]) = t",
        m.DIVIDE_FIRST: "abs(z[j])/(1 + r) <= t if r > 0",
    },
)


class Orthogonal(OrthogonalForm):
    rescale: bool = declare_rescale()

    def list_parts(self) -> list[Part]:
        prompt = "Determine which coefficients are exactly zero."
        return [
            self.declare_threshold_part(),
            Part("zeros", prompt, "the zeros", self.coefficient_set_type, self.l1_role),
            self.declare_denominator_part(),
            self.declare_estimate_part(),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_model()

    def compute_solution(self, trace: Trace) -> None:
        method.apply_threshold(self, trace)
        with trace.hide_steps(self.is_ridge):
            zeros = [j for j in range(self.size) if trace.check_condition(ZERO_TEST, j=j)]
            trace.record_part("zeros", frozenset(zeros))
        method.apply_denominators(self, trace)
        method.record_estimate(self, trace, method.fit_coefficients(self, trace, range(self.size)))

    def write_supplement(self) -> list[Block]:
        return write_closed_forms(self.z, self.penalty, self.rescale)


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, is_easy = spec.scenario.name, spec.level == "easy"
    penalty = sampling.sample_penalty(rng, spec, places=1 if is_easy else 2)
    step = sampling.TWENTIETH if spec.level == "hard" else TENTH
    sample_above = partial(sampling.sample_above_threshold, rng, penalty, step)
    sample_below = partial(sampling.sample_below_threshold, rng, penalty, step)
    size = max(spec.size, 2) if name == "boundary" else spec.size  # Few keys should be all zero.
    below_count = size if name == "all zero" else name == "below threshold"
    z = [penalty.threshold] if name == "boundary" else [sample_below() for _ in range(below_count)]
    z.append(sample_above())
    while len(z) < size:
        z.append(sample_below() if penalty.threshold and rng.random() < 0.3 else sample_above())
    # A key with minus signs tends to be the longest option, so they must not be in most keys.
    is_positive = (is_easy and name == "above threshold") or rng.random() < 0.4
    z = [value * (1 if is_positive else sample_sign(rng)) for value in z[:size]]
    z[0] = -abs(z[0]) if name == "negative" else z[0]
    reject_unless(len(set(z)) == len(z))
    return {"z": rng.sample(z, len(z)), **penalty.build_table()}


_declare = partial(sampling.declare_scenario, sample_parameters)
KIND = ProblemKind(
    name="orthogonal",
    summary="Threshold, then divide: the estimate when the predictors are orthogonal.",
    reference="ISLR 6.2.2",
    forms=(Orthogonal,),
    scenarios=(
        _declare("above threshold", *sampling.WEIGHT_ERRORS, m.DIVIDE_FIRST),
        _declare("negative", m.SHRINK_AWAY, m.SIGN_LOST, *sampling.WEIGHT_ERRORS),
        _declare("below threshold", m.NO_CLIPPING),
        _declare("boundary", m.STRICT_BOUNDARY),
        _declare("all zero", m.NO_CLIPPING, levels=MEDIUM),
        _declare("lasso", *sampling.WEIGHT_ERRORS, penalties=sampling.LASSO),
        *sampling.declare_ridge_scenarios(sample_parameters, m.NO_DENOMINATOR, islr_weight=5),
        sampling.declare_rescale_scenario(sample_parameters),
    ),
    sizes=((1, 2, 2), (2, 3), (3, 4)),
    is_acceptable=sampling.is_hand_sized,
    weight=2,
)
