"""The whole map sheet, put together from a view."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.boards.hexes import Hex, centre
from rules.empires.kinds import DIRECTION
from rules.empires.lands import Sighting
from rules.empires.pieces import Fleet, Force
from rules.empires.plans import Plan, plans
from rules.empires.report.names import date
from rules.empires.scene import grounds
from rules.empires.scene.arrows import arrows, deployment, heads_west, sea_arrows
from rules.empires.scene.details import hex_details
from rules.empires.scene.focus import focus
from rules.empires.scene.heraldry import sides
from rules.empires.scene.landscape import outlines, rivers
from rules.empires.scene.legend import TERRAIN_NAMES, legend
from rules.empires.scene.marks import pinned, sealed, strife
from rules.empires.scene.pieces import Post, settlement_title
from rules.empires.sea.voyages import Voyage, voyages
from rules.empires.texts import _
from rules.empires.view import NOTHING_KNOWN, View
from rules.kernel.scene import Area, Caption, Fog, Point, Scene, Side
from rules.kernel.seats import REFEREE
from rules.kernel.verbs import Order

FOGS: dict[str, Fog] = {"in sight": "sight", "remembered": "remembered", "unknown": "unknown"}


def scene(view: View, sheet: Sequence[Order]) -> Scene:
    realms, known, pieces = sides(view), _known(view), _pieces(view)
    planned, sailing = _intentions(view, sheet)
    deployed, seals = list(_deployments(view, sheet)), list(sealed(view, sheet, planned))
    posts = [Post(view, realms, hex, known.get(hex, view.at(hex)), pieces.get(hex, ())) for hex in view.world.board]
    shapes = outlines(view.world)
    areas = tuple(_area(post, realms, shapes[post.hex]) for post in posts)
    aims = [*(hex for _piece, hex in deployed), *(seal.hex for seal in seals), *(voyage.stops[0] for voyage in sailing)]
    aims += [landing.hexes[0] for voyage in sailing for landing in voyage.landings.values()]
    box = focus(view, planned, aims)
    # A map of the whole world would drown in emblems, so there neighbouring hexes share one.
    marked = set(view.world.board) if box else _spaced_out(view, areas)
    westward = {plan.force.hex for plan in planned if heads_west(plan)}
    occupied = (post for post in posts if post.pieces or post.seen is not NOTHING_KNOWN)
    tokens = tuple(token for post in occupied for token in post.tokens(post.hex in marked, post.hex in westward))
    stands = {token.id: token.at for token in tokens}
    orders = (
        *(arrow for voyage in sailing for arrow in sea_arrows(voyage, stands)),
        *(arrow for plan in planned for arrow in arrows(plan, stands[plan.force.id])),
        *(deployment(piece, stands[piece.id], hex) for piece, hex in deployed),
    )
    return Scene(
        title=_title(view),
        subtitle=_(
            "Turn {turn} · {date}", turn=view.now.turn, date=date(view.now) if view.winners is None else _("The end")
        ),
        areas=areas,
        lines=tuple(rivers(view.world)),
        tokens=(*tokens, *pinned([*strife(view), *seals], orders)),
        captions=tuple(_caption(post) for post in posts if post.seen.name),
        arrows=orders,
        sides=tuple(realms.values()),
        legend=legend(realms.values(), areas),
        compass=tuple(map(str, DIRECTION.words)),
        focus=box,
    )


def _pieces(view: View) -> dict[Hex, list[Force | Fleet]]:
    """Those known one by one. Passengers follow their fleet."""
    found: dict[Hex, list[Force | Fleet]] = {}
    for realm in view.realms.values():
        listed: list[Force | Fleet] = [force for force in realm.forces.values() if not force.aboard]
        for fleet in realm.fleets.values():
            listed += [fleet, *(force for force in realm.forces.values() if force.aboard == fleet.id)]
        for piece in listed:
            found.setdefault(piece.hex, []).append(piece)
    return found


def _intentions(view: View, sheet: Sequence[Order]) -> tuple[list[Plan], list[Voyage]]:
    """Routes lead nowhere once the game is over."""
    if view.winners is not None:
        return [], []
    return list(plans(view, sheet).values()), list(voyages(view, sheet).by_fleet.values())


def _deployments(view: View, sheet: Sequence[Order]) -> Iterator[tuple[Force | Fleet, Hex]]:
    for order in sheet:
        piece = view.realm.forces.get(order["force"]) or view.realm.fleets.get(order["force"])
        if order.verb == "DEPLOY" and piece and order["hex"] in view.world.tiles and order["hex"] != piece.hex:
            yield piece, order["hex"]


def _known(view: View) -> dict[Hex, Sighting]:
    """Capitals are public, so they stand on the map whether or not they have been seen."""
    return {
        banner.capital: replace(view.at(banner.capital), owner=realm, settlement="capital", name=banner.capital_name)
        for realm, banner in view.banners.items()
        if banner.capital and not banner.is_out and view.fog(banner.capital) == "unknown"
    }


def _spaced_out(view: View, areas: Sequence[Area]) -> set[Hex]:
    marked: dict[Hex, str] = {}
    for area in areas:
        if area.owner and all(marked.get(near) != area.owner for near in view.world.board.neighbours(area.id)):
            marked[area.id] = area.owner
    return set(marked)


def _title(view: View) -> str:
    if banner := view.banners.get(view.viewer):
        return banner.title or banner.seat
    return _("The referee's map") if view.viewer == REFEREE else _("Terrain and capitals")


def _fog(view: View, hex: Hex) -> Fog:
    # For the public, or a realm yet to choose its site, a veil over every hex would only dim the map.
    return FOGS[view.fog(hex)] if view.knowledge.seen_on else "sight"


def _area(post: Post, realms: Mapping[str, Side], outline: tuple[Point, ...]) -> Area:
    view, hex, seen = post.view, post.hex, post.seen
    tile, fog, (x, y) = view.world.tiles[hex], _fog(view, hex), centre(hex)
    turn = view.knowledge.seen_on.get(hex)
    open_ground = tile.terrain in ("plains", "coast") and not seen.settlement
    facts = (
        hex,
        settlement_title(seen),
        _("Deep river") if tile.deep else TERRAIN_NAMES[tile.terrain](),
        _("Forest") if tile.forest else "",
        realms[seen.owner].name if seen.owner else "",
    )
    return Area(
        id=hex,
        outline=outline,
        centre=(x, y),
        ground=grounds.GROUNDS[tile.terrain],
        cover=(grounds.FOREST if open_ground else grounds.COPSES) if tile.forest else None,
        label=hex,
        label_at=(x, y - 0.57),
        title=" · ".join(filter(None, facts)),
        owner=seen.owner or None,
        fog=fog,
        seen=_("T{turn}", turn=turn) if fog == "remembered" else "",
        details=tuple(hex_details(view, hex)) if view.knowledge.seen_on else (),
    )


def _caption(post: Post) -> Caption:
    x, y = centre(post.hex)
    return Caption(post.seen.name, (x, y + 0.67), post.hex, width=1.46, strong=post.seen.settlement == "capital")
