"""The opening position."""

from collections.abc import Iterator, Sequence

from msgspec import convert

from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.seats import Seat, SeatId
from rules.kernel.words import clean
from rules.warmachine.army import SHARES
from rules.warmachine.game.events.armies import ArmyRaised
from rules.warmachine.game.events.war import WarDeclared
from rules.warmachine.game.scenario import ArmyEntry, Scenario
from rules.warmachine.game.sieges import review_towns
from rules.warmachine.game.state import Army, Policies, State, Town, Troops
from rules.warmachine.game.tables import Fatigue


def setup(scenario: Scenario, seats: Sequence[Seat], dice: Dice) -> Iterator[Event]:
    towns = tuple(
        Town(
            hex=town.hex,
            name=clean(town.name),
            owner=seats[town.owner - 1].id if town.owner else None,
            points=town.points,
            walls=town.walls,
            stores=town.stores,
        )
        for town in scenario.towns
    )
    names = {seat.id: seat.name for seat in seats}
    yield WarDeclared(terms=scenario.terms, country=scenario.map.country(), towns=towns, names=names)
    for side, seat in enumerate(seats, 1):
        for n, entry in enumerate((entry for entry in scenario.armies if entry.side == side), 1):
            yield ArmyRaised(audience=(seat.id,), army=_army(entry, seat.id, n))


def begin(state: State, dice: Dice) -> Iterator[Event]:
    """An army may start in a town that is not its own."""
    return review_towns(state, 0)


def _army(entry: ArmyEntry, seat: SeatId, number: int) -> Army:
    policies = {name: value for name in Policies.__struct_fields__ if (value := getattr(entry, name)) is not None}
    return Army(
        seat=seat,
        id=f"A{number}",
        name=clean(entry.name),
        hex=entry.hex,
        heads=entry.size,
        troops=Troops(
            size=entry.size,
            bfr=entry.rated().bfr,
            speed=entry.speed,
            kinds={kind: heads for kind in SHARES if (heads := getattr(entry, kind))},
            flags=entry.flags,
            deus=entry.deus,
            morale_lost=entry.morale_lost,
        ),
        priests=entry.priests,
        policies=convert(policies, Policies),
        food=entry.food,
        fatigue=convert(entry.fatigue, Fatigue),
    )
