"""Whom a FIRE is aimed at."""

from collections.abc import Sequence

from rules.boards.squares import Cell, distance
from rules.kernel.events import Verdict
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible
from rules.tactics import fire
from rules.tactics.sight import Sight
from rules.tactics.state import Unit
from rules.tactics.turn.progress import Progress


def aim(turn: Progress, order: Order) -> tuple[Unit, Unit] | Verdict:
    """The attacker and target of a FIRE, which then counts as made; or why there is none."""
    try:
        turn.must_be_playing()
        unit = turn.unit(order["unit"])
        if not unit.kind.is_armed:
            raise Impossible("unarmed", unit=unit.id)
        if turn.state.rules.ammunition and not unit.ammo and not unit.kind.second:
            raise Impossible("no_ammo", unit=unit.id)
        turn.must_be_free(unit)
        if unit.kind.is_indirect and unit.id in turn.moved:
            raise Impossible("moved_indirect", unit=unit.id)
        target = _first_target(turn, unit, order.all("targets"))
    except Impossible as why:
        return turn.verdict(order, why.reason, **why.facts)
    turn.done[unit.id] = "has_acted"
    return unit, target


def _first_target(turn: Progress, unit: Unit, listed: Sequence[str]) -> Unit:
    sight = Sight(turn.state, unit.side)
    seen = {enemy.cell: enemy for enemy in turn.state.on_map() if enemy.side != unit.side and sight.shows(enemy)}
    misses = []
    for name in listed:
        try:
            return _target(turn, unit, name, seen)
        except Impossible as why:
            misses.append(why)
    raise misses[0]


def _target(turn: Progress, unit: Unit, name: str, seen: dict[Cell, Unit]) -> Unit:
    if name == "ANY":
        if best := fire.best_target(turn.state, unit, seen.values()):
            return best
        raise Impossible("no_target", unit=unit.id)
    reported = turn.reported.get(name)
    if reported and not reported.hp:
        raise Impossible("contact_destroyed", target=name)
    cell = reported.cell if reported else name
    if name not in turn.state.ground.board and cell not in seen:
        raise Impossible("contact_gone", target=name)
    ranges, steps = fire.ranges(turn.state, unit), distance(unit.cell, cell)
    if steps not in ranges:
        span = f"{ranges[0]}-{ranges[-1]}" if len(ranges) > 1 else str(ranges[0])
        raise Impossible("out_of_range", unit=unit.id, target=name, cell=unit.cell, distance=steps, range=span)
    if cell not in seen:
        raise Impossible("nothing_there", target=name)
    if fire.aim(turn.state, unit, seen[cell]) is None:
        raise Impossible("cannot_hurt", unit=unit.id, target=name)
    return seen[cell]
