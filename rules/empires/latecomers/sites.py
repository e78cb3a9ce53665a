"""Where a latecomer can found a capital. All of this reads the referee's view."""

from rules.boards.hexes import Hex, distance
from rules.empires.generator.sites import sheltered
from rules.empires.lands import INDEPENDENT
from rules.empires.scenario import MAX_REALMS
from rules.empires.texts import _, plural
from rules.empires.view import View
from rules.kernel.latecomers import Site

PROPOSED = 4
FEWEST_NEIGHBOURS = 3  # of land
FAR_ENOUGH = 4  # hexes from other realms: beyond it, better land counts for more than more room
APART = 3  # hexes between two proposals


def homeland(view: View, site: Hex) -> list[Hex]:
    return [site, *filter(view.world.is_land, view.world.board.neighbours(site))]


def objection(view: View, site: str) -> str:
    if site not in view.world.tiles or not view.world.is_land(site):
        return _("“{hex}” is not a land hex of this map.", hex=site)
    if len(homeland(view, site)) <= FEWEST_NEIGHBOURS:
        return _("A capital needs land on {n} sides at least, and {hex} has less.", n=FEWEST_NEIGHBOURS, hex=site)
    if taken := sorted(_taken(view).intersection(homeland(view, site))):
        return _("The capital and the hexes around it must be free, but another realm is at {hex}.", hex=taken[0])
    return ""


def sites(view: View) -> list[Site]:
    if len(view.banners) >= MAX_REALMS or not _taken(view):
        return []
    taken, good = _taken(view), set(sheltered(view.world))
    room = dict(view.world.board.spread(sorted(taken), lambda _hex: True))
    lands = {hex: homeland(view, hex) for hex in view.world.tiles if view.world.is_land(hex)}

    def merit(hex: Hex) -> tuple[int, ...]:
        independents = sum(view.at(near).owner == INDEPENDENT for near in lands[hex])
        return min(room[hex], FAR_ENOUGH) + 2 * (hex in good), len(lands[hex]), -independents, room[hex]

    free = [hex for hex, land in lands.items() if len(land) > FEWEST_NEIGHBOURS and taken.isdisjoint(land)]
    chosen: list[Hex] = []
    for hex in sorted(sorted(free), key=merit, reverse=True):
        if len(chosen) < PROPOSED and all(distance(hex, other) >= APART for other in chosen):
            chosen.append(hex)
    return [Site(hex, _describe(room[hex], len(lands[hex]))) for hex in chosen]


def _taken(view: View) -> set[Hex]:
    """A capital that was lost counts too: its realm may yet win it back."""
    taken = {hex for hex, seen in view.knowledge.sightings.items() if seen.owner in view.banners}
    for realm in view.realms.values():
        taken |= {force.hex for force in realm.forces.values()} | {fleet.hex for fleet in realm.fleets.values()}
    return taken | {banner.capital for banner in view.banners.values() if banner.capital and not banner.is_out}


def _describe(room: int, hexes: int) -> str:
    return plural(
        "{hexes} hexes of land, {n} hex from the nearest realm",
        "{hexes} hexes of land, {n} hexes from the nearest realm",
        room,
        hexes=hexes,
    )
