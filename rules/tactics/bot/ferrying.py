"""Transports fetch the troops that have nothing left to do where they are, and land them where they have."""

from msgspec.structs import replace

from rules.boards.squares import Cell, distance
from rules.tactics.bot import capturing, marching
from rules.tactics.bot.atlas import FAR, landings, nearest, way, ways_to
from rules.tactics.bot.plan import Plan
from rules.tactics.state import Unit

LONG_WALK = 8  # steps, beyond which infantry would rather ride
DEFENDED = 7  # steps added to an enemy's building, so that neutral ones are taken before any raid


def launch(plan: Plan) -> None:
    """The bot puts no aircraft aboard a warship, but may take over from a player who has."""
    for ship in [unit for unit in plan.idle() if unit.kind.is_armed]:
        free = [cell for cell in plan.ground.board.neighbours(ship.cell) if cell not in plan.taken]
        for aircraft, cell in zip(plan.passengers(ship), free, strict=False):
            plan.write("UNLOAD", aircraft.id, cell)
            plan.taken.add(cell)
            plan.finish(ship)


def ferry(plan: Plan) -> None:
    waiting = [unit for unit in plan.idle() if unit.kind.domain == "land" and unit.kind.is_armed]
    transports = [unit for unit in plan.idle() if unit.kind.seats and not unit.kind.is_armed]
    if not transports:
        return
    # Goals are only tried on here, so that two units do not both stay behind for one building.
    claimed = set(plan.claimed)
    waiting.sort(key=lambda unit: _steps_to_work(plan, unit))
    goals = {unit.id: marching.goal_of(plan, unit, claims=True) for unit in waiting}
    plan.claimed = claimed
    for transport in sorted(transports, key=lambda unit: -len(plan.passengers(unit))):
        fares = [unit for unit in waiting if unit in plan.idle() and _wants(plan, unit, transport, goals[unit.id])]
        fares.sort(key=lambda unit: (unit.kind.class_ == "infantry", distance(unit.cell, transport.cell)))
        for unit in fares:
            if len(plan.passengers(transport)) < transport.kind.seats and transport.cell in plan.reach(unit):
                plan.write("LOAD", unit.id, transport.id)
                plan.taken.remove(unit.cell)
                unit.aboard = transport.id
        if plan.passengers(transport):
            _deliver(plan, transport)
        elif fares:
            _fetch(plan, transport, fares)
        else:
            _stand_by(plan, transport)


def _steps_to_work(plan: Plan, unit: Unit) -> int:
    goal = marching.goal_of(plan, unit)
    return way(plan.ground, unit.kind.gear, unit.cell, goal) if goal else FAR


def _wants(plan: Plan, unit: Unit, transport: Unit, goal: Cell | None) -> bool:
    if unit.kind.class_ not in transport.kind.carries or unit.hp < capturing.LEAST_HP:
        return False
    if goal is None:
        return transport.kind.domain != "land"
    return transport.kind.domain != "sea" and way(plan.ground, unit.kind.gear, unit.cell, goal) > LONG_WALK


def _berths(plan: Plan, transport: Unit, passenger: Unit, near: Cell) -> dict[Cell, int]:
    """Where the transport can meet the passenger, with the passenger's steps between there and a cell."""
    afloat = ways_to(plan.ground, transport.kind.gear, transport.cell)
    walk = ways_to(plan.ground, passenger.kind.gear, near)
    cells = landings(plan.ground) if transport.kind.domain == "sea" else walk
    return {cell: walk[cell] for cell in cells if cell in walk and cell in afloat}


def _fetch(plan: Plan, transport: Unit, fares: list[Unit]) -> None:
    fare = min(fares, key=lambda unit: distance(unit.cell, transport.cell))
    berths = _berths(plan, transport, fare, fare.cell)
    afloat = ways_to(plan.ground, transport.kind.gear, transport.cell)
    free = [cell for cell in berths if cell == transport.cell or cell not in plan.taken]
    if not free:
        return
    berth = plan.best(free, lambda cell: -berths[cell] - afloat[cell] / 2 - plan.hindrance(transport, cell))
    if berth in plan.stops(transport):
        plan.move(transport, berth)
    else:
        marching.go_to(plan, transport, berth)
    for unit in [unit for unit in fares if way(plan.ground, unit.kind.gear, unit.cell, berth) < FAR][:2]:
        _wait_beside(plan, unit, berth)


def _wait_beside(plan: Plan, unit: Unit, berth: Cell) -> None:
    ways = ways_to(plan.ground, unit.kind.gear, berth)
    marching.go(plan, unit, lambda cell: abs(ways[cell] - 1))


def _stand_by(plan: Plan, transport: Unit) -> None:
    """Near the workshops, where its next passengers will come from."""
    shops = [cell for cell in plan.bases("land") if plan.ground[cell].builds]
    if shop := min(shops, key=lambda cell: distance(cell, transport.cell), default=None):
        shore = [cell for cell in landings(plan.ground) if distance(cell, shop) <= 4]
        berth = nearest(plan.ground, "barge", transport.cell, shore) if transport.kind.domain == "sea" else None
        marching.go_to(plan, transport, berth or shop)


def _destination(plan: Plan, transport: Unit, passenger: Unit) -> Cell | None:
    afloat = ways_to(plan.ground, transport.kind.gear, transport.cell)

    def steps(cell: Cell) -> float | None:
        if transport.kind.domain != "sea":
            return afloat[cell] / 2 if cell in afloat else None
        berths = _berths(plan, transport, passenger, cell)
        return min((walk + afloat[berth] / 2 for berth, walk in berths.items()), default=None)

    def effort(cell: Cell) -> float | None:
        far = steps(cell)
        return None if far is None else far + DEFENDED * bool(plan.view.buildings[cell].owner)

    if passenger.kind.class_ == "infantry" and (building := capturing.choose(plan, effort)):
        return building
    held = [cell for cell in plan.wanted if plan.view.buildings[cell].owner]
    foes = [enemy.cell for enemy in plan.known_enemies if enemy.kind.domain == "land"]
    costs = {cell: far for cell in held + foes if (far := steps(cell)) is not None}
    return min(costs, key=costs.__getitem__, default=None)


def _deliver(plan: Plan, transport: Unit) -> None:
    passengers = plan.passengers(transport)
    goal = _destination(plan, transport, passengers[0])
    if goal is None:
        return
    plan.claimed.add(goal)
    walk = ways_to(plan.ground, passengers[0].kind.gear, goal)
    berths = _berths(plan, transport, passengers[0], goal) if transport.kind.domain == "sea" else None

    def exits(cell: Cell, passenger: Unit) -> list[Cell]:
        ways = ways_to(plan.ground, passenger.kind.gear, goal)
        free = [near for near in plan.ground.board.neighbours(cell) if near not in plan.taken or near == transport.cell]
        firm = [near for near in free if near in ways and near in plan.ground.costs(passenger.kind.gear)]
        return sorted(firm, key=lambda near: (ways[near], plan.danger(replace(passenger, cell=near), near)))

    # A lander takes any beach within a few steps of the best. The others wait until the goal is one move away.
    enough = min(berths.values()) + 4 if berths else passengers[0].kind.move
    drops = {
        cell: walk[ashore[0]]
        for cell in plan.stops(transport)
        if (berths is None or cell in berths) and (ashore := exits(cell, passengers[0])) and walk[ashore[0]] <= enough
    }
    if not drops:
        afloat = ways_to(plan.ground, transport.kind.gear, transport.cell)
        marching.go_to(plan, transport, min(berths, key=lambda b: berths[b] + afloat[b] / 2) if berths else goal)
        return
    cell = plan.best(drops, lambda c: -drops[c] - plan.danger(transport, c) / 2 - plan.hindrance(transport, c))
    plan.move(transport, cell)
    for passenger in passengers:
        if ashore := exits(cell, passenger):
            plan.write("UNLOAD", passenger.id, *ashore)
            plan.taken.add(ashore[0])
