"""No kind can be passed without reading the question."""

from random import Random

import pytest

from srmdrill.core.multiple_choice import OPTION_COUNT
from srmdrill.core.sampling import SampleRejectedError
from srmdrill.generation.distractors import add_options
from srmdrill.generation.registry import list_kind_names
from tests.guessing import (
    assert_rates_at_most,
    compute_fixed_answer_scores,
    compute_rule_rates,
    sample_problems,
)

PROBLEM_COUNT = 500


@pytest.fixture(scope="module", params=list_kind_names())
def problems(request):
    return sample_problems(request.param, PROBLEM_COUNT)


def test_no_rule_picks_the_key_from_the_options(problems):
    rng, posed = Random(1), []
    for index, problem in enumerate(problems):
        try:
            posed.append(
                problem if problem.has_options else add_options(rng, problem, index % OPTION_COUNT)
            )
        except SampleRejectedError:
            pytest.fail(f"no part has {OPTION_COUNT} possible answers in {problem.table}")
    assert_rates_at_most(compute_rule_rates(posed), 0.30)


def test_no_fixed_answer_scores_well(problems):
    assert_rates_at_most(compute_fixed_answer_scores(problems), 0.35)
