"""Reads exam specifications and tutors' own questions."""

import json
import os
from pathlib import Path

from srmdrill.core.conversion import quote_value
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.generation.custom.question import locate_errors
from srmdrill.generation.specification import parse_specification
from srmdrill.resources import PROBLEMS_DIRECTORY
from srmdrill.storage.problem_file import TomlTable, parse_toml
from srmdrill.storage.text_files import read_text

_FORMAT_VERSION = 1
_MAX_FILE_LENGTH = 200_000


def locate_specification(name: str) -> Path:
    """`name` is a path, or a specification that ships with the package."""
    bundled = {
        file.stem: file for file in sorted((PROBLEMS_DIRECTORY / "specifications").glob("*.toml"))
    }
    if path := Path(name) if os.path.isfile(name) else bundled.get(name):
        return path
    raise InputError(f"{name}: no such file. Give a path, or {format_series(bundled, 'or')}.")


def read_document(path: Path) -> TomlTable:
    """Without its `format` key."""
    if len(text := read_text(path)) > _MAX_FILE_LENGTH:
        raise InputError(f"{path}: past the limit of {_MAX_FILE_LENGTH:,} characters.")
    document = parse_toml(text, path)
    if (version := quote_value(document.pop("format", "missing"))) != str(_FORMAT_VERSION):
        raise InputError(
            f"{path}: format is {version}. Start the file with: format = {_FORMAT_VERSION}"
        )
    return document


def read_specification(path: Path) -> str:
    """Returns it as JSON, validated, with its own questions' files included.

    A question's own file is read as a specification of that one question.
    """
    document = read_document(path)
    if "problem" in document:
        raise InputError(
            f"{path}: a problem file, not a specification. Use it with --problems or solve."
        )
    if "stem" in document or "step" in document:
        text = _encode_document({"question": [{"file": str(path), "document": document}]}, path)
        try:
            parse_specification(text)
        except InputError as error:
            raise InputError(str(error).removeprefix("question 1: ")) from error
        return text.replace(json.dumps(str(path)), json.dumps(path.name), 1)
    tables = document.get("question")
    for number, table in enumerate(tables if isinstance(tables, list) else (), 1):
        if isinstance(table, dict) and isinstance(name := table.get("file"), str):
            with locate_errors(f"{path}: question {number}"):
                if not os.path.isfile(path.parent / name):
                    raise InputError(
                        f"file is “{quote_value(name)}”, which is not beside the specification."
                    )
                table["document"] = read_document(path.parent / name)
    text = _encode_document(document, path)
    with locate_errors(str(path)):
        parse_specification(text)
    return text


def _encode_document(document: TomlTable, path: Path) -> str:
    try:
        return json.dumps(document, default=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: a value is too large or too deeply nested.") from error
