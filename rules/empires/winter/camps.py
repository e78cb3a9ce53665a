"""Sieges in winter: kept by policy and paid for, or lifted."""

from collections.abc import Generator, Iterator, Mapping

from rules.boards.hexes import Hex
from rules.empires.events.calendar import CrownsChanged
from rules.empires.pieces import Force
from rules.empires.state import State
from rules.empires.war import sieges
from rules.empires.winter.billets import weigh, winterers
from rules.empires.winter.country import country
from rules.empires.winter.events import SiegeEndured, SiegeWintered
from rules.empires.winter.quarters import house
from rules.kernel.dice import D6, Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order

SUPPLY = "empires.winter.supply"


def strike_camps(state: State, deploys: Mapping[SeatId, Mapping[str, Order]]) -> Generator[Event, None, list[Force]]:
    """Lifts each siege that no force stays to keep, and returns the forces that stay. A sound DEPLOY takes one away."""
    staying: list[Force] = []
    for hex, siege in list(state.sieges.items()):
        leaving = weigh(country(state, siege.besieger), deploys[siege.besieger].values()).granted
        garrison = sieges.garrison_points(state, hex)
        camp = [force for force in winterers(state.realms[siege.besieger], hex, garrison) if force.id not in leaving]
        staying += camp
        if not camp:
            yield from sieges.lift(state, hex)
    return staying


def supply_camps(state: State, dice: Dice) -> Iterator[Event]:
    """Paid out of the new revenue, since a realm's first winter finds its treasury empty."""
    for realm in state.realms_in_order():
        for hex in [hex for hex, siege in state.sieges.items() if siege.besieger == realm.id]:
            owner = state.lands[hex].owner
            # Dragons or famine may have left no place to besiege, or nobody to do it.
            if not owner or not sieges.besiegers(state, hex):
                yield from _break_up(state, hex, dice)
                continue
            yield from sieges.review(state, hex)
            if hex not in state.sieges:
                continue  # the garrison is gone, and the besiegers walk in as the deadline closes
            own = dice.about(realm.id, hex)
            cost = own.roll(D6, SUPPLY)
            paid = cost <= realm.crowns
            yield SiegeWintered(audience=(realm.id,), rolls=own.shown(), hex=hex, cost=cost, paid=paid)
            if paid:
                yield CrownsChanged(audience=(realm.id,), realm=realm.id, change=-cost, cause="winter siege")
                yield SiegeEndured(audience=(owner,) if owner in state.realms else (), hex=hex, besieger=realm.id)
            else:
                yield from _break_up(state, hex, dice)


def _break_up(state: State, hex: Hex, dice: Dice) -> Iterator[Event]:
    """Both sides now look for quarters, among the room that is left."""
    yield from sieges.lift(state, hex)
    for realm in state.realms_in_order():
        elsewhere = {force.id for force in realm.forces.values() if force.hex != hex}
        yield from house(state, realm, {}, elsewhere, dice)
