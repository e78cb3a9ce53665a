"""Marks as SVG."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never
from zlib import crc32

from campaign.reports.maps.marks import (
    Bands,
    Fill,
    Group,
    Hatching,
    Mark,
    Page,
    Stamp,
    Target,
    Text,
    Trace,
    Window,
    Writing,
)
from campaign.reports.maps.markup import (
    FONT_FAMILY,
    HATCH_GAP,
    HATCH_OPACITY,
    HATCH_WIDTH,
    NIGHT,
    UNIT,
    described,
    element,
    enclose,
    number,
    paint,
    place,
    title,
    trace,
    words,
)
from rules.kernel.scene import Box, Point, Ruler, Stroke, Symbol

HATCH = "map-hatch"


def document(page: Page) -> str:
    writer = Writer()
    body = writer.all(page.marks)
    return root(
        title(page.title),
        writer.definitions(),
        body,
        viewBox=f"0 0 {page.width} {page.height}",
        font_family=FONT_FAMILY,
        text_anchor="middle",
    )


def root(*children: str, **attributes: str | float) -> str:
    namespace = "http://www.w3.org/2000/svg"
    return element("svg", *children, xmlns=namespace, **attributes, stroke_linejoin="round", stroke_linecap="round")


class Writer:
    """Each symbol is defined once, and used wherever it stands."""

    def __init__(self) -> None:
        self._symbols: dict[str, Symbol] = {}

    def all(self, marks: Iterable[Mark]) -> str:
        return "".join(map(self._one, marks))

    def definitions(self) -> str:
        gap, past = HATCH_GAP, HATCH_GAP // 4
        diagonals = "".join(f"M{-past} {reach + past} {reach + past} {-past}" for reach in (0, gap, 2 * gap))
        stripes = element("path", d=diagonals, stroke=NIGHT, stroke_width=HATCH_WIDTH, opacity=HATCH_OPACITY)
        hatch = element("pattern", stripes, id=HATCH, width=gap, height=gap, patternUnits="userSpaceOnUse")
        symbols = (element("g", shapes(symbol), id=f"map-symbol-{id}") for id, symbol in self._symbols.items())
        return element("defs", hatch, *symbols)

    def _one(self, mark: Mark) -> str:
        match mark:
            case Stamp():
                self._symbols[mark.symbol.id] = mark.symbol
                moved = _transform(mark.at, mark.size, mark.bearing)
                return element("use", href=f"#map-symbol-{mark.symbol.id}", transform=moved)
            case Target():
                return _target(mark)
            case Group():
                inside = described(mark.title, mark.details), self.all(mark.marks)
                return element("g", *inside, transform=_transform(mark.at, mark.size), color=mark.owner, **mark.hooks)
            case Writing():
                return _writing(mark) if mark.texts else ""
            case Trace():
                return _trace(mark)
            case Fill():
                path = enclose(mark.loops)
                return path and element(
                    "path", d=path, fill=paint(mark.colour), fill_opacity=_unless_full(mark.opacity)
                )
            case Hatching():
                path = enclose(mark.loops)
                return path and element("path", d=path, fill=f"url(#{HATCH})")
            case Bands():
                path = enclose(mark.loops)
                clip = element("clipPath", element("path", d=path), id=short_id(path))
                bands = (Trace(mark.loops, Stroke(mark.colour, 2 * depth), opacity) for depth, opacity in mark.depths)
                return clip + element("g", self.all(bands), clip_path=f"url(#{short_id(path)})")
            case Window():
                return element(
                    "svg",
                    self.all(mark.marks),
                    class_="board",
                    x=mark.frame.left or None,
                    y=mark.frame.top,
                    width=mark.frame.width,
                    height=mark.frame.height,
                    viewBox=_view_box(mark.box),
                    data_focus=_view_box(mark.focus) if mark.focus else None,
                    data_ruler=json.dumps(_ruler(mark.ruler)) if mark.ruler else None,
                )
            case _:
                assert_never(mark)


@lru_cache(maxsize=1024)
def shapes(symbol: Symbol) -> str:
    return "".join(
        element(
            "path",
            d=shape.path,
            fill=paint(shape.fill),
            stroke=paint(shape.stroke),
            stroke_width=shape.width if shape.stroke else None,
            fill_opacity=_unless_full(shape.opacity),
            stroke_opacity=_unless_full(shape.opacity),
        )
        for shape in symbol.shapes
    )


def short_id(content: str) -> str:
    """An id that follows its content."""
    return f"map-{crc32(content.encode()):08x}"


def _unless_full(opacity: float) -> float | None:
    return opacity if opacity < 1 else None


def _transform(at: Point, size: float, bearing: int = 0) -> str:
    moved = f"translate({number(at[0])} {number(at[1])})"
    return moved + (f" scale({number(size)})" if size != 1 else "") + (f" rotate({bearing})" if bearing else "")


def _view_box(box: Box) -> str:
    return " ".join(number(round(length * UNIT)) for length in (box.left, box.top, box.width, box.height))


def _ruler(ruler: Ruler) -> dict[str, object]:
    origin, step = ([length * UNIT for length in point] for point in (ruler.origin, ruler.step))
    return {"origin": origin, "step": step, "written": ruler.written}


def _trace(mark: Trace) -> str:
    path = "".join(map(trace, mark.paths))
    return path and element(
        "path",
        d=path,
        fill="none",
        stroke=paint(mark.stroke.colour),
        stroke_width=mark.stroke.width * UNIT,
        stroke_opacity=_unless_full(mark.opacity),
        stroke_dasharray=" ".join(number(dash * UNIT) for dash in mark.stroke.dashes) or None,
    )


def _target(mark: Target) -> str:
    area = mark.area
    return element(
        "path",
        described(area.title, area.details),
        d=enclose([area.outline]),
        data_area=area.id,
        data_at=place(area.centre),
        data_fog=area.fog,
        data_side=area.owner,
    )


def _writing(mark: Writing) -> str:
    texts, halo = map(_text, mark.texts), mark.halo
    if halo is None:
        return element("g", *texts, fill=paint(mark.colour))
    return element(
        "g",
        *texts,
        fill=paint(mark.colour),
        stroke=paint(halo.colour),
        stroke_width=halo.width,
        stroke_opacity=_unless_full(halo.opacity),
        paint_order="stroke",
    )


def _text(text: Text) -> str:
    return element(
        "text",
        words(text.text),
        x=round(text.at[0], 1),
        y=round(text.at[1], 1),
        font_size=text.size,
        font_weight=text.weight,
        textLength=round(text.length, 1),
        lengthAdjust="spacingAndGlyphs",
        text_anchor=None if text.anchor == "middle" else text.anchor,
    )
