"""The phrases that the report, the map and the rulebook share."""

from collections.abc import Iterable, Iterator

from rules.boards.squares import Cell
from rules.kernel.languages import all_of
from rules.kernel.parser import Parser
from rules.tactics.names import POWER_WORDS, TERRAIN_NAMES, UNIT_NAMES
from rules.tactics.state import Contact, Unit
from rules.tactics.tables import BUILDING_POINTS, FULL_FUEL, UNITS, Domain, UnitType
from rules.tactics.texts import _, lazy
from rules.tactics.verbs import VERBS
from rules.tactics.view import View

PARSER = Parser(VERBS)
LOW_AMMO, LOW_FUEL = 1, 4

WEATHER_NAMES = {"clear": lazy("Clear"), "rain": lazy("Rain"), "snow": lazy("Snow")}
WEATHER_EFFECTS = {
    "clear": lazy("The sky is clear."),
    "rain": lazy("It is raining: vehicles move 1 less, and every unit sees 1 less."),
    "snow": lazy("It is snowing: every move is halved."),
}
POWER_EFFECTS = {
    "MEDIC": lazy("every unit gets back 2 HP"),
    "BLITZ": lazy("+2 to every move"),
    "ASSAULT": lazy("+2 to hit at range 1"),
    "BARRAGE": lazy("+1 to hit and +1 range for indirect fire"),
    "BULWARK": lazy("+2 armour"),
    "BLIZZARD": lazy("it snows on the other sides"),
}
USES = {
    "INFANTRY": lazy("capturing"),
    "BAZOOKA": lazy("capturing, fighting vehicles"),
    "APC": lazy("carrying infantry, supply"),
    "RECON": lazy("scouting, fighting infantry"),
    "TANK": lazy("fighting on land"),
    "HEAVY": lazy("fighting tanks"),
    "NEOTANK": lazy("fighting any tank"),
    "FLAK": lazy("fighting aircraft and infantry"),
    "SAM": lazy("hitting aircraft 3-5 away"),
    "ROCKETS": lazy("shelling 3-5 away"),
    "ARTILLERY": lazy("shelling 2-4 away"),
    "TCOPTER": lazy("carrying infantry"),
    "COPTER": lazy("fighting tanks and infantry"),
    "FIGHTER": lazy("fighting aircraft"),
    "BOMBER": lazy("bombing land and sea"),
    "LANDER": lazy("carrying two land units"),
    "DESTROYER": lazy("fighting submarines and aircraft"),
    "BATTLESHIP": lazy("shelling 3-6 away"),
    "SUB": lazy("sinking ships unseen"),
    "CARRIER": lazy("carrying two aircraft"),
}
CLASS_NAMES = {
    "infantry": lazy("infantry"),
    "vehicle": lazy("vehicles"),
    "helicopter": lazy("helicopters"),
    "plane": lazy("planes"),
    "ship": lazy("ships"),
    "submarine": lazy("submarines"),
}


def side_name(view: View, side: str) -> str:
    return view.sides[side].name


def piece(label: str, type: str) -> str:
    """U3 Tank"""
    return f"{label} {UNIT_NAMES[type]()}".strip()


def contact_name(view: View, contact: Contact) -> str:
    """With its side, unless the viewer has only one rival."""
    name = piece(contact.label, contact.type)
    return name if is_duel(view) else f"{name} ({side_name(view, contact.side)})"


def is_duel(view: View) -> bool:
    return len(view.sides) == 2 and view.viewer in view.sides


def place(view: View, cell: Cell) -> str:
    """C4 (workshop)"""
    return f"{cell} ({terrain_name(view, cell)})"


def terrain_name(view: View, cell: Cell) -> str:
    return TERRAIN_NAMES[view.ground[cell].name]()


def power(name: str) -> str:
    return f"{POWER_WORDS[name]} ({POWER_EFFECTS[name]()})"


def types(names: Iterable[str]) -> str:
    return all_of(UNIT_NAMES[name]() for name in names)


def reach(kind: UnitType) -> str:
    nearest, furthest = kind.range
    return "-" if not kind.is_armed else f"{nearest}-{furthest}" if kind.is_indirect else str(furthest)


def for_sale(view: View, domain: Domain | None = None) -> list[UnitType]:
    """Cheapest first."""
    kinds = (kind for kind in UNITS.values() if domain in (None, kind.domain))
    return sorted((kind for kind in kinds if view.rules.carrier or kind.name != "CARRIER"), key=lambda kind: kind.cost)


def written(line: str) -> str:
    """A canonical order, in the language being spoken."""
    return PARSER.spell(line)


def abilities(kind: UnitType) -> Iterator[str]:
    yield _("Move {move}, vision {vision}, armour {armour}.", move=kind.move, vision=kind.vision, armour=kind.armour)
    if kind.is_armed:
        best = {each: max(kind.main.get(each, 0), kind.second.get(each, 0)) for each in {**kind.second, **kind.main}}
        numbers = ", ".join(f"{CLASS_NAMES[each]()} {number}" for each, number in best.items())
        yield _("Range {range}. To hit: {numbers}.", range=reach(kind), numbers=numbers)
    if kind.seats:
        yield _("Seats {n}, for {classes}.", n=kind.seats, classes=all_of(CLASS_NAMES[c]() for c in kind.carries))


def counts_ammo(view: View, type: str) -> bool:
    return view.rules.ammunition and UNITS[type].ammo > 0


def counts_fuel(view: View, type: str) -> bool:
    return view.rules.fuel and UNITS[type].class_ != "infantry"


def stores(view: View, unit: Unit | Contact) -> Iterator[str]:
    """What is known of its ammunition, fuel and depth."""
    if counts_ammo(view, unit.type) and unit.ammo is not None:
        yield _("ammo {left}/{full}", left=unit.ammo, full=UNITS[unit.type].ammo)
    if counts_fuel(view, unit.type) and unit.fuel is not None:
        yield _("fuel {left}/{full}", left=unit.fuel, full=FULL_FUEL)
    if unit.is_dived:
        yield _("dived")


def occupied(view: View) -> set[Cell]:
    return {unit.cell for unit in view.units.values()} | {contact.cell for contact in view.contacts.values()}


def passengers(view: View, transport: Unit) -> list[Unit]:
    return [unit for unit in view.units.values() if unit.aboard == transport.id]


def is_being_captured(view: View, cell: Cell) -> bool:
    return cell in view.buildings and view.buildings[cell].points < BUILDING_POINTS


def condition(view: View, unit: Unit) -> list[str]:
    """A few words each, on one of the viewer's own."""
    notes = list(stores(view, unit))
    if unit.aboard:
        notes.append(_("aboard {transport}", transport=unit.aboard))
    elif is_being_captured(view, unit.cell):
        notes.append(_("capturing, {points} to go", points=view.buildings[unit.cell].points))
    if carried := passengers(view, unit):
        notes.append(_("carries {units}", units=all_of(passenger.id for passenger in carried)))
    if not unit.takes_repairs:
        notes.append(_("repairs off"))
    return notes


def contact_condition(view: View, contact: Contact) -> list[str]:
    return [*stores(view, contact), *([_("carries {units}", units=types(contact.cargo))] if contact.cargo else ())]


def round_name(view: View) -> str:
    if view.stage == "turn":
        return _("Round {round} of {rounds}", round=view.round, rounds=view.rules.rounds)
    return _("Set-up") if view.stage == "setup" else _("The end")
