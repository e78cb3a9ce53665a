"""Each seat's sheet: the journal holds it, and a table caches it."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from campaign.journal.chain import append
from campaign.journal.reading import entries, events_of
from campaign.roster.models import Seat
from campaign.turns.events import SERVICE_CODEC, SheetSubmitted
from campaign.turns.models import Opening, Sheet
from rules.kernel.events import tag_of
from rules.kernel.seats import SeatId

CACHED_FIELDS = ["lines", "is_ready", "revision", "ordered_at"]


def sheets_of(opening: Opening) -> dict[SeatId, Sheet]:
    """Every seat's sheet. An opening starts with a row for each, so a missing row is a lost one, not a silent seat."""
    cached = {sheet.seat.code: sheet for sheet in opening.sheets.select_related("seat")}
    return cached if len(cached) == opening.campaign.seats.count() else sheets_from_journal(opening)


def sheet_of(opening: Opening, seat: Seat) -> Sheet:
    return opening.sheets.filter(seat=seat).first() or sheets_from_journal(opening)[seat.code]


def blank_sheets(opening: Opening) -> dict[SeatId, Sheet]:
    return {seat.code: Sheet(opening=opening, seat=seat) for seat in opening.campaign.seats.all()}


def sheets_from_journal(opening: Opening) -> dict[SeatId, Sheet]:
    sheets = blank_sheets(opening)
    later = opening.campaign.openings.filter(sequence__gt=opening.sequence).order_by("sequence")
    until = later.values_list("sequence", flat=True).first()
    found = entries(opening.campaign.stream_id, after=opening.sequence, until=until).filter(tag=tag_of(SheetSubmitted))
    for event in events_of(found, SERVICE_CODEC):
        if isinstance(event, SheetSubmitted):
            apply_submission(sheets[event.seat], event)
    return sheets


def submission_of(sheet: Sheet, lines: Sequence[str], at: datetime, *, is_ready: bool = False) -> SheetSubmitted:
    """By the seat's holder."""
    seat = sheet.seat
    return SheetSubmitted(
        opening=sheet.opening_id,
        seat=seat.code,
        author=seat.holder_id,
        received_at=at,
        lines=tuple(lines),
        is_ready=is_ready,
    )


def record_sheets(opening: Opening, sheets: dict[SeatId, Sheet], submissions: Sequence[SheetSubmitted]) -> None:
    """Journals the submissions, and brings `sheets` and the cache up to date with them."""
    append(opening.campaign.stream_id, submissions)
    for submission in submissions:
        apply_submission(sheets[submission.seat], submission)
    changed = {submission.seat for submission in submissions}
    cache_sheets(sheet for code, sheet in sheets.items() if code in changed or sheet.pk is None)


def cache_sheets(sheets: Iterable[Sheet]) -> None:
    rows = list(sheets)
    for row in rows:
        row.pk = None  # so that the only key that can clash is the one named below
    Sheet.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["opening", "seat"], update_fields=CACHED_FIELDS
    )


def apply_submission(sheet: Sheet, submission: SheetSubmitted) -> None:
    sheet.lines, sheet.is_ready = list(submission.lines), submission.is_ready
    sheet.revision += 1
    if sheet.ordered_at is None and (sheet.lines or sheet.is_ready):
        sheet.ordered_at = submission.received_at
