from pathlib import Path
from zipfile import ZipFile

import pytest

from srmdrill.core.kind import name_concept_kind
from srmdrill.document.blocks import Heading
from srmdrill.document.prose import format_plain
from srmdrill.generation.lessons import load_lesson_texts, write_lesson
from srmdrill.generation.registry import list_kind_names, list_topics
from tests.support import format_responses, generate_paper, run_srmdrill

SECTIONS = ["Formulas", "Worked example", "Traps", "Read more"]


def read_formulas(name, options):
    """Maps each caption in the lesson to its formula."""
    blocks, heading = write_lesson(name, options), Heading("Formulas", 3)
    items = blocks[blocks.index(heading) + 1].items if heading in blocks else []
    return {format_plain(item.lead)[:-1]: format_plain(item.text) for item in items}


@pytest.mark.parametrize("topic", list_topics())
def test_every_lesson_has_its_sections_and_the_formulas_that_it_names(topic):
    texts = load_lesson_texts(topic)
    assert texts.keys() <= {topic, *list_kind_names(topic)} - {name_concept_kind(topic)}
    assert texts[topic].idea
    for name, text in texts.items():
        blocks = write_lesson(name)
        headings = [block.text for block in blocks if isinstance(block, Heading)][1:]
        assert headings == SECTIONS or (headings == SECTIONS[1:] and not text.formulas), name
        conventions = {options.get("convention") for options in list_topics()[topic].option_sets}
        option_sets = [frozendict(convention=c) if c else frozendict() for c in conventions]
        shown = [list(read_formulas(name, options)) for options in option_sets]
        if text.formulas:
            assert all(
                captions == [c for c in text.formulas if c in captions] for captions in shown
            )
            assert {caption for captions in shown for caption in captions} == set(text.formulas), (
                name
            )


@pytest.mark.parametrize(
    ("name", "convention", "expected"),
    [
        ("shrinkage", "mean", ["r = λ(1 − α)", "dⱼ = Gⱼⱼ + r", "soft(zⱼ, t)/dⱼ", "ȳ − Σx̄ⱼβ̂ⱼ"]),
        ("orthogonal", "islr", ["t = λ/2", "² + λ", "soft(Σxⱼy, t)", "y)/d"]),
        ("orthogonal", "sum", ["t = λ₁/2", "(1 + λ₂)βⱼ"]),
        ("matrix-fit", "", ["b = (XᵀX)⁻¹Xᵀy", "se(bⱼ) = s√cⱼⱼ"]),
        ("zero-counts", "", ["E(Y) = (1 − π)μ\n", "E(Y) = (1 − π)μ/(1 − g₀)"]),
        ("random-walk", "", ["ŷₙ₊ₗ ± 2·se"]),
        ("knn", "", ["Σⱼ (xᵢⱼ − x₀ⱼ)²"]),
    ],
)
def test_a_lesson_shows_its_main_formulas_in_general_form(name, convention, expected):
    options = frozendict(convention=convention) if convention else frozendict()
    text = "\n".join(read_formulas(name, options).values())
    assert [formula for formula in expected if formula not in text] == []


def test_the_elastic_net_lesson_covers_its_six_points():
    text = run_srmdrill("learn", "shrinkage").text
    for phrase in (
        "corner",
        "t = λα",
        "denominator",
        "KKT",
        "residual correlation",
        "islr",
        "rescal",
    ):
        assert phrase in text


def test_a_lesson_follows_the_convention():
    text = run_srmdrill("learn", "orthogonal", "--convention", "islr", "--penalty", "ridge").text
    assert "ridge" in text.partition("Worked example")[2].partition("Traps")[0].lower()


def test_the_lessons_are_listed_and_an_unknown_one_is_refused():
    assert "partial-f" in run_srmdrill("learn").text
    result = run_srmdrill("learn", "ridge")
    assert result.status == 1
    assert "shrinkage" in result.text


def test_practice_offers_the_lesson_once_and_then_counts_it_as_a_hint():
    (problem,) = generate_paper("vif", 1)
    lines = ["learn", *format_responses(problem, problem.key).values()]
    arguments = ("practice", "--kind", "vif", "--seed", 1, "--count", 1)
    first, second = (run_srmdrill(*arguments, input_lines=lines).text for _ in range(2))
    assert first.index("Type learn") < first.index("Lesson: vif") < first.index("Your problem")
    assert "without hints" not in first
    assert "Type learn" not in second
    assert "without hints" in second


def test_the_formula_sheet_is_handed_out_and_holds_no_problems_numbers():
    sheets = []
    for seed in (1, 2):
        arguments = (
            "--kind",
            "anova,orthogonal,concept",
            "--seed",
            seed,
            "--formula-sheet",
            "--pdf",
        )
        assert run_srmdrill("export", seed, "--count", 3, *arguments).status == 0
        sheets.append(Path(f"{seed}/formulas.md").read_text(encoding="utf-8"))
    assert sheets[0] == sheets[1]
    assert "Linear regression" in sheets[0]
    assert r"\lambda \alpha" in sheets[0]
    with ZipFile("1/handout.zip") as handout:
        assert {"formulas.md", "formulas.pdf"} <= set(handout.namelist())
