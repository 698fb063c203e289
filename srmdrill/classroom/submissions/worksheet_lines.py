"""Separates what a student typed into an exported Markdown worksheet from its printed text."""

import re
from functools import lru_cache
from typing import NamedTuple

from srmdrill.classroom.submissions.labels import find_part
from srmdrill.classroom.submissions.sheet_lines import SheetLine, resolve_heading
from srmdrill.classroom.submissions.submission import Paper, Response
from srmdrill.core.problem import Problem
lazy from srmdrill.core.statement import write_questions, write_statement
lazy from srmdrill.rendering.markdown import render_markdown

_LEAD = re.compile(r"(?:- )?\*\*(.{1,80}?)\*\*\s*")
_SENTENCE = re.compile(r"(?:\(Final answer\.\)|[A-Z$]\S* .{1,1000}?[.?])(?:\s+|$)")
_PROSE = re.compile(r"(?:[^\W\d]{2,}\W.{0,40}?){4}|.*:$")
_TYPED_LABEL = re.compile(r"(?:- )?(?:\S+ )?[^\s$:]+\s*:\s*\S")
_LAYOUT_PREFIXES = ("|", "![", "Figure: ", "- $", "<!--", "---")
_MAX_PRINTED_LENGTH = 3000


class WorksheetLine(NamedTuple):
    number: int
    text: str
    heading: str
    # The line under the heading, which shows whether this version would print the same text.
    first_line: str
    # The label of the part whose prompt is on this line, or is the nearest above it.
    part_label: str

    @property
    def location(self) -> str:
        return f"line {self.number}"

    def resolve_response(self, paper: Paper) -> Response:
        id = resolve_heading(self.heading, paper)
        problem, is_prompt = paper[id], bool(read_part_label(self.text))
        printed_lines = _list_printed_lines(problem)
        if prefix := max(filter(self.text.startswith, printed_lines), key=len, default=""):
            typed = self.text.removeprefix(prefix)
        elif self.first_line in printed_lines and not (is_prompt or self.text.startswith("![")):
            typed = self.text
        else:
            typed = extract_typed_text(self.text)
        part_name = find_part(self.part_label, problem)
        if is_prompt and not part_name and typed:
            typed = f"{self.part_label}: {typed}"
        elif is_prompt or not _TYPED_LABEL.match(typed):
            text = typed.lstrip(":=→ ").strip("*` ")
            return Response(id, part_name or problem.final_part.name, text, "", not is_prompt)
        return SheetLine(self.number, typed, self.heading).resolve_response(paper)


@lru_cache(maxsize=1)
def _list_printed_lines(problem: Problem) -> list[str]:
    markdown = render_markdown([*write_statement(problem), *write_questions(problem)])
    return list(filter(None, markdown.splitlines()))


def read_part_label(line: str) -> str:
    """The label of a prompt, such as `beta` in `- **beta:** Calculate…`. Otherwise empty."""
    match = _LEAD.match(line)
    return match[1][:-1].replace("\\", "") if match and match[1].endswith(":") else ""


@lru_cache(maxsize=1024)
def extract_typed_text(line: str) -> str:
    """What follows the printed lead and sentences of `line`, judged without the problem."""
    lead, is_prompt = _LEAD.match(line), bool(read_part_label(line))
    if line.startswith(_LAYOUT_PREFIXES) or (lead and lead.end() < len(line) and not is_prompt):
        return ""
    position = lead.end() if lead and is_prompt else 0
    if not position and _TYPED_LABEL.match(line[:100]):
        return line
    while match := _SENTENCE.match(line, position, _MAX_PRINTED_LENGTH):
        position = match.end()
    typed = line[position:]
    is_printed = not is_prompt and _PROSE.search(typed[:200])
    return "" if is_printed or not typed.strip("._\\ ") else typed
