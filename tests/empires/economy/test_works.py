import pytest

from rules.empires.lands import INDEPENDENT, Siege
from rules.empires.state import Calendar
from rules.empires.world import Tile
from tests.empires.economy.winters import CAPITAL, play, winter
from tests.empires.positions import HERE, NORTH, SOUTH

recovery = pytest.mark.rule("empires.winter.recovery")
construction = pytest.mark.rule("empires.winter.construction")
supply = pytest.mark.rule("empires.winter.supply")
FOREST = Tile("plains", forest=True)


@recovery
@pytest.mark.parametrize("roll", range(1, 7))
@pytest.mark.parametrize(("settlement", "needs"), [("barren", 4), ("village", 4), ("fortress", 6), ("city", 6)])
def test_villages_and_barren_land_recover_on_4_and_walled_places_on_6(settlement, needs, roll):
    position, _realm = winter()
    position.land(NORTH)
    land = position.land(HERE, settlement, "", razed=True)

    play(position, dice=[roll])

    assert (land.razed, land.owner) == ((False, "S1") if roll >= needs else (True, ""))


@recovery
@pytest.mark.parametrize(
    ("ruins", "red", "blue", "heir"),
    [
        ("village", "village", "fortress", "S2"),
        ("village", "city", "fortress", "S1"),
        ("village", "village", "village", INDEPENDENT),
        ("barren", "village", "village", ""),
        ("village", None, None, INDEPENDENT),
        (None, "city", "village", ""),
    ],
)
def test_a_recovered_hex_goes_to_the_neighbour_with_the_best_settlement_beside_it(ruins, red, blue, heir):
    position, _realm = winter()
    position.land(NORTH, red, "S1" if red else "")
    position.land(SOUTH, blue, "S2" if blue else "")
    land = position.land(HERE, ruins, "", razed=True)

    play(position, dice=[6])

    assert (land.razed, land.owner, land.settlement) == (False, heir, ruins)


@pytest.mark.rule("empires.event.dragon-damage")
@pytest.mark.parametrize(("burnt_on", "dice", "razed"), [(7, [], True), (6, [6], False)])
def test_a_hex_that_dragons_burnt_this_winter_does_not_roll(burnt_on, dice, razed):
    position, _realm = winter()
    position.state.now = Calendar(turn=8, stage="midwinter")
    land = position.land(HERE, "village", "", razed=True, burnt_on=burnt_on)

    play(position, dice=dice)

    assert land.razed == razed


@construction
@pytest.mark.parametrize(
    ("before", "work", "after", "cost"),
    [
        ("village", "FORTRESS", "fortress", 5),
        ("barren", "FORTRESS", "fortress", 10),
        ("village", "CITY", "city", 15),
        ("barren", "CITY", "barren", 0),
        ("fortress", "CITY", "fortress", 0),
        ("city", "FORTRESS", "city", 0),
    ],
)
def test_works_cost_5_10_and_15_crowns(before, work, after, cost):
    position, realm = winter(tiles={CAPITAL: FOREST})
    land = position.land(HERE, before)

    play(position, f"BUILD {HERE} {work}")

    assert (land.settlement, realm.crowns) == (after, 50 - cost)


@construction
def test_ships_cost_2_crowns_in_a_port_and_share_the_forests_with_fortresses():
    position, realm = winter(tiles={"0201": "sea", CAPITAL: FOREST, HERE: FOREST, NORTH: FOREST})
    position.land(HERE, "village")
    position.land(NORTH, "village")

    reasons = play(
        position,
        f"BUILD {HERE} SHIP",
        f"BUILD {CAPITAL} 2 SHIP",
        f"BUILD {HERE} FORTRESS",
        f"BUILD {CAPITAL} SHIP",
        f"BUILD {NORTH} FORTRESS",
        f"BUILD {NORTH} CITY",
    )

    assert reasons == ["no-shipyard", "ships-built", "fortress-built", "no-timber", "no-timber", "city-built"]
    assert (realm.fleets["V1"].ships, realm.fleets["V1"].hex, realm.crowns) == (2, CAPITAL, 50 - 4 - 5 - 15)


@construction
def test_a_hex_has_one_work_a_winter_and_must_be_ones_own():
    position, _realm = winter(tiles={CAPITAL: FOREST})
    position.land(HERE, "village")

    reasons = play(position, f"BUILD {HERE} FORTRESS", f"BUILD {HERE} CITY", "BUILD 0808 CITY")

    assert reasons == ["fortress-built", "one-work", "site-foreign"]


def besieged():
    position, _realm = winter(tiles={"0506": "sea", CAPITAL: FOREST})
    position.land(HERE, "city", ships_rolled=True)
    position.force(inside=True)
    position.force(realm="S2")
    position.state.sieges[HERE] = Siege(besieger="S2", since=1)
    return position


@construction
def test_nothing_is_built_under_siege():
    assert play(besieged(), f"BUILD {HERE} SHIP", dice=[6]) == ["site-besieged"]


@supply
def test_a_winter_siege_rolls_for_famine_at_minus_one():
    position = besieged()

    play(position, dice=[3])  # a 2: the garrison gives up

    assert position.state.lands[HERE].owner == "S2"


@supply
def test_provisions_cost_a_crown_each():
    position, realm = winter(crowns=5)

    play(position, "BUY 4")

    assert (realm.provisions, realm.crowns) == (4, 1)


@supply
@pytest.mark.parametrize(("crowns", "sheet", "bought"), [(9, [], 3), (2, [], 2), (9, ["BUY 0"], 0)])
def test_a_silent_seat_buys_a_provision_for_each_force(crowns, sheet, bought):
    position, realm = winter(crowns=crowns)
    for _force in range(3):
        position.force()

    play(position, *sheet)

    assert (realm.provisions, realm.crowns) == (bought, crowns - bought)


@pytest.mark.rule("empires.winter.sequence")
def test_crowns_are_spent_by_phase_whatever_the_order_of_the_lines():
    position, _realm = winter(crowns=16)
    position.land(HERE, "village")

    reasons = play(position, "BUY 2", f"BUILD {HERE} CITY", "RECRUIT CORE 100")

    assert reasons == ["troops-raised", "city-built", "no-crowns"]
