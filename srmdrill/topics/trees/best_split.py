"""Choosing the split of a regression tree that minimizes the residual sum of squares."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import (
    NONNEGATIVE,
    LabelType,
    VectorType,
    get_entries,
    list_number_labels,
)
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Axis, Figure, Plot, Scatter, Segment, VerticalLine
from srmdrill.document.prose import format_plain
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import compute_mean, transpose_matrix
from srmdrill.numeric.scalars import HALF, Matrix, Vector
from srmdrill.topics.trees.shared import splitting
from srmdrill.topics.trees.shared.settings import (
    MAX_ROW_COUNT,
    PREDICTORS,
    RegressionForm,
    write_numbered_table,
)
from srmdrill.topics.trees.shared.structure import SplitListForm, require_predictors


class FromData(RegressionForm):
    x: Vector = declare_parameter("the predictor values", min_length=2, max_length=MAX_ROW_COUNT)
    y: Vector = declare_parameter("the responses", max_length=MAX_ROW_COUNT)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        splitting.validate_data(self.x, self.y)

    def list_parts(self) -> list[Part]:
        prompt = "Calculate the residual sum of squares after the best split."
        return [
            Part("split_point", "Determine the best split point.", t"`s`"),
            Part("rss", prompt, t"`RSS`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        (name,), setting = self.list_predictor_names(1), self.setting
        introduction = (
            f"A regression tree for {setting.response} makes one split of these "
            f"{setting.observations}, to minimize the residual sum of squares. A split point is "
            f"midway between two consecutive values of {name}."
        )
        table = write_numbered_table(t"`i`", {name: self.x}, {t"Response `y[i]`": self.y})
        return [Paragraph(introduction), table]

    def compute_solution(self, trace: Trace) -> None:
        trace.begin_section(
            "Candidates",
            "Order the observations by the predictor and try every cut, with the left (L) and "
            "right (R) nodes each predicting its own mean.",
        )
        trace.set_hints(
            rule=t"Choose the cut with the least `RSS_L + RSS_R`",
            numbers=t"The predictor’s values in order are {tuple(sorted(set(self.x)))}",
        )
        cut_point = splitting.find_best_cut(trace, self.x, self.y, "split_point")
        splitting.compute_node_means(trace, self.x, self.y, cut_point)
        if trace.has_misconception(splitting.PARENT_MEAN):
            trace.set_variables(y_bar_L=compute_mean(self.y), y_bar_R=compute_mean(self.y))
        trace.apply_formula(splitting.LEFT_RSS)
        trace.apply_formula(splitting.RIGHT_RSS)
        trace.apply_formula(splitting.SPLIT_RSS, "rss")

    def list_figures(self, trace: Trace) -> list[Figure]:
        cut, left, right = [float(trace.get_number(n)) for n in ("s", "y_bar_L", "y_bar_R")]
        layers = (
            Scatter("", tuple(zip(map(float, self.x), map(float, self.y), strict=True))),
            Segment((float(min(self.x)), left), (cut, left)),
            Segment((cut, right), (float(max(self.x)), right)),
            VerticalLine(f"split at {format_plain(trace.get_number('s'))}", cut),
        )
        axes = Axis(self.list_predictor_names(1)[0]), Axis(self.setting.response)
        return [Plot("The best split", "The data, with each node’s mean.", *axes, layers)]


class FromCandidates(SplitListForm):
    x: Matrix = declare_parameter("a row of predictors an observation", max_length=MAX_ROW_COUNT)
    y: Vector = declare_parameter("the responses", max_length=MAX_ROW_COUNT)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("y", self.y, len(self.x))
        require_predictors("x", self.x[0], self.split_variables)
        for number, split in enumerate(self.list_splits(), 1):
            if len(set(map(split.is_satisfied, self.x))) < 2:
                raise InputError(
                    f"entry {number} of cut_points leaves a node with no observations."
                )

    def list_parts(self) -> list[Part]:
        labels = list_number_labels(len(self.cut_points))
        prompt = "Calculate the residual sum of squares after each candidate split."
        choice = "Determine which candidate recursive binary splitting chooses."
        return [
            Part("rss_values", prompt, "the sums of squares", VectorType(labels, bounds=(0, None))),
            Part("best_split", choice, "the best split", LabelType(labels), Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        names, setting = self.list_predictor_names(len(self.x[0])), self.setting
        columns = dict(zip(names, transpose_matrix(self.x), strict=True))
        conditions = [split.format_condition(names) for split in self.list_splits()]
        return [
            Paragraph(f"A tree for {setting.response} is fitted to these {setting.observations}:"),
            write_numbered_table(t"`i`", columns, {t"Response `y[i]`": self.y}),
            Paragraph("These are the only candidates for its first split:"),
            write_numbered_table("Split", {"Left node": conditions}),
        ]

    def compute_solution(self, trace: Trace) -> None:
        columns, rows = transpose_matrix(self.x), []
        trace.explain("For split 1, with the left node L and the right node R:")
        for index, (predictor_index, cut_point, _) in enumerate(self.list_splits()):
            with trace.hide_steps(index > 0):
                rows.append(
                    splitting.evaluate_split(trace, columns[predictor_index], self.y, cut_point)
                )
        trace.explain("The same calculation for every candidate gives:")
        trace.add_table(
            ["Split", *splitting.CANDIDATE_HEADER],
            ((number, *map(splitting.round_cell, row)) for number, row in enumerate(rows, 1)),
        )
        values = trace.record_part("rss_values", tuple([row[-1] for row in rows]))
        trace.begin_section("Choice", "Splitting is greedy, so only the immediate fit matters.")
        labels = [f"split {number}" for number in range(1, len(rows) + 1)]
        trace.record_part("best_split", trace.select_minimum(values, "RSS", labels))


def has_clear_minimum(problem: Problem) -> bool:
    return splitting.has_clear_minimum(get_entries(problem.key["rss_values"]))


def sample_data(rng: Random, spec: VariantSpec) -> ParameterTable:
    setting_name, count = rng.choice(list(PREDICTORS)), spec.size + 3
    x = splitting.sample_predictor(rng, setting_name, min(count, 5))
    x = tuple(sorted([*x, *rng.sample(x, count - len(x))]))
    y = splitting.sample_responses(rng, range(count))
    splitting.fit_stump(x, y, requires_margin=True)
    order = range(count) if spec.level == "easy" else rng.sample(range(count), count)
    return {"setting": setting_name, "x": [x[i] for i in order], "y": [y[i] for i in order]}


def sample_candidates(rng: Random, spec: VariantSpec) -> ParameterTable:
    setting_name, count = rng.choice(list(PREDICTORS)), spec.size + 3
    values = [splitting.sample_predictor(rng, setting_name, count, j) for j in range(2)]
    ranks = [rng.sample(range(count), count) for _ in values]
    columns = [tuple([values[j][rank] for rank in ranks[j]]) for j in range(2)]
    y = splitting.sample_responses(rng, [a + b for a, b in zip(*ranks, strict=True)])
    candidates = rng.sample([(j, rank) for j in range(2) for rank in (2, count - 2)], 3)
    cut_points = [(values[j][rank - 1] + values[j][rank]) * HALF for j, rank in candidates]
    return {
        "setting": setting_name,
        "x": transpose_matrix(columns),
        "y": y,
        "split_variables": [j + 1 for j, _ in candidates],
        "cut_points": cut_points,
    }


KIND = ProblemKind(
    name="best-split",
    summary="Find the split of a regression tree that minimizes the residual sum of squares.",
    reference="ISLR 8.1.1",
    forms=(FromData, FromCandidates),
    scenarios=(
        Scenario(
            "one predictor", sample_data, (splitting.MSES_ADDED, splitting.PARENT_MEAN), weight=2
        ),
        Scenario(
            "candidates",
            sample_candidates,
            (splitting.MSES_ADDED,),
            LEVELS[1:],
            is_acceptable=has_clear_minimum,
        ),
    ),
)
