import pytest

from srmdrill.generation.registry import list_kind_names
from tests.support import generate_paper


@pytest.mark.parametrize("kind_name", list_kind_names())
def test_shortened_runs_agree_with_whole_ones(kind_name):
    for problem in generate_paper(kind_name, 6):
        for name, part in problem.parts.items():
            key = problem.key[name]
            changing = {
                misconception
                for misconception in problem.misconceptions
                if problem.compute_outcome(misconception).values.get(name, key) != key
            }
            assert changing <= set(problem.list_misconceptions(part)), (name, problem.table)
            expected = [problem.compute_outcome(m).values.get(name) for m in problem.misconceptions]
            problem.clear_outcomes()
            assert [problem.compute_value(m, part) for m in problem.misconceptions] == expected
