import re

import pytest

from srmdrill.grading.grader import grade_part
from tests.support import load_case_problems, load_cases

CASES = load_cases("unseen/responses.json")


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['problem']}-{case['response']}")
def test_verdict_agrees_with_the_label_or_is_flagged_unreadable(case):
    problem = load_case_problems("unseen/problems.toml")[case["problem"]]
    result = grade_part(problem, problem.parts[case["part"]], case["response"])
    assert (result.verdict == "unreadable") == case.get("is_unreadable", False)
    if result.verdict == "unreadable":
        for excerpt in set(re.findall("“…?(.*?)…?”", result.parsed.error)) - {"none", "*"}:
            assert excerpt in case["response"]
    else:
        assert (result.verdict == "correct") == case["is_correct"]
        assert (result.verdict.credit == 1) == case["is_correct"]
