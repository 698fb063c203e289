import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from srmdrill.generation.registry import build_problem
from srmdrill.storage import progress_database, progress_schema
from srmdrill.storage.progress_database import ProgressError, get_progress_path
from srmdrill.storage.progress_records import AttemptStatus
from srmdrill.storage.progress_repository import ProgressRepository
from tests.support import COMMAND, PROJECT_DIRECTORY, run_srmdrill, write_file

TUTORIAL = ("practice", "--problems", "tutorial")
RELEASED_DIRECTORY = PROJECT_DIRECTORY / "tests" / "released" / "format-1"


def connect_directly():
    return closing(sqlite3.connect(get_progress_path(), isolation_level=None))


def run_query(statement):
    with connect_directly() as connection:
        connection.execute("PRAGMA ignore_check_constraints = ON")
        return connection.execute(statement).fetchall()


def list_finished_attempts():
    with closing(ProgressRepository(get_progress_path())) as repository:
        return list(repository.history.list_attempts(AttemptStatus.FINISHED).values())


def read_stats():
    return run_srmdrill("stats", "--json").json


def install_version_1():
    get_progress_path().parent.mkdir()
    shutil.copyfile(RELEASED_DIRECTORY / "progress.sqlite3", get_progress_path())


def assert_reported_and_unchanged(cause):
    path = get_progress_path()
    content = path.read_bytes()
    practice, stats = run_srmdrill(*TUTORIAL, input_lines="s"), run_srmdrill("stats")
    assert (practice.status, stats.status) == (0, 1) and "1 problem in" in practice.stdout
    assert all(str(path) in r.stderr and cause in r.stderr for r in (practice, stats))
    assert path.read_bytes() == content


def test_an_attempt_is_stored_whole():
    lines = ["0.4", "?", "1/5", "?", "?", "", "idk", "5/6, 1/12"]
    run_srmdrill(*TUTORIAL, input_lines=lines)
    (record,) = list_finished_attempts()
    assert record.problem["z"] == ["1.2", "0.3"] and record.seconds > 0
    assert (record.mode, record.has_options, record.hint_count) == ("practice", False, 3)
    assert (record.score, record.unaided_credit) == (0.5, 0.25)
    assert record.misconceptions == ("lambda-as-threshold",)
    assert "no-denominator" in record.exposed_misconceptions
    assert [tuple(response.values()) for response in record.parts["threshold"]["responses"]] == [
        ("0.4", "wrong", ["lambda-as-threshold"], 0),
        ("1/5", "correct", [], 1),
    ]
    assert [part["hint_count"] for part in record.parts.values()] == [1, 2, 0, 0]
    assert record.parts["denominator"]["is_revealed"]
    assert run_query("PRAGMA user_version") == [(2,)]


@pytest.mark.parametrize("is_version_1", [False, True])
def test_concurrent_sessions_lose_nothing(is_version_1):
    if is_version_1:
        install_version_1()
    input_path, processes = write_file("input.txt", "s\n" * 8), []
    for _ in range(4):
        with input_path.open() as stdin:
            streams = {"stdin": stdin, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
            processes.append(subprocess.Popen([*COMMAND, *TUTORIAL], **streams))
    assert [process.communicate()[1] for process in processes] == [b""] * 4
    assert read_stats()["attempts"] == 32 + 7 * is_version_1


def test_an_open_reader_does_not_block_a_commit(monkeypatch):
    monkeypatch.setattr(progress_database, "BUSY_TIMEOUT_SECONDS", 0.01)
    run_srmdrill(*TUTORIAL, input_lines="s")
    with connect_directly() as reader:
        reader.executescript("BEGIN; SELECT * FROM attempts")
        assert run_srmdrill(*TUTORIAL, input_lines="s").stderr == ""
    assert read_stats()["attempts"] == 2


def test_a_lock_is_named_as_the_cause(monkeypatch):
    monkeypatch.setattr(progress_database, "BUSY_TIMEOUT_SECONDS", 0.01)
    run_srmdrill(*TUTORIAL)
    with connect_directly() as writer:
        writer.execute("BEGIN IMMEDIATE")
        result = run_srmdrill(*TUTORIAL, input_lines="ss")
    assert result.stderr.count("locked by another program") == 1
    assert "directory" not in result.stderr and "2 problems" in result.stdout


def test_a_full_disk_is_named_as_the_cause():
    run_srmdrill(*TUTORIAL, input_lines="s")
    (record,) = list_finished_attempts()
    with closing(ProgressRepository(get_progress_path())) as repository:
        repository._connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(ProgressError, match="the disk is full"), repository.hold_transaction():
            repository.save_attempt(record._replace(problem="x" * 10_000))


def test_practice_continues_without_a_writable_directory(monkeypatch):
    monkeypatch.setenv("SRMDRILL_HOME", str(write_file("a-file", "") / "home"))
    result = run_srmdrill("practice", input_lines="ss")
    assert result.status == 0 and "cannot be written" in result.stderr
    assert "2 problems" in result.stdout


@pytest.mark.parametrize("content", [b"", b"S"])
def test_a_file_that_sqlite_has_only_just_created_is_new(content):
    write_file(get_progress_path(), content)
    assert run_srmdrill(*TUTORIAL, input_lines="s").stderr == ""
    assert read_stats()["attempts"] == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"not a database, just some notes", "damaged"),
        (lambda data: b"x", "damaged"),
        (lambda data: data[:5000], "damaged"),
        (lambda data: data[:4096] + bytes(4096) + data[8192:], "damaged"),
        (lambda data: data[:68] + b"ELSE" + data[72:], "not a progress file"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_left_unchanged(damage, cause):
    run_srmdrill(*TUTORIAL, input_lines="s")
    write_file(get_progress_path(), damage(get_progress_path().read_bytes()))
    assert_reported_and_unchanged(cause)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE skills SET level = 'x'",
        "UPDATE skills SET stability = 0",
        "UPDATE skills SET due_at = 1e300",
        "UPDATE attempts SET unaided_credit = 9e999",
        "UPDATE attempts SET seconds = 9e999",
    ],
)
def test_an_invalid_stored_value_is_reported(statement):
    run_srmdrill(*TUTORIAL, input_lines="s")
    run_query(statement)
    assert_reported_and_unchanged("damaged")


@pytest.mark.parametrize("text", ["[]", "x", "null", '{"topics": 1}'])
def test_invalid_stored_json_gives_no_traceback(text):
    run_srmdrill(*TUTORIAL, input_lines=["0.4", "s"])
    run_query(f"UPDATE attempts SET selection = '{text}'")
    assert "is damaged" in run_srmdrill("stats").stderr
    run_query(f"UPDATE open_misconceptions SET topic_options = '{text}'")
    assert run_srmdrill("practice", input_lines="s").status == 0


def test_version_1_is_migrated_whole():
    install_version_1()
    old_rows = run_query("SELECT score, seconds, hints, givens, answers FROM attempts")
    expected = json.loads((RELEASED_DIRECTORY / "expected.json").read_bytes())["progress"]
    stats = read_stats()
    stats["levels"] = {kind: skill["level"] for kind, skill in stats["skills"].items()}
    assert {key: stats[key] for key in expected} == expected
    records = list_finished_attempts()
    for record, (*numbers, givens, answers) in zip(records, old_rows, strict=True):
        assert [record.score, record.seconds, record.hint_count] == numbers
        assert record.problem == json.loads(givens)
        assert build_problem("1", record.problem).has_options == record.has_options
        assert {
            name: [list(response.values()) for response in part["responses"]]
            for name, part in record.parts.items()
        } == {
            name: [list(t.values()) for t in tries] for name, tries in json.loads(answers).items()
        }
    # The first three scored 1, after a correction, a hint and a wrong part.
    assert [r.unaided_credit for r in records] == pytest.approx([0.75, 0.75, 5 / 6, 0, 0, 0, 0])
    assert run_query("PRAGMA user_version") == [(2,)]
    assert run_query("PRAGMA journal_mode") == [("wal",)]
    result = run_srmdrill("practice", "--count", 1, input_lines="s")
    assert result.stderr == "" and "Last time you used all of λ" in result.text
    assert read_stats()["attempts"] == 8


def test_migration_keeps_levels_and_settles_an_interrupted_exam():
    install_version_1()
    run_query("UPDATE skills SET level = 'hard', run = 0")
    run_query("UPDATE attempts SET pending = 1 WHERE id = 6")
    assert {skill["level"] for skill in read_stats()["skills"].values()} == {"hard"}
    assert run_query("SELECT kind FROM skills WHERE streak = -1") == [("inverse",)]
    assert len(list_finished_attempts()) == 7


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE skills SET card = '[]'",
        "UPDATE attempts SET score = 'x' WHERE id = 7",
        "UPDATE attempts SET answers = '3' WHERE id = 7",
        "UPDATE open_mistakes SET avoided = 'x'",
    ],
)
def test_a_failed_migration_changes_nothing(statement):
    install_version_1()
    run_query(statement)
    assert_reported_and_unchanged("damaged")


def test_an_interrupted_migration_is_made_again(monkeypatch):
    def interrupt(connection):
        raise KeyboardInterrupt

    install_version_1()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(progress_schema, "_convert_skills", interrupt)
        ProgressRepository(get_progress_path())
    assert run_query("PRAGMA user_version") == [(1,)] and read_stats()["attempts"] == 7
