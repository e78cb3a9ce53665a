"""Tactics for the audit log. The deeds come first; what each side saw of them is routine."""

from collections.abc import Sequence
from dataclasses import replace

from rules.kernel.chronicle import Chronicle, Narrator, Piece, Telling, seats_named, verdict_on
from rules.kernel.events import Event, Verdict
from rules.kernel.languages import all_of
from rules.kernel.report import Item
from rules.kernel.seats import REFEREE, SeatId
from rules.tactics.events.game import (
    ChangeLost,
    GameOpened,
    IncomeCollected,
    MeterFilled,
    OwnerChanged,
    TerrainChanged,
    TurnOpened,
)
from rules.tactics.events.sightings import (
    CaptureSeen,
    ContactChangedDepth,
    ContactLost,
    ContactMoved,
    ContactSighted,
    OwnerSeen,
    ShotSeen,
    Sighting,
)
from rules.tactics.events.units import (
    CaptureAdvanced,
    DepthChanged,
    FuelBurnt,
    RepairsSet,
    ShotFired,
    UnitFact,
    UnitLost,
    UnitMoved,
    UnitPlaced,
    UnitRepaired,
    UnitSupplied,
    UnitUnloaded,
)
from rules.tactics.names import TERRAIN_NAMES
from rules.tactics.overrides import decree
from rules.tactics.overrides.events import UnitShifted
from rules.tactics.overrides.verbs import full_id
from rules.tactics.reasons import explain
from rules.tactics.report.gazette import public_news
from rules.tactics.state import State
from rules.tactics.texts import _
from rules.tactics.view import view
from rules.tactics.words import piece, place

_MOVES = (UnitPlaced, UnitMoved, UnitUnloaded, UnitLost, UnitShifted)
_ROUTINE = (Sighting, FuelBurnt, UnitSupplied, MeterFilled, IncomeCollected, RepairsSet)


class Annals(Chronicle):
    moves = _MOVES

    def narrator(self, state: State, events: Sequence[Event]) -> Narrator:
        return _Turn(state, events)

    def pieces(self, state: State) -> Sequence[Piece]:
        known, pieces = view(state, REFEREE), []
        for side in state.sides.values():
            for id in (f"U{number + 1}" for number in range(side.units_made)):
                unit = side.units.get(id)
                name, where = (piece(id, unit.type), place(known, unit.cell)) if unit else (id, "")
                pieces.append(Piece(full_id(side.id, id), side.id, f"{side.name} · {name}", where))
        return pieces


class _Turn:
    def __init__(self, state: State, events: Sequence[Event]) -> None:
        # Noted on the way, since a unit may be gone by the end of the turn.
        self.types = {(side.id, id): unit.type for side in state.sides.values() for id, unit in side.units.items()}
        for event in events:
            if isinstance(event, UnitPlaced):
                self.types[event.side, event.unit] = event.type
            event.apply(state)
        self.events, self.sides, self.view = events, state.sides, view(state, REFEREE)

    def __call__(self, at: int) -> Telling | None:
        event = self.events[at]
        seats = seats_named(event, self.sides)
        if isinstance(event, Verdict):
            ids = [word for word in event.order.split() if (seats[0], word) in self.types]
            item = Item(explain(event), self.name(seats[0]), event.order, rule=event.rule)
            item = item if event.outcome == "done" else replace(item, badge=_("Not done"), tone="warning")
            return Telling(item, seats, tuple(self.piece(seats[0], id) for id in ids))
        if news := next(public_news(self.view, [event]), None):
            return Telling(news.item, seats)
        if not (text := decree(self.view, event) or self.deed(event) or self.sighting(event)):
            return None
        pieces = [self.piece(event.side, event.unit)] if isinstance(event, UnitFact) else []
        pieces += [self.piece(event.target_side, event.target)] if isinstance(event, ShotFired) else []
        subject = event.viewer if isinstance(event, Sighting) else getattr(event, "side", "")
        item = Item(text, pieces[0].title if pieces else self.name(subject), rolls=event.rolls)
        telling = Telling(item, seats, tuple(pieces), isinstance(event, _ROUTINE))
        return replace(telling, moved=pieces[0].id, cause=self.cause(at)) if isinstance(event, _MOVES) else telling

    def name(self, side: SeatId) -> str:
        return self.sides[side].name if side else ""

    def piece(self, side: SeatId, id: str) -> Piece:
        return Piece(full_id(side, id), side, f"{self.name(side)} · {piece(id, self.types[side, id])}")

    def cause(self, at: int) -> int | None:
        """The shot that destroyed a unit, or else the verdict on the order that placed or moved it."""
        event = self.events[at]
        if isinstance(event, UnitLost) and event.cause in ("fire", "cargo"):
            return next((n for n in reversed(range(at)) if isinstance(self.events[n], ShotFired)), None)
        if isinstance(event, UnitPlaced) and event.cause == "bought":
            return verdict_on(self.events, event.side, f"BUY {event.type} {event.cell}")
        if isinstance(event, UnitMoved):
            return verdict_on(self.events, event.side, f"MOVE {event.unit}", f"LOAD {event.unit}")
        if isinstance(event, UnitUnloaded):
            return verdict_on(self.events, event.side, f"UNLOAD {event.unit}")
        return None

    def deed(self, event: Event) -> str:
        match event:
            case GameOpened():
                board, sides = event.ground.board, all_of(seat.name for seat in event.seats)
                return _(
                    "The game opened on a map of {columns} by {rows}, for {sides}.",
                    columns=board.columns,
                    rows=board.rows,
                    sides=sides,
                )
            case TurnOpened():
                return _("Its turn of round {round} began.", round=event.round)
            case TerrainChanged():
                return _("{cell} is now: {terrain}.", cell=event.cell, terrain=TERRAIN_NAMES[event.terrain]())
            case OwnerChanged(owner=""):
                return _("{place} is now neutral.", place=place(self.view, event.cell))
            case OwnerChanged():
                return _("{side} now holds {place}.", side=self.name(event.owner), place=place(self.view, event.cell))
            case IncomeCollected():
                return _("Its buildings paid {n}.", n=event.amount)
            case ChangeLost():
                return _("It lost the {n} left of its budget.", n=event.amount)
            case MeterFilled():
                return _("Its meter gained {n}.", n=event.amount)
            case FuelBurnt():
                return _("Fuel left: {units}.", units=all_of(f"{id} {fuel}" for id, fuel in event.left.items()))
            case UnitPlaced(cause="bought"):
                return _("Bought at {cell}, for {cost}.", cell=event.cell, cost=event.cost)
            case UnitPlaced():
                return _("Placed at {cell}, with {hp} HP.", cell=event.cell, hp=event.hp)
            case UnitRepaired():
                return _("Got back {n} HP, for {cost}.", n=event.gained, cost=event.cost)
            case UnitSupplied():
                return _("Was refilled.")
            case RepairsSet():
                return _("Will be repaired from now on.") if event.is_on else _("Will no longer be repaired.")
            case UnitMoved(boards=""):
                return _("Moved: {route}.", route=" → ".join(event.route))
            case UnitMoved():
                return _("Went aboard {transport}: {route}.", transport=event.boards, route=" → ".join(event.route))
            case UnitUnloaded():
                return _("Left {transport} for {cell}.", transport=event.transport, cell=event.cell)
            case DepthChanged():
                return _("Dived.") if event.is_dived else _("Surfaced.")
            case CaptureAdvanced():
                return _("Brought {place} down to {n}.", place=place(self.view, event.cell), n=event.points)
            case UnitLost(cause="fuel"):
                return _("Ran out of fuel and crashed at {cell}.", cell=event.cell)
            case UnitLost(cause="cargo"):
                return _("Was lost with its transport at {cell}.", cell=event.cell)
            case UnitLost():
                return _("Was destroyed at {cell}.", cell=event.cell)
            case ShotFired(number=number, hits=hits):
                facts = {"target": self.piece(event.target_side, event.target).title, "number": number, "n": hits}
                if event.is_return:
                    return _("Fired back at {target}, hitting on {number} or less, and took off {n} HP.", **facts)
                return _("Fired at {target}, hitting on {number} or less, and took off {n} HP.", **facts)
        return ""

    def sighting(self, event: Event) -> str:
        match event:
            case ContactSighted() | ContactMoved() | ContactChangedDepth() | ContactLost():
                seen = event.contact
                facts = {"unit": f"{piece(seen.label, seen.type)} ({self.name(seen.side)})", "cell": seen.cell}
                if not isinstance(event, ContactLost):
                    return _("Sees {unit} at {cell}.", **facts)
                if event.is_destroyed:
                    return _("Saw {unit} destroyed at {cell}.", **facts)
                return _("Lost sight of {unit} at {cell}.", **facts)
            case OwnerSeen(owner=""):
                return _("Learnt that {cell} is neutral.", cell=event.cell)
            case OwnerSeen():
                return _("Learnt that {side} holds {cell}.", side=self.name(event.owner), cell=event.cell)
            case CaptureSeen():
                return _(
                    "Saw {side} bring {cell} down to {n}.", side=self.name(event.side), cell=event.cell, n=event.points
                )
            case ShotSeen():
                cells = [party.cell for party in (event.attacker, event.target) if party]
                return _("Saw fighting at {cells}.", cells=all_of(cells))
        return ""


CHRONICLE = Annals()
