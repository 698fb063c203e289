"""Writes files as one transaction, replacing only those that srmdrill wrote and nobody has edited.

A directory's hidden `.srmdrill` subdirectory holds a manifest for each command, with the digest of
each file that the command wrote. New files are staged there, and a transaction is committed by
renaming its journal. If the process is killed after that, the next one finishes the moves.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from pathlib import Path
lazy from hashlib import file_digest

lazy from filelock import FileLock, Timeout

from srmdrill.errors import InputError

METADATA_DIRECTORY_NAME = ".srmdrill"

_OUTSIDE_NAME = re.compile(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)")

# Digests by POSIX path relative to the directory.
type Manifest = dict[str, str]


class FileState(Enum):
    MISSING = auto()
    # The command wrote it, and it has not changed since.
    UNCHANGED = auto()
    MODIFIED = auto()
    # The command did not write it.
    FOREIGN = auto()


class Transaction:
    """From `open_transaction`. A `name` is a POSIX path relative to `directory`."""

    def __init__(self, directory: Path, owner: str) -> None:
        self.directory, self._owner = directory, owner
        self._metadata_directory = directory / METADATA_DIRECTORY_NAME
        # Every file under this is committed, so other processes may write here directly.
        self.staging_directory = self._metadata_directory / "staging"
        self._journal_path = self._metadata_directory / "journal.json"
        self._recover_journal()
        # What `owner` has written here before.
        self.manifest = _read_manifest(directory, owner)
        self._known_digests = set(self.manifest.values())
        self._removed_names: set[str] = set()

    def get_state(self, name: str) -> FileState:
        digest = _compute_digest(self.directory / name)
        if digest is None:
            return FileState.MISSING
        # Not by name, because a file system may ignore its case or normalize it.
        if digest in self._known_digests:
            return FileState.UNCHANGED
        return FileState.MODIFIED if name in self.manifest else FileState.FOREIGN

    def write_file(self, name: str, content: bytes) -> None:
        """The commit is refused if a different file of that name is MODIFIED or FOREIGN."""
        path = self.staging_directory / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise _build_write_error(self.directory / name, error) from error

    def remove_file(self, name: str) -> None:
        """Removes the file at the commit if it is UNCHANGED, unless another is staged for it."""
        self._removed_names.add(name)

    def keep_file(self, name: str) -> None:
        """Cancels `remove_file`, so that the manifest still lists the file."""
        self._removed_names.discard(name)

    def move_file(self, name: str, new_name: str) -> None:
        """Keeps a file in any state as `new_name`, so that `name` can be written."""
        path = self.directory / name
        self.write_file(new_name, path.read_bytes())
        shutil.copymode(path, self.staging_directory / new_name)
        self.adopt_file(name)
        self.remove_file(name)

    def adopt_file(self, name: str) -> None:
        """Treats the file's present content as UNCHANGED. The caller must preserve that content."""
        if digest := _compute_digest(self.directory / name):
            self._known_digests.add(digest)

    def list_staged_names(self) -> list[str]:
        return list_file_names(self.staging_directory)

    def _commit(self) -> None:
        staged = {n: _compute_digest(self.staging_directory / n) for n in self.list_staged_names()}
        manifest = {n: d for n, d in self.manifest.items() if n not in self._removed_names}
        # The files to replace or remove, with the digest that each must still have.
        expected: Manifest = {}
        for name in sorted(staged.keys() | self._removed_names):
            digest = _compute_digest(self.directory / name)
            if digest is None:
                continue
            if digest in self._known_digests or digest == staged.get(name):
                expected[name] = digest
            elif name in staged:
                cause = (
                    "edited since srmdrill wrote it"
                    if name in self.manifest
                    else "already there, and srmdrill has no record of writing it"
                )
                raise InputError(
                    f"{self.directory / name}: {cause}, so nothing was written. "
                    "Move it, or choose another destination."
                )
        for parent in {(self.directory / name).parent for name in (*staged, *expected)}:
            _require_writable_directory(parent)
        manifest |= {name: digest or "" for name, digest in staged.items()}
        journal = {"owner": self._owner, "manifest": manifest, "expected": expected}
        _write_json(self._journal_path, journal)
        with suppress(OSError):  # `_recover_journal` retries, and reports the failure.
            self._apply_journal(self._owner, manifest, expected)

    def _recover_journal(self) -> None:
        """Finishes a committed transaction, and discards any other."""
        journal = _read_json(self._journal_path)
        if isinstance(owner := journal.get("owner"), str) and owner.isalpha():
            # A file may have been replaced already, or edited since the interruption.
            expected = {
                name: digest
                for name, digest in _convert_manifest(journal.get("expected")).items()
                if _compute_digest(self.directory / name) == digest
            }
            for name in self.list_staged_names():
                if name not in expected and os.path.lexists(self.directory / name):
                    (self.staging_directory / name).unlink()
            try:
                self._apply_journal(owner, _convert_manifest(journal.get("manifest")), expected)
            except OSError as error:
                raise InputError(
                    f"{error.filename2 or error.filename}: cannot be replaced ({error.strerror}). "
                    "Close it and run the command again, which first finishes this one."
                ) from error
        shutil.rmtree(self.staging_directory, ignore_errors=True)

    def _apply_journal(self, owner: str, manifest: Manifest, expected: Manifest) -> None:
        for name in expected:
            with suppress(FileNotFoundError):
                shutil.copymode(self.directory / name, self.staging_directory / name)
        for name in expected.keys() - manifest.keys():
            (self.directory / name).unlink()
            with suppress(OSError):
                os.removedirs((self.directory / name).parent)  # Only those that are empty.
        if self.staging_directory.exists():
            _merge_directory(self.staging_directory, self.directory)
        _write_json(self._metadata_directory / f"{owner}.json", manifest)
        self._journal_path.unlink()


@contextmanager
def open_transaction(directory: Path, owner: str) -> Iterator[Transaction]:
    """Commits if the block raises nothing. A replaced file keeps its mode.

    `owner` is the command's name. `directory` is created if it is missing. Raises InputError if it
    cannot be written, another process is writing to it, or the commit would destroy content.
    """
    metadata_directory = directory / METADATA_DIRECTORY_NAME
    _require_writable_directory(metadata_directory)
    new_directories = [p for p in (directory, *directory.parents) if not os.path.exists(p)]
    lock = FileLock(metadata_directory / "lock", blocking=False)
    try:
        metadata_directory.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise InputError(
            f"{directory}: another srmdrill command is writing there. Wait for it to finish."
        ) from error
    except OSError as error:
        raise _build_write_error(directory, error) from error
    try:
        transaction = Transaction(directory, owner)
        try:
            yield transaction
            transaction._commit()
        finally:
            transaction._recover_journal()
    finally:
        is_unused = not any(metadata_directory.glob("*.json"))
        if is_unused:
            with suppress(OSError):  # On Windows, the release removes it.
                os.unlink(lock.lock_file)
        lock.release()
        with suppress(OSError):
            for path in (metadata_directory, *new_directories) if is_unused else ():
                path.rmdir()


def finish_interrupted_transaction(directory: Path) -> None:
    """Call this before reading a directory that a killed command may have been writing."""
    if os.path.exists(directory / METADATA_DIRECTORY_NAME / "journal.json"):
        with open_transaction(directory, "export"):
            pass


def list_unchanged_files(directory: Path, owner: str) -> set[Path]:
    """The files that `owner` wrote in `directory` and nobody has edited, such as blank sheets."""
    manifest = _read_manifest(directory, owner)
    return {directory / n for n, d in manifest.items() if _compute_digest(directory / n) == d}


def list_file_names(directory: Path) -> list[str]:
    """The relative POSIX path of each file under `directory`, except in metadata directories."""
    names = []
    for parent, directory_names, file_names in directory.walk():
        directory_names[:] = [n for n in directory_names if n != METADATA_DIRECTORY_NAME]
        prefix = "" if parent == directory else f"{parent.relative_to(directory).as_posix()}/"
        names += [prefix + name for name in file_names]
    return sorted(names)


def _compute_digest(path: Path) -> str | None:
    """None if nothing is at `path`, and empty for anything but a readable regular file."""
    if not os.path.lexists(path):
        return None
    if path.is_file(follow_symlinks=False):
        with suppress(OSError), path.open("rb", buffering=0) as file:
            return file_digest(file, "sha256").hexdigest()
    return ""


def _merge_directory(source: Path, destination: Path) -> None:
    for path in sorted(source.iterdir()):
        if path.is_dir() and (destination / path.name).is_dir():
            _merge_directory(path, destination / path.name)
        else:
            path.replace(destination / path.name)


def _require_writable_directory(directory: Path) -> None:
    nearest = next(p for p in (directory, *directory.parents) if os.path.lexists(p))
    if not os.path.isdir(nearest):
        raise InputError(
            f"{nearest}: a file is there, where a directory is needed. Choose another name."
        )
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{nearest}: cannot be written (Permission denied), so nothing was.")


def _build_write_error(path: Path, error: OSError) -> InputError:
    return InputError(f"{path}: cannot be written ({error.strerror}), so nothing was.")


def _read_manifest(directory: Path, owner: str) -> Manifest:
    """A damaged manifest reads as empty, which makes every file FOREIGN."""
    return _convert_manifest(_read_json(directory / METADATA_DIRECTORY_NAME / f"{owner}.json"))


def _convert_manifest(entries: object) -> Manifest:
    """Keeps the entries that have a digest and a name inside the directory."""
    return {
        name: digest
        for name, digest in (entries.items() if isinstance(entries, dict) else ())
        if digest and isinstance(digest, str) and not _OUTSIDE_NAME.search(name)
    }


def _read_json(path: Path) -> dict[str, object]:
    with suppress(OSError, ValueError):
        if isinstance(document := json.loads(path.read_bytes()), dict):
            return document
    return {}


def _write_json(path: Path, document: object) -> None:
    temporary_path = path.with_suffix(".tmp")
    temporary_path.write_text(json.dumps(document, indent=0, sort_keys=True), encoding="ascii")
    temporary_path.replace(path)
