import math

from rules.boards import hexes
from rules.boards.hexes import board, distance


def test_neighbours_go_clockwise_from_north_and_even_columns_sit_lower():
    assert board(9, 9).neighbours("0505") == ("0504", "0604", "0605", "0506", "0405", "0404")
    assert board(9, 9).neighbours("0405") == ("0404", "0505", "0506", "0406", "0306", "0305")
    assert board(9, 9).neighbours("0101") == ("0201", "0102")


def test_distance_is_the_number_of_steps():
    for start in "0101", "0405", "0707":
        assert all(distance(start, hex) == steps for hex, steps in board(7, 7).spread([start]))


def test_the_hundredth_column_and_row_are_written_00():
    assert len(set(board(100, 100))) == 10_000
    assert board(100, 100).towards("9999", "SE") == "0099"
    assert distance("0101", "0100") == 99


def test_each_side_of_a_hex_faces_its_direction():
    corners = hexes.corners("0405")
    for n, neighbour in enumerate(board(9, 9).neighbours("0405")):
        side = [(a + b) / 2 for a, b in zip(corners[n], corners[(n + 1) % 6], strict=True)]
        between = [(a + b) / 2 for a, b in zip(hexes.centre("0405"), hexes.centre(neighbour), strict=True)]
        assert math.dist(side, between) < 1e-9


def test_a_path_is_the_cheapest_and_there_may_be_none():
    to_the_north = "0503".__eq__

    assert board(9, 9).path("0505", to_the_north, lambda hex: 1) == ["0504", "0503"]
    assert board(9, 9).path("0505", to_the_north, lambda hex: 3 if hex == "0504" else 1) == ["0604", "0603", "0503"]
    assert board(9, 9).path("0505", to_the_north, lambda hex: None if hex.endswith("04") else 1) is None
