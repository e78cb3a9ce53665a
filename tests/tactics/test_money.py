import pytest

from rules.kernel.events import Verdict
from rules.tactics.events.units import UnitLost
from tests.tactics.positions import BLUE, hits, position


@pytest.mark.rule("tactics.funds.income")
def test_funds_carry_over_and_grow_by_one_for_each_building_from_the_first_turn():
    game = position("HCWAPC C", owners=["A1 B1 C1 D1 E1", "A2"], funds=3)

    assert (game.side().funds, game.side(BLUE).funds) == (8, 3)
    game.round()
    assert (game.side().funds, game.side(BLUE).funds) == (13, 4)


@pytest.mark.rule("tactics.funds.buy", "tactics.terrain.buildings")
def test_each_factory_builds_its_own_kind_and_no_other_building_builds():
    for type, factory, cost in ("RECON", "C1", 4), ("TCOPTER", "D1", 5), ("LANDER", "E1", 12):
        game = position("HCWAPWAP", owners=["A1 B1 C1 D1 E1", "F1"], funds=10)
        game.turn(";".join(f"BUY {type} {column}1" for column in "ABCDEFGHI"))

        assert [(unit.type, unit.cell) for unit in game.side().units.values()] == [(type, factory)]
        assert game.side().funds == 15 - cost


@pytest.mark.rule("tactics.funds.buy")
def test_a_unit_about_to_leave_still_blocks_its_factory():
    game = position("W", "TANK A1", owners=["A1"])

    assert game.turn("MOVE U1 B1; BUY INFANTRY A1") == ["cell_taken", "moved"]


@pytest.mark.rule("tactics.funds.buy", "tactics.fire.direct")
def test_a_new_unit_may_only_return_fire():
    game = position("W", "", "INFANTRY B1", owners=["A1"])

    assert game.turn("BUY INFANTRY A1; MOVE U1 A2; FIRE U1 B1") == ["bought", "just_built", "just_built"]
    game.turn("FIRE U1 A1", hits(0, of=10) + hits(3, of=10))
    assert game.unit("U1", BLUE).hp == 7


@pytest.mark.rule("tactics.turn.sequence")
def test_a_sheet_runs_group_by_group_and_each_group_as_written():
    game = position("WW", "TANK C1, TANK C2", "APC E1, APC J9", owners=["A1 B1"])
    game.turn("FIRE U2 ANY; FIRE U1 ANY; MOVE U2 D1; BUY RECON B1; MOVE U1 D1; REPAIR U1 OFF; BUY RECON A1; POWER")

    assert [(verdict.order, verdict.outcome) for verdict in game.of(Verdict)] == [
        ("REPAIR U1 OFF", "done"),
        ("POWER", "skipped"),
        ("BUY RECON B1", "done"),
        ("BUY RECON A1", "skipped"),
        ("MOVE U2 D1", "done"),
        ("MOVE U1 D1", "skipped"),
        ("FIRE U2 ANY", "done"),
        ("FIRE U1 ANY", "skipped"),
    ]


@pytest.mark.rule("tactics.turn.sequence")
def test_income_comes_before_repairs_and_both_before_the_report():
    game = position("CC", "TANK J9", "TANK A1 5", owners=["", "A1 B1"])
    game.side(BLUE).funds = 0
    game.turn()

    assert (game.view(BLUE).units["U1"].hp, game.view(BLUE).funds) == (7, 0)


@pytest.mark.rule("tactics.turn.failures")
def test_a_line_that_knowledge_allowed_is_skipped_at_no_cost_and_others_hold():
    game = position("P~", "TANK J9", "SUB B1", owners=["A1"], funds=10)
    game.turn()
    game.turn("MOVE U1 A1; DIVE U1")

    assert game.receipt("BUY LANDER A1").lines == ["BUY LANDER A1"]
    assert game.turn("BUY LANDER A1") == ["cell_taken"]
    assert (game.side().funds, game.unit("U1").cell) == (12, "J9")


@pytest.mark.rule("tactics.turn.sequence")
def test_the_sheet_of_a_side_that_is_not_to_play_does_nothing():
    game = position("", "TANK A1", "TANK J9")

    assert game.turn(S2="MOVE U1 J8") == ["not_your_turn"]
    assert game.unit("U1", BLUE).cell == "J9"


@pytest.mark.rule("tactics.funds.repair", "tactics.supply.refill", "tactics.terrain.buildings")
@pytest.mark.parametrize(("type", "bases"), [("TANK", "HCW"), ("COPTER", "A"), ("DESTROYER", "P")])
def test_a_unit_is_repaired_and_refilled_on_its_own_kind_of_owned_building(type, bases):
    for sign in "HCWAP":
        for owner in ["A1"], [], ["", "A1"]:
            game = position(sign, f"{type} A1", owners=owner, fuel=True)
            unit = game.unit("U1")
            unit.hp, unit.ammo = 5, 0
            game.round()
            is_home = sign in bases and owner == ["A1"]
            assert (unit.hp, unit.ammo, unit.fuel) == ((7, unit.kind.ammo, 20) if is_home else (5, 0, 19))


@pytest.mark.rule("tactics.funds.repair")
@pytest.mark.parametrize(("type", "price"), [("LANDER", 2), ("SUB", 2), ("BATTLESHIP", 3), ("CARRIER", 4)])
def test_an_hp_costs_a_tenth_of_the_price_rounded_up(type, price):
    assert position("P", f"{type} A1 3", owners=["A1"], funds=10).side().funds == 11 - 2 * price


@pytest.mark.rule("tactics.funds.repair")
def test_repairs_go_in_id_order_while_funds_last():
    game = position("CCC", "HEAVY C1 5, NEOTANK B1 5, TANK A1 5", owners=["A1 B1 C1"], funds=5)

    assert ([unit.hp for unit in game.side().units.values()], game.side().funds) == ([7, 6, 6], 0)


@pytest.mark.rule("tactics.funds.repair", "tactics.supply.refill")
def test_repair_off_exempts_a_unit_which_is_still_refilled_free():
    game = position("C", "TANK A1 3", owners=["A1"])
    game.unit("U1").ammo = 0

    game.round("REPAIR U1 OFF")
    assert (game.unit("U1").hp, game.unit("U1").ammo, game.side().funds) == (5, 8, 5)
    game.round("REPAIR U1 ON")
    assert game.unit("U1").hp == 7


@pytest.mark.rule("tactics.supply.refill")
def test_an_apc_refills_the_friends_next_to_it_and_restores_no_hp():
    game = position("", "APC B2, TANK B1 4, COPTER A2, TANK A1", "TANK C2")
    for unit in game.state.on_map():
        unit.ammo = 0
    game.round()

    assert [unit.ammo for unit in game.state.on_map()] == [0, 8, 9, 0, 0]
    assert game.unit("U2").hp == 4


@pytest.mark.rule("tactics.supply.refill")
def test_an_apc_that_is_carried_refills_nobody():
    game = position(".b.", "APC A1, LANDER B1, TANK C1")
    game.unit("U3").ammo = 0
    game.round("LOAD U1 U2")

    assert game.unit("U3").ammo == 0


@pytest.mark.rule("tactics.supply.ammo", "tactics.unit.classes")
def test_the_main_weapon_uses_a_round_to_attack_or_return_fire_and_the_second_none():
    game = position("", "TANK A1, TANK A3", "TANK B1, BAZOOKA B3")
    game.turn("FIRE U1 B1; FIRE U2 B3", hits(0, of=40))

    assert [unit.ammo for unit in game.state.on_map()] == [7, 8, 7, 2]


@pytest.mark.rule("tactics.supply.ammo", "tactics.setup.options")
def test_an_empty_weapon_is_silent_unless_ammunition_is_not_counted():
    for is_counted, reasons, left in (True, ["fired", "no_ammo"], 0), (False, ["fired", "fired"], 1):
        game = position("", "FLAK A1", "APC B1", ammunition=is_counted)
        game.unit("U1").ammo = 1
        assert game.round("FIRE U1 B1", hits(0, of=10)) + game.round("FIRE U1 B1") == reasons
        assert game.unit("U1").ammo == left


@pytest.mark.rule("tactics.supply.fuel")
def test_fuel_burns_at_the_end_of_its_own_turn():
    game = position("~ .b", "SUB A1, TANK J1, TANK J2, INFANTRY J3, RECON A2, LANDER B2", "TANK J9", fuel=True)
    game.turn("DIVE U1; MOVE U2 G1; MOVE U4 J4; LOAD U5 U6")

    assert [unit.fuel for unit in game.side().units.values()] == [18, 19, 19, 20, 20, 19]
    assert game.unit("U1", BLUE).fuel == 20


@pytest.mark.rule("tactics.supply.fuel", "tactics.setup.options")
def test_without_the_option_no_fuel_burns():
    game = position("", "TANK A1")
    game.round("MOVE U1 C1")

    assert game.unit("U1").fuel == 20


@pytest.mark.rule("tactics.supply.fuel")
def test_dry_after_supply_an_aircraft_crashes_a_submarine_surfaces_and_a_tank_can_only_fire():
    game = position("~A", "SUB A1, FIGHTER B1, COPTER D1, TANK J1", "APC J2", owners=["B1"], fuel=True)
    for unit in game.side().units.values():
        unit.fuel = 1
    game.round("DIVE U1")

    assert [(lost.unit, lost.cause) for lost in game.of(UnitLost)] == [("U3", "fuel")]
    assert (game.unit("U1").is_dived, game.unit("U2").fuel) == (False, 20)
    assert game.turn("DIVE U1; MOVE U4 I1; FIRE U4 J2") == ["no_fuel", "no_fuel", "fired"]
