"""Each coefficient of an orthogonal design as a function of the tuning weight."""

from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.document.prose import Content
from srmdrill.expression.builders import build_linear_combination
from srmdrill.expression.nodes import Operation, Symbol
from srmdrill.numeric.scalars import ONE, ZERO, Vector, compute_sign
from srmdrill.topics.shrinkage.shared.penalty import WEIGHT_SYMBOLS, Penalty


def write_closed_forms(z: Vector, penalty: Penalty, is_rescaled: bool) -> list[Block]:
    # The threshold and the ridge weight are both linear in the tuning weight.
    at_zero, at_one = (penalty.replace_weight(penalty.tuning_key, value) for value in (ZERO, ONE))
    threshold_slope, ridge_slope = at_one.threshold, at_one.ridge_weight - at_zero.ridge_weight
    weight = Symbol(WEIGHT_SYMBOLS[penalty.tuning_key])
    denominator = build_linear_combination(
        [(1 + at_zero.ridge_weight, None), (ridge_slope, weight)]
    )
    lines: list[Content] = []
    for j, value in enumerate(z):
        form = build_linear_combination(
            [(value, None), (-compute_sign(value) * threshold_slope, weight)]
        )
        if value and at_one.ridge_weight and not is_rescaled:
            form = Operation("/", form, denominator)
        if value and threshold_slope:
            lines.append(
                t"`beta_hat[{j}] = {form}` for `{weight} < {abs(value) / threshold_slope}`, "
                t"and 0 from there on"
            )
        else:
            lines.append(t"`beta_hat[{j}] = {form}`")
    remark = ", with the other weight fixed" * (penalty.convention != "islr")
    return [
        Paragraph(t"As a function of {weight}{remark}, each coefficient is:", "Closed form."),
        Equations(lines),
    ]
