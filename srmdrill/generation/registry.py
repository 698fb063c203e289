"""Finds topics and kinds from the layout of `srmdrill.topics`. A kind is imported on use."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from srmdrill import topics
from srmdrill.core.kind import (
    CONCEPT_KIND_NAME,
    CUSTOM_KIND_NAME,
    ProblemKind,
    Topic,
    name_concept_kind,
)
from srmdrill.errors import InputError
lazy from srmdrill.core.conversion import convert_word
lazy from srmdrill.core.misconception import DEFINED_MISCONCEPTIONS, Misconception
lazy from srmdrill.core.multiple_choice import OPTION_KEYS, MultipleChoiceProblem
lazy from srmdrill.core.problem import Problem, read_points

_CUSTOM_KIND_MODULE = (
    Topic(CUSTOM_KIND_NAME, "Your own questions", 0),
    f"{__package__}.custom.kind",
)
# The keys of a problem's table that are not parameters of its form.
_PROBLEM_KEYS = frozenset(["kind", "max_score"])


@cache
def _find_kind_modules() -> dict[str, tuple[Topic, str]]:
    """Each kind's topic and module name, in teaching order. A subpackage holds shared code."""
    names = [
        module.name
        for module in iter_modules(topics.__path__, f"{topics.__name__}.")
        if module.ispkg and not module.name.endswith(".shared")
    ]
    modules = {}
    for package in sorted(map(import_module, names), key=lambda package: package.TOPIC.position):
        found = [m.name.replace("_", "-") for m in iter_modules(package.__path__) if not m.ispkg]
        for name in dict.fromkeys([*(n for n in package.TOPIC.kind_order if n in found), *found]):
            kind_name = name_concept_kind(package.TOPIC.name) if name == CONCEPT_KIND_NAME else name
            modules[kind_name] = package.TOPIC, f"{package.__name__}.{name.replace('-', '_')}"
    return modules


def _find_kind_module(name: str) -> tuple[Topic, str]:
    return _CUSTOM_KIND_MODULE if name == CUSTOM_KIND_NAME else _find_kind_modules()[name]


def list_topics() -> dict[str, Topic]:
    return {topic.name: topic for topic, _ in _find_kind_modules().values()}


def list_kind_names(topic_name: str = "") -> list[str]:
    return [
        name for name, (topic, _) in _find_kind_modules().items() if topic_name in ("", topic.name)
    ]


def get_topic(kind_name: str) -> Topic:
    return _find_kind_module(kind_name)[0]


@cache
def load_kind(name: str) -> ProblemKind:
    kind: ProblemKind = import_module(_find_kind_module(name)[1]).KIND
    return kind


def list_misconceptions() -> dict[str, Misconception]:
    """By id. This imports every kind."""
    for name in list_kind_names():
        load_kind(name)
    return DEFINED_MISCONCEPTIONS


def find_misconception(id: str, kind_name: str = "") -> Misconception | None:
    """`kind_name` is where it was seen, which avoids importing the other kinds."""
    if kind_name in _find_kind_modules():
        load_kind(kind_name)
    return DEFINED_MISCONCEPTIONS.get(id) or list_misconceptions().get(id)


def build_problem(id: str, table: Mapping[str, object]) -> Problem:
    """Validates and solves the parameters in `table`, whose key `kind` names the kind."""
    if "kind" not in table:
        raise InputError("kind is missing. Give one that `srmdrill kinds` lists.")
    is_custom = table["kind"] == CUSTOM_KIND_NAME
    name = (
        CUSTOM_KIND_NAME if is_custom else convert_word(table["kind"], "kind", _find_kind_modules())
    )
    if name == CONCEPT_KIND_NAME and "topic" in table:
        name = name_concept_kind(convert_word(table["topic"], "topic", list_topics()))
    kind = load_kind(name)
    parameters = {
        key: value
        for key, value in table.items()
        if key not in _PROBLEM_KEYS and key not in OPTION_KEYS
    }
    errors = {}
    for form_class in kind.find_forms(parameters):
        try:
            form = form_class(parameters)
        except InputError as error:
            errors[form_class] = error
            continue
        problem = Problem(id, kind, form, read_points(table))
        return (
            problem
            if table.keys().isdisjoint(OPTION_KEYS)
            else MultipleChoiceProblem(problem, table)
        )
    # The intended form is the one whose parameter types fit best.
    raise errors[min(errors, key=lambda form_class: form_class.count_conversion_errors(parameters))]
