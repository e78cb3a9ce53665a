import itertools
import random

from rules.boards import squares

BOARD = squares.board(4, 3)
FLAT = dict.fromkeys(BOARD, 1)


def test_cells_come_in_reading_order_and_neighbours_clockwise_from_the_north():
    assert list(BOARD)[:5] == ["A1", "B1", "C1", "D1", "A2"]
    assert BOARD.neighbours("B2") == ("B1", "C2", "B3", "A2")
    assert BOARD.neighbours("D3") == ("D2", "C3")
    assert (BOARD.towards("A1", "S"), BOARD.towards("A1", "W")) == ("A2", None)
    assert sorted(["A10", "B2", "A2"], key=squares.reading_order) == ["A2", "B2", "A10"]


def test_a_diagonal_is_two_steps():
    assert squares.distance("A1", "B2") == 2
    assert BOARD.within("A1", 2) == {"A1", "B1", "C1", "A2", "B2", "A3"}


def test_a_rectangle_is_given_by_any_two_opposite_corners():
    assert squares.rectangle("C1", "B2") == ["B1", "C1", "B2", "C2"]


def test_neighbours_share_the_side_that_faces_them():
    assert squares.corners("A1") == ((0, 0), (2, 0), (2, 2), (0, 2))
    for n, direction in enumerate(squares.DIRECTIONS):
        own, other = squares.corners("B2"), squares.corners(BOARD.towards("B2", direction))
        assert set(own) & set(other) == {own[n], own[(n + 1) % 4]}


def test_there_is_no_path_through_a_wall():
    assert BOARD.path("A1", "C1", FLAT, {"B1", "B2", "B3"}) is None
    assert BOARD.path("A1", "A1", FLAT) == []


def every_way(here, goal, costs, behind=()):
    if here == goal:
        yield 0, [], []
    for turn, direction in enumerate("NESW"):
        if (cell := BOARD.towards(here, direction)) in costs and cell not in behind:
            for cost, turns, way in every_way(cell, goal, costs, (*behind, here)):
                yield cost + costs[cell], [turn, *turns], [cell, *way]


def test_a_path_is_the_cheapest_of_all_and_then_the_first_by_the_compass():
    rng = random.Random(1)
    for _board in range(4):
        costs = {cell: rng.choice([1, 1, 2, 3]) for cell in BOARD if rng.random() < 0.9}
        for start, goal in itertools.permutations(costs, 2):
            assert BOARD.path(start, goal, costs) == min(every_way(start, goal, costs), default=[None] * 3)[2]
