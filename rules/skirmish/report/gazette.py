"""The public news, the same for every reader."""

from collections.abc import Iterator, Sequence

from rules.kernel.events import Event
from rules.kernel.report import Block, Grid, Item, News, Tone
from rules.skirmish import events as e
from rules.skirmish.state import BattleResult, Outcome
from rules.skirmish.texts import _, lazy
from rules.skirmish.view import View

_ENDINGS = {
    "rout": (lazy("It ended in a rout, in round {round}."), "skirmish.victory.rout"),
    "limit": (lazy("It was scored after round {round}."), "skirmish.victory.points"),
    "resigned": (lazy("It ended with a resignation."), ""),
    "referee": (lazy("The referee ended it."), ""),
}


def public_news(view: View, events: Sequence[Event]) -> Iterator[News]:
    for event in events:
        match event:
            case e.StartDecided():
                rolls = (f"{view.sides[side].name} {' '.join(map(str, faces))}" for side, faces in event.faces.items())
                details = (_("Rolled {faces}", faces=" · ".join(rolls)),) if event.faces else ()
                yield News(Item(_("{side} plays first.", side=view.sides[event.first].name), details=details))
            case e.BattleEnded():
                text, rule = _ENDINGS[event.result.ending]
                title = _battle(view, event.battle, event.result)
                yield News(Item(text(round=event.result.rounds), title=title, rule=rule), 8, title)
            case e.GameEnded() if view.rules.mode == "campaign":
                yield News(Item(title=result(view, event.outcome), rule="skirmish.campaign.battles"))


def battles_ended(view: View, events: Sequence[Event]) -> Iterator[Item]:
    """For the top of a report that goes on to the next."""
    for event in events:
        if isinstance(event, e.BattleEnded):
            winner, is_side = event.result.winner, view.viewer in view.sides
            tone: Tone = "good" if winner == view.viewer else "bad" if winner and is_side else "plain"
            yield Item(title=_battle(view, event.battle, event.result), tone=tone)


def _battle(view: View, number: int, result: BattleResult) -> str:
    winner = view.sides[result.winner].name if result.winner else ""
    if view.rules.mode == "campaign":
        return _("{side} wins battle {n}", side=winner, n=number) if winner else _("Battle {n} is a draw", n=number)
    return _("{side} wins the battle", side=winner) if winner else _("The battle is a draw")


def result(view: View, outcome: Outcome) -> str:
    return _("{side} wins", side=view.sides[outcome.winners[0]].name) if outcome.winners else _("The game is a draw")


def scores(view: View, events: Sequence[Event]) -> Iterator[Block]:
    names = [side.name for side in view.sides.values()]
    for event in events:
        if isinstance(event, e.BattleEnded) and event.result.rounds:
            tallies = [event.result.tallies[side] for side in view.sides]
            rows: tuple[tuple[str | int, ...], ...] = (
                (_("Enemies killed"), *(tally.kills for tally in tallies)),
                (_("Enemy leader"), *(tally.leader for tally in tallies)),
                (_("Objectives"), *(tally.objectives for tally in tallies)),
                (_("Score"), *(tally.score for tally in tallies)),
            )
            yield Grid((_("Points"), *names), rows)
            if view.rules.mode == "campaign":
                yield _standings(view, view.results[: event.battle])


def _standings(view: View, results: Sequence[BattleResult]) -> Grid:
    rows = (
        (side.name, sum(each.winner == id for each in results), sum(each.tallies[id].score for each in results))
        for id, side in view.sides.items()
    )
    return Grid((_("Side"), _("Battles won"), _("Total score")), tuple(rows))
