"""Builds a topic's concept kind from its bank."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations, islice, product
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import (
    CONCEPT_KIND_NAME,
    LEVELS,
    ProblemKind,
    Scenario,
    VariantSpec,
    name_concept_kind,
)
from srmdrill.core.misconception import Misconception
from srmdrill.core.sampling import BankExhaustedError
from srmdrill.topics.shared import question_forms
from srmdrill.topics.shared.concept_bank import (
    Curve,
    Fact,
    Ranking,
    Situation,
    get_misconception_id,
    load_concept_bank,
)
from srmdrill.topics.shared.statement_form import Statements

# Of this many samples, the one nearest to the level is used. Filtering would shrink the bank.
_CANDIDATE_COUNT = 3
_MAX_SAMPLE_COUNT = 200
# Each of the exam's five options is the key equally often, and half of the statements are true.
# The last option covers four patterns: those with no true statement or with two.
_TRUTH_PATTERNS = [
    pattern
    for pattern in product((True, False), repeat=3)
    for _ in range(1 + 3 * (sum(pattern) % 2))
]


def _measure_level_distance(spec: VariantSpec, *records: Fact | Situation | Ranking | Curve) -> int:
    return sum(abs(LEVELS.index(record.level) - LEVELS.index(spec.level)) for record in records)


def _sample_near_level[R: Situation | Ranking | Curve](
    rng: Random, spec: VariantSpec, records: Sequence[R]
) -> R:
    if not (unused := [record for record in records if record.stem not in spec.used_content_ids]):
        raise BankExhaustedError
    return min(rng.choices(unused, k=2), key=partial(_measure_level_distance, spec))


@cache
def list_fact_triples(topic_name: str, convention: str = "") -> dict[str, list[tuple[Fact, ...]]]:
    """By fact id, the sets of three that include it, share a theme, and share no group."""
    facts = [
        f
        for f in load_concept_bank(topic_name).facts
        if not f.conventions or convention in f.conventions
    ]
    triples = [
        triple
        for theme in dict.fromkeys(fact.theme for fact in facts)
        for triple in combinations([fact for fact in facts if fact.theme == theme], 3)
        if len(groups := [group for fact in triple for group in fact.groups]) == len(set(groups))
    ]
    by_fact: dict[str, list[tuple[Fact, ...]]] = {}
    for triple in triples:
        for fact in triple:
            by_fact.setdefault(fact.id, []).append(triple)
    return by_fact


def _build_statements(
    rng: Random, spec: VariantSpec, triple: Sequence[Fact], missed: tuple[Fact, bool] | None = None
) -> ParameterTable:
    """The `missed` fact, and the truth of its misjudged statement, returns in its other wording."""
    facts = rng.sample(triple, 3)
    tables: list[ParameterTable] = []
    patterns = [p for p in _TRUTH_PATTERNS if not missed or p[facts.index(missed[0])] != missed[1]]
    for fact, is_true in zip(facts, rng.choice(patterns), strict=True):
        misjudged_truth = missed[1] if missed and fact is missed[0] else is_true
        tables.append(
            {
                "text": fact.true if is_true else fact.false,
                "true": is_true,
                "reason": fact.reason,
                "mistake": get_misconception_id(fact, misjudged_truth),
                "hint": fact.hint,
                "reference": fact.reference,
                "fact": fact.id,
            }
        )
    table: ParameterTable = {
        name: spec.options[name] for name in ("convention",) if name in spec.options
    }
    focus: ParameterTable = {"focus": facts.index(missed[0]) + 1} if missed else {}
    return {**table, "theme": facts[0].theme, **focus, "statements": tables}


def _sample_statements(topic_name: str, rng: Random, spec: VariantSpec) -> ParameterTable:
    triples = list_fact_triples(topic_name, spec.options.get("convention", ""))
    used_ids = spec.used_content_ids
    groups = [group for id, group in triples.items() if id not in used_ids]
    samples = (rng.choice(rng.choice(groups)) for _ in range(_MAX_SAMPLE_COUNT if groups else 0))
    unused = (triple for triple in samples if used_ids.isdisjoint([fact.id for fact in triple]))
    if not (candidates := list(islice(unused, _CANDIDATE_COUNT))):
        raise BankExhaustedError
    return _build_statements(
        rng, spec, min(candidates, key=lambda t: _measure_level_distance(spec, *t))
    )


def _sample_review(
    topic_name: str, rng: Random, spec: VariantSpec, target: Misconception
) -> ParameterTable | None:
    if (missed := load_concept_bank(topic_name).misconceptions.get(target)) is None:
        return None
    groups = list_fact_triples(topic_name, spec.options.get("convention", ""))
    triples = groups.get(missed[0].id)
    return _build_statements(rng, spec, rng.choice(triples), missed) if triples else None


def _copy_texts(record: Situation | Ranking | Curve) -> ParameterTable:
    return {key: getattr(record, key) for key in ("stem", "reason", "hint", "reference")}


def _sample_situation(
    records: Sequence[Situation], rng: Random, spec: VariantSpec
) -> ParameterTable:
    record = _sample_near_level(rng, spec, records)
    options = rng.sample([record.answer, *rng.sample(record.wrong_answers, 4)], 5)
    return {
        "question": "situation",
        **_copy_texts(record),
        "options": options,
        "answer": options.index(record.answer) + 1,
    }


def _sample_ranking(records: Sequence[Ranking], rng: Random, spec: VariantSpec) -> ParameterTable:
    record = _sample_near_level(rng, spec, records)
    indices = rng.sample(
        range(len(record.items)), min(len(record.items), 3 if spec.level == "easy" else 4)
    )
    ranks = [sorted(indices).index(index) + 1 for index in indices]
    return {
        "question": "ranking",
        **_copy_texts(record),
        "items": [record.items[i] for i in indices],
        "ranks": ranks,
    }


def _sample_curve(records: Sequence[Curve], rng: Random, spec: VariantSpec) -> ParameterTable:
    record = _sample_near_level(rng, spec, records)
    shapes = rng.sample(list(question_forms.SHAPES), 5)
    return {
        "question": "curve",
        **_copy_texts(record),
        "x_label": record.x_label,
        "shapes": shapes,
        "shape": record.shape,
    }


def build_concept_kind(
    topic_name: str,
    reference: str,
    forms: Sequence[type[ProblemForm]] = (Statements,),
    scenarios: Sequence[Scenario] = (),
) -> ProblemKind:
    """`forms` starts with the form for three statements. `scenarios` sample the others."""
    bank, all_forms = load_concept_bank(topic_name), list(forms)
    all_scenarios = [
        Scenario("statements", partial(_sample_statements, topic_name), weight=9),
        *scenarios,
    ]
    for name, form, records, sample in (
        (
            "situation",
            question_forms.Suitability,
            bank.situations,
            partial(_sample_situation, bank.situations),
        ),
        ("ranking", question_forms.Ranking, bank.rankings, partial(_sample_ranking, bank.rankings)),
        ("curve", question_forms.CurveChoice, bank.curves, partial(_sample_curve, bank.curves)),
    ):
        if records:
            all_forms.append(form)
            all_scenarios.append(Scenario(name, sample))
    name = name_concept_kind(topic_name)
    return ProblemKind(
        name=name,
        summary="Judge statements, choose methods and read pictures: no arithmetic.",
        reference=reference,
        forms=tuple(all_forms),
        scenarios=tuple(all_scenarios),
        sizes=((3,), (3,), (3,)),
        weight=2,
        stored_keys=frozendict(kind=CONCEPT_KIND_NAME, topic=topic_name),
        sample_for_target=partial(_sample_review, topic_name),
    )
