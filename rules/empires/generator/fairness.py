"""What each start is worth."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from rules.boards.hexes import Board, Hex, distance
from rules.empires.world import World

# The crowns that 36 scouted hexes of each terrain yield, by the scouting tables.
WORTH = {"river": 33, "coast": 27, "plains": 27, "mountain": 19}


@dataclass(frozen=True)
class Start:
    room: float  # hexes reached before any rival; ties are shared
    worth: float
    rivals: int  # whose room borders this one's
    nearest_rival: int  # in hexes


def homelands(board: Board, land: Container[Hex], sites: Sequence[Hex]) -> dict[Hex, list[Hex]]:
    """For each hex that can be reached on foot, the capitals that reach it first."""
    steps = dict(board.spread(sites, land.__contains__))
    claims = {site: [site] for site in sites}
    for hex, away in steps.items():
        if away:
            nearer = (near for near in board.neighbours(hex) if steps.get(near) == away - 1)
            claims[hex] = sorted({site for near in nearer for site in claims[near]})
    return claims


def starts(world: World, sites: Sequence[Hex]) -> list[Start]:
    claims = homelands(world.board, set(filter(world.is_land, world.board)), sites)
    held: dict[Hex, list[Hex]] = {site: [] for site in sites}
    for hex, claimants in claims.items():
        for site in claimants:
            held[site].append(hex)

    def rivals(site: Hex) -> set[Hex]:
        fringe = (near for hex in held[site] if claims[hex] == [site] for near in world.board.neighbours(hex))
        return {rival for near in fringe for rival in claims.get(near, ())} - {site}

    return [
        Start(
            room=sum(1 / len(claims[hex]) for hex in hexes),
            worth=sum(WORTH[world.tiles[hex].terrain] / len(claims[hex]) for hex in hexes),
            rivals=len(rivals(site)),
            nearest_rival=min(distance(site, other) for other in sites if other != site),
        )
        for site, hexes in held.items()
    ]


def unfairness(world: World, sites: Sequence[Hex]) -> float:
    """The gap between the best and worst start. A rival more, or a hex nearer, counts as a twentieth of the land."""
    found = starts(world, sites)
    worths, rivals, gaps = zip(*((start.worth, start.rivals, start.nearest_rival) for start in found), strict=True)
    return float(max(worths) / min(worths) - 1 + (max(rivals) - min(rivals) + max(gaps) - min(gaps)) / 20)
