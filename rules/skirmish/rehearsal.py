"""A sheet played by the resolver's own code, on a state made of nothing but what its side knows."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.boards.table import Point
from rules.kernel.events import Verdict
from rules.kernel.verbs import Order
from rules.skirmish.deployment import Deployment
from rules.skirmish.events import UnitMoved, UnitPlaced, UnitUnloaded
from rules.skirmish.fire import Forecast
from rules.skirmish.state import Side, State
from rules.skirmish.troops import Unit
from rules.skirmish.turn import Turn
from rules.skirmish.view import View


class Foreseen(NamedTuple):
    order: Order
    verdict: Verdict
    unit: Unit | None  # as the line leaves it, if it is on the table
    route: tuple[Point, ...]  # of a move or an unloading, from the point that is left
    ap: int  # spent
    forecasts: dict[str, Forecast]  # of an attack, by label


class Rehearsal:
    """No die is rolled and nobody looks, so each contact stays as it was reported. The viewer must be a side."""

    def __init__(self, view: View) -> None:
        self.state = imagine(view)  # as the lines played so far leave it
        self.side = self.state.sides[view.viewer]
        self.turn = Turn(self.state, self.side)
        self.deployment = Deployment(self.state, self.side)

    def play(self, sheet: Sequence[Order]) -> list[Foreseen]:
        """In the order of play. Lines that belong to another kind of step are left out."""
        kind = "turn" if self.state.stage == "turn" else "refit"
        return [self.carry_out(order) for order in Deployment.in_order(sheet) if order.declaration.is_open(kind)]

    def carry_out(self, order: Order) -> Foreseen:
        id, route = order["unit"], tuple[Point, ...]()
        spent = self.turn.spent[id]
        for event in (self.turn if self.state.stage == "turn" else self.deployment).carry_out(order):
            if isinstance(event, UnitMoved):
                route = event.route
            elif isinstance(event, UnitUnloaded):
                route = self.side.units[id].at, event.figures[0]
            elif isinstance(event, UnitPlaced):
                id = event.unit.id
            event.apply(self.state)
        assert isinstance(event, Verdict)
        return Foreseen(order, event, self.side.units.get(id), route, self.turn.spent[id] - spent, self.turn.forecasts)


def imagine(view: View) -> State:
    """The game as it would be if nothing were hidden from the viewer. Changing it leaves the view as it was."""
    sides = {id: Side(id=id, name=seat.name) for id, seat in view.sides.items()}
    own = sides[view.viewer]
    own.funds, own.units, own.reserve, own.units_made = (
        view.funds,
        dict(view.units),
        dict(view.reserve),
        view.units_made,
    )
    own.contacts, own.labels = dict(view.contacts), {label: label for label in view.contacts}
    sides[view.enemy].units = {
        label: Unit(id=label, type=contact.type, figures=contact.figures, facing=contact.facing)
        for label, contact in view.contacts.items()
    }
    return State(
        rules=view.rules,
        tables=view.tables,
        table=view.table,
        sides=sides,
        battle=view.battle,
        round=view.round,
        turn=view.turn,
        first=view.first,
        active=view.active,
        sky=view.sky,
    )


def rehearse(view: View, sheet: Sequence[Order]) -> list[Foreseen]:
    """Nothing for a viewer who has no sheet to play."""
    return Rehearsal(view).play(sheet) if sheet and view.is_to_play else []
