"""The rulebook's tables: headings, then rows."""

from collections.abc import Iterator, Mapping

from rules.kernel.languages import capitalised
from rules.tactics.names import TERRAIN_NAMES, UNIT_NAMES, UNIT_WORDS
from rules.tactics.tables import CLASSES, GEARS, TERRAINS, UNITS, Class
from rules.tactics.texts import _, lazy
from rules.tactics.words import CLASS_NAMES, reach

Rows = Iterator[list[str]]

_GEAR_NAMES = {
    "foot": lazy("foot"),
    "boots": lazy("boots"),
    "wheels": lazy("wheels"),
    "tracks": lazy("tracks"),
    "gun": lazy("gun carriage"),
    "barge": lazy("barge"),
    "hull": lazy("hull"),
    "deep": lazy("deep hull"),
    "air": lazy("air"),
}


def units() -> Rows:
    yield [
        *(_("Unit"), _("In orders"), _("Class"), _("Price"), _("Move"), _("Travels by")),
        *(_("Vision"), _("Range"), _("Armour"), _("Carries")),
    ]
    for name, kind in UNITS.items():
        seats = f"{kind.seats} ({', '.join(CLASS_NAMES[each]() for each in kind.carries)})" if kind.seats else "-"
        yield [
            *(UNIT_NAMES[name](), str(UNIT_WORDS[name]), CLASS_NAMES[kind.class_](), str(kind.cost), str(kind.move)),
            *(_GEAR_NAMES[kind.gear](), str(kind.vision), reach(kind), str(kind.armour), seats),
        ]


def weapons() -> Rows:
    def numbers(weapon: Mapping[Class, int]) -> list[str]:
        return [str(weapon.get(each, "-")) for each in CLASSES]

    yield [_("Unit"), _("Weapon"), *(capitalised(CLASS_NAMES[each]()) for each in CLASSES)]
    for name, kind in UNITS.items():
        if kind.main:
            yield [UNIT_NAMES[name](), _("main, {n} shots", n=kind.ammo), *numbers(kind.main)]
        if kind.second:
            yield [UNIT_NAMES[name](), _("second"), *numbers(kind.second)]


def terrain() -> Rows:
    yield [_("Terrain"), _("Sign"), _("Defence"), *(capitalised(_GEAR_NAMES[gear]()) for gear in GEARS)]
    for name, ground in TERRAINS.items():
        costs = (str(ground.costs.get(gear, "-")) for gear in GEARS)
        yield [capitalised(TERRAIN_NAMES[name]()), f"`{ground.sign}`", str(ground.defence), *costs]
