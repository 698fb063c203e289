"""The ways to read a comma or a space between digits."""

import re
from enum import Enum, auto

_DIGIT_RUN = re.compile(r"(?<![0-9])[0-9]+(?:,[0-9]+)+")
_THOUSANDS = r"(?<![\w.])[1-9][0-9]{{0,2}}(?:{0}[0-9]{{3}})+(?![0-9])"
_GAP = r"(?<=[0-9)%.]) (?=[-+]?[0-9.(]|sqrt|ln|exp)"


class CommaRole(Enum):
    SEPARATOR = auto()
    DECIMAL_POINT = auto()
    THOUSANDS = auto()


def _join_groups(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda match: re.sub("[ ,'_]", "", match[0]), text)


def join_decimal_groups(text: str) -> str:
    """Joins `0.038 461 5`, `1'200` and `1_200`, none of which can be a list."""
    text = _join_groups(r"[.,][0-9]{3}(?: [0-9]{3})+(?: [0-9]{1,2})?(?![0-9./])", text)
    return _join_groups(_THOUSANDS.format("['_]"), text)


def join_integer_groups(text: str) -> str:
    return _join_groups(_THOUSANDS.format(" ") + "(?! ?/)", text)


def separate_at_spaces(text: str) -> str:
    return re.sub(_GAP, ";", text)


def list_comma_readings(text: str) -> dict[CommaRole, str]:
    """`text` rewritten for each role that its commas between digits can have."""
    if not _DIGIT_RUN.search(text):
        return {CommaRole.SEPARATOR: text}
    readings = {}
    grouped = _join_groups(_THOUSANDS.format(","), text)
    is_fully_grouped = not _DIGIT_RUN.search(grouped)
    if _can_separate(text):
        readings[CommaRole.SEPARATOR] = text
    # Beside a fraction, a comma separates: `5/6,1/12`.
    is_beside_fraction = re.search(r"/ ?[0-9]+,[0-9]|[0-9],[0-9]+ ?/", text) and ";" not in text
    has_point = re.search(r"\.[0-9]", text) and ";" not in text
    has_pairs = all(run.count(",") % 2 for run in _DIGIT_RUN.findall(text))
    if has_pairs and not has_point and (is_fully_grouped or not is_beside_fraction):
        readings[CommaRole.DECIMAL_POINT] = re.sub(r"(?<![0-9])([0-9]+),([0-9]+)", r"\1.\2", text)
    if grouped != text and (is_fully_grouped or _can_separate(grouped)):
        readings[CommaRole.THOUSANDS] = grouped
    return readings or {CommaRole.SEPARATOR: text}


def _can_separate(text: str) -> bool:
    """Semicolons leave commas another role, and no entry starts with `05`."""
    return ";" not in text and not re.search(r"[0-9],0[0-9]", text)
