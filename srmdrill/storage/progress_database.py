"""Opens the progress database. A file that is damaged or newer is never modified."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

lazy from platformdirs import user_data_path

from srmdrill.errors import InputError
from srmdrill.storage.progress_schema import APPLICATION_ID, SCHEMA_VERSION, upgrade_schema

BUSY_TIMEOUT_SECONDS = 15.0


class ProgressError(InputError):
    """The progress database cannot be read or written."""


def get_progress_path() -> Path:
    home = os.environ.get("SRMDRILL_HOME")
    directory = Path(home).expanduser() if home else user_data_path("srmdrill", appauthor=False)
    return directory / "progress.sqlite3"


def open_database(path: Path | None) -> sqlite3.Connection:
    """Creates or migrates the schema. If `path` is None, the database is in memory."""
    with translate_errors(path):
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            # SQLite takes any one-byte file for an empty database. On macOS FAT volumes it
            # writes this byte to a new file itself.
            if path.is_file() and path.stat().st_size == 1 and path.read_bytes() != b"S":
                raise sqlite3.DatabaseError("file is not a database")
        connection = sqlite3.connect(
            path or ":memory:", timeout=BUSY_TIMEOUT_SECONDS, isolation_level=None
        )
        try:
            _prepare_database(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def _prepare_database(connection: sqlite3.Connection, path: Path | None) -> None:
    if _read_version(connection, path) < SCHEMA_VERSION:
        with hold_transaction(connection):
            check_integrity(connection)
            # Another process may have upgraded it while this one waited for the lock.
            upgrade_schema(connection, _read_version(connection, path))
    check_integrity(connection, "skills")
    check_integrity(connection, "open_misconceptions")
    # With a write-ahead log, a reader does not block a commit. If another process prevents the
    # change, the next one to open the file makes it.
    _try_statement(connection, "PRAGMA journal_mode = WAL")


def _read_version(connection: sqlite3.Connection, path: Path | None) -> int:
    version, application_id, object_count = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if (version or object_count) and (application_id != APPLICATION_ID or version < 1):
        raise sqlite3.DatabaseError("it is not a progress file")
    if version > SCHEMA_VERSION:
        raise ProgressError(
            f"{path} is from a newer srmdrill, and has been left as it is. "
            "Upgrade srmdrill, or set SRMDRILL_HOME to another directory."
        )
    return int(version)


def check_integrity(connection: sqlite3.Connection, table_name: str = "") -> None:
    """Checks one table or, by default, the whole file."""
    (report,) = connection.execute(f"PRAGMA quick_check({table_name or 1})").fetchall()[0]
    if report != "ok":
        raise sqlite3.DatabaseError(report.splitlines()[-1])


def _try_statement(connection: sqlite3.Connection, statement: str) -> bool:
    """False if another connection holds a conflicting lock."""
    try:
        connection.execute(statement).fetchall()
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        return False
    return True


@contextmanager
def hold_transaction(connection: sqlite3.Connection) -> Iterator[None]:
    # Taking the write lock first makes other processes wait instead of failing.
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


class RowSelector:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self._connection, self._path = connection, path

    def select_rows[T](
        self, decode: Callable[[sqlite3.Row], T], query: str, *values: object
    ) -> list[T]:
        """Raises ProgressError if the query fails, or `decode` rejects a row."""
        with translate_errors(self._path):
            return list(map(decode, self._connection.execute(query, values).fetchall()))


def acquire_exam_lock(path: Path) -> sqlite3.Connection:
    """A shared lock, held until the connection is closed or the process ends, however it ends."""
    lock_path = path.with_suffix(".lock")
    with translate_errors(lock_path):
        lock = sqlite3.connect(lock_path, timeout=BUSY_TIMEOUT_SECONDS, isolation_level=None)
        try:
            lock.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        except BaseException:
            lock.close()
            raise
    return lock


@contextmanager
def try_excluding_exams(path: Path) -> Iterator[bool]:
    """Yields False if an exam is running. Otherwise no exam can start until the block ends."""
    lock_path = path.with_suffix(".lock")
    with (
        translate_errors(lock_path),
        closing(sqlite3.connect(lock_path, timeout=0, isolation_level=None)) as lock,
    ):
        yield _try_statement(lock, "BEGIN EXCLUSIVE")


@contextmanager
def translate_errors(path: Path | None) -> Iterator[None]:
    """Raises ProgressError, with the path, the cause and the correction."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise ProgressError(f"{path} {_describe_error(error)}") from error
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        cause = f"a stored value is invalid: {error}"
        raise ProgressError(f"{path} {_describe_damage(cause)}") from error


def _describe_error(error: OSError | sqlite3.Error) -> str:
    # An extended code, such as SQLITE_IOERR_WRITE, starts with its primary code.
    code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
    if code == "BUSY":
        return "is locked by another program. Close that program, and try again."
    if code == "FULL":
        return "cannot be written, because the disk is full. Free some space."
    if code == "IOERR":
        return f"cannot be read or written ({error}). Check the disk."
    if isinstance(error, OSError) or code in ("CANTOPEN", "READONLY", "PERM"):
        return (
            f"cannot be written ({getattr(error, 'strerror', error)}). "
            "Check its permissions, or set SRMDRILL_HOME to a writable directory."
        )
    return _describe_damage(str(error))


def _describe_damage(cause: str) -> str:
    return (
        f"is damaged ({cause}), and has been left as it is. "
        "Restore a backup, or move the file away to start again."
    )
