"""A seat's PNG, beside resvg drawing the same page from its SVG. Each map is timed once, as it is drawn once."""

from io import BytesIO
from itertools import islice
from statistics import mean
from time import process_time

import resvg_py
from PIL import Image

from campaign.management import common
from campaign.management.benchmarks import Figures, Show, Target
from campaign.reports.maps import as_png
from campaign.reports.maps.markup import FONT_FILES
from campaign.reports.maps.page import extent, page
from campaign.reports.maps.png import MOST_BYTES
from campaign.reports.maps.svg import document
from rules.kernel.dice import secret_from_seed
from rules.kernel.game import Game
from rules.kernel.languages import speaking
from rules.kernel.scenarios import Loaded
from rules.kernel.scene import Scene
from rules.kernel.seats import lay_seats
from rules.kernel.simulation import bots_play

TARGETS = Target("times_faster", least=5), Target("largest_bytes", most=MOST_BYTES)

SEATS = 6
TURNS = 1, 4, 8, 14
EARLIER, TIMED = 16, 24  # campaigns


def run(show: Show, scale: float = 1.0) -> Figures:
    """The first map is cold only if this process has drawn none."""
    loaded = common.load_scenario("empires")
    earlier, timed = max(1, round(EARLIER * scale)), max(1, round(TIMED * scale))
    warming, ours, theirs, sizes = [], [], [], []
    for number in range(earlier + timed):
        show(number, earlier + timed)
        game = _played(loaded, number)
        if number < earlier:
            warming += [_painted(_scene(game, seat, number))[0] for seat in range(SEATS)]
            continue
        # One seat alone, so that nothing of this campaign has been drawn before.
        scene = _scene(game, number % SEATS, number)
        seconds, png = _painted(scene)
        ours.append(seconds)
        theirs.append(_by_resvg(scene, Image.open(BytesIO(png)).width))
        sizes.append(len(png))
    return {
        "maps_drawn_before": len(warming),
        "maps_timed": timed,
        "cold_first_map_ms": round(1000 * warming[0], 1),
        "new_campaign_map_ms": round(1000 * mean(ours), 1),
        "slowest_map_ms": round(1000 * max(ours), 1),
        "resvg_ms": round(1000 * mean(theirs), 1),
        "times_faster": round(sum(theirs) / sum(ours), 1),
        "mean_bytes": round(mean(sizes)),
        "largest_bytes": max(sizes),
    }


def _played(loaded: Loaded, number: int) -> Game:
    """A campaign with a world and players' names of its own."""
    game = Game(loaded.ruleset, secret_from_seed(number))
    names = [
        f"{'BCDFGHJKLMNPRSTVW'[(number + 3 * seat) % 17]}{'aeiou'[number % 5]}ran {number}" for seat in range(SEATS)
    ]
    game.start(loaded.scenario, lay_seats(names, 0))
    for _events in islice(bots_play(game), TURNS[number % len(TURNS)] - 1):
        pass
    return game


def _scene(game: Game, seat: int, number: int) -> Scene:
    """As a report has it."""
    with speaking("fr" if number // len(TURNS) % 2 else "en"):
        return game.ruleset.scene(game.view(f"S{seat + 1}"), [])


def _painted(scene: Scene) -> tuple[float, bytes]:
    start = process_time()
    png = as_png(scene)
    return process_time() - start, png


def _by_resvg(scene: Scene, width: int) -> float:
    """Writing the SVG is not counted."""
    svg = document(page(scene, scene.focus or extent(scene)))
    start = process_time()
    resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True, font_files=list(FONT_FILES.values()))
    return process_time() - start
