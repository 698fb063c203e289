"""Boosted regression trees: fitted values, residuals, predictions, and fitting the stumps."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import PROBABILITY, VectorType, get_vector_type
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import TreeDiagram, TreeNode
from srmdrill.document.prose import format_count, format_plain, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import compute_sum
from srmdrill.numeric.scalars import (
    Matrix,
    Rational,
    Real,
    Vector,
    has_decimal_places,
    round_to_places,
)
from srmdrill.topics.trees.shared import boosting_steps as steps
from srmdrill.topics.trees.shared import splitting
from srmdrill.topics.trees.shared.boosting_steps import BoostingForm
from srmdrill.topics.trees.shared.settings import (
    MAX_ROW_COUNT,
    PREDICTORS,
    RegressionForm,
    write_numbered_table,
)
from srmdrill.topics.trees.shared.structure import BRANCH_RULE, SplitListForm, require_predictors
from srmdrill.topics.trees.shared.traversal import describe_case, is_left_branch

FIT_FROM_RESIDUAL = Formula(
    "y_hat = y - r", reason="The residual is the part of the response that is not yet fitted."
)
SHRINKAGE = Formula(
    "lambda = y_hat/sum(g[b], b)",
    title="Shrinkage parameter from a boosted fit",
    reason=t"The fitted value is `lambda` times the sum of the trees’ outputs `g[b]`.",
    misconceptions={steps.TREES_AVERAGED: "y_hat/(sum(g[b], b)/B) if B > 1"},
)
PREDICTION_PART = Part(
    "prediction", "Calculate the boosted prediction for the new case.", t"`y_hat`", role=Role.FINAL
)


class FromOutputs(BoostingForm):
    y: Vector = declare_parameter("the responses", max_length=MAX_ROW_COUNT)
    tree_predictions: Matrix = declare_parameter(
        "a row for each tree, with its output for each observation", max_length=MAX_ROW_COUNT
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("each row of tree_predictions", self.tree_predictions[0], len(self.y))

    def list_parts(self) -> list[Part]:
        trees = format_count(len(self.tree_predictions), "tree")
        vector = get_vector_type(len(self.y))
        residuals = (
            f"Calculate the residuals to which tree {len(self.tree_predictions) + 1} is fitted."
        )
        return [
            Part("fitted", f"Calculate the fitted values after {trees}.", t"`f_hat`", vector),
            Part("residuals", residuals, t"`r`", vector, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        given = t"The table has the responses `y[i]` and each tree’s output before shrinkage."
        columns = {f"Tree {b}": row for b, row in enumerate(self.tree_predictions, 1)}
        table = write_numbered_table(t"`i`", {t"`y[i]`": self.y}, columns)
        return [Paragraph(t"{self.describe_model()} {given}"), table]

    def compute_solution(self, trace: Trace) -> None:
        fitted: Vector = (steps.compute_initial_value(trace, self.y),) * len(self.y)
        history = {"Start": fitted}
        for number, outputs in enumerate(self.tree_predictions, 1):
            if number > 1 and trace.has_misconception(steps.RESPONSE_REFITTED):
                fitted = history["Start"]
            with trace.hide_steps(number > 1):
                history[f"Tree {number}"] = fitted = steps.add_tree(trace, fitted, outputs)
        if trace.is_recording and len(history) > 2:
            trace.explain("Repeating this update gives these fitted values after each tree:")
            trace.add_block(write_numbered_table(t"`i`", history))
        fitted = trace.record_part("fitted", fitted)
        trace.apply_elementwise(steps.RESIDUALS, len(self.y), "residuals", f_hat=fitted)


class FromStumps(BoostingForm, SplitListForm):
    leaf_values: Matrix = declare_parameter("a row for each stump, with its left and right values")
    case: Vector = declare_parameter("the predictor values of the new case")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("leaf_values", self.leaf_values, len(self.cut_points))
        require_length("each row of leaf_values", self.leaf_values[0], 2)
        require_predictors("case", self.case, self.split_variables)

    def list_parts(self) -> list[Part]:
        prompt = "Determine each tree’s output for the new case, before shrinkage."
        trees = format_count(len(self.cut_points), "tree")
        final = f"Calculate the prediction for the new case after {trees}."
        return [
            Part("outputs", prompt, t"`g`", get_vector_type(len(self.cut_points))),
            PREDICTION_PART._replace(prompt=final),
        ]

    def write_statement(self) -> list[Block]:
        names = self.list_predictor_names(len(self.case))
        count = len(self.cut_points)
        subject = f"These are its first {count} trees" if count > 1 else "This is its first tree"
        blocks: list[Block] = [Paragraph(t"{self.describe_model()} {subject}, before shrinkage.")]
        for index, split in enumerate(self.list_splits()):
            leaves = tuple([TreeNode(format_plain(value)) for value in self.leaf_values[index]])
            root = TreeNode(split.format_condition(names), leaves)
            blocks.append(TreeDiagram(f"Tree {index + 1}", "A tree with one split.", root))
        case = describe_case(names, self.case)
        return [*blocks, Paragraph(f"{BRANCH_RULE} A new case has {case}.")]

    def compute_solution(self, trace: Trace) -> None:
        is_left = [is_left_branch(trace, s, s.is_satisfied(self.case)) for s in self.list_splits()]
        outputs = tuple(
            [row[not left] for row, left in zip(self.leaf_values, is_left, strict=True)]
        )
        if trace.is_recording:
            trace.begin_section("Outputs", "Every tree contributes, so follow the case down each.")
            branches = ["left" if left else "right" for left in is_left]
            trace.add_block(write_numbered_table("Tree", {"Branch": branches, "Output": outputs}))
            trace.set_hints(rule=BRANCH_RULE, numbers=f"In tree 1 the case goes {branches[0]}")
        outputs = trace.record_part("outputs", outputs)
        trace.apply_formula(steps.PREDICTION, "prediction", g=outputs, B=len(outputs))


class FromData(BoostingForm):
    x: Vector = declare_parameter("the predictor values", min_length=2, max_length=MAX_ROW_COUNT)
    y: Vector = declare_parameter("the responses", max_length=MAX_ROW_COUNT)
    x_new: Rational = declare_parameter("the predictor value of the new case")
    cut_points: Vector | None = declare_parameter(
        "the two stumps’ cut points, if they are given", min_length=2, max_length=2, default=None
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        splitting.validate_data(self.x, self.y)
        if not all(min(self.x) < cut <= max(self.x) for cut in self.cut_points or ()):
            raise InputError("cut_points must each have values of x on both sides.")

    def list_parts(self) -> list[Part]:
        residuals = "Calculate the residuals to which the second tree is fitted."
        values = "Calculate the second tree’s left and right leaf values, before shrinkage."
        return [
            Part("residuals", residuals, t"`r`", get_vector_type(len(self.y))),
            Part("leaf_values", values, "the leaf values", VectorType(("left", "right"))),
            PREDICTION_PART,
        ]

    def write_statement(self) -> list[Block]:
        (name,) = self.list_predictor_names(1)
        rule = "Each tree splits at the midpoint that minimizes its residual sum of squares."
        if self.cut_points:
            first, second = map(format_plain, self.cut_points)
            rule = f"The first tree splits at {first}, and the second at {second}."
        data = f"It has two trees of one split each, fitted to these {self.setting.observations}:"
        case = (
            t"The left leaf has the smaller values of {name}. A new case has {name} {self.x_new}."
        )
        return [
            Paragraph(t"{self.describe_model()} {data}"),
            write_numbered_table(t"`i`", {name: self.x}, {t"Response `y[i]`": self.y}),
            Paragraph(t"{rule} {case}"),
        ]

    def fit_tree(self, trace: Trace, index: int, targets: Vector) -> tuple[Real, Vector]:
        """Returns the cut point and the two leaf values."""
        noun = ("responses, which are the first residuals", "new residuals")[index]
        trace.begin_section(f"Tree {index + 1}", f"It is fitted to the {noun}.")
        cuts = self.cut_points
        cut = (
            cuts[index] if cuts else splitting.find_best_cut(trace, self.x, targets, "", index > 0)
        )
        if trace.is_key and cut in (*self.x, self.x_new):
            trace.report_ambiguity(
                f"A value is exactly at the cut point of tree {index + 1}, and the right leaf is "
                "taken."
            )
        return cut, splitting.compute_node_means(trace, self.x, targets, cut, index > 0)

    def compute_solution(self, trace: Trace) -> None:
        initial_value, count = steps.compute_initial_value(trace, self.y), len(self.y)
        first_cut, first = self.fit_tree(trace, 0, tuple([y - initial_value for y in self.y]))
        steps.add_tree(
            trace, (initial_value,) * count, tuple([first[x >= first_cut] for x in self.x])
        )
        residuals = self.y
        if not trace.has_misconception(steps.RESPONSE_REFITTED):
            residuals = trace.apply_elementwise(steps.RESIDUALS, count, y=self.y)
        second_cut, second = self.fit_tree(trace, 1, trace.record_part("residuals", residuals))
        second = trace.record_part("leaf_values", second)
        outputs = first[self.x_new >= first_cut], second[self.x_new >= second_cut]
        trace.explain(t"For the new case, the trees’ outputs are {join_series(outputs)}.")
        prediction = trace.apply_formula(steps.PREDICTION, g=outputs, B=2)
        trace.record_part("prediction", initial_value + prediction)


class ShrinkageFromResidual(RegressionForm):
    response: Rational = declare_parameter("one observation’s response", symbol="y")
    outputs: Vector = declare_parameter("each tree’s output for it", symbol="g")
    residual: Rational = declare_parameter("its residual after these trees", symbol="r")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        total = compute_sum(self.outputs)
        if not total or not 0 < (self.response - self.residual) / total <= 1:
            raise InputError("response, outputs and residual imply no shrinkage between 0 and 1.")

    def list_parts(self) -> list[Part]:
        prompt = "Calculate the shrinkage parameter."
        return [
            Part("fitted", "Calculate the observation’s fitted value.", t"`y_hat`"),
            Part("shrinkage", prompt, t"`lambda`", PROBABILITY, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        statement = (
            t"A boosted model for {self.setting.response} starts at 0 and has "
            t"{format_count(len(self.outputs), 'tree')}. For a training observation with the "
            t"response `y = {self.response}`, the trees’ outputs before shrinkage are "
            t"{join_series(self.outputs)}. Its residual after the last tree is "
            t"`r = {self.residual}`."
        )
        return [Paragraph(statement)]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(FIT_FROM_RESIDUAL, "fitted")
        trace.apply_formula(SHRINKAGE, "shrinkage", B=len(self.outputs))


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    """Boosts stumps on sampled data, with their leaf values rounded to tenths."""
    name, setting_name = spec.scenario.name, rng.choice(list(PREDICTORS))
    count = 3 + (spec.size > 1) if name == "outputs" else 4 + (name == "given splits")
    is_fitting = name in ("given splits", "fitted splits")
    # A large shrinkage parameter makes the second stump differ from the first.
    shrinkage: Real = Rational(rng.choice((6, 7, 8) if is_fitting else (1, 2, 3, 4, 6)), 10)
    if name == "backwards":
        shrinkage = Rational(rng.randint(4, 45), 100)
    columns = [splitting.sample_predictor(rng, setting_name, count, j) for j in range(2)]
    columns[1] = tuple(rng.sample(columns[1], count))
    y = residuals = splitting.sample_responses(rng, range(0, 2 * count, 2))
    table: ParameterTable = {"setting": setting_name, "shrinkage": shrinkage}
    stumps, rows = [], []
    for b in range(2 if is_fitting else min(spec.size + 1 + (name != "outputs"), 4)):
        x = columns[0 if is_fitting else b % 2]
        cut, *means = splitting.fit_stump(x, residuals, is_fitting)
        values = means if is_fitting else [round_to_places(mean, 1) for mean in means]
        reject_unless(b or all(has_decimal_places(value, 2) for value in values))
        stumps.append((cut, values))
        rows.append([values[value >= cut] for value in x])
        residuals = tuple([r - shrinkage * g for r, g in zip(residuals, rows[-1], strict=True)])
    cuts, index = [cut for cut, _ in stumps], rng.randrange(count)
    case = [column[rng.randrange(count)] + rng.choice((-1, 1)) for column in columns]
    reject_unless(not {*case} & {*cuts} and all(left != right for _, (left, right) in stumps))
    if name == "outputs":
        return {**table, "y": y, "tree_predictions": rows}
    if name == "backwards":
        outputs = [row[index] for row in rows]
        return {"response": y[index], "outputs": outputs, "residual": residuals[index]}
    if is_fitting:
        reject_unless(cuts[0] != cuts[1])
        table |= {"x": columns[0], "y": y, "x_new": case[0]}
        return {**table, "cut_points": cuts} if name == "given splits" else table
    table |= {"split_variables": [b % 2 + 1 for b in range(len(cuts))], "cut_points": cuts}
    return {**table, "leaf_values": [values for _, values in stumps], "case": case}


_TARGETS = steps.STARTED_AT_MEAN, steps.NO_SHRINKAGE, steps.RESPONSE_REFITTED
KIND = ProblemKind(
    name="boosting",
    summary="Update a boosted model’s fit and residuals, and predict from its trees.",
    reference="ISLR 8.2.3",
    forms=(FromOutputs, FromStumps, FromData, ShrinkageFromResidual),
    scenarios=(
        Scenario("outputs", sample_parameters, _TARGETS, LEVELS[:2]),
        Scenario(
            "stumps", sample_parameters, (steps.NO_SHRINKAGE, steps.TREES_AVERAGED), LEVELS[:2]
        ),
        Scenario("backwards", sample_parameters, (steps.TREES_AVERAGED,), LEVELS[1:2]),
        Scenario("given splits", sample_parameters, _TARGETS, LEVELS[1:]),
        Scenario("fitted splits", sample_parameters, _TARGETS, LEVELS[2:]),
    ),
    weight=2,
)
