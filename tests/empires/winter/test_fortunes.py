import pytest

from rules.empires.events.lands import DragonsWoke
from rules.empires.winter.events import FortuneTold
from rules.empires.winter.fortunes import Fortunes
from rules.empires.winter.tables import WINTER_EVENTS
from tests.empires.positions import HERE
from tests.empires.winter.season import autumn, items, winter

CAPITAL, NEAR = "0202", "0203"


@pytest.mark.rule("empires.winter.events")
def test_the_events_table_has_the_printed_rows():
    printed = "dragons revolt rebellion plague raids taxes harvest tribute famine treason dragons"
    assert [WINTER_EVENTS[total] for total in range(2, 13)] == printed.split()


@pytest.mark.rule("empires.winter.events")
@pytest.mark.parametrize("event", [2, 3, 4, 5, 6])
def test_an_event_with_no_target_has_no_effect_and_the_capital_is_never_one(event):
    position = autumn()

    winter(position, event=event)

    assert [fortune.what for fortune in position.happened(FortuneTold)] == ["nothing", "harvest"]
    assert position.state.realms["S1"].crowns == 4


@pytest.mark.rule("empires.event.dragons")
def test_2d6_and_three_dragons_rise_from_a_mountain_at_most_once_a_winter():
    position = autumn(tiles={"0509": "mountain"})
    flight, harmless = [1] * 6, [1] * 6

    position.run(lambda dice: Fortunes(position.state, dice).befall(), [1, 1, 1, 2, *flight, *harmless, 6, 6])

    (woke,) = position.happened(DragonsWoke)
    assert (woke.lair, woke.landings) == ("0509", ("0508", "0507", "0506", "0505", "0504", "0503"))


@pytest.mark.rule("empires.event.dragon-damage")
def test_a_hex_burnt_in_winter_pays_nothing_and_is_marked_for_recovery_to_skip():
    position = autumn(tiles={"0208": "mountain"})
    city = position.land(NEAR, "city")

    winter(position, event=12, dice=[1, 1, *[1] * 5, 1, 1, 1, 1, 2])

    assert (city.razed, city.burnt_on, position.state.realms["S1"].crowns) == (True, position.state.now.turn, 4)


@pytest.mark.rule("empires.event.revolt")
def test_1d3_villages_without_a_force_turn_independent():
    position = autumn()
    villages = [position.land(hex, "village") for hex in ("0503", "0504", "0505", "0506")]
    position.force("0503")

    winter(position, event=3, dice=[2, 1, 2])

    assert [village.owner for village in villages] == ["S1", "independent", "S1", "independent"]


@pytest.mark.rule("empires.event.rebellion")
@pytest.mark.parametrize("settlement", ["fortress", "city"])
def test_an_empty_town_rebels(settlement):
    position = autumn()
    town = position.land(HERE, settlement)

    winter(position, event=4)

    assert town.owner == "independent"


@pytest.mark.rule("empires.event.rebellion")
def test_a_garrison_puts_a_rebellion_down_at_a_cost():
    position = autumn()
    city, forces = position.land(HERE, "city"), [position.force(), position.force()]

    winter(position, event=4, dice=[1, 4])

    assert (city.owner, [force.points for force in forces]) == ("S1", [950, 800])


@pytest.mark.rule("empires.event.plague")
def test_plague_costs_a_settlements_revenue_and_troops():
    position = autumn()
    position.land(NEAR, "city")
    force = position.force(NEAR)

    winter(position, event=5, dice=[3])

    assert (position.state.realms["S1"].crowns, force.points) == (4, 910)


@pytest.mark.rule("empires.event.raids")
def test_raiders_raze_only_an_unguarded_village_on_the_border():
    position = autumn()
    for hex in position.state.world.board.neighbours(HERE):
        position.land(hex)
    villages = [position.land(hex, "village") for hex in (HERE, "0504", "0506")]
    position.force("0504")

    winter(position, event=6)

    assert [village.razed for village in villages] == [False, False, True]


@pytest.mark.rule("empires.event.taxes")
def test_heavy_taxes_add_a_die():
    position = autumn()

    winter(position, event=7, dice=[5])

    assert position.state.realms["S1"].crowns == 9


@pytest.mark.rule("empires.event.harvest")
def test_a_harvest_gives_a_die_of_provisions():
    position = autumn()

    position.run(lambda dice: Fortunes(position.state, dice).befall(), [4, 4, 5, 2, 6, 2])

    assert [realm.provisions for realm in position.state.realms.values()] == [5, 2]


@pytest.mark.rule("empires.event.tribute")
def test_tribute_is_a_crown_for_each_city_and_capital():
    position = autumn()
    position.land(NEAR, "city")
    position.land("0204", "fortress")

    winter(position, event=9)

    assert position.state.realms["S1"].crowns == 7 + 2


@pytest.mark.rule("empires.event.famine")
def test_in_a_famine_every_force_rolls_for_shortage():
    position = autumn()
    forces = [position.force(CAPITAL), position.force(CAPITAL)]

    winter(position, event=10, dice=[1, 2, 6])

    assert [force.points for force in forces] == [900, 1000]


@pytest.mark.rule("empires.event.treason")
def test_a_traitor_takes_a_roster_and_crowns_to_a_rival():
    position = autumn()
    position.force(CAPITAL, points=700)

    winter(position, event=11, dice=[3])

    assert [realm.crowns for realm in position.state.realms.values()] == [1, 7]
    assert position.view("S2").knowledge.strength(CAPITAL, "S1").points == (700,)
    assert any("700 points" in "".join(item.details) for item in items(position, "What happened", "S2"))
