"""Who fires on whom. Each shot is reckoned on the HP that the shots before it should leave, which focuses the fire."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.boards.squares import Cell, distance
from rules.tactics.bot.plan import Plan, worth
from rules.tactics.fire import forecast
from rules.tactics.state import Unit
from rules.tactics.tables import FULL_HP, MEDIC_HP, POWER_COST

# The enemy cannot fire on everything at once, so only a share of a cell's danger counts against an attack.
RISK = 0.25


class Strike(NamedTuple):
    gain: float
    cell: Cell
    target: Unit


def use_power(plan: Plan) -> None:
    view = plan.view
    power = view.sides[plan.side].general
    if not power or view.meter < POWER_COST:
        return
    if power == "MEDIC":
        is_time = sum(unit.hp <= FULL_HP - MEDIC_HP for unit in plan.idle()) >= 2
    elif power == "BARRAGE":
        is_time = bool(plan.enemies) and any(unit.kind.is_indirect for unit in plan.idle())
    else:
        is_time = len(plan.enemies) >= 2
    if is_time:
        plan.write("POWER")
        plan.view = replace(view, powers={**view.powers, plan.side: power})


def bombard(plan: Plan) -> None:
    for unit in plan.idle():
        if unit.kind.is_indirect and (strike := _best_from(plan, unit, unit.cell)):
            _fire(plan, unit, strike.target)


def attack(plan: Plan) -> None:
    """The best strike of all is made first, until none is worth making."""
    strikes = {unit.id: _best(plan, unit) for unit in plan.idle() if unit.kind.range == (1, 1)}
    while good := {id: strike for id, strike in strikes.items() if strike and strike.gain > 0}:
        id = max(good, key=lambda id: good[id].gain)
        unit, strike = plan.units[id], good.pop(id)
        plan.move(unit, strike.cell)
        _fire(plan, unit, strike.target)
        del strikes[id]
        for other, stale in strikes.items():
            if stale and (stale.cell == strike.cell or strike.target.cell in _near(plan, plan.units[other])):
                strikes[other] = _best(plan, plan.units[other])


def parting_shot(plan: Plan, unit: Unit) -> bool:
    """For a unit with direct fire that has gone where it must."""
    strike = _best_from(plan, unit, unit.cell) if unit.kind.range == (1, 1) else None
    if strike is None or strike.gain <= 0:
        return False
    _fire(plan, unit, strike.target)
    return True


def blind_shot(plan: Plan, unit: Unit) -> None:
    """At whatever this turn's moves bring to light."""
    kind = unit.kind
    has_weapon = kind.second or (kind.main and (unit.ammo or not plan.view.rules.ammunition))
    if has_weapon and not plan.ground.board.within(unit.cell, kind.range[1]) <= plan.in_sight:
        plan.write("FIRE", unit.id, "ANY")


def _near(plan: Plan, unit: Unit) -> frozenset[Cell]:
    return plan.ground.board.within(unit.cell, unit.kind.move + 3)


def _best(plan: Plan, unit: Unit) -> Strike | None:
    board, best = plan.ground.board, None
    for cell in [unit.cell] if unit.cell == plan.hq and is_hq_threatened(plan) else plan.stops(unit):
        if any(near in plan.enemies for near in board.neighbours(cell)) and (strike := _best_from(plan, unit, cell)):
            exposure = plan.danger(unit, cell) - plan.danger(unit, unit.cell) / 2
            gain = strike.gain - RISK * exposure - plan.hindrance(unit, cell) / 3
            if best is None or gain > best.gain:
                best = strike._replace(gain=gain)
    return best


def _best_from(plan: Plan, unit: Unit, cell: Cell) -> Strike | None:
    there, best = replace(unit, cell=cell), None
    for target in plan.enemies.values():
        if target.hp and (odds := forecast(plan.view, there, target)):
            gain = (odds.dealt + 2 * odds.kill) * _prize(plan, target) - odds.taken * worth(unit)
            if best is None or gain > best.gain:
                best = Strike(gain, cell, target)
    return best


def _prize(plan: Plan, target: Unit) -> float:
    """What each of its HP is worth to us."""
    prize = worth(target) * (1.3 if target.kind.is_indirect or target.kind.seats else 1)
    if target.cell in plan.enemy_hqs:
        prize += 0.5
    if target.kind.class_ == "infantry":
        if plan.hq and distance(target.cell, plan.hq) <= target.kind.move:
            prize += 5 if target.cell == plan.hq else 0.5
        elif target.cell in plan.view.buildings and plan.view.buildings[target.cell].owner != target.side:
            prize += 0.3
    return prize


def is_hq_threatened(plan: Plan) -> bool:
    """By infantry two moves away, or by a transport that may hold some."""
    return plan.hq is not None and any(
        distance(enemy.cell, plan.hq) <= (2 * enemy.kind.move if enemy.kind.class_ == "infantry" else 5)
        for enemy in plan.known_enemies
        if "infantry" in (enemy.kind.class_, *enemy.kind.carries)
    )


def _fire(plan: Plan, unit: Unit, target: Unit) -> None:
    plan.write("FIRE", unit.id, target.id, "ANY")
    plan.finish(unit)
    if odds := forecast(plan.view, unit, target):
        # Never quite dead, unless that is very likely: one more shot is cheaper than a survivor.
        target.hp = 0 if odds.kill > 0.7 else max(1, round(target.hp - odds.dealt))
