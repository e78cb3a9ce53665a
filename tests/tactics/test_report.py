import pytest

from rules.kernel.events import told
from rules.kernel.languages import speaking
from rules.kernel.report import Grid, Items
from rules.kernel.seats import PUBLIC, REFEREE
from rules.tactics import TACTICS
from rules.tactics.figures import figures
from rules.tactics.report import report
from tests.tactics.positions import BLUE, GREEN, RED, hits, position


def read(game, viewer=RED):
    return report(game.view(viewer), told(game.events, viewer))


def blocks(document, title):
    return [block for section in document.sections if section.title == title for block in section.blocks]


def items(document, title):
    return [item for block in blocks(document, title) if isinstance(block, Items) for item in block.items]


def rows(document, title):
    return [row for block in blocks(document, title) if isinstance(block, Grid) for row in block.rows]


def suggestions(game):
    return [item.suggestion for item in items(read(game), "For you to decide") if item.suggestion]


def test_a_fight_is_one_story_in_each_side_s_own_labels():
    game = position("", "TANK A1", "RECON B1")
    game.turn("FIRE U1 X1", hits(6, of=10) + hits(1, of=4))

    [ours], [theirs] = items(read(game), "Your last turn"), items(read(game, BLUE), "Red's turn")

    assert (ours.title, ours.text) == ("U1 Tank attacks X1 Recon at B1", "X1 loses 6 HP. X1 fires back. U1 loses 1 HP.")
    assert (theirs.title, theirs.text) == (
        "X1 Tank attacks U1 Recon at B1",
        "U1 loses 6 HP. U1 fires back. X1 loses 1 HP.",
    )
    assert (ours.rule, ours.rolls) == ("tactics.fire.riposte", ())
    assert (read(game).headline, read(game, BLUE).headline) == (
        "Blue to play. Shots were fired",
        "Your move. U1 Recon is under fire",
    )


def test_an_unseen_attacker_is_neither_named_nor_placed():
    game = position("", "ARTILLERY A1, RECON A3", "HEAVY D1 2, INFANTRY J9")
    game.turn("FIRE U1 X1", hits(2, of=18))

    document = read(game, BLUE)

    assert [item.title for item in items(document, "Red's turn")] == ["An unseen enemy fires on U1 Heavy tank at D1"]
    assert document.headline == "Your move. You lost U1 Heavy tank"
    assert "A1" not in repr(document)


def test_turns_that_come_in_one_report_are_told_apart():
    game = position("C", "INFANTRY A1", "RECON F1")
    game.turn("CAPTURE U1")
    first = game.events
    game.turn("MOVE U1 C1")
    document = report(game.view(RED), told(first + game.events, RED))

    assert [item.text for item in items(document, "Your last turn")] == ["A1 (city) by U1, 10 to go"]
    assert [item.text for item in items(document, "Blue's turn")] == ["X1 Recon at C1."]


def test_every_order_has_its_verdict_in_words():
    game = position("", "TANK A1, INFANTRY A2", "INFANTRY E1")
    game.turn("MOVE U1 F1; MOVE U2 A3; FIRE U1 ANY")

    verdicts = items(read(game), "How your orders went")

    assert [(item.order, item.badge, item.rule) for item in verdicts] == [
        ("MOVE U1 F1", "Failed", "tactics.move.ambush"),
        ("MOVE U2 A3", "Done", ""),
        ("FIRE U1 ANY", "Skipped", "tactics.move.ambush"),
    ]
    assert all(item.text for item in verdicts)
    assert read(game).headline == "Blue to play. U1 ran into an ambush at E1"


def test_a_threat_to_the_hq_makes_the_headline_and_the_first_advice():
    game = position("H", "INFANTRY A1", "TANK J9", owners=["", "A1"])
    game.turn("CAPTURE U1")

    document = read(game, BLUE)

    assert document.headline == "Your move. Your HQ is being captured"
    assert items(document, "For you to decide")[0].title.startswith("Your HQ at A1")


def test_the_advice_can_be_sent_back_as_it_is():
    game = position("W.C .C", "INFANTRY B1, INFANTRY B2, TANK E5", "RECON F5", owners=["A1"])

    advised = suggestions(game)

    assert advised == ["FIRE U3 X1", "MOVE U1 C1", "CAPTURE U2", "BUY INFANTRY A1"]
    assert {problem.severity for problem in game.receipt(";".join(advised)).problems} == {"note"}


def test_empty_tanks_and_guns_are_pointed_out():
    game = position("", "FIGHTER A1, TANK A2, FLAK A3", "TANK J9", fuel=True)
    game.unit("U1").fuel, game.unit("U2").fuel, game.unit("U3").ammo = 2, 0, 0

    assert {item.title: item.text.split(".")[0] for item in items(read(game), "For you to decide")} == {
        "About to crash for want of fuel": "U1 Fighter",
        "Out of fuel, and unable to move": "U2 Tank",
        "Out of ammunition": "U3 Flak",
    }


def test_the_price_list_has_what_the_free_factories_build_and_the_funds_allow():
    game = position("WAP", "TANK A1", "TANK J9", owners=["A1 B1 C1"], funds=9)  # and 3 of income

    assert [row[:2] for row in rows(read(game), "What you can buy")] == [("TCOPTER", 5), ("COPTER", 9), ("LANDER", 12)]
    assert rows(read(game, BLUE), "What you can buy") == []


def test_the_set_up_explains_the_generals_and_the_budget():
    game = position("H", owners=["A1"], zones=["B1 C1", "J9"], mode="war", generals=True)

    document = read(game)

    assert document.headline == "Deploy your army"
    assert len(rows(document, "Choose your general")) == 6
    assert items(document, "Deploy your army")[0].suggestion == "BUY TANK B1"
    assert "BATTLESHIP" not in [row[0] for row in rows(document, "Deploy your army")]


def test_only_a_side_that_neither_played_nor_saw_anything_has_a_routine_report():
    game = position("", "TANK A1", "TANK A9", "TANK J1", "TANK G1")
    game.turn("MOVE U1 D1")

    assert [read(game, side).is_routine for side in (RED, GREEN, "S4")] == [False, True, False]


def test_the_end_gives_the_winner_and_the_scores_in_everyone_s_gazette():
    game = position("C", "TANK B1 5", "RECON J9", owners=["A1"], rounds=1)
    game.turn()
    game.turn()

    assert [read(game, viewer).headline for viewer in (RED, BLUE, PUBLIC)] == [
        "You have won",
        *["Red wins on points"] * 2,
    ]
    assert read(game).gazette[-1].rows == (("Red", "8.5"), ("Blue", "4.0"))
    assert len({read(game, viewer).gazette for viewer in (RED, BLUE, PUBLIC, REFEREE)}) == 1


def test_the_referee_reads_each_shot_once_and_the_public_none():
    game = position("", "TANK A1", "RECON B1")
    game.turn("FIRE U1 X1", hits(6, of=10) + hits(1, of=4))

    assert [item.text for item in items(read(game, REFEREE), "Red's turn")] == [
        "U1 (Red) takes 6 HP off U1 (Blue).",
        "U1 (Blue) takes 1 HP off U1 (Red).",
    ]
    assert "U1" not in repr(read(game, PUBLIC))


def test_a_resignation_is_told_at_once():
    game = position("", "TANK A1", "TANK A9", "TANK J1")

    events = game.play(TACTICS.resign(game.state, GREEN))

    assert game.notice(RED, events).title == "Green has resigned"
    assert game.notice(RED) is None


@pytest.mark.parametrize(("language", "order"), [("en", "BUY INFANTRY A1"), ("fr", "ACHETER FANTASSIN A1")])
def test_orders_are_suggested_in_the_reader_s_language(language, order):
    with speaking(language):
        assert order in repr(read(position("W", "", "TANK J9", owners=["A1"])))


def test_the_figures_follow_buildings_army_and_funds():
    game = position("C", "HEAVY B1 5, RECON C1", "TANK J9", owners=["A1"])

    assert [(each.name, each.value) for each in figures(game.view(RED))] == [
        ("buildings", 1),
        ("army", 12),
        ("funds", 6),
    ]
    assert figures(game.view(PUBLIC)) == []


def test_a_fallen_side_holds_nothing_and_is_only_written_to_when_another_falls():
    game = position("..C", "TANK A1", "TANK A3", "APC B1", "TANK J9", owners=["", "", "C1"], fog=False)
    game.turn("FIRE U1 X1", hits(10, of=10))
    assert not read(game, GREEN).is_routine

    game.turn("MOVE U1 A5")
    assert read(game, GREEN).is_routine

    game.events = game.play(TACTICS.resign(game.state, BLUE))
    assert not read(game, GREEN).is_routine


def test_a_side_that_fell_out_of_sight_is_not_credited_with_buildings():
    game = position(".........C", "TANK A1", "TANK A9", "TANK J1", owners=["", "", "J1"])
    game.events = game.play(TACTICS.resign(game.state, GREEN))

    assert rows(read(game), "The sides")[-1] == ("Green (out)", 0)


def test_a_falling_side_is_not_told_that_it_lost_sight_of_everything():
    game = position("", "TANK A1", "TANK A9", "APC B1")
    game.turn("FIRE U1 X1", hits(10, of=10))

    assert [item.title for item in items(read(game, GREEN), "Red's turn")] == ["X1 Tank (Red) attacks U1 APC at B1"]


def test_the_set_up_keeps_its_heading_when_the_first_side_resigned_in_it():
    game = position("", "", "", "", mode="war", zones=["A1", "A9", "J9"])
    game.play(TACTICS.resign(game.state, RED))
    game.turn(S2="BUY TANK A9")

    assert "93" in items(read(game, BLUE), "The set-up")[0].text


def test_a_fallen_hq_is_told_as_an_hq_though_it_is_now_a_city():
    game = position("H", "INFANTRY A1", "TANK J9", owners=["", "A1"])
    game.round("CAPTURE U1")
    game.turn()

    assert [item.text for item in items(read(game), "Your last turn")] == ["A1 (HQ) is now yours."]
    assert [item.text for item in items(read(game, BLUE), "Red's turn")] == ["You lost A1 (HQ) to Red."]
