"""What happens at sea."""

from rules.boards.hexes import Hex
from rules.empires.events.base import ForceFact
from rules.empires.state import State


class Embarked(ForceFact, frozen=True, kw_only=True, tag="empires.embarked"):
    fleet: str
    hex: Hex
    cause: str

    def apply(self, state: State) -> None:
        force = self.subject(state)
        force.aboard, force.embarked_on, force.route, force.inside = self.fleet, state.now.turn, None, False
        state.lift(force)
        state.place(force, self.hex)
