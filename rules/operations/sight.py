"""What each side sees of the other."""

from collections import defaultdict
from collections.abc import Iterator

from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.operations.events import Sighted, to
from rules.operations.state import Seen, Sighting, State, Unit
from rules.operations.world import RegionId, rank

MEMORY = 3  # turns for which a sighting stays on the map


def look(state: State) -> Iterator[Event]:
    for seat, side in state.sides.items():
        watched, scouted = _horizon(state, seat)
        present: dict[RegionId, list[Unit]] = defaultdict(list)
        for unit in state.sides[state.enemy_of(seat)].units.values():
            if unit.region in watched and not unit.is_inside:
                present[unit.region].append(unit)
        sightings = {
            id: seen
            for id, seen in side.sightings.items()
            if id not in watched and state.owners.get(id) != seat and seen.turn + MEMORY > state.turn
        }
        sightings |= {id: _sighting(state, units, id in scouted) for id, units in present.items()}
        in_sight = tuple(sorted(watched, key=rank))
        if (in_sight, sightings) != (side.in_sight, side.sightings):
            in_order = {id: sightings[id] for id in sorted(sightings, key=rank)}
            yield Sighted(**to(seat), in_sight=in_sight, sightings=in_order)


def _horizon(state: State, seat: SeatId) -> tuple[set[RegionId], set[RegionId]]:
    """The regions where the side can count the enemy, and those of them where it can also tell who they are."""
    watched, scouted = set[RegionId](), set[RegionId]()
    for unit in state.sides[seat].units.values():
        if (kind := state.kind(unit)).domain != "air" or "recon" in kind.traits:
            (scouted if "recon" in kind.traits else watched).update((unit.region, *state.links[unit.region]))
    for effect in (one.effect for one in state.lasting):
        if effect.do == "reveal" and effect.side == seat:
            scouted.update([effect.region] if effect.region else state.links)
    return watched | scouted, scouted


def _sighting(state: State, units: list[Unit], is_close: bool) -> Sighting:
    domains = [state.kind(unit).domain for unit in units]
    return Sighting(
        turn=state.turn,
        land=domains.count("land"),
        air=domains.count("air"),
        sea=domains.count("sea"),
        units=tuple(sorted(Seen(unit.type, unit.hp) for unit in units)) if is_close else (),
    )
