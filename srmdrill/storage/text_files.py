"""Reads users' files."""

import re
from pathlib import Path

lazy import charset_normalizer

from srmdrill.errors import InputError

MAX_FILE_MEGABYTES = 100
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Other code pages read as Windows-1252 give a symbol inside a word, or a word of accented letters.
# Damaged UTF-8 gives its byte order mark as three characters.
_MOJIBAKE = re.compile(r"[£¥¯¿][a-zà-ÿ]{2}|[a-zA-Z][³¹¿][a-zà-ÿ]|[À-ÿ]{4}|[ƒ†‡ˆ‰][A-zÀ-ÿ]|^ï»¿")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    check_file_size(len(data), path)
    return data


def check_file_size(byte_count: int, path: Path) -> None:
    if byte_count > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_MEGABYTES} MB. Split it up.")


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), path)


def decode_text(data: bytes, path: Path) -> str:
    """`path` names the source of `data` in the error message."""
    # With no chunk to judge as language, the match is the first encoding in which `data` is valid.
    matches = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    if (match := matches.best()) is not None:
        text = str(match)
        if "\0" not in text and not (match.encoding == "cp1252" and _MOJIBAKE.search(text)):
            return text
    raise InputError(f"{path}: not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text.")
