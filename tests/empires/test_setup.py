from itertools import combinations

import pytest

from rules.boards.hexes import distance
from rules.empires import EMPIRES
from rules.empires.armies import casualties, lose
from rules.empires.founding.realms import provision, settle
from rules.empires.territory import annex, count_ships
from rules.kernel.dice import Dice, secret_from_seed
from rules.kernel.game import Game
from rules.kernel.scenarios import ScenarioError, parse_scenario
from rules.kernel.seats import lay_seats
from tests.dice import Scripted, two
from tests.empires.positions import HERE, Position

GENERAL = {"category": "character", "points": 100, "level": 1}
DRAWING = "[map]\ndrawing = '''\n" + ". . . . . . . . . .\n" * 5 + "'''\n"


def started(text="", realms=4, seed=1):
    game = Game(EMPIRES, secret_from_seed(seed))
    game.start(parse_scenario('ruleset = "empires"\n' + text).scenario, lay_seats([], realms))
    return game.state


@pytest.mark.rule("empires.setup.capital")
def test_a_realm_starts_with_its_capital_and_the_land_around_it():
    state = started()

    for realm, held in state.holdings().items():
        capital = state.banners[realm].capital
        assert state.lands[capital].settlement == "capital"
        assert set(held) == {capital, *filter(state.world.is_land, state.world.board.neighbours(capital))}
    assert all(distance(a.capital, b.capital) >= 4 for a, b in combinations(state.banners.values(), 2))
    assert (state.now.turn, state.now.month) == (1, 1)


@pytest.mark.rule("empires.setup.capital", "empires.army.forces", "empires.army.units")
def test_the_default_army_is_four_equal_forces_with_one_wizard_in_the_capital():
    state = started()
    forces = list(state.realms["S1"].forces.values())

    assert [force.points for force in forces] == [1000] * 4
    assert [(f.general.points, f.general.level, f.general.wizard) for f in forces] == [(100, 3, True)] + [
        (100, 1, False)
    ] * 3
    assert all(unit.category == "core" and unit.points == 10 * unit.models for f in forces for unit in f.troops)
    assert forces[0].hex == state.banners["S1"].capital
    assert all(state.lands[force.hex].owner == "S1" for force in forces)


@pytest.mark.rule("empires.army.forces")
@pytest.mark.parametrize(
    ("points", "sizes"), [(3000, [750] * 4), (4030, [1010] * 3 + [1000]), (1500, [500] * 3), (7500, [1500] * 5)]
)
def test_starting_forces_keep_within_their_limits(points, sizes):
    assert [force.points for force in started(f"army_points = {points}").realms["S1"].forces.values()] == sizes


@pytest.mark.rule("empires.setup.capital")
def test_sea_and_swamp_beside_a_capital_stay_unowned():
    position = Position({"0201": "sea", "0203": "swamp"})

    position.run(lambda dice: settle(position.state, position.state.realms["S1"], dice), two(2) * 4 + [1])

    assert position.state.holdings()["S1"] == ["0102", "0103", "0202", "0302", "0303"]


@pytest.mark.rule("empires.setup.realm-table")
@pytest.mark.parametrize(
    ("terrain", "column"),
    [("plains", "BBBBVVVFFCC"), ("mountain", "BBBBBBVVFFC"), ("river", "BBBVVVVFCCC"), ("coast", "BBBBBVVVFCC")],
)
def test_the_realm_table_row_by_row(terrain, column):
    for total, letter in enumerate(column, 2):
        position = Position({"0201": terrain})
        state = position.state

        position.run(lambda dice, state=state: settle(state, state.realms["S1"], dice), two(total) + two(2) * 5)

        assert state.lands["0201"].settlement[0].upper() == letter, total


@pytest.mark.rule("empires.setup.ships")
@pytest.mark.parametrize(("face", "ships"), [(1, 0), (2, 1), (3, 1), (4, 1), (5, 2), (6, 3)])
def test_a_port_gives_its_first_owner_ships(face, ships):
    position = Position({"0504": "sea"})
    position.land(HERE, "city")

    position.run(lambda dice: count_ships(position.state, HERE, dice), [face])
    position.run(lambda dice: annex(position.state, HERE, "S2", dice))

    assert sum(fleet.ships for fleet in position.state.realms["S1"].fleets.values()) == ships
    assert not position.state.realms["S2"].fleets


@pytest.mark.rule("empires.world.map")
@pytest.mark.parametrize(("settlement", "beside"), [("village", "sea"), ("fortress", "sea"), ("city", "swamp")])
def test_only_a_city_or_capital_touching_sea_is_a_port(settlement, beside):
    position = Position({"0504": beside})
    position.land(HERE, settlement)

    assert position.run(lambda dice: count_ships(position.state, HERE, dice)) == []


@pytest.mark.rule("empires.setup.provisions")
@pytest.mark.parametrize(
    ("forces", "total", "carried", "stock"), [(4, 2, [1] * 4, 0), (4, 9, [2, 2, 2, 3], 0), (1, 11, [6], 5)]
)
def test_starting_provisions_are_one_to_six_a_force(forces, total, carried, stock):
    position = Position()
    army = [position.force(provisions=0) for _ in range(forces)]

    position.run(lambda dice: provision(position.state, position.state.realms["S1"], dice), two(total))

    assert [force.provisions for force in army] == carried
    assert position.state.lands["0202"].stock == stock


@pytest.mark.rule("empires.army.losses")
def test_losses_fall_on_a_unit_drawn_by_its_points():
    units = [
        GENERAL,
        {"category": "core", "points": 300, "models": 30},
        {"category": "rare", "points": 100, "models": 5},
    ]
    force = Position().force(units=units)

    # 400 points in all: lots 1-300 are the core unit's. After it loses a model, 291 is the rare unit's first.
    assert casualties(force, 30, Scripted([300, 291])) == {"U2": (1, 10), "U3": (1, 20)}


@pytest.mark.rule("empires.army.losses")
@pytest.mark.parametrize(
    ("owed", "lost"), [(24, {}), (25, {"U2": (1, 50)}), (70, {"U2": (1, 50)}), (75, {"U2": (2, 100)})]
)
def test_a_model_is_only_lost_if_it_costs_at_most_twice_what_is_owed(owed, lost):
    force = Position().force(units=[GENERAL, {"category": "special", "points": 500, "models": 10}])

    assert casualties(force, owed, Dice(b"", "")) == lost


@pytest.mark.rule("empires.army.losses")
def test_war_machines_go_last_and_characters_never():
    machines = {"category": "machine", "points": 200, "models": 2}
    force = Position().force(units=[GENERAL, machines, {"category": "core", "points": 100, "models": 10}])

    assert casualties(force, 100, Dice(b"", "")) == {"U3": (10, 100)}
    assert casualties(force, 9999, Dice(b"", "")) == {"U2": (2, 200), "U3": (10, 100)}


@pytest.mark.rule("empires.army.losses")
def test_characters_left_alone_join_the_nearest_force_or_else_the_capital():
    position = Position()
    doomed, far, near = position.force(points=150), position.force("0909"), position.force("0507")
    alone = position.force("0606", "S2", points=150)

    position.run(lambda dice: lose(position.state, doomed, 50, dice, "disease"))
    position.run(lambda dice: lose(position.state, alone, 50, dice, "disease"))

    assert (len(far.characters), len(near.characters), position.state.stands(doomed)) == (1, 2, False)
    assert alone.hex == "0808"


@pytest.mark.rule("empires.army.forces")
def test_the_highest_level_character_is_the_general():
    force = Position().force(units=[GENERAL, {**GENERAL, "level": 2, "name": "Veteran"}])

    assert force.general.name == "Veteran"


@pytest.mark.rule("empires.army.units")
def test_players_name_their_realm_faction_forces_and_characters():
    position = Position()
    force = position.force()

    position.play('NAME REALM "Arden"', 'NAME FACTION "Dwarfs"', 'NAME F1 "Van"', 'NAME U1 "Thora"')

    banner = position.view("S2").banners["S1"]
    assert (banner.title, banner.faction, force.name, force.general.name) == ("Arden", "Dwarfs", "Van", "Thora")


def test_a_referee_can_draw_the_map_and_place_the_capitals():
    state = started(DRAWING + 'capitals = ["0203", "0803"]', realms=2)

    assert [banner.capital for banner in state.banners.values()] == ["0203", "0803"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("yaers = 3", "yaers: There is no such key. Did you mean years?"),
        ("years = 0", "years: Use a whole number from 1 to 50."),
        ('patrols = "perhaps"', "patrols: Use true or false."),
        ("force_min = 2000", "force_min: It is more than force_max."),
        ("army_points = 400", "army_points: 400 points cannot be split"),
        ("[map]\ncolumns = 101\nrows = 100", "map.columns: .* 10,000 hexes at most"),
        ("[map]\ncolums = 10", "map.colums: .* columns"),
        (DRAWING + 'capitals = ["0203", "0403"]', "map.capitals: 0403 and 0203 are less than 4"),
        (DRAWING + 'capitals = ["0203", "2020"]', "map.capitals: 2020 is not a land hex"),
        ("years = ", "not valid TOML.*line 2"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_key_and_cause(text, complaint):
    with pytest.raises(ScenarioError, match=complaint):
        started(text + "\n", realms=2)


def test_two_realms_cannot_take_one_name_in_the_same_month():
    position = Position()

    position.play('NAME REALM "Arden"', blue=['NAME REALM "ARDEN"'])

    assert (position.verdicts("S1"), position.verdicts("S2")) == ([("done", "noted")], [("skipped", "name-taken")])
