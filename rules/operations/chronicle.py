"""Operations for the audit log. The deeds come first; sightings and book-keeping are routine."""

from collections.abc import Sequence
from dataclasses import replace

from rules.kernel.chronicle import Chronicle, Narrator, Piece, Telling, seats_named
from rules.kernel.events import Event, Verdict
from rules.kernel.parser import Parser
from rules.kernel.report import Item
from rules.kernel.seats import REFEREE, SeatId
from rules.kernel.verdicts import verdict_item
from rules.operations import events as e
from rules.operations.chronicle_words import sentence
from rules.operations.overrides.events import UnitGranted, UnitWithheld
from rules.operations.overrides.words import decree
from rules.operations.reasons import explain
from rules.operations.report.battles import battle, blow_by_blow
from rules.operations.state import State
from rules.operations.things import things
from rules.operations.verbs import VERBS
from rules.operations.view import view
from rules.operations.words import region_name, side_name, type_name, unit_name

_PARSER = Parser(VERBS)
_MOVES = (e.UnitRaised, e.UnitArrived, e.UnitMoved, e.UnitLost, UnitGranted, UnitWithheld)
_ROUTINE = (e.Sighted, e.IncidentListed, e.UnitEntrenched, e.FortressWorn, e.CardDiscarded, e.ReplacementsChanged)
_ORDERS = {"march": "MOVE", "sail": "MOVE", "ship": "SHIP", "land": "SHIP", "exploit": "EXPLOIT", "rebase": "REBASE"}
_AFTER_A_FIGHT = ("retreat", "return", "battle", "trapped", "spent", "cargo", "reembark")


class Annals(Chronicle):
    moves = _MOVES

    def narrator(self, state: State, events: Sequence[Event]) -> Narrator:
        return _Turn(state, events)

    def pieces(self, state: State) -> Sequence[Piece]:
        pieces = []
        for side in state.sides.values():
            for id in (f"U{n + 1}" for n in range(side.issued.get("U", 0))):
                unit = side.units.get(id) or side.waiting.get(id)
                name, place = (unit_name(state, unit), region_name(state, unit.region)) if unit else (id, "")
                pieces.append(Piece(side.id + id, side.id, f"{side_name(state, side.id)} · {name}", place))
        return pieces


class _Turn:
    def __init__(self, state: State, events: Sequence[Event]) -> None:
        # Noted on the way, since a unit may be gone by the end of the turn.
        self.types = {
            (side.id, id): unit.type
            for side in state.sides.values()
            for id, unit in (side.units | side.waiting).items()
        }
        for event in events:
            if isinstance(event, e.UnitRaised | UnitGranted):
                self.types[event.side, event.unit.id] = event.unit.type
            event.apply(state)
        self.events, self.view = events, view(state, REFEREE)
        self.names = things(self.view)

    def __call__(self, at: int) -> Telling | None:
        event = self.events[at]
        seats = seats_named(event, self.view.sides)
        if isinstance(event, Verdict):
            seat = event.audience[0]
            item = verdict_item(event, explain(self.view.world, event), _PARSER.spell(event.order, self.names))
            pieces = tuple(self.piece(seat, id) for id in _units_of(event) if (seat, id) in self.types)
            return Telling(replace(item, title=side_name(self.view, seat)), (seat,), pieces)
        if isinstance(event, e.Fought):
            account = event.account
            item = replace(battle(self.view, account).item, details=blow_by_blow(self.view, account).details)
            pieces = tuple(self.piece(one.side, one.unit) for one in account.combatants if one.unit)
            return Telling(item, seats, pieces, is_routine=event.side != account.attacker)
        if not (text := decree(self.view, event) or sentence(self.view, event)):
            return None
        is_routine = isinstance(event, _ROUTINE) and getattr(event, "cause", "") != "referee"
        if not isinstance(event, e.OfUnit | e.UnitRaised | UnitGranted):
            title = side_name(self.view, event.side) if hasattr(event, "side") else ""
            return Telling(Item(text, title, rolls=event.rolls), seats, is_routine=is_routine)
        piece = self.piece(event.side, event.unit if isinstance(event, e.OfUnit) else event.unit.id)
        telling = Telling(Item(text, piece.title, rolls=event.rolls), seats, (piece,), is_routine)
        return replace(telling, moved=piece.id, cause=self.cause(at)) if isinstance(event, _MOVES) else telling

    def piece(self, side: SeatId, id: str) -> Piece:
        return Piece(
            side + id, side, f"{side_name(self.view, side)} · {id} {type_name(self.view, self.types[side, id])}"
        )

    def cause(self, at: int) -> int | None:
        """The fight that drove a unit back or destroyed it, or else the verdict on the order that moved it."""
        event = self.events[at]
        if not isinstance(event, e.UnitMoved | e.UnitLost):
            return None
        if event.cause in _AFTER_A_FIGHT:
            fights = ((n, other) for n, other in enumerate(self.events[:at]) if isinstance(other, e.Fought))
            return max((n for n, fight in fights if fight.side == event.side), default=None)
        verdicts = ((n, other) for n, other in enumerate(self.events) if isinstance(other, Verdict))
        own = ((n, other) for n, other in verdicts if event.side in other.audience and event.unit in _units_of(other))
        return next((n for n, verdict in own if verdict.order.split()[0] == _ORDERS.get(event.cause)), None)


def _units_of(verdict: Verdict) -> list[str]:
    """Those that its order names, or that it found in the region named."""
    return list(dict.fromkeys([*verdict.order.split(), *str(verdict.facts.get("unit", "")).split()]))


CHRONICLE: Chronicle | None = Annals()
