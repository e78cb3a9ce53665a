"""A realm whose player is away only defends, feeds and honours pacts. It changes no policy, and saves its crowns."""

from collections import Counter
from collections.abc import Iterator

from rules.boards.hexes import Hex, distance
from rules.empires.food import room
from rules.empires.limits import most_provisions
from rules.empires.pieces import Force
from rules.empires.view import View

PROVISIONS_WANTED = 3  # a force


def caretaker(view: View) -> str:
    if view.banners[view.viewer].is_out:
        return ""
    if view.now.stage == "month":
        return "\n".join([*_recall_fleets(view), *_garrison(view)])
    return _buy_food(view) if view.now.stage == "midwinter" else ""


def _buy_food(view: View) -> str:
    """Tribute is paid without an order, so its crowns are kept back."""
    realm = view.realm
    tribute = sum(bond.pact.owed_by(view.viewer) for bond in view.treaties.bonds.get(view.viewer, {}).values())
    wanted = sum(
        max(0, min(PROVISIONS_WANTED, most_provisions(view.scenario, force)) - force.provisions)
        for force in realm.forces.values()
        if not force.inside
    )
    # Even none: a silent realm buys without a thought for its tribute.
    return f"BUY {max(0, min(wanted - realm.provisions, realm.crowns - tribute))} PROVISIONS"


def _recall_fleets(view: View) -> Iterator[str]:
    """Only a voyage home goes on."""
    for fleet in view.realm.fleets.values():
        if fleet.route and not view.holds(fleet.route.hexes[-1]):
            yield f"HALT {fleet.id}"


def _garrison(view: View) -> Iterator[str]:
    """Each force stays where it is fed, or makes for the nearest settlement that can feed it."""
    forces = sorted(view.realm.forces.values(), key=lambda force: force.provisions)
    mouths, posts = Counter[Hex](), dict[str, Hex]()
    for force in forces:
        is_fed = not force.aboard and mouths[force.hex] < room(view, force.hex)
        if is_fed or force.inside or _keeps_siege(view, force):
            posts[force.id] = force.hex
            mouths[force.hex] += 1
    for force in forces:
        if force.id not in posts and (way := _way_to_food(view, force, mouths)):
            posts[force.id] = way[0]
            mouths[way[-1]] += 1
    capital = view.banners[view.viewer].capital
    if capital not in posts.values() and (guard := _guard_for(view, capital)):
        posts[guard.id] = capital
    for force in view.realm.forces.values():
        if (post := posts.get(force.id, force.hex)) != force.hex:
            # With no room for a single defender, a march never turns into an attack.
            yield f"MOVE {force.id} {post} UNDER 1"
        elif force.route:
            yield f"HALT {force.id}"


def _keeps_siege(view: View, force: Force) -> bool:
    """One that its player began, while there is food for the way home."""
    siege = view.sieges.get(force.hex)
    return siege is not None and siege.besieger == view.viewer and force.provisions > 1


def _way_to_food(view: View, force: Force, mouths: Counter[Hex]) -> list[Hex] | None:
    def cost(hex: Hex) -> int | None:
        if not _is_safe(view, hex):
            return None
        return 3 if view.world.tiles[hex].is_difficult else 1

    return view.world.board.path(force.hex, lambda hex: room(view, hex) > mouths[hex], cost)


def _is_safe(view: View, hex: Hex) -> bool:
    seen = view.at(hex)
    is_open = view.holds(hex) or seen.is_allied or view.stance(seen.owner) in ("passage", "alliance")
    is_empty = not seen.owner and seen.settlement == "barren"
    return (is_open or is_empty) and view.world.is_land(hex) and hex not in view.sieges and not _has_foes(view, hex)


def _has_foes(view: View, hex: Hex) -> bool:
    return any(realm != view.viewer and view.stance(realm) == "war" for realm in view.at(hex).banners)


def _guard_for(view: View, capital: Hex) -> Force | None:
    """The strongest force next door, if an enemy is at the gates."""
    around = view.world.board.neighbours(capital)
    if not (_is_safe(view, capital) and any(_has_foes(view, hex) and view.fog(hex) == "in sight" for hex in around)):
        return None
    near = (force for force in view.realm.forces.values() if distance(force.hex, capital) == 1 and not force.inside)
    return max(near, key=lambda force: force.points, default=None)
