"""What a unit stands to kill and to lose, from each of some places. Both are in points."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rules.boards.table import CM, Point, distance
from rules.skirmish.bot import odds
from rules.skirmish.bot.atlas import Numbers
from rules.skirmish.bot.plan import Actor, Foe, Plan
from rules.skirmish.tables import SIGHT_INTO_COVER

MOST_FOES = 6  # the nearest; others seldom change the choice


def reach(plan: Plan, foe: Foe) -> int:
    """The farthest that it could move and still hit."""
    kind, sky = foe.fighter.kind, plan.view.sky
    return (kind.ap - 1) * sky.move(kind) + max(10 * CM, *(sky.range(kind, weapon) for weapon in kind.weapons))


def foes_near(plan: Plan, actor: Actor) -> list[Foe]:
    own = max([10 * CM, *(weapon.longest * 5 // 4 for weapon in actor.unit.weapons)])
    near = (foe for foe in plan.living() if distance(actor.at, foe.at) < actor.pace + max(own, reach(plan, foe)))
    return sorted(near, key=lambda foe: distance(actor.at, foe.at) / foe.menace)[:MOST_FOES]


class Prospects:
    def __init__(self, plan: Plan, actor: Actor, places: Sequence[Point], foes: Sequence[Foe]) -> None:
        self.plan, self.actor, self.foes = plan, actor, foes
        self.lines = lines = plan.atlas.survey.lines(places, [foe.at for foe in foes])
        self.left = np.array([foe.left for foe in foes])
        self.is_seen = np.array([bool(foe.label) for foe in foes])
        self.worth = np.array([foe.price * foe.presence for foe in foes])

        rows = np.array([odds.arms(plan.view.sky, actor.fighter, foe.fighter) for foe in foes])
        span, longest = lines.distance[..., None], _longest(rows, lines.rise < 0)
        can_hide = np.array([foe.fighter.kind.gear == "foot" for foe in foes]) & lines.covers_end
        is_found = self.is_seen | (lines.is_clear & (~can_hide | (lines.distance < SIGHT_INTO_COVER - CM)))
        has_line = lines.is_clear[..., None] | (rows[..., odds.INDIRECT] > 0)
        can = is_found[..., None] & has_line & (rows[..., odds.SHORTEST] <= span) & (span <= longest)
        self.rates = odds.rates(rows, lines.covers_end, lines.rise > 0) * can  # by place, enemy and way to attack

    def attack(self, ap: NDArray[np.int64]) -> tuple[Numbers, Numbers]:
        """From each place, the points killed, and the figures of each enemy. What one does not need hits the next."""
        rates, rows = self.rates.max(axis=2), np.arange(len(ap))
        kills, spare = np.zeros_like(rates), ap.astype(float)
        for _target in range(min(2, len(self.foes))):
            would = odds.killed(rates * spare[:, None], self.left) * (kills == 0)
            best = (would * self.worth).argmax(axis=1)
            kills[rows, best] += would[rows, best]
            spare = np.maximum(0, spare - 1.3 * self.left[best] / np.maximum(rates[rows, best], 0.01))
        return kills @ self.worth, kills

    def threats(self, is_hidden: NDArray[np.bool_] | bool) -> Numbers:
        """By place and enemy: the hits that it would land in its turn, if it were left as it is."""
        sky, lines, foes = self.plan.view.sky, self.lines, self.foes
        rows = np.array([odds.arms(sky, foe.fighter, self.actor.fighter) for foe in foes])
        hidden = np.reshape(is_hidden, (-1, 1, 1))
        longest = _longest(rows, lines.rise > 0)
        longest = np.where(hidden, np.minimum(longest, SIGHT_INTO_COVER), longest)
        strides = np.array([[sky.move(foe.fighter.kind)] for foe in foes])
        is_screened = ~lines.is_clear[..., None] & (rows[..., odds.INDIRECT] == 0)
        span = lines.distance[..., None]
        moves = np.maximum(np.ceil((span - longest) / strides), is_screened | (span < rows[..., odds.SHORTEST]))
        ap = np.maximum(0, np.array([[foe.fighter.kind.ap] for foe in foes]) - moves)
        # An enemy that must first find it, or find a line to it, may well not.
        odds_of_finding = np.where(is_screened, 0.5, 1) * np.where(hidden & (moves > 0), 0.5, 1)
        hits = odds.rates(rows, lines.covers_start, lines.rise < 0) * ap
        losses = odds.killed(hits, self.actor.unit.strength) * odds_of_finding
        return np.asarray(losses.max(axis=2) * [foe.menace * foe.left / foe.fighter.strength for foe in foes])

    def danger(self, threats: Numbers, kills: Numbers | float = 0) -> Numbers:
        spared = 1 - np.minimum(1, kills / self.left)
        return odds.killed((threats * spared).sum(axis=1), self.actor.unit.strength) * self.actor.price


def _longest(rows: Numbers, is_downhill: NDArray[np.bool_]) -> Numbers:
    return np.where(is_downhill[..., None], rows[..., odds.DOWNHILL], rows[..., odds.LONGEST])
