"""What each spell does, once it has worked."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass

from rules.boards.hexes import DIRECTIONS, Hex
from rules.empires.armies import lose
from rules.empires.events.armies import ForceMoved, ForceRemoved
from rules.empires.events.base import about
from rules.empires.lands import INDEPENDENT
from rules.empires.magic import events, tables
from rules.empires.magic.aiming import rule_of, siege_loser
from rules.empires.pieces import Force, Unit
from rules.empires.sight import glimpse, reveal
from rules.empires.state import State
from rules.empires.territory import annex, raze
from rules.empires.view import view
from rules.empires.war import sieges
from rules.empires.war.prisoners import conquer
from rules.empires.winter.events import HexStricken, RevenueAltered
from rules.kernel.dice import D6, Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


@dataclass
class Casting:
    state: State
    force: Force
    wizard: Unit
    hex: Hex
    dice: Dice
    own: Dice  # those that the caster is shown

    @property
    def realm(self) -> SeatId:
        return self.force.realm

    def roll(self, spell: str) -> int:
        return self.own.roll(D6, rule_of(spell))


def _blight(cast: Casting) -> Iterator[Event]:
    victim = cast.state.lands[cast.hex].owner
    if victim in cast.state.realms and victim != cast.realm:
        yield RevenueAltered(audience=(victim, cast.realm), realm=victim, change=-cast.roll("blight"), cause="blight")
    else:
        yield from _witness(cast, "nothing")


def _deluge(cast: Casting) -> Iterator[Event]:
    yield from _ruin(cast.state, cast.hex, tables.DELUGE, cast.own)
    yield from _aftermath(cast)


def _howling(cast: Casting) -> Iterator[Event]:
    state, here = cast.state, cast.hex
    yield from _ruin(state, here, tables.HOWLING, cast.own)
    if (yield from _batter(cast, here, "howling", 10)):
        yield from _witness(cast, "losses")
    yield from _aftermath(cast)
    struck = [here]
    for _step in range(cast.roll("howling")):
        if not (step := state.world.board.towards(here, DIRECTIONS[cast.roll("howling") - 1])):
            break
        if (here := step) not in struck:
            struck.append(here)
            owners = [state.lands[here].owner] if here in state.lands else []
            for victim in dict.fromkeys([*owners, *(force.realm for force in state.forces_at(here))]):
                if victim in state.realms and victim != cast.realm:
                    yield events.SpellSuffered(audience=(victim,), caster=cast.realm, spell="howling", hex=here)
            # Not the caster's dice: a roll would tell him that a village stands there.
            yield from _ruin(state, here, tables.HOWLING, cast.dice.about(here))
            yield from _batter(cast, here, "howling", 10)
    if struck[1:]:
        yield events.SpellWitnessed(audience=(cast.realm,), what="storm", hexes=tuple(struck[1:]))


def _forge(cast: Casting) -> Iterator[Event]:
    points = 25 * cast.roll("forge")
    yield events.ItemForged(**about(cast.force), rolls=cast.own.shown(), unit=cast.wizard.id, points=points)


def _blood(cast: Casting) -> Iterator[Event]:
    yield HexStricken(hex=cast.hex, cause="blood")
    yield from _ruin(cast.state, cast.hex, tables.BLOOD, cast.own)
    if (yield from _batter(cast, cast.hex, "blood", 20)):
        yield from _witness(cast, "losses")
    yield from _aftermath(cast)


def _bounty(cast: Casting) -> Iterator[Event]:
    change = cast.roll("bounty")
    yield RevenueAltered(
        audience=(cast.realm,), rolls=cast.own.shown(), realm=cast.realm, change=change, cause="bounty"
    )


def _prosperity(cast: Casting) -> Iterator[Event]:
    state = cast.state
    around = (cast.hex, *state.world.board.neighbours(cast.hex))
    ruins = tuple(hex for hex in around if hex in state.lands and state.lands[hex].razed)
    if cast.hex not in ruins:
        yield from _witness(cast, "nothing")
        return
    yield events.RuinsBloomed(audience=(cast.realm,), hexes=ruins)
    for hex in ruins:
        yield from annex(state, hex, cast.realm, cast.dice, "prosperity")


def _madness(cast: Casting) -> Iterator[Event]:
    land = cast.state.lands[cast.hex]
    if land.owner in ("", cast.realm) or land.settlement == "capital":
        yield from _witness(cast, "nothing")
        return
    yield from _destroy(cast, cast.state.forces_at(cast.hex), "madness")
    yield from _raze(cast.state, cast.hex)
    yield from _aftermath(cast)


def _heroes(cast: Casting) -> Iterator[Event]:
    points = 200 * cast.roll("heroes")
    yield events.HeroesAnswered(audience=(cast.realm,), rolls=cast.own.shown(), realm=cast.realm, points=points)


def _siegebreaker(cast: Casting) -> Iterator[Event]:
    state, hex = cast.state, cast.hex
    land, forces = state.lands[hex], state.forces_at(hex)
    if siege := state.sieges.get(hex):
        loser = siege_loser(view(state, cast.realm), land.owner, siege.besieger)
        place_falls, stance = loser == land.owner, state.treaties.stance
        side = [loser, *(ally for ally in state.treaties.allies(loser) if stance(cast.realm, ally) == "war")]
        doomed = [force for force in forces if force.inside == place_falls and force.realm in side]
        yield from _destroy(cast, doomed, "siegebreaker")
        yield from sieges.lift(state, hex)
        if place_falls:
            yield from conquer(state, hex, siege.besieger, cast.dice)
        yield from _witness(cast, "siege ended")
    elif land.settlement == "fortress" and land.owner not in ("", INDEPENDENT) and not forces:
        yield from _raze(state, hex)
        yield from _aftermath(cast)
    else:
        yield from _witness(cast, "nothing")


def _mists(cast: Casting) -> Iterator[Event]:
    state, hex, capital = cast.state, cast.hex, cast.force.hex
    own = [force for force in state.forces_at(hex) if force.realm == cast.realm]
    if hex in state.sieges and state.sieges[hex].besieger != cast.realm:
        yield from sieges.lift(state, hex)
        yield from _witness(cast, "siege ended")
    elif own and hex != capital and capital not in state.sieges:
        yield ForceMoved(**about(max(own, key=lambda force: force.points)), to=capital, cause="mists")
    else:
        yield from _witness(cast, "nothing")


def _tornado(cast: Casting) -> Iterator[Event]:
    state, hex = cast.state, cast.hex
    land = state.lands[hex]
    if land.settlement == "capital":
        yield from _witness(cast, "nothing")
        return
    if land.settlement == "village" and not land.razed:
        yield from _raze(state, hex)
    yield from _ruin(state, hex, tables.TORNADO, cast.own)
    forces = sorted(state.forces_at(hex), key=lambda force: (not force.inside, -force.points))
    welcome = [force for force in forces if state.treaties.stance(force.realm, land.owner) != "war"]
    sheltered = welcome[: 0 if land.razed else sieges.SHELTER.get(land.settlement, 0)]
    yield from _destroy(cast, [force for force in forces if force not in sheltered], "tornado")
    yield from _aftermath(cast)


def _fair_skies(cast: Casting) -> Iterator[Event]:
    yield events.SkiesCleared(audience=(cast.realm,), realm=cast.realm)


def _far_sight(cast: Casting) -> Iterator[Event]:
    state = cast.state
    hexes = (cast.hex, *state.world.board.neighbours(cast.hex))
    yield glimpse(state, cast.realm, hexes)
    for hex in hexes:
        yield from reveal(state, cast.realm, state.forces_at(hex), "far-sight")
    armies = {(hex, force.realm) for hex in hexes for force in state.forces_at(hex) if force.realm != cast.realm}
    yield events.VisionHad(audience=(cast.realm,), hex=cast.hex, armies=tuple(sorted(armies)))


def _mire(cast: Casting) -> Iterator[Event]:
    yield events.HexMired(hex=cast.hex)


def _valour(cast: Casting) -> Iterator[Event]:
    for force in cast.state.forces_at(cast.hex):
        if force.realm == cast.realm:
            yield events.ForceEmboldened(**about(force))


def _ruin(state: State, hex: Hex, table: tables.Ruin, dice: Dice) -> Iterator[Event]:
    land = state.lands.get(hex)
    if land and not land.razed and land.settlement in table and dice.consult(table[land.settlement]) == "razed":
        yield from _raze(state, hex)


def _raze(state: State, hex: Hex) -> Iterator[Event]:
    if hex in state.sieges:
        yield from sieges.lift(state, hex)
    yield from raze(state, hex, "spell")


def _batter(cast: Casting, hex: Hex, spell: str, per_pip: int) -> Generator[Event, None, bool]:
    """Says whether any force was there."""
    forces = cast.state.forces_at(hex)
    for force in filter(cast.state.stands, forces):
        dice = cast.dice.about(force.realm, force.id)
        yield from lose(cast.state, force, per_pip * dice.roll(D6, rule_of(spell)), dice, spell, shown=True)
    return bool(forces)


def _destroy(cast: Casting, forces: Sequence[Force], spell: str) -> Iterator[Event]:
    for force in forces:
        yield ForceRemoved(**about(force), hex=force.hex, cause=spell)
    if forces:
        yield from _witness(cast, "slaughter")


def _aftermath(cast: Casting) -> Iterator[Event]:
    land = cast.state.lands[cast.hex]
    yield glimpse(cast.state, cast.realm, [cast.hex])
    if land.razed or land.feeds:
        yield from _witness(cast, "ruins" if land.razed else "standing")


def _witness(cast: Casting, what: events.Sight) -> Iterator[Event]:
    yield glimpse(cast.state, cast.realm, [cast.hex])
    yield events.SpellWitnessed(audience=(cast.realm,), what=what, hexes=(cast.hex,))


EFFECTS: dict[str, Callable[[Casting], Iterator[Event]]] = {
    "blight": _blight,
    "deluge": _deluge,
    "howling": _howling,
    "forge": _forge,
    "blood": _blood,
    "bounty": _bounty,
    "prosperity": _prosperity,
    "madness": _madness,
    "heroes": _heroes,
    "siegebreaker": _siegebreaker,
    "mists": _mists,
    "tornado": _tornado,
    "fair-skies": _fair_skies,
    "far-sight": _far_sight,
    "mire": _mire,
    "valour": _valour,
}
