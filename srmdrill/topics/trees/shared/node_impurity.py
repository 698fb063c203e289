"""The impurity measures of a classification tree's nodes, and tables of class counts."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.trace import Trace
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Vector

type Counts = tuple[tuple[int, ...], ...]
type MeasureName = Literal["error_rate", "gini", "entropy"]

SHOWN_NODE_COUNT = 12
UNWEIGHTED = define_misconception(
    "impurity-unweighted",
    "Averaging impurities without weights",
    "averaged the nodes’ impurities without weighting them",
    "Weight each node by its share of the observations.",
    priority=1,
)
HALF_GINI = define_misconception(
    "impurity-half-gini",
    "Halving the Gini index",
    "took only half of the Gini index",
    t"The Gini index has a term `p*(1 - p)` for every class, so with two classes it is "
    t"`2*p*(1 - p)`.",
)
GINI_COMPLEMENT = define_misconception(
    "impurity-gini-complement",
    "Giving the sum of squared proportions as the Gini index",
    "added the squared proportions without subtracting their sum from 1",
    "The Gini index is 0 for a pure node, whose squared proportions add to 1.",
)
BASE_TWO = define_misconception(
    "impurity-entropy-base-2",
    "Giving the software’s base-2 entropy",
    "used base-2 logarithms",
    "Some software does that, but the exam’s entropy uses the natural logarithm.",
    priority=2,
)
ACCURACY = define_misconception(
    "impurity-accuracy-for-error",
    "Giving the accuracy as the error rate",
    "took the share of the most common class as the error rate",
    "A node predicts its most common class, so the errors are all its other observations.",
)


class Measure(NamedTuple):
    noun: str
    symbol: str
    node_formula: Formula
    split_formula: Formula
    # The node formula, for node 0.
    parent_formula: Formula


def _define_measure(noun: str, node_formula: Formula) -> Measure:
    symbol = node_formula.source[0]
    split_formula = Formula(
        f"{symbol}_bar = sum(n[m]*{symbol}[m], m)/N",
        title=f"Weighted {noun} of a split",
        reason="A larger node affects more observations, so it has more weight.",
        misconceptions={UNWEIGHTED: f"sum({symbol}[m], m)/M if M > 1"},
    )
    parent_formula = Formula(
        node_formula.source.replace("[m]", "_0"),
        reason=f"The parent’s {noun} is the baseline against which the split is measured.",
        misconceptions=node_formula.misconceptions,
    )
    return Measure(noun, symbol, node_formula, split_formula, parent_formula)


MEASURES: frozendict[MeasureName, Measure] = frozendict(
    {
        "error_rate": _define_measure(
            "classification error rate",
            Formula(
                "E[m] = 1 - p_max",
                title="Classification error rate of a node",
                reason=t"A node predicts its most common class, which has the proportion `p_max`.",
                misconceptions={ACCURACY: "p_max"},
            ),
        ),
        "gini": _define_measure(
            "Gini index",
            Formula(
                "G[m] = sum(p[k]*(1 - p[k]), k)",
                title="Gini index of a node",
                reason=t"With the node’s class proportions `p[k]`, it is the chance that two "
                t"random draws from the node have different classes.",
                misconceptions={
                    HALF_GINI: "sum(p[k]*(1 - p[k]), k)/2 if K = 2",
                    GINI_COMPLEMENT: "sum(p[k]^2, k)",
                },
            ),
        ),
        "entropy": _define_measure(
            "entropy",
            Formula(
                "D[m] = -sum(p[k]*ln(p[k]), k in present)",
                title="Entropy of a node",
                reason=t"It is 0 for a pure node, and greatest when the class proportions `p[k]` "
                t"are equal. An absent class adds nothing.",
                misconceptions={BASE_TWO: "-sum(p[k]*ln(p[k]), k in present)/ln(2)"},
            ),
        ),
    }
)


def validate_counts(key: str, counts: Counts) -> None:
    if len(counts[0]) < 2:
        raise InputError(f"{key} needs a row for each node, with at least two classes in each row.")
    for number, row in enumerate(counts, 1):
        if not any(row):
            raise InputError(f"row {number} of {key} has no observations.")


def set_node_variables(trace: Trace, row: Sequence[int]) -> None:
    size = sum(row)
    proportions = tuple([Rational(count, size) for count in row])
    present = tuple([k for k, count in enumerate(row) if count])
    trace.set_variables(p=proportions, p_max=max(proportions), present=present, K=len(row))


def show_proportions(trace: Trace, counts: Counts, class_names: Sequence[str]) -> None:
    trace.begin_section("Class proportions", "Divide each count by the size of its own node.")
    trace.add_table(
        [t"`m`", t"Size `n[m]`", *class_names],
        (
            (number, sum(row), *[Rational(count, sum(row)) for count in row])
            for number, row in enumerate(counts, 1)
        ),
    )


def compute_node_impurities(trace: Trace, measure: Measure, counts: Counts) -> Vector:
    """Also sets the variables of `measure.split_formula`."""
    sizes = tuple(map(sum, counts))
    trace.set_variables(n=sizes, N=sum(sizes), M=len(sizes), **{measure.symbol: ()})
    for index, row in enumerate(counts):
        set_node_variables(trace, row)
        with trace.hide_steps(index >= SHOWN_NODE_COUNT):
            trace.apply_formula(measure.node_formula, m=index)
    return trace.get_vector(measure.symbol)


def sample_counts(rng: Random, node_count: int, class_count: int) -> list[list[int]]:
    """Nodes of different sizes, whose most common classes alternate."""
    rows, offset = [], rng.randrange(class_count)
    for index, size in enumerate(rng.sample((10, 20, 25, 30, 40, 50, 60, 80, 100), node_count)):
        row = [rng.randint(1, size // class_count - 1) for _ in range(class_count - 1)]
        row.insert((index + offset) % class_count, size - sum(row))
        rows.append(row)
    return rows
