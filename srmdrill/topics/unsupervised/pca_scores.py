"""Principal component scores, from loadings or from a biplot."""

from collections.abc import Sequence
from math import hypot
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NumberType, VectorType
from srmdrill.core.sampling import reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Content, Text
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import compute_dot_product
from srmdrill.numeric.scalars import Rational, Vector, round_to_places
from srmdrill.topics.unsupervised.shared import biplot_form
from srmdrill.topics.unsupervised.shared import score_formulas as formulas
from srmdrill.topics.unsupervised.shared.settings import COMPONENT_SETTINGS

_MAX_VARIABLE_COUNT = 500
SCORE = Part(
    "score", "Calculate the observation’s score on the component.", t"`z`", role=Role.FINAL
)


class ObservationForm(ProblemForm):
    settings = COMPONENT_SETTINGS

    means: Vector = declare_parameter(
        "each variable’s mean", symbol="x_bar", max_length=_MAX_VARIABLE_COUNT
    )
    sd: Vector = declare_parameter(
        "each variable’s standard deviation, if the variables are scaled",
        symbol="s",
        gt=0,
        max_length=_MAX_VARIABLE_COUNT,
        default=(),
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.sd:
            require_length("sd", self.sd, len(self.means))

    @property
    def names(self) -> tuple[str, ...]:
        return biplot_form.list_variable_names(self.setting, len(self.means))

    @property
    def transformation(self) -> str:
        return "standardized" if self.sd else "centered"

    def build_values_part(self) -> Part:
        label = f"the observation’s {self.transformation} values"
        response_type = VectorType(self.names)
        return Part(self.transformation, f"Calculate {label}, in order.", t"`u`", response_type)

    def describe_rounding(self) -> str:
        return ""

    def write_table(self, values: Sequence[Content], loadings: Sequence[Content]) -> list[Block]:
        scaling = "standardized" if self.sd else "centered but not scaled"
        introduction = (
            f"Principal components are computed from a sample of {self.setting.observations}, with "
            f"the variables {scaling}. The table gives one component’s loadings, and the values "
            f"of one observation.{self.describe_rounding()}"
        )
        columns: dict[str, Sequence[Content]] = {
            "Variable": self.names,
            "Mean": self.means,
            "SD": self.sd,
            "Loading": loadings,
            "Value": values,
        }
        columns = {heading: cells for heading, cells in columns.items() if cells}
        return [Paragraph(introduction), Table(columns, zip(*columns.values(), strict=True))]

    def transform_values(self, trace: Trace, count: int, part: str = "") -> None:
        formula = formulas.STANDARDIZATION if self.sd else formulas.CENTERING
        trace.apply_elementwise(formula, count, part)


class ValuesForm(ObservationForm):
    x: Vector = declare_parameter("the observation’s values", max_length=_MAX_VARIABLE_COUNT)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("x", self.x, len(self.means))

    def compute_solution(self, trace: Trace) -> None:
        self.transform_values(trace, len(self.x), self.transformation)
        trace.apply_formula(formulas.SCORE, "score")


class LoadingsForm(ObservationForm):
    loadings: Vector = declare_parameter(
        "one component’s loadings", symbol="phi", max_length=_MAX_VARIABLE_COUNT
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("loadings", self.loadings, len(self.means))

    def describe_rounding(self) -> str:
        is_rounded = compute_dot_product(self.loadings, self.loadings) != 1
        return " The loadings are rounded, so use them as given." * is_rounded


class FromLoadings(ValuesForm, LoadingsForm):
    def list_parts(self) -> list[Part]:
        return [self.build_values_part(), SCORE]

    def write_statement(self) -> list[Block]:
        return self.write_table(self.x, self.loadings)


class MissingLoading(ValuesForm):
    other_loadings: Vector = declare_parameter(
        "the loadings of all but the last variable", symbol="phi"
    )
    sign: Literal["positive", "negative"] = declare_parameter(
        "the sign of the last loading", default="positive"
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("other_loadings", self.other_loadings, len(self.means) - 1)
        if compute_dot_product(self.other_loadings, self.other_loadings) > 1:
            raise InputError("other_loadings has squares that add up to more than 1.")

    def list_parts(self) -> list[Part]:
        label: Text = t"`phi[{len(self.other_loadings)}]`"
        loading = Part(
            "loading", "Calculate the missing loading.", label, NumberType(bounds=(-1, 1))
        )
        return [loading, self.build_values_part(), SCORE]

    def write_statement(self) -> list[Block]:
        table = self.write_table(self.x, [*self.other_loadings, "?"])
        return [*table, Paragraph(f"The missing loading is {self.sign}.")]

    def compute_solution(self, trace: Trace) -> None:
        formula = (
            formulas.POSITIVE_LOADING if self.sign == "positive" else formulas.NEGATIVE_LOADING
        )
        trace.apply_formula(formula, "loading", p=len(self.other_loadings))
        super().compute_solution(trace)


class MissingValue(LoadingsForm):
    other_x: Vector = declare_parameter("the values of all but the last variable", symbol="x")
    score: Rational = declare_parameter("the observation’s score", symbol="z")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("other_x", self.other_x, len(self.means) - 1)
        require_length("sd", self.sd, len(self.means))
        if not self.loadings[-1]:
            raise InputError("loadings ends with 0, so score does not determine the last value.")

    def list_parts(self) -> list[Part]:
        p, value = len(self.other_x), f"value of {self.names[-1]}"
        return [
            Part("standardized", f"Calculate the observation’s standardized {value}.", t"`u[{p}]`"),
            Part(
                "value",
                f"Calculate the observation’s original {value}.",
                t"`x[{p}]`",
                role=Role.FINAL,
            ),
        ]

    def write_statement(self) -> list[Block]:
        score = Paragraph(t"The observation’s score on the component is `z = {self.score}`.")
        return [*self.write_table([*self.other_x, "?"], self.loadings), score]

    def compute_solution(self, trace: Trace) -> None:
        self.transform_values(trace, len(self.other_x))
        trace.apply_formula(formulas.REMAINING_VALUE, "standardized", p=len(self.other_x))
        trace.apply_formula(formulas.ORIGINAL_VALUE, "value")


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name = spec.scenario.name
    # Two standardized variables always have loadings of equal size.
    count = spec.size if name == "centered" else max(spec.size, 3)
    direction = [rng.uniform(0.3, 1) * (sample_sign(rng) if j else 1) for j in range(count)]
    loadings = [Rational(round(100 * entry / hypot(*direction)), 100) for entry in direction]
    means = [rng.randint(40, 65) for _ in range(count)]
    sd = [rng.choice((4, 5, 8, 10, 12, 15)) for _ in range(count)]
    # Each standardized value is a short decimal, and each original value is between 0 and 100.
    steps = [Rational(1, 5 if deviation % 5 == 0 else 4) for deviation in sd]
    values = [step * sample_sign(rng) * rng.randint(1, 9) for step in steps]
    x = [mean + deviation * u for mean, deviation, u in zip(means, sd, values, strict=True)]
    score = compute_dot_product(loadings, values)
    reject_unless(2 * abs(score) >= 1)  # A score near zero would lose its significant digits.
    table: ParameterTable = {"means": means} if name == "centered" else {"means": means, "sd": sd}
    if name == "missing loading":
        sign = "positive" if loadings[-1] > 0 else "negative"
        return {"x": x, **table, "other_loadings": loadings[:-1], "sign": sign}
    if name == "backwards":
        return {
            "other_x": x[:-1],
            **table,
            "loadings": loadings,
            "score": round_to_places(score, 4),
        }
    return {"x": x, **table, "loadings": loadings}


_TARGETS = formulas.NOT_CENTERED, formulas.NOT_SCALED, formulas.LOADINGS_SUM_TO_ONE
KIND = ProblemKind(
    name="pca-scores",
    summary="Calculate principal component scores and loadings, and read a biplot.",
    reference="ISLR 12.2.1, 12.2.2",
    forms=(FromLoadings, MissingLoading, MissingValue, biplot_form.FromBiplot),
    scenarios=(
        Scenario("standardized", sample_parameters, _TARGETS, LEVELS[:2], weight=2),
        Scenario("centered", sample_parameters, _TARGETS, LEVELS[:1]),
        Scenario("missing loading", sample_parameters, _TARGETS, LEVELS[1:], weight=2),
        Scenario("backwards", sample_parameters, _TARGETS, LEVELS[2:]),
        Scenario("biplot", biplot_form.sample_biplot, (biplot_form.NEAREST_TO_TIP,), LEVELS[1:]),
    ),
    sizes=((2, 3), (3,), (4,)),
)
