"""What every fight has in common: who is in it, their volleys, and where the hits fall."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from rules.kernel.dice import Dice, Die
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.operations.accounts import Account, Action, Cause, Combatant, Fate, Modifiers, Round, RoundName, Shot
from rules.operations.control import hurt, is_alive, lose
from rules.operations.events import Fought, to
from rules.operations.modifiers import hunger, touching, unit_modifier
from rules.operations.scenario import Stat
from rules.operations.state import Lasting, Unit
from rules.operations.tables import UnitType
from rules.operations.turn import Turn
from rules.operations.world import RegionId

FIRE, LOSSES = "operations.battle.fire", "operations.battle.losses"


def d10s(dice: Dice, count: int, rule: str) -> list[int]:
    """Read from 0 to 9: the tenth face is the 0."""
    return [face % 10 for face in dice.throw(Die(10, count), rule)] if count else []


@dataclass(eq=False)
class Fighter:
    """A unit's part in a fight. The state hears of it only when the fight is over."""

    unit: Unit
    kind: UnitType
    place: int  # in the account
    hp: int
    fate: Fate = "fighting"

    @property
    def side(self) -> SeatId:
        return self.unit.side

    @property
    def is_fighting(self) -> bool:
        return self.fate == "fighting"

    @property
    def is_present(self) -> bool:
        return self.fate not in ("eliminated", "spent")

    def has(self, trait: str) -> bool:
        return trait in self.kind.traits

    def wound(self) -> None:
        self.hp -= 1
        if not self.hp:
            self.fate = "eliminated"


Pick = Callable[[Fighter], bool]


class Fight:
    def __init__(self, turn: Turn, region: RegionId, action: Action, units: Iterable[Unit]) -> None:
        self.turn, self.state, self.defaults = turn, turn.state, turn.defaults
        self.region, self.action = region, action
        self.attacker, self.defender = turn.seat, turn.enemy
        self.fighters = [Fighter(unit, self.state.kind(unit), n, unit.hp) for n, unit in enumerate(units)]
        self.rounds: list[Round] = []
        self.effects: list[Lasting] = []  # of the battle's cards

    def of(self, seat: SeatId, pick: Pick = lambda one: True) -> list[Fighter]:
        """Those of the side that are still in the fight."""
        return [one for one in self.fighters if one.unit.side == seat and one.fate == "fighting" and pick(one)]

    def lost(self, seat: SeatId, pick: Pick = lambda one: True) -> int:
        return sum(one.unit.hp - one.hp for one in self.fighters if one.side == seat and pick(one))

    def roll(self, seat: SeatId, count: int, rule: str) -> list[int]:
        return d10s(self.turn.dice.about(self.region, seat), count, rule)

    def attacks(self, one: Fighter) -> bool:
        """Whether it fires with its attack, and not its defence."""
        return one.side == self.attacker

    def modifiers(self, one: Fighter, round: RoundName) -> Iterator[tuple[Cause, int]]:
        yield "supply", hunger(self.state, one.unit)
        stat: Stat = "attack" if self.attacks(one) else "defence"
        yield "effect", unit_modifier(self.state, one.unit, stat, self.region, self.effects)

    def beyond_cap(self, one: Fighter) -> Modifiers:
        return ()

    def aim(self, one: Fighter, round: RoundName) -> tuple[int, Modifiers]:
        """The highest die that hits: a 0 always does, and a 9 never."""
        modifiers = [pair for pair in self.modifiers(one, round) if pair[1]]
        net, cap = sum(n for _cause, n in modifiers), self.defaults.modifier_cap
        if abs(net) > cap:
            modifiers.append(("cap", max(-cap, min(cap, net)) - net))
        modifiers += self.beyond_cap(one)
        factor = one.kind.attack if self.attacks(one) else one.kind.defence
        return max(0, min(8, factor + sum(n for _cause, n in modifiers))), tuple(modifiers)

    def volley(self, name: RoundName, fires: Pick, exposed: Pick) -> Round:
        """Hits land once both sides have fired, but for those of units that fire first."""
        shots: list[Shot] = []
        hits: list[int] = []
        sides = self.attacker, self.defender
        firers = [one for seat in sides for one in self.of(seat, fires)]
        early = [one for one in firers if self._fires_first(one)]
        for wave in early, [one for one in firers if one not in early]:
            fired = {seat: self._fire([one for one in wave if one.side == seat], name, exposed) for seat in sides}
            for seat, some in fired.items():
                shots += some
                self._land(sum(shot.hits for shot in some), self.state.enemy_of(seat), name, exposed, hits)
        first = tuple(dict.fromkeys(one.side for one in early))
        return Round(name=name, shots=tuple(shots), hits=tuple(hits), first=first)

    def _fires_first(self, one: Fighter) -> bool:
        return any(effect.do == "first_fire" for effect in touching(self.state, one.unit, self.region, self.effects))

    def _exposed(self, seat: SeatId, exposed: Pick) -> list[Fighter]:
        return [one for one in self.fighters if one.unit.side == seat and one.is_present and exposed(one)]

    def _fire(self, firers: Sequence[Fighter], name: RoundName, exposed: Pick) -> list[Shot]:
        firers = [one for one in firers if one.is_fighting]
        if not firers or not self._exposed(self.state.enemy_of(firers[0].side), exposed):
            return []
        aims = [self.aim(one, name) for one in firers]
        dice = self.roll(firers[0].side, len(firers), FIRE)
        return [Shot(one.place, need, die, why) for one, (need, why), die in zip(firers, aims, dice, strict=True)]

    def _land(self, count: int, seat: SeatId, name: RoundName, exposed: Pick, hits: list[int]) -> None:
        for _hit in range(count):
            targets = self._exposed(seat, exposed)
            if not targets:
                return
            # A routed side has no front and no rear.
            struck = self._by_lot(targets) if name == "pursuit" else self._foremost(targets, hits)
            struck.wound()
            hits.append(struck.place)

    def _foremost(self, targets: Sequence[Fighter], hits: list[int]) -> Fighter:
        fresh = (one for one in targets if one.has("front") and one.place not in hits)
        line = [one for one in targets if not one.has("rear") and not one.has("transport")]
        return next(fresh, None) or self._by_lot(line or targets)

    def _by_lot(self, targets: Sequence[Fighter]) -> Fighter:
        weights = [max(1, one.hp * one.kind.stacking) for one in targets]
        return self.turn.dice.about(self.region, targets[0].side).draw(targets, LOSSES, weights)

    def flak(self, targets: Sequence[Fighter], value: int, rule: str) -> None:
        """One die against each listed aircraft, while it stays."""
        shots, hits = [], []
        for one in targets:
            if one.is_fighting:
                shots.append(shot := Shot(one.place, value, self.roll(self.state.enemy_of(one.side), 1, rule)[0]))
                one.fate = "turned_back" if shot.hits else "fighting"
                if shot.die == 0:
                    one.wound()
                    hits.append(one.place)
        self.record(Round(name="flak", shots=tuple(shots), hits=tuple(hits)))

    def record(self, round: Round) -> None:
        if round.shots or round.rallies:
            self.rounds.append(round)

    def close(self, **outcome: Any) -> Iterator[Event]:
        """Tells both sides, and takes the losses off the units. `outcome` is the rest of the Account."""
        if not self.rounds and self.action != "field":
            return
        for viewer in self.attacker, self.defender:
            account = Account(
                action=self.action,
                region=self.region,
                attacker=self.attacker,
                defender=self.defender,
                combatants=tuple(_as_seen(one, viewer) for one in self.fighters),
                rounds=tuple(self._as_told(round, viewer) for round in self.rounds),
                **outcome,
            )
            yield Fought(**to(viewer), account=account)
        for one in self.fighters:
            if not is_alive(self.state, one.unit):
                continue  # a garrison
            if one.fate == "spent":
                yield from lose(self.state, one.unit, "spent")
            else:
                yield from hurt(self.state, one.unit, one.unit.hp - one.hp, "battle")

    def _as_told(self, round: Round, viewer: SeatId) -> Round:
        shots = (shot if self.fighters[shot.by].side == viewer else _veiled(shot) for shot in round.shots)
        return replace(round, shots=tuple(shots))


def _veiled(shot: Shot) -> Shot:
    """The enemy's supply and private events are its secrets, so only their sum with its cards is told."""
    plain = tuple((cause, n) for cause, n in shot.modifiers if cause not in ("supply", "effect"))
    other = sum(n for cause, n in shot.modifiers if cause in ("supply", "effect"))
    return replace(shot, modifiers=(*plain, ("other", other)) if other else plain)


def _as_seen(one: Fighter, viewer: SeatId) -> Combatant:
    id = one.unit.id if one.side == viewer else ""
    return Combatant(side=one.side, type=one.unit.type, hp=one.unit.hp, left=one.hp, fate=one.fate, unit=id)
