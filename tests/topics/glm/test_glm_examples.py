"""Published results, independently fitted models and inputs that no sampler produces."""

from fractions import Fraction

import numpy as np
import pytest
from statsmodels.genmod.generalized_linear_model import GLM

from srmdrill.core.response_types import get_entries
from srmdrill.core.statement import write_statement
from srmdrill.document.prose import format_plain
from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem, list_kind_names
from srmdrill.grading.grader import grade_part
from tests.oracles.glm.models import FAMILIES
from tests.support import load_cases
from tests.topics.samples import write_everything

PUBLISHED_CASES = [
    case for case in load_cases("published-syllabus.json") if case["kind"] in list_kind_names("glm")
]


def solve_arguments(arguments):
    kind, *pairs = arguments.split()
    table = {
        key: value.split(",") if "," in value else value
        for key, value in (pair.split("=") for pair in pairs)
    }
    problem = build_problem("1", {"kind": kind, **table})
    assert write_everything(problem)
    return problem


def get_floats(problem, name):
    return [float(entry) for entry in get_entries(problem.key[name])]


@pytest.mark.parametrize("case", PUBLISHED_CASES, ids=lambda case: case["source"])
def test_a_published_result_is_reproduced(case):
    table = {
        key: [*map(str, v)] if isinstance(v, list) else v for key, v in case["parameters"].items()
    }
    problem = build_problem("1", {"kind": case["kind"], **table})
    for name, expected in case["parts"].items():
        assert round(float(problem.key[name]), case["decimals"][name]) == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("glm-mean link=identity coefficients=1,-2 x=3", {"eta": [-5], "mean": [-5]}),
        ("glm-mean link=log coefficients=-1,0.5 x=2 exposure=2.5", {"eta": [0], "mean": [2.5]}),
        ("glm-mean link=inverse coefficients=0.1,0.05 x=2 exposure=3", {"mean": [15]}),
        ("glm-mean link=sqrt coefficients=1,0.5 x=3", {"mean": [6.25]}),
        ("glm-mean link=logit coefficients=-2,1 x=2", {"mean": [0.5]}),
        ("glm-mean link=inverse-square coefficients=0.01,0.01 x=3", {"mean": [5]}),
        ("probability link=probit coefficients=0,1 x=-1.957", {"probability": [0.025]}),
        ("probability link=probit coefficients=0,1 x=9", {"probability": [1]}),
        ("odds coefficient=0.7 x_change=0 probability=0.2", {"new_probability": [0.2]}),
        ("likelihood-criteria loglik=-10 parameter_counts=3 n=1", {"aic": [26], "bic": [20]}),
        ("deviance family=poisson y=0,2 fitted=1.5,2", {"deviance": [3]}),
        ("deviance family=normal y=-1,2 fitted=1,-1", {"deviance": [13]}),
        ("deviance family=binomial y=0,1 fitted=0.5,0.5", {"deviance": [4 * np.log(2)]}),
        ("dispersion y=0,4 fitted=2,2 k=0", {"pearson": [4], "dispersion": [4]}),
        ("family power=0 mean=-3 phi=2", {"variance": [2]}),
        ("family power=1.5 mean=4 phi=3", {"variance": [24]}),
        ("categories etas=0,0,0", {"probabilities": [0.25] * 4}),
        ("categories etas=1", {"probabilities": [np.e / (1 + np.e), 1 / (1 + np.e)]}),
        ("categories cut_points=1,2 slope=1 sign=minus x=1 category=1", {"probability": [0.5]}),
        (
            "zero-counts model=inflated pi=0.25 mu=2",
            {"zero_probability": [0.25 + 0.75 * np.exp(-2)], "mean": [1.5]},
        ),
        (
            "zero-counts model=hurdle pi=0.25 mu=2",
            {"zero_probability": [0.25], "mean": [1.5 / (1 - np.exp(-2))]},
        ),
    ],
)
def test_a_closed_form_example_is_solved(arguments, expected):
    problem = solve_arguments(arguments)
    for name, values in expected.items():
        assert get_floats(problem, name) == pytest.approx(values)


@pytest.mark.parametrize("family", FAMILIES)
def test_deviance_and_dispersion_agree_with_a_fit_to_300_rows(family):
    rng = np.random.default_rng(1)
    design = np.column_stack([np.ones(300), rng.random(300)])
    counts = rng.poisson(1 + design[:, 1])
    y = {"poisson": counts, "bernoulli": np.minimum(counts, 1)}.get(family, counts + 0.5)
    result = GLM(y, design, FAMILIES[family]).fit(scale="X2")
    table = {"family": family, "y": [*map(str, y)], "fitted": [f"{v:.10f}" for v in result.mu]}
    deviance = build_problem("1", {"kind": "deviance", **table}).key["deviance"]
    dispersion = build_problem("1", {"kind": "dispersion", "k": 1, **table}).key["dispersion"]
    assert [float(deviance), float(dispersion)] == pytest.approx([result.deviance, result.scale])


def test_aic_selects_unless_the_criterion_is_given():
    arguments = "likelihood-criteria loglik=-100,-98 parameter_counts=2,3 n=1000"
    assert solve_arguments(arguments).key["best_model"] == 1
    assert solve_arguments(f"{arguments} criterion=bic").key["best_model"] == 0


@pytest.mark.parametrize(("loglik_full", "is_rejected"), [("-97.1", False), ("-96.9", True)])
def test_the_default_significance_level_is_5_percent(loglik_full, is_rejected):
    problem = solve_arguments(f"likelihood-ratio loglik_full={loglik_full} loglik_reduced=-100 q=2")
    assert problem.key["reject"] is is_rejected
    assert problem.key["statistic"] == 2 * (Fraction(loglik_full) + 100)


@pytest.mark.parametrize(
    ("arguments", "part_name"),
    [
        ("likelihood-ratio loglik_reduced={} q=1 alpha=0.05", "loglik_full"),
        ("likelihood-criteria aic={} k=1 n=10", "loglik"),
        ("deviance deviance=0.54 loglik_null=-500 loglik_saturated={}", "loglik"),
    ],
)
@pytest.mark.parametrize("value", ["-7.7", "-47.7", "-447.7"])
def test_one_decimal_place_is_requested_only_if_it_is_accepted(arguments, part_name, value):
    problem = solve_arguments(arguments.format(value))
    part = problem.parts[part_name]
    result = grade_part(problem, part, f"{float(problem.key[part_name]):.1f}")
    assert ("one decimal place" in format_plain(part.prompt)) == (result.verdict == "correct")


@pytest.mark.parametrize(
    ("loglik", "response", "is_correct"),
    [
        ("-499,-498", "1000, 1000", False),
        ("600.2,603.1", "-1190, -1200", False),
        ("600.2,603.1", "-1194, -1200", True),
        ("5000.2,5001.1", "-9994, -9996", True),
    ],
)
def test_a_criterion_of_four_digits_requires_the_nearest_integer(loglik, response, is_correct):
    problem = solve_arguments(f"likelihood-criteria loglik={loglik} parameter_counts=3,3 n=100")
    assert (grade_part(problem, problem.parts["aic"], response).verdict == "correct") is is_correct


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("family power=1 mean=3 phi=1", "the Poisson"),
        ("family power=1 mean=3 phi=2", "the overdispersed Poisson"),
        ("family power=1 mean=3 variance=3 new_mean=2", "the Poisson"),
        ("family power=1 mean=3 variance=2 new_mean=2", "the underdispersed Poisson"),
        (
            "likelihood-ratio null_deviance=9 null_df=9 residual_deviance=5 residual_df=8",
            "one predictor",
        ),
    ],
)
def test_the_statement_describes_the_given_model(arguments, expected):
    assert expected in format_plain(write_statement(solve_arguments(arguments))[0].text)


def test_an_insignificant_drop_in_deviance_is_not_rejected():
    problem = solve_arguments(
        "likelihood-ratio deviance_reduced=91 deviance_full=90 level_counts=3"
    )
    assert (problem.key["df"], problem.key["reject"]) == (2, False)


@pytest.mark.parametrize(
    "arguments",
    [
        "likelihood-ratio loglik_full=-8.0795 loglik_reduced=-10 q=1",
        "likelihood-ratio deviance_reduced=15.991 deviance_full=10 level_counts=3",
        "likelihood-criteria loglik=-10,-9 parameter_counts=2,3 n=50 criterion=aic",
        "glm-mean link=sqrt coefficients=1,-1 x=3",
    ],
)
def test_an_answer_that_depends_on_a_convention_is_reported(arguments):
    assert solve_arguments(arguments).ambiguity


@pytest.mark.parametrize(
    ("arguments", "key"),
    [
        ("glm-mean link=log coefficients=1,2 x=1,2", "coefficients"),
        ("glm-mean link=log coefficients=1,2 x=1 exposure=0", "exposure"),
        ("glm-mean link=inverse coefficients=1,-1 x=1", "coefficients"),
        ("glm-mean link=log coefficients=1,2 x=1 level_effects=0.1 level=3", "level"),
        ("glm-mean link=log slopes=1 known_x=1 x=2 known_mean=-1", "known_mean"),
        ("probability link=log coefficients=1,2 x=1", "link"),
        ("probability link=logit coefficients=1 x=0 probability=0.4 find=coefficient", "x"),
        ("odds coefficient=1 x_change=1 probability=1", "probability"),
        ("likelihood-ratio loglik_full=-12 loglik_reduced=-10 q=1", "loglik_full"),
        ("likelihood-ratio loglik_reduced=-10 q=1", "loglik_full"),
        ("likelihood-ratio loglik_full=-9 loglik_reduced=-10 q=1 alpha=0.2", "alpha"),
        ("likelihood-criteria loglik=-1,-2 parameter_counts=1 n=9", "parameter_counts"),
        ("deviance family=gamma y=0 fitted=1", "y"),
        ("deviance family=bernoulli y=2 fitted=0.5", "y"),
        ("deviance family=bernoulli y=1 fitted=1", "fitted"),
        ("dispersion y=1,2 fitted=1,2 k=1", "k"),
        ("family power=2 mean=-1 phi=1", "mean"),
        ("family family=gamma theta=1", "theta"),
        ("categories cut_points=2,1 slope=1 sign=plus x=1 category=1", "cut_points"),
        ("categories etas=1,2 category=4", "category"),
        ("zero-counts model=hurdle pi=1.2 mu=1", "pi"),
        ("zero-counts model=hurdle pi=0.2 mu=1 count=2", "count"),
        ("zero-counts zero_probability=0.1 mu=1", "zero_probability"),
    ],
)
def test_an_invalid_parameter_is_named(arguments, key):
    with pytest.raises(InputError, match=rf"\b{key}\b"):
        solve_arguments(arguments)
