"""Marching and sailing."""

from collections.abc import Iterator

from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.operations.control import occupy
from rules.operations.events import Journey, UnitMoved, about
from rules.operations.routes import Route, link, pace, plot, within
from rules.operations.state import Unit
from rules.operations.tables import Domain
from rules.operations.turn import Entry, Group, Turn, grouped
from rules.operations.world import RegionId


def is_mobile(turn: Turn, unit: Unit) -> bool:
    kind = turn.state.kind(unit)
    return kind.domain != "air" and kind.move > 0 and not unit.is_inside and unit.id not in turn.moved


def travellers(turn: Turn) -> list[tuple[Order, Unit]]:
    """A region's MOVE is for its ships if it touches a sea, and else for its land units, as its SHIP is."""

    def suits(order: Order, unit: Unit) -> bool:
        is_naval = order.verb == "MOVE" and any(map(turn.state.world.is_sea, [order["stack"], *order.all("route")]))
        return is_mobile(turn, unit) and (turn.state.kind(unit).domain == "sea") == is_naval

    return turn.assigned(["MOVE", "SHIP"], suits)


def movers(turn: Turn, domain: Domain) -> list[Group]:
    ready = []
    for order, unit in travellers(turn):
        kind = turn.state.kind(unit)
        if order.verb != "MOVE" or (kind.domain == "sea") != (domain == "sea"):
            continue
        if kind.domain == "air":
            turn.note(order, "flies", unit)
        elif not kind.move:
            turn.note(order, "immobile", unit)
        elif unit.is_inside:
            turn.note(order, "besieged", unit, region=unit.region)
        elif unit.id in turn.moved:
            turn.note(order, "already_moved", unit)
        else:
            ready.append((order, unit))
    return grouped(ready)


def up_to_enemy(route: Route, enemies: set[RegionId]) -> Route:
    return route[: next((n for n, region in enumerate(route) if n and region in enemies), len(route)) + 1]


def _set_out(turn: Turn, group: Group, domain: Domain, enemies: set[RegionId]) -> Route | None:
    """How far the group gets, but for stacking."""
    start, waypoints = group.units[0].region, group.order.all("route")
    whole = plot(turn.state, turn.seat, domain, start, waypoints)
    if whole is None:
        turn.note_group(group, "no_route", region=start, goal=waypoints[-1])
        return None
    if len(whole) == 1:
        turn.note_group(group, "stayed", region=start)
        return None
    points = pace(turn.state, group.units)
    route = up_to_enemy(within(turn.state, turn.seat, domain, whole, points), enemies)
    way, meets = " ".join(route), route[-1] in enemies
    if route == whole:
        turn.note_group(group, "attacked" if meets else "moved", route=way)
    elif meets:
        turn.note_group(group, "met_enemy", route=way, goal=whole[-1])
    else:
        turn.note_group(group, "fell_short", route=way, goal=whole[-1], pace=points)
    return route


def sail(turn: Turn) -> Iterator[Event]:
    for group in movers(turn, "sea"):
        if route := _set_out(turn, group, "sea", turn.state.patrolled_by(turn.enemy)):
            for unit in group.units:
                turn.moved.add(unit.id)
                turn.routes[unit.id] = route
                yield UnitMoved(**about(unit), route=route, cause="sail")


def march(turn: Turn) -> Iterator[Event]:
    for group in movers(turn, "land"):
        if route := _set_out(turn, group, "land", turn.state.held_by(turn.enemy)):
            yield from advance(turn, group, route, "march")


def advance(turn: Turn, group: Group, route: Route, cause: Journey) -> Iterator[Event]:
    """Those that do not fit at the end stop in the last region that has room, the last listed first."""
    state, furthest = turn.state, 0
    is_attack = route[-1] in state.held_by(turn.enemy)
    left = list(group.units)
    for n in range(len(route) - 1, -1, -1):
        fitting = list(left)
        while route[n] != route[0] and state.stacking(fitting) > state.room(turn.seat, route[n]):
            if not (bulky := [unit for unit in fitting if state.kind(unit).stacking]):
                break
            fitting.remove(bulky[-1])
        if n < len(route) - 1:
            limit = state.world.terrain(route[-1]).stacking
            turn.note_group(group, "overstacked", fitting, goal=route[-1], limit=limit, region=route[n])
        for unit in fitting:
            left.remove(unit)
            if n:
                turn.moved.add(unit.id)
                before = turn.routes.get(unit.id, route[:1]) if cause == "exploit" else route[:1]
                turn.routes[unit.id] = before + route[1 : n + 1]
                furthest = max(furthest, n * state.kind(unit).holds_ground)
                yield UnitMoved(**about(unit), route=route[: n + 1], cause=cause)
            if is_attack and n == len(route) - 1:
                entry = Entry(route[-2], link(state, route[-2], route[-1]).attack)
                turn.attacks.setdefault(route[-1], {})[unit.id] = entry
    for region in route[1 : furthest + 1]:
        if not (is_attack and region == route[-1]):
            yield from occupy(state, turn.seat, region)
