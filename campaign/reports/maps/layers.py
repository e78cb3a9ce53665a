"""The map proper, layer by layer. The terrain layer depends on neither the viewer nor the turn."""

from collections.abc import Iterator
from dataclasses import replace
from zlib import crc32

from campaign.reports.maps.art import Art, short_id, stroked, veil
from campaign.reports.maps.markup import (
    GOLD,
    INK,
    PAPER,
    UNIT,
    described,
    element,
    enclose,
    lettered,
    number,
    place,
    title,
    trace,
)
from campaign.reports.maps.outlines import between, border
from rules.kernel.scene import Area, Box, Ground, Point, Scene, Side, Stroke, Token

NOBODY = "#77716a"
LABEL_SIZE = 35
CAPTION_SIZE = 36


def cropped(scene: Scene, box: Box) -> Scene:
    """What shows in the box. An area that the frame cuts keeps its ground, and loses its words and tokens."""
    areas = [area for area in scene.areas if _overlaps(box, area.outline)]
    whole = {area.id for area in areas if box.holds(area.centre, -0.5)}

    def shows(area: str | None, at: Point) -> bool:
        return box.holds(at) if area is None else area in whole

    return replace(
        scene,
        areas=tuple(area if area.id in whole else replace(area, label="", seen="") for area in areas),
        lines=tuple(line for line in scene.lines if _overlaps(box, line.points)),
        tokens=tuple(token for token in scene.tokens if shows(token.area, token.at)),
        captions=tuple(caption for caption in scene.captions if shows(caption.area, caption.at)),
        arrows=tuple(arrow for arrow in scene.arrows if _overlaps(box, arrow.points)),
    )


def _overlaps(box: Box, points: tuple[Point, ...]) -> bool:
    xs, ys = zip(*points, strict=True)
    across = max(xs) >= box.left and min(xs) <= box.left + box.width
    return bool(across and max(ys) >= box.top and min(ys) <= box.top + box.height)


def layers(scene: Scene, art: Art) -> Iterator[str]:
    # The pointer passes through all that is not an area or a token.
    yield element("g", *_terrain(scene, art), class_="terrain", pointer_events="none")
    yield element("g", *_fog(scene), class_="fog", pointer_events="none")
    yield element("g", *_realms(scene), class_="realms", pointer_events="none")
    yield element("g", *map(_target, scene.areas), class_="areas", fill="none", pointer_events="all")
    scenery, arrows, pieces = order_layers(scene, art)
    yield from (scenery, arrows, _lettering(scene), pieces)


def order_layers(scene: Scene, art: Art) -> tuple[str, str, str]:
    """Those that a sheet can change: tokens make way for arrows, and some orders are tokens themselves."""
    colours: dict[str | None, str] = {side.id: side.colour for side in scene.sides}
    fixed, pieces = ([token for token in scene.tokens if token.fixed == kind] for kind in (True, False))
    return (
        element("g", *_tokens(fixed, art, colours), class_="scenery"),
        element("g", *_arrows(scene, art, colours), class_="arrows", pointer_events="none"),
        element("g", *_tokens(pieces, art, colours), class_="pieces"),
    )


def _terrain(scene: Scene, art: Art) -> Iterator[str]:
    water = [area for area in scene.areas if area.ground.water]
    land = [area for area in scene.areas if not area.ground.water]
    shore = "".join(map(trace, between(land, water)))
    yield from _fills([(area.ground, area) for area in water])
    if shore:
        yield from (stroked(shore, Stroke("#ffffff", width), 0.17) for width in (0.95, 0.52, 0.2))
    yield from _fills([(area.ground, area) for area in land])
    yield from _fills([(area.cover, area) for area in scene.areas if area.cover])
    yield stroked(enclose(area.outline for area in scene.areas), Stroke(INK, 0.022), 0.26)
    if shore:
        yield stroked(shore, Stroke("#3f5560", 0.04))
    for area in scene.areas:
        for ground in (area.ground, area.cover):
            if ground and ground.motifs:
                motif = ground.motifs[crc32(area.id.encode()) % len(ground.motifs)]
                yield art.use(motif, f"translate({place(area.centre)})")
    # All the banks go under all the water, so that lines join without a seam.
    courses: dict[tuple[int, Stroke], list[str]] = {}
    for line in scene.lines:
        for depth, stroke in enumerate(line.pen.strokes):
            courses.setdefault((depth, stroke), []).append(trace(line.points))
    for depth, stroke in sorted(courses, key=lambda course: (course[0], course[1].width)):
        yield stroked("".join(courses[depth, stroke]), stroke)


def _fills(areas: list[tuple[Ground, Area]]) -> Iterator[str]:
    outlines: dict[tuple[str, float], list[tuple[Point, ...]]] = {}
    for ground, area in areas:
        outlines.setdefault((ground.colour, ground.opacity), []).append(area.outline)
    for (colour, opacity), group in outlines.items():
        yield element("path", d=enclose(group), fill=colour, fill_opacity=opacity)


def _fog(scene: Scene) -> Iterator[str]:
    for fog in ("remembered", "unknown"):
        yield veil(enclose(border(area for area in scene.areas if area.fog == fog)), fog)


def _realms(scene: Scene) -> Iterator[str]:
    lands: dict[str | None, list[Area]] = {}
    for area in scene.areas:
        lands.setdefault(area.owner, []).append(area)
    for side in sorted(scene.sides, key=lambda side: side.is_viewer):
        if side.id in lands:
            yield realm(enclose(border(lands[side.id])), side)


def realm(path: str, side: Side) -> str:
    """A band inside the border, so that neighbours each keep theirs. The viewer's is edged with gold."""
    clip = short_id(path)
    bands = stroked(path, Stroke(side.colour, 0.5), 0.22) + stroked(path, Stroke(side.colour, 0.22))
    if side.is_viewer:
        edge = stroked(path, Stroke(INK, 0.095)) + stroked(path, Stroke(GOLD, 0.055))
        bands += stroked(path, Stroke(side.colour, 0.28))
    else:
        edge = stroked(path, Stroke(PAPER, 0.035, (0.1, 0.12)))
    return element(
        "g",
        element("clipPath", element("path", d=path), id=clip),
        element("path", d=path, fill=side.colour, fill_opacity=0.07),
        element("g", bands, clip_path=f"url(#{clip})"),
        edge,
        data_side=side.id,
    )


def _target(area: Area) -> str:
    return element(
        "path",
        described(area.title, area.details),
        d=enclose([area.outline]),
        data_area=area.id,
        data_at=place(area.centre),
        data_fog=area.fog,
        data_side=area.owner,
    )


def _arrows(scene: Scene, art: Art, colours: dict[str | None, str]) -> Iterator[str]:
    for arrow in scene.arrows:
        drawn = art.line(arrow.points, arrow.pen)
        yield element("g", title(arrow.title), drawn, color=colours.get(arrow.owner, NOBODY), data_order=arrow.token)


def _lettering(scene: Scene) -> str:
    lit: list[str] = []
    dark: list[str] = []
    for area in scene.areas:
        x, y = area.label_at or area.centre
        label = " · ".join(filter(None, [area.label, area.seen]))
        (dark if area.fog == "unknown" else lit).append(lettered(label, x * UNIT, y * UNIT, LABEL_SIZE, 1.3 * UNIT))
    names = [
        lettered(
            name.text, name.at[0] * UNIT, name.at[1] * UNIT, CAPTION_SIZE + 3 * name.strong, name.width * UNIT, 700
        )
        for name in scene.captions
    ]
    return element(
        "g",
        element("g", *dark, fill="#f1f0ea", stroke="#39414d", stroke_width=5, stroke_opacity=0.55),
        element("g", *lit, fill="#3b352d", stroke=PAPER, stroke_width=7, stroke_opacity=0.8),
        element("g", *names, fill="#17130f", stroke="#fffaf0", stroke_width=10),
        class_="lettering",
        paint_order="stroke",
        pointer_events="none",
    )


def _tokens(tokens: list[Token], art: Art, colours: dict[str | None, str]) -> Iterator[str]:
    for token in tokens:
        yield element(
            "g",
            described(token.title, token.details),
            art.labelled(token.symbol, token.label),
            transform=f"translate({place(token.at)}) scale({number(token.size)})",
            color=colours.get(token.owner, NOBODY),
            data_token=token.id or None,
            data_area=token.area,
            data_at=place(token.at),
            data_side=token.owner,
        )
