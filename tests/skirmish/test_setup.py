"""Buying and placing the forces."""

from itertools import combinations

import pytest

from rules.boards.table import distance
from rules.kernel.events import told
from rules.skirmish.events import StartDecided, UnitPlaced
from rules.skirmish.tables import UNITS
from tests.skirmish.positions import BLUE, RED, box, opened


def types(game, side=RED):
    return {id: unit.type for id, unit in game.side(side).units.items()}


@pytest.mark.rule("skirmish.setup.forces", "skirmish.fog.labels")
def test_both_sides_buy_at_once_and_in_secret():
    game = opened(box("wall blocks", 0, 59, 150, 60))
    assert (game.step.kind, game.step.awaits, game.view(RED).funds) == ("setup", (RED, BLUE), 500)

    game.turn(S1="BUY TANK 40,10; BUY LEADER 50,10; BUY MG 60,10", S2="BUY SMG 40,110")

    assert (types(game), types(game, BLUE)) == (
        {"U1": "TANK", "U2": "LEADER", "U3": "MG"},
        {"U1": "SMG", "U2": "LEADER"},
    )
    assert game.at("U1") == (40, 10)
    assert {event.side for event in told(game.events, BLUE) if isinstance(event, UnitPlaced)} == {BLUE}
    assert (game.step.kind, game.step.awaits, game.contacts(BLUE)) == ("turn", (RED,), {})


@pytest.mark.rule("skirmish.unit.table", "skirmish.unit.skis", "skirmish.unit.transport-gun", "skirmish.unit.bikes")
@pytest.mark.parametrize(
    ("bought", "cost"),
    [
        ("RIFLES 40,10", 5 * UNITS["RIFLES"].points),
        ("MG 40,10 PISTOL SKIS", 3 * (UNITS["MG"].points + 2)),
        ("JEEP 40,10 ARMED", UNITS["JEEP"].points + 10),
        ("BIKES 40,10 PEDAL", 3 * 7),
    ],
)
def test_a_company_is_bought_whole_with_its_options(bought, cost):
    game = opened()
    game.turn(S1=f"BUY {bought}")

    assert (game.side().funds, game.side().fielded) == (500 - cost, cost)


@pytest.mark.rule("skirmish.setup.forces")
def test_a_line_that_cannot_be_bought_spoils_no_other():
    game = opened(box("wood novehicles", 0, 0, 20, 20), budget=100)
    sheet = "BUY SPG 40,10; BUY RIFLES 40,21; BUY JEEP 10,10; BUY JEEP 200,10; BUY RIFLES 40,10; BUY RIFLES 60,10"

    assert game.turn(S1=sheet) == ["too_dear", "outside_zone", "barred", "off_table", "bought", "bought"]
    assert types(game) == {"U1": "RIFLES", "U2": "RIFLES", "U3": "LEADER"}


@pytest.mark.rule("skirmish.melee.weapons", "skirmish.unit.skis")
@pytest.mark.parametrize(
    ("bought", "reason"),
    [
        ("RIFLES 40,10 PISTOL", "bad_option"),
        ("TANK 40,10 KNIFE", "bad_option"),
        ("TANK 40,10 ARMED", "bad_option"),
        ("BIKES 40,10 SKIS", "bad_option"),
        ("GUN 40,10 SKIS", "bad_option"),
        ("SMG 40,10 PISTOL THROWING", "two_sidearms"),
        ("GUN 40,10 PISTOL", "bought"),
    ],
)
def test_each_option_is_for_some_types_only(bought, reason):
    assert opened().turn(S1=f"BUY {bought}") == [reason]


@pytest.mark.rule("skirmish.unit.leader")
def test_a_side_has_exactly_one_leader():
    game = opened()

    assert game.turn(S1="BUY LEADER 40,10; BUY LEADER 50,10; BUY MG 60,10") == ["bought", "has_leader", "bought"]
    assert [list(types(game, side).values()).count("LEADER") for side in (RED, BLUE)] == [1, 1]


@pytest.mark.rule("skirmish.setup.forces", "skirmish.table.bases")
def test_a_side_that_sends_no_sheet_gets_rifles_spread_along_its_zone():
    game = opened(box("pond impassable", 60, 100, 90, 120), budget=520)
    game.turn()
    figures = [figure for unit in game.side(BLUE).units.values() for figure in unit.figures]

    assert sorted(types(game, BLUE).values()) == ["LEADER", *["RIFLES"] * 10]
    assert all(y >= 1000 and not 600 <= x <= 900 for x, y in figures)
    assert min(figures)[0] < 150 < 1350 < max(figures)[0]
    assert min(distance(a, b) for a, b in combinations(figures, 2)) >= 10


@pytest.mark.rule("skirmish.setup.forces", "skirmish.move.facing")
def test_a_company_at_the_edge_of_its_zone_stays_in_it_and_faces_the_centre():
    game = opened()
    game.turn(S1="BUY RIFLES 35,20; BUY TANK 75,5; BUY JEEP 76,5")

    assert max(y for _x, y in game.unit("U1").figures) == 200
    assert (game.unit("U1").facing, game.unit("U2").facing) == (45, 0)
    assert game.at("U3") == (79, 5)


@pytest.mark.rule("skirmish.setup.forces")
def test_the_higher_die_starts_and_ties_are_rolled_again():
    game = opened(order="dice")
    game.turn(dice=[3, 3, 2, 5])

    assert game.of(StartDecided)[0].faces == {BLUE: (3, 5), RED: (3, 2)}
    assert game.step.awaits == (BLUE,)
    game.turn()
    assert (game.state.round, game.step.awaits) == (1, (RED,))


def test_listed_forces_leave_out_the_set_up_unless_they_are_set_aside():
    forces = ("TANK 40,10\nfusiliers figures=2 skis", "RIFLES")
    game = opened(forces=forces)

    assert (game.step.kind, types(game)) == ("turn", {"U1": "TANK", "U2": "RIFLES", "U3": "LEADER"})
    assert (game.unit("U2").strength, game.unit("U2").options) == (2, ("SKIS",))
    assert opened(forces=forces, preset=False).step.kind == "setup"
