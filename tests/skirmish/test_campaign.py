"""The long game: several battles with the same forces."""

import pytest

from rules.skirmish.tables import UNITS
from tests.skirmish.positions import BLUE, RED, opened, position

# Whoever deploys on its own objective wins a battle in which nothing else happens.
OBJECTIVES = "objective 10,10\nobjective 10,110\nobjective 40,110"
AWAY, HOME = {RED: "120,10", BLUE: "120,110"}, {RED: "10,10", BLUE: "10,110"}


def campaign(**keys):
    return opened(OBJECTIVES, mode="campaign", rounds=1, **keys)


def fight(game, winner=None, at=None):
    places = AWAY | ({winner: at or HOME[winner]} if winner else {})
    order = "BUY HMG" if game.state.battle == 1 else "PLACE U1"
    game.turn(**{side: f"{order} {place}" for side, place in places.items()})
    first = game.state.first
    game.round()
    return first


def reserve(game, side=BLUE):
    return {id: troop.strength for id, troop in game.view(side).reserve.items()}


@pytest.mark.rule("skirmish.campaign.battles")
def test_most_wins_takes_the_campaign_and_the_last_loser_starts():
    game = campaign(battles=3)

    assert [fight(game, winner) for winner in (RED, BLUE, BLUE)] == [RED, BLUE, RED]
    assert (game.step.ending, game.step.winners) == ("wins", (BLUE,))


@pytest.mark.rule("skirmish.campaign.battles")
def test_a_campaign_of_five_stops_once_it_is_decided():
    game = campaign()
    for _battle in range(3):
        assert not game.step.is_over
        fight(game, RED)

    assert game.step.winners == (RED,)


@pytest.mark.rule("skirmish.campaign.battles")
def test_equal_wins_go_to_the_total_score_and_then_to_nobody():
    game, level = opened(f"{OBJECTIVES}\nobjective 50,110", mode="campaign", rounds=1, battles=3), campaign(battles=3)
    for winner, at in (RED, None), (BLUE, "45,110"), (None, None):
        fight(game, winner, at)
        fight(level, winner)

    assert [(each.step.ending, each.step.winners) for each in (game, level)] == [("score", (BLUE,)), ("score", ())]


@pytest.mark.rule("skirmish.campaign.battles")
def test_tables_come_in_turn_cycles_run_on_and_a_draw_is_followed_by_a_roll():
    game, seen = opened(tables=("name A", "name B"), mode="campaign", rounds=1, weather="grey-rain"), []
    for _battle in range(3):
        game.turn(dice=[1, 6] if seen else [])
        seen.append((game.state.table.name, game.state.sky.weather, game.state.first))
        game.round()

    assert seen == [("A", "grey", RED), ("B", "grey", BLUE), ("A", "rain", BLUE)]


@pytest.mark.rule("skirmish.campaign.survivors")
def test_the_dead_return_on_five_but_no_vehicle_or_gun_and_always_the_leader():
    red = "HMG 40,40; HMG 50,40; ATHEAVY 60,40"
    game = position(red, "GUN 30,60; LEADER 40,60; SMG 50,60 PISTOL; TANK 70,60; MG 140,115", mode="campaign", rounds=1)
    game.turn("FIRE U1 X1; FIRE U1 X2; FIRE U2 X3; FIRE U2 X3; FIRE U3 X4", dice=[6] * 5)
    game.turn(dice=[5, 4])

    assert (game.step.kind, reserve(game)) == ("refit", {"U2": 1, "U3": 4, "U5": 3})
    assert game.view(BLUE).reserve["U3"].options == ("PISTOL",)
    assert (game.view(RED).contacts, game.view(RED).contacts_made) == ({}, 0)


@pytest.mark.rule("skirmish.campaign.survivors")
def test_the_winners_dead_return_on_four_and_split_or_withdrawn_figures_rejoin():
    blue = "RIFLES 50,60 51.5,60 53,60 50,110 51.5,110; TANK 140,115"
    game = position("HMG 50,40", blue, "objective 50,65", mode="campaign", rounds=1)
    game.turn("FIRE U1 X1; FIRE U1 X1", dice=[6, 6])
    game.turn("WITHDRAW U3", dice=[4, 3])

    assert (game.state.results[0].winner, reserve(game)) == (BLUE, {"U1": 4, "U2": 1})


@pytest.mark.rule("skirmish.campaign.reinforce")
def test_each_later_set_up_adds_to_savings_and_gives_the_loser_more():
    game, saved = campaign(), 500 - UNITS["HMG"].points
    fight(game, RED)
    assert [game.view(side).funds for side in (RED, BLUE)] == [saved + 150, saved + 200]

    fight(game)
    assert [game.view(side).funds for side in (RED, BLUE)] == [saved + 300, saved + 350]


@pytest.mark.rule("skirmish.campaign.reinforce")
def test_survivors_are_refilled_and_placed_or_else_spread_along_the_zone():
    game = position("MG 50,10 figures=1 SKIS; TANK 80,10; LEADER 90,10", "HMG 50,110", mode="campaign", rounds=1)
    game.round()
    sheet = "PLACE U1 20,15; BUY JEEP 100,10; REFILL U1; REFILL U2; PLACE U9 30,10"

    assert game.turn(S1=sheet) == ["refilled", "at_full_strength", "placed", "bought", "no_unit"]
    assert (game.at("U1"), game.unit("U1").strength, game.unit("U4").type) == ((20, 15), 3, "JEEP")
    assert game.side().funds == 150 - 2 * (UNITS["MG"].points + 2) - UNITS["JEEP"].points
    assert all(game.at(id)[1] <= 20 for id in ("U2", "U3"))
    # A side that sends nothing is not left behind.
    assert [unit.type for unit in game.side(BLUE).units.values()] == ["HMG", "LEADER", *["RIFLES"] * 3]
