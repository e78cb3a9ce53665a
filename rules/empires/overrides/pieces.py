"""Forces and fleets: moved, made, edited and removed."""

from random import Random

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.events.armies import (
    FleetMoved,
    ForceMoved,
    ForceRaised,
    ForceRemoved,
    RouteSet,
    ShipsChanged,
    UnitsJoined,
)
from rules.empires.events.base import about
from rules.empires.faults import name_of
from rules.empires.generator import person_name
from rules.empires.overrides import units
from rules.empires.overrides.deeds import fleet_in, force_in, realm_in
from rules.empires.overrides.events import CAUSE, PieceRenamed, UnitAmended
from rules.empires.pieces import Fleet, Force, Unit
from rules.empires.report.names import character
from rules.empires.sea.events import Embarked
from rules.empires.state import State
from rules.empires.territory import is_port
from rules.empires.texts import _
from rules.empires.war.events import WallsManned
from rules.kernel.languages import all_of
from rules.kernel.overrides import Caution, Deed, Refusal
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order

GENERAL = 100  # points


def move(state: State, order: Order) -> Deed:
    if order["unit"]:
        return units.assign(state, order)
    if state.now.stage == "deployment":
        raise _not_deployed()
    if not order["force"]:
        return _sail(state, fleet_in(state, order), order["hex"])
    force = force_in(state, order)
    return _embark(state, force, fleet_in(state, order)) if order["fleet"] else put(state, force, order["hex"])


def put(state: State, force: Force, hex: Hex) -> Deed:
    if force.hex != hex or force.aboard:
        yield ForceMoved(**about(force), to=hex, cause=CAUSE)
        yield from _take_sides(state, force)


def _take_sides(state: State, force: Force) -> Deed:
    """In a siege, the owner's friends are inside the walls."""
    stance, siege = state.treaties.stance, state.sieges.get(force.hex)
    if (
        siege
        and stance(force.realm, state.lands[force.hex].owner) == "alliance"
        and stance(force.realm, siege.besieger) == "war"
    ):
        yield WallsManned(**about(force), inside=True)


def _not_deployed() -> Refusal:
    return Refusal(
        _("Until this deadline, every force stands in its capital."), _("Enter a DEPLOY order for the player instead.")
    )


def _embark(state: State, force: Force, fleet: Fleet) -> Deed:
    if fleet.realm != force.realm:
        raise Refusal(_("A fleet carries only its own realm's forces."))
    if force.aboard != fleet.id:
        yield Embarked(**about(force), fleet=fleet.id, hex=fleet.hex, cause=CAUSE)


def _sail(state: State, fleet: Fleet, hex: Hex) -> Deed:
    if fleet.hex == hex:
        return
    _check_haven(state, fleet.realm, hex)
    yield FleetMoved(audience=(fleet.realm,), realm=fleet.realm, fleet=fleet.id, to=hex, cause=CAUSE)
    for force in state.aboard(fleet):
        if force.route:
            yield RouteSet(**about(force))


def _check_haven(state: State, realm: SeatId, hex: Hex) -> None:
    if hex in state.lands and is_port(state, hex) and not state.welcomes(hex, realm):
        cause = _("The port of {hex} is closed to {realm}.", hex=hex, realm=state.banners[realm].seat)
        raise Refusal(cause, _("Put the fleet in the sea beside it."))


def create(state: State, order: Order) -> Deed:
    if order["what"] == "FORCE":
        return _raise_force(state, order)
    return _launch(state, order) if order["what"] == "FLEET" else units.create(state, order)


def _raise_force(state: State, order: Order) -> Deed:
    realm, hex = realm_in(state, order["realm"]), order["hex"]
    if state.now.stage == "deployment" and hex != state.banners[realm.id].capital:
        raise _not_deployed()
    id, points = realm.next_id("F"), int(order["points"]) - GENERAL
    name = person_name(Random(f"{realm.id} {id} {hex}"))
    general = Unit(id=realm.next_id("U"), category="character", points=GENERAL, level=1, name=name)
    models = points // units.model_cost(state)
    troops = Unit(id=realm.next_id("U", skip=1), category="core", points=points, models=models)
    yield ForceRaised(audience=(realm.id,), realm=realm.id, force=id, hex=hex)
    yield UnitsJoined(**about(realm.forces[id]), units=(general, troops), cause=CAUSE)
    yield from _rename(realm.forces[id], order["name"])
    yield from _take_sides(state, realm.forces[id])


def _launch(state: State, order: Order) -> Deed:
    realm, hex = realm_in(state, order["realm"]), order["hex"]
    _check_haven(state, realm.id, hex)
    id = realm.next_id("V")
    yield ShipsChanged(audience=(realm.id,), realm=realm.id, fleet=id, hex=hex, change=int(order["ships"]), cause=CAUSE)
    yield from _rename(realm.fleets[id], order["name"])


def edit(state: State, order: Order) -> Deed:
    if order["unit"]:
        yield from units.edit(state, order)
    elif order["fleet"]:
        fleet = fleet_in(state, order)
        yield from _refit(fleet, order.number("ships") or fleet.ships)
        yield from _rename(fleet, order["name"])
    else:
        force = force_in(state, order)
        if order["leader"]:
            yield from units.appoint(state, force, order["leader"])
        if (points := order.number("points")) is not None:
            yield from _resize(state, force, points)
        yield from _rename(force, order["name"])


def _rename(piece: Force | Fleet, name: str) -> Deed:
    if name and name != piece.name:
        yield PieceRenamed(audience=(piece.realm,), realm=piece.realm, piece=piece.id, name=name)


def _refit(fleet: Fleet, ships: int) -> Deed:
    if change := ships - fleet.ships:
        yield ShipsChanged(
            audience=(fleet.realm,), realm=fleet.realm, fleet=fleet.id, hex=fleet.hex, change=change, cause=CAUSE
        )


def _resize(state: State, force: Force, points: int) -> Deed:
    """Characters and engines keep their cost. The others share the change, the largest taking the odd points."""
    soldiers = sorted((u for u in force.troops if u.points and not u.is_engine), key=lambda unit: unit.points)
    had = sum(unit.points for unit in soldiers)
    fixed, name = force.points - had, name_of(state, force)
    if not soldiers:
        raise Refusal(_("{force} has no troops to share the change.", force=name), _("Create or edit a unit instead."))
    if points <= fixed:
        cause = _("The characters and war machines of {force} are worth {n} points alone.", force=name, n=fixed)
        raise Refusal(cause, _("Give more than that, or remove some of them first."))
    shares = [unit.points * (points - fixed) // had for unit in soldiers[:-1]]
    for unit, share in zip(soldiers, [*shares, points - fixed - sum(shares)], strict=True):
        if share != unit.points:
            resized = replace(unit, points=share, models=units.models_for(unit, share))
            yield UnitAmended(audience=(force.realm,), realm=force.realm, before=unit, unit=resized)


def remove(state: State, order: Order) -> Deed:
    if order["unit"]:
        yield from units.remove(state, order)
    elif order["fleet"]:
        yield from _scuttle(state, fleet_in(state, order))
    else:
        force = force_in(state, order)
        if heroes := [character(unit) for unit in force.characters if unit.level]:
            cause = _("Its characters go with it: {characters}.", characters=all_of(heroes))
            yield Caution(cause, _("To keep one, move it to another force first."))
        yield ForceRemoved(**about(force), hex=force.hex, cause=CAUSE)


def _scuttle(state: State, fleet: Fleet) -> Deed:
    passengers = state.aboard(fleet)
    if passengers and fleet.hex not in state.lands:
        aboard = all_of(name_of(state, force) for force in passengers)
        cause = _("{fleet} is at sea, and carries {forces}.", fleet=name_of(state, fleet), forces=aboard)
        raise Refusal(cause, _("Move or remove those aboard first."))
    for force in passengers:
        yield from put(state, force, fleet.hex)
    yield from _refit(fleet, 0)
