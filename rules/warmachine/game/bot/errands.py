"""What each army could do this week, what that is worth, and who does what."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from rules.boards.hexes import Hex, distance
from rules.warmachine.game.bot import odds
from rules.warmachine.game.forecast import forecast
from rules.warmachine.game.routes import Route, open_routes
from rules.warmachine.game.state import Army, ArmyId, Town
from rules.warmachine.game.tables import DAYS, Forage
from rules.warmachine.game.view import ROUGHLY, View

FARTHEST = 12  # hexes of a march
NEAR = 3  # hexes, from which an enemy threatens a town
GOOD_ODDS, FAIR_ODDS, LAST_HOPE = 0.7, 0.55, 0.05
SIEGE_WEEKS = 3  # the longest that it plans to wait before an assault
DECISIVE = 2
RESOLVE = 1.5  # in favour of a march already begun, or armies would waver between goals
WHIM = 0.3  # how far chance sways a choice, so that an opponent cannot foresee it


@dataclass(frozen=True)
class Trip:
    route: Route
    days: int
    forage: Forage = "off"


@dataclass(frozen=True)
class Errand:
    goal: Hex
    worth: float
    trips: dict[ArmyId, Trip]


class Staff:
    """Plans one week for the armies that are free to march."""

    def __init__(self, view: View, armies: Sequence[Army]) -> None:
        self.view, self.armies = view, armies
        self.routes = {hex: open_routes(view, hex) for hex in {army.hex for army in armies}}
        self.days_left = DAYS * (view.terms.turns - view.turn + 1)
        self._tried: dict[tuple[ArmyId, Route], Trip | None] = {}
        self.is_ahead = view.points[view.viewer] > view.points[view.enemy]

    def assign(self, rng: Random) -> dict[ArmyId, Trip]:
        """The best errands first, one to a goal. An army that gets none is left out."""
        trips: dict[ArmyId, Trip] = {}
        goals: set[Hex] = set()
        for errand in sorted(self._errands(), key=lambda errand: -self._appeal(errand, rng)):
            if errand.worth > 0 and errand.goal not in goals and trips.keys().isdisjoint(errand.trips):
                goals.add(errand.goal)
                trips |= errand.trips
        return trips

    def _appeal(self, errand: Errand, rng: Random) -> float:
        is_begun = any(self.view.armies[id].heading[-1:] == trip.route[-1:] != () for id, trip in errand.trips.items())
        return errand.worth * rng.uniform(1, 1 + WHIM) * (RESOLVE if is_begun else 1)

    def least_odds(self, days: int = 0) -> float:
        """The side that is behind must take risks, and at the last has nothing to lose."""
        if self.is_ahead:
            return GOOD_ODDS
        return FAIR_ODDS if self.days_left - days >= 2 * DAYS else LAST_HOPE

    def _errands(self) -> Iterator[Errand]:
        view = self.view
        for band in self._bands():
            for hex in dict.fromkeys([*view.towns, *view.enemies]):
                town = view.towns.get(hex)
                if (
                    town
                    and town.walls
                    and town.owner == view.enemy
                    and (hex in view.enemies or hex not in view.in_sight)
                ):
                    yield from self._besiege(band, town)
                elif hex in view.enemies:
                    yield from sorted(self._attack(band, hex), key=lambda errand: -errand.worth)[:1]
                elif town and town.owner == view.viewer:
                    yield from self._guard(band, town)
                elif town and len(band) == 1:
                    yield from self._send(
                        band, hex, self._prize(town) * (0.3 if self._is_forestalled(band[0], town) else 1)
                    )

    def _bands(self) -> Iterator[list[Army]]:
        """Each army alone, those that can keep step with each other, those that stand together, and all."""
        groups: dict[int | Hex, list[Army]] = {}
        for army in sorted(self.armies, key=lambda army: -army.heads):
            for group in army.id, army.troops.speed, army.hex, "all":
                groups.setdefault(group, []).append(army)
        yield from {tuple(army.id for army in band): band for band in groups.values()}.values()

    def _guard(self, band: list[Army], town: Town) -> Iterator[Errand]:
        view = self.view
        threat = max((heads for hex, heads in view.enemies.items() if self._threatens(hex, town)), default=0)
        is_exposed = any(t.owner != view.viewer and distance(t.hex, town.hex) <= NEAR for t in view.towns.values())
        if len(band) > 1 and not threat:
            return
        need = 1 if threat else 0.25 if is_exposed else 0.02
        posted = (army for army in view.armies.values() if army.hex == town.hex and army not in self.armies)
        if any(map(town.shelters, posted)):
            need /= 5  # it has a garrison
        elif threat and self.days_left > 2 * DAYS and any(army.hex == town.hex for army in band):
            need *= DECISIVE  # to march out would be to give the town away
        elif not self.is_ahead:
            need *= 0.4
        holds = odds.of_defence(view, band, town.hex, threat) if threat and not town.walls else 1
        yield from self._send(band, town.hex, 2 * town.points * need * holds)

    def _is_forestalled(self, army: Army, town: Town) -> bool:
        """A larger enemy in the field stands no farther from the town."""
        view, own = self.view, distance(army.hex, town.hex)
        rivals = (hex for hex, heads in view.enemies.items() if heads > army.heads and hex not in view.towns)
        return any(distance(hex, town.hex) <= own for hex in rivals)

    def _threatens(self, hex: Hex, town: Town) -> bool:
        is_garrison = hex in self.view.towns and self.view.towns[hex].walls and self.view.enemies[hex] == ROUGHLY
        return distance(hex, town.hex) <= NEAR and not is_garrison

    def _besiege(self, band: list[Army], town: Town) -> Iterator[Errand]:
        view = self.view
        # A garrison never runs, so only a small one can be worn down in time.
        if view.enemies.get(town.hex, ROUGHLY) > ROUGHLY and not view.terms.towns_fall:
            return
        if not (trips := self._trips(band, town.hex)):
            return
        days, done = max(trip.days for trip in trips.values()), town.siege or 0
        spare = (self.days_left - max(days, 1)) // DAYS
        chances = [odds.of_assault(view, band, town.hex, done + wait) for wait in range(min(spare, SIEGE_WEEKS) + 1)]
        wait = next((wait for wait, chance in enumerate(chances) if chance >= GOOD_ODDS), len(chances) - 1)
        if chances[wait] >= self.least_odds(days + DAYS * wait):
            weeks = wait + (0 if view.terms.towns_fall else 1)  # one assault seldom breaks a garrison
            yield Errand(
                town.hex, self._discounted(self._prize(town) * chances[wait], days + DAYS * weeks, band), trips
            )

    def _prize(self, town: Town) -> float:
        """A town counts twice, since the enemy loses it too, and more if it alone would turn the war."""
        gap = self.view.points[self.view.enemy] - self.view.points[self.view.viewer]
        return 2 * town.points * (DECISIVE if town.owner == self.view.enemy and 0 <= gap < 2 * town.points else 1)

    def _attack(self, band: list[Army], hex: Hex) -> Iterator[Errand]:
        """From each side that the band can reach: a way round a bridge is often worth its days."""
        view, lead = self.view, band[0]
        town = view.towns.get(hex)
        prize = self._prize(town) if town else 0
        prize += 4 * view.enemies[hex] / sum(army.heads for army in view.armies.values())
        for origin in view.country.exits[hex]:
            approach = self.routes[lead.hex].get(origin)
            chance = odds.of_attack(view, band, hex, origin) if approach is not None else 0
            if approach is None or chance < LAST_HOPE:
                continue
            trips = self._trips(band, origin, (hex,))
            if not trips or chance < self.least_odds(days := max(trip.days for trip in trips.values())):
                continue
            if len({trip.days for trip in trips.values()}) > 1 or (len(band) > 1 and days > DAYS):
                # Armies that come on different days are beaten one by one, so they gather first.
                if all(army.hex == origin for army in band):
                    continue
                trips = {id: Trip(trip.route[:-1], trip.days, trip.forage) for id, trip in trips.items()}
            yield Errand(hex, self._discounted(prize * chance, days, band), trips)

    def _send(self, band: list[Army], hex: Hex, prize: float) -> Iterator[Errand]:
        if trips := self._trips(band, hex):
            yield Errand(hex, self._discounted(prize, max(trip.days for trip in trips.values()), band), trips)

    def _discounted(self, prize: float, days: int, band: list[Army]) -> float:
        """What is far off is worth less, and so is what takes more of the host."""
        share = sum(army.heads for army in band) / sum(army.heads for army in self.armies)
        return prize / (1 + days / (2 * DAYS)) / (1 + share / 4) / math.pow(len(band), 0.25)

    def _trips(self, band: list[Army], hex: Hex, beyond: Route = ()) -> dict[ArmyId, Trip]:
        """Empty unless all of them can get there, fed and in time."""
        trips = {}
        for army in band:
            if (route := self._route(army, hex)) is None:
                return {}
            if (key := (army.id, (*route, *beyond))) not in self._tried:
                self._tried[key] = self._trip(army, key[1])
            if not (trip := self._tried[key]):
                return {}
            trips[army.id] = trip
        return trips

    def _route(self, army: Army, hex: Hex) -> Route | None:
        routes, exits = self.routes[army.hex], self.view.country.exits[hex]
        if hex in routes:
            return routes[hex]
        gate = next((near for near in routes if near in exits), None)
        return None if gate is None else (*routes[gate], hex)

    def _trip(self, army: Army, route: Route) -> Trip | None:
        if not route:
            return Trip((), 0)
        if len(route) > FARTHEST:
            return None
        plan = forecast(self.view, replace(army, policies=replace(army.policies, forage="off")), route)
        if not plan.arrives or plan.arrives > min(self.days_left, plan.hungry or self.days_left):
            return None
        if not plan.exhausted or plan.exhausted > DAYS:
            return Trip(route, plan.arrives)
        # It would starve on arriving, before new orders could reach it. Foraging takes half as long again.
        days = math.ceil(1.5 * plan.arrives)
        return Trip(route, days, "light") if days <= DAYS else None
