import pytest

from rules.kernel.events import Verdict, tag_of
from rules.kernel.seats import SeatError, lay_seats
from rules.operations import OPERATIONS
from rules.operations.scenario import Scenario
from tests.operations.positions import BLUE, RED, position

ROW = "Ash red source points=2, Bay blue points=1, Cole blue source points=2"


@pytest.mark.rule("operations.turn.sheet", "operations.turn.policies")
def test_sides_alternate_and_silence_is_an_empty_sheet():
    game, steps = position(ROW, scenario={"turns": 2, "first": "blue"}), []
    while not game.step.is_over:
        steps.append((game.state.turn, game.step.awaits))
        game.resolve({})

    assert steps == [(1, (BLUE,)), (1, (RED,)), (2, (BLUE,)), (2, (RED,))]


@pytest.mark.rule("operations.turn.sheet")
def test_the_waiting_sides_orders_do_nothing():
    game = position(ROW, blue="foot Cole")
    events = game.resolve({BLUE: ["MOVE U1 R2"]})

    assert ([event.reason for event in events if isinstance(event, Verdict)], game.places(BLUE)) == (
        ["not_your_turn"],
        "Cole",
    )


@pytest.mark.rule("operations.sides.nations")
def test_it_takes_two_players():
    with pytest.raises(SeatError):
        position(ROW).start(Scenario(), lay_seats([], 3))


@pytest.mark.rule("operations.turn.phases")
def test_phases_keep_their_order_whatever_the_sheets():
    game = position(
        "Sound sea, Ash red source port airfield, Bay blue, Cole red",
        red="foot Ash 1, bomber Ash, cruiser Ash, foot Cole",
        blue="guard Bay",
        unit=[{"side": "red", "type": "foot", "turn": 1, "entries": ["Ash"]}],
        card=[{"id": "a", "name": "A", "effects": [{"do": "vp"}]}],
        red_side={"deck": ["a"]},
    )
    game.turn("COVER U2 Ash; REPLACE U1; MOVE U1 Bay; MOVE U3 Sound; STRIKE U2 Bay; PLAY C1")
    told = [f"{tag_of(event).partition('.')[2]} {getattr(event, 'cause', '')}".strip() for event in game.events]
    order = ["card_played", "unit_arrived", "supply_changed", "effect_began", "unit_moved sail", "unit_moved march"]
    order += ["fought", "unit_restored", "cover_set", "card_drawn", "turn_opened"]

    assert [name for name in dict.fromkeys(told) if name in order] == order


@pytest.mark.rule("operations.turn.phases", "operations.scenario.file")
def test_a_phase_can_be_absent_or_come_every_other_turn():
    phases = {"replacements": 2, "air": 0}
    game = position(
        ROW.replace("source", "source airfield", 1), red="foot Ash 1, bomber Ash", scenario={"phases": phases}
    )

    assert game.round("REPLACE U1; STRIKE U2 Bay") == ["phase_off", "phase_off"]
    assert game.round("REPLACE U1; STRIKE U2 Bay") == ["restored", "phase_off"]


@pytest.mark.rule("operations.victory.points")
@pytest.mark.parametrize(
    ("blue", "orders", "fire", "winners"),
    [("", "", [], (BLUE,)), ("", "MOVE U1 Bay", [], (RED,)), ("picket Bay", "MOVE U1 Bay", [0, 0], (BLUE,))],
)
def test_the_points_decide_after_the_last_turn(blue, orders, fire, winners):
    game = position(ROW, red="picket Ash", blue=blue, scenario={"turns": 1})
    game.round(orders, fire=fire)

    assert (game.step.winners, game.step.ending) == (winners, "points")


@pytest.mark.rule("operations.victory.points")
def test_equal_points_are_a_draw():
    game = position("Ash red points=1, Bay blue points=1", scenario={"turns": 1})
    game.round()

    assert game.step.winners == ()


@pytest.mark.rule("operations.victory.sudden")
def test_sudden_death_is_tested_in_the_sides_own_victory_phase():
    game = position(ROW, red="foot Ash", red_side={"sudden_death": [{"vp": 9}, {"owns": ["Cole"]}]})
    game.turn("MOVE U1 Cole")
    assert (game.step.winners, game.step.ending) == ((RED,), "sudden_death")

    game = position(ROW, blue_side={"sudden_death": [{"owns": ["Cole"]}]})
    game.turn()
    assert not game.step.is_over


@pytest.mark.rule("operations.victory.sudden")
@pytest.mark.parametrize(("keys", "winner"), [({"side": "own"}, RED), ({}, BLUE)])
def test_end_game_names_a_winner_or_goes_to_points(keys, winner):
    peace = {"id": "a", "name": "A", "effects": [{"do": "end_game", **keys}]}
    game = position(ROW, red="foot Ash", card=[peace], red_side={"deck": ["a"]})

    assert game.turn("PLAY C1; MOVE U1 Cole") == ["played", "game_over"]
    assert game.step.winners == (winner,)


def test_resigning_gives_the_game_to_the_other_side():
    game = position(ROW)
    game.play(OPERATIONS.resign(game.state, BLUE))

    assert (game.step.winners, game.step.ending) == ((RED,), "resigned")
