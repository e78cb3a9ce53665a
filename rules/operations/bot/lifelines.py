"""Supply: where it reaches or could, and which regions either side's army hangs on."""

from collections.abc import Mapping

from rules.kernel.seats import SeatId
from rules.operations.bot.plan import Plan
from rules.operations.routes import land_neighbours
from rules.operations.state import State
from rules.operations.supply import network, supply_range
from rules.operations.world import RegionId

HUNGER = 0.3  # the share of its worth that a force gives up by going out of supply


def fed(plan: Plan) -> set[RegionId]:
    """Where supply reaches, or would if the region and the way to it were taken."""
    state = plan.state
    supplied = network(state, plan.seat)
    for steps in range(supply_range(state, plan.seat)):
        for id in [id for id, far in supplied.items() if far == steps and not plan.intelligence.defenders(id)]:
            for there in land_neighbours(state, id):
                if not plan.world.terrain(there).bars_supply:
                    supplied.setdefault(there, steps + 1)
    ports = (id for id in state.owners if "port" in plan.world.regions[id].structures and id not in supplied)
    return {*supplied, *(id for id in ports if id in _if_owned(state, plan.seat, id, plan.seat))}


def weigh(plan: Plan) -> None:
    """Adds to the worth of each region within reach what its fall would starve, or feed again."""
    state, stakes = plan.state, plan.stakes
    own: dict[RegionId, float] = {}
    for unit in plan.free("land"):
        own[unit.region] = own.get(unit.region, 0) + stakes.of(unit)
    enemy = {id: stack.worth for id, stack in plan.intelligence.stacks.items() if id in plan.view.enemies}
    ours, theirs = network(state, plan.seat), network(state, plan.enemy)
    near = dict.fromkeys(there for id in (*own, *enemy) if id in state.owners for there in land_neighbours(state, id))
    for id in near if stakes.turns_left else ():
        owner = plan.enemy if state.owners[id] == plan.seat else plan.seat
        # Losing a region outside a network changes nothing, and neither does gaining one when all are fed.
        for seat, forces, supplied in (plan.seat, own, ours), (plan.enemy, enemy, theirs):
            if id in supplied if seat != owner else forces.keys() - supplied.keys():
                changed = supplied.keys() ^ _if_owned(state, seat, id, owner).keys()
                stakes.ground[id] += HUNGER * sum(worth for at, worth in forces.items() if at in changed and at != id)


def _if_owned(state: State, seat: SeatId, region: RegionId, owner: SeatId) -> Mapping[RegionId, int]:
    """The side's network if the region went to that owner, and the other's units there were gone."""
    loser = state.sides[state.enemy_of(owner)]
    before, units = state.owners[region], loser.units
    state.owners[region], loser.units = owner, {id: unit for id, unit in units.items() if unit.region != region}
    supplied = network(state, seat)
    state.owners[region], loser.units = before, units
    return supplied
