"""The base of the forms that check forecasts on a validation sample."""

from srmdrill.core.parameters import declare_parameter
from srmdrill.document.blocks import Paragraph
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Vector
from srmdrill.topics.time_series.shared.series_form import MAX_SERIES_LENGTH, SeriesForm
from srmdrill.topics.time_series.shared.settings import TRENDING_SETTINGS

_ERROR_DEFINITION = "A forecast error is the actual value minus the forecast"


class ValidationForm(SeriesForm):
    settings = TRENDING_SETTINGS

    y: Vector = declare_parameter("the actual values, oldest first", max_length=MAX_SERIES_LENGTH)

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "n": len(self.y)}

    def write_definitions(self, uses_percentages: bool) -> Paragraph:
        percentages = ", and a percentage error is that error as a percentage of the actual value"
        return Paragraph(f"{_ERROR_DEFINITION}{percentages * uses_percentages}.")
