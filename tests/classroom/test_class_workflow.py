"""A class of 30, from a Canvas roster to the Canvas gradebook."""

import shutil
from pathlib import Path

from srmdrill.storage.problem_file import ProblemFile
from tests.classroom.grading_support import read_csv, write_zip
from tests.support import fill_in_sheet, run_srmdrill, write_file

NAMES = ["Reed, Sam", "Reed, Sam", "Núñez, José", *(f"Family{n}, Given" for n in range(3, 31))]
GRADE = "grade week3 --csv canvas.csv --lms canvas --xlsx marks.xlsx --feedback feedback".split()


def write_canvas_roster(name, student_count):
    rows = [f'"{NAMES[n]}",{100 + n},S{n},user{n},STAT 1,' for n in range(student_count)]
    header = "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (501)\nPoints Possible,,,,,10"
    return write_file(name, "\n".join([header, *rows, '"Student, Test",99,,0a1b,STAT 1,']))


def make_uploads(correct_counts, attachment_number):
    """Canvas's download, in which student `n` has answered `correct_counts[n]` problems."""
    labels = {s.id: label for s, label in ProblemFile(Path("week3/problems.toml")).labels.items()}
    solved = run_srmdrill("solve", "week3/problems.toml", "--json").json["problems"]
    uploads = {}
    for n, correct_count in correct_counts.items():
        label = labels[f"S{n}"]
        sheet = Path(shutil.copy(Path("week3/students", label, "answers.txt"), "upload.txt"))
        fill_in_sheet(sheet, [p for p in solved if p["student"] == label][:correct_count])
        uploads[f"student_{100 + n}_{attachment_number + n}_answers.txt"] = sheet.read_bytes()
    return uploads


def grade_class():
    result = run_srmdrill(*GRADE)
    assert (result.status, result.stderr) == (0, "")
    points_possible, *rows = read_csv("canvas.csv")
    assert list(points_possible.values())[::5] == ["Points Possible", "3"]
    return result, {int(row["ID"]) - 100: list(row.values())[-1] for row in rows}


def test_latecomer_resubmission_appeal_and_regrade():
    roster = write_canvas_roster("roster.csv", 30)
    assert (
        run_srmdrill("export", "week3", "--roster", roster, "--count", 3, "--seed", 5).status == 0
    )
    counts = {n: 1 + n % 3 for n in range(29)}
    write_zip("week3/submissions.zip", make_uploads(counts, 1000))
    expected = {n: str(count) for n, count in counts.items()} | {29: ""}
    assert grade_class()[1] == expected

    roster = write_canvas_roster("roster (1).csv", 31)
    assert run_srmdrill("export", "week3", "--add-students", roster).status == 0
    write_zip("week3/submissions (1).zip", make_uploads({30: 2, 0: 3}, 2000))
    result, scores = grade_class()
    assert scores == (expected := expected | {30: "2", 0: "3"})
    assert "Reed, Sam (S0): The latest submission counts" in result.text

    write_file("week3/adjustments.csv", "student,problem,score,comment\nS1,3,0.5,Appeal upheld")
    for _ in range(2):
        assert grade_class()[1] == expected | {1: "2.5"}
    assert "Appeal upheld" in Path("feedback/Reed, Sam (S1).md").read_text(encoding="utf-8")
    assert "Solution" not in Path("feedback/Family29, Given.md").read_text(encoding="utf-8")
