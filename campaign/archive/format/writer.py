import hashlib
import zipfile
from collections.abc import Iterable
from datetime import datetime
from importlib.metadata import version
from typing import IO

import msgspec

from campaign.archive.format import records
from campaign.archive.format.manifest import (
    FORMAT,
    LONGEST_LINE,
    MANIFEST,
    ArchiveError,
    Manifest,
    Member,
    path_of,
)
from campaign.archive.format.records import Record


class Writer:
    """Holds one record in memory at a time."""

    def __init__(self, zipped: zipfile.ZipFile, made_at: datetime) -> None:
        self._zipped, self._made_at = zipped, made_at
        self._members: dict[str, Member] = {}

    def write(self, kind: type[Record], campaign: int | None, found: Iterable[Record]) -> None:
        path, digest, count = path_of(kind, campaign), hashlib.sha256(), 0
        with self._open(path) as member:
            for count, record in enumerate(found, 1):
                line = msgspec.json.encode(record) + b"\n"
                if len(line) > LONGEST_LINE:
                    raise ArchiveError(f"Line {count} of {path} would be longer than an archive allows.")
                digest.update(line)
                member.write(line)
        self._members[path] = Member(records=count, sha256=digest.hexdigest())

    def finish(self, campaigns: list[str]) -> Manifest:
        manifest = Manifest(
            format=FORMAT,
            version=records.VERSION,
            made_at=self._made_at,
            made_by=f"Vedette {version('vedette')}",
            campaigns=campaigns,
            members=self._members,
        )
        with self._open(MANIFEST) as member:
            member.write(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
        return manifest

    def _open(self, path: str) -> IO[bytes]:
        info = zipfile.ZipInfo(path, self._made_at.timetuple()[:6])
        info.compress_type, info.external_attr = self._zipped.compression, 0o600 << 16
        return self._zipped.open(info, "w", force_zip64=True)  # its size is not known yet
