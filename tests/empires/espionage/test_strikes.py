import pytest

from rules.empires.espionage.plots import espionage
from rules.empires.lands import INDEPENDENT
from tests.empires.diplomacy.phases import run
from tests.empires.espionage.winters import LOST, late_winter
from tests.empires.positions import HERE, NORTH, SOUTH

STAFF = [
    {"category": "character", "points": 120, "level": 1, "name": "Wizard"},
    {"category": "character", "points": 100, "level": 3, "name": "General"},
    {"category": "character", "points": 50, "level": 1, "name": "Herald"},
    {"category": "core", "points": 900, "models": 90},
]


@pytest.mark.rule("empires.espionage.assassin-force")
@pytest.mark.parametrize(
    ("dice", "survivors", "troops"),
    [
        ([1], "Wizard General Herald", 900),
        ([2, 3, 4], "Wizard General Herald", 830),
        ([3], "Wizard General", 900),
        ([4], "Wizard Herald", 900),
        ([5, 6, 6], "Wizard Herald", 780),
        ([6], "Wizard", 900),
    ],
)
def test_an_assassin_strikes_the_largest_force(dice, survivors, troops):
    position = late_winter()
    small, large = position.force(HERE, "S2", 600), position.force(HERE, "S2", units=STAFF)
    run(position, espionage, f"PLOT {HERE} ASSASSIN", dice=dice)
    assert ([unit.name for unit in large.characters], large.troop_points) == (survivors.split(), troops)
    assert small.points == 600


@pytest.mark.rule("empires.espionage.assassin-force")
def test_a_defended_capital_takes_the_force_table_and_a_captain_replaces_its_last_character():
    position = late_winter()
    force = position.force("0808", "S2")
    run(position, espionage, "PLOT 0808 ASSASSIN", dice=[6])
    assert ([(unit.level, unit.points) for unit in force.characters], force.holds) == ([(0, 0)], {})


@pytest.mark.rule("empires.espionage.assassin-capital")
@pytest.mark.parametrize(
    ("dice", "models", "holds"),
    [
        ([1], [30, 50], {}),
        ([2], [30, 50], {}),
        ([3], [30, 40], {}),
        ([4], [30, 50], {1: 4}),
        ([5], [30, 50], {1: 7}),
        ([6, 1], [30, 50], {1: 7, 2: 4}),
    ],
)
def test_an_assassin_in_an_undefended_capital_strikes_at_the_ruler(dice, models, holds):
    position = late_winter()
    core = [{"category": "core", "points": 300, "models": 30}, {"category": "core", "points": 250, "models": 50}]
    force = position.force(HERE, "S2", units=[STAFF[1], *core])
    run(position, espionage, "PLOT 0808 ASSASSIN", dice=dice)
    assert ([unit.models for unit in force.troops], force.holds) == (models, holds)


@pytest.mark.rule("empires.espionage.assassin-capital")
def test_a_rulers_death_frees_1d3_fortresses_and_destroys_their_forces():
    position = late_winter()
    fortresses = [position.land(hex, "fortress", "S2") for hex in ("0707", "0708", "0709")]
    position.force("0707", "S2")
    loyal = position.force("0708", "S2")
    run(position, espionage, "PLOT 0808 ASSASSIN", dice=[6, 2, 1, 2])
    assert [land.owner for land in fortresses] == [INDEPENDENT, "S2", INDEPENDENT]
    assert list(position.state.realms["S2"].forces.values()) == [loyal]
    assert position.report("S1").headline.startswith("Your assassin killed the ruler")


@pytest.mark.rule("empires.espionage.assassin-capital")
@pytest.mark.rule("empires.espionage.sabotage")
@pytest.mark.parametrize("line", [f"PLOT {HERE} ASSASSIN", f"PLOT {SOUTH} SABOTEUR"])
def test_an_operative_with_nothing_to_strike_is_wasted(line):
    position = late_winter()
    position.force(SOUTH, "S2")
    run(position, espionage, line)
    assert (position.verdicts(), position.state.realms["S1"].crowns) == ([LOST], 4)


@pytest.mark.rule("empires.espionage.sabotage")
@pytest.mark.parametrize(
    ("dice", "after"),
    [
        ([1], (1000, 3, 2, {}, False)),
        ([2], (1000, 3, 2, {}, False)),
        ([3, 4], (880, 3, 2, {}, False)),
        ([4], (1000, 0, 0, {}, False)),
        ([5], (1000, 3, 2, {1: 7}, False)),
        ([6], (1000, 3, 0, {}, True)),
    ],
)
def test_a_saboteur_strikes_at_troops_food_orders_or_the_whole_settlement(dice, after):
    position = late_winter()
    land, force = position.land(HERE, "city", "S2", stock=2), position.force(HERE, "S2")
    run(position, espionage, f"PLOT {HERE} SABOTEUR", dice=dice)
    assert (force.points, force.provisions, land.stock, force.holds, land.razed) == after
    assert "saboteur" in str(position.report("S2"))


@pytest.mark.rule("empires.espionage.sabotage")
def test_a_capital_only_loses_its_food_on_a_six():
    position = late_winter()
    land = position.land("0808", "capital", "S2", stock=4)
    run(position, espionage, "PLOT 0808 SABOTEUR", dice=[6])
    assert (land.stock, land.razed) == (0, False)


@pytest.mark.rule("empires.espionage.sabotage")
def test_in_a_port_a_five_sinks_a_ship_and_delays_nobody():
    position = late_winter({NORTH: "sea"})
    fleet, force = position.fleet(HERE, 3, "S2"), position.force(HERE, "S2")
    run(position, espionage, f"PLOT {HERE} SABOTEUR", dice=[5])
    assert (fleet.ships, force.holds) == (2, {})


@pytest.mark.rule("empires.espionage.sabotage")
@pytest.mark.parametrize(("seas", "haven"), [([NORTH], NORTH), ([NORTH, "0809"], "0808")])
def test_an_explosion_sinks_each_ship_on_one_to_three_and_the_rest_flee(seas, haven):
    position = late_winter(dict.fromkeys(seas, "sea"))
    fleet = position.fleet(HERE, 3, "S2")
    run(position, espionage, f"PLOT {HERE} SABOTEUR", dice=[6, 3, 4, 1])
    assert (fleet.ships, fleet.hex) == (1, haven)
