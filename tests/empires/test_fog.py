import msgspec
import pytest

from rules.kernel.events import Rolled, told
from rules.kernel.seats import PUBLIC, REFEREE
from tests.empires.positions import HERE, NORTH, QUIET, Position


@pytest.mark.rule("empires.fog.seen")
def test_a_realm_sees_in_and_beside_its_hexes_forces_and_fleets():
    position = Position({"0901": "sea"})
    position.land(HERE, owner="", razed=True)
    position.force()
    position.fleet("0901")

    position.look()

    board = position.state.world.board
    posts = ["0202", HERE, "0901"]
    assert set(position.view().knowledge.in_sight) == {
        *posts,
        *(hex for post in posts for hex in board.neighbours(post)),
    }


@pytest.mark.rule("empires.fog.seen")
def test_a_sighting_gives_the_owner_the_settlement_and_a_count_of_banners():
    position = Position()
    position.force()
    position.land(NORTH, "fortress", "S2")
    position.force(NORTH, "S2")
    position.force(NORTH, "S2")

    position.look()

    seen = position.view().at(NORTH)
    assert (seen.owner, seen.settlement, seen.banners) == ("S2", "fortress", {"S2": 2})


@pytest.mark.rule("empires.fog.seen")
def test_a_fact_keeps_the_turn_it_was_seen_and_never_updates_unseen():
    position = Position()
    position.land(HERE, owner="", razed=True)
    position.force()
    position.force(NORTH, "S2")

    position.play("MOVE F1 S", dice=QUIET)
    position.play(blue=["MOVE F1 N"], dice=QUIET)

    view = position.view()
    assert (view.fog(NORTH), view.knowledge.seen_on[NORTH], view.at(NORTH).banners) == ("remembered", 1, {"S2": 1})
    assert view.fog("0503") == "unknown"


@pytest.mark.rule("empires.fog.public")
def test_the_public_knows_terrain_capitals_initiative_and_yearly_scores():
    position = Position({NORTH: "mountain"}, months=1)
    position.land(HERE, "city", "S2")

    position.play()

    view = position.view(PUBLIC)
    assert (view.world.tiles[NORTH].terrain, view.banners["S2"].capital) == ("mountain", "0808")
    assert view.initiative == ("S1", "S2")
    assert [(score.realm, score.points) for score in view.scores] == [("S2", 6), ("S1", 4)]
    assert not view.realms
    assert view.fog(HERE) == "unknown"
    assert position.view(REFEREE).at(HERE).settlement == "city"


@pytest.mark.rule("empires.fog.never")
def test_a_neighbours_orders_policies_ids_provisions_and_dice_are_never_told():
    position = Position()
    position.land(HERE, "village")
    position.force(NORTH, "S2", name="Secret")

    events = position.play(blue=["POLICY F1 STAND 173", "SCOUT F1 N"], dice=QUIET)

    known = msgspec.json.encode([position.view(), told(events, "S1")]).decode()
    assert position.view().at(NORTH).banners == {"S2": 1}
    assert not [
        secret
        for secret in ("Secret", "173", "F1", "U1", '"provisions":3', '"provisions":2', "SCOUT", "rolls")
        if secret in known
    ]
    assert not any(isinstance(event, Rolled) for event in told(events, "S2"))


@pytest.mark.rule("empires.fog.never")
def test_an_order_into_the_fog_gets_the_same_receipt_whatever_lies_there():
    receipts = []
    for owner, settlement in ("", None), ("independent", "city"):
        position = Position()
        position.force()
        position.land("0502", settlement, owner)
        receipts.append(position.receipt("MOVE F1 0501").problems)

    assert receipts[0] == receipts[1] != []
