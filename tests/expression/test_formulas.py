import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.document.prose import format_plain
from srmdrill.expression.evaluator import compile_expression
from srmdrill.expression.nodes import Pattern, Substitution
from srmdrill.expression.notations import format_latex, format_text, format_typst
from srmdrill.expression.parser import FormulaError, parse_expression
from srmdrill.numeric.scalars import Irrational, Rational
from srmdrill.topics.shrinkage.shared.misconceptions import SIGN_LOST
from tests.topics.equation_reader import read_member

SOURCES = st.recursive(
    st.sampled_from(["a", "b", "c", "2", "0.5"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds(str.format, st.sampled_from(["(-{})", "({}^2)", "abs({})"]), inner)
    ),
    max_leaves=7,
)


def evaluate(source, **variables):
    return compile_expression(parse_expression(source))(variables)


@given(SOURCES, st.lists(st.fractions(-9, 9, max_denominator=12), min_size=3, max_size=3))
def test_substituted_text_reads_back_as_its_value(source, values):
    variables = dict(zip("abc", map(Rational, values), strict=True))
    try:
        expected = evaluate(source, **variables)
    except ZeroDivisionError:
        return
    text = format_text(Substitution(Pattern(parse_expression(source), "abc"), variables))
    assert read_member(text)[0][0] == sympy.Rational(str(expected)), text


@pytest.mark.parametrize(
    ("source", "text", "latex", "typst"),
    [
        (
            "beta_hat_1 <= abs(z[j])",
            "β̂₁ ≤ |zⱼ|",
            r"\hat \beta_1 \le \lvert z_j\rvert",
            "hat(beta)_(1) <= abs(z_(j))",
        ),
        (
            "SSE_0/(n - 1)",
            "SSE₀/(n − 1)",
            r"\frac{\mathrm{SSE_0}}{n - 1}",
            'frac(op("SSE")_(0), n - 1)',
        ),
        ("2*lambda*sqrt(x)", "2λ√x", r"2 \lambda \sqrt{x}", "2 lambda sqrt(x)"),
        ("sum(y[t - 1]^2, t)", "Σyₜ₋₁²", r"\sum y_{t-1}^{2}", "sum y_(t - 1)^(2)"),
    ],
)
def test_each_notation(source, text, latex, typst):
    node = parse_expression(source)
    assert (format_text(node), format_latex(node), format_typst(node)) == (text, latex, typst)


@pytest.mark.parametrize(
    ("source", "exponent", "expected"),
    [
        ("a^b", "7", "2⁷"),
        ("a^b", "-1", "2⁻¹"),
        ("a^b", "1.6", "2^1.6"),
        ("a^b", "1/3", "2^(1/3)"),
        ("a^(b - 1)*a", "7", "2^(7 − 1) × 2"),
    ],
)
def test_substituted_exponent_prints_as_a_literal_one(source, exponent, expected):
    variables = {"a": Rational(2), "b": Rational(exponent)}
    assert format_text(Substitution(Pattern(parse_expression(source), "ab"), variables)) == expected


@pytest.mark.parametrize("source", ["13 + 0*sqrt(2)", "13 + ln(2)*0", "13 + 0/PI"])
def test_zero_product_with_an_irrational_is_exact(source):
    assert type(evaluate(source)) is Rational


def test_values_are_exact_until_they_are_irrational():
    assert (
        evaluate("0.1 + 0.2")
        == Rational(3, 10)
        == evaluate("sqrt(0.09)")
        == evaluate("a/b", a=3, b=10)
    )
    assert evaluate("8^(2/3) + ln(1) + exp(0) + sin(PI/6)") == Rational(11, 2)
    assert type(evaluate("sqrt(2)")) is Irrational and abs(evaluate("sqrt(2)^2") - 2) < Rational(
        1, 10**36
    )


@pytest.mark.parametrize(
    "source",
    [
        "__import__('os')",
        "x.real",
        "[1]",
        "'a'",
        "x if y else z",
        "f(x=1)",
        "x[0]",
        "1 +",
        "λ",
        "1+" * 300 + "1",
        "open(x)",
    ],
)
def test_anything_else_is_refused(source):
    with pytest.raises(FormulaError):
        compile_expression(parse_expression(source))


def test_a_formula_needs_a_target():
    with pytest.raises(FormulaError, match="must start with a name"):
        assert Formula("x + 1 = y").target


def test_a_misconception_id_is_unique():
    with pytest.raises(ValueError, match="defined twice"):
        define_misconception(SIGN_LOST.id, "Name", "action", "Rule.")


def test_interpolated_text_is_never_parsed():
    name = "`x^2` $y$"
    assert format_plain(t"{name} has `x[{0}]^2 = {Rational(-1, 3)}`") == "`x^2` $y$ has x₁² = −1/3"
