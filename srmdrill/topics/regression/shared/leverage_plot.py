"""The form of `influence` that reads a plot of standardized residuals against leverage."""

from math import sqrt
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import typeset_expression
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import LabelType
from srmdrill.core.sampling import reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Axis, Plot, Scatter
from srmdrill.document.prose import Text, format_count, format_series
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.scalars import Rational, Real, Vector
from srmdrill.topics.regression.shared.influence_measures import COOKS_DISTANCE
from srmdrill.topics.regression.shared.rating_models import RATING_SETTINGS

_BOTH_NEEDED = "Influence takes both a large standardized residual and a high leverage."
OUTLIER_AS_INFLUENTIAL = define_misconception(
    "largest-residual-as-most-influential",
    "Judging influence by the residual alone",
    "chose the largest standardized residual",
    _BOTH_NEEDED,
)
LEVERAGE_AS_INFLUENTIAL = define_misconception(
    "highest-leverage-as-most-influential",
    "Judging influence by the leverage alone",
    "chose the highest leverage",
    _BOTH_NEEDED,
)
LEVERAGE_AS_OUTLIER = define_misconception(
    "highest-leverage-as-outlier",
    "Taking a high-leverage point for an outlier",
    "chose the highest leverage",
    "An outlier has an unusual response. A high-leverage point has unusual predictors.",
)
# For each of five labeled points, the ranges of 100h and of 10|r|.
_OUTLIER, _HIGH_LEVERAGE = ((4, 7), (28, 33)), ((52, 62), (2, 4))
_LAYOUTS = frozendict(
    {
        "outlier": (
            _OUTLIER,
            _HIGH_LEVERAGE,
            ((30, 40), (8, 17)),
            ((20, 25), (2, 7)),
            ((18, 24), (11, 18)),
        ),
        "influential point": (
            _OUTLIER,
            _HIGH_LEVERAGE,
            ((36, 44), (19, 23)),
            ((24, 32), (2, 8)),
            ((18, 22), (11, 16)),
        ),
        "influential outlier": (
            ((24, 32), (27, 32)),
            _HIGH_LEVERAGE,
            ((4, 7), (21, 23)),
            ((36, 44), (2, 7)),
            ((18, 22), (7, 13)),
        ),
        "influential leverage": (
            _OUTLIER,
            ((52, 62), (14, 19)),
            ((36, 44), (2, 7)),
            ((24, 30), (2, 8)),
            ((18, 22), (12, 18)),
        ),
    }
)
# The least ratio of the key's Cook's distance to any other, in a sampled plot.
_MIN_DISTANCE_RATIO = 3


class LeveragePlot(ProblemForm):
    settings = RATING_SETTINGS

    leverages: Vector = declare_parameter("each leverage", ge=0, lt=1, max_length=1000)
    standardized_residuals: Vector = declare_parameter(
        "each standardized residual", max_length=1000
    )
    k: int = declare_parameter("the number of predictors", ge=0)
    labeled: tuple[int, ...] = declare_parameter(
        "the numbers of the observations to choose among", ge=1, min_length=2, max_length=12
    )
    find: Literal["influence", "outlier"] = declare_parameter("what to find", default="influence")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("standardized_residuals", self.standardized_residuals, len(self.leverages))
        if max(self.labeled) > len(self.leverages) or len(set(self.labeled)) < len(self.labeled):
            raise InputError(f"labeled must have distinct numbers from 1 to {len(self.leverages)}.")
        self.labels = tuple(map(str, self.labeled))

    def list_parts(self) -> list[Part]:
        name, phrase = (
            ("outlier", "is the most extreme outlier")
            if self.find == "outlier"
            else ("most_influential", "has the greatest Cook’s distance")
        )
        prompt = f"Determine which of the labeled observations {phrase}."
        return [Part(name, prompt, "", LabelType(self.labels), Role.FINAL)]

    def write_statement(self) -> list[Block]:
        pairs = zip(self.leverages, self.standardized_residuals, strict=True)
        points = {number: (float(h), float(r)) for number, (h, r) in enumerate(pairs, 1)}
        labeled = tuple([points.pop(number) for number in self.labeled])
        return [
            Paragraph(
                f"A regression of {self.setting.response} on {format_count(self.k, 'predictor')} "
                f"and an intercept is fitted to data on {len(self.leverages)} "
                f"{self.setting.observations}."
            ),
            Plot(
                "Residuals against leverage",
                "A scatter plot of standardized residuals against leverage, in which observations "
                f"{format_series(self.labels)} are labeled.",
                Axis("Leverage"),
                Axis("Standardized residual"),
                (
                    Scatter("labeled", labeled, self.labels),
                    Scatter("other", tuple(points.values())),
                ),
            ),
        ]

    def compute_solution(self, trace: Trace) -> None:
        leverages = [self.leverages[number - 1] for number in self.labeled]
        residuals = [self.standardized_residuals[number - 1] for number in self.labeled]
        sizes, names = list(map(abs, residuals)), [f"observation {n}" for n in self.labels]
        header: list[Text] = ["Observation", t"Leverage `h`", t"Residual `r`"]
        if self.find == "outlier":
            trace.begin_section(
                "Outliers",
                "An outlier is far from the fit, in either direction, whatever its leverage.",
            )
            trace.set_hints(
                rule="Find the labeled point that is farthest, vertically, from zero.",
                numbers="Read the height of each labeled point, and ignore its sign.",
            )
            trace.add_table(header, zip(self.labels, leverages, residuals, strict=True))
            if trace.has_misconception(LEVERAGE_AS_OUTLIER):
                sizes = leverages
            trace.record_part("outlier", trace.select_maximum(sizes, t"`abs(r)`", names))
            return
        equation = typeset_expression(COOKS_DISTANCE.source, COOKS_DISTANCE.notation)
        trace.begin_section("Cook’s distance", COOKS_DISTANCE.reason)
        trace.set_hints(
            rule=t"{equation}, for the standardized residual `r` and leverage `h`",
            numbers=t"Read `h` and `r` roughly for each labeled point, and compare `r^2*h/(1 - h)`",
        )
        with trace.hide_steps():
            distances = [
                trace.apply_formula(COOKS_DISTANCE, h=h, r2=r**2)
                for h, r in zip(leverages, residuals, strict=True)
            ]
        trace.add_equations([equation])
        rounded = (format_fixed(distance, 3) for distance in distances)
        trace.add_table(
            [*header, t"`D`"], zip(self.labels, leverages, residuals, rounded, strict=True)
        )
        scores: list[Real] = distances
        if trace.has_misconception(OUTLIER_AS_INFLUENTIAL):
            scores = sizes
        if trace.has_misconception(LEVERAGE_AS_INFLUENTIAL):
            scores = leverages
        trace.record_part(
            "most_influential", trace.select_maximum(scores, "Cook’s distance", names)
        )


def sample_leverage_plot(rng: Random, spec: VariantSpec) -> ParameterTable:
    """As in a real fit, the leverages sum to k + 1, and Σr²(1 − h) is close to n − k − 1."""
    n, k, name = rng.randint(36, 44), 3, spec.scenario.name
    points = [
        (rng.randint(*h_range), sample_sign(rng) * rng.randint(*r_range))
        for h_range, r_range in _LAYOUTS[name]
    ]
    *_, second, first = sorted([Rational(r * r * h, 100 - h) for h, r in points])
    reject_unless(name == "outlier" or first >= _MIN_DISTANCE_RATIO * second)
    leverages = [3] * (n - 5)
    weights = [rng.random() ** 2 for _ in leverages]
    remainder = 100 * (k + 1) - sum(h for h, _ in points) - sum(leverages)
    for index in rng.choices(range(n - 5), weights, k=remainder):
        leverages[index] += 1
    noise = [rng.triangular(-1, 1) + rng.uniform(-0.7, 0.7) for _ in leverages]
    remaining_sum = 10_000 * (n - k - 1) - sum(r * r * (100 - h) for h, r in points)
    scale = sqrt(
        remaining_sum / sum(e * e * (100 - h) for h, e in zip(leverages, noise, strict=True))
    )
    others = [(h, round(scale * e)) for h, e in zip(leverages, noise, strict=True)]
    reject_unless(all(h <= 15 and abs(r) <= 17 for h, r in others))
    numbers = rng.sample(range(1, n + 1), n)
    rows = [point for _, point in sorted(zip(numbers, points + others, strict=True))]
    return {
        "leverages": [Rational(h, 100) for h, _ in rows],
        "standardized_residuals": [Rational(r, 10) for _, r in rows],
        "k": k,
        "labeled": sorted(numbers[:5]),
        "find": "outlier" if name == "outlier" else "influence",
    }
