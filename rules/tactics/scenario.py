"""What a referee can set in a scenario file."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules.kernel.scenarios import ScenarioError
from rules.tactics.maps import Layout, Mode, read_map
from rules.tactics.texts import _


class Rules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """All of a scenario but its map, which may place units that the other sides must not know of."""

    mode: Mode = "conquest"  # in a "battle", the map places the armies and nothing is bought
    funds: Annotated[int, Meta(ge=1, le=10)] = 5  # to start a conquest with
    budget: Annotated[int, Meta(ge=100, le=1000)] = 100  # for the army of a war
    rounds: Annotated[int, Meta(ge=1, le=200)] = 40
    order: Literal["dice", "seats"] = "dice"  # of play
    ammunition: bool = True
    fog: bool = True
    fuel: bool = False
    weather: bool = False
    generals: bool = False
    carrier: bool = False

    @property
    def has_setup(self) -> bool:
        return self.mode == "war" or self.generals


class Scenario(Rules, frozen=True, kw_only=True, forbid_unknown_fields=True):
    map: str = ""

    def __post_init__(self) -> None:
        if self.budget % 100:
            raise ScenarioError("budget", _("Use a multiple of 100."))
        self.layout()

    def layout(self) -> Layout:
        return read_map(self.map, self.mode, carrier=self.carrier)

    def rules(self) -> Rules:
        return Rules(**{key: getattr(self, key) for key in Rules.__struct_fields__})
