"""The world, the realms and their armies."""

import random
from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex, distance
from rules.empires import generator
from rules.empires.events.armies import ForceRaised, ProvisionsChanged, UnitsJoined
from rules.empires.events.base import about
from rules.empires.events.calendar import CapitalChosen, RealmFounded, WorldMade
from rules.empires.events.lands import HexSettled, StockChanged
from rules.empires.pieces import MAX_PROVISIONS, Realm, Unit
from rules.empires.scenario import Map, Scenario
from rules.empires.sight import survey
from rules.empires.state import State
from rules.empires.tables import REALM
from rules.empires.territory import count_ships
from rules.empires.texts import _
from rules.empires.world import Atlas, World
from rules.kernel.dice import TWO_D6, Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import Seat

CAPITALS_APART = 4
GENERAL_POINTS = 100
MODEL_POINTS = 10
UNIT_MODELS = 30


def setup(scenario: Scenario, seats: Sequence[Seat], dice: Dice) -> Iterator[Event]:
    atlas = _atlas(scenario.map, len(seats), dice.generator("world"))
    yield WorldMade(scenario=scenario, world=atlas.world, names=atlas.names)
    sites = atlas.sites if scenario.map.capitals else dice.shuffle(atlas.sites, "empires.setup.capital")
    for seat, site in zip(seats, sites, strict=False):
        yield RealmFounded(audience=EVERYONE, realm=seat.id, seat=seat.name, is_bot=seat.is_bot)
        yield CapitalChosen(audience=EVERYONE, realm=seat.id, hex=site)


def begin(state: State, dice: Dice) -> Iterator[Event]:
    for realm in state.realms.values():
        yield from settle(state, realm, dice)
        yield from raise_army(state, realm, dice.generator(f"generals of {realm.id}"))
        yield from provision(state, realm, dice.about(realm.id))
    yield from survey(state)


def settle(state: State, realm: Realm, dice: Dice) -> Iterator[Event]:
    capital = state.banners[realm.id].capital
    around = [hex for hex in state.world.board.neighbours(capital) if state.world.is_land(hex)]
    for hex in around:
        own = dice.about(hex)
        settlement = own.consult(REALM[state.world.tiles[hex].terrain])
        yield HexSettled(audience=(realm.id,), rolls=own.shown(), hex=hex, owner=realm.id, settlement=settlement)
    for hex in capital, *around:
        yield from count_ships(state, hex, dice)


def raise_army(state: State, realm: Realm, rng: random.Random) -> Iterator[Event]:
    """Equal forces. The first holds the capital; the others start on the border wherever it can feed them."""
    count, capital = state.scenario.starting_forces, state.banners[realm.id].capital
    border = [hex for hex in state.world.board.neighbours(capital) if hex in state.lands and state.lands[hex].feeds]
    posts = [capital, *border[::2], *border[1::2], *[capital] * count][:count]
    ranks = _dealt((state.scenario.army_points - count * GENERAL_POINTS) // MODEL_POINTS, count)
    for number, (hex, models) in enumerate(zip(posts, ranks, strict=True)):
        unit_count = -(-models // UNIT_MODELS)
        id = realm.next_id("F")
        yield ForceRaised(audience=(realm.id,), realm=realm.id, force=id, hex=hex)
        general = Unit(
            id=realm.next_id("U"),
            category="character",
            points=GENERAL_POINTS,
            name=generator.person_name(rng),
            level=1 if number else 3,
            wizard=not number,
        )
        troops = [
            Unit(id=realm.next_id("U", skip=1 + n), category="core", points=size * MODEL_POINTS, models=size)
            for n, size in enumerate(_dealt(models, unit_count))
        ]
        yield UnitsJoined(**about(realm.forces[id]), units=(general, *troops), cause="set-up")


def provision(state: State, realm: Realm, dice: Dice) -> Iterator[Event]:
    forces = list(realm.forces.values())
    total = max(dice.roll(TWO_D6, "empires.setup.provisions"), len(forces))
    carried = min(total, MAX_PROVISIONS * len(forces))
    # The capital feeds the first force, so any odd provisions go to the others.
    for force, share in zip(forces, reversed(_dealt(carried, len(forces))), strict=True):
        yield ProvisionsChanged(**about(force), rolls=dice.shown(), change=share, cause="set-up")
    if total > carried:
        capital = state.banners[realm.id].capital
        yield StockChanged(audience=(realm.id,), hex=capital, change=total - carried, cause="set-up")


def _dealt(total: int, hands: int) -> list[int]:
    return [total // hands + (n < total % hands) for n in range(hands)]


def _atlas(map: Map, realms: int, rng: random.Random) -> Atlas:
    if not map.drawing:
        return generator.generate(rng, realms, (map.columns, map.rows) if map.columns and map.rows else None)
    world = generator.draw([row for row in map.drawing.splitlines() if row.strip()])
    sites = _given_sites(world, map.capitals, realms) or generator.choose_sites(rng, world, realms)
    return Atlas(world, sites, generator.name_places(rng, [hex for hex in world.tiles if world.is_land(hex)]))


def _given_sites(world: World, capitals: tuple[Hex, ...], realms: int) -> tuple[Hex, ...]:
    if 0 < len(capitals) < realms:
        cause = _("There are {sites} capitals for {realms} realms.", sites=len(capitals), realms=realms)
        raise ScenarioError("map.capitals", cause)
    for n, hex in enumerate(capitals):
        if hex not in world.tiles or not world.is_land(hex):
            raise ScenarioError("map.capitals", _("{hex} is not a land hex of the drawing.", hex=hex))
        if near := [other for other in capitals[:n] if distance(hex, other) < CAPITALS_APART]:
            cause = _("{hex} and {other} are less than {n} hexes apart.", hex=hex, other=near[0], n=CAPITALS_APART)
            raise ScenarioError("map.capitals", cause)
    return capitals
