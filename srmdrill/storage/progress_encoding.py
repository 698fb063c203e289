"""Converts between records and the values in the progress database's rows."""

import json
import sqlite3
from collections.abc import Mapping
from datetime import date
from typing import Any

from srmdrill.core.kind import TopicOptions
from srmdrill.storage.progress_records import (
    AttemptRecord,
    AttemptStatus,
    Goal,
    OpenExam,
    SelectionRecord,
)


def check_range(value: float, maximum: float = 1) -> float:
    """For a value that is read before the whole file has been checked."""
    if not 0 <= value <= maximum:
        raise ValueError(f"{value} is not between 0 and {maximum}")
    return value


def encode_attempt(record: AttemptRecord) -> dict[str, object]:
    selection = record.selection
    return record._asdict() | {
        "misconceptions": " ".join(record.misconceptions),
        "exposed_misconceptions": " ".join(record.exposed_misconceptions),
        "topic_options": json.dumps(dict(record.topic_options)),
        "selection": selection
        and json.dumps({"topics": selection.topic_names, "options": dict(selection.options)}),
        "problem": json.dumps(record.problem, default=str),
        "parts": json.dumps(record.parts),
    }


def decode_attempt(row: sqlite3.Row | Mapping[str, Any]) -> AttemptRecord:
    return AttemptRecord(*[row[name] for name in AttemptRecord._fields])._replace(
        status=AttemptStatus(row["status"]),
        has_options=bool(row["has_options"]),
        misconceptions=tuple(row["misconceptions"].split()),
        exposed_misconceptions=tuple(row["exposed_misconceptions"].split()),
        topic_options=decode_options(json.loads(row["topic_options"])),
        selection=decode_selection(row["selection"]) if row["selection"] else None,
        problem=json.loads(row["problem"]),
        parts=json.loads(row["parts"]),
    )


def decode_options(options: dict[str, object]) -> TopicOptions:
    return frozendict({name: str(value) for name, value in options.items()})


def decode_selection(text: str) -> SelectionRecord:
    selection = json.loads(text)
    topic_names = tuple(map(str, selection["topics"]))
    return SelectionRecord(topic_names, decode_options(selection["options"]))


def encode_goal(goal: Goal) -> tuple[str, str, str | None]:
    exam_date = goal.exam_date.isoformat() if goal.exam_date else None
    return " ".join(goal.topic_names), json.dumps(dict(goal.options)), exam_date


def decode_goal(row: sqlite3.Row) -> Goal:
    exam_date = date.fromisoformat(row["exam_date"]) if row["exam_date"] else None
    options = decode_options(json.loads(row["topic_options"]))
    return Goal(tuple(row["topics"].split()), options, exam_date)


def encode_open_exam(exam: OpenExam) -> tuple[object, ...]:
    questions = list(map(encode_attempt, exam.questions))
    return *exam[:3], json.dumps(exam.flagged_indices), json.dumps(questions)


def decode_open_exam(row: sqlite3.Row) -> OpenExam:
    questions = list(map(decode_attempt, json.loads(row["questions"])))
    index = int(check_range(row["current_index"], len(questions) - 1))
    flagged_indices = list(map(int, json.loads(row["flagged_indices"])))
    return OpenExam(row["id"], row["seconds_left"], index, flagged_indices, questions)
