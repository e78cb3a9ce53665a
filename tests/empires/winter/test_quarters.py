import pytest

from rules.empires.events.armies import ForceRemoved
from tests.empires.positions import HERE, NORTH
from tests.empires.winter.season import autumn, besiege, items, winter

CAPITAL = "0202"
COAST = {f"01{row:02}": "sea" for row in range(1, 10)}
quarters, retreat = pytest.mark.rule("empires.winter.quarters"), pytest.mark.rule("empires.winter.retreat")


def cut_off(*, terrain="plains", owner="", provisions=3):
    """A force at 0205, whose only way to the capital is by 0204 and then 0203."""
    tiles = {f"{column:02}{row:02}": "swamp" for column in (1, 3) for row in range(1, 10)}
    position = autumn(tiles=tiles | {"0204": terrain})
    position.land("0204", owner=owner)
    return position, position.force("0205", points=1500, provisions=provisions)


@quarters
@pytest.mark.parametrize(("settlement", "housed"), [("barren", 0), ("village", 1), ("fortress", 1), ("city", 2)])
def test_a_settlement_houses_its_requisition_and_the_rest_go_to_the_nearest_room(settlement, housed):
    position = autumn()
    position.land(HERE, settlement)
    position.land(NORTH, "village")
    forces = [position.force() for _ in range(4)]

    winter(position)

    assert [force.hex for force in forces] == [*[HERE] * housed, NORTH, CAPITAL, CAPITAL, CAPITAL][:4]


@quarters
def test_deploy_comes_first_and_an_impossible_one_falls_back_on_the_nearest_room():
    position = autumn()
    position.land(HERE, "village")
    forces = [position.force(), position.force(CAPITAL), position.force(NORTH), position.force(NORTH)]

    winter(position, f"DEPLOY F2 {HERE}", f"DEPLOY F3 {HERE}", "DEPLOY F4 0808", f"DEPLOY F9 {HERE}")

    assert [force.hex for force in forces] == [CAPITAL, HERE, CAPITAL, CAPITAL]
    assert [reason for _outcome, reason in position.verdicts()] == ["quarters-full", "no-quarters", "gone", "quartered"]


@quarters
def test_the_unhoused_merge_where_they_fit_or_die():
    position = autumn()
    forces = [position.force(CAPITAL, points=points) for points in (1000, 1500, 1500, 1500, 500, 500)]

    winter(position)

    assert [(event.force, event.cause) for event in position.happened(ForceRemoved)] == [
        ("F5", "no quarters"),
        ("F6", "cold"),
    ]
    assert forces[0].points == 1500


@quarters
def test_provisions_and_stocks_are_eaten():
    position = autumn()
    village, force = position.land(HERE, "village", stock=4), position.force(provisions=5)

    winter(position)

    assert (village.stock, force.provisions) == (0, 0)


@quarters
@pytest.mark.parametrize(("lines", "port"), [((), "0207"), ((f"DEPLOY V1 {CAPITAL}",), CAPITAL)])
def test_a_fleet_lands_its_troops_at_the_nearest_port_or_the_one_ordered(lines, port):
    position = autumn(tiles=COAST)
    position.land("0207", "city")
    fleet, force = position.fleet("0109", ships=2), position.force("0109", aboard="V1")

    winter(position, *lines)

    assert (fleet.hex, force.hex, force.aboard) == (port, port, "")


@quarters
def test_a_fleet_without_a_port_sinks_with_all_aboard():
    position = autumn(tiles={"0909": "sea"})
    position.fleet("0909", ships=2)
    position.force("0909", aboard="V1")
    foretold = [item.tone for item in items(position, "Winter quarters")]

    winter(position)

    realm = position.state.realms["S1"]
    assert (realm.fleets, realm.forces, foretold) == ({}, {}, ["bad", "bad"])


@retreat
@pytest.mark.parametrize(("face", "per_pip"), [(2, 200), (3, 100), (4, 70), (5, 50), (6, 30)])
def test_each_hostile_hex_takes_its_toll(face, per_pip):
    position, force = cut_off(owner="S2")

    winter(position, dice=[face, 3])

    assert (force.hex, force.points) == (CAPITAL, 1500 - 3 * per_pip)


@retreat
def test_a_one_in_hostile_land_destroys_the_force():
    position, force = cut_off(owner="independent")

    winter(position, f"DEPLOY F1 {CAPITAL}", dice=[1])

    assert not position.state.stands(force)
    assert position.verdicts() == [("failed", "lost-on-the-way")]


@retreat
@pytest.mark.parametrize("face", range(1, 7))
def test_hard_going_is_perilous_on_one_to_four(face):
    position, force = cut_off(terrain="mountain")

    winter(position, dice=[face, 1, 2] if face <= 4 else [face])

    assert (force.hex, force.points) == (CAPITAL, 1400 if face <= 4 else 1500)


@retreat
def test_a_pact_of_passage_spares_the_roll():
    position, force = cut_off(owner="S2")
    position.pact("passage")

    winter(position)

    assert (force.hex, force.points) == (CAPITAL, 1500)


@retreat
def test_a_force_goes_round_danger_if_it_can():
    position = autumn(tiles={"0203": "mountain"})
    position.land("0204", owner="S2")
    force = position.force("0205")

    winter(position)

    assert (force.hex, force.points) == (CAPITAL, 1000)


@retreat
def test_a_force_with_no_way_home_is_destroyed():
    position = autumn(tiles=dict.fromkeys(["0204", *(f"{c:02}{r:02}" for c in (1, 3) for r in range(1, 10))], "swamp"))
    force = position.force("0205")

    winter(position)

    assert not position.state.stands(force)


def test_the_report_and_the_receipt_foretell_the_quarters_and_the_risk():
    position, _force = cut_off(owner="S2")

    (item,) = items(position, "Winter quarters")
    receipt = position.receipt(f"DEPLOY F1 {CAPITAL}")

    assert all(part in item.text for part in ("(0202)", "1 hostile hex", "17%"))
    assert [problem.cause for problem in receipt.problems] == [item.text]


def test_the_receipt_refuses_quarters_that_are_not_the_realms_and_says_where_there_is_room():
    position = autumn()
    position.force()

    receipt = position.receipt("DEPLOY F1 0808")

    assert not receipt.lines
    assert receipt.problems[0].fix == f"There is room at {CAPITAL}."


@quarters
def test_a_halt_does_not_outlast_the_winter():
    position = autumn()
    force = position.force(CAPITAL, halted=True)

    winter(position)

    assert not force.halted


@quarters
def test_a_besieger_is_deployed_to_a_place_whose_own_siege_is_lifted_this_winter():
    position = autumn()
    besieger, _garrison = besiege(position, HERE)
    besieger.policies["WINTER"] = "YES"
    besiege(position, "0303", by="S2", owner="S1", settlement="city")

    winter(position, "DEPLOY F1 0303")

    assert (position.verdicts(), besieger.hex, position.state.sieges) == ([("done", "quartered")], "0303", {})
