"""Simulated students. `python -m tests.practice.simulation` prints the tables in the manual."""

import io
import time
from contextlib import closing, redirect_stdout
from random import Random
from statistics import mean

from srmdrill.core.response_types import (
    BooleanType,
    IndexSetType,
    LabelType,
    OptionType,
    get_entries,
)
from srmdrill.generation.generator import plan_seeded_paper
from srmdrill.generation.planning import Selection, list_selected_kinds
from srmdrill.generation.registry import find_misconception
from srmdrill.practice.attempt import Attempt
from srmdrill.practice.scheduler import ProblemScheduler
from srmdrill.practice.session import PracticeSession
from srmdrill.practice.stats import compute_stats
from srmdrill.practice.tracker import ProgressTracker
from srmdrill.storage.progress_records import AttemptStatus
from tests.support import format_response, format_responses

SIMULATED_MISCONCEPTION_IDS = (
    "kept-candidate",
    "marginal-check",
    "strict-boundary",
    "shrink-away",
    "lambda-as-threshold",
)
START_TIME = 1_800_000_000.0
SECONDS_PER_PROBLEM = 120


def answer_assignment(assignment, responses):
    attempt = Attempt(assignment, "practice")
    for part in assignment.problem.asked_parts:
        attempt.start_part(part)
        if part.name in responses:
            attempt.submit_response(part, responses[part.name])
    return attempt


def simulate_practice(tracker, seed, count, misconception=None):
    """The assignments of a student who is correct except for `misconception`, and never learns."""
    scheduler, assignments = ProblemScheduler(Random(seed), Selection(), tracker), []
    for index in range(count):
        now = START_TIME + index * SECONDS_PER_PROBLEM
        assignments.append(assignment := scheduler.assign_problem(now))
        problem = assignment.problem
        values = problem.key | problem.compute_outcome(misconception).values
        attempt = answer_assignment(assignment, format_responses(problem, values))
        tracker.save_attempts(attempt.build_record(AttemptStatus.FINISHED, now))
    return assignments


def measure_exposure(misconception_id, seeds, count=100):
    """The share of problems that would show it: from the scheduler, and from a uniform mix."""
    misconception, scheduled, uniform = find_misconception(misconception_id), [], []
    every_kind = Selection(tuple(list_selected_kinds(Selection())))
    for seed in seeds:
        with closing(ProgressTracker(None)) as tracker:
            scheduled += [a.problem for a in simulate_practice(tracker, seed, count, misconception)]
        specs, generator = plan_seeded_paper(seed, every_kind, count)
        uniform += generator.generate_paper(specs)
    return [
        mean(problem.find_diagnostic_part(misconception) is not None for problem in problems)
        for problems in (scheduled, uniform)
    ]


def type_key(rng, problem, part):
    return [format_responses(problem, problem.key)[part.name]]


def type_key_after_hints(rng, problem, part):
    return ["?", "?", "?", *type_key(rng, problem, part)]


def type_guesses(rng, problem, part):
    """Skips the working, so that a lucky final answer stands in for it."""
    if part is not problem.final_part:
        return []
    match response_type := part.response_type:
        case BooleanType():
            return [rng.choice(["yes", "no"])]
        case OptionType(labels) | LabelType(labels):
            return [response_type.encode_value(rng.randrange(len(labels)))]
        case IndexSetType(labels):
            members = frozenset(index for index in range(len(labels)) if rng.random() < 0.5)
            return [format_response(response_type.encode_value(members))]
    return [", ".join(rng.choice("01") for _ in get_entries(problem.key[part.name]))]


class SimulatedReader:
    """Types what `student` returns for each part, and then Enter."""

    is_interactive = False

    def __init__(self, student, rng):
        self._student, self._rng, self._lines = student, rng, {}

    def load_assignment(self, assignment):
        problem = assignment.problem
        self._lines = {
            f"{part.name}> ": iter(self._student(self._rng, problem, part))
            for part in problem.asked_parts
        }
        return assignment

    def read_line(self, prompt, format_status):
        return next(self._lines[prompt], "")


def measure_mastery(student, seed, selection, count):
    """Each skill's mastery after `count` problems of a real practice session."""
    reader = SimulatedReader(student, Random(seed))
    with closing(ProgressTracker(None)) as tracker, redirect_stdout(io.StringIO()):
        scheduler = ProblemScheduler(Random(seed), selection, tracker)
        assignments = (scheduler.assign_problem(time.time()) for _ in range(count))
        PracticeSession(reader, tracker).run_problems(map(reader.load_assignment, assignments))
        skills = compute_stats(tracker.repository, time.time())["skills"]
    return [skill["mastery"] for skill in skills.values()]


def print_tables():
    for id in SIMULATED_MISCONCEPTION_IDS:
        scheduled, uniform = measure_exposure(id, range(20))
        print(f"| `{id}` | {scheduled:.0%} | {uniform:.0%} | {scheduled / uniform:.1f} |")
    for student in (type_guesses, type_key_after_hints, type_key):
        cells = []
        for has_options in (False, True):
            masteries = [
                mastery
                for seed in range(5)
                for name in list_selected_kinds(Selection())
                for mastery in measure_mastery(
                    student, seed, Selection((name,), has_options=has_options), 10
                )
            ]
            cells.append(f"{mean(masteries):.0%}")
        print(f"| {student.__name__} | {' | '.join(cells)} |")


if __name__ == "__main__":
    print_tables()
