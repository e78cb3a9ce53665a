"""Square cells named by column letter and row number, from A1 at the top left. No step is diagonal."""

import heapq
from collections.abc import Container, Iterator, Mapping
from functools import cache, lru_cache

Cell = str

MAX_SIDE = 26
DIRECTIONS = ("N", "E", "S", "W")
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def name(column: int, row: int) -> Cell:
    return f"{chr(ord('A') + column - 1)}{row}"


@cache
def position(cell: Cell) -> tuple[int, int]:
    """Its column and row, from 1."""
    return ord(cell[0]) - ord("A") + 1, int(cell[1:])


def reading_order(cell: Cell) -> tuple[int, int]:
    """A sort key: north first, then west."""
    column, row = position(cell)
    return row, column


def distance(a: Cell, b: Cell) -> int:
    (column_a, row_a), (column_b, row_b) = position(a), position(b)
    return abs(column_a - column_b) + abs(row_a - row_b)


def rectangle(corner: Cell, opposite: Cell) -> list[Cell]:
    (left, right), (top, bottom) = map(sorted, zip(position(corner), position(opposite), strict=True))
    return [name(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]


def centre(cell: Cell) -> tuple[float, float]:
    """Where a cell lies on paper, y downwards, when its sides are 2 long."""
    column, row = position(cell)
    return 2 * column - 1, 2 * row - 1


def corners(cell: Cell) -> tuple[tuple[float, float], ...]:
    """Clockwise from the top left, so that side n faces DIRECTIONS[n]."""
    x, y = centre(cell)
    return (x - 1, y - 1), (x + 1, y - 1), (x + 1, y + 1), (x - 1, y + 1)


class Board:
    """A rectangle of cells, which come in reading order. Neighbours come north first, then clockwise."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self._around = {cell: dict(self._steps(*position(cell))) for cell in rectangle("A1", name(columns, rows))}
        self._neighbours = {cell: tuple(around.values()) for cell, around in self._around.items()}
        self._within: dict[tuple[Cell, int], frozenset[Cell]] = {}

    def _steps(self, column: int, row: int) -> Iterator[tuple[str, Cell]]:
        for direction, (across, down) in zip(DIRECTIONS, _STEPS, strict=True):
            if 1 <= column + across <= self.columns and 1 <= row + down <= self.rows:
                yield direction, name(column + across, row + down)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._around)

    def __contains__(self, cell: object) -> bool:
        return cell in self._around

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return self._neighbours[cell]

    def towards(self, cell: Cell, direction: str) -> Cell | None:
        """The next cell that way, or None off the board."""
        return self._around[cell].get(direction)

    def within(self, cell: Cell, steps: int) -> frozenset[Cell]:
        """The cell itself and all that are no more steps away."""
        if (cell, steps) not in self._within:
            inner = self.within(cell, steps - 1) if steps > 0 else frozenset()
            self._within[cell, steps] = frozenset({cell}).union(*(self._neighbours[near] for near in inner))
        return self._within[cell, steps]

    def spread(
        self, start: Cell, costs: Mapping[Cell, int], barred: Container[Cell] = ()
    ) -> Iterator[tuple[Cell, int, Cell]]:
        """Each cell that can be reached, cheapest first, with its cost and the cell before it.

        `costs` are those of entering a cell, and one that has none is impassable. Of two equally cheap ways, the one
        that goes north where they part is taken, then east, then south.
        """
        found = {start}
        queue = [(0, "", start, start)]
        while queue:
            spent, turns, here, before = heapq.heappop(queue)
            yield here, spent, before
            # A cell costs the same from every side, so the first way found into it is the best.
            for turn, cell in zip("0123", self._neighbours[here], strict=False):
                if cell not in found and cell in costs and cell not in barred:
                    found.add(cell)
                    heapq.heappush(queue, (spent + costs[cell], turns + turn, cell, here))

    def path(
        self, start: Cell, goal: Cell, costs: Mapping[Cell, int], barred: Container[Cell] = ()
    ) -> list[Cell] | None:
        """The cheapest way, without `start`."""
        came_from = {}
        for here, _spent, before in self.spread(start, costs, barred):
            came_from[here] = before
            if here == goal:
                way = []
                while here != start:
                    way.append(here)
                    here = came_from[here]
                return way[::-1]
        return None


@lru_cache(maxsize=32)
def board(columns: int, rows: int) -> Board:
    return Board(columns, rows)
