"""Marks that the map and its legend both use."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

from campaign.reports.maps.marks import Bands, Fill, Group, Hatching, Mark, Path, Stamp, Text, Trace, Writing
from campaign.reports.maps.markup import GOLD, INK, PAPER, UNIT, legible, measure
from rules.kernel.scene import Fog, Pen, Point, Side, Stroke, Symbol


def spot(point: Point) -> Point:
    return round(point[0] * UNIT), round(point[1] * UNIT)


def rectangle(left: float, top: float, right: float, bottom: float) -> Path:
    return [(x / UNIT, y / UNIT) for x, y in ((left, top), (right, top), (right, bottom), (left, bottom), (left, top))]


def lettered(
    text: str,
    x: float,
    y: float,
    size: float,
    most: float,
    weight: int = 600,
    anchor: Literal["start", "middle", "end"] = "middle",
) -> list[Text]:
    """Text whose capitals are centred on y, if there is any. What is too long is squeezed, and then cut."""
    while len(text) > 2 and measure(text, weight) * size > most * 1.7:
        text = text[: min(len(text) - 2, 120)] + "…"
    if not text:
        return []
    length = min(most, measure(text, weight) * size)
    return [Text(legible(text), (x, y + size * 0.33), size, length, weight, anchor)]


def labelled(symbol: Symbol, label: str, bearing: int = 0) -> list[Mark]:
    style = symbol.lettering
    words = Writing(lettered(label, *style.at, style.size, style.width, 700), style.colour)
    return [Stamp(symbol, bearing=bearing), words]


def line(points: Sequence[Point], pen: Pen) -> list[Mark]:
    drawn: list[Mark] = [Trace([points], stroke, stroke.opacity) for stroke in pen.strokes]
    if pen.head is None or len(points) < 2:
        return drawn
    (x0, y0), (x1, y1) = points[-2:]
    # In steps too small to see, so that the painter has few heads to draw.
    bearing = 3 * round(math.degrees(math.atan2(y1 - y0, x1 - x0)) / 3)
    return [*drawn, Stamp(pen.head, spot(points[-1]), bearing=bearing)]


def veil(loops: Sequence[Path], fog: Fog) -> Iterable[Mark]:
    """Bright, hatched or dark: the three states can be told apart in grey."""
    if fog == "unknown":
        return [Fill(loops, "#1c2f4a", 0.38)]
    return [Fill(loops, PAPER, 0.22), Hatching(loops)] if fog == "remembered" else []


def realm(loops: Sequence[Path], side: Side) -> Group:
    """A band inside the border, so that neighbours each keep theirs. The viewer's is edged with gold."""
    bands = Bands(loops, side.colour, ((0.25, 0.22), (0.14 if side.is_viewer else 0.11, 1)))
    edges = [Stroke(INK, 0.095), Stroke(GOLD, 0.055)] if side.is_viewer else [Stroke(PAPER, 0.035, (0.1, 0.12))]
    return Group(
        [Fill(loops, side.colour, 0.07), bands, *(Trace(loops, edge) for edge in edges)],
        hooks={"data_side": side.id},
    )
