"""A battle file, and the answer to it as data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.kernel.tomlfiles import BadKey, convert, parse_toml, read_text
from rules.warmachine.army import SHARES, Army, Troops, require_known
from rules.warmachine.battle import DIE, Battle
from rules.warmachine.rating import FACTOR_KEYS, WEAPONS, Muster
from rules.warmachine.texts import _, lazy

SIDES = ("a", "b")
LEAST_SIZE = 20
MOST = 10**12  # far beyond any army, and it keeps out inf and numbers too long to print
_HEAD_COUNTS = (*SHARES, "name_level", "officers", "monsters")
_LIMITS = {
    "size": (LEAST_SIZE, MOST),
    "deus": (-100, 100),
    "leader_bonus": (-MOST, MOST),
    "armour_class": (-MOST, MOST),
}

_TOO_LARGE = lazy("A battle file has at most {most} MB.")
_A_SIDE = lazy("Describe this side in a table of its own, under the line [{key}].")
_A_MEAN = lazy("Use a number such as 2 or 1.5.")
# Said in place of the reader's own words when these keys hold the wrong kind of value.
_EXAMPLES = {
    "a": _A_SIDE,
    "b": _A_SIDE,
    "officer_level": _A_MEAN,
    "troop_level": _A_MEAN,
    "rolls": lazy("Give two rolls from 1 to 100, a's then b's, such as [22, 71]."),
    "flags": lazy('Give a list such as ["home", "high_ground"].'),
    "tactic": lazy('Give a word between double quotes, such as "attack".'),
}

Roll = Annotated[int, Meta(ge=1, le=DIE)]


class _File(Struct, forbid_unknown_fields=True):
    a: dict[str, Any] | None = None
    b: dict[str, Any] | None = None
    rolls: tuple[Roll, Roll] | None = None
    siege_weeks: int | None = None


class _Side(Muster, frozen=True, kw_only=True, forbid_unknown_fields=True):
    size: int = 0  # so that a misspelt key is reported before the key that it was meant to be is missed
    bfr: int | None = None


@dataclass(frozen=True)
class Question:
    battle: Battle
    rolls: tuple[int, int] | None
    factors: dict[str, dict[str, int]]  # by side; empty where the file gave the rating itself


def read_battle(path: Path) -> Question:
    try:
        return parse_battle(read_text(path, _TOO_LARGE))
    except BadKey as error:
        raise BadKey(error.key, error.cause, str(path)) from None


def parse_battle(text: str) -> Question:
    return question_from(parse_toml(text))


def question_from(fields: dict[str, Any]) -> Question:
    """From the keys of a battle file, wherever they were typed."""
    try:
        file = convert(fields, _File, strict=True)
    except BadKey as error:
        raise _with_example(error, _File) from None
    if file.siege_weeks is not None:
        _require_within("siege_weeks", file.siege_weeks, 0, MOST)
    (a, factors_a), (b, factors_b) = read_army("a", file.a), read_army("b", file.b)
    return Question(Battle(a, b, file.siege_weeks), file.rolls, {"a": factors_a, "b": factors_b})


def answer(question: Question) -> dict[str, object]:
    battle = question.battle
    found: dict[str, object] = {"battle": battle.is_fought}
    for side in SIDES:
        army = battle.army(side)
        found[side] = {"bfr": army.bfr, "class": army.troop_class, "br": army.br, "total": battle.total(side)}
    if battle.is_fought:
        found |= {"result": battle.result(*question.rolls)} if question.rolls else {"odds": battle.odds()}
    return found


def read_army(name: str, fields: dict[str, Any] | None) -> tuple[Army, dict[str, int]]:
    """One army from its keys, with its five factors unless it gave its rating. Faults are named `name.key`."""
    if fields is None:
        raise BadKey(name, _A_SIDE(key=name))
    try:
        side = _checked(fields)
        troops = {key: getattr(side, key) for key in Troops.__struct_fields__}
        if side.bfr is None:
            return Army(bfr=side.basic_rating(), **troops), side.factors()
        return Army(bfr=side.bfr, **troops), {}
    except BadKey as error:
        raise BadKey(f"{name}.{error.key}", error.cause) from None


def _checked(fields: dict[str, Any]) -> _Side:
    # The commonest slip in TOML: a key added at the end of the file belongs to the last table.
    for key in "rolls", "siege_weeks":
        if key in fields:
            raise BadKey(key, _("Put this key at the top of the file, above [a] and [b]."))
    try:
        side = convert(fields, _Side, strict=True)
    except BadKey as error:
        raise _with_example(error, _Side) from None
    if "size" not in fields:
        raise BadKey("size", _("Give the number of heads: {least} or more.", least=LEAST_SIZE))
    for key, value in fields.items():
        if type(value) in (int, float):
            _require_within(key, value, *_LIMITS.get(key, (0, MOST)))
        if key in FACTOR_KEYS and side.bfr is not None:
            raise BadKey(key, _("Give either bfr or the keys that it is worked out from, not both."))
    for key in _HEAD_COUNTS:
        if getattr(side, key) > side.size:
            raise BadKey(key, _("This is a count of heads, and the army has only {size}.", size=side.size))
    require_known("weapons", side.weapons, WEAPONS)
    return side


def _require_within(key: str, value: float, least: int, most: int) -> None:
    if not value >= least:  # nor is nan
        raise BadKey(key, _("Use {least} or more.", least=least))
    if value > most:
        raise BadKey(key, _("Use {most} or less.", most=most))


def _with_example(error: BadKey, shape: type[Struct]) -> BadKey:
    key = error.key.partition("[")[0]
    return BadKey(key, _EXAMPLES[key](key=key)) if key in _EXAMPLES and key in shape.__struct_fields__ else error
