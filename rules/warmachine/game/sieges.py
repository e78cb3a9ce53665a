"""Towns: who takes them, and how a siege wears them down."""

from collections.abc import Collection, Iterator, Mapping

from rules.boards.hexes import Hex
from rules.kernel.dice import D3, Dice
from rules.kernel.events import EVERYONE, Event
from rules.warmachine.army import divide_up
from rules.warmachine.game.events.armies import about
from rules.warmachine.game.events.towns import (
    SiegeEnded,
    SiegeLaid,
    SiegeWentOn,
    Starved,
    StoresEaten,
    TownProclaimed,
    TownTaken,
)
from rules.warmachine.game.food import priests_suffice, wearier
from rules.warmachine.game.state import State, Town
from rules.warmachine.game.tables import FAMINE_PERCENT


def review_towns(state: State, day: int, fields: Collection[Hex] = ()) -> Iterator[Event]:
    """Once armies have moved and fought, so that enemies only share a hex with walls between them.

    `fields` are the hexes in which both sides have just met.
    """
    both = tuple(state.sides)
    present = {(army.hex, army.seat) for army in state.armies()}
    for town in list(state.towns.values()):
        seats = [seat for seat in both if (town.hex, seat) in present]
        if town.owner and len(seats) == len(both):
            if town.siege is None:
                yield SiegeLaid(audience=both, day=day, hex=town.hex, besieger=state.enemy(town.owner))
            continue
        is_taken = len(seats) == 1 and seats[0] != town.owner
        if town.owner and town.siege is not None:
            yield SiegeEnded(
                audience=both, day=day, hex=town.hex, besieger=state.enemy(town.owner), has_fallen=is_taken
            )
        if is_taken:
            witnesses = both if town.siege is not None or town.hex in fields else tuple(seats)
            audience = witnesses if day else EVERYONE
            yield TownTaken(audience=audience, day=day, hex=town.hex, seat=seats[0], loser=town.owner)


def proclaim(state: State, before: Mapping[Hex, Town]) -> Iterator[Event]:
    """In the order of the towns, which says nothing of which fell first."""
    for hex, town in state.towns.items():
        if town.owner and town.owner != before[hex].owner:
            yield TownProclaimed(audience=EVERYONE, hex=hex, seat=town.owner, loser=before[hex].owner)


def week_of_siege(state: State, dice: Dice) -> Iterator[Event]:
    for town in list(state.towns.values()):
        if town.owner is None or town.siege is None:
            continue
        yield SiegeWentOn(
            audience=tuple(state.sides), hex=town.hex, besieger=state.enemy(town.owner), weeks=town.siege + 1
        )
        garrison = state.armies_at(town.hex, town.owner)
        if priests_suffice(garrison):
            continue
        if town.stores:
            yield StoresEaten(audience=(town.owner,), hex=town.hex, left=town.stores - 1)
            continue
        for army in garrison:
            own = dice.about(army.seat + army.id)
            yield Starved(
                **about(army),
                hex=town.hex,
                dead=divide_up(army.heads * FAMINE_PERCENT, 100),
                fatigue=wearier(army.fatigue),
                morale_lost=own.roll(D3, "warmachine.game.siege"),
                rolls=own.shown(),
            )
