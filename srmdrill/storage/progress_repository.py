"""Writes the progress database and reads its state. Each method may raise ProgressError."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from srmdrill.storage.progress_database import (
    RowSelector,
    check_integrity,
    hold_transaction,
    open_database,
    translate_errors,
)
from srmdrill.storage.progress_encoding import (
    decode_goal,
    decode_open_exam,
    decode_options,
    encode_attempt,
    encode_goal,
    encode_open_exam,
)
from srmdrill.storage.progress_history import AttemptHistory
from srmdrill.storage.progress_records import (
    AttemptRecord,
    Goal,
    OpenExam,
    OpenMisconception,
    ReadinessRecord,
    Skill,
)

# A problem is a repeat if it is among this many latest attempts of its kind.
_REPEAT_WINDOW = 100
_ATTEMPT_COLUMNS = ", ".join(AttemptRecord._fields)


class ProgressRepository:
    def __init__(self, path: Path | None) -> None:
        """If `path` is None, the database is in memory."""
        self.path = path
        self._connection = open_database(path)
        self._connection.row_factory = sqlite3.Row
        self._is_checked = False
        selector = RowSelector(self._connection, path)
        self._select_rows = selector.select_rows
        self.history = AttemptHistory(selector)

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def hold_transaction(self) -> Iterator[None]:
        """Every write is made inside this."""
        with translate_errors(self.path):
            # The check reads the whole file, so it waits until there is something to write.
            if not self._is_checked:
                check_integrity(self._connection)
                self._is_checked = True
        with translate_errors(self.path), hold_transaction(self._connection):
            yield

    def save_attempt(self, record: AttemptRecord) -> int:
        """Replaces an earlier answer to the same exam question. Returns the new row's id."""
        values = encode_attempt(record)
        cursor = self._connection.execute(
            f"""REPLACE INTO attempts ({_ATTEMPT_COLUMNS}, is_repeat)
            VALUES ({", ".join([f":{name}" for name in values])}, :problem IN (
                SELECT problem FROM attempts WHERE kind = :kind AND status = 'finished'
                ORDER BY id DESC LIMIT {_REPEAT_WINDOW}))""",
            values,
        )
        return cursor.lastrowid or 0

    def finish_attempt(self, attempt_id: int) -> None:
        query = "UPDATE attempts SET status = 'finished' WHERE id = ?"
        self._connection.execute(query, (attempt_id,))

    def list_skills(self) -> dict[str, Skill]:
        query = f"SELECT kind, {', '.join(Skill._fields)} FROM skills"
        return dict(self._select_rows(lambda row: (row[0], Skill(*row[1:])), query))

    def save_skill(self, kind: str, skill: Skill) -> None:
        self._connection.execute(
            "REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (kind, *skill)
        )

    def list_open_misconceptions(self) -> list[OpenMisconception]:
        """The one that has gone longest without a problem comes first."""
        return self._select_rows(
            lambda row: OpenMisconception(row[0], row[1], decode_options(json.loads(row[2]))),
            "SELECT id, kind, topic_options FROM open_misconceptions"
            " ORDER BY last_attempt_id, rowid",
        )

    def open_misconception(self, misconception: OpenMisconception, attempt_id: int) -> None:
        id, kind, options = misconception
        self._connection.execute(
            "REPLACE INTO open_misconceptions VALUES (?, ?, ?, 0, ?)",
            (id, kind, json.dumps(dict(options)), attempt_id),
        )

    def record_exposures(self, ids: Iterable[str], is_avoided: bool, attempt_id: int) -> None:
        self._connection.executemany(
            "UPDATE open_misconceptions"
            " SET avoided_count = avoided_count + ?, last_attempt_id = ? WHERE id = ?",
            [(is_avoided, attempt_id, id) for id in ids],
        )

    def close_misconceptions(self, min_avoided_count: int) -> None:
        query = "DELETE FROM open_misconceptions WHERE avoided_count >= ?"
        self._connection.execute(query, (min_avoided_count,))

    def list_open_exams(self) -> list[OpenExam]:
        """The one that was saved last comes last."""
        return self._select_rows(decode_open_exam, "SELECT * FROM open_exams ORDER BY rowid")

    def save_open_exam(self, exam: OpenExam) -> None:
        self._connection.execute(
            "REPLACE INTO open_exams VALUES (?, ?, ?, ?, ?)", encode_open_exam(exam)
        )

    def delete_open_exam(self, exam_id: str) -> None:
        self._connection.execute("DELETE FROM open_exams WHERE id = ?", (exam_id,))

    def find_goal(self) -> Goal | None:
        return next(iter(self._select_rows(decode_goal, "SELECT * FROM goal")), None)

    def save_goal(self, goal: Goal | None) -> None:
        self._connection.execute("DELETE FROM goal")
        if goal:
            self._connection.execute("INSERT INTO goal VALUES (?, ?, ?)", encode_goal(goal))

    def list_readiness_history(self) -> list[ReadinessRecord]:
        query = "SELECT * FROM readiness_history ORDER BY attempt_count"
        return self._select_rows(lambda row: ReadinessRecord(*row), query)

    def save_readiness(self, record: ReadinessRecord) -> None:
        self._connection.execute("REPLACE INTO readiness_history VALUES (?, ?, ?, ?)", record)
