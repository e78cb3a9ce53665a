"""The game for the audit log, in the reports' own words wherever there are some."""

from collections.abc import Sequence
from dataclasses import replace

from rules.kernel.chronicle import Chronicle, Narrator, Piece, Telling, seats_named
from rules.kernel.events import Event, Verdict
from rules.kernel.languages import all_of
from rules.kernel.report import Item
from rules.kernel.seats import REFEREE, SeatId
from rules.warmachine.account import TACTIC_NAMES
from rules.warmachine.game import names
from rules.warmachine.game.events.armies import (
    ArmyFact,
    ArmyRaised,
    Ate,
    Disbanded,
    Marched,
    MarchTallied,
    PoliciesSet,
    Rallied,
)
from rules.warmachine.game.events.battles import (
    Arrayed,
    BattleAvoided,
    BattleFought,
    LossesTaken,
    Part,
    Retreated,
    Routed,
)
from rules.warmachine.game.events.towns import SiegeEnded, Starved, TownProclaimed
from rules.warmachine.game.events.war import WarDeclared, WarEnded, WeekBegan, WeekEnded
from rules.warmachine.game.overrides.events import ArmyDecreed, SightChanged
from rules.warmachine.game.overrides.words import decree
from rules.warmachine.game.report.days import tell
from rules.warmachine.game.report.verdicts import verdict_item
from rules.warmachine.game.state import ArmyId, ArmyKey, State
from rules.warmachine.game.things import place
from rules.warmachine.game.view import View, view
from rules.warmachine.modifiers import term_name
from rules.warmachine.texts import _, lazy, plural

_MOVES = (ArmyRaised, Marched, Retreated, Routed, Rallied, Disbanded, ArmyDecreed)
_ROUTINE = (Ate, MarchTallied, PoliciesSet, Arrayed, TownProclaimed, WeekBegan, WeekEnded, SightChanged)
_MEALS = {
    "town": lazy("It was fed by its town."),
    "forage": lazy("It lived off the land."),
    "rations": lazy("It ate its rations."),
    "none": lazy("It went hungry."),
    "siege": lazy("It ate behind the walls."),
    "famine": lazy("Its town had nothing left to eat."),
}
_ENDINGS = {
    "points": lazy("The last week was played."),
    "no_army": lazy("A side had no army left on the map."),
    "resigned": lazy("A side resigned."),
    "referee": lazy("The referee ended the war."),
}


class Annals(Chronicle):
    moves = _MOVES

    def narrator(self, state: State, events: Sequence[Event]) -> Narrator:
        return _Turn(state, events)

    def pieces(self, state: State) -> Sequence[Piece]:
        known, pieces = view(state, REFEREE), []
        for seat, side in state.sides.items():
            for id in (f"A{n + 1}" for n in range(side.raised)):
                army = side.armies.get(id) or side.routed.get(id)
                where = place(known, army.hex) if army and not army.back else ""
                pieces.append(_piece(state, seat, id, army.name if army else "", where))
        return pieces


def _piece(state: State, seat: SeatId, id: ArmyId, name: str, where: str = "") -> Piece:
    return Piece(seat + id, seat, f"{state.sides[seat].name} · {id} {name}".strip(), where)


class _Turn:
    def __init__(self, state: State, events: Sequence[Event]) -> None:
        self.state, self.events = state, events
        self._names: dict[ArmyKey, str] = {}
        for event in events:
            # Noted on the way, since an army may be gone by the end of the turn.
            self._names |= {army.key: army.name for army in state.armies()}
            event.apply(state)
        self._names |= {army.key: army.name for army in state.armies()}
        self._view = view(state, REFEREE)

    def __call__(self, at: int) -> Telling | None:
        event, known = self.events[at], self._view
        seats = seats_named(event, known.names)
        pieces = tuple(_piece(self.state, *key, self._names.get(key, "")) for key in _armies(event))
        if isinstance(event, Verdict):
            return Telling(replace(verdict_item(known, event), title=known.names[seats[0]]), seats, pieces)
        text = decree(known, event) or _record(known, event) or ((news := tell(known, event)) and news.text)
        if not text:
            return None
        day = getattr(event, "day", 0)
        heading = [_("Day {day}", day=day)] if day else []
        heading += [piece.title for piece in pieces[:1]] if not isinstance(event, Arrayed) else []
        telling = Telling(
            Item(text, " · ".join(heading), rolls=event.rolls), seats, pieces, isinstance(event, _ROUTINE)
        )
        return replace(telling, moved=pieces[0].id, cause=self._cause(at)) if _has_moved(event) else telling

    def _cause(self, at: int) -> int | None:
        """The order behind a march, or the battle or famine behind anything else."""
        event = self.events[at]
        if isinstance(event, Marched):
            orders = ((n, each) for n, each in enumerate(self.events) if n > at and isinstance(each, Verdict))
            return next((n for n, v in orders if v.order.startswith("MOVE") and _armies(v) == _armies(event)), None)
        if isinstance(event, Retreated | Routed | Disbanded):
            causes = (BattleFought, BattleAvoided, Starved)
            hex = event.start if isinstance(event, Retreated) else event.hex
            return next(
                (n for n in range(at, -1, -1) if isinstance(each := self.events[n], causes) and each.hex == hex), None
            )
        return None


def _armies(event: Event) -> list[ArmyKey]:
    match event:
        case Verdict():
            return [(seat, event.order.split()[1]) for seat in event.audience]
        case ArmyFact() | ArmyDecreed():
            return [(event.seat, event.army)]
        case ArmyRaised():
            return [event.army.key]
        case Arrayed():
            return [(event.seat, id) for id in event.armies]
    return []


def _has_moved(event: Event) -> bool:
    if isinstance(event, ArmyDecreed) and event.before and event.after:
        return (event.before.hex, event.before.back) != (event.after.hex, event.after.back)
    return isinstance(event, _MOVES)


def _record(view: View, event: Event) -> str:
    """What a report leaves out, or shows as a table."""
    match event:
        case WarDeclared():
            return _("{sides} went to war.", sides=all_of(event.names.values()))
        case ArmyRaised(army=army):
            return _(
                "It took the field at {place}, with {heads}.",
                place=place(view, army.hex),
                heads=names.heads(army.heads),
            )
        case PoliciesSet():
            return _("Its standing orders changed.")
        case Marched():
            return _("It marched from {start} to {place}.", start=place(view, event.start), place=place(view, event.to))
        case MarchTallied(heading=()):
            return _("It halted.")
        case MarchTallied():
            return _("It was still on its way to {place}.", place=place(view, event.heading[-1]))
        case Ate():
            return f"{_MEALS[event.meal]()} " + plural("Food for {n} day.", "Food for {n} days.", event.food)
        case Arrayed():
            armies = all_of(names.army_id(view, event.seat, id) for id in event.armies)
            terms = ", ".join(f"{term_name(code)} {value:+}" for code, value in event.working)
            return _("The total of {armies}: {terms}.", armies=armies, terms=terms)
        case BattleFought() if news := tell(view, event):
            return " ".join([news.text, *(_score(view, part) for part in (event.a, event.b))])
        case LossesTaken():
            wounded, fatigue = event.wounded.heads if event.wounded else 0, names.fatigue(event.fatigue)
            return _(
                "Dead: {dead}. Wounded: {wounded}. It is {fatigue}.", dead=event.dead, wounded=wounded, fatigue=fatigue
            )
        case SiegeEnded(has_fallen=True):
            return _("The garrison of {place} was gone.", place=place(view, event.hex))
        case WeekBegan():
            return _("Week {n} began.", n=event.turn)
        case WeekEnded():
            return _("Week {n} ended.", n=event.turn)
        case WarEnded(ending=ending):
            result = (
                _("{side} won the war.", side=view.names[ending.winner]) if ending.winner else _("Nobody won the war.")
            )
            return f"{_ENDINGS[ending.cause]()} {result}"
    return ""


def _score(view: View, part: Part) -> str:
    return _(
        "{side}: {heads}, “{tactic}”, total {total}, roll {roll}.",
        side=view.names[part.seat],
        heads=names.heads(part.size),
        tactic=TACTIC_NAMES[part.tactic](),
        total=part.total,
        roll=part.roll,
    )


CHRONICLE = Annals()
