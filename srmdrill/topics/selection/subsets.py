"""Best subset and stepwise selection: how many models they fit, and which they choose."""

from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, Value
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Vector, round_to_places
from srmdrill.topics.selection.shared import model_counts as counts
from srmdrill.topics.selection.shared import subset_search as search
from srmdrill.topics.selection.shared.criterion_formulas import LEAST_RSS
from srmdrill.topics.selection.shared.subset_search import (
    METHOD_NAMES,
    SubsetTable,
    format_subset,
    list_subsets,
)

RSS_DIFFERENCE = Formula(
    "D = RSS_stepwise - RSS_best",
    title="Difference",
    reason="A stepwise search sees only some of the models of a size, so it can miss the best one.",
)


class ModelOfSize(SubsetTable):
    size: int = declare_parameter("the number of predictors to select", ge=1)
    find: Literal["model", "rss_difference"] = declare_parameter(
        "the final answer: the model, or its RSS less the best subset’s", default="model"
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.size >= self.p:
            raise InputError(f"size is {self.size}, but must be less than the {self.p} predictors.")
        if self.method == "best" and self.find == "rss_difference":
            raise InputError("find is rss_difference, so method must be forward or backward.")

    @property
    def sizes(self) -> range:
        if self.method == "backward":
            return range(self.p - 1, self.size - 1, -1)
        return range(1 if self.method == "forward" else self.size, self.size + 1)

    def list_parts(self) -> list[Part]:
        steps = [self.declare_step_part(size, self.method) for size in self.sizes]
        if self.find == "model":
            return [*steps[:-1], steps[-1]._replace(role=Role.FINAL)]
        prompt = (
            f"Calculate the RSS of the {self.size}-predictor model from "
            f"{METHOD_NAMES[self.method]} minus that of the {self.size}-predictor model from best "
            "subset selection."
        )
        return [
            *steps,
            self.declare_step_part(self.size, "best", "best_subset"),
            Part("rss_difference", prompt, t"`D`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_table("residual sum of squares (RSS)")

    def list_possible_answers(self, part_name: str) -> list[Value]:
        is_model = part_name == f"model_{self.size}"
        return [subset for subset in self.rss_by_subset if is_model and len(subset) == self.size]

    def compute_solution(self, trace: Trace) -> None:
        model, rss = self.search_sizes(trace, self.sizes)[-1], self.rss_by_subset
        if self.find == "rss_difference":
            candidates = [subset for subset in rss if len(subset) == self.size]
            best = trace.record_part(
                "best_subset", self.select_subset(trace, "Best subset", "best", candidates)
            )
            trace.apply_formula(
                RSS_DIFFERENCE, "rss_difference", RSS_stepwise=rss[model], RSS_best=rss[best]
            )


class FinalModel(SubsetTable):
    cv_errors: Vector = declare_parameter(
        "the cross-validation error of every subset, in the order of rss",
        ge=0,
        max_length=2**search.MAX_PREDICTOR_COUNT,
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("cv_errors", self.cv_errors, len(self.rss))

    @property
    def sizes(self) -> range:
        return range(self.p - 1, 0, -1) if self.method == "backward" else range(1, self.p)

    def list_parts(self) -> list[Part]:
        prompt = f"Determine the predictors in the final model from {METHOD_NAMES[self.method]}."
        steps = [self.declare_step_part(size, self.method) for size in self.sizes]
        return [*steps, self.declare_subset_part("final_model", prompt, Role.FINAL)]

    def write_statement(self) -> list[Block]:
        contents = "residual sum of squares (RSS) and cross-validation (CV) error"
        method = (
            f"{METHOD_NAMES[self.method].capitalize()} uses RSS to find one model of each size, "
            "and CV error to choose the final model from those."
        )
        return [*self.write_table(contents, ("CV error", *self.cv_errors)), Paragraph(method)]

    def compute_solution(self, trace: Trace) -> None:
        subsets = list_subsets(self.p)
        models = sorted(
            {subsets[0], *self.search_sizes(trace, self.sizes), subsets[-1]}, key=subsets.index
        )
        errors = [self.cv_errors[subsets.index(model)] for model in models]
        labels = list(map(format_subset, models))
        trace.begin_section(
            "Final model",
            "RSS always favors the largest model, so an estimate of test error chooses among "
            "the sizes. The null and full models are candidates too.",
        )
        trace.add_table(("Candidate", "CV error"), zip(labels, errors, strict=True))
        best = models[trace.select_minimum(errors, "CV error", labels)]
        if best != subsets[-1] and trace.has_misconception(LEAST_RSS):
            best = subsets[-1]
        trace.record_part("final_model", best)


def sample_table(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, method = spec.scenario.name, rng.choice(("forward", "backward"))
    p = 4 if name == "model of a size" else spec.size
    rss = search.sample_rss(rng, p)
    if name == "model of a size":
        return {"rss": rss, "method": method, "size": 2}
    if name == "stepwise against best":
        size = rng.randint(2, p - 1) if method == "forward" else rng.randint(1, p - 2)
        return {"rss": rss, "method": method, "size": size, "find": "rss_difference"}
    # Leave-one-out error at the average leverage, with some noise.
    n = rng.randint(14, 30)
    errors = [
        round_to_places(
            Rational(value * n * rng.randint(94, 110), 100 * (n - len(subset) - 1) ** 2), 1
        )
        for value, subset in zip(rss, list_subsets(p), strict=True)
    ]
    return {"rss": rss, "method": rng.choice((method, method, "best")), "cv_errors": errors}


KIND = ProblemKind(
    name="subsets",
    summary="Count and follow the steps of best subset and stepwise selection.",
    reference="ISLR 6.1.1, 6.1.2",
    forms=(counts.ModelCounts, counts.CountFromForward, ModelOfSize, FinalModel),
    scenarios=(
        Scenario(
            "counts",
            counts.sample_counts,
            (counts.NULL_MODEL_OMITTED, counts.ONE_FIT_PER_STEP),
            LEVELS[:2],
        ),
        Scenario("count from forward", counts.sample_counts, (counts.NULL_MODEL_OMITTED,), MEDIUM),
        Scenario("model of a size", sample_table, (search.MARGINAL_RANKING,), LEVELS[:2], weight=2),
        Scenario("stepwise against best", sample_table, (search.STEPWISE_UNNESTED,), weight=2),
        Scenario("final model", sample_table, (LEAST_RSS,), LEVELS[1:], weight=2),
    ),
    sizes=((3,), (3,), (4,)),
)
