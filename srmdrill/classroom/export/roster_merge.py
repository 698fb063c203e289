"""Matches a roster with the students who already have a paper."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.storage.problem_file import ProblemFile, StoredProblem
from srmdrill.storage.student import Student, assign_labels, fold_name


class Assignment(NamedTuple):
    student: Student
    label: str
    # The paper that the student already has, if any.
    stored_problems: Sequence[StoredProblem] = ()


def merge_roster(
    roster: Sequence[Student], previous: ProblemFile | None, updates_details: bool = True
) -> list[Assignment]:
    """The students of `previous`, with their papers, and then the rest of `roster`."""
    labels = previous.labels if previous else {}
    updates = _match_students(roster, list(labels))
    for known, student in () if updates_details else updates.items():
        _require_similar_names(known, student)
    updated = {s: _merge_details(s, updates.get(s) if updates_details else None) for s in labels}
    matched = set(updates.values())
    newcomers = [student for student in roster if student not in matched]
    renamed = [student for student in labels if updated[student].name != student.name]
    new_labels = assign_labels(
        [*map(updated.__getitem__, renamed), *newcomers],
        [label for student, label in labels.items() if updated[student].name == student.name],
    )
    current_labels = labels | dict(zip(renamed, new_labels, strict=False))
    assignments = [
        Assignment(updated[s], current_labels[s], previous.list_stored_problems(s))
        for s in labels
        if previous
    ]
    return assignments + list(map(Assignment, newcomers, new_labels[len(renamed) :], strict=True))


def _match_students(roster: Sequence[Student], known: Sequence[Student]) -> dict[Student, Student]:
    """Maps each known student to their roster entry: by identifier, or else by a unique name."""
    by_identifier = {key: s for s in known for key in (*s.list_identifiers(), s.identity_key)}
    matches: dict[Student, Student] = {}
    for student in roster:
        for key in (student.identity_key, *student.list_identifiers()):
            match = by_identifier.get(key)
            if (
                match
                and match not in matches
                and (key == student.identity_key or not _have_different_ids(match, student))
            ):
                matches[match] = student
                break
    matched = set(matches.values())
    by_name: defaultdict[str, tuple[list[Student], list[Student]]] = defaultdict(lambda: ([], []))
    for student in known:
        if student not in matches:
            by_name[fold_name(student.name)][0].append(student)
    for student in roster:
        if student not in matched:
            by_name[fold_name(student.name)][1].append(student)
    for old, new in by_name.values():
        for student in new:
            candidates = [s for s in old if not _has_conflicting_identifier(s, student)]
            if len(candidates) > 1 or (candidates and candidates[0] in matches):
                descriptions = [s.format_with_id() for s in candidates]
                raise InputError(
                    f"it is ambiguous whether “{student.format_with_id()}” is "
                    f"{format_series(descriptions, 'or')}, who already has a paper. Give the ID "
                    "that the paper has, or export to another directory."
                )
            if candidates:
                matches[candidates[0]] = student
    return matches


def _require_similar_names(known: Student, student: Student) -> None:
    """A latecomer's ID may only be a row number, which must not pass for another student's."""
    has_names = known.name != known.primary_id and student.name != student.primary_id
    if has_names and set(fold_name(known.name).split()).isdisjoint(fold_name(student.name).split()):
        raise InputError(
            f"“{student.format_with_id()}” has an ID of “{known.format_with_id()}”. Give them "
            "their own, or correct a name with --roster and --force."
        )


def _have_different_ids(first: Student, second: Student) -> bool:
    return bool(first.id and second.id) and first.id.casefold() != second.id.casefold()


def _has_conflicting_identifier(first: Student, second: Student) -> bool:
    values = dict(first.list_identifiers())
    return any(values.get(field, value) != value for field, value in second.list_identifiers())


def _merge_details(known: Student, update: Student | None) -> Student:
    if update is None:
        return known
    # A roster without names has the primary ID in place of one.
    name = known.name if update.name == update.primary_id else update.name
    return Student(name, *[new or old for old, new in zip(known[1:], update[1:], strict=True)])
