"""The result of parsing a response."""

from typing import NamedTuple

from srmdrill.core.response_types import Value

EXCERPT_PATTERN = "\x02(.*?)\x03"


def mark_excerpt(text: str) -> str:
    """Delimits normalized `text` in a message, for `excerpts.format_error` to replace."""
    return f"\x02{text}\x03"


class ParseError(Exception):
    """A response has no single reading of the expected type."""

    def __init__(self, message: str, parsed_prefix: str = "") -> None:
        """`parsed_prefix` is the normalized text before a syntax error."""
        super().__init__(message)
        self.parsed_prefix = parsed_prefix


class ParseResult(NamedTuple):
    """A value, or else the reason why there is none. Every number in a value is a Rational."""

    value: Value | None = None
    # For each number, whether it was one decimal numeral, and so may have been rounded.
    decimal_flags: tuple[bool, ...] = ()
    error: str = ""
