"""Every key agrees with its kind's oracle in tests/oracles, which uses no code from srmdrill.

An oracle's `compute_expected(parameters, claimed)` gets a stored table, with numbers as Fractions,
and returns each part as `solve --json` numbers it: a Fraction (compared exactly) or a float, a list
of those, a set or list of one-based indices, a bool, or a label. `claimed` is the key in the same
form. It is only for an oracle that checks a value because it has no direct route to it.
"""

from fractions import Fraction
from importlib import import_module

import pytest

from srmdrill.core.response_types import (
    IndexSetType,
    LabelType,
    LoadingsType,
    OptionType,
    PartitionType,
)
from srmdrill.generation.registry import get_topic, list_kind_names
from tests.topics.samples import read_stored_table, sample_problems


def convert_numbers(value):
    if isinstance(value, list):
        return [convert_numbers(entry) for entry in value]
    try:
        return value if isinstance(value, bool | dict) else Fraction(value)
    except ValueError:
        return value


def convert_part(part, value):
    encoded = part.response_type.encode_value(value)
    if isinstance(part.response_type, IndexSetType):
        return set(map(int, encoded))
    return (
        encoded
        if isinstance(part.response_type, LabelType | OptionType)
        else convert_numbers(encoded)
    )


def are_equal(claimed, expected):
    if isinstance(claimed, list):
        return len(claimed) == len(expected) and all(map(are_equal, claimed, expected, strict=True))
    if isinstance(expected, float):
        return float(claimed) == pytest.approx(expected, rel=1e-7, abs=1e-9)
    return claimed == expected


def list_equivalents(part, claimed, expected):
    if isinstance(part.response_type, LoadingsType):
        return [claimed, [-entry for entry in claimed]]
    if isinstance(part.response_type, PartitionType):
        names = dict(zip(claimed, expected, strict=True))
        return [[names[label] for label in claimed]] * (len(set(names.values())) == len(names))
    return [claimed]


@pytest.mark.parametrize("kind", list_kind_names())
def test_keys_agree_with_the_oracle(kind):
    module = f"tests.oracles.{get_topic(kind).name}.{kind}".replace("-", "_")
    if kind.endswith("-concept"):
        module = "tests.oracles.concept"
    compute_expected = import_module(module).compute_expected
    for problem in sample_problems(kind, 60):
        claimed = {
            name: convert_part(part, problem.key[name]) for name, part in problem.parts.items()
        }
        table = read_stored_table(problem)
        expected = compute_expected(
            {key: convert_numbers(value) for key, value in table.items()}, claimed
        )
        for name, part in problem.parts.items():
            equivalents = list_equivalents(part, claimed[name], expected[name])
            assert any(are_equal(value, expected[name]) for value in equivalents), (
                name,
                claimed[name],
                expected[name],
                table,
            )
