"""The figures and dice tables of the sea."""

from rules.kernel.dice import D6, Table

SAILING = "empires.fleet.move"
TRANSPORT = "empires.fleet.transport"

HEXES_A_MONTH = 4
POINTS_A_SHIP = 500
ROUNDS = 2

STORM = Table(SAILING, D6, {1: "a ship sinks", (2, 6): "no harm"})
BROADSIDE = Table("empires.fleet.battle", D6, {(1, 4): "no harm", (5, 6): "an enemy ship sinks"})


def hits(faces: tuple[int, ...]) -> int:
    return sum(BROADSIDE[face] != "no harm" for face in faces)
