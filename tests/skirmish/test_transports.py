"""Riding, getting down, and wrecks."""

import pytest

from rules.skirmish.events import FiguresLost
from tests.skirmish.positions import BLUE, RED, box, points, position

FAR = "RIFLES 140,115"
AROUND = ["50,36", "50,44", "46,40", "54,40"]


@pytest.mark.rule("skirmish.transport.seats")
@pytest.mark.parametrize(
    ("transport", "riders", "seated"),
    [
        ("JEEP", "RIFLES MORTAR", 1),
        ("JEEP", "HMG LEADER SNIPER", 2),
        ("JEEP", "SNIPER LEADER HMG", 2),
        ("TRUCK", "RIFLES MORTAR SNIPER HMG", 3),
        ("APC", "SMG MG HMG", 2),
    ],
)
def test_seats(transport, riders, seated):
    riders = riders.split()
    army = "; ".join(f"{type} {at}" for type, at in zip([transport, *riders], ["50,40", *AROUND], strict=False))
    sheet = "; ".join(f"LOAD U{n + 2} U1" for n in range(len(riders)))

    assert position(army, FAR).turn(sheet) == ["loaded"] * seated + ["no_seat"]


@pytest.mark.rule("skirmish.transport.seats")
def test_only_a_transport_has_seats():
    assert position("TANK 50,40; HMG 50,36", FAR).turn("LOAD U2 U1; LOAD U2 U2") == ["not_a_transport"] * 2


@pytest.mark.rule("skirmish.transport.board")
@pytest.mark.parametrize(("at", "reason"), [("50,35", "loaded"), ("50,34.9", "too_far"), ("50,45", "no_way")])
def test_figure_one_boards_from_within_five_centimetres(at, reason):
    game = position(f"TRUCK 50,40; RIFLES {at}", FAR, box("canal impassable", 30, 43, 70, 44))

    assert game.turn("LOAD U2 U1") == [reason]


@pytest.mark.rule("skirmish.transport.board")
def test_a_company_boards_rides_and_gets_down_astern_for_two_ap_of_its_own():
    game = position("TRUCK 50,20; RIFLES 50,16", FAR)

    assert game.turn("LOAD U2 U1; MOVE U2 10,10; MOVE U1 50,80; UNLOAD U2; UNLOAD U2; MOVE U2 50,0") == [
        *("loaded", "is_aboard", "moved", "unloaded", "not_aboard", "moved_short")
    ]
    assert (game.at("U1"), game.at("U2")) == ((50, 80), (50, 66))  # 3 cm astern, then 11 more


@pytest.mark.rule("skirmish.transport.board")
@pytest.mark.parametrize(("point", "reason", "at"), [("55,40", "unloaded", 55), ("70,40", "unloaded_near", 54.9)])
def test_a_passenger_gets_down_no_farther_than_five_centimetres(point, reason, at):
    game = position("TRUCK 50,40; HMG 50,36", FAR)

    assert game.turn(f"LOAD U2 U1; UNLOAD U2 {point}") == ["loaded", reason]
    assert game.at("U2") == (at, 40)


@pytest.mark.rule("skirmish.transport.board", "skirmish.fog.view")
def test_passengers_neither_see_nor_attack_nor_are_attacked():
    # Only the rifles' flank sees past the wall.
    game = position("APC 50,40; RIFLES 54,40", "RIFLES 56,60 figures=1", box("wall blocks", 30, 50, 54, 51))
    assert game.contacts() == {"X1": "RIFLES"}

    assert game.turn("LOAD U2 U1; FIRE U2 ANY") == ["loaded", "is_aboard"]
    assert game.contacts() == {}
    assert game.turn("MOVE U1 56,46; FIRE U1 ANY; MELEE U1 ANY", dice=[]) == ["surprised", "no_target", "no_target"]
    assert list(game.contacts(BLUE).values()) == ["APC"]


@pytest.mark.rule("skirmish.transport.wreck")
def test_each_passenger_survives_a_wreck_on_four_and_is_safe_from_the_rest_of_that_order():
    game = position("TRUCK 50,40; RIFLES 50,36; LEADER 50,44", "BAZOOKAS 50,60", weather="snow")
    game.turn("LOAD U2 U1; LOAD U3 U1")
    game.turn("FIRE U1 ANY", dice=[4, *(4, 3, 6, 1, 5), 3])

    assert {id: unit.figures for id, unit in game.side().units.items()} == {"U2": points("50,40 51.5,40 48.5,40")}
    assert [(event.unit, event.left, event.cause) for event in game.of(FiguresLost, RED)] == [
        *(("U1", 0, "fire"), ("U2", 3, "wreck"), ("U3", 0, "wreck"))
    ]
    assert game.of(FiguresLost, BLUE) == []
