"""What a realm sees for itself."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence

from rules.boards.hexes import Hex
from rules.empires.events.knowledge import StrengthLearnt, Surveyed
from rules.empires.lands import Intel, Land, Sighting, UnitSeen
from rules.empires.pieces import Fleet, Force, Unit
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

_WATER = Land(name="")


def sighting(state: State, hex: Hex, unseen: Container[SeatId]) -> Sighting:
    """`unseen` realms are left out of the count of banners, being known force by force."""
    land = state.lands.get(hex, _WATER)
    pieces: Sequence[Force | Fleet] = [*state.forces_at(hex), *state.fleets_at(hex)] if hex in state.occupants else ()
    others = sorted((piece.realm, piece.id[0]) for piece in pieces if piece.realm not in unseen)
    return Sighting(
        owner=land.owner,
        settlement=land.settlement,
        name=land.known_as,
        razed=land.razed,
        besieger=state.sieges[hex].besieger if hex in state.sieges else "",
        is_allied=land.ally in unseen,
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


def survey(state: State) -> Iterator[Surveyed]:
    """Each realm sees the hexes in or beside its lands, forces and fleets, and the banners that its allies see."""
    board, watched = state.world.board, {}
    for seat, held in state.holdings().items():
        realm = state.realms[seat]
        pieces: list[Force | Fleet] = [*realm.forces.values(), *realm.fleets.values()]
        posts = {*held, *(piece.hex for piece in pieces)}
        watched[seat] = posts.union(*map(board.neighbours, posts))
    for seat, hexes in watched.items():
        shared = {hex for ally in state.treaties.allies(seat) for hex in watched[ally] if hex in state.occupants}
        yield glimpse(state, seat, sorted(hexes | shared), whole=True)


def reveal(state: State, to: SeatId, forces: Sequence[Force], source: str, roster: bool = True) -> Iterator[Event]:
    """Tells a realm the points of other realms' forces in one hex, and with `roster` their units."""
    for owner in dict.fromkeys(force.realm for force in forces if force.realm != to):
        theirs = [force for force in forces if force.realm == owner]
        units = sorted((unit for force in theirs for unit in force.units.values()), key=lambda unit: -unit.points)
        points = sorted((force.points for force in theirs), reverse=True)
        intel = Intel(
            turn=state.now.turn,
            owner=owner,
            hex=theirs[0].hex,
            points=tuple(points) if roster else (sum(points),),
            units=tuple(map(as_seen, units)) if roster else (),
            before_battle=source == "battle",
        )
        yield StrengthLearnt(audience=(to,), realm=to, intel=intel, source=source)


def as_seen(unit: Unit) -> UnitSeen:
    return UnitSeen(category=unit.category, models=unit.models, name=unit.name)
