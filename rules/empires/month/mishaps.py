"""The scouting events."""

from collections.abc import Generator

from rules.boards.hexes import DIRECTIONS, Hex
from rules.empires.armies import go_short, lose
from rules.empires.dragons import fury
from rules.empires.events.armies import Mutinied, ProvisionsChanged, UnitsJoined
from rules.empires.events.base import about
from rules.empires.events.knowledge import ScoutsMet
from rules.empires.limits import most_provisions
from rules.empires.month.orders import Marching, Month
from rules.empires.pieces import Unit
from rules.empires.policies import agrees
from rules.empires.tables import SCOUTING_EVENTS
from rules.kernel.dice import D6
from rules.kernel.events import Event

MERCENARY_POINTS = 10  # a model


def mishap(month: Month, march: Marching, hex: Hex) -> Generator[Event, None, Hex | None]:
    """Returns the hex that the scouts reach all the same, if any."""
    state, force, dice = month.state, march.force, march.dice
    what = dice.consult(SCOUTING_EVENTS)
    while what == "mountain lair":
        what = "lair" if state.world.tiles[hex].terrain == "mountain" else dice.consult(SCOUTING_EVENTS)
    rule = f"empires.scouting.{what}"

    match what:
        case "desertion" | "disease":
            yield from lose(state, force, (50 if what == "desertion" else 10) * dice.roll(D6, rule), dice, what)
            return hex
        case "rot":
            if force.provisions:
                yield ProvisionsChanged(**about(force), change=-1, cause=what)
            else:
                yield from go_short(state, force, dice)
            return hex
        case "mercenaries":
            yield from _mercenaries(month, march, hex, rule)
            return hex
        case "astray":
            instead = state.world.board.towards(force.hex, DIRECTIONS[dice.roll(D6, rule) - 1])
            if instead != hex:
                yield ScoutsMet(**about(force), hex=hex, what=what)
            return instead if instead and state.world.is_land(instead) else None
        case "mutiny":
            march.stopped_by = what
            yield Mutinied(**about(force))
        case "weather":
            if state.realms[force.realm].fair_skies:
                return hex
            march.stopped_by = what
            yield ScoutsMet(**about(force), hex=hex, what=what)
        case "ambush":
            yield ScoutsMet(**about(force), hex=hex, what=what)
        case "convoy":
            taken = max(0, min(dice.roll(D6, rule), most_provisions(state.scenario, force) - force.provisions))
            yield ProvisionsChanged(**about(force), change=taken, cause=what)
        case "lair":
            wakes = dice.roll(D6, rule) >= 4
            yield ScoutsMet(**about(force), hex=hex, what="dragons woken" if wakes else "dragons asleep")
            if wakes:
                yield from fury(state, hex, dice.roll(D6, rule) + 1, month.dice)
    return None


def _mercenaries(month: Month, march: Marching, hex: Hex, rule: str) -> Generator[Event, None, None]:
    force, realm = march.force, month.state.realms[march.force.realm]
    if not agrees(realm, force, "HIRE") or march.dice.roll(D6, rule) > 4:
        yield ScoutsMet(**about(force), hex=hex, what="mercenaries")
        return
    points = 20 * march.dice.roll(D6, rule)
    unit = Unit(
        id=realm.next_id("U"), category="core", points=points, models=points // MERCENARY_POINTS, hired="mercenary"
    )
    yield UnitsJoined(**about(force), units=(unit,), cause="mercenaries")
