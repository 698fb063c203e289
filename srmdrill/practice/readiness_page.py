"""The opening of the page that `stats` prints."""

from collections.abc import Iterator, Sequence

from srmdrill.document.blocks import Block, Heading, Paragraph, Table
from srmdrill.document.figures import Axis, Curve, Plot
from srmdrill.practice.stats import Stats
from srmdrill.storage.progress_records import ReadinessRecord

_CAVEAT = (
    "This is an estimate for srmdrill’s own problems, and it makes no claim about the real pass "
    "mark."
)


def write_readiness(stats: Stats, history: Sequence[ReadinessRecord]) -> Iterator[Block]:
    readiness = stats["readiness"]
    yield Heading("Readiness")
    yield Paragraph(
        f"on a mock exam today (90% interval: {readiness['lower']:.0f} to "
        f"{readiness['upper']:.0f}). {_CAVEAT}",
        f"Expect {readiness['expected']:.0f} of {readiness['questions']}",
    )
    unseen = [name for name, topic in stats["topics"].items() if not topic["attempts"]]
    rows = [
        (
            name + "*" * (name in unseen),
            f"{topic['expected']:.1f} of {topic['questions']}",
            f"{topic['lower']:.1f} to {topic['upper']:.1f}",
        )
        for name, topic in readiness["topics"].items()
    ]
    yield Table(("Topic", "Expected", "Interval"), rows, is_right_aligned=False)
    if unseen:
        yield Paragraph("* Not tried, so counted as guesses.")
    yield Paragraph(f"srmdrill practice --kind {readiness['most_valuable']}", "Most marks to gain:")
    if len(history) > 1:
        yield _plot_history(history, readiness["questions"])


def _plot_history(history: Sequence[ReadinessRecord], question_count: int) -> Plot:
    counts, *columns = zip(*history, strict=True)
    curves = [
        Curve(label, tuple(zip(map(float, counts), column, strict=True)))
        for label, column in zip(("expected", "interval", "interval"), columns, strict=True)
    ]
    first, last = history[0].expected, history[-1].expected
    return Plot(
        "Readiness after each session",
        f"The expected score went from {first:.0f} to {last:.0f}.",
        Axis("problems attempted"),
        Axis("correct answers", (0, question_count)),
        tuple(curves),
    )
