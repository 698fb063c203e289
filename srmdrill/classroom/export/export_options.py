"""The options of an export, and their form in the [export] table of its problem file."""

from contextlib import suppress
from typing import NamedTuple

from srmdrill.core.kind import LEVELS
from srmdrill.generation.planning import Selection
from srmdrill.generation.registry import list_kind_names, list_topics

QUIZ_FILE_NAMES = frozendict(canvas="canvas.zip", moodle="moodle.xml")


class PageStyle(NamedTuple):
    # If empty, the title follows the topics of the problems.
    title: str = ""
    has_figures: bool = False
    has_pdf: bool = False
    has_formula_sheet: bool = False
    instructions: str = ""
    # Keys of QUIZ_FILE_NAMES, in order.
    quiz_platforms: tuple[str, ...] = ()
    # Of each question in a quiz. Zero stands for the default.
    variant_count: int = 0


class ExportOptions(NamedTuple):
    # None if the problems do not depend on one.
    seed: int | None
    problem_count: int
    selection: Selection
    style: PageStyle
    # As `generation.specification.parse_specification` takes it. Empty if there is none.
    specification: str = ""


def encode_options(options: ExportOptions) -> dict[str, object]:
    """The keys are the names of the command-line options. Those at their default are omitted."""
    seed, problem_count, selection, style = options[:4]
    optional: dict[str, object] = {
        "kind": list(selection.kind_names),
        "topic": list(selection.topic_names),
        "level": selection.level,
        "choices": selection.has_options,
        **selection.options,
        "title": style.title,
        "figures": style.has_figures,
        "pdf": style.has_pdf,
        "formula-sheet": style.has_formula_sheet,
        "instructions": style.instructions,
        "lms": list(style.quiz_platforms),
        "variants": style.quiz_platforms and style.variant_count,
        "spec": options.specification,
    }
    required = {"count": problem_count} if seed is None else {"seed": seed, "count": problem_count}
    return required | {key: value for key, value in optional.items() if value}


def decode_options(table: object) -> ExportOptions | None:
    """None unless `table` is one that `encode_options` can return."""
    if not isinstance(table, dict):
        return None
    with suppress(KeyError, TypeError, ValueError):
        option_sets = [s for topic in list_topics().values() for s in topic.option_sets]
        topic_options = {k: v for s in option_sets for k, v in s.items() if table.get(k) == v}
        selection = Selection(
            tuple(name for name in table.get("kind", ()) if name in list_kind_names()),
            tuple(name for name in table.get("topic", ()) if name in list_topics()),
            table["level"] if table.get("level") in LEVELS else "",
            "choices" in table,
            frozendict(topic_options),
        )
        style = PageStyle(
            str(table.get("title", "")),
            "figures" in table,
            "pdf" in table,
            "formula-sheet" in table,
            instructions=str(table.get("instructions", "")),
            quiz_platforms=tuple(name for name in QUIZ_FILE_NAMES if name in table.get("lms", ())),
            variant_count=max(0, int(table.get("variants", 0))),
        )
        seed = int(table["seed"]) if "seed" in table else None
        options = ExportOptions(
            seed, int(table["count"]), selection, style, str(table.get("spec", ""))
        )
        if encode_options(options) == table and options.problem_count > 0:
            return options
    return None
