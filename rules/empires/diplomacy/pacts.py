"""A pact's life: offered, signed, paid for, and at last lapsed or exposed."""

from collections.abc import Callable, Iterator

from rules.empires.diplomacy.breach import BREACH, break_pact, drop_offer
from rules.empires.diplomacy.events import (
    Given,
    PactLapsed,
    PactOffered,
    PactProclaimed,
    PactSigned,
    ProofPublished,
    PublicPactEnded,
)
from rules.empires.diplomacy.intents import offer_made, offer_signed, proof_shown, tribute_withheld
from rules.empires.diplomacy.state import Bond, Pact
from rules.empires.events.calendar import CrownsChanged
from rules.empires.orders import orders_of, skipped, verdict
from rules.empires.state import State
from rules.empires.view import View, view
from rules.empires.war.sieges import lift
from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

TERMS = "empires.pact.terms"

Act = Callable[[State, View, Order], Iterator[Event]]


def carry_out(state: State, sheets: Sheets, verb: str, act: Act, rule: str) -> Iterator[Event]:
    """An act gives its own verdict, or raises Impossible before it has changed anything."""
    for realm in state.realms_in_order():
        for order in orders_of(sheets, realm.id, verb):
            try:
                yield from act(state, view(state, realm.id), order)
            except Impossible as why:
                yield skipped(realm.id, order, why, rule)


def offer(state: State, known: View, order: Order) -> Iterator[Event]:
    pact = offer_made(known, order)
    for party in pact.parties:
        yield PactOffered(audience=(party,), realm=party, id=state.realms[party].next_id("P"), pact=pact)
    id = state.treaties.id_of(known.viewer, pact)
    yield verdict(known.viewer, order.line, "done", "pact-offered", TERMS, pact=id, realm=pact.parties[1])


def sign(state: State, known: View, order: Order) -> Iterator[Event]:
    pact = offer_signed(known, order)
    until = state.now.deadline + pact.deadlines - 1
    # Left to overlap, a pact and its renewal could each claim the same winter's tribute.
    for older in state.treaties.between(*pact.parties).values():
        if pact.renews(older.pact) and older.until <= until:
            yield from _end(state, older)
    for party in pact.parties:
        yield PactSigned(audience=(party,), realm=party, id=state.treaties.id_of(party, pact), pact=pact, until=until)
    if pact.is_public:
        yield PactProclaimed(audience=EVERYONE, bond=Bond(pact, until))
    for hex, siege in list(state.sieges.items()) if pact.terms != "war" else ():
        if {siege.besieger, state.lands[hex].owner} == set(pact.parties):
            yield from lift(state, hex)
    yield verdict(known.viewer, order.line, "done", "pact-signed", TERMS, realm=pact.parties[0])


def withhold(state: State, known: View, order: Order) -> Iterator[Event]:
    bond = tribute_withheld(known, order)
    yield from break_pact(state, bond, known.viewer, "tribute")
    yield verdict(known.viewer, order.line, "done", "tribute-withheld", BREACH, realm=bond.pact.other(known.viewer))


def expose(state: State, known: View, order: Order) -> Iterator[Event]:
    proof = proof_shown(known, order)
    yield ProofPublished(audience=EVERYONE, proof=proof)
    yield verdict(known.viewer, order.line, "done", "proof-published", BREACH, realm=proof.breaker)


def pay(giver: SeatId, receiver: SeatId, crowns: int, cause: str) -> Iterator[Event]:
    yield CrownsChanged(audience=(giver,), realm=giver, change=-crowns, cause=cause)
    yield CrownsChanged(audience=(receiver,), realm=receiver, change=crowns, cause=cause)


def tribute(state: State) -> Iterator[Event]:
    """One tribute may pay for another, so nobody defaults until all that can be paid has been."""
    due = [
        (realm, bond)
        for realm in state.realms_in_order()
        for bond in state.treaties.bonds.get(realm.id, {}).values()
        if bond.pact.owed_by(realm.id) and not _is_void(state, bond.pact)
    ]
    while debt := next((debt for debt in due if debt[0].crowns >= debt[1].pact.owed_by(debt[0].id)), None):
        due.remove(debt)
        payer, pact = debt[0].id, debt[1].pact
        yield from pay(payer, pact.other(payer), pact.owed_by(payer), "pact")
        yield Given(
            audience=pact.parties, giver=payer, receiver=pact.other(payer), what="tribute", count=pact.owed_by(payer)
        )
    for realm, bond in due:
        yield from break_pact(state, bond, realm.id, "tribute")


def lapse(state: State) -> Iterator[Event]:
    treaties, today = state.treaties, state.now.deadline
    for pact in dict.fromkeys(pact for offers in treaties.offers.values() for pact in offers.values()):
        if pact.sign_by <= today or _is_void(state, pact):
            yield from drop_offer(state, pact)
    for bond in dict.fromkeys(bond for bonds in treaties.bonds.values() for bond in bonds.values()):
        if bond.until <= today or _is_void(state, bond.pact):
            yield from _end(state, bond)


def _end(state: State, bond: Bond) -> Iterator[Event]:
    for party in bond.pact.parties:
        yield PactLapsed(audience=(party,), realm=party, id=state.treaties.id_of(party, bond.pact), pact=bond.pact)
    if bond.pact.is_public:
        yield PublicPactEnded(audience=EVERYONE, bond=bond)


def _is_void(state: State, pact: Pact) -> bool:
    return any(state.banners[party].is_out for party in pact.parties)
