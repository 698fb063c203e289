"""The exponential smoothing recursion, in which `w` is the weight on the past."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.part import Part
from srmdrill.core.response_types import PROBABILITY

WEIGHT_DESCRIPTION = "the smoothing parameter: the weight on the previous smoothed value"
WEIGHT_PART = Part("w", t"Calculate the smoothing parameter `w`.", t"`w`", PROBABILITY)

WEIGHT_ON_NEW_VALUE = define_misconception(
    "smoothing-weight-on-new-value",
    "The software’s version of exponential smoothing",
    t"gave the software’s version by putting the weight `w` on the new value",
    t"On the exam, `w` weights the past and `1 - w` the new value. Software’s `alpha` is `1 - w`.",
    priority=1,
)
PREVIOUS_OBSERVATION = define_misconception(
    "smoothing-previous-observation",
    "Averaging with the previous observation",
    "averaged each observation with the previous observation",
    "Each observation is averaged with the previous smoothed value, which carries the whole past.",
)
SMOOTHED_VALUE = Formula(
    "s[t] = (1 - w)*y[t] + w*s[t - 1]",
    title="Smoothing",
    caption="Exponential smoothing",
    reason=(
        "The previous smoothed value summarizes the whole past, so each update is a weighted "
        "average of that value and the new observation."
    ),
    misconceptions={
        WEIGHT_ON_NEW_VALUE: "w*y[t] + (1 - w)*s[t - 1] if w != 0.5",
        PREVIOUS_OBSERVATION: "(1 - w)*y[t] + w*y[t - 1] if t > 0",
    },
)
