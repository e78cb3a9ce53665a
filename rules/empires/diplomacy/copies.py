from rules.empires.diplomacy.state import Pact
from rules.empires.events.base import Fact
from rules.kernel.seats import SeatId


class PactFact(Fact, frozen=True, kw_only=True):
    """Of one party's copy, and told to that party alone."""

    realm: SeatId
    id: str
    pact: Pact
