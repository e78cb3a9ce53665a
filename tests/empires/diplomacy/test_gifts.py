import pytest

from rules.empires.diplomacy.deadline import open_deadline
from rules.empires.lands import Siege
from rules.empires.pieces import Prisoner, Unit
from tests.empires.diplomacy.phases import run
from tests.empires.positions import HERE, NORTH, Position

pytestmark = pytest.mark.rule("empires.pact.gifts")


@pytest.fixture
def position():
    position = Position(realms=3)
    position.state.realms["S2"].crowns = 5
    for id in "U8", "U9":
        hero = Unit(id=id, category="character", points=150, level=2, name=f"Hero {id}")
        position.state.realms["S1"].prisoners[id] = Prisoner(unit=hero, realm="S2")
    return position


@pytest.mark.parametrize(("count", "after"), [(5, [5, 0, 0]), (6, [0, 5, 0])])
def test_crowns_are_given_whole_or_not_at_all(position, count, after):
    run(position, open_deadline, blue=[f"GIVE S1 {count} CROWNS"])
    assert [realm.crowns for realm in position.state.realms.values()] == after


def test_a_ransomed_prisoner_goes_home_to_his_capital(position):
    home = position.force("0808", "S2")
    run(position, open_deadline, "GIVE S2 U9 FOR 3", blue=["GIVE S1 3 CROWNS"])
    assert "Hero U9" in [unit.name for unit in home.characters]
    assert (list(position.state.realms["S1"].prisoners), position.state.realms["S1"].crowns) == (["U8"], 3)


@pytest.mark.parametrize("payment", [[], ["GIVE S1 2 CROWNS"], ["GIVE S3 3 CROWNS"]])
def test_a_prisoner_stays_unless_his_whole_ransom_is_given(position, payment):
    run(position, open_deadline, "GIVE S2 U9 FOR 3", blue=payment)
    assert position.verdicts() == [("skipped", "ransom-unpaid")]
    assert "U9" in position.state.realms["S1"].prisoners


def test_the_same_crowns_cannot_pay_two_ransoms(position):
    run(position, open_deadline, "GIVE S2 U8 FOR 3", "GIVE S2 U9 FOR 3", blue=["GIVE S1 5 CROWNS"])
    assert position.verdicts() == [("done", "given"), ("skipped", "ransom-unpaid")]


def test_a_prisoner_goes_to_no_other_realm_than_his_own(position):
    assert (
        position.receipt("GIVE Green Hero U9").problems[0].cause == "U9 served Blue, and can be handed to nobody else."
    )


@pytest.mark.parametrize(("hex", "after"), [(HERE, (1, 3)), (NORTH, (3, 1))])
def test_provisions_pass_only_within_one_hex(position, hex, after):
    position.pact("passage")
    giver, receiver = position.force(HERE), position.force(hex, "S2", provisions=1)
    run(position, open_deadline, "GIVE S2 2 PROVISIONS F1")
    assert (giver.provisions, receiver.provisions) == after


def test_a_hex_is_ceded_with_its_stock(position):
    land = position.land(HERE, "village", stock=2)
    run(position, open_deadline, f"GIVE S2 {HERE}")
    assert (land.owner, land.stock) == ("S2", 2)
    assert "Red ceded Tonafaf (0505) to you." in str(position.report("S2"))


def test_a_capital_a_besieged_or_occupied_hex_and_anothers_hex_cannot_be_given(position):
    position.force(HERE)
    position.land(NORTH, "fortress")
    position.state.sieges[NORTH] = Siege(besieger="S3", since=1)
    run(position, open_deadline, *(f"GIVE S2 {hex}" for hex in ("0202", NORTH, HERE, "0208")))
    reasons = ["gift-of-capital", "gift-besieged", "gift-occupied", "not-yours-to-give"]
    assert position.verdicts() == [("skipped", reason) for reason in reasons]


def test_provisions_cannot_be_given_through_a_blockade(position):
    position.land(HERE, "city", "S2")
    garrison, giver = position.force(HERE, "S2", provisions=0, inside=True), position.force(HERE)
    position.force(HERE, "S3")
    position.state.sieges[HERE] = Siege(besieger="S3", since=1)
    position.pact("passage")
    position.pact("passage", b="S3")

    run(position, open_deadline, "GIVE S2 2 PROVISIONS F1")

    assert (position.verdicts(), garrison.provisions, giver.provisions) == ([("skipped", "walls-between")], 0, 3)
