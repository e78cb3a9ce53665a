"""A whole world from a seed: the coast first, then the capitals, then the terrain around them."""

import math
from random import Random

from rules.boards import hexes
from rules.boards.hexes import MAX_SIDE, Board, Hex
from rules.empires.generator.coasts import Continent
from rules.empires.generator.fairness import unfairness
from rules.empires.generator.names import name_places
from rules.empires.generator.sites import balanced, scatter, sheltered
from rules.empires.generator.terrain import Landscape
from rules.empires.texts import _
from rules.empires.world import Atlas, World
from rules.kernel.scenarios import ScenarioError

LAND_PER_REALM = 20
LEAST_LAND = 60  # so that two realms have somewhere to go
LEAST_SIDE = 6
MOST_REALMS = 100
APART = 4
INNER_SEA = 1.65  # how much larger a map must be to hold one


def generate(rng: Random, realms: int, size: tuple[int, int] | None = None, inner_sea: bool = False) -> Atlas:
    if not 2 <= realms <= MOST_REALMS:
        raise ScenarioError(
            "map", _("A world holds 2 to {most} realms, not {realms}.", most=MOST_REALMS, realms=realms)
        )
    if size:
        _check(size, realms, inner_sea)
    board = hexes.board(*(size or _default_size(realms, inner_sea)))
    # Luck counts most in a small world, and there it costs least to make several and keep the fairest.
    tries = max(1, min(4, (2900 if inner_sea else 1300) // (board.columns * board.rows)))
    drafts = [_draft(rng, board, realms, inner_sea) for _try in range(tries)]
    world, sites = min(drafts, key=lambda draft: unfairness(*draft))
    rng.shuffle(sites)
    return Atlas(world, tuple(sites), name_places(rng, filter(world.is_land, board)))


def _land_for(realms: int) -> int:
    return max(LEAST_LAND, LAND_PER_REALM * realms + 8)


def _default_size(realms: int, inner_sea: bool) -> tuple[int, int]:
    side = math.sqrt(_land_for(realms) / 0.63 * (INNER_SEA if inner_sea else 1))
    return round(side * 1.13) + 1, round(side / 1.13) + 1


def _check(size: tuple[int, int], realms: int, inner_sea: bool) -> None:
    columns, rows = size
    if max(size) > MAX_SIDE:
        raise ScenarioError("map", _("A map has at most {most} columns and {most} rows.", most=MAX_SIDE))
    least, side = LAND_PER_REALM * realms + 30, LEAST_SIDE
    if inner_sea:
        least, side = 2 * least + 40, 2 * side
    if min(size) < side or columns * rows < least:
        roomy = _default_size(realms, inner_sea)
        raise ScenarioError(
            "map",
            _(
                "{columns} by {rows} is too small for {realms} realms. They need {least} hexes, and {side} or more"
                " each way; {good_columns} by {good_rows} would suit them.",
                columns=columns,
                rows=rows,
                realms=realms,
                least=least,
                side=side,
                good_columns=roomy[0],
                good_rows=roomy[1],
            ),
        )


def _draft(rng: Random, board: Board, realms: int, inner_sea: bool) -> tuple[World, list[Hex]]:
    continent, sites = _settled(rng, board, realms, inner_sea)
    continent.even_out(sites)
    if inner_sea:
        continent.dig_harbours(sites)
    world = Landscape(rng, board, [*continent.land, *continent.islands()], sites).world()
    return world, sites if inner_sea else balanced(rng, world, sites, sheltered(world), APART)


def _settled(rng: Random, board: Board, realms: int, inner_sea: bool) -> tuple[Continent, list[Hex]]:
    """The sea gives way, a little at each try, until every capital fits."""
    area = board.columns * board.rows
    share = 0.44 if inner_sea else 0.6
    wanted = max(min(_land_for(realms), area * 0.72), (board.columns - 1) * (board.rows - 1) * share)
    while True:
        continent = Continent(rng, board, min(area, round(wanted)), inner_sea)
        bare = continent.bare()
        pool = sheltered(bare)
        if sites := scatter(rng, board, pool, realms, APART):
            return continent, balanced(rng, bare, sites, pool, APART)
        wanted *= 1.02
