"""The week, day by day."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from rules.kernel.events import Event, Throw
from rules.kernel.languages import all_of
from rules.kernel.report import Item, NamedThrow, Tone
from rules.warmachine.account import number
from rules.warmachine.game import names
from rules.warmachine.game.events.armies import (
    ArmyFact,
    Ate,
    Disbanded,
    FatigueChanged,
    Marched,
    Rallied,
    WoundedReturned,
)
from rules.warmachine.game.events.battles import BattleAvoided, BattleFought, LossesTaken, Retreated, Routed
from rules.warmachine.game.events.towns import (
    SiegeEnded,
    SiegeLaid,
    SiegeWentOn,
    Starved,
    StoresEaten,
    TownProclaimed,
    TownTaken,
)
from rules.warmachine.game.events.war import WeekBegan, WeekEnded
from rules.warmachine.game.report.battles import outcome, tone_of
from rules.warmachine.game.things import place
from rules.warmachine.game.view import View
from rules.warmachine.texts import _, lazy, plural

_ROLLS = {
    "warmachine.results.fatigue": lazy("days of rest"),
    "warmachine.results.wounded": lazy("months to heal"),
    "warmachine.results.location": lazy("months to rally"),
    "warmachine.game.siege": lazy("morale lost"),
}
_ROUTS = {
    "battle": lazy("{army} was routed."),
    "blocked": lazy("{army} had no way to retreat, and was routed."),
    "stormed": lazy("{army} was driven from the walls, and routed."),
}


@dataclass(frozen=True)
class News:
    text: str
    tone: Tone = "plain"
    weight: int = 0  # the heaviest makes the headline


def days(view: View, events: Sequence[Event]) -> Iterator[Item]:
    told = [(day, event, news) for day, event in _dated(events) if (news := tell(view, event)) or _rolls(view, event)]
    for day, entries in groupby(told, key=itemgetter(0)):
        pairs = [(event, news) for _day, event, news in entries]
        stories = [news for _event, news in pairs if news]
        sentences: list[str] = []
        for is_march, run in groupby(pairs, key=lambda pair: isinstance(pair[0], Marched)):
            if is_march:
                sentences.append(_marches(view, [event for event, _news in run if isinstance(event, Marched)]))
            else:
                sentences += [news.text for _event, news in run if news]
        yield Item(
            " ".join(sentences) or _("The weary rested."),
            title=_("Day {day}", day=day) if day else _("End of the week") if day is None else _("Between two weeks"),
            tone=max(stories, key=lambda news: news.weight).tone if stories else "quiet",
            rolls=tuple(throw for event, _news in pairs for throw in _rolls(view, event)),
        )


def _dated(events: Sequence[Event]) -> Iterator[tuple[int | None, Event]]:
    """None is the week's end. A town that famine empties falls then, though its event says day 7."""
    is_over = False
    for event in events:
        is_over = isinstance(event, SiegeWentOn) or (is_over and not isinstance(event, WeekBegan | WeekEnded))
        if isinstance(event, TownProclaimed):
            continue  # the gazette has it
        day = getattr(event, "day", None)
        yield None if is_over and day else day, event


def foraging(view: View, events: Sequence[Event]) -> Iterator[Item]:
    """A die a day would drown the story, so each army's are told together."""
    tries: dict[str, list[tuple[int, bool]]] = {}
    for event in events:
        for throw in event.rolls:
            if isinstance(event, Ate) and throw.rule == "warmachine.game.food":
                army = names.army_id(view, event.seat, event.army)
                tries.setdefault(army, []).append((throw.faces[0], event.meal == "forage"))
    for army, throws in tries.items():
        fed, faces = sum(found for _face, found in throws), ", ".join(str(face) for face, _found in throws)
        text = plural(
            "{army} found food on {n} day of {days}.",
            "{army} found food on {n} days of {days}.",
            fed,
            army=army,
            days=len(throws),
        )
        yield Item(
            text, title=_("Foraging"), details=(_("The dice: {faces}.", faces=faces),), rule="warmachine.game.food"
        )


def _rolls(view: View, event: Event) -> list[Throw]:
    if not isinstance(event, ArmyFact):
        return []
    army = names.army_id(view, event.seat, event.army)
    return [
        NamedThrow(t.rule, t.sides, t.faces, f"{army}, {_ROLLS[t.rule]()},") for t in event.rolls if t.rule in _ROLLS
    ]


def _marches(view: View, steps: Sequence[Marched]) -> str:
    reached = {names.army_id(view, step.seat, step.army): step.to for step in steps}
    sentences = []
    for hex in dict.fromkeys(reached.values()):
        armies = [army for army, to in reached.items() if to == hex]
        sentences.append(
            plural(
                "{armies} reached {place}.",
                "{armies} reached {place}.",
                len(armies),
                armies=all_of(armies),
                place=place(view, hex),
            )
        )
    return " ".join(sentences)


def tell(view: View, event: Event) -> News | None:
    """Nothing for book-keeping, or for what another part of the report shows."""
    if isinstance(event, ArmyFact):
        return _of_army(view, event, names.army_id(view, event.seat, event.army))
    match event:
        case BattleFought():
            return News(outcome(view, event), tone_of(view, event.winner), 50 + min(9, event.difference // 20))
        case BattleAvoided():
            sides, where = all_of(view.names[seat] for seat in event.withdrew), place(view, event.hex)
            if event.round > 1:
                return News(_("{side} got away before a second round.", side=sides))
            if len(event.withdrew) > 1:
                return News(_("The armies met at {place}, and both withdrew without a fight.", place=where), weight=30)
            return News(
                _("The armies met at {place}, and {side} withdrew without a fight.", place=where, side=sides), weight=30
            )
        case TownTaken() | TownProclaimed():
            weight = 60 + view.towns[event.hex].points if event.loser else 25
            return News(_change_of_hands(view, event), tone_of(view, event.seat), weight)
        case SiegeLaid():
            text = _("{side} laid siege to {place}.", side=view.names[event.besieger], place=place(view, event.hex))
            return News(text, "plain" if event.besieger == view.viewer else "warning", 40)
        case SiegeWentOn():
            text = plural(
                "The siege of {place} has lasted {n} week.",
                "The siege of {place} has lasted {n} weeks.",
                event.weeks,
                place=place(view, event.hex),
            )
            return News(text, weight=20)
        case SiegeEnded(has_fallen=False):
            return News(_("The siege of {place} was lifted.", place=place(view, event.hex)), weight=35)
        case StoresEaten():
            where = place(view, event.hex)
            if not event.left:
                return News(_("{place} ate the last of its stores.", place=where), "warning", 22)
            return News(
                plural(
                    "{place} has stores for {n} more week.",
                    "{place} has stores for {n} more weeks.",
                    event.left,
                    place=where,
                )
            )
    return None


def _change_of_hands(view: View, event: TownTaken | TownProclaimed) -> str:
    """As the reader lived it. The gazette has the same news as everyone hears it."""
    where = place(view, event.hex)
    if event.seat == view.viewer:
        return _("{place} is now yours.", place=where)
    if event.loser == view.viewer:
        return _("You have lost {place}.", place=where)
    return _("{place} now belongs to {side}.", place=where, side=view.names[event.seat])


def taking(view: View, event: TownTaken | TownProclaimed) -> str:
    side, where = view.names[event.seat], place(view, event.hex)
    if event.loser:
        return _("{side} took {place} from {loser}.", side=side, place=where, loser=view.names[event.loser])
    return _("{side} occupied {place}.", side=side, place=where)


def _of_army(view: View, event: ArmyFact, army: str) -> News | None:
    match event:
        case Marched():
            return News("")  # those of a day are told together
        case Ate(meal="none", hunger=1):
            return News(_("{army} ran out of food.", army=army), "warning", 28)
        case FatigueChanged(cause="hunger"):
            text = _("Hunger left {army} {fatigue}.", army=army, fatigue=names.fatigue(event.fatigue))
            return News(text, "bad", 29)
        case FatigueChanged():
            return News(_("{army} rested, and is now {fatigue}.", army=army, fatigue=names.fatigue(event.fatigue)))
        case LossesTaken() if event.dead or event.wounded:
            lost = event.dead + (event.wounded.heads if event.wounded else 0)
            return News(_("{army} lost {heads}.", army=army, heads=names.heads(lost)))
        case Retreated(path=()):
            return News(_("{army} fell back behind its walls.", army=army))
        case Retreated():
            return News(_("{army} retreated to {place}.", army=army, place=place(view, event.path[-1])))
        case Routed():
            return News(f"{_ROUTS[event.cause](army=army)} {return_of(view, event.back)}", "bad", 45)
        case Rallied():
            return News(_("{army} has rallied at {place}.", army=army, place=place(view, event.hex)), "good", 24)
        case Disbanded(heads=0):
            return News(_("{army} was destroyed.", army=army), "bad", 46)
        case Disbanded():
            return News(
                _("{army} was down to {heads}, and disbanded.", army=army, heads=names.heads(event.heads)), "bad", 46
            )
        case WoundedReturned():
            text = plural(
                "{count} wounded soldier has rejoined {army}.",
                "{count} wounded soldiers have rejoined {army}.",
                event.heads,
                count=number(event.heads),
                army=army,
            )
            return News(text, "good", 5)
        case Starved():
            text = _(
                "Famine at {place} cost {army} {heads} and {morale} of morale, and left it {fatigue}.",
                place=place(view, event.hex),
                army=army,
                heads=names.heads(event.dead),
                morale=event.morale_lost,
                fatigue=names.fatigue(event.fatigue),
            )
            return News(text, "bad", 38)
    return None


def return_of(view: View, back: int) -> str:
    if back >= view.terms.turns:
        return _("It will not fight again in this war.")
    return _("It rallies after week {week}.", week=back)
