"""Pacts between realms. Each party keeps its own copy under its own id, so no id betrays another's dealings."""

from typing import Literal, Self

import msgspec

from rules.boards.hexes import Hex
from rules.kernel.seats import REFEREE, SeatId

# Each includes the one before, war aside. A realm is its own ally.
Stance = Literal["war", "peace", "passage", "alliance"]
STANCES: tuple[Stance, ...] = ("war", "peace", "passage", "alliance")

OFFER_LASTS = 2  # deadlines, after the one when it was made


class Pact(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The text, which is the same in both copies."""

    parties: tuple[SeatId, SeatId]  # the proposer first
    terms: Stance  # "war" for tribute alone
    tribute: int = 0  # what the proposer pays each midwinter; below zero, what it receives
    deadlines: int
    is_public: bool = False
    offered: int  # the deadline

    def other(self, party: str) -> SeatId:
        return self.parties[self.parties[0] == party]

    def owed_by(self, party: str) -> int:
        return max(0, self.tribute if party == self.parties[0] else -self.tribute)

    def renews(self, older: Self) -> bool:
        """Of two pacts between the same realms, whoever proposed each."""
        return self.terms == older.terms and all(self.owed_by(party) == older.owed_by(party) for party in self.parties)

    @property
    def sign_by(self) -> int:
        return self.offered + OFFER_LASTS


class Bond(msgspec.Struct, frozen=True):
    """A pact in force."""

    pact: Pact
    until: int  # the last deadline that it binds


class Proof(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    pact: Pact
    breaker: SeatId
    how: str  # "march", "sea", "spell", "plot" or "tribute"
    hex: Hex = ""
    year: int


class Treaties(msgspec.Struct, kw_only=True):
    # By realm, then by its own id for the pact.
    offers: dict[SeatId, dict[str, Pact]] = {}  # made and received
    bonds: dict[SeatId, dict[str, Bond]] = {}
    proofs: dict[SeatId, dict[str, Proof]] = {}  # held by the victim, until it publishes them
    # Known to all.
    proclaimed: list[Bond] = []
    exposed: list[Proof] = []

    def stance(self, a: str, b: str) -> Stance:
        if a == b:
            return "alliance"
        if a not in self.bonds:  # a view has the viewer's copies only
            a, b = b, a
        if not (bonds := self.bonds.get(a)):
            return "war"
        sworn = (bond.pact.terms for bond in bonds.values() if b in bond.pact.parties)
        return max(sworn, key=STANCES.index, default="war")

    def allies(self, realm: SeatId) -> list[SeatId]:
        pacts = (bond.pact for bond in self.bonds.get(realm, {}).values())
        return list(dict.fromkeys(pact.other(realm) for pact in pacts if pact.terms == "alliance"))

    def between(self, realm: SeatId, other: SeatId) -> dict[str, Bond]:
        return {id: bond for id, bond in self.bonds.get(realm, {}).items() if bond.pact.other(realm) == other}

    def label(self, viewer: SeatId, other: SeatId) -> str:
        """The viewer's id for the pact that keeps the peace with `other`."""
        bonds = self.between(viewer, other)
        return max(bonds, key=lambda id: STANCES.index(bonds[id].pact.terms), default="")

    def id_of(self, party: SeatId, pact: Pact) -> str:
        """The party's id for an offer or a pact in force."""
        texts = self.offers.get(party, {}) | {id: bond.pact for id, bond in self.bonds.get(party, {}).items()}
        return next(id for id, text in texts.items() if text == pact)

    def known_to(self, viewer: str) -> Self:
        if viewer == REFEREE:
            return self
        return type(self)(
            offers={viewer: self.offers.get(viewer, {})},
            bonds={viewer: self.bonds.get(viewer, {})},
            proofs={viewer: self.proofs.get(viewer, {})},
            proclaimed=self.proclaimed,
            exposed=self.exposed,
        )
