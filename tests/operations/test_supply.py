import pytest

from rules.operations.supply import network
from tests.operations.positions import BLUE, RED, needs, position


def supplied(game, seat=RED):
    return " ".join(name for name, id in game.ids.items() if id in network(game.state, seat))


ROW = "Ash red source, Bay red, Cole {}, Dale red {}, Elm red {}, Fen red, Gap red, Hythe red"


@pytest.mark.rule("operations.supply.trace", "operations.map.structures", "operations.map.terrain")
@pytest.mark.parametrize(
    ("cole", "dale", "elm", "red", "reached"),
    [
        ("red", "", "", "", "Ash Bay Cole Dale"),
        ("red", "city", "", "", "Ash Bay Cole Dale Elm Fen Gap"),
        ("red", "airfield", "", "", "Ash Bay Cole Dale Elm Fen Gap"),
        ("red", "fortress=2", "", "", "Ash Bay Cole Dale Elm Fen Gap"),
        ("red", "", "", "train Dale", "Ash Bay Cole Dale Elm Fen Gap"),
        ("red", "", "city", "", "Ash Bay Cole Dale"),
        ("red", "", "city", "train Bay", "Ash Bay Cole Dale Elm Fen Gap Hythe"),
        ("blue", "city", "", "", "Ash Bay"),
        ("red mountain", "city", "", "", "Ash Bay"),
    ],
)
def test_supply_runs_three_own_regions_from_a_source_or_a_supplied_relay(cole, dale, elm, red, reached):
    assert supplied(position(ROW.format(cole, dale, elm), red=red)) == reached


@pytest.mark.rule("operations.supply.trace")
def test_a_source_serves_only_its_own_side_and_only_while_it_is_owned():
    game = position("Ash red source, Bay blue source=red, Cole blue source=blue", "Ash-Cole, Cole-Bay", red="foot Ash")
    assert (supplied(game), supplied(game, BLUE)) == ("Ash", "Bay Cole")

    game.state.owners[game.ids["Cole"]] = RED
    assert supplied(game, BLUE) == ""


ISLAND = "Ash red source port, Sound sea, Isle red port, Inland red"


@pytest.mark.rule("operations.supply.sea")
@pytest.mark.parametrize(
    ("blue", "reached"), [("", "Ash Isle Inland"), ("ferry Sound", "Ash Isle Inland"), ("cruiser Sound", "Ash")]
)
def test_ports_feed_each_other_unless_a_warship_is_between(blue, reached):
    assert supplied(position(ISLAND, blue=blue)) == reached


@pytest.mark.rule("operations.supply.sea")
def test_aircraft_share_their_bases_state_and_ships_are_always_supplied():
    game = position("Ash red source, Bay blue, Cole red port airfield, Sound sea", red="bomber Cole, cruiser Cole")
    game.turn()

    assert [unit.unsupplied for unit in game.side().units.values()] == [1, 0]


CUT_OFF = "Ash red source, Bay blue, Cole red, Dale red, Elm red, Fen blue source"


@pytest.mark.rule("operations.supply.attrition")
def test_hunger_first_slows_and_weakens_then_kills():
    game = position(CUT_OFF, red="foot Cole", blue="guard Fen")
    game.round("MOVE U1 Elm")
    assert (game.places(), game.hps()) == ("Dale", [4])  # half of 3 points

    game.round("MOVE U1 Elm")
    assert game.hps() == [3]

    game.round("MOVE U1 Fen")
    assert (needs(game.fight), game.hps()) == ([1], [2])

    game.round()
    game.round()
    assert (game.hps(), game.state.score(BLUE)) == ([], 1)


@pytest.mark.rule("operations.supply.attrition", "operations.supply.trace")
def test_supply_is_checked_in_the_sides_own_half_turn_and_one_good_check_clears_it():
    game = position(CUT_OFF, red="foot Elm, foot Ash", blue="foot Fen")
    game.turn("MOVE U1 Fen; MOVE U2 Cole")
    assert needs(game.fight) == [2]

    game.turn()
    assert game.unit("U1").unsupplied == 1

    game.state.owners[game.ids["Cole"]] = RED
    game.side().units["U1"].region = game.ids["Dale"]
    game.turn()
    assert (game.unit("U1").unsupplied, game.hps()) == (0, [4, 4])


@pytest.mark.rule("operations.supply.attrition")
def test_a_besieged_fortress_ignores_two_failures():
    game = position("Ash red source, Keep blue fortress=0, Cole blue source", red="foot Ash", blue="foot Keep")
    states = []
    for orders in "MOVE U1 Keep", "", "", "":
        game.round(orders)
        states.append((game.unit("U1", BLUE).unsupplied, game.unit("U1", BLUE).hp))

    assert states == [(0, 4), (0, 4), (1, 4), (2, 3)]


@pytest.mark.rule("operations.units.replacements")
def test_a_saved_point_restores_one_supplied_unit():
    game = position("Ash red source, Bay red mountain", red="foot Ash 1, foot Ash 2, foot Ash 3, foot Bay 3, foot Ash")
    game.round()

    assert game.turn("REPLACE U5 U4 U1 U2 U3") == ["unhurt", "cut_off", "restored", "restored", "no_points"]
    assert game.hps() == [4, 4, 3, 2, 4]


@pytest.mark.rule("operations.units.replacements")
def test_no_replacements_reach_a_besieged_unit():
    game = position("Ash red source, Keep blue fortress=0, Cole blue source", red="foot Ash", blue="foot Keep 1")
    game.turn("MOVE U1 Keep")

    assert game.turn("REPLACE U1") == ["cut_off"]


@pytest.mark.rule("operations.sides.nations")
def test_a_nations_points_are_for_its_own_units():
    units = [{"side": "red", "type": "foot", "region": "Ash", "hp": 1, "nation": name} for name in ("army", "fleet")]
    draft = {
        "id": "draft",
        "name": "Draft",
        "effects": [{"do": "replacements", "n": 2, "side": "red", "nation": "fleet"}],
    }
    side = {"nations": ["army", "fleet"], "replacements": 0}
    game = position("Ash red source, Bay blue", unit=units, red_side=side, event=[draft])

    assert game.turn("REPLACE U1 U2") == ["no_points", "restored"]


def _due(turn, count=1):
    return [{"side": "red", "type": "foot", "turn": turn, "entries": ["Cole", "Bay", "Ash"], "count": count}]


ENTRIES = "Ash red source, Bay red mountain, Cole blue"


@pytest.mark.rule("operations.units.reinforcements")
def test_reinforcements_come_on_their_turn_to_the_first_own_entry_with_room():
    game = position(ENTRIES, unit=_due(2, count=3))
    assert game.round("MOVE U1 Ash; PLACE U2 Ash") == ["not_arrived", "not_due"]
    assert game.places() == ""

    game.turn()
    assert game.places() == "Bay Bay Ash"


@pytest.mark.rule("operations.units.reinforcements")
def test_place_picks_an_entry_and_the_unit_can_move_at_once():
    game = position(ENTRIES + ", Dale red", "Ash-Bay, Bay-Cole, Ash-Dale", unit=_due(1, count=3))

    assert game.turn("PLACE U1 Ash; MOVE U1 Dale; PLACE U2 Cole; PLACE U3 Dale") == [
        *("placed", "moved", "entry_closed", "not_an_entry")
    ]
    assert game.places() == "Dale Bay Bay"


@pytest.mark.rule("operations.units.reinforcements")
def test_reinforcements_wait_for_an_entry():
    game = position(
        "Ash blue, Bay blue, Cole blue, Dale red source", "Dale-Ash, Ash-Bay, Bay-Cole", red="foot Dale", unit=_due(1)
    )
    game.round("MOVE U1 Ash")
    assert game.places() == "Ash"

    game.turn()
    assert game.places() == "Ash Ash"


@pytest.mark.rule("operations.supply.trace")
def test_only_logistics_units_relay():
    assert supplied(position(ROW.format("red", "", ""), red="foot Dale")) == "Ash Bay Cole Dale"


@pytest.mark.rule("operations.supply.trace", "operations.map.structures")
def test_a_fortress_that_holds_out_relays_nothing_to_its_besieger():
    game = position(ROW.format("red", "", "").replace("Dale red", "Dale blue fortress=0"), red="foot Cole")
    game.turn("MOVE U1 Dale")

    assert supplied(game) == "Ash Bay Cole Dale"


@pytest.mark.rule("operations.supply.sea")
@pytest.mark.parametrize(
    ("regions", "links", "reached"),
    [
        ("Ash red source, Sound sea, Isle red port", "Ash-Sound beach, Sound-Isle", "Ash"),
        ("Ash red source port, Sound sea, Isle red port mountain", "", "Ash"),
        ("Ash red source port, West sea, Neck blue port, East sea, Isle red port", "", "Ash"),
    ],
)
def test_no_supply_sails_from_a_beach_to_a_mountain_or_through_an_enemy_port(regions, links, reached):
    assert supplied(position(regions, links)) == reached


@pytest.mark.rule("operations.supply.attrition")
def test_a_fortress_that_is_not_besieged_has_no_grace_and_half_of_five_points_is_two():
    game = position("Ash red fortress=0, Bay red, Cole red, Dale red", red="tank Ash")
    game.turn("MOVE U1 Dale")

    assert (game.unit("U1").unsupplied, game.places()) == (1, "Cole")
