"""The classification error rate, Gini index and entropy of nodes and splits."""

from operator import sub
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula, typeset_expression
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import (
    NONNEGATIVE,
    PROBABILITY,
    LabelType,
    VectorType,
    get_entries,
    list_number_labels,
)
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Content
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import HALF, Rational
from srmdrill.topics.trees.shared import node_impurity as nodes
from srmdrill.topics.trees.shared.node_impurity import MEASURES, Counts, MeasureName
from srmdrill.topics.trees.shared.settings import (
    MAX_ROW_COUNT,
    ClassificationForm,
    write_numbered_table,
)

LOGARITHM_RULE = " Use natural logarithms."
DECREASES = {
    name: Formula(
        f"Delta = {measure.symbol}_0 - {measure.symbol}_bar",
        title=f"Decrease in the {measure.noun}",
        reason="A split is worth the impurity that it removes from the parent node.",
    )
    for name, measure in MEASURES.items()
}
MAJORITY_PROPORTION = Formula(
    "p_max = (1 + sqrt(1 - 2*G_1))/2",
    title="Majority proportion from a two-class Gini index",
    reason=t"With two classes the Gini index is `2*p*(1 - p)`, and the larger root of this "
    t"quadratic is the more common class’s proportion.",
    misconceptions={nodes.HALF_GINI: "(1 + sqrt(1 - 4*G_1))/2 if 4*G_1 < 1"},
)


def build_split_part(name: MeasureName, role: Role) -> Part:
    noun, symbol, *_ = MEASURES[name]
    prompt = f"Calculate the {noun} of the split, weighting each node by its size."
    response_type = NONNEGATIVE if name == "entropy" else PROBABILITY
    return Part(name, prompt, t"{typeset_expression(f'{symbol}_bar')}", response_type, role)


def build_vector_type(size: int, name: MeasureName) -> VectorType:
    return VectorType(list_number_labels(size), bounds=(0, None if name == "entropy" else 1))


class FromCounts(ClassificationForm):
    counts: Counts = declare_parameter(
        "a row of class counts for each child node", ge=0, max_length=MAX_ROW_COUNT
    )
    find: MeasureName | None = declare_parameter("the only measure to ask for", default=None)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        nodes.validate_counts("counts", self.counts)

    def list_parts(self) -> list[Part]:
        parts, other_role = [], Role.UNASKED if self.find else Role.RESULT
        for name, (noun, *_) in MEASURES.items():
            if name == self.find:
                prompt = f"Calculate the {noun} of each node."
                response_type = build_vector_type(len(self.counts), name)
                parts.append(
                    Part("node_impurities", prompt, "the nodes’ impurities", response_type)
                )
            is_final = name == (self.find or "entropy")
            parts.append(build_split_part(name, Role.FINAL if is_final else other_role))
        return parts

    def write_statement(self) -> list[Block]:
        names = self.list_class_names(len(self.counts[0]))
        introduction = (
            f"A classification tree splits {sum(map(sum, self.counts))} "
            f"{self.setting.observations} into nodes with these class counts."
            f"{LOGARITHM_RULE * (self.find in ('entropy', None))}"
        )
        columns = zip(names, zip(*self.counts, strict=True), strict=True)
        return [Paragraph(introduction), write_numbered_table("Node", dict(columns))]

    def compute_solution(self, trace: Trace) -> None:
        for name, measure in MEASURES.items():
            with trace.hide_steps(self.find not in (name, None)):
                if name == (self.find or "error_rate"):
                    names = self.list_class_names(len(self.counts[0]))
                    nodes.show_proportions(trace, self.counts, names)
                impurities = nodes.compute_node_impurities(trace, measure, self.counts)
                if name == self.find:
                    impurities = trace.record_part("node_impurities", impurities)
                trace.apply_formula(measure.split_formula, name, **{measure.symbol: impurities})


class ParentForm(ClassificationForm):
    parent: tuple[int, ...] = declare_parameter("the parent’s class counts", ge=0, min_length=2)
    measure_name: MeasureName = declare_parameter("the impurity measure", key="measure")

    def build_children(self, left: tuple[int, ...]) -> Counts:
        return left, tuple(map(sub, self.parent, left, strict=True))

    def validate_child(self, key: str, left: tuple[int, ...]) -> None:
        require_length(key, left, len(self.parent))
        if min(self.build_children(left)[1]) < 0 or not 0 < sum(left) < sum(self.parent):
            raise InputError(f"{key} must have some, but not all, of the observations in parent.")

    def write_counts(self, introduction: str, rows: dict[str, tuple[int, ...]]) -> list[Block]:
        subject = (
            f"A classification tree has a node of {sum(self.parent)} {self.setting.observations}."
        )
        rule = LOGARITHM_RULE * (self.measure_name == "entropy")
        rows = {"Parent": self.parent, **rows}
        cells: list[list[Content]] = [[label, *row] for label, row in rows.items()]
        table = Table(["Node", *self.list_class_names(len(self.parent))], cells)
        return [Paragraph(f"{subject} {introduction}{rule}"), table]


class DecreaseFromSplit(ParentForm):
    left: tuple[int, ...] = declare_parameter("the left child’s class counts", ge=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.validate_child("left", self.left)

    def list_parts(self) -> list[Part]:
        noun, symbol, *_ = MEASURES[self.measure_name]
        label = t"{typeset_expression(f'{symbol}_0')}"
        decrease = f"Calculate the decrease in the {noun} that the split achieves."
        return [
            Part("parent_impurity", f"Calculate the parent’s {noun}.", label, NONNEGATIVE),
            build_split_part(self.measure_name, Role.WORKING),
            Part("decrease", decrease, t"`Delta`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        introduction = "It is split in two. These are its class counts and those of its left child."
        return self.write_counts(introduction, {"Left child": self.left})

    def compute_solution(self, trace: Trace) -> None:
        measure, children = MEASURES[self.measure_name], self.build_children(self.left)
        trace.begin_section("Parent", t"Call it node 0. Its class counts are {self.parent}.")
        nodes.set_node_variables(trace, self.parent)
        trace.apply_formula(measure.parent_formula, "parent_impurity")
        trace.explain(t"Node 1 is the left child, and node 2 has the remaining {children[1]}.")
        nodes.show_proportions(trace, children, self.list_class_names(len(self.parent)))
        nodes.compute_node_impurities(trace, measure, children)
        trace.apply_formula(measure.split_formula, self.measure_name)
        trace.apply_formula(DECREASES[self.measure_name], "decrease")


class BestOfSplits(ParentForm):
    left_counts: Counts = declare_parameter(
        "a row of the left child’s class counts for each candidate split", ge=0, min_length=2
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        for left in self.left_counts:
            self.validate_child("left_counts", left)

    def list_parts(self) -> list[Part]:
        noun, count = MEASURES[self.measure_name].noun, len(self.left_counts)
        prompt = f"Calculate the {noun} of each split, weighting its two nodes by their sizes."
        choice = f"Determine which split is best by the size-weighted {noun}."
        return [
            Part(
                "impurities", prompt, "the impurities", build_vector_type(count, self.measure_name)
            ),
            Part(
                "best_split",
                choice,
                "the best split",
                LabelType(list_number_labels(count)),
                Role.FINAL,
            ),
        ]

    def write_statement(self) -> list[Block]:
        rows = {
            f"Split {number}, {side}": row
            for number, left in enumerate(self.left_counts, 1)
            for side, row in zip(("left", "right"), self.build_children(left), strict=True)
        }
        return self.write_counts("Each candidate split gives two nodes with these counts.", rows)

    def compute_solution(self, trace: Trace) -> None:
        measure, values = MEASURES[self.measure_name], []
        labels = [f"split {number}" for number in range(1, len(self.left_counts) + 1)]
        for label, left in zip(labels, self.left_counts, strict=True):
            trace.explain(f"For {label}, call the left node 1 and the right node 2.")
            nodes.compute_node_impurities(trace, measure, self.build_children(left))
            values.append(trace.apply_formula(measure.split_formula))
        impurities = trace.record_part("impurities", tuple(values))
        trace.begin_section("Choice", "The best split leaves the purest nodes.")
        trace.record_part("best_split", trace.select_minimum(impurities, measure.noun, labels))


class FromGini(ClassificationForm):
    gini: Rational = declare_parameter("a two-class node’s Gini index", symbol="G_1", gt=0, le=HALF)
    find: Literal["error_rate", "entropy"] = declare_parameter("the measure", default="entropy")

    def list_parts(self) -> list[Part]:
        noun, symbol, *_ = MEASURES[self.find]
        prompt = "Calculate the proportion of the node that is in its more common class."
        label = t"{typeset_expression(f'{symbol}_1')}"
        return [
            Part("proportion", prompt, t"`p_max`", PROBABILITY),
            Part(self.find, f"Calculate the node’s {noun}.", label, PROBABILITY, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        subject = f"A classification tree assigns {self.setting.observations} to two classes."
        rule = LOGARITHM_RULE * (self.find == "entropy")
        return [Paragraph(t"{subject} Node 1 has the Gini index `G_1 = {self.gini}`.{rule}")]

    def compute_solution(self, trace: Trace) -> None:
        p = trace.apply_formula(MAJORITY_PROPORTION, "proportion")
        trace.apply_formula(
            MEASURES[self.find].node_formula, self.find, m=0, p=(p, 1 - p), present=(0, 1)
        )


def sample_counts(rng: Random, spec: VariantSpec) -> ParameterTable:
    node_count, class_count = (2, 2) if spec.size == 1 else (2, 3) if spec.size == 2 else (3, 3)
    return {"counts": nodes.sample_counts(rng, node_count, class_count), "find": spec.scenario.name}


def sample_splits(rng: Random, spec: VariantSpec) -> ParameterTable:
    is_decrease = spec.scenario.name == "decrease"
    left, right = nodes.sample_counts(rng, 2, 2 + (is_decrease and spec.level == "hard"))
    parent = [a + b for a, b in zip(left, right, strict=True)]
    if is_decrease:
        return {"parent": parent, "left": left, "measure": rng.choice(("gini", "entropy"))}
    rows = [left, *[[rng.randint(1, count - 1) for count in parent] for _ in range(2)]]
    return {"parent": parent, "left_counts": rng.sample(rows, 3), "measure": "gini"}


def sample_gini(rng: Random, spec: VariantSpec) -> ParameterTable:
    p = Rational(rng.randint(55, 97), 100)
    return {"gini": 2 * p * (1 - p), "find": "entropy"}


def has_clear_minimum(problem: Problem) -> bool:
    least, second, *_ = sorted(get_entries(problem.key["impurities"]))
    return second - least > Rational(1, 100)


def has_clear_decrease(problem: Problem) -> bool:
    return get_entries(problem.key["decrease"])[0] > Rational(1, 25)


_GINI_TARGETS = nodes.UNWEIGHTED, nodes.HALF_GINI
KIND = ProblemKind(
    name="impurity",
    summary="Measure a split by its Gini index, entropy or classification error rate.",
    reference="ISLR 8.1.2",
    forms=(FromCounts, DecreaseFromSplit, BestOfSplits, FromGini),
    scenarios=(
        Scenario("gini", sample_counts, _GINI_TARGETS, LEVELS[:2], weight=2),
        Scenario("error_rate", sample_counts, (nodes.UNWEIGHTED, nodes.ACCURACY), LEVELS[:1]),
        Scenario("entropy", sample_counts, (nodes.UNWEIGHTED, nodes.BASE_TWO), weight=2),
        Scenario(
            "decrease",
            sample_splits,
            (*_GINI_TARGETS, nodes.BASE_TWO),
            LEVELS[1:],
            is_acceptable=has_clear_decrease,
            weight=2,
        ),
        Scenario(
            "best split",
            sample_splits,
            (nodes.GINI_COMPLEMENT,),
            LEVELS[2:],
            is_acceptable=has_clear_minimum,
            weight=2,
        ),
        Scenario("backwards", sample_gini, (nodes.BASE_TWO,), LEVELS[1:2]),
    ),
    weight=2,
)
