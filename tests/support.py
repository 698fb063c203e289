"""Shared by the tests: running commands, and problems to run them on."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from srmdrill.cli import run_cli
from srmdrill.generation.generator import plan_seeded_paper
from srmdrill.generation.planning import Selection
from srmdrill.storage.problem_file import ProblemFile

PROJECT_DIRECTORY = Path(__file__).parent.parent
CASES_DIRECTORY = PROJECT_DIRECTORY / "tests" / "cases"
COMMAND = [sys.executable, "-m", "srmdrill"]


class CommandResult(NamedTuple):
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)

    @property
    def text(self):
        """Both streams, on one line."""
        return " ".join(f"{self.stdout} {self.stderr}".split())


def run_srmdrill(*arguments, input_lines=()):
    stdout, stderr = io.StringIO(), io.StringIO()
    stdin = io.StringIO("".join(f"{line}\n" for line in input_lines))
    with redirect_stdout(stdout), redirect_stderr(stderr), patch("sys.stdin", stdin):
        try:
            run_cli([str(argument) for argument in arguments])
        except SystemExit as exit:
            return CommandResult(exit.code, stdout.getvalue(), stderr.getvalue())
    raise AssertionError("the command did not exit")


def load_cases(name):
    return json.loads((CASES_DIRECTORY / name).read_text(encoding="utf-8"))


@cache
def load_case_problems(name="problems.toml"):
    return {
        problem.id: problem for problem in ProblemFile(CASES_DIRECTORY / name).build_shared_paper()
    }


def generate_paper(kind="", count=30, level="", has_options=False, seed=1, topic="", **options):
    selection = Selection(
        (kind,) * bool(kind), (topic,) * bool(topic), level, has_options, frozendict(options)
    )
    specs, generator = plan_seeded_paper(seed, selection, count)
    return list(generator.generate_paper(specs))


def format_response(encoded):
    """A part from `solve --json`, as a student would type it."""
    if isinstance(encoded, bool):
        return "yes" if encoded else "no"
    return (", ".join(encoded) or "none") if isinstance(encoded, list) else encoded


def format_responses(problem, values):
    """The responses of a student who has `values`, such as `problem.key`, for the asked parts."""
    return {
        part.name: format_response(part.response_type.encode_value(values[part.name]))
        for part in problem.asked_parts
        if part.name in values
    }


def fill_in_sheet(path, solved_problems):
    """`solved_problems` is from `solve --json`."""
    responses = {
        f"{p['id']} {name}:": format_response(v)
        for p in solved_problems
        for name, v in p["parts"].items()
    }
    lines = path.read_text(encoding="utf-8").splitlines()
    path.write_text(
        "\n".join(line + responses.get(line.strip(), "") for line in lines), encoding="utf-8"
    )


def write_file(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read_directory(directory):
    paths = [path for path in Path(directory).rglob("*") if path.is_file()]
    return {str(path.relative_to(directory)): path.read_bytes() for path in paths}
