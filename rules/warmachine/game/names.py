"""What the map and the report call things."""

from collections.abc import Iterator

from rules.kernel.languages import all_of
from rules.kernel.parser import Parser
from rules.kernel.seats import SeatId
from rules.warmachine.account import CLASS_NAMES, TACTIC_NAMES, number
from rules.warmachine.game.food import priests_suffice
from rules.warmachine.game.marching import pace
from rules.warmachine.game.state import Army, ArmyId, Town
from rules.warmachine.game.tables import COSTS, DAYS, LIGHT_LOAD, PARTS, ROAD_COST
from rules.warmachine.game.verbs import VERBS
from rules.warmachine.game.view import View
from rules.warmachine.modifiers import FATIGUE
from rules.warmachine.texts import _, lazy, plural

TERRAIN_NAMES = {
    "clear": lazy("Clear"),
    "woods": lazy("Woods"),
    "hills": lazy("Hills"),
    "sand": lazy("Sand"),
    "marsh": lazy("Marsh"),
    "mountain": lazy("Mountain"),
    "water": lazy("Water"),
}
_FATIGUES = {"N": lazy("fresh"), "M": lazy("tired"), "S": lazy("very tired"), "E": lazy("exhausted")}
_FORAGING = {"light": lazy("forages lightly"), "heavy": lazy("forages heavily")}
_PARSER = Parser(VERBS)


def written(line: str) -> str:
    """A canonical order, in the language being spoken."""
    return _PARSER.spell(line)


def week(view: View) -> str:
    return _("The war is over") if view.ending else _("Week {n} of {total}", n=view.turn, total=view.terms.turns)


def army_id(view: View, seat: SeatId, id: ArmyId) -> str:
    """Both sides have an A1, so the referee is told whose it is."""
    return id if seat == view.viewer else f"{view.names[seat]} {id}"


def army_title(view: View, army: Army) -> str:
    return f"{army_id(view, army.seat, army.id)} {army.name}".strip()


def known_armies(view: View) -> list[Army]:
    """Those on the map that the viewer knows one by one."""
    return list(view.truth.armies() if view.truth else view.armies.values())


def heads(count: int) -> str:
    return plural("{count} head", "{count} heads", count, count=number(count))


def points(count: int) -> str:
    return plural("{n} point", "{n} points", count)


def fatigue(level: str) -> str:
    return f"{_FATIGUES[level]()} ({FATIGUE[level]})" if FATIGUE[level] else _FATIGUES[level]()


def summary(view: View, army: Army) -> str:
    """Short enough for one line of a phone."""
    food = _("besieged") if view.is_besieged(army) else plural("{n} day of food", "{n} days of food", army.food)
    tired = [fatigue(army.fatigue)] if army.fatigue != "N" else []
    return " · ".join([_("Rating {n}", n=army.rated().br), TACTIC_NAMES[army.policies.tactic](), food, *tired])


def condition(view: View, army: Army) -> Iterator[str]:
    """A sentence each: how it fights, how it eats and marches, and what it has been told."""
    rated, policies = army.rated(), army.policies
    yield _(
        "Battle rating {rating} ({troop_class}), {fatigue}.",
        rating=rated.br,
        troop_class=CLASS_NAMES[rated.troop_class](),
        fatigue=fatigue(army.fatigue),
    )
    food = plural("Food for {n} day.", "Food for {n} days.", army.food) if army.food else _("No food left.")
    road, clear = (number(round(DAYS * pace(army) / PARTS / cost, 1)) for cost in (ROAD_COST, COSTS["clear"]))
    if view.is_besieged(army):
        yield _("Besieged: it cannot march, and only its town's stores and its priests can feed it.")
    elif army.food > LIGHT_LOAD:
        yield f"{food} " + _("Hexes a week while laden: {road} by road, {clear} off it.", road=road, clear=clear)
    else:
        yield f"{food} " + _("Hexes a week: {road} by road, {clear} off it.", road=road, clear=clear)
    habits = [
        *([_FORAGING[policies.forage]()] if policies.forage != "off" else ()),
        *([] if policies.inside else [_("fights outside the walls")]),
        *([_("shows mercy")] if policies.mercy else ()),
        *([_("fights a second round")] if policies.renew else ()),
    ]
    tactic = _("Tactic: {tactic}.", tactic=TACTIC_NAMES[policies.tactic]())
    yield tactic + " " + _("It {habits}.", habits=all_of(habits)) if habits else tactic
    for back in sorted({wounded.back for wounded in army.wounded if wounded.back < view.terms.turns}):
        count = sum(wounded.heads for wounded in army.wounded if wounded.back == back)
        yield _("Wounded, back after week {week}: {heads}.", heads=number(count), week=back)
    if count := sum(wounded.heads for wounded in army.wounded if wounded.back >= view.terms.turns):
        yield _("Wounded for the rest of the war: {heads}.", heads=number(count))
    if army.famine:
        yield _("Famine has cost it {n} of morale.", n=army.famine)


def town_state(view: View, town: Town) -> Iterator[str]:
    if town.siege is not None:
        yield plural("Besieged for {n} week.", "Besieged for {n} weeks.", town.siege) if town.siege else _("Besieged.")
    if town.walls and (town.owner == view.viewer or view.truth):
        yield plural("Stores for {n} week of siege.", "Stores for {n} weeks of siege.", town.stores)
        garrison = [army for army in known_armies(view) if army.hex == town.hex and town.shelters(army)]
        if garrison and priests_suffice(garrison):
            yield _("Its priests can feed the garrison.")
        elif town.siege is not None and not town.stores:
            yield _("The garrison starves this week unless the siege is broken.")
