"""Sieges with allies on either side of the walls, and pacts signed while they last."""

import pytest

from rules.empires.events.armies import ForceFed
from rules.kernel.report import Items
from tests.empires.positions import HERE, NORTH, QUIET
from tests.empires.war.fronts import APPROACH, UNHARMED, battle, besieged, by, front


def with_a_guest(*pacts):
    """S1 shuts up S2's 600 points in a fortress, where S2's ally S3 has 300."""
    position, _besieger, _garrison = front("fortress", theirs=600, realms=3)
    for pact in ("alliance", "S2", "S3"), *pacts:
        position.pact(*pact)
    guest = position.force(NORTH, "S3", points=300, provisions=4)
    position.play("MOVE F1 N", dice=APPROACH)
    return position, guest


@pytest.mark.rule("empires.siege.walls", "empires.move.support")
def test_an_ally_of_both_sides_is_not_shut_in():
    position, guest = with_a_guest(("alliance", "S1", "S3"))

    assert (NORTH in position.state.sieges, guest.inside) == (True, False)


@pytest.mark.rule("empires.siege.walls", "empires.pact.terms")
def test_a_guest_that_makes_peace_with_the_besieger_is_not_stormed():
    position, guest = with_a_guest()
    position.pact("peace", "S1", "S3")

    position.play("ASSAULT F1", dice=[*by(65), *UNHARMED, 6])

    assert (battle(position).sides[1].points, guest.inside, guest.points) == (600, False, 300)


@pytest.mark.rule("empires.siege.blockade")
def test_a_guest_behind_the_walls_knows_of_the_siege_and_eats_from_the_stock():
    position, guest = with_a_guest()
    position.state.lands[NORTH].stock = 3

    position.play()

    assert (position.state.lands[NORTH].stock, guest.provisions) == (1, 3)
    assert (position.view("S3").sieges[NORTH].besieger, position.view("S1").stocks) == ("S1", {})


@pytest.mark.rule("empires.siege.blockade", "empires.pact.terms")
def test_peace_lifts_a_siege_before_the_month_s_meal():
    position, _besieger, _garrison = besieged(provisions=0)
    position.pact("peace")

    position.play()

    assert [fed.source for fed in position.happened(ForceFed, "S2")] == ["requisition"]


@pytest.mark.rule("empires.siege.blockade", "empires.move.terrain")
def test_the_pass_is_open_as_soon_as_the_besiegers_have_left():
    position, _besieger, _garrison = besieged(tiles={NORTH: "mountain"})
    position.force("0503", "S2", points=500)

    position.play("MOVE F1 S", blue=["MOVE F2 S"], dice=[*QUIET, *APPROACH])

    assert position.verdicts("S2") == [("done", "arrived")]


@pytest.mark.rule("empires.siege.blockade", "empires.siege.famine")
def test_an_ally_carries_on_a_siege_with_its_months_and_its_hardship():
    position, besieger, garrison = besieged(realms=3)
    position.pact("alliance", "S1", "S3")
    position.force(NORTH, "S3")
    position.state.sieges[NORTH].hardship = 2

    position.play("MOVE F1 S", dice=QUIET)

    siege = position.state.sieges[NORTH]
    assert (siege.besieger, siege.months, siege.hardship, garrison.inside, besieger.hex) == ("S3", 1, 2, True, HERE)


@pytest.mark.rule("empires.move.support", "empires.battle.window")
def test_a_battle_sheet_lists_the_troops_of_the_enemy_s_ally():
    position, _attacker, _defender = front(realms=3, battle_mode="tabletop")
    position.pact("alliance", "S2", "S3")
    position.force(NORTH, "S3", units=[{"category": "rare", "points": 300, "models": 3, "name": "Trolls"}])

    position.play("MOVE F1 N", dice=[*APPROACH, 1])

    blocks = [block for section in position.report().sections for block in section.blocks]
    items = [item for block in blocks if isinstance(block, Items) for item in block.items]
    assert "Trolls" in " ".join(next(item for item in items if item.title.startswith("Defender")).details)
