"""The terrain of a map, which every side knows."""

from collections.abc import Mapping
from functools import lru_cache

import msgspec

from rules.boards import squares
from rules.boards.squares import Board, Cell
from rules.tactics.tables import TERRAINS, Gear, Terrain

BY_SIGN = {terrain.sign: terrain for terrain in TERRAINS.values()}


class Ground(msgspec.Struct, frozen=True):
    rows: tuple[str, ...] = ()  # of signs, from the north

    @property
    def board(self) -> Board:
        return squares.board(len(self.rows[0]), len(self.rows))

    @property
    def cells(self) -> Mapping[Cell, Terrain]:
        """In reading order."""
        return _cells(self.rows)

    @property
    def cover(self) -> frozenset[Cell]:
        return _cover(self.rows)

    def __getitem__(self, cell: Cell) -> Terrain:
        column, row = squares.position(cell)
        return BY_SIGN[self.rows[row - 1][column - 1]]

    def costs(self, gear: Gear) -> Mapping[Cell, int]:
        """Of entering each cell that the gear can."""
        return _costs(self.rows, gear)

    def changed(self, cell: Cell, terrain: str) -> "Ground":
        column, row = squares.position(cell)
        rows = list(self.rows)
        rows[row - 1] = rows[row - 1][: column - 1] + TERRAINS[terrain].sign + rows[row - 1][column:]
        return Ground(tuple(rows))


@lru_cache(maxsize=64)
def _cells(rows: tuple[str, ...]) -> dict[Cell, Terrain]:
    return {squares.name(x, y): BY_SIGN[sign] for y, row in enumerate(rows, 1) for x, sign in enumerate(row, 1)}


@lru_cache(maxsize=64)
def _cover(rows: tuple[str, ...]) -> frozenset[Cell]:
    return frozenset(cell for cell, terrain in _cells(rows).items() if terrain.is_cover)


@lru_cache(maxsize=256)
def _costs(rows: tuple[str, ...], gear: Gear) -> dict[Cell, int]:
    return {cell: terrain.costs[gear] for cell, terrain in _cells(rows).items() if gear in terrain.costs}
