"""The report's pacts: those that call for an answer, and those that stand."""

from collections.abc import Iterator, Sequence

from rules.empires.diplomacy.intents import EMBASSY_PRICE, empires_next_door
from rules.empires.diplomacy.news import breach, clauses, full_text
from rules.empires.diplomacy.state import Bond, Pact
from rules.empires.economy.tables import POINTS_A_CROWN
from rules.empires.kinds import DEADLINES
from rules.empires.report.names import crowns, piece, place, side, written
from rules.empires.texts import _, plural
from rules.empires.view import View
from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.report import Item, Items, Section

_EMPIRES_NAMED = 6


def decisions(view: View, events: Sequence[Event]) -> Iterator[Item]:
    if view.now.stage not in DEADLINES:
        return
    yield from _offers(view)
    yield from _lapsing(view)
    if view.now.stage == "midwinter":
        yield from _tribute(view)
        yield from _proof(view)
        yield from _ransoms(view)
        yield from _embassies(view)


def _offers(view: View) -> Iterator[Item]:
    for id, pact in view.treaties.offers.get(view.viewer, {}).items():
        if pact.parties[1] == view.viewer:
            is_last_chance = pact.sign_by == view.now.deadline
            wait = _("The offer lapses unless you sign now.") if is_last_chance else _("You may sign now or next turn.")
            title = _("Offer {pact} from {realm}", pact=id, realm=side(view, pact.parties[0]))
            yield Item(f"{full_text(view, pact)} {wait}", title, suggestion=written(f"SIGN {id}"))


def _lapsing(view: View) -> Iterator[Item]:
    """Two deadlines ahead: an offer made at the last one is signed just in time to leave no gap."""
    bonds, offers = view.treaties.bonds.get(view.viewer, {}), view.treaties.offers.get(view.viewer, {})
    for id, bond in bonds.items():
        pact, other = bond.pact, bond.pact.other(view.viewer)
        later = [*offers.values(), *(kept.pact for kept in bonds.values() if kept.until > bond.until)]
        if bond.until > view.now.deadline + 1 or any(other in p.parties and p.terms == pact.terms for p in later):
            continue
        text = _("To renew it, offer it again.")
        if pact.terms in ("passage", "alliance"):
            text += " " + _("When passage ends, guests are escorted home.")
        yield Item(
            f"{time_left(view, bond)} {text}",
            pact_title(view, id, pact),
            tone="warning",
            suggestion=written(renewal(view, pact), view),
        )


def renewal(view: View, pact: Pact) -> str:
    other, secrecy = pact.other(view.viewer), "PUBLIC" if pact.is_public else "SECRET"
    tribute = f"TRIBUTE {pact.owed_by(view.viewer) - pact.owed_by(other)}" if pact.tribute else ""
    if pact.terms == "war":
        return f"PACT {other} {tribute} {pact.deadlines} {secrecy}"
    return f"PACT {other} {pact.terms.upper()} {pact.deadlines} {secrecy} {tribute}".rstrip()


def _tribute(view: View) -> Iterator[Item]:
    for id, bond in view.treaties.bonds.get(view.viewer, {}).items():
        if owed := bond.pact.owed_by(view.viewer):
            text = _(
                "Your tribute of {crowns} is paid without an order. If you lack the crowns, or keep them back with "
                "this line, the pact is broken.",
                crowns=crowns(owed),
            )
            yield Item(text, pact_title(view, id, bond.pact), suggestion=written(f"WITHHOLD {id}"))


def _proof(view: View) -> Iterator[Item]:
    for id, proof in view.treaties.proofs.get(view.viewer, {}).items():
        text = _("You may publish your proof in the gazette, with the pact's terms.")
        yield Item(
            f"{breach(view, proof)} {text}", pact_title(view, id, proof.pact), suggestion=written(f"EXPOSE {id}")
        )


def _ransoms(view: View) -> Iterator[Item]:
    for id, prisoner in view.realm.prisoners.items():
        if not view.banners[prisoner.realm].is_out:
            text = _(
                "You may send {prisoner} back to {realm} for a ransom. Agree the price first: it must be given at the "
                "same deadline.",
                prisoner=piece(prisoner.unit),
                realm=side(view, prisoner.realm),
            )
            line = f"GIVE {prisoner.realm} {id} FOR {max(1, prisoner.unit.points // POINTS_A_CROWN)}"
            yield Item(text, _("Prisoner"), suggestion=written(line, view))


def _embassies(view: View) -> Iterator[Item]:
    courts = [empire[0] for empire in empires_next_door(view)][:_EMPIRES_NAMED]
    if courts and view.realm.crowns >= EMBASSY_PRICE:
        text = _(
            "For 1 crown each, you may send envoys to the independents on your border: {places}. On a 5 their empire "
            "is your ally for a year; on a 6 it joins your realm.",
            places=all_of(place(view, hex) for hex in courts),
        )
        yield Item(text, _("Embassies"), suggestion=written(f"EMBASSY {courts[0]}"))


def sections(view: View, events: Sequence[Event]) -> Iterator[Section]:
    if items := tuple(_standing(view)):
        yield Section(_("Pacts"), (Items(items),))


def _standing(view: View) -> Iterator[Item]:
    treaties, me = view.treaties, view.viewer
    for id, bond in treaties.bonds.get(me, {}).items():
        secrecy = _("It is public.") if bond.pact.is_public else _("It is secret.")
        yield Item(f"{clauses(view, bond.pact)} {secrecy} {time_left(view, bond)}", pact_title(view, id, bond.pact))
    for id, pact in treaties.offers.get(me, {}).items():
        if pact.parties[0] == me:
            text = _("Your offer is not yet signed.")
            yield Item(text, pact_title(view, id, pact), tone="quiet", details=(full_text(view, pact),))
    for id, proof in treaties.proofs.get(me, {}).items() if view.now.stage != "midwinter" else ():
        text = _("You hold proof, which you may publish at midwinter.")
        yield Item(f"{breach(view, proof)} {text}", pact_title(view, id, proof.pact), tone="warning")
    # Once the fog has lifted, everyone's secret pacts are here too.
    others = [*treaties.proclaimed, *(bond for bonds in treaties.bonds.values() for bond in bonds.values())]
    for bond in dict.fromkeys(bond for bond in others if me not in bond.pact.parties):
        title = all_of(side(view, party) for party in bond.pact.parties)
        yield Item(f"{clauses(view, bond.pact)} {time_left(view, bond)}", title, tone="quiet")
    if traitors := dict.fromkeys(side(view, proof.breaker) for proof in treaties.exposed):
        yield Item(_("Proven to have broken a pact: {realms}.", realms=all_of(traitors)), tone="quiet")


def pact_title(view: View, id: str, pact: Pact) -> str:
    return _("Pact {pact} with {realm}", pact=id, realm=side(view, pact.other(view.viewer)))


def time_left(view: View, bond: Bond) -> str:
    left = bond.until - view.now.deadline + 1
    return plural("It binds for {n} more deadline.", "It binds for {n} more deadlines.", left)
