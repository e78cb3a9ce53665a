import pytest

from rules.empires.lands import Siege
from tests.empires.economy.winters import CAPITAL, GENERAL, core, play, reserve, winter
from tests.empires.positions import HERE

pytestmark = pytest.mark.rule("empires.winter.deployment")
NEAR, FAR = "0203", "0204"


def spring(**options):
    position, realm = winter("spring", **options)
    position.land(NEAR)
    position.land(FAR, "village")
    return position, realm


def test_forces_deploy_to_any_settlement_joined_to_the_capital():
    position, _realm = spring()
    first, second = position.force(CAPITAL), position.force(CAPITAL)

    assert play(position, f"DEPLOY F1 {FAR}", f"DEPLOY F2 {NEAR}") == ["noted", "site-unsettled"]
    assert (first.hex, second.hex) == (FAR, CAPITAL)


def test_each_force_sent_overseas_needs_a_ship_deployed_beside_it():
    position, _realm = spring(tiles={"0201": "sea", "0506": "sea", "0909": "sea"})
    position.land(HERE, "village")
    forces = [position.force(CAPITAL) for _force in range(2)]
    position.fleet(CAPITAL), position.fleet(CAPITAL)

    reasons = play(position, f"DEPLOY F1 {HERE}", f"DEPLOY F2 {HERE}", "DEPLOY V1 0506", "DEPLOY V2 0909")

    assert reasons == ["noted", "no-berth", "noted", "no-ferry"]
    assert [force.hex for force in forces] == [HERE, CAPITAL]


def test_transfers_ignore_distance():
    position, _realm = spring()
    position.force(CAPITAL, points=600, provisions=2)
    far = position.force(FAR, points=600, provisions=1)

    play(position, "TRANSFER F1 F2 1 PROVISIONS", "TRANSFER F1 F2 ALL")

    assert (far.points, far.provisions) == (1200, 3)


def test_orders_deal_out_the_reserve():
    position, realm = spring()
    force = position.force(FAR, provisions=0)
    reserve(realm, core(20), core(60))
    realm.provisions = 6

    play(
        position,
        "TRANSFER RESERVE F1 U3",
        f"TRANSFER RESERVE NEW U4 {FAR}",
        "TRANSFER RESERVE NEW 1 PROVISIONS",
        "TRANSFER RESERVE F1 3 PROVISIONS",
        f"TRANSFER RESERVE STOCK 2 PROVISIONS {FAR}",
    )

    new = realm.forces["F2"]
    assert (force.points, force.provisions, new.hex, new.points, new.provisions) == (1200, 3, FAR, 600, 1)
    assert (position.state.lands[FAR].stock, realm.recruits, realm.provisions) == (2, {}, 0)


def test_two_full_forces_swap_units_through_the_reserve():
    position, _realm = spring()
    first, second = (position.force(hex, units=[GENERAL, core(70), core(70)]) for hex in (CAPITAL, FAR))

    play(position, "TRANSFER F1 RESERVE U3", "TRANSFER F2 F1 U6", "TRANSFER RESERVE F2 U3")

    assert (list(first.units), list(second.units)) == (["U1", "U2", "U6"], ["U4", "U5", "U3"])


def test_by_default_recruits_fill_the_capitals_forces_then_form_new_ones():
    position, realm = spring()
    position.force(CAPITAL), position.force(FAR)
    reserve(realm, core(40), core(30), core(30), GENERAL)

    play(position)

    assert [(force.hex, force.points) for force in realm.forces.values()] == [
        (CAPITAL, 1400),
        (FAR, 1000),
        (CAPITAL, 700),
    ]
    assert realm.forces["F3"].general.level == 1


def test_by_default_a_budget_is_split_to_fill_the_capitals_forces():
    position, realm = spring(lists="free")
    position.force(CAPITAL, units=[GENERAL, core(44, 25)])
    reserve(realm, core(40, 25))

    play(position)

    assert [(force.points, len(force.troops)) for force in realm.forces.values()] == [(1500, 1), (700, 1)]


@pytest.mark.parametrize(("bought", "carried", "stock"), [(5, [3, 2, 5], 0), (15, [6, 6, 6], 2), (30, [6, 6, 6], 6)])
def test_by_default_provisions_go_to_those_with_fewest_then_to_the_capital(bought, carried, stock):
    position, realm = spring()
    forces = [position.force(CAPITAL, provisions=count) for count in (0, 0, 5)]
    realm.provisions = bought

    play(position)

    assert [force.provisions for force in forces] == carried
    assert (position.state.lands[CAPITAL].stock, realm.provisions) == (stock, 0)


def test_besiegers_stay_as_they_are_but_are_sent_provisions():
    position, realm = spring()
    position.land(HERE, "city", "S2")
    besieger = position.force(provisions=0)
    position.state.sieges[HERE] = Siege(besieger="S1", since=1)
    reserve(realm, core(20))
    realm.provisions = 4  # shared with the force that the recruits form

    reasons = play(position, f"DEPLOY F1 {FAR}", "TRANSFER RESERVE F1 U3", "TRANSFER RESERVE F1 1 PROVISIONS")

    assert (reasons, besieger.hex, besieger.points, besieger.provisions) == (
        ["in-siege", "in-siege", "noted"],
        HERE,
        1000,
        2,
    )


def test_no_provision_reaches_a_besieged_garrison():
    position, realm = spring()
    position.land(HERE, "city")
    garrison = position.force(provisions=0, inside=True)
    position.state.sieges[HERE] = Siege(besieger="S2", since=1)
    realm.provisions = 2

    assert (play(position, "TRANSFER RESERVE F1 1 PROVISIONS"), garrison.provisions) == (["in-siege"], 0)


@pytest.mark.parametrize(
    ("lines", "reasons"),
    [
        (["TRANSFER F1 F2 U1"], ["captain-stays"]),
        (["TRANSFER F1 RESERVE ALL", "TRANSFER RESERVE F2 ALL"], ["noted"] * 2),
    ],
)
def test_free_captains_cannot_be_gathered_in_another_force(lines, reasons):
    position, _realm = spring()
    position.force(CAPITAL, units=[{"category": "character", "points": 0}, core(50)])
    other = position.force(CAPITAL)

    assert (play(position, *lines), len(other.characters)) == (reasons, 1)


@pytest.mark.rule("empires.espionage.assassin-capital")
def test_a_force_that_is_held_back_cannot_slip_away_under_a_new_banner():
    position, realm = winter("month")
    position.force(CAPITAL, holds={2: 4})

    position.play("TRANSFER F1 NEW ALL")

    assert {id: force.holds for id, force in realm.forces.items()} == {"F2": {2: 4}}


def test_recruits_wait_while_the_realm_has_no_settlement():
    position, realm = winter("spring")
    position.land(CAPITAL, "city", "S2")
    reserve(realm, core(60))

    assert play(position, "TRANSFER RESERVE NEW U1") == ["no-depot"]
    assert list(realm.recruits) == ["U1"]
