"""Linear regression."""

from srmdrill.core.kind import Topic

TOPIC = Topic(
    name="regression",
    title="Linear regression",
    position=2,
    exam_question_count=7,
    exam_weights=frozendict.fromkeys(("simple-fit", "anova", "t-test", "partial-f"), 2),
    kind_order=(
        "simple-fit",
        "anova",
        "t-test",
        "coefficient-interval",
        "overall-f",
        "partial-f",
        "predict",
        "prediction-interval",
        "leverage",
        "influence",
        "vif",
        "matrix-fit",
        "partial-correlation",
    ),
)
