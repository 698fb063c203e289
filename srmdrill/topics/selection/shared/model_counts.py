"""The number of models that best subset and forward selection fit."""

from math import isqrt
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import COUNT
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.errors import InputError
from srmdrill.topics.settings import REGRESSION_SETTINGS

NULL_MODEL_OMITTED = define_misconception(
    "subsets-null-model-omitted",
    "Not counting the null model",
    "did not count the model with no predictors",
    "The model with only an intercept is a candidate too.",
    affects_final_answer=False,
)
ONE_FIT_PER_STEP = define_misconception(
    "stepwise-one-fit-per-step",
    "Counting only the models that a stepwise search keeps",
    "counted one model for each step",
    "To find the best predictor to add, a step must fit a model with each remaining one.",
    priority=1,
)
BEST_SUBSET_COUNT = Formula(
    "N_best = 2^p",
    title="Best subset selection",
    reason="Each predictor is either in or out, and every combination is fitted.",
    misconceptions={NULL_MODEL_OMITTED: "2^p - 1"},
)
FORWARD_COUNT = Formula(
    "N_forward = 1 + p*(p + 1)/2",
    title="Forward selection",
    reason=(
        t"After the null model, the first step tries all `p` predictors, and each later step "
        t"tries one fewer."
    ),
    misconceptions={NULL_MODEL_OMITTED: "p*(p + 1)/2", ONE_FIT_PER_STEP: "1 + p"},
)
COUNT_DIFFERENCE = Formula(
    "D = N_best - N_forward",
    title="Difference",
    reason="Every model that forward selection fits is one that best subset selection fits too.",
)
PREDICTOR_COUNT = Formula(
    "p = (sqrt(8*N_forward - 7) - 1)/2",
    title="Number of predictors",
    reason=(
        t"The first step tries all `p` predictors, and each later step tries one fewer. With the "
        t"null model, that makes `1 + p*(p + 1)/2` fits. Solve this quadratic for `p`."
    ),
)
_BEST_SUBSET_PART = Part(
    "best_subset_count",
    "Calculate the number of models that best subset selection fits.",
    t"`N_best`",
    COUNT,
    tolerance=EXACT,
)
_COUNTING_RULE = (
    "A search runs through every model size, and the model with only an intercept counts as a fit."
)


class ModelCounts(ProblemForm):
    settings = REGRESSION_SETTINGS

    p: int = declare_parameter("the number of candidate predictors", ge=0, le=1000)
    find: Literal["forward_count", "difference"] = declare_parameter(
        "the final part", default="forward_count"
    )

    def list_parts(self) -> list[Part]:
        prompt = "Calculate the number of models that forward stepwise selection fits."
        forward = Part("forward_count", prompt, t"`N_forward`", COUNT, tolerance=EXACT)
        if self.find == "forward_count":
            return [_BEST_SUBSET_PART._replace(role=Role.RESULT), forward._replace(role=Role.FINAL)]
        prompt = (
            "Calculate how many more models best subset selection fits than forward stepwise "
            "selection."
        )
        return [
            _BEST_SUBSET_PART,
            forward,
            Part("difference", prompt, t"`D`", COUNT, Role.FINAL, EXACT),
        ]

    def write_statement(self) -> list[Block]:
        model = (
            t"A linear regression of {self.setting.response} has `p = {self.p}` candidate "
            t"predictor{'s' * (self.p != 1)}."
        )
        return [Paragraph(t"{model} {_COUNTING_RULE}")]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(BEST_SUBSET_COUNT, "best_subset_count")
        trace.apply_formula(FORWARD_COUNT, "forward_count")
        if self.find == "difference":
            trace.apply_formula(COUNT_DIFFERENCE, "difference")


class CountFromForward(ProblemForm):
    settings = REGRESSION_SETTINGS

    forward_count: int = declare_parameter(
        "the number of models that forward selection fits", symbol="N_forward", ge=2, le=500_501
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if isqrt(discriminant := 8 * self.forward_count - 7) ** 2 != discriminant:
            raise InputError("forward_count must be 1 + p(p + 1)/2 for a whole number p.")

    def list_parts(self) -> list[Part]:
        prompt = t"Calculate the number of candidate predictors, `p`."
        return [
            Part("p", prompt, t"`p`", COUNT, tolerance=EXACT),
            _BEST_SUBSET_PART._replace(role=Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        text = (
            f"Forward stepwise selection for a linear regression of {self.setting.response} fits "
            f"{self.forward_count} models. Best subset selection is then run on the same "
            "candidate predictors."
        )
        return [Paragraph(f"{text} {_COUNTING_RULE}")]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(PREDICTOR_COUNT, "p")
        trace.apply_formula(BEST_SUBSET_COUNT, "best_subset_count")


def sample_counts(rng: Random, spec: VariantSpec) -> ParameterTable:
    p = rng.randint(4, 12) if spec.level == "easy" else rng.randint(7, 20)
    if spec.scenario.name == "counts":
        return {"p": p, "find": "difference"}
    return {"forward_count": 1 + p * (p + 1) // 2}
