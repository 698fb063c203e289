from tests.topics.samples import sample_problems


def test_updated_dissimilarities_are_labeled_by_the_remaining_observations():
    problems = [p for p in sample_problems("dendrogram", 30) if "updated" in p.parts]
    assert problems
    for problem in problems:
        names, labels = problem.form.names, problem.parts["updated"].response_type.labels
        first, second = [index for index, name in enumerate(names) if name not in labels]
        if distances := getattr(problem.form, "distances", None):
            assert distances[first][second] == problem.key["heights"][0]
