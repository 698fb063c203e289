"""The expected score on a mock exam, from a hierarchical model of the student's abilities.

A kind's ability scatters around its topic's, and a topic's around the student's. A problem is
solved with probability logistic(ability + level offset), and is otherwise guessed. Abilities lie on
a grid, so the posterior mean and variance of the score are sums, with no sampling.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import exp, log, prod, sumprod
from operator import mul
from typing import NamedTuple

from srmdrill.core.kind import LEVELS
from srmdrill.generation.mock_exam import LEVEL_SHARES, compute_kind_shares
from srmdrill.generation.registry import list_topics
from srmdrill.practice.skill import SECONDS_PER_DAY
from srmdrill.storage.progress_records import Outcome

# The latest outcomes of each kind that count.
OUTCOME_WINDOW = 20
GUESS_PROBABILITY = 0.2
_HALF_LIFE_DAYS = 45
_TAIL_PROBABILITY = 0.05
# Abilities and their standard deviations are in logits.
_ABILITIES = [step * 0.5 for step in range(-16, 13)]
_STUDENT_MEAN, _STUDENT_DEVIATION = -1.0, 3.0
# The prior odds that a student can only guess.
_GUESSER_ODDS = 0.5
_TOPIC_DEVIATION, _KIND_DEVIATION = 1.0, 0.8
_LEVEL_OFFSETS = frozendict(zip(LEVELS, (0.7, 0.0, -0.7), strict=True))

# One value for each of _ABILITIES.
type Grid = Sequence[float]
# The total weight of the outcomes with each level, guess probability and result.
type Tally = frozenset[tuple[tuple[str, float, bool], float]]


class Estimate(NamedTuple):
    """Correct answers out of `question_count`, with a 90% interval."""

    expected: float
    lower: float
    upper: float
    question_count: int


class Readiness(NamedTuple):
    total: Estimate
    topics: dict[str, Estimate]
    # By kind, the probability of solving an exam question without guessing.
    solve_probabilities: dict[str, float]


class _Message(NamedTuple):
    """Given an ability: the likelihood of the evidence, and the moments of the questions solved."""

    likelihood: Grid
    mean: Grid
    variance: Grid


def _compute_solve_probability(ability: float, level: str) -> float:
    return 1 / (1 + exp(-ability - _LEVEL_OFFSETS.get(level, 0.0)))


def _normalize_weights(weights: Iterable[float]) -> list[float]:
    values = list(weights)
    total = sum(values)
    return [value / total for value in values]


@cache
def _build_normal_grid(mean: float, deviation: float) -> Grid:
    return _normalize_weights(
        exp(-0.5 * ((ability - mean) / deviation) ** 2) for ability in _ABILITIES
    )


def _compute_moments(weights: Grid, message: _Message) -> tuple[float, float, float]:
    """The fields of `message`, averaged over an ability whose prior is `weights`."""
    joint = list(map(mul, weights, message.likelihood, strict=True))
    total = sum(joint)
    mean = sumprod(joint, message.mean) / total
    square = sumprod(map(mul, joint, message.mean, strict=True), message.mean) + sumprod(
        joint, message.variance
    )
    return total, mean, max(square / total - mean * mean, 0.0)


def _pass_to_parent(message: _Message, deviation: float) -> _Message:
    rows = [_compute_moments(_build_normal_grid(a, deviation), message) for a in _ABILITIES]
    likelihood, mean, variance = zip(*rows, strict=True)
    return _Message(_normalize_weights(likelihood), mean, variance)


def _combine_messages(weighted: Iterable[tuple[_Message, float]]) -> _Message:
    """Of the weighted sum. Its terms are independent, given their parent's ability."""
    messages, weights = zip(*weighted, strict=True)
    likelihoods, means, variances = (
        zip(*grids, strict=True) for grids in zip(*messages, strict=True)
    )
    squares = [weight * weight for weight in weights]
    return _Message(
        # The floor keeps contradictory evidence from underflowing to zero everywhere.
        _normalize_weights(prod(column) + 1e-300 for column in likelihoods),
        [sumprod(column, weights) for column in means],
        [sumprod(column, squares) for column in variances],
    )


@lru_cache(maxsize=1024)
def _compute_kind_message(tally: Tally) -> _Message:
    log_likelihoods = [0.0] * len(_ABILITIES)
    for (level, guess_probability, is_correct), weight in tally:
        for index, ability in enumerate(_ABILITIES):
            miss = (1 - guess_probability) * (1 - _compute_solve_probability(ability, level))
            log_likelihoods[index] += weight * log(1 - miss if is_correct else miss)
    means = [
        sum(share * _compute_solve_probability(a, level) for level, share in LEVEL_SHARES.items())
        for a in _ABILITIES
    ]
    message = _Message(list(map(exp, log_likelihoods)), means, [0.0] * len(means))
    return _pass_to_parent(message, _KIND_DEVIATION)


def _tally_outcomes(outcomes: Iterable[Outcome], now: float) -> Tally:
    weights = defaultdict[tuple[str, float, bool], float](float)
    for outcome in outcomes:
        day_count = max(0, (now - outcome.recorded_at) // SECONDS_PER_DAY)
        # A problem with one possible answer is no evidence.
        if outcome.guess_probability < 1:
            key = outcome.level, outcome.guess_probability, outcome.is_correct
            weights[key] += 0.5 ** (day_count / _HALF_LIFE_DAYS)
    return frozenset(weights.items())


def _estimate_score(prior: Grid, message: _Message, count: int) -> Estimate:
    """The interval is that of the beta distribution with the posterior's mean and variance."""
    _, mean, variance = _compute_moments(prior, message)
    mean, variance = mean / count, variance / count**2
    size = mean * (1 - mean) / variance - 1
    # The density is summed over logits, where it has no singularity.
    shares = _list_logistic_values()
    logs = [size * (mean * log(share) + (1 - mean) * log(1 - share)) for share in shares]
    peak = max(logs)
    cumulative = list(accumulate(exp(value - peak) for value in logs))
    lower, upper = (
        shares[bisect(cumulative, probability * cumulative[-1])]
        for probability in (_TAIL_PROBABILITY, 1 - _TAIL_PROBABILITY)
    )
    expected, lower, upper = [
        count * (GUESS_PROBABILITY + (1 - GUESS_PROBABILITY) * share)
        for share in (mean, min(lower, mean), max(upper, mean))
    ]
    return Estimate(expected, lower, upper, count)


@cache
def _list_logistic_values() -> list[float]:
    return [1 / (1 + exp(-step / 40)) for step in range(-400, 401)]


def estimate_readiness(outcomes: Mapping[str, Sequence[Outcome]], now: float) -> Readiness:
    """`outcomes` is by kind. A topic with none is guessed, except in an interval's upper end."""
    counts = {name: topic.exam_question_count for name, topic in list_topics().items()}
    kinds = {
        name: _compute_kind_message(_tally_outcomes(outcomes.get(name, ()), now))
        for topic_name in counts
        for name in compute_kind_shares(topic_name)
    }
    within_topics = {
        name: _combine_messages((kinds[k], share) for k, share in compute_kind_shares(name).items())
        for name in counts
    }
    messages = {name: _pass_to_parent(m, _TOPIC_DEVIATION) for name, m in within_topics.items()}
    unseen = [name for name in counts if not any(map(outcomes.get, compute_kind_shares(name)))]
    lowest, *rest = _build_normal_grid(_STUDENT_MEAN, _STUDENT_DEVIATION)
    prior = _normalize_weights([lowest + _GUESSER_ODDS, *rest])

    def estimate_topics(names: Sequence[str]) -> Estimate:
        count = sum(map(counts.__getitem__, names))
        whole = _combine_messages((m, name in names) for name, m in messages.items())
        estimate = _estimate_score(prior, whole, count)
        if not (guessed_count := sum(counts[name] for name in names if name in unseen)):
            return estimate
        seen_names = [name for name in names if name not in unseen]
        seen = estimate_topics(seen_names) if seen_names else Estimate(0, 0, 0, 0)
        guessed = GUESS_PROBABILITY * guessed_count
        return estimate._replace(expected=seen.expected + guessed, lower=seen.lower + guessed)

    solve_probabilities = {}
    for name in counts:
        others = _combine_messages((m, 0) for other, m in messages.items() if other != name)
        weights = list(map(mul, prior, others.likelihood, strict=True))
        columns = zip(*[_build_normal_grid(a, _TOPIC_DEVIATION) for a in _ABILITIES], strict=True)
        topic_prior = [sumprod(weights, column) for column in columns]
        posterior = _normalize_weights(
            map(mul, topic_prior, within_topics[name].likelihood, strict=True)
        )
        for kind_name in compute_kind_shares(name):
            solve_probabilities[kind_name] = sumprod(posterior, kinds[kind_name].mean)
    topics = {name: estimate_topics([name]) for name in counts}
    return Readiness(estimate_topics(list(counts)), topics, solve_probabilities)
