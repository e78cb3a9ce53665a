"""The working of a battle, written for someone who wants to check it by hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from babel.numbers import format_decimal, format_percent

from rules.kernel.languages import spoken
from rules.warmachine.battle import DIE, Battle, Fate, term_name
from rules.warmachine.calculator import SIDES, Question
from rules.warmachine.results import row_for
from rules.warmachine.texts import _, lazy, plural

CLASS_NAMES = {
    "untrained": lazy("untrained"),
    "poor": lazy("poor"),
    "below_average": lazy("below average"),
    "fair": lazy("fair"),
    "average": lazy("average"),
    "good": lazy("good"),
    "excellent": lazy("excellent"),
    "elite": lazy("elite"),
}
_PARTS = {
    "leadership": lazy("leadership"),
    "experience": lazy("experience"),
    "training": lazy("training"),
    "equipment": lazy("equipment"),
    "special": lazy("special troops"),
    "mounted": lazy("mounted troops"),
    "missile": lazy("missiles"),
    "long_missile": lazy("long-range missiles"),
    "magical": lazy("magic"),
    "casters": lazy("spellcasters"),
    "flying": lazy("flyers"),
    "speed": lazy("speed"),
}
TACTIC_NAMES = {
    "overrun": lazy("overrun"),
    "attack": lazy("attack"),
    "envelop": lazy("envelop"),
    "trap": lazy("trap"),
    "hold": lazy("hold"),
    "withdraw": lazy("withdraw"),
}
_FATIGUE = {
    "N": lazy("It is not tired."),
    "M": lazy("It is moderately tired."),
    "S": lazy("It is seriously tired."),
    "E": lazy("It is exhausted."),
}


@dataclass(frozen=True)
class Line:
    """A term of a side's working, or the sum so far."""

    name: str
    value: int
    is_sum: bool = False


def account(question: Question) -> str:
    battle = question.battle
    parts = [_side(question, side) for side in SIDES]
    if not battle.is_fought:
        parts.append(iter([_("Neither side seeks a fight: there is no battle.")]))
    else:
        parts.append(story(battle, *question.rolls) if question.rolls else _odds(battle))
    return "\n\n".join("\n".join(part) for part in parts)


def _side(question: Question, side: str) -> Iterator[str]:
    battle, army = question.battle, question.battle.army(side)
    if side == "a":
        yield _("A attacks with {size} heads.", size=number(army.size))
    elif battle.siege_weeks is None:
        yield _("B defends with {size} heads.", size=number(army.size))
    else:
        yield plural(
            "B defends its walls with {size} heads, after {n} week of siege.",
            "B defends its walls with {size} heads, after {n} weeks of siege.",
            battle.siege_weeks,
            size=number(army.size),
        )
    if army.tactic:
        yield _("Tactic: {tactic}.", tactic=TACTIC_NAMES[army.tactic]())
    for line in working(question, side):
        yield f"{line.value:7}  {line.name}" if line.is_sum else f"{line.value:+7}    {line.name}"


def working(question: Question, side: str) -> Iterator[Line]:
    battle, army = question.battle, question.battle.army(side)
    yield from (Line(_PARTS[code](), value) for code, value in question.factors[side].items())
    yield Line(_("Basic force rating (class: {name})", name=CLASS_NAMES[army.troop_class]()), army.bfr, is_sum=True)
    yield from (Line(_PARTS[code](), value) for code, value in army.bonuses().items())
    yield Line(_("Battle rating"), army.br, is_sum=True)
    yield from (Line(term_name(code), value) for code, value in battle.working(side)[1:])
    yield Line(_("Total"), battle.total(side), is_sum=True)


def story(battle: Battle, roll_a: int, roll_b: int) -> Iterator[str]:
    """The rolls, then what becomes of each army, with an empty line before each."""
    result = battle.result(roll_a, roll_b)
    for side, roll in zip(SIDES, (roll_a, roll_b), strict=True):
        total = battle.total(side)
        yield _(
            "{side} rolls {roll}: {total} + {roll} = {score}.",
            side=side.upper(),
            roll=roll,
            total=total,
            score=total + roll,
        )
    if result.winner is None:
        yield _("The battle is a draw.")
    else:
        winner = result.winner.upper()
        yield _("{side} wins by {difference} (row {row}).", side=winner, difference=result.difference, row=result.row)
        if battle.army(result.winner).mercy:
            yield _("{side} shows mercy.", side=winner)
    for side, fate in zip(SIDES, (result.a, result.b), strict=True):
        yield ""
        yield _(
            "{side} loses {losses} of {size} (dead: {dead}, wounded: {wounded}).",
            side=side.upper(),
            losses=number(fate.losses),
            size=number(battle.army(side).size),
            dead=number(fate.dead),
            wounded=number(fate.wounded),
        )
        yield _fate(fate, row_for(result.difference).rout_die)


def _fate(fate: Fate, rout_die: int | None) -> str:
    if fate.fate == "destroyed":
        return _("It is destroyed.")
    if fate.fate == "routs":
        place = _("It is routed, and returns in 1D{sides} months.", sides=rout_die)
    elif fate.move < 0:
        place = plural("It retreats {n} terrain unit.", "It retreats {n} terrain units.", -fate.move)
    elif fate.move > 0:
        place = plural("It may advance {n} terrain unit.", "It may advance {n} terrain units.", fate.move)
    else:
        place = _("It stands its ground.")
    return f"{place} {_FATIGUE[fate.fatigue]()}"


def _odds(battle: Battle) -> Iterator[str]:
    odds = battle.odds()
    yield _("The odds, over every pair of rolls:")
    for side, wins, losses in ("A", odds.a, odds.losses_a), ("B", odds.b, odds.losses_b):
        yield _(
            "{side} wins {chance} of the time. Its losses average {losses}.",
            side=side,
            chance=chance(wins),
            losses=mean(losses),
        )
    yield _("A draw has a chance of {chance}.", chance=chance(odds.draw))


def number(value: float) -> str:
    return format_decimal(value, locale=spoken())


def mean(summed: int) -> str:
    """Of a figure that was summed over every pair of rolls."""
    return number(round(summed / DIE**2, 1))


def chance(pairs: int) -> str:
    return format_percent(pairs / DIE**2, locale=spoken(), decimal_quantization=False)
