from functools import cache
from itertools import combinations
from random import Random

import pytest

from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import ProblemKind
from srmdrill.core.misconception import define_misconception
from srmdrill.core.multiple_choice import OPTION_COUNT, OPTION_KEYS, MultipleChoiceProblem
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import (
    BOOLEAN,
    INTERVAL,
    NUMBER,
    PROBABILITY,
    IndexSetType,
    LabelType,
    LoadingsType,
    NumberType,
    OptionType,
    OrderType,
    PartitionType,
    VectorType,
    list_number_labels,
)
from srmdrill.core.sampling import SampleRejectedError, parse_numbers
from srmdrill.core.tolerance import EXACT
from srmdrill.document.prose import compose_prose, format_plain
from srmdrill.errors import InputError
from srmdrill.generation.distractors import add_options
from srmdrill.generation.registry import build_problem
from srmdrill.numeric.functions import compute_exponential, compute_square_root
from srmdrill.numeric.scalars import ONE, TEN, Rational
from tests.guessing import assert_rates_at_most, compute_fixed_answer_scores, compute_rule_rates

MISCONCEPTION = define_misconception("stub", "A stub", "erred", "Do not err.", is_error=False)
MISCONCEPTIONS = [MISCONCEPTION.derive_variant() for _ in range(3)]


class StubForm(ProblemForm):
    """Each row has a part, its key and then its result under each misconception."""

    def __init__(self, rows, pool):
        super().__init__({})
        self.rows, self.pool = rows, pool

    def list_parts(self):
        return [part for part, *_ in self.rows]

    def write_statement(self):
        return []

    def compute_solution(self, trace):
        for part, value, *results in self.rows:
            for misconception, result in zip(MISCONCEPTIONS, results, strict=False):
                value = result if trace.has_misconception(misconception) else value
            trace.record_part(part.name, value)

    def list_possible_answers(self, part_name):
        return list(self.pool) if part_name == self.rows[-1][0].name else []


KIND = ProblemKind(name="stub", summary="", reference="", forms=(StubForm,), scenarios=())


def build_stub(response_type, *values, pool=(), earlier_rows=(), **policies):
    part = Part("answer", "Find it.", "", response_type, Role.FINAL, **policies)
    return Problem("1", KIND, StubForm([*earlier_rows, (part, *values)], pool))


def sample_integer(rng, low, high):
    return Rational(rng.randint(low, high))


def sample_round_number(rng):
    key, n = sample_integer(rng, 2, 60) / rng.choice((4, 10, 20)), rng.randint(7, 30)
    return build_stub(NUMBER, key, key * n / (n - 1), key * 3 / 7, key * key / 3)


def sample_irrational(rng):
    variance = sample_integer(rng, 2, 900) * TEN ** rng.randint(-12, 16)
    key = compute_square_root(variance)
    return build_stub(NUMBER, key, variance, key / compute_square_root(sample_integer(rng, 2, 9)))


def sample_probability(rng):
    odds = compute_exponential(sample_integer(rng, -35, 35) / 10 + Rational(1, 20))
    return build_stub(PROBABILITY, odds / (1 + odds), odds, 1 / (1 + odds))


def sample_count(rng):
    p = sample_integer(rng, 3, 15)
    key = 1 + p * (p + 1) / 2
    return build_stub(NumberType(bounds=(0, None)), key, key - 1, 2**p, p, tolerance=EXACT)


def sample_interval(rng):
    center, se = sample_integer(rng, -90, 300) / 10, sample_integer(rng, 5, 60) / 20
    multipliers = parse_numbers("2.228 1.96 1.812 2.571")
    return build_stub(INTERVAL, *[(center - m * se, center + m * se) for m in multipliers])


def sample_probabilities(rng):
    first, second = (compute_exponential(sample_integer(rng, -15, 15) / 10) for _ in range(2))
    weights = (first, second, ONE), (ONE, first, second), (1 / first, 1 / second, ONE)
    vectors = [tuple(weight / sum(row) for weight in row) for row in weights]
    return build_stub(VectorType(list_number_labels(3), bounds=(0, 1)), *vectors)


def sample_loadings(rng):
    a, b = (sample_integer(rng, 1, 9) * rng.choice((1, -1)) for _ in range(2))
    norm, total = compute_square_root(a * a + b * b), abs(a) + abs(b)
    vectors = (a / norm, b / norm), (b / norm, -a / norm), (a / total, b / total)
    return build_stub(LoadingsType(list_number_labels(2)), *vectors)


def sample_index_set(rng):
    size = rng.randint(3, 6)
    key = frozenset(index for index in range(size) if rng.getrandbits(1))
    named = [key ^ {index} for index in rng.sample(range(size), 3)]
    return build_stub(IndexSetType(list_number_labels(size)), key, *named)


def sample_order(rng):
    size = rng.randint(3, 5)
    key = tuple(rng.sample(range(size), size))
    named = key[::-1], (key[1], key[0], *key[2:])
    return build_stub(OrderType(list_number_labels(size)), key, *named)


def sample_partition(rng):
    key = [0, 0, 1, 1, *rng.choices((0, 1), k=rng.randint(1, 3))]
    rng.shuffle(key)
    moved = rng.sample(range(len(key)), 2)
    named = [tuple(c ^ (i == index) for i, c in enumerate(key)) for index in moved]
    return build_stub(PartitionType(list_number_labels(len(key))), tuple(key), *named)


def sample_label(rng):
    labels = ("age", "income", "region", "vehicle type", "sex", "deductible", "claims")
    return build_stub(LabelType(labels), *rng.sample(range(len(labels)), 3))


def sample_from_pool(rng):
    pool = [Rational(2 * n + 1, 2) for n in sorted(rng.sample(range(1, 30), rng.randint(5, 9)))]
    return build_stub(NUMBER, *rng.sample(pool, 2), pool=pool)


SAMPLERS = [
    *(sample_round_number, sample_irrational, sample_probability, sample_count, sample_interval),
    *(sample_probabilities, sample_loadings, sample_index_set, sample_order, sample_partition),
    *(sample_label, sample_from_pool),
]
each_sampler = pytest.mark.parametrize("sampler", SAMPLERS, ids=lambda sampler: sampler.__name__)


@cache
def pose_samples(sampler, count=100):
    rng = Random(1)
    return [add_options(rng, sampler(rng), index % OPTION_COUNT) for index in range(count)]


def pose_at_each_index(problem):
    rng = Random(1)
    return [add_options(rng, problem, index) for index in [*range(OPTION_COUNT)] * 2]


def list_named_indices(problem):
    outcomes = [problem.compute_outcome(m).values for m in problem.misconceptions]
    return {values["choice"] for values in outcomes if values and values != problem.key}


def list_labels(problem):
    return [format_plain(option) for option in problem.final_part.response_type.options]


def list_fillers(sampler):
    return [
        option
        for problem in pose_samples(sampler)
        for index, option in enumerate(problem.options)
        if index not in list_named_indices(problem)
    ]


@each_sampler
def test_only_the_option_at_key_index_is_correct(sampler):
    for number, problem in enumerate(pose_samples(sampler)):
        part, key, key_index = problem.source_part, problem.source.key["answer"], number % 5
        assert problem.key == {"choice": key_index}
        assert len(set(list_labels(problem))) == OPTION_COUNT
        if problem.options:
            assert [i for i, o in enumerate(problem.options) if part.accepts(o, key)] == [key_index]
            assert all(part.are_distinguishable(*pair) for pair in combinations(problem.options, 2))
        else:
            assert sum(cut <= key for cut in problem.cut_points) == key_index


@each_sampler
def test_stored_options_rebuild_the_problem(sampler):
    for problem in pose_samples(sampler)[:20]:
        table = {key: problem.table[key] for key in OPTION_KEYS if key in problem.table}
        rebuilt = MultipleChoiceProblem(problem.source, table)
        assert (rebuilt.key, list_labels(rebuilt)) == (problem.key, list_labels(problem))


@each_sampler
def test_distractors_come_from_misconceptions(sampler):
    assert sum(bool(list_named_indices(problem)) for problem in pose_samples(sampler)) >= 80


@pytest.mark.parametrize("sampler", [sample_irrational, sample_probability, sample_index_set])
def test_no_rule_picks_the_key(sampler):
    assert_rates_at_most(compute_rule_rates(pose_samples(sampler, 500)), 0.30)


def test_numbers_ascend_and_some_are_ranges():
    problems = pose_samples(sample_irrational)
    assert sum(problem.options == sorted(problem.options) for problem in problems) >= 95
    assert 15 <= sum(bool(problem.cut_points) for problem in problems) <= 45


def test_probabilities_stay_within_their_bounds():
    assert all(0 < value < 1 for value in list_fillers(sample_probability))
    assert all(0 < cut < 1 for p in pose_samples(sample_probability) for cut in p.cut_points)


def test_counts_are_integers():
    assert all(value.denominator == 1 and value > 0 for value in list_fillers(sample_count))


def test_intervals_keep_their_order_and_midpoint():
    for problem in filter(list_named_indices, pose_samples(sample_interval)):
        total = sum(problem.source.key["answer"])
        assert all(low < high and abs(low + high - total) < 0.11 for low, high in problem.options)


def test_probability_vectors_sum_to_one():
    for vector in list_fillers(sample_probabilities):
        assert min(vector) > 0 and abs(sum(vector) - 1) < 0.002


def test_fillers_come_from_the_possible_answers():
    assert all(set(p.options) <= set(p.source.form.pool) for p in pose_samples(sample_from_pool))


@pytest.mark.parametrize(
    "problem",
    [
        build_stub(NUMBER, Rational(0)),
        build_stub(NUMBER, ONE),
        build_stub(NUMBER, TEN**-6, 2 * TEN**-6),
        build_stub(NUMBER, TEN**9 / 7, TEN**300),
        build_stub(NUMBER, Rational(1, 3), Rational(1, 2), tolerance=EXACT),
        build_stub(NumberType(bounds=(0, None)), ONE, Rational(2), tolerance=EXACT),
        build_stub(NumberType(accepts_absolute_value=True), -ONE / 3, ONE / 3, -ONE / 7),
        build_stub(PROBABILITY, ONE, Rational(0)),
        build_stub(PROBABILITY, Rational(0)),
        build_stub(PROBABILITY, Rational(9995, 10000), Rational(1999)),
        build_stub(VectorType(("a",)), (ONE / 4,), (ONE / 8,)),
        build_stub(VectorType(("a", "b")), (Rational(0), Rational(0))),
        build_stub(VectorType(("a", "b")), (TEN**6 / 3, TEN**-6 / 3), (TEN**6 / 7, TEN**-6 / 3)),
        build_stub(PartitionType(list_number_labels(4)), (0, 0, 1, 2)),
        build_stub(OptionType(tuple(map(compose_prose, "vwxyz"))), 3, 1),
    ],
)
def test_an_extreme_key_takes_every_index(problem):
    assert [p.key["choice"] for p in pose_at_each_index(problem)] == [*range(OPTION_COUNT)] * 2


@pytest.mark.parametrize(
    ("response_type", "key", "pool"),
    [
        (BOOLEAN, True, ()),
        (IndexSetType(("1", "2")), frozenset(), ()),
        (LabelType(("red", "blue")), 0, ()),
        (NUMBER, ONE, parse_numbers("1 2 3")),
    ],
)
def test_a_final_part_with_few_answers_yields_to_the_last_suitable_part(response_type, key, pool):
    rows = [
        (Part("first", "Find it."), ONE),
        (Part("second", "Find it."), TEN),
        (Part("third", "Decide.", response_type=BOOLEAN), True),
        (Part("fourth", "Find it.", role=Role.UNASKED), ONE),
    ]
    problem = build_stub(response_type, key, pool=pool, earlier_rows=rows)
    assert add_options(Random(1), problem, 0).table["asks"] == "second"
    with pytest.raises(SampleRejectedError):
        add_options(Random(1), build_stub(response_type, key, pool=pool), 0)


def test_a_problem_with_options_is_unchanged_or_rejected():
    problem = pose_samples(sample_label)[2]
    assert add_options(Random(1), problem, 2) is problem
    with pytest.raises(SampleRejectedError):
        add_options(Random(1), problem, 3)


@pytest.mark.parametrize("kind", ["orthogonal", "path"])
def test_a_tiny_alpha_does_not_overflow(kind):
    problem = build_problem("1", {"kind": kind, "z": [1, 2], "lambda": 1, "alpha": "1e-29"})
    for posed in pose_at_each_index(problem):
        assert build_problem("1", posed.table).key == posed.key


def test_a_misconception_matches_its_rounded_option_but_the_key_needs_three_digits():
    choices = {"choices": ["0.12", "0.25", "0.46", "0.50", "0.75"]}
    problem = MultipleChoiceProblem(build_stub(NUMBER, ONE / 2, Rational(6, 13)), choices)
    assert (problem.key, list_named_indices(problem)) == ({"choice": 3}, {2})
    with pytest.raises(InputError, match="none of the choices"):
        MultipleChoiceProblem(build_stub(NUMBER, Rational(6, 13)), choices)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"choices": [1, 2, 3, 4, 5]}, "none of the choices"),
        ({"choices": ["0.8", "0.8001", 3, 4, 5]}, "taken for each other"),
        ({"choices": ["0.8", 2]}, "needs 5"),
        ({"ranges": [3, 2, 1, 0]}, "must rise"),
    ],
)
def test_unfair_options_are_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        MultipleChoiceProblem(build_stub(NUMBER, Rational(4, 5)), table)


def test_the_rule_check_names_a_revealing_cue():
    rng, problems = Random(1), []
    for _ in range(50):
        choices = rng.sample(["0.123", "0.234", "0.5", "0.678", "0.789"], OPTION_COUNT)
        problems.append(MultipleChoiceProblem(build_stub(NUMBER, ONE / 2), {"choices": choices}))
    rates = compute_rule_rates(problems)
    assert rates["least printed decimals"] == rates["middle value"] == 1
    assert rates["eliminate the least value"] == 0.25
    assert rates["least zero count"] == pytest.approx(0.2)
    with pytest.raises(AssertionError, match=r"100\.0% by the rule 'middle value'"):
        assert_rates_at_most(rates, 0.30)


def test_the_fixed_answer_check_finds_a_frequent_key():
    problems = [build_stub(BOOLEAN, index % 4 > 0) for index in range(100)]
    assert compute_fixed_answer_scores(problems) == {"boolean: yes": 0.75, "boolean: no": 0.25}
