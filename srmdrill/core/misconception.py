"""Named misconceptions. Each is a wrong method with which a solution can be recomputed."""

from dataclasses import dataclass, replace

from srmdrill.document.prose import Prose, Text, compose_prose

# Filled as modules are imported. `generation.registry.list_misconceptions` imports them all.
DEFINED_MISCONCEPTIONS: dict[str, Misconception] = {}


@dataclass(frozen=True, eq=False)
class Misconception:
    # Stored in progress files and printed in JSON, so it never changes.
    id: str
    name: Prose
    # In the past tense, to follow "you" or "a candidate who".
    action: Prose
    # The correct rule, as a sentence that does not give away a key.
    rule: Prose
    # False if it can only show in a part other than the final answer.
    affects_final_answer: bool = True
    # Of the misconceptions that fit a response, the one with the highest priority is named first.
    priority: int = 0
    # False for a valid method that answers another question: it is explained, but not recorded.
    is_error: bool = True

    def __repr__(self) -> str:
        return f"<Misconception {self.id}>"

    def derive_variant(self) -> Misconception:
        """Another wrong method with the same id and description."""
        return replace(self)


def define_misconception(
    id: str,
    name: Text,
    action: Text,
    rule: Text,
    *,
    affects_final_answer: bool = True,
    priority: int = 0,
    is_error: bool = True,
) -> Misconception:
    if id in DEFINED_MISCONCEPTIONS:
        raise ValueError(f"the misconception id {id!r} is defined twice")
    texts = compose_prose(name), compose_prose(action), compose_prose(rule)
    misconception = Misconception(id, *texts, affects_final_answer, priority, is_error)
    if is_error:
        DEFINED_MISCONCEPTIONS[id] = misconception
    return misconception
