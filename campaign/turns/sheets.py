"""Each seat's sheet: the journal holds it, and a table caches it."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from campaign.journal.chain import append
from campaign.journal.reading import entries, events_of
from campaign.roster.models import Seat
from campaign.turns.events import SERVICE_CODEC, SheetSubmitted, TurnReopened
from campaign.turns.models import Opening, Sheet
from campaign.turns.referee_events.undoing import SheetsUnlocked
from rules.kernel.events import Event, tag_of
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
    found = entries(opening.campaign.stream_id, after=opening.sequence - 1, until=end_of(opening))
    tags = tag_of(SheetSubmitted), tag_of(TurnReopened), tag_of(SheetsUnlocked)
    for event in events_of(found.filter(tag__in=tags), SERVICE_CODEC):
        apply_to_sheets(sheets, event)
    return sheets


def end_of(opening: Opening) -> int | None:
    """Its last sequence, short of any annulment that ended it. None for the campaign's latest opening."""
    following = opening.campaign.openings.filter(sequence__gt=opening.sequence).order_by("sequence").first()
    if following is None:
        return None
    return following.sequence - (2 if following.is_reopened else 1)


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


def apply_to_sheets(sheets: dict[SeatId, Sheet], event: Event) -> None:
    if isinstance(event, SheetSubmitted):
        apply_submission(sheets[event.seat], event)
    elif isinstance(event, SheetsUnlocked):
        apply_unlocking(sheets, event)
    elif isinstance(event, TurnReopened):
        for kept in event.sheets:
            sheet = sheets[kept.seat]
            sheet.lines, sheet.is_ready = list(kept.lines), kept.is_ready
            sheet.revision, sheet.ordered_at = kept.revision, kept.ordered_at


def apply_unlocking(sheets: dict[SeatId, Sheet], unlocked: SheetsUnlocked) -> None:
    """The turn must wait for those who may now act, and neither an early close nor grace for those who may not."""
    for seat in unlocked.seats:
        sheets[seat].is_ready = False
    for seat in unlocked.still_locked:
        sheets[seat].is_ready, sheets[seat].ordered_at = True, sheets[seat].ordered_at or unlocked.deadline


def apply_submission(sheet: Sheet, submission: SheetSubmitted) -> None:
    sheet.lines, sheet.is_ready = list(submission.lines), submission.is_ready
    sheet.revision += 1
    if sheet.ordered_at is None and (sheet.lines or sheet.is_ready):
        sheet.ordered_at = submission.received_at
