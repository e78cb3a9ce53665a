"""The map proper, layer by layer. The terrain layer depends on neither the viewer nor the turn."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from zlib import crc32

from campaign.reports.maps.art import labelled, lettered, line, realm, spot, veil
from campaign.reports.maps.marks import Fill, Group, Halo, Mark, Path, Stamp, Target, Text, Trace, Writing
from campaign.reports.maps.markup import INK, PAPER, UNIT, place
from campaign.reports.maps.outlines import border, shore_and_grid
from rules.kernel.scene import Area, Box, Ground, Patch, Point, Ring, Scene, Stroke, Token

NOBODY = "#77716a"
LABEL_SIZE = 35
CAPTION_SIZE = 36


def cropped(scene: Scene, box: Box) -> Scene:
    """What shows in the box. An area that the frame cuts keeps its ground, and loses its words and tokens."""
    areas = [area for area in scene.areas if box.holds(area.centre) or _overlaps(box, area.outline)]
    whole = {area.id for area in areas if box.holds(area.centre, -0.5)}

    def shows(area: str | None, at: Point) -> bool:
        return box.holds(at) if area is None else area in whole

    return replace(
        scene,
        areas=tuple(area if area.id in whole else replace(area, label="", seen="") for area in areas),
        patches=tuple(patch for patch in scene.patches if _overlaps(box, patch.outline)),
        lines=tuple(line for line in scene.lines if _overlaps(box, line.points)),
        tokens=tuple(token for token in scene.tokens if shows(token.area, token.at)),
        captions=tuple(caption for caption in scene.captions if shows(caption.area, caption.at)),
        arrows=tuple(arrow for arrow in scene.arrows if _overlaps(box, arrow.points)),
    )


def _overlaps(box: Box, points: tuple[Point, ...]) -> bool:
    if max(points)[0] < box.left or min(points)[0] > box.left + box.width:
        return False
    ys = [y for _x, y in points]
    return max(ys) >= box.top and min(ys) <= box.top + box.height


def layers(scene: Scene) -> list[Mark]:
    scenery, arrows, pieces = order_layers(scene)
    targets = [Target(area) for area in scene.areas]
    return [
        _untouchable("terrain", _terrain(scene)),
        _untouchable("fog", _fog(scene)),
        _untouchable("realms", _realms(scene)),
        Group(targets, hooks={"class_": "areas", "fill": "none", "pointer_events": "all"}),
        scenery,
        arrows,
        _untouchable("lettering", _lettering(scene)),
        pieces,
    ]


def order_layers(scene: Scene) -> tuple[Group, Group, Group]:
    """Those that a sheet can change: tokens make way for arrows, and some orders are tokens themselves."""
    colours: dict[str | None, str] = {side.id: side.colour for side in scene.sides}
    fixed, pieces = (
        [_token(token, colours) for token in scene.tokens if token.fixed == kind] for kind in (True, False)
    )
    return (
        Group(fixed, hooks={"class_": "scenery"}),
        _untouchable("arrows", _arrows(scene, colours)),
        Group(pieces, hooks={"class_": "pieces"}),
    )


def _untouchable(name: str, marks: Iterable[Mark]) -> Group:
    """The pointer passes through all that is not an area or a token."""
    return Group(list(marks), hooks={"class_": name, "pointer_events": "none"})


def _terrain(scene: Scene) -> Iterator[Mark]:
    water = [area for area in scene.areas if area.ground.water]
    land = [area for area in scene.areas if not area.ground.water]
    shore, grid = shore_and_grid((area.outline for area in land), (area.outline for area in water))
    yield from _fills([(area.ground, area) for area in water])
    yield from (Trace(shore, Stroke("#ffffff", width), 0.17) for width in (0.95, 0.52, 0.2))
    yield from _fills([(area.ground, area) for area in land])
    yield from _fills([(area.cover, area) for area in scene.areas if area.cover])
    yield Trace(grid, Stroke(INK, 0.022), 0.26)
    yield Trace(shore, Stroke("#3f5560", 0.04))
    for area in scene.areas:
        for ground in (area.ground, area.cover):
            if ground and ground.motifs:
                yield Stamp(ground.motifs[crc32(area.id.encode()) % len(ground.motifs)], spot(area.centre))
    for patch in scene.patches:
        yield from _patch(patch)
    # All the banks go under all the water, so that lines join without a seam.
    courses: dict[tuple[int, Stroke], list[Path]] = {}
    for each in scene.lines:
        for depth, stroke in enumerate(each.pen.strokes):
            courses.setdefault((depth, stroke), []).append(each.points)
    for depth, stroke in sorted(courses, key=lambda course: (course[0], course[1].width)):
        yield Trace(courses[depth, stroke], stroke, stroke.opacity)


def _patch(patch: Patch) -> Iterator[Mark]:
    ground, loop = patch.ground, (*patch.outline, patch.outline[0])
    yield Fill([loop], ground.colour, ground.opacity)
    yield from line(loop, patch.edge) if patch.edge else ()
    for at in map(spot, patch.spots if ground.motifs else ()):
        yield Stamp(ground.motifs[crc32(repr(at).encode()) % len(ground.motifs)], at)


def _fills(areas: list[tuple[Ground, Area]]) -> Iterator[Mark]:
    outlines: dict[tuple[str, float], list[Path]] = {}
    for ground, area in areas:
        outlines.setdefault((ground.colour, ground.opacity), []).append(area.outline)
    for (colour, opacity), group in outlines.items():
        yield Fill(border(group), colour, opacity)


def _fog(scene: Scene) -> Iterator[Mark]:
    for fog in ("remembered", "unknown"):
        yield from veil(border(area.outline for area in scene.areas if area.fog == fog), fog)


def _realms(scene: Scene) -> Iterator[Mark]:
    lands: dict[str | None, list[Path]] = {}
    for area in scene.areas:
        lands.setdefault(area.owner, []).append(area.outline)
    for side in sorted(scene.sides, key=lambda side: side.is_viewer):
        if side.id in lands:
            yield realm(border(lands[side.id]), side)


def _arrows(scene: Scene, colours: dict[str | None, str]) -> Iterator[Mark]:
    for arrow in scene.arrows:
        drawn, colour = line(arrow.points, arrow.pen), colours.get(arrow.owner, NOBODY)
        yield Group(drawn, owner=colour, title=arrow.title, hooks={"data_order": arrow.token})


def _lettering(scene: Scene) -> Iterator[Mark]:
    lit: list[Text] = []
    dark: list[Text] = []
    names: list[Text] = []
    size = LABEL_SIZE * scene.label_size
    for area in scene.areas:
        x, y = area.label_at or area.centre
        label = " · ".join(filter(None, [area.label, area.seen]))
        (dark if area.fog == "unknown" else lit).extend(lettered(label, x * UNIT, y * UNIT, size, 1.3 * UNIT))
    for name in scene.captions:
        x, y = name.at
        height = (CAPTION_SIZE + 3 * name.strong) * name.size
        names += lettered(name.text, x * UNIT, y * UNIT, height, name.width * UNIT, 700)
    yield Writing(dark, "#f1f0ea", Halo("#39414d", 5 * scene.label_size, 0.55))
    yield Writing(lit, "#3b352d", Halo(PAPER, 7 * scene.label_size, 0.8))
    yield Writing(names, "#17130f", Halo("#fffaf0", 10))


def _token(token: Token, colours: dict[str | None, str]) -> Group:
    marks = labelled(token.symbol, token.label, token.bearing)
    if token.pin is not None:
        marks = [Group([Group(marks, spot(token.pin))], hooks={"class_": "pinned"})]
    hooks = {"data_token": token.id or None, "data_area": token.area, "data_at": place(token.at)}
    return Group(
        marks,
        spot(token.at),
        token.size,
        colours.get(token.owner, NOBODY),
        token.title,
        token.details,
        {**hooks, "data_side": token.owner, "data_rings": _rings(token.rings) if token.rings else None},
    )


def _rings(rings: Iterable[Ring]) -> str:
    return json.dumps([[*spot(ring.centre), round(ring.radius * UNIT), ring.sort, ring.label] for ring in rings])
