"""Plots, as their senders and victims hear of them."""

from rules.empires.espionage import events
from rules.empires.report import names
from rules.empires.report.names import place, side
from rules.empires.report.news import News, news
from rules.empires.report.reasons import reason
from rules.empires.texts import _, lazy, plural
from rules.empires.view import View
from rules.kernel.languages import all_of

_CAUGHT = {
    "AGENT": lazy("Your agent at {place} caught a rival agent, sent by {realm}."),
    "SPY": lazy("Your agent at {place} caught a spy, sent by {realm}."),
    "ASSASSIN": lazy("Your agent at {place} caught an assassin, sent by {realm}."),
    "SABOTEUR": lazy("Your agent at {place} caught a saboteur, sent by {realm}."),
}
# With each its weight as news.
_SUFFERED = {
    "assassin killed": (lazy("An assassin was found and killed at {place}."), 3),
    "murder": (lazy("An assassin struck at {place}, and got away."), 5),
    "guard doubled": (lazy("An assassin was cut down in the palace at {place}, and the guard has been doubled."), 4),
    "ruler grazed": (lazy("An assassin grazed your ruler at {place}, and rumour says he is dead."), 6),
    "ruler wounded": (lazy("An assassin gravely wounded your ruler at {place}."), 7),
    "ruler slain": (lazy("Your ruler has been assassinated at {place}."), 9),
    "saboteur killed": (lazy("A saboteur was found and put to death at {place}."), 3),
    "barracks": (lazy("A saboteur blew up a barracks at {place}."), 4),
    "stores": (lazy("A saboteur destroyed all the food at {place}."), 4),
    "ship": (lazy("A saboteur fired a ship's magazine at {place}."), 4),
    "delay": (lazy("A saboteur threw {place} into confusion."), 4),
    "explosion": (lazy("A saboteur set off a huge explosion at {place}."), 7),
}
_HOLDS = {
    "ruler grazed": lazy("In month 1, each of your forces needs 4 or more on 1D6 to move."),
    "ruler wounded": lazy("None of your forces can move in month 1."),
    "ruler slain": lazy("None of your forces can move in month 1, and in month 2 each needs 4 or more on 1D6."),
    "delay": lazy("No force there can move in month 1."),
}


@news.register
def _foiled(event: events.PlotFoiled, view: View) -> News:
    where = place(view, event.hex)
    if event.sender:
        return News(_CAUGHT[event.kind](place=where, realm=side(view, event.sender)), tone="good", weight=5)
    return News(_("Your spy's warning foiled a plot against you at {place}.", place=where), tone="good", weight=4)


@news.register
def _suffered(event: events.PlotSuffered, view: View) -> News:
    told, weight = _SUFFERED[event.what]
    story = [told(place=place(view, event.hex))]
    if event.hexes:
        places = all_of(place(view, hex) for hex in event.hexes)
        story.append(
            plural(
                "The fortress of {places} has declared its independence.",
                "The fortresses of {places} have declared their independence.",
                len(event.hexes),
                places=places,
            )
        )
    if event.what in _HOLDS:
        story.append(_HOLDS[event.what]())
    return News(" ".join(story), "", "bad" if weight > 3 else "warning", weight, story[0].rstrip("."))


@news.register
def _struck(event: events.BlowStruck, view: View) -> News:
    return News(reason(view, event.reason, {"hex": event.hex}), tone="good", weight=5)


@news.register
def _sent(event: events.SpySent, view: View) -> News:
    return News(_("Your agent followed the trail, and slipped a spy into {place}.", place=place(view, event.hex)))


@news.register
def _reported(event: events.SpyReported, view: View) -> News:
    where = place(view, event.hex)
    headline = _("Your spy reports from {place}", place=where)
    if not event.intel:
        return News(_("Your spy found no rival's force at {place}.", place=where), weight=2, headline=headline)
    counts = (
        _(
            "Your spy at {place} counted {strength} under the banner of {realm}.",
            place=where,
            strength=names.strength(intel),
            realm=side(view, intel.owner),
        )
        for intel in event.intel
    )
    details = tuple(names.units_seen(intel.units) for intel in event.intel if intel.units)
    return News(" ".join(counts), "", "good", 3, headline, details=details)


@news.register
def _first_move(event: events.FirstMoveLearnt, view: View) -> News:
    realm, where = side(view, event.owner), place(view, event.hex)
    if not event.to:
        text = _(
            "Your spy says that {realm} left its largest force at {place} without marching orders.",
            realm=realm,
            place=where,
        )
    else:
        text = _(
            "Your spy says that {realm} ordered its largest force at {place} to march on {goal}.",
            realm=realm,
            place=where,
            goal=place(view, event.to),
        )
    return News(text, weight=2)


@news.register
def _murdered(event: events.CharacterMurdered, view: View) -> News:
    text = _("An assassin killed {character}.", character=names.character(event.unit))
    return News(text, event.force, "bad", 6, _("An assassin has struck {force}", force=event.force))


@news.register
def _fleet(event: events.FleetSabotaged, view: View) -> News | None:
    story = []
    if event.sunk:
        story.append(_("Fleet {fleet} lost {ships} to sabotage.", fleet=event.fleet, ships=names.ships(event.sunk)))
    if event.fled_to:
        story.append(_("Fleet {fleet} took refuge at {place}.", fleet=event.fleet, place=place(view, event.fled_to)))
    return News(" ".join(story), "", "bad", 3) if story else None
