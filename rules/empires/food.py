"""Who eats what. The month, the receipts and the bots all reckon food with this."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.pieces import Force
from rules.empires.plans import Plan
from rules.empires.view import View

Meal = Literal["requisition", "stock", "provisions"] | None


def meals(view: View, standing_at: Mapping[str, Hex] = {}, carrying: Mapping[str, int] = {}) -> dict[str, Meal]:
    """How each force would be fed, by id: where it stands and with what it carries, unless told otherwise."""
    forces = view.realm.forces.values()
    provisions = {force.id: carrying.get(force.id, force.provisions) for force in forces}
    fed: dict[str, Meal] = {}
    mouths = Counter[Hex]()
    for force in sorted(forces, key=lambda force: provisions[force.id]):
        hex = standing_at.get(force.id, force.hex)
        mouths[hex] += not force.aboard
        if force.aboard and hex == force.hex:
            fed[force.id] = "provisions" if provisions[force.id] else None
        elif mouths[hex] <= room(view, hex):
            fed[force.id] = "requisition"
        elif mouths[hex] <= room(view, hex) + view.stocks.get(hex, 0):
            fed[force.id] = "stock"
        else:
            fed[force.id] = "provisions" if provisions[force.id] else None
    return fed


def outlook(view: View, planned: Mapping[str, Plan]) -> dict[str, Meal]:
    """How each force would be fed next month, after this month's meal and march."""
    now = meals(view)
    left = {id: plan.force.provisions - (now[id] == "provisions") for id, plan in planned.items()}
    eaten = Counter(plan.force.hex for id, plan in planned.items() if now[id] == "stock")
    later = replace(view, stocks={hex: stock - eaten[hex] for hex, stock in view.stocks.items()})
    return meals(later, {id: plan.ends_at for id, plan in planned.items()}, left)


def room(view: View, hex: Hex) -> int:
    """How many of the realm's forces the hex feeds."""
    return view.at(hex).feeds if view.holds(hex) and hex not in view.sieges else 0


def way_home(view: View, force: Force, taken: Iterable[Hex]) -> list[Hex] | None:
    """Through the realm's own hexes to the nearest that has room to spare. `taken` has a hex for each other force."""
    mouths = Counter(taken)
    return view.world.board.path(
        force.hex,
        lambda hex: room(view, hex) > mouths[hex],
        lambda hex: (
            1 if view.holds(hex) and all(view.stance(realm) != "war" for realm in view.at(hex).banners) else None
        ),
    )
