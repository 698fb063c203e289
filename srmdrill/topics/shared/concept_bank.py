"""A topic's concept data, from problems/concepts/TOPIC.toml."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from srmdrill.core.misconception import Misconception, define_misconception
from srmdrill.resources import PROBLEMS_DIRECTORY


class Fact(NamedTuple):
    id: str
    # The statements of one question share a theme.
    theme: str
    level: str
    true: str
    false: str
    reason: str
    hint: str
    # The misconception, as a clause that follows "believed that".
    belief: str
    reference: str
    # Facts that share a group answer each other, and are never in one question.
    groups: tuple[str, ...] = ()
    # The shrinkage conventions whose symbols it uses. By default, it suits all.
    conventions: tuple[str, ...] = ()


class Situation(NamedTuple):
    """Which method suits a situation."""

    id: str
    level: str
    stem: str
    answer: str
    wrong_answers: tuple[str, ...]
    reason: str
    hint: str
    reference: str


class Ranking(NamedTuple):
    id: str
    level: str
    stem: str
    # In the order that the stem asks for.
    items: tuple[str, ...]
    reason: str
    hint: str
    reference: str


class Curve(NamedTuple):
    """Which of five curves shows a quantity."""

    id: str
    level: str
    stem: str
    x_label: str
    shape: str
    reason: str
    hint: str
    reference: str


class ConceptBank(NamedTuple):
    facts: tuple[Fact, ...]
    situations: tuple[Situation, ...]
    rankings: tuple[Ranking, ...]
    curves: tuple[Curve, ...]
    # The fact that each is about, and the truth of the statement that it misjudges.
    misconceptions: Mapping[Misconception, tuple[Fact, bool]]


def get_misconception_id(fact: Fact, is_true: bool) -> str:
    """A student may accept a fact's false statement, or reject its true one."""
    return f"{fact.id}-{'rejected' if is_true else 'accepted'}"


@cache
def load_concept_bank(topic_name: str) -> ConceptBank:
    path = PROBLEMS_DIRECTORY / "concepts" / f"{topic_name}.toml"
    document = tomllib.loads(path.read_text(encoding="utf-8"))

    def read_records[R](name: str, build_record: Callable[..., R]) -> tuple[R, ...]:
        return tuple(
            build_record(**{k: tuple(v) if isinstance(v, list) else v for k, v in table.items()})
            for table in document.get(name, ())
        )

    facts = read_records("fact", Fact)
    misconceptions = {
        define_misconception(
            get_misconception_id(fact, is_true),
            f"Believing that {fact.belief}",
            f"believed that {fact.belief}",
            fact.reason,
        ): (fact, is_true)
        for fact in facts
        for is_true in (True, False)
    }
    others = read_records("situation", Situation), read_records("ranking", Ranking)
    return ConceptBank(facts, *others, read_records("curve", Curve), misconceptions)
