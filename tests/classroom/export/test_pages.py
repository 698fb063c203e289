"""What one export writes."""

import io
import re
import zipfile
from pathlib import Path
from unittest.mock import patch

import openpyxl
import pytest
from pypdf import PdfReader

from srmdrill.classroom.export.limits import LIMITS
from srmdrill.document.blocks import Group, Paragraph, Table
from srmdrill.generation.registry import list_kind_names, list_topics
from srmdrill.rendering.pdf import describe_missing_fonts, render_pdf
from tests.classroom.export.support import list_visible_files, read_text, run_export
from tests.support import PROJECT_DIRECTORY, read_directory, run_srmdrill, write_file

CONTACT = (
    'format = 1\n[[problem]]\nkind = "concept"\nquestion = "contact"\n'
    "gram = [[1, 0.5], [0.5, 1]]\nz = [1, 0.3]\nlambda = 0.4\nalpha = 1\n"
)
ORTHOGONAL = '[[problem]]\nkind = "orthogonal"\nz = [1.2, 0.1]\nlambda = 0.4\nalpha = 0.5\n'


def extract_pages(source):
    return [page.extract_text() for page in PdfReader(source).pages]


def test_the_worksheet_has_no_answers_and_the_solutions_start_with_the_key():
    assert run_export("--problems", "tutorial", "--title", "Quiz *3*").status == 0
    assert list_visible_files("out") == {
        *("worksheet.md", "answers.txt", "answers.xlsx", "handout.zip"),
        *("solutions.md", "problems.toml"),
    }
    worksheet, solutions = read_text("out/worksheet.md"), read_text("out/solutions.md")
    assert worksheet.startswith("# Quiz \\*3\\*\n\n**Name:**")
    assert "at least three significant digits (four decimal places is safe)" in worksheet
    for answer in ("5/6", "0.8333", "13/23"):
        assert answer in solutions and answer not in worksheet
    assert solutions.index("## Key") < solutions.index("## Problem 1")


def test_a_seed_determines_every_byte():
    for directory, seed in (("a", 7), ("b", 7), ("c", -7)):
        run_export("--seed", seed, "--count", 2, "--pdf", directory=directory)
    assert read_directory("a") == read_directory("b") != read_directory("c")


def test_the_chosen_seed_is_reported():
    seed = re.search(r"seed (\d+)", run_export(directory="a").stdout)[1]
    run_export("--seed", seed, directory="b")
    assert read_directory("a") == read_directory("b")


def test_the_default_title_follows_the_topics():
    topics = list_topics()
    for options, title in (
        (["--count", 1], "Shrinkage methods"),
        *((["--count", 2, "--topic", name], topic.title) for name, topic in topics.items()),
        (["--count", 30, "--topic", "all"], "Statistics for Risk Modeling"),
    ):
        assert run_export(*options, "--seed", 1, "--force").status == 0
        assert read_text("out/worksheet.md").startswith(f"# {title}\n")


def test_repeated_problem_files_make_one_paper():
    paths = [write_file(name, f"format = 1\n{ORTHOGONAL}") for name in ("a.toml", "b.toml")]
    assert "2 problems" in run_export("--problems", paths[0], "--problems", paths[1]).stdout
    assert "2 beta:" in read_text("out/answers.txt")


def test_the_handout_has_the_figures_of_the_questions_and_none_of_the_solutions():
    run_export("--problems", write_file("p.toml", CONTACT + ORTHOGONAL), "--figures", "--pdf")
    with zipfile.ZipFile("out/handout.zip") as archive:
        assert set(archive.namelist()) == {
            *("worksheet.md", "worksheet.pdf", "answers.txt", "answers.xlsx"),
            "figures/figure-worksheet-1.svg",
        }
    assert list_visible_files("out/figures") == {"figure-worksheet-1.svg"}
    figures = re.findall(r"!\[(.+)\]\((.+)\)", read_text("out/solutions.md"))
    assert len(figures) >= 3
    for description, path in figures:
        assert len(description) > 30 and path.startswith("solution-figures/")
        assert "<svg" in read_text(f"out/{path}")


def test_the_workbook_has_text_cells_and_is_graded():
    roster = write_file("r.csv", "Name,Email\n=1+1,ada@example.edu")
    run_export("--roster", roster, "--kind", "orthogonal", "--count", 1)
    (path,) = Path("out/students").glob("*/answers.xlsx")
    (solved,) = run_srmdrill("solve", "out", "--json").json["problems"]
    workbook = openpyxl.load_workbook(path)
    sheet = workbook.active
    assert (sheet["B2"].value, sheet["B2"].data_type) == ("=1+1", "s")
    answer_cells = {part.value: cell for id, part, cell in sheet.rows if id.value == "1"}
    assert {cell.number_format for cell in answer_cells.values()} == {"@"}
    answer_cells["beta"].value = ", ".join(solved["parts"]["beta"])
    workbook.save(path)
    (student,) = run_srmdrill("grade", "out", "--json").json["students"]
    assert (student["id"], student["score"]) == ("ada@example.edu", 1)


def test_every_kind_is_typeset_and_read_back():
    kind_names = list_kind_names()
    options = "--kind", ",".join(kind_names), "--count", len(kind_names), "--seed", 3
    result = run_export(*options, "--pdf")
    assert (result.status, result.stderr) == (0, "")
    pages = extract_pages("out/worksheet.pdf")
    assert all(page.startswith("Name: ...") for page in pages)
    assert len(pages) <= 0.55 * len(kind_names)
    assert run_export("--problems", "out", directory="copy").status == 0
    assert read_text("copy/answers.txt") == read_text("out/answers.txt")


def test_a_group_taller_than_a_page_loses_no_row():
    table = Table(["x"], [[f"row{index}."] for index in range(120)])
    pages = extract_pages(io.BytesIO(render_pdf([Group((Paragraph("Data"), table), 2)], "Ada")))
    assert len(pages) >= 3 and all(page.startswith("Ada") for page in pages)
    assert "row119." in pages[-1]


def test_a_missing_font_is_named():
    assert describe_missing_fonts(["José Łukasz Иван β̂ ≤ “x”"]) == ""
    with patch("srmdrill.rendering.pdf._has_glyphs", str.isascii):
        assert "Noto Sans CJK" in describe_missing_fonts(["山田 花子"])
    # No font has an unassigned code point.
    result = run_export("--roster", write_file("r.txt", "Ada \u0378"), "--count", 1, "--pdf")
    assert result.status == 0 and "no installed font has \u0378" in result.stderr


def test_without_the_pdf_extra_nothing_is_written(tmp_path):
    with patch("srmdrill.rendering.pdf.find_spec", return_value=None):
        result = run_export("--pdf")
    assert result.status == 1 and '".[pdf]"' in result.stderr and not any(tmp_path.iterdir())


def test_the_suggested_command_is_quoted_for_the_shell():
    assert run_export("--count", 1, directory="week 1").stdout.endswith("grade 'week 1'\n")
    with patch("srmdrill.cli.export.sys") as system:
        system.platform = "win32"
        assert run_export("--count", 1, directory="week 2").stdout.endswith('grade "week 2"\n')


@pytest.mark.parametrize("flags", LIMITS)
def test_an_export_past_a_limit_is_refused_before_any_problem_is_generated(flags):
    max_paper_count, max_problem_count, max_total = limits = LIMITS[flags]
    manual = read_text(PROJECT_DIRECTORY / "docs" / "teaching.md")
    assert " | ".join(f"{limit:,}" for limit in limits) in manual
    for paper_count, problem_count, limit in (
        (max_paper_count + 1, 1, max_paper_count),
        (1, max_problem_count + 1, max_problem_count),
        (max_total // 50 + 1, 50, max_total),
    ):
        roster = write_file("r.txt", "\n".join(f"Person {n}" for n in range(paper_count)))
        with patch("srmdrill.classroom.export.exporter.render_class_papers") as render:
            result = run_export("--roster", roster, "--count", problem_count, *flags)
        assert result.status != 0 and str(limit) in result.stderr.replace(",", "")
        assert not render.called and not Path("out").exists()
