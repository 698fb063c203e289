"""The form of `t-test` that asks which predictor to remove."""

from itertools import pairwise
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Condition, Formula
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import IndexSetType, VectorType, get_entries
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.numeric.scalars import Rational, compare_reals
from srmdrill.topics.regression.shared import coefficient_inference as inference
from srmdrill.topics.regression.shared import t_critical_value as t_table
from srmdrill.topics.regression.shared.decision import are_far_apart

SEVERAL_DROPPED = define_misconception(
    "several-predictors-dropped",
    "Dropping several predictors at once",
    "removed every insignificant predictor at once",
    "Each test assumes that the other predictors stay, so refit after removing one.",
    priority=1,
)
SMALLEST_ESTIMATE_DROPPED = define_misconception(
    "smallest-estimate-dropped",
    "Dropping the smallest estimate",
    "removed the predictor whose estimate is nearest to zero",
    "An estimate depends on its predictor’s units, so compare it with its standard error.",
)
T_VALUES = Formula(
    "t[j] = b[j]/se[j]",
    title="Test statistics",
    reason="Dividing each estimate by its standard error puts the predictors on one scale.",
    notation={"se[j]": "se(b[j])"},
)
IS_SIGNIFICANT = Condition(
    "abs(t[j]) > c",
    reason="The weakest predictor is removed only if it is not significant.",
    if_true="every predictor stays",
    if_false="this predictor alone is removed",
)


class BackwardElimination(inference.CoefficientTableForm):
    significance: Rational = declare_parameter("the significance level", default=Rational(1, 20))

    def validate_parameters(self) -> None:
        super().validate_parameters()
        t_table.require_significance(self.significance, 2)

    def list_parts(self) -> list[Part]:
        names = self.predictor_names
        statistics = t"Calculate the `t` statistic of each predictor, in the order of the output."
        drop = "Determine which predictors, if any, are removed before the model is next fitted."
        return [
            Part("t_values", statistics, t"`t`", VectorType(names)),
            t_table.CRITICAL_VALUE_PART,
            Part("drop", drop, "", IndexSetType(names), Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        level = t_table.format_percent(self.significance)
        method = t"Predictors are selected by backward elimination, with two-sided `t` tests"
        return [
            *self.write_output(),
            Paragraph(t"{method} at the {level} significance level."),
            *t_table.write_t_excerpt(self.df, 1),
        ]

    def compute_solution(self, trace: Trace) -> None:
        names, estimates = self.predictor_names, self.coefficients[1:]
        trace.set_variables(b=estimates, se=self.standard_errors[1:])
        sizes = [abs(t) for t in trace.apply_elementwise(T_VALUES, len(names), "t_values")]
        critical_value = t_table.look_up_critical_value(trace, self.significance, 2)
        insignificant = frozenset(j for j, size in enumerate(sizes) if size <= critical_value)
        trace.begin_section(
            "Elimination",
            "Removing a predictor changes the other statistics, so at most one goes at a time.",
        )
        if insignificant:
            index = trace.select_minimum(sizes, t"absolute `t` statistic", names)
        else:  # A tie between significant predictors does not affect the answer.
            index = sizes.index(min(sizes))
        trace.check_condition(IS_SIGNIFICANT, j=index)
        if trace.is_key and not compare_reals(sizes[index], critical_value):
            trace.report_ambiguity("A tie with the critical value is taken as not significant.")
        dropped = insignificant & {index}
        if len(insignificant) > 1 and trace.has_misconception(SEVERAL_DROPPED):
            dropped = insignificant
        smallest = estimates.index(min(estimates, key=abs))
        if dropped != {smallest} and trace.has_misconception(SMALLEST_ESTIMATE_DROPPED):
            dropped = frozenset([smallest])
        trace.record_part("drop", dropped)


def sample_elimination(rng: Random, spec: VariantSpec) -> ParameterTable:
    count = spec.size + 2
    insignificant_count = rng.choice((0, 1, 2, 2, 2, 3))
    t_sizes = [
        inference.sample_t_size(rng, *((3, 18) if index < insignificant_count else (25, 60)))
        for index in rng.sample(range(count), count)
    ]
    return inference.sample_coefficient_table(rng, t_sizes)


def has_clear_elimination(problem: Problem) -> bool:
    values = [*get_entries(problem.key["t_values"]), *get_entries(problem.key["critical_value"])]
    return all(are_far_apart(*pair) for pair in pairwise(sorted(map(abs, values))))
