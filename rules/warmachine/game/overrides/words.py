"""The referee's changes in words, and the notice that carries them between two reports."""

from collections.abc import Iterator, Sequence

from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.report import Item, Report, bulletin
from rules.warmachine.account import number
from rules.warmachine.game import names
from rules.warmachine.game.events.towns import SiegeEnded, SiegeLaid, TownTaken
from rules.warmachine.game.events.war import TermsAmended
from rules.warmachine.game.overrides import events as e
from rules.warmachine.game.report.days import return_of, tell
from rules.warmachine.game.state import Army, Town
from rules.warmachine.game.things import place
from rules.warmachine.game.view import View
from rules.warmachine.texts import _, plural


def notice(view: View, events: Sequence[Event]) -> Report | None:
    sights = [event for event in events if isinstance(event, e.SightChanged) and not view.truth]
    changes = [event for event in events if not isinstance(event, e.SightChanged)]
    sentences = [decree(view, event) or _sequel(view, event) for event in (*changes, *sights[:1])]
    return bulletin(_("The referee has changed the game"), (Item(text) for text in sentences if text))


def _sequel(view: View, event: Event) -> str:
    news = tell(view, event) if isinstance(event, TownTaken | SiegeLaid | SiegeEnded) else None
    return news.text if news else ""


def decree(view: View, event: Event) -> str:
    """Empty for an event that is not the referee's doing."""
    match event:
        case e.ArmyDecreed():
            return _of_army(view, event.before, event.after)
        case e.TownDecreed():
            return " ".join(_of_town(view, event.before, event.after))
        case e.StoresDecreed():
            return plural(
                "{place} now has stores for {n} week of siege.",
                "{place} now has stores for {n} weeks of siege.",
                event.stores,
                place=place(view, event.hex),
            )
        case e.SiegeDecreed():
            return plural(
                "The siege of {place} now counts {n} week.",
                "The siege of {place} now counts {n} weeks.",
                event.weeks,
                place=place(view, event.hex),
            )
        case e.TerrainDecreed():
            terrain = names.TERRAIN_NAMES[event.terrain]().lower()
            return _("The ground at {place} is now: {terrain}.", place=place(view, event.hex), terrain=terrain)
        case e.BridgeDecreed(banks=(one, other), stands=True):
            return _("A bridge now joins {one} and {other}.", one=place(view, one), other=place(view, other))
        case e.BridgeDecreed(banks=(one, other)):
            return _("The bridge between {one} and {other} is down.", one=place(view, one), other=place(view, other))
        case e.SightChanged():
            return _("The enemies in sight have changed.")
        case TermsAmended():
            return _("The war now ends after week {n}.", n=event.terms.turns)
    return ""


def _of_army(view: View, before: Army | None, after: Army | None) -> str:
    if after is None:
        return _("{army} was disbanded.", army=names.army_title(view, before)) if before else ""
    army, where = names.army_title(view, before or after), place(view, after.hex)
    if before is None:
        return _("{army} was raised at {place}, with {heads}.", army=army, place=where, heads=names.heads(after.heads))
    if after.back != before.back:
        if after.back:
            return _("{army} was routed.", army=army) + f" {return_of(view, after.back)}"
        return _("{army} has rallied at {place}.", army=army, place=where)
    if after.hex != before.hex:
        return _("{army} was moved from {start} to {place}.", army=army, start=place(view, before.hex), place=where)
    was, now = _particulars(before), _particulars(after)
    changes = [
        _("{what} {new} (was {old})", what=what, new=now[what], old=was[what]) for what in now if now[what] != was[what]
    ]
    return _("{army}: {changes}.", army=army, changes=all_of(changes)) if changes else ""


def _particulars(army: Army) -> dict[str, str]:
    rated = army.rated()
    figures = {
        _("heads"): army.heads,
        _("wounded"): sum(wounded.heads for wounded in army.wounded),
        _("days of food"): army.food,
        _("basic rating"): rated.bfr,
        _("bonus"): rated.deus,
        _("speed"): rated.speed,
        _("mounted heads"): rated.mounted,
        _("heads with missiles"): rated.missile,
        _("priests"): army.priests,
    }
    words = {_("state"): names.fatigue(army.fatigue), _("name"): army.name or army.id}
    return {what: number(figure) for what, figure in figures.items()} | words


def _of_town(view: View, before: Town | None, after: Town) -> Iterator[str]:
    where = f"{after.name} ({after.hex})"
    if before is None:
        yield _("{place} was founded.", place=where)
    elif before.name != after.name:
        yield _("{old} is now called {new}.", old=before.name, new=where)
    if after.owner and after.owner != (before and before.owner):
        yield _("{place} now belongs to {side}.", place=where, side=view.names[after.owner])
    elif before and before.owner and not after.owner:
        yield _("{place} now belongs to nobody.", place=where)
    if not before or before.points != after.points:
        yield _("{place} is now worth {points}.", place=where, points=names.points(after.points))
    if after.walls != bool(before and before.walls):
        yield _("{place} now has walls.", place=where) if after.walls else _("{place} has lost its walls.", place=where)
