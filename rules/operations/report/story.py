"""What happened, a half-turn at a time. The public's story, which has fewer events, is the gazette."""

from collections.abc import Iterable, Iterator, Sequence

from rules.kernel.events import Event
from rules.kernel.languages import Phrase, all_of
from rules.kernel.report import Chapter, Item, News, Tone, in_chapters
from rules.kernel.seats import SeatId
from rules.operations import effect_words, words
from rules.operations import events as e
from rules.operations.overrides.words import decree
from rules.operations.report.battles import battle, is_idle
from rules.operations.report.units import unit_news
from rules.operations.texts import _, lazy, say
from rules.operations.view import View

_FORTRESSES: dict[str, Phrase] = {
    "relieved": lazy("The siege of {region} is lifted"),
    "surrendered": lazy("The fortress of {region} surrenders"),
    "stormed": lazy("The fortress of {region} is stormed"),
    "empty": lazy("The fortress of {region} is occupied"),
    "referee": lazy("The fortress of {region} is handed over"),
}
_SIEGE_CAUSES: dict[str, Phrase] = {
    "fatigue": lazy("earlier rolls"),
    "artillery": lazy("artillery"),
    "effect": lazy("card or event"),
    "leader": lazy("leader"),
    "sea": lazy("supply by sea"),
}


def chapters(events: Sequence[Event]) -> list[Chapter]:
    """The first, which was already open, has no side."""
    return in_chapters(events, "", lambda event: event.side if isinstance(event, e.TurnOpened) else None)


def story(view: View, events: Sequence[Event]) -> list[News]:
    told = [news for event in events for news in _told(view, event)]
    return [*_gains(view, events), *told, *unit_news(view, events)]


def _told(view: View, event: Event) -> Iterator[News]:
    is_for_viewer = isinstance(event, e.OfSide) and event.side == (view.viewer if view.own else next(iter(view.sides)))
    match event:
        case _ if decreed := decree(view, event):
            yield News(Item(decreed, tone="warning"))
        case e.Fought() if is_for_viewer and not is_idle(event.account):
            yield battle(view, event.account)
        case e.SiegeRolled() if is_for_viewer:
            yield _siege(view, event)
        case e.FortressChanged():
            text = _FORTRESSES[event.cause](region=words.region_name(view, event.region))
            holder = _("Its holder: {side}.", side=words.side_name(view, event.holder))
            yield News(Item(holder, text, tone=_tone(view, event.holder)), 7, text)
        case e.CardPlayed():
            yield _card(view, event)
        case e.IncidentFired() if incident := view.incidents.get(event.incident):
            told = [say(incident.text), effect_words.effects(view, incident.effects, incident.side)]
            title = _("Event: {name}", name=say(incident.name))
            yield News(Item(" ".join(filter(None, told)), title, tone="warning"), 4, say(incident.name))
        case e.ChoiceMade(by_silence=True) if view.own and (incident := view.incidents.get(event.incident)):
            text = _("With no answer from you, the first option was taken: {name}.", name=say(incident.options[0].name))
            yield News(Item(text, say(incident.name), rule="operations.events.choice"))
        case e.CardDiscarded(cause="excess") if view.own:
            text = _("Your hand was full: {card} is discarded.", card=words.card_name(view, event.card))
            yield News(Item(text, tone="quiet"))


def _tone(view: View, gainer: SeatId) -> Tone:
    return "plain" if not view.own else "good" if gainer == view.viewer else "bad"


def _card(view: View, event: e.CardPlayed) -> News:
    card = view.world.cards[event.card]
    names = {"side": words.side_name(view, event.side), "card": say(card.name)}
    title = _("{side} played {card}", **names)
    text = effect_words.effects(view, card.effects, event.side, event.region, is_battle=card.phase == "battle")
    return News(Item(text or say(card.text), title), 2, title)


def _siege(view: View, event: e.SiegeRolled) -> News:
    """The besieger is not shown the modifiers from inside, so no total is given."""
    region = words.region_name(view, event.region)
    parts = [f"{_SIEGE_CAUSES[cause]()} {words.signed(n)}" for cause, n in event.modifiers.items() if n]
    text = _(
        "Surrender roll: {roll}, against level {level}.",
        roll=", ".join([str(event.die), *parts]),
        level=view.world.regions[event.region].fortress,
    )
    text += "" if event.surrenders else " " + _("The fortress holds out.")
    title = _("Siege of {region}", region=region)
    return News(Item(text, title, rule="operations.siege.surrender"), 2, title)


def _gains(view: View, events: Iterable[Event]) -> Iterator[News]:
    """Net of any that were lost again. A region whose fortress holds out is not yet taken."""
    before: dict[str, SeatId] = {}
    after: dict[str, SeatId] = {}
    for event in events:
        if isinstance(event, e.OwnerChanged):
            before.setdefault(event.region, event.before)
            after[event.region] = event.owner
    for side in view.sides:
        entered = [id for id, owner in after.items() if owner == side != before[id]]
        besieged = [id for id in entered if id in view.fortresses and view.fortresses[id].holder != side]
        if taken := [id for id in entered if id not in besieged]:
            names = {
                "side": words.side_name(view, side),
                "regions": all_of(words.region_name(view, id) for id in taken),
            }
            text = _("{side} took {regions}", **names)
            is_prize = any(view.world.regions[id].points and id not in view.fortresses for id in taken)
            yield News(Item(title=text, tone=_tone(view, side)), 6 if is_prize else 3, text)
        for id in besieged:
            text = _(
                "{side} laid siege to {region}", side=words.side_name(view, side), region=words.region_name(view, id)
            )
            yield News(Item(title=text, tone=_tone(view, side)), 4, text)
