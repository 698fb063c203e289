"""Criteria that charge a least squares fit for its number of predictors, `d`."""

from typing import NamedTuple

from srmdrill.core.equations import build_general_rule
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import Misconception, define_misconception
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.document.prose import Text

NOTATION = frozendict({"variance": "sigma_hat^2"})

LEAST_RSS = define_misconception(
    "selection-by-least-rss",
    "Choosing among sizes by the least RSS",
    "chose the model with the least RSS",
    "Adding a predictor never raises RSS, so RSS alone cannot compare models of different sizes.",
    priority=2,
)
OWN_VARIANCE = define_misconception(
    "criterion-own-variance",
    "Using each model’s own error variance",
    "estimated the error variance from the model being scored",
    "One estimate of the error variance, from the full model, serves for every model.",
    affects_final_answer=False,
    priority=1,
)
INTERCEPT_COUNTED = define_misconception(
    "criterion-intercept-counted",
    t"Counting the intercept in `d`",
    t"counted the intercept in `d`",
    t"Here `d` is the number of predictors alone.",
    affects_final_answer=False,
)
COMMON_LOGARITHM = define_misconception(
    "criterion-base-ten-logarithm",
    "Using a base-10 logarithm in a criterion",
    "used the base-10 logarithm",
    "AIC and BIC use the natural logarithm.",
    affects_final_answer=False,
)
VARIANCE_OVER_N = define_misconception(
    "criterion-variance-over-n",
    t"Dividing the full model’s RSS by `n`",
    t"divided the full model’s RSS by `n` to estimate the error variance",
    "An unbiased estimate of the error variance divides by the residual degrees of freedom.",
    affects_final_answer=False,
)
ADJUSTMENT_WITHOUT_INTERCEPT = define_misconception(
    "selection-adjusted-r2-n-minus-d",
    t"Dividing RSS by `n - d` in adjusted `R^2`",
    t"divided each RSS by `n - d`",
    "The intercept costs one residual degree of freedom too.",
    affects_final_answer=False,
)
FULL_MODEL_VARIANCE = Formula(
    "variance = RSS[j]/(n - d[j] - 1)",
    title="Error variance",
    reason=(
        "A model that omits a useful predictor overstates the error variance, so estimate it "
        "from the full model."
    ),
    notation=NOTATION,
    misconceptions={VARIANCE_OVER_N: "RSS[j]/n"},
)


class Criterion(NamedTuple):
    name: Text
    # For one model, and for model j of several.
    formula: Formula
    elementwise_formula: Formula


def _define_criterion(
    name: Text, title: str, source: str, reason: Text, variants: dict[Misconception, str]
) -> Criterion:
    """`source` and `variants` are for model j. Removing the subscripts gives those of one model."""

    def build_formula(subscript: str) -> Formula:
        return Formula(
            source.replace("[j]", subscript),
            title=title,
            reason=reason,
            notation={**NOTATION, f"R2_a{subscript}": f"R_a{subscript}^2"},
            misconceptions={m: text.replace("[j]", subscript) for m, text in variants.items()},
        )

    return Criterion(name, build_formula(""), build_formula("[j]"))


_OWN_VARIANCE = "RSS[j]/(n - d[j] - 1)"
CRITERIA = frozendict(
    cp=_define_criterion(
        t"`C_p`",
        "Mallows’ statistic",
        "C_p[j] = (RSS[j] + 2*d[j]*variance)/n",
        "Training error understates test error, and more so with each predictor. The penalty "
        "makes up the difference.",
        {
            OWN_VARIANCE: f"(RSS[j] + 2*d[j]*{_OWN_VARIANCE})/n",
            INTERCEPT_COUNTED: "(RSS[j] + 2*(d[j] + 1)*variance)/n",
        },
    ),
    bic=_define_criterion(
        "BIC",
        "BIC",
        "BIC[j] = (RSS[j] + ln(n)*d[j]*variance)/n",
        "Training error understates test error, so BIC adds a penalty for each predictor, "
        "which grows with the sample size.",
        {
            OWN_VARIANCE: f"(RSS[j] + ln(n)*d[j]*{_OWN_VARIANCE})/n",
            INTERCEPT_COUNTED: "(RSS[j] + ln(n)*(d[j] + 1)*variance)/n",
            COMMON_LOGARITHM: "(RSS[j] + ln(n)/ln(10)*d[j]*variance)/n",
        },
    ),
    aic=_define_criterion(
        "AIC",
        "AIC",
        "AIC[j] = n*ln(RSS[j]/n) + 2*(d[j] + 1)",
        "The first term falls as the fit improves, and the second charges for each coefficient.",
        {
            INTERCEPT_COUNTED: "n*ln(RSS[j]/n) + 2*(d[j] + 2)",
            COMMON_LOGARITHM: "n*ln(RSS[j]/n)/ln(10) + 2*(d[j] + 1)",
        },
    ),
    adjusted_r2=_define_criterion(
        t"adjusted `R^2`",
        "Adjusted R²",
        "R2_a[j] = 1 - (RSS[j]/(n - d[j] - 1))/(TSS/(n - 1))",
        "Dividing each sum of squares by its degrees of freedom makes a useless predictor "
        "cost something.",
        {ADJUSTMENT_WITHOUT_INTERCEPT: "1 - (RSS[j]/(n - d[j]))/(TSS/(n - 1))"},
    ),
    frees_cp=_define_criterion(
        t"`C_p`",
        "Mallows’ statistic",
        "C_p[j] = RSS[j]/variance - n + 2*(d[j] + 1)",
        "In this version, a model that omits nothing useful scores about its number of "
        "coefficients, and a biased one scores more.",
        {
            OWN_VARIANCE: f"RSS[j]/({_OWN_VARIANCE}) - n + 2*(d[j] + 1)",
            INTERCEPT_COUNTED: "RSS[j]/variance - n + 2*(d[j] + 2)",
        },
    ),
)


def write_definitions(*names: str) -> list[Block]:
    """The texts differ on these criteria, so a statement prints the formulas that it means."""
    rules = [build_general_rule(CRITERIA[name].formula, NOTATION) for name in names]
    lead = t"For a model with `d` predictors and the residual sum of squares RSS, use:"
    return [Paragraph(lead), Equations(rules)]
