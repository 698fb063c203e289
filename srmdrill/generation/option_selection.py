"""Selects five options among which no cue, such as roundness or centrality, marks the key.

Many sets of options are sampled from the candidates, and every guessing rule is applied to each.
The sets are then weighted so that no rule picks the key more often than a blind guess does, and
one is sampled by weight. Always taking the least revealing set would make that a cue itself.
Floats only steer this choice: the candidates' values are exact.
"""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from srmdrill.core.multiple_choice import OPTION_COUNT
from srmdrill.generation.option_candidates import Candidate, CandidatePool

type Indices = NDArray[np.intp]
type Floats = NDArray[np.float32]

_SET_COUNT = 240
_ITERATION_COUNT = 12
_STEP_SIZE = 3
# The initial log-weight of a set, by its number of named distractors.
_PRIOR_LOGITS = np.array([-25, -2, 0, 0, 0], np.float32)
# Rules that use one cue are outnumbered by the many similar rules that use two.
_SINGLE_CUE_WEIGHT = 2.5


def select_options(rng: Random, pool: CandidatePool, key_index: int) -> list[Candidate]:
    """Five of the candidates, with the key at `key_index`."""
    is_named = np.array([candidate in pool.named for candidate in pool.candidates])
    sets = _sample_sets(rng, pool, is_named[pool.fixed_count :])
    advantages = _compute_advantages(_measure_cues(pool.candidates, sets), pool.fixed_count)
    group_count, group = (OPTION_COUNT, key_index) if pool.is_ascending else (1, 0)
    logits = _PRIOR_LOGITS[is_named[sets[1:]].sum(axis=0)].reshape(group_count, -1)
    weights = _balance_weights(advantages, logits)[group].tolist()
    (indices,) = rng.choices(sets.T.reshape(group_count, -1, OPTION_COUNT)[group], weights)
    key, *options = [pool.candidates[index] for index in indices]
    if pool.is_ascending:
        options.sort()
    else:
        rng.shuffle(options)
    options.insert(key_index, key)
    return options


def _sample_sets(rng: Random, pool: CandidatePool, is_named: NDArray[np.bool]) -> Indices:
    """A column of candidate indices for each set, starting with the fixed ones.

    If the options ascend, the columns form five equal groups, one for each rank of the key.
    """
    key, free = pool.candidates[0], pool.candidates[pool.fixed_count :]
    variates = np.frombuffer(rng.randbytes(2 * _SET_COUNT * len(free)), "<u2").reshape(
        _SET_COUNT, -1
    )
    # The candidates with the least costs form a set. Dividing a cost multiplies its chance.
    named_count = int(is_named.sum())
    named_weight = max(1, 2 * (len(free) - named_count) / max(2, named_count))
    costs = (variates + 1.0) / np.where(is_named, named_weight, 1)
    # A filler is often followed by its analog, so three times in eight it shares its cost.
    is_paired = variates[:, named_count + 1 :] % 8 < 3
    np.copyto(costs[:, named_count + 1 :], costs[:, named_count:-1].copy(), where=is_paired)
    starts = np.zeros(_SET_COUNT, np.intp)
    if pool.is_ascending:
        # With their costs negated, the cheapest below the key adjoin the cheapest above it.
        is_below = np.array([candidate.entries < key.entries for candidate in free])
        costs[:, is_below] *= -1
        starts = is_below.sum() - np.arange(_SET_COUNT) * OPTION_COUNT // _SET_COUNT
    columns = starts + np.arange(OPTION_COUNT - pool.fixed_count)[:, None]
    chosen = costs.argsort(kind="stable")[np.arange(_SET_COUNT), columns] + pool.fixed_count
    return np.vstack([np.arange(pool.fixed_count)[:, None].repeat(_SET_COUNT, axis=1), chosen])


def _measure_cues(candidates: Sequence[Candidate], sets: Indices) -> NDArray[np.float64]:
    """By option, cue and set."""
    entries = np.array([candidate.entries for candidate in candidates], float)
    differences = np.abs(entries[:, None] - entries)
    pairs = sets[:, None] * len(candidates) + sets
    distances = differences.sum(axis=2)
    nearest = np.where(distances, distances, np.inf).take(pairs).min(axis=1)
    cues = [nearest, distances.take(pairs).sum(axis=1)]
    if entries.shape[1] > 1:
        cues.append((differences == 0).sum(axis=2).take(pairs).sum(axis=1))
    columns = dict.fromkeys(zip(*[candidate.cues for candidate in candidates], strict=True))
    cues += [np.array(column, float)[sets] for column in columns if min(column) < max(column)]
    return np.stack(cues, axis=1)


@cache
def _list_extreme_pairs(cue_count: int) -> tuple[Indices, Indices]:
    """Each extreme of a cue with itself, and with both extremes of every other cue."""
    first, second = np.triu_indices(2 * cue_count)
    is_kept = second - first != cue_count
    return first[is_kept], second[is_kept]


def _compute_advantages(values: NDArray[np.float64], fixed_count: int) -> Floats:
    """By rule and set, how much likelier the rule is to pick the key than a blind guess is."""
    is_greater = (values[:, None] > values).view(np.int8)
    less_counts = is_greater.sum(axis=1, dtype=np.int8)
    greater_counts = is_greater.sum(axis=0, dtype=np.int8)
    ranks, untied_counts = less_counts - greater_counts, less_counts + greater_counts
    extremes = np.concatenate([ranks, -ranks], axis=1)
    first, second = _list_extreme_pairs(values.shape[1])
    # A rule picks the options with its least score.
    weighted_scores = [
        # The middle option, the majority, the odd one out, and any but the extremes.
        *(np.abs(ranks), untied_counts, -untied_counts),
        *(less_counts == 0, greater_counts == 0, np.abs(ranks) == OPTION_COUNT - 1),
    ]
    # The ranks by two cues are summed, or the second cue breaks the ties of the first.
    firsts, seconds = extremes[:, first], extremes[:, second]
    pair_scores = firsts + seconds, 9 * firsts + seconds, firsts + 9 * seconds
    scores = np.concatenate([*weighted_scores, *pair_scores], axis=1)
    is_picked = (scores == scores.min(axis=0)).view(np.int8)
    picked_counts = is_picked.sum(axis=0, dtype=np.int8)
    # The blind guess is among the key and the distractors that are not fixed.
    guess_count = np.int8(OPTION_COUNT + 1 - fixed_count)
    guessed_counts = picked_counts - is_picked[1:fixed_count].sum(axis=0, dtype=np.int8)
    advantages: Floats = (guess_count * is_picked[0] - guessed_counts).astype(np.float32)
    advantages /= guess_count * picked_counts
    advantages[: -len(pair_scores) * len(first)] *= _SINGLE_CUE_WEIGHT
    return advantages


def _balance_weights(advantages: Floats, logits: Floats) -> Floats:
    """Exponentiated gradient descent on the cubes of the rules' positive mean advantages.

    Each row of `logits` is a group of sets, whose weights sum to 1.
    """
    weights = _compute_softmax(logits)
    for iteration in range(_ITERATION_COUNT):
        gradient = np.maximum(advantages @ weights.ravel(), 0) ** 2 @ advantages
        gradient -= gradient.sum() / _SET_COUNT
        if (scale := float(gradient @ gradient / _SET_COUNT) ** 0.5) < 1e-6:
            break
        logits = logits - gradient.reshape(logits.shape) * (
            _STEP_SIZE / scale / (1 + iteration / 6)
        )
        # Averaging damps the oscillation between opposite rules.
        weights = (weights + _compute_softmax(logits)) / 2
    return weights


def _compute_softmax(logits: Floats) -> Floats:
    # The lower limit avoids subnormal floats, which are slow.
    weights: Floats = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights
