"""The coefficient path: where predictors enter as the L1 weight falls."""

from functools import partial
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import HARD, LEVELS, ProblemKind, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import COUNT, NONNEGATIVE, OrderType, list_number_labels
from srmdrill.core.sampling import TENTH, reject_unless, sample_between, sample_sign
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block
from srmdrill.numeric.scalars import ONE, has_decimal_places
from srmdrill.topics.shrinkage.shared import formulas, path_stages, sampling
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.coefficient_path import CoefficientPath, build_unique_path
from srmdrill.topics.shrinkage.shared.fit_form import GramForm


class Path(GramForm):
    enters: int = declare_parameter("the predictor to follow; by default the last", default=0, ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.index, self.path = self.resolve_index("enters", self.enters), build_unique_path(self)

    def list_parts(self) -> list[Part]:
        key, order_type = self.penalty.tuning_key, OrderType(list_number_labels(self.size))
        symbol, weight = self.get_weight_symbol(key), self.penalty.get_weight(key)
        maximum = t"the smallest {symbol} at which every coefficient is zero"
        entry = t"Calculate the {symbol} at which predictor {self.index + 1} first enters."
        order = "List the predictors’ numbers in the order in which they first enter."
        count = t"the number of nonzero coefficients when `{symbol} = {weight}`"
        return [
            Part("lambda_max", t"Calculate {maximum}.", maximum, NONNEGATIVE, Role.RESULT),
            Part("entry", entry, t"{symbol}", NONNEGATIVE, Role.FINAL),
            Part("order", order, "the order", order_type, Role.RESULT),
            Part("count", t"Calculate {count}.", count, COUNT, Role.RESULT, EXACT),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_model(varying_key=self.penalty.tuning_key)

    def compute_solution(self, trace: Trace) -> None:
        formula, thresholds = formulas.TUNING_WEIGHTS[self.convention], self.path.entry_thresholds
        if self.path.segments and trace.has_misconception(m.ORTHOGONAL_SHORTCUT):
            thresholds = tuple(map(abs, self.z))
        is_signed = min(self.z) < 0 and trace.has_misconception(m.SIGNED_ORDER)
        ranks, size = self.z if is_signed else thresholds, self.typeset_expression("abs(z[j])")
        idea = t"By the KKT check, all are zero until the threshold falls below the largest {size}."
        trace.begin_section("All zero", idea)
        trace.explain(t"That happens at `t = {max(ranks)}`, so:")
        maximum = trace.apply_formula(formula, t=max(ranks))
        # A student's own maximum implies the factor by which they convert every threshold.
        factor = trace.record_part("lambda_max", maximum) / maximum
        meets = (
            "its residual correlation in absolute value" if self.path.segments else t"its {size}"
        )
        trace.begin_section("Entry", t"A predictor enters when the threshold falls to {meets}.")
        trace.add_equations(self.path.describe_segments())
        trace.explain(t"Predictor {self.index + 1} enters at `t = {thresholds[self.index]}`, so:")
        trace.record_part("entry", factor * trace.apply_formula(formula, t=thresholds[self.index]))
        path_stages.record_entry_order(trace, ranks)
        path_stages.record_nonzero_count(self, trace, self.path, thresholds, factor)


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, penalty = spec.scenario.name, sampling.sample_penalty(rng, spec)
    size = rng.choice((2, 2, 3)) if name == "correlated" else spec.size
    is_positive = spec.level == "easy" and name != "negative"
    signs = [1 if is_positive else sample_sign(rng) for _ in range(size)]
    z = tuple([sign * sample_between(rng, TENTH, 3) for sign in signs])
    gram = sampling.sample_gram(rng, size, rng.random() < 0.3) if name == "correlated" else ()
    thresholds = CoefficientPath(gram, z).entry_thresholds
    weights = [t / penalty.replace_weight(penalty.tuning_key, ONE).threshold for t in thresholds]
    weight = rng.choice(weights) if name == "knot" else sample_between(rng, 0, max(weights))
    reject_unless(has_decimal_places(weight, 2) and (name == "knot") == (weight in weights))
    index = rng.choice(sorted(range(size), key=lambda j: -weights[j])[1 : 2 if gram else size])
    # The prompt of "count" prints `weight`, so it must not be the key of "lambda_max" or "entry".
    reject_unless(weight not in (max(weights), weights[index]))
    design: ParameterTable = {"gram": gram, "z": z} if gram else {"z": z}
    table = penalty.replace_weight(penalty.tuning_key, weight).build_table()
    return {**design, **table, "enters": index + 1}


_declare = partial(sampling.declare_scenario, sample_parameters)
_declare_lasso = partial(_declare, penalties=sampling.LASSO)
KIND = ProblemKind(
    name="path",
    summary="Find where each predictor enters as λ falls, and how many are in at a given λ.",
    reference="ISLR 6.2.2",
    forms=(Path,),
    scenarios=(
        _declare("plain", *sampling.MAIN_WEIGHT_ERRORS),
        _declare("negative", m.SIGNED_ORDER, *sampling.MAIN_WEIGHT_ERRORS),
        _declare("knot", m.STRICT_BOUNDARY, levels=LEVELS[1:]),
        _declare_lasso("lasso", m.UNHALVED_THRESHOLD, levels=LEVELS[:2]),
        _declare_lasso("correlated", m.ORTHOGONAL_SHORTCUT, levels=HARD, weight=2),
    ),
    sizes=((2, 3), (3, 4), (4, 5)),
    is_acceptable=sampling.is_hand_sized,
)
