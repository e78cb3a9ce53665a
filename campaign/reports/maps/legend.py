"""The panel under the map: what each sign means, and the compass. Lengths are in the page's pixels."""

import math

from campaign.reports.maps.art import Art, veil
from campaign.reports.maps.layers import NOBODY, realm
from campaign.reports.maps.markup import INK, PAPER, element, lettered, measure, number
from rules.kernel.scene import Ground, Key, Pen, Scene, Side, Symbol

MARGIN = 8
ROW = 19
SAMPLE = 27
TEXT_SIZE = 10.5
COLUMN = 89
COMPASS = 78

_SWATCH = "M-74-52H74V52H-74Z"


def shown(scene: Scene) -> list[Key]:
    grounds = {ground.id for area in scene.areas for ground in (area.ground, area.cover) if ground}
    present = {
        Ground: grounds,
        Symbol: {token.symbol.id for token in scene.tokens},
        Pen: {line.pen.id for line in scene.lines} | {arrow.pen.id for arrow in scene.arrows},
        Side: {area.owner or "" for area in scene.areas} | {token.owner or "" for token in scene.tokens},
    }
    fogs = {area.fog for area in scene.areas}
    keys: dict[tuple[str, str], Key] = {}
    for key in scene.legend:
        sample = key.sample
        if sample in fogs if isinstance(sample, str) else sample.id in present[type(sample)]:
            keys.setdefault((key.text, sample.id if isinstance(sample, Side) else ""), key)
    return list(keys.values())


def legend(scene: Scene, art: Art, width: float) -> tuple[str, float]:
    """The panel and its height. Keys fill a grid from left to right, and flow round the compass."""
    columns = max(1, int((width - 2 * MARGIN) // COLUMN))
    pitch = (width - 2 * MARGIN) / columns
    compass_rows = math.ceil(COMPASS / ROW) - 1 if scene.compass else 0
    parts, row, column = [], 0, 0
    for key in shown(scene):
        span = min(2, math.ceil((SAMPLE + measure(key.text) * TEXT_SIZE * 0.92 + 3) / pitch))
        if column + span > columns - (row < compass_rows):
            row, column = row + 1, 0
        x, y = MARGIN + column * pitch, MARGIN + (row + 0.5) * ROW
        spot = f"translate({number(x + 12)} {number(y)})"
        parts.append(element("g", _sample(key, scene, art), transform=spot, data_key=key.text))
        parts.append(lettered(key.text, x + SAMPLE, y, TEXT_SIZE, span * pitch - SAMPLE - 3, text_anchor="start"))
        column += span
    rows = max(row + bool(column), compass_rows)
    if scene.compass:
        middle = f"translate({number(width - MARGIN - COMPASS / 2)} {number(MARGIN + compass_rows * ROW / 2 - 1)})"
        parts.append(element("g", *_compass(scene.compass), transform=middle, class_="compass"))
    height = rows * ROW + 2 * MARGIN if parts else 0
    return element("rect", width=width, height=height, fill=PAPER) + "".join(parts), height


def _sample(key: Key, scene: Scene, art: Art) -> str:
    sample = key.sample
    colour = next((side.colour for side in scene.sides if side.is_viewer), NOBODY)
    frame = element("path", d=_SWATCH, fill="none", stroke=INK, stroke_width=4, stroke_opacity=0.5)
    if isinstance(sample, Side):
        emblem = element("g", art.labelled(sample.emblem, sample.initials), transform="scale(2.1)")
        drawn, scale, colour = (realm(_SWATCH, sample) if sample.is_viewer else "") + emblem, 0.15, sample.colour
    elif isinstance(sample, Symbol):
        drawn, scale = art.labelled(sample, key.label), 0.21
        if not any(token.symbol.id == sample.id and colour == _colour(scene, token.owner) for token in scene.tokens):
            colour = NOBODY
    elif isinstance(sample, Pen):
        drawn, scale = (
            art.line([(-0.42, 0.08), (-0.15, -0.04), (0.1, 0), (0.25 if sample.head else 0.42, 0)], sample),
            0.22,
        )
    elif isinstance(sample, Ground):
        motif = art.use(sample.motifs[0], "scale(0.76)") if sample.motifs else ""
        drawn, scale = element("path", d=_SWATCH, fill=sample.colour) + motif + frame, 0.15
    else:
        seen = lettered(key.label, 0, 0, 66, 130, 700)
        drawn, scale = element("path", d=_SWATCH, fill="#dfe0ac") + veil(_SWATCH, sample) + frame + seen, 0.15
    return element("g", drawn, transform=f"scale({scale})", color=colour)


def _colour(scene: Scene, owner: str | None) -> str:
    return next((side.colour for side in scene.sides if side.id == owner), NOBODY)


def _compass(directions: tuple[str, ...]) -> list[str]:
    parts = [element("circle", r=13, fill="none", stroke=INK, stroke_width=0.6)]
    for index, direction in enumerate(directions):
        angle = 360 * index / len(directions)
        dark = element("path", d="M0 0V-22L4-7Z", fill=INK if index else "#b3261e")
        light = element("path", d="M0 0V-22L-4-7Z", fill="#fffaf0")
        parts.append(element("g", dark, light, stroke=INK, stroke_width=0.6, transform=f"rotate({number(angle)})"))
        x, y = 33 * math.sin(math.radians(angle)), -29 * math.cos(math.radians(angle))
        parts.append(lettered(direction, x, y, TEXT_SIZE, 20, 700))
    return parts
