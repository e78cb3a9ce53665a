import pytest

from rules.operations.events import SiegeRolled
from rules.operations.supply import network
from tests.operations.positions import BLUE, RED, needs, position


def keep(red="foot Ash, foot Ash", blue="foot Keep", level=2, more="", **tables):
    regions = f"Ash red source, Keep blue fortress={level} points=3 {more}, Cole blue source port, Sound sea"
    links = "Ash-Keep, Keep-Cole, Cole-Sound, Keep-Sound"
    return position(regions, links, red=red, blue=blue, **tables)


@pytest.mark.rule("operations.siege.fortress", "operations.map.regions", "operations.victory.points")
def test_attacked_units_that_fit_go_inside_and_the_fortress_keeps_its_points():
    game = keep(blue="foot Keep, foot Keep")
    game.turn("MOVE Ash Keep")

    assert (game.fights, game.owner("Keep"), game.holder("Keep")) == ([], RED, BLUE)
    assert (game.state.score(RED), game.state.score(BLUE)) == (0, 3)
    assert game.turn("MOVE U1 Cole") == ["besieged"]


@pytest.mark.rule("operations.siege.fortress", "operations.turn.policies")
@pytest.mark.parametrize(
    ("blue", "orders"), [("foot Keep, foot Keep, gun Keep", ""), ("foot Keep", "SHELTER Keep OFF")]
)
def test_there_is_a_field_battle_if_they_do_not_all_fit_or_were_told_to_stay_out(blue, orders):
    game = keep(blue=blue)
    game.turn()
    game.turn(orders)
    game.turn("MOVE Ash Keep")

    assert game.fight.action == "field"


@pytest.mark.rule("operations.map.regions", "operations.map.structures")
def test_a_besieged_fortress_stops_neither_movement_nor_supply_and_keeps_its_structures():
    game = keep(blue="foot Keep, bomber Keep", more="airfield")
    game.round("MOVE U1 Keep")

    assert game.turn("MOVE U2 Cole") == ["moved"]
    assert game.ids["Cole"] in network(game.state, RED)
    assert (game.places(BLUE), game.hps(BLUE)) == ("Keep Keep", [4, 3])


@pytest.mark.rule("operations.map.regions")
def test_the_siege_is_lifted_when_the_last_besieger_leaves():
    game = keep()
    game.round("MOVE Ash Keep")
    game.turn("MOVE Keep Ash")

    assert (game.owner("Keep"), game.unit("U1", BLUE).is_inside) == (BLUE, False)
    assert game.state.fortresses[game.ids["Keep"]].rolls == 0


@pytest.mark.rule("operations.siege.surrender", "operations.siege.fortress")
@pytest.mark.parametrize(
    ("red", "blue", "more", "highest"),
    [("foot", "foot", "", 2), ("gun", "foot", "", 3), ("foot", "chief", "", 1), ("foot", "foot", "port", 0)],
)
def test_the_highest_die_that_takes_a_fortress_of_level_two(red, blue, more, highest):
    for die, holder, inside in (highest, RED, ""), (highest + 1, BLUE, "Keep"):
        game = keep(f"foot Ash, {red} Ash", f"{blue} Keep", more=more)
        game.turn("MOVE Ash Keep", surrender=[die])

        assert (game.holder("Keep"), game.places(BLUE)) == (holder, inside)


@pytest.mark.rule("operations.siege.surrender")
def test_each_roll_makes_the_next_easier_up_to_three():
    game, fatigue = keep(blue=""), []
    for orders in "MOVE Ash Keep", "", "", "", "":
        game.round(orders)
        fatigue += [roll.modifiers.get("fatigue", 0) for roll in game.of(SiegeRolled, RED)]

    assert fatigue == [0, -1, -2, -3, -3]


@pytest.mark.rule("operations.siege.surrender")
@pytest.mark.parametrize("orders", ["MOVE U1 U3 Keep", "MOVE Ash Keep; ASSAULT U1"])
def test_there_is_no_roll_with_one_besieger_or_after_an_assault(orders):
    game = keep("foot Ash, foot Ash, chief Ash")
    game.turn(orders)

    assert (game.owner("Keep"), game.of(SiegeRolled)) == (RED, [])


@pytest.mark.rule("operations.siege.assault", "operations.siege.fortress")
@pytest.mark.parametrize(("level", "bonus"), [(0, 3), (1, 3), (2, 2), (3, 2), (4, 1), (5, 1)])
def test_walls_take_the_place_of_terrain_and_beaten_attackers_stay_outside(level, bonus):
    game = keep(level=level, more="urban")
    game.turn("MOVE Ash Keep; ASSAULT Keep")

    assert (needs(game.fight), needs(game.fight, seat=BLUE)) == ([3, 3], [4 + bonus, 3 + bonus])
    assert (game.fight.loser, game.places(), game.holder("Keep")) == (RED, "Keep Keep", BLUE)


@pytest.mark.rule("operations.siege.assault")
def test_walls_are_outside_the_cap():
    game = keep(blue="chief Keep, staff Keep", level=2)
    game.turn("MOVE Ash Keep; ASSAULT Keep")

    assert needs(game.fight, seat=BLUE) == [3 + 3 + 2]


@pytest.mark.rule("operations.siege.assault")
@pytest.mark.parametrize(("die", "exit", "holder"), [(3, "time", BLUE), (4, "surrendered", RED)])
def test_defenders_never_retreat_and_a_rout_surrenders(die, exit, holder):
    game = keep("guard Ash", defaults={"retreat_at": 0})
    game.turn("RETREAT ALL 100; MOVE U1 Keep; ASSAULT U1", rout=[die])

    assert (game.fight.exit, game.holder("Keep")) == (exit, holder)


@pytest.mark.rule("operations.siege.assault", "operations.siege.fortress")
def test_the_garrison_has_two_hp_and_keeps_its_wounds_through_the_siege():
    game = keep("foot Ash", "")
    game.round("MOVE U1 Keep; ASSAULT U1", fire=[0])
    assert game.holder("Keep") == BLUE

    game.turn("ASSAULT U1", fire=[0])
    assert (game.holder("Keep"), game.state.score(RED)) == (RED, 3)


@pytest.mark.rule("operations.siege.sortie")
def test_a_beaten_sortie_goes_back_in():
    game = keep()
    game.turn("MOVE Ash Keep")

    assert game.turn("ASSAULT U1") == ["sallied"]
    assert (game.fight.attacker, needs(game.fight, seat=BLUE), game.unit("U1", BLUE).is_inside) == (BLUE, [3], True)


@pytest.mark.rule("operations.siege.sortie")
def test_a_sortie_and_a_relief_force_fight_as_one():
    game = keep("picket Ash", "foot Keep, foot Cole, foot Keep")
    game.turn("MOVE U1 Keep")
    game.turn("MOVE U2 Keep; ASSAULT U1", fire=[4])

    assert (needs(game.fight, seat=BLUE), game.owner("Keep")) == ([4, 4], BLUE)
    assert not any(unit.is_inside for unit in game.side(BLUE).units.values())


@pytest.mark.rule("operations.siege.fortress", "operations.siege.assault")
def test_the_garrisons_morale_is_three_and_a_city_adds_nothing_to_it():
    game = keep(blue="", more="urban")
    game.turn("MOVE Ash Keep; ASSAULT Keep")

    assert game.fight.rounds[0].morale == (3, 3)


@pytest.mark.rule("operations.siege.assault")
def test_walls_do_not_help_in_the_field():
    game = keep(blue="foot Keep, foot Keep, foot Keep")
    game.turn("MOVE Ash Keep")

    assert needs(game.fight, seat=BLUE) == [4, 4, 4]


@pytest.mark.rule("operations.siege.assault", "operations.battle.pursuit")
@pytest.mark.parametrize(("die", "exit"), [(1, "morale"), (2, "routed")])
def test_stormers_with_no_morale_left_give_up_or_rout(die, exit):
    game = keep("mob Ash")
    game.turn("MOVE U1 Keep; ASSAULT U1", rout=[die])

    assert (game.fight.loser, game.fight.exit, game.holder("Keep")) == (RED, exit, BLUE)


@pytest.mark.rule("operations.siege.assault", "operations.siege.surrender")
def test_nobody_storms_or_summons_a_fortress_of_their_own():
    game = keep(blue="foot Keep, foot Keep, foot Cole")
    game.turn()

    assert (game.turn("ASSAULT U1; ASSAULT U3"), game.of(SiegeRolled)) == (["no_fortress", "no_fortress"], [])


@pytest.mark.rule("operations.map.structures", "operations.air.missions", "operations.naval.move")
def test_aircraft_and_ships_flee_when_the_fortress_falls():
    game = keep(blue="bomber Keep, cruiser Keep", more="airfield port")
    game.turn("MOVE Ash Keep", surrender=[0])

    assert (game.places(BLUE), game.hps(BLUE)) == ("Sound", [3])


@pytest.mark.rule("operations.map.structures")
def test_a_fortress_of_neither_side_goes_to_the_first_to_come():
    game = position("Ash red source, Keep fortress=0 points=2, Cole blue", red="foot Ash")
    game.turn("MOVE U1 Keep")

    assert (game.holder("Keep"), game.state.score(RED)) == (RED, 2)


@pytest.mark.rule("operations.siege.sortie", "operations.battle.retreat")
def test_a_beaten_relief_force_goes_home_and_the_sortie_goes_in():
    game = keep("guard Ash", "foot Keep, foot Cole")
    game.turn("MOVE U1 Keep")
    game.turn("MOVE U2 Keep; ASSAULT U1")

    assert (game.places(BLUE), game.unit("U1", BLUE).is_inside, game.owner("Keep")) == ("Keep Cole", True, RED)


@pytest.mark.rule("operations.move.entrench", "operations.units.replacements")
def test_besiegers_take_replacements_and_dig_in_unless_they_storm():
    game = keep("guard Ash 5, guard Ash")
    game.round("MOVE Ash Keep")

    assert game.turn("REPLACE U1; ASSAULT U2") == ["restored", "assaulted"]
    assert [unit.is_entrenched for unit in game.side().units.values()] == [True, False]


@pytest.mark.rule("operations.map.regions")
def test_an_event_that_kills_the_last_besieger_lifts_the_siege():
    fever = {"id": "fever", "name": "Fever", "before": "blue", "effects": [{"do": "damage", "side": "red"}]}
    game = keep("picket Ash", event=[fever])
    game.turn("MOVE U1 Keep")

    assert (game.owner("Keep"), game.unit("U1", BLUE).is_inside) == (BLUE, False)
