"""The whole map sheet, put together from a view."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial

from rules.boards.hexes import Hex, centre, corners, distance, position, snapped
from rules.kernel import heraldry
from rules.kernel.languages import all_of
from rules.kernel.scene import Area, Box, Caption, Key, Scene, Side
from rules.kernel.verbs import Order
from rules.warmachine.game import names
from rules.warmachine.game.forecast import Forecast, as_ordered, forecast
from rules.warmachine.game.scene import grounds, symbols, ways
from rules.warmachine.game.scene.pieces import pieces
from rules.warmachine.game.state import Army, ArmyId
from rules.warmachine.game.tables import COSTS, FORD_COST, ROAD_COST
from rules.warmachine.game.view import View
from rules.warmachine.texts import _, lazy

MOST_COLUMNS = 12  # that a phone shows legibly
MOST_MAILED = 30  # columns or rows that a mailed picture can still letter
MARGIN = 2  # hexes around a focus
_GROUND_EFFECTS = {
    "clear": lazy("Foraging is easier here."),
    "woods": lazy("Riders fight at -20."),
    "hills": lazy("A defender has +20."),
    "sand": lazy("Both sides fight at -10. Foraging is harder."),
    "marsh": lazy("Both sides fight at -20."),
    "mountain": lazy("A defender has +20, and riders fight at -20. Foraging is harder."),
}


def scene(view: View, sheet: Sequence[Order]) -> Scene:
    sheet = () if view.ending else sheet
    own, sides = as_ordered(view, sheet), heraldry.sides(view.names, view.viewer)
    armies = names.known_armies(view) if view.truth else list(own.values())
    plans = _plans(view, own, sheet)
    storming = {order["army"] for order in sheet if order.verb == "ASSAULT"} & own.keys()
    stormed = {plans[id].route[-1] if id in plans else own[id].hex for id in storming}
    occupied = sorted({*view.towns, *view.enemies, *view.battles, *stormed, *(army.hex for army in armies)})
    tokens = [t for hex in occupied for t in pieces(view, hex, [a for a in armies if a.hex == hex], hex in stormed)]
    plates = {token.id: token.at for token in tokens}
    paved, in_sight = {hex for road in view.country.roads for hex in road}, set(view.in_sight)
    is_foggy = view.viewer in view.names and len(in_sight) < len(view.country.terrain)
    return Scene(
        title=_("The referee's map") if view.truth else view.names.get(view.viewer, view.terms.title),
        subtitle=names.week(view),
        areas=tuple(_area(view, hex, hex in paved, is_foggy and hex not in in_sight) for hex in view.country.board),
        lines=tuple(ways.lines(view.country)),
        tokens=(*ways.bridges(view.country), *tokens),
        captions=tuple(_caption(town.name, hex) for hex, town in view.towns.items()),
        arrows=(
            *(arrow for army in armies for arrow in ways.trail(army)),
            *(arrow for id, plan in plans.items() for arrow in ways.march(view, own[id], plan, plates[id])),
        ),
        sides=tuple(sides.values()),
        legend=tuple(_legend(view, sides.values(), is_foggy)),
        focus=_focus(view, plans.values()),
        # Those who play by mail see no other map, so the first is whole.
        is_mailed_whole=view.turn == 1 and max(view.country.columns, view.country.rows) <= MOST_MAILED,
    )


def _plans(view: View, armies: Mapping[ArmyId, Army], sheet: Sequence[Order]) -> dict[ArmyId, Forecast]:
    routes = {
        army.id: view.country.route(army.hex, order.all("route"))
        for order in sheet
        if order.verb == "MOVE" and (army := armies.get(order["army"])) and not view.is_besieged(army)
    }
    return {id: forecast(view, armies[id], route) for id, route in routes.items() if route}


def _area(view: View, hex: Hex, is_paved: bool, is_hidden: bool) -> Area:
    terrain, town, (x, y) = view.country.terrain[hex], view.towns.get(hex), centre(hex)
    owner = town.owner if town else None
    facts = hex, town.name if town else "", names.TERRAIN_NAMES[terrain](), view.names.get(owner or "")
    return Area(
        id=hex,
        outline=tuple(map(snapped, corners(hex))),
        centre=(x, y),
        ground=grounds.GLADE if terrain == "woods" and (town or is_paved) else grounds.GROUNDS[terrain],
        label=hex,
        label_at=(x, y - 0.6),
        title=" · ".join(filter(None, facts)),
        owner=owner,
        fog="unknown" if is_hidden else "sight",
        details=tuple(_details(view, hex, is_paved, is_hidden)),
    )


def _details(view: View, hex: Hex, is_paved: bool, is_hidden: bool) -> Iterator[str]:
    country = view.country
    if view.viewer in view.names:
        yield _("Out of sight") if is_hidden else _("In sight now")
    if not country.is_land(hex):
        yield _("No army can enter.")
        return
    cost = COSTS[country.terrain[hex]]
    if is_paved:
        yield _("Costs {cost} to enter, or {road} along the road.", cost=cost, road=ROAD_COST)
    else:
        yield _("Costs {cost} to enter.", cost=cost)
    yield _GROUND_EFFECTS[country.terrain[hex]]()
    if fords := [near for near in country.exits[hex] if country.crossing(near, hex) == "river"]:
        yield _(
            "From {hexes}, the river costs {cost} more and gives a defender +40.", hexes=all_of(fords), cost=FORD_COST
        )
    if spans := [near for near in country.exits[hex] if country.crossing(near, hex) == "bridge"]:
        yield _("From {hexes}, the bridge gives a defender +50.", hexes=all_of(spans))


def _caption(name: str, hex: Hex) -> Caption:
    x, y = centre(hex)
    return Caption(name, (x, y + 0.7), hex, width=1.6, strong=True)


def _legend(view: View, sides: Iterable[Side], is_foggy: bool) -> Iterator[Key]:
    for side in sorted(sides, key=lambda side: not side.is_viewer):
        yield Key(_("{side} (you)", side=side.name) if side.is_viewer else side.name, side)
    yield from (Key(_("Your army, heads"), symbol, "A1") for symbol in symbols.OWN_ARMIES.values())
    other, label = (_("Enemy, rough size"), "~100") if view.viewer in view.names else (_("Army, heads"), "A1")
    yield from (Key(other, symbol, label) for symbol in (*symbols.ARMIES.values(), symbols.SIGHTED))
    yield Key(_("Town, points"), symbols.TOWN, "1")
    yield Key(_("Walled town"), symbols.WALLED_TOWN, "2")
    yield Key(_("This week"), symbols.MARCH)
    yield Key(_("Later"), symbols.LATER)
    yield Key(_("Last week"), symbols.TRAIL)
    yield Key(_("Battle"), symbols.BATTLE)
    yield Key(_("Siege"), symbols.SIEGE)
    yield Key(_("Assault"), symbols.ASSAULT)
    yield Key(_("Short of food"), symbols.HUNGRY)
    yield Key(_("Fatigue"), symbols.TIRED)
    yield from (Key(names.TERRAIN_NAMES[terrain](), ground) for terrain, ground in grounds.GROUNDS.items())
    yield Key(names.TERRAIN_NAMES["woods"](), grounds.GLADE)
    yield Key(_("Road"), grounds.ROAD)
    yield Key(_("River"), grounds.RIVER)
    yield from (Key(_("Bridge"), bridge) for bridge in symbols.BRIDGES.values())
    if is_foggy:
        yield Key(_("Out of sight"), "unknown")


def _focus(view: View, plans: Collection[Forecast]) -> Box | None:
    """A map that is too wide for a phone is cut down to the viewer's armies, what they face and what they could take.

    If those lie too far apart to be lettered, the largest armies come first.
    """
    if view.country.columns <= MOST_COLUMNS or not view.armies or view.ending:
        return None
    armies = [army.hex for army in sorted(view.armies.values(), key=lambda army: -army.heads)]
    prizes = [hex for hex, town in view.towns.items() if town.owner != view.viewer]
    nearest = [min(prizes, key=partial(distance, hex)) for hex in armies if prizes]
    shown: list[Hex] = []
    for hex in (*armies, *view.enemies, *(hex for plan in plans for hex in plan.this_week), *nearest):
        axes = zip(*map(position, [*shown, hex]), strict=True)
        if all(max(axis) - min(axis) + 2 * MARGIN < MOST_MAILED for axis in axes):
            shown.append(hex)
    near = Box.around([centre(hex) for hex in shown], margin=2 * MARGIN)
    whole = [centre(hex) for hex in view.country.board]
    return Box.around([point for point in whole if near.holds(point)], margin=1.06)
