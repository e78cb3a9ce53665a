"""One turn's events, told in the reports' own words wherever there are some."""

from collections.abc import Sequence
from dataclasses import replace

from rules.empires.chronicle.causes import Move, cause_of, mover, pieces_named
from rules.empires.chronicle.records import NOTABLE, record
from rules.empires.events.armies import ForceRaised, PieceNamed, ShipsChanged
from rules.empires.events.lands import HexTaken
from rules.empires.overrides.events import PieceRenamed
from rules.empires.overrides.ids import full_id
from rules.empires.overrides.words import decree, is_decreed
from rules.empires.report import names
from rules.empires.report.dispatch import verdict_item
from rules.empires.report.news import news
from rules.empires.report.rolls import named
from rules.empires.state import State
from rules.empires.texts import _
from rules.empires.view import View, view
from rules.kernel.chronicle import Piece, Telling, seats_named
from rules.kernel.events import Event, Verdict
from rules.kernel.languages import all_of
from rules.kernel.report import Item
from rules.kernel.seats import REFEREE, SeatId


def piece_of(state: State, realm: SeatId, id: str, name: str = "", place: str = "") -> Piece:
    return Piece(full_id(realm, id), realm, f"{state.banners[realm].seat} · {id} {name}".strip(), place)


class Turn:
    def __init__(self, state: State, events: Sequence[Event]) -> None:
        self.state, self.events = state, events
        self._views: dict[str, View] = {}
        # Noted on the way, since a piece may be gone by the end of the turn.
        self._names = {
            (realm.id, id): piece.name
            for realm in state.realms.values()
            for id, piece in (realm.forces | realm.fleets).items()
        }
        self._starts: dict[int, str] = {}
        for at, event in enumerate(events):
            if isinstance(event, PieceNamed | PieceRenamed):
                self._names[event.realm, event.piece] = event.name
            start = self._hex_of(event)
            event.apply(state)
            if isinstance(event, Move) and not (isinstance(event, ShipsChanged) and start == self._hex_of(event)):
                self._starts[at] = start

    def __call__(self, at: int) -> Telling | None:
        event = self.events[at]
        seats = tuple(seat for seat in seats_named(event) if seat in self.state.banners)
        pieces = self._pieces(event)
        if isinstance(event, Verdict):
            reader = next(iter(seats), REFEREE)
            return Telling(
                replace(verdict_item(self._view(reader), event), title=self._sides(seats[:1])), seats, pieces
            )
        item, is_routine = self._told(event), False
        if item is None:
            if not (text := record(event, self._view(REFEREE))):
                return None
            title = pieces[0].title if pieces and not isinstance(event, PieceNamed) else ""
            item, is_routine = Item(text, title or self._sides(event.audience)), not isinstance(event, NOTABLE)
        telling = Telling(replace(item, rolls=named(event.rolls)), seats, pieces, is_routine)
        if at in self._starts and isinstance(event, Move):
            return replace(telling, moved=pieces[0].id, cause=cause_of(event, self.events, at, self._starts[at]))
        return telling

    def _told(self, event: Event) -> Item | None:
        """As its first reader's report had it. Reports say "you", so the title says who that is."""
        readers = [seat for seat in event.audience if seat in self.state.banners]
        if is_decreed(event):
            for reader in REFEREE, *readers[:1]:
                if text := decree(event, self._view(reader)):
                    return Item(text, self._sides(readers))
        if isinstance(event, ForceRaised | HexTaken):
            return None
        told = news(event, self._view(readers[0] if readers else REFEREE))
        if told is None:
            return None
        if told.force and readers:
            title = self._piece(readers[0], told.force).title
        elif readers and not told.is_public:
            title = " · ".join(filter(None, [told.title, _("Told to {realm}", realm=self._sides(readers[:1]))]))
        else:
            title = told.title
        return Item(told.text, title, tone=told.tone, details=told.details)

    def _pieces(self, event: Event) -> tuple[Piece, ...]:
        realm = getattr(event, "realm", "") or next(iter(event.audience), "")
        if realm not in self.state.banners:
            return ()
        fields = ("force", "fleet", "piece", "into", "to_force")
        ids = pieces_named(event) if isinstance(event, Verdict) else [getattr(event, name, "") for name in fields]
        return tuple(self._piece(realm, id) for id in ids if isinstance(id, str) and id[:1] in ("F", "V"))

    def _piece(self, realm: SeatId, id: str) -> Piece:
        return piece_of(self.state, realm, id, self._names.get((realm, id), ""))

    def _hex_of(self, event: Event) -> str:
        if not isinstance(event, Move) or not (realm := self.state.realms.get(event.realm)):
            return ""
        piece = realm.forces.get(mover(event)) or realm.fleets.get(mover(event))
        return piece.hex if piece else ""

    def _sides(self, seats: Sequence[str]) -> str:
        return all_of(self.state.banners[seat].seat for seat in seats if seat in self.state.banners)

    def _view(self, viewer: str) -> View:
        if viewer not in self._views:
            self._views[viewer] = view(self.state, viewer)
        return self._views[viewer]


def all_pieces(state: State) -> list[Piece]:
    known, pieces = view(state, REFEREE), []
    for realm in state.realms.values():
        for letter in "FV":
            for id in (f"{letter}{number + 1}" for number in range(realm.last_numbers.get(letter, 0))):
                piece = realm.forces.get(id) or realm.fleets.get(id)
                facts = (piece.name, names.place(known, piece.hex)) if piece else ()
                pieces.append(piece_of(state, realm.id, id, *facts))
    return pieces
