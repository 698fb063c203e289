"""The probability of an event under the logit, probit or complementary log-log link."""

from functools import partial
from random import Random
from typing import Literal, override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import PROBABILITY
from srmdrill.core.statistical_tables import write_normal_table
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text
from srmdrill.numeric.scalars import Rational, Real, has_decimal_places, round_to_places
from srmdrill.topics.glm.shared import backward_forms, forward_forms, links, model_sampling
from srmdrill.topics.glm.shared.predictor_form import PredictorForm
from srmdrill.topics.glm.shared.settings import BINARY_SETTINGS, describe_event

_EXCERPT_ROW_COUNT = 4


class ProbabilityForm(PredictorForm):
    settings = BINARY_SETTINGS

    @override
    def describe_model(self) -> Text:
        event = describe_event(self.setting_name)
        link = links.LINKS[self.link].description
        return t"A model of the probability `pi` {event} uses the {link} and"

    @override
    def describe_response(self, observation: str) -> Text:
        return f"the fitted probability {describe_event(self.setting_name, observation)}"

    @override
    def declare_response_part(self, observation: str) -> Part:
        prompt = t"Calculate {self.describe_response(observation)}."
        return Part("probability", prompt, t"`pi`", PROBABILITY, Role.FINAL)

    @override
    def apply_inverse_link(self, trace: Trace) -> None:
        trace.apply_formula(links.LINKS[self.link].inverse, "probability")


class Probability(ProbabilityForm, forward_forms.EquationForm):
    link: Literal["logit", "probit", "cloglog"] = declare_parameter("the link function")

    @override
    def write_conditions(self, eta: Real) -> list[Block]:
        if self.link != "probit":
            return []
        row = int(10 * abs(round_to_places(eta, 2)))
        first_row = row - row % _EXCERPT_ROW_COUNT
        rounding = Paragraph("Round the linear predictor to two decimal places to use the table.")
        table = write_normal_table(range(first_row, first_row + _EXCERPT_ROW_COUNT))
        return table if has_decimal_places(eta, 2) else [rounding, *table]


class TableProbability(Probability, forward_forms.TableForm):
    pass


class OutputProbability(Probability, forward_forms.OutputForm):
    @override
    def write_coefficients(self) -> list[Block]:
        event = describe_event(self.setting_name)
        *_, output = super().write_coefficients()
        return [Paragraph(t"R gives this model of the probability `pi` {event}:"), output]


class MissingValue(ProbabilityForm, backward_forms.MissingValueForm):
    link: Literal["logit", "cloglog"] = declare_parameter("the link function")
    response: Rational = declare_parameter("the fitted probability", key="probability", gt=0, lt=1)


class ShiftedProbability(ProbabilityForm, backward_forms.ShiftForm):
    link: Literal["logit", "cloglog"] = declare_parameter("the link function")
    response: Rational = declare_parameter(
        "the fitted probability at known_x", key="known_probability", gt=0, lt=1
    )


def sample_parameters(
    layout: str, link_names: tuple[str, ...], rng: Random, spec: VariantSpec
) -> ParameterTable:
    size = max(spec.size, 2) if layout in ("equation", "missing") else spec.size
    setting_name, link = rng.choice(list(BINARY_SETTINGS)), rng.choice(link_names)
    model = model_sampling.sample_model(rng, setting_name, link, size)
    if layout == "missing":
        return model_sampling.sample_missing_table(rng, model, "probability")
    if layout == "shift":
        return model_sampling.sample_shift_table(rng, model, "known_probability")
    return model_sampling.sample_forward_table(rng, spec, model, layout)


_INVERTIBLE_LINKS = "logit", "logit", "cloglog"
_ALL_LINKS = *_INVERTIBLE_LINKS, "probit"
_LINK_TARGETS = links.ODDS_AS_PROBABILITY, links.COMPLEMENT, links.LOGIT_ASSUMED
_FACTOR_TARGETS = *_LINK_TARGETS, *forward_forms.FACTOR_TARGETS
KIND = ProblemKind(
    name="probability",
    summary="Find a probability under the logit, probit or complementary log-log link.",
    reference="Frees 11.1, 11.2",
    forms=(Probability, TableProbability, OutputProbability, MissingValue, ShiftedProbability),
    scenarios=(
        *(
            Scenario(link, partial(sample_parameters, "equation", (link,)), _LINK_TARGETS, levels)
            for link, levels in (("logit", LEVELS[:2]), ("probit", LEVELS), ("cloglog", LEVELS[1:]))
        ),
        Scenario("factor", partial(sample_parameters, "table", _ALL_LINKS), _FACTOR_TARGETS),
        Scenario(
            "R output",
            partial(sample_parameters, "output", _ALL_LINKS),
            _FACTOR_TARGETS,
            LEVELS[1:],
        ),
        Scenario(
            "missing value",
            partial(sample_parameters, "missing", _INVERTIBLE_LINKS),
            (links.LINK_SKIPPED, links.COMPLEMENT),
            LEVELS[1:],
        ),
        Scenario(
            "no intercept",
            partial(sample_parameters, "shift", _INVERTIBLE_LINKS),
            (links.LINK_SKIPPED, backward_forms.CHANGE_REVERSED),
            LEVELS[1:],
        ),
    ),
    weight=2,
)
