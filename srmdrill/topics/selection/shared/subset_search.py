"""Best subset, forward and backward selection, from a table of every model's RSS."""

from functools import cache, cached_property
from itertools import combinations
from random import Random
from typing import Literal

from srmdrill.core.form import ProblemForm
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import IndexSetType, list_number_labels
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Content, Text, format_count, join_prose, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Real, Vector
from srmdrill.topics.settings import REGRESSION_SETTINGS

# The indices of a model's predictors.
type Subset = frozenset[int]

MAX_PREDICTOR_COUNT = 6
METHOD_NAMES = frozendict(
    best="best subset selection",
    forward="forward stepwise selection",
    backward="backward stepwise selection",
)
_REASONS = frozendict(
    best=(
        "Best subset selection considers every model of a size, and RSS can compare them because "
        "they are equally complex."
    ),
    forward=(
        "Forward selection keeps the predictors that it has, and adds the one that lowers RSS most."
    ),
    backward=(
        "Backward selection never restores a predictor, and removes the one whose loss raises "
        "RSS least."
    ),
)
_NEXT_STEPS = frozendict(forward="Add one predictor to", backward="Remove one predictor from")

STEPWISE_UNNESTED = define_misconception(
    "stepwise-models-not-nested",
    "Letting a stepwise search undo a step",
    "took the best model of each size regardless of the previous step",
    "Forward selection never drops a predictor, and backward selection never restores one.",
    affects_final_answer=False,
    priority=1,
)
MARGINAL_RANKING = define_misconception(
    "subsets-ranked-one-at-a-time",
    "Ranking predictors by their one-predictor models",
    "ranked the predictors by how well each does alone",
    "A predictor’s value depends on the others in the model, so compare whole models at each size.",
    affects_final_answer=False,
)


@cache
def list_subsets(predictor_count: int) -> tuple[Subset, ...]:
    """By size, and then in lexicographic order."""
    indices = range(predictor_count)
    return tuple(
        [frozenset(c) for size in range(predictor_count + 1) for c in combinations(indices, size)]
    )


@cache
def format_subset(subset: Subset) -> Text:
    return join_prose([t"`X[{j}]`" for j in sorted(subset)], ", ") or "none"


class SubsetTable(ProblemForm):
    settings = REGRESSION_SETTINGS

    rss: Vector = declare_parameter(
        "the RSS of every subset, by size and then in order: none, 1, 2, 3, 1 and 2, 1 and 3, …",
        ge=0,
        min_length=4,
        max_length=2**MAX_PREDICTOR_COUNT,
    )
    method: Literal["best", "forward", "backward"] = declare_parameter("the selection method")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if len(self.rss) != 2**self.p:
            raise InputError(
                f"rss has {len(self.rss)} values, but needs one for each subset: 4, 8, 16, 32 "
                "or 64."
            )
        rss = self.rss_by_subset
        if any(rss[subset] > rss[subset - {j}] for subset in rss for j in subset):
            raise InputError(
                "rss rises when a predictor is added, which least squares cannot do. Check "
                "its order."
            )

    @property
    def p(self) -> int:
        return len(self.rss).bit_length() - 1

    @cached_property
    def rss_by_subset(self) -> dict[Subset, Real]:
        return dict(zip(list_subsets(self.p), self.rss, strict=True))

    def declare_subset_part(
        self, name: str, prompt: Text, role: Role = Role.WORKING, size: int | None = None
    ) -> Part:
        response_type = IndexSetType(list_number_labels(self.p), "predictor", size)
        return Part(name, prompt, "", response_type, role)

    def declare_step_part(self, size: int, method: str, name: str = "") -> Part:
        prompt = (
            f"Determine the predictor{'s' * (size != 1)} in the {size}-predictor model from "
            f"{METHOD_NAMES[method]}."
        )
        return self.declare_subset_part(name or f"model_{size}", prompt, size=size)

    def write_table(self, contents: str, *columns: tuple[Content, ...]) -> list[Block]:
        """Each of `columns` starts with its heading."""
        setting, symbols = self.setting, [t"`X[{j}]`" for j in range(self.p)]
        named = [
            t"{name} ({symbol})" for name, symbol in zip(setting.predictors, symbols, strict=False)
        ]
        predictors = join_series(named if len(named) == self.p else symbols)
        text = (
            t"A linear regression of {setting.response}, with an intercept, is fitted on each "
            t"subset of {predictors}. The table gives each model’s {contents}."
        )
        subsets = ("Predictors", *map(format_subset, self.rss_by_subset))
        header, *rows = zip(subsets, ("RSS", *self.rss), *columns, strict=True)
        return [Paragraph(text), Table(header, rows)]

    def select_subset(
        self, trace: Trace, title: str, method: str, candidates: list[Subset], text: Text = ""
    ) -> Subset:
        values = [self.rss_by_subset[subset] for subset in candidates]
        labels = list(map(format_subset, candidates))
        trace.begin_section(title, text or _REASONS[method])
        trace.set_hints(_REASONS[method])
        trace.add_table(("Candidate", "RSS"), zip(labels, values, strict=True))
        return candidates[trace.select_minimum(values, "RSS", labels)]

    def search_sizes(self, trace: Trace, sizes: range) -> list[Subset]:
        """Records the part `model_d` for each size d, in the order of the search."""
        rss = self.rss_by_subset
        models: list[Subset] = []
        model = frozenset(range(self.p) if self.method == "backward" else ())
        ranking = sorted(range(self.p), key=lambda j: rss[frozenset({j})])
        for size in sizes:
            candidates = [subset for subset in rss if len(subset) == size]
            is_restricted = self.method != "best" and size != sizes[0]
            if is_restricted and not trace.has_misconception(STEPWISE_UNNESTED):
                candidates = [subset for subset in candidates if len(subset ^ model) == 1]
            if size > 1 and trace.has_misconception(MARGINAL_RANKING):
                candidates = [frozenset(ranking[:size])]
            if not candidates:
                raise NoResultError
            text = t"{_NEXT_STEPS[self.method]} {format_subset(model)}." if is_restricted else ""
            if self.method == "best" and models:
                text = "Again compare every model of this size."
            model = self.select_subset(
                trace, format_count(size, "predictor"), self.method, candidates, text
            )
            models.append(model := trace.record_part(f"model_{size}", model))
        return models


def sample_rss(rng: Random, predictor_count: int) -> list[int]:
    """The rounded RSS of every subset, for predictors of which one is a proxy for two others."""
    # A variable is a row of loadings on independent factors, and the response is the last.
    rows = [
        [10 * (i == j) + rng.randint(-2, 2) for j in range(predictor_count)]
        for i in range(predictor_count)
    ]
    rows[-1] = [a + b + c for a, b, c in zip(rows[0], rows[1], rows[-1], strict=True)]
    weights = [
        rng.randint(6, 10),
        rng.randint(6, 10),
        *[rng.randint(0, 10) for _ in rows[3:]],
        rng.randint(0, 2),
    ]
    response = [
        sum([w * row[j] for w, row in zip(weights, rows, strict=True)])
        for j in range(predictor_count)
    ]
    rng.shuffle(rows)
    rows.append(response)
    gram = [[Rational(sum(map(int.__mul__, a, b, strict=True))) for b in rows] for a in rows]
    gram[-1][-1] *= Rational(rng.randint(14, 30), 10)
    scale, rss = rng.randint(500, 990) / gram[-1][-1], {}

    def eliminate_predictors(subset: Subset, first: int, matrix: list[list[Rational]]) -> None:
        """`matrix` has the residual cross products of the variables from `first` on."""
        rss[subset] = int(scale * matrix[-1][-1])
        for j, pivot in enumerate(matrix[:-1]):
            reduced = [
                [row[i] - row[j] * pivot[i] / pivot[j] for i in range(j + 1, len(matrix))]
                for row in matrix[j + 1 :]
            ]
            reject_unless(all(row[i] for i, row in enumerate(reduced)))
            eliminate_predictors(subset | {first + j}, first + j + 1, reduced)

    eliminate_predictors(frozenset(), 0, gram)
    # Subtracting the size keeps nested models from tying after rounding.
    return [rss[subset] - len(subset) for subset in list_subsets(predictor_count)]
