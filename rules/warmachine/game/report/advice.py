"""What a player may want to see to before the deadline, each with an order to copy where one would do."""

from collections.abc import Iterator, Sequence

from rules.boards.hexes import distance
from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.report import Item
from rules.warmachine import modifiers
from rules.warmachine.game import names
from rules.warmachine.game.events.battles import Arrayed
from rules.warmachine.game.forecast import forecast
from rules.warmachine.game.routes import move_line, open_routes, way_home
from rules.warmachine.game.state import Army, Town
from rules.warmachine.game.tables import DAYS
from rules.warmachine.game.things import place
from rules.warmachine.game.view import ROUGHLY, View
from rules.warmachine.texts import _, plural

THREATENING = 2  # hexes


def advice(view: View, events: Sequence[Event]) -> Iterator[Item]:
    if view.turn == view.terms.turns:
        yield Item(_("This is the last week: only the towns that you hold at its end count."), tone="warning")
    for town in view.towns.values():
        yield from _siege(view, town) if town.siege is not None else _threat(view, town)
    for army in view.armies.values():
        if not view.is_besieged(army):
            yield from _march(view, army)
            yield from _food(view, army)
            yield from _fatigue(army)
            yield from _outside(view, army)
    yield from _outnumbered(view)
    fought = {id for event in events if isinstance(event, Arrayed) for id in event.armies}
    if known := [id for id in view.armies if id in fought]:
        text = _("The enemy now knows how {armies} fought. Consider another tactic.", armies=all_of(known))
        yield Item(text, rule="warmachine.tactics.table")
    yield from _free_towns(view)


def _siege(view: View, town: Town) -> Iterator[Item]:
    here, weeks = [army for army in view.armies.values() if army.hex == town.hex], town.siege or 0
    works, walls = modifiers.WORKS_A_WEEK * weeks, max(0, modifiers.WALLS - modifiers.BREACH_A_WEEK * weeks)
    sums = _(
        "In an assault this week, the siege works give +{works} and the walls +{walls}. The garrison counts fourfold.",
        works=works,
        walls=walls,
    )
    where, ids = place(view, town.hex), " ".join(army.id for army in here)
    if town.owner == view.viewer:
        relief = _("An army that marches there will fight the besiegers.")
        text = " ".join([*names.town_state(view, town), sums, relief])
        yield Item(text, title=_("{place} is besieged", place=where), tone="warning", rule="warmachine.game.siege")
    elif here:
        is_last = view.turn == view.terms.turns
        yield Item(
            sums if is_last else sums + " " + _("Each week that you wait improves your odds."),
            title=_("Storm {place}, or wait?", place=where),
            suggestion=names.written(f"ASSAULT {here[0].id}").replace(here[0].id, ids),
            rule="warmachine.siege.assault",
        )


def _threat(view: View, town: Town) -> Iterator[Item]:
    near = [hex for hex in view.enemies if distance(hex, town.hex) <= THREATENING and not _is_garrison(view, hex)]
    if near and town.owner == view.viewer and all(army.hex != town.hex for army in view.armies.values()):
        text = _(
            "{place} has no army in it, and the enemy is at {hex}. The first to walk in takes it.",
            place=place(view, town.hex),
            hex=place(view, min(near, key=lambda hex: distance(hex, town.hex))),
        )
        yield Item(text, tone="warning")


def _outnumbered(view: View) -> Iterator[Item]:
    for hex in dict.fromkeys(army.hex for army in view.armies.values()):
        here, town = [army for army in view.armies.values() if army.hex == hex], view.towns.get(hex)
        near = [at for at in view.enemies if 0 < distance(at, hex) <= THREATENING and not _is_garrison(view, at)]
        if not near or (town and all(map(town.shelters, here))):
            continue
        foe = max(near, key=view.enemies.__getitem__)
        if bonus := modifiers.numbers_bonus(view.enemies[foe], sum(army.heads for army in here)):
            text = _(
                "The enemy has about {heads} at {place}. Against {armies}, numbers would give it +{bonus}.",
                heads=names.heads(view.enemies[foe]),
                place=place(view, foe),
                armies=all_of(army.id for army in here),
                bonus=bonus,
            )
            yield Item(text, tone="warning", rule="warmachine.modifiers.ratio")


def _is_garrison(view: View, hex: str) -> bool:
    return hex in view.towns and view.towns[hex].walls and view.enemies[hex] == ROUGHLY


def _march(view: View, army: Army) -> Iterator[Item]:
    if army.heading and view.country.route(army.hex, army.heading) is not None:
        text = _("{army} halts unless you order it on to {place}.", army=army.id, place=place(view, army.heading[-1]))
        yield Item(text, suggestion=names.written(move_line(view.country, army, army.heading)))


def _food(view: View, army: Army) -> Iterator[Item]:
    town, forage = view.towns.get(army.hex), army.policies.forage
    if town and town.owner == army.seat:
        if forage != "off":
            text = _("{army} is fed in town, and foraging will slow it when it leaves.", army=army.id)
            yield Item(text, suggestion=names.written(f"FORAGE {army.id} OFF"))
    elif army.food < DAYS and forecast(view, army, army.heading).hungry:
        text = plural("{army} has food for {n} day.", "{army} has food for {n} days.", army.food, army=army.id)
        text = (
            text if army.food else _("{army} has no food, and tires with each day that it goes without.", army=army.id)
        )
        home = way_home(view, army)
        if home and army.hex not in view.enemies and not (plan := forecast(view, army, home)).exhausted:
            fix = plural(
                "It can eat at {place} in {n} day.",
                "It can eat at {place} in {n} days.",
                plan.arrives or 0,
                place=place(view, home[-1]),
            )
            line = move_line(view.country, army, home)
        elif forage != "heavy":
            fix, line = _("It can live off the land, at a third of its speed."), f"FORAGE {army.id} HEAVY"
        else:
            fix, line = _("It is foraging as hard as it can."), ""
        yield Item(
            f"{text} {fix}", tone="warning", suggestion=line and names.written(line), rule="warmachine.game.food"
        )


def _fatigue(army: Army) -> Iterator[Item]:
    if army.fatigue in ("S", "E"):
        text = _(
            "{army} is {fatigue}. Each level wears off in 1 to 4 days with food.",
            army=army.id,
            fatigue=names.fatigue(army.fatigue),
        )
        stuck = _("Until then it cannot march.") if army.fatigue == "E" else ""
        yield Item(f"{text} {stuck}".strip(), tone="warning", rule="warmachine.results.fatigue")


def _outside(view: View, army: Army) -> Iterator[Item]:
    """A sally that wins leaves the order standing, which is easily forgotten."""
    town = view.towns.get(army.hex)
    if town and town.walls and town.owner == army.seat and not army.policies.inside:
        text = _(
            "{army} will fight outside the walls of {place}, with no help from them.",
            army=army.id,
            place=place(view, army.hex),
        )
        yield Item(text, suggestion=names.written(f"INSIDE {army.id} ON"), rule="warmachine.game.siege")


def _free_towns(view: View) -> Iterator[Item]:
    """For each, the idle army that would be there first."""
    sought = {hex for army in view.armies.values() for hex in army.heading}
    free = [town for town in view.towns.values() if not town.owner and town.hex not in sought]
    idle = [army for army in view.armies.values() if free and not army.heading and army.hex not in view.enemies]
    offers = []
    for army in idle:
        routes = open_routes(view, army.hex)
        for town in free:
            plan = forecast(view, army, routes.get(town.hex, ()))
            if plan.arrives and plan.arrives <= 2 * DAYS and not plan.hungry:
                offers.append((plan.arrives, army.number, town.hex, plan.route))
    taken: set[int | str] = set()
    for days, number, hex, route in sorted(offers):
        if taken.isdisjoint((number, hex)):
            taken |= {number, hex}
            army = view.armies[f"A{number}"]
            text = plural(
                "{place} belongs to nobody, and is worth {points}. {army} can be there in {n} day.",
                "{place} belongs to nobody, and is worth {points}. {army} can be there in {n} days.",
                days,
                place=place(view, hex),
                points=names.points(view.towns[hex].points),
                army=army.id,
            )
            yield Item(text, suggestion=names.written(move_line(view.country, army, route)))
