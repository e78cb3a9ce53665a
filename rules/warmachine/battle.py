"""One round of battle between two armies. The caller rolls the dice."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from rules.kernel.tomlfiles import BadKey
from rules.warmachine import modifiers
from rules.warmachine.army import Army, divide_up
from rules.warmachine.modifiers import DEFENCE, FATIGUE, FLAGS, numbers_bonus, term_name, worst_fatigue
from rules.warmachine.results import Cell, Fate, Odds, Result, row_for
from rules.warmachine.tactics import EFFECTS, NOTHING, Effect
from rules.warmachine.texts import _

__all__ = ["Army", "Battle", "Fate", "Odds", "Result", "term_name"]

DIE = 100
_ENEMY = {"a": "b", "b": "a"}


@dataclass(frozen=True)
class Battle:
    """Side `a` attacks. With `siege_weeks`, even 0, side `b` is behind walls."""

    a: Army
    b: Army
    siege_weeks: int | None = None

    def __post_init__(self) -> None:
        if (self.a.tactic is None) != (self.b.tactic is None):
            key = "a.tactic" if self.a.tactic is None else "b.tactic"
            raise BadKey(key, _("Give a tactic to both sides or to neither."))
        if self._besieged("b") and self.b.tactic == "withdraw":
            raise BadKey("b.tactic", _("A besieged army cannot withdraw."))
        for flag in self.a.flags:
            if flag in DEFENCE:
                raise BadKey("a.flags", _("“{flag}” is for the defender, side b.", flag=flag))

    @property
    def is_fought(self) -> bool:
        return EFFECTS[self.a.tactic, self.b.tactic] is not None

    def army(self, side: str) -> Army:
        return {"a": self.a, "b": self.b}[side]

    def working(self, side: str) -> list[tuple[str, int]]:
        """The battle rating, then each modifier that counts, by the code that `term_name` takes."""
        own, enemy = self.army(side), self.army(_ENEMY[side])
        terms = [
            ("numbers", numbers_bonus(self._weight(side), self._weight(_ENEMY[side]))),
            ("class", modifiers.CLASS_BONUS if own.rank - enemy.rank >= modifiers.CLASS_GAP else 0),
            *((flag, FLAGS[flag].value) for flag in own.flags if flag not in DEFENCE),
            *(self._defences() if side == "b" else [("works", modifiers.WORKS_A_WEEK * (self.siege_weeks or 0))]),
            ("deus", own.deus),
            ("morale_lost", -own.morale_lost),
            ("fatigue", FATIGUE[own.fatigue]),
            ("tactics", self._tactics(side).total),
        ]
        return [("rating", own.br), *(term for term in terms if term[1])]

    def total(self, side: str) -> int:
        return sum(value for _code, value in self.working(side))

    def result(self, roll_a: int, roll_b: int) -> Result:
        self._require_fought()
        return self._result(self._lead + roll_a - roll_b)

    def margins(self) -> dict[int, int]:
        """How many pairs of rolls give each difference, a's score less b's."""
        return {self._lead + gap: DIE - abs(gap) for gap in range(1 - DIE, DIE)}

    def outcomes(self) -> list[tuple[Result, int]]:
        """Each way that it can end, from a's best to b's, with how many pairs of rolls give it."""
        self._require_fought()
        return [(self._result(margin), pairs) for margin, pairs in sorted(self._rows().items(), reverse=True)]

    def odds(self) -> Odds:
        self._require_fought()
        rows = self._rows()
        return Odds(
            a=sum(pairs for margin, pairs in rows.items() if margin > 0),
            b=sum(pairs for margin, pairs in rows.items() if margin < 0),
            draw=rows[0],
            losses_a=sum(pairs * self._losses("a", margin) for margin, pairs in rows.items()),
            losses_b=sum(pairs * self._losses("b", -margin) for margin, pairs in rows.items()),
        )

    @cached_property
    def _lead(self) -> int:
        return self.total("a") - self.total("b")

    def _result(self, margin: int) -> Result:
        return Result(
            winner="a" if margin > 0 else "b" if margin < 0 else None,
            difference=abs(margin),
            row=row_for(abs(margin)).name,
            a=self._fate("a", margin),
            b=self._fate("b", -margin),
        )

    def _rows(self) -> Counter[int]:
        """All the margins of one row and one winner cost the same, so the row's least stands for them."""
        rows: Counter[int] = Counter()
        for margin, pairs in self.margins().items():
            least = row_for(abs(margin)).least
            rows[least if margin > 0 else -least] += pairs
        return rows

    def _require_fought(self) -> None:
        if not self.is_fought:
            raise ValueError(f"There is no battle between {self.a.tactic} and {self.b.tactic}.")

    def _besieged(self, side: str) -> bool:
        return side == "b" and self.siege_weeks is not None

    def _spared(self, side: str, margin: int) -> bool:
        return margin < 0 and self.army(_ENEMY[side]).mercy

    def _weight(self, side: str) -> int:
        return self.army(side).size * (modifiers.SIEGE_WEIGHT if self._besieged(side) else 1)

    def _tactics(self, side: str) -> Effect:
        return EFFECTS[self.army(side).tactic, self.army(_ENEMY[side]).tactic] or NOTHING

    def _defences(self) -> list[tuple[str, int]]:
        terms = [(flag, DEFENCE[flag].value) for flag in self.b.flags if flag in DEFENCE]
        if self.siege_weeks is not None:
            terms.append(("walls", max(0, modifiers.WALLS - modifiers.BREACH_A_WEEK * self.siege_weeks)))
        whole = sum(value for _code, value in terms)
        if self.a.flying >= self.a.size:
            terms.append(("flyers", -whole))
        elif 100 * self.a.flying >= modifiers.FLYERS_TO_HALVE * self.a.size:
            terms.append(("flyers", divide_up(whole, 2) - whole))
        return terms

    def _losses(self, side: str, margin: int) -> int:
        """`margin` is this side's score less the enemy's."""
        percent, weight = _cell(margin).percent, self._weight(side)
        engaged = weight
        if percent < 100:  # neither tactics nor numbers soften the worst defeat
            percent = max(0, min(100, percent + self._tactics(side).losses))
            engaged = min(weight, self._weight(_ENEMY[side]))
        halvings = self._besieged(side) + self._spared(side, margin)
        return divide_up(self.army(side).size * percent * engaged, 100 * weight * 2**halvings)

    def _fate(self, side: str, margin: int) -> Fate:
        own, cell, losses = self.army(side), _cell(margin), self._losses(side, margin)
        fatigue = worst_fatigue(own.fatigue, cell.fatigue)
        if losses == own.size:
            return Fate(losses, losses, 0, fatigue, "destroyed", 0)
        move = 0 if self._besieged(side) else cell.move
        driven_off = move is None or move < 0
        wounded = 0 if driven_off and not self._spared(side, margin) else losses // 2
        if move is None:
            return Fate(losses, losses - wounded, wounded, fatigue, "routs", 0)
        if own.tactic == "withdraw" and not driven_off:
            move = -1
        return Fate(losses, losses - wounded, wounded, fatigue, "retreats" if move < 0 else "stands", move)


def _cell(margin: int) -> Cell:
    row = row_for(abs(margin))
    return row.winner if margin > 0 else row.loser
