import pytest

from rules.tactics import TACTICS
from tests.tactics.positions import BLUE, GREEN, RED, hits, position


def owners(game):
    return [(game.state.ground[cell].name, building.owner) for cell, building in game.state.buildings.items()]


@pytest.mark.rule("tactics.victory.hq")
def test_taking_an_hq_puts_its_side_out_and_hands_over_its_buildings():
    game = position("HWC", "INFANTRY A1, INFANTRY B1 3", "TANK A2", "TANK J9", owners=["", "A1 B1", "C1"])
    game.round("CAPTURE U1; CAPTURE U2")
    game.turn()

    assert owners(game) == [("city", RED), ("workshop", RED), ("city", GREEN)]
    assert (game.side(BLUE).units, game.contacts(), game.step.awaits) == ({}, {}, (GREEN,))
    assert game.state.buildings["B1"].points == 20
    assert game.view(GREEN).sides[BLUE].is_out
    assert game.view(GREEN).buildings["B1"].owner == BLUE  # it has not seen who took it


@pytest.mark.rule("tactics.victory.hq")
def test_with_two_sides_it_ends_the_game_at_once():
    game = position("H", "INFANTRY A1, TANK C3", "TANK J9", owners=["", "A1"])
    game.round("CAPTURE U1")

    assert game.turn("CAPTURE U1; MOVE U2 C4; FIRE U2 ANY") == ["captured", "game_over", "game_over"]
    assert (game.step.winners, game.step.ending) == ((RED,), "hq")


@pytest.mark.rule("tactics.victory.rout")
def test_a_side_is_out_with_its_last_unit_and_not_before_it_has_had_one():
    game = position("..HW", "TANK A1", "APC B1", "", owners=["", "C1 D1"])
    game.turn("FIRE U1 B1", hits(10, of=10))

    assert [side.is_out for side in game.state.sides.values()] == [False, True, False]
    assert (owners(game), game.step.awaits) == ([("city", ""), ("workshop", "")], (GREEN,))


@pytest.mark.rule("tactics.victory.rout")
def test_a_side_can_lose_its_last_unit_to_return_fire():
    game = position("", "TANK A1 1", "TANK B1")
    game.turn("FIRE U1 B1", hits(0, of=1) + hits(1, of=10))

    assert (game.step.winners, game.step.ending) == ((BLUE,), "rout")


@pytest.mark.rule("tactics.victory.rout", "tactics.supply.fuel")
def test_a_side_whose_last_unit_crashes_is_passed_over():
    game = position("", "TANK A1", "FIGHTER J1", "TANK J9", fuel=True)
    game.unit("U1", BLUE).fuel = 0
    game.turn()

    assert game.step.awaits == (GREEN,)


@pytest.mark.rule("tactics.victory.rout")
def test_a_side_that_resigns_on_its_turn_vanishes_and_play_goes_on_to_the_last():
    game = position("HW", "TANK C1", "TANK D1", "TANK J9", owners=["A1 B1"])

    game.play(TACTICS.resign(game.state, RED))
    assert (owners(game), game.contacts(BLUE), game.step.awaits) == ([("city", ""), ("workshop", "")], {}, ())
    assert game.play(TACTICS.resign(game.state, RED)) == []
    assert game.turn("MOVE U1 C2") == ["side_out"]
    assert game.step.awaits == (BLUE,)
    game.play(TACTICS.resign(game.state, GREEN))
    assert (game.step.winners, game.step.ending) == ((BLUE,), "resigned")


@pytest.mark.rule("tactics.victory.rout")
def test_a_side_may_resign_during_the_set_up():
    game = position("", "", "", "", mode="war", zones=["A1", "E5", "J9"])
    game.play(TACTICS.resign(game.state, RED))

    assert game.step.awaits == (BLUE, GREEN)
    game.turn()
    assert (game.side(RED).units, game.step.awaits) == ({}, (BLUE,))


@pytest.mark.rule("tactics.victory.limit")
@pytest.mark.parametrize(("hp", "winners"), [(4, (RED,)), (5, ()), (6, (BLUE,))])
def test_after_the_last_round_the_best_score_wins_and_equal_leaders_draw(hp, winners):
    """Red has 7 + 1 for its units. Blue has 5 for its city, and 0.6 for each HP of its gun."""
    game = position("C", "TANK C3, INFANTRY C4", f"ARTILLERY J9 {hp}", "APC J1", owners=["", "A1"], rounds=2)
    for _turn in range(6):
        assert not game.step.is_over
        game.turn()

    assert game.state.outcome.scores == {RED: 80, BLUE: 50 + 6 * hp, GREEN: 50}
    assert (game.step.winners, game.step.ending) == (winners, "limit")


def test_the_referee_ends_the_game_on_the_scores_and_the_fog_lifts():
    game = position("", "TANK A1", "HEAVY J9")
    game.play(TACTICS.end(game.state))

    assert (game.step.winners, game.step.ending) == ((BLUE,), "referee")
    assert list(game.contacts().values()) == ["J9"]
