"""Another game's battle, played as a short war."""

from typing import get_args

import pytest

from rules.kernel.engagements import ATTACKER, DEFENDER, Contingent, Engagement, Feature, Result
from rules.warmachine.game.battlefield import BATTLEFIELD
from tests.warmachine.kit import BLUE, RED, army, started, week

SWEEP = "MOVE A1 0401; MOVE A2 0405; MOVE A3 0403"


def engaged(attacker=1000, defender=1000, arms=None, command=1, **keys):
    sides = (
        Contingent(seat="S7", worth=attacker, arms=arms or {}, command=command),
        Contingent(seat="S3", worth=defender),
    )
    return started(BATTLEFIELD.scenario(Engagement(id="x", host="warmachine", sides=sides, **keys)))


def heads(game, seat):
    return sum(each.heads for each in game.state.sides[seat].armies.values())


def played_out(game):
    while not game.step.is_over:
        week(game)
    return BATTLEFIELD.result(game.state)


@pytest.mark.parametrize(
    ("worths", "expected"),
    [((4000, 3000), (800, 600)), ((1500, 1000), (900, 600)), ((20_000, 5), (2_400_000, 600)), ((1, 1), (600, 600))],
)
def test_heads_are_worth_over_5_multiplied_alike_until_the_weaker_has_600(worths, expected):
    game = engaged(*worths)

    assert (heads(game, RED), heads(game, BLUE)) == expected


def test_arms_and_command_shape_the_armies():
    plain, mixed = engaged(command=4), engaged(arms={"mounted": 34, "missile": 33, "foot": 33})
    riders, archers, foot = (each.rated() for each in mixed.state.sides[RED].armies.values())

    assert (army(plain).troops.bfr, army(plain, BLUE).troops.bfr) == (80, 65)
    assert (riders.mounted, riders.speed, archers.missile, archers.speed, foot.mounted) == (200, 120, 196, 90, 0)


@pytest.mark.parametrize("ground", [(), *((feature,) for feature in get_args(Feature)), get_args(Feature)])
def test_every_ground_leaves_both_sides_as_far_from_each_town(ground):
    game = engaged(ground=ground, place='"A1"')
    country = game.state.country

    def costs(seat):
        starts = [each.hex for each in game.state.sides[seat].armies.values()]
        return [country.cost(hex, country.way(hex, town)) for hex in starts for town in ("0401", "0403", "0405")]

    assert costs(RED) == costs(BLUE)


@pytest.mark.parametrize(
    ("worths", "scale", "lost"),
    [((1000, 1000), "major", 40), ((1000, 5000), "minor", 4), ((11_000, 1000), "massacre", 73)],
)
def test_a_side_that_keeps_out_of_the_fight_is_beaten_and_loses_troops_all_the_same(worths, scale, lost):
    game = engaged(*worths)
    week(game, SWEEP)

    assert played_out(game) == Result(winner=ATTACKER, scale=scale, losses=(0, lost))


def test_a_narrow_lead_is_a_minor_win_and_none_a_draw():
    game = engaged()
    week(game, "MOVE A3 0403", "MOVE A1 0401; MOVE A2 0405")

    assert played_out(game) == Result(winner=DEFENDER, scale="minor", losses=(20, 0))
    assert played_out(engaged()) == Result(winner=None, scale="draw", losses=(5, 5))


def test_half_of_the_fallen_count():
    game = engaged()
    week(game, "MOVE A3 0403", "MOVE A3 0403", battles=[(75, 5)])  # 40% and 70% of a third of each side

    assert played_out(game) == Result(winner=ATTACKER, scale="minor", losses=(7, 20))


@pytest.mark.parametrize(("battles", "winner"), [([(100, 1)], ATTACKER), ([(50, 50)], DEFENDER)])
def test_a_fortress_is_only_won_by_storming_it(battles, winner):
    game = engaged(4000, 1000, is_fortified=True, place="Velmar (2117)")
    week(game, "MOVE A1 A2 A3 Velmar; ASSAULT A1 A2 A3", battles=battles)

    assert played_out(game).winner == winner


def test_resigning_is_a_major_defeat_and_the_referees_end_charges_only_the_weeks_played():
    resigned, at_once, later = engaged(), engaged(), engaged()
    resigned.play(resigned.ruleset.resign(resigned.state, RED))
    week(later, SWEEP)
    for game in at_once, later:
        game.play(game.ruleset.end(game.state))

    assert [BATTLEFIELD.result(game.state) for game in (resigned, at_once, later)] == [
        Result(winner=DEFENDER, scale="major", losses=(40, 0)),
        Result(winner=None, scale="draw", losses=(0, 0)),
        Result(winner=ATTACKER, scale="minor", losses=(0, 14)),
    ]
