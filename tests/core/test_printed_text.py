import pytest

from srmdrill.core.response_types import IndexSetType
from srmdrill.core.solution import write_solution
from srmdrill.document.blocks import Paragraph
from srmdrill.document.prose import complete_sentence, format_plain
from srmdrill.grading.feedback import format_parsed_value
from srmdrill.grading.grader import grade_part
from srmdrill.numeric.functions import PI
from tests.support import generate_paper, run_srmdrill


def test_selected_value_is_rounded():
    texts = [
        format_plain(block.text)
        for problem in generate_paper("criteria", 40)
        for block in write_solution(problem)
        if isinstance(block, Paragraph)
    ]
    selections = [text for text in texts if text.startswith(("The least", "The greatest"))]
    assert selections
    assert not [text for text in selections if "…" in text or ("/" in text and "≈" not in text)]


def test_parsed_irrational_is_rounded():
    (problem,) = generate_paper("convert", 1)
    part = next(part for part in problem.asked_parts if type(problem.key[part.name]) is not tuple)
    assert format_plain(format_parsed_value(grade_part(problem, part, "sqrt(2)"))) == "1.4142"


def test_no_period_follows_an_ellipsis():
    assert format_plain(complete_sentence(t"use `1/{PI}`")) == "Use 1/3.14159…"


@pytest.mark.parametrize(
    ("size", "expected"),
    [(None, "Give their numbers, or “none”."), (1, "Give its number."), (2, "Give their numbers.")],
)
def test_set_of_fixed_size_does_not_offer_none(size, expected):
    assert IndexSetType(("1", "2", "3"), size=size).describe_format() == expected


def test_normal_table_fits_80_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = run_srmdrill("tables", "normal").stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert [len(line.split()) for line in lines if line.startswith("  1.9")] == [11]
