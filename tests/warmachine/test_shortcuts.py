from rules.kernel.shortcuts import TAPPED_AREA
from rules.warmachine.game.ruleset import WARMACHINE
from tests.warmachine.kit import RED, blue, given, red, sheet, town


def offered(game, subject, orders=""):
    found = WARMACHINE.shortcuts(game.view(RED), sheet(game, RED, orders) if orders else [], subject)
    assert all(sheet(game, RED, shortcut.line.replace(TAPPED_AREA, "0104")) for shortcut in found or ())
    return found


def test_an_army_lights_its_weeks_reach_and_the_towns_but_not_its_fellows():
    game = given(red("0101"), red("0102"), blue("0909"), town("0909"), ground={"0201": "~"})
    found = offered(game, "A1")

    # 315 a week pays for two clear hexes, and water leaves only the way through 0102.
    assert {shortcut.area for shortcut in found if shortcut.area} == {"0103", "0202", "0909"}
    assert "MOVE A1 {area}" in [shortcut.line for shortcut in found]
    assert [(each.label, each.note) for each in found if each.line == "MOVE A1 0102"] == [("To 0102", "3 days")]


def test_an_army_that_marches_on_walls_is_offered_the_assault_and_lights_nothing():
    found = offered(given(red("0101"), town("0102", 2, walls=True)), "A1", "MOVE A1 0102")

    assert found[0].line == "ASSAULT A1"
    assert not any(shortcut.area or TAPPED_AREA in shortcut.line for shortcut in found)


def test_a_garrison_is_offered_a_sally_and_the_other_tactics():
    found = offered(given(red("0303"), blue("0303"), town("0303", 1, walls=True)), "A1")

    assert [(shortcut.line, shortcut.note) for shortcut in found] == [
        ("INSIDE A1 OFF", "on day 1"),
        ("TACTIC A1 OVERRUN", "beats attack, envelop and hold"),
        ("TACTIC A1 ENVELOP", "beats trap and hold"),
        ("TACTIC A1 TRAP", "beats overrun and attack"),
        ("TACTIC A1 HOLD", "beats trap"),
        ("TACTIC A1 WITHDRAW", ""),
    ]


def test_a_hex_offers_the_armies_that_can_go_there_the_soonest_first():
    game = given(red("0101"), red("0104"), ground={"0505": "~"})

    assert [(each.line, each.note) for each in offered(game, "0103")] == [
        ("MOVE A2 0103", "3 days"),
        ("MOVE A1 0103", "6 days"),
    ]
    assert offered(game, "0505") is None
