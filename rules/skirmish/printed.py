"""The rulebook's tables: headings, then rows."""

from collections.abc import Iterator

from rules.skirmish import words
from rules.skirmish.names import CLASS_NAMES, GEAR_NAMES, KIT_NAMES, UNIT_NAMES, WEAPON_NAMES
from rules.skirmish.tables import SIDEARMS, UNITS, WEAPONS, Need
from rules.skirmish.texts import _
from rules.skirmish.verbs import TYPE_WORDS
from rules.skirmish.weather import Sky

Rows = Iterator[list[str]]


def units() -> Rows:
    yield [_("Unit"), _("In orders"), _("Figures"), _("Price"), _("Move"), _("AP"), _("Class"), _("Travels by")]
    for name, kind in UNITS.items():
        figures = kind.figures, kind.figures * kind.points, words.cm(kind.move), kind.ap
        named = UNIT_NAMES[name](), str(TYPE_WORDS[name])
        yield [*named, *map(str, figures), CLASS_NAMES[kind.class_](), GEAR_NAMES[kind.gear]()]


def weapons() -> Rows:
    yield [_("Unit"), _("Weapon"), _("Range"), *(name() for name in words.MARK_NAMES.values()), _("Blast")]
    for weapon in WEAPONS.values():
        users = [kind for kind in UNITS.values() if weapon in kind.weapons]
        needs = {str(mark): words.roll(need) for mark, need in weapon.needs.items()}
        yield [
            ", ".join(UNIT_NAMES[kind.name]() for kind in users),
            WEAPON_NAMES[weapon.name](),
            words.span(Sky(), users[0], weapon),
            *(needs.get(mark, "-") for mark in words.MARK_NAMES),
            words.cm(weapon.blast) if weapon.blast else "-",
        ]


def side_arms() -> Rows:
    yield [_("Weapon"), _("Reach"), _("Kills on")]
    for name, arm in SIDEARMS.items():
        yield [words.capital(KIT_NAMES[name]()), words.cm(arm.reach), words.roll(Need(arm.need))]
