"""Settings for regression trees and classification trees, and the layout of their data."""

from collections.abc import Mapping, Sequence
from string.templatelib import Template
from typing import NamedTuple

from srmdrill.core.form import ProblemForm, Setting
from srmdrill.document.blocks import Table
from srmdrill.document.prose import Content

MAX_ROW_COUNT = 500

type Columns = Mapping[str, Sequence[Content]] | Mapping[Template, Sequence[Content]]


class Predictor(NamedTuple):
    """Sampled cut points are `start + step * index`. The response tends to increase with it."""

    name: str
    start: int
    step: int


PREDICTORS = frozendict(
    auto=(Predictor("Speed", 10, 10), Predictor("Value", 5, 5), Predictor("Parts", 0, 3)),
    health=(Predictor("Age", 15, 10), Predictor("BMI", 18, 4), Predictor("Visits", 0, 3)),
    home=(Predictor("Wind", 30, 10), Predictor("RoofAge", 0, 5), Predictor("Rooms", 1, 2)),
    workers=(Predictor("Age", 18, 8), Predictor("Wage", 15, 5), Predictor("Delay", 0, 4)),
    life=(Predictor("Income", 20, 20), Predictor("Age", 20, 8), Predictor("Debt", 0, 50)),
)
_REGRESSION_SETTINGS = frozendict(
    auto=Setting(
        "An auto insurer is predicting repair costs, in thousands of dollars.",
        "repair cost",
        "claims",
    ),
    health=Setting(
        "A health insurer is predicting annual medical costs, in thousands of dollars.",
        "medical cost",
        "members",
    ),
    home=Setting(
        "A property insurer is predicting storm losses, in thousands of dollars.", "loss", "homes"
    ),
    workers=Setting(
        "An actuary is predicting the duration of workers’ compensation claims, in weeks.",
        "duration",
        "claims",
    ),
    life=Setting(
        "A life insurer is predicting the annual premiums of applicants, in hundreds of dollars.",
        "premium",
        "applicants",
    ),
)
_CLASSIFICATION_SETTINGS = frozendict(
    renewal=Setting(
        "A life insurer is classifying term policies by their status at renewal.",
        observations="policies",
    ),
    claims=Setting("A health insurer is classifying claims by outcome.", observations="claims"),
    underwriting=Setting(
        "An underwriter is assigning applicants to risk classes.", observations="applicants"
    ),
    mortgage=Setting(
        "A mortgage insurer is classifying loans by their status after five years.",
        observations="loans",
    ),
)
_CLASS_NAMES = frozendict(
    renewal=("Renewed", "Lapsed", "Converted"),
    claims=("Paid", "Denied", "Disputed"),
    underwriting=("Standard", "Preferred", "Rated"),
    mortgage=("Current", "Defaulted", "Repaid"),
)


class RegressionForm(ProblemForm):
    settings = _REGRESSION_SETTINGS

    def list_predictor_names(self, count: int) -> list[str]:
        predictors = PREDICTORS.get(self.setting_name, ())
        if count <= len(predictors):
            return [predictor.name for predictor in predictors[:count]]
        return [f"X{number}" for number in range(1, count + 1)] if count > 1 else ["X"]


class ClassificationForm(ProblemForm):
    settings = _CLASSIFICATION_SETTINGS

    def list_class_names(self, count: int) -> tuple[str, ...]:
        names = _CLASS_NAMES.get(self.setting_name, ())
        if count <= len(names):
            return names[:count]
        return tuple([f"Class {number}" for number in range(1, count + 1)])


def write_numbered_table(heading: Content, *column_groups: Columns) -> Table:
    """The first column has `heading`, and numbers the rows from 1."""
    header: list[Content] = [heading, *[name for group in column_groups for name in group]]
    columns = [column for group in column_groups for column in group.values()]
    return Table(header, zip(range(1, len(columns[0]) + 1), *columns, strict=True))
