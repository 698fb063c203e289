"""Reasoning without arithmetic: true statements, trends as the penalty grows, and geometry."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import HARD, VariantSpec
from srmdrill.core.sampling import TENTH, reject_unless, sample_between, sample_sign
from srmdrill.numeric.scalars import ZERO
from srmdrill.topics.shared.concept_kind import build_concept_kind
from srmdrill.topics.shrinkage.shared import sampling
from srmdrill.topics.shrinkage.shared.concept_forms import QUANTITIES, Contact, Contour, Trend
from srmdrill.topics.shrinkage.shared.penalty import METHOD_NAMES
from srmdrill.topics.shrinkage.shared.statement_form import ShrinkageStatements


def sample_trend(rng: Random, spec: VariantSpec) -> ParameterTable:
    return {
        "question": "trend",
        "convention": spec.options["convention"],
        "penalty": METHOD_NAMES[spec.options["penalty"]],
        "against": "lambda" if spec.level == "easy" else rng.choice(("lambda", "budget")),
        "quantity": rng.choice(list(QUANTITIES)),
        "order": rng.sample(list(Trend.options), 5),
    }


def sample_contour(rng: Random, spec: VariantSpec) -> ParameterTable:
    table = sampling.sample_penalty(rng, spec).build_table()
    return {"question": "contour", **table, "order": rng.sample(list(Contour.options), 5)}


def sample_contact(rng: Random, spec: VariantSpec) -> ParameterTable:
    penalty = sampling.sample_penalty(rng, spec)
    gram = sampling.sample_gram(rng, 2, rng.random() < 0.5)
    reject_unless(4 * TENTH <= penalty.threshold + penalty.ridge_weight <= 1)
    beta = [sample_sign(rng) * sample_between(rng, 4 * TENTH, 12 * TENTH) for _ in gram]
    if penalty.threshold and rng.random() < 0.6:
        beta[rng.randrange(2)] = ZERO
    z = sampling.sample_z(rng, penalty.build_hessian(gram), penalty.threshold, beta)
    order = rng.sample(list(Contact.options), 5)
    return {"question": "contact", "gram": gram, "z": z, **penalty.build_table(), "order": order}


_PENALTY_TYPES = (sampling.ELASTIC_NET, sampling.LASSO, sampling.RIDGE)
_declare = sampling.declare_scenario
KIND = build_concept_kind(
    "shrinkage",
    "ISLR 6.2",
    forms=(ShrinkageStatements, Trend, Contour, Contact),
    scenarios=(
        *[_declare(sample_trend, "trend", penalties=types) for types in _PENALTY_TYPES],
        *[_declare(sample_contour, "contour", penalties=types) for types in _PENALTY_TYPES],
        *[
            _declare(sample_contact, "contact", penalties=t, levels=HARD)
            for t in _PENALTY_TYPES[1:]
        ],
    ),
)
