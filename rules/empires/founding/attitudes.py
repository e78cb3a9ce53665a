from rules.boards.hexes import Hex
from rules.empires.state import State
from rules.kernel.seats import SeatId


def attitude(state: State, realm: SeatId, hex: Hex) -> int:
    """What the independent empire at `hex` adds to this realm's embassy rolls."""
    return 0
