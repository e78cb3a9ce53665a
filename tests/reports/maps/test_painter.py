"""The painter beside resvg, which draws the same page from its SVG."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import islice

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter

from campaign.management import common
from campaign.management.benchmarks import map as benchmark
from campaign.reports.maps import as_png
from campaign.reports.maps.markup import FONT_FILES
from campaign.reports.maps.page import extent, page
from campaign.reports.maps.painter import sprites
from campaign.reports.maps.svg import document
from rules.kernel.dice import secret_from_seed
from rules.kernel.game import Game
from rules.kernel.languages import speaking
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
from rules.kernel.simulation import bot_seats, bots_play

pytestmark = pytest.mark.pictures

TOLERANCE = 60  # of 255, in any channel, anywhere

GRASS, LAKE = Ground("grass", "#c8e696"), Ground("lake", "#64a0dc", water=True)
ROCK, WOOD = Ground("rock", "#8a7a66"), Ground("wood", "#2f6b35", opacity=0.6)
BLOCK = Symbol("block", (Shape("M-30-22H30V22H-30Z", OWNER, "#000000"),))
HEAD = Symbol("head", (Shape("M-19-21 15 0-19 21Z", "#000000"),))
RANGE = Symbol("range", (Shape("M-420 0A420 420 0 0 0 420 0A420 420 0 0 0-420 0Z", None, OWNER, 8),))
MARCH = Pen("march", (Stroke("#000000", 0.2), Stroke("#ffffff", 0.1)), HEAD)
RULE, DASHES = Pen("rule", (Stroke("#555555", 0.02),)), Pen("dashes", (Stroke(OWNER, 0.08, (0.3, 0.25)),))
THREAD = Pen("thread", (Stroke("#000000", 0.07),))
RED, BLUE = Side("S1", "Red", "#c81e1e", BLOCK, "Re", is_viewer=True), Side("S2", "Bleu", "#1f56b5", BLOCK, "Bl")


def ring(x, y, radius, points, lobes=0):
    angles = [2 * math.pi * n / points for n in range(points)]
    reaches = [radius * (1 + 0.3 * math.sin(lobes * angle)) for angle in angles]
    return tuple((x + r * math.cos(a), y + r * math.sin(a)) for a, r in zip(angles, reaches, strict=True))


def square(column, row):
    """Red holds a ring round one of Blue's squares."""
    x, y = 2 * column, 2 * row
    owner = "S2" if (column, row) in ((1, 1), (3, 3)) else "S1" if column < 3 and row < 3 else None
    fog = "unknown" if column == 6 else "remembered" if column == 5 else "sight"
    name, corners = f"{'ABCDEFG'[column]}{row + 1}", ((x, y), (x + 2, y), (x + 2, y + 2), (x, y + 2))
    ground, cover = LAKE if row == 3 and column > 3 else GRASS, WOOD if column == 4 and row < 2 else None
    return Area(name, corners, (x + 1, y + 1), ground, cover, name, (x + 1, y + 0.5), owner=owner, fog=fog)


SQUARES = Scene(
    "Squares",
    "Tour 3 · Été",
    areas=tuple(square(column, row) for column in range(7) for row in range(4)),
    tokens=(Token("U1", BLOCK, (1, 1.2), "A1", "S1", "U1"), Token("U2", BLOCK, (7, 3.2), "D2", "S2", "U2", size=1.3)),
    captions=(Caption("Évreux", (7, 1.3)),),
    arrows=(Arrow("U1", ((1, 3.2), (3, 5.2), (7, 5.2)), MARCH),),
    sides=(RED, BLUE),
    legend=(Key("Lake", LAKE), Key("Red", RED), Key("Bleu", BLUE), Key("March", MARCH), Key("Seen", "remembered", "T")),
    compass=("N", "E", "S", "O"),
)
_FRONTIER = tuple((8 + 2 * math.sin(n / 5) + 0.3 * math.sin(n), n / 4) for n in range(41))
REGIONS = Scene(
    "Regions",
    areas=(
        Area("west", ((0, 0), *_FRONTIER, (0, 10)), (3, 5), GRASS, label="West", owner="S1"),
        Area("east", ((16, 0), (16, 10), *_FRONTIER[::-1]), (13, 5), ROCK, label="East", owner="S2", fog="remembered"),
        Area("spit", ((0, 10), _FRONTIER[-1], (16, 10), (15, 13), (9, 11), (1, 14)), (4, 11.5), LAKE, fog="unknown"),
    ),
    sides=(RED, BLUE),
)
TABLE = Scene(
    "Table",
    areas=(
        Area("table", ((0, 0), (18, 0), (18, 12), (0, 12)), (9, 6), GRASS),
        Area("hill", ring(5, 4, 2.5, 60, lobes=3), (5, 4), ROCK, label="Hill"),
        Area("wood", ring(13, 8, 3, 9, lobes=4), (13, 8), WOOD),
    ),
    lines=(*(Line(((x, 0), (x, 12)), RULE) for x in range(19)), *(Line(((0, y), (18, y)), RULE) for y in range(13))),
    tokens=(Token("", RANGE, (3, 8), owner="S1"), Token("", RANGE, (15, 2), owner="S2", size=2)),
    arrows=(
        Arrow("", (*ring(10, 6, 5, 72), (15, 6)), DASHES, "S2"),
        *(
            Arrow("", ((2, y), (8, y), (8, y), (2.5, y + 0.4), (8, y + 0.5)), pen)
            for y, pen in ((9, MARCH), (10, THREAD))
        ),
    ),
    sides=(RED, BLUE),
    focus=Box(1, 0, 16, 11),
)


@cache
def by_resvg(scene, width):
    svg = document(page(scene, scene.focus or extent(scene)))
    png = resvg_py.svg_to_bytes(svg, width=width, skip_system_fonts=True, font_files=list(FONT_FILES.values()))
    return Image.open(BytesIO(png)).convert("RGB")


def disagreement(painted, drawn):
    """The worst spot, after a blur that forgives half a pixel."""
    ours = Image.open(BytesIO(as_png(painted))).convert("RGB")
    theirs = by_resvg(drawn, ours.width)
    assert abs(ours.height - theirs.height) <= 1
    difference = ImageChops.difference(*(image.filter(ImageFilter.GaussianBlur(2)) for image in (ours, theirs)))
    return max(most for _least, most in difference.getextrema())


def with_area(id, **changes):
    return replace(SQUARES, areas=tuple(replace(area, **changes) if area.id == id else area for area in SQUARES.areas))


@pytest.mark.parametrize("scene", [SQUARES, REGIONS, TABLE], ids=lambda scene: scene.title)
def test_the_png_shows_what_the_svg_does(scene):
    assert disagreement(scene, scene) < TOLERANCE


@pytest.mark.parametrize(
    ("turn", "language"),
    [(1, "en"), pytest.param(7, "fr", marks=pytest.mark.slow), pytest.param(14, "en", marks=pytest.mark.slow)],
)
def test_so_does_a_seats_map_with_its_orders(turn, language):
    loaded = common.load_scenario("empires")
    game = Game(loaded.ruleset, secret_from_seed(1))
    game.start(loaded.scenario, bot_seats(loaded))
    list(islice(bots_play(game), turn - 1))
    with speaking(language):
        scene = game.ruleset.scene(game.view("S1"), game.orders(game.bot_sheet("S1")))
    assert disagreement(scene, scene) < TOLERANCE


FAULTS = {
    "missing token": replace(SQUARES, tokens=SQUARES.tokens[1:]),
    "misplaced token": replace(SQUARES, tokens=(replace(SQUARES.tokens[0], at=(1.08, 1.2)), SQUARES.tokens[1])),
    "missing label": with_area("D1", label=""),
    "misplaced label": with_area("D1", label_at=(7, 0.6)),
    "missing caption": replace(SQUARES, captions=()),
    "missing border": with_area("D4", owner=None),
    "misplaced border": with_area("C3", owner=None),
    "missing arrow": replace(SQUARES, arrows=(replace(SQUARES.arrows[0], points=((6.9, 5.2), (7, 5.2))),)),
    "misplaced arrow": replace(SQUARES, arrows=(replace(SQUARES.arrows[0], points=((1, 3.2), (3, 5.3), (7, 5.2))),)),
    "missing fog": with_area("G1", fog="sight"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_tolerance_does_not_forgive_a_fault(fault):
    assert disagreement(FAULTS[fault], SQUARES) > TOLERANCE


def test_marks_of_no_size_are_no_trouble():
    dot = (1, 1)
    odd = replace(
        SQUARES,
        areas=(*SQUARES.areas, Area("dot", (dot,), dot, LAKE, owner="S1"), Area("slit", (dot, (2, 2)), dot, WOOD)),
        tokens=(*SQUARES.tokens, Token("", BLOCK, dot, size=0), Token("", Symbol("blank", ()), dot, label=" ")),
        lines=(Line((dot,), MARCH), Line((dot, dot), replace(RULE, strokes=(Stroke("#000000", 0, (0, 0)),)))),
    )
    assert disagreement(odd, SQUARES) < TOLERANCE


def test_a_map_is_the_same_whatever_was_drawn_before_or_is_drawn_beside_it(monkeypatch):
    # The same ids stand for other drawings and colours, at almost the same size.
    other = replace(
        SQUARES,
        tokens=tuple(replace(token, symbol=replace(HEAD, id="block"), size=1.003) for token in SQUARES.tokens),
        sides=(replace(RED, colour="#00786f"), BLUE),
        legend=(),
    )
    alone = []
    for scene in SQUARES, other:
        sprites.SHELF.clear()
        alone.append(as_png(scene))
    assert as_png(SQUARES) == alone[0]

    monkeypatch.setattr(sprites, "MOST_BYTES", 200_000)
    sprites.SHELF.clear()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(as_png, [SQUARES, other] * 2)) == alone * 2
    assert 150_000 < sprites.SHELF.bytes <= 200_000


@pytest.mark.slow
def test_the_benchmark_times_real_maps():
    figures = benchmark.run(lambda done, total: None, scale=0.05)
    assert (figures["maps_drawn_before"], figures["maps_timed"]) == (6, 1)
    assert {target.figure for target in benchmark.TARGETS} <= set(figures)
    assert 50_000 < figures["largest_bytes"] < 250_000
