"""The formulas of the generalized logit and proportional odds models."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

BASE_OMITTED = define_misconception(
    "nominal-base-omitted",
    "Leaving the base category out of the denominator",
    "left the base category out of the denominator",
    "The base has a linear predictor of 0, so it adds 1 to the denominator.",
    priority=1,
)
BINARY_LOGIT_USED = define_misconception(
    "nominal-binary-logit",
    "Treating each category as a binary logit",
    "inverted each linear predictor as a binary logit",
    "Each linear predictor compares a category with the base, and not with all the others.",
)
CUMULATIVE_FOR_SINGLE = define_misconception(
    "ordinal-cumulative-for-single",
    "Giving a cumulative probability for a single grade",
    "gave a cumulative probability",
    "The model gives the probability of a grade or lower, so a single grade is a difference.",
    priority=1,
)
SIGN_REVERSED = define_misconception(
    "ordinal-slope-sign-reversed",
    "Using the other sign convention in a cumulative logit",
    "gave the predictor’s term the opposite sign",
    "Texts and software differ on this sign, so follow the model as it is stated.",
)

CATEGORY_PREDICTOR = Formula(
    "eta[j] = alpha[j] + beta[j]*x",
    title="Linear predictors",
    reason="Each category but the base has its own intercept and slope.",
)
DENOMINATOR = Formula(
    "S = 1 + sum(exp(eta[j]), j)",
    title="Denominator",
    caption="Generalized logit denominator",
    reason="Exponentiating gives each probability’s ratio to the base’s, and the base’s own is 1.",
    misconceptions={BASE_OMITTED: "sum(exp(eta[j]), j)"},
)
CATEGORY_PROBABILITY = Formula(
    "pi[j] = exp(eta[j])/S",
    title="Probability",
    caption="Generalized logit probability",
    reason="The probabilities add up to 1, so divide a category’s ratio by the sum of the ratios.",
    misconceptions={BINARY_LOGIT_USED: "exp(eta[j])/(1 + exp(eta[j]))"},
)
BASE_PROBABILITY = Formula(
    "pi[c] = 1/S",
    title="Base category",
    reason="The base’s ratio to itself is 1, so its probability is 1 over the sum of the ratios.",
)
CUMULATIVE_LOGITS = frozendict(
    {
        name: Formula(
            f"eta[j] = alpha[j] {operator} beta*x",
            title="Cumulative logit",
            reason="Each boundary between grades has its own intercept, and all share one slope.",
            misconceptions={SIGN_REVERSED: f"alpha[j] {opposite} beta*x"},
        )
        for name, operator, opposite in (("plus", "+", "-"), ("minus", "-", "+"))
    }
)
CUMULATIVE_PROBABILITY = Formula(
    "F[j] = 1/(1 + exp(-eta[j]))",
    title="Cumulative probability",
    reason="Invert the logit to get the probability of that grade or a lower one.",
)
LOWEST_GRADE = Formula(
    "pi[j] = F[j]",
    title="Lowest grade",
    reason="No grade is lower, so its probability is the cumulative one.",
)
MIDDLE_GRADE = Formula(
    "pi[j] = F[j] - F[j - 1]",
    title="Single grade",
    reason="Remove the lower grades from the cumulative probability.",
    misconceptions={CUMULATIVE_FOR_SINGLE: "F[j]"},
)
HIGHEST_GRADE = Formula(
    "pi[j] = 1 - F[j - 1]",
    title="Highest grade",
    reason="The highest grade has whatever probability the lower ones leave.",
    misconceptions={CUMULATIVE_FOR_SINGLE: "F[j - 1]"},
)
