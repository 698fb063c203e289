"""Reads the members of a zip archive in memory. Nothing is extracted to disk."""

import io
import lzma
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from srmdrill.errors import InputError
from srmdrill.storage.text_files import check_file_size

# RuntimeError covers a password and an unsupported compression method.
ARCHIVE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


class Archive:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """`data` is the content of an archive that is itself a member of one."""
        self._path = path
        try:
            self._zip_file = zipfile.ZipFile(path if data is None else io.BytesIO(data))
        except ARCHIVE_ERRORS as error:
            raise InputError(f"{path}: cannot be opened as a zip archive ({error}).") from error

    def close(self) -> None:
        self._zip_file.close()

    def list_members(self) -> list[tuple[Path, zipfile.ZipInfo]]:
        """Each file, with a path below the archive's own path."""
        members = [member for member in self._zip_file.infolist() if not member.is_dir()]
        return sorted(((self._build_path(m), m) for m in members), key=lambda pair: pair[0])

    def read_member(self, member: zipfile.ZipInfo) -> bytes:
        path = self._build_path(member)
        check_file_size(member.file_size, path)
        try:
            with self._zip_file.open(member) as file:
                return file.read(member.file_size)
        except ARCHIVE_ERRORS as error:
            raise InputError(f"{path}: cannot be unpacked ({error}).") from error

    def _build_path(self, member: zipfile.ZipInfo) -> Path:
        parts = PurePosixPath(member.filename.replace("\\", "/")).parts
        return self._path.joinpath(*(part for part in parts if part.strip("/.")))
