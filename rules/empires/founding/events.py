"""The facts of a set-up made by orders, and of Grush's map."""

from rules.boards.hexes import Hex
from rules.empires.founding.state import Empire
from rules.empires.lands import INDEPENDENT, Settlement
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class SitesOffered(Event, frozen=True, kw_only=True, tag="empires.sites_offered"):
    sites: tuple[Hex, ...]

    def apply(self, state: State) -> None:
        state.founding.sites = self.sites


class CapitalsProclaimed(Event, frozen=True, kw_only=True, tag="empires.capitals_proclaimed"):
    capitals: dict[SeatId, Hex]


class ArmiesDeployed(Event, frozen=True, kw_only=True, tag="empires.armies_deployed"):
    """The set-up is over."""


class SettlementsCharted(Event, frozen=True, kw_only=True, tag="empires.settlements_charted"):
    settlements: dict[Hex, Settlement]

    def apply(self, state: State) -> None:
        for hex, settlement in self.settlements.items():
            state.lands[hex].settlement = settlement


class IndependentsFounded(Event, frozen=True, kw_only=True, tag="empires.independents_founded"):
    empires: tuple[Empire, ...]

    def apply(self, state: State) -> None:
        state.founding.empires = self.empires
        for number, empire in enumerate(self.empires, 1):
            for hex in empire.hexes:
                state.lands[hex].owner, state.lands[hex].empire = INDEPENDENT, number
