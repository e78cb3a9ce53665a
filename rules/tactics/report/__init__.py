"""The report: how things stand, what happened, the map, and then what there is to decide."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.kernel.events import Event, Verdict
from rules.kernel.report import (
    Block,
    Chapter,
    Item,
    Items,
    MapHere,
    News,
    Report,
    Tone,
    bulletin,
    filled,
    listed,
    section,
    top_headline,
)
from rules.kernel.verdicts import verdict_item
from rules.tactics import words
from rules.tactics.events.game import GameOpened, SideEliminated
from rules.tactics.reasons import explain
from rules.tactics.report import briefing, gazette, holdings
from rules.tactics.report.advice import advice
from rules.tactics.report.story import chapters, story
from rules.tactics.texts import _
from rules.tactics.view import View


def report(view: View, events: Sequence[Event]) -> Report:
    turns = chapters(view, events)
    stories = [(chapter, story(view, chapter.events)) for chapter in turns]
    told = [news for _chapter, each in stories for news in each]
    public = list(gazette.public_news(view, events))
    verdicts = [_verdict(event) for event in events if isinstance(event, Verdict) and view.viewer in view.sides]
    is_first = any(isinstance(event, GameOpened) for event in events)
    is_on_the_move = view.is_to_play and view.stage == "turn"
    has_played = any(chapter.side == view.viewer for chapter in turns[:-1])
    sections = [
        section("", _opening(view)),
        section(_("Your mission"), briefing.mission(view) if is_first else ()),
        *(
            section(_heading(view, chapter, chapter is turns[-1]), listed(news.item for news in each))
            for chapter, each in stories
        ),
        section(_("Map"), [MapHere()]),
        *(section(title, blocks) for title, blocks in briefing.set_up(view)),
        section(_("For you to decide"), listed(advice(view)) if is_on_the_move else ()),
        section(_("Your units"), holdings.army(view)),
        section(_enemy_heading(view), holdings.enemies(view)),
        section(_("What you can buy"), holdings.market(view) if is_on_the_move else ()),
        section(_("How your orders went"), listed(verdicts)),
        section(_("The sides"), holdings.standings(view)),
    ]
    scores = [gazette.scores(view, view.outcome)] if view.outcome and len(view.outcome.scores) > 1 else []
    is_eventful = is_first or has_played or verdicts or view.outcome or told or any(news.weight for news in public)
    if view.viewer in view.sides and view.sides[view.viewer].is_out:
        # Its player may follow the rest on the site, and is only written to when a side falls.
        is_eventful = view.outcome or any(isinstance(event, SideEliminated) for event in events)
    return Report(
        title=words.round_name(view),
        sections=filled(sections),
        headline=_headline(view, [*told, *public]),
        gazette=(*listed(news.item for news in public), *scores),
        is_routine=not is_eventful,
    )


def notice(view: View, events: Sequence[Event]) -> Report | None:
    """Word of a resignation, or of what the referee changed."""
    told = [*gazette.public_news(view, events), *story(view, events)]
    if not told:
        return None
    title = max(told, key=lambda news: news.weight).headline or _("The game has changed")
    return bulletin(title, (news.item for news in told))


def _whose_move(view: View) -> str:
    if view.outcome:
        return _("You have won") if view.viewer in view.outcome.winners else gazette.result(view, view.outcome)
    if view.viewer in view.sides and view.sides[view.viewer].is_out:
        return _("You are out of the game")
    if view.stage == "setup" and view.is_to_play:
        return _("Deploy your army") if view.rules.mode == "war" else _("Choose your general")
    if view.stage == "setup":
        return _("The sides are getting ready")
    return _("Your move") if view.is_to_play else _("{side} to play", side=words.side_name(view, view.active))


def _headline(view: View, told: Sequence[News]) -> str:
    top = "" if view.outcome else top_headline(told)
    return f"{_whose_move(view)}. {top}" if top else _whose_move(view)


def _opening(view: View) -> Iterator[Block]:
    if view.outcome:
        has_lost = view.viewer in view.sides and view.outcome.winners and view.viewer not in view.outcome.winners
        tone: Tone = "good" if view.viewer in view.outcome.winners else "bad" if has_lost else "plain"
        text = _("The game ended in round {round}. The map now shows everything.", round=max(1, view.round))
        yield Items((Item(text, title=_whose_move(view), tone=tone),))
    else:
        facts = list(holdings.situation(view)) if view.stage == "turn" else []
        yield Items((Item("\n".join(facts), title=_whose_move(view)),))


def _heading(view: View, chapter: Chapter, is_open: bool) -> str:
    if not chapter.side:
        return _("The set-up")
    if chapter.side != view.viewer:
        return _("{side}'s turn", side=words.side_name(view, chapter.side))
    return _("As your turn opens") if is_open and not view.outcome else _("Your last turn")


def _enemy_heading(view: View) -> str:
    return _("The enemy") if view.viewer in view.sides else _("The armies")


def _verdict(verdict: Verdict) -> Item:
    item = verdict_item(verdict, explain(verdict), words.written(verdict.order))
    return replace(item, tone="quiet", rule="") if verdict.reason == "no_target" else item
