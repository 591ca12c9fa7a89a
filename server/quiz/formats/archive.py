"""Zip files from strangers: read in memory, within limits, and never by a path that leaves them."""

import zipfile
import zlib
from io import BytesIO

MAX_ENTRIES = 30_000
MAX_UNPACKED = 300 * 2**20

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_DAMAGED = "The zip file is damaged or incomplete. Download or export it again."


class BadFile(ValueError):
    """A file that cannot be read at all. The message is for its owner."""

    def __init__(self, reason: str, where: str = "") -> None:
        super().__init__(reason)
        self.where = where


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """The files in a zip, without folders, hidden files and what macOS adds. Raises BadFile."""

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(BytesIO(data))
        except _DAMAGE as error:
            raise BadFile(_DAMAGED) from error
        entries = self._zip.infolist()
        if len(entries) > MAX_ENTRIES:
            raise BadFile(f"The zip file holds more than {MAX_ENTRIES:,} files.")
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED:
            raise BadFile(f"The file unpacks to more than {MAX_UNPACKED // 2**20} MB.")
        self._entries: dict[str, zipfile.ZipInfo] = {}
        for entry in entries:
            name = entry.filename.replace("\\", "/")
            parts = [part for part in name.split("/") if part not in ("", ".")]
            if ".." in parts or name.startswith("/") or name[1:3] == ":/":
                raise BadFile(f"The zip file names a place outside itself: {name[:100]}")
            if entry.flag_bits & 1:
                raise BadFile("The zip file has a password. Save it without one.")
            # Python puts no bound on what one step of bzip2 or LZMA may unpack.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadFile("The zip file uses an unusual compression. Zip it again with default settings.")
            if parts and not name.endswith("/") and "__MACOSX" not in parts and not parts[-1].startswith("."):
                self._entries["/".join(parts)] = entry

    @property
    def names(self) -> list[str]:
        return list(self._entries)

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def read(self, name: str, size: int | None = None) -> bytes:
        """The file's bytes, or its first `size`. Never more than the zip says that it holds."""
        entry = self._entries[name]
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1 if size is None else size)
        except _DAMAGE as error:
            raise BadFile(_DAMAGED, name) from error

    def verify(self) -> None:
        """Checks the stated sizes, before the zip goes to a library that trusts them."""
        for entry in self._zip.infolist():
            try:
                with self._zip.open(entry) as file:
                    while file.read(2**20):
                        pass
            except _DAMAGE as error:
                raise BadFile(_DAMAGED, entry.filename) from error
