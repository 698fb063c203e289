"""The forms that complete R's summary of a principal components analysis."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from srmdrill.core.form import ProblemForm, Setting
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, PROBABILITY
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Preformatted
from srmdrill.document.prose import format_count
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.linear_algebra import compute_dot_product
from srmdrill.numeric.scalars import Rational, Real, Vector, has_decimal_places
from srmdrill.topics import r_output
from srmdrill.topics.unsupervised.shared import variance_formulas as formulas
from srmdrill.topics.unsupervised.shared.settings import COMPONENT_SETTINGS

TOTAL_PART = Part("total", "Calculate the total variance.", t"`V`", NONNEGATIVE)
_DEVIATION_ROW = "Standard deviation"


def describe_analysis(setting: Setting, count: int, noun: str = "variable") -> str:
    variables = f"{format_count(count, noun)}, recorded for a sample of {setting.observations}"
    return f"Principal components analysis is applied to {variables}."


def build_proportion_part(component: int, role: Role = Role.WORKING) -> Part:
    prompt = f"Calculate the proportion of variance that component {component} explains."
    return Part("proportion", prompt, t"`PVE[{component - 1}]`", PROBABILITY, role)


def _pad_cell(cell: Real | None) -> r_output.Cell:
    return format_fixed(cell, 2) if cell is not None and has_decimal_places(cell, 2) else cell


def _write_summary(rows: Mapping[str, Sequence[Real | None]]) -> Preformatted:
    padded = [list(map(_pad_cell, row)) for row in rows.values()]
    columns = {f"PC{m}": cells for m, cells in enumerate(zip(*padded, strict=True), 1)}
    table = r_output.format_table(list(rows), columns)
    return r_output.write_r_output(["Importance of components:", *table])


class MissingDeviation(ProblemForm):
    settings = COMPONENT_SETTINGS

    other_sd: Vector = declare_parameter(
        "the standard deviations of all but one component of standardized variables",
        symbol="s",
        ge=0,
    )
    component: int = declare_parameter("the component whose standard deviation is missing", ge=1)

    @property
    def variable_count(self) -> int:
        return len(self.other_sd) + 1

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.component > self.variable_count:
            raise InputError(f"component must be at most {self.variable_count}.")
        if compute_dot_product(self.other_sd, self.other_sd) > self.variable_count:
            raise InputError(
                f"other_sd has squares that add up to more than {self.variable_count}."
            )

    def list_parts(self) -> list[Part]:
        prompt = f"Calculate the variance of component {self.component}."
        variance = Part("variance", prompt, t"`lambda[{self.component - 1}]`", NONNEGATIVE)
        return [variance, build_proportion_part(self.component, Role.FINAL)]

    def write_statement(self) -> list[Block]:
        cells: list[Real | None] = list(self.other_sd)
        cells.insert(self.component - 1, None)
        analysis = describe_analysis(self.setting, len(cells), "standardized variable")
        introduction = Paragraph(f"{analysis} One value is missing from R’s output:")
        return [introduction, _write_summary({_DEVIATION_ROW: cells})]

    def compute_solution(self, trace: Trace) -> None:
        trace.set_variables(m=self.component - 1, p=self.variable_count)
        trace.apply_formula(formulas.REMAINING_VARIANCE, "variance")
        trace.apply_formula(formulas.STANDARDIZED_PROPORTION, "proportion")


class FromCumulative(ProblemForm):
    settings = COMPONENT_SETTINGS

    first_sd: Rational = declare_parameter(
        "the first component’s standard deviation", symbol="s_1", gt=0
    )
    cumulative: Vector = declare_parameter(
        "the cumulative proportion of every component", symbol="C", gt=0, le=1, min_length=2
    )
    component: int = declare_parameter("the component whose standard deviation is asked for", ge=2)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.component > len(self.cumulative):
            raise InputError(f"component must be at most {len(self.cumulative)}.")
        if self.cumulative[-1] != 1 or any(a > b for a, b in pairwise(self.cumulative)):
            raise InputError("cumulative must never decrease, and must end at 1.")

    def list_parts(self) -> list[Part]:
        prompt = f"Calculate the standard deviation of component {self.component}."
        deviation = Part("sd", prompt, t"`s[{self.component - 1}]`", NONNEGATIVE, Role.FINAL)
        return [TOTAL_PART, build_proportion_part(self.component), deviation]

    def write_statement(self) -> list[Block]:
        count = len(self.cumulative)
        analysis = describe_analysis(self.setting, count, "unscaled variable")
        rows: dict[str, list[Real | None]] = {
            _DEVIATION_ROW: [self.first_sd, *[None] * (count - 1)],
            "Cumulative Proportion": list(self.cumulative),
        }
        return [Paragraph(f"{analysis} Part of R’s output is missing:"), _write_summary(rows)]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(formulas.TOTAL_FROM_FIRST, "total", C_1=self.cumulative[0])
        trace.apply_formula(formulas.INCREMENT, "proportion", m=self.component - 1)
        trace.apply_formula(formulas.DEVIATION, "sd")
