"""The bot's orders, and the caretaker's."""

from collections.abc import Iterator, Mapping
from random import Random

from msgspec.structs import replace

from rules.boards.hexes import Hex, distance
from rules.warmachine.game.bot import odds
from rules.warmachine.game.bot.errands import GOOD_ODDS, NEAR, Staff, Trip
from rules.warmachine.game.marching import pace
from rules.warmachine.game.routes import move_line, way_home
from rules.warmachine.game.state import Army, ArmyId, Policies
from rules.warmachine.game.tables import DAYS, PARTS, Forage, Tactic
from rules.warmachine.game.view import View

GARRISON_SPEED = 45  # an army no faster is left behind its walls
# Every tactic is beaten by another, so each is a weight in a draw.
_IN_THE_FIELD: dict[Tactic, int] = {"attack": 3, "envelop": 2, "trap": 3, "overrun": 2}
_AGAINST_WALLS: dict[Tactic, int] = {"envelop": 5, "attack": 1}
_BEHIND_WALLS: dict[Tactic, int] = {"hold": 2, "attack": 2, "trap": 1}
_OUTNUMBERED: dict[Tactic, int] = {"withdraw": 1, "trap": 2, "attack": 1}


def bot(view: View, rng: Random) -> str:
    if view.ending or view.viewer not in view.names:
        return ""
    free = [army for army in view.armies.values() if not view.is_besieged(army) and not _is_garrison(view, army)]
    staff = Staff(view, [army for army in free if army.fatigue != "E"])
    trips = staff.assign(rng)
    goals = {_goal(view.armies[id], trip) for id, trip in trips.items()}
    for army in view.armies.values():
        if army.id not in trips:
            stays = army not in free or (_besieges(view, army) and army.hex in goals and army.fatigue != "E")
            trips[army.id] = Trip((), 0) if stays else _homeward(view, army)
    lines: list[str] = []
    for army in view.armies.values():
        trip = trips[army.id]
        lines += _march(view, army, trip)
        lines += _policy(army, "inside", not _sallies(view, army))
        storms = army in _storming_party(view, _goal(army, trip), trips, staff.least_odds())
        weights = _AGAINST_WALLS if storms else _tactics(view, army, trip)
        lines += _policy(army, "tactic", rng.choices(list(weights), list(weights.values()))[0])
        lines += [f"ASSAULT {army.id}"] if storms else []
    return "\n".join(lines)


def caretaker(view: View) -> str:
    """Armies keep to their towns and their sieges. The others go where they can eat."""
    lines: list[str] = []
    for army in () if view.ending else view.armies.values():
        stays = view.is_besieged(army) or (_besieges(view, army) and army.food > DAYS // 2)
        lines += _march(view, army, Trip((), 0) if stays else _homeward(view, army))
        lines += _policy(army, "inside", True)
    return "\n".join(lines)


def _is_garrison(view: View, army: Army) -> bool:
    town = view.towns.get(army.hex)
    return town is not None and town.shelters(army) and army.troops.speed <= GARRISON_SPEED


def _besieges(view: View, army: Army) -> bool:
    town = view.towns.get(army.hex)
    return town is not None and town.siege is not None and town.owner != army.seat


def _homeward(view: View, army: Army) -> Trip:
    """As fast as its food allows."""
    route = way_home(view, army) or ()
    days = view.country.cost(army.hex, route) * PARTS // pace(replace(army, policies=Policies()))
    grace = 2 if army.fatigue in ("N", "M") else -2
    return Trip(route, days, "off" if days <= army.food + grace else "light" if days <= 1.5 * army.food else "heavy")


def _march(view: View, army: Army, trip: Trip) -> Iterator[str]:
    town = view.towns.get(army.hex)
    forage: Forage = trip.forage
    if trip.route:
        yield move_line(view.country, army, trip.route)
    elif not (town and town.owner == army.seat):
        forage = "heavy"  # standing still, it has no speed to lose
    yield from _policy(army, "forage", forage)


def _policy(army: Army, name: str, value: str | bool) -> Iterator[str]:
    if getattr(army.policies, name) != value:
        word = value if isinstance(value, str) else "on" if value else "off"
        yield f"{name} {army.id} {word}".upper()


def _together(view: View, army: Army) -> list[Army]:
    return [other for other in view.armies.values() if other.hex == army.hex and other.fatigue != "E"]


def _sallies(view: View, army: Army) -> bool:
    if not view.is_besieged(army) or army.fatigue == "E" or army.hex not in view.enemies:
        return False
    return odds.of_attack(view, _together(view, army), army.hex, army.hex) >= GOOD_ODDS


def _goal(army: Army, trip: Trip) -> Hex:
    return trip.route[-1] if trip.route else army.hex


def _storming_party(view: View, hex: Hex, trips: Mapping[ArmyId, Trip], least_odds: float) -> list[Army]:
    """All who will be under those walls on day 7, or none if the odds are poor."""
    town = view.towns.get(hex)
    if not (town and town.walls and town.owner == view.enemy):
        return []
    present = [army for army in view.armies.values() if _goal(army, trips[army.id]) == hex]
    party = [army for army in present if trips[army.id].days <= DAYS and army.fatigue != "E"]
    # While there is time, the siege works will give better odds than these.
    wanted = least_odds if view.turn == view.terms.turns else GOOD_ODDS
    return party if party and odds.of_assault(view, party, hex, town.siege or 0) >= wanted else []


def _tactics(view: View, army: Army, trip: Trip) -> dict[Tactic, int]:
    town = view.towns.get(army.hex)
    if town and town.shelters(army) and not trip.route and not _sallies(view, army):
        return _BEHIND_WALLS
    threat = max((heads for hex, heads in view.enemies.items() if distance(hex, army.hex) <= NEAR), default=0)
    heads = sum(other.heads for other in view.armies.values() if other.hex == army.hex)
    return _OUTNUMBERED if threat >= 3 * heads and not town else _IN_THE_FIELD
