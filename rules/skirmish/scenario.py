"""What a referee can set in a scenario file."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules.boards.table import Table
from rules.kernel.scenarios import ScenarioError
from rules.skirmish.forces import read_force
from rules.skirmish.layouts import read_table
from rules.skirmish.texts import _
from rules.skirmish.troops import Unit
from rules.skirmish.weather import Climate, Light

MAX_BATTLES = 7


class Rules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """All of a scenario but its tables, and its forces, which are secret."""

    mode: Literal["battle", "campaign"] = "battle"
    battles: Annotated[int, Meta(ge=3, le=MAX_BATTLES)] = 5  # of a campaign
    budget: Annotated[int, Meta(ge=100, le=2000)] = 500
    rounds: Annotated[int, Meta(ge=1, le=60)] = 12  # of a battle
    order: Literal["dice", "seats"] = "dice"  # who starts the first battle
    weather: Climate = "sun"
    light: Light = "day"
    fog: bool = True
    preset: bool = True  # if false, listed forces are set aside, and the sides buy their own

    @property
    def most_battles(self) -> int:
        return self.battles if self.mode == "campaign" else 1


class Scenario(Rules, frozen=True, kw_only=True, forbid_unknown_fields=True):
    tables: tuple[str, ...] = ()  # a campaign takes them in turn, and starts again when they run out
    forces: tuple[str, ...] = ()  # each side's for the first battle, a unit a line; with none, they are bought

    def __post_init__(self) -> None:
        if not 1 <= len(self.tables) <= MAX_BATTLES:
            raise ScenarioError("tables", _("List from 1 to {most} tables.", most=MAX_BATTLES))
        if len(self.forces) not in (0, 2):
            raise ScenarioError("forces", _("List two forces, one for each side, or none."))
        self.listed()

    @property
    def has_setup(self) -> bool:
        return not (self.preset and self.forces)

    def layouts(self) -> tuple[Table, ...]:
        return tuple(read_table(text, f"tables[{n}]") for n, text in enumerate(self.tables))

    def listed(self) -> tuple[tuple[Unit, ...], ...]:
        table = self.layouts()[0]
        return tuple(read_force(text, table, n) for n, text in enumerate(self.forces))

    def rules(self) -> Rules:
        return Rules(**{key: getattr(self, key) for key in Rules.__struct_fields__})
