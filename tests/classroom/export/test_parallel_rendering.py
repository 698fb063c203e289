import pickle

import pytest

from srmdrill.classroom.export import parallel_rendering
from srmdrill.classroom.export.export_options import ExportOptions, PageStyle
from srmdrill.classroom.export.fragments import rebuild_problem, render_batch
from srmdrill.generation.generator import get_identity, plan_seeded_paper
from srmdrill.generation.planning import Selection
from srmdrill.generation.registry import list_kind_names
from tests.support import generate_paper


def render_paper(count, selection):
    return parallel_rendering.render_seeded_paper(ExportOptions(1, count, selection, PageStyle()))


def test_paper_of_500_has_the_problems_of_a_practice_session():
    rendered = render_paper(500, Selection(("orthogonal",)))
    expected_tables = [problem.table for problem in generate_paper("orthogonal", 500)]
    assert [rebuild_problem(problem).table for problem in rendered] == expected_tables


def test_long_paper_follows_its_plan_and_has_no_duplicate(monkeypatch):
    # With batches of one, no worker can see a duplicate, and these scenarios have few problems.
    monkeypatch.setattr(parallel_rendering, "_BATCH_SIZE", 1)
    selection = Selection(("orthogonal", "correlated"), level="easy")
    problems = list(map(rebuild_problem, render_paper(1000, selection)))
    specs, _ = plan_seeded_paper(1, selection, 1000)
    assert [problem.id for problem in problems] == [str(number) for number in range(1, 1001)]
    assert [problem.kind.name for problem in problems] == [spec.kind_name for spec in specs]
    assert len(set(map(get_identity, problems))) == 1000


@pytest.mark.parametrize("has_options", [False, True])
@pytest.mark.parametrize("kind_name", list_kind_names())
def test_problem_is_unchanged_by_pickling_and_rebuilding(kind_name, has_options):
    problems = generate_paper(kind_name, 4, has_options=has_options)
    result = list(map(get_identity, problems)), render_batch(problems, PageStyle())
    assert pickle.loads(pickle.dumps(result)) == result
    assert render_batch(list(map(rebuild_problem, result[1])), PageStyle()) == result[1]
