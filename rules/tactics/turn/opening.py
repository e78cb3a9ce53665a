"""Before anything moves: the power, repairs and purchases."""

from collections.abc import Iterator

from rules.boards.squares import Cell
from rules.kernel.events import EVERYONE, Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible
from rules.tactics.events.game import PowerUsed
from rules.tactics.events.units import RepairsSet, UnitRepaired, about, placed
from rules.tactics.tables import FACTORIES, FULL_HP, MEDIC_HP, POWER_COST, UNITS
from rules.tactics.turn.progress import Progress


def power(turn: Progress, order: Order) -> Iterator[Event]:
    side = turn.side
    if not side.general:
        raise Impossible("no_generals")
    if side.id in turn.state.powers:
        raise Impossible("power_spent")
    if side.meter < POWER_COST:
        raise Impossible("meter_low", meter=side.meter, cost=POWER_COST)
    yield PowerUsed(audience=EVERYONE, side=side.id, power=side.general, cost=POWER_COST)
    for unit in side.units.values() if side.general == "MEDIC" else ():
        if gained := min(MEDIC_HP, FULL_HP - unit.hp):
            yield UnitRepaired(**about(unit), gained=gained, cost=0)
    yield turn.verdict(order, "power_used", power=side.general)


def repair(turn: Progress, order: Order) -> Iterator[Event]:
    unit, is_on = turn.unit(order["unit"]), order["answer"] == "ON"
    yield RepairsSet(**about(unit), is_on=is_on)
    yield turn.verdict(order, "repairs_on" if is_on else "repairs_off", unit=unit.id)


def buy(turn: Progress, order: Order) -> Iterator[Event]:
    side, type, cell = turn.side, order["type"], turn.cell(order["cell"])
    _must_be_site(turn, type, cell)
    if cell in turn.state.occupants():
        raise Impossible("cell_taken", cell=cell)
    if (cost := UNITS[type].cost) > side.funds:
        raise Impossible("funds_low" if cost > turn.purse else "funds_spent", type=type, cost=cost, funds=side.funds)
    yield (new := placed(side, type, cell, "bought"))
    turn.done[new.unit] = "just_built"
    yield turn.verdict(order, "bought", unit=new.unit, type=type, cell=cell, cost=new.cost, funds=side.funds)


def _must_be_site(turn: Progress, type: str, cell: Cell) -> None:
    state, kind = turn.state, UNITS[type]
    if type == "CARRIER" and not state.rules.carrier:
        raise Impossible("no_carriers")
    match state.rules.mode, state.stage:
        case "conquest", "turn":
            cells = [own for own in state.owned(turn.side.id) if state.ground[own].builds == kind.domain]
            if not cells:
                raise Impossible("no_such_factory", terrain=FACTORIES[kind.domain])
            if cell not in cells:
                raise Impossible("no_factory", cell=cell, terrain=FACTORIES[kind.domain], cells=" ".join(cells))
        case "war", "setup":
            if state.zones.get(cell) != turn.side.id:
                raise Impossible("outside_zone", cell=cell)
            if kind.gear not in state.ground[cell].costs:
                raise Impossible("cannot_stand", type=type, cell=cell, terrain=state.ground[cell].name)
        case mode, _:
            raise Impossible("too_early" if mode == "conquest" else "nothing_built")
