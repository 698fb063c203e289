"""The trailing moving average, and its recursive update."""

from functools import partial
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Curve, Figure
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import ZERO, Vector
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared.figures import list_points, plot_series
from srmdrill.topics.time_series.shared.recursion import apply_recursion
from srmdrill.topics.time_series.shared.sampling import sample_series
from srmdrill.topics.time_series.shared.series_form import MAX_SERIES_LENGTH, SeriesForm
from srmdrill.topics.time_series.shared.tables import build_iteration_table, build_series_table

CENTERED_WINDOW = define_misconception(
    "moving-average-centered-window",
    "A centered moving average",
    "centered the window on the time of the estimate",
    "This moving average is for forecasting, so its window ends at the time of the estimate.",
)
EARLY_WINDOW = define_misconception(
    "moving-average-early-window",
    "Leaving the current value out of a moving average",
    "ended the window one period too early",
    "The window includes the observation at the time of the estimate.",
)
TARGETS = CENTERED_WINDOW, EARLY_WINDOW
AVERAGE = Formula(
    "s[t] = sum(y[i], i in window)/k",
    title="Moving average",
    caption="Moving average of the latest k values",
    general_source="s[t] = (y[t] + y[t - 1] + ...)/k",
    reason=(
        t"Averaging the `k` most recent values, up to and including the current one, damps the "
        t"noise."
    ),
)
UPDATE = Formula(
    "s[t] = s[t - 1] + (y[t] - y[t - k])/k",
    title="Update",
    caption="Moving average update",
    reason=(
        "When the window moves forward, one value enters and the oldest leaves, so only their "
        "difference changes the average."
    ),
)


class MovingAverage(SeriesForm):
    y: Vector = declare_parameter("the series, oldest first", max_length=MAX_SERIES_LENGTH)
    window: int = declare_parameter("the number of values in each average", symbol="k", ge=1)
    time: int = declare_parameter("the time of the final moving average, from 1", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if not self.window <= self.time <= len(self.y):
            raise InputError(
                f"time is {self.time}, but must be from window ({self.window}) to the length "
                f"of y ({len(self.y)})."
            )

    @property
    def first_time(self) -> int:
        """The time of the first average in the solution."""
        return max(self.window, self.time - 2)

    def list_steps(self) -> list[Step]:
        def build_part(name: str, time: int) -> Part:
            label = t"`s[{time - 1}]`"
            return Part(name, t"Calculate the moving average {label}.", label)

        final_part = build_part("average", self.time)
        if self.first_time == self.time:
            return [Step(final_part, partial(self.record_average, "average"))]
        first_part = build_part("first_average", self.first_time)
        return [
            Step(first_part, partial(self.record_average, "first_average")),
            Step(final_part, self.record_updates),
        ]

    def record_average(self, part_name: str, trace: Trace) -> None:
        # Each misconception shifts the window, which is equivalent to shifting `y`.
        half_width = self.window // 2
        is_centerable = self.window % 2 and 0 < half_width <= len(self.y) - self.time
        if is_centerable and trace.has_misconception(CENTERED_WINDOW):
            trace.set_variables(y=self.y[half_width:])
        if self.first_time > self.window and trace.has_misconception(EARLY_WINDOW):
            trace.set_variables(y=(ZERO, *self.y))
        window = tuple(range(self.first_time - self.window, self.first_time))
        trace.apply_formula(AVERAGE, part_name, t=self.first_time - 1, window=window)

    def record_updates(self, trace: Trace) -> None:
        apply_recursion(trace, UPDATE, range(self.first_time, self.time), "average")
        if trace.is_recording:
            times = range(self.first_time, self.time + 1)
            table = build_iteration_table(
                (t"`t`", times),
                ("Window", [f"{time - self.window + 1} to {time}" for time in times]),
                ("Total", [sum(self.y[time - self.window : time], ZERO) for time in times]),
                (t"`s[t]`", trace.get_vector("s")[self.first_time - 1 :]),
            )
            trace.add_block(table)

    def write_statement(self) -> list[Block]:
        return [
            Paragraph(
                t"{self.subject} is smoothed by a moving average of length "
                t"`k = {self.window}`. The average `s[t]` uses the latest values that are "
                t"known at the end of {self.period_noun} `t`."
            ),
            build_series_table(self.period_noun, (t"`y[t]`", self.y)),
        ]

    def list_figures(self, trace: Trace) -> list[Figure]:
        size = self.window
        averages = [sum(self.y[t - size : t], ZERO) / size for t in range(size, len(self.y) + 1)]
        return [plot_series(self, self.y, Curve("Moving average", list_points(averages, size)))]


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    window = rng.choice((3, 5) if spec.level == "easy" else (4, 5, 5))
    time = window + rng.randint(3, 4)
    return {"y": sample_series(rng, time + window // 2, 12), "window": window, "time": time}
