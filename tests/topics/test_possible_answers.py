"""Options that count votes or neighbors are ones that the problem could produce."""

from random import Random

import pytest

from srmdrill.core.multiple_choice import OPTION_COUNT
from srmdrill.generation.distractors import add_options
from srmdrill.numeric.scalars import Rational
from srmdrill.topics.shared.count_vectors import list_count_vectors
from tests.topics.samples import sample_problems


@pytest.mark.parametrize(("kind", "part_name"), [("bagging", "votes"), ("knn", "probabilities")])
def test_every_option_divides_the_total_among_the_classes(kind, part_name):
    rng, checked_count = Random(1), 0
    for index, problem in enumerate(sample_problems(kind, 60)):
        table = add_options(rng, problem, index % OPTION_COUNT).table
        if table.get("asks") != part_name:
            continue
        scale, total = table.get("k", 1), table.get("k") or len(table["probabilities"])
        for option in table["choices"]:
            counts = [float(Rational(entry)) * scale for entry in option]
            assert counts == pytest.approx(list(map(round, counts)), abs=0.01)
            assert sum(map(round, counts)) == total
        checked_count += 1
    assert checked_count >= 5


def test_a_large_total_has_no_pool():
    assert list_count_vectors(2, 2) == [(2, 0), (1, 1), (0, 2)]
    assert list_count_vectors(1000, 1000) == []
