"""The Scene's symbols and pens as SVG, for the map and its legend alike."""

import math
from collections.abc import Sequence
from zlib import crc32

from campaign.reports.maps.markup import NIGHT, PAPER, UNIT, element, lettered, number, paint, place, trace
from rules.kernel.scene import Fog, Pen, Point, Stroke, Symbol

HATCH = "map-hatch"


class Art:
    """Each symbol is defined once, and used wherever it stands."""

    def __init__(self) -> None:
        self._symbols: dict[str, Symbol] = {}

    def use(self, symbol: Symbol, transform: str | None = None) -> str:
        self._symbols[symbol.id] = symbol
        return element("use", href=f"#map-symbol-{symbol.id}", transform=transform)

    def labelled(self, symbol: Symbol, label: str) -> str:
        style = symbol.lettering
        return self.use(symbol) + lettered(label, *style.at, style.size, style.width, 700, fill=paint(style.colour))

    def line(self, points: Sequence[Point], pen: Pen) -> str:
        drawn = "".join(stroked(trace(points), stroke) for stroke in pen.strokes)
        if pen.head is None or len(points) < 2:
            return drawn
        (x0, y0), (x1, y1) = points[-2:]
        bearing = math.degrees(math.atan2(y1 - y0, x1 - x0))
        return drawn + self.use(pen.head, f"translate({place(points[-1])}) rotate({bearing:.0f})")

    def definitions(self) -> str:
        stripes = element("path", d="M-6 6 6-6M0 24 24 0M18 30 30 18", stroke=NIGHT, stroke_width=3, opacity=0.3)
        hatch = element("pattern", stripes, id=HATCH, width=24, height=24, patternUnits="userSpaceOnUse")
        return element("defs", hatch, *map(_defined, self._symbols.values()))


def _defined(symbol: Symbol) -> str:
    shapes = (
        element(
            "path",
            d=shape.path,
            fill=paint(shape.fill),
            stroke=paint(shape.stroke),
            stroke_width=shape.width if shape.stroke else None,
            fill_opacity=shape.opacity if shape.opacity < 1 else None,
            stroke_opacity=shape.opacity if shape.opacity < 1 else None,
        )
        for shape in symbol.shapes
    )
    return element("g", *shapes, id=f"map-symbol-{symbol.id}")


def stroked(path: str, stroke: Stroke, opacity: float | None = None) -> str:
    return element(
        "path",
        d=path,
        fill="none",
        stroke=paint(stroke.colour),
        stroke_width=stroke.width * UNIT,
        stroke_opacity=opacity,
        stroke_dasharray=" ".join(number(dash * UNIT) for dash in stroke.dashes) or None,
    )


def veil(path: str, fog: Fog) -> str:
    """Bright, hatched or dark: the three states can be told apart in grey."""
    if not path or fog == "sight":
        return ""
    if fog == "unknown":
        return element("path", d=path, fill="#1c2f4a", fill_opacity=0.38)
    return element("path", d=path, fill=PAPER, fill_opacity=0.22) + element("path", d=path, fill=f"url(#{HATCH})")


def short_id(content: str) -> str:
    """An id that follows its content."""
    return f"map-{crc32(content.encode()):08x}"
