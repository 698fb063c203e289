import pytest
from hypothesis import given
from hypothesis import strategies as st

from srmdrill.core.tolerance import EXACT, THREE_DIGITS
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.scalars import TEN, Rational, compute_exponent, round_to_digits

KEYS = st.builds(
    lambda digits, exponent, sign: sign * Rational(digits, 10**6) * TEN**exponent,
    st.integers(10**6, 10**7 - 1),
    st.integers(-6, 8),
    st.sampled_from([1, -1]),
)


@given(KEYS, st.integers(3, 8))
def test_three_or_more_significant_digits_are_correct_at_every_scale(key, digit_count):
    assert THREE_DIGITS.accepts(round_to_digits(key, digit_count), key)
    assert not THREE_DIGITS.accepts(-key, key) and not THREE_DIGITS.accepts(0 * key, key)


@given(KEYS, st.integers(-99, 99))
def test_a_wrong_first_digit_passes_only_by_correct_rounding(key, offset):
    value, unit = key + Rational(offset, 10**6), TEN ** compute_exponent(key)
    if int(value / unit) != int(key / unit) and THREE_DIGITS.accepts(value, key):
        assert abs(value - key) <= unit / 200


@given(KEYS)
def test_two_digits_are_at_least_imprecise(key):
    assert THREE_DIGITS.nearly_accepts(round_to_digits(key, 2), key)


@given(KEYS, KEYS)
def test_no_rounding_of_one_distinguishable_value_passes_for_the_other(first, second):
    if THREE_DIGITS.distinguishes(first, second):
        assert not THREE_DIGITS.accepts(round_to_digits(first, 3), second)


@pytest.mark.parametrize(
    ("value", "key", "expected"),
    [
        ("0.13", "3/23", "correct"),
        ("1.83", "11/6", "correct"),
        ("0.0384", "1/26", "correct"),
        ("0.0038", "1/260", "correct"),
        ("1230000", "1234567", "correct"),
        ("0.666", "2/3", "imprecise"),
        ("0.04", "1/26", "imprecise"),
        ("1200000", "1234567", "imprecise"),
        ("0.8", "5/6", "wrong"),
        ("0.0004", "0.0003", "wrong"),
        ("0.0009", "0.001", "wrong"),
        ("0.000002", "0.000001", "wrong"),
        ("1000000", "1234567", "wrong"),
    ],
)
def test_examples(value, key, expected):
    pair = Rational(value), Rational(key)
    verdict = (
        "correct"
        if THREE_DIGITS.accepts(*pair)
        else "imprecise"
        if THREE_DIGITS.nearly_accepts(*pair)
        else "wrong"
    )
    assert verdict == expected


def test_a_count_is_exact():
    assert not EXACT.nearly_accepts(Rational(1020), Rational(1024))
    assert EXACT.accepts(Rational(2), compute_square_root(Rational(2)) ** 2)
