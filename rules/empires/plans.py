"""Where orders lead, worked out from what the realm knows. Receipts, maps and the month itself all use this."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.boards.hexes import DIRECTIONS, Hex
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Force, Route
from rules.empires.view import View
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

LONGEST_ROUTE = 30


@dataclass
class Plan:
    force: Force
    route: tuple[Hex, ...] = ()  # without the hex it starts from
    otherwise: Hex | None = None
    standing: bool = False  # the route was given in an earlier month
    scouts: Hex | None = None  # where a SCOUT order sends them

    @property
    def ends_at(self) -> Hex:
        """Where the force ends the month if all goes well."""
        return self.route[0] if self.route else self.force.hex


def plans(view: View, sheet: Sequence[Order]) -> dict[str, Plan]:
    """By force id. Impossible orders are left out."""
    planned = {
        force.id: Plan(force, force.route.hexes, force.route.otherwise, standing=True)
        if force.route and not force.aboard
        else Plan(force)
        for force in view.realm.forces.values()
    }
    for order in sheet:
        if (plan := planned.get(order["force"])) is None or plan.force.aboard:
            continue
        try:
            if order.verb == "MOVE":
                route = route_of(view, plan.force, order)
                plan.route, plan.otherwise, plan.standing = route.hexes, route.otherwise, False
            elif order.verb in ("HALT", "EMBARK"):
                plan.route, plan.otherwise, plan.standing = (), None, False
            elif order.verb == "SCOUT":
                plan.scouts = next_door(view, plan.force.hex, order["hex"])
        except Impossible:
            continue
    return planned


def is_afloat(view: View, id: str) -> bool:
    """Whether the id is a fleet's, or that of a force aboard one."""
    force = view.realm.forces.get(id)
    return bool(force.aboard) if force else id.startswith("V")


def own_force(view: View, id: str) -> Force:
    if id not in view.realm.forces:
        raise Impossible("gone", piece=id)
    return view.realm.forces[id]


def route_of(view: View, force: Force, order: Order) -> Route:
    hexes = [force.hex]
    for word in order.all("route"):
        hexes += _way(view, hexes[-1], _land_at(view, hexes[-1], word))
        if len(hexes) > LONGEST_ROUTE + 1:
            raise Impossible("too-far", count=LONGEST_ROUTE)
    if len(hexes) == 1:
        raise Impossible("already-there", hex=force.hex)
    otherwise = next_door(view, force.hex, order["else"]) if order["else"] else None
    return Route(
        hexes=tuple(hexes[1:]),
        order=order.line,
        turn=view.now.turn,
        under=order.number("under"),
        otherwise=otherwise,
        breaks=bool(order["break"]),
    )


def next_door(view: View, here: Hex, word: str) -> Hex:
    """The land beside `here` that a hex or direction names."""
    hex = _land_at(view, here, word)
    if hex not in view.world.board.neighbours(here):
        raise Impossible("not-adjacent", hex=hex, start=here)
    return hex


def _land_at(view: View, here: Hex, word: str) -> Hex:
    hex = view.world.board.towards(here, word) if word in DIRECTIONS else word
    if hex is None or hex not in view.world.tiles:
        raise Impossible("off-the-map", start=here)
    if not view.world.is_land(hex):
        raise Impossible(view.world.tiles[hex].terrain, hex=hex)
    return hex


def _way(view: View, start: Hex, goal: Hex) -> list[Hex]:
    """The shortest way by land. A known independent would stop the march for good, so it is gone round if it can be."""

    def on_land(hex: Hex) -> int | None:
        return 1 if view.world.is_land(hex) else None

    def unbarred(hex: Hex) -> int | None:
        return None if hex != goal and view.at(hex).owner == INDEPENDENT else on_land(hex)

    for cost in unbarred, on_land:
        if (way := view.world.board.path(start, goal.__eq__, cost)) is not None:
            return way
    raise Impossible("no-way", hex=goal)
