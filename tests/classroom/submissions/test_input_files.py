import io
import shutil
from pathlib import Path

import pytest

from srmdrill.classroom.submissions import input_files, limits
from tests.classroom.grading_support import QUIZ, get_scores, grade_quiz, write_zip
from tests.support import fill_in_sheet, run_srmdrill, write_file

# Under this problem file, the response 9 to problem 1 is correct.
FORGED = 'format = 1\n[[problem]]\nkind = "orthogonal"\nz = [9]\nlambda = 0\nalpha = 1\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bad.xlsx", b"not a workbook"),
        ("bad.zip", b"not an archive"),
        ("bad.csv", "a,b\n1,2"),
        ("bad.txt", ""),
        ("bad.txt", bytes(range(256))),
        ("bad.txt", "Dear tutor"),
    ],
)
def test_bad_file_does_not_stop_the_others(name, content):
    write_file("class/good.txt", "1: 2")
    write_file(f"class/{name}", content)
    result = grade_quiz("class", "absent.txt")
    assert result.status == 1 and name in result.stderr and "absent.txt" in result.stderr
    assert get_scores(result) == {"good": 1}


def test_argument_without_read_permission_does_not_stop_the_others(monkeypatch):
    """Simulated, because a superuser can read any file."""
    open_path = Path.open

    def open_unless_locked(path, *arguments, **options):
        if path.name == "locked.txt":
            raise PermissionError(13, "Permission denied")
        return open_path(path, *arguments, **options)

    files = write_file("locked.txt", "1: 2"), write_file("good.txt", "1: 2")
    monkeypatch.setattr(Path, "open", open_unless_locked)
    monkeypatch.setattr("os.access", lambda path, mode: "locked" not in str(path))
    result = grade_quiz(*files)
    assert (result.status, get_scores(result)) == (1, {"good": 1})
    assert "locked.txt: cannot be read (Permission denied)" in result.stderr


def test_every_skipped_file_is_listed():
    skipped = {"scan.pdf": "%PDF", "notes.md": "Dear tutor", "r.csv": "Name,Email\nA,a@x.edu"}
    for name, content in (skipped | {"ada.txt": "1: 2", ".DS_Store": "x"}).items():
        write_file(f"class/{name}", content)
    inner = write_zip(io.BytesIO(), {"bo.txt": "1: 2", "photo.jpg": "x"}).getvalue()
    write_zip("class/more.zip", {"../inner.zip": inner, "__MACOSX/._bo.txt": "x"})
    result = grade_quiz("class")
    assert (result.status, get_scores(result)) == (0, {"ada": 1, "bo": 1})
    lines = result.stderr.splitlines()
    assert len(lines) == 4 and all(line.endswith("so it was skipped.") for line in lines)
    assert all(name in result.stderr for name in (*skipped, "more.zip/inner.zip/photo.jpg"))


def test_problem_file_is_found_above_and_its_set_must_agree():
    run_srmdrill("export", "quiz", "--problems", QUIZ)
    assert get_scores(run_srmdrill("grade", write_file("quiz/x/a.txt", "1: 2"), "--json")) == {
        "a": 1
    }
    result = run_srmdrill("grade", write_file("quiz/b.txt", "set: other\n1: 2"))
    assert result.status == 1 and "set other" in result.stderr and not result.stdout
    assert "--problems" in run_srmdrill("grade", write_file("c.txt", "1: 2")).stderr


@pytest.mark.parametrize("directory", ["students/Bo", "returned/Bo", "Bo_7_assignsubmission_file"])
def test_students_directory_cannot_supply_problem_file(directory):
    run_srmdrill("export", "quiz", "--problems", QUIZ)
    sheet = write_file(f"quiz/{directory}/answers.txt", "name: Bo\n1: 9")
    write_file(sheet.with_name("problems.toml"), FORGED)
    write_file(sheet.with_name("adjustments.csv"), "student,problem,score\nBo,1,1")
    result = run_srmdrill("grade", "quiz", "--json")
    assert list(get_scores(result).values()) == [0]
    assert f"{sheet.with_name('problems.toml')}: a directory or archive" in result.stderr
    for argument in (sheet, sheet.parent):
        assert not any(get_scores(run_srmdrill("grade", argument, "--json")).values())


def test_problem_file_below_the_argument_is_never_used():
    members = {"Bo/problems.toml": FORGED, "Bo/answers.txt": "1: 9"}
    for name, content in members.items():
        write_file(f"returned/{name}", content)
    for source in ("returned", write_zip("returned.zip", members)):
        result = run_srmdrill("grade", source, "--json")
        assert (result.status, result.json["students"]) == (1, [])
    shutil.copy(QUIZ, ".")
    write_file("returned/Ada/answers.txt", "name: Ada\n1: 2")
    result = run_srmdrill("grade", "returned/Ada", "returned/Bo", "--json")
    assert get_scores(result) == {"Ada": 1} and "could be a student's" in result.stderr


@pytest.mark.parametrize("has_roster", [False, True])
def test_sheet_for_an_earlier_set_is_graded_against_that_key(has_roster):
    roster = ["--roster", write_file("r.txt", "Ada\nBo")] if has_roster else []
    run_srmdrill("export", "quiz", "--count", 2, "--seed", 1, *roster)
    solved = run_srmdrill("solve", "quiz/problems.toml", "--json").json["problems"]
    sheet = Path(shutil.copy(min(Path("quiz").rglob("answers.txt")), "ada.txt"))
    fill_in_sheet(sheet, [problem for problem in solved if problem.get("student") != "Bo"])
    assert run_srmdrill("export", "quiz", "--count", 3, "--seed", 2, "--force", *roster).status == 0
    shutil.move(sheet, "quiz")
    result = run_srmdrill("grade", "quiz", "--json")
    (student,) = result.json["students"]
    assert (result.status, student["score"], student["out_of"]) == (0, 2, 2)
    assert "earlier set" in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("a.txt", "1: 2\n" * 400_001, "400,000 lines"),
        ("a.csv", "name,1\n" + "A,2\n" * 50_001, "50,000 rows"),
        ("a.csv", "name,1\n" + "," * 5_000_001, "5,000,000 cells"),
    ],
    ids=["lines", "rows", "cells"],
)
def test_file_past_a_limit_is_refused(name, content, limit):
    result = grade_quiz(write_file(name, content), write_file("good.txt", "1: 2"))
    assert f"limit of {limit}" in result.stderr and get_scores(result) == {"good": 1}


@pytest.mark.parametrize(
    ("module", "name", "limit"),
    [
        (input_files, "MAX_FILE_COUNT", 3),
        (limits, "MAX_STUDENT_COUNT", 2),
        (limits, "MAX_PROBLEM_COUNT", 4),
        (limits, "MAX_FEEDBACK_PROBLEM_COUNT", 4),
    ],
)
def test_run_is_refused_only_past_a_limit(module, name, limit, monkeypatch):
    write_zip("s.zip", {"a.txt": "1: 2", "b.txt": "1: 2"})
    monkeypatch.setattr(module, name, limit)
    assert grade_quiz("s.zip", "--feedback", "out").status == 0
    monkeypatch.setattr(module, name, limit - 1)
    result = grade_quiz("s.zip", "--feedback", "out")
    assert (result.status, result.stdout) == (1, "") and f"limit of {limit - 1}" in result.stderr
