"""Candidate options for a number or a vector.

All options of a problem are rounded to the same few places, as on the exam. Otherwise the key,
which a sampler keeps short, would be the only option without a long decimal expansion.
"""

from collections.abc import Sequence
from itertools import pairwise, starmap
from math import lcm
from operator import ge, le
from random import Random
from typing import cast, override

from srmdrill.core.multiple_choice import is_rounded_from
from srmdrill.core.part import Part
from srmdrill.core.response_types import (
    LoadingsType,
    NumberType,
    Value,
    VectorType,
    get_entries,
)
from srmdrill.core.sampling import reject_unless
from srmdrill.core.tolerance import THREE_DIGITS
from srmdrill.generation.option_candidates import Candidate, CandidateSource
from srmdrill.numeric.formatting import count_rounded_places
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.scalars import (
    MAX_DIGIT_COUNT,
    ONE,
    TEN,
    ZERO,
    Rational,
    Real,
    Vector,
    compare_reals,
    compute_exponent,
    compute_sign,
    has_decimal_places,
    round_to_integer,
)

# The key spans at least this many units of the last place, which leaves space for smaller fillers.
_MIN_UNIT_COUNT = 5
# Above this, a denominator cannot be recognized from the printed digits.
_MAX_DENOMINATOR = 100
_ZERO_PROBABILITY = 0.3
# A filler's entries are within this factor of the sizes in the key and the named distractors.
_MAX_SIZE_RATIO = 6
# A problem file must be able to hold every filler.
_MAX_SIZE = 10 ** (MAX_DIGIT_COUNT - 1)


class NumericSource(CandidateSource):
    def __init__(
        self, part: Part, key: Value, named: Sequence[Value], pool: Sequence[Value]
    ) -> None:
        self._is_vector = type(key) is tuple
        self._low, self._high = cast("NumberType | VectorType", part.response_type).bounds
        named = [v for v in named if self._is_in_bounds(get_entries(v))] or named[:1]
        self.places, named = _choose_places(part, key, named, pool)
        self._scale = TEN**self.places
        # The value of each candidate before rounding, by its entries.
        self._unrounded: dict[tuple[int, ...], Vector] = {}
        super().__init__(part, key, named)
        reject_unless(all(abs(entry) < _MAX_SIZE for entry in get_entries(key)))
        if not part.accepts(self.key.value, key):
            self.key = self.key._replace(value=key)

        self._known = known = [self._unrounded[c.entries] for c in (self.key, *self.named)]
        key_entries = known[0]
        nonzero = [entry for entries in known for entry in entries if entry] or [ONE]
        self._nonzero_entries = nonzero
        sizes = list(map(abs, nonzero))
        smallest = max(min(sizes) / _MAX_SIZE_RATIO, 1 / self._scale)
        self._size_limits = smallest, max(sizes) * _MAX_SIZE_RATIO
        self._signs = set(map(compute_sign, nonzero))
        self._has_zeros = not all(map(all, known))
        self._unreached_bounds = {
            int(bound * self._scale)
            for bound in (self._low, self._high)
            if bound is not None and not any(bound in entries for entries in known)
        }
        self._is_unit_vector = isinstance(part.response_type, LoadingsType)
        self._orderings = [
            compare
            for compare in (le, ge)
            if len(set(key_entries)) > 1
            and all(all(starmap(compare, pairwise(entries))) for entries in known)
        ]
        # Probabilities share a sum of 1, and intervals around one estimate share twice that.
        total = sum(key_entries, ZERO)
        has_shared_sum = all(not compare_reals(total, sum(entries, ZERO)) for entries in known)
        self._keeps_sum = len(key_entries) > 1 and (
            (has_shared_sum and len(known) > 1)
            or (min(key_entries) > 0 and not compare_reals(total, ONE))
        )

    @override
    def build_candidate(self, value: Value) -> Candidate:
        unrounded, scale = get_entries(value), self._scale
        entries = tuple([round_to_integer(entry * scale) for entry in unrounded])
        self._unrounded.setdefault(entries, unrounded)
        rounded = tuple([entry / scale for entry in entries])
        # Negative for a multiple of ten.
        decimal_counts, digit_count, length = [], 0, 0
        for entry in entries:
            text = str(abs(entry))
            digit_count += (count := len(text.rstrip("0")))
            decimal_counts.append(self.places + count - len(text) if entry else 0)
            length += (
                max(len(text), self.places + 1) + (entry < 0) + (self.places > 0) if entry else 1
            )
        denominator = int(max([entry.denominator for entry in rounded]))
        cues = [sum(map(abs, entries)), sum(decimal_counts), digit_count, denominator, length]
        cues.append(sum(entries))
        if len(entries) > 1:
            cues += max(decimal_counts), entries.count(0)
        return Candidate(entries, tuple(cues), rounded if self._is_vector else rounded[0])

    @override
    def sample_fixed_distractors(self, rng: Random) -> list[Candidate]:
        """Where entries can be zero, the zero vector is sometimes the key, and has the least size.

        It must therefore also be offered when it is wrong, whatever the key's profile.
        """
        key = self.key.entries
        if self._has_zeros and len(key) > 1 and any(key) and rng.random() < _ZERO_PROBABILITY:
            zeros = (ZERO,) * len(key)
            if self._is_in_bounds(zeros) and not (self._keeps_sum or self._is_unit_vector):
                return [self.build_candidate(zeros)]
        return []

    @override
    def sample_variation(self, rng: Random, base: Candidate) -> Candidate | None:
        original = self._unrounded[base.entries]
        template = self._known[0] if rng.random() < 0.7 else rng.choice(self._known)
        step = self._choose_step(rng, template)
        # Rounding the unchanged entries too makes a filler as round as the key, whatever its base.
        keeps_unchanged = rng.getrandbits(1)
        entries = [
            old if keeps_unchanged and new == old else _round_to_step(new, step)
            for new, old in zip(self._perturb_entries(rng, original), original, strict=True)
        ]
        if tuple(entries) in (original, self._known[0]):
            # The step is too coarse for the change, which becomes a whole number of steps instead.
            nonzero_indices = [index for index, entry in enumerate(entries) if entry] or [0]
            entries[rng.choice(nonzero_indices)] += step * rng.choice((-2, -1, -1, 1, 1, 2))
        return self._build_filler(entries, original, rng.randrange(len(entries)))

    @override
    def build_analog(
        self, base: Candidate, source: Candidate, target: Candidate
    ) -> Candidate | None:
        original, olds, news = (self._unrounded[c.entries] for c in (base, source, target))
        sizes = list(map(abs, source.entries))
        if (
            0 not in sizes
            and len(set(sizes)) > 1
            and sorted(sizes) == sorted(map(abs, target.entries))
        ):
            indices = [sizes.index(abs(entry)) for entry in target.entries]
            entries = [
                original[i] * (entry // source.entries[i])
                for i, entry in zip(indices, target.entries, strict=True)
            ]
        else:
            entries = list(map(self._map_entry, original, olds, news, strict=True))
        return self._build_filler(entries, original, 0)

    def _map_entry(self, entry: Real, old: Real, new: Real) -> Real:
        """Changes `entry` as `old` was changed to `new`: by a complement, an offset or a factor."""
        if old == new:
            return entry
        if self._high and not compare_reals(old + new, Rational(self._high)):
            return self._high - entry
        is_offset = not (old and entry) or (abs(new - old) in (1, 2) and not self.places)
        return entry + new - old if is_offset else entry * new / old

    def _build_filler(self, entries: list[Real], base: Vector, index: int) -> Candidate | None:
        """Restores the structure of `base`, by changing the entry `index` if a sum is shared."""
        if self._keeps_sum:
            entries[index] += sum(self._known[0]) - sum(entries)
        if self._is_unit_vector and (squared_norm := sum(e * e for e in entries)):
            factor = compute_square_root(sum(e * e for e in base) / squared_norm)
            entries = [entry * factor for entry in entries]
        if not self._is_plausible(entries):
            return None
        candidate = self.build_candidate(tuple(entries))
        # Rounding can leave an interval with no width, or put an entry on a bound.
        if self._orderings and len(set(candidate.entries)) == 1:
            return None
        return candidate if self._unreached_bounds.isdisjoint(candidate.entries) else None

    def _perturb_entries(self, rng: Random, base: Vector) -> list[Real]:
        entries, index, variate = list(base), rng.randrange(len(base)), rng.random()
        if self._is_unit_vector and variate < 0.3:
            other = rng.randrange(len(base))
            entries[index], entries[other] = entries[other], entries[index]
            entries[index] *= rng.choice((1, -1))
        elif not base[index]:
            replacement = rng.choice(self._known)[index] or rng.choice(self._nonzero_entries)
            entries[index] = replacement * _sample_factor(rng)
        elif variate < 0.25 and self._has_zeros:
            entries[index] = ZERO
        elif variate > 0.7 and not (self._keeps_sum or self._is_unit_vector):
            factor = _sample_factor(rng)
            entries = [entry * factor for entry in base]
        else:
            replacement = self._rescale_entry(base[index], _sample_factor(rng))
            entries = [
                replacement if entry == base[index] and (i == index or variate < 0.5) else entry
                for i, entry in enumerate(base)
            ]
        return entries

    def _rescale_entry(self, entry: Real, factor: Rational) -> Real:
        """Scales the distance from zero, or from a bound that is nearer."""
        origin = ZERO
        for bound in (self._low, self._high):
            if bound is not None and 0 < abs(entry - bound) < abs(entry - origin):
                origin = Rational(bound)
        return origin + (entry - origin) * factor

    def _choose_step(self, rng: Random, template: Vector) -> Rational:
        """A step whose multiples look as round as `template`, or sometimes rounder or less so."""
        unit = 1 / self._scale
        if all(type(entry) is Rational for entry in template):
            denominator = lcm(*[int(cast("Rational", entry).denominator) for entry in template])
            if denominator <= _MAX_DENOMINATOR and self.places > 0 and rng.random() < 0.7:
                divisors = [d for d in (2, 3, 5) if denominator % d == 0]
                return Rational(rng.choice([1, 1, *divisors]), denominator)
        return unit * rng.choice((1, 1, 1, 1, 2, 5, 10, 10, 50))

    def _is_in_bounds(self, entries: Sequence[Real]) -> bool:
        low, high = self._low, self._high
        return (low is None or min(entries) >= low) and (high is None or max(entries) <= high)

    def _is_plausible(self, entries: Sequence[Real]) -> bool:
        smallest, largest = self._size_limits
        return (
            self._is_in_bounds(entries)
            and (
                self._is_unit_vector
                or all(smallest <= abs(entry) <= largest for entry in entries if entry)
            )
            and (self._has_zeros or all(entries))
            and (self._is_unit_vector or 1 in self._signs or max(entries) <= 0)
            and (self._is_unit_vector or -1 in self._signs or min(entries) >= 0)
            and all(all(starmap(compare, pairwise(entries))) for compare in self._orderings)
        )


def _sample_factor(rng: Random) -> Rational:
    factor = Rational(103 + int(120 * rng.random() ** 2), 100)
    return factor if rng.getrandbits(1) else 1 / factor


def _round_to_step(value: Real, step: Rational) -> Real:
    """A nonzero `value` becomes a nonzero multiple of `step`."""
    return (round_to_integer(value / step) or compute_sign(value)) * step


def _count_needed_places(value: Value, digit_count: int) -> int:
    """The places that give each entry exactly, if they are few, or else to `digit_count` digits."""
    counts = []
    for entry in filter(None, get_entries(value)):
        rounded_count = max(0, digit_count - 1 - compute_exponent(entry))
        limit = min(rounded_count + 1, count_rounded_places(entry))
        exact_counts = (count for count in range(limit + 1) if has_decimal_places(entry, count))
        counts.append(next(exact_counts, rounded_count))
    return max(counts, default=0)


def _choose_places(
    part: Part, key: Value, named: Sequence[Value], pool: Sequence[Value]
) -> tuple[int, Sequence[Value]]:
    """The decimal places of the options, and those of `named` that they can represent."""
    digit_count = max(part.tolerance.digit_count, THREE_DIGITS.digit_count)
    places = max(_count_needed_places(value, digit_count) for value in (key, *pool))
    reject_unless(places < MAX_DIGIT_COUNT)
    key_entries = get_entries(key)
    entries = [entry for value in (key, *named) for entry in get_entries(value)]
    is_count = not part.tolerance.digit_count and not places
    is_bounded = None not in cast("NumberType | VectorType", part.response_type).bounds
    has_only_integers = named and all(has_decimal_places(entry, 0) for entry in entries)
    if pool or is_count or (has_only_integers and not is_bounded):
        limit = places
    else:
        limit = max(places, *map(count_rounded_places, key_entries))
    size = max(map(abs, key_entries)) or max(map(abs, entries)) or ONE
    while places < limit and size * 10**places < _MIN_UNIT_COUNT:
        places += 1
    # With too few places, a misconception's result would round to the key.
    while places < limit and any(
        _round_value(value, places) == _round_value(key, places) for value in named
    ):
        places += 1
    best: tuple[int, list[Value]] = places, []
    for count in range(places, limit + 1):
        usable = [value for value in named if _is_representable(part, value, key, count)]
        if len(usable) > len(best[1]):
            best = count, usable
        if len(usable) >= min(3, len(named)):
            break
    return best


def _round_value(value: Value, places: int) -> Value:
    scale = TEN**places
    entries = tuple([round_to_integer(entry * scale) / scale for entry in get_entries(value)])
    return entries if type(value) is tuple else entries[0]


def _is_representable(part: Part, value: Value, key: Value, places: int) -> bool:
    rounded = _round_value(value, places)
    return (
        all(abs(entry) < _MAX_SIZE for entry in get_entries(value))
        and is_rounded_from(get_entries(rounded), get_entries(value), places)
        and part.are_distinguishable(rounded, key)
    )
