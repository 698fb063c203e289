"""Model selection."""

from srmdrill.core.kind import Topic

TOPIC = Topic(
    name="selection",
    title="Model selection",
    position=3,
    exam_question_count=2,
    exam_weights=frozendict.fromkeys(("criteria",), 2),
    kind_order=("criteria", "subsets"),
)
