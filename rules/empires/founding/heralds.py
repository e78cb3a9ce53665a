"""What Grush's variant makes known to every realm."""

from collections.abc import Iterator

from rules.empires.events.knowledge import StrengthLearnt
from rules.empires.lands import Intel
from rules.empires.sight import as_seen, glimpse
from rules.empires.state import State
from rules.kernel.events import Event

SOURCE = "heralds"


def publish_map(state: State) -> Iterator[Event]:
    """Settlements, owners and banners."""
    for realm in state.realms if state.scenario.variant == "grush" else ():
        yield glimpse(state, realm, state.world.tiles)


def publish_armies(state: State) -> Iterator[Event]:
    """Each force's hex, points and general."""
    yield from publish_map(state)
    for owner in state.realms.values() if state.scenario.variant == "grush" else ():
        for hex in sorted({force.hex for force in owner.forces.values()}):
            forces = sorted(state.forces_at(hex), key=lambda force: -force.points)
            intel = Intel(
                turn=state.now.turn,
                owner=owner.id,
                hex=hex,
                points=tuple(force.points for force in forces),
                units=tuple(as_seen(force.general) for force in forces if force.general),
            )
            for realm in state.realms:
                if realm != owner.id:
                    yield StrengthLearnt(audience=(realm,), realm=realm, intel=intel, source=SOURCE)
