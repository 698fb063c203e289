import csv
import json
import os
import re
import stat
import subprocess
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from srmdrill.classroom.reports.results import GradedPaper, GradedProblem, summarize_paper
from srmdrill.numeric.scalars import ONE
from srmdrill.storage.student import Student
from tests.classroom.grading_support import (
    CANVAS_ROSTER,
    CLASS_DIRECTORY,
    QUIZ,
    get_answered_parts,
    grade_cases,
    grade_quiz,
    read_csv,
)
from tests.support import CASES_DIRECTORY, COMMAND, generate_paper, run_srmdrill, write_file

MARKUP = ["[bold]Ada[/bold]", "=1+1", "../../escape", "*a* | $b$ <i>c</i> `d` &amp;", "\x1b[31mred"]
FORM = "Name,Student ID,1,2\nIvy Marsh,S11,2,0.5\nSam Reed,S12,2,oops\n"


def write_markup_class():
    with open("class.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", "1", "8"], *([s, s + "?x", "1"] for s in MARKUP)])
    return "class.csv"


def grade_form(*options):
    return grade_quiz(write_file("form.csv", FORM), "--roster", CANVAS_ROSTER, *options)


def read_xlsx_scores(path):
    return {row[1]: row[2] for row in openpyxl.load_workbook(path).active.values}


def test_one_student_sees_each_reading_and_remark():
    result = grade_cases(write_file("ada.txt", "1 threshold: 0,4\n1: 2/3, 0\n4: oops"))
    assert "ada: 0.25 out of 18" in result.text
    assert "threshold 0.4 wrong beta (2/3, 0) follow-through" in result.text
    assert "1 threshold: It looks as if you" in result.text and "“oops”" in result.text


def test_explain_adds_the_solution():
    text = grade_cases(write_file("ada.txt", "1: 2/3, 0"), "--explain").text
    assert "You typed “2/3, 0”" in text and text.count("Answer:") == 18


def test_class_summary():
    files = (CASES_DIRECTORY / "answers" / name for name in ("long.csv", "excel-date.csv"))
    text = grade_cases(*files).text
    for expected in ("3 students", "José Núñez 3 / 18", "4 orthogonal 100%", "1 no-denominator"):
        assert expected in text
    assert "Ada Example, 3 candidate: “3-Feb”" in text


def test_steps_option_requires_working():
    sheet = write_file("ada.txt", "1: 2")
    assert 0 < grade_quiz(sheet, "--steps").json["students"][0]["score"] < 1


def test_unasked_part_is_graded_only_if_answered():
    problem = 'kind = "orthogonal"\nz = [2]\nlambda = 1\nalpha = 0'
    write_file("problems.toml", f"format = 1\n[[problem]]\n{problem}")
    result = run_srmdrill("grade", write_file("a.txt", "1: 1"), "--json", "--feedback", "out")
    assert result.json["students"][0]["problems"][0]["parts"][0]["part"] == "threshold"
    assert "threshold:" not in Path("out/a.md").read_text(encoding="utf-8")
    result = run_srmdrill("grade", write_file("a.txt", "1 threshold: 0"), "--json")
    assert get_answered_parts(result)["1", "threshold"]["verdict"] == "correct"


def test_students_text_stays_text(tmp_path):
    options = "--csv", "book.csv", "--xlsx", "book.xlsx", "--feedback", "out/notes"
    result = grade_cases(write_markup_class(), *options)
    assert "[bold]Ada[/bold]" in result.stdout and "\x1b" not in result.stdout
    assert Path("book.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row["Student"] for row in read_csv("book.csv")][:3] == [MARKUP[0], "'=1+1", MARKUP[2]]
    cell = openpyxl.load_workbook("book.xlsx").active["A3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    pages = list(tmp_path.rglob("*.md"))
    assert [page.parent for page in pages] == [tmp_path / "out/notes"] * len(MARKUP)
    titles = set()
    for page in pages:
        tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
        title = next(token for token in tokens if token.type == "inline")
        assert {child.type for child in title.children} == {"text"}
        titles.add("".join(child.content for child in title.children).rpartition(":")[0])
    assert titles >= set(MARKUP[:4])


@pytest.mark.parametrize(
    "target", ["class.csv", "./class.csv", "notes.csv", "notes.csv/a.csv", "."]
)
def test_gradebook_never_replaces_a_foreign_file(target):
    answers, notes = Path(write_markup_class()), write_file("notes.csv", "mine")
    before = answers.read_bytes()
    assert grade_cases(answers, "--csv", target).status == 1
    assert (answers.read_bytes(), notes.read_text()) == (before, "mine")


def test_regrading_a_directory_replaces_its_own_reports():
    write_file("class/ada.txt", "1: 2")
    options = "--csv", "class/book.csv", "--xlsx", "class/book.xlsx", "--feedback", "class/notes"
    first, second = grade_quiz("class", *options), grade_quiz("class", *options)
    assert first == second and first.status == 0


@pytest.mark.skipif(os.name == "nt", reason="POSIX modes")
def test_regrading_keeps_modes():
    options = "--csv", "g.csv", "--feedback", "out"
    grade_quiz(write_file("ada.txt", "1: 2"), *options)
    paths = [Path("g.csv"), Path("out/ada.md")]
    for path in paths:
        path.chmod(0o600)
    assert grade_quiz(write_file("ada.txt", "1: 2\n2: 0.5"), *options).status == 0
    assert read_csv("g.csv")[0]["Score"] == "2"
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o600] * 2


def test_regrading_keeps_edits():
    sheets = [write_file(f"{name}.txt", "1: 2") for name in ("ada", "bo")]
    options = "--csv", "g.csv", "--feedback", "out"
    grade_quiz(*sheets, *options)
    edited = {p: p.read_bytes() + b"Well done" for p in (Path("g.csv"), Path("out/ada.md"))}
    for path, content in edited.items():
        path.write_bytes(content)
    assert grade_quiz(*sheets, "--feedback", "out").status == 0
    result = grade_quiz(*(write_file(sheet, "1: 2\n2: 0.5") for sheet in sheets), *options)
    assert result.status == 1 and result.stderr.count("adjustments.csv") == 2
    assert {path: path.read_bytes() for path in edited} == edited
    assert "2 out of 2" in Path("out/bo.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("roster", [[], ["--roster", CANVAS_ROSTER]], ids=["alone", "roster"])
@pytest.mark.parametrize("lms", [[], ["--lms", "canvas"]], ids=["plain", "canvas"])
def test_late_file_is_merged_into_the_gradebook(roster, lms):
    options = "--csv", "g.csv", *lms, "--xlsx", "g.xlsx", "--feedback", "out"
    grade_form(*options)
    before, feedback = read_csv("g.csv"), Path("out/Marsh, Ivy.md").read_bytes()
    result = grade_quiz(write_file("late.txt", "name: Jose Nunez\n1: 2"), *roster, *options)
    after = read_csv("g.csv")
    assert result.status == 0 and "kept the earlier scores of 2 students" in result.stderr
    assert after[:-1] == before[:-1] and "S15" in after[-1].values() and "1" in after[-1].values()
    assert read_xlsx_scores("g.xlsx") == {"ID": "Score", "S11": 2, "S12": 1, "S14": None, "S15": 1}
    assert Path("out/Marsh, Ivy.md").read_bytes() == feedback


def test_gradebook_of_another_paper_is_not_merged():
    grade_form("--csv", "g.csv")
    before = Path("g.csv").read_bytes()
    result = grade_cases(write_file("late.txt", "8: 1"), "--csv", "g.csv")
    assert result.status == 1 and "another paper" in result.stderr
    assert Path("g.csv").read_bytes() == before


def test_absentee_is_blank_and_gets_no_solutions():
    run_srmdrill("export", "class", "--roster", write_file("r.txt", "Ada\nBo"), "--count", 2)
    write_file("class/ada.txt", "1: 2")
    result = run_srmdrill("grade", "class", "--csv", "g.csv", "--feedback", "out", "--explain")
    assert result.text.endswith("Bo") and result.text.count("Answer:") == 2
    absentee = read_csv("g.csv")[1]
    assert [absentee[h] for h in ("Score", "Percent", "Handed in", "Score 1")] == ["", "", "no", ""]
    assert "Answer:" in Path("out/Ada.md").read_text(encoding="utf-8")
    assert "Problem" not in Path("out/Bo.md").read_text(encoding="utf-8")


def test_no_score_has_three_decimal_places():
    write_file("problems.toml", QUIZ.read_bytes())
    write_file("adjustments.csv", "student,problem,score\nada,2,0.125")
    run_srmdrill("grade", write_file("ada.txt", "1: 2"), "--csv", "g.csv", "--xlsx", "g.xlsx")
    assert read_csv("g.csv")[0]["Score"] == "1.13"
    assert not re.search(r"\d\.\d{3}", Path("g.csv").read_text(encoding="utf-8"))
    assert openpyxl.load_workbook("g.xlsx").active["B2"].value == 1.125


def test_xlsx_flags_unreadable_responses():
    grade_form("--xlsx", "g.xlsx")
    header, *rows = openpyxl.load_workbook("g.xlsx").active.rows
    flagged = {
        (row[1].value, heading.value): cell.value
        for row in rows
        for heading, cell in zip(header, row, strict=True)
        if cell.fill.fill_type
    }
    assert flagged == {("S12", "Score 2"): 0, ("S12", "Unreadable"): "2 beta “oops”"}


def test_canvas_gradebook():
    assert grade_form("--csv", "g.csv", "--lms", "canvas").status == 0
    header, *lines = Path("g.csv").read_text(encoding="utf-8").splitlines()
    assert re.fullmatch(r"Student,ID,SIS User ID,SIS Login ID,Section,[^,()]+", header)
    assert lines == [
        "Points Possible,,,,,2",
        '"Marsh, Ivy",11,S11,imarsh,STAT 1,2',
        '"Reed, Sam",12,S12,sreed1,STAT 1,1',
        '"Reed, Sam",14,S14,sreed2,STAT 1,',
        '"Núñez, José",15,S15,jnunez,STAT 1,',
    ]


def test_moodle_gradebook_has_only_students_that_moodle_can_match():
    options = "--csv", "g.csv", "--lms", "moodle"
    stranger = write_file("cy.txt", "1: 2")
    assert "--roster" in grade_quiz(stranger, *options).stderr and not Path("g.csv").exists()
    result = grade_quiz(CLASS_DIRECTORY / "moodle-responses.csv", stranger, *options)
    assert result.status == 1 and "cy has no email address" in result.stderr
    assert [list(row.values()) for row in read_csv("g.csv")] == [
        ["im@example.edu", "Ivy Marsh", "100", "2"],
        ["bo@example.edu", "Ben Okoro", "50", "1"],
    ]


def test_feedback_as_pdf():
    assert grade_form("--feedback", "out", "--pdf").status == 0
    pages = [page.extract_text() for page in PdfReader("out/Marsh, Ivy.pdf").pages]
    assert all("Marsh, Ivy" in page for page in pages) and "Solution" in pages[0]
    assert not Path("out/Núñez, José.pdf").exists()


def test_failure_to_write_feedback_names_the_file(monkeypatch):
    def fail_to_write(path, content):
        raise OSError(27, "File too large")

    sheets = [write_file(f"{name}.txt", "1: 2") for name in ("ada", "bo")]
    monkeypatch.setattr(Path, "write_bytes", fail_to_write)
    result = grade_quiz(*sheets, "--feedback", "out")
    assert "ada.md: cannot be written (File too large)" in result.stderr
    assert (result.status, len(result.json["students"])) == (1, 2)


@pytest.mark.parametrize("options", [["--lms", "canvas"], ["--pdf"], ["--csv", "g", "--xlsx", "g"]])
def test_contradictory_options_are_a_usage_error(options):
    assert grade_form(*options).status == 2


def test_worker_processes_give_the_same_report():
    rows = [f"Student {n},{n % 5},{n % 3}/2" for n in range(300)]
    path = write_file("a.csv", "\n".join(["name,1,2", *rows]))
    command = [*COMMAND, "grade", path, "--problems", QUIZ, "--json"]
    process = subprocess.run(command, capture_output=True, check=True)
    in_order = [
        grade_quiz(write_file("b.csv", f"name,1,2\n{row}")).json["students"][0] for row in rows[:15]
    ]
    students = json.loads(process.stdout)["students"]
    assert students == [in_order[n % 15] | {"name": f"Student {n}"} for n in range(300)]
    assert not process.stderr


def test_summary_names_a_kind_as_it_is_stored():
    (problem,) = generate_paper("learning-concept", 1)
    graded = GradedProblem(problem, [], ONE, ONE)
    record = SimpleNamespace(label="Ada", student=Student("Ada"), is_enrolled=True)
    paper = GradedPaper(record, [graded], ONE, ONE, True, [], [], "", "")
    assert [score.kind_name for score in summarize_paper(paper).problem_scores] == ["concept"]


def test_merging_preserves_a_cell_whose_second_character_starts_a_formula():
    options = "--csv", "g.csv", "--xlsx", "g.xlsx"
    grade_quiz(write_file("a.txt", "name: J-P Roy\nid: S-11\n1: 2"), *options)
    grade_quiz(write_file("b.txt", "name: Bo\nid: S-12\n1: 2"), *options)
    rows = [(row["Student"], row["ID"]) for row in read_csv("g.csv")]
    assert rows == [("J-P Roy", "S-11"), ("Bo", "S-12")]
    assert read_xlsx_scores("g.xlsx") == {"ID": "Score", "S-11": 1, "S-12": 1}
