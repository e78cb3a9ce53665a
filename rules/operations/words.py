"""What things are called, in the language being spoken."""

from collections import Counter
from collections.abc import Iterable
from typing import Protocol

from rules.kernel.languages import capitalised, spoken
from rules.kernel.parser import Parser
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Named
from rules.operations.state import Unit
from rules.operations.tables import GARRISON, UnitType
from rules.operations.texts import _, lazy, say
from rules.operations.verbs import REGION, VERBS
from rules.operations.world import RegionId, World

PARSER = Parser(VERBS)

TERRAIN_NAMES = {
    "clear": lazy("Clear"),
    "urban": lazy("Urban"),
    "forest": lazy("Forest"),
    "hills": lazy("Hills"),
    "marsh": lazy("Marsh"),
    "mountain": lazy("Mountain"),
    "sea": lazy("Sea"),
}
LINK_NAMES = {
    "plain": lazy("open ground"),
    "road": lazy("road"),
    "rail": lazy("railway"),
    "river": lazy("river"),
    "bridge": lazy("bridge"),
    "beach": lazy("beach"),
    "sea": lazy("sea"),
    "blocked": lazy("impassable"),
}
STRUCTURE_NAMES = {"city": lazy("city"), "port": lazy("port"), "airfield": lazy("airfield")}
TRAIT_NAMES = {
    "armour": lazy("armour"),
    "artillery": lazy("artillery"),
    "mine": lazy("mine"),
    "ambush": lazy("ambush"),
    "recon": lazy("recon"),
    "front": lazy("front line"),
    "rear": lazy("rear"),
    "breakthrough": lazy("breakthrough"),
    "expert": lazy("expert"),
    "booster": lazy("booster"),
    "logistics": lazy("logistics"),
    "fighter": lazy("fighter"),
    "tactical": lazy("tactical"),
    "transport": lazy("transport"),
}


class Game(Protocol):
    """A state or a view."""

    @property
    def world(self) -> World: ...


def signed(n: int) -> str:
    return f"{n:+d}"


def region_name(game: Game, id: RegionId) -> str:
    return say(game.world.regions[id].name) if id in game.world.regions else id


def side_name(game: Game, seat: SeatId) -> str:
    return say(game.world.camps[seat].name) if seat in game.world.camps else _("Neutral")


def nation_name(game: Game, id: str) -> str:
    named = (camp.nations for camp in game.world.camps.values() if isinstance(camp.nations, dict))
    return next((say(nations[id]) for nations in named if id in nations), id)


def terrain_name(game: Game, key: str) -> str:
    return say(game.world.terrains[key].name) or (TERRAIN_NAMES[key]() if key in TERRAIN_NAMES else capitalised(key))


def link_name(game: Game, key: str) -> str:
    return say(game.world.link_kinds[key].name) or (LINK_NAMES[key]() if key in LINK_NAMES else key)


def type_name(game: Game, key: str) -> str:
    return say(game.world.types[key].name) or (_("Garrison") if key == GARRISON else capitalised(key))


def card_name(game: Game, id: str) -> str:
    return say(game.world.cards[id].name)


def unit_name(game: Game, unit: Unit) -> str:
    """U3 Armour"""
    return f"{unit.id} {say(unit.name) or type_name(game, unit.type)}"


def tally(game: Game, types: Iterable[str]) -> str:
    """Infantry ×3, Armour"""
    return ", ".join(type_name(game, key) + (f" ×{n}" if n > 1 else "") for key, n in Counter(types).items())


def spelt(game: Game, line: str) -> str:
    """A canonical order as a player writes it, with the names of its regions."""
    order = PARSER.stored(line)
    ids = (str(value) for _param, kind, value in order.parts if kind is REGION)
    return order.written(spoken(), {REGION.kind: {id: Named(region_name(game, id)) for id in ids}})


def factors(kind: UnitType) -> str:
    """Attack, defence and movement, as on a counter."""
    return f"{kind.attack}-{kind.defence}-{kind.move}"


def turn_name(game: Game, turn: int) -> str:
    return _(
        "Game turn {turn} of {turns}", turn=max(1, min(turn, game.world.frame.turns)), turns=game.world.frame.turns
    )
