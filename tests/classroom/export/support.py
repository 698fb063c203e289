"""Shared by the tests of the export command."""

import tomllib
from pathlib import Path

from tests.support import read_directory, run_srmdrill


def run_export(*options, directory="out"):
    return run_srmdrill("export", directory, *options)


def read_text(path):
    return Path(path).read_text(encoding="utf-8")


def list_visible_files(directory):
    return {name for name in read_directory(directory) if not name.startswith(".")}


def read_papers(directory="out"):
    """Each student's problem tables, by label."""
    papers = {}
    for table in tomllib.loads(read_text(f"{directory}/problems.toml"))["problem"]:
        papers.setdefault(table.pop("student"), []).append(table)
    return papers
