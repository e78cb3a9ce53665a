"""Writing campaigns to an archive, as they stood at one instant, while play goes on."""

import os
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone

from campaign.archive.campaigns import Packing
from campaign.archive.format import records
from campaign.archive.format.manifest import ArchiveError, Manifest, most_unpacked
from campaign.archive.format.reader import is_archive
from campaign.archive.format.writer import Writer
from campaign.archive.people import pack_people
from campaign.archive.post import PackingPost
from campaign.roster.models import Campaign

Progress = Callable[[int, int], object]


def export_campaigns(ids: Sequence[int], path: Path, on_progress: Progress = lambda done, total: None) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it. Raises ArchiveError."""
    try:
        if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or is_archive(path))):
            raise ArchiveError("It exists and is not an archive, so it was left alone. Choose another name.")
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".vedette-", suffix=".part")
        try:
            with os.fdopen(handle, "w+b") as file:
                manifest = write_archive(ids, file, on_progress)
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise ArchiveError(f"It cannot be written: {error.strerror}.") from None
    return manifest


def write_archive(
    ids: Sequence[int], file: IO[bytes], on_progress: Progress = lambda done, total: None, *, with_tokens: bool = True
) -> Manifest:
    for method in zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED:
        file.seek(0)
        file.truncate()
        with _one_instant(), zipfile.ZipFile(file, "w", method) as zipped:
            manifest = _write(ids, Writer(zipped, timezone.now()), on_progress, with_tokens)
            unpacked = sum(info.file_size for info in zipped.infolist())
        # Otherwise a player could, with large and empty mails, have the archive taken for a zip bomb.
        if unpacked <= most_unpacked(file.tell()):
            break
    return manifest


def _write(ids: Sequence[int], writer: Writer, on_progress: Progress, with_tokens: bool) -> Manifest:
    campaigns = [Campaign.objects.select_related("stream").get(id=id) for id in ids]
    for child in (each for each in campaigns if each.parent):
        raise ArchiveError(f"{child} is a battle of {child.parent}, and travels only with it. Export {child.parent}.")
    campaigns += Campaign.objects.select_related("stream").filter(parent__in=ids).order_by("id")
    named: set[UUID] = set()
    for number, campaign in enumerate(campaigns, 1):
        packing = Packing(campaign, named)
        post = PackingPost(packing, with_tokens=with_tokens)
        writer.write(records.Campaign, number, packing.settings())
        writer.write(records.Event, number, _counted(packing.journal(), campaign.stream.length, on_progress))
        writer.write(records.Seat, number, packing.seats())
        writer.write(records.Latecomer, number, packing.latecomers())
        writer.write(records.Offer, number, packing.offers())
        writer.write(records.Opening, number, packing.openings())
        writer.write(records.MailOut, number, post.mail_out())
        writer.write(records.MailIn, number, post.mail_in())
        writer.write(records.Receipt, number, post.receipts())
    writer.write(records.Person, None, pack_people(named))
    return writer.finish([campaign.slug for campaign in campaigns])


def _counted(events: Iterator[records.Event], total: int, on_progress: Progress) -> Iterator[records.Event]:
    for event in events:
        yield event
        on_progress(event.sequence, total)


@contextmanager
def _one_instant() -> Iterator[None]:
    """A transaction that sees one state of the database, and makes no writer wait."""
    if connection.in_atomic_block:  # the caller has chosen its own
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take SQLite's one write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
