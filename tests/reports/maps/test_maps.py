"""The renderer knows no game, so these scenes are of squares, regions and an open table."""

from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat

from campaign.reports.maps import as_png, as_svg, png
from campaign.reports.maps.outlines import border
from campaign.reports.maps.page import BAR
from rules.kernel.scene import (
    OWNER,
    Area,
    Arrow,
    Box,
    Caption,
    Ground,
    Key,
    Line,
    Pen,
    Scene,
    Shape,
    Side,
    Stroke,
    Symbol,
    Token,
)
from tests.visiting import CHROMIUM

pytestmark = pytest.mark.pictures

GRASS, LAKE = Ground("grass", "#c8e696"), Ground("lake", "#64a0dc", water=True)
BLOCK = Symbol("block", (Shape("M-40-40H40V40H-40Z", OWNER),))
ROAD = Pen("road", (Stroke("#804000", 0.1),), head=BLOCK)
RED = Side("S1", "Red", "#c81e1e", BLOCK, "Re", is_viewer=True)


def square(column, row, ground=GRASS, **more):
    x, y = 2 * column, 2 * row
    corners = (x, y), (x + 2, y), (x + 2, y + 2), (x, y + 2)
    return Area(f"{'ABCDEF'[column]}{row + 1}", corners, (x + 1, y + 1), ground, **more)


BOARD = Scene(
    title="Squares",
    areas=(
        square(0, 0, owner="S1", label="A1", label_at=(1, 0.4), title="Home"),
        square(1, 0),
        square(2, 0, fog="remembered", seen="T3", label_at=(5, 0.3)),
        square(3, 0, fog="unknown"),
        square(4, 0),
        square(5, 0, LAKE, label="F1"),
    ),
    tokens=(Token("U1", BLOCK, (1, 1), "A1", "S1", title="First unit"),),
    sides=(RED,),
    legend=(Key("Grass", GRASS), Key("Lake", LAKE), Key("Road", ROAD), Key("Red", RED)),
    compass=("N", "E", "S", "O"),
    focus=Box(0, 0, 8, 2),
)


def elements(scene, name="*"):
    return ElementTree.fromstring(as_svg(scene)).findall(f".//{{*}}{name}")


def texts(scene, name="text"):
    return [element.text for element in elements(scene, name)]


def picture(scene):
    return Image.open(BytesIO(as_png(scene))).convert("RGB")


def patch(image, x, y, half=0.2):
    """The part of BOARD's picture around a point."""
    scale, top = image.width / 8, BAR * png.SHARPNESS
    return image.crop(((x - half) * scale, top + (y - half) * scale, (x + half) * scale, top + (y + half) * scale))


def test_a_token_takes_its_owners_colour():
    assert ImageStat.Stat(patch(picture(BOARD), 1, 1)).mean == pytest.approx([0xC8, 0x1E, 0x1E], abs=10)


def test_the_three_states_of_fog_can_be_told_apart_in_grey():
    grey = picture(BOARD).convert("L")
    sight, remembered, unknown = (ImageStat.Stat(patch(grey, x, 1.3)) for x in (3, 5, 7))
    assert sight.mean[0] > unknown.mean[0] + 50
    assert remembered.stddev[0] > 8 > max(sight.stddev[0], unknown.stddev[0])


def test_a_remembered_area_shows_its_turn():
    assert "T3" in texts(BOARD)


def test_the_png_letters_its_text_accents_included():
    plain, accented = (picture(replace(BOARD, captions=(Caption(text, (3, 1)),))) for text in ("Ecu", "Écu"))
    assert ImageStat.Stat(patch(plain, 3, 1)).stddev[0] > 30
    assert ImageChops.difference(patch(plain, 3, 1, 0.5), patch(accented, 3, 1, 0.5)).getbbox()


def test_the_png_shows_only_the_focus_and_the_svg_everything():
    drained = replace(BOARD, areas=(*BOARD.areas[:5], square(5, 0)))
    assert as_png(drained) == as_png(BOARD)
    assert {"F1", "Lake"} <= set(texts(BOARD))


def test_the_legend_lists_only_what_is_shown():
    assert "Road" not in texts(BOARD)
    assert "Road" in texts(replace(BOARD, lines=(Line(((0, 1), (4, 1)), ROAD),)))


def test_a_png_over_the_limit_is_made_smaller_until_it_fits(monkeypatch):
    limit = len(as_png(BOARD)) // 3
    monkeypatch.setattr(png, "MOST_BYTES", limit)
    assert len(as_png(BOARD)) < limit


def test_areas_and_tokens_carry_their_ids_and_titles():
    found = {(e.get("data-area"), e.get("data-token")): e.findtext("{*}title") for e in elements(BOARD)}
    assert (found["A1", None], found["A1", "U1"]) == ("Home", "First unit")


@pytest.mark.parametrize("text", ['<image href="a.png"/>', '"><script>&amp;', "a\x00b\x1b\ud800", "王" * 500])
def test_whatever_a_player_writes_stays_text(text):
    def named(text):
        return replace(
            BOARD,
            title=text,
            subtitle=text,
            areas=(square(0, 0, label=text, title=text),),
            tokens=(Token(text, BLOCK, (1, 1), label=text, title=text),),
            captions=(Caption(text, (1, 1)),),
            arrows=(Arrow(text, ((0, 0), (1, 1)), ROAD, title=text),),
            legend=(Key(text, GRASS),),
        )

    assert [e.tag for e in elements(named(text))] == [e.tag for e in elements(named("plain"))]
    assert picture(named(text)).width == 750


def test_the_svg_needs_no_other_file_and_no_inline_style():
    found = elements(BOARD)
    assert {e.get("href")[1:] for e in found if e.get("href")} <= {e.get("id") for e in found}
    assert "style" not in as_svg(BOARD)


def test_a_border_goes_round_a_group_and_round_its_holes():
    ring = [square(column, row) for column in range(3) for row in range(3) if (column, row) != (1, 1)]
    loops = border(area.outline for area in ring)
    assert sorted(len(loop) - 1 for loop in loops) == [4, 12]
    assert all(loop[0] == loop[-1] for loop in loops)


def test_a_shaped_region_on_a_ruled_table_is_drawn_where_it_lies():
    table = Area("table", ((0, 0), (8, 0), (8, 2), (0, 2)), (4, 1), GRASS)
    pond = Area("pond", ((4, 0), (8, 0), (8, 2)), (7, 0.7), Ground("pond", "#0000c8"))
    rule = Line(((2, 0), (2, 2)), Pen("rule", (Stroke("#000000", 0.2),)))
    image = picture(Scene("Table", areas=(table, pond), lines=(rule,), focus=BOARD.focus))
    colours = [ImageStat.Stat(patch(image, x, y, 0.05)).mean for x, y in ((7, 0.5), (5, 1.5), (2, 1))]
    assert colours == [pytest.approx(colour, abs=10) for colour in ([0, 0, 200], [200, 230, 150], [0, 0, 0])]


def test_a_scene_with_only_a_title_can_be_drawn():
    assert texts(Scene(title="Nothing yet")) == ["Nothing yet"]
    assert picture(Scene(title="Nothing yet")).width == 750


@pytest.mark.browser
def test_a_browser_draws_what_the_png_shows_and_a_tap_finds_the_token_or_else_the_area():
    from playwright.sync_api import sync_playwright

    whole = replace(BOARD, focus=None)
    expected = picture(whole)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": expected.width, "height": expected.height})
        page.set_content(f'<body style="margin:0">{as_svg(whole)}')
        seen = Image.open(BytesIO(page.screenshot())).convert("RGB")
        tapped = [
            page.evaluate(
                "([x, y]) => ({...document.elementFromPoint(x, y).closest('[data-area]').dataset})",
                [(x + 0.2) * expected.width / 12.4, BAR * png.SHARPNESS + 1.2 * expected.width / 12.4],
            )
            for x in (1, 11)
        ]
        browser.close()
    assert [(found["area"], found.get("token")) for found in tapped] == [("A1", "U1"), ("F1", None)]
    assert max(ImageStat.Stat(ImageChops.difference(seen, expected)).mean) < 6
