"""What a player reads."""

import re

import pytest

from campaign.reports.text import as_text
from rules.kernel.events import told
from rules.kernel.languages import speaking
from rules.kernel.report import Items
from rules.kernel.seats import PUBLIC, REFEREE
from rules.operations.report.house_rules import NAMES
from rules.operations.tables import Defaults
from tests.operations.positions import Script
from tests.operations.valley import BANK, FORD, SARN, VALLEY, card, opened, report


def items(found, title):
    [section] = [section for section in found.sections if section.title == title]
    return [item for block in section.blocks if isinstance(block, Items) for item in block.items]


def rounds(found):
    return [(item.title, *item.details) for item in items(found, "The battles, round by round")[1:]]


def play(game, *lines, **scripts):
    dice = Script(scripts)
    return game.play(game.ruleset.resolve(game.state, {game.state.active: game.orders(lines)}, dice), dice)


@pytest.fixture
def fought():
    """North crosses the bridge, and hits with all three units in the main round and with one in the next."""
    game, _events = opened()
    return game, play(game, f"MOVE {BANK} {FORD}", fire=[0, 1, 2, 9, 4, 0, 9, 9, 9, 9])


def test_a_battle_is_told_by_its_result_and_cost(fought):
    game, events = fought
    found = report(game, events)

    taken, _choice, battle = items(found, "Your half-turn")

    assert (taken.title, battle.title, battle.badge) == ("North took Old Ford", "Battle of Old Ford", "Victory")
    assert battle.text.splitlines()[:2] == ["Attacker: North, from Bank.", "North: Foot ×2, Tank. Lost 1 of 12 HP."]
    assert "Lost 4 of 8 HP." in battle.text
    assert found.headline == "North took Old Ford"


def test_its_small_print_has_each_modifier_and_die(fought):
    battle = items(report(*fought), "The battles, round by round")[0]

    assert "armour +1" in battle.details[0]
    assert "crossing -1" in battle.details[0]
    name, north, south = rounds(report(*fought))[0]
    assert (name, north) == ("Main round", "North: 3 hits (2 for ≤5, 0 1 for ≤3). HP lost: U1\u00a0-1.")
    assert south.startswith("South: 1 hit (4 9 for ≤4).")


def test_the_loser_reads_the_same_dice_and_none_of_the_winners_unit_numbers(fought):
    found = report(*fought, "S2")

    assert items(found, "Half-turn: North")[1].badge == "Defeat"
    assert rounds(found)[0][1] == "North: 3 hits (2 for ≤5, 0 1 for ≤3)."
    assert "Retreated to" in as_text(found)
    assert "U3" not in " ".join(item.text for item in items(found, "Half-turn: North"))


def test_the_gazette_is_the_same_for_all_and_has_no_battle_or_private_event():
    game, events = opened()
    events += play(game, f"MOVE {BANK} {FORD}", fire=[0, 0, 0, 9, 9, 0])

    [gazette] = {report(game, events, viewer).gazette for viewer in ("S1", "S2", PUBLIC, REFEREE)}

    assert [block.text for block in gazette] == ["North took Old Ford."]


def test_the_first_report_spells_out_cards_and_choices():
    game, events = opened()
    found = report(game, events)

    assert {item.title[3:]: item.text for item in items(found, "Your cards")} == {
        "Guns": "For one battle. Attack +2.",
        "Spies": "Acts as your half opens. Sight of the enemy at the target, for 2 turns. Name a region.",
    }
    choice = items(found, "For you to decide")[0]
    assert choice.text.splitlines()[:2] == ["1. Men · +2 replacements.", "2. Fame · +1 victory point."]
    assert "You lose at once if South holds Depot." in " ".join(as_text(found).split())


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_template_orders_nothing_until_it_is_filled_in(language):
    game, _events = opened()
    with speaking(language):
        lines = game.desk("S1").template()
        blank = game.desk("S1").amend([], lines)
        filled = game.desk("S1").amend(
            [], [re.sub(r"^#(?=.* C\d)", "", line.replace("...", "Old Ford")) for line in lines]
        )

    assert blank.lines == []
    cards = {f"PLAY {card(game, key)} {FORD}" for key in ("guns", "spies")}
    assert set(filled.lines) == {
        f"MOVE {BANK} {FORD}",
        f"STRIKE {game.state.sides['S1'].units['U4'].region} {FORD}",
        *cards,
    }


def test_a_template_with_ships_and_squadrons_is_sent_back_unfilled_with_no_complaint():
    desk = opened(SARN)[0].desk("S1")

    blank = desk.amend([], desk.template())

    assert {"STRIKE Ash ...", "MOVE U22 ..."} <= set(desk.template())
    assert (blank.lines, blank.problems, blank.ignored) == ([], [], [])


def test_the_numbers_that_a_scenario_changes_are_told_in_words():
    game, events = opened(VALLEY + "\n[defaults]\ngarrison_hp = 4\nwalls = [4, 3, 2, 2, 1, 0]\n")

    text = " ".join(as_text(report(game, events)).split())

    assert "HP of a fortress's garrison: 4, not 2." in text
    assert "Bonus for walls, from level 0 to 5: 4/3/2/2/1/0, not 3/3/2/2/1/1." in text
    assert set(NAMES) == set(Defaults.__struct_fields__)


def test_units_that_fared_alike_share_a_line_and_those_cut_off_are_warned():
    game, _events = opened()

    events = play(game, "MOVE U1 R3", "MOVE U2 R3") + play(game)
    found = report(game, events)

    assert [item.order for item in items(found, "How your orders went")] == ["MOVE U1,U2 Peak"]
    assert "Peak is out of supply" in [item.title for item in items(found, "For you to decide")]


def test_a_resignation_is_announced():
    game, _events = opened()

    events = game.play(game.ruleset.resign(game.state, "S2"))

    assert game.ruleset.notice(game.view("S1"), told(events, "S1")).title == "You have won"
    assert report(game, events, "S2").headline == "North won"


def test_a_fortress_that_holds_out_is_besieged_and_not_taken_and_a_move_in_part_has_not_failed():
    game, _events = opened(SARN)
    del game.state.sides["S2"].units["U12"]  # so that the rest fit inside the walls

    found = report(game, play(game, "MOVE R21 R22"))

    assert [item.title for item in items(found, "Your half-turn")] == ["League laid siege to Quarn", "Siege of Quarn"]
    assert [item.badge for item in items(found, "How your orders went")] == ["Cut short"]
