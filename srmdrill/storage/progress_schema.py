"""The schema of the progress database, and the migration from each earlier version."""

import sqlite3
from collections.abc import Iterator
lazy import json
lazy from datetime import datetime

SCHEMA_VERSION = 2
APPLICATION_ID = int.from_bytes(b"SRMD")

# Times are Unix times. The constraints let the code trust every value that it computes with.
_SCHEMA = (
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        recorded_at REAL NOT NULL,
        mode TEXT NOT NULL,
        status TEXT NOT NULL CHECK (status IN ('finished', 'unfinished', 'pending')),
        exam_id TEXT,
        question_number INTEGER,
        kind TEXT NOT NULL,
        level TEXT NOT NULL CHECK (level IN ('', 'easy', 'medium', 'hard')),
        has_options INTEGER NOT NULL,
        guess_probability REAL NOT NULL CHECK (guess_probability BETWEEN 0 AND 1),
        score REAL NOT NULL CHECK (score BETWEEN 0 AND 1),
        unaided_credit REAL NOT NULL CHECK (unaided_credit BETWEEN 0 AND 1),
        seconds REAL NOT NULL CHECK (seconds BETWEEN 0 AND 1e11),
        hint_count INTEGER NOT NULL,
        is_repeat INTEGER NOT NULL,
        misconceptions TEXT NOT NULL,
        exposed_misconceptions TEXT NOT NULL,
        topic_options TEXT NOT NULL,
        selection TEXT,
        problem TEXT NOT NULL,
        parts TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX attempts_by_kind_and_status ON attempts (kind, status, id, seconds, mode)",
    """CREATE INDEX evidence_by_kind ON attempts (kind, status, id)
        WHERE status = 'finished' AND NOT is_repeat""",
    """CREATE INDEX attempts_by_misconceptions ON attempts (misconceptions, kind)
        WHERE misconceptions != '' AND status != 'pending'""",
    "CREATE INDEX pending_attempts ON attempts (id) WHERE status = 'pending'",
    """CREATE UNIQUE INDEX exam_questions ON attempts (exam_id, question_number)
        WHERE exam_id IS NOT NULL""",
    """CREATE TABLE skills (
        kind TEXT PRIMARY KEY,
        level TEXT NOT NULL CHECK (level IN ('easy', 'medium', 'hard')),
        streak INTEGER NOT NULL,
        stability REAL NOT NULL CHECK (stability BETWEEN 0.001 AND 1e6),
        difficulty REAL NOT NULL CHECK (difficulty BETWEEN 1 AND 10),
        reviewed_at REAL NOT NULL CHECK (reviewed_at BETWEEN 0 AND 1e11),
        due_at REAL NOT NULL CHECK (due_at BETWEEN 0 AND 1e11),
        uncounted_days REAL NOT NULL CHECK (uncounted_days BETWEEN 0 AND 1)
    ) STRICT""",
    """CREATE TABLE open_misconceptions (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        topic_options TEXT NOT NULL,
        avoided_count INTEGER NOT NULL,
        last_attempt_id INTEGER NOT NULL
    ) STRICT""",
    """CREATE TABLE goal (
        topics TEXT NOT NULL,
        topic_options TEXT NOT NULL,
        exam_date TEXT
    ) STRICT""",
    """CREATE TABLE open_exams (
        id TEXT PRIMARY KEY,
        seconds_left REAL NOT NULL CHECK (seconds_left BETWEEN 0 AND 1e7),
        current_index INTEGER NOT NULL,
        flagged_indices TEXT NOT NULL,
        questions TEXT NOT NULL
    ) STRICT""",
    """CREATE TABLE readiness_history (
        attempt_count INTEGER PRIMARY KEY,
        expected REAL NOT NULL,
        lower REAL NOT NULL,
        upper REAL NOT NULL
    ) STRICT""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_VERSION_1_TABLES = ("attempts", "skills", "open_mistakes")


def upgrade_schema(connection: sqlite3.Connection, version: int) -> None:
    """Version 0 is an empty database. The caller holds a transaction, which makes this atomic."""
    if version == 0:
        _create_tables(connection)
    elif version == 1:
        _migrate_version_1(connection)


def _create_tables(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)


def _migrate_version_1(connection: sqlite3.Connection) -> None:
    for table in _VERSION_1_TABLES:
        connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    _create_tables(connection)
    connection.executemany(
        f"INSERT INTO attempts VALUES ({', '.join('?' * 21)})", _convert_attempts(connection)
    )
    connection.executemany(
        "INSERT INTO skills VALUES (?, ?, ?, ?, ?, ?, ?, 0)", _convert_skills(connection)
    )
    # Version 1 lengthened an interval after a partial score.
    connection.execute(
        """UPDATE skills SET due_at = reviewed_at, stability = min(stability, 1)
        WHERE (SELECT unaided_credit < 1 FROM attempts
            WHERE kind = skills.kind AND status = 'finished' ORDER BY id DESC LIMIT 1)"""
    )
    connection.execute(
        """INSERT INTO open_misconceptions
        SELECT id, kind, json_object('convention', convention), avoided, last_attempt
        FROM old_open_mistakes ORDER BY rowid"""
    )
    for table in _VERSION_1_TABLES:
        connection.execute(f"DROP TABLE old_{table}")


def _convert_attempts(connection: sqlite3.Connection) -> Iterator[tuple[object, ...]]:
    cursor = connection.execute("SELECT * FROM old_attempts ORDER BY id")
    cursor.row_factory = sqlite3.Row
    seen_problems = set()
    for row in cursor:
        parts = {
            name: [
                {"response": t["typed"], "verdict": t["verdict"], "misconceptions": t["mistakes"]}
                for t in tries
            ]
            for name, tries in json.loads(row["answers"]).items()
        }
        wrong_count = sum(
            any(response["verdict"] == "wrong" for response in responses)
            for responses in parts.values()
        )
        # Version 1 did not store which part a hint was for, so each hint cancels one part.
        unaided_share = max(0, 1 - (wrong_count + row["hints"]) / max(1, len(parts)))
        has_options = "choice" in parts
        options = {"convention": row["convention"]}
        selection = {"topics": [], "options": options if row["convention"] != "mean" else {}}
        yield (
            *(row["id"], datetime.fromisoformat(row["at"]).timestamp(), row["mode"]),
            *("pending" if row["pending"] else "finished", None, None, row["kind"], row["level"]),
            *(has_options, 0.2 * has_options, row["score"], min(row["score"], unaided_share)),
            *(row["seconds"], row["hints"], row["givens"] in seen_problems),
            *(row["mistakes"], row["exposed"], json.dumps(options)),
            json.dumps(selection) if row["level"] else None,
            row["givens"],
            json.dumps({name: {"responses": responses} for name, responses in parts.items()}),
        )
        seen_problems.add(row["givens"])


def _convert_skills(connection: sqlite3.Connection) -> Iterator[tuple[object, ...]]:
    for *values, text in connection.execute("SELECT kind, level, run, card FROM old_skills"):
        card = json.loads(text)
        times = [datetime.fromisoformat(card[key]).timestamp() for key in ("last_review", "due")]
        yield (*values, card["stability"], card["difficulty"], *times)
