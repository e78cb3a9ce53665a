"""Where supply reaches."""

from rules.boards.regions import distances
from rules.kernel.seats import SeatId
from rules.operations.modifiers import side_modifier
from rules.operations.routes import coasts, land_neighbours
from rules.operations.state import State
from rules.operations.world import RegionId


def supply_range(state: State, seat: SeatId) -> int:
    return max(0, state.world.defaults.supply_range + side_modifier(state, seat, "range"))


def depots(state: State, seat: SeatId) -> set[RegionId]:
    """The side's structures and logistics units. Each relays supply if it gets any."""
    built = {id for id, region in state.world.regions.items() if region.is_built and state.holder(id) == seat}
    units = state.sides[seat].units.values()
    return built | {unit.region for unit in units if "logistics" in state.kind(unit).traits and not unit.is_inside}


def network(state: State, seat: SeatId) -> dict[RegionId, int]:
    """The regions in supply, each with its steps from the nearest source or working relay."""
    world, blocked = state.world, state.held_by(state.enemy_of(seat))
    own = {id for id, owner in state.owners.items() if owner == seat and id not in blocked}
    open = {id for id in own if not world.terrain(id).bars_supply}
    ways = {id: [there for there in land_neighbours(state, id) if there in open] for id in own}
    relays, reach = depots(state, seat), supply_range(state, seat)

    working = [id for id, region in world.regions.items() if region.source == seat and id in own]
    while True:
        # A besieged port is fed by sea, and passes nothing on.
        supplied = distances(working, lambda id: ways.get(id, ()), reach)
        fed = _by_sea(state, seat, [id for id in supplied if id in own and state.has(seat, "port", id)])
        more = [id for id in (*supplied, *fed) if id in relays and id not in working]
        if not more:
            return supplied
        working += dict.fromkeys(more)


def _by_sea(state: State, seat: SeatId, ports: list[RegionId]) -> list[RegionId]:
    if not ports:
        return []
    world, patrolled = state.world, state.patrolled_by(state.enemy_of(seat))

    def free_seas(id: RegionId) -> list[RegionId]:
        return [there for there in coasts(state, id) if world.is_sea(there) and there not in patrolled]

    seas = [id for id in distances(ports, free_seas) if world.is_sea(id)]
    shores = (id for sea in seas for id in coasts(state, sea))
    return [id for id in shores if state.has(seat, "port", id) and not world.terrain(id).bars_supply]
