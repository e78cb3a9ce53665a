"""The calendar: what is open, what comes next, and who has won."""

from collections.abc import Iterator

from rules.empires.events.calendar import GameEnded, TimePassed, YearEnded
from rules.empires.month import play_month
from rules.empires.report.names import date
from rules.empires.sight import survey
from rules.empires.state import Calendar, Score, State
from rules.empires.texts import _
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Sheets, Step


def step(state: State) -> Step:
    if state.winners is not None:
        return Step("the end", "end", _("The end"), (), winners=state.winners)
    return Step(f"year {state.now.year} month {state.now.month}", "month", date(state.now), tuple(state.realms))


def resolve(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    yield from play_month(state, sheets, dice)
    now = state.now
    if now.month < state.scenario.months:
        yield TimePassed(audience=EVERYONE, now=Calendar(turn=now.turn + 1, year=now.year, month=now.month + 1))
    else:
        yield from year_end(state)
        yield TimePassed(audience=EVERYONE, now=Calendar(turn=now.turn + 1, year=now.year + 1))
    yield from survey(state)


def year_end(state: State) -> Iterator[Event]:
    """The score is the worth of the settlements held. Army points settle a tie for the win, and stay secret."""
    worth = {realm: sum(state.lands[hex].feeds for hex in held) for realm, held in state.holdings().items()}
    scores = tuple(Score(realm, worth[realm]) for realm in sorted(worth, key=lambda realm: -worth[realm]))
    yield YearEnded(audience=EVERYONE, year=state.now.year, scores=scores)
    if state.now.year == state.scenario.years:
        standing = {realm.id: (worth[realm.id], realm.points) for realm in state.realms.values()}
        yield GameEnded(audience=EVERYONE, winners=tuple(r for r in standing if standing[r] == max(standing.values())))
