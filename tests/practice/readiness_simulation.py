"""Simulated candidates. `python -m tests.practice.readiness_simulation` prints the figures.

The candidates are deliberately not drawn from the estimator's prior.
"""

from collections import defaultdict
from itertools import cycle
from math import exp
from random import Random
from statistics import mean

from srmdrill.core.kind import LEVELS, name_concept_kind
from srmdrill.generation.mock_exam import LEVEL_SHARES, compute_kind_shares, plan_mock_exam
from srmdrill.generation.planning import Selection
from srmdrill.generation.registry import get_topic, list_kind_names, list_topics
from srmdrill.practice import plan
from srmdrill.practice.readiness import OUTCOME_WINDOW, estimate_readiness
from srmdrill.practice.skill import SECONDS_PER_DAY, update_skill
from srmdrill.storage.progress_records import Outcome

START_TIME = 1_800_000_000.0
PROBLEMS_PER_DAY = 20
TARGET_SCORE = 25
MAX_PROBLEM_COUNT = 5000
SHARES = {k: share for topic in list_topics() for k, share in compute_kind_shares(topic).items()}
WHOLE_EXAM = Selection(topic_names=tuple(list_topics()), options=frozendict(convention="islr"))


def compute_true_score(get_solve_probability):
    return sum(
        share * level_share * (0.2 + 0.8 * get_solve_probability(kind, level))
        for kind, share in SHARES.items()
        for level, level_share in LEVEL_SHARES.items()
    )


def sample_candidate(rng):
    """The probability of solving a problem, by kind and level."""
    overall, level_gap = rng.uniform(-2, 2.5), rng.uniform(0.3, 1.1)
    topic_deviation, kind_deviation = rng.uniform(0.4, 1.4), rng.uniform(0.3, 1.1)
    topics = {name: rng.gauss(overall, topic_deviation) for name in list_topics()}
    kinds = {name: rng.gauss(topics[get_topic(name).name], kind_deviation) for name in SHARES}
    return lambda kind, level: 1 / (1 + exp(level_gap * (LEVELS.index(level) - 1) - kinds[kind]))


def simulate_history(rng, get_solve_probability, mock_count, practice_count):
    """Mocks with five options, and free-response practice, in the last two weeks."""
    mocks = [spec for _ in range(mock_count) for spec in plan_mock_exam(rng, WHOLE_EXAM, 35)]
    problems = [(spec.kind_name, spec.level, 0.2) for spec in mocks]
    problems += [(k, rng.choice(LEVELS), 0) for k in rng.choices(list(SHARES), k=practice_count)]
    outcomes = defaultdict(list)
    for kind, level, guess in problems:
        is_correct = rng.random() < guess + (1 - guess) * get_solve_probability(kind, level)
        recorded_at = START_TIME - rng.randrange(14) * SECONDS_PER_DAY
        outcomes[kind].append(Outcome(recorded_at, level, guess, is_correct))
    latest = {kind: values[-OUTCOME_WINDOW:] for kind, values in outcomes.items()}
    return estimate_readiness(latest, START_TIME).total


def measure_coverage(seeds):
    """How often the interval holds the true expected score, and the estimate's mean error."""
    hits, errors = [], []
    for rng in map(Random, seeds):
        candidate = sample_candidate(rng)
        mock_count, practice_count = rng.choice([(1, 0), (0, 60), (1, 50), (2, 100), (3, 300)])
        estimate = simulate_history(rng, candidate, mock_count, practice_count)
        true_score = compute_true_score(candidate)
        hits.append(estimate.lower <= true_score <= estimate.upper)
        errors.append(abs(estimate.expected - true_score))
    return mean(hits), mean(errors)


def measure_guesser(seeds, mock_count):
    return mean(simulate_history(Random(s), lambda *_: 0, mock_count, 0).expected for s in seeds)


def count_problems_to_target(seed, follows_plan, concept_rate=0.05, refresh_interval=1):
    """A problem closes 15% of its kind's gap, or `concept_rate`; knowledge decays by 0.3% a day."""
    rng, names = Random(seed), list_kind_names()
    starts = {name: rng.uniform(0, 0.5) for name in list_topics()}
    known = {name: starts[get_topic(name).name] * rng.uniform(0.5, 1.5) for name in names}
    mix, outcomes, skills, history = cycle(rng.sample(names, len(names))), defaultdict(list), {}, []
    for index in range(MAX_PROBLEM_COUNT):
        if compute_true_score(lambda kind, _: known[kind]) >= TARGET_SCORE:
            return index
        day, position = divmod(index, PROBLEMS_PER_DAY)
        now, kind = START_TIME + day * SECONDS_PER_DAY + 300 * position, next(mix)
        if follows_plan:
            if index % refresh_interval == 0:
                latest = {name: values[-OUTCOME_WINDOW:] for name, values in outcomes.items()}
                state = plan.StudyState(estimate_readiness(latest, now), skills, frozenset())
            priorities = plan.rank_kinds(state, names, max(42 - day, 0), now)
            kind = plan.choose_next_kind(priorities, history).kind_name
            is_correct = rng.random() < known[kind]
            outcomes[kind].append(Outcome(now, "medium", 0, is_correct))
            skills[kind] = update_skill(skills.get(kind), is_correct, "medium", now)
            history.append(kind)
        is_concept = kind == name_concept_kind(get_topic(kind).name)
        known[kind] += (concept_rate if is_concept else 0.15) * (1 - known[kind])
        if position == PROBLEMS_PER_DAY - 1:
            known.update({name: value * 0.997 for name, value in known.items()})
    raise AssertionError(f"the score is below {TARGET_SCORE} after {MAX_PROBLEM_COUNT} problems")


def print_figures():
    coverage, error = measure_coverage(range(1000, 2000))
    print(f"Coverage {coverage:.1%}, mean absolute error {error:.1f}")
    for mock_count in (1, 3, 10):
        print(f"Guesser after {mock_count} mocks: {measure_guesser(range(100), mock_count):.1f}")
    for concept_rate in (0.15, 0.05, 0.03):
        planned, uniform = (
            mean(count_problems_to_target(seed, follows_plan, concept_rate) for seed in range(10))
            for follows_plan in (True, False)
        )
        print(f"| {concept_rate:.0%} | {planned:.0f} | {uniform:.0f} | {planned / uniform:.2f} |")


if __name__ == "__main__":
    print_figures()
