"""Decision trees."""

from srmdrill.core.kind import Topic

TOPIC = Topic(
    name="trees",
    title="Decision trees",
    position=7,
    exam_question_count=8,
    exam_weights=frozendict.fromkeys(("tree-predict", "impurity", "boosting"), 2),
    kind_order=(
        "tree-predict",
        "impurity",
        "best-split",
        "pruning",
        "bagging",
        "forest",
        "boosting",
        "tree-deviance",
    ),
)
