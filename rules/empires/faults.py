"""What no play could lead to. It holds between deadlines, and an override may not bring it about."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from rules.boards.hexes import Hex
from rules.empires.economy.recruiting import all_units
from rules.empires.economy.tables import HIGHEST_LEVEL
from rules.empires.lands import INDEPENDENT
from rules.empires.overrides.ids import label
from rules.empires.pieces import MAX_PROVISIONS, Fleet, Force, Realm
from rules.empires.state import State
from rules.empires.territory import is_port
from rules.empires.texts import _


@dataclass(frozen=True)
class Fault:
    cause: str
    fix: str = ""


def faults(state: State) -> Iterator[str]:
    return (fault.cause for fault in find_faults(state))


def find_faults(state: State) -> Iterator[Fault]:
    for realm in state.realms.values():
        yield from _accounts(state, realm)
        yield from _units(state, realm)
        yield from _footing(state, realm)
    yield from _stocks(state)
    yield from _places(state)
    if state.war.battles and state.now.stage != "battles":
        yield Fault(_("A battle is waiting, though the month is not paused."))
    battles = {battle.hex for battle in state.war.battles}
    for hex in state.occupants:
        if hex in state.lands and hex not in battles:
            yield from _meeting(state, hex)
    for hex in state.sieges if not battles else ():
        yield from _siege(state, hex)


def name_of(state: State, piece: Force | Fleet) -> str:
    return label(state.banners, piece.realm, piece.id)


def _accounts(state: State, realm: Realm) -> Iterator[Fault]:
    if min(realm.crowns, realm.provisions, realm.hero_points) < 0:
        yield Fault(_("{realm} has less than nothing in its treasury or reserve.", realm=state.banners[realm.id].seat))
    for force in realm.forces.values():
        if not 0 <= force.provisions <= MAX_PROVISIONS:
            cause = _("{force} carries {n} provisions.", force=name_of(state, force), n=force.provisions)
            yield Fault(cause, _("A force carries from 0 to {most}.", most=MAX_PROVISIONS))


def _stocks(state: State) -> Iterator[Fault]:
    for hex, land in state.lands.items():
        if not 0 <= land.stock <= MAX_PROVISIONS:
            cause = _("The stock of {hex} holds {n} provisions.", hex=hex, n=land.stock)
            yield Fault(cause, _("A stock holds from 0 to {most}.", most=MAX_PROVISIONS))


def _units(state: State, realm: Realm) -> Iterator[Fault]:
    units = [*all_units(realm), *realm.absent.values(), *realm.booty, *(held.unit for held in realm.prisoners.values())]
    counts = Counter(unit.id for unit in units)
    for unit in units:
        name = label(state.banners, realm.id, unit.id)
        if counts[unit.id] > 1:
            yield Fault(_("{piece} is in two places at once.", piece=name))
        if unit.models < 1 or unit.items < 0 or not 0 <= unit.level <= HIGHEST_LEVEL:
            yield Fault(_("{unit} has no models, or a figure out of range.", unit=name))
        if unit.points < unit.items:
            cause = _("{unit} is worth less than its magic items.", unit=name)
            yield Fault(cause, _("Its points include those of its items: change both."))


def _footing(state: State, realm: Realm) -> Iterator[Fault]:
    for force in realm.forces.values():
        name, fleet = name_of(state, force), realm.fleets.get(force.aboard)
        if not force.units:
            yield Fault(_("{force} has no units.", force=name))
        if force.aboard and (fleet is None or fleet.hex != force.hex):
            yield Fault(_("{force} is aboard a fleet that is not there.", force=name))
        if not force.aboard and not state.world.is_land(force.hex):
            cause = _("{force} stands in the sea or a swamp at {hex}.", force=name, hex=force.hex)
            yield Fault(cause, _("A force needs land, or a fleet to be aboard."))
    for fleet in realm.fleets.values():
        name = name_of(state, fleet)
        if fleet.ships < 1:
            yield Fault(_("{fleet} has no ships.", fleet=name))
        if state.world.tiles[fleet.hex].terrain != "sea" and not (
            fleet.hex in state.lands and is_port(state, fleet.hex)
        ):
            cause = _("{fleet} is aground at {hex}.", fleet=name, hex=fleet.hex)
            yield Fault(cause, _("A fleet needs the sea, or a city or capital beside it."))


def _places(state: State) -> Iterator[Fault]:
    listed = Counter((hex, *piece) for hex, pieces in state.occupants.items() for piece in pieces)
    for realm in state.realms.values():
        pieces: list[Force | Fleet] = [*realm.forces.values(), *realm.fleets.values()]
        listed.subtract((piece.hex, realm.id, piece.id) for piece in pieces)
    for (hex, seat, id), surplus in listed.items():
        if surplus:
            yield Fault(_("{piece} both is and is not at {hex}.", piece=label(state.banners, seat, id), hex=hex))


def _meeting(state: State, hex: Hex) -> Iterator[Fault]:
    forces = state.forces_at(hex)
    for one, other in combinations(forces, 2):
        is_parted = hex in state.sieges and one.inside != other.inside
        if state.treaties.stance(one.realm, other.realm) == "war" and not is_parted:
            cause = _(
                "{one} and {other} are enemies, together at {hex} with no wall between them.",
                one=name_of(state, one),
                other=name_of(state, other),
                hex=hex,
            )
            yield Fault(cause, _("Move one of them elsewhere first. Enemies meet by marching, or in a siege."))
    for force in forces:
        if force.inside and hex not in state.sieges:
            yield Fault(_("{force} is shut in at {hex}, which nobody besieges.", force=name_of(state, force), hex=hex))


def _siege(state: State, hex: Hex) -> Iterator[Fault]:
    forces = state.forces_at(hex)
    if not any(force.realm == state.sieges[hex].besieger and not force.inside for force in forces):
        yield Fault(_("The siege of {hex} has no besiegers.", hex=hex))
    if state.lands[hex].owner != INDEPENDENT and not any(force.inside for force in forces):
        yield Fault(_("The siege of {hex} has no defenders.", hex=hex))
