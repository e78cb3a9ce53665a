import pytest

from tests.tactics.positions import BLUE, RED, hits, position


def city(game, cell="B1"):
    return game.state.buildings[cell].owner, game.state.buildings[cell].points


@pytest.mark.rule("tactics.capture.progress")
def test_a_capture_follows_a_move_replaces_firing_and_repeats_by_itself():
    game = position(".C", "BAZOOKA A1 7", "APC C1")

    assert game.round("MOVE U1 B1; CAPTURE U1; FIRE U1 C1") == ["moved", "capturing", "has_acted"]
    assert city(game) == ("", 13)
    game.round("REPAIR U1 OFF")
    assert city(game) == ("", 6)
    game.round()
    assert city(game) == (RED, 20)


@pytest.mark.rule("tactics.capture.progress")
def test_only_infantry_captures_only_when_told_and_only_what_is_not_its_own():
    game = position("CCC", "TANK A1, INFANTRY B1, INFANTRY C1, INFANTRY D1", owners=["C1"])

    assert game.turn("CAPTURE U1; CAPTURE U3; CAPTURE U4") == ["cannot_capture", "own_building", "no_building"]
    assert city(game) == ("", 20)


@pytest.mark.rule("tactics.capture.interrupt")
@pytest.mark.parametrize("leaving", ["MOVE U1 A1", "LOAD U1 U2"])
def test_the_building_recovers_when_its_capturer_leaves(leaving):
    game = position(".C", "INFANTRY B1, APC C1")
    game.round("CAPTURE U1")
    game.round(leaving)

    assert city(game) == ("", 20)


@pytest.mark.rule("tactics.capture.interrupt")
def test_the_building_recovers_when_its_capturer_dies():
    game = position(".C", "INFANTRY B1, APC J9", "TANK C1")
    game.turn("CAPTURE U1")
    game.turn("FIRE U1 B1", hits(10, of=10))

    assert city(game) == ("", 20)


@pytest.mark.rule("tactics.capture.interrupt")
def test_wounds_and_a_turn_spent_firing_keep_the_progress():
    game = position(".C", "INFANTRY B1", "TANK C1")
    game.round("CAPTURE U1")

    game.round("FIRE U1 C1", hits(0, of=10) + hits(4, of=10))
    assert city(game) == ("", 10)
    game.round()
    assert city(game) == ("", 4)


@pytest.mark.rule("tactics.capture.complete")
def test_income_and_production_start_on_the_captors_next_turn():
    game = position(".W", "INFANTRY B1", owners=["", "B1"])
    game.round("CAPTURE U1")

    assert game.turn("CAPTURE U1; BUY INFANTRY B1") == ["no_such_factory", "captured"]
    assert (city(game), game.side().funds, game.side(BLUE).funds) == ((RED, 20), 5, 6)
    game.turn()
    assert game.side().funds == 6
    game.round("MOVE U1 A1")
    assert game.turn("BUY INFANTRY B1") == ["bought"]
