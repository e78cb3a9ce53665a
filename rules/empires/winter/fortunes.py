"""The winter's events: one for each realm."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from rules.boards.hexes import Hex
from rules.empires.armies import go_short, lose
from rules.empires.dragons import FLIGHT, fury
from rules.empires.events.calendar import CrownsChanged
from rules.empires.lands import INDEPENDENT, Settlement
from rules.empires.pieces import Realm
from rules.empires.sight import reveal
from rules.empires.state import State
from rules.empires.territory import annex, raze
from rules.empires.winter.events import FortuneTold, HarvestStored, HexStricken, RevenueAltered, TraitorReceived
from rules.empires.winter.tables import WINTER_EVENTS
from rules.kernel.dice import D3, D6, TWO_D6, Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


@dataclass
class Fortunes:
    state: State
    dice: Dice
    dragons_rose: bool = False
    thefts: list[tuple[SeatId, SeatId, int]] = field(default_factory=list)  # from whom, for whom, and how much

    def befall(self) -> Iterator[Event]:
        for realm in self.state.realms_in_order():
            own = self.dice.about(realm.id, "winter")
            what = own.consult(WINTER_EVENTS)
            yield from _EVENTS[what](_Fortune(self, self.state, realm, what, own))

    def rob(self) -> Iterator[Event]:
        """Traitors wait for the revenue: before it, most treasuries are empty."""
        for victim, rival, crowns in self.thefts:
            if taken := min(crowns, self.state.realms[victim].crowns):
                yield CrownsChanged(audience=(victim,), realm=victim, change=-taken, cause="treason")
                yield CrownsChanged(audience=(rival,), realm=rival, change=taken, cause="traitor")


@dataclass
class _Fortune:
    winter: Fortunes
    state: State
    realm: Realm
    what: str
    dice: Dice

    @property
    def rule(self) -> str:
        return f"empires.event.{self.what}"

    def told(self, what: str = "", hexes: tuple[Hex, ...] = (), count: int = 0, force: str = "") -> FortuneTold:
        realm, rolls = self.realm.id, self.dice.shown()
        return FortuneTold(
            audience=(realm,), rolls=rolls, realm=realm, what=what or self.what, hexes=hexes, count=count, force=force
        )

    def holdings(self, *kinds: Settlement) -> list[Hex]:
        return [hex for hex in self.state.holdings()[self.realm.id] if self.state.lands[hex].settlement in kinds]

    def unguarded_villages(self) -> list[Hex]:
        return [hex for hex in self.holdings("village") if not self.state.forces_at(hex)]

    def strike_forces(self, hex: Hex, per_pip: int) -> Iterator[Event]:
        for force in filter(self.state.stands, self.state.forces_at(hex)):
            dice = self.winter.dice.about(force.realm, force.id)
            yield from lose(self.state, force, per_pip * dice.roll(D6, self.rule), dice, self.what, shown=True)


def _dragons(fortune: _Fortune) -> Iterator[Event]:
    mountains = [hex for hex, tile in fortune.state.world.tiles.items() if tile.terrain == "mountain"]
    if fortune.winter.dragons_rose or not mountains:
        yield fortune.told("nothing")
        return
    fortune.winter.dragons_rose = True
    lair, dragons = fortune.dice.draw(mountains, FLIGHT), fortune.dice.roll(TWO_D6, FLIGHT) + 3
    yield fortune.told()
    yield from fury(fortune.state, lair, dragons, fortune.winter.dice)


def _revolt(fortune: _Fortune) -> Iterator[Event]:
    if not (villages := fortune.unguarded_villages()):
        yield fortune.told("nothing")
        return
    count = min(fortune.dice.roll(D3, fortune.rule), len(villages))
    risen = tuple(villages.pop(fortune.dice.draw(range(len(villages)), fortune.rule)) for _village in range(count))
    yield fortune.told(hexes=risen)
    for hex in risen:
        yield from annex(fortune.state, hex, INDEPENDENT, fortune.winter.dice, "revolt")


def _rebellion(fortune: _Fortune) -> Iterator[Event]:
    if not (towns := fortune.holdings("fortress", "city")):
        yield fortune.told("nothing")
        return
    hex = fortune.dice.draw(towns, fortune.rule)
    if fortune.state.forces_at(hex):
        yield fortune.told("put down", (hex,))
        yield from fortune.strike_forces(hex, 50)
    else:
        yield fortune.told(hexes=(hex,))
        yield from annex(fortune.state, hex, INDEPENDENT, fortune.winter.dice, "rebellion")


def _plague(fortune: _Fortune) -> Iterator[Event]:
    if not (settlements := fortune.holdings("village", "fortress", "city")):
        yield fortune.told("nothing")
        return
    hex = fortune.dice.draw(settlements, fortune.rule)
    yield fortune.told(hexes=(hex,))
    yield HexStricken(hex=hex, cause="plague")
    yield from fortune.strike_forces(hex, 30)


def _raids(fortune: _Fortune) -> Iterator[Event]:
    state = fortune.state

    def is_on_the_border(hex: Hex) -> bool:
        around = (state.lands[near] for near in state.world.board.neighbours(hex) if near in state.lands)
        return any(land.owner != fortune.realm.id for land in around)

    if not (villages := list(filter(is_on_the_border, fortune.unguarded_villages()))):
        yield fortune.told("nothing")
        return
    hex = fortune.dice.draw(villages, fortune.rule)
    yield fortune.told(hexes=(hex,))
    yield from raze(state, hex, "raids")


def _taxes(fortune: _Fortune) -> Iterator[Event]:
    crowns = fortune.dice.roll(D6, fortune.rule)
    yield fortune.told(count=crowns)
    yield RevenueAltered(realm=fortune.realm.id, change=crowns, cause="taxes")


def _harvest(fortune: _Fortune) -> Iterator[Event]:
    provisions = fortune.dice.roll(D6, fortune.rule)
    yield fortune.told(count=provisions)
    yield HarvestStored(realm=fortune.realm.id, provisions=provisions)


def _tribute(fortune: _Fortune) -> Iterator[Event]:
    crowns = len(fortune.holdings("city", "capital"))
    yield fortune.told(count=crowns)
    yield RevenueAltered(realm=fortune.realm.id, change=crowns, cause="tribute")


def _famine(fortune: _Fortune) -> Iterator[Event]:
    yield fortune.told()
    for force in filter(fortune.state.stands, list(fortune.realm.forces.values())):
        yield from go_short(fortune.state, force, fortune.winter.dice.about(force.realm, force.id), shown=True)


def _treason(fortune: _Fortune) -> Iterator[Event]:
    state, realm, dice = fortune.state, fortune.realm, fortune.dice
    if not (rivals := [rival.id for rival in state.realms_in_order() if rival is not realm]):
        yield fortune.told("nothing")
        return
    rival = dice.draw(rivals, fortune.rule)
    sold = [dice.draw(list(realm.forces.values()), fortune.rule)] if realm.forces else []
    fortune.winter.thefts.append((realm.id, rival, dice.roll(D3, fortune.rule)))
    yield fortune.told(force=sold[0].id if sold else "")
    yield from reveal(state, rival, sold, "traitor")
    yield TraitorReceived(audience=(rival,), betrayed=realm.id, hex=sold[0].hex if sold else "")


_EVENTS: dict[str, Callable[[_Fortune], Iterator[Event]]] = {
    "dragons": _dragons,
    "revolt": _revolt,
    "rebellion": _rebellion,
    "plague": _plague,
    "raids": _raids,
    "taxes": _taxes,
    "harvest": _harvest,
    "tribute": _tribute,
    "famine": _famine,
    "treason": _treason,
}
