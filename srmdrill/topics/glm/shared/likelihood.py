"""The precision that a log-likelihood requires, and plausible values for it."""

from random import Random

from srmdrill.core.tolerance import THREE_DIGITS, Tolerance
from srmdrill.numeric.scalars import Rational, Real, compute_exponent
from srmdrill.topics.glm.shared.settings import MODEL_SETTINGS

# The range of minus the log-likelihood of one observation, in hundredths.
_LOSS_RANGES = frozendict(poisson=(45, 70), bernoulli=(42, 62))


def build_tolerance(magnitude: Real, places: int) -> Tolerance:
    """Requires `places` decimal places of a number as large as `magnitude`.

    Log-likelihoods matter only through their differences, which three digits would lose.
    """
    digit_count = compute_exponent(magnitude) + 1 + places if magnitude else 0
    return Tolerance(max(digit_count, THREE_DIGITS.digit_count))


def describe_precision(loglik: Real) -> str:
    """A clause for a prompt. Below 10, the usual three digits exceed one decimal place."""
    return ", to one decimal place" if abs(loglik) >= 10 else ""


def sample_log_likelihood(rng: Random, setting_name: str, n: int) -> Rational:
    """To one decimal place, and plausible for `n` observations in the setting."""
    low, high = _LOSS_RANGES[MODEL_SETTINGS[setting_name].family]
    return Rational(-rng.randint(n * low // 10, n * high // 10), 10)
