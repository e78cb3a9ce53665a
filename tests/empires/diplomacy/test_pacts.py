import pytest
from msgspec.structs import replace

from rules.empires.diplomacy.breach import break_peace
from rules.empires.diplomacy.deadline import close_deadline, envoys, open_deadline
from rules.empires.diplomacy.events import PactProclaimed, ProofPublished, PublicPactEnded
from rules.empires.lands import INDEPENDENT, Siege
from rules.kernel.events import told
from rules.kernel.seats import PUBLIC
from tests.empires.diplomacy.pacts import sworn
from tests.empires.diplomacy.phases import run
from tests.empires.positions import HERE, NORTH, Position

TERMS, BREACH = pytest.mark.rule("empires.pact.terms"), pytest.mark.rule("empires.pact.breach")


def deadline(position, *orders, **more):
    def whole(state, sheets, dice):
        yield from open_deadline(state, sheets, dice)
        yield from close_deadline(state, dice)

    run(position, whole, *orders, **more)
    now = position.state.now
    position.state.now = replace(now, deadline=now.deadline + 1)


def stance(position):
    both = {
        position.state.treaties.stance("S1", "S2"),
        position.view("S1").stance("S2"),
        position.view("S2").stance("S1"),
    }
    assert len(both) == 1
    return both.pop()


@TERMS
@pytest.mark.parametrize("terms", ["peace", "passage", "alliance"])
def test_a_pact_binds_from_its_signature_for_its_number_of_deadlines(terms):
    position = Position()
    deadline(position, f"PACT S2 {terms.upper()} 3")
    stances = [stance(position)]
    for orders in ["SIGN P1"], [], []:
        deadline(position, blue=orders)
        stances.append(stance(position))
    assert stances == ["war", terms, terms, "war"]


@TERMS
@pytest.mark.parametrize(("wait", "outcome"), [(0, "done"), (1, "done"), (2, "skipped")])
def test_an_offer_lapses_after_two_deadlines(wait, outcome):
    position = Position()
    deadline(position, "PACT S2 PEACE 3")
    for _deadline in range(wait):
        deadline(position)
    deadline(position, blue=["SIGN P1"])
    assert position.verdicts("S2")[0][0] == outcome


@TERMS
def test_nobody_signs_their_own_offer_or_treats_with_themselves():
    position = Position()
    deadline(position, "PACT S2 PEACE 3")
    deadline(position, "SIGN P1", "PACT S1 PEACE 3", "PACT S2 TRIBUTE 0 3")
    assert [reason for _outcome, reason in position.verdicts()] == ["own-offer", "not-another-realm", "empty-pact"]


@TERMS
def test_the_strongest_pact_sets_the_stance_and_nobody_else_is_bound():
    position = Position(realms=3)
    position.pact("peace")
    position.pact("alliance")
    treaties = position.state.treaties
    assert (treaties.label("S1", "S2"), treaties.allies("S2")) == ("P2", ["S1"])
    assert [treaties.stance("S1", other) for other in ("S3", "", INDEPENDENT)] == ["war"] * 3


@TERMS
@pytest.mark.rule("empires.fog.never")
def test_a_secret_pact_shows_in_no_other_realms_ids_view_or_news():
    position = Position(realms=3)
    deadline(position, "PACT S2 PEACE 9")
    deadline(position, blue=["SIGN P1"])
    assert told(position.events, "S3") == []
    assert position.view("S3").treaties.stance("S1", "S2") == "war"
    deadline(position, "PACT S3 PEACE 9")
    assert [list(position.view(seat).treaties.offers[seat]) for seat in ("S1", "S3")] == [["P2"], ["P1"]]


@TERMS
def test_a_public_pact_is_in_the_gazette_when_signed_and_when_it_ends():
    position = Position(realms=3)
    deadline(position, "PACT S2 PEACE 2 PUBLIC")
    assert told(position.events, "S3") == []
    deadline(position, blue=["SIGN P1"])
    assert position.happened(PactProclaimed, PUBLIC)
    assert "Red and Blue have signed a pact" in str(position.report("S3").gazette)
    deadline(position)
    assert position.happened(PublicPactEnded, PUBLIC)
    assert position.view("S3").treaties.proclaimed == []


@TERMS
def test_guests_go_to_their_nearest_hex_when_passage_lapses():
    position = Position()
    sworn(position.state, "S1", "S2", "passage", until=2)
    position.land(HERE, owner="S2")
    position.land("0503")
    guest = position.force(HERE)
    deadline(position)
    assert guest.hex == HERE
    deadline(position)
    assert (guest.hex, position.state.lands[HERE].owner) == ("0503", "S2")


@TERMS
def test_guest_ships_put_to_sea_when_passage_lapses():
    position = Position({NORTH: "sea"})
    sworn(position.state, "S1", "S2", "passage", until=1)
    position.land(HERE, "city", "S2")
    fleet = position.fleet(HERE)
    deadline(position)
    assert fleet.hex == NORTH


@TERMS
def test_a_besieger_stays_until_peace_is_signed():
    position = Position()
    position.land(HERE, "fortress", "S2")
    position.force(HERE, "S2", inside=True)
    besieger = position.force(HERE)
    position.state.sieges[HERE] = Siege(besieger="S1", since=1)
    deadline(position, "PACT S2 PEACE 3")
    assert besieger.hex == HERE
    deadline(position, blue=["SIGN P1"])
    assert (besieger.hex, position.state.sieges) == ("0202", {})


def tributary(tribute, red=5, blue=5):
    position = Position(realms=3, stage="midwinter")
    sworn(position.state, "S1", "S2", "peace", tribute=tribute)
    position.state.realms["S1"].crowns, position.state.realms["S2"].crowns = red, blue
    return position


def purses(position):
    return [realm.crowns for realm in position.state.realms.values()]


@TERMS
@pytest.mark.parametrize(("tribute", "after"), [(2, [3, 7, 0]), (-2, [7, 3, 0])])
def test_tribute_is_paid_unasked_by_the_proposer_or_to_it(tribute, after):
    position = tributary(tribute)
    run(position, envoys)
    assert (purses(position), stance(position)) == (after, "peace")


@TERMS
def test_a_renewal_replaces_the_old_pact_so_tribute_is_paid_once():
    position = tributary(2)
    deadline(position, blue=["PACT S1 PEACE 200 TRIBUTE -2"])
    assert "You pay 2 crowns each midwinter." in position.receipt("SIGN P2").problems[0].cause
    deadline(position, "SIGN P2")
    run(position, envoys)
    assert (purses(position), list(position.state.treaties.bonds["S1"])) == ([3, 7, 0], ["P2"])


@TERMS
def test_one_tribute_can_pay_for_another_whatever_the_initiative():
    position = tributary(2, red=0, blue=0)
    sworn(position.state, "S3", "S1", "war", tribute=3)
    position.state.realms["S3"].crowns = 3
    run(position, envoys)
    assert purses(position) == [1, 2, 0]


@BREACH
@pytest.mark.parametrize(("orders", "purse"), [(["WITHHOLD P1"], 5), ([], 1)])
def test_unpaid_tribute_ends_the_pact_and_gives_proof(orders, purse):
    position = tributary(2, red=purse)
    run(position, envoys, *orders)
    assert (purses(position), stance(position)) == ([purse, 5, 0], "war")
    assert position.view("S2").treaties.proofs["S2"]["P1"].how == "tribute"


@BREACH
def test_only_the_payer_can_withhold():
    position = tributary(2)
    run(position, envoys, blue=["WITHHOLD P1"])
    assert (position.verdicts("S2"), purses(position)) == ([("skipped", "no-tribute")], [3, 7, 0])


@BREACH
def test_a_breach_ends_every_pact_and_offer_between_the_two_and_no_other():
    position = Position(realms=3)
    position.pact("peace")
    sworn(position.state, "S2", "S1", "war", tribute=1)
    position.pact("peace", "S1", "S3")
    deadline(position, blue=["PACT S1 ALLIANCE 5"])
    position.run(lambda dice: break_peace(position.state, "S1", "S2", "march", HERE))
    treaties = position.state.treaties
    assert (list(treaties.bonds["S1"]), treaties.bonds["S2"], treaties.offers["S1"]) == (["P3"], {}, {})
    assert (list(treaties.proofs), list(treaties.proofs["S2"])) == (["S2"], ["P1", "P2"])
    assert told(position.events, "S3") == []


@BREACH
def test_the_victim_alone_can_publish_the_proof_and_only_once():
    position = tributary(0)
    position.run(lambda dice: break_peace(position.state, "S1", "S2", "spell", HERE))
    assert "EXPOSE P1" in str(position.report("S2"))
    run(position, envoys, "EXPOSE P1", blue=["EXPOSE P1"])
    assert position.verdicts() == [("skipped", "no-proof")]
    assert [event.proof.breaker for event in position.happened(ProofPublished, "S3")] == ["S1"]
    assert "Red broke it in year 1, by casting a spell on 0505." in str(position.report("S3").gazette)
    run(position, envoys, blue=["EXPOSE P1"])
    assert position.verdicts("S2") == [("skipped", "no-proof")]


def test_a_pact_ends_with_one_of_its_realms():
    position = Position(realms=3)
    position.pact("alliance")
    position.state.banners["S2"].is_out = True
    deadline(position)
    assert position.state.treaties.allies("S1") == []


def test_an_offer_is_read_in_french_and_comes_with_its_line_to_sign():
    position = Position()
    receipt = position.receipt("pacte Blue paix 6 tribut -2 public")
    assert receipt.lines == ["PACT S2 PEACE 6 PUBLIC TRIBUTE -2"]
    assert "Blue pays 2 crowns each midwinter." in receipt.problems[0].cause
    deadline(position, *receipt.lines)
    assert "suggestion='SIGN P1'" in str(position.report("S2"))


def test_a_pact_about_to_lapse_comes_with_the_line_that_renews_it_from_either_side():
    position = Position()
    sworn(position.state, "S1", "S2", "peace", until=2, tribute=3)
    assert "PACT Blue PEACE 2 SECRET TRIBUTE 3" in str(position.report("S1"))
    assert "PACT Red PEACE 2 SECRET TRIBUTE -3" in str(position.report("S2"))


def test_the_receipt_counts_tribute_before_anything_is_spent():
    causes = [problem.cause for problem in tributary(2).receipt("GIVE Green 1 CROWN").problems]
    assert causes[0].endswith("which leaves 4.")
    assert causes[1] == "Tribute is due under pact P1, which breaks if it is unpaid. It costs 2 crowns, which leaves 2."


@TERMS
@pytest.mark.parametrize(("seat", "is_told"), [("S1", True), ("S2", False)])
def test_the_receipt_tells_of_tribute_that_is_due_to_come_in(seat, is_told):
    position = Position(stage="midwinter")
    sworn(position.state, "S2", "S1", "peace", tribute=3)

    causes = [problem.cause for problem in position.receipt("BUY 2", seat=seat).problems]

    assert any("Pact P1 owes you 3" in cause for cause in causes) == is_told
