"""Actuarial settings for a series. `observations` is the plural of its period."""

from srmdrill.core.form import Setting

DEFAULT_SETTING = Setting(response="the series", observations="periods")

# Integers from about 30 to 100 are plausible in each.
STATIONARY_SETTINGS = frozendict(
    claims=Setting(
        "A claims office counts the claims that are reported each week.", "the claim count", "weeks"
    ),
    lapses=Setting(
        "A life insurer counts the policies that lapse each month.", "the lapse count", "months"
    ),
    losses=Setting(
        "An auto insurer records its incurred loss each quarter, in millions of dollars.",
        "the incurred loss",
        "quarters",
    ),
    admissions=Setting(
        "A health plan counts its members’ hospital admissions each week.",
        "the admission count",
        "weeks",
    ),
)
TRENDING_SETTINGS = frozendict(
    fund=Setting(
        "A pension plan values its fund each quarter, in millions of dollars.",
        "the fund value",
        "quarters",
    ),
    premium=Setting(
        "An agency records its written premium each month, in thousands of dollars.",
        "the written premium",
        "months",
    ),
    repairs=Setting(
        "A pricing actuary follows a quarterly index of auto repair costs.",
        "the cost index",
        "quarters",
    ),
    reserves=Setting(
        "An insurer records its claim reserve each month, in millions of dollars.",
        "the reserve",
        "months",
    ),
)
# The period is the season, which depends on the problem.
SEASONAL_SETTINGS = frozendict(
    storms=Setting("A property insurer is forecasting storm damage claims.", "the claim count"),
    travel=Setting(
        "A travel insurer is forecasting its sales, in thousands of policies.", "the sales volume"
    ),
    respiratory=Setting(
        "A health plan is forecasting admissions for respiratory illness.", "the admission count"
    ),
    towing=Setting(
        "An auto insurer is forecasting towing costs, in thousands of dollars.", "the towing cost"
    ),
)
RETURN_SETTINGS = frozendict(
    annuity=Setting(
        "An annuity writer is modeling the weekly return on a stock index, in percent.",
        "the index return",
        "weeks",
    ),
    bonds=Setting(
        "A pension plan is modeling the monthly return on its bond fund, in percent.",
        "the fund return",
        "months",
    ),
    currency=Setting(
        "A reinsurer is modeling the monthly change in an exchange rate, in percent.",
        "the change in the rate",
        "months",
    ),
)
