from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


def break_peace(state: State, breaker: SeatId, victim: SeatId, how: str, hex: Hex) -> Iterator[Event]:
    """Ends every pact between the two, and gives the victim proof. `how` is "march", "sea", "spell" or "plot"."""
    yield from ()


def break_alliance(state: State, realm: SeatId, hex: Hex) -> Iterator[Event]:
    """Ends the realm's temporary alliance with the independent empire at `hex`."""
    yield from ()
