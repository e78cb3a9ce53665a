"""What a plan will come to: its map, and when it will end."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from threading import Lock

import msgspec
from django.core.cache import cache

from campaign.lobby.models import Plan
from campaign.lobby.scenarios import original, usual_seats, value_of
from campaign.reports.maps import as_png
from campaign.turns.schedules import read_schedule
from rules.kernel.dice import derive
from rules.kernel.game import Game
from rules.kernel.languages import spoken
from rules.kernel.scenarios import Loaded, parse_scenario
from rules.kernel.scene import Scene, Side
from rules.kernel.seats import PUBLIC, lay_seats

KEPT_SECONDS = 3600

_easel = Lock()


@dataclass(frozen=True)
class Ending:
    turns: int
    at: datetime


def loaded_of(plan: Plan) -> Loaded:
    """Raises ScenarioError."""
    return parse_scenario(plan.source, plan.options) if plan.options else original(plan.source)


def secret_of(plan: Plan) -> bytes:
    """The campaign's secret. Each map that a host can look at has its own, so the others say nothing of it."""
    loaded = loaded_of(plan)
    shaping = [value_of(loaded, option) for option in loaded.ruleset.options if not option.keeps_map]
    return derive(bytes.fromhex(plan.secret_hex), "plan", plan.draw, plan.seats, msgspec.json.encode(shaping).decode())


def map_of(plan: Plan) -> Scene:
    """Raises ScenarioError or SeatError if the game cannot be set up."""
    return _public_map(loaded_of(plan), secret_of(plan), plan.seats)


def sample_picture(source: str) -> bytes:
    """A world such as the scenario makes, as a PNG. No campaign is played on it."""
    # A page asks for them all at once. Painted side by side, the first would come no sooner than the last.
    with _easel:
        return _painted(source)


@lru_cache(maxsize=32)
def _painted(source: str) -> bytes:
    loaded = original(source)
    scene = _public_map(loaded, source.encode(), usual_seats(loaded))
    return as_png(replace(scene, title="", areas=tuple(replace(area, label="") for area in scene.areas), legend=()))


@lru_cache(maxsize=16)
def has_other_maps(source: str) -> bool:
    """False if the scenario draws the whole of its map, so that another secret would show the same."""
    loaded = original(source)
    one, other = (_public_map(loaded, salt + source.encode(), usual_seats(loaded)) for salt in (b"", b"+"))
    return one != other


def _public_map(loaded: Loaded, secret: bytes, seats: int) -> Scene:
    name = derive(secret, "preview", spoken()).hex()
    scene: Scene | None = cache.get(name)
    if scene is None:
        game = Game(loaded.ruleset, secret)
        game.start(loaded.scenario, lay_seats([], seats))
        scene = _without_sides(loaded.ruleset.scene(game.view(PUBLIC), []))
        cache.set(name, scene, KEPT_SECONDS)
    return scene


def _without_sides(scene: Scene) -> Scene:
    """Or a host who plays could draw maps until their own seat stood best. Even the order of tokens could tell."""
    scenery = (replace(token, id="", owner=None) for token in scene.tokens if token.fixed or not token.owner)
    return replace(
        scene,
        subtitle="",
        areas=tuple(replace(area, owner=None, title=area.label) if area.owner else area for area in scene.areas),
        tokens=tuple(sorted(scenery, key=lambda token: token.at[::-1])),
        captions=tuple(sorted(scene.captions, key=lambda caption: caption.at)),
        arrows=(),
        sides=(),
        legend=tuple(key for key in scene.legend if not isinstance(key.sample, Side)),
    )


def ending_of(plan: Plan, start: datetime) -> Ending | None:
    """If every turn takes its usual time. None for a game with no set length."""
    loaded, schedule = loaded_of(plan), read_schedule(plan.schedule)
    length = loaded.ruleset.length(loaded.scenario, plan.seats)
    if length is None:
        return None
    turns, moment = round(length), start
    for _turn in range(turns):
        moment = schedule.next_deadline(moment)
    return Ending(turns, moment)
