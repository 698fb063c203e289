"""Read-only queries over the stored attempts. Each may raise ProgressError."""

import json
from collections.abc import Sequence

from srmdrill.storage.progress_database import RowSelector
from srmdrill.storage.progress_encoding import check_range, decode_attempt, decode_selection
from srmdrill.storage.progress_records import (
    AttemptRecord,
    AttemptStatus,
    Evidence,
    ExamSummary,
    KindTotal,
    MisconceptionTotal,
    Outcome,
    SelectionRecord,
)


class AttemptHistory:
    def __init__(self, selector: RowSelector) -> None:
        self._select_rows = selector.select_rows

    def list_attempts(self, status: AttemptStatus) -> dict[int, AttemptRecord]:
        """By id, oldest first."""
        query = f"SELECT * FROM attempts WHERE status = '{AttemptStatus(status)}' ORDER BY id"
        return dict(self._select_rows(lambda row: (row["id"], decode_attempt(row)), query))

    def compute_kind_totals(self) -> dict[str, KindTotal]:
        """Unfinished attempts are left out."""
        query = """SELECT kind, count(*), sum(seconds) FROM attempts
            WHERE status != 'unfinished' GROUP BY kind"""
        return dict(
            self._select_rows(
                lambda row: (row[0], KindTotal(row[1], check_range(row[2], 1e18))), query
            )
        )

    def count_unfinished(self) -> int:
        """The practice problems that were left midway."""
        query = "SELECT count(*) FROM attempts WHERE status = 'unfinished' AND mode = 'practice'"
        return self._select_rows(lambda row: int(row[0]), query)[0]

    def compute_misconception_totals(self) -> dict[str, MisconceptionTotal]:
        """By id, commonest first."""
        totals: dict[str, MisconceptionTotal] = {}
        for ids, kind, count in self._select_rows(
            lambda row: (row[0].split(), row[1], row[2]),
            """SELECT misconceptions, kind, count(*) FROM attempts
            WHERE misconceptions != '' AND status != 'pending' GROUP BY misconceptions, kind""",
        ):
            for id in ids:
                earlier_count = totals[id].attempt_count if id in totals else 0
                totals[id] = MisconceptionTotal(earlier_count + count, kind)
        return dict(sorted(totals.items(), key=lambda item: -item[1].attempt_count))

    def list_evidence(self, kind: str, count: int) -> list[Evidence]:
        """The latest finished attempts of `kind`, without repeats of a problem."""
        query = """SELECT unaided_credit, guess_probability FROM attempts
            WHERE kind = ? AND status = 'finished' AND NOT is_repeat ORDER BY id DESC LIMIT ?"""
        return self._select_rows(lambda row: Evidence(*map(check_range, row)), query, kind, count)

    def list_recent_credits(self, count: int) -> list[float]:
        """The unaided credit of the latest finished attempts, oldest first."""
        query = """SELECT unaided_credit FROM attempts
            WHERE status = 'finished' ORDER BY id DESC LIMIT ?"""
        return self._select_rows(lambda row: check_range(row[0]), query, count)[::-1]

    def find_latest_selection(self) -> SelectionRecord | None:
        query = "SELECT selection FROM attempts WHERE selection NOT NULL ORDER BY id DESC LIMIT 1"
        return next(iter(self._select_rows(lambda row: decode_selection(row[0]), query)), None)

    def list_outcomes(self, kind: str, count: int) -> list[Outcome]:
        """The latest, without repeats. An exam question seen but left is a miss."""
        query = """SELECT * FROM (
                SELECT id, recorded_at, level, guess_probability, unaided_credit = 1 FROM attempts
                WHERE kind = ?1 AND status = 'finished' AND NOT is_repeat
                ORDER BY id DESC LIMIT ?2)
            UNION ALL SELECT * FROM (
                SELECT id, recorded_at, level, 0, 0 FROM attempts
                WHERE kind = ?1 AND status = 'unfinished' AND mode = 'exam' AND seconds > 0
                ORDER BY id DESC LIMIT ?2)
            ORDER BY id DESC LIMIT ?2"""
        return self._select_rows(
            lambda row: Outcome(row[1], row[2], check_range(row[3]), bool(row[4])),
            query,
            kind,
            count,
        )

    def list_recent_kinds(self, count: int) -> list[str]:
        """Of the latest practice problems, oldest first."""
        query = "SELECT kind FROM attempts WHERE mode = 'practice' ORDER BY id DESC LIMIT ?"
        return self._select_rows(lambda row: str(row[0]), query, count)[::-1]

    def count_finished_since(self, start_time: float, max_count: int) -> int:
        query = """SELECT count(*) FROM (SELECT recorded_at FROM attempts WHERE status = 'finished'
            ORDER BY id DESC LIMIT ?) WHERE recorded_at >= ?"""
        return self._select_rows(lambda row: int(row[0]), query, max_count, start_time)[0]

    def list_misses(self, kinds: Sequence[str], count: int) -> list[AttemptRecord]:
        """Latest first, but with each exam's questions in order."""
        query = """SELECT * FROM (SELECT * FROM attempts
                WHERE score < 1 AND kind IN (SELECT value FROM json_each(?))
                AND (status = 'finished' OR status = 'unfinished' AND mode = 'exam' AND seconds > 0)
                ORDER BY id DESC LIMIT ?)
            ORDER BY id - coalesce(question_number, 0) DESC, question_number IS NULL, id"""
        return self._select_rows(decode_attempt, query, json.dumps(list(kinds)), count)

    def list_exams(self) -> list[ExamSummary]:
        """Those that were handed in, oldest first."""
        query = """SELECT exam_id, max(recorded_at), sum(score = 1), count(*) FROM attempts
            WHERE exam_id IS NOT NULL AND status != 'pending' GROUP BY exam_id ORDER BY max(id)"""
        return self._select_rows(lambda row: ExamSummary(*row), query)

    def list_exam_questions(self, exam_id: str) -> list[AttemptRecord]:
        query = "SELECT * FROM attempts WHERE exam_id = ? ORDER BY question_number"
        return self._select_rows(decode_attempt, query, exam_id)
