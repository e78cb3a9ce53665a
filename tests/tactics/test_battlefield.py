"""An engagement as a game of Tactics, and that game's end as a result."""

from itertools import combinations
from typing import get_args

import pytest

from rules.boards.squares import distance
from rules.kernel.engagements import ATTACKER, DEFENDER, Arm, Contingent, Engagement, Feature, Result
from rules.kernel.game import Game
from rules.kernel.seats import lay_seats
from rules.kernel.simulation import bots_play
from rules.tactics import TACTICS
from rules.tactics.victory import score
from tests.tactics.positions import BLUE, RED, hits, position

HOST = TACTICS.battlefield


def battle(attacker=1000, defender=1000, arms=None, command=1, **place):
    sides = (
        Contingent(seat="S3", worth=attacker, arms=arms or {}, command=command),
        Contingent(seat="S5", worth=defender),
    )
    game = Game(TACTICS, b"test")
    game.start(HOST.scenario(Engagement(id="a", host="tactics", sides=sides, **place)), lay_seats(["Red", "Blue"], 0))
    return game


def cost(game, side):
    return sum(unit.kind.cost * unit.hp for unit in game.state.sides[side].units.values()) / 10


def types(game, side):
    return {unit.type for unit in game.state.sides[side].units.values()}


@pytest.mark.parametrize("arm", get_args(Arm))
@pytest.mark.parametrize(("worth", "expected"), [(0, 20), (5, 20), (730, 29), (1000, 40), (50_000, 44)])
def test_equal_worth_gives_equal_cost_whatever_the_arms(arm, worth, expected):
    game = battle(worth, worth, {arm: 100})

    assert cost(game, RED) == cost(game, BLUE) == expected
    assert all(len(side.units) <= 14 for side in game.state.sides.values())


@pytest.mark.parametrize(("defender", "expected"), [(750, 30), (500, 20), (110, 4.4), (10, 0.4), (1, 0.1), (0, 0.1)])
def test_the_smaller_army_costs_less_in_the_ratio_of_their_worth(defender, expected):
    game = battle(1000, defender)

    assert (cost(game, RED), cost(game, BLUE)) == (40, expected)


@pytest.mark.parametrize(
    ("arm", "brought"),
    [
        ("missile", {"ARTILLERY"}),
        ("mounted", {"RECON", "TANK"}),
        ("heavy", {"TANK"}),
        ("engines", {"ARTILLERY"}),
        ("flying", {"COPTER"}),
    ],
)
def test_each_arm_brings_its_own_units_and_flyers_meet_flak(arm, brought):
    game = battle(arms={arm: 100})

    assert types(game, RED) - {"INFANTRY", "BAZOOKA"} == brought  # these two make up the change
    assert ("FLAK" in types(game, BLUE)) == (arm == "flying")


def test_on_any_ground_the_halves_match_and_tanks_can_reach_the_enemy_but_not_strike_at_once():
    features = [feature for feature in get_args(Feature) if feature != "coast"]
    for ground in [(), *((each,) for each in features), *combinations(features, 2), tuple(features)]:
        state = battle(ground=ground).state
        red, blue = ([unit.cell for unit in side.units.values()] for side in state.sides.values())

        assert state.ground.rows == tuple(row[::-1] for row in reversed(state.ground.rows))
        assert state.ground.board.path(red[0], blue[0], state.ground.costs("tracks"))
        assert min(distance(a, b) for a in red for b in blue) == 8


@pytest.mark.parametrize(
    ("feature", "sign"),
    [("forest", "f"), ("hills", "m"), ("mountain", "m"), ("marsh", "~"), ("river", "~"), ("coast", "~"), ("town", "C")],
)
def test_the_place_shows_on_the_map(feature, sign):
    assert "".join(battle(ground=(feature,)).state.ground.rows).count(sign) > "".join(battle().state.ground.rows).count(
        sign
    )


def test_the_abler_commander_has_more_woods():
    rows = battle(command=4).state.ground.rows

    assert "".join(rows[:5]).count("f") == "".join(rows[6:]).count("f") + 3


@pytest.mark.parametrize("defender", [1, 100, 500, 975, 1100, 4000])
def test_behind_walls_the_defender_holds_an_hq_and_wins_unless_it_is_attacked(defender):
    game = battle(1100, defender, is_fortified=True, ground=("mountain", "marsh"))
    state = game.state
    (hq,) = (cell for cell in state.owned(BLUE) if state.ground[cell].name == "hq")

    assert (state.occupants()[hq].side, state.active) == (BLUE, RED)
    assert score(state, state.sides[BLUE]) > score(state, state.sides[RED])


def test_bots_fight_it_out_in_twelve_turns_with_nothing_bought():
    game = battle()
    made = [side.units_made for side in game.state.sides.values()]

    assert len(list(bots_play(game))) <= 12
    assert [side.units_made for side in game.state.sides.values()] == made
    assert min(HOST.result(game.state).losses) > 0


def fought(red_hp, blue_hp):
    """Each side fielded one tank."""
    game = position("", "TANK A1", "TANK B1", mode="battle", rounds=1)
    game.unit("U1").hp, game.unit("U1", BLUE).hp = red_hp, blue_hp
    return game


@pytest.mark.parametrize(
    ("red_hp", "blue_hp", "expected"),
    [
        (10, 10, Result(winner=None, scale="draw", losses=(0, 0))),
        (4, 4, Result(winner=None, scale="draw", losses=(18, 18))),
        (10, 9, Result(winner=ATTACKER, scale="minor", losses=(0, 10))),
        (5, 2, Result(winner=ATTACKER, scale="minor", losses=(15, 36))),
        (2, 6, Result(winner=DEFENDER, scale="major", losses=(48, 12))),
        (9, 1, Result(winner=ATTACKER, scale="massacre", losses=(3, 76))),
    ],
)
def test_the_limit_and_the_referees_end_give_a_result_by_what_each_side_has_left(red_hp, blue_hp, expected):
    timed_out, stopped = fought(red_hp, blue_hp), fought(red_hp, blue_hp)

    timed_out.round()
    stopped.play(TACTICS.end(stopped.state))

    assert HOST.result(timed_out.state) == HOST.result(stopped.state) == expected


@pytest.mark.parametrize(("red_hp", "scale", "losses"), [(10, "massacre", (0, 85)), (3, "minor", (21, 45))])
def test_a_rout_is_as_great_as_the_winner_is_whole(red_hp, scale, losses):
    game = fought(red_hp, 1)

    game.turn("FIRE U1 X1", hits(1, of=2 * red_hp - 1))

    assert HOST.result(game.state) == Result(winner=ATTACKER, scale=scale, losses=losses)


def test_resigning_at_once_or_losing_the_hq_is_a_major_defeat_and_not_the_loss_of_all():
    resigned, stormed = fought(10, 10), position("H", "INFANTRY A1", "TANK J10", owners=["", "A1"], mode="battle")

    resigned.play(TACTICS.resign(resigned.state, BLUE))
    stormed.round("CAPTURE U1")
    stormed.turn()

    assert (
        HOST.result(resigned.state)
        == HOST.result(stormed.state)
        == Result(winner=ATTACKER, scale="major", losses=(0, 30))
    )
