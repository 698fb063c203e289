"""Specifications and tutors' own questions, from the file to the gradebook."""

import tomllib
from fractions import Fraction
from math import sqrt
from pathlib import Path

import pytest

from tests.support import fill_in_sheet, read_directory, run_srmdrill, write_file

QUESTION = """format = 1
stem = "A regression on {n} policies has slope {b}, SSE {SSE} and Sxx {Sxx}. Take t = 2.086."
constraints = ["1 < SSE/(n - 2) < 4"]

[parameters]
n = [22]
b = [0.8, 1.2, 1.5]
SSE = [10, 40, 64, 90]
Sxx = [25, 40, 60]

[misconceptions.variance]
name = "Stopping at the variance"
rule = "A standard error is a square root."

[[step]]
formula = "se = sqrt(SSE/(n - 2)/Sxx)"
prompt = "Calculate the standard error of the slope."
misconceptions = { variance = "SSE/(n - 2)/Sxx" }

[[step]]
formula = "upper = b + 2.086*se"
prompt = "Calculate the upper end of the 95% interval."
"""
LIST_QUESTION = """format = 1
stem = "The losses are {y}, and {k} is a constant."
[parameters]
y = [[1, 2, 6], [2, 5, "1/3"]]
k = 3
[[step]]
formula = "m = sum(y[i], i)/k"
[[step]]
formula = "Top_2 = 2*k"
prompt = "Double {k}."
[[step]]
formula = "e[i] = y[i] - m"
prompt = "Calculate the deviations."
[[step]]
formula = "TSS = sum(e[i]^2, i)"
prompt = "Calculate the total sum of squares."
"""
SPECIFICATION = """format = 1
title = "Midterm *1*"
instructions = "90 minutes. <b>Calculators</b> are allowed."

[[question]]
kind = "correlated"
count = 2
points = 5
level = "hard"
choices = true

[[question]]
file = "interval.toml"
count = 2
points = 2.5

[[question]]
topic = "glm"
"""


@pytest.fixture(autouse=True)
def write_inputs(isolate_environment):
    write_file("course/interval.toml", QUESTION)
    write_file("course/exam.toml", SPECIFICATION)


def export_specification(*arguments, name="course/exam.toml"):
    result = run_srmdrill("export", "out", "--spec", name, "--seed", 1, *arguments)
    assert result.status == 0, result.text
    return tomllib.loads(Path("out/problems.toml").read_text(encoding="utf-8"))["problem"]


def solve_export():
    return run_srmdrill("solve", "out", "--json").json["problems"]


def grade_responses(**responses):
    lines = [f"1 {name}: {response}" for name, response in responses.items()]
    write_file("sheet.txt", "\n".join(["name: Ada", *lines]))
    return run_srmdrill("grade", "sheet.txt", "--problems", "out", "--json").json["students"][0]


def test_a_paper_follows_its_specification_and_grades_without_it():
    problems = export_specification()
    assert [p["kind"] for p in problems[:4]] == ["correlated"] * 2 + ["custom"] * 2
    assert [p.get("max_score", 1) for p in problems] == [5, 5, 2.5, 2.5, 1]
    assert problems[2]["values"] != problems[3]["values"]
    worksheet = Path("out/worksheet.md").read_text(encoding="utf-8")
    assert "(2.5 points)" in worksheet
    assert "90 minutes." in worksheet
    assert "<b>" not in worksheet
    for name in ("exam", "interval"):
        Path(f"course/{name}.toml").unlink()
    fill_in_sheet(Path("out/answers.txt"), solve_export())
    result = run_srmdrill("grade", "out", "--json", "--csv", "marks.csv")
    (student,) = result.json["students"]
    assert (student["score"], student["out_of"]) == (16, 16)
    assert ",16," in Path("marks.csv").read_text(encoding="utf-8")


def test_a_latecomer_gets_the_same_specification_after_its_files_are_gone():
    export_specification("--roster", write_file("class.txt", "Ada Byron\nBo Li\n"))
    for name in ("exam", "interval"):
        Path(f"course/{name}.toml").unlink()
    assert (
        run_srmdrill("export", "out", "--add-students", write_file("late.txt", "Cy Ng")).status == 0
    )
    problems = tomllib.loads(Path("out/problems.toml").read_text(encoding="utf-8"))["problem"]
    shapes = [(p["kind"], p.get("max_score")) for p in problems]
    assert shapes[:5] == shapes[5:10] == shapes[10:]
    assert b"90 minutes." in read_directory("out/students")["Cy Ng/worksheet.md"]


def test_an_own_question_has_diagnosis_and_follow_through():
    (problem,) = export_specification(name="course/interval.toml")
    values = problem["values"]
    assert values["SSE"] in (40, 64)
    variance = values["SSE"] / 20 / values["Sxx"]
    se, upper = sqrt(variance), values["b"] + 2.086 * sqrt(variance)
    assert grade_responses(se=f"{se:.4f}", upper=f"{upper:.3f}")["score"] == 1
    assert grade_responses(upper=f"{upper:.3f}")["score"] == 1
    graded = grade_responses(se=f"{variance:.5f}", upper=f"{values['b'] + 2.086 * variance:.4f}")
    assert graded["score"] == 0.5
    assert '"variance"' in str(graded).replace("'", '"')


def test_an_own_question_can_use_lists_and_hidden_steps():
    (problem,) = export_specification("--pdf", name=write_file("lists.toml", LIST_QUESTION))
    y = list(map(Fraction, problem["values"]["y"]))
    deviations = [value - sum(y) / 3 for value in y]
    expected = {
        "Top_2": "6",
        "e": list(map(str, deviations)),
        "TSS": str(sum(e * e for e in deviations)),
    }
    assert solve_export()[0]["parts"] == expected
    assert grade_responses(top_2=6, TSS=expected["TSS"])["score"] == 1
    # The final answer does not depend on Top_2, so it cannot stand in for it.
    assert grade_responses(TSS=expected["TSS"])["score"] < 1


def test_an_exam_follows_a_specification_in_points_and_can_be_reviewed():
    export_specification("--choices")
    letters = [problem["parts"]["choice"] for problem in solve_export()]
    result = run_srmdrill(
        "exam", "--spec", "course/exam.toml", "--seed", 1, input_lines=[*letters[:3], "", "q"]
    )
    assert "Midterm *1* 90 minutes. <b>Calculators</b>" in result.text
    assert "That is 12.5 of 16 points." in result.text
    assert "A regression on 22 policies" in run_srmdrill("review").text
    assert run_srmdrill("stats").status == run_srmdrill("goal", "--topic", "glm").status == 0


def test_the_bundled_specification_is_the_mock():
    assert "35 questions, with 210:00 left" in run_srmdrill("exam", "--spec", "srm").text
    assert sum(p["kind"] == "concept" for p in export_specification(name="srm")) == 18


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "", "format is missing"),
        ("{Sxx}.", "{Syy}.", "stem: {Syy} is not a parameter"),
        ("b + 2.086*se", "b + c", "step 2: formula: c is not a parameter or an earlier step"),
        ("b + 2.086*se", "__import__('os').system('true')", "is not allowed in a formula"),
        ("b + 2.086*se", "open(b)", "there is no function open"),
        ("b + 2.086*se", "b[i]", "takes no subscript"),
        ("b + 2.086*se", "b if b else b", "is not allowed"),
        ("b + 2.086*se", "b + " * 200 + "b", "longer than 400"),
        ("b + 2.086*se", "9^9^9^9", "no variant that was tried can be solved"),
        ("b + 2.086*se", "floor(exp(exp(exp(n))))", "no variant that was tried can be solved"),
        ("b + 2.086*se", "2^floor(exp(60))", "no variant that was tried can be solved"),
        ("b + 2.086*se", "b/(n - 22)", "divides by zero"),
        ("b + 2.086*se", "(" * 150 + "b" + ")" * 149, "is not a formula"),
        ("upper =", "SE =", "the name SE is taken"),
        ("upper =", "2*upper =", "must start with a name"),
        ("{ variance =", "{ varience =", "misconceptions.varience: it is not declared"),
        ('"SSE/(n - 2)/Sxx" }', '"upper" }', "upper is not a parameter or an earlier step"),
        ('prompt = "Calculate the upper', 'promt = "', "step 2: unknown key 'promt'"),
        ("rule =", "rules =", "misconceptions.variance: rule is missing"),
        ("1 < SSE/(n - 2) < 4", "n > 100", "constraints: nothing satisfies them"),
        ("1 < SSE/(n - 2) < 4", "n + 1", "constraint 1: give a comparison"),
        ("n = [22]", "n = []", "parameters: n needs from 1 to"),
        ("n = [22]", 'n = ["many"]', "n has many where a number is needed"),
        ("n = [22]", "n = [2027-01-01]", "where a number is needed"),
        ("n = [22]", "n = [1, [2]]", "mixes numbers and lists"),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_question_is_refused_with_its_file_key_and_cause(old, new, cause):
    write_file("course/interval.toml", QUESTION.replace(old, new))
    for name in ("course/interval.toml", "course/exam.toml"):
        result = run_srmdrill("export", "out", "--spec", name)
        assert result.status == 1
        assert "interval.toml: " in result.text
        assert cause in result.text
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"correlated"', '"corelated"', "question 1: kind is “corelated”. Did you mean correlated"),
        ('"glm"', '"glm"\nfile = "interval.toml"', "question 3: give either"),
        ('"interval.toml"', '"absent.toml"', "question 2: file is “absent.toml”"),
        ("points = 5", "points = 0", "question 1: points has 0"),
        ("count = 2", "count = 499", "count adds up to 502"),
        ("title =", "titel =", "unknown key 'titel'"),
    ],
)
def test_a_faulty_specification_is_refused(old, new, cause):
    write_file("course/exam.toml", SPECIFICATION.replace(old, new, 1))
    result = run_srmdrill("check", "course/exam.toml")
    assert result.status == 1
    assert f"exam.toml: {cause}" in result.text


@pytest.mark.parametrize(
    ("old", "new", "status", "finding"),
    [
        ("", "", 0, "Repeated variants: with only 18 variants"),
        ("b + 2.086*se", "se/(b - 1.2)", 1, "Undefined values in 6 of 18 variants"),
        ("b + 2.086*se", "b*0*se + 1", 0, "Repeated answers: 18 of 18"),
        (
            '"SSE/(n - 2)/Sxx" }',
            '"sqrt(SSE/20/Sxx)" }',
            1,
            "cannot be told from the key in 18 of 18",
        ),
        ('"SSE/(n - 2)/Sxx" }', '"sqrt(SSE/20/25)" }', 0, "cannot be told from the key in 6 of 18"),
        ("misconceptions = {", "# {", 1, "variance is in no step"),
    ],
)
def test_check_reports_each_kind_of_finding(old, new, status, finding):
    result = run_srmdrill("check", write_file("q.toml", QUESTION.replace(old, new)))
    assert result.status == status
    assert finding in result.text


def test_check_finds_a_count_that_the_variants_cannot_fill():
    write_file("course/exam.toml", SPECIFICATION.replace("count = 2\npoints = 2.5", "count = 19"))
    result = run_srmdrill("check", "course/exam.toml")
    assert result.status == 1
    assert "too few distinct variants" in result.text


def test_a_tutors_text_stays_text():
    stem = r'stem = "`n^2` $x$ <i>{{n}}</i> #emph[a] \u001b[31m {n}"'
    lines = QUESTION.splitlines()
    name = write_file("q.toml", "\n".join([lines[0], stem, *lines[2:]]))
    assert "`n^2` $x$ <i>{n}</i> #emph[a] \ufffd[31m 22" in run_srmdrill("check", name).text
    export_specification("--pdf", name=name)
    assert "\\$x\\$" in Path("out/worksheet.md").read_text(encoding="utf-8")


def test_typeset_operators_are_read():
    typeset = QUESTION.replace("n - 2", "n – 2").replace("2.086*se", "2.086 × se")
    results = [run_srmdrill("check", write_file("q.toml", text)) for text in (QUESTION, typeset)]
    assert results[0] == results[1]
