"""What the bot makes of a position. Whole games are for the conformance suite and `scripts.fairness`."""

import random

import pytest

from rules.operations import OPERATIONS
from tests.operations.positions import RED, position

FRONT = "Home red source, Gate red, Town blue points=3, Rear blue source"


def sheet(game, caretaker=False):
    """Red's lines, with regions by name. None may be refused."""
    view = game.view(RED)
    text = OPERATIONS.caretaker(view) if caretaker else OPERATIONS.bot(view, random.Random(1))
    receipt = game.desk(RED).amend([], text.splitlines())
    assert [problem for problem in receipt.problems if problem.severity == "error"] == []
    regions = game.state.world.regions
    return [" ".join(game.name(word) if word in regions else word for word in line.split()) for line in receipt.lines]


def given(game, verb):
    return [line for line in sheet(game) if line.startswith(verb)]


def ends(game, verb):
    return [line.split()[-1] for line in given(game, verb)]


def some(type, region, count):
    return ",".join([f"{type} {region}"] * count)


def card(id, *effects, **keys):
    return {"id": id, "name": id, "effects": list(effects), **keys}


def holding(*cards, **keys):
    return {"card": list(cards), "red_side": {"deck": [each["id"] for each in cards]}, **keys}


def test_it_attacks_with_a_whole_stack_where_one_unit_would_not_do():
    assert ends(position(FRONT, red=some("foot", "Gate", 5), blue=some("foot", "Town", 2)), "MOVE") == ["Town"] * 5
    assert "Town" not in ends(position(FRONT, red="foot Gate", blue=some("foot", "Town", 2)), "MOVE")


def test_it_sends_no_more_than_the_ground_holds():
    game = position(FRONT.replace("Town", "Town marsh"), red=some("tank", "Gate", 6), blue="picket Town")

    assert ends(game, "MOVE").count("Town") == 3
    assert "overstacked" not in game.turn(";".join(sheet(game)))


def test_of_two_equal_prizes_it_takes_the_one_that_it_can_supply():
    regions = "Home red source, Peak blue mountain points=2, Vale blue marsh points=2"

    assert ends(position(regions, "Home-Peak,Home-Vale", red="foot Home"), "MOVE") == ["Vale"]


def test_it_reopens_the_road_of_an_army_that_is_cut_off():
    regions = "Home red source, Field blue, Road blue, Town red"
    game = position(regions, "Home-Field,Home-Road,Road-Town", red="foot Home," + some("mine", "Town", 9))

    assert given(game, "MOVE") == ["MOVE U1 Road"]


def test_a_side_that_leads_mans_what_is_threatened_and_does_not_sally():
    regions = "Home red source, Town red urban points=5, Gate blue, Rear blue source"
    game = position(regions, red="foot Home, foot Home, foot Town", blue=some("foot", "Gate", 4))

    assert ends(game, "MOVE") == ["Town"] * 2


def test_it_keeps_a_guard_where_it_could_lose_the_war():
    regions, links = "Home red, Town blue points=1, Den blue", "Home-Town,Home-Den"
    armies = {"red": "foot Home", "blue": "foot Den"}

    assert given(position(regions, links, **armies, blue_side={"sudden_death": [{"owns": ["Home"]}]}), "MOVE") == []
    assert given(position(regions, links, **armies), "MOVE") == ["MOVE U1 Town"]


def test_bombers_join_the_battle_with_an_escort_and_all_cover_the_front():
    regions = "Home red source airfield, Post red points=2, Gate red, Town blue points=3, Den blue"
    red = "bomber Home, fighter Home, foot Post, foot Post," + some("foot", "Gate", 5)
    game = position(
        regions, "Home-Post,Home-Gate,Gate-Town,Post-Den", red=red, blue="foot Town," + some("foot", "Den", 2)
    )

    assert given(game, "STRIKE") == ["STRIKE U1 Town", "STRIKE U2 Town"]
    assert given(game, "COVER") == ["COVER U1 Post", "COVER U2 Post"]


def test_aircraft_move_up_when_the_front_is_out_of_range():
    regions = "Home red source airfield, A red, B red, Strip red airfield, C red, Town blue points=3"

    assert given(position(regions, red="bomber Home"), "REBASE") == ["REBASE U1 Strip"]


def test_it_lands_troops_under_escort():
    regions = "Home red source port, Bay sea, Isle blue port points=3"
    game = position(regions, "Home-Bay,Bay-Isle beach", red="foot Home, foot Home, ferry Home, cruiser Home")

    game.turn(";".join(sheet(game)))

    assert game.owner("Isle") == RED
    assert game.name(game.unit("U4").region) == "Bay"


def test_no_transport_sails_into_a_stronger_fleet():
    regions = "Home red source port, Bay sea, Isle blue port points=3"
    game = position(
        regions, "Home-Bay,Bay-Isle beach", red="foot Home, ferry Home, cruiser Home", blue=some("cruiser", "Bay", 3)
    )

    assert given(game, "SHIP") == given(game, "MOVE") == []


@pytest.mark.parametrize(
    ("level", "army", "storms"), [(0, some("tank", "Gate", 6), True), (5, some("gun", "Gate", 2), False)]
)
def test_it_storms_a_fortress_only_if_that_beats_waiting(level, army, storms):
    game = position(f"Home red source, Gate red, Fort blue points=3 fortress={level}", red=army)

    assert set(ends(game, "MOVE")) == {"Fort"}
    assert bool(given(game, "ASSAULT")) == storms


def test_only_its_tanks_are_told_to_break_through_and_towards_the_prize():
    regions = "Home red source, Gate blue points=1, Town blue points=3, Moor blue"
    red = some("tank", "Home", 3) + "," + some("foot", "Home", 3)
    game = position(regions, "Home-Gate,Gate-Town,Gate-Moor", red=red, blue=some("foot", "Gate", 2))

    assert given(game, "EXPLOIT") == [f"EXPLOIT U{n} Town" for n in (1, 2, 3)]


def test_it_plays_an_attack_card_on_its_attack_and_keeps_a_defence_card_ready():
    guns = card("guns", {"do": "modify", "stat": "attack"}, phase="battle")
    walls = card("walls", {"do": "modify", "stat": "defence"}, phase="battle")
    curse = card("curse", {"do": "vp", "n": -2})
    game = position(FRONT, red=some("foot", "Gate", 5), blue="foot Town", **holding(guns, walls, curse))
    ids = {card: id for id, card in game.side().hand.items()}

    assert given(game, "PLAY") == [f"PLAY {ids['guns']} Town"]
    assert given(game, "REACT") == [f"REACT {ids['walls']} ALL"]


@pytest.mark.parametrize(("points", "plays"), [(9, True), (1, False)])
def test_it_ends_the_war_only_when_it_leads(points, plays):
    regions = FRONT.replace("Gate red", f"Gate red points={points}")

    assert (
        bool(given(position(regions, red="foot Gate", **holding(card("peace", {"do": "end_game"}))), "PLAY")) == plays
    )


def test_it_aims_a_card_at_the_largest_stack():
    regions, links = FRONT + ", Den blue", "Home-Gate,Gate-Town,Town-Rear,Gate-Den"
    plague = card("plague", {"do": "damage", "side": "enemy"}, target="region")
    game = position(regions, links, red="foot Gate", blue="foot Town," + some("foot", "Den", 3), **holding(plague))

    assert ends(game, "PLAY") == ["Den"]


def test_it_takes_the_better_option_and_brings_reinforcements_in_near_the_front():
    options = [
        {"name": "Little", "effects": [{"do": "vp", "n": 1}]},
        {"name": "Much", "effects": [{"do": "vp", "n": 3}]},
    ]
    event = {"id": "gift", "name": "Gift", "side": "red", "options": options}
    late = {"side": "red", "type": "foot", "turn": 1, "entries": ["Home", "Gate"]}
    game = position(FRONT, event=[event], unit=[late])

    assert given(game, "CHOOSE") + given(game, "PLACE") == ["CHOOSE E1 2", "PLACE U1 Gate"]


def test_its_one_replacement_goes_to_the_worst_hurt():
    assert given(position(FRONT, red="foot Home 3, tank Home 1, foot Home"), "REPLACE") == ["REPLACE U2"]


def test_a_caretaker_refits_but_attacks_nothing():
    game = position(FRONT, red="foot Gate 1," + some("tank", "Gate", 5), blue="picket Town")

    lines = sheet(game, caretaker=True)

    assert "REPLACE U1" in lines
    assert not [line for line in lines if line.startswith("MOVE") and line.endswith("Town")]


def test_a_side_with_nothing_left_still_writes_a_sheet():
    assert sheet(position("Home red, Town blue", blue="foot Town")) == []


def test_it_can_reckon_with_ground_that_leaves_a_defender_no_morale():
    game = position(FRONT, red=some("foot", "Gate", 4), blue="foot Town", terrain={"clear": {"morale": -9}})

    assert "Town" in ends(game, "MOVE")
