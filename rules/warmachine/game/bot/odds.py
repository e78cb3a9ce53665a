"""The chances of a battle against an enemy of whom only a rough size is known."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.warmachine.battle import DIE, Battle
from rules.warmachine.battle import Army as Rated
from rules.warmachine.game.state import Army
from rules.warmachine.game.view import ROUGHLY, View
from rules.warmachine.merging import merge

SMALL_GARRISON = 60  # heads: the guess for walls that show the least size that a sighting can have


def of_attack(view: View, armies: Sequence[Army], hex: Hex, origin: Hex) -> float:
    town = view.towns.get(hex)
    flags = _defences(view, hex, origin, is_home=town is not None and town.owner == view.enemy)
    return _chance(Battle(_own(armies), _enemy(armies, view.enemies[hex], flags)))


def of_defence(view: View, armies: Sequence[Army], hex: Hex, heads: int) -> float:
    own = _own(armies, _defences(view, hex, hex, is_home=True))
    return 1 - _chance(Battle(_enemy(armies, heads), own))


def of_assault(view: View, armies: Sequence[Army], hex: Hex, weeks: int) -> float:
    seen = view.enemies.get(hex, ROUGHLY)
    garrison = _enemy(armies, SMALL_GARRISON if seen == ROUGHLY else seen, _defences(view, hex, hex, is_home=True))
    own = _own(armies)
    return _chance(Battle(replace(own, flags=("mounts_hampered",) if own.mounted else ()), garrison, weeks))


def _own(armies: Sequence[Army], flags: tuple[str, ...] = ()) -> Rated:
    return replace(merge({army.number: army.rated() for army in armies}), tactic=None, flags=flags)


def _enemy(own: Sequence[Army], heads: int, flags: tuple[str, ...] = ()) -> Rated:
    """Taken to be fresh, and as good as our own."""
    return Rated(size=heads, bfr=_own(own).br, flags=flags)


def _defences(view: View, hex: Hex, origin: Hex, is_home: bool) -> tuple[str, ...]:
    crossing = view.country.crossing(origin, hex)
    applies = {
        "in_place": True,
        "home": is_home,
        "rough": view.country.terrain[hex] in ("hills", "mountain"),
        "deep_water": crossing == "river",
        "defile": crossing == "bridge",
    }
    return tuple(flag for flag, holds in applies.items() if holds)


def _chance(battle: Battle) -> float:
    return _chance_with(battle.total("a") - battle.total("b"))


@lru_cache(maxsize=1024)
def _chance_with(lead: int) -> float:
    return sum(DIE - abs(gap) for gap in range(1 - DIE, DIE) if lead + gap > 0) / DIE**2
