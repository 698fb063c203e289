"""Parses the submission times in a table's column."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

lazy from dateutil.parser import parse  # type: ignore[import-untyped]

_NUMERIC_DATE = re.compile(r"(\d{1,2})([/.-])(\d{1,2})[/.-]\d")
_MAX_TIMESTAMP_LENGTH = 80
# For a time that has no date.
_DEFAULT_DATE = datetime(2000, 1, 1)


def parse_timestamps(texts: Iterable[str]) -> dict[str, datetime]:
    """Omits what is unreadable, and everything if the order of day and month is unclear."""
    distinct = {text for text in texts if 0 < len(text) <= _MAX_TIMESTAMP_LENGTH}
    is_day_first = _detect_day_first(distinct)
    timestamps = {}
    for text in distinct if is_day_first is not None else ():
        with suppress(ValueError, ArithmeticError):
            dayfirst = bool(is_day_first and _NUMERIC_DATE.match(text))
            timestamps[text] = parse(text, default=_DEFAULT_DATE, ignoretz=True, dayfirst=dayfirst)
    return timestamps


def _detect_day_first(texts: Iterable[str]) -> bool | None:
    matches = list(filter(None, map(_NUMERIC_DATE.match, texts)))
    firsts, seconds = ({int(match[group]) for match in matches} for group in (1, 3))
    if not matches or max(seconds) > 12:
        return False
    if max(firsts) > 12 or matches[0][2] == ".":
        return True
    # If either field is constant, both readings put the dates in the same order.
    if len(firsts) == 1 or len(seconds) == 1:
        return len(firsts) > 1
    return None
