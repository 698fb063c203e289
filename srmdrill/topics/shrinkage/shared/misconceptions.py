"""The named misconceptions about shrinkage. Concept statements refer to them by id."""

from srmdrill.core.misconception import define_misconception

LAMBDA_AS_THRESHOLD = define_misconception(
    "lambda-as-threshold",
    t"Thresholding at `lambda`",
    t"used all of `lambda` as the threshold",
    t"Only the share `alpha` of `lambda` falls on the L1 term, so the threshold is `lambda*alpha`.",
)
UNHALVED_THRESHOLD = define_misconception(
    "unhalved-threshold",
    "Not halving the L1 weight",
    "used the whole L1 weight as the threshold",
    "Differentiating RSS brings down a 2, so the threshold is half the L1 weight.",
)
NO_DENOMINATOR = define_misconception(
    "no-denominator",
    "Leaving out the ridge weight",
    "left out the ridge weight",
    "The ridge term shrinks every nonzero coefficient, by adding its weight to the denominator.",
)
HALVED_RIDGE = define_misconception(
    "halved-ridge",
    "Halving the ridge weight",
    "halved the ridge weight",
    "RSS and the ridge term are both squares, so differentiating brings down a 2 from each, and"
    " the whole ridge weight counts.",
    priority=-1,
)
ALPHA_SWAPPED = define_misconception(
    "alpha-swapped",
    t"Swapping `alpha` and `1 - alpha`",
    t"swapped `alpha` and `1 - alpha`",
    t"The L1 term has the share `alpha` and the ridge term has `1 - alpha`, so `alpha = 1` is "
    t"the lasso.",
    priority=-1,
)
DIVIDE_FIRST = define_misconception(
    "divide-first",
    "Dividing before thresholding",
    "divided before thresholding",
    "The threshold acts on the numerator: threshold first, and then divide.",
    priority=-2,
)
NO_CLIPPING = define_misconception(
    "no-clipping",
    "Shrinking past zero",
    "shrank a coefficient past zero",
    "The penalty pulls a coefficient toward zero and holds it there. It never pushes it past.",
    priority=1,
)
SIGN_LOST = define_misconception(
    "sign-lost",
    "Dropping the sign",
    "dropped a minus sign",
    "Shrinkage reduces the size of a coefficient and keeps its sign.",
    priority=1,
)
SHRINK_AWAY = define_misconception(
    "shrink-away",
    "Shrinking away from zero",
    "moved a negative value away from zero",
    "The threshold acts toward zero, so it is added to a negative value, not subtracted.",
    priority=2,
)
RESCALED = define_misconception(
    "rescaled",
    "Confusing the plain and the rescaled estimate",
    "confused the plain and the rescaled estimate",
    t"Multiply the minimizer by `1 + lambda_2` when the rescaled estimate is asked for, and only"
    t" then.",
    priority=-3,
)
ORTHOGONAL_SHORTCUT = define_misconception(
    "orthogonal-shortcut",
    "Ignoring the correlation between predictors",
    "ignored the correlation between the predictors",
    "Correlated predictors share what they explain, so each is judged on what the others leave "
    "unexplained.",
    priority=3,
)
MARGINAL_CHECK = define_misconception(
    "marginal-check",
    "Testing the marginal correlation",
    "tested the correlation with the response instead of the residual correlation",
    "First subtract what the fit already explains, and test what is left.",
    affects_final_answer=False,
    priority=4,
)
STRICT_BOUNDARY = define_misconception(
    "strict-boundary",
    "Calling the boundary nonzero",
    "treated a value equal to the threshold as exceeding it",
    "A coefficient is still zero when its correlation equals the threshold in absolute value.",
    affects_final_answer=False,
    priority=6,
)
KEPT_CANDIDATE = define_misconception(
    "kept-candidate",
    "Keeping a failed candidate",
    "kept the candidate although its zero test fails",
    "When the zero test fails, the candidate is not the minimizer. Bring the predictor in and "
    "solve again.",
    priority=5,
)
UNIT_SCALE = define_misconception(
    "unit-scale",
    "Assuming unit scale",
    "assumed that each predictor has unit scale",
    "A predictor’s own sum of squares goes in the denominator. It gives 1 only if the predictor"
    " was scaled to make it so.",
    priority=2,
)
ZEROS_UNCHECKED = define_misconception(
    "zeros-unchecked",
    "Checking only the nonzero coefficients",
    "checked only the nonzero coefficients",
    t"A zero coefficient has a condition of its own: `abs(c[j]) <= t`.",
    priority=3,
)
STALE_UPDATE = define_misconception(
    "stale-update",
    "Updating from old values",
    "updated each coefficient from the values before the sweep",
    "Each update uses the newest value of every other coefficient, even within a sweep.",
    priority=4,
)
SIGNED_ORDER = define_misconception(
    "signed-order",
    "Ranking by signed correlation",
    "ranked the correlations with their signs",
    "Only absolute value matters: a large negative correlation enters as early as a large "
    "positive one.",
    affects_final_answer=False,
    priority=1,
)
NORM_SWAPPED = define_misconception(
    "norm-swapped",
    "Swapping the two norms",
    "swapped the lasso and ridge penalties",
    "The lasso adds absolute values, and ridge regression adds squares.",
)
RSS_ONLY = define_misconception(
    "rss-only",
    "Choosing by RSS alone",
    "chose by RSS alone",
    "The penalty or the budget is part of the problem, so the least RSS need not win.",
)
SIGNED_NORM = define_misconception(
    "signed-norm",
    "Adding coefficients with their signs",
    "added the coefficients with their signs",
    "The L1 norm adds absolute values, so a negative coefficient costs as much as a positive one.",
    priority=2,
)
OPEN_BUDGET = define_misconception(
    "open-budget",
    "Leaving out the budget’s edge",
    "excluded the fits that use exactly the budget",
    "A fit that uses exactly the budget is allowed, and the best one often does.",
    priority=1,
)
BEST_FOLD = define_misconception(
    "best-fold",
    "Trusting the best single fold",
    "chose by the best single fold",
    "One fold is noisy. Judge each candidate by its mean error over all the folds.",
)
MINIMUM_FOR_ONE_SE = define_misconception(
    "minimum-for-one-se",
    "Stopping at the minimum",
    "stopped at the least cross-validation error",
    "The rule goes on from the minimum to the simplest model within one standard error of it.",
    priority=1,
)
ONE_SE_SMALLER = define_misconception(
    "one-se-smaller",
    "Moving toward a smaller penalty",
    "moved toward a smaller penalty",
    "The simpler model is the one with the larger penalty.",
)
OWN_SE = define_misconception(
    "own-se",
    "Using each candidate’s own standard error",
    "used each candidate’s own standard error",
    "There is one limit: the least error plus the standard error of that same candidate.",
    priority=2,
)
UNCENTERED = define_misconception(
    "uncentred",
    "Not centering",
    "did not center the data",
    "With an intercept, subtract each column’s mean before forming the sums of products.",
)
MEAN_AS_INTERCEPT = define_misconception(
    "mean-as-intercept",
    t"Taking the mean of `y` as the intercept",
    t"took `y_bar` as the intercept",
    t"The fit passes through the means, so subtract each slope times its predictor’s mean from "
    t"`y_bar`.",
    affects_final_answer=False,
)
PENALIZED_INTERCEPT = define_misconception(
    "penalised-intercept",
    "Penalizing the intercept",
    "penalized the intercept",
    "The intercept is never penalized. It only makes the fit pass through the means.",
    affects_final_answer=False,
)
UNSCALED = define_misconception(
    "unscaled",
    t"Leaving out `n`",
    t"left out `n`",
    t"One objective divides RSS by `2*n` and the other does not, so the weights scale with `n`.",
)
HALF_DROPPED = define_misconception(
    "half-dropped",
    "Dropping the half on RSS",
    t"read `RSS/(2*n)` as `RSS/n`",
    t"RSS is divided by `2*n`, so the L1 weights differ by a factor of `2*n`.",
    priority=1,
)
DOUBLED_RIDGE = define_misconception(
    "doubled-ridge",
    "Dropping the half on the ridge term",
    "dropped the half on the ridge term",
    t"The objective that halves RSS also halves the ridge term, so the ridge weights differ by a"
    t" factor of `n`.",
    priority=2,
)
SMALL_IS_ZERO = define_misconception(
    "small-is-zero",
    "Taking shrinkage for sparsity",
    "took a small coefficient for a zero one",
    "Only an L1 term, with its corners, holds a coefficient at exactly zero.",
)
FLEXIBILITY_REVERSED = define_misconception(
    "flexibility-reversed",
    "Reversing the direction of flexibility",
    "reversed the direction of flexibility",
    t"A larger `lambda`, or a smaller budget, makes the model less flexible.",
)
TRAINING_FOR_TEST = define_misconception(
    "training-for-test",
    "Confusing training and test error",
    "confused training error with test error",
    "Training error only improves with flexibility, but test error trades bias against variance.",
)
CORNERS_LOST = define_misconception(
    "corners-lost",
    "Rounding off the corners",
    "assumed that the ridge term rounds off the corners",
    "Any L1 weight at all keeps the corners on the axes.",
    priority=1,
)
SUM_CONVENTION = define_misconception(
    "sum-convention",
    "Another convention",
    "minimized RSS itself plus the penalty",
    t"That would be right under the sum or islr convention, which does not divide RSS by `2*n`.",
    is_error=False,
)
MEAN_CONVENTION = define_misconception(
    "mean-convention",
    "Another convention",
    t"minimized `RSS/(2*n)` plus the penalty",
    t"That would be right under the mean convention, which divides RSS by `2*n`.",
    is_error=False,
)
