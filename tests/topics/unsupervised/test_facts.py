"""Computation confirms each true statement about unsupervised learning, and refutes its pair."""

import pytest

from tests.topics.fact_support import FactChecks
from tests.topics.unsupervised import clustering_checks, component_checks

CHECKS = FactChecks(component_checks.CHECKS | clustering_checks.CHECKS)


@pytest.mark.parametrize("fact_id", CHECKS)
def test_only_the_true_statement_holds(fact_id):
    assert CHECKS.run_check(fact_id) == (True, False)


def test_every_check_names_a_fact():
    assert not CHECKS.find_unknown_ids("unsupervised")
