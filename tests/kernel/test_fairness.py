"""The figures that `scripts.fairness` prints, and the marks that it holds them to."""

from rules.kernel.scenarios import Loaded
from scripts.fairness import Played, figures, play
from tests.toy import Scenario, Toy


def game(winners, first_mover="S1", ending="hq", lone_bot=None):
    return Played(("S1", "S2"), 10, winners, ending, first_mover, lone_bot)


def test_draws_and_unfinished_games_are_counted_apart_from_wins():
    games = [game(("S1",)), game(("S2",), ending="rout"), game(("S2",)), game(("S1", "S2"), ending="limit"), game(None)]

    assert figures(games, []) == [
        ("Games finished: 4 of 5 (hq 2, rout 1, limit 1)", False),
        ("Turns: 10 to 10, median 10", True),
        ("Wins by seat: S1 1, S2 2; drawn 1", True),
        ("The first mover won: 1 of 3 (33%)", True),
    ]


def test_a_first_mover_that_wins_two_games_in_three_misses_the_mark():
    assert figures([game(("S1",)), game(("S1",)), game(("S2",))], [])[-1] == (
        "The first mover won: 2 of 3 (67%)",
        False,
    )


def test_a_bot_must_beat_silence_nine_times_in_ten_and_a_draw_is_no_win():
    won, drawn = game(("S2",), lone_bot="S2"), game(("S1", "S2"), lone_bot="S2")

    assert figures([], [won] * 9 + [drawn]) == [("A bot beat silence: 9 of 10 (hq 9)", True)]
    assert figures([], [won] * 8 + [drawn] * 2) == [("A bot beat silence: 8 of 10 (hq 8)", False)]


def test_only_a_game_played_one_side_at_a_time_has_a_first_mover():
    assert play(Loaded(Toy(), Scenario(one_at_a_time=True)), seed=1).first_mover == "S1"
    assert play(Loaded(Toy(), Scenario()), seed=1).first_mover is None
