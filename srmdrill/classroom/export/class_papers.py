"""Gives each student of a class a paper, which depends on their identity and not on the roster."""

from collections.abc import Generator, Sequence
from functools import partial
from typing import NamedTuple

from srmdrill.classroom.export.export_options import ExportOptions
from srmdrill.classroom.export.fragments import render_batch
from srmdrill.classroom.export.pages import Cover, choose_title
from srmdrill.classroom.export.paper_files import PaperFiles, render_paper
from srmdrill.classroom.export.papers import generate_paper
from srmdrill.classroom.export.roster_merge import Assignment
from srmdrill.classroom.worker_pool import map_in_workers
from srmdrill.generation.registry import build_problem
from srmdrill.storage.problem_writer import format_student_table


class _PoolSizes(NamedTuple):
    problems_per_task: int
    max_worker_count: int
    # Below this, spawning processes takes longer than it saves.
    min_spawn_problem_count: int


_POOL = _PoolSizes(50, 4, 1000)
# Each worker that typesets can take 400 MB.
_PDF_POOL = _PoolSizes(20, 2, 100)


class ClassPaper(NamedTuple):
    files: PaperFiles
    # The student's section of the problem file.
    toml_text: str
    # Equal for two papers that have the same problems.
    fingerprint: str


def render_class_papers(
    assignments: Sequence[Assignment], options: ExportOptions, set_id: str
) -> Generator[ClassPaper]:
    """In the order of `assignments`. A large class is shared among worker processes."""
    render = partial(_render_class_paper, options=options, set_id=set_id)
    pool = _PDF_POOL if options.style.has_pdf else _POOL
    chunk_size = max(1, pool.problems_per_task // options.problem_count)
    allows_spawn = len(assignments) * options.problem_count >= pool.min_spawn_problem_count
    return map_in_workers(render, assignments, chunk_size, pool.max_worker_count, allows_spawn)


def _render_class_paper(assignment: Assignment, options: ExportOptions, set_id: str) -> ClassPaper:
    student, label, stored_problems = assignment
    problems = [build_problem(id, table) for _, id, table in stored_problems]
    problems = problems or generate_paper(options, student.paper_key)
    rendered = render_batch(problems, options.style, label)
    title = options.style.title or choose_title(problem.topic_name for problem in rendered)
    return ClassPaper(
        render_paper(rendered, problems, Cover(title, set_id, student), options.style),
        format_student_table(student, label) + "".join([p.toml_text for p in rendered]),
        repr([problem.form.get_identity() for problem in problems]),
    )
