"""What a realm learns."""

from rules.boards.hexes import Hex
from rules.empires.events.base import ForceFact
from rules.empires.lands import Intel, Sighting
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class Surveyed(Event, frozen=True, kw_only=True, tag="empires.surveyed"):
    realm: SeatId
    changed: dict[Hex, Sighting] = {}
    unchanged: tuple[Hex, ...] = ()
    whole: bool = False  # these are all the hexes now in sight

    def apply(self, state: State) -> None:
        knowledge = state.knowledge[self.realm]
        hexes = sorted([*self.changed, *self.unchanged])
        knowledge.sightings.update(self.changed)
        knowledge.seen_on.update(dict.fromkeys(hexes, state.now.turn))
        if self.whole:
            knowledge.in_sight = hexes


class StrengthLearnt(Event, frozen=True, kw_only=True, tag="empires.strength_learnt"):
    realm: SeatId
    intel: Intel
    source: str

    def apply(self, state: State) -> None:
        state.knowledge[self.realm].intel.setdefault(self.intel.hex, {})[self.intel.owner] = self.intel


class ScoutsMet(ForceFact, frozen=True, kw_only=True, tag="empires.scouts_met"):
    """Something befell the scouts. Any cost is a fact of its own."""

    hex: Hex
    what: str
