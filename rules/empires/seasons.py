"""The calendar: what is open, and what comes next."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from rules.empires.diplomacy.deadline import close_deadline, envoys, open_deadline
from rules.empires.economy.deployment import deployment
from rules.empires.economy.midwinter import midwinter
from rules.empires.espionage.plots import espionage
from rules.empires.events.calendar import GameEnded, GarrisonsStoodDown, TimePassed, YearEnded
from rules.empires.events.options import OptionsTookEffect
from rules.empires.founding.stages import deploy, muster
from rules.empires.magic.casting import equinox
from rules.empires.month.phases import play_month, resume_month
from rules.empires.orders import initiative, standing_orders
from rules.empires.report.names import date
from rules.empires.sight import survey
from rules.empires.state import Calendar, Score, Stage, State
from rules.empires.texts import _, lazy
from rules.empires.war.fields import clear_fields
from rules.empires.winter.autumn import first_deadline
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Sheets, Step, Window
from rules.kernel.seats import SeatId

Phase = Callable[[State, Sheets, Dice], Iterator[Event]]

PHASES: dict[Stage, tuple[Phase, ...]] = {
    "muster": (muster,),
    "deployment": (deploy,),
    "month": (play_month,),
    "battles": (resume_month,),
    "autumn": (equinox, first_deadline),
    "midwinter": (envoys, midwinter),
    "spring": (deployment, espionage, equinox),
}
STEP_NAMES = {
    "muster": lazy("when armies are raised"),
    "deployment": lazy("when they are first deployed"),
    "month": lazy("in the months of the campaign season"),
    "battles": lazy("while battles are being played"),
    "autumn": lazy("in early winter"),
    "midwinter": lazy("at midwinter"),
    "spring": lazy("in late winter"),
}
_NEXT: dict[Stage, Stage] = {
    "muster": "deployment",
    "deployment": "month",
    "autumn": "midwinter",
    "midwinter": "spring",
}


def step(state: State) -> Step:
    now = state.now
    if state.winners is not None:
        return Step("the end", "end", _("The end"), (), winners=state.winners)
    if now.stage == "battles":
        return Step(
            f"year {now.year} month {now.month} battles",
            now.stage,
            date(now),
            tuple(dict.fromkeys(seat for battle in state.war.battles for seat in battle.awaits)),
            window=Window(state.scenario.battle_days, state.scenario.club_nights),
            needs_referee=any(battle.needs_referee for battle in state.war.battles),
        )
    name = f"year {now.year} month {now.month}" if now.stage == "month" else f"year {now.year} {now.stage}"
    return Step(name, now.stage, date(now), tuple(realm for realm in state.realms if not state.banners[realm].is_out))


def resolve(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    is_window = state.now.stage == "battles"
    if not is_window:
        yield initiative(state, dice)
    yield from standing_orders(state, sheets)
    if not is_window:
        yield from open_deadline(state, sheets, dice)
    for phase in PHASES[state.now.stage]:
        yield from phase(state, sheets, dice)
    if state.war.battles:
        yield TimePassed(audience=EVERYONE, now=replace(state.now, turn=state.now.turn + 1, stage="battles"))
    else:
        yield from _close(state, dice)
    if state.next_scenario:
        yield OptionsTookEffect()
    yield from survey(state)


def _close(state: State, dice: Dice) -> Iterator[Event]:
    yield from close_deadline(state, dice)
    yield from clear_fields(state, dice)
    if state.now.stage in ("month", "battles") and state.now.month == state.scenario.months:
        yield from year_end(state)
    yield TimePassed(audience=EVERYONE, now=_after(state.now, state.scenario.months))


def _after(now: Calendar, months: int) -> Calendar:
    later = replace(now, turn=now.turn + 1, deadline=now.deadline + 1)
    if now.stage in _NEXT:
        return replace(later, stage=_NEXT[now.stage])
    if now.stage == "spring":
        return replace(later, year=now.year + 1, month=1, stage="month")
    return replace(later, month=now.month + 1, stage="month") if now.month < months else replace(later, stage="autumn")


def year_end(state: State) -> Iterator[Event]:
    yield YearEnded(audience=EVERYONE, year=state.now.year, scores=scores(state))
    if state.scenario.variant != "grush":
        yield GarrisonsStoodDown()
    if state.now.year == state.scenario.years:
        yield GameEnded(audience=EVERYONE, winners=leaders(state))


def scores(state: State) -> tuple[Score, ...]:
    """The worth of the settlements held, best first."""
    worth = {realm: sum(state.lands[hex].feeds for hex in held) for realm, held in state.holdings().items()}
    return tuple(Score(realm, worth[realm]) for realm in sorted(worth, key=lambda realm: -worth[realm]))


def leaders(state: State) -> tuple[SeatId, ...]:
    """By the last scores. Army points settle a tie for the win, and stay secret."""
    worth = {score.realm: score.points for score in state.scores}
    standing = {realm.id: (worth[realm.id], realm.points) for realm in state.realms.values()}
    return tuple(realm for realm in standing if standing[realm] == max(standing.values()))
