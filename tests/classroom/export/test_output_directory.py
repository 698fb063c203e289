"""Exporting into a directory that is in use loses nothing."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from srmdrill.storage.owned_files import open_transaction
from tests.classroom.export.support import list_visible_files, read_papers, read_text, run_export
from tests.support import PROJECT_DIRECTORY, fill_in_sheet, read_directory, run_srmdrill, write_file

RELEASED_DIRECTORY = PROJECT_DIRECTORY / "tests" / "released" / "format-1"
# Runs the command, and kills its process at the rename whose number is the first argument.
KILLED_COMMAND = """
import itertools, os, signal, sys
from srmdrill.cli import run_cli
numbers = itertools.count(1)
def kill_process(event, _):
    if event == "os.rename" and next(numbers) == int(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL)
sys.dont_write_bytecode = True
sys.addaudithook(kill_process)
run_cli(sys.argv[2:])
"""


def export_seed(seed, *options, directory="out"):
    return run_export("--seed", seed, "--count", 1, *options, directory=directory)


def read_visible_files(directory="out"):
    return {name: Path(directory, name).read_bytes() for name in list_visible_files(directory)}


def test_only_force_replaces_an_export_and_only_its_own_files():
    set_id = re.search(r"set (\w+)", export_seed(1, "--figures").stdout)[1]
    write_file("out/notes.md", "Mine.")
    before = read_directory("out")
    refused = export_seed(2)
    assert refused.status == 1 and "--force" in refused.stderr and read_directory("out") == before
    assert export_seed(2, "--force").status == 0
    export_seed(2, directory="fresh")
    kept = {"notes.md": b"Mine.", f"archive/{set_id}/problems.toml": before["problems.toml"]}
    assert read_visible_files() == read_visible_files("fresh") | kept


def test_force_without_a_seed_keeps_the_problems():
    export_seed(1)
    before = read_directory("out")
    assert "kept the directory's seed, 1" in run_export("--count", 1, "--force").stderr
    assert read_directory("out") == before


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("form.csv", "Name,1\nAda,2/3"),
        ("ada.txt", "Q1) 2/3"),
        ("returned/ada.md", "**1 beta:** 2/3"),
        ("adjustments.csv", "student,problem,score\nAda,1,1"),
        ("answers.txt", "name: Ada"),
        ("answers.xlsx", "edited"),
        ("worksheet.md", "My answer is 2/3."),
        ("solutions.md", "My correction."),
    ],
)
def test_answers_and_edits_are_kept_with_their_problems(name, content):
    export_seed(1)
    path = write_file(f"out/{name}", content)
    before = read_directory("out")
    refused = export_seed(2, "--force")
    assert refused.status == 1 and str(path) in refused.stderr and read_directory("out") == before
    assert ("holds adjustments" in refused.stderr) == (name == "adjustments.csv")
    assert export_seed(1, "--force", "--title", "New").status == 0
    assert read_text(path) == content
    assert export_seed(2, "--force").status == 1


def test_an_edited_problem_file_is_never_replaced():
    export_seed(1)
    text = read_text(write_file("out/problems.toml", read_text("out/problems.toml") + "# Mine."))
    assert "edited" in export_seed(1, "--force").stderr and read_text("out/problems.toml") == text


def test_a_sheet_of_a_replaced_set_is_graded_against_its_key():
    export_seed(1)
    sheet = write_file("ada.txt", read_text("out/answers.txt"))
    fill_in_sheet(sheet, run_srmdrill("solve", "out", "--json").json["problems"])
    export_seed(2, "--force")
    (student,) = run_srmdrill("grade", sheet, "--problems", "out", "--json").json["students"]
    assert student["score"] == 1


def test_returning_to_an_archived_set_restores_its_students():
    for seed, name in ((1, "Ada"), (2, "Ada"), (1, "Bo"), (2, "Bo")):
        assert export_seed(seed, "--roster", write_file("r.txt", name), "--force").status == 0
    assert [list(read_papers(path)) for path in Path("out/archive").iterdir()] in (
        [["Ada", "Bo"], ["Ada"]],
        [["Ada"], ["Ada", "Bo"]],
    )


def test_an_export_never_replaces_its_input():
    run_export("--seed", 1, "--count", 8)
    before = read_directory("out")
    result = run_export("--problems", "out/problems.toml", "--count", 2, "--force")
    assert result.status == 1 and "an input" in result.stderr and read_directory("out") == before


def test_a_problem_file_that_was_not_exported_is_never_replaced():
    text = read_text(PROJECT_DIRECTORY / "problems" / "tutorial.toml")
    write_file("out/problems.toml", text)
    assert export_seed(1, "--force").status == 1
    assert read_directory("out") == {"problems.toml": text.encode()}


def test_pdfs_are_never_removed():
    export_seed(1, directory="own")
    write_file("own/worksheet.pdf", "Mine.")
    assert export_seed(2, "--force", directory="own").status == 0
    assert export_seed(3, "--force", "--pdf", directory="own").status == 1
    assert read_text("own/worksheet.pdf") == "Mine."
    export_seed(1, "--pdf")
    export_seed(2, "--force")
    export_seed(2, "--pdf", directory="fresh")
    assert read_visible_files("fresh").items() < read_visible_files().items()


@pytest.mark.parametrize("name", ["paper", "class"])
def test_a_released_export_is_archived_unless_it_is_filled_in(name):
    shutil.copytree(RELEASED_DIRECTORY / name, "out")
    assert "filled in" in export_seed(1, "--force").stderr
    for sheet in Path("out").rglob("answers.txt"):
        write_file(sheet, re.sub(r"(?m)^(\d+ \w+:).*", r"\1 ", read_text(sheet)))
    before = read_directory("out")
    assert export_seed(1, "--force").status == 0
    (archive,) = Path("out/archive").iterdir()
    assert read_directory(archive) == before


@pytest.mark.parametrize(
    ("failure", "status"), [(KeyboardInterrupt(), 130), (OSError(28, "No space left on device"), 1)]
)
def test_a_failed_export_leaves_nothing(failure, status, tmp_path):
    with patch("srmdrill.classroom.export.exporter.render_paper", side_effect=failure):
        assert export_seed(1, directory="deep/out").status == status
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("rename_number", [1, 4])
def test_a_killed_export_leaves_the_old_state_or_is_finished(rename_number):
    for directory in ("out", "new"):
        export_seed(1, directory=directory)
    old_files = read_visible_files()
    export_seed(2, "--force", directory="new")
    arguments = f"{rename_number} export out --seed 2 --count 1 --force".split()
    assert subprocess.run([sys.executable, "-c", KILLED_COMMAND, *arguments]).returncode == -9
    assert old_files.keys() <= read_visible_files().keys()
    run_srmdrill("grade", "out")
    assert read_visible_files() == (old_files if rename_number == 1 else read_visible_files("new"))
    assert export_seed(2, "--force").status == 0
    assert read_directory("out") == read_directory("new")


def test_two_exports_at_once_cannot_both_succeed():
    with open_transaction(Path("out"), "export") as transaction:
        transaction.write_file("worksheet.md", b"The first.")
        result = export_seed(1, "--force")
    assert result.status == 1 and "another srmdrill command" in result.stderr
    assert read_visible_files() == {"worksheet.md": b"The first."}


@pytest.mark.parametrize("name", ["out", "out/students"])
def test_a_file_where_a_directory_is_needed_is_named(name):
    write_file(name, "Mine.")
    result = export_seed(1, "--roster", write_file("r.txt", "Ada"))
    assert result.status == 1 and f"{name}: a file is there" in result.stderr
    assert read_text(name) == "Mine." and not Path("out/problems.toml").exists()
