"""What SVG does and aggdraw does not: dashes, round corners, clips and patterns. Lengths are in pixels."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise

from campaign.reports.maps.marks import Path
from rules.kernel.scene import Point

BLUNT = math.cos(math.radians(65))  # up to this turn, a mitre passes for a round corner
ACUTE = math.cos(math.radians(120))  # beyond this one, it juts out


def dashed(path: Path, dashes: Sequence[float]) -> Iterator[Path]:
    """As in SVG: the lengths are in turn drawn and skipped."""
    if not path or min(dashes, default=0) < 0 or sum(dashes) < 0.5:
        yield path
        return
    lengths = cycle(dashes)
    dash, is_drawn, left = [path[0]], True, next(lengths)
    for (x, y), end in pairwise(path):
        step, done = math.dist((x, y), end), 0.0
        while step - done > left:
            done += left
            cut = x + (end[0] - x) * done / step, y + (end[1] - y) * done / step
            if is_drawn:
                yield [*dash, cut]
            dash, is_drawn, left = [cut], not is_drawn, next(lengths)
        left -= step - done
        dash.append(end)
    if is_drawn:
        yield dash


def broken(path: Path, straightness: float) -> list[Path]:
    """In pieces, cut wherever the cosine of a turn is less than this."""
    if len(path) < 3:
        return [path]
    turns = enumerate(pairwise(_headings(path)), 1)
    cuts = [index for index, ((ax, ay), (bx, by)) in turns if ax * bx + ay * by < straightness]
    return [path[start : end + 1] for start, end in pairwise([0, *cuts, len(path) - 1])]


def lengthened(path: Path, extra: float) -> Path:
    """At both ends."""
    [(ax, ay)], [(bx, by)] = _headings(path[:2]), _headings(path[-2:])
    (x0, y0), (x1, y1) = path[0], path[-1]
    return [(x0 - ax * extra, y0 - ay * extra), *path[1:-1], (x1 + bx * extra, y1 + by * extra)]


def inset(loop: Path, depth: float) -> list[Path]:
    """A closed path, moved to its right, which is inwards. It breaks at a spike, where aggdraw's mitres go astray."""
    headings = _headings(loop)
    pieces: list[list[Point]] = [[]]
    # On past its start, so that it closes with a corner.
    for index in (*range(len(headings)), 0, 1):
        (x, y), (ax, ay), (bx, by) = loop[index], headings[index - 1], headings[index]
        straightness = ax * bx + ay * by
        if straightness > ACUTE:
            reach = depth / (1 + straightness)
            moved = x - (ay + by) * reach, y + (ax + bx) * reach
            # On a bend tighter than the depth, a moved edge runs backwards, and would be drawn as a spike.
            if not pieces[-1] or (moved[0] - pieces[-1][-1][0]) * ax + (moved[1] - pieces[-1][-1][1]) * ay > 0:
                pieces[-1].append(moved)
            continue
        # The moved edges meet far from the tip, perhaps beyond their ends, so each stops at its middle at most.
        far = max(0, depth * (ax * by - ay * bx) / max(1 + straightness, 0.001))
        back, on = (min(far, math.dist((x, y), loop[end]) / 2) for end in ((index or -1) - 1, index + 1))
        pieces[-1].append((x - ay * depth - ax * back, y + ax * depth - ay * back))
        pieces.append([(x - by * depth + bx * on, y + bx * depth + by * on)])
    return [piece for piece in pieces if len(piece) > 1]


def stripes(loops: Sequence[Path], gap: float) -> Iterator[Path]:
    """The parts inside the loops of the lines on which x + y is a multiple of the gap."""
    crossings: dict[int, list[tuple[float, float, int]]] = {}
    for loop in loops:
        for (x0, y0), (x1, y1) in pairwise(loop):
            start, end = (x0 + y0) / gap, (x1 + y1) / gap
            for line in range(math.ceil(min(start, end)), math.ceil(max(start, end))):
                x = x0 + (x1 - x0) * (line - start) / (end - start)
                crossings.setdefault(line, []).append((x, line * gap - x, 1 if end > start else -1))
    for found in crossings.values():
        depth, entry = 0, (0.0, 0.0)
        for x, y, way in sorted(found):
            if not depth:
                entry = x, y
            depth += way
            if not depth:
                yield entry, (x, y)


def _headings(path: Path) -> list[tuple[float, float]]:
    headings = []
    for (x0, y0), (x1, y1) in pairwise(path):
        length = math.hypot(x1 - x0, y1 - y0)
        headings.append(((x1 - x0) / length, (y1 - y0) / length) if length else (1, 0))
    return headings
