"""The world and the realms, then either their armies or the deadlines that raise them."""

import random
from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex, distance
from rules.empires import generator
from rules.empires.events.calendar import CapitalChosen, RealmFounded, TimePassed, WorldMade
from rules.empires.founding.army import Army
from rules.empires.founding.events import SettlementsCharted, SitesOffered
from rules.empires.founding.heralds import publish_armies, publish_map
from rules.empires.founding.realms import posts, provision, raise_army, settle_all
from rules.empires.founding.settlements import chart
from rules.empires.scenario import Scenario
from rules.empires.sight import survey
from rules.empires.state import Calendar, State
from rules.empires.texts import _
from rules.empires.world import Atlas, World
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import Seat


def setup(scenario: Scenario, seats: Sequence[Seat], dice: Dice) -> Iterator[Event]:
    atlas = _atlas(scenario, len(seats), dice.generator("world"))
    yield WorldMade(scenario=scenario, world=atlas.world, names=atlas.names)
    if scenario.variant == "grush":
        yield SettlementsCharted(audience=EVERYONE, settlements=chart(atlas.world, atlas.sites, len(seats), dice))
    for seat in seats:
        yield RealmFounded(audience=EVERYONE, realm=seat.id, seat=seat.name, is_bot=seat.is_bot)
    if scenario.setup == "orders" and not scenario.map.capitals:
        yield SitesOffered(audience=EVERYONE, sites=atlas.sites)
        return
    sites = atlas.sites if scenario.map.capitals else dice.shuffle(atlas.sites, "empires.setup.capital")
    for seat, site in zip(seats, sites, strict=False):
        yield CapitalChosen(audience=EVERYONE, realm=seat.id, hex=site)


def begin(state: State, dice: Dice) -> Iterator[Event]:
    if state.scenario.setup == "orders":
        yield TimePassed(audience=EVERYONE, now=Calendar(stage="muster"))
        yield from publish_map(state)
    else:
        yield from settle_all(state, dice)
        forces = Army(state.scenario).forces
        for realm in state.realms.values():
            yield from raise_army(state, realm, forces, posts(state, realm, len(forces)), dice)
            yield from provision(state, realm, dice.about(realm.id))
        yield from publish_armies(state)
    yield from survey(state)


def _atlas(scenario: Scenario, realms: int, rng: random.Random) -> Atlas:
    map, apart = scenario.map, scenario.capitals_apart
    if not map.drawing:
        size = (map.columns, map.rows) if map.columns and map.rows else None
        return generator.generate(rng, realms, size, inner_sea=map.sea == "inner")
    world = generator.draw([row for row in map.drawing.splitlines() if row.strip()])
    sites = _given_sites(world, map.capitals, realms, apart) or generator.choose_sites(rng, world, realms, apart=apart)
    names = generator.name_places(rng, [hex for hex in world.tiles if world.is_land(hex)])
    return Atlas(world, sites, generator.renamed(names, zip(map.capitals, map.capital_names, strict=False)))


def _given_sites(world: World, capitals: tuple[Hex, ...], realms: int, apart: int) -> tuple[Hex, ...]:
    if 0 < len(capitals) < realms:
        cause = _("There are {sites} capitals for {realms} realms.", sites=len(capitals), realms=realms)
        raise ScenarioError("map.capitals", cause)
    for n, hex in enumerate(capitals):
        if hex not in world.tiles or not world.is_land(hex):
            raise ScenarioError("map.capitals", _("{hex} is not a land hex of the drawing.", hex=hex))
        if near := [other for other in capitals[:n] if distance(hex, other) < apart]:
            cause = _("{hex} and {other} are less than {n} hexes apart.", hex=hex, other=near[0], n=apart)
            raise ScenarioError("map.capitals", cause)
    return capitals
