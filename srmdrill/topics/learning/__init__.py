"""Basics of statistical learning."""

from srmdrill.core.kind import Topic

TOPIC = Topic(
    name="learning",
    title="Basics of statistical learning",
    position=1,
    exam_question_count=3,
    kind_order=("knn", "bias-variance", "cross-validation"),
)
