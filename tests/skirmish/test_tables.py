"""The figures of each unit, against the source's."""

import pytest

from rules.skirmish.tables import UNITS, Need
from tests.skirmish.positions import box, position


def ranges(type):
    return [(weapon.shortest // 10, weapon.longest // 10) for weapon in UNITS[type].weapons]


def needs(type, weapon=0):
    return [need.least if need.dice == 1 else need for need in UNITS[type].weapons[weapon].needs.values()]


@pytest.mark.rule(
    "skirmish.unit.stats", "skirmish.unit.sniper", "skirmish.unit.armoured-car", "skirmish.unit.tank-destroyer"
)
@pytest.mark.parametrize(
    ("type", "move", "reach", "ap"),
    [
        ("RIFLES", 11, [(1, 30)], 3),
        ("MG", 8, [(1, 20)], 3),
        ("SMG", 15, [(1, 20)], 3),
        ("FLAMERS", 8, [(2, 4)], 4),
        ("BAZOOKAS", 8, [(1, 40)], 2),
        ("MORTAR", 6, [(10, 50)], 2),
        ("HMG", 7, [(1, 30)], 2),
        ("GRENADIERS", 17, [(3, 10)], 3),
        *((transport, 30, [(1, 20)], 2) for transport in ("JEEP", "TRUCK", "APC")),
        ("TANK", 20, [(7, 35), (1, 30)], 2),
        ("GUN", 5, [(20, 90)], 1),
        *((destroyer, 15, [(10, 45), (1, 30)], 2) for destroyer in ("ATJEEP", "ATLIGHT", "ATHEAVY")),
        ("SPG", 10, [(15, 60), (1, 30)], 2),
        ("SNIPER", 8, [(5, 60)], 2),
        ("LEADER", 12, [(1, 20)], 3),
        ("CAR", 25, [(1, 30)], 2),
        ("BIKES", 30, [(1, 20)], 2),
    ],
)
def test_move_range_and_action_points(type, move, reach, ap):
    assert (UNITS[type].move, ranges(type), UNITS[type].ap) == (move * 10, reach, ap)


@pytest.mark.rule("skirmish.unit.table", "skirmish.company.size", "skirmish.unit.tank-destroyer")
def test_figures_class_and_gear():
    def having(**fields):
        kinds = (kind for kind in UNITS.values() if all(getattr(kind, name) == fields[name] for name in fields))
        return " ".join(kind.name for kind in kinds)

    assert (having(figures=5), having(figures=3)) == ("RIFLES SMG GRENADIERS", "MG FLAMERS BAZOOKAS BIKES")
    assert having(class_="light") == "JEEP TRUCK ATJEEP"
    assert (having(class_="armoured"), having(class_="tank")) == ("APC CAR ATLIGHT", "TANK ATHEAVY SPG")
    assert having(gear="wheels") == "BIKES JEEP TRUCK CAR ATJEEP"
    assert (having(gear="tracks"), having(gear="gun")) == ("APC TANK ATLIGHT ATHEAVY SPG", "GUN")
    assert UNITS["ATJEEP"].weapons == UNITS["ATLIGHT"].weapons == UNITS["ATHEAVY"].weapons


@pytest.mark.rule("skirmish.fire.table", "skirmish.unit.sniper", "skirmish.unit.artillery-tank")
@pytest.mark.parametrize(
    ("type", "row"),
    [
        # In the open, in cover, light, armoured, tank.
        ("RIFLES", [3, 4]),
        ("MG", [2, 3, Need(9, 2)]),
        ("SMG", [4, 5]),
        ("FLAMERS", [1, 3, Need(6, 2), Need(9, 2), Need(9, 2)]),
        ("BAZOOKAS", [3, 5, 3, 5, 6]),
        ("MORTAR", [2, 4, 5]),
        ("HMG", [1, 2, 4]),
        ("GRENADIERS", [3, 5, Need(11, 2)]),
        ("SNIPER", [2, 3]),
        ("APC", [2, 3, Need(9, 2)]),
        ("ATLIGHT", [3, 5, 1, 3, 3]),
        ("TANK", [2, 4, 2, 4, 5]),
        ("GUN", [1, 3, 2, 3, 4]),
        ("SPG", [1, 3, 2, 3, 4]),
    ],
)
def test_kill_rolls(type, row):
    assert needs(type) == row


@pytest.mark.rule("skirmish.unit.tank", "skirmish.unit.armoured-car")
def test_every_vehicles_machine_gun_but_a_transports_is_a_heavy_one():
    assert [needs(type, -1) for type in ("TANK", "ATJEEP", "SPG", "CAR")] == [[1, 2, 4]] * 4
    assert UNITS["CAR"].seats == 0


@pytest.mark.rule("skirmish.blast.size")
def test_blast_diameters():
    blasts = {type: kind.weapons[0].blast // 10 for type, kind in UNITS.items() if kind.weapons[0].blast}

    assert blasts == {
        **dict.fromkeys(["GRENADIERS", "MORTAR", "ATJEEP", "ATLIGHT", "ATHEAVY"], 2),
        **dict.fromkeys(["TANK", "GUN", "BAZOOKAS", "SPG"], 6),
    }


@pytest.mark.rule("skirmish.unit.transport-gun")
def test_a_transport_fires_only_if_it_was_bought_armed():
    game = position("JEEP 40,40; TRUCK 50,40 ARMED", "RIFLES 45,55")

    assert game.turn("FIRE U1 X1; FIRE U2 X1", dice=[2]) == ["unarmed", "fired"]
    assert game.strength("U1") == 4


@pytest.mark.rule("skirmish.unit.gun")
def test_a_guns_crew_is_infantry_in_cover_even_in_the_open():
    game = position("SNIPER 50,40; GUN 70,40; TRUCK 75,40", "GUN 50,90")

    assert game.turn("FIRE U1 X1; LOAD U2 U3", dice=[2]) == ["fired", "cannot_ride"]
    assert game.strength("U1") == 1
    game.turn()
    game.turn("FIRE U1 X1", dice=[3])
    assert game.strength("U1") == 0


@pytest.mark.rule("skirmish.unit.bikes")
def test_bikes_are_never_in_cover_shoot_once_and_cannot_ride():
    game = position("BIKES 50,42; TRUCK 50,38", "BIKES 50,60", box("field cover", 40, 55, 60, 65))

    assert game.turn("FIRE U1 X1; LOAD U1 U2", dice=[4, 3, 3]) == ["fired", "cannot_ride"]
    assert game.strength("U1") == 2


@pytest.mark.rule("skirmish.unit.bikes")
def test_bicycles_are_slower():
    game = position("BIKES 20,10; BIKES 60,10 PEDAL", "RIFLES 140,115")
    game.turn("MOVE U1 20,100; MOVE U2 60,100")

    assert (game.at("U1"), game.at("U2")) == ((20, 70), (60, 46))
