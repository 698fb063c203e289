"""One thing that a problem asks for, with the policies by which it is graded."""

from enum import Enum, auto
from typing import NamedTuple

from srmdrill.core.response_types import NUMBER, ResponseType, Value, get_entries
from srmdrill.core.tolerance import THREE_DIGITS, Tolerance
from srmdrill.document.prose import Text

# The name of the only part of a question that has lettered options.
CHOICE_PART_NAME = "choice"


class Role(Enum):
    # A step toward the final answer, which stands in for it if it is left blank.
    WORKING = auto()
    # A result of its own, such as an intercept.
    RESULT = auto()
    # Each problem has exactly one.
    FINAL = auto()
    # Printed by `solve --json` and graded if it is answered, but never prompted for.
    UNASKED = auto()


class Part(NamedTuple):
    # Used in answer sheets and JSON.
    name: str
    # A whole sentence in the exam's voice, which also reads well above five options.
    prompt: Text
    # A symbol, such as t"`R^2`", or a noun phrase, such as "the number of cells".
    label: Text = ""
    response_type: ResponseType = NUMBER
    role: Role = Role.WORKING
    tolerance: Tolerance = THREE_DIGITS
    # An unexplained wrong value earns follow-through within this factor of the right one.
    follow_through_factor: int = 3
    # For a boolean: the clauses that "no" and "yes" assert.
    conclusions: tuple[Text, ...] = ()
    # For an index set: why each member belongs or does not, as whole sentences.
    member_reasons: tuple[Text, ...] = ()

    def accepts(self, response: Value, target: Value) -> bool:
        response_type = self.response_type
        if not response_type.is_numeric:
            return response_type.normalize_value(response) == response_type.normalize_value(target)
        entries, accepts = get_entries(response), self.tolerance.accepts
        for equivalent in response_type.list_equivalents(target):
            if all(map(accepts, entries, get_entries(equivalent), strict=True)):
                return True
        return False

    def are_distinguishable(self, first: Value, second: Value) -> bool:
        """Whether no response could be taken for both."""
        if first == second:
            return False
        if not self.response_type.is_numeric:
            return not self.accepts(first, second)
        distinguishes = self.tolerance.distinguishes
        list_equivalents = self.response_type.list_equivalents
        for left in list_equivalents(first):
            for right in list_equivalents(second):
                if not any(map(distinguishes, get_entries(left), get_entries(right), strict=True)):
                    return False
        return True
