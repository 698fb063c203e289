"""Selects the responses that count, from all of one student's submissions."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cmp_to_key
from pathlib import Path
from typing import NamedTuple

from srmdrill.classroom.submissions.submission import (
    Entry,
    Paper,
    Response,
    Submission,
    UnmatchedEntryError,
)
from srmdrill.core.part import Part
from srmdrill.document.prose import format_series
from srmdrill.parsing.response import parse_response

# Files that were copied together have modification times that differ by less than this.
_MIN_MODIFICATION_INTERVAL = timedelta(minutes=1)
_MAX_RESPONSES_PER_PART = 20
_MAX_LISTED_SOURCE_COUNT = 3


class UnmatchedEntry(NamedTuple):
    path: Path
    location: str
    reason: str


class _Origin(NamedTuple):
    response: Response
    submission: Submission
    entry: Entry


class Selection(NamedTuple):
    # By case-folded problem id, and then by part name.
    responses: dict[str, dict[str, str]]
    errors: dict[str, dict[str, str]]
    unmatched: list[UnmatchedEntry]
    # Whole sentences.
    notes: list[str]


def compare_submissions(first: Submission, second: Submission) -> int:
    """Positive if `first` is the later, negative if `second` is, and 0 if nothing shows it."""
    if first.timestamp and second.timestamp and first.timestamp != second.timestamp:
        return 1 if first.timestamp > second.timestamp else -1
    if first.path == second.path:
        return 0 if first.is_partial else first.position - second.position
    if first.series == second.series and first.version != second.version:
        return 1 if first.version > second.version else -1
    left, right = (s.timestamp or s.modified_time for s in (first, second))
    if left and right and abs(left - right) >= _MIN_MODIFICATION_INTERVAL:
        return 1 if left > right else -1
    return 0


def sort_submissions(submissions: Sequence[Submission]) -> list[Submission]:
    """Those that have entries, earliest first."""
    return sorted((s for s in submissions if s.entries), key=cmp_to_key(compare_submissions))


def select_responses(submissions: Sequence[Submission], paper: Paper) -> Selection:
    """For each problem, the latest of the sorted `submissions` that answers it counts."""
    selection = Selection({}, {}, [], [])
    origins: dict[str, dict[str, list[_Origin]]] = {}
    superseded: dict[Submission, None] = {}
    latest = None
    for submission in submissions:
        for id, parts in _resolve_entries(submission, paper, selection.unmatched).items():
            kept = origins.setdefault(id, parts)
            if kept is not parts and (replaced := _merge_origins(kept, parts, submission)):
                superseded |= dict.fromkeys(replaced)
                latest = submission
    for id, parts in origins.items():
        texts = selection.responses[id] = {}
        for name, part_origins in parts.items():
            response = part_origins[0].response
            if len(part_origins) > 1:
                response = _reconcile_responses(
                    part_origins, paper[id].parts[name], selection.unmatched
                )
            texts[name] = response.text
            if response.error:
                selection.errors.setdefault(id, {})[name] = response.error
    if latest:
        selection.notes.append(_describe_resubmission(latest, list(superseded), origins))
    return selection


def _resolve_entries(
    submission: Submission, paper: Paper, unmatched: list[UnmatchedEntry]
) -> dict[str, dict[str, list[_Origin]]]:
    origins: dict[str, dict[str, list[_Origin]]] = {}
    for entry in submission.entries:
        try:
            response = entry.resolve_response(paper)
        except UnmatchedEntryError as error:
            unmatched.append(UnmatchedEntry(submission.path, entry.location, str(error)))
            continue
        if response.text:
            parts = origins.setdefault(response.problem_id, {})
            parts.setdefault(response.part_name, []).append(_Origin(response, submission, entry))
    return origins


def _merge_origins(
    kept: dict[str, list[_Origin]], added: dict[str, list[_Origin]], submission: Submission
) -> list[Submission]:
    """Updates `kept` with `added`, from `submission`. Returns the submissions that it replaces."""
    replaced = []
    for name in [name for name in kept if name in added or not submission.is_partial]:
        origins = kept.pop(name)
        for origin in origins[:_MAX_RESPONSES_PER_PART]:
            if compare_submissions(submission, origin.submission) > 0:
                replaced.append(origin.submission)
            else:
                kept.setdefault(name, []).append(origin)
    for name, origins in added.items():
        kept.setdefault(name, []).extend(origins)
    return replaced


def _reconcile_responses(
    origins: list[_Origin], part: Part, unmatched: list[UnmatchedEntry]
) -> Response:
    """Several responses to one part stand only if they have the same value."""
    if labeled := [origin for origin in origins if not origin.response.is_inferred]:
        unmatched += [
            UnmatchedEntry(submission.path, entry.location, "it names no part of its problem")
            for response, submission, entry in origins
            if response.is_inferred
        ]
    first, *others = {o.response.text: o for o in reversed(labeled or origins)}.values()
    value = parse_response(first.response.text, part).value if others else None
    for other in others:
        if value is None or parse_response(other.response.text, part).value != value:
            earlier, later = (
                f"“{origin.response.text[:40]}” at {origin.entry.location}"
                + f" of {origin.submission.path}" * (first.submission.path != other.submission.path)
                for origin in (other, first)
            )
            error = f"There are two different answers: {earlier}, and {later}. Keep one."
            return other.response._replace(error=error)
    return first.response


def _describe_resubmission(
    latest: Submission, superseded: list[Submission], origins: dict[str, dict[str, list[_Origin]]]
) -> str:
    sources = [submission.source for submission in superseded[-_MAX_LISTED_SOURCE_COUNT:]]
    if hidden_count := len(superseded) - len(sources):
        sources.append(f"{hidden_count} more")
    note = f"The latest submission counts: {latest.source} replaces {format_series(sources)}."
    earlier = set(superseded)
    if ids := [
        id
        for id, parts in origins.items()
        if any(origin.submission in earlier for kept in parts.values() for origin in kept)
    ]:
        note += f" Earlier answers still count where it has none: problem {format_series(ids)}."
    return note
