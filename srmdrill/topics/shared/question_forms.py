"""The other conceptual forms: which method suits, rank these, and which curve shows this."""

from collections.abc import Callable, Hashable
from math import exp
from typing import Literal

from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import CHOICE_PART_NAME, Part, Role
from srmdrill.core.response_types import OPTION_LETTERS, OptionType, OrderType, list_number_labels
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, ItemList, Paragraph
from srmdrill.document.figures import Axis, Curve, Plot
from srmdrill.document.prose import compose_prose
from srmdrill.errors import InputError
from srmdrill.topics.shared.statement_form import ConceptForm

type Shape = Literal["rises", "falls", "u", "arch", "flat"]

_POINT_COUNT = 41
# How each shape is described, and its height for x from 0 to 1.
SHAPES: dict[str, tuple[str, Callable[[float], float]]] = {
    "rises": ("rises throughout", lambda x: 0.04 + 0.96 * x**0.8),
    "falls": ("falls throughout", lambda x: 0.04 + 0.8 * exp(-2.6 * x)),
    "u": ("falls and then rises", lambda x: 0.5 + 1.6 * (x - 0.56) ** 2),
    "arch": ("rises and then falls", lambda x: 0.76 - 2 * (x - 0.45) ** 2 + 0.3 * x * x),
    "flat": ("is constant", lambda x: 0.24),
}


class QuestionForm(ConceptForm):
    stem: str = declare_parameter("the question’s text")
    reason: str = declare_parameter("why the answer is right")
    hint: str = declare_parameter("a hint that does not give the answer")
    reference: str = declare_parameter("the textbook section", default="")

    def get_identity(self) -> Hashable:
        return self.stem, tuple([frozenset(v) for v in self.table.values() if isinstance(v, tuple)])

    def list_content_ids(self) -> list[str]:
        return [self.stem]

    def explain_answer(self, trace: Trace) -> None:
        trace.explain(self.reason + f" See {self.reference}." * bool(self.reference))
        trace.set_titled_hints({"Idea": self.hint})


class Suitability(QuestionForm):
    question: Literal["situation"] = declare_parameter("the question’s form")
    options: tuple[str, ...] = declare_parameter("five options", min_length=5, max_length=5)
    answer: int = declare_parameter("the number of the right option", ge=1, le=5)

    def list_parts(self) -> list[Part]:
        options = OptionType(tuple(map(compose_prose, self.options)))
        prompt = "Determine which of the following is the most suitable."
        return [Part(CHOICE_PART_NAME, prompt, "", options, Role.FINAL)]

    def write_statement(self) -> list[Block]:
        return [Paragraph(self.stem)]

    def compute_solution(self, trace: Trace) -> None:
        self.explain_answer(trace)
        trace.record_part(CHOICE_PART_NAME, self.answer - 1)


class Ranking(QuestionForm):
    question: Literal["ranking"] = declare_parameter("the question’s form")
    items: tuple[str, ...] = declare_parameter("the items to rank", min_length=3, max_length=6)
    ranks: tuple[int, ...] = declare_parameter("each item’s position in the right order", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if sorted(self.ranks) != list(range(1, len(self.items) + 1)):
            raise InputError(f"ranks must have each number from 1 to {len(self.items)} once.")

    def list_parts(self) -> list[Part]:
        response_type = OrderType(list_number_labels(len(self.items)))
        return [
            Part("order", "List the items’ numbers in that order.", "", response_type, Role.FINAL)
        ]

    def write_statement(self) -> list[Block]:
        items = [Paragraph(item, f"{number}.") for number, item in enumerate(self.items, 1)]
        return [Paragraph(self.stem), ItemList(items)]

    def compute_solution(self, trace: Trace) -> None:
        self.explain_answer(trace)
        trace.record_part(
            "order", tuple(sorted(range(len(self.items)), key=self.ranks.__getitem__))
        )


class CurveChoice(QuestionForm):
    question: Literal["curve"] = declare_parameter("the question’s form")
    x_label: str = declare_parameter("what the horizontal axis shows")
    shapes: tuple[Shape, ...] = declare_parameter("the shapes of curves A to E")
    shape: Shape = declare_parameter("the right shape")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if sorted(self.shapes) != sorted(SHAPES):
            raise InputError(f"shapes must list each of these once: {', '.join(SHAPES)}.")

    def list_parts(self) -> list[Part]:
        options = OptionType(tuple([compose_prose(f"Curve {letter}") for letter in OPTION_LETTERS]))
        prompt = "Determine which curve has the right shape."
        return [Part(CHOICE_PART_NAME, prompt, "", options, Role.FINAL)]

    def write_statement(self) -> list[Block]:
        xs = [index / (_POINT_COUNT - 1) for index in range(_POINT_COUNT)]
        named = list(zip(OPTION_LETTERS, map(SHAPES.__getitem__, self.shapes), strict=True))
        curves = tuple(
            Curve(name, tuple((x, height(x)) for x in xs)) for name, (_, height) in named
        )
        description = "; ".join([f"curve {name} {text}" for name, (text, _) in named])
        ticks = ((0.0, "low"), (1.0, "high"))
        axes = Axis(self.x_label, ticks=ticks), Axis("value", (0.0, 1.05), ticks)
        plot = Plot(
            "Five possible shapes", f"{description[0].upper()}{description[1:]}.", *axes, curves
        )
        return [Paragraph(self.stem), plot]

    def compute_solution(self, trace: Trace) -> None:
        self.explain_answer(trace)
        trace.explain(f"The right curve therefore {SHAPES[self.shape][0]}.")
        trace.record_part(CHOICE_PART_NAME, self.shapes.index(self.shape))
