"""Finds and reads the TOML problem file."""

import os
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from srmdrill.core.conversion import quote_value
from srmdrill.core.problem import Problem, read_points
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem
from srmdrill.numeric.scalars import Rational
from srmdrill.resources import PROBLEMS_DIRECTORY
from srmdrill.storage.student import Student, normalize_name
from srmdrill.storage.text_files import read_text

FORMAT_VERSION = 1
FILE_NAME = "problems.toml"
# A problem file that an export replaced is kept as ARCHIVE_DIRECTORY_NAME/SET_ID/FILE_NAME.
ARCHIVE_DIRECTORY_NAME = "archive"

_TOP_LEVEL_KEYS = frozenset({"format", "set", "export", "student", "problem"})
_STUDENT_KEYS = frozenset({"label", *Student._fields})
_ID_PATTERN = re.compile(r"[^\W_]+(?:[-_.][^\W_]+)*")
_MAX_ID_LENGTH = 60
_PROBLEM_HEADER = re.compile(r"^[ \t]*\[\[ *problem *\]\]", re.MULTILINE)
_UNQUOTED_FRACTION = re.compile(r"(?<![\w.])([-+]?[\d.]+)\s*/\s*([\d.]+)")

type TomlTable = dict[str, object]


class StoredProblem(NamedTuple):
    # The index of its [[problem]] table in the file.
    table_index: int
    id: str
    # Without the keys `id` and `student`.
    table: TomlTable

    @property
    def points(self) -> Rational:
        return read_points(self.table)


class ProblemFile:
    """A class set holds a paper for each student. Any other file holds one, for everybody.

    The constructor validates the structure. A problem is validated and solved when its paper is
    built, and is not cached. Both raise InputError.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.text = path, read_text(path)
        document = parse_toml(self.text, path)
        self._validate_top_level(document)
        # Empty if the file has none.
        self.set_id = str(document.get("set", ""))
        # The options that `export` saved, which only it interprets.
        self.export_options = document.get("export")
        # The students of a class set, in order, each with the unique label that is the `student`
        # of their problems. Their directory is named `make_file_name(label)`. Otherwise empty.
        self.labels: dict[Student, str] = {}
        self._declared_students = self._read_students(document)
        # By normalized label, and then by case-folded id.
        self._papers: dict[str, dict[str, StoredProblem]] = {}
        for index, table in enumerate(self._get_tables(document, "problem")):
            self._add_problem(index, table)
        if not self._papers:
            raise InputError(f"{path}: no problems. Start each one with [[problem]].")
        if self.labels and "" in self._papers:
            index, id, _ = next(iter(self._papers[""].values()))
            raise self._build_error(index, id, "student is missing, though others have one.")
        # Of every paper, in order of first appearance.
        self.problem_ids = list(
            dict.fromkeys(stored.id for paper in self._papers.values() for stored in paper.values())
        )

    @property
    def students(self) -> list[Student]:
        return list(self.labels)

    def list_stored_problems(self, student: Student | None = None) -> list[StoredProblem]:
        """`student` must be one of `students` in a class set, and is ignored in any other file."""
        if not self.labels:
            return list(self._papers[""].values())
        if student is None:
            raise InputError(
                f"{self.path}: a class set, with a paper for each student. "
                "Use a problem file that has one paper."
            )
        return list(self._papers[normalize_name(self.labels[student])].values())

    def build_paper(
        self, student: Student | None = None, allows_ambiguity: bool = False
    ) -> list[Problem]:
        """Solves the problems of `list_stored_problems(student)`."""
        problems = []
        for index, id, table in self.list_stored_problems(student):
            try:
                problem = build_problem(id, table)
            except InputError as error:
                raise self._build_error(index, id, str(error)) from error
            if problem.ambiguity and not allows_ambiguity:
                cause = (
                    f"{problem.ambiguity.rstrip('.')}. A problem without a unique key cannot be "
                    "assigned or graded. Change it, or use `srmdrill solve`."
                )
                raise self._build_error(index, id, cause)
            problems.append(problem)
        return problems

    def build_shared_paper(self) -> list[Problem]:
        """Raises InputError for a class set."""
        return self.build_paper()

    def build_papers(self, allows_ambiguity: bool = False) -> list[tuple[str, list[Problem]]]:
        """Each student's label, which is empty outside a class set, and paper."""
        if not self.labels:
            return [("", self.build_paper(None, allows_ambiguity))]
        return [(label, self.build_paper(s, allows_ambiguity)) for s, label in self.labels.items()]

    def _validate_top_level(self, document: TomlTable) -> None:
        version = document.get("format")
        if type(version) is int and version > FORMAT_VERSION:
            raise InputError(
                f"{self.path}: format {quote_value(version)} is from a newer srmdrill. Upgrade it."
            )
        if quote_value(version) != str(FORMAT_VERSION):
            raise InputError(
                f"{self.path}: no known format. Start the file with: format = {FORMAT_VERSION}"
            )
        if document.keys() & {"question", "stem"}:
            raise InputError(
                f"{self.path}: a specification or a question, not a problem file. "
                "Use it with export --spec, exam --spec or check."
            )
        if unknown_keys := document.keys() - _TOP_LEVEL_KEYS:
            raise InputError(
                f"{self.path}: unknown key “{quote_value(min(unknown_keys))}”. The top level takes "
                "format, set and [[problem]] tables."
            )
        set_id = document.get("set", "")
        if not (type(set_id) is str or (type(set_id) is int and abs(set_id) < 2**63)):
            raise InputError(f"{self.path}: set has {quote_value(set_id)}. Give text in quotes.")

    def _get_tables(self, document: TomlTable, key: str) -> list[TomlTable]:
        tables = document.get(key, [])
        if not isinstance(tables, list) or any(type(table) is not dict for table in tables):
            raise InputError(f"{self.path}: no {key}s. Start each one with [[{key}]].")
        return tables

    def _read_students(self, document: TomlTable) -> dict[str, Student]:
        """The [[student]] tables, by normalized label."""
        students: dict[str, Student] = {}
        identity_keys = set()
        for number, table in enumerate(self._get_tables(document, "student"), 1):
            fields = {key: value for key, value in table.items() if isinstance(value, str)}
            label = normalize_name(fields.get("label") or fields.get("name", ""))
            location = f"{self.path}, student {number}"
            if not fields.get("name") or table.keys() - (fields.keys() & _STUDENT_KEYS):
                raise InputError(
                    f"{location}: give a name, and optionally "
                    f"{format_series([*Student._fields[1:], 'label'], 'or')}, each in quotes."
                )
            fields.pop("label", None)
            student = Student(**fields)
            if label in students or student.identity_key in identity_keys:
                raise InputError(f"{location}: an earlier one has the same label or ID.")
            students[label] = student
            identity_keys.add(student.identity_key)
        return students

    def _add_problem(self, index: int, table: TomlTable) -> None:
        raw_id, label = table.pop("id", index + 1), table.pop("student", "")
        id = raw_id if type(raw_id) is str else quote_value(raw_id)
        if (
            type(raw_id) not in (int, str)
            or len(id) > _MAX_ID_LENGTH
            or not _ID_PATTERN.fullmatch(id)
        ):
            correction = f"Use up to {_MAX_ID_LENGTH} letters and digits, joined by - _ or a dot."
            raise self._build_error(index, quote_value(id), f"that cannot be an id. {correction}")
        if not isinstance(label, str):
            raise self._build_error(index, id, "student must be a name in quotes.")
        try:
            read_points(table)
        except InputError as error:
            raise self._build_error(index, id, str(error)) from error
        key = normalize_name(label)
        if key and key not in self._papers:
            student = self._declared_students.get(key) or Student(label)
            if student in self.labels:
                raise self._build_error(index, id, "student must be a [[student]] table's label.")
            self.labels[student] = label
        paper = self._papers.setdefault(key, {})
        if id.casefold() in paper:
            raise self._build_error(index, id, "an earlier problem has the same id. Change one.")
        paper[id.casefold()] = StoredProblem(index, id, table)

    def _build_error(self, index: int, id: str, cause: str) -> InputError:
        offsets = [match.start() for match in _PROBLEM_HEADER.finditer(self.text)]
        line = f", line {self.text.count('\n', 0, offsets[index]) + 1}" if offsets[index:] else ""
        return InputError(f"{self.path}{line}, problem {id}: {cause}")


def parse_toml(text: str, path: Path) -> TomlTable:
    """Decimals stay text, so that they can be read exactly. `path` is for the error message."""
    try:
        return tomllib.loads(text, parse_float=str)
    except (ValueError, RecursionError) as error:
        if isinstance(error, tomllib.TOMLDecodeError):
            line = text.split("\n")[error.lineno - 1]
            for match in _UNQUOTED_FRACTION.finditer(line):
                if match.start() < error.colno <= match.end():
                    raise InputError(
                        f"{path}, line {error.lineno}: TOML has no fractions. "
                        f'Put it in quotes: "{quote_value(f"{match[1]}/{match[2]}")}".'
                    ) from error
        raise InputError(f"{path}: not valid TOML: {error}. Correct the syntax.") from error


def list_bundled_sets() -> dict[str, Path]:
    return {file.stem: file for file in sorted(PROBLEMS_DIRECTORY.glob("*.toml"))}


def locate_problem_file(name: str) -> Path:
    """`name` is a path, an export directory, or a set that ships with the package."""
    path = Path(name)
    sets = list_bundled_sets()
    for candidate in (path, path / FILE_NAME, sets.get(name)):
        if candidate and os.path.exists(candidate) and not os.path.isdir(candidate):
            return candidate
    raise InputError(
        f"{name}: no such problem file. Give a path, or a set: {format_series(sets, 'or')}."
    )


def locate_archived_file(path: Path, set_id: str) -> Path | None:
    """The earlier problem file for `set_id`, which an export replaced by the one at `path`."""
    candidate = path.parent / ARCHIVE_DIRECTORY_NAME / set_id.lower() / FILE_NAME
    return candidate if _ID_PATTERN.fullmatch(set_id) and os.path.isfile(candidate) else None
