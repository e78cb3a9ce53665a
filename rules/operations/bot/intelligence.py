"""Where the enemy is taken to be, and what it could attack."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from rules.boards.regions import cheapest
from rules.operations.bot.odds import Force, total
from rules.operations.bot.stakes import Stakes
from rules.operations.routes import beaches, land_neighbours, link, steps
from rules.operations.state import Sighting
from rules.operations.tables import GARRISON, POINT, UnitType
from rules.operations.view import View
from rules.operations.world import RegionId


class Way(NamedTuple):
    likelihood: float
    share: float  # of the stack that could come by it


NEXT_DOOR, ON_FOOT, AT_SPEED = Way(0.85, 0.85), Way(0.6, 0.6), Way(0.4, 0.4)
BY_BREAKTHROUGH, BY_SEA = Way(0.12, 0.25), Way(0.3, 1)
ENGAGED = 0.4  # what is left of both once the stack has been attacked


class Approach(NamedTuple):
    origin: RegionId
    way: Way
    edge: int  # the modifier of the last link


class Threat(NamedTuple):
    force: Force
    likelihood: float
    edge: float


class Intelligence:
    def __init__(self, view: View, stakes: Stakes) -> None:
        self.view, self.stakes, self.state = view, stakes, stakes.state
        self.enemy = view.world.enemy_of(view.viewer)
        self.line = self._line_unit()
        # A count takes in leaders, guns and the wounded.
        self.typical = stakes.force(self.line, self.line.hp).times(0.75)._replace(bonus=0.12, spirit=0.1)
        tactical = (kind for kind in view.world.types.values() if "tactical" in kind.traits)
        self.bombs = max(((kind.attack + 1) / 10 for kind in tactical), default=0)  # that may come with any attack
        self.stacks = dict(self._stacks())
        self.stacks |= self._guesses()
        self.approaches: dict[RegionId, list[Approach]] = {}

    def _line_unit(self) -> UnitType:
        """The enemy's commonest unit is taken to be like one's own."""
        types = self.view.world.types
        own = Counter(unit.type for unit in self.view.units.values() if types[unit.type].holds_ground)
        known = (kind for kind in types.values() if kind.holds_ground)
        return types[own.most_common(1)[0][0]] if own else next(known, types[GARRISON])

    def _stacks(self) -> Iterator[tuple[RegionId, Force]]:
        state, side = self.state, self.state.sides[self.view.viewer]
        warships = sum(state.kind(unit).is_warship for unit in side.units.values())
        has_transports = any("transport" in kind.traits for kind in self.view.world.types.values())
        may_land = has_transports and (not warships or sum(seen.sea for seen in side.sightings.values()) > warships)
        for id in state.links:
            seen = side.sightings.get(id)
            if id not in state.owners:
                if may_land and beaches(state, id) and id not in state.patrolled_by(side.id):
                    yield id, self.typical.times(2)
            elif seen and seen.land:
                yield id, self._sighted(seen).times(1 if id in side.in_sight else 0.7 ** (1 + state.turn - seen.turn))

    def _guesses(self) -> dict[RegionId, Force]:
        """The enemy is taken to have started with as many units as the side, and to guard what matters."""
        state, side = self.state, self.state.sides[self.view.viewer]
        weights = {}
        for id, owner in state.owners.items():
            if owner == self.enemy and id not in side.in_sight and id not in self.stacks:
                region, near = state.world.regions[id], land_neighbours(state, id)
                is_front = any(state.owners[there] == side.id for there in near)
                weights[id] = 2 if region.source else 1 if region.points else 0.5 * is_front
        count: float = sum(state.kind(unit).holds_ground for unit in side.units.values())
        count += state.sides[self.enemy].kills - side.kills
        count -= sum(stack.units for id, stack in self.stacks.items() if id in state.owners)
        each = max(0.7, min(count / (sum(weights.values()) + 1), 2.5))
        return {id: self.typical.times(weight * each) for id, weight in weights.items() if weight}

    def _sighted(self, seen: Sighting) -> Force:
        types = self.view.world.types
        known = [self.stakes.force(types[one.type], one.hp) for one in seen.units if types[one.type].domain == "land"]
        return total(known) if known else self.typical.times(seen.land)

    def defenders(self, region: RegionId) -> Force | None:
        force = self.stacks.get(region)
        return force if force and force.units and region in self.state.owners else None

    def inside(self, region: RegionId) -> Force:
        """An enemy fortress's men, whom nobody sees, with the bonus of its walls."""
        world = self.state.world
        garrison = self.stakes.force(world.types[GARRISON], world.defaults.garrison_hp)._replace(worth=0)
        force = total([garrison, self.typical.times(world.defaults.fortress_capacity / max(self.line.stacking, 1) / 2)])
        walls = world.defaults.walls[world.regions[region].fortress or 0]
        # They cannot retreat, so it takes more to break them.
        return force._replace(defence=force.defence + walls * force.units, hp=1.4 * force.hp)

    def survey(self, held: Collection[RegionId]) -> None:
        """Works out who can reach what, if the side's units stand in those regions."""
        state, found = self.state, defaultdict(list)
        onwards = {id: steps(state, self.enemy, "land", id) for id in state.owners}
        for origin in self.stacks:
            if origin in state.owners:
                ways = self._ways(origin, onwards, held)
            else:
                ways = dict.fromkeys(beaches(state, origin), (BY_SEA, origin))
            for id, (way, last) in ways.items():
                if id != origin:
                    found[id].append(Approach(origin, way, link(state, last, id).attack))
        self.approaches = dict(found)

    def _ways(
        self, origin: RegionId, onwards: Mapping[RegionId, list[tuple[RegionId, int]]], held: Collection[RegionId]
    ) -> dict[RegionId, tuple[Way, RegionId]]:
        """How a stack could get to each region, and from which neighbour."""
        fastest = max(kind.move for kind in self.state.world.types.values() if kind.holds_ground)
        routes = cheapest(origin, lambda id: () if id in held and id != origin else onwards[id], fastest * POINT)
        ways = {
            id: (ON_FOOT if cost <= self.line.move * POINT else AT_SPEED, route[-2])
            for id, (cost, route) in routes.items()
            if id != origin
        }
        ways |= {id: (NEXT_DOOR, origin) for id, _cost in onwards[origin]}
        for id in [id for id, _cost in onwards[origin] if id in held]:
            for behind, _cost in onwards[id]:
                ways.setdefault(behind, (BY_BREAKTHROUGH, id))
        return ways

    def threat(self, region: RegionId, engaged: Collection[RegionId] = ()) -> Threat | None:
        parts, likelihood, edge = [], 0.0, 0.0
        for origin, way, modifier in self.approaches.get(region, ()):
            free = ENGAGED if origin in engaged else 1
            parts.append(self.stacks[origin].times(way.share * free))
            likelihood = max(likelihood, way.likelihood * free * min(1, self.stacks[origin].units / 0.7))
            edge += parts[-1].units * modifier
        force = total(parts)
        if not force.units:
            return None
        room = self.state.world.terrain(region).stacking / max(force.stacking, 0.1)
        # Whoever comes is one whole unit at least, and a link counts in the main round only.
        coming = force.times(max(min(room, 1), 1 / force.units))._replace(bombs=self.bombs)
        return Threat(coming, likelihood, edge / force.units / 2)
