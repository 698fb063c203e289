"""Generalized linear models."""

from srmdrill.core.kind import Topic

TOPIC = Topic(
    name="glm",
    title="Generalized linear models",
    position=5,
    exam_question_count=6,
    exam_weights=frozendict.fromkeys(("glm-mean", "probability", "likelihood-ratio"), 2),
    kind_order=(
        "glm-mean",
        "probability",
        "odds",
        "likelihood-ratio",
        "likelihood-criteria",
        "deviance",
        "dispersion",
        "family",
        "categories",
        "zero-counts",
    ),
)
