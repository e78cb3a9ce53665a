"""An override's events, in words that do for a player and for the referee alike."""

from collections.abc import Iterator

from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.tactics.events.units import UnitLost, UnitPlaced
from rules.tactics.names import TERRAIN_NAMES
from rules.tactics.overrides import events as e
from rules.tactics.texts import _
from rules.tactics.view import View
from rules.tactics.words import WEATHER_EFFECTS, piece, power, side_name


def decree(view: View, event: Event) -> str:
    """Empty if the event is not the referee's doing."""

    def unit(of: e.UnitShifted | e.UnitAmended | UnitPlaced | UnitLost) -> str:
        name = piece(of.unit, of.type)
        return name if of.side == view.viewer else f"{side_name(view, of.side)} {name}"

    match event:
        case UnitPlaced(cause="referee"):
            return _("The referee put {unit} on {cell}, with {hp} HP.", unit=unit(event), cell=event.cell, hp=event.hp)
        case UnitLost(cause="referee"):
            return _("The referee removed {unit} from {cell}.", unit=unit(event), cell=event.cell)
        case e.UnitShifted(boards=boards) if boards:
            return _("The referee put {unit} aboard {transport}.", unit=unit(event), transport=boards)
        case e.UnitShifted(origin=origin, cell=cell):
            return _("The referee moved {unit} from {origin} to {cell}.", unit=unit(event), origin=origin, cell=cell)
        case e.UnitAmended():
            return _("The referee changed {unit}: {changes}.", unit=unit(event), changes=all_of(_changes(event)))
        case e.FundsAmended(before=old, after=new):
            side = side_name(view, event.side)
            return _("The referee changed the funds of {side} from {old} to {new}.", side=side, old=old, new=new)
        case e.MeterAmended(before=old, after=new):
            side = side_name(view, event.side)
            return _("The referee changed the meter of {side} from {old} to {new}.", side=side, old=old, new=new)
        case e.CaptureAmended():
            return _("The referee set the points left to capture at {cell} to {n}.", cell=event.cell, n=event.points)
        case e.CellRedrawn():
            return _("The referee redrew {cell}: {terrain}.", cell=event.cell, terrain=TERRAIN_NAMES[event.terrain]())
        case e.WeatherAmended():
            return _("The referee changed the weather. {effect}", effect=WEATHER_EFFECTS[event.weather]())
        case e.GeneralReplaced():
            side = side_name(view, event.side)
            return _("The referee gave {side} the general {power}.", side=side, power=power(event.power))
        case e.LimitAmended():
            return _("The referee made round {n} the last.", n=event.rounds)
    return ""


def _changes(event: e.UnitAmended) -> Iterator[str]:
    if event.hp is not None:
        yield _("{n} HP", n=event.hp)
    if event.ammo is not None:
        yield _("ammunition {n}", n=event.ammo)
    if event.fuel is not None:
        yield _("fuel {n}", n=event.fuel)
    if event.is_dived is not None:
        yield _("dived") if event.is_dived else _("surfaced")
