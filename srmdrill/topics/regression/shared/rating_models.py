"""Settings whose variables have units, so that sampled coefficients and values are realistic."""

from random import Random
from typing import NamedTuple

from srmdrill.core.form import Setting
from srmdrill.document.prose import EMPTY, Prose, compose_prose, join_series
from srmdrill.expression.nodes import Symbol
from srmdrill.numeric.scalars import Rational, round_to_digits


class RatingVariable(NamedTuple):
    r_name: str
    description: str
    low: int
    high: int
    sign: int = 1

    def sample_value(self, rng: Random) -> int:
        return rng.randint(self.low, self.high)

    def sample_slope(self, rng: Random, scale: Rational | int) -> Rational:
        """Over the variable's range, the response changes by 20% to 60% of `scale`."""
        change = scale * Rational(rng.randint(20, 60), 100)
        return self.sign * round_to_digits(change / (self.high - self.low), 2)


class Factor(NamedTuple):
    r_name: str
    description: str
    # In alphabetical order, so that the first is R's base level.
    levels: tuple[str, ...]


class RatingModel(NamedTuple):
    introduction: str
    r_name: str
    response: str
    observations: str
    variables: tuple[RatingVariable, ...]
    factor: Factor

    def build_setting(self) -> Setting:
        predictors = tuple([variable.description for variable in self.variables])
        return Setting(self.introduction, self.response, self.observations, predictors)


RATING_MODELS = frozendict(
    auto=RatingModel(
        "An actuary is modeling claim severity on a book of auto policies.",
        "severity",
        "claim severity in dollars",
        "policies",
        (
            RatingVariable("value", "vehicle value in thousands of dollars", 8, 45),
            RatingVariable("miles", "annual mileage in thousands", 4, 25),
            RatingVariable("vehicleAge", "vehicle age in years", 1, 14, -1),
            RatingVariable("driverAge", "driver age in years", 20, 70, -1),
        ),
        Factor("zone", "rating zone", ("A", "B", "C", "D")),
    ),
    health=RatingModel(
        "A health insurer is modeling its members’ annual medical costs.",
        "cost",
        "annual medical cost in dollars",
        "members",
        (
            RatingVariable("age", "age in years", 22, 64),
            RatingVariable("drugs", "the number of prescriptions", 1, 12),
            RatingVariable("deductible", "the deductible in hundreds of dollars", 2, 25, -1),
            RatingVariable("exercise", "hours of exercise a week", 1, 10, -1),
        ),
        Factor("region", "region", ("East", "North", "South", "West")),
    ),
    home=RatingModel(
        "A property insurer is modeling the size of homeowners claims.",
        "loss",
        "the loss in dollars",
        "claims",
        (
            RatingVariable("area", "floor area in hundreds of square feet", 9, 38),
            RatingVariable("roofAge", "roof age in years", 2, 28),
            RatingVariable("coast", "distance to the coast in miles", 2, 45, -1),
            RatingVariable("alarms", "the number of alarms", 1, 8, -1),
        ),
        Factor("wall", "wall type", ("Brick", "Frame", "Stone", "Stucco")),
    ),
    workers=RatingModel(
        "A reserving actuary is modeling the cost of workers’ compensation claims.",
        "cost",
        "claim cost in dollars",
        "claims",
        (
            RatingVariable("wage", "hourly wage in dollars", 15, 50),
            RatingVariable("delay", "reporting delay in days", 2, 30),
            RatingVariable("tenure", "job tenure in years", 1, 22, -1),
            RatingVariable("training", "hours of safety training", 2, 20, -1),
        ),
        Factor("job", "job class", ("Driver", "Factory", "Office", "Retail")),
    ),
)
RATING_SETTINGS = frozendict((name, model.build_setting()) for name, model in RATING_MODELS.items())


def sample_rating_model(rng: Random) -> tuple[str, RatingModel]:
    """The name of a setting, and its model."""
    return rng.choice(list(RATING_MODELS.items()))


def define_variables(setting: Setting, predictor_count: int, is_numbered: bool = True) -> Prose:
    """A sentence, or nothing if `setting` has fewer than `predictor_count` predictors."""
    if predictor_count > len(setting.predictors):
        return EMPTY
    clauses = [
        t"`{Symbol(f'x_{number}' if is_numbered else 'x')}` is {description}"
        for number, description in enumerate(setting.predictors[:predictor_count], 1)
    ]
    return compose_prose(t"Here {join_series([t'`y` is {setting.response}', *clauses])}.")
