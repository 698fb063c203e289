"""The layout of R-style output."""

from srmdrill.core.sampling import parse_numbers
from srmdrill.numeric.scalars import Rational
from srmdrill.topics import r_output


def test_a_glm_summary_is_aligned_and_wraps_its_call():
    terms = ["driver_age", "territory", "vehicle_age", "mileage"]
    output = r_output.write_r_output(
        r_output.format_call("claims", terms, "poisson"),
        r_output.format_coefficients(
            [r_output.INTERCEPT_NAME, "driver_age"],
            parse_numbers("-2 0.125"),
            r_output.hide_cells(parse_numbers("0.4 0.05"), 1),
            ["-5.00", "2.50"],
            "z",
        ),
        [],
        r_output.format_deviances(Rational("130.5"), 99, None, 95),
    )
    assert output.lines == (
        "Call:",
        "glm(claims ~ driver_age + territory +",
        "    vehicle_age + mileage,",
        "    family = poisson)",
        "",
        "Coefficients:",
        "            Estimate Std. Error z value",
        "(Intercept)   -2.000        0.4   -5.00",
        "driver_age     0.125          ?    2.50",
        "",
        "    Null deviance: 130.5 on 99 DF",
        "Residual deviance: ? on 95 DF",
    )


def test_an_anova_table_hides_cells_and_rounds_nothing():
    assert r_output.format_anova(["x", "Residuals"], [1, None], parse_numbers("1/3 20.25")) == [
        "Analysis of Variance Table",
        "          Df Sum Sq",
        "x          1    1/3",
        "Residuals  ?  20.25",
    ]


def test_control_characters_in_a_name_are_replaced():
    output = r_output.write_r_output(r_output.format_call("y\x1b", []))
    assert output.lines == ("Call:", "lm(y\ufffd ~ 1)")
