"""The bot and the caretaker, in positions where a sensible player has one thing to do."""

import pytest
from msgspec.structs import replace

from rules.boards.table import distance, survey
from rules.kernel.events import Verdict
from rules.skirmish import events as e
from rules.skirmish.scenario import Scenario
from tests.skirmish.staging import BLUE, RED, played_out, shipped, staged, started, turn


def of(events, kind, unit="U1"):
    return [event for event in events if isinstance(event, kind) and (event.side, event.unit) == (RED, unit)]


def test_each_unit_fires_at_what_it_can_harm():
    events = turn(staged("RIFLES 40,40; ATHEAVY 60,35", "TANK 50,60; SMG 30,64"))

    assert of(events, e.Fired, "U1")[0].target_type == "SMG"
    assert of(events, e.Fired, "U2")[0].target_type == "TANK"


def test_it_moves_into_range_and_keeps_ap_to_fire():
    events = turn(staged("RIFLES 50,20", "BAZOOKAS 50,58"))

    assert of(events, e.UnitMoved)
    assert of(events, e.Fired)[0].target_type == "BAZOOKAS"


def test_it_takes_the_knife_to_men_in_cover_that_its_fire_would_hardly_hurt():
    wood = "area wood cover 40,52 60,52 60,60 40,60"

    events = turn(staged("SMG 50,47", "MG 50,54", wood, weather="blizzard"))

    assert of(events, e.Fought)[0].enemy_type == "MG"


def test_it_keeps_an_objective_from_the_cover_beside_it():
    game = staged("RIFLES 50,20", "RIFLES 5,95", "area ruin cover 54,40 63,40 63,46 54,46; objective 52,42", rounds=1)

    turn(game)

    at = game.state.sides[RED].units["U1"].at
    assert survey(game.state.table).is_cover(at)
    assert distance(at, (520, 420)) <= 100


def test_slow_infantry_rides_to_a_far_objective():
    game = staged("MG 50,5; TRUCK 50,9", "RIFLES 5,95", "area hill height=1 0,85 20,85 20,90 0,90; objective 90,70")

    events = turn(game)

    assert of(events, e.UnitLoaded)
    assert distance(game.state.sides[RED].units["U1"].at, (500, 50)) > 3 * 80


@pytest.mark.parametrize("hide", ["10,90", "88,62"])
def test_with_no_objective_it_hunts_down_a_side_that_hides(hide):
    woods = "; ".join(
        f"area wood cover blocks {x},{y} {x + 14},{y} {x + 14},{y + 12} {x},{y + 12}"
        for x, y in ((3, 84), (45, 70), (81, 56), (20, 56))
    )
    game = staged("RIFLES 30,10; SMG 50,10; RIFLES 70,10", f"MG {hide}", woods)

    played_out(game, silent=[BLUE])

    assert (game.step.winners, game.step.ending) == ((RED,), "rout")


def test_it_finds_the_one_narrow_way_across_a_river():
    river = "area river impassable 0,48 88,48 88,52 0,52; area river impassable 91,48 100,48 100,52 91,52"
    game = staged(
        "SMG 10,40", "SNIPER 5,98", f"{river}; area hedge blocks 0,90 30,90 30,92 0,92; objective 30,65", rounds=5
    )

    played_out(game, silent=[BLUE])

    assert game.step.winners == (RED,)
    assert game.state.sides[RED].units["U1"].at[1] > 520


def test_forces_vary_and_each_spends_its_points_on_infantry_and_an_answer_to_tanks():
    forces = []
    for seed in range(6):
        game = started(shipped("skirmish-pass"), seed)
        turn(game)
        assert all(side.funds < 30 for side in game.state.sides.values())
        forces += [list(side.units.values()) for side in game.state.sides.values()]

    assert all(sum(unit.kind.gear == "foot" and unit.strength > 1 for unit in force) >= 3 for force in forces)
    assert all(any(gun.blast and "tank" in gun.needs for unit in force for gun in unit.weapons) for force in forces)
    assert len({tuple(sorted(unit.type for unit in force)) for force in forces}) == len(forces)
    assert len({unit.type for force in forces for unit in force}) >= 15


@pytest.mark.parametrize(
    ("table", "budget"),
    [
        ("size 50 50", 900),
        ("size 400 400\nobjective 200,200", 100),
        ("size 60 200\narea marsh novehicles 0,0 60,0 60,200 0,200", 500),
        ("size 300 300\nzone 1 0,0 15,0 15,15 0,15\nzone 2 285,285 300,285 300,300 285,300", 800),
    ],
)
def test_it_sets_up_and_plays_on_any_table_without_a_refused_line(table, budget):
    game = started(Scenario(tables=(table,), budget=budget, rounds=1))

    played_out(game)

    assert all(side.fielded >= min(budget, 300) - 30 for side in game.state.sides.values())


def test_between_battles_it_refills_and_places_its_survivors_and_buys_more():
    game = started(replace(shipped("skirmish-campaign"), rounds=3, budget=300))
    while game.step.kind != "refit":
        turn(game)

    events = turn(game)

    assert {event.reason for event in events if isinstance(event, Verdict)} == {"refilled", "placed", "bought"}


def test_a_caretaker_fires_from_where_it_stands_and_fields_a_force():
    game, unready = staged("RIFLES 50,40; SMG 5,30", "MG 50,60", "objective 20,50"), started(shipped("skirmish-pass"))

    assert {tuple(line.split()[:2]) for line in game.caretaker_sheet(RED)} == {("FIRE", "U1")}
    assert game.caretaker_sheet(BLUE) == []
    assert sum(line.startswith("BUY") for line in unready.caretaker_sheet(RED)) > 5
