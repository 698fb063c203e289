import re
from contextlib import closing, redirect_stdout
from io import StringIO

import pytest
from rich.cells import cell_len

from srmdrill.generation.registry import list_kind_names, list_topics
from srmdrill.practice.assignment import assign_problems
from srmdrill.practice.stats import compute_stats
from srmdrill.practice.stats_page import write_stats_page
from srmdrill.practice.tracker import ProgressTracker
from srmdrill.rendering.terminal import get_console, print_blocks
from srmdrill.storage.progress_database import get_progress_path
from srmdrill.storage.progress_records import AttemptStatus, SelectionRecord
from tests.practice.simulation import START_TIME, answer_assignment, simulate_practice
from tests.support import generate_paper, run_srmdrill

TOPIC_NAMES = list(list_topics())
KIND_NAMES = {topic: list_kind_names(topic) for topic in TOPIC_NAMES}


@pytest.fixture
def full_syllabus():
    """A repository with attempts at every kind of every topic but the first."""
    (assignment,) = assign_problems(generate_paper("orthogonal", count=1))
    record = answer_assignment(assignment, {}).build_record(AttemptStatus.FINISHED, START_TIME)
    selection = SelectionRecord(("trees", "glm"), frozendict(convention="islr"))
    with closing(ProgressTracker(None)) as tracker:
        for index, name in [item for t in TOPIC_NAMES[1:] for item in enumerate(KIND_NAMES[t])]:
            changes = {"kind": name, "unaided_credit": float(index > 0), "selection": selection}
            tracker.save_attempts(*[record._replace(**changes)] * 4)
        yield tracker.repository


def render_page(repository, topic_names=()):
    now = START_TIME + 3600
    with redirect_stdout(StringIO()) as output:
        print_blocks(write_stats_page(repository, topic_names, now))
    return output.getvalue()


def test_stats_creates_no_file():
    assert "srmdrill practice" in run_srmdrill("stats").text and not get_progress_path().exists()


def test_the_page_and_the_json_keys():
    lines = ["0.4", "", "", "", "2/3, 0", *"sssssss"]
    run_srmdrill("practice", "--problems", "tutorial", input_lines=lines)
    text, stats = run_srmdrill("stats").text, run_srmdrill("stats", "--json").json
    for expected in (
        "8 problems attempted",
        "Trend:",
        "orthogonal easy 6",
        "Thresholding at λ (1 problem). Only the share",
        "Run next: srmdrill practice",
    ):
        assert expected in text
    assert set(stats) >= set(
        "attempts seconds_a_problem trend skills mistakes open_mistakes next".split()
    )
    assert set(stats["skills"]["orthogonal"]) >= set(
        "attempts level mastery seconds_a_problem due due_now".split()
    )


@pytest.mark.parametrize(
    ("command", "expected_options"),
    [
        ("practice", ""),
        ("practice --convention islr", " --convention islr"),
        ("practice --convention islr --penalty ridge", " --convention islr --penalty ridge"),
        ("exam --topic shrinkage --count 1", " --convention islr"),
    ],
)
def test_the_recommended_command_keeps_the_options(command, expected_options):
    run_srmdrill(*command.split(), input_lines="sA" if "exam" in command else "s")
    run_srmdrill("practice", "--problems", "tutorial", input_lines="s")
    assert run_srmdrill("stats", "--json").json["next"] == f"srmdrill practice{expected_options}"


def test_an_exam_is_recommended_when_the_topic_is_mastered_and_nothing_is_due():
    with closing(ProgressTracker(None)) as tracker:
        simulate_practice(tracker, 1, 50)
        commands = [compute_stats(tracker.repository, START_TIME + t)["next"] for t in (1e4, 1e7)]
    assert commands == ["srmdrill exam --topic shrinkage", "srmdrill practice"]


@pytest.mark.parametrize("width", [50, 80])
def test_the_page_is_short_and_clean_with_every_kind(full_syllabus, width, monkeypatch):
    monkeypatch.setattr(get_console(), "_width", width)
    page = render_page(full_syllabus)
    assert max(map(cell_len, page.splitlines())) <= width and len(page.splitlines()) <= 54
    # One line holds a skill's whole row, and every skill that is due is among those listed.
    rows = re.findall(r"^    ([a-z0-9-]+) .* (now|\d+ days)$", page, re.MULTILINE)
    assert len(rows) == 12
    assert [name for name, due in rows if due == "now"] == [
        KIND_NAMES[t][0] for t in TOPIC_NAMES[1:]
    ]
    assert list(dict(re.findall(r"^  (\S+) \((\d+)/\2\)", page, re.MULTILINE))) == TOPIC_NAMES[1:]
    text = " ".join(page.split())
    assert "not started learning" in text and text.endswith("srmdrill practice --topic glm,trees")


def test_a_topic_lists_every_skill_of_that_topic(full_syllabus):
    page = render_page(full_syllabus, ("learning", "trees"))
    assert (
        re.findall(r"^    ([a-z0-9-]+) ", page, re.MULTILINE)
        == KIND_NAMES["learning"] + KIND_NAMES["trees"]
    )
