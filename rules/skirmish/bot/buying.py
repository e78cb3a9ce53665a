"""What to buy. Each force leans one way, drawn by lot, on a core of infantry that can keep the objectives."""

import random
from collections.abc import Iterator, Mapping, Sequence

from rules.skirmish.forces import MAX_UNITS
from rules.skirmish.tables import UNITS
from rules.skirmish.troops import Troop
from rules.skirmish.view import View

LINE = ("RIFLES", "RIFLES", "RIFLES", "SMG", "SMG", "MG")
TANK_KILLERS = ("BAZOOKAS", "GUN", "TANK", "ATJEEP", "ATLIGHT", "ATHEAVY", "SPG")
# How often each is drawn, and what each leaning makes three times as likely.
WEIGHTS: Mapping[str, float] = {
    **{"RIFLES": 3, "SMG": 2, "GRENADIERS": 1.5, "MG": 1.5, "FLAMERS": 0.6, "BAZOOKAS": 1, "BIKES": 1.5},
    **{"MORTAR": 1.5, "HMG": 1.5, "SNIPER": 1.5, "GUN": 0.7, "JEEP": 1, "TRUCK": 0.7, "APC": 1, "CAR": 1.5},
    **{"TANK": 2, "ATJEEP": 0.7, "ATLIGHT": 0.7, "ATHEAVY": 0.7, "SPG": 1},
}
LEANINGS = (
    ("RIFLES", "SMG", "MG", "BAZOOKAS"),
    ("TANK", "CAR", "ATLIGHT", "ATHEAVY", "APC"),
    ("JEEP", "TRUCK", "APC", "BIKES", "CAR", "ATJEEP"),
    ("MORTAR", "HMG", "SNIPER", "GUN", "SPG"),
    ("SMG", "GRENADIERS", "FLAMERS", "APC"),
)
COMPANY_FOR_EVERY, TANK_KILLER_FROM = 170, 300  # points of the whole force


def recruits(
    view: View, rng: random.Random, kept: Sequence[Troop], funds: int, on_sale: Sequence[str]
) -> Iterator[Troop]:
    types, leaning = [troop.type for troop in kept], rng.choice(LEANINGS)
    whole = funds + sum(troop.points for troop in kept)
    while len(types) < MAX_UNITS:
        offers = {type: _equipped(view, rng, type) for type in on_sale}
        offers = {type: troop for type, troop in offers.items() if troop.points <= funds}
        weights = {type: _weight(type, types) * (3 if type in leaning else 1) for type in offers if type in WEIGHTS}
        if "LEADER" in offers and "LEADER" not in types:
            wanted = ["LEADER"]
        elif sum(type in LINE for type in types) < max(1, round(whole / COMPANY_FOR_EVERY)):
            wanted = [type for type in LINE if type in offers]
        elif whole >= TANK_KILLER_FROM and not any(type in TANK_KILLERS for type in types):
            wanted = [type for type in TANK_KILLERS if type in offers]
        else:
            wanted = []
        if wanted:
            type = rng.choices(wanted, [weights.get(type, 1) ** 0.5 for type in wanted])[0]
        elif any(weights.values()):
            type = rng.choices(list(weights), list(weights.values()))[0]
        else:
            return
        types.append(type)
        funds -= offers[type].points
        yield offers[type]


def _weight(type: str, types: Sequence[str]) -> float:
    passengers = sum(UNITS[each].gear == "foot" for each in types) - 1
    if UNITS[type].seats and 2 * sum(UNITS[each].seats for each in types) >= passengers:
        return 0
    return WEIGHTS[type] / (1 + types.count(type))


def _equipped(view: View, rng: random.Random, type: str) -> Troop:
    kind, options = UNITS[type], []
    # A knife kills more in attack, and a pistol strikes first in defence.
    if "PISTOL" in kind.options and type not in ("SMG", "GRENADIERS", "FLAMERS", "BIKES"):
        options.append(rng.choice(("PISTOL", "PISTOL", "THROWING")))
    skies = [view.forecast(round + 1) for round in range(min(6, view.rules.rounds))]
    if "SKIS" in kind.options and 2 * sum(sky.weather in ("snow", "blizzard") for sky in skies) >= len(skies):
        options.append("SKIS")
    if kind.seats and rng.random() < 0.8:
        options.append("ARMED")
    if "PEDAL" in kind.options and rng.random() < 0.2:
        options.append("PEDAL")
    return Troop(id="", type=type, options=tuple(options), strength=kind.figures)
