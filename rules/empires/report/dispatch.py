"""The report, what matters first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.empires.counsellors import COUNSELS
from rules.empires.events.base import ForceFact
from rules.empires.events.calendar import CampaignCutShort, InitiativeRolled, YearEnded
from rules.empires.latecomers.events import RealmArrived
from rules.empires.overrides.events import TerrainChanged
from rules.empires.overrides.words import decree, is_decreed
from rules.empires.report import holdings
from rules.empires.report.decisions import decisions
from rules.empires.report.names import date, piece, place, side, written
from rules.empires.report.news import News, news
from rules.empires.report.reasons import reason
from rules.empires.report.rolls import named
from rules.empires.texts import _, lazy, plural
from rules.empires.view import View
from rules.kernel import verdicts
from rules.kernel.events import Event, Throw, Verdict
from rules.kernel.languages import all_of
from rules.kernel.report import (
    Block,
    Item,
    MapHere,
    Paragraph,
    Report,
    Tone,
    filled,
    listed,
    section,
)

_TONES: tuple[Tone, ...] = ("bad", "warning", "good", "plain", "quiet")
_WHY = {"standing": lazy("A standing order."), "home": lazy("On its own account, under its HOME policy.")}
_RIVALS_NAMED = 12
_HEX_NUMBER = re.compile(r" \(\d{4}\)")


def report(view: View, events: Sequence[Event]) -> Report:
    arrives = any(isinstance(event, RealmArrived) and event.realm == view.viewer for event in events)
    is_first, is_last = view.now.turn == 1 or arrives, view.winners is not None
    decreed = [event for event in events if is_decreed(event)]
    events = [event for event in events if not is_decreed(event)] if decreed else events
    told = [] if view.now.turn == 1 else [item for event in events if (item := news(event, view))]
    told += [News(decree(event, view), is_public=True) for event in decreed if isinstance(event, TerrainChanged)]
    decrees = (decree(event, view) for event in decreed if not isinstance(event, TerrainChanged))
    pressing = [item for counsel in COUNSELS for item in counsel.decisions(view, events)]
    pressing += decisions(view, events, {word for item in pressing for word in item.suggestion.split()[1:2]})
    sections = [
        section(_("Your realm"), _welcome(view)) if is_first else section(_("What happened"), _story(view, told)),
        *(() if is_last else (own for counsel in COUNSELS for own in counsel.urgent(view, events))),
        section(_("For you to decide"), () if is_last else listed(pressing)),
        section(_("What the referee changed"), listed([Item(text) for text in decrees if text])),
        section(_("How your orders went"), () if is_first else _verdicts(view, events)),
        section(_("Your forces"), holdings.forces(view)),
        section(_("Your lands"), holdings.lands(view)),
        *(own for counsel in COUNSELS for own in counsel.sections(view, events)),
        section(_("Every army, now that the fog has lifted"), holdings.armies(view))
        if is_last
        else section(_("Sightings"), holdings.sightings(view)),
        section(_("Map"), [MapHere()]),
    ]
    gazette = listed(_public_item(item) for item in told if item.is_public)
    if any(isinstance(event, YearEnded | CampaignCutShort) for event in events):
        gazette += (holdings.standings(view),)
    return Report(
        title=_("The end") if is_last else date(view.now),
        sections=filled(sections),
        headline=_("Your realm awaits its first orders") if is_first else _headline(view, told),
        gazette=gazette,
    )


def _item(*thread: News) -> Item:
    return Item(
        _located_once(" ".join(item.text for item in thread)),
        title=next((item.title for item in thread if item.title), ""),
        tone=max(thread, key=lambda item: item.weight).tone,
        details=tuple(detail for item in thread for detail in item.details),
    )


_public_item = lru_cache(maxsize=1024)(_item)  # the same for every reader of a language


def _headline(view: View, told: Sequence[News]) -> str:
    if hexes := [battle.hex for battle in view.war.battles if battle.side_of(view.viewer) is not None]:
        return _("To battle at {places}", places=all_of(place(view, hex) for hex in hexes))
    top = max(told, key=lambda item: item.weight, default=None)
    if top and top.weight:
        return top.headline or top.text.partition(". ")[0].rstrip(".")
    return _("Battles are being fought elsewhere") if view.war.battles else _("All is quiet")


def _welcome(view: View) -> Iterator[Block]:
    if view.viewer not in view.banners or not view.banners[view.viewer].capital:
        return
    yield Paragraph(
        plural(
            "You rule from {capital}. Whoever holds the richest lands after {n} year wins.",
            "You rule from {capital}. Whoever holds the richest lands after {n} years wins.",
            view.scenario.years,
            capital=place(view, view.banners[view.viewer].capital),
        )
        + " "
        + _("A village or fortress scores 1, a city 2 and a capital 4.")
    )
    yield Paragraph(
        _(
            "Each month a force can scout one neighbouring hex, which claims it if it is free, and march into it. "
            "Your settlements feed your forces. Anywhere else, a force eats one of its provisions each month."
        )
    )
    rivals = [
        f"{side(view, realm)} ({banner.capital})" for realm, banner in view.banners.items() if realm != view.viewer
    ]
    if len(rivals) <= _RIVALS_NAMED:
        yield Paragraph(
            plural(
                "Your rival, and its capital: {rivals}.",
                "Your rivals, and their capitals: {rivals}.",
                len(rivals),
                rivals=all_of(rivals),
            )
        )
    else:
        yield Paragraph(_("You have {n} rivals.", n=len(rivals)))


def _story(view: View, told: Sequence[News]) -> Iterator[Block]:
    """The realm's news, heaviest first; then each force's month in the order it happened."""
    threads: list[list[News]] = []
    latest: dict[str, list[News]] = {}
    for item in (item for item in told if not item.force and not item.is_public):
        if item.title or not item.about or item.about not in latest:  # a title begins a new story
            threads.append([])
            latest[item.about] = threads[-1]
        latest[item.about].append(item)
    items = [_item(*thread) for thread in sorted(threads, key=lambda thread: -max(n.weight for n in thread))]
    stories: dict[str, list[News]] = {}
    for item in told:
        if item.force:
            stories.setdefault(item.force, []).append(item)
    for id in sorted(stories, key=lambda id: int(id[1:])):
        title = piece(view.realm.forces[id]) if id in view.realm.forces else id
        tone = min((item.tone for item in stories[id]), key=_TONES.index)
        items.append(Item(_located_once(" ".join(item.text for item in stories[id])), title=title, tone=tone))
    yield from listed(items) or [Paragraph(_("Your forces kept to their quarters, and nothing stirred."))]


def _located_once(story: str) -> str:
    """A place needs its hex number the first time only."""
    for number in dict.fromkeys(_HEX_NUMBER.findall(story)):
        before, _number, after = story.partition(number)
        story = before + number + after.replace(number, "")
    return story


def _verdicts(view: View, events: Sequence[Event]) -> Iterator[Block]:
    verdicts = [verdict_item(view, event) for event in events if isinstance(event, Verdict)]
    yield from listed([*verdicts, *_unbidden(view, events)])
    for event in events:
        if isinstance(event, InitiativeRolled) and view.viewer in event.order:
            if len(event.order) <= _RIVALS_NAMED:
                order = ", ".join(view.banners[realm].seat for realm in event.order)
                yield Paragraph(_("The realms acted in this order: {order}.", order=order), "quiet")
            else:
                rank = event.order.index(view.viewer) + 1
                yield Paragraph(
                    _("Your place in the order of play was {rank} of {n}.", rank=rank, n=len(event.order)), "quiet"
                )


def verdict_item(view: View, verdict: Verdict) -> Item:
    why = _WHY.get(str(verdict.facts.get("why")))
    text = "" if verdict.reason == "noted" else reason(view, verdict.reason, verdict.facts)
    item = verdicts.verdict_item(verdict, text, written(verdict.order, view))
    return replace(
        item,
        tone="quiet" if verdict.reason == "other-spell" else "bad" if verdict.outcome == "skipped" else item.tone,
        details=(why(),) if why else (),
        rolls=named(verdict.rolls),
        rule="" if verdict.reason == "noted" else verdict.rule,
    )


def _unbidden(view: View, events: Sequence[Event]) -> Iterator[Item]:
    """The dice that no order called for, gathered by force or by place."""
    throws: dict[str, list[Throw]] = {}
    for event in events:
        if event.rolls and not isinstance(event, Verdict):
            hex = getattr(event, "hex", "")
            subject = event.force if isinstance(event, ForceFact) else hex and place(view, hex)
            throws.setdefault(subject, []).extend(event.rolls)
    for subject, rolls in throws.items():
        text = _("Other dice for {force}", force=subject) if subject else _("Other dice")
        yield Item(text, tone="quiet", rolls=named(tuple(rolls)), rule=rolls[0].rule)
