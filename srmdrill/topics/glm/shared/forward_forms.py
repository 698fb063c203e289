"""From coefficients to a fitted value, with the model as an equation, a table or R output."""

from string import ascii_uppercase
from typing import NamedTuple, override

from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, ItemList, Paragraph, Table
from srmdrill.document.prose import format_series, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.scalars import ONE, ZERO, Rational, Real, Vector
from srmdrill.topics import r_output
from srmdrill.topics.glm.shared.links import LINEAR_PREDICTOR, LINKS
from srmdrill.topics.glm.shared.predictor_form import PredictorForm, describe_values, list_summands

BASE_LEVEL_COEFFICIENT = define_misconception(
    "glm-base-level-given-coefficient",
    "Giving the base level a coefficient",
    "used the first listed level’s coefficient for the base level",
    "The level that has no coefficient is the base. Its effect is already in the intercept.",
    priority=2,
)
LEVELS_ACCUMULATED = define_misconception(
    "glm-levels-accumulated",
    "Adding the coefficients of several levels",
    "added the coefficients of the earlier levels too",
    "Each level is compared with the base, so at most one of a factor’s indicators is 1.",
    priority=2,
)
INTERACTION_OMITTED = define_misconception(
    "glm-interaction-omitted",
    "Omitting the interaction from the linear predictor",
    "left out the interaction",
    "An interaction is a further term, whose value is the product of its two predictors.",
    priority=2,
)
FACTOR_TARGETS = BASE_LEVEL_COEFFICIENT, LEVELS_ACCUMULATED, INTERACTION_OMITTED
_R_FAMILIES = frozendict(poisson="poisson", gamma="Gamma", bernoulli="binomial")
_DEFAULT_R_FAMILIES = frozendict(
    identity="gaussian", logit="binomial", probit="binomial", cloglog="binomial"
)


class Term(NamedTuple):
    name: str
    coefficient: Real
    value: Real


class EquationForm(PredictorForm):
    coefficients: Vector = declare_parameter("the coefficients, starting with the intercept")

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("coefficients", self.coefficients, len(self.x) + 1)

    @override
    def list_parts(self) -> list[Part]:
        observation = f"this {self.model_setting.observation}"
        return [self.declare_eta_part(observation), self.declare_response_part(observation)]

    @override
    def write_statement(self) -> list[Block]:
        trace = Trace(self.build_variables())
        return [*self.write_model(), *self.write_conditions(self.compute_predictor(trace))]

    def write_model(self) -> list[Block]:
        summands = [(self.coefficients[0], None), *list_summands(self.coefficients[1:])]
        values = t"One {self.model_setting.observation} has {describe_values(self.x)}."
        return [*self.write_equation(summands, len(self.x)), *[Paragraph(values)] * bool(self.x)]

    def compute_predictor(self, trace: Trace) -> Real:
        intercept, slopes = self.coefficients[0], self.coefficients[1:]
        return trace.apply_formula(LINEAR_PREDICTOR, "eta", beta_0=intercept, beta=slopes)

    @override
    def compute_solution(self, trace: Trace) -> None:
        self.compute_predictor(trace)
        self.apply_inverse_link(trace)


class TableForm(EquationForm):
    level_effects: Vector = declare_parameter(
        "the coefficient of each level of a factor after the first, which is the base",
        max_length=len(ascii_uppercase) - 1,
    )
    level: int = declare_parameter("the observation’s level of the factor, from 1", ge=1)
    interaction: Rational | None = declare_parameter(
        "the coefficient of the product of the first and last predictors", default=None
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.level > (level_count := len(self.level_effects) + 1):
            raise InputError(
                f"level is {self.level}, but level_effects gives {level_count} levels."
            )
        if self.interaction is not None and len(self.x) < 2:
            raise InputError("interaction needs at least 2 values in x.")

    def list_terms(self, active_levels: range | None = None) -> list[Term]:
        """After the intercept. `active_levels` have the indicator 1; the default is `level`."""
        names = [covariate.name for covariate in self.list_covariates(len(self.x))]
        terms = list(map(Term, names, self.coefficients[1:], self.x, strict=True))
        for level, effect in enumerate(self.level_effects, 2):
            is_active = level in (active_levels or [self.level])
            name = f"{self.model_setting.factor_name}{ascii_uppercase[level - 1]}"
            terms.append(Term(name, effect, ONE if is_active else ZERO))
        if self.interaction is not None:
            terms.append(Term(f"{names[0]}:{names[-1]}", self.interaction, self.x[0] * self.x[-1]))
        return terms

    def write_coefficients(self) -> list[Block]:
        rows = [(term.name, term.coefficient) for term in self.list_terms()]
        return [
            Paragraph(t"{self.describe_model()} has these coefficients:"),
            Table(["Term", "Coefficient"], [("intercept", self.coefficients[0]), *rows]),
        ]

    @override
    def write_model(self) -> list[Block]:
        covariates, factor = self.list_covariates(len(self.x)), self.model_setting.factor_name
        levels = format_series(ascii_uppercase[: len(self.level_effects) + 1])
        definitions = [f"“{c.name}” is {c.description}." for c in covariates if c.description]
        definitions.append(f"“{factor}” is a factor with the levels {levels}.")
        if self.interaction is not None:
            definitions.append(f"“{self.list_terms()[-1].name}” is an interaction.")
        values = [t"{c.name} = {value}" for c, value in zip(covariates, self.x, strict=True)]
        series = join_series([*values, f"{factor} = {ascii_uppercase[self.level - 1]}"])
        observation = Paragraph(t"One {self.model_setting.observation} has {series}.")
        return [*self.write_coefficients(), ItemList(definitions), observation]

    @override
    def compute_predictor(self, trace: Trace) -> Real:
        active_levels = None
        if self.level == 1 and trace.has_misconception(BASE_LEVEL_COEFFICIENT):
            active_levels = range(2, 3)
        elif self.level > 2 and trace.has_misconception(LEVELS_ACCUMULATED):
            active_levels = range(2, self.level + 1)
        terms = self.list_terms(active_levels)
        if self.interaction and terms[-1].value and trace.has_misconception(INTERACTION_OMITTED):
            terms.pop()
        idea = "Level A has no coefficient, so it is the base. Each other level has an indicator."
        product = " An interaction’s value is the product of its two predictors."
        trace.begin_section("Terms", idea + product * (self.interaction is not None))
        trace.add_table(["Term", t"`beta[j]`", t"`x[j]`"], terms)
        return trace.apply_formula(
            LINEAR_PREDICTOR,
            "eta",
            beta_0=self.coefficients[0],
            beta=tuple([term.coefficient for term in terms]),
            x=tuple([term.value for term in terms]),
        )


class OutputForm(TableForm):
    standard_errors: Vector = declare_parameter(
        "the standard error of each coefficient, for R output", gt=0, max_length=100
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("standard_errors", self.standard_errors, len(self.list_terms()) + 1)

    @override
    def write_coefficients(self) -> list[Block]:
        setting, terms = self.model_setting, self.list_terms()
        family = _R_FAMILIES.get(setting.family) or _DEFAULT_R_FAMILIES.get(self.link, "Gamma")
        names = [term.name for term in terms]
        variables = [*names[: len(self.x)], setting.factor_name]
        variables += names[len(self.x) + len(self.level_effects) :]
        estimates = [self.coefficients[0], *(term.coefficient for term in terms)]
        ratios = [b / se for b, se in zip(estimates, self.standard_errors, strict=True)]
        output = r_output.write_r_output(
            r_output.format_call(
                setting.response_name, variables, f"{family}(link = {LINKS[self.link].r_name})"
            ),
            r_output.format_coefficients(
                [r_output.INTERCEPT_NAME, *names],
                estimates,
                self.standard_errors,
                [format_fixed(ratio, 2) for ratio in ratios],
                statistic_name="z" if family in ("poisson", "binomial") else "t",
            ),
        )
        return [Paragraph("You are given this output from R:"), output]
