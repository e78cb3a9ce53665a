"""What an army can expect if it meets nobody, worked out from a view by the rules that the week itself uses."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.kernel.verbs import Order
from rules.warmachine.game.food import D4, after_meal, meal_of
from rules.warmachine.game.marching import March
from rules.warmachine.game.state import Army, ArmyId
from rules.warmachine.game.tables import DAYS
from rules.warmachine.game.verbs import POLICY_VERBS, with_policy
from rules.warmachine.game.view import View

HORIZON = 8 * DAYS


@dataclass(frozen=True)
class Forecast:
    """Days count on past the week: day 8 is the first of the next, if the march is ordered again."""

    route: tuple[Hex, ...]
    days: tuple[int, ...]  # on which it enters each of those, as far as it gets within the HORIZON
    army: Army  # as this week leaves it
    hungry: int | None  # its first day without food, up to the end of the week in which it arrives
    exhausted: int | None  # the first day that hunger leaves it so, in the same span

    @property
    def arrives(self) -> int | None:
        return self.days[-1] if self.route and len(self.days) == len(self.route) else None

    @property
    def this_week(self) -> tuple[Hex, ...]:
        return tuple(hex for hex, day in zip(self.route, self.days, strict=False) if day <= DAYS)


def as_ordered(view: View, sheet: Sequence[Order]) -> dict[ArmyId, Army]:
    """The viewer's armies under the policies that the sheet gives them."""
    armies = dict(view.armies)
    for order in sheet:
        if order.declaration in POLICY_VERBS and (army := armies.get(order["army"])):
            armies[army.id] = replace(army, policies=with_policy(army.policies, order))
    return armies


def forecast(view: View, army: Army, route: Sequence[Hex] = ()) -> Forecast:
    """`route` is from `view.country.route`. Luck is taken at its worst: no forage found, and the longest rests."""
    march, days, at_weeks_end = March(list(route), army.tally), [], army
    garrison = [other for other in view.armies.values() if other.hex == army.hex]
    towns = dict(view.towns)
    hungry = exhausted = None
    for day in range(1, HORIZON + 1):
        march.set_out(army)
        while march.next_hex(view.country, army.hex):
            army = replace(army, hex=march.step(view.country, army.hex))
            days.append(day)
            if (town := towns.get(army.hex)) and town.owner != army.seat and army.hex not in view.enemies:
                towns[army.hex] = replace(town, owner=army.seat)
        meal = meal_of(army, towns.get(army.hex), garrison, lambda: False)
        army = after_meal(army, meal, lambda: D4.sides)
        if meal == "none":
            hungry = hungry or day
            exhausted = exhausted or (day if army.fatigue == "E" else None)
        if day == DAYS:
            at_weeks_end = army
        if day % DAYS == 0 and (exhausted or not march.route):
            break
    return Forecast(tuple(route), tuple(days), at_weeks_end, hungry, exhausted)
