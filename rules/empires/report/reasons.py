"""Why an order went as it did. Verdicts store the code, so a code is never removed or given new facts."""

from collections.abc import Mapping

from rules.empires.report.names import place
from rules.empires.texts import lazy
from rules.empires.view import View

REASONS = {
    "noted": lazy("As ordered."),
    "gone": lazy("{piece} is no more."),
    # Marching and scouting
    "arrived": lazy("It reached {hex}."),
    "on-the-way": lazy("It reached {hex}, on its way to {goal}."),
    "turned-aside": lazy("It could not enter {instead}, and went to {hex} instead."),
    "lost-on-the-way": lazy("It was lost on the way to {hex}."),
    "scouted": lazy("The scouts reached {hex}."),
    "not-reached": lazy("The scouts never reached {hex}."),
    "not-scouted": lazy("No scouts had reached {hex}, so it could not go in."),
    "scouted-already": lazy("Your scouts had already set out for {hex} this month."),
    "already-there": lazy("It is already at {hex}."),
    "not-adjacent": lazy("{hex} is not next to {start}."),
    "off-the-map": lazy("From {start}, that way leaves the map."),
    "sea": lazy("{hex} is sea."),
    "swamp": lazy("{hex} is a swamp, which nobody can enter."),
    "no-way": lazy("No way by land leads to {hex}."),
    "mutiny": lazy("The troops mutinied and would not march."),
    "mutinous": lazy("It cannot scout in the month after a mutiny."),
    "weather": lazy("Bad weather kept it in camp."),
    "strength-unknown": lazy("The scouts could not count the defenders of {hex}."),
    "too-strong": lazy("{hex} is held by {points} points, too many for your order."),
    "defended": lazy("{hex} is defended, and battles cannot be fought in this game."),
    "no-route": lazy("It found no way into {hex}."),
    "peril-refused": lazy("The only way into {hex} was perilous, and its PERIL policy is NO."),
    # Razing
    "razed": lazy("{hex} was burnt."),
    "never-arrived": lazy("It did not reach {hex}, so nothing was burnt."),
    "not-yours": lazy("{hex} is not yours to burn."),
    "capital": lazy("{hex} is a capital, which cannot be razed."),
    # Transfers
    "same-piece": lazy("The giver and the receiver are the same."),
    "not-in-force": lazy("{unit} is not in {piece}."),
    "apart": lazy("{piece} and {other} do not end the month in the same hex."),
    "too-large": lazy("{piece} would exceed {points} points."),
    "too-few": lazy("{piece} has only {count} to give."),
    "no-room": lazy("{piece} has room for only {count} more: 6 provisions is the limit."),
    "unlike-units": lazy("{unit} and {other} are not troops of the same kind."),
    "too-many-models": lazy("A unit takes in at most {count} models a month."),
    "no-stock-here": lazy("{hex} is not a settlement of yours, so it has no stock."),
    "elsewhere": lazy("{piece} does not end the month at {hex}."),
    "name-taken": lazy("Another realm bears that name."),
    "too-far": lazy("A route is at most {count} hexes long."),
    "which-stock": lazy("Add the hex of the stock at the end of the line."),
    "no-force-here": lazy("You have no force at {hex}."),
    "no-new-force": lazy("An earlier line must send a unit from the same force to NEW."),
}
_HEXES = ("hex", "start", "goal", "instead")


def reason(view: View, code: str, facts: Mapping[str, str | int]) -> str:
    return REASONS[code](**{name: place(view, str(fact)) if name in _HEXES else fact for name, fact in facts.items()})
