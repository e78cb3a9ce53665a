from collections import Counter

import pytest
from msgspec.structs import replace

from rules.empires import EMPIRES
from rules.empires.events.armies import BeltsTightened, TroopsLost
from rules.empires.pieces import Route
from rules.empires.scenario import Scenario
from rules.empires.state import Calendar
from rules.empires.war.events import BattleFought
from rules.kernel.dice import secret_from_seed
from rules.kernel.events import told
from rules.kernel.game import Game
from rules.kernel.seats import lay_seats
from tests.empires.positions import Position


def amend(position, **values):
    position.game.play(EMPIRES.reconfigure(position.state, replace(position.state.scenario, **values)))


@pytest.mark.parametrize(
    ("now", "values", "cause"),
    [
        (Calendar(year=2), {"years": 1}, "before year 2"),
        (Calendar(year=2, month=6), {"years": 2}, "before year 3"),
        (Calendar(year=1, month=6, stage="spring"), {"years": 1}, "before year 2"),
        (Calendar(year=3, month=6), {"years": 4}, "too late"),
        (Calendar(), {"months": 4}, "cannot change"),
    ],
)
def test_options_that_cannot_be_are_refused(now, values, cause):
    position = Position()
    position.state.now = now
    with pytest.raises(ValueError, match=cause):
        amend(position, **values)


def test_a_shortened_campaign_ends_with_its_new_last_year():
    position = Position()
    position.state.now = Calendar(month=5)
    amend(position, years=1)
    assert position.state.scenario.years == 3
    position.play()
    assert position.state.winners is None
    position.play()
    assert position.state.winners


@pytest.mark.rule("empires.victory.end")
def test_an_early_end_goes_to_the_richest_lands():
    position = Position()
    position.land("0505", "village", "S2")
    position.force(points=1500)
    position.events = position.game.play(EMPIRES.end(position.state))
    assert position.game.step.winners == ("S2",)
    assert position.report("S1").headline == "Victory goes to Blue"


@pytest.mark.parametrize("options", [{"setup": "orders"}, {"battle_mode": "referee"}])
def test_a_campaign_can_end_before_it_is_set_up_or_amid_its_battles(options):
    game = Game(EMPIRES, secret_from_seed(1))
    game.start(Scenario(**options), lay_seats(["Red", "Blue"], 0))
    while game.step.kind not in ("muster", "battles"):
        game.resolve({seat: game.bot_sheet(seat) for seat in game.step.awaits})
    events = game.play(EMPIRES.end(game.state))
    report = EMPIRES.report(game.view("S1"), told(events, "S1"))
    assert "Victory" in report.headline or "won" in report.headline
    assert EMPIRES.scene(game.view("S1"), []).areas


@pytest.mark.rule("empires.victory.end")
def test_a_caretaker_calls_off_a_march_on_the_enemy():
    position = Position()
    position.land("0505", "village")
    position.land("0506", "village", "S2")
    position.force("0505", route=Route(hexes=("0506",), order="MOVE F1 0506", turn=0))
    position.look()
    assert position.game.caretaker_sheet("S1") == ["HALT F1"]


def hunger_when_away(seed, *, has_caretaker, away_from=4):
    """Bots play on, while the first realm's player goes away."""
    game, tally = Game(EMPIRES, secret_from_seed(seed)), Counter()
    game.start(Scenario(years=2), lay_seats([], 3))
    while not game.step.is_over:
        sheets = {seat: game.bot_sheet(seat) for seat in game.step.awaits}
        is_away = game.state.now.turn >= away_from and "S1" in sheets
        if is_away:
            sheets["S1"] = game.caretaker_sheet("S1") if has_caretaker else []
            for order in game.orders(sheets["S1"]):
                assert order.verb in ("MOVE", "HALT", "BUY")
                if order.verb == "MOVE":
                    assert order.number("under") == 1
        held = game.state.holdings()["S1"]
        for event in game.resolve(sheets):
            if is_away and has_caretaker and isinstance(event, BattleFought) and event.sides[0].owner == "S1":
                assert event.hex in held
            is_hunger = isinstance(event, BeltsTightened) or (isinstance(event, TroopsLost) and event.cause == "hunger")
            tally["hungry"] += is_away and is_hunger and event.realm == "S1"
    return tally["hungry"]


@pytest.mark.rule("empires.victory.end")
def test_a_caretaker_never_attacks_and_starves_less_than_silence():
    # Games in which the realm is left with forces far from their food.
    minded, silent = (sum(hunger_when_away(seed, has_caretaker=x) for seed in (3, 9)) for x in (True, False))
    assert minded < silent
