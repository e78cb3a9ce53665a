import random

import msgspec
import pytest

from rules.kernel.events import Verdict, encode, told
from rules.kernel.seats import PUBLIC, REFEREE
from rules.tactics import TACTICS
from rules.tactics.events.sightings import CaptureSeen, ContactLost, ContactMoved, OwnerSeen, ShotSeen, Sighting
from rules.tactics.state import Contact
from tests.tactics.positions import BLUE, GREEN, RED, hits, position

ROW = ", ".join(f"APC {column}1" for column in "BCDEFGH")


def seen(game, viewer=RED):
    return " ".join(game.contacts(viewer).values())


@pytest.mark.rule("tactics.fog.vision")
@pytest.mark.parametrize(
    ("rows", "type", "steps"),
    [(".", "INFANTRY", 3), ("m", "INFANTRY", 4), (".", "BAZOOKA", 2), ("m", "BAZOOKA", 5), ("m", "COPTER", 3)],
)
def test_a_unit_sees_as_far_as_its_vision(rows, type, steps):
    assert len(position(rows, f"{type} A1", ROW).contacts()) == steps


@pytest.mark.rule("tactics.fog.vision", "tactics.map.grid")
def test_vision_counts_orthogonal_steps_and_nothing_blocks_it():
    assert seen(position(".mf mm", "TANK A1", "APC D1, APC C2, APC C3")) == "D1 C2"


@pytest.mark.rule("tactics.fog.vision")
def test_a_building_shows_its_owner_its_own_cell():
    assert seen(position(".C", "", ROW, owners=["B1"])) == "B1"


@pytest.mark.rule("tactics.fog.vision")
def test_sight_is_taken_after_each_order_and_never_along_a_route():
    game = position("", "HEAVY A1, ARTILLERY F5", "APC C2, APC F2")

    assert game.turn("MOVE U1 F1; FIRE U2 F2") == ["moved", "fired"]
    assert game.side().contacts_made == 1


@pytest.mark.rule("tactics.fog.cover")
def test_forest_and_reef_are_seen_into_only_from_next_door_but_hide_no_aircraft():
    game = position(".ffr f ~", "RECON A1", "TANK B1, TANK C1, LANDER D1, LANDER A3")

    assert seen(game) == "B1 A3"
    assert {"B1", "C1", "D1", "E1"} & set(game.view(RED).in_sight) == {"B1", "E1"}
    assert seen(position("..fr", "RECON A1", "COPTER C1, FIGHTER D1")) == "C1 D1"


@pytest.mark.rule("tactics.fog.view")
def test_a_visible_enemy_shows_its_side_type_and_cell_and_no_more():
    game = position("", "TANK A1", "APC C1 4, INFANTRY E1, TANK J9", fuel=True)
    game.turn()
    game.turn("LOAD U2 U1")
    view = game.view(RED)

    assert view.contacts == {"X1": Contact(label="X1", side=BLUE, type="APC", cell="C1")}
    assert (view.sides[BLUE].funds, view.sides[BLUE].meter, view.funds, view.state) == (None, None, 5, None)
    assert game.view(PUBLIC).contacts == {}
    assert seen(game, REFEREE) == "A1 C1 J9"


@pytest.mark.rule("tactics.fog.view", "tactics.fog.labels")
def test_a_lost_contact_keeps_its_last_cell_and_round_and_comes_back_under_a_new_label():
    game = position("", "TANK A1", "TANK C1")
    game.round()
    game.turn()

    game.round("MOVE U1 D1")
    assert game.contacts() == {"X1": "D1"}
    game.round("MOVE U1 H1")
    assert [(label, lost.cell, lost.lost_in) for label, lost in game.view(RED).lost.items()] == [("X1", "D1", 3)]
    game.round("MOVE U1 D1")
    assert game.contacts() == {"X2": "D1"}


@pytest.mark.rule("tactics.fog.view")
def test_another_sides_building_shows_its_last_seen_owner_and_never_its_progress():
    game = position("C.......C", "TANK B1", "INFANTRY A1, INFANTRY I1")
    game.turn()

    game.round("CAPTURE U1; CAPTURE U2")
    assert [building.points for viewer in (RED, BLUE) for building in game.view(viewer).buildings.values()] == [
        *(20, 20),
        *(10, 10),
    ]
    game.turn()
    assert [building.owner for building in game.view(RED).buildings.values()] == [BLUE, ""]
    assert [building.owner for building in game.view(PUBLIC).buildings.values()] == ["", ""]
    game.turn("MOVE U1 G1")
    assert game.view(RED).buildings["I1"].owner == BLUE


@pytest.mark.rule("tactics.fog.view", "tactics.fog.events")
def test_a_side_follows_the_capture_of_its_own_building():
    game = position("C", "INFANTRY A1", "", "TANK B1", owners=["", "A1"])

    game.round("CAPTURE U1")
    assert [(event.viewer, event.points) for event in game.of(CaptureSeen)] == [(BLUE, 10)]
    game.turn()
    assert [(event.owner, event.was) for event in game.of(OwnerSeen, BLUE)] == [(RED, BLUE)]
    assert game.contacts(BLUE) == {}


@pytest.mark.rule("tactics.fog.events")
def test_both_parties_learn_hits_and_deaths_with_cargo_and_never_dice():
    game = position("", "APC A1 3, INFANTRY A2, TANK J9", "TANK B1", "TANK C1", "TANK J1")
    game.turn("LOAD U2 U1")
    game.turn("FIRE U1 A1", hits(12, of=17))

    for party in RED, BLUE:
        (shot,) = game.of(ShotSeen, party)
        assert (shot.hits, shot.destroys, shot.cargo) == (3, True, ("INFANTRY",))
        assert not any(event.rolls for event in told(game.events, party))
    (shot,) = game.of(ShotSeen, GREEN)
    assert (shot.attacker.label, shot.target.label, shot.destroys) == ("X2", "X1", True)
    assert (shot.hits, shot.cargo, shot.number) == (None, (), None)
    assert [lost.is_destroyed for lost in game.of(ContactLost, GREEN)] == [True]
    assert game.of(Sighting, "S4") == []


@pytest.mark.rule("tactics.fog.events")
def test_an_unseen_attacker_stays_unnamed_and_unplaced():
    def what_blue_is_told(*armies, order):
        game = position("", *armies)
        game.turn(order, hits(4, of=10))
        return list(map(encode, told(game.events, BLUE)))

    from_the_west = what_blue_is_told("ARTILLERY B5, RECON E1", "APC E5", order="FIRE U1 X1")

    assert from_the_west == what_blue_is_told("RECON E9, APC A1, ROCKETS J5", "APC E5", order="FIRE U3 X1")
    assert '"hits":4' in from_the_west[0]


@pytest.mark.rule("tactics.fog.events")
def test_what_happens_out_of_sight_leaves_no_trace():
    def what_blue_knows(orders):
        game = position("WC", "INFANTRY B1, APC C1, TANK A3", "TANK J9", "APC A4 1, APC J1", owners=["A1"])
        game.turn(orders)
        return told(game.events, BLUE), game.view(BLUE)

    assert what_blue_knows("BUY RECON A1; CAPTURE U1; MOVE U2 E1; FIRE U3 A4") == what_blue_knows("")


@pytest.mark.rule("tactics.fog.events")
def test_without_fog_everything_is_public():
    game = position("..f", "TANK A1", "APC C1 4, TANK J9", "TANK J1", fog=False)
    game.turn("MOVE U1 B1; FIRE U1 X1", hits(1, of=16))

    assert [(moved.origin, moved.contact.cell) for moved in game.of(ContactMoved, GREEN)] == [("A1", "B1")]
    assert [(shot.hits, len(shot.rolls[0].faces)) for shot in game.of(ShotSeen, GREEN)] == [(1, 16)]
    for viewer in GREEN, PUBLIC:
        assert [(seen.hp, seen.ammo) for seen in game.view(viewer).contacts.values()][:2] == [(10, 7), (3, 0)]
        assert game.view(viewer).sides[RED].funds == 5


@pytest.mark.rule("tactics.fog.events", "tactics.sub.hidden")
def test_without_fog_the_dice_of_a_dived_submarine_stay_secret():
    game = position("~~", "SUB A1", "DESTROYER B1", "TANK J9", fog=False)
    game.round("DIVE U1")
    game.turn("FIRE U1 B1", hits(2, of=10) + hits(3, of=8))

    assert not any(shot.rolls for shot in game.of(ShotSeen))
    assert [(bool(shot.attacker), shot.hits) for shot in game.of(ShotSeen, GREEN)] == [(False, 2), (True, None)]


@pytest.mark.rule("tactics.fog.labels")
def test_each_viewer_numbers_its_contacts_by_sighting_then_north_then_west():
    game = position("", "RECON E5", "APC F7, APC G4, APC C4, APC E1, APC J7", "TANK F9")

    assert game.contacts() == {"X1": "E1", "X2": "C4", "X3": "G4", "X4": "F7", "X5": "F9"}
    assert game.contacts(GREEN) == {"X1": "F7"}
    game.turn("MOVE U1 G5")
    assert game.contacts()["X6"] == "J7"


@pytest.mark.rule("tactics.fog.labels")
def test_a_units_id_is_never_used_again():
    game = position("W", "TANK J9, INFANTRY C3 1", "TANK C4", owners=["A1"])
    game.round("FIRE U2 C4", hits(0, of=1) + hits(1, of=10))
    game.turn("BUY INFANTRY A1")

    assert list(game.side().units) == ["U1", "U3"]


@pytest.mark.rule("tactics.fog.labels")
def test_a_label_on_the_sheet_holds_though_the_contact_is_lost_and_found_during_the_turn():
    game = position("", "RECON C1, HEAVY A5", "APC D5")

    assert game.turn("MOVE U1 G1; MOVE U2 C5; FIRE U2 X1", hits(1, of=10)) == ["moved", "moved", "fired"]
    assert game.contacts() == {"X2": "D5"}


@pytest.mark.rule("tactics.fog.labels", "tactics.turn.failures")
@pytest.mark.parametrize("order", ["FIRE U1 D1", "FIRE U1 X1", "FIRE U1 ANY", "MOVE U1 D1"])
def test_an_order_against_a_hidden_unit_gets_the_answer_of_one_against_nothing(order):
    hidden, absent = (position("", "ARTILLERY A1", enemy) for enemy in ("TANK D1", "TANK J9"))

    assert hidden.receipt(order).problems == absent.receipt(order).problems
    if order.startswith("FIRE"):
        hidden.turn(order)
        absent.turn(order)
        assert hidden.of(Verdict) == absent.of(Verdict) != []


@pytest.mark.parametrize("fog", [True, False])
def test_the_disguise_changes_what_is_hidden_and_not_the_view(fog):
    game = position("~~~ ...C...C", "TANK C2", "SUB A1, APC D2 4, INFANTRY E2, TANK J9", fog=fog)
    game.turn()
    game.turn("DIVE U1; LOAD U3 U2")
    before = [msgspec.json.encode(game.view(viewer)) for viewer in (RED, REFEREE)]
    TACTICS.disguise(game.state, RED, random.Random(1))

    assert [msgspec.json.encode(game.view(viewer)) in before for viewer in (RED, REFEREE)] == [True, False]
