"""A seat's messages: reading them, and sending one without going through the order language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _

from campaign.journal.reading import entries, records_of
from campaign.roster.access import check_still_held
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.roster.services import lock_campaign
from campaign.turns.events import SERVICE_CODEC
from campaign.turns.keys import KeyReused, digest_of
from campaign.turns.messages import ALL, ANONYMOUSLY, MAX_TEXT, REFEREE, Said, plain
from campaign.turns.post.filing import Spoken, open_cabinet, recipients, thread_name
from campaign.turns.post.models import Copy, Thread
from campaign.turns.referee_events.fixing import StoryTold
from campaign.turns.selectors import current_opening
from campaign.turns.sending import NotSent, send_one
from campaign.turns.signals import announce_work
from rules.kernel.sheets import Problem

PAGE = 30
_ID = re.compile(r"[0-9a-f]{24}")


class UnknownMessage(LookupError):
    """The seat has no message with that id."""


@dataclass(frozen=True)
class Posted:
    """A message as one seat has it."""

    id: str
    at: datetime
    turn: int
    sender: str  # a seat code, or REFEREE
    to: tuple[str, ...]  # seat codes or ALL, then perhaps REFEREE; ANONYMOUSLY for the seat's own letter
    text: str
    thread: str


@dataclass(frozen=True)
class Page:
    messages: tuple[Posted, ...]  # the newest first
    older: str  # the `before` of the next page; empty on the last


@dataclass(frozen=True)
class Conversation:
    last: Posted
    is_unread: bool


@dataclass(frozen=True)
class Sent:
    message: Posted
    notes: tuple[str, ...] = ()  # such as that a recipient is a bot
    is_repeat: bool = False


def messages_of(seat: Seat, *, thread: str = "", before: str = "", most: int = PAGE) -> Page:
    """Of one thread, or of all. `before` is a message's id; raises UnknownMessage if it is not the seat's."""
    open_cabinet(seat.campaign_id)
    copies = Copy.objects.filter(thread__seat=seat, thread__name=thread) if thread else Copy.objects.filter(seat=seat)
    if before:
        copies = copies.filter(sequence__lt=_copy(seat, before).sequence)
    found = _read(seat, copies.order_by("-sequence")[: most + 1])
    return Page(tuple(found[:most]), found[most - 1].id if len(found) > most else "")


def conversations_of(seat: Seat) -> list[Conversation]:
    """The latest first."""
    open_cabinet(seat.campaign_id)
    unread = set(_unread(seat).values_list("name", flat=True))
    lasts = Copy.objects.filter(seat=seat, sequence__in=Thread.objects.filter(seat=seat).values("last"))
    return [Conversation(last, last.thread in unread) for last in _read(seat, lasts.order_by("-sequence"))]


def count_unread(seat: Seat, *, thread: str = "") -> int:
    """In threads: of all, or of the one named."""
    return (_unread(seat).filter(name=thread) if thread else _unread(seat)).count()


def mark_read(*, seat: Seat, until: str) -> None:
    """That message and all before it in its thread. Raises UnknownMessage."""
    copy = _copy(seat, until)
    Thread.objects.filter(id=copy.thread_id, read_until__lt=copy.sequence).update(read_until=copy.sequence)


@transaction.atomic
def say(*, seat: Seat, to: Sequence[str], text: str, key: str = "") -> Sent:
    """Sends the text, less its control characters, to seat codes, ALL, REFEREE or ANONYMOUSLY.

    Raises NotSent or KeyReused, in the holder's language. A `key` that comes again sends nothing more.
    """
    campaign = lock_campaign(seat.campaign_id)
    check_still_held(seat)
    seats = list(campaign.seats.all())
    said = Said("", tuple(dict.fromkeys(to)), "\n".join(map(plain, text.splitlines())).strip("\n"))
    key = key and digest_of(key)
    own = Copy.objects.filter(seat=seat)
    with speaking(seat.language):
        _check(said, seats)
        for earlier in _read(seat, own.filter(key=key).exclude(key="")):
            if (earlier.thread, earlier.text) != (thread_name(seat.code, said.to), said.text):
                raise KeyReused(_("That key has already sent a different message."))
            return Sent(earlier, is_repeat=True)
        if campaign.state == Campaign.State.FINISHED:
            if campaign.parent_id:
                raise NotSent(_("This battle is over, so it takes no more messages."))
            raise NotSent(_("This campaign is over, so it takes no more messages."))
        notes: list[Problem] = []
        send_one(current_opening(campaign), seat, seats, said, notes)
    [message] = _read(seat, own.order_by("-sequence")[:1])
    own.filter(id=message.id).update(key=key)
    announce_work()
    return Sent(message, tuple(note.cause for note in notes))


def _check(said: Said, seats: Sequence[Seat]) -> None:
    known = {ALL, REFEREE, ANONYMOUSLY, *(other.code for other in seats)}
    if not said.to:
        raise NotSent(_("This message does not say who it is for."))
    for name in (name for name in said.to if name not in known):
        raise NotSent(_("There is no player “%(name)s”, so this message went to nobody.") % {"name": plain(name[:60])})
    if ANONYMOUSLY in said.to and set(said.to) - {ANONYMOUSLY, ALL}:
        raise NotSent(_("An anonymous letter goes in the gazette, for all to read, so this one went to nobody."))
    if not said.text:
        raise NotSent(_("This message is empty."))
    if len(said.text) > MAX_TEXT:
        raise NotSent(_("A message has at most %(most)s characters, so this one went to nobody.") % {"most": MAX_TEXT})


def _unread(seat: Seat) -> QuerySet[Thread]:
    # A cache that was made again does not know what a former holder had read.
    return Thread.objects.filter(seat=seat, last_received__gt=Greatest("read_until", "seat__handed_over_in"))


def _copy(seat: Seat, id: str) -> Copy:
    if _ID.fullmatch(id) and (copy := Copy.objects.filter(seat=seat, id=id).first()):
        return copy
    raise UnknownMessage(id)


def _read(seat: Seat, copies: QuerySet[Copy]) -> list[Posted]:
    rows = list(copies.values_list("id", "sequence", "turn", "thread__name"))
    found = entries(seat.campaign.stream_id).filter(sequence__in=[row[1] for row in rows])
    records = {record.sequence: record for record in records_of(found, SERVICE_CODEC)}
    messages = []
    for id, sequence, turn, thread in rows:
        _sequence, at, event = records[sequence]
        assert isinstance(event, Spoken)
        if isinstance(event, StoryTold):
            messages.append(Posted(id, at, turn, REFEREE, (ALL if event.to_all else seat.code,), event.whole, thread))
        else:
            messages.append(Posted(id, at, turn, event.sender, recipients(event), event.text, thread))
    return messages
