"""Renders the files of one paper."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
lazy import zipfile

from srmdrill.classroom.export import pages
from srmdrill.classroom.export.answer_sheets import format_blank_sheet, render_blank_workbook
from srmdrill.classroom.export.export_options import PageStyle
from srmdrill.classroom.export.fragments import (
    Fragment,
    RenderedProblem,
    insert_figure_paths,
    join_fragments,
    join_item_lists,
    render_fragment,
)
from srmdrill.classroom.export.pages import Cover
from srmdrill.core.problem import Problem
from srmdrill.document.blocks import Heading
lazy from srmdrill.generation.lessons import write_formula_sheet
lazy from srmdrill.rendering.pdf import render_pdf

# Contents by relative POSIX path.
type Files = dict[str, bytes]


class PaperFiles(NamedTuple):
    # What the student gets.
    handout: Files
    solutions: Files


def render_paper(
    rendered: Sequence[RenderedProblem], problems: Iterable[Problem], cover: Cover, style: PageStyle
) -> PaperFiles:
    """`problems` are those of `rendered`, and are only consumed for a formula sheet."""
    sheets = {
        "answers.txt": format_blank_sheet(rendered, cover).encode(),
        "answers.xlsx": render_blank_workbook(rendered, cover),
    }
    has_only_options = all(problem.has_options for problem in rendered)
    opening = pages.write_worksheet_opening(cover, style.instructions, has_only_options)
    worksheet = [render_fragment(opening, style), *[problem.question for problem in rendered]]
    solutions = [
        render_fragment(pages.write_solutions_opening(cover), style),
        join_item_lists([problem.key for problem in rendered]),
        *[problem.solution for problem in rendered],
    ]
    handout = _assemble_files("worksheet", worksheet, cover.format_page_header(is_handout=True))
    if style.has_formula_sheet:
        blocks = [Heading("Formula sheet", 1), *write_formula_sheet(problems)]
        handout |= _assemble_files("formulas", [render_fragment(blocks, style)], "Formula sheet")
    page_header = cover.format_page_header(is_handout=False)
    return PaperFiles(
        handout | sheets, _assemble_files("solutions", solutions, page_header, "solution-figures")
    )


def _assemble_files(
    stem: str, fragments: Sequence[Fragment], page_header: str, figure_directory: str = "figures"
) -> Files:
    markdown, svgs, pdf_blocks = join_fragments(fragments)
    figures = {f"{figure_directory}/figure-{stem}-{n}.svg": svg for n, svg in enumerate(svgs, 1)}
    files = {f"{stem}.md": insert_figure_paths(markdown, figures), **figures}
    if pdf_blocks:
        files[f"{stem}.pdf"] = render_pdf(pdf_blocks, page_header)
    return files


def create_zip_archive(files: Mapping[str, bytes]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            # A ZipInfo has a fixed date, so that a seed determines every byte.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return output.getvalue()
