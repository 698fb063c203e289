"""What users stored with a release still opens, whole. Each directory was made by its release."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import PROJECT_DIRECTORY, run_srmdrill

RELEASES = sorted((PROJECT_DIRECTORY / "tests" / "released").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda directory: directory.name)
def expected(request):
    shutil.copytree(request.param, "home")
    return json.loads(Path("home/expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("export", ["paper", "class"])
def test_an_export_gets_the_same_marks(export, expected):
    result = run_srmdrill("grade", f"home/{export}", "--json")
    marks = {
        f"{student['name']} {student.get('id', '')}".strip(): {
            problem["id"]: " ".join(part["verdict"] for part in problem["parts"])
            for problem in student["problems"]
        }
        for student in result.json["students"]
    }
    assert (result.status, result.stderr, marks) == (0, "", expected["marks"][export])


def test_progress_opens_and_grows(expected):
    stats = run_srmdrill("stats", "--json").json
    stats["levels"] = {kind: skill["level"] for kind, skill in stats["skills"].items()}
    assert {key: stats[key] for key in expected["progress"]} == expected["progress"]
    assert run_srmdrill("practice", "--count", 1, input_lines=["s"]).stderr == ""
    assert run_srmdrill("stats", "--json").json["attempts"] == stats["attempts"] + 1


def test_stored_misses_can_be_reviewed(expected):
    result = run_srmdrill("review", input_lines=[""] * 100)
    assert result.status == 0
    assert "Miss 1 of" in result.text
    assert "cannot be reopened" not in result.text


def test_a_stored_goal_and_a_paused_exam_open():
    shutil.copytree(PROJECT_DIRECTORY / "tests" / "released" / "2.0.0", "home")
    expected = json.loads(Path("home/expected.json").read_text(encoding="utf-8"))
    assert expected["goal"] in run_srmdrill("goal").text
    assert expected["paused_exam"] in run_srmdrill("exam").text
