"""The rulebook's tables: headings, then rows."""

from collections.abc import Iterator

from rules.kernel.languages import capitalised
from rules.skirmish import words
from rules.skirmish.names import CLASS_NAMES, GEAR_NAMES, KIT_NAMES, UNIT_NAMES, WEAPON_NAMES
from rules.skirmish.tables import SIDEARMS, UNITS, Mark, Need
from rules.skirmish.texts import _, lazy
from rules.skirmish.verbs import TYPE_WORDS

Rows = Iterator[list[str]]

_MARK_NAMES = {
    "open": lazy("In the open"),
    "cover": lazy("In cover"),
    "light": lazy("Light vehicle"),
    "armoured": lazy("Armoured"),
    "tank": lazy("Tank"),
}


def units() -> Rows:
    yield [_("Unit"), _("In orders"), _("Figures"), _("Price"), _("Move"), _("AP"), _("Class"), _("Travels by")]
    for name, kind in UNITS.items():
        figures = kind.figures, kind.figures * kind.points, words.cm(kind.move), kind.ap
        named = UNIT_NAMES[name](), str(TYPE_WORDS[name])
        yield [*named, *map(str, figures), CLASS_NAMES[kind.class_](), GEAR_NAMES[kind.gear]()]


def weapons() -> Rows:
    yield [_("Unit"), _("Weapon"), _("Range"), _("Blast")]
    for name, kind in UNITS.items():
        weapon = kind.weapons[0]
        span, blast = f"{words.cm(weapon.shortest)}-{words.cm(weapon.longest)}", words.cm(weapon.blast)
        yield [UNIT_NAMES[name](), WEAPON_NAMES[weapon.name](), span, blast if weapon.blast else "-"]


def against_infantry() -> Rows:
    return _needs("open", "cover")


def against_vehicles() -> Rows:
    return _needs("light", "armoured", "tank")


def _needs(*marks: Mark) -> Rows:
    yield [_("Unit"), *(_MARK_NAMES[mark]() for mark in marks)]
    for name, kind in UNITS.items():
        if marks[0] in (needs := kind.weapons[0].needs):
            yield [UNIT_NAMES[name](), *(words.roll(needs[mark]) if mark in needs else "-" for mark in marks)]


def side_arms() -> Rows:
    yield [_("Weapon"), _("Reach"), _("Kills on")]
    for name, arm in SIDEARMS.items():
        yield [capitalised(KIT_NAMES[name]()), words.cm(arm.reach), words.roll(Need(arm.need))]
