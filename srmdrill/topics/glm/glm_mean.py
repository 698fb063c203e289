"""The mean of a generalized linear model, from its link and coefficients."""

from functools import partial
from random import Random
from typing import Literal, override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula, Notation
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, NUMBER
from srmdrill.core.sampling import parse_numbers
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import Rational, Real
from srmdrill.topics.glm.shared import backward_forms, forward_forms, links, model_sampling
from srmdrill.topics.glm.shared.predictor_form import PredictorForm
from srmdrill.topics.glm.shared.settings import COUNT_SETTINGS, SEVERITY_SETTINGS

EXPOSURE_OMITTED = define_misconception(
    "glm-exposure-omitted",
    "Ignoring the exposure",
    "ignored the exposure",
    "The coefficients give a rate per unit of exposure, and the mean is proportional to exposure.",
    priority=1,
)
OFFSET_UNLOGGED = define_misconception(
    "glm-offset-unlogged",
    "Using the exposure itself as the offset",
    "added the exposure to the linear predictor without taking its logarithm",
    "The offset is the logarithm of the exposure, so the exposure multiplies the mean.",
)
EXPOSED_MEAN = Formula(
    "mu_total = E*mu",
    title="Exposure",
    caption="Mean with the log link and an exposure E",
    general_source="mu = E*exp(eta)",
    reason="That is the mean for one unit of exposure, and the mean is proportional to exposure.",
    notation={"mu": "lambda", "mu_total": "mu"},
    misconceptions={
        EXPOSURE_OMITTED: "mu if E != 1",
        OFFSET_UNLOGGED: "exp(eta + E) if offset_limit > E",
    },
)
# From this exposure up, OFFSET_UNLOGGED gives an implausibly large mean.
_MAX_UNLOGGED_OFFSET = 5
_EXPOSURES = parse_numbers("0.25 0.5 0.75 1.5 2 2.5 3 4")
_FAMILY_NAMES = frozendict(poisson="Poisson GLM", gamma="gamma GLM")


class MeanForm(PredictorForm):
    settings = COUNT_SETTINGS | SEVERITY_SETTINGS

    link: Literal["identity", "log", "inverse", "inverse-square", "sqrt", "logit"] = (
        declare_parameter("the link function")
    )

    @override
    def get_notation(self) -> Notation:
        return frozendict(mu="mu")

    @override
    def describe_model(self) -> Text:
        name = _FAMILY_NAMES.get(self.model_setting.family, "generalized linear model")
        return t"A {name} with the {links.LINKS[self.link].description}"

    @override
    def describe_response(self, observation: str) -> Text:
        return f"the expected {self.model_setting.response} for {observation}"

    @override
    def declare_response_part(self, observation: str) -> Part:
        is_signed = not self.setting_name and self.link in ("identity", "inverse")
        response_type = NUMBER if is_signed else NONNEGATIVE
        prompt = t"Calculate {self.describe_response(observation)}."
        return Part("mean", prompt, t"`mu`", response_type, Role.FINAL)

    @override
    def apply_inverse_link(self, trace: Trace, part: str = "mean") -> None:
        if self.link == "sqrt" and trace.is_key and trace.get_number("eta") < 0:
            trace.report_ambiguity(
                "The linear predictor is negative, so it is not the square root of any mean. "
                "Its square is given."
            )
        trace.apply_formula(links.LINKS[self.link].inverse, part)


class Mean(MeanForm, forward_forms.EquationForm):
    exposure: Rational | None = declare_parameter(
        "the exposure, which multiplies the mean", symbol="E", gt=0, default=None
    )

    @override
    def get_notation(self) -> Notation:
        return EXPOSED_MEAN.notation if self.exposure else super().get_notation()

    @override
    def declare_eta_part(self, observation: str) -> Part:
        part = super().declare_eta_part(observation)
        prompt = t"Calculate the linear predictor `eta` for {observation}, without the offset."
        return part._replace(prompt=prompt) if self.exposure and self.link == "log" else part

    @override
    def write_conditions(self, eta: Real) -> list[Block]:
        if not self.exposure:
            return []
        unit = " in years" * (self.setting_name in COUNT_SETTINGS)
        rule: Text = t"The model also has the offset `ln(E)`, where `E` is the exposure{unit}."
        if self.link != "log":
            rule = t"The model gives the mean for one unit of the exposure `E`."
        noun = self.model_setting.observation
        return [Paragraph(t"{rule} This {noun} has `E = {self.exposure}`.")]

    @override
    def apply_inverse_link(self, trace: Trace, part: str = "mean") -> None:
        super().apply_inverse_link(trace, "" if self.exposure else part)
        if self.exposure:
            offset_limit = _MAX_UNLOGGED_OFFSET * (self.link == "log")
            trace.apply_formula(EXPOSED_MEAN, part, offset_limit=offset_limit)


class TableMean(Mean, forward_forms.TableForm):
    pass


class OutputMean(Mean, forward_forms.OutputForm):
    pass


class GivenMeanForm(MeanForm):
    response: Rational

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        mean = self.response
        is_valid = {"identity": True, "inverse": mean != 0, "logit": 0 < mean < 1}
        if not is_valid.get(self.link, mean > 0):
            (key,) = {"mean", "known_mean"} & self.table.keys()
            raise InputError(
                f"{key} is {format_number(mean)}, which is outside the domain of the "
                f"{self.link} link."
            )


class MissingValue(GivenMeanForm, backward_forms.MissingValueForm):
    response: Rational = declare_parameter("the fitted mean", key="mean")


class ShiftedMean(GivenMeanForm, backward_forms.ShiftForm):
    response: Rational = declare_parameter("the fitted mean at known_x", key="known_mean")


def sample_parameters(layout: str, rng: Random, spec: VariantSpec) -> ParameterTable:
    has_exposure = "exposure" in spec.scenario.name
    is_count = has_exposure or rng.random() < 0.25
    setting_name = rng.choice(list(COUNT_SETTINGS if is_count else SEVERITY_SETTINGS))
    link_names = ["log"] if is_count else ["log", "inverse", "sqrt"]
    if not is_count and spec.level == "easy" and layout in ("equation", "table"):
        link_names.append("identity")
    elif not is_count and spec.level == "hard" and layout == "equation":
        link_names.append("inverse-square")
    size = max(spec.size, 2) if layout in ("equation", "missing") else spec.size
    model = model_sampling.sample_model(rng, setting_name, rng.choice(link_names), size)
    if layout == "missing":
        return model_sampling.sample_missing_table(rng, model, "mean")
    if layout == "shift":
        return model_sampling.sample_shift_table(rng, model, "known_mean")
    table = model_sampling.sample_forward_table(rng, spec, model, layout)
    return {**table, "exposure": rng.choice(_EXPOSURES)} if has_exposure else table


_EXPOSURE_TARGETS = EXPOSURE_OMITTED, links.STOPPED_AT_ETA
KIND = ProblemKind(
    name="glm-mean",
    summary="Turn a GLM’s coefficients, link and exposure into a mean, and back.",
    reference="Frees 12.1, 13.2",
    forms=(Mean, TableMean, OutputMean, MissingValue, ShiftedMean),
    scenarios=(
        Scenario("link", partial(sample_parameters, "equation"), (links.STOPPED_AT_ETA,)),
        Scenario("exposure", partial(sample_parameters, "equation"), _EXPOSURE_TARGETS),
        Scenario("factor", partial(sample_parameters, "table"), forward_forms.FACTOR_TARGETS),
        Scenario(
            "factor and exposure",
            partial(sample_parameters, "table"),
            (*forward_forms.FACTOR_TARGETS, *_EXPOSURE_TARGETS),
            LEVELS[1:],
        ),
        Scenario(
            "R output",
            partial(sample_parameters, "output"),
            forward_forms.FACTOR_TARGETS,
            LEVELS[1:],
        ),
        Scenario(
            "missing value",
            partial(sample_parameters, "missing"),
            (links.LINK_SKIPPED, links.INTERCEPT_OMITTED),
            LEVELS[1:],
        ),
        Scenario(
            "no intercept",
            partial(sample_parameters, "shift"),
            (links.LINK_SKIPPED, backward_forms.CHANGE_REVERSED),
            LEVELS[1:],
        ),
    ),
    weight=2,
)
