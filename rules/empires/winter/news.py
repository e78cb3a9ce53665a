"""Early winter, as the dispatch tells it."""

from rules.empires.report import names
from rules.empires.report.names import place, side
from rules.empires.report.news import News, news
from rules.empires.texts import _, lazy, plural
from rules.empires.view import View
from rules.empires.winter import events
from rules.kernel.languages import Phrase, all_of
from rules.kernel.report import Tone

_FORTUNES: dict[str, tuple[Phrase, Tone, int]] = {
    "nothing": (lazy("The winter threatened trouble, but none came."), "plain", 0),
    "revolt": (lazy("The peasants rose at {place}, and now obey nobody."), "bad", 6),
    "rebellion": (lazy("{place} rebelled, with no garrison to stop it, and is now independent."), "bad", 7),
    "put down": (lazy("{place} rebelled, but the troops there put the rising down."), "warning", 4),
    "plague": (lazy("Plague struck {place}, which pays nothing this winter."), "bad", 4),
    "raids": (lazy("Raiders crossed the border and fell upon {place}."), "bad", 6),
    "taxes": (lazy("Your tax collectors did well, and brought in an extra {crowns}."), "good", 3),
    "harvest": (lazy("A rich harvest gives you {provisions} for the spring."), "good", 3),
    "tribute": (lazy("Your cities paid a special tribute of {crowns}."), "good", 3),
    "famine": (lazy("Famine struck your realm, and every force went short."), "bad", 5),
    "treason": (lazy("A traitor fled to one of your rivals."), "bad", 4),
}


@news.register
def _fortune(event: events.FortuneTold, view: View) -> News | None:
    if event.what == "dragons":
        return None  # the gazette tells of them
    told, tone, weight = _FORTUNES[event.what]
    where = all_of(place(view, hex) for hex in event.hexes)
    text = told(place=where, crowns=names.crowns(event.count), provisions=names.provisions(event.count))
    details = (_("He took the roster of {force} with him.", force=event.force),) if event.force else ()
    return News(text, "", tone, weight, details=details)


@news.register
def _traitor(event: events.TraitorReceived, view: View) -> News:
    text = _("A traitor came over to you from {realm}.", realm=side(view, event.betrayed))
    if not (intel := view.knowledge.strength(event.hex, event.betrayed)):
        return News(text, "", "good", 4)
    roster = _(
        "He brought the roster of a force at {place}: {strength} ({units}).",
        place=place(view, event.hex),
        strength=names.strength(intel),
        units=names.units_seen(intel.units),
    )
    return News(text, "", "good", 4, details=(roster,))


@news.register
def _altered(event: events.RevenueAltered, view: View) -> News | None:
    crowns = names.crowns(abs(event.change))
    if event.cause == "bounty":
        return News(_("Your fields yield an extra {crowns}.", crowns=crowns), "", "good", 4)
    if event.cause == "blight" and event.realm != view.viewer:
        text = _("The blight takes {crowns} off the revenue of {realm}.", crowns=crowns, realm=side(view, event.realm))
        return News(text, weight=4)
    return None  # the account shows it


@news.register
def _revenue(event: events.RevenueReckoned, view: View) -> News:
    return News(_("This winter's revenue is {crowns}.", crowns=names.crowns(event.account.total)), weight=3)


@news.register
def _laid_up(event: events.FleetLaidUp, view: View) -> News:
    if event.is_lost:
        return News(
            _("With no port to go to, it sank in the winter gales."),
            event.fleet,
            "bad",
            7,
            _("{fleet} sank", fleet=event.fleet),
        )
    return News(_("It winters at {place}.", place=place(view, event.hex)), event.fleet)


def dangers(hostile: int, difficult: int) -> list[str]:
    lands = plural("{n} hostile hex", "{n} hostile hexes", hostile)
    going = plural("{n} hex of hard going", "{n} hexes of hard going", difficult)
    return [danger for danger, count in ((lands, hostile), (going, difficult)) if count]


@news.register
def _retreat(event: events.RetreatBegun, view: View) -> News:
    crossed = all_of(dangers(len(event.hostile), len(event.difficult)))
    return News(_("Its way home lay across {dangers}.", dangers=crossed), event.force, "warning")


@news.register
def _wintered(event: events.SiegeWintered, view: View) -> News:
    where, cost = place(view, event.hex), names.crowns(event.cost)
    if event.paid:
        return News(_("You paid {cost} to keep up the siege of {place}.", cost=cost, place=where), weight=4)
    text = _("You could not find {cost} to keep up the siege of {place}.", cost=cost, place=where)
    return News(text, "", "bad", 6)


@news.register
def _endured(event: events.SiegeEndured, view: View) -> News:
    realm, where = side(view, event.besieger), place(view, event.hex)
    return News(_("{realm} keeps up the siege of {place} all winter.", realm=realm, place=where), "", "bad", 6)


@news.register
def _capital(event: events.CapitalMoved, view: View) -> News:
    where = f"{event.name} ({event.hex})"
    text = _("{realm} now rules from {place}.", realm=side(view, event.realm), place=where)
    return News(text, weight=8 if event.realm == view.viewer else 3, is_public=True)


@news.register
def _fell(event: events.RealmFell, view: View) -> News:
    text = _("{realm} has no settlement left, and is out of the campaign.", realm=side(view, event.realm))
    if event.is_dissolved:
        text = _("The referee has dissolved {realm}", realm=side(view, event.realm)) + "."
    return News(text, "", "warning", 50 if event.realm == view.viewer else 8, is_public=True)
