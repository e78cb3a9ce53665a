"""Opening a game, and the set-up step in which generals are chosen and the armies of a war are bought."""

from collections.abc import Iterator, Sequence

from rules.boards.squares import distance, reading_order
from rules.kernel.dice import D10, Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import Seat
from rules.tactics.events.game import ChangeLost, GameOpened, GeneralChosen, PlayOrderSet
from rules.tactics.events.units import placed
from rules.tactics.reasons import verdict
from rules.tactics.scenario import Scenario
from rules.tactics.sight import look
from rules.tactics.state import NEUTRAL, Side, State
from rules.tactics.tables import DEFAULT_INFANTRY, POWERS
from rules.tactics.turn import Turn
from rules.tactics.upkeep import open_next_turn


def setup(scenario: Scenario, seats: Sequence[Seat], dice: Dice) -> Iterator[Event]:
    """With fewer seats than the map has sides, the buildings of the last are neutral. A neutral HQ is a city."""
    layout, ids = scenario.layout(), dict(enumerate((seat.id for seat in seats), 1))
    ground = layout.ground
    for cell, terrain in layout.ground.cells.items():
        if terrain.name == "hq" and layout.owners.get(cell) not in ids:
            ground = ground.changed(cell, "city")
    buildings = (cell for cell, terrain in ground.cells.items() if terrain.is_building)
    zones = layout.zones if scenario.mode == "war" else {}
    yield GameOpened(
        audience=EVERYONE,
        rules=scenario.rules(),
        ground=ground,
        seats=tuple(seats),
        owners={cell: ids.get(layout.owners.get(cell, 0), NEUTRAL) for cell in buildings},
        zones={cell: ids[number] for cell, number in zones.items() if number in ids},
        funds={"conquest": scenario.funds, "war": scenario.budget, "battle": 0}[scenario.mode],
    )
    order = tuple(ids.values())
    if scenario.order == "dice":
        rolls = dice.roll_off(order, D10, "tactics.setup.players")
        yield PlayOrderSet(audience=EVERYONE, order=tuple(rolls), faces={id: rolls[id] for id in order})
    else:
        yield PlayOrderSet(audience=EVERYONE, order=order)
    for number, id in ids.items():
        for made, unit in enumerate(unit for unit in layout.units.values() if unit.side == number):
            yield placed(Side(id=id, name="", units_made=made), unit.type, unit.cell, "map", unit.hp)


def begin(state: State, dice: Dice) -> Iterator[Event]:
    return look(state) if state.rules.has_setup else open_next_turn(state, dice)


def deploy(state: State, sheets: Sheets) -> Iterator[Event]:
    for side in state.playing():
        sheet, before = sheets.get(side.id, ()), side.units_made
        choices = [order for order in sheet if order.verb == "GENERAL"]
        if state.rules.generals:
            taken = {other.general for other in state.sides.values()}
            wanted = [power for order in choices for power in order.all("powers")]
            power = next(power for power in (*wanted, *POWERS) if power not in taken)
            yield GeneralChosen(audience=EVERYONE, side=side.id, power=power)
            yield from (verdict(side.id, order, "general_chosen", power=power) for order in choices)
        else:
            yield from (verdict(side.id, order, "no_generals") for order in choices)
        turn = Turn(state, side)
        for order in turn.before_fire(sheet):
            yield from turn.carry_out(order)
        if state.rules.mode == "war":
            if side.units_made == before:
                yield from _default_army(state, side)
            if side.funds:
                yield ChangeLost(audience=(side.id,), side=side.id, amount=side.funds)


def _default_army(state: State, side: Side) -> Iterator[Event]:
    taken = state.occupants()
    free = [cell for cell in state.ground.costs("foot") if state.zones.get(cell) == side.id and cell not in taken]
    hqs = [cell for cell in state.owned(side.id) if state.ground[cell].name == "hq"]
    free.sort(key=lambda cell: ([distance(cell, hq) for hq in hqs], reading_order(cell)))
    for cell in free[:DEFAULT_INFANTRY]:
        yield placed(side, "INFANTRY", cell, "default")
