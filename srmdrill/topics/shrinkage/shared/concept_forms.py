"""Concept questions with five fixed options: trends, contour shapes and points of contact."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping
from typing import ClassVar, Literal

from srmdrill.core.misconception import Misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import CHOICE_PART_NAME, Part, Role
from srmdrill.core.response_types import OptionType
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Figure
from srmdrill.document.prose import Text, compose_prose
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import Definiteness, classify_definiteness
from srmdrill.topics.shared.statement_form import ConceptForm
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.fit_form import GramForm
from srmdrill.topics.shrinkage.shared.penalty import PenalizedForm, ShrinkageForm
from srmdrill.topics.shrinkage.shared.solver import minimize_objective
lazy from srmdrill.topics.shrinkage.shared.figures import plot_contours

_QUESTION = "the form of the question"


class FixedOptionsForm(ConceptForm, ShrinkageForm):
    options: ClassVar[Mapping[str, str]]

    order: tuple[str, ...] = declare_parameter(
        "the names of the options, in the order shown", default=()
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.order = self.order or tuple(self.options)
        if sorted(self.order) != sorted(self.options):
            raise InputError(f"order must list each of these once: {', '.join(self.options)}.")

    @abstractmethod
    def write_prompt(self) -> Text: ...

    def list_parts(self) -> list[Part]:
        options = OptionType(tuple([compose_prose(self.options[name]) for name in self.order]))
        return [Part(CHOICE_PART_NAME, self.write_prompt(), "", options, Role.FINAL)]

    def record_choice(self, trace: Trace, key: str, errors: Mapping[Misconception, str]) -> None:
        chosen = [
            name for error, name in errors.items() if name != key and trace.has_misconception(error)
        ]
        trace.record_part(CHOICE_PART_NAME, self.order.index(chosen[0] if chosen else key))


_REVERSED_TRENDS = {"rises": "falls", "falls": "rises"}
# Each quantity's trend as the model becomes more flexible, and the reason for it.
QUANTITIES = {
    "training error": ("falls", "A more flexible model can only fit the training data better."),
    "test error": (
        "u",
        "Test error is squared bias plus variance plus noise. The first two move in opposite "
        "directions, and their sum is typically least somewhere in between.",
    ),
    "squared bias": ("falls", "Bias comes from pulling the coefficients toward zero."),
    "variance": ("rises", "The freer the coefficients, the more they follow the training sample."),
    "irreducible error": ("flat", "It is the noise in the response, which no fit can change."),
}
_METHODS = {"lasso": "the lasso", "ridge": "ridge regression", "elastic net": "the elastic net"}


class Trend(FixedOptionsForm):
    options = frozendict(
        rises="It rises steadily.",
        falls="It falls steadily.",
        u="It falls at first, and then rises, in a U shape.",
        arch="It rises at first, and then falls, in an inverted U shape.",
        flat="It stays constant.",
    )

    question: Literal["trend"] = declare_parameter(_QUESTION)
    quantity: Literal[
        "training error", "test error", "squared bias", "variance", "irreducible error"
    ] = declare_parameter("the quantity whose trend is asked for")
    against: Literal["lambda", "budget"] = declare_parameter("what increases")
    penalty: Literal["lasso", "ridge", "elastic net"] = declare_parameter("the method")

    def get_identity(self) -> Hashable:
        return self.quantity, self.against, self.penalty

    def write_prompt(self) -> Text:
        return f"Determine what typically happens to the {self.quantity}."

    def write_statement(self) -> list[Block]:
        opening = f"A linear model is fitted by {_METHODS[self.penalty]}"
        if self.against == "lambda":
            return [
                Paragraph(
                    t"{opening}. The weight `lambda` on the whole penalty increases from 0 "
                    t"until the coefficients are all at or near zero."
                )
            ]
        return [
            Paragraph(
                t"{opening} in its budget form: RSS is minimized with the penalty held to at "
                t"most `s`. The budget `s` increases from 0 until it no longer binds."
            )
        ]

    def _get_trend(self, quantity: str) -> str:
        trend = QUANTITIES[quantity][0]
        return trend if self.against == "budget" else _REVERSED_TRENDS.get(trend, trend)

    def compute_solution(self, trace: Trace) -> None:
        direction: Text = (
            t"A larger `lambda` makes the model less flexible: the fit moves from least squares "
            t"toward all zeros."
        )
        if self.against == "budget":
            direction = (
                "A larger budget makes the model more flexible: the fit moves from all zeros to "
                "least squares."
            )
        key, reason = self._get_trend(self.quantity), QUANTITIES[self.quantity][1]
        trace.begin_section("Flexibility", direction)
        trace.begin_section("Trend", reason)
        trace.set_hints(
            "Decide first whether the model is becoming more flexible or less.", direction, reason
        )
        other = {"training error": "test error", "test error": "training error"}.get(
            self.quantity, self.quantity
        )
        errors = {
            m.FLEXIBILITY_REVERSED: _REVERSED_TRENDS.get(key, key),
            m.TRAINING_FOR_TEST: self._get_trend(other),
        }
        self.record_choice(trace, key, errors)


_SHAPES = {
    "lasso": (
        "diamond",
        t"`abs(beta_1) + abs(beta_2)` is constant along four straight lines that meet on the axes.",
    ),
    "ridge": ("circle", t"`beta_1^2 + beta_2^2` is constant on a circle, which has no corner."),
    "elastic-net": (
        "rounded",
        t"The ridge term curves the sides, and the L1 term still has a kink on each axis.",
    ),
}
_SHAPE_RULE = "Absolute values make corners, and squares make curves."
_CORNER_REASON = (
    "An RSS ellipse first touches at a corner for a whole range of data, and there a coefficient "
    "is exactly zero. On a smooth contour that takes a coincidence."
)


class Contour(FixedOptionsForm, PenalizedForm):
    options = frozendict(
        diamond="A diamond with straight sides and corners on the axes",
        circle="A circle",
        rounded="Curved sides that meet at corners on the axes",
        smooth="A diamond whose corners are rounded off",
        square="A square with sides parallel to the axes",
    )

    question: Literal["contour"] = declare_parameter(_QUESTION)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if not self.penalty.total_weight:
            raise InputError("the penalty is 0, so it has no contour. Give a positive one.")

    def get_identity(self) -> Hashable:
        return self.penalty

    def write_prompt(self) -> Text:
        return t"Determine the shape of a contour of the penalty in the `(beta_1, beta_2)` plane."

    def write_statement(self) -> list[Block]:
        return self.write_objective("There are two predictors.", names_method=False)

    def compute_solution(self, trace: Trace) -> None:
        key, reason = _SHAPES[self.penalty.penalty_type]
        terms = {
            "diamond": "only the L1 term",
            "circle": "only the ridge term",
            "rounded": "both terms",
        }[key]
        trace.begin_section("Shape", t"This penalty has {terms}. {reason}")
        trace.begin_section("Why it matters", _CORNER_REASON)
        trace.set_hints(
            "See which of the two terms are present.", _SHAPE_RULE, f"This penalty has {terms}."
        )
        swapped = {"diamond": "circle", "circle": "diamond"}.get(key, key)
        errors = {m.CORNERS_LOST: "smooth" if key == "rounded" else key, m.NORM_SWAPPED: swapped}
        self.record_choice(
            trace, key, errors | {m.ALPHA_SWAPPED: swapped if self.convention == "mean" else key}
        )


class Contact(FixedOptionsForm, GramForm):
    options = frozendict(
        {
            "lasso, zero": "The lasso, with one coefficient exactly zero",
            "lasso": "The lasso, with neither coefficient zero",
            "ridge, zero": "Ridge regression, with one coefficient exactly zero",
            "ridge": "Ridge regression, with neither coefficient zero",
            "neither": "Least squares, because the penalty does not bind",
        }
    )

    question: Literal["contact"] = declare_parameter(_QUESTION)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.size != 2 or classify_definiteness(self.gram) is not Definiteness.DEFINITE:
            raise InputError("the figure needs two predictors and a positive definite gram.")
        self.beta = minimize_objective(
            self.penalty.build_hessian(self.gram), self.z, self.penalty.threshold
        )
        if (
            self.penalty.penalty_type == "elastic-net"
            or not self.penalty.total_weight
            or not any(self.beta)
        ):
            raise InputError("the figure needs a lasso or ridge fit with a nonzero coefficient.")

    def write_prompt(self) -> Text:
        return "Determine which fit is at the point where the two contours touch."

    def write_statement(self) -> list[Block]:
        text = (
            "The figure shows contours of RSS around the least-squares fit, and a contour of the "
            "penalty."
        )
        return [
            Paragraph(text),
            plot_contours(self.gram, self.z, self.penalty, shows_estimate=False),
        ]

    def list_figures(self, trace: Trace) -> list[Figure]:
        return []

    def compute_solution(self, trace: Trace) -> None:
        method, suffix = self.penalty.penalty_type, "" if all(self.beta) else ", zero"
        position = (
            "on an axis, so one coefficient is exactly zero"
            if suffix
            else "off both axes, so neither coefficient is zero"
        )
        trace.begin_section("Shape", _SHAPES[method][1])
        trace.begin_section("Contact", f"The contours touch {position}. {_CORNER_REASON}")
        trace.set_hints(
            "The shape of the penalty’s contour identifies the method.",
            _SHAPE_RULE,
            "A coefficient is zero only if the point lies on an axis.",
        )
        other = "ridge" if method == "lasso" else "lasso"
        self.record_choice(
            trace,
            method + suffix,
            {m.NORM_SWAPPED: other + suffix, m.SMALL_IS_ZERO: f"{method}, zero"},
        )
