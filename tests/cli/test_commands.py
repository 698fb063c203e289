import re
import subprocess
import sys

import pytest

from srmdrill import __version__
from srmdrill.generation.registry import list_kind_names, list_topics
from tests.support import COMMAND, run_srmdrill, write_file
from tests.topics.samples import sample_problems


@pytest.mark.parametrize(
    ("arguments", "beta"),
    [
        ("--z 1.2,0.3 --lambda 0.4 --alpha 0.5", ["5/6", "1/12"]),
        ("--z 1,1/5 --lambda 0.4 --alpha 0.5 --gram 1,0.5;0.5,1", ["2/3", "0"]),
        ("--z -0.9 --lambda 0.5 --alpha 0.6", ["-1/2"]),
        ("--z 3,-0.5,-2 --lambda1 2 --lambda2 0.5 --rescale", ["2", "0", "-1"]),
        ("--z 1.2 --lambda 0.4 --penalty ridge", ["6/7"]),
        ("--z 3 --gram 2 --lambda 1 --alpha 1", ["1"]),
        ("orthogonal z=1.2,0.3 lambda=0.4 --alpha 0.5", ["5/6", "1/12"]),
        ("data x=1,2,3 y=2,3,7 lambda=2 penalty=ridge", ["5/4"]),
        ("correlated gram=[[1,0.5],[0.5,1]] z=(1,0.2) lambda=0.4 alpha=0.5", ["2/3", "0"]),
    ],
)
def test_solve(arguments, beta):
    assert (
        run_srmdrill("solve", *arguments.split(), "--json").json["problems"][0]["parts"]["beta"]
        == beta
    )


def format_argument(value):
    if not isinstance(value, list | tuple):
        return str(value)
    if isinstance(value[0], list | tuple):
        return "".join(f"{format_argument(row)};" for row in value)
    return ",".join(map(format_argument, value))


@pytest.mark.parametrize("kind", [name for name in list_kind_names() if "concept" not in name])
def test_every_form_can_be_solved_from_the_command_line(kind):
    assert "Meaning" in run_srmdrill("solve", kind).stdout
    for problem in {type(problem.form): problem for problem in sample_problems(kind, 8)}.values():
        arguments = [
            f"{key}={format_argument(value)}"
            for key, value in problem.form.table.items()
            if value != ()
        ]
        result = run_srmdrill("solve", kind, *arguments, "--json")
        assert result.status == 0, (arguments, result.stderr)
        expected = {
            name: part.response_type.encode_value(problem.key[name])
            for name, part in problem.parts.items()
        }
        assert result.json["problems"][0]["parts"] == expected


def test_an_orthogonal_solution_ends_with_its_closed_forms():
    text = run_srmdrill("solve", *"--z 1.2,-0.3 --lambda 0.4 --alpha 0.5 --plot".split()).text
    assert "β̂₁ = (1.2 − 0.5λ)/(1 + 0.5λ) for λ < 2.4, and 0 from there on" in text
    assert "minimizer (5/6, −1/12)" in text


@pytest.mark.parametrize(
    ("line", "status", "expected"),
    [
        ("solve", 2, "--z is missing"),
        ("solve --z 1 --lambda 1", 2, "--alpha is missing"),
        ("solve --z 1 --lambda 1 --alpha 1 --rescale", 2, "--rescale does not apply"),
        ("solve tutorial --z 1", 2, "cannot go with --z"),
        ("solve --z 1 --lambda 1 --alpha 2", 1, "between 0 and 1"),
        ("solve --z one --lambda 1 --alpha 1", 1, "a number is needed"),
        ("solve orthogonal z", 2, "name=value"),
        ("solve orthogonal z=1 z=2", 2, "z is given twice"),
        ("solve lasso z=1", 2, "'lasso' is unknown"),
        ("solve linkge", 2, "Did you mean linkage?"),
        ("solve tutorial x=1", 2, "takes no NAME=VALUE"),
        ("solve x=1,2", 2, "KIND: it is missing before"),
        ("learn linkge", 1, "Did you mean linkage?"),
        ("practice --kind glm", 2, "is a topic, not a kind"),
        ("practice --topic linkage", 2, "is a kind, not a topic"),
        ("solve nowhere.toml", 1, "islr, traps or tutorial"),
        ("practice --kind lasso", 2, "srmdrill kinds"),
        ("practice --topic lasso", 2, "shrinkage"),
        ("practice --kind path --penalty ridge", 1, "no path problems with --penalty ridge"),
        ("practice --convention islr --penalty elastic-net", 1, "no shrinkage problems"),
        ("practice --problems tutorial --level easy", 2, "cannot go with --level"),
        ("export out --count 0", 2, "--count"),
        ("export out --count 20001", 2, "20000"),
        ("export out --roster nowhere.txt", 1, "nowhere.txt"),
        (
            "export out --kind convert --convention islr --level easy --count 5000",
            1,
            "ran out after",
        ),
        ("exam --minutes 0", 2, "more than 0"),
        ("grade", 2, "FILE"),
    ],
)
def test_errors_go_to_stderr_with_their_status(line, status, expected):
    result = run_srmdrill(*line.split())
    assert (result.status, result.stdout) == (status, "") and expected in result.text


def test_kinds():
    kinds = {kind["name"]: kind for kind in run_srmdrill("kinds", "--json").json["kinds"]}
    assert list(kinds) == [*[n for n in list_kind_names() if not n.endswith("concept")], "concept"]
    assert (kinds["descent"]["topic"], kinds["concept"]["topic"]) == ("shrinkage", "all")
    assert {
        "name": "proposal",
        "type": "list of numbers",
        "description": "the proposed coefficients",
        "required": True,
    } in kinds["verify"]["parameters"]
    assert re.findall(r"--topic (\S+)", run_srmdrill("kinds").stdout) == list(list_topics())
    assert "coordinate descent" in run_srmdrill("kinds", "--topic", "shrinkage").text


def test_version():
    assert run_srmdrill("--version").stdout == f"srmdrill {__version__}\n"


def test_help_imports_no_large_library():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    assert "practice" in run.stdout
    assert not [name for name in ("sympy", "gmpy2", "prompt_toolkit") if f" {name}\n" in run.stderr]


def test_output_is_utf8_whatever_the_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert (
        "λ".encode() in subprocess.run([*COMMAND, "solve", "tutorial"], capture_output=True).stdout
    )


@pytest.mark.parametrize(
    ("command", "table_name", "expected"),
    [("solve", "question", "not a problem file"), ("check", "problem", "not a specification")],
)
def test_the_wrong_type_of_toml_file_is_named(command, table_name, expected):
    path = write_file("a.toml", f'format = 1\n[[{table_name}]]\nkind = "knn"')
    assert expected in run_srmdrill(command, path).text
