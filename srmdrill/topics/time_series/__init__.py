"""Time series."""

from srmdrill.core.kind import Topic

TOPIC = Topic(
    name="time-series",
    title="Time series",
    position=6,
    exam_question_count=4,
    exam_weights=frozendict.fromkeys(("random-walk",), 2),
    kind_order=(
        "random-walk",
        "autocorrelation",
        "ar1-fit",
        "ar1-forecast",
        "ar1-moments",
        "smoothing",
        "double-smoothing",
        "forecast-error",
        "seasonal",
        "garch",
    ),
)
