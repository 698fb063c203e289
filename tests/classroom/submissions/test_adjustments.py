import shutil

import pytest

from tests.classroom.grading_support import CANVAS_ROSTER, QUIZ, get_scores, read_csv
from tests.support import run_srmdrill, write_file

HEADER = "student,problem,score,comment\n"


def grade_adjusted(adjustments, *options):
    write_file("quiz/form.csv", "Name,Student ID,1,2\nIvy Marsh,,2,9\nSam Reed,S12,9,?")
    write_file("quiz/adjustments.csv", adjustments)
    shutil.copy(QUIZ, "quiz")
    return run_srmdrill("grade", "quiz", "--roster", CANVAS_ROSTER, "--json", *options)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (HEADER, {"S11": 1, "S12": 0}),
        (HEADER + "Ivy Marsh,2,0.5,Appeal", {"S11": 1.5, "S12": 0}),
        (HEADER + "S12,Q1,1/2,", {"S11": 1, "S12": 0.5}),
        (HEADER + ",2,1,Misprint", {"S11": 2, "S12": 1}),
        (HEADER + "S12,2,0,Copied\n,2,1,Misprint", {"S11": 2, "S12": 0}),
        (HEADER + "S11,1,,Neat", {"S11": 1, "S12": 0}),
        (HEADER + "S11,,0,Copied\nS15,,1.5,On paper", {"S11": 0, "S12": 0, "S15": 1.5}),
        ("Comment;Score;Problem;Student\n;0,25;2;Marsh, Ivy", {"S11": 1.25, "S12": 0}),
    ],
)
def test_adjusted_scores(content, expected):
    result = grade_adjusted(content)
    assert (result.status, get_scores(result)) == (0, expected)


def test_adjustment_shows_in_every_report():
    options = "--feedback", "out", "--csv", "g.csv"
    result = grade_adjusted(HEADER + "S12,2,1,*Appeal* upheld", *options)
    problem = result.json["students"][1]["problems"][1]
    assert (problem["score"], problem["adjusted_from"]) == (1, 0)
    assert problem["comment"] == "*Appeal* upheld" and "adjusted from 0 to 1" in result.stderr
    with open("out/Reed, Sam (S12).md", encoding="utf-8") as file:
        assert r"\*Appeal\* upheld" in file.read()
    assert [(row["Score"], row["Unreadable"]) for row in read_csv("g.csv")][1] == ("1", "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "S11,3,1,", "row 2: “3” is not a problem's id"),
        (HEADER + "S11,1 beta,1,", "not a problem's id"),
        (HEADER + "S11,1,half,", "not a score"),
        (HEADER + "S11,1,2-Jan,", "not a score"),
        (HEADER + "S11,1,-1,", "not a score"),
        (HEADER + "S11,1,5,", "more than the maximum of 1"),
        (HEADER + "S11,1,0,5", "split"),
        (HEADER + "Marsh, Ivy,1,1,Appeal", "split"),
        (HEADER + ",,1,", "no student is named"),
        (HEADER + "S11,1,1,\nIvy Marsh,1,0,", "row 3: its score differs"),
        ("student,porblem,score\nS11,1,1", "unknown column “porblem”"),
        ("S11,1,1", "no header row"),
    ],
)
def test_faulty_adjustment_stops_the_run(content, cause, tmp_path):
    result = grade_adjusted(content, "--csv", "g.csv")
    assert result.status == 1 and cause in result.stderr and not (tmp_path / "g.csv").exists()


def test_ambiguous_student_is_not_adjusted():
    result = grade_adjusted(HEADER + "Sam Reed,1,1,")
    assert (result.status, get_scores(result)["S12"]) == (1, 0) and "S14" in result.stderr


@pytest.mark.parametrize("alias", ["Sam Reed", "late.txt"])
def test_alias_assigns_an_unmatched_submission(alias):
    write_file("quiz/late.txt", "name: Sam Reed\n1: 2\n2: 0.5")
    assert grade_adjusted(HEADER).status == 1
    result = grade_adjusted(f"student,submitted as\nS14,{alias}")
    assert (result.status, get_scores(result)) == (0, {"S11": 1, "S12": 0, "S14": 2})
