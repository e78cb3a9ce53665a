"""Sieges, towns and victory."""

import pytest

from rules.kernel.seats import PUBLIC
from rules.warmachine.game.events.battles import Arrayed, BattleFought
from rules.warmachine.game.events.towns import SiegeLaid, Starved, TownTaken
from tests.warmachine.kit import BLUE, RED, army, blue, given, only, red, town, verdicts, week

FORT = "0506"


def besieged(*more, besieger=None, garrison=None, stores=2, **terms):
    """800 against 200, so that the weights are equal in an assault."""
    attacker = red(FORT, **{"size": 800, "food": 14} | (besieger or {}))
    return given(attacker, blue(FORT, **garrison or {}), town(FORT, 2, walls=True, stores=stores), *more, **terms)


def fort(game):
    return game.state.towns[FORT]


def terms(events, seat):
    return dict(only(events, Arrayed, seat)[0].working[1:])


@pytest.mark.rule("warmachine.game.siege")
def test_an_army_inside_its_walls_is_besieged_and_not_fought():
    game = given(red("0505"), blue(FORT, speed=30), town(FORT, 2, walls=True))

    events = week(game, "MOVE A1 0509", "MOVE A1 0507")

    assert [laid.day for laid in only(events, SiegeLaid)] == [3]
    assert (fort(game).owner, fort(game).siege, army(game).hex) == (BLUE, 1, FORT)
    assert verdicts(events, BLUE) == {"MOVE A1 0507": ("besieged", {"hex": FORT})}


@pytest.mark.rule("warmachine.game.siege")
@pytest.mark.parametrize(("walls", "inside"), [(False, True), (True, False)])
def test_without_walls_or_with_inside_off_it_is_a_battle_in_the_field(walls, inside):
    game = given(red("0505"), blue(FORT, inside=inside), town(FORT, 2, walls=walls))

    (battle,) = only(week(game, f"MOVE A1 {FORT}", battles=[(40, 1)]), BattleFought)

    assert (battle.kind, battle.b.seat, fort(game).owner) == ("field", BLUE, RED)


@pytest.mark.rule("warmachine.game.siege")
def test_the_count_of_weeks_starts_again_when_the_besiegers_leave():
    game = besieged(town("0505", 1), besieger={"speed": 150})
    week(game)
    week(game)
    assert fort(game).siege == 2

    week(game, f"MOVE A1 0505 {FORT}")

    assert fort(game).siege == 1


@pytest.mark.rule("warmachine.game.siege")
def test_a_garrison_eats_a_store_a_week_then_starves_by_the_week_until_relieved():
    game = besieged(besieger={"forage": "heavy", "speed": 300}, garrison={"food": 0})
    fed = [1] * 7
    for left in 1, 0:
        week(game, food=fed)
        assert (fort(game).stores, army(game, BLUE).heads, army(game, BLUE).fatigue) == (left, 200, "N")
    for lost, expected in (3, (180, "M", 3)), (1, (162, "S", 4)):
        week(game, food=fed, siege=[lost])
        assert (army(game, BLUE).heads, army(game, BLUE).fatigue, army(game, BLUE).rated().morale_lost) == expected

    week(game, "MOVE A1 0505")

    assert (army(game, BLUE).rated().morale_lost, army(game, BLUE).food) == (0, 14)


@pytest.mark.rule("warmachine.game.siege")
@pytest.mark.parametrize(("priests", "left"), [(8, 1), (7, 0)])
def test_a_priest_feeds_25_heads(priests, left):
    game = besieged(garrison={"priests": priests}, stores=1)
    week(game)

    assert fort(game).stores == left


@pytest.mark.rule("warmachine.game.siege", "warmachine.game.food")
def test_a_besieged_town_refills_nobody():
    game = besieged(garrison={"food": 3})
    week(game)

    assert (army(game).food, army(game, BLUE).food) == (7, 3)


@pytest.mark.rule("warmachine.game.siege", "warmachine.game.victory")
def test_a_garrison_starved_below_20_gives_up_the_town():
    game = besieged(blue("1212"), garrison={"size": 21}, stores=0)

    assert [starved.dead for starved in only(week(game), Starved)] == [3]
    assert (fort(game).owner, fort(game).siege) == (RED, None)


@pytest.mark.rule("warmachine.siege.assault", "warmachine.game.contact", "warmachine.game.turn")
def test_an_assault_comes_on_day_7_with_the_weeks_counted_so_far_and_then_lapses():
    game = besieged(besieger={"mounted": 160}, garrison={"tactic": "withdraw", "renew": True})
    week(game)

    events = week(game, "ASSAULT A1", battles=[(100, 1)])  # 66 + 100 against 125 + 1

    (battle,) = only(events, BattleFought)
    assert terms(events, RED) == {"works": 20, "mounts_hampered": -20}
    assert terms(events, BLUE) == {"home": 10, "in_place": 10, "walls": 45}
    assert (battle.day, battle.b.tactic, battle.row) == (7, "hold", "39-45")
    assert (army(game, BLUE).hex, army(game, BLUE).heads) == (FORT, 170)  # 40% less 10, halved
    assert only(week(game), BattleFought) == []


@pytest.mark.rule("warmachine.game.siege")
def test_only_the_armies_ordered_to_assault_take_part_and_the_others_keep_the_siege():
    game = besieged(red(FORT, food=14), red(FORT, fatigue="E", food=0), red("0101"))

    events = week(game, "ASSAULT A1 A3 A4", battles=[(50, 1)])

    assert [battle.a.size for battle in only(events, BattleFought)] == [800]
    assert [reason for reason, _facts in verdicts(events).values()] == ["assaulted", "exhausted", "no_siege"]
    assert (army(game).hex != FORT, fort(game).siege) == (True, 1)


@pytest.mark.parametrize(("towns_fall", "owner"), [(True, RED), (False, BLUE)])
def test_a_scenario_may_let_a_town_fall_to_a_won_assault(towns_fall, owner):
    game = besieged(blue("1212"), towns_fall=towns_fall)
    week(game, "ASSAULT A1", battles=[(80, 1)])

    assert fort(game).owner == owner


@pytest.mark.rule("warmachine.game.siege")
def test_inside_off_sallies_without_the_walls_and_a_beaten_sally_goes_back_in():
    game = besieged()

    events = week(game, blue="INSIDE A1 OFF", battles=[(1, 60)])

    (battle,) = only(events, BattleFought)
    assert (battle.day, battle.kind, battle.a.seat, battle.winner) == (1, "sally", BLUE, RED)
    assert (terms(events, BLUE), terms(events, RED)) == ({"home": 10}, {"numbers": 60, "in_place": 10})
    assert (army(game, BLUE).hex, army(game, BLUE).policies.inside, fort(game).siege) == (FORT, True, 1)


@pytest.mark.rule("warmachine.game.siege")
def test_a_relief_army_must_beat_the_besiegers_while_the_garrison_stays_inside():
    game = besieged(blue("0507", size=800))

    (battle,) = only(week(game, blue=f"MOVE A2 {FORT}", battles=[(1, 20)]), BattleFought)

    assert (battle.a.seat, battle.a.size, fort(game).siege, army(game, BLUE).heads) == (BLUE, 800, None, 200)


@pytest.mark.rule("warmachine.game.victory")
def test_an_army_alone_takes_any_town_in_passing_and_keeps_it():
    game = given(red("0501", size=50), town("0502", 2, walls=True, points=3), town("0503", points=2))

    events = week(game, "MOVE A1 0504")

    assert [(each.hex, each.loser) for each in only(events, TownTaken, RED)] == [("0502", BLUE), ("0503", None)]
    assert game.view(PUBLIC).points == {RED: 5, BLUE: 0}


@pytest.mark.rule("warmachine.game.victory")
@pytest.mark.parametrize(("points", "winners"), [(3, (RED,)), (2, ()), (1, (BLUE,))])
def test_most_town_points_wins_after_12_turns(points, winners):
    game = given(town("0101", 1, points=points), town("0505", 2), town("0707", 2))
    game.state.turn = 11
    week(game)
    assert not game.step.is_over

    week(game)

    assert game.step.winners == winners


@pytest.mark.rule("warmachine.game.victory")
def test_a_side_with_no_army_on_the_map_loses_at_once_whatever_its_points():
    game = given(red("0505", bfr=70), red("0101"), blue(FORT), town("1212", 2, points=9))

    events = week(game, f"MOVE A1 {FORT}; MOVE A2 0109; ASSAULT A2", battles=[(96, 1)])

    assert (game.step.winners, game.step.ending, army(game, id="A2").hex) == ((RED,), "no_army", "0102")
    assert [verdicts(events)[line][0] for line in ("MOVE A2 0109", "ASSAULT A2")] == ["war_over", "war_over"]


def test_the_referee_ends_it_on_points_and_a_resignation_loses_it():
    ended, resigned = given(town("0505", 1)), given(town("0505", 1))
    ended.play(ended.ruleset.end(ended.state))
    resigned.play(resigned.ruleset.resign(resigned.state, RED))

    assert (ended.step.winners, resigned.step.winners) == ((RED,), (BLUE,))
    assert resigned.play(resigned.ruleset.resign(resigned.state, BLUE)) == []
