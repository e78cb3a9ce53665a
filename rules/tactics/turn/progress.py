"""How far a side's turn has got, and the checks that all its orders share."""

from rules.boards.squares import Cell
from rules.kernel.events import Verdict
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible
from rules.tactics.reasons import verdict
from rules.tactics.state import Side, State, Unit


class Progress:
    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side = state, side
        occupants = state.occupants()
        # The sheet was written from the report, so its routes and labels mean the enemies as they were there.
        self.reported = {label: occupants[contact.cell] for label, contact in side.contacts.items()}
        self.purse = side.funds  # before any purchase
        self.moved: set[str] = set()
        self.done: dict[str, str] = {}  # by unit, the reason to give its later orders

    def verdict(self, order: Order, reason: str, **facts: str | int) -> Verdict:
        return verdict(self.side.id, order, reason, (), **facts)

    def must_be_playing(self) -> None:
        if self.side.is_out or self.state.outcome:
            raise Impossible("side_out" if self.side.is_out else "game_over")

    def unit(self, id: str) -> Unit:
        if id not in self.side.units:
            raise Impossible("no_unit", unit=id)
        return self.side.units[id]

    def must_be_free(self, unit: Unit) -> None:
        if unit.aboard:
            raise Impossible("is_aboard", unit=unit.id, transport=unit.aboard)
        if unit.id in self.done:
            raise Impossible(self.done[unit.id], unit=unit.id)

    def cell(self, cell: Cell) -> Cell:
        if cell not in self.state.ground.board:
            raise Impossible("no_cell", cell=cell)
        return cell
