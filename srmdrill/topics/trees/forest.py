"""The randomness in a random forest: bootstrap samples, and the predictors tried at a split."""

from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import COUNT, NONNEGATIVE, PROBABILITY
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text
from srmdrill.topics.trees.shared.settings import ClassificationForm, RegressionForm

IN_BAG_PROBABILITY = define_misconception(
    "forest-in-bag-probability",
    "Giving the probability of being in the bootstrap sample",
    "found the probability that the observation is in the sample",
    "An observation is out of bag when every draw misses it.",
    priority=1,
)
LIMIT_FOR_SMALL_N = define_misconception(
    "forest-limit-for-small-n",
    "Using the large-sample out-of-bag probability",
    t"used the limit `exp(-1)`",
    "The limit holds only for a large sample, so use the exact probability.",
)
ONE_DRAW = define_misconception(
    "forest-one-draw",
    "Allowing for only one bootstrap draw",
    "found the probability that a single draw misses the observation",
    "A bootstrap sample has as many independent draws as there are observations.",
)
THIRD_FOR_ROOT = define_misconception(
    "forest-third-for-root",
    "Using the regression default for a classification forest",
    "tried a third of the predictors at each split",
    "A classification forest customarily tries the square root of the number of predictors.",
)
INCLUSION_PROBABILITY = define_misconception(
    "forest-inclusion-for-exclusion",
    "Giving the probability that a predictor is a candidate",
    "found the probability that a strong predictor is a candidate",
    "A predictor is excluded when it is among those that are not drawn for the split.",
    priority=1,
)
WITH_REPLACEMENT = define_misconception(
    "forest-predictors-independent",
    "Treating the exclusions of two predictors as independent",
    "treated the exclusions of the two predictors as independent",
    "The candidates are drawn without replacement, so one exclusion makes another less likely.",
)
OOB_PROBABILITY = Formula(
    "q = (1 - 1/n)^n",
    title="Out-of-bag probability",
    reason=t"Each of the `n` independent draws must miss the observation.",
    misconceptions={
        IN_BAG_PROBABILITY: "1 - (1 - 1/n)^n",
        LIMIT_FOR_SMALL_N: "exp(-1)",
        ONE_DRAW: "1 - 1/n",
    },
)
# Beyond this sample size, the exact fraction has over 3,000 digits.
MAX_EXACT_SIZE = 1000
LARGE_SAMPLE_PROBABILITY = Formula(
    "q = exp(n*ln(1 - 1/n))",
    title=OOB_PROBABILITY.title,
    reason=t"Each of the `n` independent draws must miss the observation. Evaluate "
    t"`(1 - 1/n)^n` through its logarithm.",
    misconceptions={IN_BAG_PROBABILITY: "1 - exp(n*ln(1 - 1/n))", ONE_DRAW: "1 - 1/n"},
)
OOB_TREE_COUNT = Formula(
    "B_oob = B*q",
    title="Expected number of out-of-bag trees",
    reason="Every tree has its own sample, which omits the observation with the same probability.",
)
ROOT_RULE = Formula(
    "m = floor(sqrt(p) + 0.5)",
    title="Candidate predictors in a classification forest",
    reason=t"Trying only about `sqrt(p)` predictors at a split makes the trees less correlated.",
    misconceptions={THIRD_FOR_ROOT: "floor(p/3 + 0.5)"},
)
THIRD_RULE = Formula(
    "m = floor(p/3 + 0.5)",
    title="Candidate predictors in a regression forest",
    reason="Trying only a third of the predictors at a split makes the trees less correlated.",
)
EXCLUSION_PROBABILITY = Formula(
    "q = (p - m)/p",
    title="Probability that a split excludes a predictor",
    reason=t"Every predictor is equally likely to be among the `p - m` that are not drawn.",
    misconceptions={INCLUSION_PROBABILITY: "m/p"},
)
PAIR_EXCLUSION_PROBABILITY = Formula(
    "q = ((p - m)/p)*((p - m - 1)/(p - 1))",
    title="Probability that a split excludes two predictors",
    reason=t"The first must be among the `p - m` that are not drawn, and the second among the "
    t"rest of those.",
    misconceptions={
        INCLUSION_PROBABILITY: "1 - ((p - m)/p)*((p - m - 1)/(p - 1))",
        WITH_REPLACEMENT: "((p - m)/p)^2",
    },
)
ROOT_COUNT = Formula(
    "B_0 = B*q",
    title="Expected number of first splits without a strong predictor",
    reason="Every tree draws the candidates for its first split afresh.",
)


class ForestForm(ProblemForm):
    settings = frozendict({**RegressionForm.settings, **ClassificationForm.settings})

    tree_count: int | None = declare_parameter(
        "the number of trees", symbol="B", ge=1, default=None
    )

    def describe_size(self) -> Text:
        if self.tree_count is None:
            return ""
        return t" of `B = {self.tree_count}` tree{'s' * (self.tree_count > 1)}"

    def select_parts(self, parts: list[Part]) -> list[Part]:
        """The last of `parts` needs `tree_count`."""
        *working, final = parts if self.tree_count else parts[:-1]
        return [*working, final._replace(role=Role.FINAL)]


class FromSampleSize(ForestForm):
    n: int = declare_parameter("the number of observations", ge=1, le=10**12)

    def list_parts(self) -> list[Part]:
        probability = "Calculate the probability that a given observation is out of bag for a tree."
        count = (
            "Calculate the expected number of trees for which a given observation is out of bag."
        )
        return self.select_parts(
            [
                Part("oob_probability", probability, t"`q`", PROBABILITY),
                Part("oob_tree_count", count, t"`B_oob`", NONNEGATIVE),
            ]
        )

    def write_statement(self) -> list[Block]:
        statement = (
            t"A random forest{self.describe_size()} is fitted to `n = {self.n}` "
            t"{self.setting.observations}. Each tree is grown on its own bootstrap sample of size "
            t"`n`. Do not use a large-sample approximation."
        )
        return [Paragraph(statement)]

    def compute_solution(self, trace: Trace) -> None:
        formula = OOB_PROBABILITY if self.n <= MAX_EXACT_SIZE else LARGE_SAMPLE_PROBABILITY
        trace.apply_formula(formula, "oob_probability")
        if self.tree_count:
            trace.apply_formula(OOB_TREE_COUNT, "oob_tree_count")


class FromPredictorCount(ForestForm):
    p: int = declare_parameter("the number of predictors", ge=2)
    task: Literal["classification", "regression"] = declare_parameter(
        "the type of the trees", default="classification"
    )
    strong_count: int = declare_parameter("the number of strong predictors", ge=1, le=2, default=1)

    def list_parts(self) -> list[Part]:
        events = "the strong predictor is not", "neither strong predictor is"
        event = events[self.strong_count - 1]
        candidates = "Determine the number of candidate predictors at each split."
        probability = f"Calculate the probability that {event} a candidate at a given split."
        count = f"Calculate the expected number of trees in which {event} a candidate at the root."
        return self.select_parts(
            [
                Part("m", candidates, t"`m`", COUNT, tolerance=EXACT),
                Part("exclusion_probability", probability, t"`q`", PROBABILITY),
                Part("root_count", count, t"`B_0`", NONNEGATIVE),
            ]
        )

    def write_statement(self) -> list[Block]:
        rule = (
            "a third of the number of predictors"
            if self.task == "regression"
            else "the customary number for classification"
        )
        strong = ("One is", "Two are")[self.strong_count - 1]
        statement = (
            t"A random forest{self.describe_size()} for {self.task} uses `p = {self.p}` "
            t"predictors. {strong} much stronger than the rest. Each split draws `m` candidate "
            t"predictors at random, where `m` is {rule}, rounded to the nearest whole number."
        )
        return [Paragraph(statement)]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(THIRD_RULE if self.task == "regression" else ROOT_RULE, "m")
        formula = EXCLUSION_PROBABILITY if self.strong_count == 1 else PAIR_EXCLUSION_PROBABILITY
        trace.apply_formula(formula, "exclusion_probability")
        if self.tree_count:
            trace.apply_formula(ROOT_COUNT, "root_count")


def sample_bootstrap(rng: Random, spec: VariantSpec) -> ParameterTable:
    return {"n": rng.randint(5, 8 + 8 * spec.size), "tree_count": rng.randrange(100, 1001, 25)}


def sample_predictors(rng: Random, spec: VariantSpec) -> ParameterTable:
    is_regression = rng.random() < 0.25
    settings = (RegressionForm if is_regression else ClassificationForm).settings
    table: ParameterTable = {
        "setting": rng.choice(list(settings)),
        "p": rng.randint(4, 12) ** 2 if spec.level == "easy" else rng.randint(14, 90),
        "task": "regression" if is_regression else "classification",
        "strong_count": 2 if spec.level == "hard" else 1,
    }
    return {**table, "tree_count": rng.randrange(100, 1001, 50)}


KIND = ProblemKind(
    name="forest",
    summary="Find how often a random forest omits an observation or a predictor.",
    reference="ISLR 8.2.1, 8.2.2",
    forms=(FromSampleSize, FromPredictorCount),
    scenarios=(
        Scenario(
            "out of bag", sample_bootstrap, (IN_BAG_PROBABILITY, LIMIT_FOR_SMALL_N), LEVELS[:2]
        ),
        Scenario(
            "predictors",
            sample_predictors,
            (INCLUSION_PROBABILITY, THIRD_FOR_ROOT, WITH_REPLACEMENT),
        ),
    ),
)
