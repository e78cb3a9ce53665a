"""Lines on a map that look drawn by hand."""

from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

from rules.kernel.scene import Point


def jitter(*about: object) -> float:
    """From -1 to 1, and always the same about the same things."""
    return crc32(repr(about).encode()) * 2654435761 % 2**32 / 2**31 - 1


def towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def rounded(points: Sequence[Point]) -> tuple[Point, ...]:
    """With its corners cut, and its ends where they were."""
    for _pass in range(3):
        cut = [towards(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
        points = [points[0], *cut[1:-1], points[-1]]
    return tuple(points)
