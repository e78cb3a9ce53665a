"""Where the units go that have nothing to fire on or to capture this turn."""

from collections.abc import Callable
from zlib import crc32

from rules.boards.squares import Cell, distance
from rules.tactics.bot import capturing, fighting
from rules.tactics.bot.atlas import FAR, nearest, way, ways_to
from rules.tactics.bot.plan import Plan
from rules.tactics.fire import best_shot, ranges
from rules.tactics.state import Unit

WORN, MENDED = 3, 7  # HP at which a unit goes for repairs, and at which it comes back
LOW_FUEL = 5
CAUTION = 1.5  # the steps of progress that it gives up to keep 1 of worth out of danger


def go(plan: Plan, unit: Unit, remoteness: Callable[[Cell], float]) -> None:
    """To the cell that best weighs progress against danger, where it fires if it can."""
    # Guns and transports cannot hit back. The rest grow bolder as time runs out, or nobody would ever close.
    caution = CAUTION * (1 if unit.kind.range != (1, 1) else 1 - plan.view.round / plan.view.rules.rounds)

    def merit(cell: Cell) -> float:
        cover = 0 if unit.kind.domain == "air" else plan.ground.cells[cell].defence / 5
        return cover - remoteness(cell) - caution * plan.danger(unit, cell) - plan.hindrance(unit, cell)

    start = unit.cell
    plan.move(unit, plan.best(plan.stops(unit), merit))
    if fighting.parting_shot(plan, unit):
        return
    if unit.type == "SUB" and unit.is_dived != (unit.fuel > LOW_FUEL):
        plan.write("SURFACE" if unit.is_dived else "DIVE", unit.id)
    elif (unit.cell == start) == unit.kind.is_indirect:
        fighting.blind_shot(plan, unit)


def go_to(plan: Plan, unit: Unit, goal: Cell) -> None:
    ways = ways_to(plan.ground, unit.kind.gear, goal)
    go(plan, unit, lambda cell: ways.get(cell, FAR))


def guard_hq(plan: Plan) -> None:
    """Nothing can capture a cell that is occupied."""
    if not plan.hq or not fighting.is_hq_threatened(plan):
        return
    guards = [unit for unit in plan.idle() if plan.hq in plan.stops(unit)]
    if guard := min(guards, key=lambda unit: (unit.cell != plan.hq, unit.hp <= WORN, unit.kind.cost), default=None):
        plan.move(guard, plan.hq)
        fighting.parting_shot(plan, guard)


def refuel(plan: Plan) -> None:
    for unit in plan.idle():
        if unit.fuel <= LOW_FUEL - 2 * (unit.kind.domain == "land"):
            _go_home(plan, unit)


def refit(plan: Plan) -> None:
    if plan.view.rules.rounds - plan.view.round < 2:
        return
    for unit in plan.idle():
        kind = unit.kind
        is_dry = kind.is_armed and not kind.second and not unit.ammo and plan.view.rules.ammunition
        is_mending = unit.hp < MENDED and unit.cell in plan.bases(kind.domain) and not plan.ground[unit.cell].builds
        can_pay = plan.view.rules.mode != "battle" and not plan.passengers(unit)
        if is_dry or (can_pay and (is_mending or (unit.hp <= WORN and kind.cost > 3))):
            _go_home(plan, unit)


def _go_home(plan: Plan, unit: Unit) -> None:
    bases = [cell for cell in plan.bases(unit.kind.domain) if cell == unit.cell or cell not in plan.taken]
    if near := [cell for cell in plan.stops(unit) if cell in bases]:
        plan.move(unit, plan.best(near, lambda cell: -plan.danger(unit, cell) - plan.hindrance(unit, cell)))
        fighting.parting_shot(plan, unit)
    elif base := nearest(plan.ground, unit.kind.gear, unit.cell, bases):
        go_to(plan, unit, base)


def advance(plan: Plan) -> None:
    # Those in front go first, to leave room, and guns last, behind them.
    goals = {unit.id: goal_of(plan, unit, claims=True) for unit in sorted(plan.idle(), key=lambda unit: -unit.hp)}
    for unit in sorted(plan.idle(), key=lambda u: (u.kind.is_indirect, distance(u.cell, goals[u.id] or u.cell))):
        goal = goals[unit.id]
        if goal is None:
            go(plan, unit, lambda cell: 0)
        elif unit.kind.is_indirect:
            _take_range(plan, unit, goal)
        else:
            go_to(plan, unit, goal)


def _take_range(plan: Plan, unit: Unit, goal: Cell) -> None:
    span, ways = ranges(plan.view, unit), ways_to(plan.ground, unit.kind.gear, goal)

    def remoteness(cell: Cell) -> float:
        steps = distance(cell, goal)
        if steps in span:
            return (span[-1] - steps) / 2
        return 3 if steps < span[0] else 1 + ways.get(cell, steps) - span[-1]

    go(plan, unit, remoteness)


def goal_of(plan: Plan, unit: Unit, *, claims: bool = False) -> Cell | None:
    """None if there is nothing for it to do anywhere that it can get to."""
    kind = unit.kind
    if not kind.is_armed:
        return None

    def steps(cell: Cell) -> int:
        far = way(plan.ground, kind.gear, unit.cell, cell)
        return distance(unit.cell, cell) + 2 if far == FAR and unit.type == "BATTLESHIP" else far

    prey = {}
    for enemy in plan.known_enemies:
        shot = best_shot(plan.view, unit, enemy) if enemy.hp else None
        if shot and shot.number >= 3 and steps(enemy.cell) < FAR:
            is_raider = plan.hq and enemy.kind.class_ == "infantry" and distance(enemy.cell, plan.hq) <= 3
            prey[enemy.cell] = steps(enemy.cell) - shot.number / 2 - (8 if is_raider else 0)
    quarry = min(prey, key=prey.__getitem__, default=None)
    building = capturing.on_foot(plan, unit) if kind.class_ == "infantry" and unit.hp >= capturing.LEAST_HP else None
    # Buildings are its trade, unless an enemy is much nearer.
    if building and (quarry is None or steps(building) <= prey[quarry] + (12 if unit.type == "INFANTRY" else 4)):
        plan.claimed.update([building] if claims else [])
        return building
    return quarry or _hunting_ground(plan, unit, steps)


def _hunting_ground(plan: Plan, unit: Unit, steps: Callable[[Cell], int]) -> Cell | None:
    """Where an enemy that is out of sight is likeliest to be."""
    view = plan.view
    held = [cell for cell in plan.wanted if view.buildings[cell].owner]
    ports = [cell for cell in held if plan.ground[cell].builds == "sea"]
    last_seen = [seen.cell for seen in view.lost.values() if seen.cell not in plan.in_sight]
    for cells in ports if unit.kind.domain == "sea" else plan.enemy_hqs, held, () if held else last_seen:
        if (cell := min(cells, key=steps, default=None)) and steps(cell) < FAR:
            return cell
    if held or (unit.kind.class_ == "infantry" and capturing.open_buildings(plan)):
        return None  # its work is over the water
    # With no memory of where it has looked, it keeps to one hiding place for a few rounds, then tries another.
    unseen = [cell for cell in ways_to(plan.ground, unit.kind.gear, unit.cell) if cell not in plan.in_sight]
    haunts = [cell for cell in unseen if plan.ground[cell].is_cover] or unseen
    return max(haunts, key=lambda cell: crc32(f"{view.round // 4} {unit.id} {cell}".encode()), default=None)
