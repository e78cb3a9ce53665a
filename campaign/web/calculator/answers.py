"""What the page shows of a battle."""

from itertools import groupby

from django.utils.translation import gettext as _

from campaign.reports.charts import Bar, bar_chart
from rules.kernel.report import Tone
from rules.warmachine.account import chance, mean, number, story, working
from rules.warmachine.battle import DIE, Battle, Result
from rules.warmachine.calculator import SIDES, Question

_TONES: dict[str | None, Tone] = {"a": "bad", "b": "good", None: "quiet"}  # the sides' colours


def shown(question: Question) -> dict[str, object]:
    battle = question.battle
    found: dict[str, object] = {
        "is_fought": battle.is_fought,
        "working": {side: list(working(question, side)) for side in SIDES},
    }
    if battle.is_fought:
        found |= _odds(battle)
        if question.rolls:
            lines = groupby(story(battle, *question.rolls), key=bool)
            found["story"] = [list(paragraph) for has_words, paragraph in lines if has_words]
            found["verdict"] = _ending(battle.result(*question.rolls))
    return found


def _odds(battle: Battle) -> dict[str, object]:
    odds, outcomes = battle.odds(), battle.outcomes()
    bars = []
    for ending, alike in groupby(outcomes, key=lambda outcome: _ending(outcome[0])):
        rows = list(alike)
        pairs = sum(pairs for _result, pairs in rows)
        bars.append(Bar(ending, pairs, chance(pairs), _TONES[rows[0][0].winner]))
    return {
        "a": _side(odds.a, odds.losses_a, battle.a.size),
        "b": _side(odds.b, odds.losses_b, battle.b.size),
        "draw": chance(odds.draw),
        "chart": bar_chart(_("How it may end"), bars, (_("Outcome"), _("Chance")), most=DIE**2),
        "rows": [
            (result, chance(pairs), number(result.a.losses), number(result.b.losses)) for result, pairs in outcomes
        ],
    }


def _side(wins: int, losses: int, size: int) -> dict[str, str]:
    return {"wins": chance(wins), "width": f"{100 * wins / DIE**2:.2f}", "losses": mean(losses), "size": number(size)}


def _ending(result: Result) -> str:
    if result.winner is None:
        return _("A draw")
    loser, fate = ("B", result.b) if result.winner == "a" else ("A", result.a)
    words = {
        "stands": _("%(winner)s wins, but %(loser)s holds on"),
        "retreats": _("%(winner)s wins, %(loser)s retreats"),
        "routs": _("%(winner)s wins, %(loser)s is routed"),
        "destroyed": _("%(winner)s wins, %(loser)s is destroyed"),
    }
    return words[fate.fate] % {"winner": result.winner.upper(), "loser": loser}
