"""Pacts, gifts and embassies."""

from typing import Literal

from rules.boards.hexes import Hex
from rules.empires.diplomacy.copies import PactFact
from rules.empires.diplomacy.state import Bond, Proof
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class PactOffered(PactFact, frozen=True, kw_only=True, tag="empires.pact_offered"):
    def apply(self, state: State) -> None:
        state.treaties.offers.setdefault(self.realm, {})[self.id] = self.pact
        state.realms[self.realm].note_id(self.id)


class OfferLapsed(PactFact, frozen=True, kw_only=True, tag="empires.offer_lapsed"):
    def apply(self, state: State) -> None:
        del state.treaties.offers[self.realm][self.id]


class PactSigned(PactFact, frozen=True, kw_only=True, tag="empires.pact_signed"):
    until: int

    def apply(self, state: State) -> None:
        del state.treaties.offers[self.realm][self.id]
        state.treaties.bonds.setdefault(self.realm, {})[self.id] = Bond(self.pact, self.until)


class PactLapsed(PactFact, frozen=True, kw_only=True, tag="empires.pact_lapsed"):
    def apply(self, state: State) -> None:
        del state.treaties.bonds[self.realm][self.id]


class PactBroken(Event, frozen=True, kw_only=True, tag="empires.pact_broken"):
    realm: SeatId
    id: str
    proof: Proof

    def apply(self, state: State) -> None:
        del state.treaties.bonds[self.realm][self.id]
        if self.realm != self.proof.breaker:
            state.treaties.proofs.setdefault(self.realm, {})[self.id] = self.proof


class PactProclaimed(Event, frozen=True, kw_only=True, tag="empires.pact_proclaimed"):
    bond: Bond

    def apply(self, state: State) -> None:
        state.treaties.proclaimed.append(self.bond)


class PublicPactEnded(Event, frozen=True, kw_only=True, tag="empires.public_pact_ended"):
    """It does not say why: naming a traitor is for the victim to do."""

    bond: Bond

    def apply(self, state: State) -> None:
        state.treaties.proclaimed.remove(self.bond)


class ProofPublished(Event, frozen=True, kw_only=True, tag="empires.proof_published"):
    proof: Proof

    def apply(self, state: State) -> None:
        held = state.treaties.proofs[self.proof.pact.other(self.proof.breaker)]
        del held[next(id for id, proof in held.items() if proof == self.proof)]
        state.treaties.exposed.append(self.proof)


class Given(Event, frozen=True, kw_only=True, tag="empires.given"):
    """What both sides are told. The goods move by facts of their own."""

    giver: SeatId
    receiver: SeatId
    what: Literal["crowns", "tribute", "provisions", "hex"]
    count: int = 0
    hex: Hex = ""


class EnvoysHeard(Event, frozen=True, kw_only=True, tag="empires.envoys_heard"):
    hex: Hex
    answer: str  # a row of the embassy table, or "outbid"


class AllianceChanged(Event, frozen=True, kw_only=True, tag="empires.alliance_changed"):
    """An independent empire takes a realm as its ally for the year, or with none, casts it off."""

    hexes: tuple[Hex, ...]
    ally: SeatId = ""

    def apply(self, state: State) -> None:
        for hex in self.hexes:
            state.lands[hex].ally = self.ally


class AllianceBetrayed(Event, frozen=True, kw_only=True, tag="empires.alliance_betrayed"):
    hex: Hex
