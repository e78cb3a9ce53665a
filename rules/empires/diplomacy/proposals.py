"""The pacts and gifts that a realm may offer now, as forms."""

from collections.abc import Iterator

from rules.empires.kinds import DEADLINES
from rules.empires.report import names
from rules.empires.report.names import piece, place, side
from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel.extras import Affair, Prompt

_USUAL_LENGTH = 6  # deadlines


def proposals(view: View) -> Iterator[Affair]:
    rivals = [realm for realm, banner in view.banners.items() if realm != view.viewer and not banner.is_out]
    if view.now.stage in DEADLINES and rivals and not view.banners[view.viewer].is_out:
        to = Prompt("realm", _("To whom"), choices=tuple((realm, side(view, realm)) for realm in rivals))
        yield _pact(to)
        yield from _gifts(view, to)


def _pact(to: Prompt) -> Affair:
    terms = (
        ("PEACE", _("Peace: neither enters the other's lands")),
        ("PASSAGE", _("Passage: peace, and each may cross the other's lands")),
        ("ALLIANCE", _("Alliance: passage, support in battle and shared sightings")),
        ("TRIBUTE", _("Tribute alone, without peace")),
    )
    secrecy = ("SECRET", _("Only the two of you")), ("PUBLIC", _("Everyone, through the gazette"))
    tribute = _("Crowns that you pay each midwinter. With a minus sign, you receive them.")
    return Affair(
        "proposal",
        "pact",
        _("Propose a pact"),
        _("The offer leaves at the deadline, and binds nobody until it is signed."),
        verb="PACT",
        prompts=(
            to,
            Prompt("terms", _("Terms"), choices=terms, initial="PEACE"),
            Prompt("deadlines", _("For how many deadlines"), initial=str(_USUAL_LENGTH)),
            Prompt("secrecy", _("Who will know"), choices=secrecy, initial="SECRET"),
            Prompt("tribute", _("Tribute, if any"), tribute, is_optional=True),
        ),
        action=_("Add the offer to my orders"),
    )


def _gifts(view: View, to: Prompt) -> Iterator[Affair]:
    def gift(id: str, title: str, *prompts: Prompt, what: str = "", text: str = "") -> Affair:
        known, action = (("what", what),) if what else (), _("Add the gift to my orders")
        return Affair("proposal", id, title, text, verb="GIVE", known=known, prompts=(to, *prompts), action=action)

    realm = view.realm
    price = Prompt(
        "ransom",
        _("Price in crowns, if any"),
        _("The gift then happens only if they give you that much at the same deadline."),
        is_optional=True,
    )
    treasury = _("Your treasury holds {crowns}.", crowns=names.crowns(realm.crowns))
    yield gift("crowns", _("Give crowns"), Prompt("count", _("How many")), what="CROWNS", text=treasury)
    if forces := tuple(
        (id, f"{piece(force)} · {names.provisions(force.provisions)}")
        for id, force in realm.forces.items()
        if force.provisions and not force.aboard and set(view.at(force.hex).banners) & dict(to.choices).keys()
    ):
        prompts = Prompt("force", _("From which force"), choices=forces), Prompt("count", _("How many")), price
        yield gift("provisions", _("Give provisions"), *prompts, what="PROVISIONS")
    if lands := tuple((hex, place(view, hex)) for hex in view.lands() if view.at(hex).settlement != "capital"):
        yield gift("land", _("Cede land"), Prompt("what", _("Which hex"), choices=lands), price)
    if held := tuple((id, f"{piece(each.unit)} · {side(view, each.realm)}") for id, each in realm.prisoners.items()):
        yield gift("prisoner", _("Return a prisoner"), Prompt("what", _("Which prisoner"), choices=held), price)
