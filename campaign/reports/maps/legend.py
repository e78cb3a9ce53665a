"""The panel under the map: what each sign means, and the compass. Lengths are in the page's pixels."""

import math

from campaign.reports.maps.art import labelled, lettered, line, realm, rectangle, veil
from campaign.reports.maps.layers import NOBODY
from campaign.reports.maps.marks import Fill, Group, Mark, Stamp, Text, Writing
from campaign.reports.maps.markup import INK, PAPER, measure
from rules.kernel.scene import Ground, Key, Pen, Scene, Shape, Side, Symbol

MARGIN = 8
ROW = 19
SAMPLE = 27
TEXT_SIZE = 10.5
COLUMN = 89
COMPASS = 78

_SWATCH = rectangle(-74, -52, 74, 52)
_FRAME = Stamp(Symbol("legend-frame", (Shape("M-74-52H74V52H-74Z", None, INK, 4, 0.5),)))
_RING = Symbol("legend-ring", (Shape("M-13 0A13 13 0 0 0 13 0A13 13 0 0 0-13 0Z", None, INK, 0.6),))
_NORTH, _NEEDLE = (
    Symbol(id, (Shape("M0 0V-22L4-7Z", colour, INK, 0.6), Shape("M0 0V-22L-4-7Z", "#fffaf0", INK, 0.6)))
    for id, colour in (("legend-north", "#b3261e"), ("legend-needle", INK))
)


def shown(scene: Scene) -> list[Key]:
    grounds = {ground.id for area in scene.areas for ground in (area.ground, area.cover) if ground}
    present = {
        Ground: grounds | {patch.ground.id for patch in scene.patches},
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


def legend(scene: Scene, width: float) -> tuple[Group, float]:
    """The panel and its height. Keys fill a grid from left to right, and flow round the compass."""
    columns = max(1, int((width - 2 * MARGIN) // COLUMN))
    pitch = (width - 2 * MARGIN) / columns
    compass_rows = math.ceil(COMPASS / ROW) - 1 if scene.compass else 0
    parts: list[Mark] = []
    texts: list[Text] = []
    row, column = 0, 0
    for key in shown(scene):
        span = min(2, math.ceil((SAMPLE + measure(key.text) * TEXT_SIZE * 0.92 + 3) / pitch))
        if column + span > columns - (row < compass_rows):
            row, column = row + 1, 0
        x, y = MARGIN + column * pitch, MARGIN + (row + 0.5) * ROW
        parts.append(Group([_sample(key, scene)], (x + 12, y), hooks={"data_key": key.text}))
        texts += lettered(key.text, x + SAMPLE, y, TEXT_SIZE, span * pitch - SAMPLE - 3, anchor="start")
        column += span
    rows = max(row + bool(column), compass_rows)
    if scene.compass:
        middle = width - MARGIN - COMPASS / 2, MARGIN + compass_rows * ROW / 2 - 1
        parts.append(Group(_compass(scene.compass), middle, hooks={"class_": "compass"}))
    height = rows * ROW + 2 * MARGIN if parts else 0
    paper = Fill([rectangle(0, 0, width, height)] if height else [], PAPER)
    return Group([paper, *parts, Writing(texts, INK)], hooks={"class_": "legend"}), height


def _sample(key: Key, scene: Scene) -> Group:
    sample = key.sample
    colour = next((side.colour for side in scene.sides if side.is_viewer), NOBODY)
    drawn: list[Mark]
    if isinstance(sample, Side):
        emblem = Group(labelled(sample.emblem, sample.initials), size=2.1)
        drawn, scale, colour = [realm([_SWATCH], sample), emblem] if sample.is_viewer else [emblem], 0.15, sample.colour
    elif isinstance(sample, Symbol):
        drawn, scale = labelled(sample, key.label), 0.21
        if not any(token.symbol.id == sample.id and colour == _colour(scene, token.owner) for token in scene.tokens):
            colour = NOBODY
    elif isinstance(sample, Pen):
        drawn, scale = line([(-0.42, 0.08), (-0.15, -0.04), (0.1, 0), (0.25 if sample.head else 0.42, 0)], sample), 0.22
    elif isinstance(sample, Ground):
        motif = [Stamp(first, size=0.76) for first in sample.motifs[:1]]
        drawn, scale = [Fill([_SWATCH], sample.colour), *motif, _FRAME], 0.15
    else:
        seen = Writing(lettered(key.label, 0, 0, 66, 130, 700), INK)
        drawn, scale = [Fill([_SWATCH], "#dfe0ac"), *veil([_SWATCH], sample), _FRAME, seen], 0.15
    return Group(drawn, size=scale, owner=colour)


def _colour(scene: Scene, owner: str | None) -> str:
    return next((side.colour for side in scene.sides if side.id == owner), NOBODY)


def _compass(directions: tuple[str, ...]) -> list[Mark]:
    needles: list[Mark] = []
    names: list[Text] = []
    for index, direction in enumerate(directions):
        angle = 360 * index / len(directions)
        needles.append(Stamp(_NEEDLE if index else _NORTH, bearing=round(angle)))
        x, y = 33 * math.sin(math.radians(angle)), -29 * math.cos(math.radians(angle))
        names += lettered(direction, x, y, TEXT_SIZE, 20, 700)
    return [Stamp(_RING), *needles, Writing(names, INK)]
