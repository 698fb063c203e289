"""The kind of every tutor's own question. A problem holds its whole question, and one variant."""

import json
import re
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import cast

from srmdrill.core.conversion import Constraints, ParameterTable, build_converter, convert_number
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import typeset_expression
from srmdrill.core.kind import CUSTOM_KIND_NAME, ProblemKind
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NUMBER, VectorType, list_number_labels
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.expression.nodes import Variables, list_symbols
from srmdrill.expression.untrusted import check_magnitudes
from srmdrill.generation.custom.question import Question, Step, fill_placeholders, validate_name
from srmdrill.numeric.scalars import Real, Vector


def convert_value(name: str, value: object) -> Real | Vector:
    if not isinstance(value, list | tuple):
        return convert_number(value, name)
    return cast("Vector", build_converter(Vector, name, Constraints())(value))


def compile_question(table: Mapping[str, object], is_list: Mapping[str, bool]) -> Question:
    """Every variant shares one compiled question."""
    return _compile_question(json.dumps(table, default=repr), frozendict(is_list))


@lru_cache(maxsize=256)
def _compile_question(text: str, is_list: frozendict[str, bool]) -> Question:
    for name in is_list:
        validate_name(name)
    question = Question(json.loads(text))
    question.compile_steps(is_list)
    return question


class CustomForm(ProblemForm):
    question_table: ParameterTable = declare_parameter(
        "the stem, steps and misconceptions", key="question"
    )
    value_table: ParameterTable = declare_parameter("the value of each parameter", key="values")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.values: Variables = {
            name: convert_value(name, v) for name, v in self.value_table.items()
        }
        lists = {name: value for name, value in self.values.items() if type(value) is tuple}
        self.length = len(next(iter(lists.values()), ()))
        for name, value in lists.items():
            require_length(name, value, self.length)
        self.question = compile_question(
            self.question_table, {name: name in lists for name in self.values}
        )

    def get_identity(self) -> Hashable:
        return self.question.stem, self.question.steps[-1].source, *self.values.items()

    def build_variables(self) -> Variables:
        return dict(self.values)

    def list_parts(self) -> list[Part]:
        return [
            Part(
                step.name,
                fill_placeholders(step.prompt, self.values),
                t"{typeset_expression(step.name)}",
                VectorType(list_number_labels(self.length)) if step.index else NUMBER,
                self._get_role(step),
            )
            for step in self.question.steps
            if step.prompt
        ]

    def _get_role(self, step: Step) -> Role:
        """A step that the final answer does not depend on is a result of its own."""
        *earlier, last = self.question.steps
        needed = {last.name}
        for other in (last, *reversed(earlier)):
            if other.name in needed:
                needed.update(symbol.name for symbol in list_symbols(other.formula.chain))
        return Role.FINAL if step is last else Role.WORKING if step.name in needed else Role.RESULT

    def write_statement(self) -> list[Block]:
        paragraphs = re.split(r"\n\s*\n", self.question.stem.strip())
        return [Paragraph(fill_placeholders(text, self.values)) for text in paragraphs]

    def compute_solution(self, trace: Trace) -> None:
        for step in self.question.steps:
            variants = [
                v for m, (v, _) in step.formula.variants.items() if trace.has_misconception(m)
            ]
            for formula in (step.formula, *variants):
                for index in range(self.length if step.index else 1):
                    check_magnitudes(
                        formula.chain.members[1], trace.variables | {step.index: index}
                    )
            part_name = step.name if step.prompt else ""
            if step.index:
                trace.apply_elementwise(step.formula, self.length, part_name)
            else:
                trace.apply_formula(step.formula, part_name)


KIND = ProblemKind(
    name=CUSTOM_KIND_NAME,
    summary="Answer a tutor’s own question.",
    reference="",
    forms=(CustomForm,),
    scenarios=(),
)
