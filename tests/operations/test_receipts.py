import pytest

from rules.kernel.languages import speaking
from tests.operations.positions import position

ROW = "Ash red source, Bay red, Cole red mountain, Dale blue"


def said(receipt, severity):
    return [problem.cause for problem in receipt.problems if problem.severity == severity]


def test_a_later_message_amends_one_unit_of_a_list():
    game = position(ROW, red="foot Ash, foot Ash, foot Ash")
    sheet = game.receipt("MOVE U1, U2, U3 to Bay").lines

    assert game.receipt("move u2 cole; cancel U3", sheet).lines == ["MOVE U1 R2", "MOVE U2 R3"]


@pytest.mark.parametrize(
    "line",
    ["move u1 to île-verte", "- Déplacer U1 vers l’Ile Verte.", "MOVE U1 « ile verte »", "attack U1 Foot ILE VERTE"],
)
def test_regions_and_units_are_named_as_people_type_them(line):
    regions = [{"name": "Ash", "owner": "red", "x": 0, "y": 0}, {"name": {"fr": "Île-Verte"}, "x": 1, "y": 0}]
    game = position("Ash, Bay", red="foot Ash, foot Ash", region=regions, link=[{"between": ["ash", "ile verte"]}])

    assert game.receipt(line).lines == ["MOVE U1 R2"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_regions_name_is_read_in_either_language(language):
    regions = [{"name": "Ash", "owner": "red", "x": 0, "y": 0}, {"name": {"en": "Bay", "fr": "Anse"}, "x": 1, "y": 0}]
    game = position("Ash, Bay", red="foot Ash, foot Ash", region=regions)

    with speaking(language):
        assert game.receipt("MOVE U1 Bay; DÉPLACER U2 Anse").lines == ["MOVE U1 R2", "MOVE U2 R2"]


def test_a_range_takes_in_the_units_between_its_ends():
    game = position(ROW, red="chief Ash," * 12)
    del game.side().units["U9"]

    assert [order["unit"] for order in game.receipt("MOVE U1, u7-u11 Bay").sheet] == ["U1", "U7", "U8", "U10", "U11"]


def test_a_regions_exploit_is_for_those_that_can_break_through():
    game = position("Ash red source, Bay blue, Cole blue", red="foot Ash, tank Ash", blue="foot Bay")

    assert said(game.receipt("MOVE Ash Bay; EXPLOIT Ash Cole"), "warning") == []
    assert said(game.receipt("MOVE Ash Bay; EXPLOIT U1 Cole"), "warning")[0].startswith("U1: ")


def test_a_slip_in_a_name_gets_a_suggestion():
    (problem,) = position(ROW, red="foot Ash").receipt("MOVE U1 Dael").problems

    assert problem.meant == "MOVE U1 Dale"


def test_a_group_has_one_note_with_its_route():
    (note,) = said(position(ROW, red="foot Ash, foot Ash").receipt("MOVE U1 U2 Bay"), "note")

    assert "U1, U2" in note
    assert "Ash → Bay" in note


@pytest.mark.rule("operations.turn.failures")
def test_overstacking_and_moves_out_of_supply_are_warned_of_and_kept():
    receipt = position(ROW, red="foot Bay, foot Bay, foot Bay").receipt("MOVE U1 U2 U3 Cole")
    crowded, hungry = said(receipt, "warning")

    assert len(receipt.lines) == 3
    assert crowded.startswith("U3: no room at Cole")
    assert hungry.startswith("U1, U2: out of supply at Cole")


def test_the_supply_warning_allows_for_the_ground_that_the_sheet_takes():
    regions = "Ash red source, Bay blue, Cole blue, Dale blue, Elm blue"
    game = position(regions, red="tank Ash, train Ash")

    assert len(said(game.receipt("MOVE U1 Elm"), "warning")) == 1
    assert said(game.receipt("MOVE U1 Elm; MOVE U2 Bay"), "warning") == []


def test_a_leader_sent_alone_against_the_enemy_is_warned_of():
    game = position("Ash red source, Bay blue", red="chief Ash, foot Ash", blue="foot Bay")

    assert "would eliminate them" in said(game.receipt("MOVE U1 Bay"), "warning")[0]
    assert said(game.receipt("MOVE Ash Bay"), "warning") == []


def test_each_impossible_line_of_a_list_is_refused_and_the_rest_stand():
    receipt = position(ROW, red="mine Ash, mine Ash, foot Ash").receipt("MOVE U1 U2 U3 Bay")

    assert (receipt.lines, len(said(receipt, "error"))) == (["MOVE U3 R2"], 2)


def test_a_receipt_changes_nothing():
    game = position("Ash red source, Bay blue", red="foot Ash", blue="foot Bay")
    before = game.snapshot()
    with speaking("fr"):
        game.receipt("MOVE U1 Bay; RETREAT ALL 10")

    assert game.snapshot() == before


def test_a_scenario_without_supply_has_no_warning_of_it():
    game = position(ROW, red="foot Bay", scenario={"phases": {"supply": 0}})

    assert said(game.receipt("MOVE U1 Cole"), "warning") == []


@pytest.mark.parametrize(("turns", "every", "failures"), [(1, 1, 1), (2, 1, 0), (2, 3, 1), (3, 3, 0)])
def test_the_supply_warning_allows_for_a_card_that_runs_out_before_the_check(turns, every, failures):
    effects = [{"do": "modify", "stat": "range", "turns": turns}]
    game = position(
        "Ash red source, Bay red, Cole red, Dale red, Elm red",
        red="foot Dale",
        card=[{"id": "carts", "name": "Carts", "effects": effects}],
        red_side={"deck": ["carts"]},
        scenario={"phases": {"supply": every}},
    )
    warnings = said(game.receipt("PLAY C1; MOVE U1 Elm"), "warning")
    game.round("PLAY C1; MOVE U1 Elm")
    for _turn in range(max(1, every - 1)):
        game.round()

    assert (len(warnings), game.unit("U1").unsupplied) == (failures, failures)


def test_a_breakthrough_is_warned_of_overstacking_and_of_leaving_supply():
    game = position("Ash red source, Bay blue, Cole blue mountain", red="tank Ash," * 3, blue="foot Bay")
    crowded, hungry = said(game.receipt("MOVE Ash Bay; EXPLOIT Ash Cole"), "warning")

    assert crowded.startswith("U3: no room at Cole")
    assert hungry == "U1, U2: out of supply at Cole after a breakthrough."


@pytest.mark.parametrize(("route", "warnings"), [("Cole Dale", 0), ("Cole Dale Elm", 1)])
def test_supply_follows_a_breakthrough_as_far_as_its_range(route, warnings):
    game = position(
        "Ash red source, Bay blue, Cole blue, Dale blue, Elm blue", red="tank Ash, ace Ash", blue="foot Bay"
    )

    assert len(said(game.receipt(f"MOVE Ash Bay; EXPLOIT Ash {route}"), "warning")) == warnings
