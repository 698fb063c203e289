"""A tutor's own question: a stem, steps and misconceptions, as data."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from srmdrill.core.conversion import ParameterTable, quote_value
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import Misconception
from srmdrill.core.parameters import Parameters, declare_parameter
from srmdrill.core.part import CHOICE_PART_NAME
from srmdrill.document.prose import Prose, compose_prose, join_prose
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Index, Variables
from srmdrill.expression.parser import FormulaError
from srmdrill.expression.untrusted import check_names, normalize_operators

MAX_STEP_COUNT = 20
_MAX_TEXT_LENGTH = 4000
_MAX_MISCONCEPTION_COUNT = 20
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,19}(_[A-Za-z0-9]{1,20}){0,2}")
_RESERVED_NAMES = ("PI", "ellipsis", "sum", CHOICE_PART_NAME)
_MISCONCEPTION_ID = re.compile(r"[\w-]{1,60}")
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{\s*([^\s{}]+)\s*\}")


@contextmanager
def locate_errors(location: str) -> Iterator[None]:
    """Puts `location` before the cause."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{location}: {error}") from error
    except FormulaError as error:
        raise InputError(f"{location}: {error}.") from error


def validate_name(name: str) -> None:
    if not _NAME.fullmatch(name) or name in _RESERVED_NAMES:
        raise InputError(
            f"“{quote_value(name)}” cannot be a name. Use letters and digits, as in b_1."
        )


def fill_placeholders(text: str, values: Variables) -> Prose:
    """Replaces {name} by its value, and {{ and }} by one brace. The rest stays text."""
    pieces, position = [], 0
    for match in _PLACEHOLDER.finditer(text):
        value = values[match[1]] if match[1] else match[0][0]
        pieces += [compose_prose(text[position : match.start()]), compose_prose(value)]
        position = match.end()
    return join_prose([*pieces, text[position:]], "")


def _validate_text(text: str, names: Mapping[str, bool]) -> None:
    if len(text) > _MAX_TEXT_LENGTH:
        raise InputError(f"it is past the limit of {_MAX_TEXT_LENGTH} characters.")
    for name in _PLACEHOLDER.findall(text):
        if name and name not in names:
            raise InputError(
                f"{{{quote_value(name)}}} is not a parameter. For a brace, type it twice."
            )


class _MisconceptionTable(Parameters):
    name: str = declare_parameter("a short name for the error")
    rule: str = declare_parameter("the correct rule, as a sentence")


class Step(Parameters):
    source: str = declare_parameter("an assignment, such as “y = a + b*x”", key="formula")
    prompt: str = declare_parameter("the question, if the step is asked", default="")
    reason: str = declare_parameter("why the step is taken", default="")
    variants: ParameterTable = declare_parameter(
        "each misconception’s wrong right side", key="misconceptions", default=frozendict()
    )

    def compile_formula(
        self, misconceptions: Mapping[str, Misconception], is_list: Mapping[str, bool]
    ) -> None:
        self.source = normalize_operators(self.source)
        with locate_errors("formula"):
            formula = Formula(self.source)
            self.name, indices = formula.target
            validate_name(self.name)
            if self.name.casefold() in map(str.casefold, is_list):
                raise InputError(f"the name {self.name} is taken, whatever its case.")
            # The subscript of a step that computes a list, as in e[i] = y[i] - m.
            self.index = indices[0].variable if indices and isinstance(indices[0], Index) else ""
            if indices and (
                indices != (Index(self.index),)
                or self.index in is_list
                or not any(is_list.values())
            ):
                raise InputError("a subscript must be a new index, over parameters that are lists.")
            self._check_formula(formula, is_list)
        variants = {}
        for id, source in self.variants.items():
            with locate_errors(f"misconceptions.{quote_value(id)}"):
                if id not in misconceptions:
                    raise InputError(
                        "it is not declared. Add a table of that name under [misconceptions]."
                    )
                if not isinstance(source, str):
                    raise InputError("give the wrong right side, in quotes.")
                wrong_side = normalize_operators(source)
                self._check_formula(
                    Formula(f"{self.source.partition('=')[0]}= {wrong_side}"), is_list
                )
                variants[misconceptions[id]] = wrong_side
        self.formula = Formula(self.source, reason=self.reason, misconceptions=variants)

    def _check_formula(self, formula: Formula, is_list: Mapping[str, bool]) -> None:
        check_names(formula.chain.members[1], is_list, self.index)
        _ = formula.target, formula.evaluate  # Each raises FormulaError if its side is invalid.


class Question(Parameters):
    stem: str = declare_parameter("the question’s text, with {name} for each value")
    step_tables: tuple[ParameterTable, ...] = declare_parameter(
        "a [[step]] table for each formula", key="step", max_length=MAX_STEP_COUNT
    )
    misconception_tables: ParameterTable = declare_parameter(
        "a table for each misconception", key="misconceptions", default=frozendict()
    )

    def compile_steps(self, parameters: Mapping[str, bool]) -> None:
        """`parameters` says of each name whether its value is a list."""
        with locate_errors("stem"):
            _validate_text(self.stem, parameters)
        self.misconceptions = self._build_misconceptions()
        self.steps: list[Step] = []
        is_list = dict(parameters)
        for number, table in enumerate(self.step_tables, 1):
            with locate_errors(f"step {number}"):
                self.steps.append(step := Step(table))
                with locate_errors("prompt"):
                    _validate_text(step.prompt, parameters)
                step.compile_formula(self.misconceptions, is_list)
                is_list[step.name] = bool(step.index)
        if not self.steps[-1].prompt:
            raise InputError(
                f"step {len(self.steps)}: prompt is missing. The last step is the final answer."
            )

    def _build_misconceptions(self) -> dict[str, Misconception]:
        if len(self.misconception_tables) > _MAX_MISCONCEPTION_COUNT:
            raise InputError(f"misconceptions is past the limit of {_MAX_MISCONCEPTION_COUNT}.")
        misconceptions = {}
        for id, table in self.misconception_tables.items():
            with locate_errors(f"misconceptions.{quote_value(id)}"):
                if not isinstance(table, dict) or not _MISCONCEPTION_ID.fullmatch(id):
                    raise InputError("give a table, whose own name is letters, digits and hyphens.")
                fields = _MisconceptionTable(table)
            name = fields.name.rstrip(".")
            misconceptions[id] = Misconception(
                id,
                compose_prose(name),
                compose_prose(f"made the error “{name}”"),
                compose_prose(fields.rule),
                affects_final_answer=False,
            )
        return misconceptions
