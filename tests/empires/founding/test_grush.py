from collections import Counter

import pytest

from rules.empires.founding.attitudes import attitude
from rules.empires.founding.heralds import publish_map
from rules.empires.founding.independents import found_independents
from rules.empires.founding.realms import provision
from rules.empires.founding.settlements import chart, least_cities
from rules.empires.generator import draw
from rules.empires.lands import INDEPENDENT
from rules.empires.scenario import People
from rules.empires.territory import empire_at
from tests.dice import Scripted, two
from tests.empires.founding.starts import GRUSH, LORD, ORDERS, PLAINS, Start
from tests.empires.positions import Position


def charted(row, faces, sites=(), realms=1):
    dice = Scripted(faces)
    towns = chart(draw([row]), sites, realms, dice)
    dice.assert_spent()
    return "".join(town[0].upper() for town in towns.values())


def with_free_land(settlements, **options):
    """Red holds everything else."""
    position = Position(variant="grush", **options)
    for hex in position.state.lands:
        position.land(hex, settlements.get(hex, "barren"), "" if hex in settlements else "S1")
    return position


@pytest.mark.rule("empires.grush.settlements")
@pytest.mark.parametrize(
    ("ground", "column"),
    [
        (". %", "BBBBVVVFFCC"),
        ("^ %", "BBBBBVVVFFC"),
        ("f %", "BBBBBVVVFFC"),
        ("^f %", "BBBBBBVVVFF"),
        ("r %", "BBBVVVFFCCC"),
        (". ~", "BBBVVVFFCCC"),
        ("r ~", "BBBVVVFFCCC"),
        ("^f ~", "BBBBBVVVFFC"),
    ],
)
def test_the_settlement_table_row_by_row_with_its_modifiers(ground, column):
    assert "".join(charted(f"{ground} .", two(total), sites=["0301"])[0] for total in range(2, 13)) == column


@pytest.mark.rule("empires.grush.cities")
@pytest.mark.parametrize(("land", "realms", "cities"), [(73, 3, 9), (71, 3, 8), (21, 3, 3), (10, 3, 3)])
def test_there_is_a_city_for_each_realm_and_each_ten_hexes_more(land, realms, cities):
    assert least_cities(land, realms) == cities


@pytest.mark.rule("empires.grush.cities")
def test_of_two_adjacent_cities_one_becomes_a_fortress_but_never_a_fair_site():
    assert [charted(". .", [*two(12), *two(12), lot]) for lot in (1, 2)] == ["FC", "CF"]
    assert charted(". .", two(12), sites=["0101"]) == "CF"


@pytest.mark.rule("empires.grush.cities")
@pytest.mark.parametrize(("face", "village"), [(1, "B"), (2, "V"), (3, "V"), (4, "V"), (5, "V"), (6, "F")])
def test_while_cities_are_lacking_each_hex_may_move_a_step(face, village):
    assert charted(". .", [*two(7), *two(9), face, 6]) == village + "C"


@pytest.mark.rule("empires.grush.cities")
def test_after_ten_passes_the_best_hex_that_touches_no_city_is_promoted():
    assert charted(". . . .", [*two(9), *two(2), *two(7), *[3] * 30], sites=["0101"], realms=2) == "CFBC"


@pytest.mark.rule("empires.grush.capitals")
def test_a_capital_is_a_city_three_hexes_from_any_other():
    start = Start(ORDERS + GRUSH)
    for hex, town in {"0202": "city", "0402": "city", "0502": "city", "0808": "village"}.items():
        start.state.lands[hex].settlement = town
    start.game.play(publish_map(start.state))

    assert "is not a city" in start.problems("CAPITAL 0808")[0][1]
    start.play("CAPITAL 0202", blue=["CAPITAL 0402 0502"])
    assert [banner.capital for banner in start.state.banners.values()] == ["0202", "0502"]


@pytest.mark.rule("empires.grush.capitals")
def test_a_coastal_capital_has_exactly_one_ship():
    start = Start(GRUSH, drawing="~ " * 12 + "\n" + PLAINS, map='capitals = ["0302", "0605"]')

    assert [[fleet.ships for fleet in realm.fleets.values()] for realm in start.state.realms.values()] == [[1], []]


@pytest.mark.rule("empires.grush.empires")
def test_empires_grow_in_turn_stay_distinct_and_leave_no_land_free():
    free = {"0501": "city", "0502": "barren", "0503": "barren", "0504": "city", "0908": "barren", "0909": "barren"}
    position = with_free_land(free)

    # The first city rolls past its one free hex, and the second takes 0503. The first then takes 0502.
    position.run(lambda dice: found_independents(position.state, dice), [2, 1, 1], {"empires.grush.garrisons": None})

    assert [empire_at(position.state, hex) for hex in ("0501", "0504", "0908")] == [
        ["0501", "0502"],
        ["0504", "0503"],
        ["0908", "0909"],
    ]


@pytest.mark.rule("empires.grush.empires")
def test_with_over_six_free_hexes_six_are_drawn():
    start = Start(GRUSH)

    dice = Counter(event.sides for event in start.events if getattr(event, "rule", "") == "empires.grush.empires")
    assert dice[7] > 0
    assert all(land.owner for land in start.state.lands.values())


@pytest.mark.rule("empires.grush.empires")
@pytest.mark.parametrize(
    ("faction", "modifier"), [("ELFES NOIRS", -1), ("Trolls", 1), ("orcs", 1), ("Imps", 0), ("", 0)]
)
def test_embassies_depend_on_what_the_people_think_of_the_faction(faction, modifier):
    orcs = People("Orcs", enemies=("Elfes-noirs", "Blue"), allies=("Trolls",))
    position = with_free_land({"0505": "barren"}, peoples=(orcs,))
    position.run(lambda dice: found_independents(position.state, dice))
    position.state.banners["S1"].faction = faction

    assert (attitude(position.state, "S1", "0505"), attitude(position.state, "S2", "0505")) == (modifier, -1)


@pytest.mark.rule("empires.grush.garrisons")
@pytest.mark.parametrize("face", range(1, 7))
def test_the_garrison_table_row_by_row(face):
    towns = {"0101": "barren", "0303": "village", "0505": "fortress", "0707": "city"}
    position = with_free_land(towns)

    position.run(lambda dice: found_independents(position.state, dice), [face] * 3)

    assert [position.state.lands[hex].garrison for hex in towns] == [None, 100 * face, 200 * face, 300 * face]


@pytest.mark.rule("empires.grush.army")
@pytest.mark.parametrize(
    ("text", "sizes"),
    [(GRUSH, [1000] * 4), (GRUSH + "army_points = 2525", [850, 850, 825]), (LORD, [2000, 1000, 1000, 1000])],
)
def test_forces_are_750_points_or_more_in_steps_of_25_and_the_lords_is_2000(text, sizes):
    start = Start(text)

    assert start.sizes() == sizes
    assert [force.general.lord for force in start.realm.forces.values()] == [size == 2000 for size in sizes]


@pytest.mark.rule("empires.grush.settlements", "empires.grush.army", "empires.grush.empires")
@pytest.mark.parametrize("deadlines", [0, 2])
def test_every_seat_knows_the_map_and_the_starting_forces_but_no_garrison(deadlines):
    start = Start(LORD + (ORDERS if deadlines else ""))
    for _deadline in range(deadlines):
        start.play()
    known, lord = start.game.view("S2"), start.realm.forces["F1"]

    for hex, land in start.state.lands.items():
        assert (known.at(hex).owner, known.at(hex).settlement) == (land.owner, land.settlement)
        assert known.knowledge.strength(hex, INDEPENDENT) is None
    for force in start.realm.forces.values():
        assert force.points in known.knowledge.strength(force.hex, "S1").points
    assert known.knowledge.strength(lord.hex, "S1").units[0].name == lord.general.name


@pytest.mark.rule("empires.grush.siege-gear")
@pytest.mark.parametrize(("army", "gear"), [(3000, 150), (3475, 150), (5000, 250)])
def test_a_realm_has_25_points_of_gear_for_each_500_outside_its_forces_points(army, gear):
    realm = Start(f"{GRUSH}army_points = {army}").realm

    assert sum(u.points for f in realm.forces.values() for u in f.troops if u.category == "gear") == gear
    assert realm.points == army


@pytest.mark.rule("empires.grush.provisions")
@pytest.mark.parametrize(
    ("sizes", "carried", "stock"), [([1225, 1250], [2, 4], 3), ([1500], [4], 5), ([1525, 750], [6, 2], 1)]
)
def test_provisions_are_four_and_one_for_each_village_or_fortress_within_each_forces_cap(sizes, carried, stock):
    position = Position(variant="grush")
    around = position.state.world.board.neighbours("0202")
    for hex, town in zip(around, ["village"] * 3 + ["fortress"] * 2 + ["city"], strict=True):
        position.land(hex, town)
    forces = [position.force("0202", points=size, provisions=0) for size in sizes]

    position.run(lambda dice: provision(position.state, position.state.realms["S1"], dice))

    assert ([force.provisions for force in forces], position.state.lands["0202"].stock) == (carried, stock)
