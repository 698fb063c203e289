"""Following a case from the root of a tree to its leaf."""

from collections.abc import Sequence

from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.trace import Trace
from srmdrill.document.prose import format_plain, format_series
from srmdrill.numeric.scalars import Real, Vector
from srmdrill.topics.trees.shared.structure import Split, TreeForm, require_predictors

WRONG_BRANCH = define_misconception(
    "tree-wrong-branch",
    "Taking the wrong branch of a tree",
    "took the right branch wherever the condition holds",
    "A case goes left when the condition at a split holds, and right when it does not.",
    priority=1,
)
RELATION_IGNORED = define_misconception(
    "tree-relation-ignored",
    "Sending the smaller values left at every split",
    "sent the smaller values left even where the condition says “at least”",
    "The left branch is for the cases that satisfy the condition as it is written.",
)


def is_left_branch(trace: Trace, split: Split, holds: bool) -> bool:
    if split.is_reversed and trace.has_misconception(RELATION_IGNORED):
        return not holds
    return holds != trace.has_misconception(WRONG_BRANCH)


def describe_case(names: Sequence[str], case: Sequence[Real]) -> str:
    pairs = zip(names, case, strict=True)
    return format_series([f"{name} {format_plain(value)}" for name, value in pairs])


class CaseForm(TreeForm):
    case: Vector = declare_parameter("the predictor values of the new case")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_predictors("case", self.case, self.split_variables)

    @property
    def predictor_names(self) -> list[str]:
        return self.list_predictor_names(len(self.case))

    def find_leaf_index(self, trace: Trace, case: Vector, title: str = "Path") -> int:
        node, path = 1, []
        while split := self.splits.get(node):
            path.append(split)
            node = 2 * node + (not is_left_branch(trace, split, split.is_satisfied(case)))
        if trace.is_recording:
            names = self.predictor_names
            trace.begin_section(title, "Only the conditions on the case’s own path affect it.")
            trace.add_table(
                ["Condition", "Value", "Holds", "Branch"],
                [
                    (s.format_condition(names), case[s.predictor_index])
                    + (("yes", "left") if s.is_satisfied(case) else ("no", "right"))
                    for s in path
                ],
            )
            value = format_plain(case[path[0].predictor_index])
            trace.set_hints(
                rule="Start at the root, and go left if a condition holds and right if it does not",
                numbers=f"First check whether the value {value} satisfies "
                f"{path[0].format_condition(names)}",
            )
        return self.leaves.index(node)
