"""Replaces the normalized text in an error message with the text that the student typed."""

import re
from bisect import bisect_left

from srmdrill.parsing.normalization import normalize_text
from srmdrill.parsing.result import EXCERPT_PATTERN, ParseError

_MAX_EXCERPT_LENGTH = 30
# Bounds the cost of normalizing the response again at each step of a binary search.
_MAX_SEARCH_LENGTH = 300


def format_error(error: ParseError, response: str) -> str:
    """An excerpt that has no source in `response` is replaced by all of `response`."""
    response = " ".join(response.split())
    message = re.sub(
        EXCERPT_PATTERN,
        lambda match: _quote_excerpt(_find_source(match[1], response) or response),
        str(error),
    )
    if not (prefix := _find_source(error.parsed_prefix, response)):
        return message
    if len(prefix) > _MAX_EXCERPT_LENGTH:
        prefix = f"…{prefix[1 - _MAX_EXCERPT_LENGTH :]}"
    return f"After {_quote_excerpt(prefix)}, {message[0].lower()}{message[1:]}"


def _find_source(excerpt: str, response: str) -> str:
    """The substring of `response` that was normalized to `excerpt`, or an empty string."""
    if not excerpt:
        return ""
    if match := re.search(rf"(?i)(?<![a-z]){re.escape(excerpt)}(?![a-z])", response):
        return match[0]
    words = response[:_MAX_SEARCH_LENGTH].split()

    def contains_excerpt(start: int, end: int) -> bool:
        return excerpt in normalize_text(" ".join(words[start:end]))

    end = bisect_left(range(len(words) + 1), True, key=lambda end: contains_excerpt(0, end))
    start = bisect_left(range(1, end), True, key=lambda start: not contains_excerpt(start, end))
    return " ".join(words[start:end]) if end <= len(words) else ""


def _quote_excerpt(text: str) -> str:
    excerpt = "".join(filter(str.isprintable, text[:_MAX_EXCERPT_LENGTH]))
    return f"“{excerpt}{'…' * (len(text) > _MAX_EXCERPT_LENGTH)}”"
