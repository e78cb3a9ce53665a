import pytest

from rules.empires.dragons import fury
from rules.empires.events.knowledge import ScoutsMet
from rules.empires.events.lands import DragonsWoke
from rules.empires.lands import INDEPENDENT
from rules.empires.world import Tile
from tests.dice import two
from tests.empires.positions import EVENT, HERE, NORTH, QUIET, SOUTH, Position

VILLAGE = [1, 4]
WEATHER = two(6)


def scouting(terrain="plains", **force):
    position = Position({NORTH: terrain})
    return position, position.force(**force), position.state.lands[NORTH]


@pytest.mark.parametrize(
    ("terrain", "column"),
    [
        pytest.param("plains", "BEFVVBVVCEB", marks=pytest.mark.rule("empires.scouting.plains")),
        pytest.param("coast", "BEFVVBVVCEB", marks=pytest.mark.rule("empires.scouting.plains")),
        pytest.param("mountain", "BEFBVBVBCEB", marks=pytest.mark.rule("empires.scouting.mountain")),
        pytest.param("river", "BEFVVVVVCEB", marks=pytest.mark.rule("empires.scouting.river")),
    ],
)
def test_the_scouting_tables_row_by_row(terrain, column):
    for total, letter in enumerate(column, 2):
        position, force, land = scouting(terrain)

        position.play("SCOUT F1 N", dice=two(total) + (WEATHER if letter == "E" else []))

        assert ((land.settlement or "event")[0].upper(), land.owner) == (letter, "" if letter == "E" else "S1"), total
        assert force.hex == HERE


@pytest.mark.rule("empires.scouting.plains", "empires.scouting.mountain", "empires.scouting.river")
@pytest.mark.parametrize("terrain", ["plains", "mountain", "river"])
@pytest.mark.parametrize(
    ("face", "settlement", "garrison"),
    [(2, "fortress", 900), (3, "village", 500), (4, "village", 500), (5, "city", 1500)],
)
def test_a_settlement_found_on_a_double_resists(terrain, face, settlement, garrison):
    position, _force, land = scouting(terrain)

    position.play("SCOUT F1 N", dice=[face, face, 5])

    assert (land.owner, land.settlement) == (INDEPENDENT, settlement)
    assert position.view().knowledge.strength(NORTH, INDEPENDENT).points == (garrison,)


@pytest.mark.rule("empires.scouting.independents")
def test_scouts_cannot_annex_an_independent_and_it_never_stirs():
    position, _force, land = scouting()
    position.land(NORTH, "city", INDEPENDENT, garrison=1800)

    position.play("SCOUT F1 N", dice=VILLAGE)

    assert (land.owner, land.garrison, position.state.lands[HERE].owner) == (INDEPENDENT, 1800, "S1")


@pytest.mark.rule("empires.scouting.orders")
def test_a_move_scouts_its_next_hex_unless_the_force_scouts_elsewhere():
    position, force, north = scouting()

    position.play("MOVE F1 N", "SCOUT F1 S", dice=QUIET)
    assert (force.hex, north.owner, position.state.lands[SOUTH].owner) == (HERE, "", "S1")

    position.play(dice=QUIET)
    assert (force.hex, north.owner) == (NORTH, "S1")


@pytest.mark.rule("empires.scouting.orders")
def test_a_realm_scouts_a_hex_once_a_month_and_its_forces_share_the_result():
    position, first, _land = scouting()
    second, _third = position.force(), position.force()

    position.play("MOVE F1 N", "MOVE F2 N", "SCOUT F2 S", "SCOUT F3 N", dice=QUIET + QUIET)

    assert (first.hex, second.hex) == (NORTH, NORTH)
    assert ("skipped", "scouted-already") in position.verdicts()


@pytest.mark.rule("empires.scouting.known")
@pytest.mark.parametrize("owner", ["S1", "S2"])
def test_an_explored_hex_yields_only_events(owner):
    position, force, land = scouting()
    position.land(NORTH, "barren", owner)

    position.play("SCOUT F1 N", dice=two(10))
    assert (land.settlement, land.owner) == ("barren", owner)

    position.play("MOVE F1 N", dice=[*two(11), *WEATHER])
    assert force.hex == HERE


@pytest.mark.rule("empires.scouting.skirmish")
@pytest.mark.parametrize(
    ("face", "points", "units"), [(1, None, None), (2, None, None), (3, 700, 0), (4, 700, 1), (5, 700, 1), (6, 700, 2)]
)
def test_the_skirmish_table_row_by_row(face, points, units):
    position, _force, _land = scouting()
    position.force("0101", points=600)
    position.force(NORTH, "S2", points=700)

    position.play("SCOUT F1 N", dice=[*QUIET, face])

    intel = position.view().knowledge.strength(NORTH, "S2")
    assert ((intel.points[0], len(intel.units)) if intel else (None, None)) == (points, units)
    assert not units or intel.units[0].models == 60, "the costliest unit comes first"
    betrayed = position.view("S2").knowledge.strength("", "S1")
    assert (betrayed and betrayed.points) == ((1000, 600) if face == 1 else None)


@pytest.mark.rule("empires.scouting.events")
@pytest.mark.parametrize(
    ("total", "more", "scouted"),
    [
        (2, [1], True),
        (3, [], False),
        (4, [], True),
        (5, [1], True),
        (6, [], False),
        (8, [], False),
        (9, [1], False),
        (10, [5], True),
        (12, [1], False),
    ],
)
def test_after_some_events_the_hex_is_still_scouted_ignoring_further_events(total, more, scouted):
    position, force, land = scouting()

    position.play("MOVE F1 N", dice=[*EVENT, *two(total), *more, *([*two(11), *VILLAGE] if scouted else [])])

    assert (land.settlement, force.hex) == (("village", NORTH) if scouted else (None, HERE))


@pytest.mark.parametrize(
    ("total", "lost"),
    [
        pytest.param(2, 150, marks=pytest.mark.rule("empires.scouting.desertion")),
        pytest.param(5, 30, marks=pytest.mark.rule("empires.scouting.disease")),
    ],
)
def test_desertion_and_disease_cost_points(total, lost):
    position, force, _land = scouting()

    position.play("SCOUT F1 N", dice=[*EVENT, *two(total), 3, *QUIET])

    assert force.points == 1000 - lost


@pytest.mark.rule("empires.scouting.mutiny")
def test_mutineers_cannot_scout_next_month_but_may_follow_other_scouts():
    position, force, _land = scouting(provisions=6)
    position.force(provisions=6)

    position.play("MOVE F1 N", dice=[*EVENT, *two(3)])
    assert force.hex == HERE

    position.play("SCOUT F1 S", "SCOUT F2 N", dice=QUIET)
    assert (force.hex, position.verdicts()[0]) == (NORTH, ("skipped", "mutinous"))

    position.play("SCOUT F1 N", dice=QUIET)
    assert position.verdicts() == [("done", "scouted")]


@pytest.mark.rule("empires.scouting.rot")
@pytest.mark.parametrize(("provisions", "shortage", "points"), [(2, [], 1000), (1, [3, 2], 980)])
def test_rot_takes_a_provision_or_brings_a_shortage_if_there_was_none(provisions, shortage, points):
    position, force, _land = scouting(provisions=provisions)

    position.play("SCOUT F1 N", dice=[*EVENT, *two(4), *shortage, *QUIET])

    assert (force.provisions, force.points) == (0, points)


@pytest.mark.parametrize(
    ("total", "ends_at"),
    [
        pytest.param(6, HERE, marks=pytest.mark.rule("empires.scouting.weather")),
        pytest.param(8, SOUTH, marks=pytest.mark.rule("empires.scouting.ambush")),
    ],
)
def test_weather_stops_the_force_and_an_ambush_only_closes_that_hex(total, ends_at):
    position, force, land = scouting()
    position.force()

    position.play("SCOUT F1 N", "MOVE F1 S", "SCOUT F2 S", dice=[*EVENT, *two(total), *QUIET])

    assert (force.hex, force.points, land.settlement) == (ends_at, 1000, None)


@pytest.mark.rule("empires.scouting.astray")
@pytest.mark.parametrize(("face", "hex"), list(enumerate(["0504", "0604", "0605", "0506", "0405", "0404"], 1)))
def test_strayed_scouts_explore_another_hex_and_the_force_follows_only_if_so_ordered(face, hex):
    position, force, _land = scouting()

    position.play("SCOUT F1 N", "MOVE F1 SE", dice=[*EVENT, *two(7), face, *EVENT, *VILLAGE])

    assert position.state.lands[hex].settlement == "village"
    assert force.hex == (hex if face == 3 else HERE)


@pytest.mark.rule("empires.scouting.astray")
def test_scouts_who_stray_into_a_swamp_find_nothing():
    position = Position({SOUTH: "swamp"})
    position.force()

    position.play("SCOUT F1 N", dice=[*EVENT, *two(7), 4])

    assert position.state.holdings()["S1"] == ["0202", HERE]


@pytest.mark.rule("empires.scouting.convoy")
@pytest.mark.parametrize(("face", "carried"), [(2, 5), (6, 6)])
def test_a_convoy_gives_provisions_up_to_six(face, carried):
    position, force, _land = scouting()
    village = position.land(HERE, "village")

    position.play("SCOUT F1 N", dice=[*EVENT, *two(9), face])

    assert (force.provisions, village.stock) == (carried, 0)


@pytest.mark.rule("empires.scouting.mercenaries")
@pytest.mark.parametrize(("hire", "dice", "hired"), [("YES", [4, 3], [(6, 60)]), ("YES", [5], []), ("NO", [], [])])
def test_mercenaries_join_on_one_to_four_if_the_policy_hires(hire, dice, hired):
    position, force, _land = scouting()

    position.play(f"POLICY F1 HIRE {hire}", "SCOUT F1 N", dice=[*EVENT, *two(10), *dice, *QUIET])

    assert [(unit.models, unit.points) for unit in force.troops if unit.hired == "mercenary"] == hired


@pytest.mark.rule("empires.scouting.lair")
@pytest.mark.parametrize(
    ("terrain", "dice", "met"), [("plains", WEATHER, "weather"), ("mountain", [3], "dragons asleep")]
)
def test_an_eleven_is_a_lair_only_in_the_mountains(terrain, dice, met):
    position, _force, _land = scouting(terrain)

    position.play("SCOUT F1 N", dice=[*EVENT, *two(11), *dice])

    assert [event.what for event in position.happened(ScoutsMet)] == [met]


@pytest.mark.rule("empires.scouting.lair", "empires.event.dragons")
def test_woken_dragons_fly_from_the_scouted_hex_dropping_one_at_each_step():
    position, _force, _land = scouting()
    flight = [1, 1, 1, 1, 3]  # the fourth step north would leave the map

    position.play("SCOUT F1 N", dice=[*EVENT, *two(12), 4, 3, *flight, 1, 1, 1, 1])

    assert position.happened(DragonsWoke, "S2")[0].landings == ("0503", "0502", "0501", "0601")


@pytest.mark.rule("empires.event.dragon-damage")
@pytest.mark.parametrize(
    ("dice", "razed", "forest", "points"),
    [
        ([1], False, True, 1000),
        ([2, 2], True, True, 940),
        ([4, 6], True, True, 820),
        ([5], True, False, 0),
        ([6], True, False, 0),
    ],
)
def test_the_dragon_table_row_by_row(dice, razed, forest, points):
    position = Position({HERE: Tile("plains", forest=True)})
    city = position.land(HERE, "city")
    position.force()

    position.run(lambda d: fury(position.state, NORTH, 1, d), [4, *dice])

    assert (city.razed, city.owner) == (razed, "" if razed else "S1")
    assert (position.state.world.tiles[HERE].forest, position.state.realms["S1"].points) == (forest, points)


@pytest.mark.rule("empires.event.dragon-damage")
def test_a_capital_stands_against_dragons_though_its_ships_burn():
    position = Position({"0102": "sea"})
    force, fleet = position.force("0202"), position.fleet("0202", ships=3)

    position.run(lambda d: fury(position.state, "0201", 1, d), [4, 6, 3, 4, 6, 1])

    assert (position.state.lands["0202"].razed, force.points, fleet.ships) == (False, 970, 1)
