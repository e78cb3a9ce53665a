"""What a side's orders may name."""

from rules.kernel.verbs import Named, Things
from rules.operations.state import Side, Unit
from rules.operations.texts import _, say, spellings
from rules.operations.view import View
from rules.operations.words import card_name, region_name, type_name


def things(view: View) -> Things:
    own = view.own or Side(id="", name="")
    return {
        "seat": {id: Named(banner.name) for id, banner in view.sides.items()},
        "region": {
            id: Named(say(region.name), also=tuple(spellings(region.name))) for id, region in view.world.regions.items()
        },
        # Choices and cards head the list of pieces, since on a phone their tray opens out of sight.
        "choice": {id: Named(say(view.incidents[incident].name)) for id, incident in own.choices.items()},
        "card": {id: Named(card_name(view, card)) for id, card in own.hand.items()},
        "unit": {id: _unit(view, unit) for id, unit in (own.units | own.waiting).items()},
    }


def _unit(view: View, unit: Unit) -> Named:
    place = region_name(view, unit.region) if unit.region else _("due on game turn {turn}", turn=unit.due)
    return Named(say(unit.name) or type_name(view, unit.type), place)
