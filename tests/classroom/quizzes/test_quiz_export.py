import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.classroom.quizzes.quiz_support import list_moodle_questions, read_canvas_package
from tests.support import read_directory, run_srmdrill, write_file

SELECTION = "--kind", "simple-fit", "--count", "2", "--seed", "1"
QUESTION = """
format = 1
stem = "Let a be {a}."
parameters = { a = [3, 4, 5] }
step = [{ formula = "b = a^2", prompt = "Square it." }]
"""


def export_quiz(*arguments, directory="out"):
    result = run_srmdrill("export", directory, *arguments)
    assert result.status == 0, result.text
    return result


def list_stems():
    questions = list_moodle_questions(Path("out/moodle.xml").read_bytes())
    return [question.findtext("questiontext/text") for question in questions]


@pytest.mark.parametrize(("lms", "name"), [("moodle", "moodle.xml"), ("canvas", "canvas.zip")])
def test_quiz_is_reproducible_and_not_handed_out(lms, name):
    for directory in "ab":
        result = export_quiz(*SELECTION, "--lms", lms, "--variants", "2", directory=directory)
    assert name in result.text
    assert read_directory("a")[name] == read_directory("b")[name]
    with zipfile.ZipFile("a/handout.zip") as handout:
        assert name not in handout.namelist()


def test_specification_gives_points_and_pools_without_duplicates():
    write_file("square.toml", QUESTION)
    write_file("spec.toml", 'format = 1\n[[question]]\nfile = "square.toml"\ncount = 2\npoints = 5')
    result = export_quiz("--spec", "spec.toml", "--seed", "1", "--lms", "moodle")
    assert "fewer than 10 distinct variants were found for 2 questions" in result.text
    assert len(list_stems()) == len(set(list_stems())) == 3
    categories = ElementTree.parse("out/moodle.xml").findall(".//category/text")
    assert categories[-1].text.endswith("/Question 2 (5 points)")


def test_problem_file_has_one_variant_of_each_problem():
    export_quiz(*SELECTION, directory="source")
    export_quiz("--problems", "source/problems.toml", "--lms", "moodle")
    from_file = list_stems()
    export_quiz(*SELECTION, "--lms", "moodle", "--variants", "3", "--force")
    assert list_stems()[::3] == from_file


def test_class_has_one_quiz_that_latecomers_leave_unchanged():
    write_file("roster.txt", "Ada Byron\n")
    write_file("late.txt", "Carl Gauss\n")
    export_quiz(*SELECTION, "--roster", "roster.txt", "--lms", "canvas", "--variants", "3")
    content = Path("out/canvas.zip").read_bytes()
    assert len(read_canvas_package(content)[1].findall(".//{*}item")) == 6
    export_quiz("--add-students", "late.txt")
    assert {n: v for n, v in read_directory("out").items() if "canvas" in n} == {
        "canvas.zip": content
    }


def test_force_keeps_the_quizzes_of_the_same_problems_and_their_edits():
    export_quiz(*SELECTION, "--lms", "moodle", "--variants", "2")
    export_quiz(*SELECTION, "--lms", "canvas", "--force")
    assert len(list_stems()) == 4
    write_file("out/moodle.xml", "edited")
    assert "with your changes" in export_quiz(*SELECTION, "--force").text
    assert Path("out/canvas.zip").exists()
    before = read_directory("out")
    assert run_srmdrill("export", "out", "--seed", "2", "--count", "1", "--force").status
    assert read_directory("out") == before


def test_foreign_file_is_not_replaced():
    write_file("out/moodle.xml", "mine")
    assert run_srmdrill("export", "out", *SELECTION, "--lms", "moodle", "--variants", "1").status
    assert Path("out/moodle.xml").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--variants 2", "it needs --lms"),
        ("--lms moodle --variants 101", "past the limit of 100"),
        ("--lms canvas --count 351", "limit of 3,500"),
        ("--lms moodle --variants 2 --problems any.toml", "cannot go with --variants"),
        ("--lms moodle --add-students any.txt", "cannot go with --lms"),
    ],
)
def test_invalid_options_write_nothing(arguments, message):
    result = run_srmdrill("export", "out", *arguments.split())
    assert result.status
    assert message in result.text
    assert not Path("out").exists()
