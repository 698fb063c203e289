"""Finding the K training observations that are nearest to a new one."""

from abc import abstractmethod
from collections.abc import Sequence

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part
from srmdrill.core.response_types import IndexSetType, list_number_labels
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.figures import Axis, Figure, Layer, Plot, Scatter, Segment
from srmdrill.document.prose import Content, format_count, format_series, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Matrix, Vector

MAX_ROW_COUNT = 1000
_MAX_PLOTTED_COUNT = 20

ONE_COORDINATE = define_misconception(
    "knn-one-coordinate",
    "Measuring distance on one predictor",
    "measured distance on the first predictor alone",
    "Every predictor contributes to the distance.",
    affects_final_answer=False,
)
CITY_BLOCK = define_misconception(
    "knn-city-block-distance",
    "Using city-block distance for the neighbors",
    "added absolute differences instead of squared ones",
    "Euclidean distance squares each predictor’s difference before adding.",
    affects_final_answer=False,
    priority=-1,
)
UNSCALED = define_misconception(
    "knn-predictors-unscaled",
    "Finding neighbors before scaling",
    "measured distance in the original units",
    "Scale the predictors first, or the one with the widest spread decides the neighbors.",
    affects_final_answer=False,
    priority=1,
)
_SQUARED_DISTANCE = "sum((x[i,j] - x_0[j])^2, j)"
_NOTATION = frozendict({"D[i]": "d[i]^2"})
_REASON = "Squared distances rank the observations as distances do, so no square root is needed."
SQUARED_DISTANCE = Formula(
    f"D[i] = {_SQUARED_DISTANCE}",
    title="Distances",
    caption="Squared Euclidean distance",
    reason=_REASON,
    notation=_NOTATION,
    misconceptions={
        ONE_COORDINATE: "(x[i,first] - x_0[first])^2",
        CITY_BLOCK: "sum(abs(x[i,j] - x_0[j]), j)^2",
    },
)
SQUARED_DIFFERENCE = Formula(
    "D[i] = (u[i] - x_0)^2",
    title="Distances",
    reason=_REASON,
    notation={**_NOTATION, "u[i]": "x[i]"},
)
SCALED_DISTANCE = Formula(
    "D[i] = sum(((x[i,j] - x_0[j])/s[j])^2, j)",
    title="Distances",
    reason=f"Scaling gives each predictor the same influence, whatever its units. {_REASON}",
    notation=_NOTATION,
    misconceptions={UNSCALED: _SQUARED_DISTANCE},
)


class NeighborForm(ProblemForm):
    x: Matrix = declare_parameter(
        "the predictors, one row per observation", max_length=MAX_ROW_COUNT
    )
    x_new: Vector = declare_parameter("the predictors of the new observation", symbol="x_0")
    k: int = declare_parameter("the number of neighbors", symbol="K", ge=1)
    sd: Vector | None = declare_parameter(
        "a standard deviation to divide each predictor by", symbol="s", gt=0, default=None
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("x_new", self.x_new, len(self.x[0]))
        require_length("sd", self.sd or self.x_new, len(self.x_new))
        if self.k > len(self.x):
            raise InputError(f"k is {self.k}, but x has only {format_count(len(self.x), 'row')}.")

    @abstractmethod
    def list_responses(self) -> Sequence[Content]:
        """The response column of the statement's table."""

    def list_symbols(self) -> list[Content]:
        count = len(self.x_new)
        return [t"`x[{j}]`" for j in range(count)] if count > 1 else [t"`x`"]

    def list_predictor_names(self) -> tuple[str, ...]:
        """Empty if the setting has too few. Scaled data end with the setting's widest predictor."""
        names, count = self.setting.predictors, len(self.x_new)
        if count > len(names):
            return ()
        return (*names[: count - 1], names[-1]) if self.sd else names[:count]

    def declare_neighbors_part(self) -> Part:
        nearest = f"are the {self.k} nearest neighbors" if self.k > 1 else "is the nearest neighbor"
        prompt = f"Determine which observation{'s' * (self.k > 1)} {nearest} of the new one."
        labels = list_number_labels(len(self.x))
        return Part("neighbors", prompt, "", IndexSetType(labels, "observation", self.k))

    def write_data(self, method: str) -> list[Block]:
        symbols, setting = self.list_symbols(), self.setting
        named = [
            t"{name} ({symbol})"
            for name, symbol in zip(self.list_predictor_names(), symbols, strict=False)
        ]
        columns = join_series([*(named or symbols), t"{setting.response} (`y`)"])
        rows = zip(self.x, self.list_responses(), strict=True)
        values = join_series([t"{s} is {v}" for s, v in zip(symbols, self.x_new, strict=True)])
        model = (
            t"`K`-nearest neighbors {method} is used, with `K = {self.k}` and Euclidean distance"
        )
        scaling: Content = ""
        if self.sd:
            deviations = join_series(
                [t"{d} for {s}" for d, s in zip(self.sd, symbols, strict=True)]
            )
            scaling = (
                t" Each predictor is first divided by its portfolio-wide standard deviation: "
                t"{deviations}."
            )
        elif len(symbols) > 1:
            scaling = " The predictors are not scaled."
        return [
            Paragraph(t"The training data give {columns} for these {setting.observations}."),
            Table(
                ("Observation", *symbols, t"`y`"),
                [(number, *row, y) for number, (row, y) in enumerate(rows, 1)],
            ),
            Paragraph(t"For a new observation, {values}. {model}.{scaling}"),
        ]

    def find_neighbors(self, trace: Trace) -> list[int]:
        """Records the part `neighbors`, and returns their indices from the nearest."""
        trace.set_hints(t"The neighbors are the `K` observations at the least distance. {_REASON}")
        count = len(self.x)
        formula = SCALED_DISTANCE if self.sd else SQUARED_DISTANCE
        if len(self.x_new) == 1 and not self.sd:
            formula = SQUARED_DIFFERENCE
            trace.set_variables(u=tuple([row[0] for row in self.x]), x_0=self.x_new[0])
        distances = trace.apply_elementwise(formula, count, shown_count=2, first=0)
        order = sorted(range(count), key=distances.__getitem__)
        if trace.is_recording:
            responses = self.list_responses()
            trace.explain(t"Sort the observations by distance, and keep the first `K = {self.k}`.")
            trace.add_table(
                ("Observation", t"`d^2`", t"`y`", "Neighbor"),
                [
                    (i + 1, distances[i], responses[i], "yes" if rank < self.k else "no")
                    for rank, i in enumerate(order)
                ],
            )
        if self.k < count and distances[order[self.k - 1]] == distances[order[self.k]]:
            tied = [str(i + 1) for i in order if distances[i] == distances[order[self.k]]]
            trace.report_ambiguity(
                f"Observations {format_series(tied)} tie for the last neighbor, "
                "and they are taken in the order listed."
            )
        neighbors = trace.record_part("neighbors", frozenset(order[: self.k]))
        return [i for i in order if i in neighbors]

    def list_figures(self, trace: Trace) -> list[Figure]:
        if len(self.x_new) != 2 or len(self.x) > _MAX_PLOTTED_COUNT:
            return []
        scales = self.sd or (1, 1)
        new, *points = [
            (float(row[0] / scales[0]), float(row[1] / scales[1])) for row in (self.x_new, *self.x)
        ]
        neighbors = trace.part_values["neighbors"]
        assert isinstance(neighbors, frozenset)
        layers: tuple[Layer, ...] = (
            *[Segment(new, points[i]) for i in sorted(neighbors)],
            Scatter("training data", tuple(points), list_number_labels(len(points))),
            Scatter("new observation", (new,)),
        )
        x_axis, y_axis = [Axis(f"{'scaled ' * bool(self.sd)}{name}") for name in ("x₁", "x₂")]
        description = "The training data, with a line from the new observation to each neighbor."
        return [Plot("Nearest neighbors", description, x_axis, y_axis, layers, True)]
