"""The formulas of the zero-inflated and hurdle Poisson models."""

from functools import cache
from math import factorial

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

MODELS_SWAPPED = define_misconception(
    "zero-inflated-hurdle-swapped",
    "Confusing the zero-inflated and hurdle models",
    "confused the zero-inflated and hurdle models",
    "A zero-inflated model has two sources of zeros. In a hurdle model the Poisson gives none.",
    priority=1,
)
NOT_RESCALED = define_misconception(
    "hurdle-not-rescaled",
    "Not rescaling the positive counts of a hurdle model",
    "did not rescale the positive Poisson probabilities",
    "The Poisson’s own zero is removed, so divide by its probability of a positive count.",
    priority=2,
)
WEIGHTS_REVERSED = define_misconception(
    "zero-count-weights-reversed",
    "Giving the Poisson part the weight of the zeros",
    "gave the Poisson part the weight that belongs to the zeros",
    t"The weight `pi` belongs to the zeros, and the Poisson part has the rest.",
)
POISSON_ZEROS_IGNORED = define_misconception(
    "zero-inflated-poisson-zeros-unweighted",
    "Not weighting the Poisson’s zeros",
    "added the Poisson’s probability of zero without its weight",
    "A Poisson zero needs the observation to come from the Poisson part in the first place.",
)
VARIANCE_AS_MEAN = define_misconception(
    "zero-count-variance-as-mean",
    "Equating the variance with the mean",
    "took the variance to equal the mean",
    "Changing the probability of zero breaks the Poisson’s equality of mean and variance.",
)

ZERO_WEIGHT = Formula(
    "pi = 1/(1 + exp(-(a_0 + a_1*x)))",
    title="Zero part",
    reason="This part of the model has a logit link, so invert the logit.",
)
POISSON_MEAN = Formula(
    "mu = exp(b_0 + b_1*x)",
    title="Poisson part",
    reason="This part of the model has a log link, so exponentiate.",
)
POISSON_ZERO = Formula(
    "g_0 = exp(-mu)",
    title="Poisson zero",
    reason="The Poisson distribution has a probability of zero of its own.",
)
_ZERO_NOTATION = frozendict(P_0="P(Y = 0)")
INFLATED_ZERO = Formula(
    "P_0 = pi + (1 - pi)*g_0",
    title="Probability of zero",
    caption="Zero-inflated probability of zero",
    reason="A zero is either an extra zero, or one that the Poisson part produces.",
    notation=_ZERO_NOTATION,
    misconceptions={
        MODELS_SWAPPED: "pi",
        POISSON_ZEROS_IGNORED: "pi + g_0",
        WEIGHTS_REVERSED: "1 - pi + pi*g_0",
    },
)
HURDLE_ZERO = Formula(
    "P_0 = pi",
    title="Probability of zero",
    reason="In a hurdle model the Poisson part gives only positive counts.",
    notation=_ZERO_NOTATION,
    misconceptions={MODELS_SWAPPED: "pi + (1 - pi)*g_0"},
)
INFLATED_WEIGHT = Formula(
    "k = 1 - pi",
    title="Weight of the Poisson",
    reason="A positive count can come only from the Poisson part.",
    misconceptions={MODELS_SWAPPED: "(1 - pi)/(1 - g_0)", WEIGHTS_REVERSED: "pi"},
)
HURDLE_WEIGHT = Formula(
    "k = (1 - pi)/(1 - g_0)",
    title="Weight of the Poisson",
    caption="Hurdle mean, where π is P(Y = 0)",
    general_source="E(Y) = (1 - pi)*mu/(1 - g_0)",
    reason=t"The Poisson probabilities of the positive counts are rescaled to add up to `1 - pi`.",
    misconceptions={NOT_RESCALED: "1 - pi", WEIGHTS_REVERSED: "pi/(1 - g_0)"},
)
MEAN = Formula(
    "M = k*mu",
    title="Mean",
    reason=t"Zeros add nothing, and each positive count has `k` times its Poisson probability.",
    notation={"M": "E(Y)"},
)
VARIANCE = Formula(
    "Var = k*(mu + mu^2) - M^2",
    title="Variance",
    reason=t"The second moment is also `k` times the Poisson’s. Subtract the squared mean from it.",
    notation={"M": "E(Y)", "Var": "Var(Y)"},
    misconceptions={VARIANCE_AS_MEAN: "M"},
)
MIXTURE_WEIGHT = Formula(
    "pi = (P_0 - g_0)/(1 - g_0)",
    title="Weight of the extra zeros",
    reason=t"Zeros have two sources, so solve `P(Y = 0) = pi + (1 - pi)*g_0` for `pi`.",
    notation=_ZERO_NOTATION,
    misconceptions={MODELS_SWAPPED: "P_0", POISSON_ZEROS_IGNORED: "P_0 - g_0"},
)
INFLATED_MEAN = Formula(
    "M = (1 - pi)*mu",
    title="Mean",
    caption="Zero-inflated mean",
    reason="The extra zeros add nothing, so only the Poisson part contributes, with its weight.",
    notation=MEAN.notation,
    misconceptions={WEIGHTS_REVERSED: "pi*mu"},
)


@cache
def define_count_probability(count: int) -> Formula:
    poisson = "g_0*mu" if count == 1 else f"g_0*mu^{count}/{factorial(count)}"
    return Formula(
        f"P = k*{poisson}",
        title="Probability of the count",
        reason=t"A positive count has `k` times its Poisson probability.",
        notation={"P": f"P(Y = {count})"},
    )
