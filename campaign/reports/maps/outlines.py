"""The edge of a group of areas: a coast, a realm's border."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rules.kernel.scene import Point

Edge = tuple[Point, Point]


def edges(outlines: Iterable[Sequence[Point]]) -> dict[Edge, None]:
    """In order, as a set would not keep them."""
    walked: list[Edge] = []
    for outline in outlines:
        walked += pairwise((*outline, outline[0]))
    return dict.fromkeys(walked)


def border(outlines: Iterable[Sequence[Point]]) -> list[list[Point]]:
    """Outlines run clockwise, so an edge that is walked both ways lies inside the group."""
    walked = edges(outlines)
    return joined([(start, end) for start, end in walked if (end, start) not in walked])


def shore_and_grid(
    land: Iterable[Sequence[Point]], water: Iterable[Sequence[Point]]
) -> tuple[list[list[Point]], list[Edge]]:
    """Where land meets water, and every other edge once."""
    dry, wet = edges(land), edges(water)
    shore, grid = [], []
    for edge in dry:
        if (back := edge[::-1]) in wet:
            shore.append(edge)
            del wet[back]
        elif edge < back or back not in dry:
            grid.append(edge)
    return joined(shore), grid + [edge for edge in wet if edge < edge[::-1] or edge[::-1] not in wet]


def joined(pieces: Iterable[Edge]) -> list[list[Point]]:
    onward: dict[Point, list[Point]] = {}
    for start, end in pieces:
        onward.setdefault(start, []).append(end)
    chains = []
    for start, ends in onward.items():
        while ends:
            chain = [start]
            while ahead := onward.get(chain[-1]):
                chain.append(ahead.pop())
            chains.append(chain)
    return chains
