"""A solved problem: its key, and its results under a misconception or a student's own values."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from srmdrill.core.conversion import Constraints, ParameterTable, build_converter
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import ProblemKind
from srmdrill.core.misconception import Misconception
from srmdrill.core.part import CHOICE_PART_NAME, Part, Role
from srmdrill.core.response_types import Value
from srmdrill.core.steps import Calculation, Comparison
from srmdrill.core.trace import PartReachedError, Rounding, Trace
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import ONE, Rational

# Part names, each with the value to continue from.
type Overrides = tuple[tuple[str, Value], ...]

MAX_POINTS = 1000
_convert_points = build_converter(Rational, "max_score", Constraints(gt=0, le=MAX_POINTS))


def read_points(table: Mapping[str, object]) -> Rational:
    return cast("Rational", _convert_points(table["max_score"])) if "max_score" in table else ONE


class Outcome(NamedTuple):
    # By part name. A run that became undefined has only the parts before that point.
    values: dict[str, Value]
    divergence: Calculation | Comparison | None = None


class Problem:
    def __init__(
        self, id: str, kind: ProblemKind, form: ProblemForm, points: Rational = ONE
    ) -> None:
        self.id, self.kind, self.form, self.points = id, kind, form, points
        self._variables = form.build_variables()
        trace = Trace(self._variables.copy())
        try:
            form.compute_solution(trace)
        except ArithmeticError as error:
            cause = "it divides by zero" if isinstance(error, ZeroDivisionError) else error
            keys = ", ".join(form.table)
            raise InputError(f"the solution is undefined ({cause}). Check {keys}.") from error
        self.key = trace.part_values
        # If not empty, why the key is not unique. Such a problem cannot be assigned or graded.
        self.ambiguity = trace.ambiguity
        self.margin = trace.margin
        self.opportunities = trace.opportunities
        # Those that can change a step, likeliest first.
        effective = filter(self.opportunities.get, self.opportunities)
        self.misconceptions = sorted(effective, key=lambda misconception: -misconception.priority)
        self._earlier_opportunities = trace.earlier_opportunities
        self._set_parts(form.list_parts())

    def _set_parts(self, parts: list[Part]) -> None:
        self.parts = {part.name: part for part in parts}
        self.asked_parts = [part for part in parts if part.role is not Role.UNASKED]
        (self.final_part,) = [part for part in parts if part.role is Role.FINAL]
        self._outcomes: dict[object, Outcome] = {}
        # By misconception, the values up to the part at which its first run stopped.
        self._leading_values: dict[Misconception, dict[str, Value]] = {}

    @property
    def table(self) -> ParameterTable:
        """What a problem file stores, and `generation.registry.build_problem` takes."""
        points = {} if self.points == 1 else {"max_score": self.points}
        return {"kind": self.kind.name, **self.kind.stored_keys, **points, **self.form.table}

    @property
    def has_options(self) -> bool:
        return self.final_part.name == CHOICE_PART_NAME

    def compute_outcome(
        self,
        misconception: Misconception | None = None,
        overrides: Overrides = (),
        rounding: Rounding | None = None,
    ) -> Outcome:
        cache_key = misconception, overrides, rounding
        if (outcome := self._outcomes.get(cache_key)) is None:
            trace = Trace(self._variables.copy(), misconception, dict(overrides), rounding)
            outcome = self._outcomes[cache_key] = self._run_solution(trace)
        return outcome

    def compute_value(self, misconception: Misconception, part: Part) -> Value | None:
        """The misconception's result for `part`. None if the solution becomes undefined."""
        if misconception not in self._earlier_opportunities.get(part.name, self.opportunities):
            return self.key[part.name]
        if part is not self.final_part and (misconception, (), None) not in self._outcomes:
            # Diagnosis rules most misconceptions out at the first part that they change.
            if (values := self._leading_values.get(misconception)) is None:
                trace = Trace(self._variables.copy(), misconception, last_part=part.name)
                values = self._leading_values[misconception] = self._run_solution(trace).values
            if part.name in values:
                return values[part.name]
        return self.compute_outcome(misconception).values.get(part.name)

    def _run_solution(self, trace: Trace) -> Outcome:
        try:  # noqa: SIM105 (faster)
            self.form.compute_solution(trace)
        except ArithmeticError, PartReachedError:
            pass
        return Outcome(trace.part_values, trace.divergence)

    def record_trace(self) -> Trace:
        """Runs the correct solution again, with its steps."""
        trace = Trace(self._variables.copy(), is_recording=True)
        self.form.compute_solution(trace)
        return trace

    def clear_outcomes(self) -> None:
        """Frees the cached outcomes, which are most of a problem's memory."""
        self._outcomes.clear()
        self._leading_values.clear()

    def list_misconceptions(self, part: Part) -> list[Misconception]:
        """Those that can change `part`, because they apply to an earlier step."""
        earlier = self._earlier_opportunities.get(part.name, self.opportunities)
        return [m for m in self.misconceptions if m in earlier]

    def is_shown_by(self, misconception: Misconception, part: Part) -> bool:
        """Whether the misconception's result for `part` is distinguishable from the key."""
        value = self.compute_value(misconception, part)
        return value is not None and part.are_distinguishable(value, self.key[part.name])

    def find_diagnostic_part(self, misconception: Misconception) -> Part | None:
        """The part that shows the misconception: the final answer, if that does."""
        if misconception not in self.misconceptions:
            return None
        if self.is_shown_by(misconception, self.final_part):
            return self.final_part
        others = () if misconception.affects_final_answer else reversed(self.asked_parts)
        return next((part for part in others if self.is_shown_by(misconception, part)), None)
