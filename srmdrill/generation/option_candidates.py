"""The values that a part can offer as options: its key, named distractors and fillers."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from random import Random
from typing import NamedTuple, cast, override

from srmdrill.core.multiple_choice import OPTION_COUNT, is_single_number
from srmdrill.core.part import Part
from srmdrill.core.response_types import (
    IndexSetType,
    LabelType,
    OptionType,
    OrderType,
    PartitionType,
    Value,
)
from srmdrill.core.sampling import reject_unless
from srmdrill.document.prose import format_plain

_POOL_SIZE = 21
_MAX_NAMED_COUNT = 6
_MAX_SAMPLE_COUNT = 60
_ANALOG_PROBABILITY = 0.3


class Candidate(NamedTuple):
    # The coordinates from which distances and shared entries are computed.
    entries: tuple[int, ...]
    # What can be measured of the option alone, such as its length in characters. The first is a
    # nonnegative size, which is about equal for any two options that are indistinguishable.
    cues: tuple[int, ...]
    value: Value


class CandidatePool(NamedTuple):
    # The key is first, and all are distinguishable from each other.
    candidates: list[Candidate]
    named: list[Candidate]
    # The number of leading candidates that are to be in every set of options.
    fixed_count: int
    # Whether the options are numbers that are to be listed in ascending order.
    is_ascending: bool


class CandidateSource(ABC):
    def __init__(self, part: Part, key: Value, named: Sequence[Value]) -> None:
        """`named` has the results of misconceptions."""
        self.part = part
        self.key = self.build_candidate(key)
        self.named = list(dict.fromkeys(map(self.build_candidate, named)))

    @abstractmethod
    def build_candidate(self, value: Value) -> Candidate: ...

    @abstractmethod
    def sample_variation(self, rng: Random, base: Candidate) -> Candidate | None:
        """A filler that differs from `base` as a misconception might, or None if implausible."""

    def build_analog(
        self, base: Candidate, source: Candidate, target: Candidate
    ) -> Candidate | None:
        """A filler that is to `base` as `target` is to `source`, or None if there is none."""
        return None

    def sample_fixed_distractors(self, rng: Random) -> list[Candidate]:
        """Distractors that are to be in every set of options."""
        return []

    def sample_pool(self, rng: Random, possible_answers: Sequence[Value]) -> CandidatePool:
        """The fillers are from `possible_answers`, unless that is empty."""
        candidates = [self.key, *(() if possible_answers else self.sample_fixed_distractors(rng))]
        fixed_count, is_number = len(candidates), is_single_number(self.part)
        for candidate in rng.sample(self.named, min(len(self.named), _MAX_NAMED_COUNT)):
            if self._is_new(candidate, candidates):
                candidates.append(candidate)
        fillers = self._iterate_fillers(rng, candidates, possible_answers)
        # The numbers of candidates above and below the key.
        counts = Counter(candidate.entries < self.key.entries for candidate in candidates[1:])
        for candidate in filter(None, fillers):
            is_below = candidate.entries < self.key.entries
            has_space = not is_number or counts[is_below] <= _POOL_SIZE // 2
            if has_space and self._is_new(candidate, candidates):
                candidates.append(candidate)
                counts[is_below] += 1
                if len(candidates) == _POOL_SIZE:
                    break
        reject_unless(len(candidates) >= OPTION_COUNT)
        # A key that is close to a bound cannot take every index of an ascending list.
        is_ascending = is_number and min(counts[False], counts[True]) >= OPTION_COUNT - 1
        return CandidatePool(candidates, self.named, fixed_count, is_ascending)

    def _iterate_fillers(
        self, rng: Random, candidates: list[Candidate], possible_answers: Sequence[Value]
    ) -> Iterator[Candidate | None]:
        """Varies `candidates` as that list grows, so that not all fillers resemble the key."""
        if possible_answers:
            yield from map(
                self.build_candidate, rng.sample(possible_answers, len(possible_answers))
            )
            return
        for sample_count in range(10 * _MAX_SAMPLE_COUNT):
            if sample_count >= _MAX_SAMPLE_COUNT and len(candidates) >= OPTION_COUNT:
                return
            base = candidates[int(len(candidates) * rng.random() ** 2)]
            if self.named and rng.random() < _ANALOG_PROBABILITY:
                pair = self.key, rng.choice(self.named)
                is_inverse = base is self.key or rng.random() < 0.3
                yield self.build_analog(base, *(pair[::-1] if is_inverse else pair))
            else:
                yield (filler := self.sample_variation(rng, base))
                if self.named and filler is candidates[-1] and rng.getrandbits(1):
                    yield self.build_analog(filler, self.key, rng.choice(self.named))

    def _is_new(self, candidate: Candidate, others: Sequence[Candidate]) -> bool:
        size = candidate.cues[0]
        return candidate not in others and all(
            self.part.are_distinguishable(candidate.value, other.value)
            for other in others
            if 8 * abs(size - other.cues[0]) <= size
        )


class DiscreteSource(CandidateSource):
    """For index sets, orders, partitions, labels and options."""

    @override
    def build_candidate(self, value: Value) -> Candidate:
        match response_type := self.part.response_type:
            case IndexSetType(labels):
                members = sorted(cast("frozenset[int]", value))
                entries = tuple([int(index in members) for index in range(len(labels))])
                length = len(format_plain(response_type.format_answer(value)))
                cues = len(members), length, sum(members), min(members, default=-1)
                return Candidate(entries, cues, value)
            case LabelType(texts) | OptionType(texts):
                index = cast("int", value)
                return Candidate((index,), (index, len(format_plain(texts[index]))), value)
        entries = cast("tuple[int, ...]", value)
        descent_count = sum(left > right for left, right in pairwise(entries))
        largest_count = max(map(entries.count, entries))
        cues = largest_count, entries[0], sum(entries), descent_count
        return Candidate(entries, cues, value)

    @override
    def sample_variation(self, rng: Random, base: Candidate) -> Candidate | None:
        entries = list(base.entries)
        indices = rng.sample(range(len(entries)), min(2, len(entries)))
        match self.part.response_type:
            case IndexSetType():
                toggled = frozenset(indices[: rng.choice((1, 1, 2))])
                return self.build_candidate(cast("frozenset[int]", base.value) ^ toggled)
            case LabelType(texts) | OptionType(texts):
                return self.build_candidate(rng.randrange(len(texts)))
            case PartitionType() if rng.random() < 0.8:
                clusters = sorted({0, 1, *chain(entries, self.key.entries)})
                entries[indices[0]] = rng.choice(clusters)
                if len(set(entries)) < len(set(self.key.entries)):
                    return None
            case PartitionType() | OrderType():
                first, second = indices[0], indices[-1]
                entries[first], entries[second] = entries[second], entries[first]
        return self.build_candidate(tuple(entries))
