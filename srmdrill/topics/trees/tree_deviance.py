"""The deviance of a classification tree, and the residual mean deviance that R reports."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import COUNT, NONNEGATIVE
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.errors import InputError
from srmdrill.numeric.functions import compute_logarithm
from srmdrill.numeric.scalars import Rational, round_to_digits
from srmdrill.topics import r_output
from srmdrill.topics.trees.shared import node_impurity as nodes
from srmdrill.topics.trees.shared.settings import (
    MAX_ROW_COUNT,
    ClassificationForm,
    write_numbered_table,
)

DIVIDED_BY_N = define_misconception(
    "tree-deviance-divided-by-n",
    "Taking the sample size as a tree’s residual degrees of freedom",
    "used the number of observations as the degrees of freedom",
    "Each leaf uses one degree of freedom.",
    priority=1,
)
SPLITS_SUBTRACTED = define_misconception(
    "tree-deviance-splits-subtracted",
    "Subtracting splits instead of leaves from the sample size",
    "subtracted the number of splits from the number of observations",
    "Subtract the number of leaves, which is one more than the number of splits.",
    affects_final_answer=False,
)
FACTOR_OMITTED = define_misconception(
    "tree-deviance-no-2",
    "Omitting the 2 from a tree’s deviance",
    "omitted the factor of 2",
    "A deviance is twice the negative log-likelihood.",
    priority=2,
)
PROPORTION_WEIGHTS = define_misconception(
    "tree-deviance-proportion-weights",
    "Weighting the logarithms by proportions in a tree’s deviance",
    "multiplied each logarithm by a class proportion",
    "Every observation adds a term, so each logarithm is multiplied by a count.",
)
LEAF_DEVIANCE = Formula(
    "d[m] = -2*sum(c[k]*ln(p[k]), k in present)",
    title="Deviance of a leaf",
    reason=t"Each of the leaf’s `c[k]` observations in class `k` has the fitted probability "
    t"`p[k]`, and the deviance is twice their negative log-likelihood. An absent class "
    t"adds nothing.",
    misconceptions={
        FACTOR_OMITTED: "-sum(c[k]*ln(p[k]), k in present)",
        PROPORTION_WEIGHTS: "-2*sum(p[k]*ln(p[k]), k in present)",
    },
)
DEVIANCE = Formula(
    "D = sum(d[m], m)",
    title="Deviance of a classification tree",
    reason="Every observation is in exactly one leaf.",
)
RESIDUAL_DF = Formula(
    "df = n - T",
    title="Residual degrees of freedom of a tree",
    reason=t"Each of the `T` leaves uses one degree of freedom from the `n` observations.",
    misconceptions={DIVIDED_BY_N: "n", SPLITS_SUBTRACTED: "n - (T - 1)"},
)
MEAN_DEVIANCE = Formula(
    "D_bar = D/df",
    title="Residual mean deviance",
    reason="Dividing by the degrees of freedom allows for the size of the tree.",
)
DEVIANCE_FROM_MEAN = Formula(
    "D = D_bar*df",
    reason="The residual mean deviance is the deviance for each residual degree of freedom.",
)
DF_PART = Part("df", "Determine the residual degrees of freedom.", t"`df`", COUNT, tolerance=EXACT)
DEVIANCE_PART = Part("deviance", "Calculate the tree’s deviance.", t"`D`", NONNEGATIVE)


class FromCounts(ClassificationForm):
    counts: nodes.Counts = declare_parameter(
        "a row of class counts for each leaf", ge=0, max_length=MAX_ROW_COUNT
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        nodes.validate_counts("counts", self.counts)
        if sum(map(sum, self.counts)) == len(self.counts):
            raise InputError("counts has one observation a leaf, so no degrees of freedom remain.")

    def list_parts(self) -> list[Part]:
        prompt = "Calculate the residual mean deviance."
        final = Part("mean_deviance", prompt, t"`D_bar`", NONNEGATIVE, Role.FINAL)
        return [DEVIANCE_PART, DF_PART, final]

    def write_statement(self) -> list[Block]:
        names = self.list_class_names(len(self.counts[0]))
        introduction = (
            f"A classification tree has these counts of training {self.setting.observations} in "
            "its leaves:"
        )
        columns = zip(names, zip(*self.counts, strict=True), strict=True)
        table = write_numbered_table("Leaf", dict(columns))
        return [Paragraph(introduction), table, Paragraph("Use natural logarithms.")]

    def compute_solution(self, trace: Trace) -> None:
        nodes.show_proportions(trace, self.counts, self.list_class_names(len(self.counts[0])))
        for index, row in enumerate(self.counts):
            nodes.set_node_variables(trace, row)
            with trace.hide_steps(index >= nodes.SHOWN_NODE_COUNT):
                trace.apply_formula(LEAF_DEVIANCE, m=index, c=row)
        trace.apply_formula(DEVIANCE, "deviance")
        trace.apply_formula(RESIDUAL_DF, "df", n=sum(map(sum, self.counts)), T=len(self.counts))
        trace.apply_formula(MEAN_DEVIANCE, "mean_deviance")


class FromOutput(ClassificationForm):
    mean_deviance: Rational = declare_parameter("the residual mean deviance", symbol="D_bar", ge=0)
    leaf_count: int = declare_parameter("the number of leaves", symbol="T", ge=1)
    n: int = declare_parameter("the number of observations", ge=2)
    error_count: int = declare_parameter("the number of misclassified observations", ge=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        for key, count in ("leaf_count", self.leaf_count), ("error_count", self.error_count):
            if count >= self.n:
                raise InputError(f"{key} is {count}, but must be less than n, which is {self.n}.")

    def list_parts(self) -> list[Part]:
        return [DF_PART, DEVIANCE_PART._replace(role=Role.FINAL)]

    def write_statement(self) -> list[Block]:
        rate = r_output.format_cell(round_to_digits(Rational(self.error_count, self.n), 4))
        mean, hidden = r_output.format_cell(self.mean_deviance), r_output.HIDDEN_CELL
        lines = [
            "Classification tree:",
            f"Number of terminal nodes: {self.leaf_count}",
            f"Residual mean deviance: {mean} = {hidden} / {hidden}",
            f"Misclassification error rate: {rate} = {self.error_count} / {self.n}",
        ]
        introduction = (
            f"R summarizes a tree’s fit to the training {self.setting.observations} as follows, "
            "with two numbers missing:"
        )
        return [Paragraph(introduction), r_output.write_r_output(lines)]

    def compute_solution(self, trace: Trace) -> None:
        trace.begin_section("Sample size", t"The error rate’s denominator is the sample size `n`.")
        trace.apply_formula(RESIDUAL_DF, "df")
        trace.apply_formula(DEVIANCE_FROM_MEAN, "deviance")


def sample_counts(rng: Random, spec: VariantSpec) -> ParameterTable:
    counts = nodes.sample_counts(rng, min(spec.size + 1, 3), 2 + (spec.level == "hard"))
    if spec.level == "hard":
        row = rng.choice(counts)
        row[row.index(min(row))] = 0
    return {"counts": counts}


def sample_output(rng: Random, spec: VariantSpec) -> ParameterTable:
    n = rng.randrange(80, 401, 10)
    error_count = rng.randint(n // 12, n // 4)
    rate = Rational(error_count, n)
    # The deviance is greatest if every leaf has the same error rate.
    limit = -2 * (rate * compute_logarithm(rate) + (1 - rate) * compute_logarithm(1 - rate))
    mean_deviance = round_to_digits(limit * Rational(rng.randint(72, 84), 100), 4)
    leaf_count = rng.randint(5, 12)
    return {
        "mean_deviance": mean_deviance,
        "leaf_count": leaf_count,
        "n": n,
        "error_count": error_count,
    }


KIND = ProblemKind(
    name="tree-deviance",
    summary="Find a classification tree’s deviance and residual mean deviance.",
    reference="ISLR 8.3.1",
    forms=(FromCounts, FromOutput),
    scenarios=(
        Scenario("counts", sample_counts, (DIVIDED_BY_N, FACTOR_OMITTED), weight=2),
        Scenario("R output", sample_output, (DIVIDED_BY_N, SPLITS_SUBTRACTED), LEVELS[:2]),
    ),
)
