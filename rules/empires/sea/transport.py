"""Forces going aboard."""

from collections.abc import Generator

from rules.empires.events.base import about
from rules.empires.pieces import Fleet, Force, Realm
from rules.empires.sea.events import Embarked
from rules.empires.sea.tables import POINTS_A_SHIP
from rules.empires.state import State
from rules.kernel.events import Event


def berths(realm: Realm, fleet: Fleet) -> int:
    """How many more points the fleet can carry."""
    return fleet.ships * POINTS_A_SHIP - sum(f.points for f in realm.forces.values() if f.aboard == fleet.id)


def reembark(state: State, force: Force) -> Generator[Event, None, bool]:
    """A repulsed landing goes back aboard, if a fleet with room still lies where it came from."""
    realm = state.realms[force.realm]
    for fleet in realm.fleets.values():
        if fleet.hex == force.came_from and berths(realm, fleet) >= force.points:
            yield Embarked(**about(force), fleet=fleet.id, hex=fleet.hex, cause="repulsed")
            return True
    return False
