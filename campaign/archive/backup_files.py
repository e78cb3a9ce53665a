"""The file that a backup is: a zip with a manifest, whose last 64 bytes are the SHA-256 of all before them."""

import hashlib
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO

import msgspec

FORMAT, VERSION = "vedette-backup", 1
DATABASE, KEY, SETTINGS = "vedette.sqlite3", "secret-key", "settings.env"
UNFINISHED = "restore-unfinished"  # stands in VEDETTE_HOME while that holds some old files and some new
MANIFEST = "manifest.json"
_SEAL = 64  # bytes
_CHUNK = 1 << 20


class BackupError(Exception):
    """The text says why, in English."""


class _Heading(msgspec.Struct, frozen=True):
    """What the manifests of all versions share."""

    format: str
    version: int
    release: str


class Member(msgspec.Struct, frozen=True):
    size: int
    sha256: str


class Manifest(_Heading, frozen=True):
    made_at: datetime
    files: dict[str, Member]


def pack(files: Mapping[str, Path], made_at: datetime, out: IO[bytes]) -> None:
    """`out` is empty, and can be read too."""
    members = {}
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in files.items():
            with path.open("rb") as source, archive.open(name, "w", force_zip64=True) as packed:
                members[name] = _copy(source, packed)
        manifest = Manifest(FORMAT, VERSION, version("vedette"), made_at, members)
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        archive.comment = bytes(_SEAL)
    seal = _seal_of(out)
    out.write(seal)


def check(path: Path, *, unpack_into: Path | None = None) -> Manifest:
    """Reads every byte."""
    with _opened(path) as (file, archive):
        manifest = _manifest_of(path, archive)
        if _seal_of(file) != file.read():
            raise _damaged(path)
        for name, promised in manifest.files.items():
            with archive.open(name) as packed, private(unpack_into / name if unpack_into else os.devnull) as out:
                if _copy(packed, out) != promised:
                    raise _damaged(path)
    return manifest


def is_backup(path: Path) -> bool:
    try:
        with _opened(path) as (_file, archive):
            _manifest_of(path, archive)
    except BackupError:
        return False
    return True


def private(path: Path | str) -> IO[bytes]:
    """Opens it empty, for its owner alone."""
    return open(path, "w+b", opener=lambda name, flags: os.open(name, flags, 0o600))


def sync(path: Path) -> None:
    """A file's bytes, or a folder's names."""
    if os.name == "posix" or path.is_file():
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[IO[bytes], zipfile.ZipFile]]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupError(f"{path} cannot be read: {error.strerror}.") from None
    with file:
        if file.read(2) != b"PK":
            raise _foreign(path)
        try:
            with zipfile.ZipFile(file) as archive:
                yield file, archive
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, msgspec.DecodeError):
            raise _damaged(path) from None


def _manifest_of(path: Path, archive: zipfile.ZipFile) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise _foreign(path)
    try:
        with archive.open(MANIFEST) as packed:
            text = packed.read(_CHUNK)
    except OSError:  # an offset that leads nowhere
        raise _damaged(path) from None
    if msgspec.json.decode(text, type=dict).get("format") != FORMAT:
        raise _foreign(path)
    if (heading := msgspec.json.decode(text, type=_Heading)).version > VERSION:
        raise newer(path, heading.release)
    manifest = msgspec.json.decode(text, type=Manifest)
    if not {DATABASE, KEY} <= manifest.files.keys() <= {DATABASE, KEY, SETTINGS} or not manifest.made_at.tzinfo:
        raise _damaged(path)
    return manifest


def _copy(source: IO[bytes], out: IO[bytes]) -> Member:
    digest, size = hashlib.sha256(), 0
    while chunk := source.read(_CHUNK):
        digest.update(chunk)
        size += out.write(chunk)
    return Member(size, digest.hexdigest())


def _seal_of(file: IO[bytes]) -> bytes:
    """Leaves the file where its seal starts."""
    digest, left = hashlib.sha256(), file.seek(0, os.SEEK_END) - _SEAL
    file.seek(0)
    while left > 0 and (chunk := file.read(min(left, _CHUNK))):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()


def newer(path: Path, release: str) -> BackupError:
    return BackupError(f"{path} was made by a newer Vedette, release {release}. Upgrade this one first.")


def _damaged(path: Path) -> BackupError:
    return BackupError(f"{path} has been cut short or altered since it was made.")


def _foreign(path: Path) -> BackupError:
    return BackupError(f"{path} is not a Vedette backup. For one campaign's archive, use `vedette campaign import`.")
