"""A sheet played by the resolver's own code, on a state made of nothing but what its side knows."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from rules.boards.squares import Cell
from rules.kernel.events import Verdict
from rules.kernel.verbs import Order
from rules.tactics import fire
from rules.tactics.events.units import UnitMoved, UnitUnloaded
from rules.tactics.reasons import verdict
from rules.tactics.state import Side, State, Unit
from rules.tactics.turn import Turn, aiming
from rules.tactics.turn.acting import advance_capture
from rules.tactics.view import View


class Foreseen(NamedTuple):
    order: Order
    verdict: Verdict
    route: tuple[Cell, ...] = ()  # of a move or an unloading, from the cell that is left
    attacker: Unit | None = None  # where its move ends
    target: Unit | None = None  # with its label for an id
    forecast: fire.Forecast | None = None  # if the sheet's earlier shots leave the target standing
    too_late: float | None = None  # the chance that they do not; None for the first shot at it


class Rehearsal:
    """No die is rolled, so each shot finds its target standing. The viewer must be a side."""

    def __init__(self, view: View) -> None:
        self.state = imagine(view)  # as the lines played so far leave it
        self.side = self.state.sides[view.viewer]
        self.turn = Turn(self.state, self.side)
        self._shot_at: dict[str, fire.Health] = {}  # by label

    def play(self, sheet: Sequence[Order]) -> list[Foreseen]:
        """Each line but GENERAL, in the order of play."""
        foreseen = [self.carry_out(order) for order in self.turn.before_fire(sheet)]
        for unit in self.turn.idle_capturers(sheet):
            for event in advance_capture(self.turn, unit):
                event.apply(self.state)
        return foreseen + [self._fire(order) for order in sheet if order.verb == "FIRE"]

    def carry_out(self, order: Order) -> Foreseen:
        route: tuple[Cell, ...] = ()
        for event in self.turn.carry_out(order):
            if isinstance(event, UnitMoved):
                route = event.route
            elif isinstance(event, UnitUnloaded):
                route = event.subject(self.state).cell, event.cell
            event.apply(self.state)
        assert isinstance(event, Verdict)
        return Foreseen(order, event, route)

    def _fire(self, order: Order) -> Foreseen:
        aim = aiming.aim(self.turn, order)
        if isinstance(aim, Verdict):
            return Foreseen(order, aim)
        unit, target = aim
        fired = verdict(unit.side, order, "fired", unit=unit.id, target=target.id, type=target.type, cell=target.cell)
        before = self._shot_at.get(target.id)
        forecast, self._shot_at[target.id] = fire.follow_up(self.state, unit, target, before or fire.unharmed(target))
        return Foreseen(order, fired, (), unit, target, forecast, before[0] if before else None)


def imagine(view: View) -> State:
    """The game as it would be if nothing were hidden from the viewer. Changing it leaves the view as it was."""
    owners = {cell: building.owner for cell, building in view.buildings.items()}
    sides = {
        id: Side(
            id=id,
            name=banner.name,
            funds=banner.funds or 0,
            general=banner.general,
            meter=banner.meter or 0,
            is_out=banner.is_out,
            owners=dict(owners),
        )
        for id, banner in view.sides.items()
    }
    for unit in *map(copy, view.units.values()), *view.enemies():
        sides[unit.side].units[unit.id] = unit
    own = sides[view.viewer]
    own.contacts, own.units_made, own.contacts_made = dict(view.contacts), view.units_made, view.contacts_made
    return State(
        rules=view.rules,
        ground=view.ground,
        zones=view.zones,
        buildings={cell: copy(building) for cell, building in view.buildings.items()},
        sides=sides,
        order=view.order,
        round=view.round,
        active=view.active,
        weather=view.weather,
        powers=dict(view.powers),
        outcome=view.outcome,
    )


def rehearse(view: View, sheet: Sequence[Order]) -> list[Foreseen]:
    """Nothing for a viewer who has no sheet to play."""
    return Rehearsal(view).play(sheet) if sheet and view.is_to_play else []
