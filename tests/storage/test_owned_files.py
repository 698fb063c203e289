import json
import stat
from pathlib import Path
from unittest.mock import patch

import pytest

from srmdrill.errors import InputError
from srmdrill.storage.owned_files import (
    finish_interrupted_transaction,
    list_unchanged_files,
    open_transaction,
)
from tests.support import write_file

DIRECTORY = Path("out")


def write_files(content):
    with open_transaction(DIRECTORY, "export") as transaction:
        for name in "abc":
            transaction.write_file(name, content)


def read_files():
    return [(DIRECTORY / name).read_bytes() for name in "abc"]


def test_a_replaced_file_keeps_its_mode():
    path = DIRECTORY / "a"
    write_files(b"old")
    assert path.stat().st_mode == write_file("plain", "").stat().st_mode
    path.chmod(0o600)
    write_files(b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)
    assert list_unchanged_files(DIRECTORY, "export") == {DIRECTORY / name for name in "abc"}
    assert list_unchanged_files(DIRECTORY, "grade") == set()


def test_one_edited_file_stops_the_whole_transaction():
    write_files(b"old")
    write_file("out/c", "edited")
    with pytest.raises(InputError, match="c: edited since"):
        write_files(b"new")
    assert read_files() == [b"old", b"old", b"edited"]


@pytest.mark.parametrize("manifest", ["", "[1]", '{"a": 1}'])
def test_with_a_damaged_manifest_nothing_is_replaced(manifest):
    write_files(b"old")
    write_file("out/.srmdrill/export.json", manifest)
    with pytest.raises(InputError, match="no record of writing it"):
        write_files(b"new")
    assert read_files() == [b"old"] * 3


def test_recovery_finishes_the_moves_and_keeps_a_later_edit():
    write_files(b"old")
    replace = Path.replace

    def replace_unless_open(source, destination):
        if destination.name == "b":
            raise PermissionError(13, "Permission denied", str(source), None, str(destination))
        return replace(source, destination)

    with (
        patch.object(Path, "replace", replace_unless_open),
        pytest.raises(InputError, match="out/b: cannot be replaced"),
    ):
        write_files(b"new")
    write_file("out/c", "edited")
    finish_interrupted_transaction(DIRECTORY)
    assert read_files() == [b"new", b"new", b"edited"]


def test_a_journal_affects_only_its_own_directory():
    write_files(b"old")
    digest = json.loads(Path("out/.srmdrill/export.json").read_bytes())["a"]
    journal = {"owner": "export", "manifest": {}, "expected": {"../a": digest}}
    write_file("out/returned/.srmdrill/journal.json", json.dumps(journal))
    finish_interrupted_transaction(DIRECTORY / "returned")
    assert read_files() == [b"old"] * 3
