"""The base of the seasonal forms, and the season in which a forecast falls."""

from abc import abstractmethod
from typing import override

from srmdrill.core.formula import Formula, Notation
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import LabelType, list_number_labels
from srmdrill.core.trace import Trace
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared.forecast_parts import FORECAST_NOTATION, HORIZON_DESCRIPTION
from srmdrill.topics.time_series.shared.series_form import MAX_HORIZON, SeriesForm
from srmdrill.topics.time_series.shared.settings import SEASONAL_SETTINGS

HORIZON_AS_SEASON = define_misconception(
    "seasonal-horizon-as-season",
    "Counting seasons from the start of the cycle",
    "counted the horizon from the start of the seasonal cycle",
    "Count forward from the season of the latest observation.",
)
LATEST_SEASON = define_misconception(
    "seasonal-latest-season",
    "The season of the latest observation",
    "used the season of the latest observation",
    "A forecast takes the seasonal effect of the period that is being forecast.",
)
SEASON = Formula(
    "q = i + l - m*floor((i + l - 1)/m)",
    title="Season",
    reason=(
        t"The effects repeat after `m` seasons, so add the horizon `l` to the latest season `i`, "
        t"and drop any whole cycles to get the season `j`."
    ),
    notation={"q": "j"},
    misconceptions={HORIZON_AS_SEASON: "l - m*floor((l - 1)/m)", LATEST_SEASON: "i"},
)


class SeasonalForm(SeriesForm):
    settings = SEASONAL_SETTINGS

    horizon: int = declare_parameter(HORIZON_DESCRIPTION, symbol="l", ge=1, le=MAX_HORIZON)

    @property
    @abstractmethod
    def season_count(self) -> int: ...

    @property
    @override
    def period_noun(self) -> str:
        return {4: "quarter", 12: "month"}.get(self.season_count, "season")

    @override
    def build_variables(self) -> Variables:
        return {**super().build_variables(), "m": self.season_count}

    @override
    def get_notation(self) -> Notation:
        return FORECAST_NOTATION


class SeasonalEffectForm(SeasonalForm):
    """A form with an effect for each season."""

    last_season: int = declare_parameter(
        "the season of the latest observation, from 1", symbol="i", ge=1
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.last_season > self.season_count:
            raise InputError(
                f"last_season is {self.last_season}, but there are {self.season_count} seasons."
            )

    def build_season_step(self) -> Step:
        noun, count = self.period_noun, self.season_count
        target = f"the forecast {self.format_periods(self.horizon)} ahead"
        prompt = f"Determine the {noun}, from 1 to {count}, in which {target} falls."
        part = Part("season", prompt, f"the {noun}", LabelType(list_number_labels(count)))
        return Step(part, _record_season, requires=())


def _record_season(trace: Trace) -> None:
    """Sets the zero-based index `j`."""
    trace.set_variables(j=trace.record_part("season", int(trace.apply_formula(SEASON)) - 1))
