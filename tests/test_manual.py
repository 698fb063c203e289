"""The README and docs/ are run, not only read."""

import re
import shlex
from random import Random

import pytest

from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import DEFINED_MISCONCEPTIONS
from srmdrill.core.problem import Problem
from tests.catalog import CATALOG_PATH, write_catalog
from tests.support import PROJECT_DIRECTORY, run_srmdrill, write_file

PAGES = [PROJECT_DIRECTORY / "README.md", *sorted((PROJECT_DIRECTORY / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:^Given `(\S+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read_page(page):
    return (PROJECT_DIRECTORY / page).read_text(encoding="utf-8")


def run_line(line, input_lines=()):
    result = run_srmdrill(*shlex.split(line, comments=True)[1:], input_lines=input_lines)
    assert result.status == 0, (line, result.text)
    assert result.stdout, line
    assert "not graded" not in result.text, line
    return result


def check_capture(capture):
    """A capture may leave lines out, but the rest must appear, in order."""
    command, *shown = capture.splitlines()
    typed = re.findall(r"^\w+> (.*)", capture, re.MULTILINE)
    printed = map(str.rstrip, run_line(command.removeprefix("$ "), typed).stdout.splitlines())
    for line in shown:
        assert line in printed


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "\nsrmdrill " in read_page(page)], ids=lambda page: page.name
)
def test_commands_run(page):
    for file_name, language, text in BLOCK.findall(read_page(page)):
        if file_name:
            write_file(file_name, text)
        elif language == "console":
            check_capture(text)
        else:
            for line in re.findall(r"^srmdrill .*", text, re.MULTILINE):
                run_line(line)


def test_ci_runs_the_setup_commands():
    commands = re.findall(r"^python3 -m venv.*", read_page("README.md"), re.MULTILINE)
    assert len(commands) == 2
    assert all(command in read_page(".ci/run") for command in commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_a_target(page):
    for file_name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", read_page(page)):
        text = read_page(page.parent / file_name if file_name else page)
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_catalog_is_current():
    """Rewrite it with: python -m tests.catalog"""
    assert read_page(CATALOG_PATH) == write_catalog()


def test_the_example_kind_works():
    blocks = BLOCK.findall(read_page("docs/architecture.md"))
    namespace = {}
    exec(next(text for _, language, text in blocks if language == "python"), namespace)
    del DEFINED_MISCONCEPTIONS["total-as-severity"]
    kind = namespace["KIND"]
    (scenario,), (form,) = kind.scenarios, kind.forms
    table = scenario.sample_parameters(Random(1), VariantSpec(kind.name, "easy", scenario, 2, {}))
    problem = Problem("1", kind, form(table))
    assert problem.key["premium"] * table["n"] == sum(table["claims"])
    assert problem.find_diagnostic_part(namespace["TOTAL_AS_SEVERITY"])
