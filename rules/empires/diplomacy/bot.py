"""A bot's diplomacy: it keeps its word, makes peace while it has enemies to spare, and courts independents."""

import random

from rules.empires.diplomacy.intents import EMBASSY_PRICE, empires_next_door
from rules.empires.diplomacy.state import Pact
from rules.empires.kinds import DEADLINES
from rules.empires.view import View
from rules.kernel.seats import SeatId

_OFFER_CHANCE = 0.06  # a month
_PEACE = 6  # deadlines
_EMBASSIES = 3


def orders(view: View, rng: random.Random, crowns: int) -> tuple[list[str], int]:
    """The cost includes tribute, which takes no order."""
    if view.now.stage not in DEADLINES:
        return [], 0
    lines = _pacts(view, rng)
    if view.now.stage != "midwinter":
        return lines, 0
    lines += [f"EXPOSE {id}" for id in view.treaties.proofs.get(view.viewer, {})]
    spent = min(
        crowns, sum(bond.pact.owed_by(view.viewer) for bond in view.treaties.bonds.get(view.viewer, {}).values())
    )
    worth = {empire[0]: sum(view.at(hex).feeds for hex in empire) for empire in empires_next_door(view)}
    for court in sorted(worth, key=lambda court: -worth[court])[:_EMBASSIES]:
        if worth[court] and spent + EMBASSY_PRICE <= crowns:
            lines.append(f"EMBASSY {court}")
            spent += EMBASSY_PRICE
    return lines, spent


def _pacts(view: View, rng: random.Random) -> list[str]:
    me, offers = view.viewer, view.treaties.offers.get(view.viewer, {})
    rivals = [realm for realm, banner in view.banners.items() if realm != me and not banner.is_out]
    # Its own offers count as signed, or it could end up with nobody left to fight.
    friends = {realm for realm in rivals if view.stance(realm) != "war"}
    friends |= {pact.parties[1] for pact in offers.values() if pact.parties[0] == me}
    lines = []
    for id, pact in offers.items():
        proposer = pact.parties[0]
        if proposer in rivals and _suits(view, pact, has_room=proposer in friends or len(friends) < len(rivals) // 2):
            lines.append(f"SIGN {id}")
            friends |= {proposer} if pact.terms != "war" else set()
    if view.now.stage == "month" and len(friends) < len(rivals) // 2 and rng.random() < _OFFER_CHANCE:
        neighbours = {view.at(hex).owner for hex in view.knowledge.in_sight}
        if wooed := [realm for realm in rivals if realm in neighbours - friends and _is_trusted(view, realm)]:
            lines.append(f"PACT {rng.choice(wooed)} PEACE {_PEACE} {rng.choice(['SECRET', 'PUBLIC'])}")
    return lines


def _suits(view: View, pact: Pact, has_room: bool) -> bool:
    """It never pays, and only opens its lands to a realm with which it is already at peace."""
    proposer = pact.parties[0]
    if pact.owed_by(view.viewer):
        return False
    if pact.terms == "war":
        return True
    is_besieging = any(
        siege.besieger == view.viewer and view.at(hex).owner == proposer for hex, siege in view.sieges.items()
    )
    is_safe = pact.terms == "peace" or view.stance(proposer) != "war"
    return has_room and is_safe and not is_besieging and _is_trusted(view, proposer)


def _is_trusted(view: View, realm: SeatId) -> bool:
    proofs = [*view.treaties.exposed, *view.treaties.proofs.get(view.viewer, {}).values()]
    return all(proof.breaker != realm for proof in proofs)
