"""Smooth random heights, which make neighbouring hexes alike."""

from random import Random

from rules.boards.hexes import Board, Hex, centre


def noise(rng: Random, board: Board, *wavelengths: float) -> dict[Hex, float]:
    """About -1 to 1 for each hex. Wavelengths are in hex sides; each counts less than the one before."""
    heights = dict.fromkeys(board, 0.0)
    weight = 1.0
    for wavelength in wavelengths:
        across, down = int(1.5 * board.columns / wavelength) + 3, int(1.8 * board.rows / wavelength) + 3
        knots = [[rng.uniform(-weight, weight) for _ in range(across)] for _ in range(down)]
        shift_x, shift_y = rng.random(), rng.random()
        for hex in heights:
            x, y = centre(hex)
            column, right = _cell(x / wavelength + shift_x)
            row, low = _cell(y / wavelength + shift_y)
            above = knots[row][column] * (1 - right) + knots[row][column + 1] * right
            below = knots[row + 1][column] * (1 - right) + knots[row + 1][column + 1] * right
            heights[hex] += above * (1 - low) + below * low
        weight *= 0.7
    return heights


def _cell(along: float) -> tuple[int, float]:
    part = along % 1
    return int(along), part * part * (3 - 2 * part)
