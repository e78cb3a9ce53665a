"""Which operations may be sent, judged on what the sender knows, and whom they really touch."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.boards.hexes import Hex
from rules.empires.espionage.events import BlowStruck, PlotSuffered
from rules.empires.orders import verdict
from rules.empires.pieces import Force
from rules.empires.state import State
from rules.empires.view import View
from rules.kernel.dice import Dice
from rules.kernel.events import Event, Throw
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

ORDERS = "empires.espionage.orders"
PRICE = 1
STILL = 7  # a hold that no die lifts


@dataclass(eq=False)
class Operation:
    sender: SeatId
    hex: Hex
    kind: str
    dice: Dice
    line: str = ""  # empty for the spy that an agent sends
    breaks: bool = False

    def forces(self, state: State) -> list[Force]:
        """Other realms' forces in the hex, the largest first."""
        others = (force for force in state.forces_at(self.hex) if force.realm != self.sender)
        return sorted(others, key=lambda force: -force.points)

    def victims(self, state: State) -> list[SeatId]:
        if self.kind == "AGENT":
            return []
        present = [state.lands[self.hex].owner, *(realm for realm, _id in state.occupants.get(self.hex, ()))]
        return [realm for realm in dict.fromkeys(present) if realm in state.realms and realm != self.sender]

    def is_treacherous(self, state: State) -> bool:
        return any(state.treaties.stance(self.sender, victim) != "war" for victim in self.victims(state))

    def felt(self, state: State, what: str) -> Event:
        return PlotSuffered(audience=tuple(self.victims(state)), hex=self.hex, what=what)

    def done(self, reason: str, rule: str, rolls: tuple[Throw, ...]) -> list[Event]:
        return [verdict(self.sender, self.line, "done", reason, rule, rolls, hex=self.hex)] if self.line else []

    def struck(self, reason: str, rule: str, rolls: tuple[Throw, ...]) -> list[Event]:
        return [BlowStruck(audience=(self.sender,), hex=self.hex, reason=reason), *self.done(reason, rule, rolls)]

    def lost(self) -> list[Event]:
        """Caught, killed or with nothing to strike: all read alike, without dice, or each would tell of the hex."""
        return [verdict(self.sender, self.line, "failed", "plot-lost", ORDERS, hex=self.hex)] if self.line else []


def known_victims(view: View, hex: Hex) -> list[SeatId]:
    """The hex's owner first. Capitals are public, so one never seen is taken to be its realm's."""
    seen = view.at(hex)
    rulers = [realm for realm, banner in view.banners.items() if banner.capital == hex and view.fog(hex) == "unknown"]
    present = dict.fromkeys([seen.owner, *rulers, *seen.banners, *seen.fleets])
    return [realm for realm in present if realm in view.banners and realm != view.viewer]


def partners_at(view: View, hex: Hex) -> list[SeatId]:
    return [realm for realm in known_victims(view, hex) if view.stance(realm) != "war"]


def vet(view: View, order: Order, sent: Sequence[Order]) -> None:
    """Raises Impossible unless the order may follow those already `sent`."""
    hex, kind = order["hex"], order["kind"]
    if hex not in view.world.tiles or not view.world.is_land(hex):
        raise Impossible("plot-no-land", hex=hex)
    if len(sent) >= view.scenario.plots_max:
        raise Impossible("plot-limit", count=view.scenario.plots_max)
    victims = known_victims(view, hex)
    if view.holds(hex) and (kind == "SABOTEUR" or (kind == "ASSASSIN" and not victims)):
        raise Impossible("plot-at-home", hex=hex)
    if kind != "AGENT" and not order["break"] and (partners := partners_at(view, hex)):
        raise Impossible("needs-break", pact=view.treaties.label(view.viewer, partners[0]), realm=partners[0])
    if kind == "ASSASSIN":
        for earlier in (other["hex"] for other in sent if other["kind"] == kind):
            if earlier == hex or (victims and known_victims(view, earlier)[:1] == victims[:1]):
                raise Impossible("plot-one-assassin", hex=earlier)


def vetted(view: View, orders: Sequence[Order]) -> dict[Order, Impossible | None]:
    """Each PLOT of a sheet, with what stops it."""
    found: dict[Order, Impossible | None] = {}
    sent: list[Order] = []
    for order in (order for order in orders if order.verb == "PLOT"):
        try:
            vet(view, order, sent)
        except Impossible as why:
            found[order] = why
        else:
            found[order] = None
            sent.append(order)
    return found
