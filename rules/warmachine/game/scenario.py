"""What a referee can set in a scenario file."""

from typing import Annotated

from msgspec import Meta, Struct, to_builtins

from rules.kernel.tomlfiles import BadKey
from rules.kernel.words import FILLERS, clean, key
from rules.warmachine import army as battle
from rules.warmachine.calculator import read_army
from rules.warmachine.game.country import Country
from rules.warmachine.game.drawing import Map, require_land
from rules.warmachine.game.tables import AUTOMATIC_FLAGS, LIGHT_LOAD, MOST_ARMIES, MOST_FOOD, MOST_HEADS, Forage
from rules.warmachine.game.verbs import KEYWORDS
from rules.warmachine.rating import Muster
from rules.warmachine.texts import _

LONGEST_TITLE, LONGEST_NAME = 80, 40
MOST_TURNS, MOST_SPEED, MOST_RATING = 104, 600, 1000


class TownEntry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = ""
    hex: str = ""
    owner: Annotated[int, Meta(ge=0, le=2)] = 0  # the first or second side; 0 for neither
    points: Annotated[int, Meta(ge=0, le=100)] = 1
    walls: bool = False
    stores: Annotated[int, Meta(ge=0, le=MOST_TURNS)] = 2  # weeks of siege


class ArmyEntry(Muster, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The calculator's keys, and the game's own. `tactic` and `mercy` are its first policies."""

    size: int = 0
    bfr: int | None = None
    side: int = 0
    name: str = ""
    hex: str = ""
    food: Annotated[int, Meta(ge=0, le=MOST_FOOD)] = LIGHT_LOAD
    priests: int = 0
    forage: Forage = "off"
    inside: bool = True
    renew: bool = False

    def rated(self, place: str = "") -> battle.Army:
        keys = (*Muster.__struct_fields__, "bfr")
        given = {name: value for name, value in to_builtins(self).items() if name in keys}
        return read_army(place, given)[0]


class Terms(Struct, frozen=True, kw_only=True):
    """The keys of a scenario that both sides know."""

    title: str = "War Machine"
    turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)] = 12
    sight: Annotated[int, Meta(ge=1, le=80)] = 2  # hexes
    towns_fall: bool = False  # a garrison that loses an assault routs, where the rules have it stand


class Scenario(Terms, frozen=True, kw_only=True, forbid_unknown_fields=True):
    map: Map = Map()
    towns: tuple[TownEntry, ...] = ()
    armies: tuple[ArmyEntry, ...] = ()

    def vet(self) -> None:
        """Raises BadKey. It is not done on reading, so that a scenario can be shown without its armies."""
        if not 1 <= len(self.title.strip()) <= LONGEST_TITLE:
            raise BadKey("title", _("Use 1 to {most} characters.", most=LONGEST_TITLE))
        country = self.map.country()
        for n in range(len(self.towns)):
            self._check_town(n, country)
        if not any(town.points for town in self.towns):
            raise BadKey("towns", _("Give at least one town that is worth points, under a line [[towns]]."))
        for n in range(len(self.armies)):
            self._check_army(n, country)
        for side in 1, 2:
            if not 1 <= sum(army.side == side for army in self.armies) <= MOST_ARMIES:
                cause = _(
                    "Give side {side} 1 to {most} armies, each under a line [[armies]].", side=side, most=MOST_ARMIES
                )
                raise BadKey("armies", cause)

    @property
    def terms(self) -> Terms:
        return Terms(**{name: getattr(self, name) for name in Terms.__struct_fields__})

    def _check_town(self, n: int, country: Country) -> None:
        town, place = self.towns[n], f"towns[{n}]"
        _check_name(place, town.name, [other.name for other in self.towns[:n]])
        require_land(country, f"{place}.hex", town.hex)
        if any(other.hex == town.hex for other in self.towns[:n]):
            raise BadKey(f"{place}.hex", _("There is already a town in {hex}.", hex=town.hex))

    def _check_army(self, n: int, country: Country) -> None:
        army, place = self.armies[n], f"armies[{n}]"
        if army.side not in (1, 2):
            raise BadKey(f"{place}.side", _("Give the side: 1 or 2."))
        if army.name:
            # Or MOVE A1 Velmar could be an order for two armies.
            fellows = [other for other in self.armies[:n] if other.side == army.side]
            _check_name(place, army.name, [other.name for other in fellows] + [town.name for town in self.towns])
        require_land(country, f"{place}.hex", army.hex)
        rated = army.rated(place)
        limits = {
            "size": (army.size, 1, MOST_HEADS),
            "speed": (army.speed, 1, MOST_SPEED),
            "priests": (army.priests, 0, army.size),
            "bfr": (rated.bfr, 0, MOST_RATING),
        }
        for name, (value, least, most) in limits.items():
            if not least <= value <= most:
                raise BadKey(f"{place}.{name}", _("Use a whole number from {least} to {most}.", least=least, most=most))
        for flag in army.flags:
            if flag in AUTOMATIC_FLAGS:
                raise BadKey(f"{place}.flags", _("The game sets “{flag}” in each battle: leave it out.", flag=flag))
        for other in self.armies[:n]:
            if (
                other.hex == army.hex
                and other.side != army.side
                and not (self._shelters(army) or self._shelters(other))
            ):
                cause = _("Both sides start in {hex}. Only a siege can begin that way.", hex=army.hex)
                raise BadKey(f"{place}.hex", cause)

    def _shelters(self, army: ArmyEntry) -> bool:
        return army.inside and any((t.hex, t.owner, t.walls) == (army.hex, army.side, True) for t in self.towns)


def is_name(name: str) -> bool:
    """Orders may give a name in place of an id, so it must not read as one, nor as a keyword."""
    if key(name) in KEYWORDS or key(name) in FILLERS:
        return False
    return (
        bool(key(name).removeprefix("A").strip("0123456789")) and len(clean(name)) <= LONGEST_NAME and '"' not in name
    )


def _check_name(place: str, name: str, taken: list[str]) -> None:
    if not is_name(name):
        cause = _(
            "Give a name of 1 to {most} characters, without double quotes, "
            "that is neither an id nor a word of the orders.",
            most=LONGEST_NAME,
        )
        raise BadKey(f"{place}.name", cause)
    if key(name) in map(key, taken):
        raise BadKey(f"{place}.name", _("“{name}” is used twice.", name=name))
