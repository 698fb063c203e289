"""The steps that a trace records."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from srmdrill.core.formula import Condition, Formula
from srmdrill.document.blocks import Block
from srmdrill.document.prose import Content, Text
from srmdrill.expression.evaluator import Scope
from srmdrill.numeric.scalars import Real


class Calculation(NamedTuple):
    formula: Formula
    # The variables and the result of each application that is shown.
    applications: Sequence[tuple[Scope, Real]]
    is_elementwise: bool = False


class Comparison(NamedTuple):
    condition: Condition
    scope: Scope
    holds: bool


class Selection(NamedTuple):
    # Such as "least" and "objective".
    superlative: str
    noun: Text
    values: Sequence[Real]
    labels: Sequence[Content]
    selected_index: int


class Section(NamedTuple):
    """Starts a stage of the solution, invisibly if it has no title. Hints use only the last."""

    title: str
    text: Text


class Remark(NamedTuple):
    """A hand-written block."""

    block: Block


class Hints(NamedTuple):
    """The three hints for a part. As a step, its nonempty fields replace the derived ones."""

    idea: Text = ""
    rule: Text = ""
    numbers: Text = ""


class TitledHints(NamedTuple):
    """Replaces the three hints altogether, in a question that has no calculation."""

    hints: Mapping[str, Text]


class PartResultStep(NamedTuple):
    """The steps since the previous part led to this one."""

    part_name: str


type Step = (
    Calculation | Comparison | Selection | Section | Remark | Hints | TitledHints | PartResultStep
)
