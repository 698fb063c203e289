import pytest

from tests.parsing import examples as parts
from tests.parsing.examples import build_options, find_mismatches

CASES = [
    (
        parts.ZERO,
        "True",
        """yes  Y  TRUE  Yes.  ✓  yes, since 2/15 ≤ 0.2  it is zero  b2 = 0  zero  β̂₂ is zero
        2/15 ≤ 0.2, so yes  Yes (on the boundary)  yes it is  yes, it is zero  answer: yes
        zero, since |c| does not exceed t  c = 0.1, t = 0.2, so yes  **yes**  it's 0""",
    ),
    (
        parts.ZERO,
        "False",
        """no  N  false  No!  not zero  non-zero  nonzero  no, it fails  b2 ≠ 0  b2 != 0
        no because 0.5 > 0.2  no, it is not  no, it isn't zero  β̂₂ is not zero  no, it is 0.3""",
    ),
    (
        parts.ZERO,
        None,
        """maybe  no idea  yes or no  yes/no  yes, no  0  1  not sure  n.a.  b1 = 0  not not zero
        yes, it is not zero  no, it is zero  yes, it is not  yes (no)  yes - actually no
        no so yes  b2 = 0.03  yes, nonzero  no, not sure  yes; sorry, no""",
    ),
    (parts.REJECT, "True", "reject  Reject H0  reject the null hypothesis  we reject  rejected"),
    (
        parts.REJECT,
        "False",
        """do not reject  fail to reject  Fail to reject H₀  don't reject  cannot reject the null
        accept H0  no, do not reject  p > 0.05, so do not reject at the 5% level""",
    ),
    (parts.REJECT, None, "reject H1  reject the alternative  yes, do not reject  no, reject  fail"),
    (parts.SIGNIFICANT, "True", "significant  reject  the slope is significant  yes, reject H0"),
    (parts.SIGNIFICANT, "False", "not significant  insignificant  fail to reject"),
    (parts.CONVERGED, "True", "converged  it has converged  the algorithm converges"),
    (parts.CONVERGED, "False", "not converged  it hasn't converged yet  did not converge"),
    (parts.MINIMIZER, "True", "minimizer  it is the minimiser  the proposal is a minimizer"),
    (parts.MINIMIZER, "False", "not the minimizer"),
    (parts.BETTER, "True", "model A is preferred  A is preferred  A is better"),
    (parts.BETTER, "False", "model B is preferred  B is preferred  A is not preferred"),
    (parts.BETTER, None, "preferred  B is better"),
    (
        parts.ZEROS,
        "1 3",
        r"""1, 3  3,1  1 3  {1, 3}  b1 and b3  β̂₁, β̂₃  x1 & x3  b1 = b3 = 0  \{1,3\}
        c(1, 3)  1 and 3 only  first and third  coefficients 1 and 3 only  1 as well as 3
        b1 = 0, b3 = 0  zeros: 1, 3  1 and 3 are zero  beta_hat_1, beta_hat_3  beta 1 and beta 3
        1 and 3, since 2 exceeds t  both 1 and 3  b[1], b[3]  1st and 3rd  the zeros are 1 and 3""",
    ),
    (
        parts.ZEROS,
        "",
        r"""none  None.  ∅  {}  []  neither  none of them  \emptyset  no zeros  0
        none, since all exceed t  no coefficients are zero  none are zero""",
    ),
    (parts.ZEROS, "1 2 3", "all  All of them  1,2,3  all three  all are zero"),
    (
        parts.ZEROS,
        None,
        """4  1 or 2  not 1  all but 1  some  1-3  b1 = 0.5  none except 1  b2 = 0.03  1.3  13
        b1 = 0, b2 = 2  0, 1  1, 1  both  all two  nonzero: 2  2 is nonzero  1 because 2  b1 ≠ 0
        1, since b2 = 0  1 (and also 2)  neither 1 nor 2  b1 = 1  1, since all are zero
        b1 = 0,03""",
    ),
    (parts.FAILING, "2", "2 fails  condition 2  only 2"),
    (parts.FAILING, "", "none fail  no failures  neither 1 nor 2"),
    (parts.FAILING, None, "2 holds  b2 = 0"),
    (parts.FROM_ZERO, "1", "0  b0  β₀ is significant"),
    (parts.FROM_ZERO, None, "first  3"),
    (
        parts.STATEMENTS,
        "1 3",
        """I and III  i, iii  I and III only  1, 3  statements I & III  T, F, T  I and III are true
        I and III, since II is false""",
    ),
    (parts.STATEMENTS, "3", "III only  (iii)"),
    (parts.STATEMENTS, "", "None of I, II, and III"),
    (parts.STATEMENTS, None, "I only, II only  II is false  false: II  IV  I, II is not true"),
    (parts.LETTERS, "1 3", "A, C  c and a  policy A and policy C"),
    (parts.NAMES, "2 3", "years as driver and log(income)  log(Income), Years as driver only"),
    (parts.NAMES, None, "income  age, weight  age (and log(income)"),
    (
        parts.ORDER,
        "2 3 1",
        "2, 3, 1  (2,3,1)  2 3 1  x2 > x3 > x1  2 -> 3 -> 1  b2 then b3 then b1  231  order: 2-3-1",
    ),
    (parts.ORDER, None, "1, 2  1, 1, 2  1 < 2 < 3  1, 2, 3 (reversed)  1, 2, 3 so 3, 2, 1"),
    (parts.RANKING, "2 3 1", "B, C, A  bca  B < C < A  tree B, tree C, tree A"),
    (parts.RANKING, None, "B > C > A  B, C, D"),
    (
        parts.CLUSTERS,
        "1 1 2 2",
        """1, 1, 2, 2  (1,1,2,2)  1122  A A B B  0 0 1 1  1; 1; 2; 2  {1,2},{3,4}  {{1, 2}, {3, 4}}
        (2, 1)(4, 3)  1, 2 | 3, 4  1,2; 3,4  {x1, x2} and {x3, x4}  C1, C1, C2, C2
        cluster 1: 1, 2; cluster 2: 3, 4  clusters: 1 1 2 2  3: 2, 4: 2, 1: 1, 2: 1""",
    ),
    (parts.CLUSTERS, "1 2 3 4", "{1}, {2}, {3}, {4}  1, 2, 3, 4"),
    (
        parts.CLUSTERS,
        None,
        """1, 1, 2  {1,2},{3}  {1,2},{2,3,4}  {1,2},{3,5}  {1, 2, 3, 4}  1, 1, a, a
        1 1 2 2 or 1 2 2 2""",
    ),
    (parts.NAMED_CLUSTERS, "1 2 1 2", "{A, C}, {B, D}  1, 2, 1, 2  A = 1, B = 2, C = 1, D = 2"),
    (
        parts.CLASS,
        "No",
        "No  n  no.  class No  ŷ = No  the predicted class is No  No, since 0.3 < 0.5",
    ),
    (parts.CLASS, None, "1  yes, no  not yes  yes or no  no idea"),
    (parts.MODEL, "Model B", "Model B  b  (B)  best: B  model B, since its AIC is lowest"),
    (parts.MODEL, None, "2  A, B  not A  D  model  B because C"),
    (parts.METHOD, "ridge regression", "ridge  Ridge Regression"),
    (parts.METHOD, "K-means", "k means  kmeans  K-means"),
    (parts.VARIABLE, "X2", "X2  x_2  X₂  2  variable 2"),
    (parts.TUNED, "0.5", "0.5  .5  1/2  λ = 0.50"),
    (parts.TUNED, None, "5  0.55  -1  0.5, 1"),
    (
        parts.CHOICE,
        "B",
        """B  b  (B)  b)  B.  option B  (B) 0.5  0.5  B, since it is least  0.50  The answer is B
        fit B  B - 0.5  B (0.5)  B, because A is too large  **B**  B: the smallest one""",
    ),
    (parts.CHOICE, "A", "a  A circle  (A) A circle"),
    (parts.CHOICE, "D", "Smaller by half, or zero  (D) Smaller by half, or zero."),
    (parts.CHOICE, "E", "5/6  (E) 0.8333"),
    (
        parts.CHOICE,
        None,
        """F  A or B  A, B  ab  0.7  a guess  A, C, D  A C  A/B  A and C  (A) 0.5  (B) 0.7  not A
        A since B  A (B is also right)  A, because C is correct  A, no wait, C  A, it is 0.5""",
    ),
    (build_options("Model B", "Model A", "I only", "I and II only", "None"), "A", "A  Model B"),
    (build_options("Model B", "Model A", "I only", "I and II only", "None"), "D", "I and II only"),
]


@pytest.mark.parametrize(
    ("part", "expected", "responses"), CASES, ids=[f"{p.name}-{value}" for p, value, _ in CASES]
)
def test_responses_have_the_expected_value_or_none(part, expected, responses):
    assert find_mismatches(part, expected, responses) == {}
