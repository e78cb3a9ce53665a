"""The tables as the rulebook prints them: the headings, then each row."""

from collections.abc import Iterator, Mapping

from rules.warmachine import modifiers
from rules.warmachine.army import CLASSES, FAST, SHARES
from rules.warmachine.results import RESULTS, Cell
from rules.warmachine.tactics import EFFECTS, TACTICS, Effect

Rows = Iterator[list[str]]


def classes() -> Rows:
    yield ["Class", *(f"`{name}`" for name in CLASSES)]
    yield ["BFR from", *map(str, CLASSES.values())]


def bonuses() -> Rows:
    yield ["Key", "One bonus for each of these reached"]
    for kind, shares in SHARES.items():
        yield [f"`{kind}`", ", ".join(f"{share}%" for share in shares)]
    yield ["`speed`", str(FAST)]


def ratios() -> Rows:
    yield ["Ratio", *(f"{tenths / 10:g}" for tenths in modifiers.RATIO_TENTHS)]
    yield ["Bonus", *(f"{bonus:+}" for bonus in modifiers.RATIO_TENTHS.values())]


def morale() -> Rows:
    return _flags(modifiers.MORALE)


def environment() -> Rows:
    return _flags(modifiers.ENVIRONMENT)


def terrain() -> Rows:
    return _flags(modifiers.TERRAIN)


def defence() -> Rows:
    return _flags(modifiers.DEFENCE)


def immunity() -> Rows:
    return _flags(modifiers.IMMUNITY)


def characters() -> Rows:
    return _flags(modifiers.CHARACTERS)


def fatigue() -> Rows:
    yield ["Fatigue", *modifiers.FATIGUE]
    yield ["Modifier", *map(str, modifiers.FATIGUE.values())]


def tactics() -> Rows:
    yield ["Yours, against", *TACTICS]
    for own in TACTICS:
        yield [f"**{own}**", *(_effect(EFFECTS[own, enemy]) for enemy in TACTICS)]


def results() -> Rows:
    yield ["Difference", "Winner's losses", "Fatigue", "Move", "Loser's losses", "Fatigue", "Move"]
    for row in RESULTS:
        yield [row.name, *_cell(row.winner, row.rout_die), *_cell(row.loser, row.rout_die)]


def _flags(flags: Mapping[str, modifiers.Flag]) -> Rows:
    yield ["Flag", "Shown as", "Modifier", "Not with"]
    for code, flag in flags.items():
        rivals = [f"`{other}`" for group in modifiers.EXCLUSIVE if code in group for other in group if other != code]
        yield [f"`{code}`", flag.name(), f"{flag.value:+}", ", ".join(rivals)]


def _effect(effect: Effect | None) -> str:
    if effect is None:
        return "no battle"
    if effect.losses:
        return f"losses {effect.losses:+}"
    return f"total {effect.total:+}" if effect.total else "nothing"


def _cell(cell: Cell, rout_die: int | None) -> list[str]:
    move = f"rout, 1D{rout_die} months" if cell.move is None else f"{cell.move:+}" if cell.move else "0"
    return [f"{cell.percent}%", cell.fatigue, move]
