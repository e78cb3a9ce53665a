"""What cards, events and hunger do to a unit."""

from collections.abc import Iterable, Iterator

from rules.kernel.seats import SeatId
from rules.operations.scenario import Effect, Stat
from rules.operations.state import Lasting, State, Unit
from rules.operations.world import RegionId


def matches(state: State, effect: Effect, unit: Unit, region: RegionId) -> bool:
    """`region` is where the unit acts, which for an aircraft is not where it is based."""
    kind = state.kind(unit)
    return (
        effect.side == unit.side
        and effect.nation in ("", unit.nation)
        and effect.domain in (None, kind.domain)
        and effect.region in ("", region)
        and (effect.trait is None or effect.trait in kind.traits)
    )


def touching(state: State, unit: Unit, region: RegionId, more: Iterable[Lasting] = ()) -> Iterator[Effect]:
    for one in (*state.lasting, *more):
        if one.until > state.half and one.unit in ("", unit.id) and matches(state, one.effect, unit, region):
            yield one.effect


def unit_modifier(state: State, unit: Unit, stat: Stat, region: RegionId, more: Iterable[Lasting] = ()) -> int:
    return sum(effect.n for effect in touching(state, unit, region, more) if effect.stat == stat)


def side_modifier(state: State, seat: SeatId, stat: Stat, region: RegionId = "") -> int:
    """For what belongs to no unit: the range of supply, and siege rolls."""
    effects = (one.effect for one in state.lasting if one.until > state.half)
    return sum(e.n for e in effects if e.stat == stat and e.side == seat and e.region in ("", region))


def hunger(state: State, unit: Unit) -> int:
    """To its factors."""
    defaults = state.world.defaults
    return (0, defaults.short_factors, defaults.starved_factors)[min(unit.unsupplied, 2)]


def allowance(state: State, unit: Unit) -> int:
    """Its movement points, or an aircraft's range."""
    move = state.kind(unit).move
    if move and state.lasting:
        move = max(0, move + unit_modifier(state, unit, "move", unit.region))
    return move * state.world.defaults.short_move // 100 if unit.unsupplied else move
