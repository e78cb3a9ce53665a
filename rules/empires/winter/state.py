"""What spells and events have done to a revenue that is still to be collected."""

from typing import Literal, Self

import msgspec

from rules.boards.hexes import Hex
from rules.kernel.seats import REFEREE, SeatId

Windfall = Literal["bounty", "blight", "taxes", "tribute"]
Unpaid = Literal["isolated", "besieged", "blood", "plague"]


class Winter(msgspec.Struct, kw_only=True):
    windfalls: dict[SeatId, dict[Windfall, int]] = {}
    stricken: dict[Hex, Unpaid] = {}

    def known_to(self, viewer: str) -> Self:
        """All of it is spent within one deadline, so no seat ever has any to see."""
        return self if viewer == REFEREE else type(self)()
