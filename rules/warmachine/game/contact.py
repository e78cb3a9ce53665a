"""Who meets whom, who defends, and what the ground gives each side."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules.boards.hexes import Hex
from rules.kernel.dice import Dice
from rules.kernel.seats import SeatId
from rules.warmachine.game.events.battles import BattleKind
from rules.warmachine.game.state import Army, ArmyKey, State

RULE = "warmachine.game.contact"


@dataclass(frozen=True)
class Clash:
    day: int
    hex: Hex
    kind: BattleKind
    a: SeatId
    b: SeatId
    armies: frozenset[ArmyKey]  # of both sides
    came_from: Mapping[ArmyKey, Hex] = field(default_factory=dict)  # for those that have just entered
    flags_a: tuple[str, ...] = ()
    flags_b: tuple[str, ...] = ()

    def host(self, state: State, seat: SeatId) -> list[Army]:
        """That side's armies that are still on the field."""
        return [army for army in state.armies_at(self.hex, seat) if army.key in self.armies]


def largest(armies: Sequence[Army]) -> Army:
    """It sets the policies of those that fight together."""
    return max(armies, key=lambda army: (army.heads, -army.number))


def held_back(state: State, steps: Mapping[ArmyKey, Hex], day: int, dice: Dice) -> set[ArmyKey]:
    """Where enemies would swap hexes, only the larger side moves."""
    columns: dict[tuple[Hex, Hex, SeatId], list[Army]] = {}
    for key, to in steps.items():
        army = state.find(*key)
        columns.setdefault((army.hex, to, army.seat), []).append(army)
    held = set()
    for (start, to, seat), own in columns.items():
        if start < to and (other := columns.get((to, start, state.enemy(seat)))):
            lead = sum(army.heads for army in own) - sum(army.heads for army in other)
            smaller = (
                dice.about(start, to, f"day {day}").draw([own, other], RULE)
                if lead == 0
                else other
                if lead > 0
                else own
            )
            held |= {army.key for army in smaller}
    return held


def meetings(
    state: State, came_from: Mapping[ArmyKey, Hex], marching: Collection[ArmyKey], day: int, dice: Dice
) -> Iterator[Clash]:
    """The battles that those steps bring about. An army that was already behind its walls stays out of them."""
    for hex in sorted({state.find(*key).hex for key in came_from}):
        town = state.towns.get(hex)
        hosts = [
            [army for army in state.armies_at(hex, seat) if army.key in came_from or not (town and town.shelters(army))]
            for seat in state.sides
        ]
        if not all(hosts):
            continue
        armies = frozenset(army.key for host in hosts for army in host)
        entered = {key: start for key, start in came_from.items() if key in armies}
        if first := [army for host in hosts for army in host if army.key not in entered]:
            b = first[0].seat
            attackers = next(host for host in hosts if host[0].seat != b)
            flags_a, flags_b = _posture(state, first, marching)
            yield Clash(
                day,
                hex,
                "field",
                state.enemy(b),
                b,
                armies,
                entered,
                flags_a,
                (*flags_b, *_water(state, attackers, entered)),
            )
        else:
            a = dice.about(hex, f"day {day}").draw(list(state.sides), RULE)
            yield Clash(day, hex, "field", a, state.enemy(a), armies, entered)


def sallies(state: State, marching: Collection[ArmyKey]) -> Iterator[Clash]:
    """At dawn on the first day. Outside the walls, it is the besiegers who were there first."""
    for town in state.towns.values():
        if town.owner and town.siege is not None:
            besiegers = state.armies_at(town.hex, state.enemy(town.owner))
            if party := [army for army in state.armies_at(town.hex, town.owner) if not town.shelters(army)]:
                armies = frozenset(army.key for army in (*party, *besiegers))
                yield Clash(
                    1,
                    town.hex,
                    "sally",
                    town.owner,
                    besiegers[0].seat,
                    armies,
                    {},
                    *_posture(state, besiegers, marching),
                )


def assault(state: State, attackers: Sequence[Army], day: int) -> Clash:
    hex, seat = attackers[0].hex, attackers[0].seat
    garrison = state.armies_at(hex, state.enemy(seat))
    armies = frozenset(army.key for army in (*attackers, *garrison))
    return Clash(day, hex, "assault", seat, state.enemy(seat), armies, {}, *_posture(state, garrison, ()))


def _posture(
    state: State, first: Sequence[Army], marching: Collection[ArmyKey]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The flags of the attacker, and of those who were there first."""
    lead = largest(first)
    rough = ("rough",) if state.country.terrain[lead.hex] in ("hills", "mountain") else ()
    if lead.key in marching and lead.fatigue != "E":
        return ("enemy_marching",), rough
    return (), ("in_place", *rough)


def _water(state: State, attackers: Sequence[Army], came_from: Mapping[ArmyKey, Hex]) -> tuple[str, ...]:
    """A river is no shield once any attacker is on its near bank."""
    crossings = {army.key: state.country.crossing(came_from[army.key], army.hex) for army in attackers}
    if not all(crossings.values()):
        return ()
    return ("defile",) if crossings[largest(attackers).key] == "bridge" else ("deep_water",)
