"""What there is, what happens, and who knows it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct, field

from rules.kernel.dice import D3, Dice
from rules.kernel.events import EVERYONE, Event, Verdict
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import REFEREE, SeatId

PASSES = ("NORTH", "MIDDLE", "SOUTH")
FIGHT = "passes.fight"


class Scenario(Struct, frozen=True, forbid_unknown_fields=True):
    weeks: Annotated[int, Meta(ge=1, le=20)] = 3
    companies: Annotated[int, Meta(ge=1, le=100)] = 20


class State(Struct):
    scenario: Scenario = field(default_factory=Scenario)
    week: int = 1
    names: dict[SeatId, str] = {}
    reserves: dict[SeatId, int] = {}  # secret
    scores: dict[SeatId, int] = {}
    holders: dict[str, SeatId] = {}  # of each pass, since last week


class Mustered(Event, frozen=True, kw_only=True, tag="passes.mustered"):
    scenario: Scenario
    names: dict[SeatId, str]

    def apply(self, state: State) -> None:
        state.scenario, state.names = self.scenario, dict(self.names)
        state.reserves = dict.fromkeys(self.names, self.scenario.companies)
        state.scores = dict.fromkeys(self.names, 0)


class Sent(Event, frozen=True, kw_only=True, tag="passes.sent"):
    seat: SeatId
    to: str
    companies: int

    def apply(self, state: State) -> None:
        state.reserves[self.seat] -= self.companies


class Fought(Event, frozen=True, kw_only=True, tag="passes.fought"):
    at: str
    winner: SeatId  # empty for a tie

    def apply(self, state: State) -> None:
        state.holders[self.at] = self.winner
        if self.winner:
            state.scores[self.winner] += 1


class WeekEnded(Event, frozen=True, kw_only=True, tag="passes.week_ended"):
    def apply(self, state: State) -> None:
        state.week += 1


def resolve(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    totals = {place: dict.fromkeys(state.names, 0) for place in PASSES}
    for seat, sheet in sheets.items():
        for order in sheet:
            place, companies = order["pass"], order.number("companies") or 0
            if companies > state.reserves[seat]:
                yield Verdict(audience=(seat,), order=order.line, outcome="failed", reason="too-few", rule=FIGHT)
                continue
            own = dice.about(seat, place)
            totals[place][seat] = companies + own.roll(D3, FIGHT)
            yield Sent(seat=seat, to=place, companies=companies)
            yield Verdict(
                audience=(seat,), order=order.line, outcome="done", reason="sent", rule=FIGHT, rolls=own.shown()
            )
    for place in PASSES:
        yield Fought(audience=EVERYONE, at=place, winner="".join(ahead(totals[place])))
    yield WeekEnded()


def ahead(scores: dict[SeatId, int]) -> tuple[SeatId, ...]:
    """The side with more, or nobody."""
    return tuple(seat for seat, score in scores.items() if score > min(scores.values()))


class View(Struct, frozen=True):
    viewer: str
    week: int
    weeks: int
    names: dict[SeatId, str]
    reserves: dict[SeatId, int]  # those that the viewer knows
    scores: dict[SeatId, int]
    holders: dict[str, SeatId]


def view(state: State, viewer: str) -> View:
    known = {seat: reserve for seat, reserve in state.reserves.items() if viewer in (seat, REFEREE)}
    return View(viewer, state.week, state.scenario.weeks, state.names, known, state.scores, state.holders)
