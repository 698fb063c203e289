import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from srmdrill.core.kind import LEVELS
from srmdrill.document.prose import format_plain
from srmdrill.generation.planning import Selection, list_selected_kinds
from srmdrill.generation.registry import find_misconception
from srmdrill.practice.scheduler import ProblemScheduler
from srmdrill.practice.skill import SECONDS_PER_DAY
from srmdrill.practice.tracker import ProgressTracker
from srmdrill.storage.progress_records import OpenMisconception
from tests.practice.simulation import START_TIME, measure_exposure, simulate_practice


@pytest.fixture
def tracker():
    with closing(ProgressTracker(None)) as tracker:
        yield tracker


def assign_problem(tracker, now=START_TIME, **options):
    selection = Selection(options=frozendict(options))
    return ProblemScheduler(Random(1), selection, tracker).assign_problem(now)


def open_misconception(tracker, id, kind_name="orthogonal", **options):
    with tracker.repository.hold_transaction():
        tracker.repository.open_misconception(OpenMisconception(id, kind_name, options), 1)


def test_a_newcomer_starts_easy_and_meets_every_kind(tracker):
    assignments = simulate_practice(tracker, 1, 50)
    assert [(a.problem.kind.name, a.level) for a in assignments[:2]] == [("orthogonal", "easy")] * 2
    assert {a.problem.kind.name for a in assignments} == set(list_selected_kinds(Selection()))
    assert {a.level for a in assignments} == set(LEVELS) and all(a.reason for a in assignments)


@pytest.mark.parametrize(("day_count", "is_due"), [(1, False), (30, True), (-365, True)])
def test_a_due_review_comes_before_a_new_skill(tracker, day_count, is_due):
    simulate_practice(tracker, 1, 4)
    reason = assign_problem(tracker, START_TIME + day_count * SECONDS_PER_DAY).reason
    assert ("due for review" in reason) == is_due


@pytest.mark.parametrize("id", ["strict-boundary", "shrink-away"])
def test_a_recurring_misconception_is_exposed_far_more_often(id):
    scheduled, uniform = measure_exposure(id, [1], count=80)
    assert scheduled > 1.8 * uniform


def test_a_misconception_is_targeted_until_it_is_avoided_twice(tracker):
    open_misconception(tracker, "shrink-away")
    reasons = [format_plain(assignment.reason) for assignment in simulate_practice(tracker, 2, 6)]
    expected = f"Last time you {format_plain(find_misconception('shrink-away').action)}."
    assert [reason == expected for reason in reasons] == [True] * 2 + [False] * 4
    assert tracker.list_open_misconceptions() == []


def test_a_misconception_returns_under_its_own_options_unless_others_are_given(tracker):
    open_misconception(tracker, "shrink-away", convention="sum", penalty="elastic-net")
    for options, expected in [({}, "sum"), ({"convention": "islr"}, "islr")]:
        assignment = assign_problem(tracker, **options)
        assert assignment.problem.table["convention"] == expected
        assert "Last time" in format_plain(assignment.reason)


def test_misconceptions_that_cannot_be_targeted_do_not_block_the_others(tracker):
    open_misconception(tracker, "shrink-away", "a-removed-kind")
    for id in ("removed-1", "removed-2", "removed-3", "sign-lost"):
        open_misconception(tracker, id)
    reasons = [format_plain(assignment.reason) for assignment in simulate_practice(tracker, 1, 2)]
    assert "Last time" not in reasons[0] and "minus sign" in reasons[1]


def test_the_first_prompt_loads_one_kind_and_no_sympy():
    script = (
        "import atexit, sys; from srmdrill.cli import main"
        "; from srmdrill.generation import registry"
        "; atexit.register(lambda: print(registry.load_kind.cache_info().currsize,"
        " 'sympy' in sys.modules)); main()"
    )
    command = [sys.executable, "-c", script, "practice", "--topic", "shrinkage"]
    output = subprocess.run(command, input="", capture_output=True, encoding="utf-8").stdout
    assert "threshold>" in output and output.endswith("1 False\n")
