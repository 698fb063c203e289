"""The linear predictor, and each link function with its inverse."""

from typing import NamedTuple

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.document.prose import Text

INTERCEPT_OMITTED = define_misconception(
    "glm-intercept-omitted",
    "Omitting the intercept from the linear predictor",
    "left the intercept out of the linear predictor",
    "The intercept is part of every observation’s linear predictor.",
    priority=-1,
)
STOPPED_AT_ETA = define_misconception(
    "glm-stopped-at-eta",
    "Stopping at the linear predictor",
    "stopped at the linear predictor",
    "The linear predictor is on the scale of the link, so the link must be inverted.",
)
LINK_NOT_INVERTED = define_misconception(
    "glm-link-not-inverted",
    "Applying the link in place of its inverse",
    "applied the link to the linear predictor",
    "The link maps the mean to the linear predictor, so the mean needs its inverse.",
)
LOG_LINK_ASSUMED = define_misconception(
    "glm-log-link-assumed",
    "Exponentiating whatever the link",
    "exponentiated the linear predictor",
    "The mean is the exponential of the linear predictor only under the log link.",
)
LINK_SKIPPED = define_misconception(
    "glm-link-skipped",
    "Equating the mean with the linear predictor",
    "set the linear predictor equal to the fitted value itself",
    "The coefficients act on the scale of the link, so apply the link to the fitted value first.",
)
ODDS_AS_PROBABILITY = define_misconception(
    "logit-odds-as-probability",
    "Giving the odds for the probability",
    "took the odds for the probability",
    "A probability is the odds divided by one plus the odds.",
    priority=1,
)
COMPLEMENT = define_misconception(
    "binary-link-complement",
    "Using the probability of the opposite outcome",
    "used the probability that the event does not occur",
    "The probability of the event rises with the linear predictor.",
    priority=1,
)
LOGIT_ASSUMED = define_misconception(
    "binary-link-logit-assumed",
    "Using the logit whatever the link",
    "used the logit link in place of the model’s own",
    "The logit, probit and complementary log-log links each have their own inverse.",
)

LINEAR_PREDICTOR = Formula(
    "eta = beta_0 + sum(beta[j]*x[j], j)",
    title="Linear predictor",
    reason="The effects of the predictors add up on the scale of the link.",
    misconceptions={INTERCEPT_OMITTED: "sum(beta[j]*x[j], j)"},
)


class Link(NamedTuple):
    # To follow "the".
    description: Text
    # As R's `glm` spells it.
    r_name: str
    # From `eta` to `mu`.
    inverse: Formula
    # From `mu` to `eta`. The probit's needs the normal table, so it has none.
    forward: Formula | None = None


_PROBABILITY_NOTATION = frozendict(mu="pi")
_NON_LOG_VARIANTS = {STOPPED_AT_ETA: "eta", LOG_LINK_ASSUMED: "exp(eta) if abs(eta) < 5"}
_LOGISTIC = "exp(eta)/(1 + exp(eta))"
_LINK_REASON = "The model is linear on the scale of the link, so apply it to the fitted value."


def _define_link(source: str) -> Formula:
    return Formula(
        f"eta = {source}",
        title="Link",
        reason=_LINK_REASON,
        misconceptions={} if source == "mu" else {LINK_SKIPPED: "mu"},
    )


def _define_binary_link(source: str, complement_source: str) -> Formula:
    return Formula(
        f"eta = {source}",
        title="Link",
        reason=_LINK_REASON,
        notation=_PROBABILITY_NOTATION,
        misconceptions={LINK_SKIPPED: "mu", COMPLEMENT: complement_source},
    )


IDENTITY_MEAN = Formula(
    "mu = eta",
    title="Mean",
    reason="The identity link leaves the mean unchanged, so there is nothing to invert.",
    misconceptions={LOG_LINK_ASSUMED: _NON_LOG_VARIANTS[LOG_LINK_ASSUMED]},
)
LOG_MEAN = Formula(
    "mu = exp(eta)",
    title="Mean",
    caption="Mean with the log link",
    reason="The linear predictor is the logarithm of the mean, so exponentiate it.",
    misconceptions={STOPPED_AT_ETA: "eta", LINK_NOT_INVERTED: "ln(eta) if eta > 1"},
)
INVERSE_MEAN = Formula(
    "mu = 1/eta",
    title="Mean",
    reason="The linear predictor is the reciprocal of the mean, so take its reciprocal.",
    misconceptions=_NON_LOG_VARIANTS,
)
INVERSE_SQUARE_MEAN = Formula(
    "mu = 1/sqrt(eta)",
    title="Mean",
    reason="The linear predictor is the reciprocal of the squared mean, so undo both steps.",
    misconceptions={**_NON_LOG_VARIANTS, LINK_NOT_INVERTED: "1/eta^2"},
)
SQUARE_ROOT_MEAN = Formula(
    "mu = eta^2",
    title="Mean",
    caption="Mean with the square root link",
    reason="The linear predictor is the square root of the mean, so square it.",
    misconceptions={**_NON_LOG_VARIANTS, LINK_NOT_INVERTED: "sqrt(eta) if eta > 0"},
)
LOGIT_PROBABILITY = Formula(
    f"mu = {_LOGISTIC}",
    title="Inverse logit",
    reason="The linear predictor is the log odds. Exponentiate it, and convert the odds.",
    notation=_PROBABILITY_NOTATION,
    misconceptions={
        ODDS_AS_PROBABILITY: "exp(eta)",
        COMPLEMENT: "1/(1 + exp(eta))",
        STOPPED_AT_ETA: "eta",
    },
)
PROBIT_PROBABILITY = Formula(
    "mu = Phi(eta)",
    title="Inverse probit",
    reason="The linear predictor is a standard normal quantile, so look it up in the table.",
    notation=_PROBABILITY_NOTATION,
    misconceptions={COMPLEMENT: "1 - Phi(eta)", LOGIT_ASSUMED: _LOGISTIC, STOPPED_AT_ETA: "eta"},
)
CLOGLOG_PROBABILITY = Formula(
    "mu = 1 - exp(-exp(eta))",
    title="Inverse complementary log-log",
    reason="The link takes the complement and then two logarithms, so undo them in reverse order.",
    notation=_PROBABILITY_NOTATION,
    misconceptions={COMPLEMENT: "exp(-exp(eta))", LOGIT_ASSUMED: _LOGISTIC, STOPPED_AT_ETA: "eta"},
)
LOGIT = _define_binary_link("ln(mu/(1 - mu))", "ln((1 - mu)/mu)")
CLOGLOG = _define_binary_link("ln(-ln(1 - mu))", "ln(-ln(mu))")

LINKS = frozendict(
    {
        "identity": Link("identity link", "identity", IDENTITY_MEAN, _define_link("mu")),
        "log": Link("log link", "log", LOG_MEAN, _define_link("ln(mu)")),
        "inverse": Link(t"inverse link `1/mu`", "inverse", INVERSE_MEAN, _define_link("1/mu")),
        "inverse-square": Link(
            t"inverse square link `1/mu^2`", '"1/mu^2"', INVERSE_SQUARE_MEAN, _define_link("1/mu^2")
        ),
        "sqrt": Link("square root link", "sqrt", SQUARE_ROOT_MEAN, _define_link("sqrt(mu)")),
        "logit": Link("logit link", "logit", LOGIT_PROBABILITY, LOGIT),
        "probit": Link("probit link", "probit", PROBIT_PROBABILITY),
        "cloglog": Link("complementary log-log link", "cloglog", CLOGLOG_PROBABILITY, CLOGLOG),
    }
)
