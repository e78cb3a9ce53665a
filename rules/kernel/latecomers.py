"""What a ruleset provides so that seats can join, or change hands, in mid-campaign."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.seats import Seat, SeatId


@dataclass(frozen=True)
class Site:
    """Where a new seat could start."""

    id: str  # of an area of the scene
    text: str  # what the referee should know of it


class Latecomers(Protocol):
    def terms(self) -> str:
        """What a newcomer gets, and when, in a sentence or two."""

    def is_open(self, view: Any) -> bool:
        """Whether a seat may join as this step opens. It is given the public's view."""

    def sites(self, view: Any) -> Sequence[Site]:
        """A few, the best first; none if there is no room. This and `objection` are given the referee's view."""

    def objection(self, view: Any, site: str) -> str:
        """Why no seat can start there. Empty if one can."""

    def admit(self, state: Any, seat: Seat, site: str, dice: Dice) -> Iterator[Event]:
        """Founds the seat, at a site to which there is no objection."""

    def reseat(self, state: Any, seat: SeatId, *, is_bot: bool) -> Iterator[Event]:
        """For rules that treat bots and people differently. It yields nothing if they have it right already."""

    def is_out(self, view: Any, seat: SeatId) -> bool:
        """Whether the seat has been eliminated. It is given the public's view."""
