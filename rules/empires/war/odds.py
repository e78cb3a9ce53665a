"""The chances of an attack, on what a realm last knew of the enemy."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Force
from rules.empires.view import View
from rules.empires.war import ratings
from rules.warmachine.battle import Battle


@dataclass(frozen=True)
class Defence:
    points: int | None  # None if they were never counted
    turn: int = 0


@dataclass(frozen=True)
class Chances:
    """In percent."""

    win: int
    draw: int
    loss: int


def caution(*forces: Force) -> int:
    """An UNDER that only lets them attack with three to two in their favour."""
    return max(1, sum(force.points for force in forces) * 2 // 3 // 50 * 50)


def defence(view: View, hex: Hex, breaks: bool = False) -> Defence | None:
    """None if no enemy is known to be there. With `breaks`, a partner in a pact will do for one."""
    seen = view.at(hex)
    foes = [realm for realm in seen.banners if view.stance(realm) == "war"]
    foes = foes or (list(seen.banners) if breaks else [])
    if seen.owner == INDEPENDENT and seen.feeds and (breaks or not seen.is_allied):
        foes.append(INDEPENDENT)
    if not foes:
        return None
    counts = [intel for foe in foes if (intel := view.knowledge.strength(hex, foe))]
    if len(counts) < len(foes):
        return Defence(None)
    return Defence(sum(sum(intel.points) for intel in counts), min(intel.turn for intel in counts))


def chances(view: View, forces: Sequence[Force], hex: Hex, enemy_points: int, assault: bool = False) -> Chances:
    """Against plain troops that hold their ground, under a level 1 general."""
    seen, siege = view.at(hex), view.sieges.get(hex)
    is_home = seen.feeds > 0 and not view.holds(hex)
    is_landing = not assault and all(force.aboard for force in forces)
    tactic = ratings.leader(forces, view.viewer).tactic
    own = replace(
        ratings.host(forces, view.viewer),
        tactic="attack" if tactic in ("", "withdraw") else tactic,
        deus=ratings.gear_bonus(forces) if assault else 0,
    )
    enemy = replace(
        ratings.levy(enemy_points), tactic="hold", deus=ratings.ground(view.world.tiles[hex], is_home, is_landing)
    )
    margins = Battle(own, enemy, (siege.months + 1 if siege else 0) if assault else None).margins()
    decided = [(margin, pairs) for margin, pairs in margins.items() if ratings.scale_of(abs(margin)) != "draw"]
    win = round(sum(pairs for margin, pairs in decided if margin > 0) / 100)
    loss = round(sum(pairs for margin, pairs in decided if margin < 0) / 100)
    return Chances(win, 100 - win - loss, loss)
