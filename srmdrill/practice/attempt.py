"""One attempt at one problem: every response and hint, and what they earn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from math import factorial
from typing import NamedTuple

from srmdrill.core.misconception import Misconception
from srmdrill.core.part import Part
from srmdrill.core.response_types import (
    BooleanType,
    IndexSetType,
    LabelType,
    OptionType,
    OrderType,
    PartitionType,
    get_entries,
)
from srmdrill.generation.planning import Selection
from srmdrill.generation.registry import build_problem, get_topic
from srmdrill.grading.verdicts import PartResult, Verdict
from srmdrill.numeric.formatting import format_rounded
from srmdrill.numeric.scalars import Rational
from srmdrill.parsing.result import ParseResult
from srmdrill.practice.assignment import Assignment
from srmdrill.storage.progress_records import (
    AttemptRecord,
    AttemptStatus,
    PartRecord,
    ResponseRecord,
    SelectionRecord,
)
lazy from srmdrill.grading.grader import compute_score, grade_part
lazy from srmdrill.storage.problem_writer import convert_to_storable

# A response with one of these verdicts does not use up the first try.
_FREE_RETRY_VERDICTS = (Verdict.IMPRECISE, Verdict.UNREADABLE)


class Response(NamedTuple):
    result: PartResult
    # The hints that had been read for its part.
    hint_count: int = 0


@dataclass
class PartAttempt:
    part: Part
    responses: list[Response] = field(default_factory=list)
    hint_count: int = 0
    is_revealed: bool = False
    # The lesson was read while this part was open, which counts as one more hint.
    is_aided: bool = False

    def list_readable_results(self) -> list[PartResult]:
        return [result for result, _ in self.responses if result.parsed.value is not None]

    def has_first_try(self) -> bool:
        """Whether nothing that the student does next can change this part's score."""
        verdicts = [result.verdict for result, _ in self.responses]
        return self.is_revealed or any(verdict not in _FREE_RETRY_VERDICTS for verdict in verdicts)

    def find_scoring_response(self) -> Response:
        """The first try, or an imprecise response before it that earns more."""
        candidates = []
        for response in self.responses:
            if response.result.verdict is not Verdict.UNREADABLE:
                candidates.append(response)
            if response.result.verdict not in _FREE_RETRY_VERDICTS:
                break
        if candidates:
            return max(candidates, key=lambda response: response.result.verdict.credit)
        # A correct final answer stands in for working that was skipped, but not for a value shown.
        verdict = Verdict.WRONG if self.is_revealed else Verdict.BLANK
        return Response(PartResult(self.part, "", ParseResult(), verdict), self.hint_count)


class Attempt:
    def __init__(self, assignment: Assignment, mode: str) -> None:
        self.assignment, self.problem, self.mode = assignment, assignment.problem, mode
        # The parts that have been prompted for, by name.
        self.parts: dict[str, PartAttempt] = {}
        self.seconds = 0.0
        # Only the final answer was asked, so it alone is scored.
        self.is_final_only = False

    def start_part(self, part: Part) -> PartAttempt:
        """Discards any earlier responses to `part`."""
        self.parts[part.name] = PartAttempt(part)
        return self.parts[part.name]

    def submit_response(self, part: Part, response: str) -> PartResult:
        """Grades `response` against whichever earlier values are the most favorable."""
        results = []
        for earlier in self._iterate_histories(part):
            results.append(grade_part(self.problem, part, response, earlier))
            if results[-1].verdict in (Verdict.CORRECT, Verdict.UNREADABLE):
                break
        result = max(
            results,
            key=lambda r: (r.verdict.credit, r.verdict is Verdict.CORRECT, bool(r.misconceptions)),
        )
        part_attempt = self.parts[part.name]
        part_attempt.responses.append(
            Response(result, part_attempt.hint_count + part_attempt.is_aided)
        )
        return result

    def _iterate_histories(self, part: Part) -> Iterator[list[PartResult]]:
        """A student may continue from the answers shown, the last tries or the first tries."""
        names = takewhile(part.name.__ne__, self.problem.parts)
        earlier = [self.parts[name] for name in names if name in self.parts]
        last_tries = {a.part.name: r for a in earlier for r in a.list_readable_results()}
        shown: list[PartResult] = []
        for attempt in earlier:
            if not attempt.is_revealed and attempt.part.name in last_tries:
                shown.append(last_tries[attempt.part.name])
            elif attempt.is_revealed and attempt.part.response_type.is_numeric:
                entries = get_entries(self.problem.key[attempt.part.name])
                rounded = "; ".join(map(format_rounded, entries))
                shown.append(grade_part(self.problem, attempt.part, rounded))
        yield shown
        if any(attempt.is_revealed or len(attempt.responses) > 1 for attempt in earlier):
            yield list(last_tries.values())
            yield [attempt.find_scoring_response().result for attempt in earlier]

    def has_first_try(self, part: Part) -> bool:
        return part.name in self.parts and self.parts[part.name].has_first_try()

    def is_started(self) -> bool:
        return any(a.responses or a.hint_count or a.is_revealed for a in self.parts.values())

    def list_scoring_results(self) -> list[PartResult]:
        return [attempt.find_scoring_response().result for attempt in self.parts.values()]

    def compute_score(self) -> Rational:
        return self._score_results(self.list_scoring_results())

    def compute_unaided_credit(self) -> Rational:
        """The score, with each part whose hint came before its first try counted as wrong."""
        responses = [attempt.find_scoring_response() for attempt in self.parts.values()]
        results = [r._replace(verdict=Verdict.WRONG) if count else r for r, count in responses]
        return self._score_results(results)

    def _score_results(self, results: list[PartResult]) -> Rational:
        if self.is_final_only:
            return Rational(results[0].verdict.credit)
        return compute_score(self.problem, results)

    def list_misconceptions(self) -> list[Misconception]:
        """Those that were diagnosed in any response, once each."""
        results = [result for attempt in self.parts.values() for result, _ in attempt.responses]
        return list({m.id: m for r in results for m in r.misconceptions if m.is_error}.values())

    def build_record(self, status: AttemptStatus, now: float) -> AttemptRecord:
        problem, assignment = self.problem, self.assignment
        exposed = [m.id for m in problem.misconceptions if problem.find_diagnostic_part(m)]
        return AttemptRecord(
            recorded_at=now,
            mode=self.mode,
            status=status,
            kind=problem.kind.name,
            level=assignment.level,
            has_options=problem.has_options,
            guess_probability=compute_guess_probability(problem.final_part),
            score=float(self.compute_score()),
            unaided_credit=float(self.compute_unaided_credit()),
            seconds=self.seconds,
            hint_count=sum(attempt.hint_count for attempt in self.parts.values()),
            misconceptions=tuple([m.id for m in self.list_misconceptions()]),
            exposed_misconceptions=tuple(dict.fromkeys(exposed)),
            topic_options=assignment.topic_options,
            selection=_build_selection_record(assignment),
            problem={key: convert_to_storable(value) for key, value in problem.table.items()},
            parts={name: _encode_part(attempt) for name, attempt in self.parts.items()},
        )


def restore_attempt(record: AttemptRecord) -> Attempt:
    """Rebuilds the problem, and grades the stored responses again for their feedback."""
    problem = build_problem(
        str(record.question_number or ""), {"kind": record.kind, **record.problem}
    )
    stored = record.selection
    selection = (
        Selection(topic_names=stored.topic_names, options=stored.options) if stored else None
    )
    attempt = Attempt(
        Assignment(problem, record.topic_options, record.level, selection), record.mode
    )
    attempt.seconds = record.seconds
    for part in problem.asked_parts:
        if stored_part := record.parts.get(part.name):
            part_attempt = attempt.start_part(part)
            for response in stored_part["responses"]:
                result = attempt.submit_response(part, response["response"])
                if response["verdict"] == Verdict.WRONG and result.verdict.credit == 1:
                    # A final answer that was asked first had no earlier values to follow from.
                    result = grade_part(problem, part, response["response"])
                    part_attempt.responses[-1] = Response(result)
            part_attempt.is_revealed = stored_part.get("is_revealed", False)
    return attempt


def compute_guess_probability(part: Part) -> float:
    """The probability that a uniformly random response is correct."""
    match part.response_type:
        case BooleanType():
            return 1 / 2
        case OptionType(options):
            return 1 / len(options)
        case LabelType(labels):
            return 1 / len(labels)
        case IndexSetType(labels):
            return 0.5 ** len(labels)
        case OrderType(labels):
            return 1 / factorial(len(labels))
        case PartitionType(labels):
            return 0.5 ** (len(labels) - 1)  # As for two groups.
    return 0.0


def _build_selection_record(assignment: Assignment) -> SelectionRecord | None:
    if (selection := assignment.selection) is None:
        return None
    topic_names = selection.topic_names or (get_topic(assignment.problem.kind.name).name,)
    return SelectionRecord(topic_names, selection.options)


def _encode_part(attempt: PartAttempt) -> PartRecord:
    responses: list[ResponseRecord] = [
        {
            "response": result.response,
            "verdict": result.verdict,
            "misconceptions": result.misconception_ids,
            "hint_count": hint_count,
        }
        for result, hint_count in attempt.responses
    ]
    return {
        "responses": responses,
        "hint_count": attempt.hint_count,
        "is_revealed": attempt.is_revealed,
    }
