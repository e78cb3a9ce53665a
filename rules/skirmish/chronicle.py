"""Skirmish for the audit log. The deeds come first; what each side saw of them is routine."""

from collections.abc import Sequence
from dataclasses import replace

from rules.boards.table import written
from rules.kernel.chronicle import Chronicle, Narrator, Piece, Telling, seats_named, verdict_on
from rules.kernel.events import Event, Verdict
from rules.kernel.languages import all_of
from rules.kernel.report import Item
from rules.kernel.seats import REFEREE, SeatId
from rules.kernel.verdicts import verdict_item
from rules.skirmish import events as e
from rules.skirmish import words
from rules.skirmish.events.units import UnitEvent
from rules.skirmish.overrides import decree
from rules.skirmish.overrides.events import FiguresRevived, UnitRemoved, UnitShifted
from rules.skirmish.reasons import explain
from rules.skirmish.report import fights
from rules.skirmish.report.gazette import public_news, result
from rules.skirmish.state import State
from rules.skirmish.texts import _, plural
from rules.skirmish.view import view

_MOVES = (
    *(e.UnitPlaced, e.UnitMoved, e.UnitLoaded, e.UnitUnloaded, e.UnitWithdrew, e.FiguresLost, e.UnitSplit),
    *(UnitShifted, FiguresRevived, UnitRemoved),
)
_Sighting = e.Labelled | e.ContactSeen | e.ContactLost | e.ContactGone
_ROUTINE = _Sighting | e.FiredOn | e.RanksClosed | e.FundsGranted | e.ForceFielded
_VERBS: dict[type[Event], str] = {
    e.UnitMoved: "MOVE",
    e.UnitLoaded: "LOAD",
    e.UnitUnloaded: "UNLOAD",
    e.UnitWithdrew: "WITHDRAW",
}


class Annals(Chronicle):
    moves = _MOVES

    def narrator(self, state: State, events: Sequence[Event]) -> Narrator:
        return _Turn(state, events)

    def pieces(self, state: State) -> Sequence[Piece]:
        pieces = []
        for side in state.sides.values():
            for id in (f"U{number + 1}" for number in range(side.units_made)):
                unit = side.units.get(id)
                known = unit or side.reserve.get(id) or side.fallen.get(id)
                name = words.piece(id, known.type) if known else id
                pieces.append(Piece(side.id + id, side.id, f"{side.name} · {name}", written(unit.at) if unit else ""))
        return pieces


class _Turn:
    def __init__(self, state: State, events: Sequence[Event]) -> None:
        # Noted on the way, since a unit may be gone by the end of the turn, and its label with it.
        self.types: dict[tuple[SeatId, str], str] = {}
        self.targets: dict[int, tuple[SeatId, str]] = {}
        self.note(state)
        for at, event in enumerate(events):
            if isinstance(event, e.Fired | e.Fought):
                label = event.target if isinstance(event, e.Fired) else event.enemy
                ids = {each: id for id, each in state.sides[event.side].labels.items()}
                self.targets[at] = state.enemy(event.side).id, ids[label]
            event.apply(state)
            if isinstance(event, e.UnitPlaced | e.UnitSplit | e.TroopMustered | FiguresRevived):
                self.note(state)
        self.events, self.sides, self.view = events, state.sides, view(state, REFEREE)

    def note(self, state: State) -> None:
        for side in state.sides.values():
            self.types |= {(side.id, id): each.type for id, each in [*side.reserve.items(), *side.units.items()]}

    def __call__(self, at: int) -> Telling | None:
        event = self.events[at]
        seats = seats_named(event, self.sides)
        if isinstance(event, Verdict):
            ids = [word for word in event.order.split() if (seats[0], word) in self.types]
            item = replace(verdict_item(event, explain(event), event.order), title=self.name(seats[0]))
            return Telling(item, seats, tuple(self.piece(seats[0], id) for id in ids))
        if news := next(public_news(self.view, [event]), None):
            return Telling(news.item, seats)
        subjects = [self.piece(*each) for each in (self.subject(event), self.targets.get(at)) if each]
        if isinstance(event, fights.Attack):
            item = fights.told([event]).item
        elif text := decree(self.view, event) or self.course(event) or self.deed(event) or self.sighting(event):
            item = Item(text, rolls=event.rolls)
        else:
            return None
        owner = event.viewer if isinstance(event, _Sighting) else getattr(event, "side", "")
        item = replace(item, title=subjects[0].title if subjects else self.name(owner))
        is_routine = isinstance(event, _ROUTINE) or (isinstance(event, e.Fought) and not event.is_attack)
        telling = Telling(item, seats, tuple(subjects), is_routine)
        return replace(telling, moved=subjects[0].id, cause=self.cause(at)) if isinstance(event, _MOVES) else telling

    def name(self, side: SeatId) -> str:
        return self.sides[side].name if side else ""

    def piece(self, side: SeatId, id: str) -> Piece:
        name = words.piece(id, self.types[side, id]) if (side, id) in self.types else id
        return Piece(side + id, side, f"{self.name(side)} · {name}")

    def subject(self, event: Event) -> tuple[SeatId, str] | None:
        match event:
            case e.UnitPlaced():
                return event.side, event.unit.id
            case e.UnitSplit():
                return event.side, event.part.id
            case e.TroopMustered():
                return event.side, event.troop.id
            case UnitEvent():
                return event.side, event.unit
        return None

    def cause(self, at: int) -> int | None:
        """The attack that killed, or else the verdict on the order that placed or moved a unit. That follows it."""
        event = self.events[at]
        if isinstance(event, e.FiguresLost):
            attacks = (n for n in reversed(self.targets) if n < at and event.cause != "referee")
            return next((n for n in attacks if event.cause == "wreck" or self.concerns(n, event)), None)
        if isinstance(event, e.UnitPlaced) and event.origin in ("bought", "survivor"):
            opening = f"BUY {event.unit.type}" if event.origin == "bought" else f"PLACE {event.unit.id}"
        elif isinstance(event, UnitEvent) and type(event) in _VERBS:
            opening = f"{_VERBS[type(event)]} {event.unit}"
        else:
            return None
        found = verdict_on(self.events[at:], event.side, opening)
        return None if found is None else at + found

    def concerns(self, attack: int, loss: e.FiguresLost) -> bool:
        return (loss.side, loss.unit) in (self.targets[attack], self.subject(self.events[attack]))

    def course(self, event: Event) -> str:
        match event:
            case e.GameOpened():
                return _("The game opened, for {sides}.", sides=all_of(seat.name for seat in event.seats))
            case e.BattleOpened():
                table = self.view.tables[event.table]
                size = {"width": words.cm(table.width), "depth": words.cm(table.depth)}
                return _("Battle {n} opened, on a table of {width} by {depth} cm.", n=event.battle, **size)
            case e.TurnOpened():
                return _(
                    "Its turn of round {round} began ({sky}).", round=event.round, sky=words.sky_name(event.sky).lower()
                )
            case e.GameEnded():
                return f"{result(self.view, event.outcome)}."
            case e.ForceFielded():
                return _("Its starting points are {n}.", n=event.points)
            case e.FundsGranted():
                return _("Was given {n} points to spend.", n=event.points)
            case e.TroopMustered(troop=troop):
                counts = {"strength": troop.strength, "dead": event.dead, "returned": event.returned}
                return _(
                    "Figures for the next battle: {strength}. Dead: {dead}, of whom returned: {returned}.", **counts
                )
        return ""

    def deed(self, event: Event) -> str:
        match event:
            case e.UnitPlaced(cost=cost) if cost:
                return _("Bought at {point}, for {cost} points.", point=written(event.unit.at), cost=cost)
            case e.UnitPlaced():
                return _("Placed at {point}.", point=written(event.unit.at))
            case e.TroopRefilled():
                return _("Made up to full strength, for {cost} points.", cost=event.cost)
            case e.UnitMoved():
                return _("Moved: {route}.", route=" → ".join(dict.fromkeys(map(written, event.route))))
            case e.UnitLoaded():
                return _("Boarded {transport}.", transport=event.transport)
            case e.UnitUnloaded():
                return _(
                    "Got down from {transport} at {point}.", transport=event.transport, point=written(event.figures[0])
                )
            case e.UnitWithdrew():
                return _("Left the table at {point}.", point=written(event.at))
            case e.FiguresLost(left=0):
                return _("Was wiped out at {point}.", point=written(event.dead[0]))
            case e.FiguresLost():
                count, left = len(event.dead), event.left
                return plural(
                    "Lost {n} figure, and has {left} left.", "Lost {n} figures, and has {left} left.", count, left=left
                )
            case e.RanksClosed():
                return _("Closed its ranks.")
            case e.UnitSplit():
                return _("Was cut off from {unit}, at {point}.", unit=event.unit, point=written(event.part.at))
            case e.UnitsMerged():
                return _("Was rejoined by {part}.", part=event.part)
        return ""

    def sighting(self, event: Event) -> str:
        match event:
            case e.Labelled():
                return _("Knows the enemy's {unit} as {label}.", unit=event.unit, label=event.label)
            case e.ContactSeen(contact=seen):
                return _("Sees {unit} at {point}.", unit=words.piece(seen.label, seen.type), point=written(seen.at))
            case e.ContactLost() | e.ContactGone():
                facts = {"unit": words.piece(event.label, event.type), "point": written(event.at)}
                if isinstance(event, e.ContactGone) and event.fate == "killed":
                    return _("Saw {unit} killed at {point}.", **facts)
                return _("Lost sight of {unit} at {point}.", **facts)
        return ""


CHRONICLE: Chronicle | None = Annals()
