"""What each army could do this week, what that is worth, and who does what."""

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

NEAR = 3  # hexes, from which an enemy threatens a town
GOOD_ODDS, FAIR_ODDS, LAST_HOPE = 0.7, 0.55, 0.05
SIEGE_WEEKS = 3  # that it expects a town to cost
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
                    yield from self._attack(band, hex)
                elif town and town.owner == view.viewer:
                    yield from self._guard(band, town)
                elif town and len(band) == 1:
                    yield from self._send(band, hex, (2 if town.owner else 1.6) * town.points)

    def _bands(self) -> Iterator[list[Army]]:
        """Each army alone, then those that can keep step with each other, then those that stand together."""
        yield from ([army] for army in self.armies)
        bands: dict[int | Hex, list[Army]] = {}
        for army in sorted(self.armies, key=lambda army: -army.heads):
            bands.setdefault(army.troops.speed, []).append(army)
            bands.setdefault(army.hex, []).append(army)
        yield from (band for band in bands.values() if len(band) > 1)

    def _guard(self, band: list[Army], town: Town) -> Iterator[Errand]:
        view = self.view
        threat = max((heads for hex, heads in view.enemies.items() if self._threatens(hex, town)), default=0)
        is_exposed = any(t.owner != view.viewer and distance(t.hex, town.hex) <= NEAR for t in view.towns.values())
        if len(band) > 1 and not threat:
            return
        need = (1 if threat else 0.25 if is_exposed else 0.02) * (1 if self.is_ahead else 0.4)
        if any(
            town.shelters(army) and army.hex == town.hex and army not in self.armies for army in view.armies.values()
        ):
            need /= 4
        holds = odds.of_defence(view, band, town.hex, threat) if threat and not town.walls else 1
        yield from self._send(band, town.hex, 2 * town.points * need * holds)

    def _threatens(self, hex: Hex, town: Town) -> bool:
        is_garrison = hex in self.view.towns and self.view.towns[hex].walls and self.view.enemies[hex] == ROUGHLY
        return distance(hex, town.hex) <= NEAR and not is_garrison

    def _besiege(self, band: list[Army], town: Town) -> Iterator[Errand]:
        view = self.view
        # A garrison never runs, so only a small one can be worn down in time.
        if view.enemies.get(town.hex, ROUGHLY) > ROUGHLY and not view.terms.towns_fall:
            return
        done = town.siege or 0
        chance = odds.of_assault(view, band, town.hex, max(done, min(SIEGE_WEEKS, done + self.days_left // DAYS - 1)))
        if chance >= self.least_odds():
            delay = DAYS * max(0, SIEGE_WEEKS - 1 - done) / 2
            yield from self._send(band, town.hex, 2 * town.points * chance / (1 + delay / DAYS))

    def _attack(self, band: list[Army], hex: Hex) -> Iterator[Errand]:
        """From each side that the band can reach: a way round a bridge is often worth its days."""
        view, lead = self.view, band[0]
        town = view.towns.get(hex)
        prize = 2 * town.points if town else 0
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
        return prize / (1 + days / (2 * DAYS)) / (1 + share / 4) / len(band) ** 0.25

    def _trips(self, band: list[Army], hex: Hex, beyond: Route = ()) -> dict[ArmyId, Trip]:
        """Empty unless all of them can get there, fed and in time."""
        trips = {}
        for army in band:
            route = self._route(army, hex)
            if route is None or not (trip := self._trip(army, (*route, *beyond))):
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
        forages: tuple[Forage, ...] = ("off", "light")
        for forage in forages:
            plan = forecast(self.view, replace(army, policies=replace(army.policies, forage=forage)), route)
            # The forecast has foragers find nothing, when they would find about half of what they eat.
            lasts = army.food if forage == "off" else 1.5 * army.food
            if plan.arrives and plan.arrives <= self.days_left and (not plan.hungry or plan.arrives <= lasts):
                return Trip(route, plan.arrives, forage)
        return None
