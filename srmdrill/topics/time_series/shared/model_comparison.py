"""Choosing among models by their forecast errors on a validation sample."""

from functools import partial
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import LabelType, get_entries, list_number_labels
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Matrix
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import error_statistics as statistics
from srmdrill.topics.time_series.shared.sampling import sample_deviations, sample_level
from srmdrill.topics.time_series.shared.tables import build_series_table
from srmdrill.topics.time_series.shared.validation_form import ValidationForm


class ModelComparison(ValidationForm):
    model_forecasts: Matrix = declare_parameter(
        "a row of forecasts for each model", min_length=2, max_length=10
    )
    statistic: Literal["mse", "mae", "mape"] = declare_parameter("the comparison statistic")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("each row of model_forecasts", self.model_forecasts[0], len(self.y))
        if self.statistic == "mape" and not all(self.y):
            raise InputError("y has a zero, so statistic cannot be mape. Use mse or mae.")

    def list_steps(self) -> list[Step]:
        statistic, abbreviation = statistics.STATISTICS[self.statistic], self.statistic.upper()
        labels, steps = list_number_labels(len(self.model_forecasts)), []
        for index, label in enumerate(labels):
            prompt = f"For model {label}, calculate the {statistic.description}."
            noun = f"the {abbreviation} of model {label}"
            part = Part(f"{self.statistic}_{label}", prompt, noun, statistic.response_type)
            steps.append(Step(part, partial(self.record_statistic, index, part.name)))
        prompt = f"Determine which model is best by its {abbreviation}."
        best_model = Part("best_model", prompt, "the best model", LabelType(labels))
        return [*steps, Step(best_model, self.record_best_model)]

    def record_statistic(self, index: int, part_name: str, trace: Trace) -> None:
        """Appends the statistic of model `index` to the variable `values`."""
        forecasts = self.model_forecasts[index]
        with trace.hide_steps():
            errors = trace.apply_elementwise(statistics.ERROR, len(self.y), y_hat=forecasts)
        trace.explain(t"Model {index + 1} has the errors `e = {errors}`.")
        value = trace.apply_formula(statistics.STATISTICS[self.statistic].formula, part_name)
        trace.set_variables(values=(*(trace.get_vector("values") if index else ()), value))

    def record_best_model(self, trace: Trace) -> None:
        trace.begin_section(
            "Best model", "The statistic measures the size of the errors, so smaller is better."
        )
        values = trace.get_vector("values")
        labels = [f"Model {label}" for label in list_number_labels(len(values))]
        trace.record_part(
            "best_model", trace.select_minimum(values, self.statistic.upper(), labels)
        )

    def write_statement(self) -> list[Block]:
        rows = [(f"Model {number}", row) for number, row in enumerate(self.model_forecasts, 1)]
        return [
            Paragraph(
                t"The forecasts of {len(rows)} models for {self.setting.response} are "
                t"compared on a validation sample of size `n = {len(self.y)}`:"
            ),
            build_series_table(self.period_noun, (t"Actual `y[t]`", self.y), *rows),
            self.write_definitions(self.statistic == "mape"),
        ]


def sample_models(rng: Random, spec: VariantSpec) -> ParameterTable:
    """Lines through the data. One has the right mean but the wrong slope, so its errors cancel."""
    level, slope, offsets = sample_level(rng), rng.randint(2, 4), (-1, 0, 1, 2)
    deviations = sample_deviations(rng, len(offsets), 4)
    y = [
        level + slope * offset + deviation
        for offset, deviation in zip(offsets, deviations, strict=True)
    ]
    slope_error = rng.choice((-3, -2, 2, 3))
    lines = [
        (-slope_error // 2, slope_error),
        *[(bias, rng.randint(-1, 1)) for bias in rng.sample((-3, -2, -1, 1, 2, 3), 2)],
    ]
    forecasts = [
        [level + bias + (slope + slope_error) * offset for offset in offsets]
        for bias, slope_error in rng.sample(lines, 3)
    ]
    reject_unless(y not in forecasts)
    return {"y": y, "model_forecasts": forecasts, "statistic": rng.choice(("mse", "mae"))}


def has_clear_best_model(problem: Problem) -> bool:
    values = [get_entries(value)[0] for name, value in problem.key.items() if name != "best_model"]
    least, second, *_ = sorted(values)
    return 20 * (second - least) > second
