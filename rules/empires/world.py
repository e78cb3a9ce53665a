"""The land itself: what every realm knows from the start."""

from typing import Literal

import msgspec

from rules.boards import hexes
from rules.boards.hexes import Board, Hex

Terrain = Literal["mountain", "river", "coast", "plains", "sea", "swamp"]


class Tile(msgspec.Struct, frozen=True, omit_defaults=True):
    terrain: Terrain
    forest: bool = False
    deep: bool = False  # a river too deep to ford
    flows_to: Hex | None = None  # the next hex downstream, for drawing

    @property
    def is_land(self) -> bool:
        """Whether a force can stand here."""
        return self.terrain not in ("sea", "swamp")

    @property
    def is_difficult(self) -> bool:
        return self.terrain == "mountain" or self.deep


class World(msgspec.Struct, frozen=True):
    columns: int
    rows: int
    tiles: dict[Hex, Tile]

    @property
    def board(self) -> Board:
        return hexes.board(self.columns, self.rows)

    def is_land(self, hex: Hex) -> bool:
        return self.tiles[hex].is_land

    def touches_sea(self, hex: Hex) -> bool:
        return any(self.tiles[neighbour].terrain == "sea" for neighbour in self.board.neighbours(hex))


class Atlas(msgspec.Struct, frozen=True):
    """A world ready to be settled."""

    world: World
    sites: tuple[Hex, ...]  # one capital site for each realm
    names: dict[Hex, str]  # what a settlement on each land hex is called, should there be one
