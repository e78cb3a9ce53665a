"""Forces as War Machine armies. Battles, receipts and bots all rate them with this."""

from collections.abc import Sequence

from rules.empires.pieces import Force
from rules.empires.world import Tile
from rules.kernel.engagements import Scale
from rules.warmachine.battle import Army

POINTS_A_HEAD = 5
FEWEST_HEADS = 20
LEVY_RATING = 65  # all core, under a level 1 general
ALLY_PERCENT = 75


def rating(force: Force) -> int:
    elite = sum(unit.points for unit in force.troops if unit.category in ("special", "rare"))
    return (
        60
        + 5 * (force.general.level if force.general else 0)
        + min(9, 3 * max(0, sum(character.level > 0 for character in force.characters) - 1))
        + 10 * (0 < force.points <= 4 * elite)
        + 5 * any(unit.category == "machine" for unit in force.troops)
        + 10 * force.valiant
    )


def heads(points: int) -> int:
    return max(FEWEST_HEADS, points // POINTS_A_HEAD)


def host(forces: Sequence[Force], owner: str, edge: int = 0) -> Army:
    """Forces of another realm than `owner` are allies, who count for less."""
    counted = [force.points if force.realm == owner else force.points * ALLY_PERCENT // 100 for force in forces]
    weights = [max(1, points) for points in counted]
    mean = sum(rating(force) * weight for force, weight in zip(forces, weights, strict=True)) // sum(weights)
    return Army(size=heads(sum(counted)), bfr=mean + edge)


def levy(points: int) -> Army:
    """An independent garrison, and the best guess at any enemy whose points alone are known."""
    return Army(size=heads(points), bfr=LEVY_RATING)


def ground(tile: Tile, has_settlement: bool, is_landing: bool) -> int:
    """What the defender gains from where it stands."""
    return 20 * (tile.is_difficult or is_landing) + 10 * (tile.forest or has_settlement)


def gear_bonus(forces: Sequence[Force]) -> int:
    gear = sum(unit.points for force in forces for unit in force.troops if unit.category == "gear")
    return min(30, 5 * (gear // 25))


def scale_of(margin: int) -> Scale:
    return "draw" if margin <= 10 else "minor" if margin <= 65 else "major" if margin <= 120 else "massacre"


def leader(forces: Sequence[Force], owner: str) -> Force:
    """The owner's largest force, whose policies and tactic speak for the side."""
    return max(forces, key=lambda force: (force.realm == owner, force.points))
