"""Where each fleet and force will spend the winter. The deadline, receipts and reports all reckon with this."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from rules.boards.hexes import Hex
from rules.empires.limits import largest_force
from rules.empires.pieces import Fleet, Force, Realm
from rules.empires.policies import agrees
from rules.empires.winter.country import Country
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

# One roll outweighs any number of steps.
_ROLL = 10_000


@dataclass(frozen=True)
class Billet:
    force: Force
    hex: Hex | None  # None if it will perish
    way: tuple[Hex, ...] = ()  # without the hex that it starts from
    host: Force | None = None  # the force that it must merge with


@dataclass
class Wishes:
    """The DEPLOY orders that can be met, and why the others cannot; both by force or fleet."""

    granted: dict[str, Hex]
    refused: dict[str, Impossible]


def winterers(realm: Realm, hex: Hex, garrison: int) -> list[Force]:
    """The realm's besiegers at the hex whose policy is to stay."""
    camp = [force for force in realm.forces.values() if force.hex == hex and not (force.aboard or force.inside)]
    points = sum(force.points for force in camp)
    return [force for force in camp if agrees(realm, force, "WINTER", points, garrison)]


def port_for(country: Country, fleet: Fleet, wish: Hex | None = None) -> Hex | None:
    """The nearest port of its realm, or the one wished for. Troops cannot land in one that is besieged."""
    is_laden = any(force.aboard == fleet.id for force in country.realm.forces.values())

    def is_open(hex: Hex) -> bool:
        return country.is_port(hex) and not (is_laden and country.at(hex).besieger)

    def is_navigable(hex: Hex) -> bool:
        return country.world.tiles[hex].terrain == "sea" or is_open(hex)

    reached = (hex for hex, _steps in country.world.board.spread([fleet.hex], is_navigable))
    return next((hex for hex in reached if is_open(hex) and wish in (None, hex)), None)


def starts(country: Country, wishes: Mapping[str, Hex]) -> dict[str, Hex | None]:
    """Where each force sets out from: for one aboard, its fleet's port, if it has any."""
    fleets = country.realm.fleets
    return {
        id: port_for(country, fleets[force.aboard], wishes.get(force.aboard)) if force.aboard else force.hex
        for id, force in country.realm.forces.items()
    }


def weigh(country: Country, orders: Iterable[Order]) -> Wishes:
    """Fleets come first, since they carry forces; then room goes to the orders as they were written."""
    wishes, realm = Wishes({}, {}), country.realm
    for order in sorted(orders, key=lambda order: order["force"] not in realm.fleets):
        id, hex = order["force"], order["hex"]
        try:
            if id in realm.fleets:
                _check_port(country, realm.fleets[id], hex)
            elif id in realm.forces:
                _check_quarters(country, realm.forces[id], hex, wishes.granted)
            else:
                raise Impossible("gone", piece=id)
        except Impossible as why:
            wishes.refused[id] = why
        else:
            wishes.granted[id] = hex
    return wishes


def _check_port(country: Country, fleet: Fleet, hex: Hex) -> None:
    if not country.is_port(hex):
        raise Impossible("no-winter-port", hex=hex)
    if not port_for(country, fleet, hex):
        raise Impossible("port-out-of-reach", hex=hex)


def _check_quarters(country: Country, force: Force, hex: Hex, granted: Mapping[str, Hex]) -> None:
    if force.inside and country.at(force.hex).besieger:
        raise Impossible("quarters-besieged", hex=force.hex)
    if not country.holds(hex) or not country.at(hex).feeds:
        raise Impossible("no-quarters", hex=hex)
    if not country.room(hex):
        raise Impossible("quarters-besieged", hex=hex)
    if sum(wished == hex for id, wished in granted.items() if id in country.realm.forces) >= country.room(hex):
        raise Impossible("quarters-full", hex=hex, count=country.room(hex))
    start = starts(country, granted)[force.id]
    if start is None or way(country, start, hex.__eq__) is None:
        raise Impossible("no-way", hex=hex)


def way(country: Country, start: Hex, is_goal: Callable[[Hex], bool]) -> list[Hex] | None:
    """With the fewest rolls, then the fewest steps."""

    def cost(hex: Hex) -> int | None:
        if not country.world.is_land(hex):
            return None
        return 1 + _ROLL * (country.is_hostile(hex) + country.is_hard_going(hex))

    return country.world.board.path(start, is_goal, cost)


def billets(country: Country, wishes: Mapping[str, Hex], settled: Collection[str]) -> dict[str, Billet]:
    """For each force but the `settled`, which stay where they are. Those with a roof of their own come first."""
    forces, start = country.realm.forces, starts(country, wishes)
    housed = {id: force.hex for id, force in forces.items() if id in settled}
    taken, found = Counter(housed.values()), {}

    def has_room(hex: Hex | None) -> bool:
        return hex is not None and taken[hex] < country.room(hex)

    def house(id: str, is_goal: Callable[[Hex], bool]) -> None:
        if id not in housed and (here := start[id]) and (path := way(country, here, is_goal)) is not None:
            housed[id] = (here, *path)[-1]
            taken[housed[id]] += 1
            found[id] = Billet(forces[id], housed[id], tuple(path))

    for id in forces:
        if id in wishes:
            house(id, wishes[id].__eq__)
    for id in forces:
        if has_room(start[id]):
            house(id, has_room)
    for id in forces:
        house(id, has_room)

    points = {id: forces[id].points for id, hex in housed.items() if country.room(hex)}
    for id, force in forces.items():
        if id in housed:
            continue
        hosts = {
            housed[host]: forces[host]
            for host in sorted(points, key=lambda host: -points[host])  # so the smallest in a hex is kept
            if points[host] + force.points
            <= largest_force(country.scenario, [*force.units.values(), *forces[host].units.values()])
        }
        if (here := start[id]) and (path := way(country, here, hosts.__contains__)) is not None:
            hex = (here, *path)[-1]
            points[hosts[hex].id] += force.points
            found[id] = Billet(force, hex, tuple(path), hosts[hex])
        else:
            found[id] = Billet(force, None)
    return found
