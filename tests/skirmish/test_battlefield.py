"""An engagement as a skirmish, and that game's end as a result."""

from itertools import combinations
from typing import get_args

import pytest

from rules.boards.table import survey
from rules.kernel.engagements import ATTACKER, DEFENDER, Arm, Contingent, Engagement, Feature, Result
from rules.kernel.seats import REFEREE
from rules.skirmish import SKIRMISH
from tests.skirmish.staging import BLUE, RED, played_out, staged, started
from tests.skirmish.test_overrides import override

HOST = SKIRMISH.battlefield


def scenario(attacker=1200, defender=1200, arms=None, command=1, **place):
    sides = (
        Contingent(seat="S3", worth=attacker, arms=arms or {}, command=command),
        Contingent(seat="S5", worth=defender),
    )
    return HOST.scenario(Engagement(id="a", host="skirmish", sides=sides, **place))


def points(scenario):
    return [sum(unit.points for unit in force) for force in scenario.listed()]


@pytest.mark.parametrize("arm", get_args(Arm))
@pytest.mark.parametrize(("worth", "expected"), [(0, 250), (900, 300), (50_000, 400)])
def test_equal_worth_gives_equal_points_whatever_the_arms(arm, worth, expected):
    battle = scenario(worth, worth, {arm: 100})

    assert all(expected - 10 < each <= expected for each in points(battle))
    assert all(len(force) <= 13 for force in battle.listed())


@pytest.mark.parametrize(("defender", "expected"), [(600, 200), (300, 100), (90, 30), (1, 10), (0, 10)])
def test_the_smaller_force_has_points_in_the_ratio_of_their_worth(defender, expected):
    assert expected - 10 < points(scenario(1200, defender))[DEFENDER] <= expected


@pytest.mark.parametrize(
    ("arm", "brought"),
    [("missile", "SNIPER"), ("mounted", "BIKES"), ("heavy", "TANK"), ("engines", "GUN"), ("flying", "CAR")],
)
def test_each_arm_brings_its_own_units_and_armour_meets_bazookas(arm, brought):
    red, blue = ({unit.type for unit in force} for force in scenario(arms={arm: 100}).listed())

    assert brought in red - blue
    assert ("BAZOOKAS" in blue) == bool(red & {"TANK", "CAR"})


@pytest.mark.parametrize("is_fortified", [False, True])
def test_on_any_ground_both_forces_have_room_and_a_tank_can_reach_the_enemy(is_fortified):
    features = get_args(Feature)
    for ground in [(), *((each,) for each in features), *combinations(features[2:5], 2), features]:
        battle = scenario(arms={"heavy": 100}, ground=ground, is_fortified=is_fortified)
        tank = next(unit for unit in battle.listed()[ATTACKER] if unit.type == "TANK")

        assert survey(battle.layouts()[0]).by_vehicle.route(tank.at, (550, 810))


@pytest.mark.parametrize("feature", get_args(Feature))
def test_the_place_shows_on_a_table_that_is_the_same_from_either_end(feature):
    (table,) = scenario(ground=(feature,)).layouts()
    corners = {(area.name, corner) for area in table.areas for corner in area.outline}

    assert len(table.areas) > len(scenario().layouts()[0].areas)
    assert corners == {(name, (table.width - x, table.depth - y)) for name, (x, y) in corners}


@pytest.mark.parametrize(("command", "walls", "are_south"), [(4, 3, True), (0, 1, False)])
def test_the_abler_commander_has_walls(command, walls, are_south):
    (table,) = scenario(command=command).layouts()

    assert [area.outline[0][1] < 500 for area in table.areas if area.name == "wall"] == [are_south] * walls


@pytest.mark.parametrize("defender", [1, 1200])
def test_behind_walls_the_defender_is_in_cover_and_wins_unless_it_is_attacked(defender):
    game = started(scenario(1200, defender, is_fortified=True))
    garrison = game.state.sides[BLUE].units.values()

    assert game.state.active == RED
    assert all(survey(game.state.table).is_cover(unit.at) for unit in garrison)
    while not game.step.is_over:
        game.resolve({})
    assert HOST.result(game.state) == Result(winner=DEFENDER, scale="minor", losses=(10, 0))


def test_bots_fight_it_out_within_its_length():
    battle = scenario(900, 900, ground=("river", "town"))
    game = started(battle)

    played_out(game)

    assert game.state.turn <= SKIRMISH.length(battle, 2) == 12
    assert min(HOST.result(game.state).losses) > 0


def two_companies_each():
    return staged("RIFLES 20,10; RIFLES 40,10", "RIFLES 20,90; RIFLES 40,90", rounds=1)


@pytest.mark.parametrize(
    ("red_dead", "blue_dead", "expected"),
    [
        (0, 0, Result(winner=None, scale="draw", losses=(0, 0))),
        (4, 6, Result(winner=None, scale="draw", losses=(12, 18))),
        (1, 4, Result(winner=ATTACKER, scale="minor", losses=(3, 18))),
        (7, 2, Result(winner=DEFENDER, scale="major", losses=(42, 6))),
        (1, 9, Result(winner=ATTACKER, scale="massacre", losses=(3, 76))),
    ],
)
def test_the_result_goes_by_what_each_side_lost_however_the_game_ended(red_dead, blue_dead, expected):
    timed_out, stopped = two_companies_each(), two_companies_each()
    for game in timed_out, stopped:
        for side, dead in (RED, red_dead), (BLUE, blue_dead):
            override(game, *(f"KILL {side}U{1 + n // 5} 1" for n in range(dead)))

    timed_out.resolve({})
    timed_out.resolve({})
    stopped.play(SKIRMISH.end(stopped.state))

    assert HOST.result(timed_out.state) == HOST.result(stopped.state) == expected
    assert stopped.view(REFEREE).outcome.ending == "referee"


def test_resigning_is_a_major_defeat_and_withdrawing_a_minor_one():
    resigned, withdrawn = two_companies_each(), two_companies_each()

    resigned.play(SKIRMISH.resign(resigned.state, BLUE))
    withdrawn.resolve({})
    withdrawn.resolve({BLUE: ["WITHDRAW U1", "WITHDRAW U2"]})

    assert HOST.result(resigned.state) == Result(winner=ATTACKER, scale="major", losses=(0, 30))
    assert HOST.result(withdrawn.state) == Result(winner=ATTACKER, scale="minor", losses=(0, 10))
