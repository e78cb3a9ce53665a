from rules.empires.diplomacy.state import Pact
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class PactFact(Event, frozen=True, kw_only=True):
    """Of one party's copy, and told to that party alone."""

    realm: SeatId
    id: str
    pact: Pact
