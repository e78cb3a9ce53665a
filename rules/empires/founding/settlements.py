"""Grush's map, whose settlements are all known before the capitals are chosen."""

from collections.abc import Collection

from rules.boards.hexes import Hex
from rules.empires.founding.tables import ADJUSTMENT, SETTLEMENTS
from rules.empires.lands import Settlement
from rules.empires.world import World
from rules.kernel.dice import Dice

REALM_HEXES = 7
HEXES_PER_CITY = 10
PASSES = 10
_STEPS: tuple[Settlement, ...] = ("barren", "village", "fortress", "city")
_CHANGE = {"one step down": -1, "no change": 0, "one step up": 1}


def chart(world: World, sites: Collection[Hex], realms: int, dice: Dice) -> dict[Hex, Settlement]:
    """The `sites` are cities whatever is rolled, so that every realm can have a fair capital."""
    land = list(filter(world.is_land, world.board))
    towns: dict[Hex, Settlement] = {
        hex: "city" if hex in sites else dice.about(hex).consult(SETTLEMENTS, modifier(world, hex)) for hex in land
    }
    _part_cities(world, towns, sites, dice)
    least = least_cities(len(land), realms)
    for _pass in range(PASSES):
        if _cities(towns) >= least:
            break
        for hex in (hex for hex in land if hex not in sites):
            step = _STEPS.index(towns[hex]) + _CHANGE[dice.about(hex).consult(ADJUSTMENT)]
            towns[hex] = _STEPS[min(max(step, 0), len(_STEPS) - 1)]
        _part_cities(world, towns, sites, dice)
    while _cities(towns) < least and (best := _best_eligible(world, towns)):
        towns[dice.draw(best, ADJUSTMENT.rule)] = "city"
    return towns


def modifier(world: World, hex: Hex) -> int:
    tile = world.tiles[hex]
    is_watered = tile.terrain == "river" or tile.flows_to is not None or world.touches_sea(hex)
    return is_watered - (tile.terrain == "mountain") - tile.forest


def least_cities(land: int, realms: int) -> int:
    return realms + -(-max(0, land - REALM_HEXES * realms) // HEXES_PER_CITY)


def _cities(towns: dict[Hex, Settlement]) -> int:
    return sum(town == "city" for town in towns.values())


def _part_cities(world: World, towns: dict[Hex, Settlement], sites: Collection[Hex], dice: Dice) -> None:
    for hex in towns:
        for near in world.board.neighbours(hex):
            if towns[hex] == towns.get(near) == "city":
                liable = [city for city in (hex, near) if city not in sites]
                towns[dice.about(hex, near).draw(liable, ADJUSTMENT.rule)] = "fortress"


def _best_eligible(world: World, towns: dict[Hex, Settlement]) -> list[Hex]:
    eligible = [hex for hex in towns if all(towns.get(near) != "city" for near in (hex, *world.board.neighbours(hex)))]
    best = max((towns[hex] for hex in eligible), key=_STEPS.index, default=None)
    return [hex for hex in eligible if towns[hex] == best]
