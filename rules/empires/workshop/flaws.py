"""What would stop a campaign on a painted map, or spoil it."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from rules.boards.hexes import Hex, distance
from rules.empires.generator import draw
from rules.empires.generator.sites import scatter
from rules.empires.scenario import MAX_REALMS, Scenario
from rules.empires.texts import _, plural
from rules.empires.world import World
from rules.kernel.workshop import Flaw, Layout

ROOMY_REALM = 6  # hexes, of the 7 that a realm can start with


def flaws(scenario: Scenario, layout: Layout) -> Iterator[Flaw]:
    world = draw([" ".join(row) for row in layout.signs])
    capitals = [pin.cell for pin in layout.pins]
    if not capitals:
        yield from _room(scenario, world)
    elif len(capitals) > MAX_REALMS:
        yield Flaw(_("A map has at most {most} capitals.", most=MAX_REALMS))
    else:
        if len(capitals) == 1:
            yield Flaw(_("A war needs two realms. Place another capital."))
        yield from _footing(world, capitals)
        ashore = [hex for hex in capitals if hex in world.tiles and world.is_land(hex)]
        yield from _crowding(scenario, ashore)
        yield from _islands(world, ashore)


def _room(scenario: Scenario, world: World) -> Iterator[Flaw]:
    land = sorted(filter(world.is_land, world.board))
    if not land:
        yield Flaw(_("There is no land yet. Paint some."))
    elif not scatter(Random(0), world.board, land, scenario.realms_min, scenario.capitals_apart):
        cause = _(
            "No room was found for {realms} capitals {apart} hexes apart. Add land, or place the capitals yourself.",
            realms=scenario.realms_min,
            apart=scenario.capitals_apart,
        )
        yield Flaw(cause)


def _footing(world: World, capitals: Sequence[Hex]) -> Iterator[Flaw]:
    for hex in capitals:
        if hex not in world.tiles:
            yield Flaw(_("Hex {id} is not on the map.", id=hex[:20]))
        elif world.tiles[hex].terrain == "sea":
            yield Flaw(_("The capital at {hex} is at sea. Move it, or paint land under it.", hex=hex), (hex,))
        elif not world.is_land(hex):
            yield Flaw(_("The capital at {hex} is in a swamp. Move it, or paint land under it.", hex=hex), (hex,))
        elif (size := 1 + sum(map(world.is_land, world.board.neighbours(hex)))) < ROOMY_REALM:
            cause = plural(
                "A realm at {place} would start with {n} hex instead of 7.",
                "A realm at {place} would start with {n} hexes instead of 7.",
                size,
                place=hex,
            )
            yield Flaw(cause, (hex,), is_fatal=False)


def _crowding(scenario: Scenario, capitals: Sequence[Hex]) -> Iterator[Flaw]:
    for one, other in combinations(capitals, 2):
        if distance(one, other) < scenario.capitals_apart:
            cause = _(
                "The capitals at {hex} and {other} are too near. Keep them {n} hexes apart.",
                hex=one,
                other=other,
                n=scenario.capitals_apart,
            )
            yield Flaw(cause, (one, other))


def _islands(world: World, capitals: Sequence[Hex]) -> Iterator[Flaw]:
    groups: list[list[Hex]] = []
    left = list(capitals)
    while left:
        reached = {hex for hex, _steps in world.board.spread(left[:1], world.is_land)}
        groups.append([hex for hex in left if hex in reached])
        left = [hex for hex in left if hex not in reached]
    for group in sorted(groups, key=len, reverse=True)[1:]:
        for hex in group:
            cause = _("The capital at {hex} is cut off: no army can march there from the mainland.", hex=hex)
            yield Flaw(cause, (hex,), is_fatal=False)
