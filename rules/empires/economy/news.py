"""This part's events, as the dispatch tells them. What an order bought is told by its verdict."""

from collections.abc import Collection

from rules.empires.economy import events
from rules.empires.economy.budgets import has_budgets, is_budget, weight
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Unit
from rules.empires.report import names
from rules.empires.report.news import News, news
from rules.empires.texts import _, plural
from rules.empires.view import View
from rules.kernel.languages import all_of


def listed(view: View, units: Collection[Unit]) -> list[str]:
    def named(unit: Unit) -> str:
        if unit.is_character:
            return names.character(unit)
        return f"{unit.id} {unit.name or names.category(unit)} ({names.points(unit.points)})"

    budgets = [unit for unit in units if has_budgets(view.scenario) and is_budget(unit)]
    troops = [_("{points} of troops", points=names.points(weight(budgets)))] if budgets else []
    return [*troops, *(named(unit) for unit in units if unit not in budgets)]


@news.register
def _mustered(event: events.LevyMustered, view: View) -> News:
    text = _("Recruited: {units}.", units=all_of(listed(view, event.units)))
    return News(text, "", "good", 2, _("Your recruits await their posting"))


@news.register
def _reserved(event: events.UnitsReserved, view: View) -> News | None:
    units = all_of(listed(view, event.units))
    if event.cause == "booty":
        return News(_("Captured from the enemy, and now in your reserve: {units}.", units=units), "", "good", 2)
    if event.cause == "returned":
        text = plural(
            "{units} is fit to serve again.", "{units} are fit to serve again.", len(event.units), units=units
        )
        return News(text, "", "good", 3)
    return None


@news.register
def _posted(event: events.UnitsPosted, view: View) -> News | None:
    if event.cause == "split":
        return None
    text = _("It took in {units}.", units=all_of(listed(view, event.units)))
    return News(text, event.force, "good", 1, _("Your recruits have joined the army"))


@news.register
def _left(event: events.HiredLeft, view: View) -> News:
    text = _(
        "Their year's service over, your hired troops went home: {units}.", units=all_of(listed(view, event.units))
    )
    return News(text, weight=2, headline=_("Your hired troops have gone home"))


@news.register
def _risen(event: events.LevelsGained, view: View) -> News | None:
    if not event.characters:
        return None
    who = all_of(listed(view, event.characters))
    text = plural("{who} has gained a level.", "{who} have each gained a level.", len(event.characters), who=who)
    return News(text, "", "good", 3)


@news.register
def _credit(event: events.HeroCreditClosed, view: View) -> News | None:
    text = _("Your credit for characters has lapsed, with {points} unspent.", points=names.points(event.unspent))
    return News(text, tone="warning") if event.unspent else None


@news.register
def _provisioned(event: events.ReserveProvisioned, view: View) -> News | None:
    provisions = names.provisions(abs(event.change))
    if event.cause == "unbidden":
        return News(_("Having no orders, your stewards bought {provisions}, at a crown each.", provisions=provisions))
    if event.cause == "spoilt":
        return News(_("For want of room, you lost {provisions}.", provisions=provisions), tone="warning")
    return None


@news.register
def _shared(event: events.StockShared, view: View) -> News:
    text = _(
        "Your ally {realm} drew {provisions} from the stock at {place}.",
        realm=names.side(view, event.ally),
        provisions=names.provisions(event.count),
        place=names.place(view, event.hex),
    )
    return News(text, weight=1)


@news.register
def _built(event: events.SettlementBuilt, view: View) -> News:
    where, what = names.place(view, event.hex), names.a_settlement(event.settlement)
    return News(_("{place} is now {what}.", place=where, what=what), "", "good", 4)


@news.register
def _recovery(event: events.RecoveryRolled, view: View) -> News:
    facts = {"place": names.place(view, event.hex), "roll": event.roll}
    if not event.recovered:
        return News(_("{place} still lies in ruins (recovery roll: {roll}).", **facts), tone="quiet")
    if event.heir == view.viewer:
        text = _("{place} has risen from its ruins (recovery roll: {roll}), and joins your realm.", **facts)
        return News(text, "", "good", 4, _("{place} joins your realm", **facts))
    if event.heir == INDEPENDENT:
        return News(_("{place} has risen from its ruins (recovery roll: {roll}), and is independent.", **facts))
    if event.heir:
        realm = names.side(view, event.heir)
        return News(
            _("{place} has risen from its ruins (recovery roll: {roll}). {realm} takes it.", realm=realm, **facts)
        )
    return News(_("{place} has risen from its ruins (recovery roll: {roll}), and is there for the taking.", **facts))
