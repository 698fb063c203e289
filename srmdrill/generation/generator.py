"""Samples problems that fit their specifications, none of them twice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random

from srmdrill.core.kind import LEVELS, Scenario, VariantSpec
from srmdrill.core.misconception import Misconception
from srmdrill.core.multiple_choice import OPTION_COUNT
from srmdrill.core.problem import Problem
from srmdrill.core.sampling import BankExhaustedError, SampleRejectedError, reject_unless
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.generation.planning import (
    Selection,
    list_selected_kinds,
    list_variant_specs,
    plan_paper,
)
from srmdrill.generation.registry import build_problem, load_kind
lazy from srmdrill.generation.distractors import add_options

type Planner = Callable[[Random, Selection, int], list[VariantSpec]]

_MAX_ATTEMPT_COUNT = 3000
_MAX_DUPLICATE_COUNT = 100


class ProblemGenerator:
    def __init__(self, rng: Random, selection: Selection) -> None:
        self._rng, self.selection = rng, selection
        self._seen_identities: set[Hashable] = set()
        self._used_content_ids = defaultdict[Scenario, set[str]](set)
        self._exhausted_specs: set[VariantSpec] = set()

    def exclude_problem(self, problem: Problem) -> None:
        self.claim_identity(get_identity(problem))

    def claim_identity(self, identity: Hashable) -> bool:
        """Excludes `identity` from later samples. Returns whether it was unused."""
        seen_count = len(self._seen_identities)
        self._seen_identities.add(identity)
        return len(self._seen_identities) > seen_count

    def generate_paper(self, specs: Iterable[VariantSpec]) -> Iterator[Problem]:
        return (self.generate_problem(str(number), spec) for number, spec in enumerate(specs, 1))

    def generate_problem(self, id: str, spec: VariantSpec) -> Problem:
        """From `spec` or, if that is exhausted, from the nearest one in the selection."""
        for candidate in self._iterate_nearest_specs(spec):
            if candidate not in self._exhausted_specs:
                if problem := self.sample_problem(id, candidate):
                    return problem
                self._exhausted_specs.add(candidate)
        kinds = format_series(self.selection.kind_names or ["every kind"])
        raise InputError(
            f"this selection ran out after {len(self._seen_identities)} distinct problems of "
            f"{kinds}. Ask for fewer, or widen it."
        )

    def _iterate_nearest_specs(self, spec: VariantSpec) -> Iterator[VariantSpec]:
        yield spec
        levels = [self.selection.level] if self.selection.level else [spec.level, *LEVELS]
        for kind_name in (spec.kind_name, *list_selected_kinds(self.selection)):
            for level in levels:
                specs = list_variant_specs(kind_name, level, self.selection.options)
                yield from self._rng.sample(specs, len(specs))

    def sample_problem(
        self,
        id: str,
        spec: VariantSpec,
        target: Misconception | None = None,
        max_attempt_count: int = _MAX_ATTEMPT_COUNT,
    ) -> Problem | None:
        """A new problem that fits `spec` and shows `target`, or None if none was found."""
        key_index, duplicate_count = self._rng.randrange(OPTION_COUNT), 0
        for attempt in range(max_attempt_count):
            with suppress(SampleRejectedError):
                problem = self._sample_unused(id, spec, target)
                identity = get_identity(problem)
                duplicate_count += identity in self._seen_identities
                if duplicate_count > _MAX_DUPLICATE_COUNT:
                    break
                reject_unless(identity not in self._seen_identities)
                if self.selection.has_options:
                    # The index survives rejections, so that a difficult one is not underused.
                    key_index = (key_index + (attempt > max_attempt_count // 10)) % OPTION_COUNT
                    problem = add_options(self._rng, problem, key_index)
                reject_unless(target is None or problem.find_diagnostic_part(target))
                self._seen_identities.add(identity)
                self._used_content_ids[spec.scenario].update(problem.form.list_content_ids())
                return problem
        return None

    def _sample_unused(self, id: str, spec: VariantSpec, target: Misconception | None) -> Problem:
        if used_content_ids := self._used_content_ids[spec.scenario]:
            spec = spec._replace(used_content_ids=frozenset(used_content_ids))
        try:
            return _sample_once(self._rng, id, spec, target)
        except BankExhaustedError:
            used_content_ids.clear()
            raise


def get_identity(problem: Problem) -> Hashable:
    return problem.kind.name, problem.form.get_identity()


def _sample_once(rng: Random, id: str, spec: VariantSpec, target: Misconception | None) -> Problem:
    kind, scenario = load_kind(spec.kind_name), spec.scenario
    targeted = (
        kind.sample_for_target(rng, spec, target) if target and kind.sample_for_target else None
    )
    table = targeted or scenario.sample_parameters(rng, spec)
    if "setting" not in table and (settings := kind.find_forms(table)[0].settings):
        table["setting"] = rng.choice(list(settings))
    try:
        problem = build_problem(id, {"kind": kind.name, **table})
    except InputError as error:
        raise SampleRejectedError from error
    reject_unless(not problem.ambiguity)
    for is_acceptable in (kind.is_acceptable, scenario.is_acceptable):
        reject_unless(is_acceptable is None or is_acceptable(problem))
    for shown in filter(problem.opportunities.__contains__, scenario.targets):
        reject_unless(problem.find_diagnostic_part(shown))
    return problem


def plan_seeded_paper(
    seed: int, selection: Selection, count: int, plan: Planner = plan_paper
) -> tuple[list[VariantSpec], ProblemGenerator]:
    rng = Random(str(seed))  # An integer seed would lose its sign.
    return plan(rng, selection, count), ProblemGenerator(rng, selection)


def add_options_to_all(rng: Random, problems: Sequence[Problem]) -> list[Problem]:
    """Poses given problems with options. One that already has them is unchanged."""
    return [
        problem if problem.has_options else _add_any_options(rng, problem) for problem in problems
    ]


def _add_any_options(rng: Random, problem: Problem) -> Problem:
    for key_index in rng.sample(range(OPTION_COUNT), OPTION_COUNT) * 4:
        with suppress(SampleRejectedError):
            return add_options(rng, problem, key_index)
    raise InputError(f"problem {problem.id} has too few possible answers for --choices.")
