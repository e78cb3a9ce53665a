"""The report: how things stand, what happened, the map, and then what there is to decide."""

from collections.abc import Iterator, Sequence

from rules.kernel.events import Event, Verdict
from rules.kernel.languages import all_of
from rules.kernel.report import (
    Block,
    Chapter,
    Item,
    Items,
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
from rules.kernel.verdicts import verdict_item
from rules.skirmish import words
from rules.skirmish.events import BattleOpened, ContactGone, GameOpened, TroopMustered, TurnOpened
from rules.skirmish.reasons import explain
from rules.skirmish.report import briefing, gazette, holdings
from rules.skirmish.report.advice import advice
from rules.skirmish.report.story import chapters, story
from rules.skirmish.texts import _
from rules.skirmish.view import View

# The story and the list of units tell of these.
_AS_ORDERED = ("moved", "fired", "fought", "loaded", "unloaded", "withdrew", "bought", "placed", "refilled")


def report(view: View, events: Sequence[Event]) -> Report:
    is_side, turns = view.viewer in view.sides, chapters(view, events)
    stories = [(chapter, story(view, chapter.events)) for chapter in turns]
    told = [news for _chapter, each in stories for news in each]
    public = list(gazette.public_news(view, events))
    verdicts = [event for event in events if isinstance(event, Verdict) and is_side]
    is_first = any(isinstance(event, GameOpened) for event in events)
    is_new_table = any(isinstance(event, BattleOpened) for event in events)
    is_fighting = is_side and view.stage == "turn"
    sections = (
        section("", _opening(view, events)),
        section(_("Your mission"), briefing.mission(view) if is_first and is_side else ()),
        *(section(_heading(view, chapter, chapter is turns[-1]), _told(each)) for chapter, each in stories),
        section(_("Orders that did not go as written"), listed(_mishaps(verdicts, events))),
        section(_("Map"), [MapHere()]),
        section(_("Choose your force"), briefing.set_up(view) if is_side and view.stage == "setup" else ()),
        section(_("For you to decide"), listed(advice(view)) if is_fighting and view.is_to_play else ()),
        section(_("Your units"), holdings.army(view, view.units.values())),
        section(_("The enemy"), holdings.enemies(view) if is_fighting else ()),
        section(_("Objectives"), holdings.objectives(view) if is_fighting else ()),
        section(_("The ground"), briefing.ground(view) if is_new_table else ()),
        *(() if is_fighting else _armies(view)),
    )
    return Report(
        title=words.round_name(view),
        sections=filled(sections),
        headline=_headline(view, [*told, *_change_of_sky(view, events), *public]),
        gazette=(*listed(news.item for news in public), *gazette.scores(view, events)),
        is_routine=not (is_first or verdicts or told or public),
    )


def notice(view: View, events: Sequence[Event]) -> Report | None:
    """Word of a resignation, or of what the referee changed."""
    told = [*gazette.public_news(view, events), *story(view, events)]
    return bulletin(top_headline(told) or _("The game has changed"), (news.item for news in told))


def _whose_move(view: View) -> str:
    if view.outcome:
        return _("You have won") if view.viewer in view.outcome.winners else gazette.result(view, view.outcome)
    if view.stage == "setup":
        return _("Choose your force") if view.is_to_play else _("The sides are getting ready")
    return _("Your move") if view.is_to_play else _("{side} to play", side=view.sides[view.active].name)


def _headline(view: View, told: Sequence[News]) -> str:
    top = "" if view.outcome else top_headline(told)
    return f"{_whose_move(view)}. {top}" if top else _whose_move(view)


def _change_of_sky(view: View, events: Sequence[Event]) -> Iterator[News]:
    is_new_round = any(isinstance(event, TurnOpened) and event.side == view.first for event in events)
    if is_new_round and view.round > 1 and view.sky != view.forecast(view.round - 1):
        yield News(Item(), 1, words.sky_name(view.sky))


def _opening(view: View, events: Sequence[Event]) -> Iterator[Block]:
    if not view.outcome:
        situation = Item("\n".join(holdings.situation(view)), title=_whose_move(view))
        yield Items((*gazette.battles_ended(view, events), situation))
        return
    winners = view.outcome.winners
    tone: Tone = "good" if view.viewer in winners else "bad" if winners and view.viewer in view.sides else "plain"
    yield Items((Item(_("The game is over, and the map now shows everything."), title=_whose_move(view), tone=tone),))


def _heading(view: View, chapter: Chapter, is_open: bool) -> str:
    if chapter.side not in view.sides:
        is_muster = any(isinstance(event, TroopMustered) for event in chapter.events)
        return _("The last turn") if chapter.side else _("After the battle") if is_muster else _("The set-up")
    if chapter.side != view.viewer:
        if is_open and not view.outcome:
            return _("As {side}'s turn opens", side=view.sides[chapter.side].name)
        return _("{side}'s turn", side=view.sides[chapter.side].name)
    return _("As your turn opens") if is_open and not view.outcome else _("Your last turn")


def _told(news: Sequence[News]) -> Iterator[Block]:
    yield from listed(each.item for each in news)
    if any("†" in line for each in news for line in each.item.details):
        yield Paragraph(_("† marks a roll that killed."), "quiet")


def _mishaps(verdicts: Sequence[Verdict], events: Sequence[Event]) -> Iterator[Item]:
    """A line that is repeated, and fails alike, is told once. One whose target had fallen is no mishap."""
    killed = {event.label for event in events if isinstance(event, ContactGone) and event.fate == "killed"}

    def is_idle(verdict: Verdict) -> bool:
        return verdict.reason == "no_target" or (verdict.reason == "not_in_sight" and verdict.facts["target"] in killed)

    odd = (each for each in verdicts if each.reason not in _AS_ORDERED and not is_idle(each))
    yield from dict.fromkeys(verdict_item(each, explain(each), words.spelt(each.order)) for each in odd)
    if idle := dict.fromkeys(str(each.facts["unit"]) for each in verdicts if is_idle(each)):
        yield Item(_("Ran out of targets, or had none: {units}.", units=all_of(idle)), tone="quiet")


def _armies(view: View) -> Iterator[Section]:
    for side, units in view.armies.items():
        if side != view.viewer:
            yield section(view.sides[side].name, holdings.army(view, units.values()))
