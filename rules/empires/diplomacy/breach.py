"""How pacts and alliances end."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.diplomacy.events import (
    AllianceBetrayed,
    AllianceChanged,
    OfferLapsed,
    PactBroken,
    PublicPactEnded,
)
from rules.empires.diplomacy.state import Bond, Pact, Proof
from rules.empires.sight import glimpse
from rules.empires.state import State
from rules.empires.territory import empire_at
from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId

BREACH = "empires.pact.breach"


def break_peace(state: State, breaker: SeatId, victim: SeatId, how: str, hex: Hex) -> Iterator[Event]:
    """Ends every pact between the two, and gives the victim proof. `how` is "march", "sea", "spell" or "plot"."""
    if breaker == victim or state.treaties.stance(breaker, victim) == "war":
        return
    for bond in state.treaties.between(breaker, victim).values():
        yield from break_pact(state, bond, breaker, how, hex)
    # Else a traitor could strike, then shelter behind an offer made in better days.
    for pact in list(state.treaties.offers.get(breaker, {}).values()):
        if victim in pact.parties:
            yield from drop_offer(state, pact)


def break_pact(state: State, bond: Bond, breaker: SeatId, how: str, hex: Hex = "") -> Iterator[Event]:
    proof = Proof(pact=bond.pact, breaker=breaker, how=how, hex=hex, year=state.now.year)
    for party in bond.pact.parties:
        yield PactBroken(audience=(party,), realm=party, id=state.treaties.id_of(party, bond.pact), proof=proof)
    if bond.pact.is_public:
        yield PublicPactEnded(audience=EVERYONE, bond=bond)


def drop_offer(state: State, pact: Pact) -> Iterator[Event]:
    for party in pact.parties:
        yield OfferLapsed(audience=(party,), realm=party, id=state.treaties.id_of(party, pact), pact=pact)


def break_alliance(state: State, realm: SeatId, hex: Hex) -> Iterator[Event]:
    """Ends the realm's temporary alliance with the independent empire at `hex`."""
    if hexes := tuple(other for other in empire_at(state, hex) if state.lands[other].ally == realm):
        yield AllianceChanged(hexes=hexes)
        yield AllianceBetrayed(audience=(realm,), hex=hex)
        known = state.knowledge[realm].sightings
        yield glimpse(state, realm, [other for other in hexes if other in known and known[other].is_allied])
