"""Small phrases that the map, the report and the rulebook share."""

from collections.abc import Iterator

from rules.boards.table import CM
from rules.kernel.languages import decimal
from rules.kernel.parser import Parser
from rules.skirmish.names import KIT_NAMES, UNIT_NAMES, WEAPON_NAMES, WEATHER_NAMES
from rules.skirmish.tables import Need, UnitType, Weapon
from rules.skirmish.texts import _, plural
from rules.skirmish.troops import Contact, Troop, Unit
from rules.skirmish.verbs import VERBS
from rules.skirmish.view import View
from rules.skirmish.weather import Sky

PARSER = Parser(VERBS)
MEMORY = 2  # rounds for which a lost contact is still shown


def tenths(value: float) -> str:
    return decimal(value, "0.#")


def cm(length: float) -> str:
    return tenths(length / CM)


def piece(label: str, type: str) -> str:
    return f"{label} {UNIT_NAMES[type]()}".strip()


def roll(need: Need) -> str:
    return f"{need.least}+" if need.dice == 1 else _("{n}+ on 2D6", n=need.least)


def sky_name(sky: Sky) -> str:
    weather = WEATHER_NAMES[sky.weather]()
    if not sky.is_night:
        return weather
    night = WEATHER_NAMES["night"]()
    return night if sky.weather == "sun" else f"{night}, {weather.lower()}"


def round_name(view: View) -> str:
    name = _("Round {round} of {rounds}", round=view.round, rounds=view.rules.rounds) if view.round else _("Set-up")
    if view.rules.mode == "campaign":
        return _("Battle {n}, {round}", n=view.battle, round=name.lower())
    return name


def span(sky: Sky, kind: UnitType, weapon: Weapon) -> str:
    """On the level, as the weather leaves it."""
    return "-" if sky.forbids(weapon) else f"{cm(weapon.shortest)}-{cm(sky.range(kind, weapon))}"


def ranges(sky: Sky, kind: UnitType, weapons: tuple[Weapon, ...]) -> Iterator[str]:
    for weapon in weapons:
        if not sky.forbids(weapon):
            yield _("{weapon} {span} cm", weapon=WEAPON_NAMES[weapon.name](), span=span(sky, kind, weapon))


def kit(unit: Unit | Troop) -> list[str]:
    return [KIT_NAMES[each]() for each in dict.fromkeys((unit.sidearm, *unit.options)) if each]


def strength(unit: Unit | Troop) -> str:
    """Empty for one that is never more than one."""
    return plural("{n} figure", "{n} figures", unit.strength) if unit.kind.figures > 1 else ""


def sighted(contact: Contact) -> str:
    return plural("{n} figure seen", "{n} figures seen", len(contact.figures)) if contact.kind.figures > 1 else ""


def spelt(line: str) -> str:
    """A canonical line, in the language being spoken."""
    return PARSER.spell(line)


def remembered(view: View) -> list[Contact]:
    return [contact for contact in view.lost.values() if view.round - contact.lost_in < MEMORY]
