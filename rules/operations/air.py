"""Aircraft: their flights, what meets them on the way, and their cover."""

from collections.abc import Generator, Iterator

from rules.kernel.events import Event
from rules.operations.accounts import Cause, RoundName
from rules.operations.control import is_alive
from rules.operations.events import CoverSet, EffectBegan, UnitMoved, about
from rules.operations.fight import Fight, Fighter
from rules.operations.modifiers import allowance
from rules.operations.routes import Route, in_range, ways_from
from rules.operations.scenario import Effect
from rules.operations.state import Lasting, State, Unit
from rules.operations.turn import Group, Turn, grouped
from rules.operations.world import RegionId


class Dogfight(Fight):
    def attacks(self, one: Fighter) -> bool:
        return one.has("fighter")


class Raid(Fight):
    def modifiers(self, one: Fighter, round: RoundName) -> Iterator[tuple[Cause, int]]:
        yield from super().modifiers(one, round)
        yield "strike", self.defaults.strike_modifier


def can_cover(state: State, unit: Unit, region: RegionId) -> bool:
    """Whether the side has anything there to defend."""
    if state.world.regions[region].is_built and state.holder(region) == unit.side:
        return True
    return any(other.region == region for other in state.sides[unit.side].units.values())


def covering(turn: Turn, region: RegionId) -> list[Unit]:
    """The enemy's aircraft over the region."""
    state = turn.state
    return [
        unit
        for unit in state.sides[turn.enemy].units.values()
        if unit.cover == region
        and unit.id not in turn.grounded
        and can_cover(state, unit, region)
        and region in in_range(state, unit)
    ]


def striking(turn: Turn, region: RegionId) -> list[Unit]:
    return [unit for unit in turn.strikes.get(region, ()) if is_alive(turn.state, unit)]


def _aircraft(turn: Turn, *verbs: str) -> list[Group]:
    def flies(unit: Unit) -> bool:
        return turn.state.kind(unit).domain == "air"

    assigned = turn.assigned(verbs, lambda order, unit: flies(unit))
    for order, unit in assigned:
        if not flies(unit):
            turn.note(order, "not_aircraft", unit)
    return grouped([(order, unit) for order, unit in assigned if flies(unit)])


def _flight(turn: Turn, group: Group, times: int = 1) -> tuple[Route, list[Unit]]:
    """The way to the group's region, and those of its aircraft that have the range."""
    goal, able = group.order["region"], []
    route = ways_from(turn.state, turn.seat, "air", group.units[0].region)[goal]
    for unit in group.units:
        if (most := allowance(turn.state, unit) * times) >= len(route) - 1:
            able.append(unit)
        else:
            turn.note_group(group, "too_far", [unit], goal=goal, distance=len(route) - 1, range=most)
    return route, able


def fly(turn: Turn) -> Iterator[Event]:
    for group in _aircraft(turn, "STRIKE", "REBASE"):
        yield from _strike(turn, group) if group.order.verb == "STRIKE" else _rebase(turn, group)


def _run_the_gauntlet(turn: Turn, group: Group, route: Route, flight: list[Unit]) -> Generator[Event, None, list[Unit]]:
    """Returns the aircraft that get through."""
    for region in route[1:]:
        for code, meet in ("intercepted", _intercept), ("flak", _flak):
            if flight and (fight := meet(turn, region, flight)):
                yield from fight.close(**_outcome(fight))
                through = [one.unit for one in fight.of(turn.seat)]
                turn.note_group(group, code, [unit for unit in flight if unit not in through], region=region)
                flight = through
    return flight


def _rebase(turn: Turn, group: Group) -> Iterator[Event]:
    state, field = turn.state, group.order["region"]
    if not state.has(turn.seat, "airfield", field) or field == group.units[0].region:
        turn.note_group(group, "no_airfield", region=field)
        return
    route, able = _flight(turn, group, turn.defaults.rebase_range)
    room = turn.defaults.airfield_capacity - len(state.units_in(turn.seat, field, "air"))
    turn.note_group(group, "airfield_full", able[room:], region=field)
    for unit in (yield from _run_the_gauntlet(turn, group, route, able[:room])):
        turn.moved.add(unit.id)
        turn.routes[unit.id] = route
        turn.note_group(group, "rebased", [unit], region=field)
        yield UnitMoved(**about(unit), route=route, cause="rebase")
        if unit.cover:
            yield CoverSet(**about(unit), region="")


def _strike(turn: Turn, group: Group) -> Iterator[Event]:
    state = turn.state
    route, flight = _flight(turn, group)
    turn.routes |= {unit.id: route for unit in flight}
    flight = yield from _run_the_gauntlet(turn, group, route, flight)
    turn.note_group(group, "struck", flight, route=" ".join(route))
    if flight:
        turn.strikes.setdefault(route[-1], []).extend(flight)
        # The crews' news holds until the side has written its next sheet.
        sight = Effect(do="reveal", side=turn.seat, region=route[-1])
        lasting = Lasting(effect=sight, source="strike", until=state.half + 2, secret_of=turn.seat)
        yield EffectBegan(audience=(turn.seat,), lasting=lasting)


def _outcome(fight: Fight) -> dict[str, str]:
    beaten = [seat for seat in (fight.attacker, fight.defender) if not fight.of(seat)]
    return {"loser": beaten[0], "exit": "losses"} if beaten and fight.action == "interception" else {}


def _intercept(turn: Turn, region: RegionId, flight: list[Unit]) -> Fight | None:
    fighters = [unit for unit in covering(turn, region) if "fighter" in turn.state.kind(unit).traits]
    if not fighters:
        return None
    fight = Dogfight(turn, region, "interception", [*flight, *fighters])
    fight.record(fight.volley("volley", lambda one: one.kind.kind == "combat", lambda one: True))
    for seat, other in (turn.seat, turn.enemy), (turn.enemy, turn.seat):
        for one in fight.of(seat) if fight.lost(seat) > fight.lost(other) else ():
            one.fate = "turned_back"
    turn.grounded |= {one.unit.id for one in fight.fighters if one.side == turn.enemy and not one.is_fighting}
    return fight


def _flak(turn: Turn, region: RegionId, flight: list[Unit]) -> Fight | None:
    value = turn.state.world.regions[region].flak
    if not value or turn.state.holder(region) != turn.enemy:
        return None
    fight = Fight(turn, region, "flak", flight)
    fight.flak(fight.fighters, value, "operations.air.flak")
    return fight


def bomb(turn: Turn) -> Iterator[Event]:
    """Where no battle took the aircraft, they fire once at what stands in the open or lies in port."""
    state = turn.state
    for region in turn.strikes:
        targets = state.units_in(turn.enemy, region) + state.units_in(turn.enemy, region, "sea")
        if region not in turn.fought and not state.world.is_sea(region):
            raid = Raid(turn, region, "strike", [*striking(turn, region), *targets])
            raid.record(raid.volley("volley", lambda one: one.has("tactical"), _can_be_bombed))
            yield from raid.close()


def _can_be_bombed(one: Fighter) -> bool:
    return one.kind.domain == "sea" or (one.kind.domain == "land" and one.hp > 1)


def take_cover(turn: Turn) -> Iterator[Event]:
    for group in _aircraft(turn, "COVER"):
        region = group.order["region"]
        for unit in group.units if region == "OFF" else _flight(turn, group)[1]:
            if region != "OFF" and unit.id in turn.moved:
                turn.note_group(group, "has_rebased", [unit])
            elif region != "OFF" and not can_cover(turn.state, unit, region):
                turn.note_group(group, "nothing_to_cover", [unit], region=region)
            elif region == "OFF":
                turn.note_group(group, "policy_ended", [unit])
                yield CoverSet(**about(unit), region="")
            else:
                turn.note_group(group, "covering", [unit], region=region)
                yield CoverSet(**about(unit), region=region)
