"""The AR(1) model, as the kinds that fit, forecast and describe it state it."""

from srmdrill.core.misconception import define_misconception
from srmdrill.core.part import Part

MODEL_EQUATION = t"`y[t] = beta_0 + beta_1*y[t - 1] + epsilon[t]`"
SLOPE_PART = Part("b1", t"Calculate the estimated slope `b_1`.", t"`b_1`")
INTERCEPT_PART = Part("b0", t"Calculate the estimated intercept `b_0`.", t"`b_0`")

INTERCEPT_AS_MEAN = define_misconception(
    "ar1-intercept-as-mean",
    "The intercept as the mean",
    "took the intercept as the mean of the process",
    "The mean of an AR(1) process is the intercept divided by one minus the slope.",
)
