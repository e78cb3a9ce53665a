"""An archive's table of contents, and the limits that its writer and its reader share."""

from typing import Annotated

from msgspec import Meta

from campaign.archive.format import records
from campaign.archive.format.records import Hex, Moment, Part, Record, Whole

FORMAT = "vedette-archive"
MANIFEST = "manifest.json"
LONGEST_LINE = 32 * 2**20  # bytes. The largest mail that we take is 14 MB in base64.


class ArchiveError(Exception):
    """The text says why an archive was not written, or not imported."""


class Member(Part, frozen=True, kw_only=True):
    records: Whole
    sha256: Hex


class Manifest(Part, frozen=True, kw_only=True):
    format: str
    version: int
    made_at: Moment
    made_by: str
    campaigns: Annotated[list[str], Meta(min_length=1, max_length=10_000)]  # their names: the first is in campaigns/1/
    members: dict[str, Member]


def path_of(kind: type[Record], campaign: int | None = None) -> str:
    return f"{kind.member}.jsonl" if campaign is None else f"campaigns/{campaign}/{kind.member}.jsonl"


def paths_in(manifest: Manifest) -> set[str]:
    """Those that an archive of its version and its number of campaigns must have."""
    kinds = [kind for kind in records.OF_A_CAMPAIGN if kind.since <= manifest.version]
    numbers = range(1, len(manifest.campaigns) + 1)
    return {path_of(records.Person), *(path_of(kind, number) for number in numbers for kind in kinds)}


def most_unpacked(size: int) -> int:
    """What a file of that size may unpack to. Beyond it, it would be a way to fill the reader's disk."""
    return 16 * 2**20 + 100 * size
