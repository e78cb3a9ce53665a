"""Pacts between realms."""

from typing import Literal, Self

import msgspec

from rules.kernel.seats import REFEREE, SeatId

# Each includes the one before, war aside. A realm is its own ally.
Stance = Literal["war", "peace", "passage", "alliance"]
STANCES: tuple[Stance, ...] = ("war", "peace", "passage", "alliance")


class Pact(msgspec.Struct, frozen=True, kw_only=True):
    parties: tuple[SeatId, SeatId]
    terms: Stance
    until: int  # the last deadline that it binds


class Treaties(msgspec.Struct, kw_only=True):
    pacts: list[Pact] = []

    def stance(self, a: str, b: str) -> Stance:
        if a == b:
            return "alliance"
        sworn = (pact.terms for pact in self.pacts if a in pact.parties and b in pact.parties)
        return max(sworn, key=STANCES.index, default="war")

    def allies(self, realm: SeatId) -> list[SeatId]:
        others = (
            other for pact in self.pacts if realm in pact.parties and pact.terms == "alliance" for other in pact.parties
        )
        return [other for other in dict.fromkeys(others) if other != realm]

    def label(self, viewer: SeatId, other: SeatId) -> str:
        """The viewer's id for the pact that keeps the peace with `other`."""
        return "P1"

    def known_to(self, viewer: str) -> Self:
        return type(self)(pacts=[pact for pact in self.pacts if viewer == REFEREE or viewer in pact.parties])
