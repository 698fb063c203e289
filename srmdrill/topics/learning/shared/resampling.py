"""Averaging held-out errors, and cross-validation of a small model by refitting it."""

from functools import cached_property
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, get_vector_type
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Content, Text
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Vector
from srmdrill.topics.learning.shared.settings import AMOUNT_SETTINGS

# Leave-one-out refitting takes time quadratic in the number of rows.
_MAX_ROW_COUNT = 200

SUM_FOR_MEAN = define_misconception(
    "cv-sum-for-mean",
    "Giving a total as the cross-validation estimate",
    "added the held-out errors without averaging them",
    "Cross-validation estimates a mean squared error, so it ends with an average.",
)
HELD_OUT_LEFT_IN = define_misconception(
    "cv-held-out-point-left-in",
    "Leaving the held-out data in the fit",
    "measured each error from the fit to all of the data",
    "An observation must be predicted by a fit that did not use it, or its error is too small.",
    priority=1,
)
FOLD_AVERAGE = Formula(
    "CV = sum(MSE[j], j)/k",
    title="Cross-validation estimate",
    caption="k-fold estimate",
    reason=(
        t"Each of the `k` folds gives one estimate of the test error, and averaging steadies them."
    ),
    misconceptions={SUM_FOR_MEAN: "sum(MSE[j], j)"},
)
_RESPONSE_MEAN = Formula(
    "y_bar = sum(y[i], i in training)/m",
    title="First fit",
    reason=t"Held-out data must play no part in the fit, so use only the other `m` observations.",
)
_PREDICTOR_MEAN = Formula("x_bar = sum(x[i], i in training)/m")
_SLOPE = Formula(
    "b_1 = sum((x[i] - x_bar)*(y[i] - y_bar), i in training)/sum((x[i] - x_bar)^2, i in training)"
)
_INTERCEPT = Formula("b_0 = y_bar - b_1*x_bar")
_MEAN_PREDICTION = Formula("y_hat[i] = y_bar")
_LINE_PREDICTION = Formula("y_hat[i] = b_0 + b_1*x[i]")
_FOLD_ERROR = Formula(
    "MSE[j] = sum((y[i] - y_hat[i])^2, i in fold)/m",
    title="Fold errors",
    reason=(
        t"The `m` observations of a fold were new to the fit that predicted them, so their mean "
        t"squared error is a test error."
    ),
)
_LEAVE_ONE_OUT_AVERAGE = Formula(
    "CV = sum((y[i] - y_hat[i])^2, i)/n",
    title="Cross-validation estimate",
    reason=(
        "Each observation was new to the fit that predicted it, so each squared error is a test "
        "error. Average them."
    ),
    misconceptions={SUM_FOR_MEAN: "sum((y[i] - y_hat[i])^2, i)"},
)


def declare_estimate_part(name: str, fold_count: int = 0) -> Part:
    """A `fold_count` of 0 is leave-one-out."""
    method = f"{fold_count}-fold" if fold_count else "leave-one-out"
    prompt = f"Calculate the {method} cross-validation estimate of the test mean squared error."
    return Part(name, prompt, t"`CV`", NONNEGATIVE, Role.FINAL)


class RefittedModel(ProblemForm):
    settings = AMOUNT_SETTINGS

    y: Vector = declare_parameter("the responses", min_length=2, max_length=_MAX_ROW_COUNT)
    x: Vector | None = declare_parameter(
        "the predictor of a least squares line; without it, the model is the mean",
        default=None,
        max_length=_MAX_ROW_COUNT,
    )
    folds: tuple[int, ...] | None = declare_parameter(
        "each observation’s fold, from 1; without it, one is left out at a time",
        ge=1,
        default=None,
        max_length=_MAX_ROW_COUNT,
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("x", self.x or self.y, len(self.y))
        require_length("folds", self.folds or self.y, len(self.y))
        if self.folds and not 2 <= max(self.folds) == len(set(self.folds)):
            raise InputError("folds must number at least two folds from 1, with none skipped.")
        for fold in self.held_out_sets:
            if self.x and len({value for i, value in enumerate(self.x) if i not in fold}) < 2:
                raise InputError(
                    f"x has only one distinct value when observation {fold[0] + 1} is held "
                    "out, so no line can be fitted."
                )

    @cached_property
    def held_out_sets(self) -> list[tuple[int, ...]]:
        folds = self.folds or range(1, len(self.y) + 1)
        return [
            tuple([i for i, fold in enumerate(folds) if fold == number])
            for number in range(1, max(folds) + 1)
        ]

    def list_parts(self) -> list[Part]:
        held_out = "its fold" if self.folds else "it"
        prompt = (
            f"Calculate the prediction for each observation when {held_out} is held out, in order."
        )
        return [
            Part("predictions", prompt, t"`y_hat`", get_vector_type(len(self.y))),
            declare_estimate_part("cv", max(self.folds))
            if self.folds
            else declare_estimate_part("loocv"),
        ]

    def write_statement(self) -> list[Block]:
        response, predictor = self.setting.response, (*self.setting.predictors, "a predictor")[0]
        model: Text = (
            t"The model has only an intercept, so it predicts {response} (`y`) by the mean of its "
            t"training data."
        )
        columns: list[tuple[Content, ...]] = [("Observation", *range(1, len(self.y) + 1))]
        if self.x:
            model = (
                t"The model is the least squares line, with an intercept, of {response} (`y`) on "
                t"{predictor} (`x`)."
            )
            columns.append((t"`x`", *self.x))
        columns.append((t"`y`", *self.y))
        method = "by leave-one-out cross-validation"
        if self.folds:
            method = (
                "by cross-validation, which averages the mean squared errors of the folds shown"
            )
            columns.append(("Fold", *self.folds))
        header, *rows = zip(*columns, strict=True)
        return [
            Paragraph(t"{model} It is assessed on these {self.setting.observations} {method}."),
            Table(header, rows),
        ]

    def compute_solution(self, trace: Trace) -> None:
        count = len(self.y)
        rows: list[tuple[Content, ...]] = []
        keeps_held_out = trace.has_misconception(HELD_OUT_LEFT_IN)
        coefficients = ("b_0", "b_1") if self.x else ()
        for j, fold in enumerate(self.held_out_sets):
            training = tuple([i for i in range(count) if keeps_held_out or i not in fold])
            with trace.hide_steps(j > 0):
                trace.apply_formula(_RESPONSE_MEAN, training=training, m=len(training))
                for formula in (_PREDICTOR_MEAN, _SLOPE, _INTERCEPT) if self.x else ():
                    trace.apply_formula(formula)
                for i in fold:
                    value = trace.apply_formula(
                        _LINE_PREDICTION if self.x else _MEAN_PREDICTION, i=i
                    )
                    rows.append(
                        (j + 1, i + 1, *map(trace.get_number, coefficients), value, self.y[i])
                    )
        if trace.is_recording:
            trace.explain(
                f"Refit in the same way with each {'fold' if self.folds else 'observation'} "
                "held out."
            )
            symbols = (t"`b_0`", t"`b_1`") if self.x else ()
            trace.add_table(("Fold", "Observation", *symbols, t"`y_hat`", t"`y`"), rows)
        trace.set_variables(y_hat=trace.record_part("predictions", trace.get_vector("y_hat")))
        if not self.folds:
            trace.apply_formula(_LEAVE_ONE_OUT_AVERAGE, "loocv", n=count)
            return
        for j, fold in enumerate(self.held_out_sets):
            trace.apply_formula(_FOLD_ERROR, j=j, fold=fold, m=len(fold))
        trace.apply_formula(FOLD_AVERAGE, "cv", k=len(self.held_out_sets))


def sample_refitted_model(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, center = spec.scenario.name, rng.randint(14, 40)
    if name == "mean, one out":
        return {"y": rng.sample(range(center - 9, center + 10), rng.choice((3, 5)))}
    if name == "mean, folds":
        return {
            "y": rng.sample(range(center - 9, center + 10), 6),
            "folds": rng.sample([1, 2, 3] * 2, 6),
        }
    # Every training set has two observations, so that a line is quick to fit.
    x = sorted(rng.sample(range(1, 11), 3 if name == "line, one out" else 4))
    slope = rng.randint(1, 3)
    y = [center + slope * value + rng.randint(-4, 4) for value in x]
    folds = rng.choice(([1, 2, 1, 2], [2, 1, 2, 1], [1, 2, 2, 1], [2, 1, 1, 2]))
    table: ParameterTable = {"x": x, "y": y}
    return table if len(x) == 3 else {**table, "folds": folds}
