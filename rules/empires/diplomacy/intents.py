"""What each order of diplomacy means, from the realm's own knowledge. Receipts and the deadline both use this."""

from collections.abc import Callable

from rules.boards.hexes import Hex
from rules.empires.diplomacy.state import STANCES, Bond, Pact, Proof
from rules.empires.lands import INDEPENDENT
from rules.empires.plans import own_force
from rules.empires.view import View
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

EMBASSY_PRICE = 1


def counterpart(view: View, order: Order) -> SeatId:
    realm = order["realm"]
    if realm == view.viewer or realm not in view.banners:
        raise Impossible("not-another-realm")
    if view.banners[realm].is_out:
        raise Impossible("realm-out", realm=realm)
    return realm


def offer_made(view: View, order: Order) -> Pact:
    pact = Pact(
        parties=(view.viewer, counterpart(view, order)),
        terms=next((terms for terms in STANCES if terms == order["terms"].lower()), "war"),
        tribute=order.number("tribute") or 0,
        deadlines=order.number("deadlines") or 1,
        is_public=order["secrecy"] == "PUBLIC",
        offered=view.now.deadline,
    )
    if pact.terms == "war" and not pact.tribute:
        raise Impossible("empty-pact")
    return pact


def offer_signed(view: View, order: Order) -> Pact:
    pact = view.treaties.offers.get(view.viewer, {}).get(order["pact"])
    if pact is None:
        raise Impossible("no-offer", pact=order["pact"])
    if pact.parties[0] == view.viewer:
        raise Impossible("own-offer", pact=order["pact"], realm=pact.parties[1])
    if view.banners[pact.parties[0]].is_out:
        raise Impossible("realm-out", realm=pact.parties[0])
    return pact


def tribute_withheld(view: View, order: Order) -> Bond:
    bond = view.treaties.bonds.get(view.viewer, {}).get(order["pact"])
    if bond is None or not bond.pact.owed_by(view.viewer):
        raise Impossible("no-tribute", pact=order["pact"])
    return bond


def proof_shown(view: View, order: Order) -> Proof:
    proof = view.treaties.proofs.get(view.viewer, {}).get(order["pact"])
    if proof is None:
        raise Impossible("no-proof", pact=order["pact"])
    return proof


def vet_gift(view: View, order: Order) -> None:
    """All but the crowns, which other gifts may yet bring in."""
    receiver, what = counterpart(view, order), order["what"]
    if what == "PROVISIONS":
        force = own_force(view, order["force"])
        if force.provisions < (order.number("count") or 0):
            raise Impossible("too-few", piece=force.id, count=force.provisions)
        if force.aboard or receiver not in view.at(force.hex).banners:
            raise Impossible("nobody-to-feed", realm=receiver, piece=force.id)
    elif what.isdigit():
        _vet_land(view, receiver, what)
    elif what != "CROWNS":
        if what not in view.realm.prisoners:
            raise Impossible("not-a-prisoner", unit=what)
        if view.realm.prisoners[what].realm != receiver:
            raise Impossible("other-master", unit=what, realm=view.realm.prisoners[what].realm)


def _vet_land(view: View, receiver: SeatId, hex: Hex) -> None:
    if not view.holds(hex):
        raise Impossible("not-yours-to-give", hex=hex)
    if view.at(hex).settlement == "capital":
        raise Impossible("gift-of-capital", hex=hex)
    if hex in view.sieges:
        raise Impossible("gift-besieged", hex=hex)
    for force in view.realm.forces.values():
        if force.hex == hex and view.stance(receiver) in ("war", "peace"):
            raise Impossible("gift-occupied", hex=hex, piece=force.id, realm=receiver)


def empire_courted(view: View, hex: Hex) -> list[Hex]:
    """The independent hexes known to be joined to this one."""
    if view.at(hex).owner != INDEPENDENT:
        raise Impossible("not-independent", hex=hex)
    board = view.world.board
    empire = [other for other, _steps in board.spread([hex], lambda other: view.at(other).owner == INDEPENDENT)]
    if not borders(view, empire):
        raise Impossible("no-common-border", hex=hex)
    return empire


def borders(view: View, hexes: list[Hex]) -> bool:
    return any(view.holds(near) for hex in hexes for near in view.world.board.neighbours(hex))


def empires_next_door(view: View) -> list[list[Hex]]:
    """Each as far as it is known, with a hex on the border first: its best."""
    found: list[list[Hex]] = []
    frontier = [hex for hex in view.knowledge.in_sight if view.at(hex).owner == INDEPENDENT and borders(view, [hex])]
    for hex in sorted(frontier, key=lambda hex: -view.at(hex).feeds):
        if not any(hex in empire for empire in found):
            found.append(empire_courted(view, hex))
    return found


def embassy_cost(order: Order) -> int:
    return order.number("crowns") or EMBASSY_PRICE


# Each raises Impossible for an order that cannot be carried out.
VETTERS: dict[str, Callable[[View, Order], object]] = {
    "PACT": offer_made,
    "SIGN": offer_signed,
    "GIVE": vet_gift,
    "WITHHOLD": tribute_withheld,
    "EXPOSE": proof_shown,
    "EMBASSY": lambda view, order: empire_courted(view, order["hex"]),
}
