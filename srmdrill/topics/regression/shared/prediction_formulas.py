"""The formulas and misconceptions of prediction from a fitted equation."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

INTERCEPT_OMITTED = define_misconception(
    "prediction-without-intercept",
    "Leaving out the intercept",
    "left out the intercept",
    "Every prediction starts from the intercept.",
)
RESIDUAL_REVERSED = define_misconception(
    "regression-residual-reversed",
    "Reversing the residual",
    "subtracted the observed value from the prediction",
    "A residual is the observed value minus the prediction.",
    priority=1,
)
NO_BACK_TRANSFORM = define_misconception(
    "log-response-not-exponentiated",
    "Stopping on the log scale",
    "stopped at the predicted logarithm",
    "The equation predicts the logarithm of the response, so exponentiate its value.",
    priority=1,
)
COMMON_LOGARITHM = define_misconception(
    "log-predictor-base-ten",
    "Taking a common logarithm of the predictor",
    "took the predictor’s logarithm to base 10",
    "The model uses natural logarithms.",
)
INTERACTION_OMITTED = define_misconception(
    "interaction-term-omitted",
    "Leaving out the interaction",
    "left out the interaction term",
    "With an interaction, the slope of one predictor depends on the value of the other.",
    priority=1,
)
INTERACTION_NOT_MULTIPLIED = define_misconception(
    "interaction-without-other-predictor",
    "Adding the interaction coefficient alone",
    "added the interaction coefficient without multiplying it by the other predictor",
    "The interaction term is a product, so its effect grows with the other predictor.",
)
PREDICTION = Formula(
    "y_hat = b_0 + sum(b[j]*x[j], j)",
    title="Prediction",
    reason="Each coefficient is the change in the prediction for one unit of its predictor, so "
    "the products add to the intercept.",
    misconceptions={INTERCEPT_OMITTED: "sum(b[j]*x[j], j) if b_0 != 0"},
)
RESIDUAL = Formula(
    "e = y - y_hat",
    title="Residual",
    reason="The residual is what the model leaves unexplained, and is positive if it predicts "
    "too little.",
    misconceptions={RESIDUAL_REVERSED: "y_hat - y"},
)
LOG_PREDICTION = Formula(
    "L = b_0 + sum(b[j]*x[j], j)",
    title="Log scale",
    caption="Predicted logarithm in a model of ln(y)",
    reason=t"The model is linear in `ln(y)`, so first find the predicted logarithm `L`.",
    misconceptions={INTERCEPT_OMITTED: "sum(b[j]*x[j], j) if b_0 != 0"},
)
LOG_LOG_PREDICTION = Formula(
    "L = b_0 + sum(b[j]*ln(x[j]), j)",
    title="Log scale",
    reason=t"The model is linear in the logarithms, so substitute those to find the predicted "
    t"logarithm `L`.",
    misconceptions={COMMON_LOGARITHM: "b_0 + sum(b[j]*ln(x[j]), j)/ln(10)"},
)
BACK_TRANSFORM = Formula(
    "y_hat = exp(L)",
    title="Original scale",
    reason="Exponentiating undoes the logarithm, and returns to the units of the response.",
    misconceptions={NO_BACK_TRANSFORM: "L"},
)
CONDITIONAL_SLOPE = Formula(
    "m = b_1 + b_12*x_2",
    title="Slope",
    reason=t"Two terms contain `x_1`. Collecting them gives a slope that depends on `x_2`.",
    misconceptions={INTERACTION_OMITTED: "b_1", INTERACTION_NOT_MULTIPLIED: "b_1 + b_12"},
)
CHANGE = Formula(
    "change = m*(x_new - x_1)",
    title="Change",
    reason=t"With `x_2` fixed, the prediction is a straight line in `x_1`, and the other terms "
    t"cancel.",
)
