"""What the peoples of the independent empires think of each realm."""

from rules.boards.hexes import Hex
from rules.empires.state import State
from rules.empires.view import View
from rules.kernel.seats import SeatId
from rules.kernel.words import key


def attitude(world: State | View, realm: SeatId, hex: Hex) -> int:
    """What the independent empire at `hex` adds to this realm's embassy rolls. It is public, so a view will do."""
    name = world.founding.people_at(hex)
    people = next((people for people in world.scenario.peoples if people.name == name), None)
    if people is None or realm not in world.banners:
        return 0
    known_as = {key(world.banners[realm].seat), key(world.banners[realm].faction)} - {""}
    if known_as & set(map(key, people.enemies)):
        return -1
    return 1 if known_as & set(map(key, (people.name, *people.allies))) else 0
