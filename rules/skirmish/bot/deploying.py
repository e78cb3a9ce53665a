"""A set-up: survivors made good, recruits bought, and each unit placed opposite an objective."""

import math
import random
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from rules.boards.table import CM, Outline, Point, bearing, distance, region, towards, written
from rules.skirmish.bot.atlas import apart, atlas, whole
from rules.skirmish.bot.buying import recruits
from rules.skirmish.forces import placed
from rules.skirmish.formation import routes_for
from rules.skirmish.tables import BOARDING, FREE_RIDERS, UNITS, UnitType
from rules.skirmish.troops import Troop, Unit
from rules.skirmish.view import View

ELBOW_ROOM = 8 * CM
STAY_BACK = ("GUN", "MORTAR", "SPG", "SNIPER", "LEADER")
ZONE_POSTS = 200
TRIES = 6  # places for one unit, after which the zone is taken to be full


def set_up(view: View, rng: random.Random) -> Iterator[str]:
    funds, troops = view.funds, []
    for troop in view.reserve.values():
        cost = troop.price * (troop.kind.figures - troop.strength)
        if 0 < cost <= funds:
            yield f"REFILL {troop.id}"
            funds, troop = funds - cost, replace(troop, strength=troop.kind.figures)
        troops.append(troop)
    camp = _Camp(view, rng)
    troops += recruits(view, rng, troops, funds, [type for type, kind in UNITS.items() if camp.has_room_for(kind)])
    # Transports first, so that infantry can stand beside them; then survivors, who must not lose their room.
    for troop in sorted(troops, key=lambda troop: (not troop.kind.seats, not troop.id, troop.type in STAY_BACK)):
        if point := camp.pitch(troop):
            head = f"PLACE {troop.id}" if troop.id else f"BUY {troop.type}"
            yield " ".join([head, written(point), *(() if troop.id else troop.options)])


class _Camp:
    def __init__(self, view: View, rng: random.Random) -> None:
        self.view, self.rng, self.atlas = view, rng, atlas(view.table)
        self.zone = view.zone(view.viewer)
        self.posts = _posts_in(self.zone)
        self.units: list[Unit] = list(view.units.values())
        self.points: set[Point] = set()  # a second line for a point would replace the first
        self.seats: list[Unit] = []  # a transport for each that is still free
        self.lanes = list(view.table.objectives or [view.table.centre])
        rng.shuffle(self.lanes)

    def pitch(self, troop: Troop) -> Point | None:
        rides = self.seats and troop.kind.gear == "foot" and troop.type not in FREE_RIDERS
        beside = self._beside(self.seats.pop()) if rides else []
        for point in [*beside, *self._posts(troop)]:
            is_open = point in region(self.zone) and routes_for(self.view.table, troop.kind).allows(point)
            unit = placed(self.view.table, self.zone, self.units, troop, point) if is_open else None
            if unit and point not in self.points and (unit.at == point or point not in beside):
                self.units.append(unit)
                self.points.add(point)
                self.seats += [unit] * troop.kind.seats
                return point
        return None

    def _beside(self, transport: Unit) -> list[Point]:
        heading = bearing(transport.at, self.view.table.centre)
        points = (whole(*towards(transport.at, heading + turn, BOARDING - CM)) for turn in (180, 0, 135, 225))
        return [point for point in points if distance(point, transport.at) <= BOARDING]

    def has_room_for(self, kind: UnitType) -> bool:
        return any(map(routes_for(self.view.table, kind).allows, self.posts))

    def _posts(self, troop: Troop) -> list[Point]:
        """The best first."""
        posts = list(filter(routes_for(self.view.table, troop.kind).allows, self.posts))
        xy = np.array(posts, dtype=np.int64).reshape(-1, 2)
        self.lanes.append(self.lanes.pop(0))
        cost = apart(xy, self.lanes[0]) * (0.4 if troop.type in STAY_BACK else 1)
        cost += [self.rng.uniform(0, 5 * CM) for _post in posts]
        cost -= 12 * CM * self.atlas.shelter(xy, troop.strength) * (troop.kind.gear == "foot")
        for unit in self.units:
            cost += 10 * np.maximum(0, ELBOW_ROOM - apart(xy, unit.at))
        return [posts[n] for n in np.argsort(cost, kind="stable")[:TRIES]]


def _posts_in(zone: Outline) -> list[Point]:
    shape = region(zone).shape
    west, south, east, north = (round(edge / CM) for edge in shape.bounds)
    step = max(2, round(math.sqrt(shape.area / ZONE_POSTS) / CM))
    grid = ((x * CM, y * CM) for x in range(west + 2, east, step) for y in range(south + 2, north, step))
    return [point for point in grid if point in region(zone)]
