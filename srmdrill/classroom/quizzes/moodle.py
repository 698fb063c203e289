"""Moodle XML: a category for each pool, and a Cloze or choice question for each variant."""

import html
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import gcd
from xml.etree.ElementTree import Element

from srmdrill.classroom.quizzes.numeric_rules import (
    NumericRule,
    find_leading_sign,
    format_decimal,
    list_numeric_rules,
)
from srmdrill.classroom.quizzes.options import Option, list_options
from srmdrill.classroom.quizzes.quiz import Pool, Quiz, write_number_instruction, write_stem
from srmdrill.classroom.quizzes.xml_files import FigureFiles, add_element, serialize_xml
from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import LoadingsType, OptionType, PartitionType, VectorType
from srmdrill.document.blocks import Block
from srmdrill.document.prose import Prose, format_plain, join_prose
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import Rational
from srmdrill.rendering.html import HtmlRenderer
from srmdrill.rendering.progress_bar import track_progress

# A gap's weight is a whole number, so it is computed in hundredths of a point.
_WEIGHTS_PER_POINT = 100
_MAX_RADIO_COUNT = 5
_MAX_TITLE_LENGTH = 40
# A box is as wide as its longest alternative, which would otherwise hint at the key.
_PADDING_ALTERNATIVE = "%0%123456789.123:0"
_TEXT_ELEMENT = re.compile(rb"(?<=<text>)[^<]+")
# Moodle decodes entities once in a gap. Some versions end an alternative at the # of "&amp;#".
_GAP_ESCAPES = str.maketrans({character: f"&#{ord(character)};" for character in "&#~{}\\"})


def render_moodle_quiz(quiz: Quiz) -> bytes:
    root = Element("quiz")
    # Moodle strips tags from a name, and splits a path at a single slash.
    title = html.escape(quiz.title[:_MAX_TITLE_LENGTH], quote=False).replace("/", "//")
    path = f"top/ {title} (set {quiz.set_id})"
    _add_category(root, path)
    if instructions := quiz.write_instructions():
        _QuestionWriter(root, "description", "Instructions").add_blocks(
            "questiontext", instructions
        )
    weights = [w for pool in quiz.pools for p in pool.variants for w in _compute_weights(p)]
    divisor = gcd(_WEIGHTS_PER_POINT, *weights)
    for pool in track_progress(quiz.pools, "Writing the quiz"):
        _add_category(root, f"{path}/{_format_category_name(pool)}")
        for index, problem in enumerate(pool.variants):
            question_type = "multichoice" if problem.has_options else "cloze"
            writer = _QuestionWriter(root, question_type, pool.format_variant_name(index))
            weights = [weight // divisor for weight in _compute_weights(problem)]
            (writer.add_choices if problem.has_options else writer.add_gaps)(problem, weights)
            writer.add_blocks("generalfeedback", quiz.write_general_feedback(problem))
            problem.clear_outcomes()
    return _TEXT_ELEMENT.sub(_convert_to_cdata, serialize_xml(root))


def _convert_to_cdata(match: re.Match[bytes]) -> bytes:
    """Outside CDATA, Moodle's parser drops a space between two entities.

    The text is HTML, whose own text is escaped, so it cannot hold the terminator "]]>".
    """
    return f"<![CDATA[{html.unescape(match[0].decode())}]]>".encode()


def _add_category(root: Element, path: str) -> None:
    add_element(add_element(root, "question", type="category"), "category/text", path)


def _format_category_name(pool: Pool) -> str:
    points = format_number(pool.points).replace("/", "//")
    return f"{pool.name} ({points} point{'s' * (pool.points != 1)})"


def _list_entry_labels(part: Part) -> Sequence[str]:
    """One for each gap."""
    response_type = part.response_type
    labels = response_type.labels if isinstance(response_type, VectorType) else ()
    return labels if len(labels) > 1 else [""]


def _compute_weights(problem: Problem) -> list[int]:
    """One for each gap. The parts share the points equally, as do the entries of a part."""
    counts = [len(_list_entry_labels(part)) for part in problem.asked_parts]
    shares = [Rational(1, len(counts) * count) for count in counts for _ in range(count)]
    total = max(problem.points * _WEIGHTS_PER_POINT, 1 / min(shares))
    boundaries = [0, *[int(total * share + Rational(1, 2)) for share in accumulate(shares)]]
    return [high - low for low, high in pairwise(boundaries)]


class _QuestionWriter:
    def __init__(self, root: Element, question_type: str, name: str) -> None:
        self._question = add_element(root, "question", type=question_type)
        add_element(self._question, "name/text", name)
        self._figures = FigureFiles("@@PLUGINFILE@@/")
        # The filters that add links and emoticons skip this class.
        self._renderer = HtmlRenderer(self._figures.add_figure, "nolink")

    def add_blocks(self, tag: str, blocks: Sequence[Block], trailing_html: str = "") -> None:
        field = add_element(self._question, tag, format="html")
        add_element(field, "text", self._renderer.render_blocks(blocks) + trailing_html)
        for name, svg in self._figures.items():
            content = b64encode(svg).decode()
            add_element(field, "file", content, name=name, path="/", encoding="base64")
        self._figures.clear()

    def add_choices(self, problem: Problem, weights: Sequence[int]) -> None:
        self.add_blocks("questiontext", write_stem(problem))
        settings = {"single": "true", "shuffleanswers": "false", "answernumbering": "none"}
        for tag, text in {"defaultgrade": str(sum(weights)), **settings}.items():
            add_element(self._question, tag, text)
        for option in list_options(problem, problem.final_part):
            fraction = str(100 * option.is_correct)
            answer = add_element(self._question, "answer", fraction=fraction, format="html")
            add_element(answer, "text", self._renderer.render_prose(option.label))
            feedback = add_element(answer, "feedback", format="html")
            add_element(feedback, "text", self._renderer.render_prose(option.feedback))

    def add_gaps(self, problem: Problem, weights: Sequence[int]) -> None:
        remaining_weights, parts = iter(weights), problem.asked_parts
        items = [self._render_part(problem, part, remaining_weights) for part in parts]
        body = items[0] if len(items) == 1 else f"<ol><li>{'</li><li>'.join(items)}</li></ol>"
        self.add_blocks("questiontext", write_stem(problem) + write_number_instruction(parts), body)

    def _render_part(self, problem: Problem, part: Part, weights: Iterator[int]) -> str:
        if part.response_type.is_numeric:
            gaps = [
                f'<span style="white-space:nowrap">{self._render_entry_label(label)}'
                f"{self._format_numeric_gap(list_numeric_rules(problem, part, i), next(weights))}"
                "</span>"
                for i, label in enumerate(_list_entry_labels(part))
            ]
        else:
            gaps = [self._format_choice_gap(part, list_options(problem, part), next(weights))]
        prompt = self._renderer.render_prose(_write_prompt(problem, part))
        return f'<div>{prompt}</div><div style="margin:.3em 0 1em">{" &emsp;".join(gaps)}</div>'

    def _render_entry_label(self, label: str) -> str:
        return self._renderer.render_prose(label and f"{label}: ")

    def _format_numeric_gap(self, rules: Sequence[NumericRule], weight: int) -> str:
        alternatives = [
            self._format_alternative(
                verdict.credit,
                f"{format_decimal(interval.center)}:{format_decimal(interval.radius)}",
                # The feedback is a popover, in which MathJax does not run.
                format_plain(feedback),
            )
            for interval, verdict, feedback in rules
        ]
        return f"{{{weight}:NUMERICAL:{'~'.join(alternatives)}~{_PADDING_ALTERNATIVE}}}"

    def _format_choice_gap(self, part: Part, options: Sequence[Option], weight: int) -> str:
        # A drop-down has a popover too, and its options cannot hold mathematics.
        is_radio = len(options) <= _MAX_RADIO_COUNT or isinstance(part.response_type, OptionType)
        alternatives = [
            self._format_alternative(
                Rational(option.is_correct),
                self._renderer.render_prose(option.label).translate(_GAP_ESCAPES),
                option.feedback if is_radio else format_plain(option.feedback),
            )
            for option in options
        ]
        return f"{{{weight}:MULTICHOICE{'_V' * is_radio}:{'~'.join(alternatives)}}}"

    def _format_alternative(self, credit: Rational, answer: str, feedback: Prose | str) -> str:
        escaped = self._renderer.render_prose(feedback).translate(_GAP_ESCAPES)
        return f"{'=' if credit == 1 else f'%{100 * credit}%'}{answer}{escaped and f'#{escaped}'}"


def _write_prompt(problem: Problem, part: Part) -> Prose:
    remark = ""
    if isinstance(part.response_type, LoadingsType):
        sign = "positive" if find_leading_sign(problem.key[part.name]) > 0 else "negative"
        remark = f"Choose the sign so that the first nonzero entry is {sign}."
    elif isinstance(part.response_type, PartitionType):
        remark = "An option lists each observation’s cluster number, in order."
    return join_prose([part.prompt, remark])
