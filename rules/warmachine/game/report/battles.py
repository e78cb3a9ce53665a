"""Each battle, with figures enough to check it by hand."""

from collections.abc import Iterator, Sequence

from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.report import Block, Grid, Item, Items, Tone
from rules.kernel.seats import SeatId
from rules.warmachine.account import TACTIC_NAMES
from rules.warmachine.game import names
from rules.warmachine.game.events.battles import Arrayed, BattleFought, Part
from rules.warmachine.game.tables import LEAST_HEADS
from rules.warmachine.game.things import place
from rules.warmachine.game.view import View
from rules.warmachine.modifiers import term_name
from rules.warmachine.tactics import EFFECTS
from rules.warmachine.texts import _, lazy

_TITLES = {
    "field": lazy("Day {day}: battle at {place}"),
    "sally": lazy("Day {day}: sally from {place}"),
    "assault": lazy("Day {day}: assault on {place}"),
}
_OPENINGS = {
    "field": lazy("{a} attacked {b}."),
    "sally": lazy("{a} sallied against {b}."),
    "assault": lazy("{a} stormed the walls held by {b}."),
}
_WINS = {
    "field": lazy("{winner} beat {loser} at {place}."),
    "sally": lazy("{winner} beat {loser} in a sally from {place}."),
    "assault": lazy("{winner} had the better of an assault on {place}."),
}
_FATES = {
    "stands": lazy("stands"),
    "retreats": lazy("retreats"),
    "routs": lazy("routs"),
    "destroyed": lazy("destroyed"),
}
_BADGES = {"good": lazy("Victory"), "bad": lazy("Defeat")}


def tone_of(view: View, winner: SeatId | None) -> Tone:
    return "plain" if winner is None or view.viewer not in view.names else "good" if winner == view.viewer else "bad"


def outcome(view: View, battle: BattleFought) -> str:
    where = place(view, battle.hex)
    if battle.winner is None:
        return _("The fighting at {place} ended in a draw.", place=where)
    winner, loser = view.names[battle.winner], view.names[_loser(battle).seat]
    if battle.round > 1:
        return _("{winner} won the second round at {place}.", winner=winner, place=where)
    return _WINS[battle.kind](winner=winner, loser=loser, place=where)


def battles(view: View, events: Sequence[Event]) -> Iterator[Block]:
    arrayed: list[Arrayed] = []
    for event in events:
        if isinstance(event, Arrayed):
            arrayed.append(event)
        elif isinstance(event, BattleFought):
            yield Items((_account(view, event, arrayed),))
            yield _figures(view, event)
            arrayed = []


def _loser(battle: BattleFought) -> Part:
    return battle.b if battle.winner == battle.a.seat else battle.a


def _account(view: View, battle: BattleFought, arrayed: Sequence[Arrayed]) -> Item:
    tone = tone_of(view, battle.winner)
    return Item(
        " ".join(_story(view, battle)),
        title=_TITLES[battle.kind](day=battle.day, place=place(view, battle.hex)),
        badge=_BADGES[tone]() if tone in _BADGES else "",
        tone=tone,
        details=tuple(_working(view, own) for own in arrayed),
        rule="warmachine.results.table",
    )


def _story(view: View, battle: BattleFought) -> Iterator[str]:
    a, b = view.names[battle.a.seat], view.names[battle.b.seat]
    yield _("A second round followed at once.") if battle.round > 1 else _OPENINGS[battle.kind](a=a, b=b)
    if battle.a.tactic == battle.b.tactic:
        yield from _same_tactic(battle.a.tactic)
    else:
        yield from (*_tactic(view, battle.a, battle.b), *_tactic(view, battle.b, battle.a))
    if battle.winner is None:
        yield _("The scores were equal: a draw.")
        if battle.kind != "assault":
            yield _("Those who had just come onto the field stepped back.")
        return
    winner = view.names[battle.winner]
    yield _("{side} won by {difference} (row {row}).", side=winner, difference=battle.difference, row=battle.row)
    won = battle.a if battle.winner == battle.a.seat else battle.b
    if won.fate.fate == "retreats" and won.tactic != "withdraw":
        yield _("The fight was so costly that the winner fell back too.")
    if _loser(battle).is_spared:
        yield _("{side} showed mercy.", side=winner)
    if battle.kind == "assault" and battle.winner == battle.a.seat and not view.terms.towns_fall:
        is_left = battle.b.size - battle.b.fate.losses >= LEAST_HEADS
        yield _("A garrison holds on until it has fewer than 20 heads.") if is_left else _("The garrison was broken.")


def _tactic(view: View, own: Part, other: Part) -> Iterator[str]:
    effect = EFFECTS[own.tactic, other.tactic]
    words = {"side": view.names[own.seat], "own": TACTIC_NAMES[own.tactic](), "other": TACTIC_NAMES[other.tactic]()}
    if effect and effect.total:
        yield _("With “{own}” against “{other}”, {side} had {bonus}.", bonus=format(effect.total, "+"), **words)
    elif effect and effect.losses > 0:
        yield _("With “{own}” against “{other}”, {side} took heavier losses.", **words)
    elif effect and effect.losses:
        yield _("With “{own}” against “{other}”, {side} took lighter losses.", **words)


def _same_tactic(tactic: str) -> Iterator[str]:
    effect, name = EFFECTS[tactic, tactic], TACTIC_NAMES[tactic]()
    if effect and effect.total:
        yield _("Both sides chose “{tactic}”, and had {bonus}.", tactic=name, bonus=format(effect.total, "+"))
    elif effect and effect.losses > 0:
        yield _("Both sides chose “{tactic}”, and took heavier losses.", tactic=name)


def _working(view: View, own: Arrayed) -> str:
    (code, rating), *terms = own.working
    summed = [f"{term_name(code)} {rating}", *(f"{term_name(code)} {value:+}" for code, value in terms)]
    armies = all_of(names.army_id(view, own.seat, id) for id in own.armies)
    return _("The total of {armies}: {terms}.", armies=armies, terms=", ".join(summed))


def _figures(view: View, battle: BattleFought) -> Grid:
    parts = battle.a, battle.b
    rows: dict[str, list[str | int]] = {
        _("Heads"): [part.size for part in parts],
        _("Tactic"): [TACTIC_NAMES[part.tactic]() for part in parts],
        _("Total"): [part.total for part in parts],
        _("Roll (D100)"): [part.roll for part in parts],
        _("Score"): [part.total + part.roll for part in parts],
        _("Dead"): [part.fate.dead for part in parts],
        _("Wounded"): [part.fate.wounded for part in parts],
        _("Outcome"): [_FATES[part.fate.fate]() for part in parts],
    }
    return Grid(
        (_("Side"), *(view.names[part.seat] for part in parts)), tuple((name, *row) for name, row in rows.items())
    )
