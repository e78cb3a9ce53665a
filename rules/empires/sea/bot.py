"""A bot's fleets: they ferry idle forces to easy land, hunt weaker fleets, and otherwise explore the coasts."""

import math
import random
from collections.abc import Callable, Iterator, Sequence

from rules.boards.hexes import Hex, distance
from rules.empires.food import meals
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Fleet, Force
from rules.empires.sea.tables import HEXES_A_MONTH
from rules.empires.sea.transport import berths
from rules.empires.sea.waters import hostile_fleets, is_navigable, is_open_sea
from rules.empires.view import View

_USUAL_SHIPS = 1.5  # in a foreign fleet, whose ships cannot be counted: what a port gives on average
_DARING = 0.15  # how often a fleet with no errand will risk a storm to look farther out
_RANGE = 3 * HEXES_A_MONTH


def orders(view: View, rng: random.Random, crowns: int) -> tuple[list[str], int]:
    if view.now.stage != "month":
        return [], 0
    admiral = Admiral(view, rng)
    return [line for fleet in view.realm.fleets.values() for line in admiral.orders_for(fleet)], 0


def busy(view: View, lines: Sequence[str]) -> set[str]:
    """The forces that are aboard, or about to be."""
    boarding = {line.split()[1] for line in lines if line.startswith("EMBARK ")}
    return boarding | {force.id for force in view.realm.forces.values() if force.aboard}


class Admiral:
    def __init__(self, view: View, rng: random.Random) -> None:
        self.view, self.rng, self.board = view, rng, view.world.board
        self.taken: set[str] = set()  # forces and shores that another fleet is seeing to

    def orders_for(self, fleet: Fleet) -> Iterator[str]:
        waters = self._waters(fleet.hex)
        if passengers := [force for force in self.view.realm.forces.values() if force.aboard == fleet.id]:
            goal, shore = (
                self._beach(waters, self._is_prize, HEXES_A_MONTH * max(1, passengers[0].provisions))
                or self._beach(waters, self.view.holds, _RANGE)
                or (fleet.hex, "")
            )
            self.taken.add(shore)
            yield from (f"MOVE {force.id} {shore}" for force in passengers if shore)
        elif prey := self._prey(fleet):
            goal = prey
        elif crossing := self._crossing(fleet, waters):
            force, goal = crossing
            self.taken.add(force.id)
            if distance(force.hex, fleet.hex) <= 1:
                yield f"EMBARK {force.id} {fleet.id}"
        else:
            goal = self._cruise(fleet, waters)
        if goal != fleet.hex:
            yield f"MOVE {fleet.id} {goal}"
        elif fleet.route:
            yield f"HALT {fleet.id}"

    def _waters(self, start: Hex) -> dict[Hex, int]:
        """How far each hex within range is, nearest first, keeping clear of hostile fleets."""
        reach = self.board.spread(
            [start], lambda hex: is_navigable(self.view, hex) and not hostile_fleets(self.view, hex)
        )
        return {hex: steps for hex, steps in reach if steps <= _RANGE}

    def _is_prize(self, hex: Hex) -> bool:
        seen = self.view.at(hex)
        if seen.razed or seen.owner == INDEPENDENT or self.view.stance(seen.owner) != "war":
            return False
        is_capital = any(banner.capital == hex for banner in self.view.banners.values())
        return (seen.settlement is None and not is_capital) or seen.feeds > 0

    def _beach(self, waters: dict[Hex, int], is_wanted: Callable[[Hex], bool], reach: int) -> tuple[Hex, Hex] | None:
        """The nearest anchorage beside an undefended shore that is wanted, and that shore."""
        world = self.view.world
        for anchorage in (hex for hex, steps in waters.items() if steps <= reach):
            for shore in self.board.neighbours(anchorage):
                is_easy = (
                    world.is_land(shore) and not world.tiles[shore].is_difficult and not self.view.at(shore).banners
                )
                if is_easy and shore not in self.taken and is_wanted(shore):
                    return anchorage, shore
        return None

    def _prey(self, fleet: Fleet) -> Hex | None:
        for hex, steps in self.board.spread([fleet.hex], lambda hex: is_navigable(self.view, hex)):
            if steps > HEXES_A_MONTH:
                break
            if 0 < hostile_fleets(self.view, hex) * _USUAL_SHIPS < fleet.ships:
                return hex
        return None

    def _crossing(self, fleet: Fleet, waters: dict[Hex, int]) -> tuple[Force, Hex] | None:
        """A force worth carrying, and where to sail: to its landing if it can board now, else to fetch it."""
        fed = meals(self.view)
        for force in sorted(self.view.realm.forces.values(), key=lambda force: distance(force.hex, fleet.hex)):
            food = force.provisions - (fed[force.id] == "provisions")
            if force.points > berths(self.view.realm, fleet) or not self._is_idle(force):
                continue
            quay = next((hex for hex in waters if distance(hex, force.hex) <= 1), None)
            if quay is None or waters[quay] > HEXES_A_MONTH:
                continue
            onward = self._waters(quay)
            if beach := self._beach(onward, self._is_prize, HEXES_A_MONTH * (food + 1)):
                months = max(2, math.ceil(onward[beach[0]] / HEXES_A_MONTH))
                is_in_time = self.view.now.month + months - 1 <= self.view.scenario.months
                # A hungry month aboard is only worth it for a longer walk saved.
                if is_in_time and self._walk(force) > months - (food > 0):
                    return force, beach[0] if quay == fleet.hex else quay
        return None

    def _is_idle(self, force: Force) -> bool:
        """Not at sea, in a siege, or facing another realm."""
        near = (force.hex, *self.board.neighbours(force.hex))
        is_needed = force.hex in self.view.sieges or any(self.view.at(hex).banners for hex in near)
        return not (force.aboard or force.inside or is_needed or force.id in self.taken)

    def _walk(self, force: Force) -> float:
        """Months to the nearest prize on foot."""
        view = self.view
        reach = self.board.spread(
            [force.hex], lambda hex: view.world.is_land(hex) and view.at(hex).owner != INDEPENDENT
        )
        return next((steps for hex, steps in reach if self._is_prize(hex)), math.inf)

    def _cruise(self, fleet: Fleet, waters: dict[Hex, int]) -> Hex:
        """A month's sail: after a force that it could carry, else to where it has not looked of late."""
        view = self.view
        near = [hex for hex, steps in waters.items() if steps <= HEXES_A_MONTH]
        if self.rng.random() > _DARING:
            near = [hex for hex in near if not is_open_sea(view.world, hex)]
        fares = [force.hex for force in view.realm.forces.values() if force.points <= berths(view.realm, fleet)]

        def drawback(hex: Hex) -> tuple[int, float]:
            gap = min((distance(hex, fare) for fare in fares), default=0)
            return max(gap, 1), view.knowledge.seen_on.get(hex, 0) + self.rng.random()

        return min(near, key=drawback, default=fleet.hex)
