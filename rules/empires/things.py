"""What a seat's orders, or the referee's overrides, may name."""

from rules.empires.counsellors import COUNSELS
from rules.empires.overrides.ids import pieces_of_all
from rules.empires.report.names import place, points
from rules.empires.view import View
from rules.kernel.seats import REFEREE
from rules.kernel.verbs import Named, Things

_NAMELESS = Named()


def things(view: View) -> Things:
    realm = view.realm
    hexes = dict.fromkeys(view.world.tiles, _NAMELESS)
    hexes |= {banner.capital: Named(banner.capital_name) for banner in view.banners.values()}
    hexes |= {hex: Named(seen.name) for hex, seen in view.knowledge.sightings.items() if seen.name}
    listed = {
        "seat": {id: Named(banner.seat) for id, banner in view.banners.items()},
        "hex": hexes,
        "force": {id: Named(force.name, place(view, force.hex)) for id, force in realm.forces.items()},
        "fleet": {id: Named(fleet.name, place(view, fleet.hex)) for id, fleet in realm.fleets.items()},
        "unit": {
            id: Named(unit.name, points(unit.points))
            for force in realm.forces.values()
            for id, unit in force.units.items()
        },
    }
    listed["unit"] |= {id: Named(unit.name, points(unit.points)) for id, unit in realm.recruits.items()}
    for counsel in COUNSELS:
        for kind, more in counsel.things(view).items():
            listed[kind] = {**listed.get(kind, {}), **more}
    return {**listed, **pieces_of_all(view)} if view.viewer == REFEREE else listed
