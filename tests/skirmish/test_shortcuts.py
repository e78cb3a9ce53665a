from rules.skirmish import SKIRMISH
from tests.dice import Scripted
from tests.skirmish.tabletop import Tabletop


def test_a_shot_is_offered_from_where_the_sheet_leaves_the_unit_while_it_has_ap():
    table = Tabletop("BAZOOKAS 50,20", "TANK 50,65")

    moved = table.shortcuts("U1", "MOVE U1 50,27")

    assert list(table.shortcuts("U1")) == ["MOVE U1 {point}"]
    # Three shots that each need a 6: 1 - (5/6)³.
    assert (moved["FIRE U1 X2"].token, moved["FIRE U1 X2"].note) == ("X2", "6+, 42%")
    assert table.shortcuts("U1", "MOVE U1 50,27", "FIRE U1 X2") == {}


def test_a_tap_on_a_contact_assaults_only_if_the_unit_cannot_fire():
    table = Tabletop("MORTAR 50,48; RIFLES 55,48", "HMG 52,53")

    assert table.shortcuts("U1")["MELEE U1 X2"].token == "X2"
    assert [line for line, each in table.shortcuts("U2").items() if each.token == "X2"] == ["FIRE U2 X2"]
    assert list(table.shortcuts("X2")) == ["MELEE U1 X2", "FIRE U2 X2", "MELEE U2 X2"]


def test_a_unit_boards_a_transport_beside_it_and_is_unloaded_from_either():
    table = Tabletop("JEEP 50,20; MG 50,16; TRUCK 80,20", "MG 50,90")

    assert [line for line in table.shortcuts("U2") if "LOAD" in line] == ["LOAD U2 U1"]
    assert "UNLOAD U2" in table.shortcuts("U1", "LOAD U2 U1")
    assert list(table.shortcuts("U2", "LOAD U2 U1")) == ["UNLOAD U2 {point}", "UNLOAD U2"]


def test_a_point_of_the_zone_sells_what_can_stand_there_and_be_paid_for():
    table = Tabletop(terrain="area wood novehicles 10,10 30,10 30,30 10,30", budget=100)

    offered = table.shortcuts("20,20", "BUY BAZOOKAS 60,20", "BUY LEADER 70,20")

    assert {line: each.note for line, each in offered.items()} == {"BUY FLAMERS 20,20": "24", "BUY HMG 20,20": "15"}
    assert table.shortcuts("20,80") == {}


def test_a_purchase_offers_its_options_in_its_place():
    offered = Tabletop().shortcuts("20,20", "BUY SMG 20,20 PISTOL")

    assert {line: each.note for line, each in offered.items()} == {
        "BUY SMG 20,20 KNIFE": "",
        "BUY SMG 20,20 THROWING": "",
        "BUY SMG 20,20 PISTOL SKIS": "+10",
    }


def test_likely_targets_are_those_that_the_unit_can_harm():
    game = Tabletop("RIFLES 50,20", "MG 40,90; TANK 60,90").game

    assert SKIRMISH.targets(game.view("S1"), game.orders(["FIRE U1 ANY"])[0], "contact") == ["X1", "X2"]


def test_a_survivor_is_placed_from_either_end_and_refilled():
    table = Tabletop("MG 50,45", "HMG 50,60", mode="campaign", rounds=1)

    # The HMG kills one gunner, who does not return.
    table.play().play("FIRE U1 X2", dice=[6, 1])

    assert {line: each.note for line, each in table.shortcuts("U1").items()} == {
        "PLACE U1 {point}": "",
        "REFILL U1": "11",
    }
    assert "PLACE U1 20,20" in table.shortcuts("20,20")
    assert "PLACE U1 20,20" not in table.shortcuts("20,20", "PLACE U1 40,20")
    assert ("U1 Machine gunners ×2", 11) in table.rows("Choose your force")
    assert list(table.shortcuts("20,20", "PLACE U1 20,20")) == ["REFILL U1"]
    assert table.items("")[0].title == "Battle 1 is a draw"  # a lead of 11 is under 25


def test_survivors_are_shown_where_they_would_be_put_if_left_unplaced():
    table = Tabletop("MG 50,45; HMG 20,20", "GUN 50,90", mode="campaign", rounds=1).play().play()

    def places():
        return {token.id: token.at for token in reversed(table.scene().tokens) if token.id.startswith("U")}

    foreseen = places()
    table.game.play(SKIRMISH.resolve(table.game.state, {}, Scripted([6, 1])))

    assert set(foreseen) == {"U1", "U2", "U3"}
    assert foreseen.items() <= places().items()
