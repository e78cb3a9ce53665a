"""How things are called in a report."""

from rules.boards.hexes import Hex
from rules.empires.kinds import DIRECTION
from rules.empires.lands import INDEPENDENT, Intel, Settlement, UnitSeen
from rules.empires.pieces import Fleet, Force, Unit
from rules.empires.state import Calendar
from rules.empires.texts import _, lazy, plural
from rules.empires.verbs import VERBS
from rules.empires.view import View
from rules.kernel.languages import all_of, capitalised, spoken
from rules.kernel.parser import Parser
from rules.kernel.verbs import Named

SETTLEMENTS = {
    "barren": lazy("barren land"),
    "village": lazy("village"),
    "fortress": lazy("fortress"),
    "city": lazy("city"),
    "capital": lazy("capital"),
}
_A_SETTLEMENT = {
    "barren": lazy("barren land"),
    "village": lazy("a village"),
    "fortress": lazy("a fortress"),
    "city": lazy("a city"),
    "capital": lazy("a capital"),
}
_CATEGORIES = {
    "character": lazy("character"),
    "core": lazy("core troops"),
    "special": lazy("special troops"),
    "rare": lazy("rare troops"),
    "machine": lazy("war machines"),
    "gear": lazy("siege gear"),
}
_DATES = {
    "muster": lazy("Set-up: capitals and armies"),
    "deployment": lazy("Set-up: deployment"),
    "month": lazy("Year {year}, month {month}"),
    "battles": lazy("Year {year}, month {month}: battles"),
    "autumn": lazy("Year {year}, early winter"),
    "midwinter": lazy("Year {year}, midwinter"),
    "spring": lazy("Year {year}, late winter"),
}
_PARSER = Parser(VERBS)


def written(line: str, view: View | None = None) -> str:
    """A canonical order in the language being spoken. With a view, realms go by their seats' names."""
    order, banners = _PARSER.stored(line), view.banners if view else {}
    seats = {str(id): Named(banners[str(id)].seat) for _param, _kind, id in order.parts if id in banners}
    return order.written(spoken(), {"seat": seats})


def date(now: Calendar) -> str:
    return _DATES[now.stage](year=now.year, month=now.month)


def place(view: View, hex: Hex) -> str:
    """Velmar (0405), or just 0405."""
    name = view.at(hex).name
    return f"{name} ({hex})" if name else public_place(view, hex)


def public_place(view: View, hex: Hex) -> str:
    """The same for every reader, so only capitals go by name."""
    return f"{view.capital_names[hex]} ({hex})" if hex in view.capital_names else hex


def direction(view: View, start: Hex, neighbour: Hex) -> str:
    return str(DIRECTION.by_key[view.world.board.direction(start, neighbour)])


def heading(view: View, start: Hex, neighbour: Hex) -> str:
    return f"{direction(view, start, neighbour)} ({neighbour})"


def a_settlement(settlement: Settlement) -> str:
    return _A_SETTLEMENT[settlement]()


def side(view: View, owner: str) -> str:
    """A realm by its seat's name, which orders use, after any title that it has taken."""
    if owner == INDEPENDENT:
        return _("the independents")
    banner = view.banners[owner]
    return f"{banner.title} ({banner.seat})" if banner.title else banner.seat


def piece(piece: Force | Fleet | Unit) -> str:
    return f"{piece.id} {piece.name}".strip()


def points(n: int) -> str:
    return plural("{n} point", "{n} points", n)


def provisions(n: int) -> str:
    return plural("{n} provision", "{n} provisions", n)


def crowns(n: int) -> str:
    return plural("{n} crown", "{n} crowns", n)


def category(unit: Unit | UnitSeen) -> str:
    return _CATEGORIES[unit.category]()


def ships(n: int) -> str:
    return plural("{n} ship", "{n} ships", n)


def character(unit: Unit) -> str:
    name = unit.name or (_("a character") if unit.level else _("a captain"))
    if unit.wizard:
        return _("{name} ({id}, level {level} wizard)", name=name, id=unit.id, level=unit.level)
    return _("{name} ({id}, level {level})", name=name, id=unit.id, level=unit.level)


def troops(force: Force) -> list[str]:
    """A line for each kind: "Core troops, 600 points: U2 × 30, U3 Spears × 30"."""
    kinds: dict[str, list[Unit]] = {}
    for unit in force.troops:
        kinds.setdefault(_("mercenaries") if unit.hired == "mercenary" else _CATEGORIES[unit.category](), []).append(
            unit
        )
    return [
        _(
            "{kind}, {points}: {units}.",
            kind=kind.capitalize(),
            points=points(sum(unit.points for unit in units)),
            units=", ".join(f"{piece(unit)}\u00a0×\u00a0{unit.models}" for unit in units),
        )
        for kind, units in kinds.items()
    ]


def strength(intel: Intel) -> str:
    if len(intel.points) == 1:
        return points(intel.points[0])
    return _("forces of {points} points", points=all_of(map(str, intel.points)))


def units_seen(units: tuple[UnitSeen, ...]) -> str:
    """Aldric, core troops × 30 + 30, Knights × 8."""
    sizes: dict[str, list[str]] = {}
    for unit in units:
        sizes.setdefault(unit.name or category(unit), []).extend(
            [] if unit.category == "character" else [str(unit.models)]
        )
    return (
        capitalised(", ".join(f"{name} × {' + '.join(counts)}" if counts else name for name, counts in sizes.items()))
        + "."
    )
