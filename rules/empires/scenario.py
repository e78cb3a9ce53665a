"""What a referee can set in a scenario file."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr

from rules.boards.hexes import MAX_SIDE
from rules.empires.founding.nights import read_nights
from rules.empires.texts import _
from rules.kernel.hosts import check_host
from rules.kernel.scenarios import ScenarioError
from rules.kernel.words import clean, key

MAX_REALMS = 100
PATROL_MIN = 100
LORDS_FORCE = 2000
LONGEST_TITLE = 80
LONGEST_NAME = 40
USUAL_HOST = "tactics"

Realms = Annotated[int, Meta(ge=2, le=MAX_REALMS)]
Points = Annotated[int, Meta(ge=200, le=100_000)]
Sea = Literal["outer", "inner"]

if TYPE_CHECKING:
    Nights = tuple[str, ...]
else:
    Nights = Any  # read as written, TOML dates included, then put in order

_BY_VARIANT = cast(Any, None)  # a default that is filled in once the variant is known


class Map(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """With nothing set, a world is generated to suit the number of realms."""

    columns: int | None = None
    rows: int | None = None
    sea: Sea = "outer"  # "inner" lays the land around a sea, with every capital a port on it
    drawing: str = ""  # the referee's own map
    capitals: tuple[str, ...] = ()  # on that map, in seat order
    capital_names: tuple[str, ...] = ()  # in the same order; an empty one is made up

    def __post_init__(self) -> None:
        if (self.columns is None) != (self.rows is None):
            raise ScenarioError("map", _("Give both columns and rows, or neither."))
        for name, side in ("map.columns", self.columns), ("map.rows", self.rows):
            if side is not None and not 1 <= side <= MAX_SIDE:
                cause = _("A map has 1 to {side} columns and rows, so 10,000 hexes at most.", side=MAX_SIDE)
                raise ScenarioError(name, cause)
        if self.drawing and self.columns:
            raise ScenarioError("map.columns", _("A drawing sets its own size: leave out columns and rows."))
        if self.drawing and self.sea != "outer":
            raise ScenarioError("map.sea", _("A drawing has its own seas: leave this key out."))
        if self.capitals and not self.drawing:
            raise ScenarioError("map.capitals", _("Capitals can only be placed on a drawing."))
        self._check_names()

    def _check_names(self) -> None:
        force_setattr(self, "capital_names", tuple(map(clean, self.capital_names)))
        if len(self.capital_names) > len(self.capitals):
            raise ScenarioError("map.capital_names", _("There are more names than capitals."))
        seen = set()
        for name in filter(None, self.capital_names):
            if not key(name) or len(name) > LONGEST_NAME or '"' in name:
                cause = _(
                    "“{name}” cannot name a capital. Use 1 to {most} characters, without double quotes.",
                    name=name[:60],
                    most=LONGEST_NAME,
                )
                raise ScenarioError("map.capital_names", cause)
            if key(name) in seen:
                raise ScenarioError("map.capital_names", _("Two capitals are called “{name}”.", name=name))
            seen.add(key(name))


class People(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Who may live in an independent empire, and whom they hate or like, by faction or by seat."""

    name: str = ""
    enemies: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not key(self.name) or len(self.name) > LONGEST_NAME:
            raise ScenarioError(
                "peoples.name", _("Give each people a name of 1 to {most} characters.", most=LONGEST_NAME)
            )
        if both := [ally for ally in self.allies if key(ally) in map(key, self.enemies)]:
            cause = _("“{name}” is both an enemy and an ally of “{people}”.", name=both[0][:40], people=self.name)
            raise ScenarioError("peoples.allies", cause)


class Scenario(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str = "Empires"
    realms_min: Realms = 2
    realms_max: Realms = MAX_REALMS
    years: Annotated[int, Meta(ge=1, le=50)] = 3
    months: Annotated[int, Meta(ge=1, le=12)] = 6
    army_points: Points = 4000
    force_min: Points = _BY_VARIANT
    force_max: Points = 1500
    patrols: bool = False
    setup: Literal["quick", "orders"] = "quick"
    variant: Literal["standard", "grush"] = "standard"
    lists: Literal["fixed", "free"] = _BY_VARIANT
    lord: bool = False
    peoples: tuple[People, ...] = ()
    battle_mode: Literal["auto", "tabletop", "linked", "referee", "choice"] = "auto"
    battle_game: str = USUAL_HOST
    battle_days: Annotated[int, Meta(ge=1, le=90)] = 7
    club_nights: Nights = ()
    stand_ins: bool = False
    mercenary_points: Annotated[int, Meta(ge=10, le=1000)] = 150
    plots_max: Annotated[int, Meta(ge=0, le=20)] = 3
    map: Map = Map()

    def __post_init__(self) -> None:
        is_grush = self.variant == "grush"
        force_setattr(self, "force_min", self.force_min or (750 if is_grush else 500))
        force_setattr(self, "lists", self.lists or ("free" if is_grush else "fixed"))
        force_setattr(self, "battle_game", self.battle_game.strip().lower())
        force_setattr(self, "club_nights", read_nights(self.club_nights))
        if not 1 <= len(self.title.strip()) <= LONGEST_TITLE:
            raise ScenarioError("title", _("Use 1 to {most} characters.", most=LONGEST_TITLE))
        if self.realms_min > self.realms_max:
            raise ScenarioError("realms_min", _("It is more than {key}.", key="realms_max"))
        self._check_variant()
        self._check_army()

    def _check_variant(self) -> None:
        if self.variant == "grush" and self.lists == "fixed":
            raise ScenarioError("lists", _("Lists are always free in Grush's variant: leave this key out."))
        for name in "lord", "peoples":
            if getattr(self, name) and self.variant != "grush":
                raise ScenarioError(name, _('This key needs variant = "grush".'))
        names = [key(people.name) for people in self.peoples]
        for n, people in enumerate(self.peoples):
            if names[n] in names[:n]:
                raise ScenarioError("peoples.name", _("“{name}” is listed twice.", name=people.name))

    def _check_army(self) -> None:
        if self.force_min > self.force_max:
            raise ScenarioError("force_min", _("It is more than {key}.", key="force_max"))
        for name in "army_points", "force_min", "force_max":
            if getattr(self, name) % self.model_points:
                raise ScenarioError(name, _("Use a multiple of {n}.", n=self.model_points))
        if self.force_counts:
            return
        limits = {"points": self.army_points, "least": self.force_min, "most": self.force_max}
        if self.lord:
            cause = _(
                "{points} points cannot be split into a lord's force of {lord} and others of {least} to {most} points.",
                lord=LORDS_FORCE,
                **limits,
            )
        else:
            cause = _("{points} points cannot be split into equal forces of {least} to {most} points.", **limits)
        raise ScenarioError("army_points", cause)

    @property
    def smallest_force(self) -> int:
        return PATROL_MIN if self.patrols else self.force_min

    @property
    def model_points(self) -> int:
        """What a model costs in the troops that nobody listed."""
        return 25 if self.lists == "free" else 10

    @property
    def capitals_apart(self) -> int:
        return 3 if self.variant == "grush" else 4

    @property
    def force_counts(self) -> list[int]:
        """How many forces the starting army can make within their limits, the nearest to four first."""
        rest = self.army_points - self.lord * LORDS_FORCE
        fitting = (n + self.lord for n in range(100) if self.force_min * n <= rest <= self.force_max * n)
        return sorted(fitting, key=lambda n: abs(n - 4))


def vet(scenario: Scenario) -> None:
    if scenario.battle_mode == "linked" or scenario.battle_game != USUAL_HOST:
        check_host("battle_game", scenario.battle_game)
