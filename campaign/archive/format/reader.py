"""Reading a file that may be cut, altered, or made to do harm. Nothing is ever unpacked to disk."""

import hashlib
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from campaign.archive import backup_files
from campaign.archive.format import records
from campaign.archive.format.manifest import (
    FORMAT,
    LONGEST_LINE,
    MANIFEST,
    ArchiveError,
    Manifest,
    most_unpacked,
    path_of,
    paths_in,
)
from campaign.archive.format.records import Record

R = TypeVar("R", bound=Record)

_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_BAD_JSON = (msgspec.DecodeError, ValueError, RecursionError)
_NO_ARCHIVE = "It is not a Vedette archive"


class _Label(msgspec.Struct):
    """What the manifest of every version will have."""

    format: str
    version: int


@contextmanager
def open_archive(path: Path) -> Iterator["Reader"]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise ArchiveError(f"It cannot be read: {error.strerror}.") from None
    with file:
        yield Reader(file)


def is_archive(path: Path) -> bool:
    """Of any version."""
    try:
        with zipfile.ZipFile(path) as zipped, zipped.open(MANIFEST) as member:
            return FORMAT.encode() in member.read(1000)
    except (*_BROKEN_ZIP, KeyError):
        return False


class Reader:
    """Making one checks the whole file against its manifest. Raises ArchiveError."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zipped = _open_zip(file)
        self.manifest = self._read_manifest()
        self._check_names()
        for path in self.manifest.members:
            for _line in self._lines(path):
                pass

    def read(self, kind: type[R], campaign: int | None = None) -> Iterator[R]:
        path, version, decoder = path_of(kind, campaign), self.manifest.version, msgspec.json.Decoder(kind)
        if version < kind.since:
            return
        for number, line in enumerate(self._lines(path), 1):
            try:
                record = decoder.decode(line) if version == records.VERSION else _upcast(kind, line, version)
            except (*_BAD_JSON, LookupError) as error:
                raise ArchiveError(f"Line {number} of {path} is not valid: {error}.") from None
            yield record

    def _read_manifest(self) -> Manifest:
        if MANIFEST not in self._zipped.namelist():
            raise ArchiveError(f"{_NO_ARCHIVE}: it is a zip file with no {MANIFEST}.")
        with self._open(MANIFEST) as member:
            text = member.read(LONGEST_LINE)
        try:
            label = msgspec.json.decode(text, type=_Label)
            if label.format == backup_files.FORMAT:
                raise ArchiveError("It is a backup of a whole site. To put that back, use `vedette restore`.")
            if label.format != FORMAT or label.version < 1:
                raise ArchiveError(f"{_NO_ARCHIVE}: its {MANIFEST} is of another format.")
            if label.version > records.VERSION:
                raise ArchiveError(
                    f"It comes from a newer Vedette: its format is version {label.version}, "
                    f"and this one reads up to version {records.VERSION}. Upgrade, and import it again."
                )
            return msgspec.json.decode(text, type=Manifest)
        except _BAD_JSON as error:
            raise ArchiveError(f"Its {MANIFEST} is not that of a Vedette archive: {error}.") from None

    def _check_names(self) -> None:
        names, listed, due = Counter(self._zipped.namelist()), set(self.manifest.members), paths_in(self.manifest)
        for name in sorted({*names, *listed} - due - {MANIFEST}):
            raise ArchiveError(f"It holds {name[:100]!r}, which is no part of an archive.")
        for name in sorted(due - (listed & set(names))):
            raise ArchiveError(f"It is incomplete: {name} is missing.")
        for name in (name for name, count in names.items() if count > 1):
            raise ArchiveError(f"It holds {name} twice.")

    def _lines(self, path: str) -> Iterator[bytes]:
        listed, digest, count = self.manifest.members[path], hashlib.sha256(), 0
        with self._open(path) as member:
            while line := member.readline(LONGEST_LINE + 1):
                count += 1
                if len(line) > LONGEST_LINE:
                    raise ArchiveError(f"Line {count} of {path} is longer than an archive allows.")
                digest.update(line)
                yield line
        if count != listed.records:
            raise ArchiveError(f"It was cut or altered: {path} has {count:,} records, and not {listed.records:,}.")
        if digest.hexdigest() != listed.sha256:
            raise ArchiveError(f"It was altered: {path} does not match its checksum.")

    @contextmanager
    def _open(self, path: str) -> Iterator[IO[bytes]]:
        try:
            with self._zipped.open(path) as member:
                yield member
        except _BROKEN_ZIP as error:
            raise ArchiveError(f"It is damaged: {path} cannot be unpacked ({error}).") from None


def _open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    starts_well = file.read(2) == b"PK"
    try:
        zipped = zipfile.ZipFile(file)
    except _BROKEN_ZIP:
        cut = "It was cut short or damaged: its table of contents cannot be read. Copy or download it again."
        raise ArchiveError(cut if starts_well else f"{_NO_ARCHIVE}: it is not a zip file.") from None
    # zipfile stops at a member's declared size, but bounds its memory only for these two methods.
    if any(info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in zipped.infolist()):
        raise ArchiveError(f"{_NO_ARCHIVE}: it is compressed by another method than deflate.")
    size, unpacked = file.seek(0, 2), sum(info.file_size for info in zipped.infolist())
    if unpacked > most_unpacked(size):
        raise ArchiveError(f"Its {size:,} bytes would unpack to {unpacked:,}, which no true archive does.")
    return zipped


def _upcast(kind: type[R], line: bytes, version: int) -> R:
    fields = msgspec.json.decode(line, type=dict)
    for older in range(version, records.VERSION):
        fields = records.UPCASTS[older](kind.member, fields)
    return msgspec.convert(fields, kind)
