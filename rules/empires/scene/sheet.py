"""The whole map sheet, put together from a view."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.boards.hexes import Hex, centre
from rules.empires.kinds import DIRECTION
from rules.empires.lands import Sighting
from rules.empires.pieces import Fleet, Force
from rules.empires.plans import plans
from rules.empires.report.names import date
from rules.empires.scene import grounds
from rules.empires.scene.arrows import arrows, heads_west
from rules.empires.scene.focus import focus
from rules.empires.scene.heraldry import sides
from rules.empires.scene.landscape import outline, rivers
from rules.empires.scene.legend import TERRAIN_NAMES, legend
from rules.empires.scene.pieces import Post, settlement_title
from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel.scene import Area, Caption, Fog, Scene, Side
from rules.kernel.seats import PUBLIC, REFEREE
from rules.kernel.verbs import Order

FOGS: dict[str, Fog] = {"in sight": "sight", "remembered": "remembered", "unknown": "unknown"}


def scene(view: View, sheet: Sequence[Order]) -> Scene:
    realms, known, planned = sides(view), _known(view), plans(view, sheet).values()
    pieces: dict[Hex, list[Force | Fleet]] = {}
    for realm in view.realms.values():
        known_one_by_one: list[Force | Fleet] = [*realm.forces.values(), *realm.fleets.values()]
        for piece in known_one_by_one:
            pieces.setdefault(piece.hex, []).append(piece)
    posts = [Post(view, realms, hex, known.get(hex, view.at(hex)), pieces.get(hex, ())) for hex in view.world.board]
    areas = tuple(_area(post, realms) for post in posts)
    box = focus(view, planned)
    # A map of the whole world would drown in emblems, so there neighbouring hexes share one.
    marked = set(view.world.board) if box else _spaced_out(view, areas)
    westward = {plan.force.hex for plan in planned if heads_west(plan)}
    tokens = tuple(token for post in posts for token in post.tokens(post.hex in marked, post.hex in westward))
    stands = {token.id: token.at for token in tokens}
    return Scene(
        title=_title(view),
        subtitle=_(
            "Turn {turn} · {date}", turn=view.now.turn, date=date(view.now) if view.winners is None else _("The end")
        ),
        areas=areas,
        lines=tuple(rivers(view.world)),
        tokens=tokens,
        captions=tuple(_caption(post) for post in posts if post.seen.name),
        arrows=tuple(arrow for plan in planned for arrow in arrows(plan, stands[plan.force.id])),
        sides=tuple(realms.values()),
        legend=legend(realms.values(), areas),
        compass=tuple(map(str, DIRECTION.words)),
        focus=box,
    )


def _known(view: View) -> dict[Hex, Sighting]:
    """Capitals are public, so they stand on the map whether or not they have been seen."""
    return {
        banner.capital: replace(view.at(banner.capital), owner=realm, settlement="capital", name=banner.capital_name)
        for realm, banner in view.banners.items()
        if view.fog(banner.capital) == "unknown"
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
    # The public sees no hex better than another, and a veil over all of them would only dim the map.
    return "sight" if view.viewer == PUBLIC else FOGS[view.fog(hex)]


def _area(post: Post, realms: Mapping[str, Side]) -> Area:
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
        _("Last seen on turn {turn}", turn=turn) if fog == "remembered" else _("Unknown") if fog == "unknown" else "",
    )
    return Area(
        id=hex,
        outline=outline(view.world, hex),
        centre=(x, y),
        ground=grounds.GROUNDS[tile.terrain],
        cover=(grounds.FOREST if open_ground else grounds.COPSES) if tile.forest else None,
        label=hex,
        label_at=(x, y - 0.57),
        title=" · ".join(filter(None, facts)),
        owner=seen.owner or None,
        fog=fog,
        seen=_("T{turn}", turn=turn) if fog == "remembered" else "",
    )


def _caption(post: Post) -> Caption:
    x, y = centre(post.hex)
    return Caption(post.seen.name, (x, y + 0.67), post.hex, width=1.46, strong=post.seen.settlement == "capital")
