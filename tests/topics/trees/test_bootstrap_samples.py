from tests.topics.samples import sample_problems


def test_bootstrap_samples_have_duplicates_and_varied_predictions():
    forms = [p.form for p in sample_problems("bagging", 30) if hasattr(p.form, "samples")]
    assert forms
    for form in forms:
        assert all(len(set(sample)) < len(sample) for sample in form.samples)
        outputs = getattr(form, "outputs", ())
        assert all(outputs.count(output) <= 2 for output in outputs)
