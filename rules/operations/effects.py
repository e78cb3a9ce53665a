"""The conditions and effects that cards and events share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId
from rules.operations.control import hurt
from rules.operations.events import (
    CardDrawn,
    EffectBegan,
    FlagSet,
    LinkSet,
    PointsScored,
    ReplacementsChanged,
    UnitRaised,
    to,
)
from rules.operations.modifiers import matches
from rules.operations.scenario import BOTH, ENEMY, OWN, TARGET, Condition, Effect
from rules.operations.state import Lasting, State, Unit
from rules.operations.victory import ended
from rules.operations.world import RegionId


@dataclass(frozen=True)
class Occasion:
    """Whose card or event it is, and what it is aimed at."""

    seat: SeatId = ""
    source: Literal["card", "event"] = "event"
    id: str = ""
    region: RegionId = ""
    unit: Unit | None = None
    is_private: bool = False
    battle: list[Lasting] | None = None  # takes the effects that last only for it

    def seats(self, state: State, side: str) -> list[SeatId]:
        side = side or (OWN if self.seat else BOTH)
        if side in (OWN, ENEMY):
            return [self.seat if side == OWN else state.enemy_of(self.seat)]
        return list(state.sides) if side == BOTH else [side]

    def place(self, region: str) -> RegionId:
        if region in ("", TARGET):
            return self.unit.region if self.unit else self.region
        return region


def holds(state: State, conditions: Iterable[Condition], occasion: Occasion) -> bool:
    return all(_is_true(state, condition, occasion) != condition.negated for condition in conditions)


def _is_true(state: State, condition: Condition, occasion: Occasion) -> bool:
    turns, target = condition.turn or state.turn, occasion.place(TARGET)
    first, last = (turns, turns) if isinstance(turns, int) else turns
    if not first <= state.turn <= last or (condition.flag and condition.flag not in state.flags):
        return False
    if condition.terrain and not (target and state.world.regions[target].terrain in condition.terrain):
        return False
    if not (condition.owns or condition.has_trait or condition.vp is not None):
        return True
    return all(_is_true_of(state, condition, occasion, seat) for seat in occasion.seats(state, condition.side))


def _is_true_of(state: State, condition: Condition, occasion: Occasion, seat: SeatId) -> bool:
    target = occasion.place(TARGET)
    units = [occasion.unit] if occasion.unit and occasion.unit.side == seat else state.sides[seat].units.values()
    traits = (state.kind(unit).traits for unit in units if target in ("", unit.region))
    return (
        all(state.holder(occasion.place(region)) == seat for region in condition.owns)
        and (condition.vp is None or state.score(seat) >= condition.vp)
        and (condition.has_trait is None or any(condition.has_trait in some for some in traits))
    )


def enact(state: State, effects: Iterable[Effect], occasion: Occasion, dice: Dice) -> Iterator[Event]:
    audience, secret_of = ((occasion.seat,), occasion.seat) if occasion.is_private else (EVERYONE, "")
    for effect in effects:
        if state.outcome:
            return
        if effect.do == "set_link":
            yield LinkSet(audience=EVERYONE, between=(effect.between[0], effect.between[1]), kind=effect.kind)
        elif effect.do == "set_flag":
            yield FlagSet(audience=audience, flag=effect.flag, is_set=effect.n != 0, secret_of=secret_of)
        elif effect.do == "end_game":
            yield ended(state, "event", occasion.seats(state, effect.side)[0] if effect.side else "")
        else:
            for seat in occasion.seats(state, effect.side):
                yield from _to_side(state, replace(effect, side=seat), occasion, dice)


def _to_side(state: State, effect: Effect, occasion: Occasion, dice: Dice) -> Iterator[Event]:
    side = state.sides[effect.side]
    # An effect on a card's own unit follows it, and does not touch those that stand with it.
    only = occasion.unit.id if occasion.unit and occasion.unit.side == side.id and not effect.region else ""
    is_roving = only and effect.do in ("modify", "first_fire") and effect.stat not in ("range", "siege")
    effect = replace(effect, region="" if is_roving or effect.stat == "range" else occasion.place(effect.region))
    match effect.do:
        case "damage":
            for unit in list(side.units.values()):
                if only in ("", unit.id) and not unit.is_inside and matches(state, effect, unit, unit.region):
                    yield from hurt(state, unit, effect.n, "effect")
        case "replacements":
            by = max(effect.n, -side.replacements.get(effect.nation, 0))
            yield ReplacementsChanged(**to(side.id), by=by, nation=effect.nation, cause="effect")
        case "reinforce":
            yield from _reinforce(state, effect)
        case "draw":
            yield from draw(state, side.id, effect.n, dice)
        case "vp":
            yield PointsScored(audience=EVERYONE, side=side.id, bonus=effect.n)
        case _:
            yield from _begin(state, effect, occasion, only if is_roving else "")


def _begin(state: State, effect: Effect, occasion: Occasion, unit: str) -> Iterator[Event]:
    # Where one's own unit stands is as secret as its id.
    secret_of = occasion.seat if occasion.is_private or occasion.unit else ""
    until = state.half + 2 * (effect.turns or 1)
    lasting = Lasting(
        effect=effect, source=occasion.source, id=occasion.id, until=until, unit=unit, secret_of=secret_of
    )
    is_for_battle = effect.do == "first_fire" or effect.stat in ("attack", "defence", "morale")
    if occasion.battle is not None and is_for_battle and not effect.turns:
        occasion.battle.append(lasting)
    else:
        yield EffectBegan(audience=(secret_of,) if secret_of else EVERYONE, lasting=lasting)


def _reinforce(state: State, effect: Effect) -> Iterator[Event]:
    side = state.sides[effect.side]
    nation = effect.nation or next(iter(state.world.camps[side.id].nations), "")
    for _n in range(effect.n):
        unit = Unit(
            id=side.next_id("U"),
            side=side.id,
            type=effect.type,
            hp=state.world.types[effect.type].hp,
            nation=nation,
            due=state.turn,
            entries=effect.entries or ((effect.region,) if effect.region else ()),
        )
        yield UnitRaised(**to(side.id), unit=unit)


def draw(state: State, seat: SeatId, cards: int, dice: Dice) -> Iterator[Event]:
    side = state.sides[seat]
    for _n in range(cards):
        if pile := side.deck or sorted(side.discards):
            card = dice.about(seat).draw(pile, "operations.cards.hand")
            yield CardDrawn(**to(seat), id=side.next_id("C"), card=card, reshuffles=not side.deck)
