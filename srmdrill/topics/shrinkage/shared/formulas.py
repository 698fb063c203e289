"""The threshold, the denominator, the coefficient update and the KKT conditions."""

from srmdrill.core.formula import Condition, Formula
from srmdrill.core.misconception import Misconception
from srmdrill.topics.shrinkage.shared import misconceptions as m


def _declare_halved_threshold(weight: str, caption: str) -> Formula:
    variant = f"{weight} if {weight} > 0"
    return Formula(
        f"t = {weight}/2",
        title="Threshold",
        caption=caption,
        reason=(
            "The L1 term sets the threshold. Differentiating RSS brings down a 2, so the L1 "
            "weight is halved."
        ),
        misconceptions={m.UNHALVED_THRESHOLD: variant, m.MEAN_CONVENTION: variant},
    )


THRESHOLDS = {
    "mean": Formula(
        "t = lambda*alpha",
        title="Threshold",
        caption="Threshold with RSS/(2n)",
        reason="Only the L1 term can hold a coefficient at zero, so its weight is the threshold.",
        misconceptions={
            m.LAMBDA_AS_THRESHOLD: "lambda if alpha*(1 - alpha) > 0",
            m.ALPHA_SWAPPED: "lambda*(1 - alpha)",
            m.SUM_CONVENTION: "lambda*alpha/2 if alpha > 0",
        },
    ),
    "sum": _declare_halved_threshold("lambda_1", "Threshold with plain RSS"),
    "islr": _declare_halved_threshold("lambda", "Lasso threshold with plain RSS"),
}
RIDGE_WEIGHT = Formula(
    "r = lambda*(1 - alpha)",
    caption="Ridge weight with RSS/(2n)",
    misconceptions={m.ALPHA_SWAPPED: "lambda*alpha"},
)
DENOMINATOR = Formula(
    "d[j] = G[j,j] + r",
    caption="Denominator with a ridge term",
    misconceptions={
        m.NO_DENOMINATOR: "G[j,j]",
        m.HALVED_RIDGE: "G[j,j] + r/2",
        m.UNIT_SCALE: "1 + r if G[j,j] != 1",
    },
)
LASSO_DENOMINATOR = Formula(
    "d[j] = G[j,j]", caption="Lasso denominator", misconceptions={m.UNIT_SCALE: "1 if G[j,j] != 1"}
)


def declare_update(numerator: str, caption: str = "") -> Formula:
    """The best value of one coefficient, the others being fixed."""
    return Formula(
        f"beta[j] = soft({numerator}, t)/d[j]",
        caption=caption,
        misconceptions={
            m.SHRINK_AWAY: f"({numerator} - t)/d[j] if {numerator} < -t",
            m.SIGN_LOST: f"soft(abs({numerator}), t)/d[j] if {numerator} < -t",
            m.NO_CLIPPING: f"({numerator} - sign({numerator})*t)/d[j] if abs({numerator}) < t",
            m.DIVIDE_FIRST: f"soft({numerator}/d[j], t) if d[j] != 1",
        },
    )


def declare_ridge_update(numerator: str, caption: str = "") -> Formula:
    variant = f"abs({numerator})/d[j] if {numerator} < 0"
    return Formula(
        f"beta[j] = {numerator}/d[j]", caption=caption, misconceptions={m.SIGN_LOST: variant}
    )


COEFFICIENT = declare_update("z[j]", "Orthogonal coefficient with an L1 term")
RIDGE_COEFFICIENT = declare_ridge_update("z[j]", "Orthogonal ridge coefficient")
SOFT_THRESHOLD_DEFINITION = t"`soft(u, t)` moves `u` toward zero by `t`, and stops at zero"
RESCALED_COEFFICIENT = Formula(
    "beta_hat[j] = (1 + lambda_2)*beta[j]",
    title="Rescaling",
    caption="Rescaled estimate",
    reason="Rescaling the minimizer undoes the ridge term’s shrinkage, and keeps the threshold’s.",
    misconceptions={m.RESCALED: "beta[j]"},
)

RESIDUAL = Formula("c[j] = z[j] - sum(G[j,k]*beta[k], k)", caption="Residual correlation")


def _declare_kkt_condition(
    source: str, caption: str, variants: dict[Misconception, str]
) -> Condition:
    return Condition(
        source,
        caption=caption,
        if_true="the condition holds",
        if_false="the condition fails",
        misconceptions=variants,
    )


ZERO_CONDITION = _declare_kkt_condition(
    "abs(c[j]) <= t", "KKT condition for a zero coefficient", {m.STRICT_BOUNDARY: "abs(c[j]) < t"}
)
NONZERO_CONDITIONS = {
    "lasso": _declare_kkt_condition(
        "c[j] = t*sign(beta[j])", "KKT equality for a nonzero lasso coefficient", {}
    ),
    "ridge": _declare_kkt_condition(
        "c[j] = r*beta[j]",
        "KKT equality for a ridge coefficient",
        {m.NO_DENOMINATOR: "c[j] = 0", m.HALVED_RIDGE: "c[j] = r*beta[j]/2"},
    ),
    "elastic-net": _declare_kkt_condition(
        "c[j] = t*sign(beta[j]) + r*beta[j]",
        "KKT equality for a nonzero elastic net coefficient",
        {
            m.NO_DENOMINATOR: "c[j] = t*sign(beta[j])",
            m.HALVED_RIDGE: "c[j] = t*sign(beta[j]) + r*beta[j]/2",
        },
    ),
}
# The KKT equalities of the nonzero coefficients, as a linear system.
SYSTEMS = {
    "lasso": "G*beta = z - t*sign(beta)",
    "ridge": "(G + r*I)*beta = z",
    "elastic-net": "(G + r*I)*beta = z - t*sign(beta)",
}
# The KKT equality in terms of each objective's own weights.
WEIGHT_EQUALITIES = {
    "mean": "c[j] = lambda*alpha*sign(beta[j]) + lambda*(1 - alpha)*beta[j]",
    "sum": "c[j] = lambda_1*sign(beta[j])/2 + lambda_2*beta[j]",
    "lasso": "c[j] = lambda*sign(beta[j])/2",
    "ridge": "c[j] = lambda*beta[j]",
}
# The tuning weight that gives a threshold.
_UNHALVED = {m.UNHALVED_THRESHOLD: "t"}
TUNING_WEIGHTS = {
    "mean": Formula(
        "w = t/alpha",
        notation={"w": "lambda"},
        misconceptions={
            m.LAMBDA_AS_THRESHOLD: "t if alpha < 1",
            m.ALPHA_SWAPPED: "t/(1 - alpha) if alpha < 1",
        },
    ),
    "sum": Formula("w = 2*t", notation={"w": "lambda_1"}, misconceptions=_UNHALVED),
    "islr": Formula("w = 2*t", notation={"w": "lambda"}, misconceptions=_UNHALVED),
}
