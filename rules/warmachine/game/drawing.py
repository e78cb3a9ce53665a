"""A scenario's map: one line a row and one sign a hex, then its roads, rivers and bridges."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import mode

from msgspec import Struct
from msgspec.structs import replace

from rules.boards import hexes
from rules.boards.hexes import Hex
from rules.kernel.tomlfiles import BadKey
from rules.warmachine.game.country import Country, Edge, edge
from rules.warmachine.game.tables import Terrain
from rules.warmachine.texts import _

SIGNS: dict[str, Terrain] = {
    ".": "clear", "f": "woods", "h": "hills", "s": "sand", "%": "marsh", "^": "mountain", "~": "water",
}  # fmt: skip
LONGEST_SIDE = 40


class Map(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    drawing: str = ""
    roads: tuple[str, ...] = ()  # "0101 0201 0302"
    rivers: tuple[str, ...] = ()  # "0301/0401 0302/0401": the sides of hexes that it runs along
    bridges: tuple[str, ...] = ()  # the same. A road has a bridge wherever it meets a river.

    def country(self) -> Country:
        ground = _ground(self.drawing)
        roads = tuple(_road(ground, f"map.roads[{n}]", text) for n, text in enumerate(self.roads))
        rivers = {side for _key, _line, side in _edges(ground, "map.rivers", self.rivers)}
        bridges = rivers & {edge(*step) for road in roads for step in pairwise(road)}
        for key, line, side in _edges(ground, "map.bridges", self.bridges):
            if side not in rivers:
                raise BadKey(key, _("No river runs between {one} and {other}.", one=side[0], other=side[1]), line=line)
            bridges.add(side)
        return replace(ground, roads=roads, rivers=tuple(sorted(rivers)), bridges=tuple(sorted(bridges)))


def require_land(country: Country, key: str, hex: str) -> None:
    _require_hex(country, key, hex)
    if not country.is_land(hex):
        raise BadKey(key, _("{hex} is water.", hex=hex))


def _require_hex(country: Country, key: str, hex: str, line: int = 0) -> None:
    if hex not in country.terrain:
        last = hexes.name(country.columns, country.rows)
        cause = _("“{hex}” is not on the map. Give column then row, from 0101 to {last}.", hex=hex[:20], last=last)
        raise BadKey(key, cause, line=line)


def _require_neighbours(key: str, one: Hex, other: Hex, line: int = 0) -> None:
    if hexes.distance(one, other) != 1:
        raise BadKey(key, _("{one} and {other} do not touch.", one=one, other=other), line=line)


def _ground(drawing: str) -> Country:
    # Every sign is one character, so the spaces between them are for the eye. Word processors join three dots.
    lines = enumerate(drawing.replace("…", "...").split("\n"), 1)
    rows = {number: signs for number, line in lines if (signs := "".join(line.split()))}
    grid = list(rows.values())
    if not grid:
        raise BadKey("map.drawing", _("The map is empty. Give one line a row, and one sign a hex."))
    if max(len(grid), len(grid[0])) > LONGEST_SIDE:
        raise BadKey("map.drawing", _("A map has at most {most} columns and {most} rows.", most=LONGEST_SIDE))
    width = mode(map(len, grid))  # the slip may be in the first row
    for row, (line, signs) in enumerate(rows.items(), 1):
        if len(signs) != width:
            cause = _("Row {row} has {found} hexes, where the others have {n}.", row=row, found=len(signs), n=width)
            raise BadKey("map.drawing", cause, line=line)
        for column, sign in enumerate(signs, 1):
            if sign.lower() not in SIGNS:
                cause = _(
                    "Row {row}, column {column}: “{sign}” is no terrain. Use . (clear), f (woods), h (hills), "
                    "s (sand), % (marsh), ^ (mountain) or ~ (water).",
                    row=row,
                    column=column,
                    sign=sign,
                )
                raise BadKey("map.drawing", cause, line=line)
    terrain = {
        hexes.name(column, row): SIGNS[sign.lower()]
        for row, signs in enumerate(grid, 1)
        for column, sign in enumerate(signs, 1)
    }
    return Country(columns=len(grid[0]), rows=len(grid), terrain=dict(sorted(terrain.items())))


def _road(country: Country, key: str, text: str) -> tuple[Hex, ...]:
    road = tuple(re.findall(r"[^\s,;>-]+", text))
    for hex in road:
        require_land(country, key, hex)
    if len(road) < 2:
        raise BadKey(key, _('Give each road as one text with all its hexes, such as "0101 0201 0302".'))
    for step in pairwise(road):
        _require_neighbours(key, *step)
    return road


def _edges(country: Country, name: str, texts: tuple[str, ...]) -> Iterator[tuple[str, int, Edge]]:
    """Each with its key, and its line of that key's text."""
    for n, text in enumerate(texts):
        key = f"{name}[{n}]"
        for found in re.finditer(r"[^\s,;/|-]++(?:\s*+[/|-]\s*+[^\s,;/|-]*+)*+", text):
            word, line = " ".join(found[0].split()), text.count("\n", 0, found.start()) + 1
            if len(banks := re.split(r" ?[/|-] ?", word)) != 2:
                cause = _("“{word}” is not the side of a hex. Name both banks, such as 0301/0401.", word=word[:20])
                raise BadKey(key, cause, line=line)
            for hex in banks:
                _require_hex(country, key, hex, line)
            _require_neighbours(key, banks[0], banks[1], line)
            yield key, line, edge(*banks)
