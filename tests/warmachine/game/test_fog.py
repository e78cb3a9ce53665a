import re

import msgspec
import pytest

from rules.kernel.events import encode, told
from rules.kernel.seats import PUBLIC
from rules.warmachine.game.events.battles import BattleFought
from rules.warmachine.game.events.towns import TownProclaimed
from rules.warmachine.game.report.days import days
from tests.warmachine.kit import BLUE, RED, blue, given, only, receipt, red, town, week


@pytest.mark.rule("warmachine.game.fog")
def test_enemies_are_seen_within_two_hexes_of_armies_and_towns():
    game = given(red("0101"), town("0905", 1), *map(blue, ("0103", "0104", "0907", "0908")))

    assert list(game.view(RED).enemies) == ["0103", "0907"]


@pytest.mark.rule("warmachine.game.fog")
@pytest.mark.parametrize(
    ("sizes", "seen"), [([20], 100), ([149], 100), ([150], 200), ([1049], 1000), ([130, 130], 300)]
)
def test_a_size_is_seen_to_the_nearest_hundred(sizes, seen):
    game = given(red("0101"), *(blue("0103", size) for size in sizes))

    assert game.view(RED).enemies == {"0103": seen}


@pytest.mark.rule("warmachine.game.fog")
def test_only_where_an_enemy_ends_the_turn_counts():
    game = given(red("0505"), blue("0701", size=20, speed=160))

    events = week(game, blue="MOVE A1 0709")

    assert (game.view(RED).enemies, "070" in "".join(map(encode, told(events, RED)))) == ({}, False)


@pytest.mark.rule("warmachine.game.fog")
def test_a_battle_shows_both_sides_figures_but_no_enemy_id_or_name():
    game = given(red("0505"), blue("1212"), blue("0506", 234, name="Wolves", tactic="trap"))

    events = week(game, "MOVE A1 0506", battles=[(40, 17)])

    (battle,) = only(events, BattleFought, RED)
    assert (battle.b.size, battle.b.total, battle.b.tactic, battle.b.roll, battle.a.roll) == (234, 80, "trap", 17, 40)
    assert only(events, BattleFought, BLUE) == [battle]
    assert not re.search("A2|Wolves", msgspec.json.encode([game.view(RED), told(events, RED)]).decode())


@pytest.mark.rule("warmachine.game.fog")
def test_owners_are_public_and_stores_armies_and_sieges_are_not():
    game = given(red("0505"), blue("0505"), town("0505", 2, walls=True, stores=5))
    public, shown = game.view(PUBLIC), game.ruleset.scenario_of(game.view(PUBLIC))

    assert [game.view(seat).towns["0505"].stores for seat in (RED, BLUE, PUBLIC)] == [0, 5, 0]
    assert (public.towns["0505"].owner, public.towns["0505"].siege, public.enemies) == (BLUE, None, {})
    assert (shown.turns, shown.armies, shown.towns) == (12, (), ())


@pytest.mark.rule("warmachine.game.fog")
def test_an_order_against_a_hidden_army_is_answered_like_one_against_nothing():
    def answer(hex):
        game = given(red("0501", size=50), blue(hex), town("0505", 2, walls=True))
        return receipt(game, "MOVE A1 0505; ASSAULT A1; TACTIC A2 HOLD").problems

    assert answer("0505") == answer("0504") == answer("1212")


@pytest.mark.rule("warmachine.game.fog")
@pytest.mark.parametrize("viewer", [RED, PUBLIC])
def test_those_who_were_not_there_learn_who_holds_a_town_but_not_when_or_in_what_order_it_fell(viewer):
    def news(start, orders):
        game = given(red("1201"), blue(start, size=50), town("0505", 1), town("0506"))
        events = told(week(game, "MOVE A1 1203", orders), viewer)
        return events, game.ruleset.report(game.view(viewer), events)

    early, late = news("0504", "MOVE A1 0506 0507"), news("0508", "MOVE A1 0505 0504")

    assert early == late
    assert [(each.hex, each.seat, each.loser) for each in only(early[0], TownProclaimed)] == [
        ("0505", BLUE, RED),
        ("0506", BLUE, None),
    ]


@pytest.mark.rule("warmachine.game.fog")
def test_a_side_that_is_driven_from_its_town_is_told_of_it_once_on_the_day():
    game = given(red("0505"), blue("0506"), town("0505", 1))

    events = week(game, blue="MOVE A1 0505", battles=[(1, 31)])  # 81 against 91

    for seat, news in (RED, "You have lost Town 0505"), (BLUE, "Town 0505 (0505) is now yours"):
        story = days(game.view(seat), told(events, seat))
        assert [item.title for item in story if news in item.text] == ["Day 3"]
