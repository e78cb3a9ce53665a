"""What winter makes of captured capitals: a sudden victory, a new capital, or the end of a realm."""

from collections import Counter
from collections.abc import Iterator

from rules.empires.events.armies import ForceRemoved, ShipsChanged
from rules.empires.events.base import about
from rules.empires.events.calendar import CapitalChosen
from rules.empires.events.lands import HarbourCounted
from rules.empires.pieces import Realm
from rules.empires.state import State
from rules.empires.war import prisoners, sieges
from rules.empires.winter.country import country
from rules.empires.winter.events import CapitalMoved, RealmFell
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId

VICTORY = "empires.victory.end"


def conqueror(state: State) -> SeatId | None:
    """Whoever holds over half the first capitals, or is the last left."""
    if len(state.banners) < 2:
        return None
    held = Counter(state.lands[banner.first_capital].owner for banner in state.banners.values())
    left = [realm.id for realm in state.realms_in_order()]
    return next((realm for realm in left if 2 * held[realm] > len(state.banners) or len(left) == 1), None)


def succession(state: State, dice: Dice) -> Iterator[Event]:
    for realm in state.realms_in_order():
        if state.lands[state.banners[realm.id].capital].owner == realm.id:
            continue
        if heirs := country(state, realm.id).heirs():
            hex = dice.about(realm.id).draw(heirs, VICTORY)
            yield CapitalChosen(audience=EVERYONE, realm=realm.id, hex=hex)
            yield HarbourCounted(hex=hex)  # a village that so becomes a port has no ships waiting for a conqueror
            yield CapitalMoved(audience=EVERYONE, realm=realm.id, hex=hex, name=state.lands[hex].name)
        else:
            yield from fall(state, realm)


def fall(state: State, realm: Realm, is_dissolved: bool = False) -> Iterator[Event]:
    for hex in [hex for hex, siege in state.sieges.items() if realm.id in (siege.besieger, state.lands[hex].owner)]:
        yield from sieges.lift(state, hex)
    for id in list(realm.prisoners):
        yield from prisoners.release(state, realm.id, id, "freed")
    for force in list(realm.forces.values()):
        yield ForceRemoved(**about(force), hex=force.hex, cause="realm fell")
    for fleet in list(realm.fleets.values()):
        yield ShipsChanged(realm=realm.id, fleet=fleet.id, hex=fleet.hex, change=-fleet.ships, cause="realm fell")
    yield RealmFell(audience=EVERYONE, realm=realm.id, is_dissolved=is_dissolved)
