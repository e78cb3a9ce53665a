"""The ways that units take. They are chosen on what the side knows, so a receipt can show the very route."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.boards.regions import cheapest, distances
from rules.kernel.seats import SeatId
from rules.operations.modifiers import allowance
from rules.operations.state import State, Unit
from rules.operations.tables import POINT, Domain, LinkKind
from rules.operations.world import RegionId

Route = tuple[RegionId, ...]  # from where the unit stands
_DETOUR = 1000 * POINT  # any way round a known enemy is better than a battle that nobody ordered


def link(state: State, here: RegionId, there: RegionId) -> LinkKind:
    return state.world.link_kinds[state.links[here][there]]


def land_neighbours(state: State, region: RegionId) -> list[RegionId]:
    kinds = state.world.link_kinds
    return [there for there, kind in state.links[region].items() if kinds[kind].carries == "land"]


def coasts(state: State, region: RegionId) -> list[RegionId]:
    """What lies across the region's sea links and beaches."""
    kinds = state.world.link_kinds
    return [there for there, kind in state.links[region].items() if kinds[kind].carries in ("ships", "landings")]


def beaches(state: State, region: RegionId) -> list[RegionId]:
    return [there for there in state.links[region] if link(state, region, there).carries == "landings"]


def step_cost(state: State, seat: SeatId, here: RegionId, there: RegionId) -> int:
    """On land, in sixtieths of a point."""
    kind = link(state, here, there)
    cost = ((kind.cost or state.world.terrain(there).cost) + kind.extra_cost) * POINT
    return cost // kind.own_steps if state.owners[here] == state.owners[there] == seat else cost


def steps(state: State, seat: SeatId, domain: Domain, here: RegionId) -> list[tuple[RegionId, int]]:
    if domain == "land":
        return [(there, step_cost(state, seat, here, there)) for there in land_neighbours(state, here)]
    if domain == "sea":
        return [(id, POINT) for id in coasts(state, here) if state.world.is_sea(id) or state.has(seat, "port", id)]
    return [(there, POINT) for there in state.links[here]]


def known_enemies(state: State, seat: SeatId, domain: Domain) -> set[RegionId]:
    """Where the side sees enemies that may stop a unit of that domain."""
    side, types = state.sides[seat], state.world.types
    found = set()
    for id, seen in side.sightings.items():
        kinds = [types[one.type] for one in seen.units]
        if id not in side.in_sight or domain == "air":
            continue
        if domain == "land" and (any(kind.holds_ground for kind in kinds) if kinds else seen.land):
            found.add(id)
        if domain == "sea" and (any(kind.is_warship for kind in kinds) if kinds else seen.sea):
            found.add(id)
    return found


def ways_from(state: State, seat: SeatId, domain: Domain, start: RegionId) -> dict[RegionId, Route]:
    """The cheapest known route to every region, nearest first."""
    enemies = known_enemies(state, seat, domain) - {start}

    def onwards(here: RegionId) -> Iterator[tuple[RegionId, int]]:
        return ((there, cost + _DETOUR * (here in enemies)) for there, cost in steps(state, seat, domain, here))

    return {id: route for id, (_cost, route) in cheapest(start, onwards).items()}


def plot(state: State, seat: SeatId, domain: Domain, start: RegionId, waypoints: Sequence[RegionId]) -> Route | None:
    route: Route = (start,)
    for waypoint in waypoints:
        leg = ways_from(state, seat, domain, route[-1]).get(waypoint)
        if leg is None:
            return None
        route += leg[1:]
    return route


def within(state: State, seat: SeatId, domain: Domain, route: Route, points: int) -> Route:
    """As much of the route as the points pay for. One step is always allowed."""
    left = points * POINT
    for n, (here, there) in enumerate(pairwise(route), 1):
        left -= step_cost(state, seat, here, there) if domain == "land" else POINT
        if left < 0:
            return route[: max(n, 2)]
    return route


def pace(state: State, units: Sequence[Unit]) -> int:
    return min(allowance(state, unit) for unit in units)


def reach(state: State, units: Sequence[Unit]) -> dict[RegionId, Route]:
    """Where land units or ships that stand together can get to with a MOVE that names only its end."""
    seat, start, domain = units[0].side, units[0].region, state.kind(units[0]).domain
    if any(unit.is_inside or not state.kind(unit).move for unit in units):
        return {}
    points, enemies = pace(state, units), known_enemies(state, seat, domain)
    return {
        id: route
        for id, route in ways_from(state, seat, domain, start).items()
        if id != start and enemies.isdisjoint(route[1:-1]) and within(state, seat, domain, route, points) == route
    }


def in_range(state: State, unit: Unit, times: int = 1) -> dict[RegionId, int]:
    """The regions that an aircraft can fly to, nearest first."""
    return distances([unit.region], state.links.__getitem__, allowance(state, unit) * times)


def landing_route(state: State, transport: Unit, shore: RegionId) -> Route | None:
    """The transport's way to that port of its side's, or else to the sea off that beach. It may be too long."""
    ways = ways_from(state, transport.side, "sea", transport.region)
    if shore == transport.region or state.world.is_sea(shore):
        return None
    if shore in ways and not state.is_besieged(shore):
        return ways[shore]
    return next((route for sea, route in ways.items() if sea in beaches(state, shore)), None)
