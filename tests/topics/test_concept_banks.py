"""The banks are large enough, and their wording does not predict the truth."""

import re
from collections import Counter
from random import Random
from statistics import mean

import pytest

from srmdrill.core.kind import name_concept_kind
from srmdrill.generation.generator import ProblemGenerator
from srmdrill.generation.planning import Selection, list_variant_specs
from srmdrill.generation.registry import find_misconception, list_topics
from srmdrill.topics.shared.concept_bank import get_misconception_id, load_concept_bank
from tests.support import generate_paper

MIN_FACT_COUNTS = {
    "learning": 25,
    "regression": 50,
    "selection": 20,
    "shrinkage": 20,
    "glm": 35,
    "time-series": 35,
    "trees": 50,
    "unsupervised": 35,
}
FACTS = [fact for topic in list_topics() for fact in load_concept_bank(topic).facts]


def count_words(statements):
    return Counter(word for text in statements for word in set(re.findall(r"\w+", text.lower())))


def test_each_topic_has_enough_distinct_facts():
    assert all(len(load_concept_bank(t).facts) >= MIN_FACT_COUNTS[t] for t in list_topics())
    assert len({fact.id for fact in FACTS}) == len(FACTS)
    assert len({text for fact in FACTS for text in (fact.true, fact.false)}) == 2 * len(FACTS)


def test_no_common_word_predicts_the_truth():
    true, false = count_words(f.true for f in FACTS), count_words(f.false for f in FACTS)
    shares = {word: true[word] / count for word, count in (true + false).items() if count >= 20}
    assert len(shares) > 100
    assert {word: share for word, share in shares.items() if not 0.25 <= share <= 0.75} == {}


def test_length_does_not_predict_the_truth():
    """The probability that a random true statement is longer than a random false one."""
    area = mean(
        (len(a.true) > len(b.false)) + (len(a.true) == len(b.false)) / 2
        for a in FACTS
        for b in FACTS
    )
    assert area == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("topic", list_topics())
def test_a_question_has_one_theme_and_a_paper_repeats_no_fact(topic):
    facts = {fact.id: fact for fact in load_concept_bank(topic).facts}
    problems = generate_paper("concept", 6, has_options=True, topic=topic)
    triples = [[facts[s["fact"]] for s in p.table.get("statements", ())] for p in problems]
    for triple in filter(None, triples):
        groups = [group for fact in triple for group in fact.groups]
        assert len({fact.theme for fact in triple}) == 1
        assert len(groups) == len(set(groups))
    used = [fact.id for triple in triples for fact in triple]
    assert used
    assert len(used) == len(set(used))
    assert all(problem.table["topic"] == topic for problem in problems)


@pytest.mark.parametrize("topic", list_topics())
@pytest.mark.parametrize("has_options", [False, True])
def test_a_missed_fact_returns_in_its_other_wording(topic, has_options):
    name, rng = name_concept_kind(topic), Random(1)
    for fact in load_concept_bank(topic).facts:
        options = frozendict(convention=fact.conventions[0]) if fact.conventions else frozendict()
        generator = ProblemGenerator(rng, Selection((name,), has_options=has_options))
        was_true = rng.random() < 0.5
        target = find_misconception(get_misconception_id(fact, was_true), name)
        spec = list_variant_specs(name, "medium", options)[0]
        table = generator.sample_problem("1", spec, target).table
        focused = table["statements"][table["focus"] - 1]
        assert (focused["text"], focused["hint"]) == (
            fact.false if was_true else fact.true,
            fact.hint,
        )
