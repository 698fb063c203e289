"""Principal component scores and loadings, and their misconceptions."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

NOT_CENTERED = define_misconception(
    "pca-score-not-centered",
    "Leaving the variables uncentered",
    "left out the means",
    "Loadings apply to each variable’s deviation from its mean.",
    priority=2,
)
NOT_SCALED = define_misconception(
    "pca-score-not-scaled",
    "Leaving the variables unscaled",
    "left out the standard deviations",
    "Loadings from standardized variables apply to values in units of standard deviations.",
    priority=1,
)
LOADINGS_SUM_TO_ONE = define_misconception(
    "pca-loadings-sum-to-one",
    "Making the loadings add up to 1",
    "made the sizes of the loadings add up to 1",
    "It is the squares of a component’s loadings that add up to 1.",
    priority=3,
)
LOADING_LEFT_SQUARED = define_misconception(
    "pca-loading-left-squared",
    "Leaving a loading squared",
    "took the missing squared loading as the loading",
    "What remains of the sum of squares is the square of the missing loading.",
)

CENTERING = Formula(
    "u[j] = x[j] - x_bar[j]",
    title="Centered value",
    reason="The components pass through the mean of the data.",
    misconceptions={NOT_CENTERED: "x[j]"},
)
STANDARDIZATION = Formula(
    "u[j] = (x[j] - x_bar[j])/s[j]",
    title="Standardized value",
    reason="The loadings are for standardized variables, so put the observation on that scale.",
    misconceptions={NOT_CENTERED: "x[j]/s[j]", NOT_SCALED: "x[j] - x_bar[j]"},
)
SCORE = Formula(
    "z = sum(phi[j]*u[j], j)",
    title="Principal component score",
    reason=t"A score is the observation’s projection on the direction of the loadings `phi_j`.",
)
_UNIT_LENGTH = "A loading vector has length 1, so the squares of its entries add up to 1."
POSITIVE_LOADING = Formula(
    "phi[p] = sqrt(1 - sum(phi[j]^2, j != p))",
    title="Missing loading",
    reason=_UNIT_LENGTH,
    misconceptions={
        LOADINGS_SUM_TO_ONE: "1 - sum(abs(phi[j]), j != p)",
        LOADING_LEFT_SQUARED: "1 - sum(phi[j]^2, j != p)",
    },
)
NEGATIVE_LOADING = Formula(
    "phi[p] = -sqrt(1 - sum(phi[j]^2, j != p))",
    title="Missing negative loading",
    reason=_UNIT_LENGTH,
    misconceptions={
        LOADINGS_SUM_TO_ONE: "sum(abs(phi[j]), j != p) - 1",
        LOADING_LEFT_SQUARED: "sum(phi[j]^2, j != p) - 1",
    },
)
REMAINING_VALUE = Formula(
    "u[p] = (z - sum(phi[j]*u[j], j != p))/phi[p]",
    title="Standardized value from a score",
    reason="The missing variable supplies the part of the score that the others do not.",
)
ORIGINAL_VALUE = Formula(
    "x[p] = x_bar[p] + s[p]*u[p]",
    title="Value on the original scale",
    reason="Undo the scaling, and then the centering.",
    misconceptions={NOT_CENTERED: "s[p]*u[p]", NOT_SCALED: "x_bar[p] + u[p]"},
)
