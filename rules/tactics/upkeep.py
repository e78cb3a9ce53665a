"""What happens between two sheets: fuel, weather, income, repair and supply."""

from collections.abc import Iterator

from rules.boards.squares import distance
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.tactics.events.game import IncomeCollected, TurnOpened, WeatherSet
from rules.tactics.events.units import DepthChanged, FuelBurnt, UnitRepaired, UnitSupplied, about
from rules.tactics.sight import look
from rules.tactics.state import Side, State, Unit
from rules.tactics.tables import FULL_FUEL, FULL_HP, REPAIR_HP, WEATHER
from rules.tactics.victory import by_scores, lose


def burn_fuel(state: State, side: Side) -> Iterator[Event]:
    burning = (unit for unit in side.units.values() if unit.fuel and not unit.aboard and unit.kind.class_ != "infantry")
    if state.rules.fuel and (left := {unit.id: max(0, unit.fuel - 1 - unit.is_dived) for unit in burning}):
        yield FuelBurnt(audience=(side.id,), side=side.id, left=left)


def open_next_turn(state: State, dice: Dice) -> Iterator[Event]:
    while not state.outcome:
        to_come = state.order[state.order.index(state.active) + 1 :] if state.active else ()
        side = next((side for side in state.playing() if side.id in to_come), None)
        round = state.round + (side is None)
        if round > state.rules.rounds:
            yield by_scores(state, "limit")
            return
        rolls_weather = state.rules.weather and side is None and round > 1
        side = side or state.playing()[0]
        yield TurnOpened(audience=EVERYONE, round=round, side=side.id)
        if rolls_weather:
            sky = dice.about(f"round {round}")
            yield WeatherSet(audience=EVERYONE, weather=sky.consult(WEATHER), rolls=sky.shown())
        yield from look(state)
        yield from _upkeep(state, side)
        if not side.is_out:  # its last units may have crashed
            return


def _upkeep(state: State, side: Side) -> Iterator[Event]:
    if state.rules.mode != "battle" and (income := len(state.owned(side.id))):
        yield IncomeCollected(audience=(side.id,), side=side.id, amount=income)
    for unit in side.units.values():
        if unit.takes_repairs and _is_at_base(state, unit):
            price = unit.kind.repair_cost
            if gained := min(REPAIR_HP, FULL_HP - unit.hp, side.funds // price):
                yield UnitRepaired(**about(unit), gained=gained, cost=gained * price)
    for unit in side.units.values():
        if (unit.ammo < unit.kind.ammo or unit.fuel < FULL_FUEL) and _is_supplied(state, side, unit):
            yield UnitSupplied(**about(unit), ammo=unit.kind.ammo, fuel=FULL_FUEL)
    for unit in [unit for unit in side.units.values() if state.rules.fuel and not unit.fuel and not unit.aboard]:
        if unit.kind.domain == "air":
            yield from lose(state, unit, "fuel")
        elif unit.is_dived:
            yield DepthChanged(**about(unit), is_dived=False, is_forced=True)
            yield from look(state)


def _is_at_base(state: State, unit: Unit) -> bool:
    if unit.aboard or state.ground[unit.cell].repairs != unit.kind.domain:
        return False
    return state.buildings[unit.cell].owner == unit.side


def _is_supplied(state: State, side: Side, unit: Unit) -> bool:
    if unit.aboard:
        return side.units[unit.aboard].type == "CARRIER"
    trucks = (other for other in side.units.values() if other.type == "APC" and not other.aboard)
    return _is_at_base(state, unit) or any(distance(truck.cell, unit.cell) == 1 for truck in trucks)
