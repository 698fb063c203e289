"""The majority vote of bagged classification trees."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import LabelType, Value, VectorType
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import format_count, format_series
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import compute_sum, transpose_matrix
from srmdrill.numeric.scalars import Matrix, Rational, Vector
from srmdrill.topics.shared.count_vectors import list_count_vectors
from srmdrill.topics.trees.shared.settings import (
    MAX_ROW_COUNT,
    ClassificationForm,
    write_numbered_table,
)

MEAN_PROBABILITY = define_misconception(
    "bagging-mean-probability-for-vote",
    "Averaging probabilities instead of voting",
    "chose the class with the greatest mean probability",
    "Some software does that, but in a majority vote each tree has one vote, however confident.",
)


class FromVotes(ClassificationForm):
    probabilities: Matrix = declare_parameter(
        "a row of class probabilities for each tree", ge=0, le=1, max_length=MAX_ROW_COUNT
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        for number, row in enumerate(self.probabilities, 1):
            if len(row) < 2 or compute_sum(row) != 1:
                raise InputError(
                    f"row {number} of probabilities needs two or more classes that add to 1."
                )

    @property
    def class_names(self) -> tuple[str, ...]:
        return self.list_class_names(len(self.probabilities[0]))

    def list_parts(self) -> list[Part]:
        names = self.class_names
        prompt = f"Determine the numbers of votes for {format_series(names)}, in that order."
        choice = "Determine the class that the trees predict by majority vote."
        return [
            Part(
                "votes", prompt, "the votes", VectorType(names, bounds=(0, None)), tolerance=EXACT
            ),
            Part("prediction", choice, "the predicted class", LabelType(names), Role.FINAL),
        ]

    def list_possible_answers(self, part_name: str) -> list[Value]:
        if part_name != "votes":
            return []
        return list_count_vectors(len(self.probabilities), len(self.class_names))

    def write_statement(self) -> list[Block]:
        introduction = (
            f"A bagged model has {format_count(len(self.probabilities), 'classification tree')}, "
            f"each fitted to a bootstrap sample of the {self.setting.observations}. They estimate "
            "these class probabilities for a new case:"
        )
        columns = zip(self.class_names, transpose_matrix(self.probabilities), strict=True)
        return [Paragraph(introduction), write_numbered_table("Tree", dict(columns))]

    def compute_solution(self, trace: Trace) -> None:
        names, rows = self.class_names, self.probabilities
        trace.begin_section("Votes", "Each tree has one vote, whatever its confidence.")
        choices = [row.index(max(row)) for row in rows]
        if any(row.count(max(row)) > 1 for row in rows):
            trace.report_ambiguity("A tree’s most probable classes tie, so the first has its vote.")
        counts = tuple([Rational(choices.count(k)) for k in range(len(names))])
        if trace.is_recording:
            trace.add_block(write_numbered_table("Tree", {"Vote": [names[k] for k in choices]}))
            trace.explain(t"The votes for {format_series(names)} are {counts}.")
            trace.set_hints(
                rule="A tree votes for its most probable class",
                numbers=f"Tree 1 votes for {names[choices[0]]}",
            )
        scores: Vector = trace.record_part("votes", counts)
        if trace.has_misconception(MEAN_PROBABILITY):
            scores = tuple(map(compute_sum, transpose_matrix(rows)))
        trace.begin_section("Majority vote", "The model predicts the most common vote.")
        trace.record_part("prediction", trace.select_maximum(scores, "number of votes", names))


def sample_votes(rng: Random, spec: VariantSpec) -> ParameterTable:
    """The majority is less confident than the minority, so the mean probability can disagree."""
    majority, minority, other = rng.sample(range(3), 3)
    rows, tree_count = [], rng.choice((5, 6, 7)) + 2 * (spec.size - 1)
    majority_count = rng.randint(tree_count // 2 + tree_count % 2, tree_count // 2 + 1)
    for index in range(tree_count):
        first, second, third = (
            (majority, minority, other) if index < majority_count else (minority, majority, other)
        )
        if index == tree_count - 1 and rng.random() < 0.7:
            first, second, third = other, minority, majority
        greatest = rng.randint(9, 11) if first == majority else rng.randint(11, 17)
        least = (
            rng.randint(1, 3 if first != majority and greatest < 17 else 2) + (greatest == 9) * 2
        )
        twentieths = {first: greatest, second: 20 - greatest - least, third: least}
        rows.append([Rational(twentieths[k], 20) for k in range(3)])
    return {"probabilities": rng.sample(rows, tree_count)}
