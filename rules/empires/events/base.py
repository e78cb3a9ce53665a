from typing import TypedDict

from rules.empires.pieces import Force
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class Fact(Event, frozen=True, kw_only=True):
    def apply(self, state: State) -> None:
        """News alone changes nothing."""


def apply(state: State, event: Event) -> None:
    if isinstance(event, Fact):
        event.apply(state)


class ForceFact(Fact, frozen=True, kw_only=True):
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
