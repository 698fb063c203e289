"""A form whose solution is a sequence of steps, of which it asks for those that it needs."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import override

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.part import Part, Role
from srmdrill.core.trace import Trace
from srmdrill.expression.nodes import list_symbols


class Step:
    """The actions that compute one result. With no `part`, the result is shown but not asked."""

    def __init__(
        self,
        part: Part | None,
        *actions: Formula | Callable[[Trace], None],
        requires: Collection[str] | None = None,
    ) -> None:
        """The last action records `part`. By default, a step requires every earlier one."""
        self.part, self.actions, self.requires = part, actions, requires
        self.part_name = part.name if part else ""
        # The name by which other steps require this one.
        self.name = self.part_name

    def run_actions(self, trace: Trace) -> None:
        for action in self.actions:
            if isinstance(action, Formula):
                trace.apply_formula(action, self.part_name if action is self.actions[-1] else "")
            else:
                action(trace)


class FormulaStep(Step):
    """One formula. It is named after its target, and requires the symbols that it uses."""

    def __init__(self, formula: Formula, part: Part | None = None) -> None:
        names = {symbol.name for symbol in list_symbols(formula.chain)}
        super().__init__(part, formula, requires=names)
        self.formula, self.name = formula, formula.target.name


def _collect_required_steps(steps: Sequence[Step], step_names: Collection[str]) -> list[Step]:
    """The steps in `step_names`, and those that they require transitively, last step first."""
    names, required_steps = set(step_names), []
    for index, step in reversed(list(enumerate(steps))):
        if step.name in names:
            required_steps.append(step)
            earlier_names = (earlier.name for earlier in steps[:index])
            names.update(earlier_names if step.requires is None else step.requires)
    return required_steps


class StepForm(ProblemForm):
    """A parameter `find` names the final part. The default is the last result, or the last step."""

    @abstractmethod
    def list_steps(self) -> Sequence[Step]:
        """Each step must follow the steps that it requires."""

    def list_result_names(self) -> tuple[str, ...]:
        """The steps that `solve` always prints. They are all asked unless `find` is given."""
        return tuple([step.name for step in self.list_steps()])

    @cached_property
    def _plan(self) -> list[tuple[Step, Role]]:
        steps, find = self.list_steps(), self.table.get("find")
        results = _collect_required_steps(steps, self.list_result_names())
        default_step = results[0] if results else steps[-1]
        final = next(step for step in steps if step.part_name == find) if find else default_step
        roles = (
            dict.fromkeys(results, Role.UNASKED if find else Role.RESULT)
            | dict.fromkeys(_collect_required_steps(steps, [final.name]), Role.WORKING)
            | {final: Role.FINAL}
        )
        plan = [(step, roles[step]) for step in steps if step in roles]
        return sorted(plan, key=lambda entry: entry[1] is Role.UNASKED)

    @override
    def list_parts(self) -> list[Part]:
        return [step.part._replace(role=role) for step, role in self._plan if step.part]

    @override
    def compute_solution(self, trace: Trace) -> None:
        for step, role in self._plan:
            with trace.hide_steps(role is Role.UNASKED):
                step.run_actions(trace)

    def asks_part(self, name: str) -> bool:
        return any(step.part_name == name and role is not Role.UNASKED for step, role in self._plan)
