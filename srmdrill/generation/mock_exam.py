"""The shape of the real exam: its topic counts, its share of concept questions, and its levels."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random

from srmdrill.core.kind import LEVELS, Topic, VariantSpec, name_concept_kind
from srmdrill.generation.planning import Selection, list_selected_kinds, sample_variant_spec
from srmdrill.generation.registry import list_kind_names, list_topics

LEVEL_SHARES = frozendict(zip(LEVELS, (0.25, 0.5, 0.25), strict=True))


def count_exam_questions(topic_names: Sequence[str] = ()) -> int:
    return sum(list_topics()[name].exam_question_count for name in topic_names or list_topics())


def apply_exam_options(selection: Selection) -> Selection:
    """The textbook's options apply, unless they contradict those that were given."""
    for topic in list_topics().values():
        options = topic.exam_options | selection.options
        if any(all(options.get(k, v) == v for k, v in s.items()) for s in topic.option_sets):
            selection = selection._replace(options=options)
    return selection


def _weigh_calculations(topic: Topic, kind_names: Sequence[str]) -> dict[str, int]:
    concept_name = name_concept_kind(topic.name)
    return {name: topic.exam_weights.get(name, 1) for name in kind_names if name != concept_name}


@cache
def compute_kind_shares(topic_name: str) -> dict[str, float]:
    """Each kind's expected number of questions in a mock exam."""
    topic = list_topics()[topic_name]
    weights = _weigh_calculations(topic, list_kind_names(topic_name))
    half, total = topic.exam_question_count / 2, sum(weights.values())
    shares = {name: half * weight / total for name, weight in weights.items()}
    return shares | {name_concept_kind(topic_name): half}


def _sample_systematically[T](
    rng: Random, weights: Sequence[tuple[T, float]], count: int
) -> list[T]:
    """Each item comes up its expected number of times, rounded up or down. Equal items adjoin."""
    step = sum(weight for _, weight in weights) / count
    position, items = rng.random() * step, []
    for item, weight in rng.sample(weights, len(weights)):
        position -= weight
        while position < 0:
            items.append(item)
            position += step
    return items


def plan_mock_exam(rng: Random, selection: Selection, count: int) -> list[VariantSpec]:
    """Every second question of the topics is conceptual."""
    topics = [list_topics()[name] for name in selection.topic_names]
    topic_weights = [(topic.name, topic.exam_question_count) for topic in topics]
    topic_names = _sample_systematically(rng, topic_weights, count)
    kind_names = [name_concept_kind(name) for name in topic_names[::2]]
    for name, calculation_count in Counter(topic_names[1::2]).items():
        available = list_selected_kinds(selection._replace(topic_names=(name,)))
        weights = _weigh_calculations(list_topics()[name], available)
        kind_names += _sample_systematically(rng, list(weights.items()), calculation_count)
    levels = _sample_systematically(rng, list(LEVEL_SHARES.items()), count)
    return [
        sample_variant_spec(rng, name, selection.level or level, selection.options)
        for name, level in zip(
            rng.sample(kind_names, count), rng.sample(levels, count), strict=True
        )
    ]
