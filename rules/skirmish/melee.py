"""Close combat: who can reach whom, and who strikes first."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from rules.boards.table import CM, Point
from rules.kernel.dice import D6, Dice
from rules.skirmish.events import Blow
from rules.skirmish.fire import Forecast, Obstacle, Sightlines, in_order, least_of
from rules.skirmish.formation import routes_for
from rules.skirmish.state import Field
from rules.skirmish.tables import SIDEARMS, Sidearm
from rules.skirmish.troops import Contact, Unit


class Assault:
    """One unit's close combat with some contacts."""

    def __init__(self, field: Field, unit: Unit, contacts: Sequence[Contact]) -> None:
        self.table, self.unit, self.contacts, self.sidearm = field.table, unit, contacts, SIDEARMS[unit.sidearm]
        self.lines = Sightlines(field, unit, [at for contact in contacts for at in contact.figures])

    def obstacle(self, origin: Point, target: Contact, at: Point) -> Obstacle | None:
        line = self.lines[origin, at]
        if target.kind.is_vehicle:
            return Obstacle("cannot_harm")
        if line.distance > self.sidearm.reach:
            return Obstacle("out_of_range", line.distance, self.sidearm.reach)
        if line.distance < CM:
            return Obstacle("too_close", line.distance, CM)
        if not line.is_clear:
            return Obstacle("no_line_of_sight")
        if self.sidearm.charges and not routes_for(self.table, self.unit.kind).is_straight(origin, at):
            return Obstacle("no_run")
        return None

    def why_not(self, target: Contact) -> Obstacle:
        pairs = product(self.unit.figures, target.figures)
        return least_of(filter(None, (self.obstacle(origin, target, at) for origin, at in pairs)))

    def choose(
        self, origin: Point, wanted: Sequence[str], dead: Collection[Point] = ()
    ) -> tuple[Contact, Point] | None:
        for target in in_order(origin, wanted, self.contacts, dead):
            if legal := [at for at in target.figures if at not in dead and not self.obstacle(origin, target, at)]:
                return target, min(legal, key=lambda at: self.lines[origin, at].distance)
        return None

    def answer(self, origin: Point, target: Contact, at: Point, sidearm: Sidearm) -> Sidearm | None:
        """The defender's weapon, if it can reach the attacker."""
        if self.lines[origin, at].distance > sidearm.reach:
            return None
        return None if sidearm.charges and not routes_for(self.table, target.kind).is_straight(at, origin) else sidearm

    def foresee(self, wanted: Sequence[str]) -> dict[str, Forecast]:
        """By label. No die is rolled, so each figure finds its first target standing."""
        bouts: dict[Contact, list[tuple[float, float]]] = {}
        for origin in self.unit.figures:
            if chosen := self.choose(origin, wanted):
                target, at = chosen
                guessed = SIDEARMS[target.sidearm or ("BAYONET" if target.type == "RIFLES" else "KNIFE")]
                bouts.setdefault(target, []).append(chances(self.sidearm, self.answer(origin, target, at, guessed)))
        return {target.label: self._forecast(len(target.figures), each) for target, each in bouts.items()}

    def _forecast(self, strength: int, bouts: Sequence[tuple[float, float]]) -> Forecast:
        dead, losses = [1.0] + [0.0] * strength, 0.0  # the chance of each number of dead defenders
        for wins, loses in bouts:
            losses += loses * (1 - dead[-1])
            dead = [
                share * (1 if count == strength else 1 - wins) + (dead[count - 1] * wins if count else 0)
                for count, share in enumerate(dead)
            ]
        kills = sum(count * share for count, share in enumerate(dead))
        return Forecast(self.sidearm.name, len(bouts), self.sidearm.need, 1, kills, losses)


def _is_duel(attacker: Sidearm, defender: Sidearm | None) -> bool:
    return defender is not None and attacker.name == defender.name == "BAYONET"


def _strikers(attacker: Sidearm, defender: Sidearm | None) -> list[tuple[bool, Sidearm]]:
    """In order, each with whether it is the attacker."""
    if defender is None:
        return [(True, attacker)]
    both = [(True, attacker), (False, defender)]
    return both[::-1] if attacker.name in defender.forestalls else both


def chances(attacker: Sidearm, defender: Sidearm | None) -> tuple[float, float]:
    """That the defender dies, and that the attacker does."""
    if _is_duel(attacker, defender):
        return 0.5, 0.5
    both_live, kills = 1.0, {True: 0.0, False: 0.0}
    for by_attacker, sidearm in _strikers(attacker, defender):
        kills[by_attacker] = both_live * (7 - sidearm.need) / 6
        both_live -= kills[by_attacker]
    return kills[True], kills[False]


def blows(attacker: Sidearm, defender: Sidearm | None, dice: Dice) -> Iterator[Blow]:
    if _is_duel(attacker, defender):
        own = theirs = 0
        while own == theirs:
            own, theirs = dice.roll(D6, "skirmish.melee.duel"), dice.roll(D6, "skirmish.melee.duel")
            yield Blow(by_attacker=True, face=own, kills=own > theirs)
            yield Blow(by_attacker=False, face=theirs, kills=theirs > own)
        return
    for by_attacker, sidearm in _strikers(attacker, defender):
        face = dice.roll(D6, "skirmish.melee.attack" if by_attacker else "skirmish.melee.counter")
        yield Blow(by_attacker=by_attacker, face=face, need=sidearm.need, kills=face >= sidearm.need)
        if face >= sidearm.need:
            return


def forecast(field: Field, unit: Unit, target: Contact) -> Forecast | None:
    """For 1 AP, from where it stands; None if no figure can reach."""
    return Assault(field, unit, [target]).foresee([target.label]).get(target.label) if unit.sidearm else None
