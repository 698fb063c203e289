"""Shares one paper among worker processes. The result does not depend on how many there are."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import closing
from functools import partial
from itertools import batched
from random import Random

from srmdrill.classroom.export.export_options import ExportOptions, PageStyle
from srmdrill.classroom.export.fragments import RenderedProblem, render_batch
from srmdrill.classroom.worker_pool import map_in_workers
from srmdrill.core.kind import Scenario, VariantSpec
from srmdrill.core.problem import Problem
from srmdrill.generation.generator import ProblemGenerator, get_identity, plan_seeded_paper
from srmdrill.rendering.progress_bar import track_progress

# Up to this count, one generator samples every problem, as it does for `practice --seed`.
_MAX_SEQUENTIAL_COUNT = 500
_BATCH_SIZE = 100
_MAX_WORKER_COUNT = 4

# Problem numbers, each with its specification.
type _Batch = tuple[tuple[int, VariantSpec], ...]


def render_problems(problems: Sequence[Problem], style: PageStyle) -> list[RenderedProblem]:
    # A PDF needs blocks, which cannot be pickled.
    max_worker_count = 1 if style.has_pdf else _MAX_WORKER_COUNT
    batches = list(batched(problems, _BATCH_SIZE // 2, strict=False))
    results = map_in_workers(partial(render_batch, style=style), batches, 1, max_worker_count)
    progress = track_progress(batches, "Writing solutions")
    return [problem for batch, _ in zip(results, progress, strict=True) for problem in batch]


def render_seeded_paper(options: ExportOptions) -> list[RenderedProblem]:
    """A long paper is sampled in batches. A problem that an earlier batch has is sampled again."""
    specs, generator = plan_seeded_paper(
        options.seed or 0, options.selection, options.problem_count
    )
    if len(specs) <= _MAX_SEQUENTIAL_COUNT:
        problems = list(generator.generate_paper(track_progress(specs, "Writing problems")))
        return render_problems(problems, options.style)
    batches, paper = _split_plan(specs), {}
    render = partial(_generate_batch, options=options)
    with closing(map_in_workers(render, batches, 1, _MAX_WORKER_COUNT)) as results:
        for batch in track_progress(batches, "Writing problems"):
            for (number, spec), (identity, rendered) in zip(batch, next(results), strict=True):
                if generator.claim_identity(identity):
                    paper[number] = rendered
                else:
                    replacement = generator.generate_problem(str(number), spec)
                    (paper[number],) = render_batch([replacement], options.style)
    return [paper[number] for number in sorted(paper)]


def _split_plan(specs: Sequence[VariantSpec]) -> list[_Batch]:
    """By scenario, so that a batch rotates its bank of items and rarely overlaps another batch."""
    groups = defaultdict[Scenario, list[tuple[int, VariantSpec]]](list)
    for number, spec in enumerate(specs, 1):
        groups[spec.scenario].append((number, spec))
    batches = [b for group in groups.values() for b in batched(group, _BATCH_SIZE, strict=False)]
    # With the smallest last, the workers finish together.
    return sorted(batches, key=len, reverse=True)


def _generate_batch(
    batch: _Batch, options: ExportOptions
) -> list[tuple[Hashable, RenderedProblem]]:
    generator = ProblemGenerator(Random(f"{options.seed} batch {batch[0][0]}"), options.selection)
    problems = [generator.generate_problem(str(number), spec) for number, spec in batch]
    return list(
        zip(map(get_identity, problems), render_batch(problems, options.style), strict=True)
    )
