import tomllib
from pathlib import Path

import pytest

from srmdrill.errors import InputError
from srmdrill.numeric.scalars import parse_rational
from srmdrill.storage.problem_file import ProblemFile
from srmdrill.storage.problem_writer import format_problem_table, format_student_table
from srmdrill.storage.student import Student
from tests.support import PROJECT_DIRECTORY, run_srmdrill, write_file

HEADER = 'format = 1\n\n[[problem]]\nid = "seven"\n'
ORTHOGONAL = 'kind = "orthogonal"\nlambda = 0.4\nalpha = 0.5\n'
SINGULAR = 'kind = "correlated"\ngram = [[1, 1], [1, 1]]\nz = [1, 1]\nlambda = 0.4\nalpha = 1\n'
LONG_INTEGER = "0x" + "f" * 4000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2", "newer"),
        (f"format = {LONG_INTEGER}", "newer"),
        ("[[problem]]", "format = 1"),
        ("format = 1", "no problems"),
        ("format = 1\nproblem = [1]", "no problems"),
        ("format = 1\nz = [1,\n= 2", "line 3"),
        ("format = 1\nz = " + "[" * 5000, "not valid TOML"),
        ("format = 1\ntitle = 'x'", "unknown key “title”"),
        (f"format = 1\nset = {LONG_INTEGER}", "set has an integer"),
        ("format = 1\n[[problem]]\nid = 1\n[[problem]]\nid = '1'", "line 4, problem 1: an earlier"),
        ("format = 1\n[[problem]]\nid = 'a b'", "cannot be an id"),
        (f"format = 1\n[[problem]]\nid = {LONG_INTEGER}", "cannot be an id"),
        ("format = 1\n[[problem]]\nstudent = 1", "student must be a name"),
        ("format = 1\n[[problem]]\nstudent = 'A'\n[[problem]]", "student is missing"),
        ("format = 1\n[[student]]\nname = 'A'\nid = 7", "student 1: give a name"),
        ("format = 1\n[[student]]\nname = 'A'\n[[student]]\nname = 'a'", "same label or ID"),
        (f"{HEADER}z = [1, 2/3]", 'line 5: TOML has no fractions. Put it in quotes: "2/3"'),
        (f"{HEADER}lambda = -1.5 / 3", 'Put it in quotes: "-1.5/3"'),
        (
            f"{HEADER}z = [\r\n'1/3',\r\n 2/3]",
            "line 7: TOML has no fractions",
        ),
        (f"{HEADER}z = ['1/3' 2]", "not valid TOML"),
        (f"{HEADER}{ORTHOGONAL}z = [nan]", "mine.toml, line 3, problem seven: z has nan"),
        (f"{HEADER}{ORTHOGONAL}z = [{LONG_INTEGER}]", "a number is needed"),
    ],
    ids=lambda value: value[-30:],
)
def test_an_invalid_file_is_refused_with_its_cause(text, cause):
    result = run_srmdrill("solve", write_file("mine.toml", text))
    assert result.status == 1 and cause in result.stderr


def test_an_ambiguous_problem_is_solved_but_never_assigned_or_graded():
    write_file("mine.toml", HEADER + SINGULAR)
    assert run_srmdrill("solve", "mine.toml").status == 0
    write_file("a.txt", "seven: (0.6, 0)")
    for command in ("export out", "grade a.txt"):
        result = run_srmdrill(*command.split(), "--problems", "mine.toml")
        assert result.status == 1 and "cannot be assigned or graded" in result.stderr


@pytest.mark.parametrize(
    "number",
    ["2.220446049250313e-16", "1.00000000000000000000000000001e-29", f"{'9' * 40}e29", '"-1/3"'],
)
def test_grade_reads_every_number_that_export_writes(number):
    write_file("mine.toml", f"{HEADER}{ORTHOGONAL}z = [1, {number}]")
    assert run_srmdrill("export", "out", "--problems", "mine.toml").status == 0
    (problem,) = ProblemFile(Path("out/problems.toml")).build_shared_paper()
    assert problem.table["z"][1] == parse_rational(number.strip('"'))
    assert run_srmdrill("grade", write_file("out/ada.txt", "seven: 0, 0")).status == 0


def test_a_number_that_cannot_be_read_back_is_not_written():
    with pytest.raises(InputError, match="problem 1: a number needs more"):
        format_problem_table("1", {"z": parse_rational("1/7") ** 200})


def test_nested_tables_and_any_text_are_written_as_they_are():
    table = {"text": 'a,\n]"[\n[[x', "rows": [{"text": "y" * 200}] * 2, "inner": {"rows": [[1]]}}
    assert tomllib.loads(format_problem_table("1", table)) == {"problem": [{"id": "1", **table}]}


def test_students_are_read_back_with_their_identity():
    labels = {Student("Bo", "1", "b@example.edu", "bo", "7", "A"): "Bo (1)", Student("Cy"): "Cy"}
    sections = [
        format_student_table(student, label) + format_problem_table("1", {}, label)
        for student, label in labels.items()
    ]
    assert ProblemFile(write_file("p.toml", "format = 1\n" + "".join(sections))).labels == labels


def test_a_released_class_set_opens_whole():
    problem_file = ProblemFile(PROJECT_DIRECTORY / "tests/released/format-1/class/problems.toml")
    assert problem_file.students == [Student("Smith, Ada"), Student("José Núñez")]
    assert [len(paper) for _, paper in problem_file.build_papers()] == [4, 4]
    with pytest.raises(InputError, match="a class set"):
        problem_file.build_shared_paper()


def test_an_empty_kind_gets_no_spelling_suggestion():
    result = run_srmdrill("solve", write_file("p.toml", 'format = 1\n[[problem]]\nkind = " "'))
    assert result.status == 1 and "kind is empty. Use knn" in result.text
