"""How a topic and a problem kind describe themselves to the generic layers."""

from __future__ import annotations  # Or @dataclass would resolve the lazy imports.

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

lazy from srmdrill.core.conversion import ParameterTable
lazy from srmdrill.core.form import ProblemForm
lazy from srmdrill.core.misconception import Misconception
lazy from srmdrill.core.problem import Problem

LEVELS = ("easy", "medium", "hard")
EASY, MEDIUM, HARD = LEVELS[:1], LEVELS[1:2], LEVELS[2:]
DEFAULT_TOPIC_NAME = "shrinkage"
# Every topic has a module of this name. Users give it with a topic, and the pair is one kind.
CONCEPT_KIND_NAME = "concept"
# A tutor's own question. It belongs to no topic, and no list of kinds has it.
CUSTOM_KIND_NAME = "custom"

# The values of command-line options that concern one topic, by option name.
type TopicOptions = frozendict[str, str]
type Sampler = Callable[[Random, VariantSpec], ParameterTable]
type TargetedSampler = Callable[[Random, VariantSpec, Misconception], ParameterTable | None]


def name_concept_kind(topic_name: str) -> str:
    is_default = topic_name == DEFAULT_TOPIC_NAME
    return CONCEPT_KIND_NAME if is_default else f"{topic_name}-{CONCEPT_KIND_NAME}"


class Topic(NamedTuple):
    name: str
    title: str
    # Topics are listed in ascending order of this.
    position: int
    # The teaching order. Kinds that are not listed follow, alphabetically.
    kind_order: tuple[str, ...] = ()
    # The valid combinations of the topic's options, preferred first.
    option_sets: tuple[TopicOptions, ...] = (frozendict(),)
    default_options: TopicOptions = frozendict()
    # Its questions in a mock exam, and the options under which the exam's textbook poses them.
    exam_question_count: int = 0
    exam_options: TopicOptions = frozendict()
    # How often the exam asks a kind, relative to the default of 1.
    exam_weights: Mapping[str, int] = frozendict()

    def read_options(self, table: Mapping[str, object]) -> TopicOptions:
        """The topic's options, as far as a problem's parameters state them."""
        return frozendict({name: str(table[name]) for name in self.option_sets[0] if name in table})


@dataclass(frozen=True, eq=False)
class Scenario:
    """A situation that a kind covers on purpose."""

    name: str
    # Returns parameters as a problem file holds them, or raises SampleRejectedError.
    sample_parameters: Sampler
    # Each of these that the solution has an opportunity for must give a distinguishable result.
    targets: tuple[Misconception, ...] = ()
    levels: tuple[str, ...] = LEVELS
    # The allowed values of each topic option that the scenario restricts.
    options: Mapping[str, tuple[str, ...]] = frozendict()
    # What else must hold of the solved problem.
    is_acceptable: Callable[[Problem], bool] | None = None
    # Its relative frequency.
    weight: int = 1

    def __repr__(self) -> str:
        return f"<Scenario {self.name}>"


class VariantSpec(NamedTuple):
    """Everything about a sampled problem except its numbers."""

    kind_name: str
    level: str
    scenario: Scenario
    size: int
    options: TopicOptions
    # The items of a fixed bank that the paper has used, which a sampler is to avoid.
    used_content_ids: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class ProblemKind:
    # The module's name, with hyphens for underscores.
    name: str
    # One imperative sentence on what it trains.
    summary: str
    # The textbook sections, such as "ISLR 6.2.2".
    reference: str
    # A problem has the first form whose parameters its keys fit.
    forms: tuple[type[ProblemForm], ...]
    # The first is the gentlest, and a newcomer meets it first.
    scenarios: tuple[Scenario, ...]
    # The values of `VariantSpec.size` at each level. What they count is up to the kind.
    sizes: tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]] = ((1,), (2,), (3,))
    # What must hold of every sampled problem, such as that its numbers are hand-sized.
    is_acceptable: Callable[[Problem], bool] | None = None
    # Its relative frequency in a mix.
    weight: int = 1
    # The keys that identify it in a problem file and in JSON, if `kind = name` does not.
    stored_keys: Mapping[str, str] = frozendict()
    # Samples a problem about one misconception, where sampling at random would rarely find one.
    sample_for_target: TargetedSampler | None = None

    @property
    def stored_name(self) -> str:
        return self.stored_keys.get("kind", self.name)

    def find_forms(self, table: Mapping[str, object]) -> list[type[ProblemForm]]:
        """The forms that `table` fits, or else the nearest, whose error will name the misfit."""
        if len(self.forms) == 1:
            return list(self.forms)
        misfits = [_count_misfits(form, table) for form in self.forms]
        return [f for f, count in zip(self.forms, misfits, strict=True) if count == min(misfits)]


def _count_misfits(form: type[ProblemForm], table: Mapping[str, object]) -> tuple[int, int]:
    """The words that `form` does not allow, and then its missing and unknown keys."""
    parameters = form.list_parameters()
    known = [(parameters[key], value) for key, value in table.items() if key in parameters]
    wrong_word_count = sum(
        bool(p.words) and str(value).lower() not in p.words for p, value in known
    )
    missing_count = sum(p.is_required and key not in table for key, p in parameters.items())
    return wrong_word_count, missing_count + len(table) - len(known)
