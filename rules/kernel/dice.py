"""Dice that anyone can check once the campaign's secret is out, and the tables they are rolled on."""

import hashlib
import hmac
import itertools
import random
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, Self, TypeVar

import msgspec

from rules.kernel.events import Rolled, Throw

T = TypeVar("T")

_NUMBERS = 2**256  # that a hash can be

FixedRolls = Mapping[tuple[str, str, int], tuple[int, ...]]  # one step's chosen faces, by rule, subject and nth


class Die(msgspec.Struct, frozen=True, gc=False):
    sides: int
    count: int = 1

    @property
    def totals(self) -> range:
        return range(self.count, self.count * self.sides + 1)

    def can_show(self, fallen: Sequence[int]) -> bool:
        return len(fallen) == self.count and all(1 <= face <= self.sides for face in fallen)


D3, D6, D10, D12, D100 = Die(3), Die(6), Die(10), Die(12), Die(100)
TWO_D6 = Die(6, count=2)


class Table(Generic[T]):
    """What each total of a die means. A row is one total, or a (lowest, highest) pair."""

    def __init__(self, rule: str, die: Die, rows: Mapping[int | tuple[int, int], T]) -> None:
        self.rule, self.die = rule, die
        self.spans = [((at, at) if isinstance(at, int) else at, row) for at, row in rows.items()]
        totals = [(total, row) for (low, high), row in self.spans for total in range(low, high + 1)]
        if [total for total, _row in totals] != list(die.totals):
            raise ValueError(f"{rule}: the rows must cover each total once, in order")
        self._rows, self._lowest, self._highest = dict(totals), die.totals[0], die.totals[-1]

    def __getitem__(self, total: int) -> T:
        """A modified total stays within the table."""
        return self._rows[min(max(total, self._lowest), self._highest)]


def derive(secret: bytes, *purpose: str | int) -> bytes:
    """A secret of its own for each purpose, which says nothing of the one it comes from."""
    mac = _keyed(secret).copy()
    mac.update(msgspec.json.encode(purpose))
    return mac.digest()


@lru_cache(maxsize=8)  # setting the key takes longer than the hash
def _keyed(secret: bytes) -> hmac.HMAC:
    return hmac.new(secret, digestmod="sha256")


def commitment(secret: bytes) -> str:
    """What players are shown at the start, so that the secret cannot be swapped later."""
    return hashlib.sha256(secret).hexdigest()


def secret_from_seed(seed: int) -> bytes:
    return hashlib.sha256(f"vedette seed {seed}".encode()).digest()


def faces(secret: bytes, step: str, rule: str, subject: str, nth: int, die: Die) -> tuple[int, ...]:
    # Numbers past the last whole multiple of the sides would favour low faces, so they are passed over.
    fair = _NUMBERS - _NUMBERS % die.sides
    fallen: list[int] = []
    n = 0
    while len(fallen) < die.count:
        if (number := int.from_bytes(derive(secret, "roll", step, rule, subject, nth, n))) < fair:
            fallen.append(number % die.sides + 1)
        n += 1
    return tuple(fallen)


def is_genuine(secret: bytes, roll: Rolled) -> bool:
    die = Die(roll.sides, len(roll.faces))
    return roll.faces == faces(secret, roll.step, roll.rule, roll.subject, roll.nth, die)


class Dice:
    """The dice of one step. A roll depends on its rule and subject alone, so no other roll can shift it."""

    def __init__(self, secret: bytes, step: str, fixed: FixedRolls | None = None) -> None:
        self._secret, self._step, self._subject = secret, step, ""
        self._fixed = fixed or {}
        self._counts: dict[tuple[str, str], int] = {}
        self._unrecorded: list[Rolled] = []
        self._unshown: list[Throw] = []

    def about(self, *subject: str) -> Self:
        """The same dice, rolled for one force, hex or realm."""
        dice = object.__new__(type(self))
        vars(dice).update(vars(self))  # copy.copy takes as long as a roll
        dice._subject, dice._unshown = " ".join(subject), []
        return dice

    def throw(self, die: Die, rule: str) -> tuple[int, ...]:
        fallen = self._record(die, rule)
        self._unshown.append(Throw(rule, die.sides, fallen))
        return fallen

    def roll(self, die: Die, rule: str) -> int:
        return sum(self.throw(die, rule))

    def consult(self, table: Table[T], modifier: int = 0) -> T:
        return table[self.roll(table.die, table.rule) + modifier]

    def draw(self, among: Sequence[T], rule: str, weights: Sequence[int] | None = None) -> T:
        """One by lot. The roll is journalled but not shown: its die would tell how many there were."""
        if len(among) == 1:
            return among[0]
        bounds = list(itertools.accumulate(weights or [1] * len(among)))
        return among[bisect_left(bounds, self._record(Die(bounds[-1]), rule)[0])]

    def shuffle(self, items: Sequence[T], rule: str) -> list[T]:
        left = list(items)
        return [left.pop(self.draw(range(len(left)), rule)) for _item in items]

    def roll_off(self, sides: Sequence[str], die: Die, rule: str) -> dict[str, tuple[int, ...]]:
        """Each side's rolls, the highest side first. Those who tie roll again among themselves."""
        if len(sides) < 2:
            return dict.fromkeys(sides, ())
        rolls = {side: self.about(side).roll(die, rule) for side in sides}
        ranked: dict[str, tuple[int, ...]] = {}
        for total in sorted(set(rolls.values()), reverse=True):
            tied = [side for side in sides if rolls[side] == total]
            ranked |= {side: (total, *again) for side, again in self.roll_off(tied, die, rule).items()}
        return ranked

    def generator(self, purpose: str) -> random.Random:
        """For making a map: more numbers than are worth journalling, and none that decides a contest."""
        return random.Random(derive(self._secret, "generator", self._step, purpose))

    def shown(self) -> tuple[Throw, ...]:
        """This subject's throws since the last call, for the event that they explain."""
        throws, self._unshown = tuple(self._unshown), []
        return throws

    def collect(self) -> list[Rolled]:
        """Every roll since the last call, for the journal."""
        rolls = self._unrecorded[:]
        self._unrecorded.clear()
        return rolls

    def _record(self, die: Die, rule: str) -> tuple[int, ...]:
        nth = self._counts[rule, self._subject] = self._counts.get((rule, self._subject), 0) + 1
        chosen = self._fixed.get((rule, self._subject, nth), ())
        is_fixed = bool(chosen) and die.can_show(chosen)  # a later change to the turn may have made it another die
        fallen = chosen if is_fixed else self._fall(die, rule, nth)
        self._unrecorded.append(
            Rolled(
                step=self._step,
                rule=rule,
                subject=self._subject,
                nth=nth,
                sides=die.sides,
                faces=fallen,
                is_fixed=is_fixed,
            )
        )
        return fallen

    def _fall(self, die: Die, rule: str, nth: int) -> tuple[int, ...]:
        return faces(self._secret, self._step, rule, self._subject, nth, die)
