"""The distributions of a GLM: their variance functions, deviance terms and valid data."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, override

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.document.blocks import Table
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import Real, Vector
from srmdrill.topics.glm.shared.settings import (
    BINARY_SETTINGS,
    GROUP_COUNT_SETTINGS,
    SEVERITY_SETTINGS,
)

_MAX_ROW_COUNT = 1000
type FamilyName = Literal[
    "poisson", "normal", "gaussian", "bernoulli", "binomial", "gamma", "inverse-gaussian"
]

DEVIANCE_NOT_DOUBLED = define_misconception(
    "glm-deviance-not-doubled",
    "Omitting the 2 from the deviance",
    "left out the factor of 2",
    "The deviance is twice the gap in log-likelihood between the saturated and fitted models.",
    priority=1,
)
ZERO_TERM_DROPPED = define_misconception(
    "glm-deviance-zero-dropped",
    "Dropping an observation of zero from the deviance",
    "gave an observation of zero no deviance",
    "A fitted mean above zero misses an observation of zero, so that term is positive too.",
    priority=2,
)
LINEAR_TERM_OMITTED = define_misconception(
    "glm-deviance-no-linear-term",
    "Keeping only the logarithm in the deviance",
    "kept only the logarithmic part of each term",
    "Each term also has a part that is linear in the gap between the response and its mean.",
)
PEARSON_FOR_DEVIANCE = define_misconception(
    "glm-pearson-for-deviance",
    "Using Pearson’s measure for the deviance",
    "used the squared error over the variance",
    "That is Pearson’s measure. The deviance comes from the log-likelihood.",
)
ERROR_UNSQUARED = define_misconception(
    "glm-normal-deviance-unsquared",
    "Not squaring the errors in a normal deviance",
    "did not square the errors",
    "The normal log-likelihood is quadratic, so its deviance is the residual sum of squares.",
)
POISSON_TERM = Formula(
    "d[i] = 2*(y[i]*ln(y[i]/mu[i]) - (y[i] - mu[i]))",
    title="Poisson terms",
    caption="Poisson deviance term",
    reason="Each is twice the log-likelihood lost by using the fitted mean in place of the count.",
    misconceptions={
        DEVIANCE_NOT_DOUBLED: "y[i]*ln(y[i]/mu[i]) - (y[i] - mu[i])",
        LINEAR_TERM_OMITTED: "2*y[i]*ln(y[i]/mu[i])",
        PEARSON_FOR_DEVIANCE: "(y[i] - mu[i])^2/mu[i]",
    },
)
POISSON_ZERO_TERM = Formula(
    "d[i] = 2*mu[i]",
    title="A count of zero",
    reason=t"The product `y*ln(y/mu)` tends to zero with `y`, but the rest of the term remains.",
    misconceptions={
        ZERO_TERM_DROPPED: "0",
        DEVIANCE_NOT_DOUBLED: "mu[i]",
        LINEAR_TERM_OMITTED: "0",
        PEARSON_FOR_DEVIANCE: "mu[i]",
    },
)
EVENT_TERM = Formula(
    "d[i] = -2*ln(mu[i])",
    title="A response of 1",
    caption="Bernoulli deviance term for a response of 1",
    reason="The saturated model gives the outcome probability 1, so the term is minus twice the "
    "logarithm of its fitted probability.",
    misconceptions={DEVIANCE_NOT_DOUBLED: "-ln(mu[i])", PEARSON_FOR_DEVIANCE: "(1 - mu[i])/mu[i]"},
)
NON_EVENT_TERM = Formula(
    "d[i] = -2*ln(1 - mu[i])",
    title="A response of 0",
    caption="Bernoulli deviance term for a response of 0",
    reason="The term is minus twice the logarithm of the fitted probability of no event.",
    misconceptions={
        ZERO_TERM_DROPPED: "0",
        DEVIANCE_NOT_DOUBLED: "-ln(1 - mu[i])",
        PEARSON_FOR_DEVIANCE: "mu[i]/(1 - mu[i])",
    },
)
NORMAL_TERM = Formula(
    "d[i] = (y[i] - mu[i])^2",
    title="Normal terms",
    reason="The normal log-likelihood is quadratic, so each term is a squared error.",
    misconceptions={ERROR_UNSQUARED: "abs(y[i] - mu[i])"},
)
GAMMA_TERM = Formula(
    "d[i] = 2*((y[i] - mu[i])/mu[i] - ln(y[i]/mu[i]))",
    title="Gamma terms",
    caption="Gamma deviance term",
    reason="The standard deviation is proportional to the mean, so only relative errors matter.",
    misconceptions={
        DEVIANCE_NOT_DOUBLED: "(y[i] - mu[i])/mu[i] - ln(y[i]/mu[i])",
        PEARSON_FOR_DEVIANCE: "(y[i] - mu[i])^2/mu[i]^2",
    },
)
INVERSE_GAUSSIAN_TERM = Formula(
    "d[i] = (y[i] - mu[i])^2/(y[i]*mu[i]^2)",
    title="Inverse Gaussian terms",
    reason="Each is twice the log-likelihood lost by using the fitted mean in place of the value.",
    misconceptions={PEARSON_FOR_DEVIANCE: "(y[i] - mu[i])^2/mu[i]^3"},
)


class Family(NamedTuple):
    title: str
    # The variance function, as formula source with {0} for the mean.
    variance_source: str
    deviance_term: Formula
    # Replaces `deviance_term` for a response of zero.
    zero_term: Formula | None = None

    def get_deviance_term(self, y: Real) -> Formula:
        return self.zero_term if self.zero_term and not y else self.deviance_term


POISSON = Family("Poisson", "{0}", POISSON_TERM, POISSON_ZERO_TERM)
NORMAL = Family("normal", "1", NORMAL_TERM)
BERNOULLI = Family("Bernoulli", "({0}*(1 - {0}))", EVENT_TERM, NON_EVENT_TERM)
GAMMA = Family("gamma", "{0}^2", GAMMA_TERM)
INVERSE_GAUSSIAN = Family("inverse Gaussian", "{0}^3", INVERSE_GAUSSIAN_TERM)
FAMILIES = frozendict(
    {"poisson": POISSON, "normal": NORMAL, "gaussian": NORMAL, "gamma": GAMMA}
    | {"bernoulli": BERNOULLI, "binomial": BERNOULLI, "inverse-gaussian": INVERSE_GAUSSIAN}
)


def _validate_means(family: Family, means: Sequence[Real]) -> None:
    for mean in means if family is not NORMAL else ():
        if mean <= 0 or (family is BERNOULLI and mean >= 1):
            rule = "strictly between 0 and 1" if family is BERNOULLI else "positive"
            raise InputError(
                f"fitted has {format_number(mean)}, but {family.title} means must be {rule}."
            )


def validate_responses(family: Family, responses: Sequence[Real]) -> None:
    for y in responses if family is not NORMAL else ():
        is_valid, rule = (y >= 0, "0 or more") if family is POISSON else (y > 0, "positive")
        if family is BERNOULLI:
            is_valid, rule = y in (0, 1), "0 or 1"
        if not is_valid:
            raise InputError(
                f"y has {format_number(y)}, but {family.title} responses must be {rule}."
            )


class FamilyForm(ProblemForm):
    settings = GROUP_COUNT_SETTINGS | SEVERITY_SETTINGS | BINARY_SETTINGS

    family_name: FamilyName = declare_parameter("the response’s distribution", key="family")

    @property
    def family(self) -> Family:
        return FAMILIES[self.family_name]

    def describe_model(self) -> str:
        return f"A GLM with the {self.family.title} distribution"


class FittedDataForm(FamilyForm):
    y: Vector = declare_parameter("the responses", max_length=_MAX_ROW_COUNT)
    fitted: Vector = declare_parameter("the fitted means", symbol="mu", max_length=_MAX_ROW_COUNT)

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("fitted", self.fitted, len(self.y))
        validate_responses(self.family, self.y)
        _validate_means(self.family, self.fitted)

    def write_data_table(self) -> Table:
        rows = zip(range(1, len(self.y) + 1), self.y, self.fitted, strict=True)
        return Table([t"`i`", t"Observed `y[i]`", t"Fitted `mu[i]`"], rows)


def list_setting_names(family_name: str) -> list[str]:
    by_family = {"poisson": GROUP_COUNT_SETTINGS, "bernoulli": BINARY_SETTINGS}
    return list(by_family.get(family_name, SEVERITY_SETTINGS))
