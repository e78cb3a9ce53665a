"""A realm's offers, pacts and proofs, each with what can be done about it now."""

from collections.abc import Iterator

from rules.empires.diplomacy.chancery import pact_title, renewal, time_left
from rules.empires.diplomacy.news import breach, clauses, full_text
from rules.empires.diplomacy.state import Bond, Pact, Proof
from rules.empires.kinds import DEADLINES
from rules.empires.report.names import side
from rules.empires.texts import _, plural
from rules.empires.view import View
from rules.kernel.extras import Affair, Answer
from rules.kernel.report import Paragraph


def dealings(view: View) -> Iterator[Affair]:
    treaties, me = view.treaties, view.viewer
    for id, pact in treaties.offers.get(me, {}).items():
        yield _made(view, id, pact) if pact.parties[0] == me else _received(view, id, pact)
    for id, bond in treaties.bonds.get(me, {}).items():
        yield _in_force(view, id, bond)
    for id, proof in treaties.proofs.get(me, {}).items():
        yield _broken(view, id, proof)


def _received(view: View, id: str, pact: Pact) -> Affair:
    proposer = pact.parties[0]
    can_sign = view.now.stage in DEADLINES and not view.banners[proposer].is_out
    refusal = plural(
        "To refuse, leave it unsigned: it lapses after {n} deadline.",
        "To refuse, leave it unsigned: it lapses after {n} deadlines.",
        pact.sign_by - view.now.deadline + 1,
    )
    return Affair(
        "offer",
        id,
        _("Offer {pact} from {realm}", pact=id, realm=side(view, proposer)),
        f"{full_text(view, pact)}\n{refusal}",
        (proposer,),
        state=_("Last chance") if pact.sign_by == view.now.deadline else _("To answer"),
        tone="warning",
        awaits_viewer=can_sign,
        answers=(Answer(_("Accept and sign"), f"SIGN {id}", is_main=True),) if can_sign else (),
    )


def _made(view: View, id: str, pact: Pact) -> Affair:
    lapse = plural(
        "It cannot be withdrawn. Unsigned, it lapses after {n} deadline.",
        "It cannot be withdrawn. Unsigned, it lapses after {n} deadlines.",
        pact.sign_by - view.now.deadline + 1,
    )
    title = _("Your offer {pact} to {realm}", pact=id, realm=side(view, pact.parties[1]))
    return Affair("offer", id, title, f"{full_text(view, pact)}\n{lapse}", pact.parties[1:], state=_("Not yet signed"))


def _in_force(view: View, id: str, bond: Bond) -> Affair:
    pact, other = bond.pact, bond.pact.other(view.viewer)
    is_ending = bond.until <= view.now.deadline + 1
    answers, ways_out = [], []
    if is_ending and view.now.stage in DEADLINES and not view.banners[other].is_out:
        answers.append(Answer(_("Offer to renew it"), renewal(view, pact)))
    if pact.terms != "war":
        ways_out.append(
            _(
                "To break it, add BREAK to an order against {realm}. Every pact between you then ends, and {realm} "
                "gets proof that it can publish.",
                realm=side(view, other),
            )
        )
    if pact.owed_by(view.viewer):
        cost = _("This breaks the pact, and {realm} gets proof of it.", realm=side(view, other))
        if view.now.stage == "midwinter":
            answers.append(Answer(_("Withhold the tribute"), f"WITHHOLD {id}", cost))
        else:
            ways_out.append(_("At midwinter you may withhold the tribute.") + " " + cost)
    secrecy = _("It is public.") if pact.is_public else _("It is secret.")
    return Affair(
        "pact",
        id,
        pact_title(view, id, pact),
        f"{clauses(view, pact)} {secrecy}\n{time_left(view, bond)}",
        (other,),
        state=_("Ends soon") if is_ending else _("In force"),
        tone="warning" if is_ending else "good",
        papers=tuple(Paragraph(text, "quiet") for text in ways_out),
        answers=tuple(answers),
    )


def _broken(view: View, id: str, proof: Proof) -> Affair:
    cost = _("Everyone will read the pact's terms in the gazette, and who broke it.")
    can_publish = view.now.stage == "midwinter"
    return Affair(
        "pact",
        id,
        pact_title(view, id, proof.pact),
        breach(view, proof) + "\n" + _("You hold proof, which you may publish at midwinter."),
        (proof.breaker,),
        state=_("Broken"),
        tone="bad",
        answers=(Answer(_("Publish the proof"), f"EXPOSE {id}", cost),) if can_publish else (),
    )
