import itertools
import random
import time

import pytest

from srmdrill.core.response_types import (
    BooleanType,
    IndexSetType,
    LabelType,
    NumberType,
    OptionType,
    OrderType,
    PartitionType,
    get_entries,
)
from srmdrill.document.prose import format_plain
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.scalars import TEN, Rational
from srmdrill.parsing.response import MAX_LENGTH, parse_response
from tests.parsing import examples as parts
from tests.parsing.examples import NUMBER, PAIR, PARTS

FRAGMENTS = [
    *"0129.,;:/()[]{}|^*-+=% e\\_$<>≤±½²₁β√·…'!#",
    *r"or so since as is not and to \frac max ln log exp pi b1 yes i a zero only".split(),
    *(" or ", " so ", " since ", ", ", " = ", "\u0305", "1,200", "1e300", "\n"),
]
ONE_PART_PER_TYPE = [
    NUMBER,
    parts.LIMITS,
    parts.ZERO,
    parts.ZEROS,
    parts.ORDER,
    parts.CLUSTERS,
    parts.MODEL,
    parts.CHOICE,
]


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("0.4 * oops", ["After “0.4 *”", "expected a number", "“oops”"]),
        ("1,200", ["1.2", "1200"]),
        ("3-Feb", ["date", "spreadsheet"]),
        ("log(2)", ["“ln”", "“log10”"]),
        ("0.2 because 0.4", ["“0.4”", "second answer"]),
        ("1/0", ["divides by zero"]),
        ("0.2\x1b[2J", ["U+001B"]),
        ("1" * 5001, ["limit of 5000"]),
        ("1" * 1001, ["limit of 1000"]),
        ("1e999999999", ["limit of 300"]),
        ("(10^300)^5", ["limit of 300"]),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_error_names_the_cause(text, phrases):
    error = parse_response(text, NUMBER).error
    assert all(phrase in error for phrase in phrases), error


@pytest.mark.parametrize("text", ["#NAME?", "#DIV/0!", "#N/A", "#VALUE!", "#####", "Err:502"])
def test_spreadsheet_error_is_named_for_every_type(text):
    for part in ONE_PART_PER_TYPE:
        assert "spreadsheet error" in parse_response(text, part).error


@pytest.mark.parametrize("opener", ["(", "-(-", "abs(", "sqrt(", "1^(", "(1)^("])
def test_nesting_is_accepted_up_to_the_limit(opener):
    assert parse_response(opener * 30 + "1" + ")" * 30, NUMBER).value == 1
    assert "limit of 30" in parse_response(opener * 31 + "1" + ")" * 31, NUMBER).error


def sample_number(generator):
    value = Rational(generator.randint(-999, 999), generator.choice([1, 3, 7, 8, 100, 1013]))
    value *= TEN ** generator.randint(-6, 7)
    return compute_square_root(abs(value)) if generator.random() < 0.2 else value


def list_sample_values(response_type):
    generator = random.Random(1)
    indices = range(len(getattr(response_type, "labels", ())))
    match response_type:
        case NumberType():
            return [sample_number(generator) for _ in range(60)]
        case BooleanType():
            return [False, True]
        case OptionType(options):
            return range(len(options))
        case LabelType():
            return indices
        case OrderType():
            return itertools.permutations(indices)
        case PartitionType():
            return itertools.product(range(3), repeat=len(indices))
        case IndexSetType():
            return {frozenset(), *map(frozenset, itertools.product(indices, repeat=3))}
    return [tuple(sample_number(generator) for _ in indices) for _ in range(40)]


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_every_printed_value_is_read_back(part):
    response_type = part.response_type
    for value in list_sample_values(response_type):
        for format_prose in (response_type.format_value, response_type.format_answer):
            text = format_plain(format_prose(value))
            result = parse_response(text, part)
            assert not result.error, text
            assert part.accepts(result.value, value), text


@pytest.mark.parametrize("text", ["0", "-0", "-.5", "12500", "0.0385", "-5/6", "10/4", "0/3"])
def test_fast_path_agrees_with_the_grammar(text):
    for part, response in ((NUMBER, text), (PAIR, f"({text}, 1)"), (PAIR, f"{text},2.5")):
        assert parse_response(response, part) == parse_response(f"= {response}", part)


def test_random_text_gives_a_printable_value_or_an_error():
    generator = random.Random(1)
    for _ in range(2500):
        pieces = generator.choices(FRAGMENTS, k=generator.randint(0, 9))
        if generator.random() < 0.2:
            pieces.insert(1, chr(generator.randrange(0x3000)))
        for part in generator.sample(PARTS, 4):
            result = parse_response("".join(pieces), part)
            assert result.error.isprintable()
            assert result.error or format_plain(part.response_type.format_value(result.value))
            if result.decimal_flags:
                assert {type(entry) for entry in get_entries(result.value)} == {Rational}


@pytest.mark.parametrize(
    "piece",
    [
        *"1(√ a$=",
        *"1, 1/ 9* 9^ (1) (1)^ ab_ 1.1 \\frac{ a=".split(),
        "1 ",
        "a as ",
        "ln 2 ",
        "1 so ",
        "1 or ",
    ],
)
def test_longest_responses_are_parsed_quickly(piece):
    body = piece * ((MAX_LENGTH - 10) // len(piece))
    for text, part in itertools.product((f"{body}1", f"1 since {body}\u0305"), ONE_PART_PER_TYPE):
        start = time.process_time()
        result = parse_response(text, part)
        assert time.process_time() - start < 0.5
        assert result.error or result.value is not None
