"""The printed tables, whole or as the excerpt that a problem's statement includes."""

from collections.abc import Callable, Iterable

from srmdrill.core.sampling import parse_numbers
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Content
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.scalars import Rational
from srmdrill.numeric.tables import (
    QUANTILE_PLACES,
    look_up_chi_square_quantile,
    look_up_normal_probability,
    look_up_t_quantile,
)

UPPER_TAIL_AREAS = parse_numbers("0.1 0.05 0.025 0.01 0.005")
_DEGREES_OF_FREEDOM = (*range(1, 31), 35, 40, 45, 50, 60, 70, 80, 90, 100, 120)


def _write_quantiles(
    name: str, look_up: Callable[[Rational, int], Rational], dfs: Iterable[int]
) -> list[Block]:
    rows: list[list[Content]] = [
        [df, *(format_fixed(look_up(1 - area, df), QUANTILE_PLACES) for area in UPPER_TAIL_AREAS)]
        for df in dfs
    ]
    caption = f"Critical values of the {name} distribution, by the area in the upper tail:"
    return [Paragraph(caption), Table(["df", *UPPER_TAIL_AREAS], rows)]


def write_t_table(dfs: Iterable[int] = _DEGREES_OF_FREEDOM) -> list[Block]:
    return _write_quantiles("t", look_up_t_quantile, dfs)


def write_chi_square_table(dfs: Iterable[int] = _DEGREES_OF_FREEDOM) -> list[Block]:
    return _write_quantiles("chi-square", look_up_chi_square_quantile, dfs)


def write_normal_table(tenths: Iterable[int] = range(36)) -> list[Block]:
    """A row for each z in `tenths`: 12 gives 1.20 to 1.29."""
    header: list[Content] = [t"`z`", *(f"0.0{digit}" for digit in range(10))]
    rows = [
        [format_fixed(Rational(row, 10), 1)]
        + [
            format_fixed(look_up_normal_probability(Rational(10 * row + digit, 100)), 4)
            for digit in range(10)
        ]
        for row in tenths
    ]
    caption = (
        t"The table gives the standard normal distribution function `Phi(z)`. For a negative "
        t"`z`, use `1 - Phi(-z)`."
    )
    return [Paragraph(caption), Table(header, rows)]


TABLE_WRITERS: dict[str, Callable[[], list[Block]]] = {
    "normal": write_normal_table,
    "t": write_t_table,
    "chi-square": write_chi_square_table,
}
