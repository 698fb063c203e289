"""The variance that principal components explain, and its misconceptions."""

from srmdrill.core.formula import Condition, Formula
from srmdrill.core.misconception import define_misconception

UNSQUARED = define_misconception(
    "pve-unsquared",
    "Treating standard deviations as variances",
    "used the standard deviations as if they were variances",
    "Variances add up to the total variance, and standard deviations do not.",
    priority=2,
)
SQUARED_AGAIN = define_misconception(
    "pve-variances-squared",
    "Squaring the variances of components",
    "squared values that were already variances",
    "Only a standard deviation is squared to give a component’s variance.",
)
CUMULATIVE_FOR_SINGLE = define_misconception(
    "pve-cumulative-for-single",
    "Taking the cumulative proportion for one component’s",
    "used the cumulative proportion for one component",
    "A cumulative proportion also includes every earlier component.",
    priority=1,
)
SINGLE_FOR_CUMULATIVE = define_misconception(
    "pve-single-for-cumulative",
    "Taking one component’s proportion for the cumulative one",
    "counted only the last of the leading components",
    "The variances of all the leading components are added.",
    priority=1,
)
STOPPED_SHORT = define_misconception(
    "pve-stopped-short",
    "Stopping below the required proportion",
    "stopped at the last cumulative proportion below the requirement",
    "The component that carries the cumulative proportion to the requirement is kept too.",
    priority=3,
)

VARIANCE = Formula(
    "lambda[m] = s[m]^2",
    title="Variance of a component",
    reason="The components are uncorrelated, so it is their variances that add up.",
    misconceptions={UNSQUARED: "s[m]"},
)
TOTAL = Formula(
    "V = sum(lambda[k], k)",
    title="Total variance",
    reason="Together the components carry all the variance of the variables.",
)
PROPORTIONS = Formula(
    "PVE[m] = lambda[m]/V",
    title="Proportion of variance explained",
    reason=t"A component explains the share that its variance `lambda_m` has in the total `V`.",
)
PROPORTION = Formula(
    PROPORTIONS.source,
    title=PROPORTIONS.title,
    reason=t"A component explains the share that its variance `lambda_m` has in the total `V`.",
    misconceptions={CUMULATIVE_FOR_SINGLE: "sum(lambda[k], k in leading)/V if m > 0"},
)
CUMULATIVE = Formula(
    "C[m] = sum(lambda[k], k in leading)/V",
    title="Cumulative proportion of variance",
    reason=t"The first `m` components explain the sum of their variances, out of the total.",
    notation={"sum(lambda[k], k in leading)": "lambda_1 + ... + lambda[m]"},
    misconceptions={SINGLE_FOR_CUMULATIVE: "lambda[m]/V if m > 0"},
)
# For a search over m, in which a single proportion is not a plausible error.
RUNNING_PROPORTION = Formula(CUMULATIVE.source)
IS_ENOUGH = Condition(
    "C[m] >= c",
    if_true="that many components are enough",
    if_false="another component is needed",
    title="Number of components",
    reason=t"Add components until the cumulative proportion `C_m` reaches the required `c`.",
)

REMAINING_VARIANCE = Formula(
    "lambda[m] = p - sum(s[k]^2, k)",
    title="Variance of a missing component",
    reason=t"Each standardized variable has variance 1, so the `p` components’ variances "
    t"add up to `p`. Subtract the known ones.",
    misconceptions={UNSQUARED: "(p - sum(s[k], k))^2"},
)
STANDARDIZED_PROPORTION = Formula(
    "PVE[m] = lambda[m]/p",
    title="Proportion of variance for standardized variables",
    reason="The total variance is the number of variables.",
)
TOTAL_FROM_FIRST = Formula(
    "V = s_1^2/C_1",
    title="Total variance from the first component",
    reason=t"The first component’s variance is the proportion `C_1` of the total.",
    misconceptions={UNSQUARED: "s_1/C_1"},
)
INCREMENT = Formula(
    "PVE[m] = C[m] - C[m - 1]",
    title="Proportion from cumulative proportions",
    reason="A component explains what it adds to the cumulative proportion.",
    misconceptions={CUMULATIVE_FOR_SINGLE: "C[m]"},
)
DEVIATION = Formula(
    "s[m] = sqrt(PVE[m]*V)",
    title="Standard deviation of a component",
    reason="The component’s share of the total is its variance.",
    misconceptions={UNSQUARED: "PVE[m]*V"},
)
