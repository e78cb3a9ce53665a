"""A move: its route, where it must stop, and where the figures then stand."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.boards.table import (
    CM,
    Lines,
    Point,
    Routes,
    Table,
    along,
    bearing,
    distance,
    length,
    read_point,
    survey,
    written,
)
from rules.kernel.verdicts import Impossible
from rules.skirmish.formation import Room, routes_for, slots
from rules.skirmish.sight import Passage, figures_of, spotted
from rules.skirmish.state import Field, Side, State
from rules.skirmish.tables import STANDOFF, SURPRISE, UnitType
from rules.skirmish.troops import Contact, Unit

Route = tuple[Point, ...]
Halt = Literal["", "surprised", "bumped"]


class March(NamedTuple):
    route: Route  # as far as figure 1 went
    figures: tuple[Point, ...]
    facing: int
    ap: int
    halt: Halt
    scouted: Route  # as far as it got, before it backed up from a halt


def point_in(table: Table, kind: UnitType, text: str) -> Point:
    """An order's point, if a unit of that kind may stand there."""
    if not table.holds(point := read_point(text)):
        raise Impossible("off_table", point=text, corner=written((table.width, table.depth)))
    if not routes_for(table, kind).allows(point):
        raise Impossible("barred", point=text, type=kind.name)
    return point


def plan(field: Field, unit: Unit, waypoints: Sequence[Point], contacts: Collection[Contact], ap: int) -> Route | None:
    """The whole route, however long, round barred areas and the enemies in sight."""
    routes = routes_for(field.table, unit.kind)
    discs = [(at, unit.kind.radius + enemy.kind.radius + STANDOFF) for enemy in contacts for at in enemy.figures]
    route, reach = [unit.at], ap * field.sky.move(unit.kind, unit.options)
    for point in waypoints:
        if point != route[-1]:
            # Enemies are dear to go round, and will have moved before it starts on a leg that its AP do not reach.
            if not (leg := routes.route(route[-1], point, discs if length(route) < reach else ())):
                return None
            route += leg[1:]
    return tuple(route)


def march(state: State, side: Side, unit: Unit, route: Route, ap: int, reported: Collection[str]) -> March | None:
    """`reported` are the ids of the enemies that cannot surprise it. None if it has no room to move at all."""
    allowance, enemies = state.sky.move(unit.kind, unit.options), state.enemy(side.id).afoot()
    farthest = min(length(route), ap * allowance)
    stop, halt = _first_obstacle(state, unit, route, farthest, enemies, reported)
    begun = math.ceil(stop / allowance) if halt else 0

    room = Room(state.table, unit.kind, (friend for friend in side.afoot() if friend.id != unit.id), enemies)
    walked = stop
    while walked > 0:
        way = along(route, walked)
        if len(way) < 2 or way[-1] not in room:
            walked -= 1
            continue
        spent, facing = max(begun, math.ceil(walked / allowance)), bearing(*route[len(way) - 2 : len(way)])
        follows = _follows(room.routes, unit, way, facing, spent * allowance)
        if figures := room.form_up(way[-1], facing, unit.strength, follows):
            return March(way, figures, facing, spent, halt, along(route, stop) if halt else way)
        walked -= CM // 2
    return March(route[:1], unit.figures, unit.facing, begun, halt, along(route, stop)) if halt else None


def _follows(routes: Routes, unit: Unit, way: Route, facing: int, budget: int) -> Callable[[int, Point], bool]:
    """Whether the figure that makes for a slot can reach a point, going round the same corners as figure 1."""
    bends, angle = way[1:-1], math.radians(facing)

    def rightwards(point: Point) -> float:
        return round(point[0] * math.cos(angle) - point[1] * math.sin(angle), 3)

    # Figures are alike, so nobody crosses the line to keep the slot that he had.
    wanted = slots(way[-1], facing, unit.strength)
    order = sorted(range(1, unit.strength), key=lambda slot: rightwards(wanted[slot]))
    starts = dict(zip(order, sorted(unit.figures[1:], key=rightwards), strict=True))

    def walk(start: Point, goal: Point) -> Route:
        # A figure may stand in a crack too narrow for any route, and must not hold its company there for ever.
        return routes.route(start, goal) or (start, goal)

    def reaches(slot: int, at: Point) -> bool:
        if length((starts[slot], *bends, at)) > budget or not routes.allows(at):
            return False
        if not bends:
            return length(walk(starts[slot], at)) <= budget
        return length((*walk(starts[slot], bends[0]), *bends, *walk(bends[-1], at))) <= budget

    return reaches


def _steps(route: Route, farthest: int) -> list[Point]:
    """The start, each centimetre, and the end."""
    return [along(route, walked)[-1] for walked in (*range(0, farthest, CM), farthest)]


def _first_obstacle(
    state: State, unit: Unit, route: Route, farthest: int, enemies: Sequence[Unit], reported: Collection[str]
) -> tuple[int, Halt]:
    """How far it gets before an enemy stops it."""
    if not enemies:
        return farthest, ""
    steps, figures, strengths = np.array(_steps(route, farthest)), figures_of(enemies), [e.strength for e in enemies]
    gaps = np.rint(np.sqrt(((steps[:, None] - np.array(figures)) ** 2).sum(axis=2)))
    least = np.repeat([unit.kind.radius + enemy.kind.radius + STANDOFF for enemy in enemies], strengths)
    is_new = np.repeat([enemy.id not in reported for enemy in enemies], strengths)
    bumps = (gaps < least - 1) & (gaps < gaps[0])  # a step is rounded, so a route that just clears may seem not to
    surprises = np.zeros(len(steps), dtype=bool)
    if near := [enemy for enemy in enemies if enemy.id not in reported and _is_near(enemy, steps[0], farthest)]:
        surprises = _surprises(state, survey(state.table).lines(_steps(route, farthest), figures_of(near)), near)
    for step in np.flatnonzero(bumps.any(axis=1) | surprises)[:1]:
        walked = min(int(step) * CM, farthest)
        return walked, "bumped" if (bumps[step] & is_new).any() else "surprised" if surprises[step] else ""
    return farthest, ""


def _is_near(enemy: Unit, start: Sequence[int], farthest: int) -> bool:
    return any(distance((start[0], start[1]), at) <= farthest + SURPRISE for at in enemy.figures)


def _surprises(state: State, lines: Lines, enemies: Sequence[Unit]) -> NDArray[np.bool_]:
    """At which steps it sees close by one of those units, which it did not as it set out."""
    close = spotted(state, lines, enemies) & (lines.distance <= SURPRISE)
    by_unit = np.logical_or.reduceat(close, np.cumsum([0, *(enemy.strength for enemy in enemies[:-1])]), axis=1)
    return np.asarray((by_unit & ~by_unit[0]).any(axis=1))


def passage(state: State, side: Side, unit: Unit, route: Route) -> Passage:
    steps = _steps(route, length(route))[1:] or [unit.at]
    lines = survey(state.table).lines(steps, figures_of(state.enemy(side.id).afoot()))
    return Passage(side, unit, route, steps, lines)
