"""What a realm sees for itself."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from rules.boards.hexes import Hex
from rules.empires.events.knowledge import Surveyed
from rules.empires.lands import Land, Sighting
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

_WATER = Land(name="")


def sighting(state: State, hex: Hex, unseen: Container[SeatId]) -> Sighting:
    """`unseen` realms are left out of the count of banners, being known force by force."""
    land = state.lands.get(hex, _WATER)
    others = sorted((realm, id[0]) for realm, id in state.occupants.get(hex, ()) if realm not in unseen)
    return Sighting(
        owner=land.owner,
        settlement=land.settlement,
        name=land.known_as,
        razed=land.razed,
        banners=dict(Counter(realm for realm, letter in others if letter == "F")) if others else {},
        fleets=dict(Counter(realm for realm, letter in others if letter == "V")) if others else {},
    )


def glimpse(state: State, realm: SeatId, hexes: Iterable[Hex], whole: bool = False) -> Surveyed:
    known = state.knowledge[realm].sightings
    seen = {hex: sighting(state, hex, (realm,)) for hex in hexes}
    return Surveyed(
        audience=(realm,),
        realm=realm,
        changed={hex: now for hex, now in seen.items() if known.get(hex) != now},
        unchanged=tuple(hex for hex, now in seen.items() if known.get(hex) == now),
        whole=whole,
    )


def survey(state: State) -> Iterator[Event]:
    """Each realm sees the hexes in or beside its lands, forces and fleets."""
    board = state.world.board
    for seat, held in state.holdings().items():
        realm = state.realms[seat]
        posts = {
            *held,
            *(force.hex for force in realm.forces.values()),
            *(fleet.hex for fleet in realm.fleets.values()),
        }
        yield glimpse(state, seat, sorted(posts.union(*map(board.neighbours, posts))), whole=True)
