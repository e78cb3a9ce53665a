"""Whom a figure can shoot at, and with what chance. All of it is judged from what its side sees."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

from rules.boards.table import Point, bearing, distance, survey
from rules.skirmish.state import Field
from rules.skirmish.tables import LEADER_REACH, REAR_ARC, Mark, Need, UnitType, Weapon
from rules.skirmish.troops import Contact, Unit, number


class Line(NamedTuple):
    """From one figure to another."""

    distance: int
    is_clear: bool
    is_covered: bool  # the far end
    rise: int


class Sightlines:
    """From each figure of a unit to some enemy figures."""

    def __init__(self, field: Field, unit: Unit, figures: Sequence[Point]) -> None:
        lines = survey(field.table).lines(unit.figures, figures)
        columns = (each.ravel().tolist() for each in (lines.distance, lines.is_clear, lines.covers_end, lines.rise))
        self._lines = dict(zip(product(unit.figures, figures), map(Line, *columns), strict=True))

    def __getitem__(self, ends: tuple[Point, Point]) -> Line:
        return self._lines[ends]


class Obstacle(NamedTuple):
    """Why an attack cannot be made."""

    reason: str  # a verdict's
    distance: int = 0
    range: int = 0


# Of several figures' obstacles, a player is told the one that came nearest to an attack.
_NEAREST_FIRST = ("not_astern", "no_run", "no_line_of_sight", "too_close", "out_of_range", "cannot_harm")


def least_of(obstacles: Iterable[Obstacle]) -> Obstacle:
    return min(obstacles, key=lambda each: (_NEAREST_FIRST.index(each.reason), abs(each.distance - each.range)))


class Odds(NamedTuple):
    need: Need
    modifiers: dict[str, int]
    in_cover: bool

    @property
    def chance(self) -> float:
        return chance(self.need, sum(self.modifiers.values()))

    @property
    def least(self) -> int:
        """The lowest that the dice themselves may show."""
        dice = self.need.dice
        return min(max(self.need.least - sum(self.modifiers.values()), dice), 6 * dice)


@cache
def chance(need: Need, modifier: int = 0) -> float:
    throws = list(product(range(1, 7), repeat=need.dice))
    return sum(kills(need, modifier, sum(faces)) for faces in throws) / len(throws)


def kills(need: Need, modifier: int, total: int) -> bool:
    return total + modifier >= need.least or total == 6 * need.dice


def mark(kind: UnitType, is_covered: bool) -> Mark:
    if kind.class_ != "infantry":
        return kind.class_
    return "cover" if kind.gear == "gun" or (is_covered and kind.name != "BIKES") else "open"


def under_blast(weapon: Weapon, centre: Point, kind: UnitType, figures: Iterable[Point]) -> list[Point]:
    """The figures of one unit that are rolled for, nearest to the centre first."""
    hit = (
        at
        for at in figures
        if at == centre or (weapon.blast and distance(centre, at) <= weapon.blast // 2 + kind.radius)
    )
    return sorted(hit, key=lambda at: (distance(centre, at), at))


class Aim(NamedTuple):
    origin: Point
    weapon: Weapon
    target: Contact
    at: Point
    expected: float  # kills, among the figures in sight


class Forecast(NamedTuple):
    """Of one attack on one contact."""

    weapon: str
    attacks: int  # shots, blasts or bouts
    least: int  # that the first must roll, with its modifiers taken in
    dice: int
    kills: float  # expected
    losses: float = 0  # in close combat, against the weapon that the contact is known to have, or else a knife


class Gunnery:
    """One unit's fire at some contacts. `unseen` are other figures that a blast may reach."""

    def __init__(
        self,
        field: Field,
        unit: Unit,
        contacts: Sequence[Contact],
        friends: Iterable[Unit] = (),
        mount: str = "",
        unseen: Sequence[Point] = (),
    ) -> None:
        self.sky, self.unit, self.contacts = field.sky, unit, contacts
        self.weapons = [each for each in unit.weapons if mount in ("", each.mount) and not self.sky.forbids(each)]
        self.lines = Sightlines(field, unit, [*(at for contact in contacts for at in contact.figures), *unseen])
        is_led = unit.kind.gear == "foot" and unit.type != "LEADER"
        self._leaders = [friend.at for friend in friends if is_led and friend.type == "LEADER" and not friend.aboard]

    def shooters(self) -> Iterator[Point]:
        """Each figure, once for each of its shots."""
        return (at for at in self.unit.figures for _shot in range(self.weapons[0].shots if self.weapons else 0))

    def obstacle(self, origin: Point, weapon: Weapon, target: Contact, at: Point) -> Obstacle | None:
        line = self.lines[origin, at]
        if mark(target.kind, False) not in weapon.needs:
            return Obstacle("cannot_harm")
        if line.distance > (longest := self.sky.range(self.unit.kind, weapon, is_downhill=line.rise < 0)):
            return Obstacle("out_of_range", line.distance, longest)
        if line.distance < weapon.shortest:
            return Obstacle("too_close", line.distance, weapon.shortest)
        if not line.is_clear and not weapon.is_indirect:
            return Obstacle("no_line_of_sight")
        is_armoured = target.kind.class_ in ("armoured", "tank")
        if (
            weapon.name == "flamer"
            and is_armoured
            and abs((bearing(at, origin) - target.facing) % 360 - 180) > REAR_ARC // 2
        ):
            return Obstacle("not_astern")
        return None

    def why_not(self, target: Contact) -> Obstacle:
        shots = product(self.unit.figures, self.weapons, target.figures)
        return least_of(filter(None, (self.obstacle(origin, weapon, target, at) for origin, weapon, at in shots)))

    def odds(self, origin: Point, weapon: Weapon, kind: UnitType, centre: Point, at: Point) -> Odds:
        """Against the figure `at`, of a shot aimed at `centre`."""
        modifiers = self.sky.modifiers(weapon)
        if self.lines[origin, centre].rise > 0:
            modifiers["uphill"] = -1
        if any(distance(origin, leader) <= LEADER_REACH for leader in self._leaders):
            modifiers["leader"] = 1
        shot_at = mark(kind, self.lines[origin, at].is_covered)
        return Odds(weapon.needs[shot_at], modifiers, shot_at == "cover")

    def aim(self, origin: Point, target: Contact, dead: Collection[Point] = ()) -> Aim | None:
        """With the weapon that promises more; on a tie, the cannon."""
        living = [at for at in target.figures if at not in dead]
        aims = []
        for weapon in self.weapons:
            if legal := [at for at in living if not self.obstacle(origin, weapon, target, at)]:
                under = {at: under_blast(weapon, at, target.kind, living) for at in legal}
                centre = min(legal, key=lambda at: (-len(under[at]), self.lines[origin, at].distance))
                expected = sum(self.odds(origin, weapon, target.kind, centre, at).chance for at in under[centre])
                aims.append(Aim(origin, weapon, target, centre, round(expected, 9)))
        return max(aims, key=lambda aim: aim.expected, default=None)

    def choose(self, origin: Point, wanted: Sequence[str], dead: Collection[Point] = ()) -> Aim | None:
        """At the first of the labels that it can attack."""
        aims = (self.aim(origin, target, dead) for target in in_order(origin, wanted, self.contacts, dead))
        return next(filter(None, aims), None)

    def foresee(self, wanted: Sequence[str]) -> dict[str, Forecast]:
        """By label. No die is rolled, so each shot finds its first target standing."""
        by_target: dict[str, list[Aim]] = {}
        for aim in filter(None, (self.choose(origin, wanted) for origin in self.shooters())):
            by_target.setdefault(aim.target.label, []).append(aim)
        return {label: self._forecast(aims) for label, aims in by_target.items()}

    def _forecast(self, aims: Sequence[Aim]) -> Forecast:
        first, strength = aims[0], len(aims[0].target.figures)
        odds = self.odds(first.origin, first.weapon, first.target.kind, first.at, first.at)
        # The chance of each number of dead, shot after shot. A blast covers no more figures than are left.
        dead = [1.0] + [0.0] * strength
        for aim in aims:
            under = len(under_blast(aim.weapon, aim.at, aim.target.kind, aim.target.figures))
            dead = _after_shot(dead, under, aim.expected / under)
        expected = sum(count * share for count, share in enumerate(dead))
        return Forecast(first.weapon.name, len(aims), odds.least, odds.need.dice, expected)


def _after_shot(dead: Sequence[float], under: int, each: float) -> list[float]:
    after = [0.0] * len(dead)
    for count, share in enumerate(dead):
        rolls = min(under, len(dead) - 1 - count)
        for more in range(rolls + 1):
            after[count + more] += share * comb(rolls, more) * each**more * (1 - each) ** (rolls - more)
    return after


def in_order(
    origin: Point, wanted: Sequence[str], contacts: Sequence[Contact], dead: Collection[Point]
) -> Iterator[Contact]:
    """The contacts that a list of targets stands for. ANY is all of them: the nearest first, then by label."""

    def nearness(contact: Contact) -> tuple[int, int]:
        gaps = (distance(origin, at) for at in contact.figures if at not in dead)
        return min(gaps, default=0), number(contact.label)

    for label in wanted:
        yield from sorted(contacts, key=nearness) if label == "ANY" else (c for c in contacts if c.label == label)


def forecast(
    field: Field, unit: Unit, target: Contact, friends: Iterable[Unit] = (), mount: str = ""
) -> Forecast | None:
    """For 1 AP, from where it stands; None if no figure can shoot."""
    return Gunnery(field, unit, [target], friends, mount).foresee([target.label]).get(target.label)
