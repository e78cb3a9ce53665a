"""Where the figures of a unit stand, once its first has a place."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain

from rules.boards.table import CM, Point, Routes, Table, bearing, distance, survey, towards
from rules.skirmish.tables import COHESION, SPACING, STANDOFF, UnitType
from rules.skirmish.troops import Unit

Test = Callable[[Point], bool]


def routes_for(table: Table, kind: UnitType) -> Routes:
    return survey(table).on_foot if kind.gear == "foot" else survey(table).by_vehicle


class Room:
    """Where a figure of one kind may stand, among the other units' bases."""

    def __init__(
        self,
        table: Table,
        kind: UnitType,
        friends: Iterable[Unit],
        enemies: Iterable[Unit] = (),
        within: Test | None = None,
    ) -> None:
        self.routes, self._within = routes_for(table, kind), within
        self._across = 2 * kind.radius
        self._bases = [
            (figure, kind.radius + unit.kind.radius + gap)
            for units, gap in ((friends, 0), (enemies, STANDOFF))
            for unit in units
            for figure in unit.figures
        ]

    def __contains__(self, point: Point) -> bool:
        x, y = point
        for at, least in self._bases:
            if abs(at[0] - x) < least and abs(at[1] - y) < least and distance(at, point) < least:
                return False
        return (self._within is None or self._within(point)) and self.routes.allows(point)

    def joins(self, point: Point, company: Sequence[Point]) -> bool:
        """Whether a figure may stand there with those of its company, in cohesion and with no wall between."""
        gap, nearest = min((distance(point, figure), figure) for figure in company)
        return self._across <= gap <= COHESION and point in self and self.routes.is_straight(nearest, point)

    def form_up(
        self, first: Point, facing: int, strength: int, reaches: Callable[[int, Point], bool] = lambda slot, at: True
    ) -> tuple[Point, ...] | None:
        """A line across the heading. A figure that cannot have its slot takes the nearest point that will do."""
        wanted, company = slots(first, facing, strength), {0: first}

        def place_of(slot: int) -> Point | None:
            standing = list(company.values())
            near = chain([wanted[slot]], _beside(standing, wanted[slot]))
            return next((at for at in near if reaches(slot, at) and self.joins(at, standing)), None)

        # One who lags may only be able to link up through another, so those left over are tried again.
        while len(company) < strength:
            before = len(company)
            for slot in range(1, strength):
                if slot not in company and (at := place_of(slot)):
                    company[slot] = at
            if len(company) == before:
                return None
        return tuple(company[slot] for slot in range(strength))

    def gather(
        self, point: Point, reach: int, facing: int, strength: int, test: Test = lambda point: True
    ) -> tuple[Point, ...] | None:
        """The same, with figure 1 as near to the point as leaves room for the rest."""
        firsts = (near for near in around(point, reach) if test(near) and near in self)
        return next(filter(None, (self.form_up(first, facing, strength) for first in firsts)), None)


def slots(first: Point, facing: int, strength: int) -> list[Point]:
    """Figure 1's, then alternately right and left."""
    step = towards((0, 0), facing + 90, SPACING)
    if distance((0, 0), step) > SPACING:  # rounding must not take a neighbour out from under a small blast
        step = towards((0, 0), facing + 90, SPACING - 1)
    ranks = ((n + 1) // 2 * (1 if n % 2 else -1) for n in range(strength))
    return [(first[0] + rank * step[0], first[1] + rank * step[1]) for rank in ranks]


def _beside(company: Sequence[Point], wanted: Point) -> Iterator[Point]:
    """Points in cohesion with the company, the nearest to the one wanted first."""
    points = {(x + dx, y + dy) for x, y in company for dx, dy in _links()}
    yield from sorted(points, key=lambda at: ((at[0] - wanted[0]) ** 2 + (at[1] - wanted[1]) ** 2, at))


@cache
def _links() -> list[Point]:
    return [towards((0, 0), degrees, reach) for reach in (11, SPACING, COHESION - 1) for degrees in range(0, 360, 15)]


def close_up(room: Room, company: Sequence[Point], figure: Point, reach: int) -> Point | None:
    """Where a figure that was cut off can rejoin the company, by the shortest straight walk."""
    nearest = min(company, key=lambda other: distance(other, figure))
    for at in chain([towards(nearest, bearing(nearest, figure), SPACING)], _beside(company, figure)):
        if distance(figure, at) <= reach and room.joins(at, company) and room.routes.is_straight(figure, at):
            return at
    return None


def around(point: Point, reach: int) -> Iterator[Point]:
    """The point, then others ever farther from it."""
    yield point
    for dx, dy in _offsets(reach):
        yield point[0] + dx, point[1] + dy


@cache
def _offsets(reach: int) -> list[Point]:
    step = CM // 2 if reach <= 10 * CM else 2 * CM
    span = range(-(reach // step) * step, reach + 1, step)
    offsets = [(dx, dy) for dx in span for dy in span if 0 < dx * dx + dy * dy <= reach * reach]
    return sorted(offsets, key=lambda offset: (offset[0] ** 2 + offset[1] ** 2, offset))


def chains(figures: Sequence[Point]) -> list[list[Point]]:
    """The groups in cohesion, figure 1's first. Each keeps the order of its figures."""
    left, found = list(figures), []
    while left:
        group = [left[0]]
        for figure in group:
            group += [other for other in left if other not in group and distance(figure, other) <= COHESION]
        found.append([figure for figure in left if figure in group])
        left = [figure for figure in left if figure not in group]
    return found
