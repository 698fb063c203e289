import pytest

from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem

KNN = {"kind": "knn", "x": [1, 2, 4], "x_new": [0], "k": 1}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"y": ["low", "high"]}, "sizes disagree: y has 2 values"),
        ({"y": ["low", "high", "low"], "k": 0}, "k has 0"),
        ({"y": [1, 2]}, "sizes disagree: y has 2 values"),
    ],
)
def test_error_comes_from_the_form_whose_parameters_converted(changes, message):
    with pytest.raises(InputError, match=message):
        build_problem("1", KNN | changes)
