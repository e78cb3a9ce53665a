"""Where diplomacy falls in a deadline."""

from collections.abc import Iterator

from rules.empires.armies import refuge
from rules.empires.diplomacy import pacts
from rules.empires.diplomacy.breach import BREACH
from rules.empires.diplomacy.embassies import embassies
from rules.empires.diplomacy.gifts import gifts
from rules.empires.diplomacy.pacts import TERMS, carry_out
from rules.empires.events.armies import ForceMoved
from rules.empires.events.base import about
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Force
from rules.empires.state import State
from rules.empires.territory import put_to_sea
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets


def open_deadline(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    yield from carry_out(state, sheets, "SIGN", pacts.sign, TERMS)
    yield from carry_out(state, sheets, "PACT", pacts.offer, TERMS)
    yield from gifts(state, sheets, dice)


def envoys(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    yield from carry_out(state, sheets, "WITHHOLD", pacts.withhold, BREACH)
    yield from pacts.tribute(state)
    yield from carry_out(state, sheets, "EXPOSE", pacts.expose, BREACH)
    yield from embassies(state, sheets, dice)


def close_deadline(state: State, dice: Dice) -> Iterator[Event]:
    yield from pacts.lapse(state)
    for force in state.forces_in_order():
        if _is_unwelcome(state, force) and (home := refuge(state, force.realm, force.hex)):
            yield ForceMoved(**about(force), to=home, cause="passage ended")
    harbours = (fleet.hex for realm in state.realms.values() for fleet in realm.fleets.values())
    for port in [hex for hex in dict.fromkeys(harbours) if hex in state.lands]:
        yield from put_to_sea(state, port)


def _is_unwelcome(state: State, force: Force) -> bool:
    """In another's land with neither leave nor a siege to lay. An invader would have taken the hex by now."""
    if force.aboard:
        return False
    land, siege = state.lands[force.hex], state.sieges.get(force.hex)
    stance = state.treaties.stance(force.realm, land.owner)
    if siege and stance == "war" and state.treaties.stance(force.realm, siege.besieger) == "alliance":
        return False
    if land.owner == INDEPENDENT:
        return land.ally != force.realm
    return land.owner in state.realms and stance in ("war", "peace")
