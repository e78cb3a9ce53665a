"""The table: its terrain under the weather, its zones and objectives, and the grid with its rulers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from math import dist

from rules.boards import table as board
from rules.boards.curves import jitter
from rules.boards.table import CM, Outline, Table, region, towards
from rules.kernel.scene import Area, Ground, Line, Patch, Pen, Point, Ruler, Side, Stroke, Token
from rules.kernel.verbs import POINT
from rules.kernel.words import key
from rules.skirmish.scene import landscape, signs
from rules.skirmish.scene.landscape import LOOKS, Look
from rules.skirmish.tables import OBJECTIVE_REACH, OBJECTIVE_SCORE
from rules.skirmish.texts import _, lazy
from rules.skirmish.view import View

TABLE = "table"  # the id of its one area
SCALE = 0.015  # of a millimetre, in the Scene's units: the usual table is then mailed about as wide as a phone's screen
MARGIN = 1.15  # for the rulers
SQUARE = 10 * CM

LOOK_NAMES = {
    "wood": lazy("Wood"),
    "orchard": lazy("Orchard"),
    "hedge": lazy("Hedge"),
    "field": lazy("Cornfield"),
    "wall": lazy("Wall"),
    "house": lazy("Building"),
    "ruin": lazy("Ruin"),
    "rocks": lazy("Rocks"),
    "cliff": lazy("Cliff"),
    "marsh": lazy("Marsh"),
    "water": lazy("Water"),
    "ford": lazy("Ford"),
    "bridge": lazy("Bridge"),
    "road": lazy("Road"),
}
_SYNONYMS = {
    "wood": "wood forest copse bois forêt bosquet",
    "orchard": "orchard verger",
    "hedge": "hedge haie",
    "field": "field corn cornfield champ",
    "wall": "wall mur muret",
    "house": "house building farm church mill barn maison bâtiment ferme église moulin grange",
    "ruin": "ruin ruine",
    "rocks": "rock rocher",
    "cliff": "cliff falaise",
    "marsh": "marsh swamp marais",
    "water": "water river stream lake pond eau rivière ruisseau lac étang",
    "ford": "ford gué",
    "bridge": "bridge pont",
    "road": "road track route chemin",
}
_LOOK_OF = {key(name): look for look, names in _SYNONYMS.items() for name in names.split()}


def at(point: board.Point) -> Point:
    return round(point[0] * SCALE, 3), round(-point[1] * SCALE, 3)


def circle(centre: board.Point, radius: int) -> tuple[Point, ...]:
    return tuple(at(towards(centre, degrees, radius)) for degrees in range(0, 361, 10))


RULER = Ruler(POINT.kind, (0, 0), (CM * SCALE, -CM * SCALE))


def look_of(area: board.Area) -> str:
    """By its name if that is a usual one, or else by what it does. Empty for a bare hill."""
    for word in re.findall(r"[^\W\d_]+", area.name):
        if look := _LOOK_OF.get(key(word)) or _LOOK_OF.get(key(word)[:-1]):
            return look
    if area.impassable:
        return "cliff" if area.blocks or area.height else "water"
    if area.cover or area.blocks:
        return "wood" if area.blocks else "orchard"
    return "marsh" if area.novehicles else "" if area.height else "road"


def effects(area: board.Area) -> list[str]:
    flags = {
        _("cover"): area.cover,
        _("blocks sight"): area.blocks,
        _("impassable"): area.impassable,
        _("no vehicles"): area.novehicles and not area.impassable,
        _("height {n}", n=area.height): area.height,
    }
    return [words for words, is_set in flags.items() if is_set]


def name_of(area: board.Area) -> str:
    return LOOK_NAMES[look]() if (look := look_of(area)) else _("Hill")


def title(area: board.Area) -> str:
    return f"{name_of(area)} ({', '.join(does)})" if (does := effects(area)) else name_of(area)


def frame(table: Table) -> Area:
    right, top = at((table.width, table.depth))
    left, top, right, bottom = -MARGIN, top - MARGIN, right + MARGIN, MARGIN
    return Area(TABLE, ((left, top), (right, top), (right, bottom), (left, bottom)), at(table.centre), landscape.FRAME)


def patches(view: View, sides: Mapping[str, Side]) -> Iterator[Patch]:
    table, sky = view.table, view.sky
    whole = (0, 0), (0, table.depth), (table.width, table.depth), (table.width, 0)
    is_white = sky.weather in ("snow", "blizzard")
    yield _patch(whole, landscape.SNOW if is_white else landscape.GRASS)
    hills = landscape.SNOWY_HILLS if is_white else landscape.HILLS
    for area in sorted((area for area in table.areas if not look_of(area)), key=lambda area: area.height):
        yield from _raised(area, hills[area.height - 1])
    for area in table.areas:
        if look := look_of(area):
            yield from _raised(area, LOOKS[look])
    for wash in (sky.weather, "night" if sky.is_night else ""):
        if wash in landscape.WASHES:
            yield _patch(whole, landscape.WASHES[wash])
    for side in sides.values():
        ground = Ground(f"zone-{side.id}", side.colour, opacity=0.15 if view.stage == "setup" else 0.04)
        edge = Pen("zone", (Stroke(side.colour, 0.05, (0.25, 0.2)),))
        name = _("Your zone") if side.is_viewer else _("Zone of {side}", side=side.name)
        yield Patch(tuple(map(at, view.zone(side.id))), ground, edge, title=name)


def _raised(area: board.Area, look: Look) -> Iterator[Patch]:
    patch = replace(_patch(area.outline, look), title=title(area))
    if look.is_tall:
        yield Patch(tuple((x + 0.07, y + 0.09) for x, y in patch.outline), landscape.SHADOW)
    yield patch
    if look is LOOKS["house"] and len(patch.outline) == 4:
        a, b, c, d = patch.outline
        a, b, c, d = (a, b, c, d) if dist(a, b) >= dist(b, c) else (b, c, d, a)
        ridge = (((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for p, q in ((b, c), (a, d)))
        yield Patch((a, b, *ridge), landscape.ROOF_IN_SHADE)


@lru_cache(maxsize=1024)
def _patch(outline: Outline, look: Look) -> Patch:
    return Patch(tuple(map(at, outline)), look.ground, look.edge, tuple(map(at, _scattered(outline, look.spacing))))


def _scattered(outline: Outline, spacing: float) -> Iterator[board.Point]:
    """In staggered rows, a little astray, and clear of the edge, which must stay exact."""
    if not spacing:
        return
    shape = region(outline)
    west, south, east, north = map(round, shape.shape.bounds)
    step = max(round(spacing * CM), (east - west + north - south) // 60)
    for row, y in enumerate(range(north - step // 3, south, -step * 5 // 6)):
        for x in range(west + step // 2 * (row % 2), east, step):
            point = x + round(jitter(x, y) * step / 6), y + round(jitter(y, x, step) * step / 6)
            if all(towards(point, degrees, step // 4) in shape for degrees in (0, 90, 180, 270)):
                yield point


def lines(view: View) -> Iterator[Line]:
    table, pen = view.table, landscape.NIGHT_GRID if view.sky.is_night else landscape.GRID
    for x in range(0, table.width + 1, SQUARE):
        yield Line((at((x, 0)), at((x, table.depth))), pen)
    for y in range(0, table.depth + 1, SQUARE):
        yield Line((at((0, y)), at((table.width, y))), pen)
    for n in range(0, max(table.width, table.depth) + 1, CM):
        tick = 6 if n % (SQUARE // 2) else 13
        ends = [((n, 0), (n, -tick)), ((n, table.depth), (n, table.depth + tick))] * (n <= table.width)
        ends += [((0, n), (-tick, n)), ((table.width, n), (table.width + tick, n))] * (n <= table.depth)
        yield from (Line((at(start), at(end)), landscape.TICKS) for start, end in ends)
    for objective in table.objectives:
        yield Line(circle(objective, OBJECTIVE_REACH), signs.OBJECTIVE_RING)


def markers(table: Table) -> Iterator[Token]:
    out = round(MARGIN * 0.6 / SCALE)
    numbers = [(x, (x, y)) for x in range(0, table.width + 1, SQUARE) for y in (-out, table.depth + out)]
    numbers += [(y, (x, y)) for y in range(0, table.depth + 1, SQUARE) for x in (-out, table.width + out)]
    for length, point in numbers:
        yield Token("", signs.NUMBER, at(point), label=str(length // CM), fixed=True)
    for area in table.areas:
        if area.height:
            x, y = min(area.outline, key=lambda corner: corner[1])
            yield Token("", signs.HEIGHT, at((x, y + 3 * CM)), TABLE, label=str(area.height), fixed=True)
    worth = _(
        "Worth {points} at the end, if yours is the only infantry within {reach} cm.",
        points=OBJECTIVE_SCORE,
        reach=OBJECTIVE_REACH // CM,
    )
    for objective in table.objectives:
        name = _("Objective at {point}", point=board.written(objective))
        flag = at(towards(objective, 0, signs.POLE))
        yield Token("", signs.OBJECTIVE, flag, TABLE, title=name, fixed=True, details=(worth,))
