"""Where a fleet may go, as far as its realm knows."""

from rules.boards.hexes import Hex
from rules.empires.view import View
from rules.empires.world import World


def is_sea(world: World, hex: Hex) -> bool:
    return world.tiles[hex].terrain == "sea"


def is_open_sea(world: World, hex: Hex) -> bool:
    return all(is_sea(world, near) for near in (hex, *world.board.neighbours(hex)))


def is_haven(view: View, hex: Hex) -> bool:
    """A port of the realm's own, or of one that gives it passage."""
    seen = view.at(hex)
    return (
        seen.settlement in ("city", "capital")
        and not seen.razed
        and view.world.touches_sea(hex)
        and (seen.is_allied or view.stance(seen.owner) in ("passage", "alliance"))
    )


def is_navigable(view: View, hex: Hex) -> bool:
    return is_sea(view.world, hex) or (is_haven(view, hex) and not view.at(hex).besieger)


def sea_way(view: View, start: Hex, goal: Hex) -> list[Hex] | None:
    """The shortest, and of those the one that keeps closest to land."""

    def cost(hex: Hex) -> int | None:
        return 100 + is_open_sea(view.world, hex) if is_navigable(view, hex) else None

    return view.world.board.path(start, goal.__eq__, cost)


def hostile_fleets(view: View, hex: Hex) -> int:
    """How many are in sight there."""
    seen = view.at(hex).fleets if view.fog(hex) == "in sight" else {}
    return sum(count for realm, count in seen.items() if view.stance(realm) == "war")
