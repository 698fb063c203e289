"""Text that practice, the exam and stats share."""

from srmdrill.core.misconception import Misconception
from srmdrill.document.prose import Text, format_count
from srmdrill.rendering.terminal import get_width

_MIN_FULL_TABLE_WIDTH = 76


def is_narrow_terminal() -> bool:
    """Whether a table should omit its least useful columns."""
    return get_width() < _MIN_FULL_TABLE_WIDTH


def format_duration(seconds: float) -> str:
    minutes, remainder = divmod(max(0, round(seconds)), 60)
    return f"{minutes}:{remainder:02}"


def write_misconception_total(misconception: Misconception, count: int, remark: str = "") -> Text:
    total = format_count(count, "problem") + remark
    return t"{misconception.name} ({total}). {misconception.rule}"
