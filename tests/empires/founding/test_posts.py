import pytest

from tests.empires.founding.starts import GRUSH, LORD, ORDERS, PLAINS, Start

pytestmark = pytest.mark.rule("empires.setup.capital")
FREE = 'lists = "free"'  # F1 is U1 and U2, F2 is U3 and U4, and so on


def mustered(text="", drawing=PLAINS):
    return Start(ORDERS + text, drawing=drawing, map='capitals = ["0302", "0905"]').play()


def test_a_force_starts_anywhere_in_its_realm_and_nowhere_else():
    start = mustered().play("DEPLOY F1 0303", "DEPLOY F2 0304", "DEPLOY F9 0303")

    assert start.verdicts() == [("done", "noted"), ("skipped", "post-not-yours"), ("skipped", "post-no-force")]
    assert [start.realm.forces[id].hex for id in ("F1", "F2")] == ["0303", "0302"]


def test_a_fleet_starts_in_a_port():
    start = mustered(GRUSH, drawing="~ " * 12 + "\n" + PLAINS).play("DEPLOY V1 0303")

    assert (start.verdicts(), start.realm.fleets["V1"].hex) == ([("skipped", "post-no-port")], "0302")


def test_any_number_of_models_may_change_force_within_its_limit():
    start = mustered(FREE).play("TRANSFER U2 U4 20 MODELS", "TRANSFER U6 U4 1 MODELS")

    assert start.verdicts() == [("done", "noted"), ("skipped", "too-large")]
    assert start.sizes() == [500, 1500, 1000, 1000]


def test_listed_units_too_pass_more_than_five_models():
    assert mustered().play("TRANSFER U2 U6 12 MODELS").sizes() == [880, 1120, 1000, 1000]


def test_nothing_leaves_the_capital_by_transfer():
    start = mustered().play("TRANSFER F1 RESERVE U2", "TRANSFER F1 NEW U2 0303")

    assert start.verdicts() == [("skipped", "post-no-reserve"), ("skipped", "post-later")]


def test_a_force_left_too_small_merges_and_free_lists_keep_one_unit():
    start = mustered(FREE).play("TRANSFER U2 U4 12 MODELS", "TRANSFER U2 U6 12 MODELS")

    assert start.sizes() == [1300, 1300, 1400]
    assert [len(force.troops) for force in start.realm.forces.values()] == [1, 1, 1]


def test_a_general_left_alone_joins_the_smallest_force():
    start = mustered(FREE).play("TRANSFER U8 U2 20 MODELS", "TRANSFER U8 U4 16 MODELS")

    assert start.sizes() == [1500, 1400, 1100]


@pytest.mark.rule("empires.setup.provisions")
def test_a_new_force_can_be_placed_and_takes_a_provision_from_the_others():
    start = mustered()
    start.realm.forces["F1"].provisions = 6
    before = sum(force.provisions for force in start.realm.forces.values())
    lines = "TRANSFER F1 NEW U2", "TRANSFER F2 NEW U6", "TRANSFER F6 F5 ALL", "DEPLOY F5 0303"

    new = start.play(*lines).realm.forces["F5"]

    assert (new.hex, new.points, new.provisions, new.general.level) == ("0303", 600, 1, 0)
    assert sum(force.provisions for force in start.realm.forces.values()) == before


@pytest.mark.rule("empires.grush.army", "empires.grush.siege-gear")
def test_only_gear_and_provisions_may_leave_the_lords_force():
    start = mustered(LORD).play("TRANSFER U2 U5 4 MODELS", "TRANSFER F1 F2 100 POINTS", "TRANSFER U3 U6 3 MODELS")

    assert start.verdicts() == [("skipped", "lords-force")] * 2 + [("done", "noted")]
    assert (start.sizes(), start.realm.forces["F2"].units["U6"].points) == ([2000, 1000, 1000, 1000], 150)


def test_the_receipt_refuses_what_the_deadline_would_and_shows_the_result():
    start = mustered(FREE)

    problems = start.problems("TRANSFER U2 U4 8 MODELS", "DEPLOY F1 0302", "DEPLOY F2 0707")

    assert problems[0] == ("error", "0707 is not in your realm.")
    assert "(0302): 800 points" in problems[1][1]
    assert start.sizes() == [1000] * 4


def test_hiding_provisions_in_a_stock_earns_no_free_ones():
    start = mustered()
    forces, barn = start.realm.forces.values(), start.state.lands["0303"]
    barn.settlement = "village"
    for force in forces:
        force.provisions = 1

    start.play("TRANSFER F1 STOCK 1 PROVISIONS 0303")

    assert start.verdicts() == [("done", "noted")]
    assert ([force.provisions for force in forces], barn.stock) == ([1] * 4, 0)


def test_no_force_is_posted_to_a_hex_just_given_away():
    start = mustered()
    for hex in start.state.world.board.neighbours("0302"):
        start.state.lands[hex].settlement = "village" if hex == "0303" else "barren"

    start.play("GIVE S2 0303")

    assert (start.state.lands["0303"].owner, {force.hex for force in start.realm.forces.values()}) == ("S2", {"0302"})
    assert not any(getattr(event, "to", "") == "0303" for event in start.events)


def test_pacts_and_gifts_get_one_verdict_each_at_both_set_up_deadlines():
    start = Start(ORDERS)

    for _deadline in "muster", "deployment":
        start.play("PACT S2 PEACE 6", "GIVE S2 1 CROWNS")

        assert start.verdicts() == [("done", "pact-offered"), ("skipped", "no-crowns")]
