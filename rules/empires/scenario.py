"""What a referee can set in a scenario file."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules.boards.hexes import MAX_SIDE
from rules.empires.texts import _
from rules.kernel.scenarios import ScenarioError

MAX_REALMS = 100
PATROL_MIN = 100

Realms = Annotated[int, Meta(ge=2, le=MAX_REALMS)]
Points = Annotated[int, Meta(ge=200, le=100_000)]


class Map(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """With nothing set, a world is generated to suit the number of realms."""

    columns: int | None = None
    rows: int | None = None
    drawing: str = ""  # the referee's own map
    capitals: tuple[str, ...] = ()  # on that map, in seat order

    def __post_init__(self) -> None:
        if (self.columns is None) != (self.rows is None):
            raise ScenarioError("map", _("Give both columns and rows, or neither."))
        for key, side in ("map.columns", self.columns), ("map.rows", self.rows):
            if side is not None and not 1 <= side <= MAX_SIDE:
                cause = _("A map has 1 to {side} columns and rows, so 10,000 hexes at most.", side=MAX_SIDE)
                raise ScenarioError(key, cause)
        if self.drawing and self.columns:
            raise ScenarioError("map.columns", _("A drawing sets its own size: leave out columns and rows."))
        if self.capitals and not self.drawing:
            raise ScenarioError("map.capitals", _("Capitals can only be placed on a drawing."))


class Scenario(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: Annotated[str, Meta(max_length=80)] = "Empires"
    realms_min: Realms = 2
    realms_max: Realms = MAX_REALMS
    years: Annotated[int, Meta(ge=1, le=50)] = 3
    months: Annotated[int, Meta(ge=1, le=12)] = 6
    army_points: Points = 4000
    force_min: Points = 500
    force_max: Points = 1500
    patrols: bool = False
    setup: Literal["quick", "orders"] = "quick"
    variant: Literal["standard", "grush"] = "standard"
    lists: Literal["fixed", "free"] = "fixed"
    battle_mode: Literal["auto", "tabletop", "referee", "choice"] = "auto"
    battle_days: Annotated[int, Meta(ge=1, le=90)] = 7
    club_nights: tuple[str, ...] = ()
    stand_ins: bool = False
    mercenary_points: Annotated[int, Meta(ge=10, le=1000)] = 150
    plots_max: Annotated[int, Meta(ge=0, le=20)] = 3
    map: Map = Map()

    def __post_init__(self) -> None:
        if self.realms_min > self.realms_max:
            raise ScenarioError("realms_min", _("It is more than {key}.", key="realms_max"))
        if self.force_min > self.force_max:
            raise ScenarioError("force_min", _("It is more than {key}.", key="force_max"))
        for key in "army_points", "force_min", "force_max":
            if getattr(self, key) % 10:
                raise ScenarioError(key, _("Use a multiple of {n}.", n=10))
        if not self.starting_forces:
            cause = _(
                "{points} points cannot be split into equal forces of {least} to {most} points.",
                points=self.army_points,
                least=self.force_min,
                most=self.force_max,
            )
            raise ScenarioError("army_points", cause)

    @property
    def smallest_force(self) -> int:
        return PATROL_MIN if self.patrols else self.force_min

    @property
    def starting_forces(self) -> int:
        """Four, or the nearest number that keeps each force within its limits."""
        fitting = (n for n in range(1, 100) if self.force_min * n <= self.army_points <= self.force_max * n)
        return min(fitting, key=lambda n: abs(n - 4), default=0)
