"""Each told event as a sentence of the dispatch."""

from functools import singledispatch

import msgspec

from rules.empires.events import armies, calendar, knowledge, lands
from rules.empires.lands import INDEPENDENT
from rules.empires.report import names
from rules.empires.report.names import place, side
from rules.empires.report.reasons import reason
from rules.empires.report.wording import WORDS
from rules.empires.texts import _, lazy, plural
from rules.empires.view import View
from rules.kernel.events import Event, Verdict
from rules.kernel.languages import all_of
from rules.kernel.report import Tone


class News(msgspec.Struct, frozen=True, gc=False):
    text: str
    force: str = ""  # whose story it is part of; empty for the realm's
    tone: Tone = "plain"
    weight: int = 0  # the heaviest news of a turn is its headline
    headline: str = ""  # the same, understood on its own
    title: str = ""
    details: tuple[str, ...] = ()  # small print, for news of the realm
    about: str = ""  # a hex: news of the realm about one place is told as one story
    is_public: bool = False  # it goes in the gazette, so it must read the same to everyone


@singledispatch
def news(event: Event, view: View) -> News | None:
    """Most events are book-keeping, which the tables of the report show better."""
    return None


@news.register
def _blocked(event: Verdict, view: View) -> News | None:
    """A march that was held up for a reason that no other event tells."""
    if event.outcome != "waiting" or event.reason in ("weather", "mutiny", "not-scouted"):
        return None
    return News(reason(view, event.reason, event.facts), str(event.facts["piece"]))


@news.register
def _explored(event: lands.HexExplored, view: View) -> News:
    where, what = place(view, event.hex), names.a_settlement(event.settlement)
    if event.settlement == "barren":
        text = _("Its scouts found nothing but barren land at {place}, and claimed it.", place=where)
        return News(text, event.force, weight=1, headline=_("{place} is yours", place=where))
    if event.owner == INDEPENDENT:
        text = _("Its scouts found {what}, {place}, which shut its gates on them.", what=what, place=where)
        return News(text, event.force, weight=2, headline=_("{place} defies you", place=where))
    text = _("Its scouts found {what}, {place}, which joins your realm.", what=what, place=where)
    weight = 4 if event.settlement == "city" else 3
    return News(text, event.force, "good", weight, _("{place} joins your realm", place=where))


@news.register
def _taken(event: lands.HexTaken, view: View) -> News | None:
    if event.cause != "conquest":
        return None
    where = place(view, event.hex)
    weight = 9 if any(banner.capital == event.hex for banner in view.banners.values()) else 6
    if event.owner != view.viewer:
        text = _("{realm} took {place} from you.", realm=side(view, event.owner), place=where)
        return News(text, "", "bad", weight + 1, about=event.hex)
    if event.former in view.banners:
        return News(
            _("You took {place} from {realm}.", place=where, realm=side(view, event.former)),
            "",
            "good",
            weight,
            about=event.hex,
        )
    return News(_("{place} is now yours.", place=where), "", "good", 5 if event.former else 1, about=event.hex)


@news.register
def _razed(event: lands.HexRazed, view: View) -> News:
    where = place(view, event.hex)
    if event.cause == "order":
        return News(_("Your troops burnt {place}. It is now nobody's.", place=where), weight=2)
    return News(_("{place} lies in ruins, and is no longer yours.", place=where), "", "bad", 6)


@news.register
def _dragons(event: lands.DragonsWoke, view: View) -> News:
    hexes = all_of(names.public_place(view, hex) for hex in dict.fromkeys(event.landings))
    text = _("{n} dragons rose from {lair} and fell upon {hexes}.", n=len(event.landings), lair=event.lair, hexes=hexes)
    return News(text, "", "warning", 3, _("Dragons are abroad"), is_public=True)


_SCOUTS = {
    "weather": lazy("Foul weather turned its scouts back and kept it in camp."),
    "astray": lazy("Its scouts mistook their orders and never went to {place}."),
    "ambush": lazy("Bandits ambushed its scouts on the way to {place}, and none came back."),
    "mercenaries": lazy("Its scouts met a band of mercenaries, who went their own way."),
    "dragons asleep": lazy("Its scouts stumbled on a dragons' lair at {place}, and crept away unseen."),
    "dragons woken": lazy("Its scouts stumbled on a dragons' lair at {place}, and woke them."),
    "chased": lazy("Enemy patrols chased its scouts from {place} before they could count anything."),
    "captured": lazy("One of its scouts was caught at {place}, and told the enemy the strength of all your forces."),
}


@news.register
def _scouts(event: knowledge.ScoutsMet, view: View) -> News:
    tone: Tone = "bad" if event.what in ("captured", "dragons woken") else "plain"
    return News(_SCOUTS[event.what](place=place(view, event.hex)), event.force, tone)


@news.register
def _strength(event: knowledge.StrengthLearnt, view: View) -> News | None:
    intel, strength = event.intel, names.strength(event.intel)
    if event.source != "captured scout" and not event.source[1:].isdigit():
        return None  # not the work of a force's scouts
    if not intel.hex:
        text = _(
            "Your patrols caught a scout, who talked: {realm} has {strength}.",
            realm=side(view, intel.owner),
            strength=strength,
        )
        return News(text, "", "good", 2)
    where = place(view, intel.hex)
    if intel.owner == INDEPENDENT:
        return News(_("The garrison of {place} is worth {strength}.", place=where, strength=strength), event.source)
    text = _(
        "Its scouts counted {strength} under the banner of {realm} at {place}.",
        strength=strength,
        realm=side(view, intel.owner),
        place=where,
    )
    return News(text, event.source)


@news.register
def _lost(event: armies.TroopsLost, view: View) -> News | None:
    if not event.points or event.cause not in WORDS.losses:
        return None
    points = names.points(event.points)
    if event.cause == "disbanded":
        return News(WORDS.losses[event.cause](points=points), event.force)
    headline = _("{force} lost {points}", force=event.force, points=points)
    return News(WORDS.losses[event.cause](points=points), event.force, "bad", 5 if event.points >= 150 else 2, headline)


@news.register
def _belts(event: armies.BeltsTightened, view: View) -> News:
    return News(_("It had nothing to eat, but the troops tightened their belts."), event.force, "warning")


@news.register
def _provisions(event: armies.ProvisionsChanged, view: View) -> News | None:
    told = WORDS.provisions.get(event.cause)
    return News(told(provisions=names.provisions(abs(event.change))), event.force) if told else None


@news.register
def _mutiny(event: armies.Mutinied, view: View) -> News:
    text = _("Its troops mutinied: it did not march, and cannot scout this month.")
    return News(text, event.force, "bad", 3, _("{force} has mutinied", force=event.force))


@news.register
def _joined(event: armies.UnitsJoined, view: View) -> News | None:
    if event.cause == "mercenaries":
        points = names.points(event.units[0].points)
        return News(_("Mercenaries worth {points} joined it.", points=points), event.force, "good")
    return News(_("A captain from the ranks now leads it."), event.force) if event.cause == "promotion" else None


@news.register
def _moved(event: armies.ForceMoved, view: View) -> News | None:
    told = WORDS.moves.get(event.cause)
    return News(told(place=place(view, event.to)), event.force) if told else None


@news.register
def _crowns(event: calendar.CrownsChanged, view: View) -> News | None:
    told = WORDS.crowns.get(event.cause)
    return (
        News(told(crowns=names.crowns(abs(event.change))), tone="good" if event.change > 0 else "plain")
        if told
        else None
    )


@news.register
def _raised(event: armies.ForceRaised, view: View) -> News | None:
    if view.now.stage == "deployment":
        return None
    return News(_("It was formed at {place}.", place=place(view, event.hex)), event.force)


@news.register
def _removed(event: armies.ForceRemoved, view: View) -> News:
    told = WORDS.ends.get(event.cause) or (WORDS.ends["order"] if event.into else lazy("It was wiped out at {place}."))
    text = told(force=event.into, place=place(view, event.hex))
    if event.into:
        return News(text, event.force)
    return News(text, event.force, "bad", 8, _("{force} was wiped out", force=event.force))


@news.register
def _ships(event: armies.ShipsChanged, view: View) -> News | None:
    if event.cause not in ("port", "dragons"):
        return None
    ships, where = names.ships(abs(event.change)), place(view, event.hex)
    if event.change < 0:
        return News(
            _("Fleet {fleet} lost {ships} at {place}.", fleet=event.fleet, ships=ships, place=where), "", "bad", 4
        )
    return News(
        _("The port of {place} gives you fleet {fleet}: {ships}.", place=where, fleet=event.fleet, ships=ships),
        "",
        "good",
        2,
    )


@news.register
def _fleet_moved(event: armies.FleetMoved, view: View) -> News | None:
    if event.cause != "port lost":
        return None
    return News(_("Fleet {fleet} fled its port for the sea at {hex}.", fleet=event.fleet, hex=event.to), "", "warning")


@news.register
def _named(event: calendar.RealmNamed, view: View) -> News:
    name = ", ".join(filter(None, [event.title, event.faction]))
    return News(_("{seat} now goes by “{name}”.", seat=view.banners[event.realm].seat, name=name), is_public=True)


@news.register
def _year(event: calendar.YearEnded, view: View) -> News:
    best = event.scores[0].points
    leaders = [side(view, score.realm) for score in event.scores if score.points == best]
    text = plural(
        "Year {year} is over. {leaders} leads, with a score of {best}.",
        "Year {year} is over. {leaders} lead, with a score of {best}.",
        len(leaders),
        year=event.year,
        leaders=all_of(leaders),
        best=best,
    )
    return News(text, weight=7, headline=_("Year {year} is over", year=event.year), is_public=True)


@news.register
def _cut_short(event: calendar.CampaignCutShort, view: View) -> News:
    text = _("The referee has ended the campaign early. The scores count as they stand, and army points settle a tie.")
    return News(text, weight=7, is_public=True)


@news.register
def _ended(event: calendar.GameEnded, view: View) -> News:
    level = [score.realm for score in view.scores if score.points == view.scores[0].points]
    armies = (f"{side(view, realm)} {view.realms[realm].points}" for realm in level)
    is_tied = len(level) > 1 and view.now.year == view.scenario.years
    details = (
        (_("The scores were level, so the armies' points decided: {armies}.", armies=", ".join(armies)),)
        if is_tied
        else ()
    )
    if event.winners == (view.viewer,):
        return News(_("The campaign is over, and you have won."), "", "good", 99, details=details)
    winners = all_of(side(view, winner) for winner in event.winners)
    headline = _("Victory goes to {winners}", winners=winners)
    return News(
        _("The campaign is over. Victory goes to {winners}.", winners=winners),
        "",
        "plain",
        99,
        headline,
        details=details,
    )
