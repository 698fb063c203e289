"""The base of every time series form, with the words for its periods."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, override

from srmdrill.core.form import Setting
from srmdrill.document.prose import format_count
from srmdrill.topics.shared.step_form import Step, StepForm
from srmdrill.topics.time_series.shared.settings import DEFAULT_SETTING, STATIONARY_SETTINGS

FIND_DESCRIPTION = "the name of the final part"
MAX_SERIES_LENGTH = 1000
MAX_HORIZON = 500


class SeriesForm(StepForm):
    settings: ClassVar[Mapping[str, Setting]] = STATIONARY_SETTINGS

    @abstractmethod
    @override
    def list_steps(self) -> list[Step]: ...

    @override
    def list_result_names(self) -> tuple[str, ...]:
        return ()

    @property
    @override
    def setting(self) -> Setting:
        return self.settings.get(self.setting_name, DEFAULT_SETTING)

    @property
    def subject(self) -> str:
        """The response, to start a sentence."""
        return self.setting.response.capitalize()

    @property
    def period_noun(self) -> str:
        return self.setting.observations.removesuffix("s")

    def format_periods(self, count: int) -> str:
        return format_count(count, self.period_noun)
