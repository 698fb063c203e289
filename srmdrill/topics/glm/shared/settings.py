"""Actuarial settings for models of a count, a claim amount or a binary response."""

from typing import NamedTuple

from srmdrill.core.form import Setting


class Covariate(NamedTuple):
    # As R prints it.
    name: str
    # A noun phrase, to follow "is".
    description: str = ""
    values: range = range(2)
    # The sign of a plausible effect on the mean.
    sign: int = 1

    @property
    def is_percent(self) -> bool:
        return self.description.endswith("in percent")


class ModelSetting(NamedTuple):
    introduction: str = ""
    family: str = ""
    # A noun phrase without an article or, for a binary response, the predicate of the event.
    response: str = "response"
    response_name: str = "y"
    observation: str = "case"
    observations: str = "observations"
    # The range of plausible means, in hundredths.
    mean_range: tuple[int, int] = (10, 50)
    # Two numeric covariates, and then an indicator.
    covariates: tuple[Covariate, ...] = ()
    factor_name: str = "group"


_DRIVER_AGE = Covariate("age", "the driver’s age in years", range(20, 71), -1)
_MEMBER_AGE = Covariate("age", "the member’s age in years", range(25, 76))
_ROOF_AGE = Covariate("roof", "the roof’s age in years", range(1, 31))
_CLAIMANT_AGE = Covariate("age", "the claimant’s age in years", range(20, 66))
_SMOKER = Covariate("smoker", "1 for a smoker and 0 otherwise")
_DELAY = Covariate("delay", "the reporting delay in days", range(1, 41))

MODEL_SETTINGS = frozendict(
    auto=ModelSetting(
        "An actuary is modeling claim counts on auto policies.",
        family="poisson",
        response="number of claims",
        response_name="claims",
        observation="policy",
        observations="policies",
        mean_range=(10, 35),
        covariates=(
            _DRIVER_AGE,
            Covariate("miles", "the annual mileage in thousands", range(4, 26)),
            Covariate("urban", "1 for an urban address and 0 otherwise"),
        ),
        factor_name="territory",
    ),
    hospital=ModelSetting(
        "A health insurer is modeling its members’ hospital admissions.",
        family="poisson",
        response="number of admissions",
        response_name="admissions",
        observation="member",
        observations="members",
        mean_range=(12, 45),
        covariates=(_MEMBER_AGE, Covariate("bmi", "the body mass index", range(19, 38)), _SMOKER),
        factor_name="plan",
    ),
    home=ModelSetting(
        "A property insurer is modeling claim counts on insured homes.",
        family="poisson",
        response="number of claims",
        response_name="claims",
        observation="home",
        observations="homes",
        mean_range=(8, 25),
        covariates=(
            _ROOF_AGE,
            Covariate("coast", "the distance to the coast in miles", range(2, 61), -1),
            Covariate("alarm", "1 if there is an alarm and 0 otherwise", sign=-1),
        ),
        factor_name="zone",
    ),
    collision=ModelSetting(
        "An actuary is modeling the cost of collision claims, in thousands.",
        family="gamma",
        response="cost in thousands",
        response_name="cost",
        observation="claim",
        observations="claims",
        mean_range=(250, 700),
        covariates=(
            _DRIVER_AGE,
            Covariate("value", "the vehicle’s value in thousands", range(10, 61)),
            Covariate("towed", "1 if the vehicle was towed and 0 otherwise"),
        ),
        factor_name="territory",
    ),
    workers=ModelSetting(
        "A reserving actuary is modeling how many weeks workers’ compensation claims last.",
        family="gamma",
        response="duration in weeks",
        response_name="weeks",
        observation="claim",
        observations="claims",
        mean_range=(400, 900),
        covariates=(
            _CLAIMANT_AGE,
            _DELAY,
            Covariate("surgery", "1 if there was surgery and 0 otherwise"),
        ),
        factor_name="industry",
    ),
    lapse=ModelSetting(
        "A life insurer is studying lapses of term policies.",
        family="bernoulli",
        response="lapses",
        response_name="lapse",
        observation="policy",
        observations="policies",
        mean_range=(10, 30),
        covariates=(
            Covariate("age", "the policyholder’s age in years", range(25, 66), -1),
            Covariate("increase", "the premium increase in percent", range(2, 31)),
            Covariate("autopay", "1 for automatic payment and 0 otherwise", sign=-1),
        ),
        factor_name="channel",
    ),
    attorney=ModelSetting(
        "A claims department is studying attorney involvement in injury claims.",
        family="bernoulli",
        response="involves an attorney",
        response_name="attorney",
        observation="claim",
        observations="claims",
        mean_range=(30, 60),
        covariates=(
            _CLAIMANT_AGE,
            _DELAY,
            Covariate("admitted", "1 for a hospital stay and 0 otherwise"),
        ),
        factor_name="region",
    ),
    renewal=ModelSetting(
        "A property insurer is studying the renewal of homeowners policies.",
        family="bernoulli",
        response="is renewed",
        response_name="renewed",
        observation="policy",
        observations="policies",
        mean_range=(55, 80),
        covariates=(
            Covariate("tenure", "the number of years insured", range(1, 21)),
            Covariate("increase", "the premium increase in percent", range(2, 31), -1),
            Covariate("bundled", "1 if a car is also insured and 0 otherwise"),
        ),
        factor_name="channel",
    ),
)
_MODEL_NAMES = frozendict(
    poisson="Poisson regression", gamma="gamma regression", bernoulli="logistic regression"
)


def get_model_setting(name: str) -> ModelSetting:
    return MODEL_SETTINGS.get(name, ModelSetting())


def get_model_name(setting_name: str) -> str:
    return _MODEL_NAMES.get(get_model_setting(setting_name).family, "generalized linear model")


def describe_event(setting_name: str, observation: str = "") -> str:
    """Such as "that a policy lapses". `observation` replaces "a policy"."""
    setting = get_model_setting(setting_name)
    predicate = setting.response if setting_name else "has the response 1"
    return f"that {observation or f'a {setting.observation}'} {predicate}"


def select_settings(*families: str) -> frozendict[str, Setting]:
    return frozendict(
        {
            name: Setting(setting.introduction, setting.response, setting.observations)
            for name, setting in MODEL_SETTINGS.items()
            if setting.family in families
        }
    )


COUNT_SETTINGS = select_settings("poisson")
SEVERITY_SETTINGS = select_settings("gamma")
BINARY_SETTINGS = select_settings("bernoulli")
DISCRETE_SETTINGS = COUNT_SETTINGS | BINARY_SETTINGS
ALL_SETTINGS = DISCRETE_SETTINGS | SEVERITY_SETTINGS
# Factors that any of those models might include.
FACTOR_NAMES = "region", "risk class", "sales channel"

# Counts for groups, which are larger than those of a single policy.
GROUP_COUNT_SETTINGS = frozendict(
    fleets=Setting("An insurer is modeling accident counts for truck fleets.", "count", "fleets"),
    employers=Setting(
        "An actuary is modeling the number of workplace injuries by employer.", "count", "employers"
    ),
    dental=Setting("A dental insurer is modeling visits per family.", "count", "families"),
)
