"""The working of a battle, written for someone who wants to check it by hand."""

from collections.abc import Iterator, Sequence

from babel.numbers import format_decimal, format_percent

from rules.kernel.languages import spoken
from rules.warmachine.battle import DIE, Battle, Fate, term_name
from rules.warmachine.calculator import SIDES, Question
from rules.warmachine.results import row_for
from rules.warmachine.texts import _, lazy, plural

_CLASSES = {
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
_TACTICS = {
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


def account(question: Question) -> str:
    battle = question.battle
    parts = [_side(question, side) for side in SIDES]
    if not battle.is_fought:
        parts.append(iter([_("Neither side seeks a fight: there is no battle.")]))
    else:
        parts.append(_result(battle, *question.rolls) if question.rolls else _odds(battle))
    return "\n\n".join("\n".join(part) for part in parts)


def _side(question: Question, side: str) -> Iterator[str]:
    battle, army = question.battle, question.battle.army(side)
    if side == "a":
        yield _("A attacks with {size} heads.", size=_number(army.size))
    elif battle.siege_weeks is None:
        yield _("B defends with {size} heads.", size=_number(army.size))
    else:
        yield plural(
            "B defends its walls with {size} heads, after {n} week of siege.",
            "B defends its walls with {size} heads, after {n} weeks of siege.",
            battle.siege_weeks,
            size=_number(army.size),
        )
    if army.tactic:
        yield _("Tactic: {tactic}.", tactic=_TACTICS[army.tactic]())
    yield from _terms([(_PARTS[code](), value) for code, value in question.factors[side].items()])
    yield _sum(army.bfr, _("Basic force rating (class: {name})", name=_CLASSES[army.troop_class]()))
    yield from _terms([(_PARTS[code](), value) for code, value in army.bonuses().items()])
    yield _sum(army.br, _("Battle rating"))
    yield from _terms([(term_name(code), value) for code, value in battle.working(side)[1:]])
    yield _sum(battle.total(side), _("Total"))


def _terms(terms: Sequence[tuple[str, int]]) -> Iterator[str]:
    return (f"{value:+7}    {name}" for name, value in terms)


def _sum(value: int, name: str) -> str:
    return f"{value:7}  {name}"


def _result(battle: Battle, roll_a: int, roll_b: int) -> Iterator[str]:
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
            losses=_number(fate.losses),
            size=_number(battle.army(side).size),
            dead=_number(fate.dead),
            wounded=_number(fate.wounded),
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
            chance=_chance(wins),
            losses=_number(round(losses / DIE**2, 1)),
        )
    yield _("A draw has a chance of {chance}.", chance=_chance(odds.draw))


def _number(value: float) -> str:
    return format_decimal(value, locale=spoken())


def _chance(pairs: int) -> str:
    return format_percent(pairs / DIE**2, locale=spoken(), decimal_quantization=False)
