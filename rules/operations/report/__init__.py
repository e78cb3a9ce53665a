"""The report: what happened, the map, what there is to decide, how things stand, and last the dice."""

import dataclasses
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.kernel.events import Event, Verdict
from rules.kernel.report import (
    Block,
    Chapter,
    Item,
    MapHere,
    News,
    Paragraph,
    Report,
    Section,
    Tone,
    bulletin,
    filled,
    listed,
    section,
    top_headline,
)
from rules.kernel.seats import PUBLIC
from rules.kernel.verdicts import verdict_item
from rules.operations import words
from rules.operations.events import (
    CardPlayed,
    FortressChanged,
    Fought,
    GameEnded,
    GameOpened,
    IncidentFired,
    OwnerChanged,
    TurnOpened,
)
from rules.operations.reasons import explain
from rules.operations.report import advice, briefing, holdings
from rules.operations.report.battles import laid_out
from rules.operations.report.story import chapters, story
from rules.operations.state import Outcome
from rules.operations.texts import _, lazy, say
from rules.operations.view import View, imagine

_CUT_SHORT = "fell_short", "met_enemy", "overstacked"  # some units may have gone some of the way
_ENDINGS = {
    "points": lazy("The last turn is played, and the points decide."),
    "sudden_death": lazy("A condition for sudden death is met."),
    "event": lazy("An event ends the game."),
    "resigned": lazy("A side has resigned."),
    "referee": lazy("The referee has ended the game."),
}


def report(view: View, events: Sequence[Event]) -> Report:
    halves = chapters(events)
    stories = [(chapter, story(view, chapter.events)) for chapter in halves]
    told = [news for _chapter, each in stories for news in each]
    is_first = any(isinstance(event, GameOpened) for event in events)
    verdicts = list(_verdicts(view, events)) if view.own else []
    sections = [
        section("", listed([_standing(view)])),
        section(_mission_title(view), briefing.mission(view) if is_first else ()),
        *(section(_heading(view, halves, chapter), listed(news.item for news in each)) for chapter, each in stories),
        section(_("Map"), [MapHere()]),
        *_own_sections(view),
        section(_("The forces"), listed(holdings.forces(view)) if view.state else ()),
        section(_("In force"), listed(holdings.in_force(view)) if not view.outcome else ()),
        section(_("Score"), [holdings.score(view), *holdings.prizes(view)]),
        section(_("Types of unit"), briefing.types(view) if is_first else ()),
        section(_("How your orders went"), listed(verdicts)),
        _dice(view, events),
    ]
    return Report(
        title=_title(view),
        sections=filled(sections),
        headline=_headline(view, top_headline(told)),
        gazette=_gazette(view, events),
        covers_gazette=True,
        is_routine=not (is_first or told or verdicts or view.outcome),
    )


def _title(view: View) -> str:
    """The service counts half-turns, and sets its number before this."""
    if view.outcome:
        return words.turn_name(view, view.turn)
    side = words.side_name(view, view.active)
    return _("{side}, game turn {turn}/{turns}", side=side, turn=view.turn, turns=view.world.frame.turns)


def _mission_title(view: View) -> str:
    name = say(view.world.frame.name)
    return _("Your mission: {scenario}", scenario=name) if name else _("Your mission")


def _headline(view: View, news: str) -> str:
    if view.outcome or not news:
        return _whose_move(view)
    return f"{_whose_move(view)}. {news}" if view.is_to_play else news


def notice(view: View, events: Sequence[Event]) -> Report | None:
    """Word of a resignation, or of what the referee changed."""
    ending = _ending(view, events)
    told = [*story(view, events), *ending]
    return bulletin(top_headline(ending) or _("The referee has changed the game"), (news.item for news in told))


def _own_sections(view: View) -> Iterator[Section]:
    if not (own := view.own):
        return
    if view.is_to_play:
        yield section(_("For you to decide"), listed(advice.advice(view, imagine(view))))
        yield section(_("Your cards"), listed(advice.hand(view, own)))
    yield section(_("Your forces"), listed(holdings.forces(view)))
    yield section(_("The enemy"), holdings.enemies(view))
    if view.is_to_play:
        yield section(_("Reinforcements"), listed(holdings.reinforcements(view, own)))
        yield section(_("Standing orders"), holdings.policies(view, own))


def _gazette(view: View, events: Sequence[Event]) -> tuple[Block, ...]:
    anyones = replace(view, viewer=PUBLIC, own=None, state=None)
    known = [event for event in events if _is_public(view, event)]
    told = [*(news for half in chapters(known) for news in story(anyones, half.events)), *_ending(anyones, known)]
    return (Paragraph(" ".join(f"{news.headline}." for news in told)),) if told else ()


def _is_public(view: View, event: Event) -> bool:
    if isinstance(event, IncidentFired):
        return not view.incidents[event.incident].private
    return isinstance(event, TurnOpened | OwnerChanged | FortressChanged | CardPlayed | GameEnded)


def _ending(view: View, events: Sequence[Event]) -> list[News]:
    is_told = view.outcome and any(isinstance(event, GameEnded) for event in events)
    return [News(_standing(view), 9, _whose_move(view))] if is_told else []


def _whose_move(view: View) -> str:
    if not view.outcome:
        return _("Your move") if view.is_to_play else _("{side} to play", side=words.side_name(view, view.active))
    if view.viewer in view.outcome.winners:
        return _("You have won")
    winners = [words.side_name(view, side) for side in view.outcome.winners]
    return _("{side} won", side=winners[0]) if winners else _("The game is a draw")


def _standing(view: View) -> Item:
    scores = ", ".join(f"{words.side_name(view, id)} {side.score}" for id, side in view.sides.items())
    text = _("Points: {scores}.", scores=scores)
    if view.outcome:
        return Item(f"{_ENDINGS[view.outcome.ending]()} {text}", _whose_move(view), tone=_tone(view, view.outcome))
    return Item(text, _whose_move(view))


def _tone(view: View, outcome: Outcome) -> Tone:
    if not view.own or not outcome.winners:
        return "plain"
    return "good" if view.viewer in outcome.winners else "bad"


def _heading(view: View, halves: Sequence[Chapter], chapter: Chapter) -> str:
    if chapter is halves[-1] and chapter.side and not view.outcome:
        return _("As your half-turn opens") if view.is_to_play else _("Since then")
    side = chapter.side or (view.world.enemy_of(halves[1].side) if len(halves) > 1 else view.active)
    return _("Your half-turn") if side == view.viewer else _("Half-turn: {side}", side=words.side_name(view, side))


def _verdicts(view: View, events: Sequence[Event]) -> Iterator[Item]:
    """A list of units made a line for each, and those that fared alike are put together again."""
    alike: dict[tuple[str, ...], list[Verdict]] = {}
    for verdict in (event for event in events if isinstance(event, Verdict)):
        unit = str(verdict.facts.get("unit", ""))
        pattern = verdict.order.replace(f" {unit}", " {units}", 1) if unit in verdict.order.split() else verdict.order
        alike.setdefault((pattern, verdict.reason, str({**verdict.facts, "unit": ""})), []).append(verdict)
    for first, *rest in alike.values():
        order = words.spelt(view, first.order)
        if rest and "unit" in first.facts:
            ids = [str(each.facts["unit"]) for each in (first, *rest)]
            order = order.replace(f" {ids[0]}", f" {','.join(ids)}", 1)
            first = replace(first, facts={**first.facts, "unit": " ".join(ids)})
        item = verdict_item(first, "" if first.reason == "policy_set" else explain(view.world, first), order)
        yield dataclasses.replace(item, badge=_("Cut short"), tone="warning") if first.reason in _CUT_SHORT else item


def _dice(view: View, events: Sequence[Event]) -> Section:
    reader = view.viewer if view.own else next(iter(view.sides))
    accounts = [event.account for event in events if isinstance(event, Fought) and event.side == reader]
    blocks = [block for account in accounts for block in listed(laid_out(view, account))]
    key = Paragraph(_("“2 7 for ≤4” is two dice that each hit on 4 or less: one hit."), "quiet")
    return section(_("The battles, round by round"), [key, *blocks] if blocks else ())
