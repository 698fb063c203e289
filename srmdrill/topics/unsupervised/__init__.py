"""Unsupervised learning."""

from srmdrill.core.kind import Topic

TOPIC = Topic(
    name="unsupervised",
    title="Unsupervised learning",
    position=8,
    exam_question_count=4,
    exam_weights=frozendict.fromkeys(("pca-variance", "k-means", "linkage"), 2),
    kind_order=("pca-variance", "pca-scores", "k-means", "within-cluster", "linkage", "dendrogram"),
)
