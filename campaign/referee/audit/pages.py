"""The log, a page at a time, newest first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from django.db.models import Q, QuerySet

from campaign.journal.models import Entry
from campaign.journal.reading import entries, records_of
from campaign.referee.audit.kinds import of_kind
from campaign.referee.audit.scribe import Line, Scribe, is_of_game
from campaign.referee.looks import sees_secrets
from campaign.roster.models import Campaign, Person
from campaign.turns.events import SERVICE_CODEC
from campaign.turns.referee_events.base import RefereeAct
from campaign.turns.selectors import codec_of
from rules.kernel.report import Item

LINES_A_PAGE = 100
# These two bound a page's cost, whatever the filter.
MOST_READ = 3_000  # entries
MOST_TURNS = 3  # whose game is loaded


@dataclass(frozen=True)
class Filter:
    turn: int | None = None
    seat: str = ""
    kind: str = ""
    with_routine: bool = False


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    older: int | None  # the cursor of the next page
    is_blind: bool = False


def log_page(
    reader: Person, campaign: Campaign, wanted: Filter, cursor: int | None = None, most: int = LINES_A_PAGE
) -> Page:
    scribe = Scribe(reader, campaign)
    if sees_secrets(reader, campaign):
        return page_of(scribe, wanted, cursor, most)
    # This cursor counts announcements, since a sequence would count secrets.
    start = cursor or 0
    lines = list(islice(_announcements(scribe, wanted), start, start + most + 1))
    return Page(lines[:most], start + most if len(lines) > most else None, is_blind=True)


def page_of(scribe: Scribe, wanted: Filter, before: int | None, most: int = LINES_A_PAGE) -> Page:
    """With every secret."""
    found = _entries(scribe, wanted)
    if wanted.seat:
        found = found.filter(text__contains=wanted.seat)
    if before is not None:
        found = found.filter(sequence__lt=before)
    lines: list[Line] = []
    turns: set[int] = set()
    with_routine = wanted.with_routine or wanted.kind == "dice"
    for read, record in enumerate(records_of(found[: MOST_READ + 1], codec_of(scribe.campaign))):
        if is_of_game(record.event):
            turns.add(scribe.place_of(record.sequence))
        if read == MOST_READ or len(turns) > MOST_TURNS:
            return Page(lines, record.sequence + 1)
        line = scribe.line(record)
        if (with_routine or not line.is_routine) and (not wanted.seat or wanted.seat in line.seats):
            if len(lines) == most:
                return Page(lines, record.sequence + 1)
            lines.append(line)
    return Page(lines, None)


def _entries(scribe: Scribe, wanted: Filter) -> QuerySet[Entry]:
    found = entries(scribe.campaign.stream_id).reverse()
    if wanted.turn is not None:
        spans = Q(pk__in=[])
        for place, (_start, turn) in enumerate(scribe.openings):
            if turn == wanted.turn:
                first, last = scribe.bounds(place)
                spans |= Q(sequence__gte=first) if last is None else Q(sequence__range=(first, last))
        found = found.filter(spans)
    return found.filter(of_kind(wanted.kind)) if wanted.kind else found


def _announcements(scribe: Scribe, wanted: Filter) -> Iterator[Line]:
    """Only the turn filters them: any other filter would tell what an announcement leaves out."""
    for sequence, at, act in records_of(_entries(scribe, replace(wanted, kind="referee")), SERVICE_CODEC):
        if isinstance(act, RefereeAct) and (text := act.announcement(scribe.names)):
            turn, author = scribe.openings[scribe.place_of(sequence)][1], scribe.author(act.author)
            reason = act.public_reason()
            yield Line(sequence=None, at=at, turn=turn, kind="referee", item=Item(text), author=author, reason=reason)
