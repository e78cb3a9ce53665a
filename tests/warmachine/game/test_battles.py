"""Contact, renewal and retreat. Armies have 200 heads and rating 60. Attack against attack adds 10% of losses."""

import pytest

from rules.warmachine.game.events.armies import Disbanded, Rallied
from rules.warmachine.game.events.battles import Arrayed, BattleAvoided, BattleFought, Retreated, Routed
from tests.warmachine.kit import BLUE, RED, army, blue, given, only, red, town, verdicts, week

CHARGE = "MOVE A1 0506"  # from 0505, arriving on day 3


def facing(attacker=None, defender=None, *more, **keys):
    return given(red("0505", **attacker or {}), blue("0506", **defender or {}), *more, **keys)


def by(margin):
    """The rolls by which Red leads an equal enemy that is in place."""
    return (margin + 11, 1) if margin >= -10 else (1, -margin - 9)


def terms(events, seat, round=1):
    return dict(only(events, Arrayed, seat)[round - 1].working[1:])


@pytest.mark.rule("warmachine.game.contact")
def test_enemies_in_one_hex_fight_and_the_march_ends_there():
    game = facing()

    events = week(game, "MOVE A1 0509", battles=[by(15)])

    (battle,) = only(events, BattleFought)
    assert (battle.day, battle.hex, battle.a.seat, battle.a.total, battle.b.total) == (3, "0506", RED, 60, 70)
    assert verdicts(events) == {"MOVE A1 0509": ("met_enemy", {"hex": "0506", "day": 3})}
    assert (army(game).hex, army(game).heads, army(game, BLUE).heads) == ("0506", 170, 140)  # 15% and 30%


@pytest.mark.rule("warmachine.game.contact")
@pytest.mark.parametrize(
    ("keys", "attacker", "defender"),
    [
        ({"ground": {"0506": "h"}}, {}, {"rough": 20}),
        ({"ground": {"0506": "^"}}, {}, {"rough": 20}),
        ({"ground": {"0506": "%"}}, {"mire": -20}, {"mire": -20}),
        ({"ground": {"0506": "s"}}, {"shifting": -10}, {"shifting": -10}),
        ({"rivers": ["0505/0506"]}, {}, {"deep_water": 40}),
        ({"rivers": ["0505/0506"], "bridges": ["0505/0506"]}, {}, {"defile": 50}),
        ({"rivers": ["0506/0507"]}, {}, {}),
    ],
)
def test_the_ground_gives_its_modifiers(keys, attacker, defender):
    events = week(facing(**keys), CHARGE, battles=[(50, 50)])

    assert (terms(events, RED), terms(events, BLUE)) == (attacker, {"in_place": 10, **defender})


@pytest.mark.rule("warmachine.game.contact")
def test_a_river_is_no_shield_against_an_attack_from_both_banks():
    game = facing({"speed": 120}, {}, red("0507", size=20, speed=40), rivers=["0505/0506"])

    assert "deep_water" not in terms(week(game, "MOVE A1 A2 0506", battles=[(50, 50)]), BLUE)


@pytest.mark.rule("warmachine.game.contact")
@pytest.mark.parametrize(
    ("sign", "keys", "expected"),
    [
        ("f", {"mounted": 40}, {"mounts_hampered": -20}),
        ("^", {"mounted": 40}, {"mounts_hampered": -20}),
        ("f", {"mounted": 39}, {}),
        ("h", {"mounted": 40}, {}),
        ("f", {"flags": ["elf_woods", "dwarf_hills"]}, {"elf_woods": 10}),
        (".", {"flags": ["elf_woods", "night_vision"]}, {"night_vision": 20}),
    ],
)
def test_some_troops_gain_or_lose_by_the_ground(sign, keys, expected):
    assert terms(week(facing(keys, ground={"0506": sign}), CHARGE, battles=[(50, 50)]), RED) == expected


@pytest.mark.rule("warmachine.game.contact")
def test_a_town_is_home_to_its_owner_alone():
    events = week(facing({}, {}, town("0506", 2)), CHARGE, battles=[(50, 50)])

    assert (terms(events, RED), terms(events, BLUE)) == ({}, {"home": 10, "in_place": 10})


@pytest.mark.rule("warmachine.game.contact")
def test_an_army_caught_on_the_march_is_not_in_place_and_goes_no_further():
    events = week(facing({}, {"speed": 60}), CHARGE, "MOVE A1 0509", battles=[(50, 50)])

    assert (terms(events, RED), terms(events, BLUE)) == ({"enemy_marching": 30}, {})
    assert verdicts(events, BLUE) == {"MOVE A1 0509": ("met_enemy", {"hex": "0506", "day": 3})}


@pytest.mark.rule("warmachine.game.contact")
def test_an_army_that_leaves_as_the_enemy_enters_is_not_caught():
    game = facing()
    week(game, CHARGE, "MOVE A1 0507")

    assert (army(game).hex, army(game, BLUE).hex) == ("0506", "0507")


@pytest.mark.rule("warmachine.game.contact", "warmachine.game.retreat")
def test_those_who_arrive_together_get_nothing_from_it_and_both_step_back_from_a_draw():
    game = given(red("0505"), blue("0507"), ground={"0506": "h"})

    events = week(game, CHARGE, CHARGE, battles=[(50, 50)])

    assert (terms(events, RED), terms(events, BLUE)) == ({}, {})
    assert (army(game).hex, army(game, BLUE).hex) == ("0505", "0507")


@pytest.mark.rule("warmachine.game.contact")
@pytest.mark.parametrize(
    ("sizes", "lot", "hex"),
    [((201, 200), [], "0506"), ((200, 201), [], "0505"), ((200, 200), [1], "0505"), ((200, 200), [2], "0506")],
)
def test_in_a_swap_the_larger_moves_and_equals_draw_lots(sizes, lot, hex):
    game = facing({"size": sizes[0]}, {"size": sizes[1]})

    (battle,) = only(week(game, CHARGE, "MOVE A1 0505", battles=[(50, 50)], contact=lot), BattleFought)

    assert (battle.hex, battle.a.seat, battle.a.total) == (hex, RED if hex == "0506" else BLUE, 90)


@pytest.mark.rule("warmachine.game.contact")
def test_an_exhausted_army_holds_whatever_its_orders_and_can_still_retreat():
    game = facing({}, {"fatigue": "E", "tactic": "overrun"})

    (battle,) = only(week(game, CHARGE, battles=[(1, 80)]), BattleFought)

    assert (battle.b.tactic, battle.b.total, battle.row) == ("hold", -30, "11-20")
    assert army(game, BLUE).hex != "0506"


@pytest.mark.rule("warmachine.resolver.merge", "warmachine.results.wounded")
def test_a_side_fights_as_one_under_its_largest_army_and_shares_the_losses():
    game = facing({"size": 120, "tactic": "trap"}, {"size": 400}, red("0505", size=280, bfr=70, tactic="envelop"))

    (battle,) = only(week(game, "MOVE A1 A2 0506", battles=[(50, 22)], wounded=[1, 3]), BattleFought)

    assert (battle.a.size, battle.a.tactic, battle.a.total, battle.row) == (400, "envelop", 57, "11-20")
    assert [(army(game, id=id).heads, army(game, id=id).wounded[0].heads) for id in ("A1", "A2")] == [
        (114, 3),
        (266, 7),
    ]
    assert [army(game, id=id).wounded[0].back for id in ("A1", "A2")] == [5, 13]


@pytest.mark.rule("warmachine.results.fatigue")
def test_each_army_keeps_its_own_fatigue_and_does_not_rest_on_the_day_it_fights():
    game = facing({"speed": 36}, {"size": 400}, red("0505", speed=36))  # they arrive on day 7
    game.state.amend(RED, "A2", fatigue="S", rest=7)

    week(game, "MOVE A1 A2 0506", battles=[(56, 1)])  # 30 + 56 against 70 + 1

    assert [army(game, id=id).fatigue for id in ("A1", "A2")] == ["N", "S"]


@pytest.mark.rule("warmachine.game.contact", "warmachine.results.mercy")
@pytest.mark.parametrize(("turn", "spared"), [(53, {"spared": -20}), (54, {})])
def test_a_win_and_a_mercy_are_remembered_the_mercy_for_52_weeks(turn, spared):
    game = facing({"mercy": True}, {}, town("0507", 2), turns=60)
    week(game, CHARGE, battles=[by(15)])
    assert (army(game, BLUE).heads, army(game, BLUE).wounded[0].heads) == (170, 15)
    game.state.turn = turn

    events = week(game, "MOVE A1 0507", battles=[(50, 50)])

    assert terms(events, RED)["beat_foe"] == 10
    assert terms(events, BLUE) == {"home": 10, "in_place": 10, **spared}


@pytest.mark.rule("warmachine.game.renew")
def test_a_narrow_win_is_renewed_once_and_a_trap_becomes_an_attack():
    game = facing({"renew": True, "tactic": "trap"}, {"renew": True, "tactic": "trap"})

    first, second = only(week(game, CHARGE, battles=[by(5), (6, 1)]), BattleFought)

    assert (first.a.tactic, second.round, second.a.tactic, second.b.tactic) == ("trap", 2, "attack", "attack")
    assert (second.a.size, second.b.size, second.row) == (190, 180, "1-10")  # and no third round follows


@pytest.mark.rule("warmachine.game.renew")
@pytest.mark.parametrize(("renew", "margin"), [(False, 5), (True, 31), (True, 40)])  # R+1; the winner retreats too
def test_there_is_no_second_round_otherwise(renew, margin):
    events = week(facing({"renew": renew}, {"renew": True}), CHARGE, battles=[by(margin)])

    assert (len(only(events, BattleFought)), only(events, BattleAvoided)) == (1, [])


@pytest.mark.rule("warmachine.game.renew")
def test_a_loser_who_declines_the_second_round_gets_away_unhurt():
    game = facing({"renew": True}, {}, town("0509", 2))

    (avoided,) = only(week(game, CHARGE, battles=[by(5)]), BattleAvoided)

    assert (avoided.round, avoided.withdrew) == (2, (BLUE,))
    assert (army(game, BLUE).hex, army(game, BLUE).heads) == ("0507", 160)


@pytest.mark.rule("warmachine.game.renew")
def test_there_is_no_getting_away_from_an_overrun():
    game = facing({"renew": True, "tactic": "overrun"})

    _first, second = only(week(game, CHARGE, battles=[(1, 6), (1, 10)]), BattleFought)

    assert (second.a.tactic, second.b.tactic, second.a.total) == ("overrun", "withdraw", 60 + 10 + 20)


@pytest.mark.rule("warmachine.game.retreat")
@pytest.mark.parametrize(("margin", "hex"), [(5, "0507"), (35, "0507"), (50, "0508"), (60, "0508")])
def test_a_retreat_is_half_the_move_towards_the_nearest_town_and_the_winner_stays(margin, hex):
    game = facing({}, {}, town("0510", 2), town("1206", 2))

    week(game, CHARGE, battles=[by(margin)])

    assert (army(game).hex, army(game, BLUE).hex) == ("0506", hex)


@pytest.mark.rule("warmachine.game.retreat")
def test_an_army_retreats_the_way_it_came_rather_than_to_its_town():
    game = given(red("0504"), blue("0506"), town("0806", 1))

    (retreat,) = only(week(game, CHARGE, battles=[by(-50)]), Retreated)

    assert retreat.path == ("0505", "0504")


@pytest.mark.rule("warmachine.game.retreat")
def test_a_retreat_goes_round_enemies_and_never_through_the_attacker():
    ground = dict.fromkeys(("0405", "0605", "0406"), "~")
    game = facing({}, {}, red("0507"), town("0501", 2), ground=ground)

    (retreat,) = only(week(game, CHARGE, battles=[by(5)]), Retreated)

    assert retreat.path == ("0606",)


@pytest.mark.rule("warmachine.game.retreat")
def test_an_army_with_no_way_out_routs():
    game = facing({}, {}, red("0507"), blue("1212"), ground=dict.fromkeys(("0405", "0605", "0406", "0606"), "~"))

    (routed,) = only(week(game, CHARGE, battles=[by(5)], location=[2]), Routed)

    assert (routed.seat, routed.cause, routed.back) == (BLUE, "blocked", 9)


@pytest.mark.rule("warmachine.game.retreat")
def test_after_a_draw_only_the_newcomer_steps_back():
    game = facing()
    week(game, CHARGE, battles=[by(0)])

    assert (army(game).hex, army(game, BLUE).hex) == ("0505", "0506")


@pytest.mark.rule("warmachine.game.retreat", "warmachine.tactics.holes")
def test_withdrawing_from_an_army_that_holds_costs_one_hex_and_no_heads():
    game = facing({"tactic": "hold"}, {"tactic": "withdraw"}, town("0510", 2))

    (avoided,) = only(week(game, CHARGE), BattleAvoided)

    assert (avoided.withdrew, army(game, BLUE).hex, army(game, BLUE).heads) == ((BLUE,), "0507", 200)


@pytest.mark.rule("warmachine.game.retreat", "warmachine.results.location")
def test_the_routed_come_back_to_the_nearest_town_and_the_wounded_to_their_army_after_months_of_four_turns():
    game = facing({"bfr": 70}, {}, blue("1212"), town("1212", 2), town("0510", 2))
    week(game, CHARGE, battles=[(96, 1)], location=[1], wounded=[1])  # by 95: 15% and 40%
    for _week in 2, 3, 4:
        week(game)
    assert (list(game.view(BLUE).routed), army(game).heads) == (["A1"], 170)

    (rallied,) = only(week(game), Rallied)

    assert (rallied.hex, army(game, BLUE).heads, army(game, BLUE).fatigue) == ("0510", 120, "N")
    assert (list(game.view(BLUE).armies), army(game).heads, army(game).wounded) == (["A1", "A2"], 185, ())


@pytest.mark.rule("warmachine.game.retreat")
def test_the_routed_wait_while_their_side_has_no_town():
    game = facing({"bfr": 70}, {}, blue("1212"))
    week(game, CHARGE, battles=[(96, 1)], location=[1])
    game.state.turn = 6

    assert only(week(game), Rallied) == []


@pytest.mark.rule("warmachine.game.turn")
@pytest.mark.parametrize(("size", "is_gone"), [(25, False), (24, True)])  # less 5
def test_an_army_under_20_heads_disbands(size, is_gone):
    game = facing({"size": size}, {"size": size}, blue("1212"))

    assert bool(only(week(game, CHARGE, battles=[by(5)]), Disbanded)) == is_gone
    assert ("A1" not in game.view(BLUE).armies) == is_gone


@pytest.mark.parametrize("rolls", [(50, 50), (90, 20), (20, 90), (30, 31), (75, 33)])
def test_neither_seat_gains_from_being_first(rolls):
    def played(one, other, rolls):
        pieces = [one("0505"), one("0306", 300, renew=True), other("0507"), other("0307", 250, tactic="trap")]
        game = given(*pieces, town("0506"), town("0301", one("")["side"]), town("0312", other("")["side"]))
        orders = {one: "MOVE A1 0506; MOVE A2 0307", other: "MOVE A1 0506; MOVE A2 0306"}
        week(game, orders[red], orders[blue], battles=[rolls, rolls])
        sides = [
            [(army.hex, army.heads, army.fatigue) for army in side.armies.values()]
            for side in game.state.sides.values()
        ]
        return list(zip(sides, game.state.points().values(), strict=True))

    assert played(red, blue, rolls) == played(blue, red, rolls[::-1])[::-1]
