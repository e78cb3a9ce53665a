from typing import TypedDict

from rules.empires.pieces import Force
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class ForceFact(Event, frozen=True, kw_only=True):
    realm: SeatId
    force: str

    def subject(self, state: State) -> Force:
        return state.force(self.realm, self.force)


class About(TypedDict):
    audience: tuple[SeatId, ...]
    realm: SeatId
    force: str


def about(force: Force) -> About:
    """The fields of a fact about a force, told to its owner alone."""
    return About(audience=(force.realm,), realm=force.realm, force=force.id)
