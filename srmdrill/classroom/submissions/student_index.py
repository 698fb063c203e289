"""Matches a stated identity to one student, in constant time."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from srmdrill.storage.student import IDENTIFIER_FIELDS, Student, fold_name, normalize_name

# No more students than this are compared with one identity.
_MAX_COMPARISON_COUNT = 50
_MAX_CANDIDATE_COUNT = 5
_NAME_WITH_IDENTIFIER = re.compile(r"(.*?) *[(<]([^()<>]+)[)>]")
# Moodle numbers the participants of each assignment anew.
_MOODLE_PREFIX = "Participant "

type _Key = tuple[str, str]


class Match(NamedTuple):
    """Indices into `StudentIndex.students`."""

    student_index: int | None
    candidates: tuple[int, ...] = ()
    # True if the candidates fit equally well or contradict each other, and are not merely similar.
    is_ambiguous: bool = False


class StudentIndex:
    def __init__(self, students: Iterable[Student] = (), is_enrollment: bool = True) -> None:
        """Unless `is_enrollment`, the class is unknown, so nothing shows a loose match unique."""
        self.students: list[Student] = []
        self._is_enrollment = is_enrollment
        self._indices: defaultdict[_Key, dict[int, None]] = defaultdict(dict)
        for student in students:
            self.add_student(student)

    def add_student(self, student: Student) -> int:
        self.students.append(student)
        self._register(len(self.students) - 1, student)
        return len(self.students) - 1

    def merge_student(self, index: int, other: Student) -> None:
        """Fills in the unknown fields of a student from `other`."""
        known = self.students[index]
        if known != other:
            merged = Student(*(left or right for left, right in zip(known, other, strict=True)))
            has_name = _has_name(known) or not _has_name(other)
            self.students[index] = merged if has_name else merged._replace(name=other.name)
            self._register(index, other)

    def add_alias(self, index: int, name: str) -> None:
        self._indices["exact", normalize_name(name)][index] = None

    def match_student(self, stated: Student) -> Match:
        by_name = self._find_by_name(stated.name) if _has_name(stated) else []
        if by_identifier := self._find_by_identifier(stated):
            return self._check_identifier_match(stated, by_identifier, by_name)
        compatible = [i for i in by_name if not self._are_distinct(stated, self.students[i])]
        if len(compatible) == 1 and len(by_name) < _MAX_COMPARISON_COUNT:
            return Match(compatible[0])
        if by_name:
            return Match(None, tuple(by_name[:_MAX_CANDIDATE_COUNT]), len(compatible) > 1)
        if not stated.primary_id and (rewritten := self._extract_identifier(stated.name)):
            return self.match_student(rewritten)
        return Match(None, self._find_similar(stated.name))

    def _check_identifier_match(
        self, stated: Student, by_identifier: list[int], by_name: list[int]
    ) -> Match:
        index, *others = by_identifier
        known = self.students[index]
        is_same_name = fold_name(known.name) == fold_name(stated.name) or index in by_name
        # A typed number may be another student's by mistake, which only the name can show.
        is_unverified = not self._is_enrollment and not (stated.email or stated.login)
        has_other_name = bool(by_name) or (
            is_unverified
            and _has_name(stated)
            and _has_name(known)
            and not stated.lms_id
            and set(fold_name(known.name).split()).isdisjoint(fold_name(stated.name).split())
        )
        if others or (has_other_name and not is_same_name):
            candidates = dict.fromkeys(by_identifier + by_name)
            return Match(None, tuple(candidates)[:_MAX_CANDIDATE_COUNT], True)
        return Match(index)

    def _are_distinct(self, stated: Student, known: Student) -> bool:
        """Whether both have an identifier of the same type, given that none is equal."""
        if self._is_enrollment and _MOODLE_PREFIX in stated.lms_id + known.lms_id:
            known = known._replace(lms_id="")
        return any(getattr(stated, name) and getattr(known, name) for name in IDENTIFIER_FIELDS)

    def _find_indices(self, key: _Key) -> list[int]:
        return list(islice(self._indices.get(key, ()), _MAX_COMPARISON_COUNT))

    def _find_by_identifier(self, stated: Student) -> list[int]:
        identifiers = _list_identifiers(stated)
        typed = [index for key in identifiers for index in self._find_indices(key)]
        # A form's `Student ID` may hold a login, and a login may be the start of an email address.
        loose_keys = [("identifier", value) for field, value in identifiers if field != "lms_id"]
        loose_keys += [("login", v.partition("@")[0]) for f, v in identifiers if f == "email"]
        loose_keys += [("mailbox", value) for field, value in identifiers if field == "login"]
        indices = typed or [index for key in loose_keys for index in self._find_indices(key)]
        return list(dict.fromkeys(indices))

    def _find_by_name(self, name: str) -> list[int]:
        """The students in the strictest tier that has any."""
        return next(filter(None, map(self._find_indices, self._list_name_keys(name))), [])

    def _extract_identifier(self, name: str) -> Student | None:
        """Reads `S12` or `Sam Reed (S12)`, if that identifier is known."""
        match = _NAME_WITH_IDENTIFIER.fullmatch(name[:300])
        name, identifier = (match[1] or match[2], match[2]) if match else (name, name)
        is_known = ("identifier", _normalize_identifier(identifier)) in self._indices
        return Student(name, identifier) if is_known else None

    def _find_similar(self, name: str) -> tuple[int, ...]:
        counts: defaultdict[int, int] = defaultdict(int)
        for word in fold_name(name).split()[:5] if self._is_enrollment else ():
            for index in self._find_indices(("word", word)):
                counts[index] += 1
        return tuple(sorted(counts, key=lambda index: -counts[index])[:_MAX_CANDIDATE_COUNT])

    def _list_name_keys(self, name: str) -> Iterator[_Key]:
        """Strictest first."""
        yield "exact", (name := normalize_name(name))
        surname, comma, given_names = name.partition(",")
        words = f"{given_names} {surname}".split() if comma else name.split()
        yield "natural", " ".join(words)
        yield "unaccented", " ".join(map(fold_name, words))
        if self._is_enrollment:
            yield "unordered", fold_name(name)
            yield "contracted", fold_name(name).replace(" ", "")

    def _register(self, index: int, student: Student) -> None:
        keys = _list_identifiers(student)
        keys += [("identifier", value) for _, value in keys]
        if student.email:
            keys.append(("mailbox", _normalize_identifier(student.email).partition("@")[0]))
        if _has_name(student):
            keys += islice(self._list_name_keys(student.name), 4)
        if self._is_enrollment:
            keys += [("word", word) for word in fold_name(student.name).split()[:10]]
            keys += [("contracted", name) for name in _list_contractions(student.name)]
        for key in keys:
            self._indices[key][index] = None


def _has_name(student: Student) -> bool:
    return student.name not in (student.id, student.email, student.login, student.lms_id)


def _normalize_identifier(value: str) -> str:
    """A spreadsheet drops leading zeros, and a data frame may append `.0`."""
    number = value.removesuffix(".0")
    return number.lstrip("0") if number.isdecimal() else value.casefold()


def _list_identifiers(student: Student) -> list[_Key]:
    return [(field, _normalize_identifier(value)) for field, value in student.list_identifiers()]


def _list_contractions(name: str) -> list[str]:
    """The name without spaces, from each word on: Canvas names a file `lastfirst_…`."""
    words = [fold_name(w).replace(" ", "") for w in re.split(r"[\s,-]+", name)[:10] if w]
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]
