import pytest
from scipy import stats

from srmdrill.core.statistical_tables import UPPER_TAIL_AREAS
from srmdrill.numeric import tables
from srmdrill.numeric.scalars import Rational
from tests.support import run_srmdrill


@pytest.mark.parametrize("df", [1, 2, 3, 4, 9, 20, 31, 120, 501])
def test_quantiles_agree_with_scipy(df):
    for area in UPPER_TAIL_AREAS:
        assert float(tables.look_up_t_quantile(1 - area, df)) == round(
            stats.t.isf(float(area), df), 3
        )
        assert float(tables.look_up_chi_square_quantile(1 - area, df)) == round(
            stats.chi2.isf(float(area), df), 3
        )


def test_the_normal_table_agrees_with_scipy():
    for hundredths in range(-350, 351):
        assert float(tables.look_up_normal_probability(Rational(hundredths, 100))) == round(
            stats.norm.cdf(hundredths / 100), 4
        )
    assert tables.look_up_normal_quantile(Rational(1, 40)) == Rational("-1.96")


def test_the_command_shows_them():
    assert "20 1.325 1.725 2.086 2.528 2.845" in run_srmdrill("tables", "t").text
    assert all(value in run_srmdrill("tables").text for value in ("0.9750", "2.086", "3.841"))
