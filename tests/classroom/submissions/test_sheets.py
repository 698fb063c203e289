import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from tests.classroom.grading_support import (
    CANVAS_ROSTER,
    QUIZ,
    get_answered_parts,
    get_scores,
    grade_cases,
    grade_quiz,
)
from tests.support import PROJECT_DIRECTORY, format_response, run_srmdrill, write_file

RELEASED = PROJECT_DIRECTORY / "tests" / "released" / "format-1"


@pytest.mark.parametrize(
    "line",
    [
        *("4: -0.5", "4. -0.5", "4) -0.5", "(4) -0.5", "Q4 -0.5", "q4: -.5", "Problem 4: -0.5"),
        *("4 = -0.5", "4\t-0.5", "04: -1/2", "4.beta = -0.5", "4 BETA -0.5", "4: beta: -0.5"),
        *("4 - beta: -0.5", "4 β̂ = -0.5", "4: b1 = -0.5", "- 4 answer: -0.5 # ok", "4 b: -0.5"),
        *("4 betas: -0.5", "4 beta_hat: -0.5", "Problem 4\n-0.5", "4 beta:\n-0.5"),
    ],
)
def test_line_labels(line):
    result = grade_cases(write_file("ada.txt", line), "--json")
    assert (get_scores(result), result.stderr) == ({"ada": 1}, "")


@pytest.mark.parametrize(
    ("label", "part_name"),
    [
        ("1 t", "threshold"),
        ("1 d", "denominator"),
        ("1 zero", "zeros"),
        ("1 Zeroes", "zeros"),
        ("3 zeros", "zero"),
        ("3 residuals", "residual"),
        ("3 c2", "residual"),
        ("1 β", "beta"),
    ],
)
def test_part_labels(label, part_name):
    result = grade_cases(write_file("a.txt", f"{label}: 1"), "--json")
    assert list(get_answered_parts(result)) == [(label[0], part_name)]


def test_greek_letter_names_its_part():
    problem = 'kind = "inverse"\nunknown = "lambda"\nz = [2]\nestimate = [1]\nalpha = 1'
    write_file("problems.toml", f"format = 1\n[[problem]]\n{problem}")
    assert get_scores(run_srmdrill("grade", write_file("a.txt", "1 λ: 1"), "--json")) == {"a": 1}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("1.5/6", "ambiguous"),
        ("4 - 0.5", "ambiguous"),
        ("99: 1", "names no problem"),
        ("4 treshold: 0.3", "no part “treshold”"),
        ("Dear tutor", "does not start with"),
    ],
)
def test_unmatched_line_is_reported(line, reason):
    result = grade_cases(write_file("a.txt", f"8: 1\n{line}"), "--json")
    assert result.status == 0 and "a.txt, line 2" in result.stderr and reason in result.stderr
    assert list(get_answered_parts(result)) == [("8", "beta")]


def test_conflicting_responses_name_both_locations():
    result = grade_cases(write_file("a.txt", "4: -0.5\n8: 1\n4 beta: 0.5\n8: 1.0"), "--json")
    parts = get_answered_parts(result)
    assert (parts["8", "beta"]["verdict"], parts["4", "beta"]["verdict"]) == (
        "correct",
        "unreadable",
    )
    assert "line 1" in parts["4", "beta"]["message"] and "line 3" in parts["4", "beta"]["message"]


def test_names():
    files = [
        write_file("x/answers.txt", "1: 2"),
        write_file("y/answers.txt", "1: 9"),
        write_file("z.txt", "name: Ada #2\n1: 2\nname: Bo\n1: 0"),
    ]
    expected = {"answers (x)": 1, "answers (y)": 0, "Ada #2": 1, "Bo": 0}
    assert get_scores(grade_quiz(*files)) == expected


@pytest.mark.parametrize(
    "content",
    [
        "name: Ada\n1: 2\n2: 0.5",
        "# Week 3\n\n**Name:** Ada\n\n## Problem 1\n\n- **beta:** `2`\n\n## Problem 2\n\n0.5",
        "Name: Ada\n\n```\n1 beta: 2\n```\n---\n- **2 beta**: **0.5**",
        "Name: Ada\n\n| Problem | Part | Answer |\n|---|---|---|\n| 1 | beta | 2 |\n| 2 | | 0.5 |",
        "Name: Ada\n## Problem 1\n2\n## Question 2 (3 points)\nAnswer: 0.5",
    ],
)
def test_markdown_sheet(content):
    write_file("class/ada.md", content)
    result = grade_quiz("class")
    assert (get_scores(result), result.stderr) == ({"Ada": 2}, "")


@pytest.mark.parametrize("separator", [" ", "\n  ", "\n\n"])
def test_filled_in_worksheet(separator):
    run_srmdrill("export", "quiz", "--problems", "tutorial")
    keys = {
        p["id"]: p["parts"] for p in run_srmdrill("solve", "tutorial", "--json").json["problems"]
    }
    path, lines, prompt_count = Path("quiz/worksheet.md"), [], 0
    for line in path.read_text(encoding="utf-8").replace("." * 60, "Ada").splitlines():
        if line.startswith("## Problem "):
            key = keys[line.split()[-1]]
        elif line.startswith(("- **", "**")) and lines[6:]:
            name = line.split("**")[1].rstrip(":")
            line += separator + format_response(key[name]) if name in key else ""
            prompt_count += name in key
        lines.append(line)
    path.write_text("\n".join(lines), encoding="utf-8")
    result = run_srmdrill("grade", "quiz", "--json", "--steps")
    assert (get_scores(result), result.stderr) == ({"Ada": len(keys)}, "")
    assert len(get_answered_parts(result)) == prompt_count


def test_filled_in_worksheet_of_the_release():
    shutil.copytree(RELEASED / "class", "class")
    directory = Path("class/students/José Núñez")
    (directory / "answers.txt").unlink()
    text = (directory / "worksheet.md").read_text(encoding="utf-8")
    text = text.replace("## Problem 2", "Answer: C\n\n## Problem 2")
    write_file(directory / "worksheet.md", text.replace("## Problem 3", "C\n\n## Problem 3"))
    assert get_scores(run_srmdrill("grade", "class", "--json"))["José Núñez"] == 2


@pytest.mark.parametrize("roster", ["name,id\nAda,1\nBo,2\n", CANVAS_ROSTER.read_text("utf-8")])
def test_exported_workbook(roster):
    run_srmdrill(
        "export", "class", "--roster", write_file("r.csv", roster), "--count", 2, "--seed", 1
    )
    path = sorted(Path("class/students").glob("*/answers.xlsx"))[-1]
    solved = run_srmdrill("solve", "class/problems.toml", "--json").json["problems"]
    keys = {p["id"]: p["parts"] for p in solved if p["student"] == path.parent.name}
    workbook = openpyxl.load_workbook(path)
    for id, part_name, response in workbook.active.iter_rows(max_col=3):
        if id.value in keys:
            response.value = format_response(keys[id.value][part_name.value])
    workbook.save("returned.xlsx")
    result = run_srmdrill("grade", "returned.xlsx", "--problems", "class", "--json")
    assert (list(get_scores(result).values()), result.stderr) == ([2], "")


def test_solutions_are_never_graded_as_answers():
    run_srmdrill("export", "quiz", "--problems", QUIZ)
    result = grade_quiz(shutil.copy("quiz/solutions.md", "ada.md"))
    assert not result.json["students"] and "holds solutions" in result.stderr


def test_prose_gives_bounded_notes():
    prose = "1 day, a student wrote an essay.\nIt went on and on.\n" * 40_000
    result = grade_quiz(write_file("essay.txt", prose))
    assert len(result.stderr.splitlines()) < 20 and len(result.stdout) < 20_000


@pytest.mark.parametrize("export", ["paper", "class"])
def test_export_of_the_release_gets_the_same_verdicts(export):
    result = run_srmdrill("grade", shutil.copytree(RELEASED / export, export), "--json")
    verdicts = {
        student["name"]: {
            problem["id"]: " ".join(part["verdict"] for part in problem["parts"])
            for problem in student["problems"]
        }
        for student in result.json["students"]
    }
    expected = json.loads((RELEASED / "expected.json").read_text(encoding="utf-8"))
    assert (result.status, result.stderr, verdicts) == (0, "", expected["marks"][export])


@pytest.mark.parametrize("title", ["Quiz", "Exercise 1"])
def test_title_instructions_and_points_of_a_worksheet_are_not_responses(title):
    specification = f"""format = 1
title = "{title}"
instructions = "1 hour: closed book.\\n\\nStudents: show your work."
question = [{{ kind = "orthogonal", count = 2, points = 2.5 }}]"""
    run_srmdrill("export", "quiz", "--spec", write_file("s.toml", specification), "--seed", 1)
    beta = run_srmdrill("solve", "quiz", "--json").json["problems"][1]["parts"]["beta"]
    text = Path("quiz/worksheet.md").read_text(encoding="utf-8").replace("." * 60, "Ada")
    write_file("quiz/worksheet.md", f"{text}\nAnswer: {format_response(beta)}")
    result = run_srmdrill("grade", "quiz", "--json")
    assert (get_scores(result), result.stderr) == ({"Ada": 2.5}, "")
    assert list(get_answered_parts(result)) == [("2", "beta")]
