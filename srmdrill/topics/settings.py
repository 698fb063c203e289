"""Actuarial settings that suit any model of a numeric response."""

from srmdrill.core.form import Setting

REGRESSION_SETTINGS = frozendict(
    auto=Setting(
        "An actuary is modeling claim severity on a book of auto policies.",
        "claim severity",
        "policies",
        ("driver age", "vehicle value", "annual mileage", "years insured", "credit score"),
    ),
    health=Setting(
        "A health insurer is modeling its members’ annual medical costs.",
        "annual medical cost",
        "members",
        ("age", "body mass index", "prior-year cost", "number of prescriptions", "deductible"),
    ),
    home=Setting(
        "A property insurer is modeling losses on homeowners policies.",
        "loss",
        "homes",
        ("dwelling value", "roof age", "floor area", "distance to the coast", "deductible"),
    ),
    life=Setting(
        "A life insurer is modeling the face amount that households buy.",
        "face amount",
        "households",
        ("income", "years of education", "household size", "age", "net worth"),
    ),
    workers=Setting(
        "A reserving actuary is modeling the duration of workers’ compensation claims.",
        "claim duration",
        "claims",
        ("claimant age", "weekly wage", "reporting delay", "job tenure", "initial reserve"),
    ),
    pension=Setting(
        "A consultant is modeling the administrative expenses of pension plans.",
        "administrative expense",
        "plans",
        ("plan assets", "member count", "average age", "funded ratio", "plan age"),
    ),
)
