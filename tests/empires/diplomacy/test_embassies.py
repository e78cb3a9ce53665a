import random

import pytest

from rules.empires.diplomacy import bot, embassies
from rules.empires.diplomacy.breach import break_alliance
from rules.empires.diplomacy.deadline import envoys, open_deadline
from rules.empires.lands import INDEPENDENT
from rules.kernel.events import Verdict
from tests.empires.diplomacy.pacts import sworn
from tests.empires.diplomacy.phases import run
from tests.empires.positions import HERE, NORTH, SOUTH, Position

EMBASSY, AUDIENCE = pytest.mark.rule("empires.diplomacy.embassy"), pytest.mark.rule("empires.diplomacy.audience")
UNMOVED = [(INDEPENDENT, "")] * 2


@pytest.fixture
def position():
    """An empire of two hexes, with Red to its north and Blue to its south."""
    position = Position(realms=3, stage="midwinter")
    position.land(NORTH, "village", INDEPENDENT)
    position.land(HERE, "fortress", INDEPENDENT)
    position.land("0404")
    position.land(SOUTH, owner="S2")
    for realm in position.state.realms.values():
        realm.crowns = 5
    return position


def empire(position):
    return [(position.state.lands[hex].owner, position.state.lands[hex].ally) for hex in (NORTH, HERE)]


@EMBASSY
@pytest.mark.parametrize(
    ("roll", "after"), [*((n, UNMOVED) for n in range(1, 5)), (5, [(INDEPENDENT, "S1")] * 2), (6, [("S1", "")] * 2)]
)
def test_an_embassy_costs_a_crown_and_sways_the_whole_empire(position, roll, after):
    run(position, envoys, f"EMBASSY {NORTH}", dice=[roll])
    assert (empire(position), position.state.realms["S1"].crowns) == (after, 4)


@EMBASSY
def test_the_empires_attitude_modifies_the_roll(position, monkeypatch):
    monkeypatch.setattr(embassies, "attitude", lambda state, realm, hex: 1)
    run(position, envoys, f"EMBASSY {NORTH}", dice=[4])
    assert empire(position) == [(INDEPENDENT, "S1")] * 2


@EMBASSY
def test_a_second_embassy_to_one_empire_is_skipped_free(position):
    run(position, envoys, f"EMBASSY {NORTH}", f"EMBASSY {HERE}", dice=[1])
    assert (position.verdicts()[0], position.state.realms["S1"].crowns) == (("skipped", "one-embassy"), 4)


@EMBASSY
def test_an_embassy_needs_a_known_neighbour_and_its_crowns(position):
    position.force("0603", "S3")
    position.land("0603", owner="")
    run(position, envoys, f"EMBASSY {NORTH} 6", blue=["EMBASSY 0202"], green=[f"EMBASSY {NORTH}"])
    reasons = [position.verdicts(seat)[0][1] for seat in position.state.realms]
    assert reasons == ["no-crowns", "not-independent", "no-common-border"]
    assert [realm.crowns for realm in position.state.realms.values()] == [5, 5, 5]


@EMBASSY
def test_an_attack_ends_the_alliance_with_the_whole_empire(position):
    run(position, envoys, f"EMBASSY {NORTH}", dice=[5])
    assert position.view().at(HERE).is_allied
    position.run(lambda dice: break_alliance(position.state, "S1", NORTH))
    assert (empire(position), position.view().at(HERE).is_allied) == (UNMOVED, False)


@AUDIENCE
@pytest.mark.parametrize(
    ("dice", "after"),
    [
        *(([n], UNMOVED) for n in range(1, 5)),
        ([5, 2, 3], [(INDEPENDENT, "S2")] * 2),
        ([6, 4, 3], [("S1", "")] * 2),
        ([6, 3, 3, 2], [("S2", "")] * 2),  # a tie goes by lot
    ],
)
def test_rival_embassies_share_one_audience_and_the_highest_die_wins_it(position, dice, after):
    run(position, envoys, f"EMBASSY {NORTH}", blue=[f"EMBASSY {HERE}"], dice=dice)
    assert empire(position) == after


@AUDIENCE
@pytest.mark.parametrize(("blue_die", "winner"), [(3, "S1"), (5, "S2")])
def test_each_extra_crown_adds_one_and_is_spent_win_or_lose(position, blue_die, winner):
    run(position, envoys, f"EMBASSY {NORTH} 3", blue=[f"EMBASSY {HERE}"], dice=[6, 2, blue_die])
    assert (position.state.lands[HERE].owner, position.state.realms["S1"].crowns) == (winner, 2)
    assert [throw.faces for throw in position.happened(Verdict, "S1")[0].rolls] == [(6,), (2,)]


def test_the_bot_keeps_back_its_tribute_then_sends_an_embassy(position):
    sworn(position.state, "S1", "S2", "peace", tribute=2)
    position.look()
    assert bot.orders(position.view(), random.Random(0), 2) == ([], 2)
    lines, cost = bot.orders(position.view(), random.Random(0), 5)
    assert (position.receipt(*lines).lines, cost) == ([f"EMBASSY {NORTH}"], 3)


@pytest.mark.parametrize(
    ("realms", "offer", "signs"),
    [(3, "PEACE 6", True), (2, "PEACE 6", False), (3, "PEACE 6 TRIBUTE -1", False), (2, "TRIBUTE 1 6", True)],
)
def test_the_bot_signs_what_costs_it_nothing_and_leaves_it_an_enemy(realms, offer, signs):
    position = Position(realms=realms)
    run(position, open_deadline, blue=[f"PACT S1 {offer}"])
    assert ("SIGN P1" in bot.orders(position.view(), random.Random(0), 0)[0]) == signs
