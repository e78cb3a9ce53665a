"""What the bot makes of a position. Whole games are for the conformance suite and `scripts.fairness`."""

import random

import pytest

from rules.tactics import TACTICS
from tests.tactics.positions import BLUE, RED, position

STRAIT = " ".join(["..b~~~~b.."] * 2 + ["..b~~~~b.C"] + ["..b~~~~b.."] * 7)


def sheet(game, caretaker=False):
    """Red's lines. None may be refused."""
    view = game.view(RED)
    text = TACTICS.caretaker(view) if caretaker else TACTICS.bot(view, random.Random(1))
    receipt = game.desk(RED).amend([], text.splitlines())
    assert [problem for problem in receipt.problems if problem.severity == "error"] == []
    return receipt.lines


def play(game, rounds=1):
    for _round in range(rounds):
        if not game.step.is_over:
            game.round(";".join(sheet(game)))


def test_infantry_takes_a_workshop_rather_than_a_city():
    game = position("C.. ... W", "INFANTRY A2", "INFANTRY J10")

    play(game, 2)

    assert game.state.owned(RED) == ["A3"]


def test_two_infantry_make_for_two_buildings():
    game = position(".....C . . . C", "INFANTRY A1, INFANTRY B1", "INFANTRY J10")

    play(game, 3)

    assert game.state.owned(RED) == ["F1", "A5"]


@pytest.mark.parametrize(("enemy", "counters"), [("COPTER", {"FLAK", "SAM"}), ("TANK", {"TANK", "HEAVY", "NEOTANK"})])
def test_it_buys_what_counters_the_enemy(enemy, counters):
    army = ", ".join(f"INFANTRY {column}2" for column in "ABC")
    game = position("W", army, f"{enemy} J8, {enemy} J9, {enemy} J10", owners=["A1"], fog=False)
    game.side().funds = 16

    assert {line.split()[1] for line in sheet(game) if line.startswith("BUY")} <= counters
    assert any(line.startswith("BUY") for line in sheet(game))


def test_two_tanks_fire_on_one_target():
    game = position("", "TANK A1, TANK A2", "RECON D1, RECON D4", fog=False)

    targets = [line.split()[2] for line in sheet(game) if line.startswith("FIRE")]

    assert len(targets) == 2
    assert len(set(targets)) == 1


def test_artillery_fires_without_moving():
    assert sheet(position("", "ARTILLERY A1", "TANK D1", fog=False)) == ["FIRE U1 X1 ANY"]


def test_artillery_does_not_drive_into_a_tanks_reach():
    game = position("", "ARTILLERY A1", "TANK H5", fog=False)

    play(game)

    column, row = game.unit("U1").cell[0], int(game.unit("U1").cell[1:])
    assert abs(ord(column) - ord("H")) + abs(row - 5) > 7  # a move of 6, and a range of 1


def test_a_worn_tank_goes_for_repairs():
    game = position("C", "TANK C2 2", "INFANTRY J10", owners=["A1"])

    play(game)

    assert (game.unit("U1").cell, game.unit("U1").hp) == ("A1", 4)


@pytest.mark.parametrize("caretaker", [False, True])
def test_the_hq_is_manned_when_infantry_comes_near(caretaker):
    game = position("H", "TANK A4, INFANTRY B2", "INFANTRY E1", owners=["A1"], fog=False)

    assert "MOVE U2 A1" in sheet(game, caretaker)


@pytest.mark.parametrize("caretaker", [False, True])
def test_an_aircraft_lands_before_its_fuel_runs_out(caretaker):
    game = position("A", "BOMBER E2", "TANK F2", owners=["A1"], fuel=True)
    game.unit("U1").fuel = 2

    assert sheet(game, caretaker) == ["MOVE U1 A1"]


@pytest.mark.parametrize("transport", ["LANDER C5", "TCOPTER B8"])
def test_infantry_is_ferried_to_a_city_over_the_water(transport):
    game = position(STRAIT, f"INFANTRY A1, {transport}", "APC J10")

    play(game, 7)

    assert game.state.owned(RED) == ["J3"]


def test_aircraft_that_a_player_left_aboard_are_launched():
    game = position(STRAIT, "CARRIER E5, FIGHTER E4", "APC J10", carrier=True)
    game.round("LOAD U2 U1")

    play(game)

    assert game.unit("U2").aboard == ""


def test_a_submarine_dives_unless_it_has_a_ship_to_sink():
    assert "DIVE U1" in sheet(position(STRAIT, "SUB D1", "APC J10"))
    assert "FIRE U1 X1 ANY" in sheet(position(STRAIT, "SUB D1", "LANDER F3"))


def test_a_unit_with_no_ammunition_is_not_told_to_fire():
    game = position("fff fff", "FLAK A1", "INFANTRY B1")
    game.unit("U1").ammo = 0

    assert not [line for line in sheet(game) if line.startswith("FIRE")]


def test_a_full_meter_is_spent_once_the_enemy_is_in_sight():
    for fog, lines in (True, []), (False, ["POWER"]):
        game = position("", "TANK A1", "TANK J9, TANK J10", generals=True, fog=fog)
        game.turn(S1="GENERAL ASSAULT")
        game.side().meter = 50

        assert [line for line in sheet(game) if line == "POWER"] == lines


def test_it_hunts_down_the_last_enemy_in_the_fog():
    game = position(". . . . . . . . . .........f", "NEOTANK A1, RECON B1", "APC J10", mode="battle")

    play(game, 25)

    assert game.step.winners == (RED,)


def test_a_caretaker_fires_from_where_it_stands_and_starts_nothing():
    game = position("W.C", "TANK E5, INFANTRY B1", "RECON E6, TANK J5", owners=["A1"], fog=False)

    assert sheet(game, caretaker=True) == ["FIRE U1 X2 ANY"]


def test_it_gives_no_order_out_of_turn():
    view = position("W", "TANK E5", "TANK E6", owners=["", "A1"]).view(BLUE)

    assert (TACTICS.bot(view, random.Random(1)), TACTICS.caretaker(view)) == ("", "")
