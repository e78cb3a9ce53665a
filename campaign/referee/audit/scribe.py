"""One entry of the journal as one line of the log."""

import logging
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.journal.models import Annulment
from campaign.journal.reading import Recorded, entries, records_of
from campaign.referee.audit.kinds import kinds_of
from campaign.referee.audit.plain import plainly
from campaign.referee.audit.service import ROUTINE, Clerk
from campaign.reports.announcements import names_for
from campaign.reports.rolls import RollNames
from campaign.roster.models import Address, Campaign, Person
from campaign.turns import events
from campaign.turns.referee_events.base import RefereeAct
from campaign.turns.referee_events.fixing import OrdersEntered, OverrideMade
from campaign.turns.selectors import codec_of, game_after, ruleset_of
from rules.kernel.chronicle import Piece, Telling, seats_named
from rules.kernel.events import Event, Rolled, Throw, Verdict, tag_of
from rules.kernel.report import Item

log = logging.getLogger(__name__)

ORDERS = events.SheetSubmitted, events.ActSubmitted, Verdict
# Besides the game's own events. Messages, people and the schedule stand.
_ANNULLABLE = (*ORDERS, events.Opened, events.TurnResolved, events.Reacted, OverrideMade, OrdersEntered)


@dataclass(frozen=True, kw_only=True)
class Line:
    sequence: int | None  # none for a blind referee
    at: datetime
    turn: int  # 0 for the set-up
    kind: str
    item: Item
    seats: tuple[str, ...] = ()
    pieces: tuple[Piece, ...] = ()
    author: str = ""
    reason: str = ""
    is_order: bool = False  # its provenance can be asked for
    is_annulled: bool = False
    is_routine: bool = False


def is_of_game(event: Event) -> bool:
    return not tag_of(event).startswith(events.PREFIX)


def _or_nothing(tell: Callable[[], Telling | None]) -> Telling | None:
    """The log is most needed when something is at fault."""
    try:
        return tell()
    except Exception:
        log.exception("An event could not be put in words.")
        return None


class Span:
    """The entries from one opening to the next, with the game that they were played in."""

    def __init__(self, campaign: Campaign, start: int, end: int | None) -> None:
        self.records = list(records_of(entries(campaign.stream_id, after=start, until=end), codec_of(campaign)))
        self.played = [record for record in self.records if is_of_game(record.event)]
        self._places = {record.sequence: at for at, record in enumerate(self.played)}
        self._game, played = game_after(campaign, start), [record.event for record in self.played]
        chronicle = self._game.ruleset.chronicle
        self._narrator = chronicle.narrator(self._game.state, played) if chronicle else None
        if chronicle is None:
            self._game.replay(played)

    @cached_property
    def roll_names(self) -> RollNames:
        return RollNames(self._game)

    def telling(self, record: Recorded) -> Telling | None:
        event = record.event
        if isinstance(event, Rolled):
            return Telling(self._roll(event), seats_named(event), is_routine=not event.is_fixed)
        if (narrator := self._narrator) is None:
            return None
        return _or_nothing(lambda: narrator(self._places[record.sequence]))

    def _roll(self, roll: Rolled) -> Item:
        return Item(
            _("Rolled for “%(rule)s”.") % {"rule": self.roll_names.rule(roll.rule)},
            self.roll_names.subject(roll.subject),
            badge=_("Fixed by the referee") if roll.is_fixed else "",
            tone="warning" if roll.is_fixed else "plain",
            rolls=(Throw(roll.rule, roll.sides, roll.faces),),
            rule=roll.rule,
        )


class Scribe:
    """Writes in the language being spoken."""

    def __init__(self, reader: Person, campaign: Campaign) -> None:
        self.campaign, self.seats = campaign, list(campaign.seats.all())
        self.names = names_for(self.seats, reader.zone)
        held = [seat.code for seat in self.seats if seat.holder_id == reader.id]
        self.clerk = Clerk(ruleset_of(campaign), self.names, held)
        self.openings = [(0, 0), *campaign.openings.order_by("sequence").values_list("sequence", "turn")]
        self._starts = [start for start, _turn in self.openings]
        self._void = list(Annulment.objects.filter(stream_id=campaign.stream_id).values_list("back_to", "sequence"))
        self._authors: dict[UUID, str] = {}
        self.spans: dict[int, Span] = {}

    def place_of(self, sequence: int) -> int:
        """Among the openings."""
        return bisect_right(self._starts, sequence) - 1

    def bounds(self, place: int) -> tuple[int, int | None]:
        """Its first and last sequences."""
        return self._starts[place], self._starts[place + 1] - 1 if place + 1 < len(self._starts) else None

    def span(self, place: int) -> Span:
        if place not in self.spans:
            self.spans[place] = Span(self.campaign, *self.bounds(place))
        return self.spans[place]

    def author(self, id: UUID) -> str:
        if id not in self._authors:
            main = Address.objects.filter(person_id=self.campaign.person_named(id)).order_by("-is_main", "id").first()
            self._authors[id] = main.email if main else _("a former referee")
        return self._authors[id]

    def line(self, record: Recorded) -> Line:
        sequence, at, event = record
        place = self.place_of(sequence)
        told = self.span(place).telling(record) if is_of_game(event) else _or_nothing(lambda: self._of_service(event))
        told = told or Telling(plainly(event, self.names.seats), seats_named(event))
        seats = event.audience if isinstance(event, Verdict) else told.seats
        is_void = any(back_to < sequence < end for back_to, end in self._void)
        return Line(
            sequence=sequence,
            at=at,
            turn=self.openings[place][1],
            kind=kinds_of(type(event))[0],
            item=told.item,
            seats=tuple(seat for seat in seats if seat in self.names.seats),
            pieces=told.pieces,
            author=self.author(event.author) if isinstance(event, RefereeAct) else "",
            reason=event.reason if isinstance(event, RefereeAct) else "",
            is_order=isinstance(event, ORDERS),
            is_annulled=is_void and (is_of_game(event) or isinstance(event, _ANNULLABLE)),
            is_routine=told.is_routine,
        )

    def _of_service(self, event: Event) -> Telling | None:
        seats: tuple[str, ...]
        match event:
            case events.MessageSent():
                seats = (event.sender, *event.to)
            case events.SheetSubmitted() | events.ActSubmitted():
                seats = (event.seat,)
            case events.LetterPosted() | events.Opened() | events.Reacted():
                seats = ()
            case _:
                seats = seats_named(event)
        item = self.clerk.tell(event)
        return Telling(item, seats, is_routine=isinstance(event, ROUTINE)) if item else None
