"""For the conformance suite: the same game to one side, and another to everyone else."""

import random

from msgspec.structs import replace

from rules.kernel.seats import SeatId
from rules.skirmish.sight import in_sight
from rules.skirmish.state import State
from rules.skirmish.tables import UNITS
from rules.skirmish.troops import Troop, Unit


def disguise(state: State, seat: SeatId, rng: random.Random) -> None:
    side, enemy = state.sides[seat], state.enemy(seat)
    enemy.contacts, enemy.lost, enemy.labels, enemy.traces, enemy.wrecks = {}, {}, {}, (), ()
    enemy.contacts_made, enemy.funds = enemy.contacts_made + rng.randint(1, 9), rng.randint(0, 99)
    if state.stage == "turn" and not state.rules.fog:
        return
    enemy.fielded += rng.randint(1, 99)
    enemy.reserve, enemy.fallen = ({"U1": Troop(id="U1", type="SMG", strength=rng.randint(1, 5))} for _each in range(2))

    seen = in_sight(state, side)
    olds = rng.sample(list(seen), len(seen))
    ids = {old: f"U{n}" for n, old in enumerate(olds, enemy.units_made + 1)}
    units = [_reequipped(enemy.units[old], ids[old], seen[old], rng) for old in olds]
    enemy.units, enemy.units_made = {unit.id: unit for unit in units}, enemy.units_made + len(units)
    side.labels = {ids[id]: label for id, label in side.labels.items() if id in ids}
    for transport in (unit for unit in units if unit.kind.seats):
        enemy.units[enemy.next_id] = Unit(id=enemy.next_id, type="HMG", figures=transport.figures, aboard=transport.id)
        enemy.units_made += 1
    for _attempt in range(10):
        id, point = enemy.next_id, (rng.randint(0, state.table.width), rng.randint(0, state.table.depth))
        enemy.units[id], enemy.units_made = (
            Unit(id=id, type=rng.choice(list(UNITS)), figures=(point,)),
            enemy.units_made + 1,
        )
        if id in in_sight(state, side):
            del enemy.units[id]


def _reequipped(unit: Unit, id: str, figures: tuple[tuple[int, int], ...], rng: random.Random) -> Unit:
    options = tuple(rng.sample(unit.kind.options, min(1, len(unit.kind.options))))
    return replace(unit, id=id, figures=tuple(rng.sample(figures, len(figures))), options=options, split_from="")
