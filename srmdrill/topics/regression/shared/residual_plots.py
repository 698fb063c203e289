"""The forms of `influence` that check a model's assumptions from a plot of its residuals."""

from typing import Literal

from srmdrill.core.form import ProblemForm
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import LabelType
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Axis, Curve, Plot, Scatter
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Vector
from srmdrill.topics.regression.shared import residual_patterns as patterns
from srmdrill.topics.regression.shared.rating_models import RATING_SETTINGS
from srmdrill.topics.regression.shared.residual_patterns import ASSUMPTIONS, SHAPES

CENTER_AND_SPREAD_EXCHANGED = define_misconception(
    "residual-center-and-spread-exchanged",
    "Confusing the center of the residuals with their spread",
    "confused the center of the residuals with their spread",
    "Linearity concerns where the residuals are centered, and constant variance how widely they "
    "are spread.",
)
ANY_CURVE_AS_NONLINEARITY = define_misconception(
    "any-curved-plot-as-nonlinearity",
    "Reading every curved plot as nonlinearity",
    "took a curve in any plot for a nonlinear mean",
    "What a pattern means depends on the horizontal axis: fitted values, time or normal quantiles.",
)
NOISE_AS_PATTERN = define_misconception(
    "residual-noise-as-pattern",
    "Reading a pattern into random scatter",
    "read a pattern into random scatter",
    "Residuals always vary by chance. Only a systematic pattern is evidence against a model.",
)
QQ_AXES_EXCHANGED = define_misconception(
    "qq-plot-axes-exchanged",
    "Reading a Q-Q plot with its axes exchanged",
    "read the plot with its axes exchanged",
    "With the residuals on the vertical axis, a tail is long where the points are steeper than the "
    "line.",
)
_EXCHANGED_SHAPES = dict(zip(SHAPES, (SHAPES[i] for i in (0, 2, 1, 4, 3)), strict=True))
# The name of a violation identifies the assumption that it violates.
_ASSUMPTION_TYPE = LabelType(
    ASSUMPTIONS,
    frozendict(
        {
            "linearity": ("non-linearity",),
            "constant variance": (
                *("homoscedasticity", "homoskedasticity", "equal variance", "equal variances"),
                *("heteroscedasticity", "heteroskedasticity", "non-constant variance"),
            ),
            "independence": ("independent errors", "auto-correlation", "serial correlation"),
            "normality": ("non-normality",),
        }
    ),
)
_SHAPE_TYPE = LabelType(
    SHAPES,
    frozendict(
        {"normal": ("normally distributed", "Gaussian")}
        | {
            f"{side}-skewed": (
                *(f"{side}-skew", f"skewed-{side}", f"skewed to the {side}"),
                *(f"{sign}-skew", f"{sign}ly-skewed"),
            )
            for side, sign in (("right", "positive"), ("left", "negative"))
        }
        | {
            "heavy-tailed": ("heavy-tails", "fat-tailed", "fat-tails", "leptokurtic"),
            "light-tailed": ("light-tails", "thin-tailed", "thin-tails", "platykurtic"),
        }
    ),
)
_QQ_HINTS = (
    "A normal Q-Q plot compares each ordered residual with the value that normal errors would "
    "give.",
    "Points below the line at the left, or above it at the right, make a long tail. Points on the "
    "other side make a short one.",
    "Look at each end of the plot in turn, and compare the last few points with the line.",
)
# For each plot: the assumption that it is mainly drawn to check, and the three hints.
_PLOTS = frozendict(
    fitted=(
        "constant variance",
        "If the model is right, the residuals form a level band of even width around zero.",
        "A curved band points to the form of the mean, and a funnel to the variance.",
        "Compare the left, middle and right of the plot: first their centers, then their widths.",
    ),
    order=(
        "independence",
        "If the model is right, the order of the observations says nothing about their residuals.",
        "Long runs on one side of zero mean that neighboring errors are correlated.",
        "See how often the residuals change sign. By chance alone, they do about half of the time.",
    ),
    qq=("normality", *_QQ_HINTS),
)
_CONCLUSIONS = frozendict(
    {
        "linearity": "The model predicts too much in some ranges and too little in others, which "
        "calls linearity into question. A squared term or a transformed predictor may help.",
        "constant variance": "The spread changes with the fitted value, which calls constant "
        "variance into question. Weighted least squares or a transformed response may help.",
        "independence": "Each residual helps to predict the next, which calls independence into "
        "question. The usual standard errors are then unreliable.",
        "normality": "The points bend away from the line, which calls normality into question.",
        "none": "There is no systematic pattern, so this plot calls no assumption into question.",
        "normal": "Both tails follow the line, as those of normal errors do.",
        "right-skewed": "The right tail is longer than the left, so the skew is to the right.",
        "left-skewed": "The left tail is longer than the right, so the skew is to the left.",
        "heavy-tailed": (
            "Both tails are longer than normal ones, so the distribution is heavy-tailed."
        ),
        "light-tailed": (
            "Both tails are shorter than normal ones, so the distribution is light-tailed."
        ),
    }
)


class ResidualForm(ProblemForm):
    settings = RATING_SETTINGS

    residuals: Vector = declare_parameter(
        "the residuals, in time order", min_length=9, max_length=1000
    )

    def describe_model(self, remark: str = "") -> Paragraph:
        setting = self.setting
        return Paragraph(
            f"A linear regression of {setting.response} is fitted to data on {len(self.residuals)} "
            f"{setting.observations}{remark}."
        )

    def require_distinct_quartiles(self) -> None:
        if not patterns.fit_reference_line(tuple(sorted(self.residuals))).slope:
            raise InputError("residuals has equal quartiles, so a Q-Q plot has no reference line.")

    def build_qq_plot(self) -> Plot:
        ordered = tuple(sorted(self.residuals))
        scores = patterns.list_normal_scores(len(ordered))
        line = patterns.fit_reference_line(ordered)
        ends = [(float(z), float(line.intercept + line.slope * z)) for z in (scores[0], scores[-1])]
        return Plot(
            "Normal Q-Q plot",
            "The ordered residuals against normal quantiles, with a line through the quartiles.",
            Axis("Theoretical quantile"),
            Axis("Residual"),
            (
                Curve("line through the quartiles", tuple(ends)),
                Scatter("", tuple(zip(map(float, scores), map(float, ordered), strict=True))),
            ),
        )


class AssumptionPlot(ResidualForm):
    plot: Literal["fitted", "order", "qq"] = declare_parameter(
        "what the residuals are plotted against", default="fitted"
    )
    fitted: Vector = declare_parameter("the fitted values", default=(), max_length=1000)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.plot == "fitted":
            require_length("fitted", self.fitted, len(self.residuals))
            if len(set(self.fitted)) < 3:
                raise InputError("fitted needs at least 3 distinct values to show a pattern.")
        elif self.plot == "qq":
            self.require_distinct_quartiles()
        elif len(set(self.residuals)) == 1:
            raise InputError("residuals is constant, so its autocorrelation is undefined.")

    def list_parts(self) -> list[Part]:
        prompt = (
            "Determine which assumption the plot calls into question: "
            f"{format_series(ASSUMPTIONS, 'or')}."
        )
        return [Part("assumption", prompt, "", _ASSUMPTION_TYPE, Role.FINAL)]

    def write_statement(self) -> list[Block]:
        if self.plot == "qq":
            return [self.describe_model(), self.build_qq_plot()]
        is_fitted = self.plot == "fitted"
        x = map(float, self.fitted if is_fitted else range(1, len(self.residuals) + 1))
        points = tuple(zip(x, map(float, self.residuals), strict=True))
        title = f"Residuals against {'fitted values' if is_fitted else 'time'}"
        axis = Axis("Fitted value" if is_fitted else "Time order")
        return [
            self.describe_model("" if is_fitted else ", recorded one after another"),
            Plot(
                title,
                f"A scatter plot of {title.lower()}.",
                axis,
                Axis("Residual"),
                (Scatter("", points),),
            ),
        ]

    def compute_solution(self, trace: Trace) -> None:
        checked_assumption, idea, rule, numbers = _PLOTS[self.plot]
        trace.begin_section("What to look for", f"{idea} {rule}")
        if self.plot == "fitted":
            answer = patterns.classify_fitted_plot(trace, self.fitted, self.residuals)
        elif self.plot == "order":
            answer = patterns.classify_order_plot(trace, self.residuals)
        else:
            is_normal = patterns.classify_shape(trace, self.residuals) == "normal"
            answer = "none" if is_normal else "normality"
        trace.begin_section("Conclusion", _CONCLUSIONS[answer])
        trace.set_hints(idea, rule, numbers)
        if answer == "none":
            answer = checked_assumption if trace.has_misconception(NOISE_AS_PATTERN) else answer
        elif self.plot != "fitted":
            answer = "linearity" if trace.has_misconception(ANY_CURVE_AS_NONLINEARITY) else answer
        elif trace.has_misconception(CENTER_AND_SPREAD_EXCHANGED):
            answer = "constant variance" if answer == "linearity" else "linearity"
        trace.record_part("assumption", ASSUMPTIONS.index(answer))


class ShapePlot(ResidualForm):
    find: Literal["shape"] = declare_parameter("the shape that a normal Q-Q plot shows")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.require_distinct_quartiles()

    def list_parts(self) -> list[Part]:
        prompt = (
            "Determine which best describes the distribution of the residuals: "
            f"{format_series(SHAPES, 'or')}."
        )
        return [Part("shape", prompt, "", _SHAPE_TYPE, Role.FINAL)]

    def write_statement(self) -> list[Block]:
        return [self.describe_model(), self.build_qq_plot()]

    def compute_solution(self, trace: Trace) -> None:
        trace.begin_section("What to look for", " ".join(_QQ_HINTS[:2]))
        shape = patterns.classify_shape(trace, self.residuals)
        trace.begin_section("Conclusion", _CONCLUSIONS[shape])
        trace.set_hints(*_QQ_HINTS)
        if shape == "normal":
            shape = "heavy-tailed" if trace.has_misconception(NOISE_AS_PATTERN) else shape
        elif trace.has_misconception(QQ_AXES_EXCHANGED):
            shape = _EXCHANGED_SHAPES[shape]
        trace.record_part("shape", SHAPES.index(shape))
