"""Ridge regression, the lasso and the elastic net."""

from srmdrill.core.kind import Topic

TOPIC = Topic(
    name="shrinkage",
    title="Shrinkage methods",
    position=4,
    exam_question_count=1,
    # The textbook does not go into these.
    exam_weights=frozendict.fromkeys(("correlated", "verify", "inverse", "convert", "descent"), 0),
    exam_options=frozendict(convention="islr"),
    kind_order=(
        *("orthogonal", "correlated", "concept", "compare", "verify", "path", "validate"),
        *("data", "inverse", "convert", "descent"),
    ),
    option_sets=tuple(
        frozendict(convention=convention, penalty=penalty)
        for convention in ("mean", "sum", "islr")
        for penalty in ("elastic-net", "lasso", "ridge")
        if (convention, penalty) != ("islr", "elastic-net")
    ),
    default_options=frozendict(convention="mean"),
)
