"""For the conformance suite: the same game to one side, and another to everyone else."""

import random

from msgspec.structs import replace

from rules.kernel.seats import SeatId
from rules.tactics.sight import Sight
from rules.tactics.state import NEUTRAL, Side, State, Unit
from rules.tactics.tables import BUILDING_POINTS, FULL_FUEL, FULL_HP, UNITS


def disguise(state: State, seat: SeatId, rng: random.Random) -> None:
    sight, fog = Sight(state, seat), state.rules.fog
    rivals = [side for side in state.sides.values() if side.id != seat]
    for side in rivals:
        side.contacts, side.lost, side.contacts_made = {}, {}, side.contacts_made + rng.randint(1, 9)
        seen = [unit for unit in side.units.values() if sight.shows(unit) or (unit.aboard and not fog)]
        side.units = {unit.id: unit for unit in seen}
        for unit in seen:
            if fog or unit.is_dived:
                unit.hp, unit.fuel = rng.randint(1, FULL_HP), rng.randint(0, FULL_FUEL)
                unit.ammo = rng.randint(0, unit.kind.ammo)
        if not side.is_out:
            _add_hidden(state, side, sight, rng)
        _renumber(side, rng)
        if fog:
            side.funds, side.meter = rng.randint(0, 99), rng.randint(0, 99)
    held = {unit.cell for unit in state.sides[seat].units.values()}
    for cell, building in state.buildings.items():
        if fog and building.owner != seat and cell not in held:
            building.points = rng.randint(1, BUILDING_POINTS)
            if not sight.shows_cell(cell):
                building.owner = rng.choice([NEUTRAL, *(side.id for side in rivals)])


def _add_hidden(state: State, side: Side, sight: Sight, rng: random.Random) -> None:
    for n in range(40):
        kind = rng.choice(list(UNITS.values()))
        cell = rng.choice(list(state.ground.board))
        unit = Unit(side=side.id, id=f"new {n}", type=kind.name, cell=cell, is_dived=kind.class_ == "submarine")
        if kind.gear in state.ground[cell].costs and cell not in state.occupants() and not sight.shows(unit):
            side.units[unit.id] = unit
    for transport in list(side.units.values()) if state.rules.fog else ():
        if "infantry" in transport.kind.carries:
            id = f"aboard {transport.id}"
            side.units[id] = Unit(side=side.id, id=id, type="BAZOOKA", cell=transport.cell, aboard=transport.id)


def _renumber(side: Side, rng: random.Random) -> None:
    # Without fog cargo is listed oldest first, so it keeps its order.
    on_map = [id for id, unit in side.units.items() if not unit.aboard]
    olds = [*rng.sample(on_map, len(on_map)), *(id for id in side.units if id not in on_map)]
    ids = {old: f"U{n}" for n, old in enumerate(olds, side.units_made + 1)}
    units = (side.units[old] for old in olds)
    side.units = {ids[unit.id]: replace(unit, id=ids[unit.id], aboard=ids.get(unit.aboard, "")) for unit in units}
    side.units_made += len(ids)
