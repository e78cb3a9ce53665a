"""Runs a ruleset: the one place where its events are applied, its dice handed out and its rolls collected."""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import msgspec

from rules.kernel.dice import Dice, FixedRolls, derive
from rules.kernel.events import Event, Rolled, Verdict, told
from rules.kernel.languages import _
from rules.kernel.parser import Parser
from rules.kernel.report import Report
from rules.kernel.ruleset import Ruleset, Step
from rules.kernel.seats import Seat, SeatError, SeatId
from rules.kernel.sheets import Desk
from rules.kernel.verbs import Order, Verb

AnyRuleset = Ruleset[Any, Any, Any]
_CHANGE_NOTHING = Rolled, Verdict


class Game:
    def __init__(self, ruleset: AnyRuleset, secret: bytes) -> None:
        self.ruleset, self._secret = ruleset, secret
        self.state = ruleset.blank()

    @classmethod
    def restore(cls, ruleset: AnyRuleset, secret: bytes, snapshot: bytes) -> Self:
        """Raises msgspec.DecodeError if the state has changed shape since: replay from nothing then."""
        game = cls(ruleset, secret)
        game.state = msgspec.json.decode(snapshot, type=ruleset.state_type)
        return game

    def snapshot(self) -> bytes:
        return msgspec.json.encode(self.state)

    def replay(self, events: Iterable[Event]) -> None:
        for event in events:
            if not isinstance(event, _CHANGE_NOTHING):
                self.ruleset.apply(self.state, event)

    def start(self, scenario: object, seats: Sequence[Seat]) -> list[Event]:
        counts = self.ruleset.seat_counts(scenario)
        if len(seats) not in counts:
            raise SeatError(
                _(
                    "This scenario takes {least} to {most} seats, players and bots together, not {count}.",
                    least=counts[0],
                    most=counts[-1],
                    count=len(seats),
                )
            )
        dice = Dice(self._secret, "set-up")
        opening = self.play(self.ruleset.setup(scenario, seats, dice), dice)
        return opening + self.play(self.ruleset.begin(self.state, dice), dice)

    def resolve(self, sheets: Mapping[SeatId, Sequence[str]], fixed: FixedRolls | None = None) -> list[Event]:
        """Play the open step from canonical lines. If this raises, the state is spoilt: load it again."""
        if self.step.is_over:
            raise ValueError("the game is over")
        dice = Dice(self._secret, self.step.name, fixed)
        orders = {seat: self.orders(sheets[seat]) for seat in sorted(sheets)}
        return self.play(self.ruleset.resolve(self.state, orders, dice), dice)

    def react(self, seat: str, act: Order) -> list[Event]:
        return self.play(self.ruleset.react(self.state, seat, act))

    def play(self, events: Iterable[Event], dice: Dice | None = None) -> list[Event]:
        """Apply each event as it comes, and return them with the rolls that led to each."""
        played: list[Event] = []
        for event in events:
            if dice:
                played += dice.collect()
            played.append(event)
            if not isinstance(event, _CHANGE_NOTHING):
                self.ruleset.apply(self.state, event)
        return [*played, *(dice.collect() if dice else ())]

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self.ruleset.verbs)

    @property
    def step(self) -> Step:
        return self.ruleset.step(self.state)

    def view(self, viewer: str) -> Any:
        return self.ruleset.view(self.state, viewer)

    def notice(self, viewer: str, events: Iterable[Event] = ()) -> Report | None:
        """Word of those events that the viewer was told, and of what the viewer still owes."""
        return self.ruleset.notice(self.view(viewer), told(events, viewer))

    def orders(self, lines: Iterable[str]) -> list[Order]:
        return list(map(self._parser.stored, lines))

    def desk(self, seat: SeatId, service_verbs: Sequence[Verb] = ()) -> Desk:
        return Desk(self.ruleset, self.view(seat), self.step.kind, service_verbs)

    def bot_text(self, seat: SeatId) -> str:
        return self.ruleset.bot(self.view(seat), random.Random(derive(self._secret, "bot", self.step.name, seat)))

    def caretaker_sheet(self, seat: SeatId) -> list[str]:
        return self.desk(seat).amend([], self.ruleset.caretaker(self.view(seat)).splitlines()).lines

    def bot_sheet(self, seat: SeatId) -> list[str]:
        """A bot's orders go through the same desk as a player's."""
        return self.desk(seat).amend([], self.bot_text(seat).splitlines()).lines
