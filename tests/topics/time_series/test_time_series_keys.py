"""Published results, examples calculated independently, ties and invalid parameters."""

from random import Random

import numpy as np
import pytest
from statsmodels.tsa.ar_model import AutoReg
from statsmodels.tsa.holtwinters import SimpleExpSmoothing

from srmdrill.core.response_types import get_entries
from srmdrill.core.solution import write_solution
from srmdrill.core.statement import write_statement
from srmdrill.document.blocks import Table
from srmdrill.document.figures import Plot, Stems
from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem, find_misconception, list_kind_names
from srmdrill.grading.grader import grade_part
from srmdrill.numeric.scalars import Rational
from srmdrill.topics.time_series.shared.settings import (
    RETURN_SETTINGS,
    SEASONAL_SETTINGS,
    STATIONARY_SETTINGS,
    TRENDING_SETTINGS,
)
from tests.support import load_cases
from tests.topics.samples import sample_problems

PUBLISHED_CASES = [
    case
    for case in load_cases("published-syllabus.json")
    if case["kind"] in list_kind_names("time-series")
]
SERIES = [31, 35, 37, 41, 45, 51]


def parse_problem(text):
    """`text` is a kind and its parameters, as `solve` takes them."""
    kind, *assignments = text.split()
    pairs = [assignment.split("=") for assignment in assignments]
    table = {key: value.split(",") if "," in value else value for key, value in pairs}
    return build_problem("1", {"kind": kind, **table})


@pytest.mark.parametrize("case", PUBLISHED_CASES, ids=lambda case: case["source"])
def test_published_results_are_reproduced(case):
    key = build_problem("1", {"kind": case["kind"], **case["parameters"]}).key
    for name, expected in case["parts"].items():
        assert round(float(key[name]), case["decimals"][name]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("random-walk y=10,11,14,19 horizon=4", "drift=3 forecast=31 se=4"),
        ("random-walk y=0,1,4 horizon=2", "variance=2 se=2"),
        ("random-walk y=-1,-4 horizon=2 find=forecast", "drift=-3 forecast=-10"),
        ("random-walk y_last=50 lower=50 upper=66 given_horizon=4 horizon=9", "interval=56,80"),
        ("autocorrelation y=1,2,3,4,5 lag=1", "r=2/5"),
        ("autocorrelation y=1,2,3,4,5 lag=0", "r=1"),
        ("autocorrelation y=1,2,3,4,5 lag=4", "r=-2/5"),
        ("ar1-fit y=1,2,3,4,5", "b1=2/5 b0=9/5 variance=9/10"),
        ("ar1-forecast b0=2 b1=0.75 y_last=16 s=4 horizon=2", "forecast=25/2 se=5"),
        ("ar1-forecast b0=2 b1=1 y_last=16 s=4 horizon=25", "forecast=66 se=20"),
        ("ar1-forecast b0=2 b1=0 y_last=16 s=4 horizon=1", "forecast=2 se=4"),
        (
            "ar1-moments b0=3 b1=-0.5 noise_variance=6 lag=3",
            "mean=2 variance=8 autocorrelation=-1/8",
        ),
        ("smoothing y=10,20 w=0.8 initial_value=5", "smoothed=6,44/5"),
        ("smoothing y=10 w=0 initial_value=5", "smoothed=10"),
        ("smoothing y=10,20 w=0.8 initial_value=5 find=sum_of_squares", "sum_of_squares=221"),
        ("smoothing y=10 w=0.8 initial_value=5 find=forecast", "smoothed=6 forecast=6"),
        (
            "smoothing y=10,20 w=0.8 initial_value=5 find=forecast",
            "earlier_smoothed=6 forecast=44/5",
        ),
        (
            "smoothing y=10,20 first_smoothed=6 initial_value=5 find=sum_of_squares",
            "sum_of_squares=221",
        ),
        ("smoothing y=1,2,6,10 window=3 time=3", "average=3"),
        ("double-smoothing s1=100 s2=92 w=0.8 horizon=3", "trend=2 forecast=114"),
        ("forecast-error y=10,-20 forecasts=8,-15", "me=-3/2 mse=29/2 mae=7/2 mape=45/2"),
        ("forecast-error y=0,2 forecasts=1,2 find=mse", "me=-1/2 mse=1/2"),
        ("seasonal coefficients=10,1,2,3,4 n=10 last_season=2 horizon=3", "forecast=23"),
        ("seasonal coefficients=10,1,2,3 period=4 n=10 horizon=3", "forecast=25"),
        (
            "garch w=1 gamma=0.1 delta=0.7 residual=-2 variance=3",
            "next_variance=7/2 long_run_variance=5",
        ),
        (
            "garch w=1 gamma=0.3 delta=0.7 residual=2 variance=4 find=next_variance",
            "next_variance=5",
        ),
    ],
)
def test_small_examples_have_exact_keys(text, expected):
    problem = parse_problem(text)
    for name, value in (assignment.split("=") for assignment in expected.split()):
        assert name in problem.parts
        assert ",".join(map(str, get_entries(problem.key[name]))) == value
    assert write_statement(problem) and write_solution(problem)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("random-walk y=1,2 horizon=1", "y has 2 values"),
        ("random-walk y=1,2,4 horizon=0", "horizon"),
        (
            "random-walk y_last=1 change_count=4 change_sum=8 change_squares=15 horizon=1",
            "change_squares",
        ),
        ("random-walk y_last=1 lower=3 upper=2 given_horizon=1 horizon=2", "lower exceeds upper"),
        ("autocorrelation y=2,2,2 lag=1", "y is constant"),
        ("autocorrelation y=1,2,3 lag=3", "lag is 3"),
        ("ar1-fit y=1,2,4", "y has 3 values"),
        ("ar1-forecast y_last=1 forecasts=2,4 horizon=3", "forecasts and y_last"),
        ("ar1-moments b0=1 b1=1 noise_variance=1 lag=1", "b1"),
        ("ar1-moments b0=1 b1=0.5 noise_variance=1 display=figure", "multiple of 0.2"),
        ("smoothing y=1,2 w=1.5 initial_value=1", "w has 1.5"),
        ("smoothing y=1,2 first_smoothed=3 initial_value=2", "first_smoothed"),
        ("smoothing y=1,2,3 window=3 time=2", "time is 2"),
        ("double-smoothing s1=2 s2=1 w=0 horizon=1", "w has 0"),
        ("double-smoothing s1=2 s2=1 forecast=1 horizon=1", "forecast, s1 and s2"),
        ("forecast-error y=0,1 forecasts=1,1", "y has a zero"),
        ("forecast-error y=1,2 forecasts=1", "forecasts has 1 value"),
        ("seasonal level=1 trend=1 effects=1,-1 last_season=3 horizon=1", "last_season is 3"),
        ("garch w=1 gamma=0.3 delta=0.7 residual=1 variance=1", r"gamma \+ delta"),
        ("garch w=1 gammas=0.1,0.2 residuals=1", "residuals has 1 value"),
    ],
)
def test_invalid_parameters_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_problem(text)


def test_ties_are_reported_with_their_rule():
    problem = parse_problem("autocorrelation n=100 lag=1 cross_products=20 sum_of_squares=100")
    assert "not significant" in problem.ambiguity and not problem.key["significant"]
    table = {"y": [5, 5], "model_forecasts": [[4, 4], [6, 6]], "statistic": "mse"}
    assert "first one listed" in build_problem("1", {"kind": "forecast-error", **table}).ambiguity


def test_the_ar1_software_misconception_matches_statsmodels():
    problem = build_problem("1", {"kind": "ar1-fit", "y": SERIES})
    values = problem.compute_outcome(find_misconception("ar1-least-squares-on-lag")).values
    expected = AutoReg(np.array(SERIES), 1).fit().params
    assert [float(values["b0"]), float(values["b1"])] == pytest.approx(expected)


@pytest.mark.parametrize("setting", RETURN_SETTINGS)
@pytest.mark.parametrize("response", ["1.991%", "1.991"])
def test_a_volatility_in_percent_may_have_a_percent_sign(setting, response):
    model = {"w": "0.26", "gamma": "0.1", "delta": "0.8", "variance": "3.1", "residual": "-3.5"}
    problem = build_problem(
        "1", {"kind": "garch", **model, "find": "volatility", "setting": setting}
    )
    assert grade_part(problem, problem.final_part, response).verdict == "correct"


def test_only_the_return_settings_are_in_percent():
    """The parts of the other time series kinds do not treat a percent sign as a unit."""
    others = [
        *STATIONARY_SETTINGS.values(),
        *TRENDING_SETTINGS.values(),
        *SEASONAL_SETTINGS.values(),
    ]
    assert not any("percent" in setting.introduction for setting in others)
    assert all("percent" in setting.introduction for setting in RETURN_SETTINGS.values())


def test_smoothing_matches_statsmodels_with_the_complementary_weight():
    problem = build_problem(
        "1", {"kind": "smoothing", "y": SERIES, "w": "0.8", "initial_value": 30}
    )
    misconception = find_misconception("smoothing-weight-on-new-value", "smoothing")
    model = SimpleExpSmoothing(np.array(SERIES), initialization_method="known", initial_level=30)
    for values, alpha in (problem.key, 0.2), (problem.compute_outcome(misconception).values, 0.8):
        expected = model.fit(smoothing_level=alpha, optimized=False).level
        assert list(map(float, values["smoothed"])) == pytest.approx(expected)


@pytest.mark.parametrize(
    "table",
    [
        {"kind": "random-walk", "horizon": 100},
        {"kind": "autocorrelation", "lag": 60},
        {"kind": "ar1-fit"},
        {"kind": "smoothing", "w": "0.85", "initial_value": 0},
        {"kind": "forecast-error", "forecasts": [1] * 400},
    ],
    ids=lambda table: table["kind"],
)
def test_a_long_series_is_solved_and_explained(table):
    y = Random(1).choices([-7, -2, 1, 3, 8], k=400)
    problem = build_problem("1", {**table, "y": y})
    (data_table,) = [block for block in write_statement(problem) if isinstance(block, Table)]
    assert len(data_table.rows) == 400 and write_solution(problem)


def test_a_sampled_correlogram_determines_its_key():
    problems = [p for p in sample_problems("autocorrelation", 60) if "lag_count" in p.table]
    assert problems
    for problem in problems:
        blocks, threshold = write_statement(problem), float(problem.key["threshold"])
        _, correlogram = [block for block in blocks if isinstance(block, Plot)]
        (stems,) = [layer for layer in correlogram.layers if isinstance(layer, Stems)]
        # A terminal row spans at most 0.1, so a bar is drawn within 0.05 of its value.
        for error in -0.05, 0.05:
            indices = {lag - 1 for lag, r in stems.points if abs(r) + error > threshold}
            assert indices == problem.key["significant_lags"]
        assert not any(isinstance(block, Table) for block in blocks)


def test_a_correlogram_near_its_threshold_is_also_tabulated():
    problem = build_problem("1", {"kind": "autocorrelation", "y": list(range(10)), "lag_count": 3})
    assert problem.form.autocorrelations[0] == Rational(7, 10)
    assert any(isinstance(block, Table) for block in write_statement(problem))
