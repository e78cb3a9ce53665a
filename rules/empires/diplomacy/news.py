"""Pacts, gifts and embassies, as the dispatch and the gazette tell them."""

from rules.empires.diplomacy import events
from rules.empires.diplomacy.state import Pact, Proof
from rules.empires.report import names
from rules.empires.report.names import place, side
from rules.empires.report.news import News, news
from rules.empires.texts import _, lazy, plural
from rules.empires.view import View
from rules.kernel.report import Tone

_TERMS = {
    "peace": lazy("Peace: neither realm may enter the other's lands or do it harm."),
    "passage": lazy("Passage: the realms are at peace, and each may cross the other's lands."),
    "alliance": lazy("Alliance: the realms have passage, support each other in battle and share the banners they see."),
    "war": lazy("Tribute alone: it does not keep the peace."),
}
_BREACHES = {
    "march": lazy("{realm} broke it in year {year}, by marching on {place}."),
    "sea": lazy("{realm} broke it in year {year}, with a fleet at {place}."),
    "spell": lazy("{realm} broke it in year {year}, by casting a spell on {place}."),
    "plot": lazy("{realm} broke it in year {year}: its operative was caught at {place}."),
    "tribute": lazy("{realm} broke it in year {year}, by not paying its tribute."),
}


def clauses(view: View, pact: Pact, for_gazette: bool = False) -> str:
    sentences = [_TERMS[pact.terms]()]
    for party in pact.parties:
        owed = pact.owed_by(party)
        if owed and party == view.viewer and not for_gazette:
            sentences.append(_("You pay {crowns} each midwinter.", crowns=names.crowns(owed)))
        elif owed:
            sentences.append(
                _("{realm} pays {crowns} each midwinter.", realm=side(view, party), crowns=names.crowns(owed))
            )
    return " ".join(sentences)


def full_text(view: View, pact: Pact, for_gazette: bool = False) -> str:
    if pact.is_public:
        span = plural("The pact is public, for {n} deadline.", "The pact is public, for {n} deadlines.", pact.deadlines)
    else:
        span = plural("The pact is secret, for {n} deadline.", "The pact is secret, for {n} deadlines.", pact.deadlines)
    return f"{clauses(view, pact, for_gazette)} {span}"


def breach(view: View, proof: Proof) -> str:
    # By its number alone: the gazette must not name a place that some readers have never seen.
    return _BREACHES[proof.how](realm=side(view, proof.breaker), year=proof.year, place=proof.hex)


@news.register
def _offered(event: events.PactOffered, view: View) -> News | None:
    proposer = event.pact.parties[0]
    if proposer == event.realm:
        return None
    return News(_("{realm} offers you pact {pact}.", realm=side(view, proposer), pact=event.id), weight=5)


@news.register
def _offer_lapsed(event: events.OfferLapsed, view: View) -> News:
    realm = side(view, event.pact.other(event.realm))
    if event.pact.parties[0] == event.realm:
        return News(_("Your offer {pact} to {realm} has lapsed unsigned.", pact=event.id, realm=realm), weight=1)
    return News(_("The offer {pact} from {realm} has lapsed unsigned.", pact=event.id, realm=realm), tone="quiet")


@news.register
def _signed(event: events.PactSigned, view: View) -> News:
    text = _("You and {realm} have signed pact {pact}.", realm=side(view, event.pact.other(event.realm)), pact=event.id)
    return News(text, "", "good", 6, details=(full_text(view, event.pact),))


@news.register
def _lapsed(event: events.PactLapsed, view: View) -> News:
    realm = side(view, event.pact.other(event.realm))
    return News(_("Your pact {pact} with {realm} has run its course.", pact=event.id, realm=realm), "", "warning", 4)


@news.register
def _broken(event: events.PactBroken, view: View) -> News:
    realm, details = side(view, event.proof.pact.other(event.realm)), (breach(view, event.proof),)
    if event.proof.breaker == event.realm:
        text = _("You have broken pact {pact}, and {realm} holds proof of it.", pact=event.id, realm=realm)
        return News(text, "", "warning", 5, details=details)
    text = _("{realm} has broken your pact {pact}, and you hold proof of it.", realm=realm, pact=event.id)
    return News(text, "", "bad", 8, _("{realm} has betrayed you", realm=realm), details=details)


@news.register
def _proclaimed(event: events.PactProclaimed, view: View) -> News:
    one, other = (side(view, party) for party in event.bond.pact.parties)
    text = _("{realm} and {other} have signed a pact.", realm=one, other=other)
    return News(text, weight=2, details=(full_text(view, event.bond.pact, for_gazette=True),), is_public=True)


@news.register
def _public_end(event: events.PublicPactEnded, view: View) -> News:
    one, other = (side(view, party) for party in event.bond.pact.parties)
    text = _("A pact between {realm} and {other} is at an end.", realm=one, other=other)
    return News(text, weight=1, details=(clauses(view, event.bond.pact, for_gazette=True),), is_public=True)


@news.register
def _published(event: events.ProofPublished, view: View) -> News:
    proof = event.proof
    traitor, victim = side(view, proof.breaker), side(view, proof.pact.other(proof.breaker))
    text = _("{victim} publishes certified proof of its pact with {realm}.", victim=victim, realm=traitor)
    return News(
        f"{text} {breach(view, proof)}",
        tone="warning",
        weight=4,
        headline=_("{realm} is exposed as a traitor", realm=traitor),
        details=(full_text(view, proof.pact, for_gazette=True),),
        is_public=True,
    )


_RECEIVED = {
    "crowns": lazy("{realm} gave you {crowns}."),
    "tribute": lazy("{realm} paid you its tribute: {crowns}."),
    "provisions": lazy("{realm} gave you {provisions} at {place}."),
    "hex": lazy("{realm} ceded {place} to you."),
}
_SENT = {
    "crowns": lazy("You gave {crowns} to {realm}."),
    "tribute": lazy("You paid your tribute to {realm}: {crowns}."),
    "provisions": lazy("You gave {provisions} to {realm} at {place}."),
    "hex": lazy("You ceded {place} to {realm}."),
}


@news.register
def _given(event: events.Given, view: View) -> News:
    goods = {
        "crowns": names.crowns(event.count),
        "provisions": names.provisions(event.count),
        "place": event.hex and place(view, event.hex),
    }
    if event.giver == view.viewer:
        return News(_SENT[event.what](realm=side(view, event.receiver), **goods), weight=1)
    text = _RECEIVED[event.what](realm=side(view, event.giver), **goods)
    return News(text, "", "good", 6 if event.what == "hex" else 3)


_ANSWERS = {
    "sent home": lazy("The ruler of {place} humiliated your envoys and sent them home."),
    "outbid": lazy("The ruler of {place} heard several realms' envoys, and favoured another."),
    "alliance for a year": lazy("The empire of {place} is your ally for the coming year: your forces may cross it."),
    "submission": lazy("The whole empire of {place} submits, and joins your realm."),
}
_WELCOME = {"alliance for a year": 5, "submission": 8}


@news.register
def _heard(event: events.EnvoysHeard, view: View) -> News:
    tone: Tone = "good" if event.answer in _WELCOME else "plain"
    return News(_ANSWERS[event.answer](place=place(view, event.hex)), "", tone, _WELCOME.get(event.answer, 1))


@news.register
def _betrayed(event: events.AllianceBetrayed, view: View) -> News:
    text = _("Your attack has ended your alliance with the empire of {place}.", place=place(view, event.hex))
    return News(text, "", "warning", 3)
