"""What befell a side's own units, other than in a battle's account or by its orders."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.kernel.events import Event
from rules.kernel.languages import Phrase
from rules.kernel.report import Item, News, Tone
from rules.operations import events as e
from rules.operations import words
from rules.operations.texts import _, lazy
from rules.operations.view import View


class Fortune(NamedTuple):
    text: Phrase
    tone: Tone = "plain"
    rule: str = ""


_ARRIVED = Fortune(lazy("Arrived at {region}: {units}."), "good")
_SHELTERED = Fortune(lazy("Gone into the fortress of {region}: {units}."), "warning", "operations.siege.fortress")
_CUT_OFF = Fortune(lazy("Out of supply at {region}: {units}."), "warning", "operations.supply.attrition")
_RESUPPLIED = Fortune(lazy("Back in supply at {region}: {units}."), "good")
_JOURNEYS = {
    "retreat": Fortune(lazy("Retreated to {region}: {units}."), "warning"),
    "return": Fortune(lazy("Back in port at {region}: {units}."), "warning"),
    "flee": Fortune(lazy("Fled to {region} when their base fell: {units}."), "warning"),
}
_HARMS = {
    "attrition": Fortune(lazy("Wasting away at {region}: {units}."), "bad", "operations.supply.attrition"),
    "effect": Fortune(lazy("Hit by a card or an event at {region}: {units}."), "bad"),
    "reembark": Fortune(lazy("Hurt while going back aboard: {units}."), "bad", "operations.naval.landing"),
}
_LOSSES = {
    "attrition": Fortune(lazy("Eliminated at {region}, unsupplied: {units}."), "bad", "operations.supply.attrition"),
    "effect": Fortune(lazy("Eliminated at {region} by a card or an event: {units}."), "bad"),
    "flee": Fortune(lazy("Lost with their base at {region}: {units}."), "bad", "operations.air.missions"),
    "reembark": Fortune(lazy("Lost while going back aboard: {units}."), "bad", "operations.naval.landing"),
    "overrun": Fortune(lazy("Overrun at {region}, with no escort: {units}."), "bad", "operations.units.traits"),
    "trapped": Fortune(lazy("Eliminated at {region}, with no way out: {units}."), "bad", "operations.battle.retreat"),
    "surrender": Fortune(lazy("Surrendered at {region}: {units}."), "bad", "operations.siege.surrender"),
    "cargo": Fortune(lazy("Lost with their transport: {units}."), "bad", "operations.naval.landing"),
}


def unit_news(view: View, events: Sequence[Event]) -> Iterator[News]:
    """Units that met the same fortune in the same place share a line."""
    lines: dict[tuple[Fortune, str, str], dict[str, str]] = {}
    for event in events:
        if isinstance(event, e.OfUnit) and (found := _fortune(event)):
            name = f"{event.unit} {words.type_name(view, event.type)}"
            if isinstance(event, e.UnitHurt):
                name = _("{unit} (down to {hp} HP)", unit=name, hp=event.hp)
            lines.setdefault((*found, event.side), {})[event.unit] = name
    for (fortune, region, side), units in lines.items():
        text = fortune.text(region=words.region_name(view, region), units=", ".join(units.values()))
        yield News(Item(text, "" if view.own else words.side_name(view, side), tone=fortune.tone, rule=fortune.rule))


def _fortune(event: e.OfUnit) -> tuple[Fortune, str] | None:
    match event:
        case e.UnitArrived():
            return _ARRIVED, event.region
        case e.UnitSheltered(is_inside=True):
            return _SHELTERED, event.region
        case e.SupplyChanged() if event.unsupplied < 2:
            return _CUT_OFF if event.unsupplied else _RESUPPLIED, event.region
        case e.UnitMoved() if event.cause in _JOURNEYS:
            return _JOURNEYS[event.cause], event.route[-1]
        case e.UnitHurt() if event.cause in _HARMS:
            return _HARMS[event.cause], event.region
        case e.UnitLost() if event.cause in _LOSSES:
            return _LOSSES[event.cause], event.region
    return None
