"""One run of a solution: correct, with a misconception, or from a student's own values."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import cast

from srmdrill.core import steps
from srmdrill.core.formula import Condition, Formula, Rule
from srmdrill.core.misconception import Misconception
from srmdrill.core.response_types import Value
from srmdrill.document.blocks import Block, Equations, Paragraph, Table
from srmdrill.document.prose import Content, Text, format_plain
from srmdrill.expression.evaluator import Scope, compile_index
from srmdrill.expression.nodes import Index, Variables, VariableValue
from srmdrill.numeric.scalars import ONE, ZERO, Matrix, Rational, Real, Vector, compare_reals

type Rounding = Callable[[Real], Real]

_NO_CHANGE = nullcontext()


class NoResultError(ArithmeticError):
    """A misconception, or a student's own value, leaves the rest of the solution undefined."""


class PartReachedError(Exception):
    """Ends a run at its `last_part`."""


class Trace:
    """Keyword arguments to its methods set variables, and stay set. Indices are zero-based."""

    def __init__(
        self,
        variables: Variables,
        misconception: Misconception | None = None,
        overrides: Mapping[str, Value] = frozendict(),
        rounding: Rounding | None = None,
        is_recording: bool = False,
        last_part: str = "",
    ) -> None:
        self.variables = variables
        self._misconception = misconception
        self._overrides = overrides
        self._rounding = rounding
        self._last_part = last_part
        self.is_key = misconception is None and not overrides and rounding is None
        self._finds_opportunities = self.is_key and not is_recording
        # Text is only built for display, so guard any costly prose with this.
        self.is_recording = is_recording
        self.steps: list[steps.Step] = []
        self.part_values: dict[str, Value] = {}
        # The misconceptions that this run had an opportunity for. False if one had no effect.
        self.opportunities: dict[Misconception, bool] = {}
        # By part name, those that came before the part, and so can change its value.
        self.earlier_opportunities: dict[str, tuple[Misconception, ...]] = {}
        # The first step at which the misconception changed a result.
        self.divergence: steps.Calculation | steps.Comparison | None = None
        self.ambiguity = ""
        # The relative gap of the nearest tie, where a solution tracks it.
        self.margin: Real = ONE

    def set_variables(self, **variables: VariableValue) -> None:
        self.variables |= variables

    # These are called too often to pay for `cast`.
    def get_number(self, name: str) -> Real:
        return self.variables[name]  # type: ignore[return-value]

    def get_vector(self, name: str) -> Vector:
        return self.variables[name]  # type: ignore[return-value]

    def get_matrix(self, name: str) -> Matrix:
        return self.variables[name]  # type: ignore[return-value]

    def apply_formula(self, formula: Formula, part: str = "", **variables: VariableValue) -> Real:
        """Assigns the formula's variable. A subscripted one has that entry replaced or appended."""
        scope, target = self.variables, formula.target
        scope |= variables
        value = self._evaluate_formula(formula, scope)
        if self.is_recording:
            self.steps.append(steps.Calculation(formula, [(scope.copy(), value)]))
        if part:
            value = self.record_part(part, value)
        if self._rounding:
            value = self._rounding(value)
        if target.indices:
            index = compile_index(target.indices[0])(scope)
            vector = cast("Vector", scope.get(target.name, ()))
            padding = (ZERO,) * (index - len(vector))
            scope[target.name] = vector[:index] + padding + (value,) + vector[index + 1 :]
        else:
            scope[target.name] = value
        return value

    def apply_elementwise(
        self,
        formula: Formula,
        count: int,
        part: str = "",
        shown_count: int = 12,
        **variables: VariableValue,
    ) -> Vector:
        """Assigns a vector of `count` entries. The solution shows the first `shown_count`."""
        scope, (name, (index,)) = self.variables, formula.target
        scope |= variables
        index_variable, values, applications = cast("Index", index).variable, [], []
        for position in range(count):
            scope[index_variable] = position
            values.append(self._evaluate_formula(formula, scope))
            if self.is_recording and position < shown_count:
                applications.append((scope.copy(), values[-1]))
        if self.is_recording:
            self.steps.append(steps.Calculation(formula, applications, count > 1))
        vector = self.record_part(part, tuple(values)) if part else tuple(values)
        scope[name] = vector = tuple(map(self._rounding, vector)) if self._rounding else vector
        return vector

    def _evaluate_formula(self, formula: Formula, scope: Scope) -> Real:
        if self._misconception in formula.misconceptions and (
            variant := self._find_variant(formula, scope)
        ):
            value = variant.evaluate(scope) + ZERO
            if self.divergence is None and value != formula.evaluate(scope):
                self.divergence = steps.Calculation(variant, [(dict(scope), value)])
            return value
        if self._finds_opportunities:
            for misconception, (_, guard) in formula.variants.items():
                if not self.opportunities.get(misconception) and (guard is None or guard(scope)):
                    self.opportunities[misconception] = True
        value = formula.evaluate(scope)
        return value if type(value) is Rational else value + ZERO

    def _find_variant[R: Rule](self, rule: R, scope: Scope) -> R | None:
        if self._misconception is None or self._misconception not in rule.misconceptions:
            return None
        variant, guard = rule.variants[self._misconception]
        return variant if guard is None or guard(scope) else None

    def check_condition(
        self, condition: Condition, part: str = "", **variables: VariableValue
    ) -> bool:
        scope = self.variables
        scope |= variables
        holds = condition.evaluate(scope)
        variant = self._misconception and self._find_variant(condition, scope)
        if variant and variant.evaluate(scope) != holds:
            holds = not holds
            self.divergence = self.divergence or steps.Comparison(variant, dict(scope), holds)
        if self._finds_opportunities:
            for misconception, (other, guard) in condition.variants.items():
                if not self.opportunities.get(misconception) and (guard is None or guard(scope)):
                    self.opportunities[misconception] = other.evaluate(scope) != holds
        if self.is_recording:
            self.steps.append(steps.Comparison(condition, dict(scope), holds))
        return self.record_part(part, holds) if part else holds

    def select_minimum(self, values: Sequence[Real], noun: Text, labels: Sequence[Content]) -> int:
        """Returns an index, and prints "The least {noun} is {value}, for {label}.\""""
        return self._select_value("least", min(values), values, noun, labels)

    def select_maximum(self, values: Sequence[Real], noun: Text, labels: Sequence[Content]) -> int:
        return self._select_value("greatest", max(values), values, noun, labels)

    def _select_value(
        self,
        superlative: str,
        best: Real,
        values: Sequence[Real],
        noun: Text,
        labels: Sequence[Content],
    ) -> int:
        index, *tied = [i for i, value in enumerate(values) if not compare_reals(value, best)]
        if self.is_recording:
            self.steps.append(steps.Selection(superlative, noun, values, labels, index))
        if tied:
            tie = f"There is a tie for the {superlative} {format_plain(noun)}"
            self.report_ambiguity(f"{tie}, and the first one listed is taken.")
        return index

    def has_misconception(self, misconception: Misconception) -> bool:
        """For a misconception about control flow. Calling this declares the opportunity for it."""
        self.opportunities[misconception] = True
        return misconception is self._misconception

    def record_part[T: Value](self, name: str, value: T) -> T:
        """Returns the value to continue with, which is the student's own in follow-through."""
        self.part_values[name] = value
        if name == self._last_part:
            raise PartReachedError
        if self._finds_opportunities:
            self.earlier_opportunities[name] = tuple(self.opportunities)
        elif self.is_recording:
            self.steps.append(steps.PartResultStep(name))
        return cast("T", self._overrides[name]) if name in self._overrides else value

    def report_ambiguity(self, sentence: str) -> None:
        """The answer is not unique, so the problem can be solved, but not assigned or graded."""
        if not self.is_key:
            raise NoResultError(sentence)
        self.ambiguity = self.ambiguity or sentence
        self.explain(sentence)

    def begin_section(self, title: str, text: Text = "") -> None:
        if self.is_recording:
            self.steps.append(steps.Section(title, text))

    def explain(self, text: Text) -> None:
        if self.is_recording:
            self.add_block(Paragraph(text))

    def add_equations(self, lines: Iterable[Content]) -> None:
        """Pass a generator, which is only consumed for display."""
        if self.is_recording:
            self.add_block(Equations(lines))

    def add_table(self, header: Iterable[Content], rows: Iterable[Iterable[Content]]) -> None:
        if self.is_recording:
            self.add_block(Table(header, rows))

    def add_block(self, block: Block) -> None:
        if self.is_recording:
            self.steps.append(steps.Remark(block))

    def set_hints(self, idea: Text = "", rule: Text = "", numbers: Text = "") -> None:
        """Replaces derived hints for the next part."""
        if self.is_recording:
            self.steps.append(steps.Hints(idea, rule, numbers))

    def set_titled_hints(self, hints: Mapping[str, Text]) -> None:
        if self.is_recording:
            self.steps.append(steps.TitledHints(hints))

    def hide_steps(self, is_hidden: bool = True) -> AbstractContextManager[None]:
        """Computes without showing, as when a table is to present the results instead."""
        return self._suspend_recording() if is_hidden and self.is_recording else _NO_CHANGE

    @contextmanager
    def _suspend_recording(self) -> Iterator[None]:
        self.is_recording, part_count = False, len(self.part_values)
        yield
        self.steps += map(steps.PartResultStep, list(self.part_values)[part_count:])
        self.is_recording = True
