"""Spoils of war, and what becomes of prisoners."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.boards.hexes import Hex, distance
from rules.empires.armies import gain_provisions, welcome
from rules.empires.events.armies import ProvisionsChanged, TroopsLost, UnitsJoined
from rules.empires.events.base import about
from rules.empires.pieces import Force, Prisoner, Unit
from rules.empires.policies import agrees
from rules.empires.state import State
from rules.empires.territory import annex
from rules.empires.war.events import CaptiveHeardOf, PrisonerGone, PrisonerReprieved, SpoilsTaken
from rules.empires.war.tables import EXECUTION
from rules.kernel.dice import Dice
from rules.kernel.events import Event, Throw
from rules.kernel.seats import SeatId


def seize_provisions(state: State, forces: Sequence[Force], taker: Force | None) -> Iterator[Event]:
    total = sum(force.provisions for force in forces)
    for force in forces:
        if force.provisions:
            yield ProvisionsChanged(**about(force), change=-force.provisions, cause="abandoned")
    if taker:
        yield from gain_provisions(state, taker, total, "spoils")


def seize_engines(state: State, forces: Sequence[Force], taker: Force) -> Iterator[Event]:
    for force in forces:
        if engines := [unit for unit in force.troops if unit.is_engine]:
            yield TroopsLost(**about(force), losses={u.id: (u.models, u.points) for u in engines}, cause="abandoned")
            yield from take_spoils(state, taker, force.realm, engines)


def take_spoils(state: State, taker: Force, served: SeatId, units: Sequence[Unit]) -> Iterator[Event]:
    """Engines are booty, mercenaries change sides, and the rest are prisoners. Items are destroyed."""
    realm = state.realms[taker.realm]
    worthy = [unit for unit in units if unit.points or unit.level]
    taken = [
        replace(u, id=realm.next_id("U", skip=n), points=u.points - u.items, items=0) for n, u in enumerate(worthy)
    ]
    turncoats = tuple(unit for unit in taken if unit.hired == "mercenary")
    booty = tuple(unit for unit in taken if unit.is_engine and unit not in turncoats)
    doomed = agrees(realm, taker, "EXECUTE") if "EXECUTE" in taker.policies else None
    prisoners = tuple(Prisoner(unit=u, realm=served, doomed=doomed) for u in taken if u not in (*turncoats, *booty))
    if prisoners or booty:
        yield SpoilsTaken(audience=(realm.id,), realm=realm.id, hex=taker.hex, prisoners=prisoners, booty=booty)
    if turncoats:
        yield UnitsJoined(**about(taker), units=turncoats, cause="mercenaries")


def conquer(state: State, hex: Hex, realm: SeatId, dice: Dice) -> Iterator[Event]:
    """Taking a realm's capital opens its dungeons."""
    former = state.lands[hex].owner
    yield from annex(state, hex, realm, dice)
    if former in state.realms and state.banners[former].capital == hex:
        for id, prisoner in list(state.realms[former].prisoners.items()):
            if prisoner.realm == realm:
                yield from release(state, former, id, "rescued")


def release(state: State, holder: SeatId, id: str, cause: str) -> Iterator[Event]:
    """Home to its capital."""
    prisoner = state.realms[holder].prisoners[id]
    yield from _gone(state, holder, prisoner, "rescued" if cause == "rescued" else "released")
    yield from welcome(state, prisoner.realm, [prisoner.unit], state.banners[prisoner.realm].capital, "returned")


def executions(state: State, dice: Dice) -> Iterator[Event]:
    for realm in state.realms_in_order():
        for id, prisoner in list(realm.prisoners.items()):
            is_doomed = agrees(realm, None, "EXECUTE") if prisoner.doomed is None else prisoner.doomed
            if not is_doomed or prisoner.spared_in == state.now.year:
                continue
            own = dice.about(realm.id, id)
            fate = own.consult(EXECUTION) if prisoner.unit.is_character else "executed"
            if fate == "reprieved":
                yield PrisonerReprieved(audience=(realm.id,), rolls=own.shown(), realm=realm.id, unit=prisoner.unit)
                continue
            yield from _gone(state, realm.id, prisoner, fate, own.shown())
            if fate == "escaped":
                yield from _escape(state, prisoner, state.banners[realm.id].capital)


def _gone(
    state: State, holder: SeatId, prisoner: Prisoner, fate: str, rolls: tuple[Throw, ...] = ()
) -> Iterator[Event]:
    served = state.realms[prisoner.realm]
    yield PrisonerGone(audience=(holder,), rolls=rolls, realm=holder, unit=prisoner.unit, fate=fate)
    unit = replace(prisoner.unit, id=served.next_id("U"))
    yield CaptiveHeardOf(audience=(served.id,), realm=served.id, holder=holder, unit=unit, fate=fate)


def _escape(state: State, prisoner: Prisoner, prison: Hex) -> Iterator[Event]:
    realm = state.realms[prisoner.realm]
    if force := min(realm.forces.values(), key=lambda force: distance(force.hex, prison), default=None):
        yield UnitsJoined(**about(force), units=(replace(prisoner.unit, id=realm.next_id("U")),), cause="returned")
    else:
        yield from welcome(state, realm.id, [prisoner.unit], prison, "returned")
