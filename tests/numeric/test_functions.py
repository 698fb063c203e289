import pytest

from srmdrill.numeric.functions import compute_power
from srmdrill.numeric.scalars import Rational


@pytest.mark.parametrize("base", [-1, 0, 1])
@pytest.mark.parametrize("exponent", [0, 1, 2, 3, 10**25, 10**25 + 1])
def test_a_power_of_a_unit_or_zero_has_no_exponent_limit(base, exponent):
    assert compute_power(Rational(base), Rational(exponent)) == base**exponent
