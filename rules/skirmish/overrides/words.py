"""An override's events, in words that do for a player and for the referee alike."""

from rules.boards.table import region, written
from rules.kernel.events import Event
from rules.skirmish import words
from rules.skirmish.events.units import UnitEvent
from rules.skirmish.overrides import events as e
from rules.skirmish.texts import _, plural
from rules.skirmish.view import View


def decree(view: View, event: Event) -> str:
    """Empty if the event is not one that only the referee brings about."""

    def unit(of: UnitEvent) -> str:
        name = words.piece(of.unit, of.type)
        return name if of.side == view.viewer else f"{view.sides[of.side].name} {name}"

    match event:
        case e.UnitShifted(boards=boards) if boards:
            return _("The referee put {unit} aboard {transport}.", unit=unit(event), transport=boards)
        case e.UnitShifted():
            points = {"origin": written(event.origin), "point": written(event.figures[0])}
            return _("The referee moved {unit} from {origin} to {point}.", unit=unit(event), **points)
        case e.FiguresRevived():
            return plural(
                "The referee brought back {n} figure of {unit}, at {point}.",
                "The referee brought back {n} figures of {unit}, at {point}.",
                event.count,
                unit=unit(event),
                point=written(event.after.at),
            )
        case e.UnitRemoved():
            return _("The referee removed {unit} from {point}.", unit=unit(event), point=written(event.at))
        case e.FundsAmended(before=old, after=new):
            side = view.sides[event.side].name
            return _(
                "The referee changed the points that {side} has to spend from {old} to {new}.",
                side=side,
                old=old,
                new=new,
            )
        case e.SkyAmended():
            return _(
                "The referee changed the weather or the light. It is now: {sky}.", sky=words.sky_name(event.sky).lower()
            )
        case e.ObjectiveAmended(is_added=True):
            return _("The referee added an objective at {point}.", point=written(event.at))
        case e.ObjectiveAmended():
            return _("The referee took away the objective at {point}.", point=written(event.at))
        case e.AreaAmended():
            middle = region(event.area.outline).shape.point_on_surface()
            point = written((round(middle.x), round(middle.y)))
            if event.is_added:
                return _("The referee laid an area of terrain at {point}.", point=point)
            return _("The referee took away an area of terrain at {point}.", point=point)
        case e.RoundsAmended():
            return _("The referee made round {n} the last.", n=event.rounds)
        case e.BattlesAmended():
            return _("The referee made battle {n} the last.", n=event.battles)
    return ""
