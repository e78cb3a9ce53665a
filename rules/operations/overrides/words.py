"""An override's events, in words that do for a player and for the referee alike."""

from collections.abc import Iterator

from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.operations.events import CardDiscarded, OfUnit, ReplacementsChanged, UnitLost, UnitMoved
from rules.operations.overrides import events as e
from rules.operations.texts import _, say
from rules.operations.view import View
from rules.operations.words import card_name, link_name, region_name, side_name, signed, type_name


def decree(view: View, event: Event) -> str:
    """Empty if the event is not the referee's doing."""
    if isinstance(event, OfUnit):
        return _of_unit(view, event, _unit(view, event.side, event.unit, event.type))
    side = side_name(view, getattr(event, "side", ""))
    match event:
        case e.UnitGranted(unit=unit):
            name, region = _unit(view, unit.side, unit.id, unit.type), region_name(view, unit.region)
            return _("The referee put {unit} at {region}, with {hp} HP.", unit=name, region=region, hp=unit.hp)
        case e.RegionGranted(owner=""):
            return _("The referee made {region} neutral.", region=region_name(view, event.region))
        case e.RegionGranted(region=region, owner=owner):
            return _(
                "The referee gave {region} to {side}.", region=region_name(view, region), side=side_name(view, owner)
            )
        case e.LinkAmended(between=(here, there)):
            ends = {"one": region_name(view, here), "other": region_name(view, there)}
            return _(
                "The referee changed the link from {one} to {other}: {link}.", **ends, link=link_name(view, event.kind)
            )
        case e.PointsAmended(before=old, after=new):
            return _("The referee changed the points of {side} from {old} to {new}.", side=side, old=old, new=new)
        case ReplacementsChanged(cause="referee"):
            return _("The referee changed the replacement points of {side} by {n}.", side=side, n=signed(event.by))
        case e.CardDealt():
            return _(
                "The referee dealt {side} a card: {card}.", side=side, card=f"{event.id} {card_name(view, event.card)}"
            )
        case CardDiscarded(cause="referee"):
            card = f"{event.id} {card_name(view, event.card)}"
            return _("The referee took a card from {side}: {card}.", side=side, card=card)
        case e.IncidentForced():
            return _("The referee brought about an event: {event}.", event=say(view.incidents[event.incident].name))
        case e.LimitAmended():
            return _("The referee made turn {n} the last.", n=event.turns)
    return ""


def _unit(view: View, side: str, id: str, type: str) -> str:
    name = f"{id} {type_name(view, type)}"
    return name if side == view.viewer else f"{side_name(view, side)} {name}"


def _of_unit(view: View, event: OfUnit, unit: str) -> str:
    match event:
        case UnitMoved(cause="referee"):
            origin, goal = region_name(view, event.route[0]), region_name(view, event.route[-1])
            return _("The referee moved {unit} from {origin} to {goal}.", unit=unit, origin=origin, goal=goal)
        case UnitLost(cause="referee"):
            return _("The referee removed {unit} from {region}.", unit=unit, region=region_name(view, event.region))
        case e.UnitWithheld():
            return _("The referee removed {unit} from the reinforcements.", unit=unit)
        case e.UnitAmended():
            return _("The referee changed {unit}: {changes}.", unit=unit, changes=all_of(_changes(event)))
    return ""


def _changes(event: e.UnitAmended) -> Iterator[str]:
    if event.hp is not None:
        yield _("{n} HP", n=event.hp)
    if event.unsupplied is not None:
        yield _("supply checks failed: {n}", n=event.unsupplied) if event.unsupplied else _("in supply")
    if event.is_entrenched is not None:
        yield _("entrenched") if event.is_entrenched else _("not entrenched")
