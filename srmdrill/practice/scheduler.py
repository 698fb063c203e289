"""Chooses the next problem from the student's history."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from srmdrill.core.kind import LEVELS, VariantSpec
from srmdrill.generation.generator import ProblemGenerator
from srmdrill.generation.planning import (
    Selection,
    list_selected_kinds,
    list_variant_specs,
    sample_variant_spec,
)
from srmdrill.generation.registry import find_misconception
from srmdrill.practice.assignment import Assignment
from srmdrill.practice.skill import get_due_time
from srmdrill.practice.tracker import ProgressTracker
from srmdrill.storage.progress_records import Goal, OpenMisconception, Skill
lazy from srmdrill.practice import plan

# After this many consecutive targeted problems, one is not, so that the other skills progress.
_MAX_TARGETED_COUNT = 2
# These bound the search for a targeted problem, and so the wait for a prompt.
_MAX_MISCONCEPTION_COUNT = 3
_MAX_SPEC_COUNT = 8
_MAX_SAMPLE_COUNT = 25


class ProblemScheduler:
    def __init__(
        self, rng: Random, selection: Selection, tracker: ProgressTracker, goal: Goal | None = None
    ) -> None:
        self._rng, self._selection, self._tracker, self._goal = rng, selection, tracker, goal
        # Otherwise one topic, or the named kinds, are taken in teaching order.
        self._follows_plan = not selection.kind_names and (
            len(selection.topic_names) > 1 or goal is not None
        )
        self._kind_names = list_selected_kinds(selection)
        self._generator = ProblemGenerator(rng, selection)
        self._skills: dict[str, Skill] = {}
        self._assigned_count = self._targeted_count = 0
        self._previous_kind_name = ""
        self._previous_levels: dict[str, str] = {}
        # The searches that found no problem, by misconception id.
        self._failure_counts = Counter[str]()

    def assign_problem(self, now: float) -> Assignment:
        self._assigned_count += 1
        id, skills = str(self._assigned_count), self._tracker.list_skills()
        self._skills = {name: skills[name] for name in self._kind_names if name in skills}
        if self._follows_plan:
            return self._assign_planned(id, now)
        may_target = self._targeted_count < _MAX_TARGETED_COUNT
        targeted = self._assign_targeted(id, self._kind_names) if may_target else None
        self._targeted_count = self._targeted_count + 1 if targeted else 0
        assignment = targeted or self._assign_kind(id, *self._choose_kind(now))
        self._previous_kind_name = assignment.problem.kind.name
        return assignment

    def _get_level(self, kind_name: str) -> str:
        skill = self._skills.get(kind_name)
        return self._selection.level or (skill.level if skill else LEVELS[0])

    def _assign_planned(self, id: str, now: float) -> Assignment:
        days_left = plan.count_days_left(self._goal.exam_date if self._goal else None, now)
        state = self._tracker.load_study_state(now)
        priorities = plan.rank_kinds(state, self._kind_names, days_left, now)
        kind_name, purpose, _ = plan.choose_next_kind(priorities, self._tracker.list_recent_kinds())
        targeted = self._assign_targeted(id, [kind_name])
        return targeted or self._assign_kind(id, kind_name, plan.REASONS[purpose])

    def _assign_targeted(self, id: str, kind_names: Sequence[str]) -> Assignment | None:
        targets = [m for m in self._tracker.list_open_misconceptions() if m.kind in kind_names]
        targets.sort(key=lambda target: self._failure_counts[target.id])
        for target in targets[:_MAX_MISCONCEPTION_COUNT]:
            if assignment := self._sample_targeted(id, target):
                return assignment
            self._failure_counts[target.id] += 1
        return None

    def _sample_targeted(self, id: str, target: OpenMisconception) -> Assignment | None:
        if (misconception := find_misconception(target.id, target.kind)) is None:
            return None
        level, specs = self._get_level(target.kind), self._list_targeted_specs(target)
        self._rng.shuffle(specs)
        specs.sort(key=lambda s: (misconception not in s.scenario.targets, s.level != level))
        for spec in specs[:_MAX_SPEC_COUNT]:
            if problem := self._generator.sample_problem(
                id, spec, misconception, _MAX_SAMPLE_COUNT
            ):
                reason = t"Last time you {misconception.action}."
                return Assignment(problem, spec.options, spec.level, self._selection, reason)
        return None

    def _list_targeted_specs(self, target: OpenMisconception) -> list[VariantSpec]:
        """Under the topic options of the original problem, as far as the selection allows."""
        selection = self._selection
        levels = [selection.level] if selection.level else LEVELS
        for options in (target.topic_options | selection.options, selection.options):
            if specs := [s for v in levels for s in list_variant_specs(target.kind, v, options)]:
                break
        return specs

    def _assign_kind(self, id: str, kind_name: str, reason: str) -> Assignment:
        level = self._get_level(kind_name)
        if (previous := self._previous_levels.get(kind_name, level)) != level:
            direction = "up" if LEVELS.index(level) > LEVELS.index(previous) else "down"
            reason = f"Your last results move this skill {direction} to {level}."
        self._previous_levels[kind_name] = level
        spec = list_variant_specs(kind_name, level, self._selection.options)[0]
        if kind_name in self._skills:
            spec = sample_variant_spec(self._rng, kind_name, level, self._selection.options)
        problem = self._generator.generate_problem(id, spec)
        return Assignment(problem, spec.options, level, self._selection, reason)

    def _choose_kind(self, now: float) -> tuple[str, str]:
        """Returns its name, and the reason."""
        skills = self._skills
        if not skills:
            return self._kind_names[0], "You are new to this, so we start gently."
        due_times = {name: get_due_time(skill, now) for name, skill in skills.items()}
        # A failed skill is due within minutes, and would otherwise exclude every other.
        others = [name for name in skills if name != self._previous_kind_name]
        if due := [name for name in others if due_times[name] <= now]:
            return min(due, key=due_times.__getitem__), "This skill is due for review."
        unseen = [name for name in self._kind_names if name not in skills]
        at_first_level = [name for name, skill in skills.items() if skill.level == LEVELS[0]]
        if unseen and (not at_first_level or self._selection.kind_names):
            return unseen[0], "This is the next new skill."
        if unseen:
            reason = "Two in a row, correct and without hints, open the next level."
            return self._rng.choice(at_first_level), reason
        weakest = min(others or skills, key=lambda n: (LEVELS.index(skills[n].level), due_times[n]))
        return weakest, "This skill has the most room to grow."
