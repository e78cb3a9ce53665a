"""The report, what matters first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile

from rules.boards.hexes import distance
from rules.kernel.events import Event, Verdict
from rules.kernel.extras import Figure
from rules.kernel.report import (
    Block,
    Grid,
    Item,
    MapHere,
    Paragraph,
    Report,
    filled,
    listed,
    section,
)
from rules.warmachine.game import names
from rules.warmachine.game.events.armies import Marched
from rules.warmachine.game.events.towns import TownProclaimed, TownTaken
from rules.warmachine.game.events.war import WeekBegan
from rules.warmachine.game.overrides import words  # as a module, since it imports this package too
from rules.warmachine.game.overrides.events import SightChanged
from rules.warmachine.game.report.advice import advice
from rules.warmachine.game.report.battles import battles, tone_of
from rules.warmachine.game.report.days import days, foraging, return_of, taking, tell
from rules.warmachine.game.report.verdicts import verdict_item
from rules.warmachine.game.state import Ending
from rules.warmachine.game.things import place
from rules.warmachine.game.view import View
from rules.warmachine.texts import _, lazy, plural

TITLE = lazy("War Machine")
SUMMARY = lazy(
    "Two sides fight over towns, a week at a time. Both write at once: where to march, how to eat, "
    "which tactic to use, when to storm the walls. One roll a side settles each battle."
)


def report(view: View, events: Sequence[Event]) -> Report:
    is_seat = view.viewer in view.names
    is_first = view.turn == 1 and not view.ending and not any(isinstance(event, WeekBegan) for event in events)
    verdicts = [verdict_item(view, event) for event in events if isinstance(event, Verdict)]
    story = listed([*days(view, events), *foraging(view, events)])
    sections: dict[str, Iterable[Block]] = {
        _("How it ended"): _ending(view, view.ending) if view.ending else (),
        _("The war"): _welcome(view) if is_first else (),
        _("The week, day by day"): story if is_first or view.ending else story or [Paragraph(_("Nothing stirred."))],
        _("What the referee changed"): listed(_decrees(view, events)),
        _("Battles"): battles(view, events),
        _("Map"): [MapHere()],
        _("For you to decide"): listed(advice(view, events)) if is_seat and not view.ending else (),
        _("How your orders went") if is_seat else _("How the orders went"): listed(verdicts),
        _("Your armies") if is_seat else _("The armies"): listed(_armies(view)),
        _("The enemy"): _sightings(view) if is_seat else (),
        _("Towns"): _towns(view),
    }
    return Report(
        title=names.week(view),
        sections=filled(section(title, blocks) for title, blocks in sections.items()),
        headline=_("The war begins") if is_first else _headline(view, events),
        gazette=() if is_first else tuple(_gazette(view, events)),
    )


def figures(view: View) -> list[Figure]:
    if view.viewer not in view.names:
        return []
    return [
        Figure("points", _("Towns, in points"), view.points[view.viewer]),
        Figure("heads", _("Armies, in heads"), sum(army.heads for army in view.armies.values())),
        Figure("lost", _("Heads lost"), view.lost),
    ]


def _decrees(view: View, events: Sequence[Event]) -> Iterator[Item]:
    for event in events:
        # What came into sight a week ago is stale by now.
        if not isinstance(event, SightChanged) and (text := words.decree(view, event)):
            yield Item(text)


def _headline(view: View, events: Sequence[Event]) -> str:
    if view.ending:
        return _verdict_of_war(view, view.ending).rstrip(".")
    week = dropwhile(lambda event: not isinstance(event, WeekBegan), events)  # the referee's doings were mailed at once
    top = max((news for event in week if (news := tell(view, event))), key=lambda news: news.weight, default=None)
    if top and top.weight:
        return top.text.removesuffix(".")
    return _("On the march") if any(isinstance(event, Marched) for event in events) else _("A quiet week")


def _welcome(view: View) -> Iterator[Block]:
    a, b = view.names.values()
    yield Paragraph(
        plural(
            "{title}: {a} against {b}. Whoever holds the most points in towns after {n} week wins.",
            "{title}: {a} against {b}. Whoever holds the most points in towns after {n} weeks wins.",
            view.terms.turns,
            title=view.terms.title,
            a=a,
            b=b,
        )
        + " "
        + _("An army takes a town by being alone in it. A side with no army left loses at once.")
    )
    if view.viewer in view.names:
        yield Paragraph(
            _(
                "Both sides write at once, and the week is then played day by day. A march lasts one week; a tactic "
                "stands until you change it. Armies eat a day's food each day, and refill in your towns."
            )
        )


def _verdict_of_war(view: View, ending: Ending) -> str:
    return _("You have won.") if ending.winner == view.viewer else _victor(view, ending)


def _victor(view: View, ending: Ending) -> str:
    return _("{side} has won.", side=view.names[ending.winner]) if ending.winner else _("Neither side has won.")


def _why(view: View, ending: Ending) -> str:
    loser = next(name for seat, name in view.names.items() if seat != ending.winner)
    match ending.cause:
        case "no_army":
            return (
                _("{side} has no army left on the map.", side=loser)
                if ending.winner
                else _("No army is left on the map.")
            )
        case "resigned":
            return _("{side} resigned.", side=loser)
        case "referee":
            return _("The referee ended it early, on the points as they stood.")
    return _("The last week is over, and the towns decide.")


def _ending(view: View, ending: Ending) -> Iterator[Block]:
    yield Paragraph(f"{_verdict_of_war(view, ending)} {_why(view, ending)}", tone_of(view, ending.winner))
    if view.lost:
        yield Paragraph(_("The fighting cost you {heads}.", heads=names.heads(view.lost)))


def _armies(view: View) -> Iterator[Item]:
    for army in names.known_armies(view):
        text = _("{heads} at {place}.", heads=names.heads(army.heads), place=place(view, army.hex))
        is_unwell = army.fatigue != "N" or not army.food
        details = tuple(names.condition(view, army))
        yield Item(text, title=names.army_title(view, army), tone="warning" if is_unwell else "plain", details=details)
    routed = (
        [a for side in view.truth.sides.values() for a in side.routed.values()] if view.truth else view.routed.values()
    )
    for army in routed:
        text = _("{heads}, routed.", heads=names.heads(army.heads))
        when = return_of(view, army.back) if army.back >= view.turn else _("It waits for a town in which to rally.")
        yield Item(f"{text} {when}", title=names.army_title(view, army), tone="bad")


def _sightings(view: View) -> Iterator[Block]:
    def nearest(hex: str) -> str:
        army = min(view.armies.values(), key=lambda army: (distance(army.hex, hex), -army.heads), default=None)
        if army is None:
            return ""
        if not (hexes := distance(army.hex, hex)):
            return _("{army}, there", army=army.id)
        return plural("{army}, {n} hex", "{army}, {n} hexes", hexes, army=army.id)

    if view.enemies:
        rows = tuple((place(view, hex), nearest(hex), heads) for hex, heads in view.enemies.items())
        yield Grid((_("Seen at"), _("Your nearest"), _("About")), rows)
    else:
        yield Paragraph(_("No enemy is in sight."))
    if len(view.in_sight) < len(view.country.terrain):
        text = plural(
            "You see {n} hex from your armies and towns, and sizes to the nearest 100.",
            "You see {n} hexes from your armies and towns, and sizes to the nearest 100.",
            view.terms.sight,
        )
        yield Paragraph(text, "quiet")


def _score(view: View) -> str:
    scores = (f"{view.names[seat]} {points}" for seat, points in view.points.items())
    return _("Points: {scores}.", scores=", ".join(scores))


def _towns(view: View) -> Iterator[Block]:
    seats: list[str | None] = [*sorted(view.names, key=lambda seat: seat != view.viewer), None]
    towns = sorted(view.towns.values(), key=lambda town: (seats.index(town.owner), -town.points, town.hex))
    rows = []
    for town in towns:
        walls = _("besieged") if town.siege is not None else _("yes") if town.walls else "–"
        rows.append((place(view, town.hex), view.names[town.owner] if town.owner else "–", walls, town.points))
    yield Paragraph(_score(view))
    yield Grid((_("Town"), _("Held by"), _("Walls"), _("Points")), tuple(rows))


def _gazette(view: View, events: Sequence[Event]) -> Iterator[Block]:
    """Only what the public is told, so that it reads the same to all."""
    news = [e for e in events if isinstance(e, TownProclaimed) or (isinstance(e, TownTaken) and not e.day)]
    yield from listed(Item(taking(view, event)) for event in news)
    if view.ending:
        yield Paragraph(f"{_victor(view, view.ending)} {_why(view, view.ending)}")
    yield Paragraph(_score(view))
