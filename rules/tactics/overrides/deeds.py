"""What each override does. It is a generator over a copy of the state, so it may give up half way."""

from collections.abc import Callable
from typing import cast

from rules.boards.squares import Cell
from rules.kernel.amounts import amended
from rules.kernel.events import EVERYONE
from rules.kernel.languages import all_of
from rules.kernel.overrides import Caution, Deed, Refusal
from rules.kernel.seats import split_id
from rules.kernel.verbs import Order
from rules.tactics import victory
from rules.tactics.events.units import about, placed
from rules.tactics.names import POWER_WORDS, TERRAIN_NAMES, UNIT_NAMES
from rules.tactics.overrides import events as e
from rules.tactics.sight import look
from rules.tactics.state import NEUTRAL, Side, State, Unit
from rules.tactics.tables import FULL_HP, TERRAINS, UNITS, Weather
from rules.tactics.texts import _
from rules.tactics.words import piece


def called(state: State, unit: Unit) -> str:
    """Red U3 Tank"""
    return f"{state.sides[unit.side].name} {piece(unit.id, unit.type)}"


def move(state: State, order: Order) -> Deed:
    unit = _unit(state, order["unit"])
    origin, was_on_map = unit.cell, not unit.aboard
    if order["transport"]:
        transport = _unit(state, order["transport"])
        if unit.aboard != transport.id or unit.side != transport.side:
            _find_seat(state, unit, transport)
            yield e.UnitShifted(**about(unit), type=unit.type, origin=origin, cell=transport.cell, boards=transport.id)
    elif (cell := order["cell"]) != origin or not was_on_map:
        _find_room(state, unit.type, cell)
        yield e.UnitShifted(**about(unit), type=unit.type, origin=origin, cell=cell)
        yield from look(state, {origin: cell} if was_on_map else {})


def create(state: State, order: Order) -> Deed:
    side, type = _side(state, order), order["type"]
    if type == "CARRIER" and not state.rules.carrier:
        raise Refusal(_("This game is played without aircraft carriers."))
    _find_room(state, type, order["cell"])
    yield placed(side, type, order["cell"], "referee", order.number("hp") or FULL_HP)


def edit(state: State, order: Order) -> Deed:
    unit, ammo, fuel = _unit(state, order["unit"]), order.number("ammo"), order.number("fuel")
    name, is_dived = called(state, unit), {"YES": True, "NO": False}.get(order["dived"])
    if ammo is not None and not (state.rules.ammunition and unit.kind.ammo):
        raise Refusal(_("No ammunition is counted for {unit}.", unit=name))
    if ammo is not None and ammo > unit.kind.ammo:
        raise Refusal(_("{unit} holds at most {n} ammunition.", unit=name, n=unit.kind.ammo))
    if fuel is not None and not (state.rules.fuel and unit.kind.class_ != "infantry"):
        raise Refusal(_("No fuel is counted for {unit}.", unit=name))
    if is_dived and unit.kind.class_ != "submarine":
        raise Refusal(_("{unit} is not a submarine.", unit=name))
    if fuel == 0 and unit.kind.domain == "air":
        yield Caution(_("Unless it is refilled, {unit} will crash as its next turn opens.", unit=name))
    yield e.UnitAmended(**about(unit), type=unit.type, hp=order.number("hp"), ammo=ammo, fuel=fuel, is_dived=is_dived)


def remove(state: State, order: Order) -> Deed:
    unit = _unit(state, order["unit"])
    side = state.sides[unit.side]
    cargo = side.cargo(unit)
    if len(side.units) == 1 + len(cargo):
        cause = _("{side} would be left with no unit, and so be out.", side=side.name)
        raise Refusal(cause, _("Give it another with CREATE first, or put it out with ELIMINATE."))
    if cargo:
        yield Caution(_("Its cargo goes with it: {units}.", units=all_of(piece(each.id, each.type) for each in cargo)))
    yield from victory.lose(state, unit, "referee")


def funds(state: State, order: Order) -> Deed:
    side = _side(state, order)
    yield e.FundsAmended(audience=(side.id,), side=side.id, before=side.funds, after=_amount(order, side.funds))


def meter(state: State, order: Order) -> Deed:
    side = _led(state, order)
    yield e.MeterAmended(audience=(side.id,), side=side.id, before=side.meter, after=_amount(order, side.meter))


def general(state: State, order: Order) -> Deed:
    side, power = _led(state, order), order["power"]
    if rival := next((other for other in state.playing() if other.general == power and other is not side), None):
        yield Caution(_("{side} has the general {power} too.", side=rival.name, power=POWER_WORDS[power]))
    yield e.GeneralReplaced(audience=EVERYONE, side=side.id, power=power)


def owner(state: State, order: Order) -> Deed:
    cell, heir = _building(state, order), NEUTRAL if order["side"] == "NOBODY" else _side(state, order).id
    if state.buildings[cell].owner != heir:
        _spare_hq(state, cell)
        yield from victory.hand_over(state, cell, heir)


def capture(state: State, order: Order) -> Deed:
    cell = _building(state, order)
    holder, unit = state.buildings[cell].owner, state.occupants().get(cell)
    if unit is None or unit.kind.class_ != "infantry" or unit.side == holder:
        raise Refusal(_("No infantry or bazooka stands on {cell} that could capture it.", cell=cell))
    told = tuple(filter(None, (unit.side, holder))) if state.rules.fog else EVERYONE
    yield e.CaptureAmended(audience=told, cell=cell, points=int(order["points"]))


def terrain(state: State, order: Order) -> Deed:
    cell, new = order["cell"], TERRAINS[order["terrain"].lower()]
    _spare_hq(state, cell)
    if (unit := state.occupants().get(cell)) and unit.kind.gear not in new.costs:
        cause = _("{unit} is on {cell}, and could not stay there.", unit=called(state, unit), cell=cell)
        raise Refusal(cause, _("Move it first."))
    if not new.is_building and cell in state.buildings and (holder := state.buildings[cell].owner):
        yield Caution(_("{side} loses a building.", side=state.sides[holder].name))
    yield e.CellRedrawn(audience=EVERYONE, cell=cell, terrain=new.name, is_building=new.is_building)


def weather(state: State, order: Order) -> Deed:
    yield e.WeatherAmended(audience=EVERYONE, weather=cast(Weather, order["weather"].lower()))


def rounds(state: State, order: Order) -> Deed:
    if (last := int(order["rounds"])) < state.round:
        raise Refusal(_("This is already round {round}.", round=state.round))
    yield e.LimitAmended(audience=EVERYONE, rounds=last)


def eliminate(state: State, order: Order) -> Deed:
    yield from victory.eliminate(state, _side(state, order), "referee")
    if state.outcome:
        yield Caution(_("This ends the game: {side} wins.", side=state.playing()[0].name))


def _unit(state: State, full_id: str) -> Unit:
    side, id = split_id(full_id)
    return state.sides[side].units[id]


def _side(state: State, order: Order) -> Side:
    if (side := state.sides[order["side"]]).is_out:
        raise Refusal(_("{side} is out of the game.", side=side.name))
    return side


def _led(state: State, order: Order) -> Side:
    if not state.rules.generals:
        raise Refusal(_("This game is played without generals."))
    return _side(state, order)


def _amount(order: Order, held: int) -> int:
    if (after := amended(order, held)) < 0:
        raise Refusal(_("That takes {count}, out of only {held}.", count=order["count"], held=held))
    return after


def _building(state: State, order: Order) -> Cell:
    if (cell := order["cell"]) not in state.buildings:
        name = TERRAIN_NAMES[state.ground[cell].name]()
        raise Refusal(_("{cell} ({terrain}) is not a building.", cell=cell, terrain=name))
    return cell


def _spare_hq(state: State, cell: Cell) -> None:
    if state.ground[cell].name == "hq" and (holder := state.buildings[cell].owner):
        cause = _("{cell} is the HQ of {side}.", cell=cell, side=state.sides[holder].name)
        raise Refusal(cause, _("To put that side out, use ELIMINATE."))


def _find_room(state: State, type: str, cell: Cell) -> None:
    if UNITS[type].gear not in (ground := state.ground[cell]).costs:
        name = TERRAIN_NAMES[ground.name]()
        raise Refusal(_("{type} cannot be on {cell} ({terrain}).", type=UNIT_NAMES[type](), cell=cell, terrain=name))
    if other := state.occupants().get(cell):
        raise Refusal(_("{unit} is on {cell}.", unit=called(state, other), cell=cell), _("Move it first."))


def _find_seat(state: State, unit: Unit, transport: Unit) -> None:
    names = {"unit": called(state, unit), "transport": called(state, transport)}
    if transport.side != unit.side or unit.kind.class_ not in transport.kind.carries:
        raise Refusal(_("{transport} cannot carry {unit}.", **names))
    if len(state.sides[unit.side].passengers(transport)) >= transport.kind.seats:
        raise Refusal(_("{transport} has no seat left for {unit}.", **names))


DEEDS: dict[str, Callable[[State, Order], Deed]] = {
    deed.__name__.upper(): deed
    for deed in (move, create, edit, remove, funds, owner, capture, terrain, weather, meter, general, rounds, eliminate)
}
