"""The whole picture: a title bar, the map and its legend."""

import re
from dataclasses import dataclass

from campaign.reports.maps.art import Art, short_id
from campaign.reports.maps.layers import cropped, layers, order_layers
from campaign.reports.maps.legend import MARGIN, legend
from campaign.reports.maps.markup import (
    FONT_FAMILY,
    GOLD,
    INK,
    NIGHT,
    PAPER,
    UNIT,
    element,
    lettered,
    measure,
    number,
    title,
)
from rules.kernel.scene import Box, Scene

PHONE = 375  # the narrowest page, in CSS pixels
LEAST_UNIT = 21  # pixels; a wider map makes a wider page, so that lettering keeps its size
BAR = 28

# Values have their quotes escaped, so only the markup's own ids and references match.
_IDS = re.compile(r'( id="| href="#|="url\(#)map-')


@dataclass(frozen=True)
class Page:
    svg: str
    width: int
    height: int


def as_svg(scene: Scene) -> str:
    """The whole scene. The inner `svg.board` can be panned by its viewBox; `data-focus` is where to start."""
    return _with_own_ids(page(scene, extent(scene)).svg)


def orders_as_svg(scene: Scene) -> str:
    """Only the layers that a sheet can change, and the legend: a page swaps them into the map that it has."""
    art = Art()
    panel = element("g", legend(scene, art, PHONE)[0], class_="legend")
    return _with_own_ids(element("svg", *order_layers(scene, art), panel, art.definitions()))


def _with_own_ids(svg: str) -> str:
    """Two maps on one page must not borrow each other's shapes: those of a hidden map are not drawn."""
    prefix = short_id(svg)
    return _IDS.sub(lambda found: f"{found[1]}{prefix}-", svg)


def extent(scene: Scene) -> Box:
    points = [point for area in scene.areas for point in area.outline]
    points += [point for line in scene.lines for point in line.points]
    return Box.around(points + [token.at for token in scene.tokens], margin=0.2)


def page(scene: Scene, box: Box) -> Page:
    art, scene = Art(), cropped(scene, box)
    width = max(PHONE, round(box.width * LEAST_UNIT))
    foot = BAR + round(width * box.height / box.width)
    board = element(
        "svg",
        *layers(scene, art),
        class_="board",
        y=BAR,
        width=width,
        height=foot - BAR,
        viewBox=_view_box(box),
        data_focus=_view_box(scene.focus) if scene.focus else None,
    )
    panel, panel_height = legend(scene, art, width)
    height = foot + round(panel_height)
    svg = element(
        "svg",
        title(" · ".join(filter(None, [scene.title, scene.subtitle]))),
        art.definitions(),
        element("rect", width=width, height=height, fill=NIGHT),
        board,
        _bar(scene, width),
        element("g", panel, class_="legend", fill=INK, transform=f"translate(0 {foot})"),
        element("path", d=f"M0 {BAR}H{width}M0 {foot}H{width}", stroke="#b8963e", stroke_width=1.4),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        font_family=FONT_FAMILY,
        text_anchor="middle",
        stroke_linejoin="round",
        stroke_linecap="round",
    )
    return Page(svg, width, height)


def _view_box(box: Box) -> str:
    return " ".join(number(round(length * UNIT)) for length in (box.left, box.top, box.width, box.height))


def _bar(scene: Scene, width: int) -> str:
    taken = min(width / 2, measure(scene.subtitle) * 12)
    left = lettered(scene.title, MARGIN, BAR / 2, 15, width - taken - 3 * MARGIN, 700, fill=GOLD, text_anchor="start")
    return left + lettered(scene.subtitle, width - MARGIN, BAR / 2, 12, width / 2, fill=PAPER, text_anchor="end")
