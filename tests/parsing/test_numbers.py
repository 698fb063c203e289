from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srmdrill.core.response_types import get_vector_type
from srmdrill.numeric.scalars import Rational
from srmdrill.parsing.response import parse_response
from tests.parsing.examples import (
    CANDIDATE,
    COUNT,
    FITS,
    LIMITS,
    LINE,
    LOADINGS,
    NAMED_LINE,
    NUMBER,
    PAIR,
    PERCENT,
    REPEATED,
    RESIDUAL,
    SINGLE,
    TRIPLE,
    WEIGHTS,
    encode_response,
    find_mismatches,
    split_responses,
)

READABLE = {
    "notations": (
        NUMBER,
        "1/5",
        r"""0.2  .2  +0.20  0,2  1/5  1 / 5  20%  20 %  2e-1  2E-01  2×10^-1  2 x 10⁻¹  ⅕  ¹⁄₅
        ０．２  ٠٫٢  =0.4*0.5  '1/5  0.4·0.5  0,4*0,5  0.4x0.5  (0.4)(0.5)  0.4(0.5)  1÷5
        5^-1  5**(-1)  0.2.  "0.2"  **0.2**  about 0.2  ~0.2  ≈ 0.2  $0.2$  \(0.2\)  `0.2`
        \frac15  \dfrac{1}{5}  \boxed{\frac{1}{5}}  0{,}2  20\%  {1 \over 5}  {2-1 \over 5}
        [1] 0.2  Fraction(1, 5)  np.float64(0.2)  max(0.4 - 0.2, 0)  soft(0.4, 0.2)  S(0.4, 0.2)
        abs(-0.2)  |-0.2|  0·2  20 percent  20 per cent  20percent  20 (percent)  2 e-1  2ᴇ⁻1
        2 EE -1  $0.20  €0,20  0.20 dollars  1 divided by 5  1 over 5  0.200 000  0.2?""",
    ),
    "equations": (
        NUMBER,
        "1/5",
        r"""t=0.2  t: 0.2  t = λα = 0.4 × 0.5 = 0.2  λ·α = 0.2  the threshold is 0.2  0.2 = t
        t = \lambda\alpha = 0.2  1/5 (0.2)  0.2 (1/5)  1/5 (≈0.2)  0.2 (4 d.p.)  1/5 or 0.2
        0.2 (20%)  0.2 to 3 s.f.  0.2 (rounded)  0.1(2) = 0.2  t <- 0.2  t == 0.2  it's 0.2""",
    ),
    "labels": (
        NUMBER,
        "1/5",
        r"""SSE = 0.2  R^2 = 0.2  R² = 20%  se(b1) = 0.2  P(Y=0) = .2  F-statistic: 0.2  OR = 0.2
        R² adj = 0.2  R² (adjusted) = 0.2  P(Y > 0) = 0.2  P(Y = 1 | x = 2) = 0.2  Pr(>|t|) = 0.2
        P(A or B) = 0.2  cov(x, y) = 0.2  F(2,10) = 0.2  1 - R^2 = 0.2  exp(b1) = 0.2  pi = 0.2
        π̂ = 0.2  e = 0.2  e1 = 0.2  max = 0.2  ŷ = 0.2  x̄ = 0.2  σ² = 0.2  \hat{y}_{t+1} = 0.2
        Mallows' Cp = 0.2  5-fold CV error = 0.2  two step forecast = 0.2  95% margin = 0.2
        distance from A to B = 0.2  distance between 1 and 2 = 0.2  the p-value is about 0.2
        variance explained by PC1 = 0.2  share not explained = 0.2  -2 log L = 0.2  s(2) = 0.2
        log odds = 0.2  pi/(1-pi) = 0.2  prediction at x = 2 is 0.2  percent error = 0.2
        MSE = SSE/(n - 2) = 1/5  E[Y|x=2] = 0.2  Answer: t = 0.2  log(1.585) = 0.2""",
    ),
    "functions": (
        NUMBER,
        "1/5",
        r"""sqrt(0.04)  √0.04  √(1/25)  1/√25  √4/10  \sqrt{0.04}  \frac{1}{\sqrt{25}}  0.04^0.5
        25^(-1/2)  0.008^(1/3)  ∛0.008  ³√0.008  \sqrt[3]{0.008}  cbrt(0.008)  0.1√4  0.1 sqrt(4)
        square root of 0.04  exp(ln(0.2))  e^ln(0.2)  e^{\ln 0.2}  ln(e^0.2)  ln(e)/5  log10(100)/10
        log2(4)/10  \log_{2}(4)/10  log₁₀(100)/10  log(2)/log(32)  ln2/ln32  pi/(5pi)  π/(5π)
        √2·√0.02  np.log(np.exp(0.2))  1/(1+e^ln(4))  sqrt(0.04) = 0.2""",
    ),
    "reasons": (
        NUMBER,
        "1/5",
        """0.2 because λα  0.2 (lambda times alpha)  0.2 < 1.2  0.2 since 0.4 × 0.5
        0.2 as λ = 0.4 and α = 0.5  0.2, since λ is 0.4  0.2 using 10 degrees of freedom
        λ = 0.4, α = 0.5, so t = 0.2  0.4*0.5 -> 0.2  since λ = 0.4, t = 0.2  so 0.2
        t = 0.2, so d = 1.2  0.2 > 0.05, so do not reject at the 5% level  0.2 < 0.3 so reject at 5%
        0.2, since z does not exceed 1  0.2 (df = 10)  0.2, i.e. 20%  0.2 using n - 1""",
    ),
    "negative": (
        NUMBER,
        "-3/2",
        r"""-1.5  −1,5  – 1.5  ‑1½  -1 ½  -1 1/2  -1\frac{1}{2}  \frac{-3}{2}  3/-2  minus 1.5
        1-5/2  -1¹⁄₂  (-)1.5  (−) 1.5  ¯1.5  -$1.50  $-1.50  ∛(-3.375)  negative 1.5""",
    ),
    "powers": (NUMBER, "1/4", "0.5²  0.5^2  (1/2)^{2}  -(-2^-2)  1/2/2  0.5 squared  2.5*10^-1"),
    "repeating": (
        NUMBER,
        "5/6",
        r"""0.8\overline{3}  0.83̅  0.83 ≈ 5/6  1/1.2 = 5/6 ≈ 0.83  5/6 = 0.8333...
        5/6 (0.83)  \frac{1}{\frac{6}{5}}  5/6 ≈ 0.8333""",
    ),
    "truncated": (NUMBER, "23263/10000", "2.32630…  2.3263...  2.32630{\\ldots}"),
    "rounded operands": (NUMBER, "2829/2500", "1.96 × 0.577 = 1.1316"),
    "groups": (
        NUMBER,
        "2401/2",
        r"1,200.5  1200,5  1 200.5  1 200,5  1'200.5  $1,200.50  1\,200.5",
    ),
    "millions": (NUMBER, "1200000", "1,200,000  1 200 000  1_200_000  1.2e6"),
    "decimal groups": (SINGLE, "76923077/2000000000", "0.038 461 538 5"),
    "comparison": (
        RESIDUAL,
        "2/15",
        """|c2| = 2/15 ≤ 0.2, so b2 = 0  c_2 = 2/15 <= t so it is zero  2/15 (< 0.2)
        2/15 ≤ 0.2, so b2 = 0  |−2/15| = 2/15 ≤ 0.2""",
    ),
    "zero": (
        SINGLE,
        "0",
        """0  zero  -0  0.0  0, since 0.24 ≤ 0.24  0 (0.24 ≤ 0.24)  0.24 ≤ 0.24, so β = 0
        β̂₁ = 0  0; |z| ≤ t  0 as z = 0.24  zero as z = 0.24  sqrt(2)^2 - 2  log(1)
        0, since 0.24 is less than or equal to t  0.24 ≤ 0.24 so b1 = 0""",
    ),
    "none": (NUMBER, "0", "none  no threshold"),
    "count": (
        COUNT,
        "2",
        "two  2 cells  2 cells, as 1 × 2  the size when k = 3 is 2  size when k = 3 = 2",
    ),
    "percent": (
        PERCENT,
        "25/2",
        "12.5  12.5%  12.5 percent  25/2  100% - 87.5%  1/8 = 12.5%  100 × 1/8 = 12.5%  50% × 25%",
    ),
    "repeated": (REPEATED, "11/10", "1.1  1,1  (1.1, 1.1)  d1 = d2 = 1.1  both 1.1"),
    "pair": (
        PAIR,
        "1/2 -1/4",
        r"""(1/2, -1/4)  1/2,-1/4  [0.5; -0.25]  {.5, -.25}  <0.5, -0.25>  ⟨½, −¼⟩  0,5; -0,25
        0,5, -0,25  0,5,-0,25  0.5 -0.25  [1] 0.50 -0.25  c(0.5, -0.25)
        array([ 0.5 , -0.25])  0.5 and -0.25  （0.5，-0.25）  b2=-1/4, b1=1/2  b1=1/2 b2=-1/4
        β̂₂ = -¼ and β̂₁ = ½  beta_hat_2: -0.25; beta_hat_1: 0.5  b[2]=-.25, b[1]=.5
        beta 1 = 0.5, beta 2 = -0.25  (b2, b1) = (-1/4, 1/2)  β = 0.5, -0.25
        ß1 = 0.5, ß2 = -0.25  (0.5, -0.25)^T  2: -0.25, 1: 0.5  se(b2) = -0.25, se(b1) = 0.5
        \hat{\beta}_{2} = -\tfrac14, \hat\beta_1 = 0.5  x2=-0.25 x1=0.5
        \begin{pmatrix} 0.5 \\ -0.25 \end{pmatrix}  (0.5, -0.25)ᵀ  (0.6, -0.3)/1.2
        1/2 = 0.5, -1/4 = -0.25  (0.5, -0.3) ≈ (1/2, -1/4)  b2 = g11 = -0.25, b1 = 0.5
        \left[\frac12,\,-\frac14\right]  (2, -1)/√16  b2hat = -0.25, b1hat = 0.5
        (0.5, -0.25) since b2 = -1/4  (0.5, -0.25) since t = 0.2  0.5 and -0.25 respectively""",
    ),
    "integers": (PAIR, "0 2", "0,2  (0,2)  0 2"),
    "hundreds": (PAIR, "120 150", "120 150  120,150"),
    "zeros": (PAIR, "0 0", "b1 = b2 = 0  0,0  both 0  all zero  both are zero  b1 and b2 are 0"),
    "decimal commas": (PAIR, "1167/1000 333/1000", "1,167; 0,333  (1,167, 0,333)"),
    "thousands": (PAIR, "2401/2 3400", "1,200.5, 3,400  (1 200.5; 3 400)"),
    "triple": (TRIPLE, "5/6 1/12 0", "5/6,1/12,0  5/6 1/12 0  5/6, 1/12, and 0"),
    "optional zero": (CANDIDATE, "2/3", "2/3  (2/3, 0)  2/3,0  b1 = 2/3  b2 = 0, b1 = 2/3"),
    "optional zero and comma": (CANDIDATE, "1/2", "0,5  0,5; 0"),
    "words": (WEIGHTS, "2 1/2", "2, 0.5  α = 0.5, λ = 2  alpha=1/2 lambda=2  a = .5, l = 2"),
    "from zero": (LINE, "3 2", "3, 2  b1 = 2, b0 = 3  β̂₁ = 2; β̂₀ = 3"),
    "named": (NAMED_LINE, "3 2", "slope: 2, intercept: 3  b0 = 3, b1 = 2  the slope is 2, int = 3"),
    "letters": (FITS, "3 2", "B = 2, A = 3  fit B: 2; fit A: 3  J(b) = 2, J(a) = 3"),
    "loadings": (
        LOADINGS,
        "3/5 -4/5",
        "±(.6, -.8)  PC2 = 0.6, -0.8  x2 = -0.8, x1 = 0.6  φ2 = -.8, φ1 = .6",
    ),
    "interval": (
        LIMITS,
        "6/5 17/5",
        r"""(1.2, 3.4)  [1.2, 3.4]  1.2 to 3.4  2.3 ± 1.1  2.3 +/- 1.1  2.3+-1.1  2.3 \pm 2(0.55)
        2.3 plus or minus 1.1  between 1.2 and 3.4  from 1.2 to 3.4  95% CI: (1.2, 3.4)
        upper = 3.4, lower = 1.2  upper bound: 3.4; lower bound: 1.2  UCL = 3.4, LCL = 1.2
        2.3 ± 1.1 = (1.2, 3.4)  1.2 < β < 3.4  CI = 2.3 ± 1.1  $1.20 to $3.40""",
    ),
}
UNREADABLE = {
    "hedges": (
        NUMBER,
        """0.2 or 0.4  1.2 or 1  0.2 ± 0.1  0.2 +- 0.1  0.2 (or 0.4)  maybe 0.2  not 0.2  0.2 to 0.4
        0.1 < t < 0.3  ≤ 0.2  t ≤ 0.2  0.2 < t  0.2 0.4  0.2 = 0  t != 0.2  t is not 0.2
        not t = 0.2  maybe t = 0.2  0.4 or t = 0.2  t is at least 0.2  at least = 0.2
        b1 = 0.4 b2 = 0.2  0.4 sorry t = 0.2  3 trees k = 4  0.4 -> 0.2  0.2 = wrong
        t = 0.4 (oops) t = 0.2  5/6 1/12  0.2 and 0.4  sqrt(2) = 1.5
        0.2 = no  answer 0.4 t = 0.2""",
    ),
    "remarks": (
        NUMBER,
        """0.2 since λα, or 0.4  0.2 because 0.4  0.2 as well as 0.4  0.2 (actually 0.4)
        0.2 - no wait 0.4  0.2, it is 0.4  0.2, which is wrong  0.2, this is not the answer
        0.2 since λα; 0.4  0.2 since t = 0.4  0.2 (make that 0.4)  0.2 from 0.5  0.5 by 2
        0.2 (could be 0.4)  0.2 (negative)  0.2 (in thousands)  20 as a percent  0.2 < 1.2, 0.4
        0.2 since λα so 0.4  0.2 because the answer is 0.4  0.2, it is not 0.2  0.2 (not really)
        0.2 since 0.4 is correct  0.2, which is not the threshold  0.24 ≤ 0.24 so 0
        0.2 (final answer 0.4)  0.4 (sqrt 2)  0.2 (t = 0.4)  0.2 since 2/5 works  0.2(n = 10)""",
    ),
    "ambiguous": (
        NUMBER,
        """1,200  2·3  0.8(3)  1/2(0.4)  1/2pi  log(2)  log 100  ln 2/3  √25%  1:5  1 3/2  0 1/2
        1...3  5$3  5!  0x10  12 thousand  5% decrease  0.25 dp  1/3%  ($200)""",
    ),
    "malformed": (
        NUMBER,
        """t  λα  e  2e  nan  inf  0.2 cm  (0.2  0.2)  0..2  -  ?  $  __import__('os')  print(1)
        0^-1  0/0  sqrt(-1)  ln(0)  (-8)^(1/3)  sqrt(1, 2)  t =  0.2 -  #NAME?""",
    ),
    "dates": (NUMBER, "2/3/26  3-Feb  Feb-03  03.02.2026  2026-02-03 00:00:00  3. Mär"),
    "too large": (NUMBER, "9**9**9**9  10^301  (9^300)^300  exp(1e9)  exp(-1e9)  1e300*1e300"),
    "pair": (
        PAIR,
        """0.5  0,05  0,5,0  1, 2, 3  b1 = 1  b1 = 1, b1 = 2  b1 = 1, b3 = 2  0.833 333  2 ± 1
        (1, 2) or (1, 3)  (1, 2) + (1, 2)  1,,2  (0.8(3), 0.08(3))  (1, 2) because (3, 4)
        b1 = 1 b2 = 2 b1 = 3  (1, 2]
        b2 = 1, 2  (1, 0) since b2 = 5""",
    ),
    "unknown names": (LINE, "slope = 2, intercept = 3  b1 = 3, b2 = 2"),
    "unordered names": (NAMED_LINE, "b1 = 2, b0 = 3"),
    "optional zero": (CANDIDATE, "(2/3, 0.1)  b2 = 2/3"),
    "interval": (LIMITS, "2.3  1.2 - 3.4  2.3 ± 10%  2.3 ± 1.1 + 1  1 to 2 to 3"),
}


@pytest.mark.parametrize("name", READABLE)
def test_responses_are_read(name):
    assert find_mismatches(*READABLE[name]) == {}


@pytest.mark.parametrize("name", UNREADABLE)
def test_responses_are_unreadable(name):
    part, responses = UNREADABLE[name]
    assert find_mismatches(part, None, responses) == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("√2", 1.414213562373),
        ("2^0.5", 1.414213562373),
        ("pi", 3.14159265359),
        ("e^-1", 0.367879441171),
        ("1 - 1/e", 0.632120558829),
        ("ln 2", 0.69314718056),
        ("sqrt(2) ≈ 1.41", 1.414213562373),
        ("(1 - 1/1000)^1000", 0.367695424771),
        ("2e^3", 40.171073846375),
        ("2*10^0.5", 6.324555320337),
    ],
)
def test_irrational_result_is_returned_as_rational(text, expected):
    value = parse_response(text, NUMBER).value
    assert type(value) is Rational
    assert float(value) == pytest.approx(expected, rel=1e-11)


@pytest.mark.parametrize(
    ("text", "part", "keys", "expected"),
    [
        ("12,500", NUMBER, ["12500", "9000", "-70000", "1e9"], "12500"),
        ("12,500", NUMBER, ["12.5", "3", "1e-6", "0"], None),
        ("3/1,200", NUMBER, ["0.004"], "1/400"),
        ("1,200, 3,400", PAIR, ["5000 800"], "1200 3400"),
        ("1,200, 3,400", PAIR, ["1 3", "1200 3"], None),
        ("1,200; 3,400", PAIR, ["5000 800"], "1200 3400"),
        ("1,200; 3,400", PAIR, ["1 3", "9 9"], "6/5 17/5"),
    ],
)
def test_only_the_scale_of_the_key_settles_a_thousands_separator(text, part, keys, expected):
    for key in keys:
        entries = tuple(map(Rational, key.split()))
        assert encode_response(text, part, entries if part is PAIR else entries[0]) == expected


def test_decimal_flags_mark_one_decimal_numeral_in_any_notation():
    decimals = "0.0385  385e-4  3.85%  12500  3.85 × 10^-2  -0,5  t = .2  (0.2)  2.32630…  1 200"
    computed = "1/26  0.1*2  sqrt(4)  5/6 ≈ 0.8333  1 1/2  2^2  2*10"
    for responses, expected in ((decimals, True), (computed, False)):
        for text in split_responses(responses):
            assert parse_response(text, NUMBER).decimal_flags == (expected,), text
    assert parse_response("b2 = 0.083, b1 = 5/6", PAIR).decimal_flags == (False, True)
    assert parse_response("2.3 ± 1.1", LIMITS).decimal_flags == (True, True)


@st.composite
def sample_spelled_number(draw):
    """A value, and one of its spellings that has no comma."""
    value = draw(st.fractions(-50, 50, max_denominator=200))
    size, scale = abs(value), draw(st.integers(1, 9))
    numerator, denominator = size.numerator * scale, size.denominator * scale
    forms = [f"{numerator}{bar}{denominator}" for bar in ("/", " / ", "⁄", "÷", ".0/")]
    forms += [
        rf"\frac{{{numerator}}}{{{denominator}}}",
        f"({numerator + 1} - 1)/{denominator}",
        f"{numerator}*{denominator}^-1",
        f"√{numerator**2}/{denominator}",
    ]
    if size > 1 and numerator % denominator:
        forms.append(f"{numerator // denominator} {numerator % denominator}/{denominator}")
    if 10**4 % size.denominator == 0:
        digits = int(size * 10**4)
        forms += [
            f"{digits // 10**4}.{digits % 10**4:04}",
            f"{digits}e-4",
            f"{digits // 100}.{digits % 100:02}%",
        ]
    return value, (draw(st.sampled_from("-−–")) if value < 0 else "") + draw(st.sampled_from(forms))


@given(
    sample_spelled_number(),
    st.sampled_from(["{}", " {} ", "${}$", "t = {}", "={}", "{}.", "({})", "\u00a0{}\u200b"]),
)
@settings(max_examples=200)
def test_any_spelling_of_a_number_is_read(number, template):
    value, text = number
    assert Fraction(encode_response(template.format(text), NUMBER)) == value


@given(
    st.lists(sample_spelled_number(), min_size=2, max_size=4),
    st.sampled_from([", ", "; ", ";", " , ", "\n"]),
    st.sampled_from(["{}", "({})", "[{}]", r"\left({}\right)", "c({})"]),
    st.sampled_from(["", "b{}=", "β_{} = "]),
    st.randoms(use_true_random=False),
)
@settings(max_examples=150)
def test_any_spelling_of_a_vector_is_read(numbers, separator, template, name, generator):
    entries = [name.format(index) + text for index, (_, text) in enumerate(numbers, 1)]
    if name:
        generator.shuffle(entries)
    text = template.format(separator.join(entries))
    if separator.startswith(";"):
        text = text.replace(".", ",")
    part = PAIR._replace(response_type=get_vector_type(len(numbers)))
    assert encode_response(text, part) == " ".join(str(value) for value, _ in numbers)
