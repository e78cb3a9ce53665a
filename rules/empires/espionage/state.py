"""What spies still have to report."""

from typing import Self

import msgspec

from rules.boards.hexes import Hex
from rules.kernel.seats import REFEREE, SeatId


class Watch(msgspec.Struct, frozen=True, kw_only=True):
    """A spy waiting to see where a force goes first."""

    sender: SeatId
    hex: Hex
    realm: SeatId
    force: str


class Intrigue(msgspec.Struct, kw_only=True):
    watches: list[Watch] = []

    def known_to(self, viewer: str) -> Self:
        """Not even the sender may know the id of the force watched."""
        return self if viewer == REFEREE else type(self)()
