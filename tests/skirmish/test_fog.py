"""What each side sees and is told."""

import msgspec
import pytest

from rules.kernel.events import told
from rules.skirmish.events import ContactGone, Fired, FiredOn, Shot
from tests.skirmish.positions import BLUE, RED, box, opened, points, position

FIELD = box("field cover", 30, 60, 70, 110)
WALL = box("wall blocks", 40, 55, 60, 56)


@pytest.mark.rule("skirmish.fog.spotting")
@pytest.mark.parametrize(
    ("rules", "reach"),
    [({}, 100), ({"weather": "fog"}, 45), ({"light": "night"}, 45), ({"weather": "blizzard", "light": "night"}, 36)],
)
def test_how_far_a_side_sees(rules, reach):
    assert position("HMG 50,10", f"TANK 50,{10 + reach}", **rules).contacts() == {"X1": "TANK"}
    assert position("HMG 50,10", f"TANK 50,{10.1 + reach}", **rules).contacts() == {}


@pytest.mark.rule("skirmish.fog.spotting")
@pytest.mark.parametrize(
    ("blue", "is_seen"), [("HMG 50,65", True), ("HMG 50,65.1", False), ("JEEP 50,90", True), ("BIKES 50,90", True)]
)
def test_infantry_in_cover_is_seen_only_within_fifteen_centimetres(blue, is_seen):
    assert bool(position("HMG 50,50", blue, FIELD).contacts()) == is_seen


@pytest.mark.rule("skirmish.fog.spotting")
def test_a_unit_that_attacks_is_seen_until_its_next_turn_begins():
    game = position("MORTAR 50,70", "GUN 50,30", FIELD)
    assert game.contacts(BLUE) == {}

    game.turn("FIRE U1 X1", dice=[1])
    assert game.contacts(BLUE) == {"X1": "MORTAR"}
    game.turn()
    assert game.contacts(BLUE) == {}


@pytest.mark.rule("skirmish.fog.spotting")
@pytest.mark.parametrize(("gap", "is_seen"), [(30, True), (30.1, False)])
def test_a_sniper_who_fires_from_cover_is_seen_only_within_thirty(gap, is_seen):
    game = position("SNIPER 50,70", f"GUN 50,{70 - gap}", FIELD)
    game.turn("FIRE U1 X1", dice=[1])

    assert bool(game.contacts(BLUE)) == is_seen


@pytest.mark.rule("skirmish.fog.view")
def test_an_unseen_attacker_gives_away_its_dice_and_its_octant_and_no_more():
    game = position("SNIPER 35,100", "RIFLES 70,55", FIELD)
    game.turn("FIRE U1 X1", dice=[5])
    (event,) = game.of(FiredOn, BLUE)

    assert event == FiredOn(
        side=BLUE, unit="U1", type="RIFLES", bearing="NW", shots=(Shot(at=(670, 550), faces=(5,), kills=True),)
    )
    assert b"SNIPER" not in msgspec.json.encode([told(game.events, BLUE), game.view(BLUE)])


@pytest.mark.rule("skirmish.fog.view")
def test_a_contact_is_the_type_facing_and_places_of_the_figures_in_sight():
    game = position("HMG 50,30", "SMG 50,58 50,59.5 50,61 PISTOL SKIS facing=90", FIELD)
    view = game.view(RED)

    assert msgspec.to_builtins(view.contacts["X1"]) == {
        **{"label": "X1", "type": "SMG", "figures": points("50,58 50,59.5"), "facing": 90}
    }
    assert (view.armies, view.scores, game.view("public").contacts) == ({}, {}, {})


@pytest.mark.rule("skirmish.fog.view")
def test_killing_all_that_is_in_sight_does_not_tell_whether_there_were_more():
    def news(blue):
        game = position("HMG 50,30", f"{blue}; TANK 140,115", FIELD)
        game.turn("FIRE U1 X1", dice=[6])
        return told(game.events, RED), game.view(RED)

    assert news("MG 50,59.5 50,61 50,62.5") == news("MG 50,59.5 figures=1")


@pytest.mark.rule("skirmish.fog.view")
def test_a_melee_weapon_is_known_once_it_is_used():
    game = position("SMG 50,40 figures=2 THROWING", "MG 50,44 PISTOL")
    game.turn("MELEE U1 X1", dice=[6, 6])

    assert (game.view(RED).contacts["X1"].sidearm, game.view(BLUE).contacts["X1"].sidearm) == ("", "THROWING")


@pytest.mark.rule("skirmish.fog.view")
def test_a_lost_contact_keeps_the_place_and_round_in_which_it_was_last_seen():
    game = position("JEEP 80,70", "HMG 50,40", WALL)
    game.round()
    game.turn("MOVE U1 50,70")
    lost = game.view(BLUE).lost["X1"]

    # The line past the wall's corner at 60,55 meets its road at 70,70.
    assert (lost.lost_in, lost.type) == (2, "JEEP")
    assert lost.figures in (points("70,70"), points("71,70"))


@pytest.mark.rule("skirmish.move.contact")
def test_a_dash_across_a_gap_is_seen_and_sees():
    game = position("JEEP 35,70", "HMG 50,30", box("wall blocks", 0, 55, 48, 56) + box("wall blocks", 52, 55, 150, 56))
    game.turn("MOVE U1 65,70")

    assert (game.contacts(RED), game.contacts(BLUE)) == ({}, {})
    assert [[each.type for each in game.view(side).lost.values()] for side in (RED, BLUE)] == [["HMG"], ["JEEP"]]


@pytest.mark.rule("skirmish.fog.view")
def test_without_fog_all_is_public_but_only_after_the_set_up():
    game = opened(WALL, fog=False)
    assert game.view(RED).armies == {}

    game.turn(S1="BUY MG 50,10", S2="BUY SMG 50,110 PISTOL")
    assert game.view(RED).contacts["X1"].sidearm == "PISTOL"
    assert [len(units) for units in game.view("public").armies.values()] == [2, 2]
    assert game.view(RED).scores == {RED: 0, BLUE: 0}


@pytest.mark.rule("skirmish.fog.labels")
def test_labels_go_in_order_of_sighting_then_from_the_west_then_from_the_south():
    game = position("JEEP 50,30", "TANK 90,70; MORTAR 50,70; CAR 10,80; APC 10,70", WALL)
    assert game.contacts() == {"X1": "APC", "X2": "CAR", "X3": "TANK"}

    game.turn("MOVE U1 75,50")
    assert game.contacts()["X4"] == "MORTAR"


@pytest.mark.rule("skirmish.fog.labels")
def test_a_contact_unseen_for_a_whole_turn_gets_a_new_label():
    game = position("JEEP 75,50", "MORTAR 50,70", WALL)
    game.round("MOVE U1 50,45; MOVE U1 75,50")
    assert list(game.contacts()) == ["X1"]

    game.round("MOVE U1 50,45")
    game.turn("MOVE U1 75,50")
    assert (list(game.contacts()), list(game.view(RED).lost)) == (["X2"], ["X1"])


@pytest.mark.rule("skirmish.fog.labels")
def test_a_hidden_target_and_one_that_never_was_draw_the_same_reply():
    game = position("JEEP 75,50 ARMED", "MORTAR 50,70", WALL)
    game.round("MOVE U1 50,45")
    hidden, unknown = (game.receipt(f"FIRE U1 {label}").problems[0] for label in ("X1", "X9"))

    assert (hidden.severity, hidden.cause.replace("X1", "X9"), hidden.fix) == ("error", unknown.cause, unknown.fix)


def test_a_vehicle_seen_destroyed_leaves_a_wreck_and_no_lost_contact():
    game = position("GUN 50,30", "TANK 50,70; HMG 140,115")
    game.turn("FIRE U1 X1", dice=[6])

    assert [event.fate for event in game.of(ContactGone, RED)] == ["killed"]
    assert [[(w.at, w.is_own) for w in game.view(side).wrecks] for side in (RED, BLUE)] == [
        *([((500, 700), False)], [((500, 700), True)])
    ]
    assert game.view(RED).lost == {}


@pytest.mark.rule("skirmish.fog.view")
def test_a_turn_made_out_of_sight_is_not_known():
    game = position("JEEP 80,70", "HMG 50,40", WALL)
    game.turn("MOVE U1 50,70 50,80")

    assert (game.unit("U1").facing, game.view(BLUE).lost["X1"].facing) == (0, 270)


@pytest.mark.rule("skirmish.fog.view")
def test_a_blast_does_not_tell_where_the_hidden_figures_under_it_stand():
    game = position("TANK 50,25", "MG 50,59 50,60.5 50,62", FIELD)
    game.turn("FIRE U1 X1 CANNON", dice=[1, 6, 1])

    assert [shot.at for shot in game.of(Fired, RED)[0].shots] == [(500, 590), None, None]
    assert b"605" not in msgspec.json.encode([told(game.events, RED), game.view(RED)])


@pytest.mark.rule("skirmish.fog.labels")
def test_a_contact_seen_again_in_the_next_turn_keeps_its_label():
    game = position("JEEP 75,50", "MORTAR 58,60", WALL)
    game.turn("MOVE U1 50,45")
    assert game.contacts() == {}

    game.turn("MOVE U1 68,60")
    assert game.contacts() == {"X1": "MORTAR"}


@pytest.mark.rule("skirmish.fog.view")
def test_fire_from_a_company_that_is_partly_in_sight_comes_from_a_figure_in_sight():
    # A blizzard leaves 36 cm of sight, and 38 of range to bazookas that fire down.
    game = position("BAZOOKAS 50,33 50,34.5", "TANK 50,70", box("hill height=1", 40, 30, 60, 45), weather="blizzard")
    game.turn("FIRE U1 X1", dice=[1, 1])

    assert (game.of(Fired)[0].origin, game.of(FiredOn, BLUE)[0].origin) == points("50,33 50,34.5")
