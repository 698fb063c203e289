"""Settings whose predictors and responses are plausible as small whole numbers."""

from srmdrill.core.form import Setting

# The first three predictors range over about 1 to 12, and the last over about 20 to 70.
AMOUNT_SETTINGS = frozendict(
    auto=Setting(
        "An actuary is predicting claim severity, in hundreds, on auto policies.",
        "claim severity",
        "policies",
        ("vehicle age", "years insured", "annual mileage in thousands", "driver age"),
    ),
    health=Setting(
        "A health insurer is predicting its members’ annual medical costs, in hundreds.",
        "medical cost",
        "members",
        ("prescriptions filled", "office visits", "years enrolled", "age"),
    ),
    home=Setting(
        "A property insurer is predicting hail losses on homes, in thousands.",
        "hail loss",
        "homes",
        ("roof age", "years insured", "number of rooms", "dwelling age"),
    ),
    workers=Setting(
        "A reserving actuary is predicting the duration of disability claims, in weeks.",
        "claim duration",
        "claims",
        ("days in the hospital", "years employed", "medical visits", "claimant age"),
    ),
)
CLASS_SETTINGS = frozendict(
    underwriting=Setting(
        "A life insurer is assigning applicants to underwriting classes.",
        "underwriting class",
        "applicants",
        ("prescriptions filled", "office visits", "sick days", "age"),
    ),
    renewal=Setting(
        "An auto insurer is predicting what policyholders will do at renewal.",
        "renewal decision",
        "policyholders",
        ("vehicle age", "years insured", "percent rate increase", "driver age"),
    ),
    plan=Setting(
        "A health insurer is predicting which plan its members will choose.",
        "plan",
        "members",
        ("office visits", "years enrolled", "prescriptions filled", "age"),
    ),
)
CLASS_NAMES = frozendict(
    underwriting=("preferred", "standard", "substandard"),
    renewal=("lapse", "renew", "upgrade"),
    plan=("bronze", "gold", "silver"),
)
