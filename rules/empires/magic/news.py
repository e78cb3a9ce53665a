"""Spells, as the dispatch tells them."""

from rules.empires.magic import events
from rules.empires.magic.words import NAMES
from rules.empires.report import names
from rules.empires.report.names import place, side
from rules.empires.report.news import News, news
from rules.empires.texts import _, lazy
from rules.empires.view import View
from rules.kernel.languages import all_of

# All that the caster is told weighs the same, so that it stays together and in order.
_WEIGHT = 4
_SIGHTS = {
    "ruins": lazy("Your spell left {place} in ruins."),
    "standing": lazy("{place} still stands."),
    "slaughter": lazy("Your spell destroyed the troops that it caught at {place}."),
    "losses": lazy("Your spell took its toll of the troops at {place}."),
    "nothing": lazy("Your spell found nothing to work on at {place}."),
    "storm": lazy("The storm went on to strike {place}."),
    "siege ended": lazy("Your spell ended the siege of {place}."),
}
_HARM = {
    "blight": lazy("{realm} blighted your crops by sorcery."),
    "deluge": lazy("{realm} made the river flood at {place}, by sorcery."),
    "howling": lazy("A howling storm raised by {realm} struck {place}."),
    "blood": lazy("{realm} brought down a flood of blood on {place}."),
    "madness": lazy("{realm} cast a spell of madness on {place}."),
    "siegebreaker": lazy("{realm} cast the siegebreaker on {place}."),
    "mists": lazy("{realm} sent mists upon your camp at {place}, and you had to lift the siege."),
    "tornado": lazy("{realm} loosed a tornado on {place}."),
    "mire": lazy("{realm} turned {place} into a mire: no force can enter or leave it in months 1 and 2."),
}


@news.register
def _cast(event: events.SpellCast, view: View) -> News:
    spell = NAMES[event.spell]()
    if event.outcome == "fizzled":
        text = _("Your wizard was given “{spell}”, but had no target for it, and it fizzled.", spell=spell)
    elif event.outcome == "failed":
        text = _("Your wizard failed to cast “{spell}” on {place}.", spell=spell, place=place(view, event.hex))
    elif event.hex:
        text = _("Your wizard cast “{spell}” on {place}.", spell=spell, place=place(view, event.hex))
    else:
        text = _("Your wizard cast “{spell}”.", spell=spell)
    first = event.passed_over
    details = (_("The first roll gave “{spell}”, and was rolled again.", spell=NAMES[first]()),) if first else ()
    worked = event.outcome == "worked"
    return News(text, "", "good" if worked else "plain", _WEIGHT if worked else 1, details=details)


@news.register
def _suffered(event: events.SpellSuffered, view: View) -> News:
    return News(_HARM[event.spell](realm=side(view, event.caster), place=place(view, event.hex)), "", "bad", 6)


@news.register
def _witnessed(event: events.SpellWitnessed, view: View) -> News:
    return News(_SIGHTS[event.what](place=all_of(place(view, hex) for hex in event.hexes)), weight=_WEIGHT)


@news.register
def _forged(event: events.ItemForged, view: View) -> News:
    text = _("Your wizard now bears a new magic item worth {points}.", points=names.points(event.points))
    return News(text, "", "good", _WEIGHT)


@news.register
def _heroes(event: events.HeroesAnswered, view: View) -> News:
    text = _("Heroes answer: you may recruit {points} of characters for nothing.", points=names.points(event.points))
    return News(text, "", "good", _WEIGHT)


@news.register
def _bloomed(event: events.RuinsBloomed, view: View) -> News:
    places = all_of(place(view, hex) for hex in event.hexes)
    return News(_("Life has returned to {places}, under your banner.", places=places), "", "good", _WEIGHT)


@news.register
def _skies(event: events.SkiesCleared, view: View) -> News:
    return News(_("Neither bad weather nor storms will trouble you this year."), "", "good", _WEIGHT)


@news.register
def _emboldened(event: events.ForceEmboldened, view: View) -> News:
    return News(_("Filled with valour, it will fight at +10 all year."), event.force, "good")


@news.register
def _vision(event: events.VisionHad, view: View) -> News:
    where = place(view, event.hex)
    armies = [
        _(
            "{realm} at {place}: {strength} ({units}).",
            realm=side(view, realm),
            place=place(view, hex),
            strength=names.strength(intel),
            units=names.units_seen(intel.units),
        )
        for hex, realm in event.armies
        if (intel := view.knowledge.strength(hex, realm))
    ]
    if not armies:
        return News(_("The vision showed no foreign army in or around {place}.", place=where), weight=_WEIGHT)
    return News(_("The vision showed these armies around {place}.", place=where), weight=_WEIGHT, details=tuple(armies))
