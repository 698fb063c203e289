"""The variance inflation factor, and its effect on a standard error."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import EASY, HARD, LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, PROBABILITY, NumberType
from srmdrill.core.sampling import sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, ItemList, Paragraph, Table
from srmdrill.document.prose import Text, join_prose
from srmdrill.errors import InputError
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.scalars import Rational, round_to_digits, round_to_places
from srmdrill.topics.regression.shared import collinearity as formulas
from srmdrill.topics.regression.shared import rating_models
from srmdrill.topics.regression.shared.exact_squares import compute_exact_square

_VIF_PART = Part(
    "vif",
    t"Calculate the variance inflation factor of `x_1`.",
    t"`VIF`",
    NumberType(bounds=(1, None)),
)
_SE_PART = Part(
    "se", t"Calculate the standard error of `b_1`.", t"`se(b_1)`", NONNEGATIVE, Role.FINAL
)
_R2_PART = Part(
    "r2",
    t"Calculate `R_1^2`, the coefficient of determination from regressing `x_1` on the rest of "
    t"the predictors.",
    t"`R_1^2`",
    PROBABILITY,
)
_UNCORRELATED_PART = Part(
    "uncorrelated_se",
    t"Calculate the standard error that `b_1` would have, with the same `s`, if `x_1` were "
    t"uncorrelated with the other predictors.",
    t"`se_0(b_1)`",
    NONNEGATIVE,
)


# For each setting, a predictor that is plausibly correlated with its first.
_RELATED_PREDICTORS = frozendict(
    auto="engine power", health="years enrolled", home="the number of rooms", workers="claimant age"
)
_SETTINGS = frozendict(
    (name, setting._replace(predictors=(setting.predictors[0], _RELATED_PREDICTORS[name])))
    for name, setting in rating_models.RATING_SETTINGS.items()
)


class CollinearityForm(ProblemForm):
    settings = _SETTINGS

    def write_given_values(self, *given_values: Text) -> list[Block]:
        model = t"A regression of `y` on several predictors gives `x_1` the coefficient `b_1`."
        definitions = rating_models.define_variables(self.setting, 1)
        return [
            Paragraph(join_prose([model, definitions, "You are given:"])),
            ItemList(given_values),
        ]


def _describe_auxiliary_fit(r2: Rational) -> Text:
    return t"Regressing `x_1` on the other predictors gives `R_1^2 = {r2}`."


class FromAuxiliaryFit(CollinearityForm):
    r2: Rational = declare_parameter(
        "the R² from regressing the predictor on the others", symbol="R2", ge=0, lt=1
    )
    uncorrelated_se: Rational | None = declare_parameter(
        "the standard error without collinearity", symbol="se_0", default=None, gt=0
    )

    def list_parts(self) -> list[Part]:
        return (
            [_VIF_PART, _SE_PART] if self.uncorrelated_se else [_VIF_PART._replace(role=Role.FINAL)]
        )

    def write_statement(self) -> list[Block]:
        given_values = [_describe_auxiliary_fit(self.r2)]
        if self.uncorrelated_se:
            given_values.append(
                t"If `x_1` were uncorrelated with them, and nothing else changed, the standard "
                t"error of `b_1` would be `se_0(b_1) = {self.uncorrelated_se}`."
            )
        return self.write_given_values(*given_values)

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(formulas.VIF, "vif")
        if self.uncorrelated_se:
            trace.apply_formula(formulas.INFLATED_ERROR, "se")


class FromCorrelations(CollinearityForm):
    r_12: Rational = declare_parameter("the correlation of x₁ and x₂", gt=-1, lt=1)
    r_y1: Rational = declare_parameter("the correlation of y and x₁", ge=-1, le=1)
    r_y2: Rational = declare_parameter("the correlation of y and x₂", ge=-1, le=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (self.r_12 - self.r_y1 * self.r_y2) ** 2 > (1 - self.r_y1**2) * (1 - self.r_y2**2):
            raise InputError("r_12, r_y1 and r_y2 do not form a positive semidefinite matrix.")

    def list_parts(self) -> list[Part]:
        return [_R2_PART, _VIF_PART._replace(role=Role.FINAL)]

    def write_statement(self) -> list[Block]:
        model = t"A regression of `y` on `x_1` and `x_2` is fitted."
        definitions = rating_models.define_variables(self.setting, 2)
        y, x_1, x_2 = t"`y`", t"`x_1`", t"`x_2`"
        return [
            Paragraph(join_prose([model, definitions, "The sample correlations are:"])),
            Table(
                ["", y, x_1, x_2],
                [
                    [y, 1, self.r_y1, self.r_y2],
                    [x_1, self.r_y1, 1, self.r_12],
                    [x_2, self.r_y2, self.r_12, 1],
                ],
            ),
        ]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(formulas.AUXILIARY_R2, "r2")
        trace.apply_formula(formulas.VIF, "vif")


class SummaryForm(CollinearityForm):
    s: Rational = declare_parameter("the residual standard deviation", gt=0)
    x_sd: Rational = declare_parameter("the sample standard deviation of x₁", symbol="s_x", gt=0)
    n: int = declare_parameter("the number of observations", ge=4)

    def write_summary(self, given: Text) -> list[Block]:
        return self.write_given_values(
            t"There are `n = {self.n}` {self.setting.observations}.",
            t"The residual standard deviation is `s = {self.s}`.",
            t"The sample standard deviation of `x_1` is `s_x = {self.x_sd}`.",
            given,
        )


class StandardError(SummaryForm):
    r2: Rational = declare_parameter(
        "the R² from regressing the predictor on the others", symbol="R2", ge=0, lt=1
    )

    def list_parts(self) -> list[Part]:
        return [_VIF_PART, _UNCORRELATED_PART, _SE_PART]

    def write_statement(self) -> list[Block]:
        return self.write_summary(_describe_auxiliary_fit(self.r2))

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(formulas.VIF, "vif")
        trace.apply_formula(formulas.UNCORRELATED_ERROR, "uncorrelated_se")
        trace.apply_formula(formulas.INFLATED_ERROR, "se")


class FromStandardError(SummaryForm):
    se: Rational = declare_parameter("the standard error of the coefficient", gt=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (self.se * self.x_sd) ** 2 * (self.n - 1) < self.s**2:
            raise InputError("se is below s/(x_sd·√(n − 1)), which would make the VIF less than 1.")

    def list_parts(self) -> list[Part]:
        return [_UNCORRELATED_PART, _VIF_PART, _R2_PART._replace(role=Role.FINAL)]

    def write_statement(self) -> list[Block]:
        return self.write_summary(t"The standard error of `b_1` is `se(b_1) = {self.se}`.")

    def compute_solution(self, trace: Trace) -> None:
        error = trace.apply_formula(formulas.UNCORRELATED_ERROR, "uncorrelated_se")
        variance = compute_exact_square(error, (self.s / self.x_sd) ** 2 / (self.n - 1))
        trace.apply_formula(formulas.IMPLIED_VIF, "vif", V_0=variance)
        trace.apply_formula(formulas.IMPLIED_R2, "r2")


def sample_summary(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, model = rating_models.sample_rating_model(rng)
    r2, variable = Rational(rng.randint(45, 94), 100), model.variables[0]
    if spec.scenario.name == "inflated error":
        return {"setting": name, "r2": r2, "uncorrelated_se": Rational(rng.randint(25, 140), 10)}
    x_sd = Rational(rng.randint(16, 28) * (variable.high - variable.low) // 10, 10)
    s, n = rng.randrange(240, 900, 10), rng.randint(25, 150)
    table: ParameterTable = {"setting": name, "s": s, "x_sd": x_sd, "n": n}
    if spec.scenario.name == "standard error":
        return table | {"r2": r2}
    return table | {"se": round_to_digits(s / x_sd / compute_square_root((n - 1) * (1 - r2)), 3)}


def sample_correlations(rng: Random, spec: VariantSpec) -> ParameterTable:
    r_12, r_y1 = Rational(rng.randint(50, 92), 100), Rational(rng.randint(35, 80), 100)
    r_y2 = round_to_places(r_12 * r_y1 + Rational(sample_sign(rng) * rng.randint(3, 15), 100), 2)
    return {"r_12": r_12, "r_y1": r_y1, "r_y2": r_y2}


KIND = ProblemKind(
    name="vif",
    summary="Measure collinearity, and its effect on a standard error.",
    reference="Frees 5.5; ISLR 3.3.3",
    forms=(FromAuxiliaryFit, FromCorrelations, StandardError, FromStandardError),
    scenarios=(
        Scenario(
            "inflated error",
            sample_summary,
            (formulas.ROOT_OMITTED, formulas.SQUARED_TWICE),
            EASY,
        ),
        Scenario(
            "correlations",
            sample_correlations,
            (formulas.CORRELATION_UNSQUARED, formulas.RESPONSE_CORRELATION),
            LEVELS[:2],
        ),
        Scenario(
            "standard error",
            sample_summary,
            (formulas.ROOT_OMITTED, formulas.SQUARED_TWICE),
            LEVELS[1:],
        ),
        Scenario(
            "backwards",
            sample_summary,
            (formulas.ROOT_OMITTED, formulas.UNEXPLAINED_SHARE),
            HARD,
        ),
    ),
    sizes=((1,), (1,), (1,)),
)
