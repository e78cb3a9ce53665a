"""The edge of a group of areas: a coast, a realm's border."""

from collections.abc import Iterable
from itertools import pairwise

from rules.kernel.scene import Area, Point

Edge = tuple[Point, Point]


def edges(areas: Iterable[Area]) -> dict[Edge, None]:
    """In order, as a set would not keep them."""
    return dict.fromkeys(edge for area in areas for edge in pairwise((*area.outline, area.outline[0])))


def border(areas: Iterable[Area]) -> list[list[Point]]:
    """Outlines run clockwise, so an edge that is walked both ways lies inside the group."""
    walked = edges(areas)
    return joined((start, end) for start, end in walked if (end, start) not in walked)


def between(these: Iterable[Area], those: Iterable[Area]) -> list[list[Point]]:
    facing = edges(those)
    return joined((start, end) for start, end in edges(these) if (end, start) in facing)


def joined(pieces: Iterable[Edge]) -> list[list[Point]]:
    onward: dict[Point, list[Point]] = {}
    for start, end in pieces:
        onward.setdefault(start, []).append(end)
    chains = []
    for start, ends in onward.items():
        while ends:
            chain = [start]
            while onward.get(chain[-1]):
                chain.append(onward[chain[-1]].pop())
            chains.append(chain)
    return chains
