import pytest

from rules.kernel.seats import PUBLIC
from tests.tactics.positions import BLUE, GOLD, GREEN, RED, from_map, position

FOUR = """
HW...WH
...m...
.......
..~....
.......
.......
HW...WH

owner 1 A1 B1
owner 2 G1 F1
owner 3 A7 B7
owner 4 G7 F7
zone 1 A1 D4
zone 2 E1 G4
zone 3 A5 C7
zone 4 D5 G7
"""


@pytest.mark.rule("tactics.setup.players")
def test_the_highest_roll_plays_first_and_ties_roll_again():
    game = from_map(FOUR, 4, order="dice", dice=[7, 2, 7, 9, 4, 4, 3, 8])

    assert game.state.order == (GOLD, GREEN, RED, BLUE)
    steps = []
    for _turn in range(5):
        steps.append((game.step.name, game.step.awaits))
        game.turn()
    assert [awaits for _name, awaits in steps] == [(GOLD,), (GREEN,), (RED,), (BLUE,), (GOLD,)]
    assert len({name for name, _awaits in steps}) == 5


@pytest.mark.rule("tactics.setup.players")
@pytest.mark.parametrize("keys", [{"mode": "war"}, {"generals": True}])
def test_all_sides_write_their_set_up_at_once(keys):
    assert (from_map(FOUR, 3, **keys).step.kind, from_map(FOUR, 3).step.kind) == ("setup", "turn")
    assert from_map(FOUR, 3, **keys).step.awaits == (RED, BLUE, GREEN)


def test_the_buildings_of_a_side_without_a_seat_are_neutral():
    state = from_map(FOUR, 2).state

    assert (state.ground["A7"].name, state.buildings["A7"].owner, state.buildings["B7"].owner) == ("city", "", "")


@pytest.mark.rule("tactics.setup.conquest")
def test_a_conquest_starts_with_equal_funds():
    game = from_map(FOUR, 3, funds=8, generals=True)

    assert [side.funds for side in game.state.sides.values()] == [8, 8, 8]
    assert game.turn(S1="BUY INFANTRY B1") == ["too_early"]


@pytest.mark.rule("tactics.setup.war")
def test_the_army_of_a_war_is_bought_on_free_enterable_cells_of_the_zone_within_the_budget():
    game = from_map(FOUR, mode="war")
    tried = {
        "BUY BOMBER D2": "bought",  # 22
        "BUY BATTLESHIP C4": "bought",  # 50
        "BUY TANK D2": "cannot_stand",
        "BUY COPTER C4": "cell_taken",
        "BUY TANK E1": "outside_zone",
        "BUY NEOTANK A1": "bought",  # 72
        "BUY NEOTANK A2": "bought",  # 94
        "BUY TANK A3": "funds_spent",
        "BUY RECON A4": "bought",  # 98
    }

    assert game.turn(S1=";".join(tried)) == list(tried.values())
    assert game.side().funds == 2  # the change of 2 is lost, and two buildings have paid
    assert game.turn("BUY INFANTRY B1; MOVE U5 B4") == ["nothing_built", "moved"]


@pytest.mark.rule("tactics.setup.war")
def test_no_sheet_means_ten_infantry_nearest_the_hq():
    game = from_map(FOUR, mode="war")
    game.turn()

    assert {unit.type for unit in game.side().units.values()} == {"INFANTRY"}
    assert " ".join(unit.cell for unit in game.side().units.values()) == "A1 B1 A2 C1 B2 A3 D1 C2 B3 A4"


@pytest.mark.rule("tactics.setup.war")
def test_in_a_war_income_pays_for_repairs():
    game = from_map(FOUR + "unit 1 TANK A1 5", mode="war")
    game.turn()

    assert (game.unit("U1").hp, game.side().funds) == (7, 0)


@pytest.mark.rule("tactics.setup.options")
def test_a_carrier_is_built_only_with_its_option():
    for carrier, reason in (False, "no_carriers"), (True, "bought"):
        game = position("P", owners=["A1"], carrier=carrier)
        game.side().funds = 33
        assert game.turn("BUY CARRIER A1") == [reason]


def test_a_battle_starts_at_once_with_the_first_seat_and_has_no_money():
    game = from_map(FOUR + "unit 1 TANK A1 5\nunit 2 TANK G2\nunit 3 TANK A6\nunit 4 TANK G6", mode="battle")

    assert (game.step.awaits, game.side().funds, game.unit("U1").hp) == ((RED,), 0, 5)
    assert game.turn("BUY INFANTRY B1") == ["nothing_built"]


def test_the_units_that_a_map_places_are_as_secret_as_any():
    here, there = (from_map(f"{FOUR}unit 2 {unit}") for unit in ("TANK G3", "BOMBER F4"))

    for viewer in RED, PUBLIC:
        assert here.view(viewer) == there.view(viewer)
        assert here.of(object, viewer) == there.of(object, viewer)
