"""Each rule for the words around an answer, with the contradictions and hedges that it refuses."""

import pytest

from srmdrill.core.response_types import BooleanType
from srmdrill.document.prose import format_plain
from srmdrill.generation.lessons import sample_examples
from srmdrill.generation.registry import list_kind_names
from srmdrill.parsing.response import parse_response
from tests.parsing import examples as parts
from tests.parsing.examples import encode_response, find_mismatches
from tests.support import load_case_problems

PROBLEMS = load_case_problems("unseen/problems.toml")
SHAPE, LIKELIHOOD_RATIO = PROBLEMS["9"].parts["shape"], PROBLEMS["16"].parts["reject"]
REGIONS, BEST_FIT = PROBLEMS["20"].parts["order"], PROBLEMS["27"].parts["best"]
ASSUMPTION = next(
    problem.parts["assumption"]
    for problem in sample_examples("influence", frozendict())
    if "assumption" in problem.parts
)

CASES = [
    (
        LIKELIHOOD_RATIO,
        "False",
        """No, we do not reject the reduced model  do not reject the reduced model  reject: no
        no, there is not enough evidence to reject H0  no, we retain the reduced model
        no, it is not significant  no, it is outside the rejection region  I think no
        no, p = 0.3 under the null hypothesis  no, 8 < 14.4 at the 2.5% significance level""",
    ),
    (
        LIKELIHOOD_RATIO,
        "True",
        """reject the reduced model  yes, we reject the reduced model  yes, it is significant
        yes, reject H0 in favor of the alternative""",
    ),
    (
        LIKELIHOOD_RATIO,
        None,
        """No, we reject the reduced model  no, so we can reject it  no (reject it at 5%)
        no, p is not large and we reject  we reject it outright, so no  no, it is significant
        no, there is enough evidence to reject H0  yes, we fail to reject the reduced model
        yes, we keep the reduced model  no, we prefer the full model  yes, reject the full model
        yes, rejection is not warranted  no, we cannot not reject  reject the full model
        yes, there is insufficient evidence to reject  no, we accept the alternative
        yes, the reduced one is adequate  no, we go with the full one
        No. The data reject it.  I think not  I don't think yes  I think yes or no""",
    ),
    (
        parts.ZERO,
        "False",
        "no, it is greater than zero  no, it differs from 0  no, it is not shrunk to zero",
    ),
    (
        parts.ZERO,
        None,
        """no, the lasso shrinks it to exactly 0  yes, it is 0.3  yes, b2 = -0.25  no, b2 = 0.0
        yes, the coefficient stays nonzero  no, predictor 2 drops out  yes, it is above zero
        yes, it is positive  no, it is zero not positive""",
    ),
    (parts.SIGNIFICANT, "False", "no, it is not significantly different from zero"),
    (parts.SIGNIFICANT, None, "no, it differs significantly from 0  no, we reject white noise"),
    (parts.MINIMIZER, None, "no, it minimizes the loss  yes, it is suboptimal  no, it is optimal"),
    (
        parts.PERCENT,
        "13497/5000",
        "about 2.7% (2.6994)  2.6994 (2.7%)  2.7%(2.6994)  2.7 (2.6994)  2.7% (0.026994)",
    ),
    (parts.PERCENT, None, "2.7% (3.1)  2.7%(3)  2.7 (3.1%)  2.7 (2)  50% (1 + 1)"),
    (parts.NUMBER, "1/5", "0.4 (0.5) = 0.2  0.1 + 0.2 (0.5) = 0.2  (1/2) (1 - 0.6)  I got 0.2"),
    (
        parts.NUMBER,
        None,
        """0.4 (0.5)  20% (3)  20%(3)  2 (2.4)  0.5 (0.5)  0.5 (1 - 0.5)  sqrt(2) (1.5)  5 (2 + 4)
        2 (2.0)  2 [3]  I think 0.2 or 0.4  I think it's not 0.2  I think 0.2, but maybe not""",
    ),
    (parts.NUMBER, "37", "thirty-seven  Thirty seven  t is thirty-seven"),
    (
        parts.NUMBER,
        None,
        "eleven or twelve  not eleven  eleven hundred  seven thirty  eleven (twelve)",
    ),
    (parts.DEGREES, "11", "There are 11 residual degrees of freedom.  eleven degrees of freedom"),
    (parts.DEGREES, None, "11 fewer degrees of freedom  there are not 11 degrees of freedom"),
    (
        parts.NUMBER,
        "-9/10",
        """-0.9, a strong negative correlation  -0.9 (negative, so y falls as x rises)
        -0.9; a strong relationship  -0.9 (a strong correlation).""",
    ),
    (
        parts.NUMBER,
        None,
        """0.9, a strong negative correlation  -0.9, a strong positive correlation  5, in thousands
        5, give or take  5, at most  5, plus the intercept  5, and a half  5, times lambda
        5, on the log scale  5, with the sign changed  5, a wild guess  5, no idea  5, I doubt it
        5, make it twelve  5, or something else  5, to be squared  5, a lower bound""",
    ),
    (parts.LIMITS, "-1 2", "(-1, 2), so it contains zero  -1 to 2, so it includes 0"),
    (parts.LIMITS, "1 2", "(1, 2), so it does not contain zero  (1, 2), so it excludes 0"),
    (
        parts.LIMITS,
        None,
        """(1, 2), so it contains zero  (-1, 2), so it excludes zero  0.5 (0.2, 0.8)
        (-1, 2), so it never contains zero""",
    ),
    (
        parts.TRIPLE,
        "2 4 1",
        "2 then 4 then 1  2, then 4, and then 1  2 -> 4 -> 1  b1 = 2 → b2 = 4 → b3 = 1",
    ),
    (
        parts.TRIPLE,
        None,
        "2 -> 4  2 then 4 then maybe 1  2, 4, 1 then 3, 4, 1  2 -> 4 -> 1 -> 3",
    ),
    (parts.PAIR, None, "0.6/1.2 -> 0.5  1/2 -> 0.5  1, 2, then the rest  1, 2, swapped around"),
    (
        parts.BEST_BY_R2,
        "3",
        """three  model three is best  the third one  Model 3 has the highest adjusted R^2
        3 has the largest adjusted R-squared  I'd pick model 3  3, not 2  3, a simple fit
        model 3 is the best model  3, since it is the best one""",
    ),
    (
        parts.BEST_BY_R2,
        None,
        """model 3 has the lowest adjusted R^2  model 3 is worst  model 3 is not best  3, not 3
        the one  3, tied with the first  3, a match for the second
        model 3 is second best  model 3 has the lowest AIC  model 3 is best or model 2
        model 3 is probably best  the worst model is 3  I wouldn't pick model 3  two or three
        model 3 is best, model 2 is best  3, the worst fit  3, then the first  not 3, not 2
        model 3 is better than model 2  model three, as model two is better  model one is two
        model 1 and model 3 are best""",
    ),
    (parts.BEST_BY_AIC, "2", "model 2 has the lowest AIC"),
    (parts.BEST_BY_AIC, None, "model 2 has the highest AIC  model 2 has the lowest BIC"),
    (parts.INFLUENTIAL, "37", "thirty-seven  point 37 has the largest Cook's distance"),
    (parts.INFLUENTIAL, None, "37 has the smallest Cook's distance  37 is best  thirty, seven"),
    (BEST_FIT, "B", "Fit B has the lowest objective  I think it's B"),
    (BEST_FIT, None, "Fit B has the highest objective  I think it's not B  I'd pick B or C"),
    (
        SHAPE,
        "right-skewed",
        """right skew  skewed to the right  positively skewed  skewed right  positive skew
        the residuals are right-skewed  right-skewed, not normal""",
    ),
    (SHAPE, "left-skewed", "left skew  skewed to the left  negatively skewed"),
    (SHAPE, "heavy-tailed", "heavy tails  fat-tailed  leptokurtic"),
    (SHAPE, "light-tailed", "light tails  thin tailed"),
    (
        SHAPE,
        None,
        """skewed  not skewed to the right  right skew or heavy tails  right skew, heavy tails
        positively skewed (negatively skewed)  right skew, a long left tail  no right skew
        right-skewed, not positively skewed  no residuals are normal  non-Gaussian""",
    ),
    (ASSUMPTION, "constant variance", "homoscedasticity  Heteroskedasticity  nonconstant variance"),
    (ASSUMPTION, "independence", "autocorrelation  serial correlation"),
    (ASSUMPTION, "linearity", "nonlinearity  non-linearity"),
    (
        ASSUMPTION,
        None,
        """no heteroscedasticity  homoscedasticity holds  homoscedasticity or linearity
        normality, looks fine  there is no autocorrelation""",
    ),
    (
        parts.ORDER,
        "2 3 1",
        """Order of entry: 2, 3, 1  2, 3 and 1 respectively  2 first, then 3, and 1 last
        1st: x2, 2nd: x3, 3rd: x1  3rd: x1, 1st: x2, 2nd: x3  two, three, one  second, third, first
        first 2, then 3, then 1  step 1: x2; step 2: x3; step 3: x1  2 enters first, then 3 and 1
        the second predictor, the third predictor, the first predictor  2nd, 3rd, 1st""",
    ),
    (
        parts.ORDER,
        None,
        """2 first, then 3  2 last, 3, 1  2 first, 3 first, 1 last  1: 2, 2: 3, 3: 1
        reverse order of entry: 2, 3, 1  1st: x2, 2nd: x3 or x1, 3rd: x1  2, 3, not 1 last
        1st: x2, 2nd: x2, 3rd: x1  1st: x2, 2nd: x3, 4th: x1  2, 3, maybe 1 last""",
    ),
    (REGIONS, "3 2 1 4 5", "1=L, 2=K, 3=J, 4=M, 5=N  leaf 2: K, leaf 1: L, 3: J, 4: M, 5: N"),
    (REGIONS, None, "1=L, 1=K, 3=J, 4=M, 5=N"),
    (parts.LAGS, "4", "k=4  lag four  only the fourth lag is significant"),
    (parts.LAGS, "1 4", "k = 1, 4  k=1 and k=4  one and four"),
    (
        parts.LAGS,
        None,
        """k ≠ 4  k > 3  k = 4 or 3  n = 4  four  two lags  two are significant  not k = 4
        lag 4 is not significant  lag 4 is insignificant""",
    ),
    (parts.FROM_ZERO, None, "zero  zeros"),
    (parts.ZEROS, None, "k = 2  two  none - all are zero"),
]


@pytest.mark.parametrize(
    ("part", "expected", "responses"), CASES, ids=[f"{p.name}-{value}" for p, value, _ in CASES]
)
def test_sentences_have_the_expected_value_or_none(part, expected, responses):
    assert find_mismatches(part, expected, responses) == {}


def test_every_boolean_part_refuses_a_remark_with_the_opposite_conclusion():
    boolean_parts = {
        tuple(map(format_plain, part.conclusions)): part
        for name in list_kind_names()
        for problem in sample_examples(name, frozendict())
        for part in problem.parts.values()
        if isinstance(part.response_type, BooleanType)
    }
    assert len(boolean_parts) >= 6
    for conclusions, part in boolean_parts.items():
        for template in ("{}, {}", "{}, clearly {} here", "{} (the data show that {})"):
            for value, literal in ((False, "No"), (True, "Yes")):
                consistent = template.format(literal, conclusions[value])
                contradictory = template.format(literal, conclusions[not value])
                assert encode_response(consistent, part) == str(value), consistent
                assert encode_response(contradictory, part) is None, contradictory


@pytest.mark.parametrize(
    ("part", "text", "expected"),
    [
        (
            parts.NUMBER,
            "There are 11 Widgets",
            "Expected an operator or the end of the answer but found “Widgets”.",
        ),
        (parts.NUMBER, "0.4 × OOPS", "After “0.4 ×”, expected a number but found “OOPS”."),
        (parts.NUMBER, "2 +/- 1", "“+/-” gives a range"),
        (parts.NUMBER, "0.2 because ½", "“½” may be a second answer"),
        (parts.NUMBER, "-211 (negative", "Expected a number but found nothing more."),
        (parts.CHOICE, "1.35 <= S < 1.45", "found “1.35 <= S < 1.45”"),
        (parts.ZERO, "No, the Lasso sets it to 0", "“the Lasso sets it to 0” may contradict"),
        (SHAPE, "Normal since Heavy Tails", "“Normal since Heavy Tails” may be"),
    ],
)
def test_error_quotes_the_typed_text(part, text, expected):
    assert expected in parse_response(text, part).error
