"""What realms come to know: by being shown it, and by seeing an override beside them."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.events.knowledge import Surveyed
from rules.empires.lands import Sighting
from rules.empires.overrides.deeds import force_in, realm_in
from rules.empires.overrides.events import CAUSE, ChangeSeen, HexShown
from rules.empires.pieces import Force
from rules.empires.sight import glimpse, reveal, survey
from rules.empires.state import State
from rules.empires.texts import _
from rules.kernel.events import Event
from rules.kernel.overrides import Deed, Refusal
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order


def show(state: State, order: Order) -> Deed:
    seat = realm_in(state, order["seat"]).id
    if hex := order["hex"]:
        if hex in state.knowledge[seat].in_sight:
            raise Refusal(_("{realm} already sees {hex}.", realm=state.banners[seat].seat, hex=hex))
        yield from _show_hex(state, seat, hex)
        return
    forces = [force_in(state, order)] if order["force"] else list(realm_in(state, order["realm"]).forces.values())
    posts: dict[Hex, list[Force]] = {}
    for force in forces:
        if force.realm == seat:
            raise Refusal(_("A realm already knows its own forces."))
        posts.setdefault(force.hex, []).append(force)
    for hex, there in posts.items():
        if hex not in state.knowledge[seat].in_sight:
            yield from _show_hex(state, seat, hex)
        yield from reveal(state, seat, there, CAUSE)


def _show_hex(state: State, seat: SeatId, hex: Hex) -> Deed:
    yield glimpse(state, seat, [hex])
    yield HexShown(audience=(seat,), realm=seat, hex=hex, seen=state.knowledge[seat].sightings[hex])


def look_again(state: State) -> Iterator[Event]:
    """Like the survey that ends a turn, but a realm for which nothing has changed is told nothing."""
    for whole in list(survey(state)):
        seat, known = whole.realm, state.knowledge[whole.realm]
        watched, now = set(known.in_sight), {*whole.changed, *whole.unchanged}
        if not whole.changed and watched == now:
            continue
        # A realm sees what becomes of a hex in the act of losing sight of it.
        parting = glimpse(state, seat, sorted(watched - now))
        for hex, after in sorted((parting.changed | whole.changed).items()):
            if hex in watched or after.owner == seat or after.banners or after.fleets:
                yield ChangeSeen(audience=(seat,), hex=hex, before=known.sightings.get(hex, Sighting()), after=after)
        if parting.changed:
            yield Surveyed(audience=(seat,), realm=seat, changed=parting.changed)
        yield whole
