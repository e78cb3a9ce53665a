"""What receipts say of pacts, gifts and embassies."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.empires.counsel import Counsel, Expense
from rules.empires.diplomacy import intents
from rules.empires.diplomacy.chancery import decisions, sections
from rules.empires.diplomacy.news import full_text
from rules.empires.diplomacy.state import Bond, Pact
from rules.empires.diplomacy.tables import EMBASSY
from rules.empires.founding.attitudes import attitude
from rules.empires.report.names import crowns, place, side
from rules.empires.report.reasons import reason
from rules.empires.state import State
from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel.ruleset import Remark
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Named, Order, Things
from rules.kernel.verdicts import Impossible


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    for order in (order for order in sheet if order.verb in intents.VETTERS):
        try:
            intents.VETTERS[order.verb](view, order)
        except Impossible as why:
            yield Remark(order, "error", reason(view, why.reason, why.facts))
        else:
            yield from _advice(view, sheet, order)
    for id, bond in view.treaties.bonds.get(view.viewer, {}).items() if view.now.stage == "midwinter" else ():
        if due := bond.pact.owed_by(bond.pact.other(view.viewer)):
            cause = _(
                "Pact {pact} owes you {crowns}, left out of the running total. If it is paid, you can spend it at "
                "this deadline, on anything but gifts.",
                pact=id,
                crowns=crowns(due),
            )
            yield Remark(None, "note", cause)


def _advice(view: View, sheet: Sequence[Order], order: Order) -> Iterator[Remark]:
    if order.verb in ("PACT", "SIGN"):
        pact = (intents.offer_made if order.verb == "PACT" else intents.offer_signed)(view, order)
        if order.verb == "PACT":
            when = _(
                "It binds nobody until {realm} signs, next turn at the earliest.", realm=side(view, order["realm"])
            )
        else:
            when = _("It binds you both from this deadline's first order.")
        yield Remark(order, "note", f"{full_text(view, pact)} {when}")
    elif order.verb == "WITHHOLD":
        victim = side(view, intents.tribute_withheld(view, order).pact.other(view.viewer))
        yield Remark(order, "warning", _("This breaks the pact, and {realm} gets proof of it.", realm=victim))
    elif order.verb == "GIVE" and (price := order.number("ransom")):
        cause = _(
            "It only happens if {realm} gives you {crowns} at this deadline.",
            realm=side(view, order["realm"]),
            crowns=crowns(price),
        )
        yield Remark(order, "note", cause)
    elif order.verb == "GIVE" and order["what"].isdigit():
        yield Remark(order, "warning", _("This gives {place} away for nothing.", place=place(view, order["what"])))
    elif order.verb == "EMBASSY":
        yield from _prospects(view, sheet, order)


def _prospects(view: View, sheet: Sequence[Order], order: Order) -> Iterator[Remark]:
    empire = intents.empire_courted(view, order["hex"])
    first = next(other for other in sheet if other.verb == "EMBASSY" and other["hex"] in empire)
    if first is not order:
        cause = _("If {place} is in the same empire, only your embassy there will go.", place=place(view, first["hex"]))
        yield Remark(order, "warning", cause)
    answers = [EMBASSY[face + attitude(view, view.viewer, order["hex"])] for face in EMBASSY.die.totals]
    cause = _(
        "Chances in 6, if no other realm sends envoys: {allied} of an alliance, {obeyed} of submission.",
        allied=answers.count("alliance for a year"),
        obeyed=answers.count("submission"),
    )
    yield Remark(order, "note", cause)


def expenses(view: View, sheet: Sequence[Order]) -> Iterator[Expense]:
    possible = []
    for order in (order for order in sheet if order.verb in intents.VETTERS):
        with suppress(Impossible):
            intents.VETTERS[order.verb](view, order)
            possible.append(order)
    for order in possible:
        if order.verb == "GIVE" and order["what"] == "CROWNS":
            yield Expense(order, order.number("count") or 0)
    if view.now.stage == "midwinter":
        pacts = {id: bond.pact for id, bond in view.treaties.bonds.get(view.viewer, {}).items()}
        pacts |= {order["pact"]: intents.offer_signed(view, order) for order in possible if order.verb == "SIGN"}
        withheld = {order["pact"] for order in possible if order.verb == "WITHHOLD"}
        for id, pact in pacts.items():
            if id not in withheld and (owed := pact.owed_by(view.viewer)):
                yield Expense(None, owed, _("Tribute is due under pact {pact}, which breaks if it is unpaid.", pact=id))
    yield from (Expense(order, intents.embassy_cost(order)) for order in possible if order.verb == "EMBASSY")


def things(view: View) -> Things:
    treaties, me = view.treaties, view.viewer
    pacts = {
        **treaties.offers.get(me, {}),
        **{id: bond.pact for id, bond in treaties.bonds.get(me, {}).items()},
        **{id: proof.pact for id, proof in treaties.proofs.get(me, {}).items()},
    }
    return {
        "pact": {id: Named(note=side(view, pact.other(me))) for id, pact in pacts.items()},
        "prisoner": {id: Named(held.unit.name, side(view, held.realm)) for id, held in view.realm.prisoners.items()},
    }


def disguise(state: State, seat: SeatId, rng: random.Random) -> None:
    """Rivals lose their secret dealings with each other, and gain a new one."""
    treaties, rivals = state.treaties, [realm for realm in state.realms if realm != seat]
    for rival in rivals:
        treaties.offers[rival], treaties.proofs[rival] = {}, {}
        kept = [bond for bond in treaties.bonds.get(rival, {}).values() if seat in bond.pact.parties]
        treaties.bonds[rival] = {f"P{n}": bond for n, bond in enumerate(kept, rng.randint(2, 9))}
    if len(rivals) > 1:
        one, other = rng.sample(rivals, 2)
        bond = Bond(Pact(parties=(one, other), terms="alliance", deadlines=9, offered=0), state.now.deadline + 8)
        treaties.bonds[one]["P1"] = treaties.bonds[other]["P1"] = bond


COUNSEL = Counsel(
    check=check, expenses=expenses, decisions=decisions, sections=sections, things=things, disguise=disguise
)
