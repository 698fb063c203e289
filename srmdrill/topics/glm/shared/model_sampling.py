"""Samples a fitted model whose coefficients and mean suit its setting."""

from random import Random
from typing import NamedTuple

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import VariantSpec
from srmdrill.core.sampling import reject_unless, sample_sign
from srmdrill.numeric.scalars import (
    ONE,
    ZERO,
    Rational,
    Real,
    Vector,
    compute_exponent,
    round_to_digits,
    round_to_places,
)
from srmdrill.topics.glm.shared.links import LINKS, LOGIT
from srmdrill.topics.glm.shared.settings import MODEL_SETTINGS

# A probit coefficient is about this multiple of the corresponding logit coefficient.
_PROBIT_SCALE = Rational(3, 5)


def sample_hundredths(rng: Random, low: int, high: int) -> Rational:
    return Rational(rng.randint(low, high), 100)


def _apply_link(link: str, mean: Real) -> Real:
    forward = LINKS[link].forward
    return (forward or LOGIT).evaluate({"mu": mean}) * (ONE if forward else _PROBIT_SCALE)


class SampledModel(NamedTuple):
    setting_name: str
    link: str
    intercept: Real
    slopes: Vector
    # The change in the linear predictor that a typical effect makes, with its sign.
    effect_size: Real

    def sample_x(self, rng: Random) -> Vector:
        covariates = MODEL_SETTINGS[self.setting_name].covariates[: len(self.slopes)]
        return tuple([Rational(rng.choice(covariate.values)) for covariate in covariates])

    def compute_eta(self, x: Vector) -> Real:
        return self.intercept + sum([b * v for b, v in zip(self.slopes, x, strict=True)], ZERO)

    def compute_mean(self, eta: Real) -> Rational:
        """To three digits. Rejects the sample if that is implausible in the setting."""
        setting = MODEL_SETTINGS[self.setting_name]
        is_signed = self.link == "log" or setting.family == "bernoulli"
        reject_unless(10 * abs(eta) >= 1 if is_signed else eta > 0)
        mean, (low, high) = LINKS[self.link].inverse.evaluate({"eta": eta}), setting.mean_range
        reject_unless(low < 300 * mean and 40 * mean < high)
        reject_unless(setting.family != "bernoulli" or 100 * mean < 95)
        return round_to_digits(mean, 3)


def sample_model(rng: Random, setting_name: str, link: str, predictor_count: int) -> SampledModel:
    setting = MODEL_SETTINGS[setting_name]
    mean = sample_hundredths(rng, *setting.mean_range)
    ratio = Rational(7, 5)
    larger_mean = ratio * mean / (1 + (ratio - 1) * mean * (setting.family == "bernoulli"))
    intercept = _apply_link(link, mean)
    effect_size = _apply_link(link, larger_mean) - intercept
    slopes = []
    for covariate in setting.covariates[:predictor_count]:
        half_width = Rational(len(covariate.values), 2)
        slope = covariate.sign * effect_size * sample_hundredths(rng, 50, 150) / half_width
        slopes.append(round_to_digits(slope, 2))
        intercept -= slopes[-1] * (covariate.values[0] + covariate.values[-1]) / 2
    intercept = round_to_places(intercept, 1 - compute_exponent(effect_size))
    reject_unless(intercept)
    return SampledModel(setting_name, link, intercept, tuple(slopes), effect_size)


def sample_forward_table(
    rng: Random, spec: VariantSpec, model: SampledModel, layout: str
) -> ParameterTable:
    """`layout` is "equation", "table" or "output"."""
    x, intercept = model.sample_x(rng), model.intercept
    eta, other_coefficients = model.compute_eta(x), []
    table: ParameterTable = {}
    if layout != "equation":
        sizes = rng.sample(range(30, 130, 5), rng.randint(2, 3))
        other_coefficients = [
            round_to_digits(sample_sign(rng) * model.effect_size * size / 100, 2) for size in sizes
        ]
        level = rng.randint(1, len(sizes) + 1)
        table = {"level_effects": tuple(other_coefficients), "level": level}
        eta += [ZERO, *other_coefficients][level - 1]
        if spec.level == "hard" and len(x) == 3:
            x, eta = (*x[:2], ONE), eta + model.slopes[2] * (1 - x[2])
            interaction = round_to_digits(model.slopes[0] * sample_hundredths(rng, -45, -15), 1)
            table["interaction"] = interaction
            other_coefficients.append(interaction)
            eta += interaction * x[0]
    if model.link == "probit":  # The normal table needs no rounding.
        intercept, eta = intercept + round_to_places(eta, 2) - eta, round_to_places(eta, 2)
    model.compute_mean(eta)  # Rejects an implausible mean.
    coefficients = (intercept, *model.slopes)
    if layout == "output":
        table["standard_errors"] = [
            round_to_digits(abs(b) / sample_hundredths(rng, 180, 520), 2)
            for b in (*coefficients, *other_coefficients)
        ]
    model_keys = {"setting": model.setting_name, "link": model.link}
    return {**model_keys, "coefficients": coefficients, "x": x, **table}


def sample_missing_table(rng: Random, model: SampledModel, response_key: str) -> ParameterTable:
    x, coefficients = model.sample_x(rng), (model.intercept, *model.slopes)
    # The third predictor is an indicator, so its value is never the unknown.
    find = "coefficient" if len(x) == 3 else rng.choice(("coefficient", "x", "x"))
    x = (*x[:2], ONE) if len(x) == 3 else x
    reject_unless(2 * abs(model.slopes[-1] * x[-1]) > abs(model.effect_size))
    return {
        "setting": model.setting_name,
        "link": model.link,
        "coefficients": coefficients[:-1] if find == "coefficient" else coefficients,
        "x": x if find == "coefficient" else x[:-1],
        response_key: model.compute_mean(model.compute_eta(x)),
        "find": find,
    }


def sample_shift_table(rng: Random, model: SampledModel, response_key: str) -> ParameterTable:
    known_x, x = model.sample_x(rng), model.sample_x(rng)
    known_eta, eta = model.compute_eta(known_x), model.compute_eta(x)
    reject_unless(3 * abs(eta - known_eta) > abs(model.effect_size))
    model.compute_mean(eta)  # Rejects an implausible mean.
    return {
        "setting": model.setting_name,
        "link": model.link,
        "slopes": model.slopes,
        "known_x": known_x,
        response_key: model.compute_mean(known_eta),
        "x": x,
    }
