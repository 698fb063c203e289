"""Model output in the layout of R's `summary` and `anova`.

Each `format_` function returns lines, and `write_r_output` joins them into a block. A number is
printed exactly, because a key is computed from it: round a derived one with `format_fixed` first.
With hand-sized numbers and names of up to 11 characters, the output fits 48 columns.
"""

from collections.abc import Iterable, Mapping, Sequence

from srmdrill.document.blocks import Preformatted
from srmdrill.document.prose import sanitize_text
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import ZERO, Real

# A string is printed as it is, and None is a hidden cell.
type Cell = Real | int | str | None

HIDDEN_CELL = "?"
INTERCEPT_NAME = "(Intercept)"


def write_r_output(*sections: Sequence[str]) -> Preformatted:
    """Puts a blank line between the sections."""
    lines = [line for section in sections if section for line in ("", *section)]
    return Preformatted(tuple(map(sanitize_text, lines[1:])))


def format_cell(cell: Cell) -> str:
    if cell is None:
        return HIDDEN_CELL
    return cell if isinstance(cell, str) else format_number(cell + ZERO)


def hide_cells(cells: Iterable[Cell], *indices: int) -> list[Cell]:
    return [None if index in indices else cell for index, cell in enumerate(cells)]


def _format_column(cells: Sequence[Cell]) -> list[str]:
    """Pads the exact decimals with zeros to the same number of places."""
    texts = list(map(format_cell, cells))
    decimals = {
        index: text.partition(".")
        for index, text in enumerate(texts)
        if not isinstance(cells[index], str) and text.lstrip("-").replace(".", "").isdigit()
    }
    if places := max([len(fraction) for _, _, fraction in decimals.values()], default=0):
        for index, (whole, _, fraction) in decimals.items():
            texts[index] = f"{whole}.{fraction:0<{places}}"
    return texts


def format_table(row_names: Sequence[str], columns: Mapping[str, Sequence[Cell]]) -> list[str]:
    """`columns` maps each heading to a cell for each row."""
    name_width = max(map(len, row_names))
    aligned = [[name.ljust(name_width) for name in ("", *row_names)]]
    for heading, cells in columns.items():
        texts = [heading, *_format_column(cells)]
        width = max(map(len, texts))
        aligned.append([text.rjust(width) for text in texts])
    return [" ".join(row).rstrip() for row in zip(*aligned, strict=True)]


def format_call(response: str, terms: Iterable[str], family: str = "") -> list[str]:
    """A call of `glm` if there is a `family`, such as "poisson(link = log)", or else of `lm`."""
    first, *others = [*terms] or ["1"]
    lines = [f"{'glm' if family else 'lm'}({response} ~ {first}"]
    for term in others:
        if len(lines[-1]) + len(term) > 42:
            lines[-1:] = f"{lines[-1]} +", f"    {term}"
        else:
            lines[-1] += f" + {term}"
    ending = [f"{lines[-1]},", f"    family = {family})"] if family else [f"{lines[-1]})"]
    return ["Call:", *lines[:-1], *ending]


def format_coefficients(
    names: Sequence[str],
    estimates: Sequence[Cell],
    standard_errors: Sequence[Cell] = (),
    statistics: Sequence[Cell] = (),
    statistic_name: str = "t",
) -> list[str]:
    """An empty column is omitted. `statistic_name` is "z" for a GLM with a known dispersion."""
    columns = {
        "Estimate": estimates,
        "Std. Error": standard_errors,
        f"{statistic_name} value": statistics,
    }
    nonempty_columns = {heading: cells for heading, cells in columns.items() if cells}
    return ["Coefficients:", *format_table(names, nonempty_columns)]


def format_anova(
    names: Sequence[str], dfs: Sequence[Cell], sums_of_squares: Sequence[Cell]
) -> list[str]:
    """`names` ends with "Residuals"."""
    columns = {"Df": dfs, "Sum Sq": sums_of_squares}
    return ["Analysis of Variance Table", *format_table(names, columns)]


def format_statistic(label: str, value: Cell, *dfs: Cell) -> list[str]:
    """A summary line, such as "AIC: 210.4" or "F-statistic: 9.1 on 3 and 20 DF"."""
    suffix = f" on {' and '.join(map(format_cell, dfs))} DF" if dfs else ""
    return [f"{label}: {format_cell(value)}{suffix}"]


def format_residual_error(s: Cell, df: Cell) -> list[str]:
    return format_statistic("Residual standard error", s, df)


def format_deviances(
    null_deviance: Cell, null_df: Cell, residual_deviance: Cell, residual_df: Cell
) -> list[str]:
    return [
        *format_statistic("    Null deviance", null_deviance, null_df),
        *format_statistic("Residual deviance", residual_deviance, residual_df),
    ]
