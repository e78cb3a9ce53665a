"""The whole picture: a title bar, the map and its legend."""

import re

from campaign.reports.maps.art import lettered, rectangle
from campaign.reports.maps.layers import cropped, layers, order_layers
from campaign.reports.maps.legend import MARGIN, legend
from campaign.reports.maps.marks import Fill, Group, Mark, Page, Window, Writing
from campaign.reports.maps.markup import GOLD, NIGHT, PAPER, element, measure, title
from campaign.reports.maps.svg import Writer, document, short_id
from rules.kernel.scene import Box, Scene

PHONE = 375  # the narrowest page, in CSS pixels
LEAST_UNIT = 21  # pixels; a wider map makes a wider page, so that lettering keeps its size
BAR = 28
LEGEND_ZOOM = 1.3  # at most

# Values have their quotes escaped, so only the markup's own ids and references match.
_IDS = re.compile(r'( id="| href="#|="url\(#)map-')


def as_svg(scene: Scene) -> str:
    """The whole scene. The inner `svg.board` can be panned by its viewBox; `data-focus` is where to start."""
    return _with_own_ids(document(page(scene, extent(scene))))


def orders_as_svg(scene: Scene) -> str:
    """Only the layers that a sheet can change, the title and the legend: a page swaps them into the map that it has."""
    writer = Writer()
    drawn = writer.all([*order_layers(scene), legend(scene, PHONE)[0]])
    return _with_own_ids(element("svg", title(_title(scene)), drawn, writer.definitions()))


def _with_own_ids(svg: str) -> str:
    """Two maps on one page must not borrow each other's shapes: those of a hidden map are not drawn."""
    prefix = short_id(svg)
    return _IDS.sub(lambda found: f"{found[1]}{prefix}-", svg)


def extent(scene: Scene) -> Box:
    points = [point for area in scene.areas for point in area.outline]
    points += [point for line in scene.lines for point in line.points]
    return Box.around(points + [token.at for token in scene.tokens], margin=0.2)


def page(scene: Scene, box: Box) -> Page:
    scene = cropped(scene, box)
    width = max(PHONE, round(box.width * LEAST_UNIT))
    foot = BAR + round(width * box.height / box.width)
    # A phone shrinks a wider page to fit, so its legend is drawn that much larger.
    zoom = min(width / PHONE, LEGEND_ZOOM)
    keys, panel_height = legend(scene, width / zoom)
    panel = Group([keys], (0, foot), zoom)
    height = foot + round(panel_height * zoom)
    marks = (
        Fill([rectangle(0, 0, width, height)], NIGHT),
        Window(layers(scene), box, Box(0, BAR, width, foot - BAR), scene.focus, scene.ruler),
        *_bar(scene, width),
        panel,
        *(Fill([rectangle(0, y - 1, width, y + 1)], "#b8963e") for y in (BAR, foot)),
    )
    return Page(marks, width, height, _title(scene))


def _title(scene: Scene) -> str:
    return " · ".join(filter(None, [scene.title, scene.subtitle]))


def _bar(scene: Scene, width: int) -> list[Mark]:
    taken = min(width / 2, measure(scene.subtitle) * 12)
    left = lettered(scene.title, MARGIN, BAR / 2, 15, width - taken - 3 * MARGIN, 700, "start")
    right = lettered(scene.subtitle, width - MARGIN, BAR / 2, 12, width / 2, anchor="end")
    return [Writing(left, GOLD), Writing(right, PAPER)]
