"""Columns 4 to 6 are sea, so column 5 is out of sight of land. Red has a port at 0305, and Blue one at 0705.

0305 touches 0404 and 0405; 0705 touches 0604 and 0605.
"""

from rules.boards.hexes import name
from tests.empires.positions import Position

RED_PORT, BLUE_PORT = "0305", "0705"


def strait(tiles=None, **options):
    sea = {name(column, row): "sea" for column in (4, 5, 6) for row in range(1, 10)}
    position = Position(sea | (tiles or {}), **options)
    position.land(RED_PORT, "city", ships_rolled=True)
    position.land(BLUE_PORT, "city", "S2", ships_rolled=True)
    return position


def laden(position, hex, ships=2, **force):
    """A fleet, and a force that has been aboard since last month."""
    fleet = position.fleet(hex, ships, force.get("realm", "S1"))
    passenger = position.force(hex, aboard=fleet.id, embarked_on=0, **force)
    return fleet, passenger
