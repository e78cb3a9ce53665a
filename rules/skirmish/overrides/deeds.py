"""What each override does. It is a generator over a copy of the state, so it may give up half way."""

from collections.abc import Callable, Generator, Iterator
from typing import cast

from msgspec.structs import replace

from rules.boards.table import CM, Area, Point, bearing, distance, region, survey, written
from rules.kernel.amounts import amended
from rules.kernel.events import EVERYONE, Event
from rules.kernel.languages import all_of
from rules.kernel.overrides import Caution, Deed, Refusal
from rules.kernel.seats import split_id
from rules.kernel.verbs import Order
from rules.skirmish import words
from rules.skirmish.events import FiguresLost, ForceFielded, UnitPlaced, UnitUnloaded
from rules.skirmish.events.units import about
from rules.skirmish.forces import MAX_UNITS, NUDGE, misfit, tidy
from rules.skirmish.formation import Room, routes_for
from rules.skirmish.layouts import MAX_AREAS, MAX_CORNERS, MAX_OBJECTIVES, BadLine, point_on, read_outline
from rules.skirmish.names import KIT_NAMES, UNIT_NAMES
from rules.skirmish.overrides import events as e
from rules.skirmish.overrides.verbs import GROUNDS
from rules.skirmish.scores import is_routed
from rules.skirmish.sight import look
from rules.skirmish.state import Side, State
from rules.skirmish.tables import UNITS
from rules.skirmish.texts import _, plural
from rules.skirmish.troops import Troop, Unit
from rules.skirmish.turn import seats_taken
from rules.skirmish.weather import Climate, Light

AT_OBJECTIVE = 2 * CM  # how near a point must be to name one


def called(side: Side, unit: Unit | Troop) -> str:
    """Red U3 Rifles"""
    return f"{side.name} {words.piece(unit.id, unit.type)}"


def move(state: State, order: Order) -> Deed:
    side, unit = _unit(state, order["unit"])
    if not order["transport"]:
        figures = yield from _find_room(state, side, unit, _point(state, order["point"]), unit.facing)
        yield e.UnitShifted(**about(side, unit), origin=unit.at, figures=figures)
        return
    owner, transport = _unit(state, order["transport"])
    names = {"unit": called(side, unit), "transport": called(owner, transport)}
    if owner is not side or unit.kind.gear != "foot" or not transport.kind.seats:
        raise Refusal(_("{transport} cannot carry {unit}.", **names))
    if seats_taken([*(each for each in side.passengers(transport) if each != unit), unit]) > transport.kind.seats:
        raise Refusal(_("{transport} has no seat left for {unit}.", **names))
    figures = transport.figures * unit.strength
    yield e.UnitShifted(**about(side, unit), origin=unit.at, figures=figures, boards=transport.id)


def create(state: State, order: Order) -> Deed:
    side, kind, options = state.sides[order["side"]], UNITS[order["type"]], tidy(order.all("options"))
    if option := misfit(kind.name, options):
        names = {"type": UNIT_NAMES[kind.name](), "option": KIT_NAMES[option]()}
        raise Refusal(_("{type} cannot have this option here: {option}.", **names))
    everyone: list[Unit | Troop] = [*side.units.values(), *side.reserve.values(), *side.fallen.values()]
    if kind.name == "LEADER" and any(each.type == "LEADER" for each in everyone):
        raise Refusal(_("A side has only one leader."), _("REVIVE brings back one who was killed."))
    if len(side.units) >= MAX_UNITS:
        raise Refusal(_("A side has at most {most} units.", most=MAX_UNITS))
    troop = Troop(id=side.next_id, type=kind.name, options=options, strength=kind.figures)
    unit = yield from _stood(state, side, troop, order["point"])
    yield UnitPlaced(audience=(side.id,), side=side.id, unit=unit, origin="referee")
    yield ForceFielded(audience=(side.id,), side=side.id, points=side.fielded + unit.points)


def kill(state: State, order: Order) -> Deed:
    side, unit = _unit(state, order["unit"])
    if (count := order.number("figures") or unit.strength) > unit.strength:
        cause = plural(
            "{unit} has only {n} figure.", "{unit} has only {n} figures.", unit.strength, unit=called(side, unit)
        )
        raise Refusal(cause)
    dead = unit.figures[-count:]
    yield FiguresLost(**about(side, unit), dead=dead, left=unit.strength - count, cause="referee")
    for rider in side.passengers(unit):
        figures = yield from _find_room(state, side, rider, unit.at, unit.facing, is_exact=False)
        yield UnitUnloaded(**about(side, rider), transport=unit.id, figures=figures, is_escape=True)
    yield from look(state, dead=dead)


def revive(state: State, order: Order) -> Deed:
    owner, id = split_id(order["unit"])
    side, count = state.sides[owner], int(order["figures"])
    unit = side.units.get(id)
    dead = side.fallen.get(unit.company if unit else id)
    if dead is None or dead.strength < count:
        lost = dead.strength if dead else 0
        raise Refusal(_("Figures that this unit has lost in this battle: {n}.", n=lost))
    if unit is None:
        if not order["point"]:
            raise Refusal(_("None of {unit} is on the table.", unit=called(side, dead)), _("Give a point for it."))
        after = yield from _stood(state, side, replace(dead, strength=count), order["point"])
    elif order["point"]:
        raise Refusal(_("They rejoin {unit} where it is.", unit=called(side, unit)), _("Leave the point out."))
    else:
        after = replace(unit, figures=unit.figures[:1] * (unit.strength + count))
        if not unit.aboard:
            figures = yield from _find_room(state, side, after, unit.at, unit.facing, is_exact=False)
            after = replace(after, figures=figures)
    yield e.FiguresRevived(**about(side, after), count=count, after=after)


def remove(state: State, order: Order) -> Deed:
    side, unit = _unit(state, order["unit"])
    if riders := side.passengers(unit):
        yield Caution(_("Its passengers go with it: {units}.", units=all_of(words.piece(u.id, u.type) for u in riders)))
    for each in *riders, unit:
        yield e.UnitRemoved(**about(side, each), at=each.at)
        yield ForceFielded(audience=(side.id,), side=side.id, points=side.fielded - each.points)
    yield from look(state, gone={side.id + unit.id: "referee"})


def points(state: State, order: Order) -> Deed:
    side = state.sides[order["side"]]
    if state.stage == "turn" and state.battle >= state.rules.most_battles:
        raise Refusal(_("Nothing more will be bought in this game."), _("CREATE gives a side a unit."))
    if (after := amended(order, side.funds)) < 0:
        raise Refusal(_("That takes {count}, out of only {held}.", count=order["count"], held=side.funds))
    yield e.FundsAmended(audience=(side.id,), side=side.id, before=side.funds, after=after)


def weather(state: State, order: Order) -> Deed:
    climate = cast(Climate, order["weather"].lower())
    yield e.SkyAmended(
        audience=EVERYONE, weather=climate, light=state.rules.light, sky=replace(state.sky, weather=climate)
    )


def light(state: State, order: Order) -> Deed:
    hour = cast(Light, order["light"].lower())
    sky = replace(state.sky, is_night=hour == "night")
    yield e.SkyAmended(audience=EVERYONE, weather=state.rules.weather, light=hour, sky=sky)


def objective(state: State, order: Order) -> Deed:
    if (point := _point(state, order["point"])) in state.table.objectives:
        raise Refusal(_("There is already an objective at {point}.", point=written(point)))
    if len(state.table.objectives) >= MAX_OBJECTIVES:
        raise Refusal(_("A table has at most {most} objectives.", most=MAX_OBJECTIVES))
    yield e.ObjectiveAmended(audience=EVERYONE, at=point, is_added=True)


def area(state: State, order: Order) -> Deed:
    try:
        outline = read_outline(state.table, order.all("corners"))
    except BadLine as fault:
        raise Refusal(str(fault)) from None
    ground, height = order["ground"], order.number("height")
    flags = next(flags for word, flags in GROUNDS.items() if word.en == ground)
    height = int(ground == "HILL") if height is None else height
    laid = Area(name=ground.lower(), outline=outline, height=height, **dict.fromkeys(flags, True))
    areas = [*state.table.areas, laid]
    if len(areas) > MAX_AREAS or sum(len(each.outline) for each in areas) > MAX_CORNERS:
        cause = _(
            "A table has at most {areas} areas, with {corners} corners in all.", areas=MAX_AREAS, corners=MAX_CORNERS
        )
        raise Refusal(cause)
    yield e.AreaAmended(audience=EVERYONE, area=laid, is_added=True)


def erase(state: State, order: Order) -> Deed:
    point = _point(state, order["point"])
    if near := [at for at in state.table.objectives if distance(at, point) <= AT_OBJECTIVE]:
        yield e.ObjectiveAmended(audience=EVERYONE, at=min(near, key=lambda at: distance(at, point)), is_added=False)
    elif areas := survey(state.table).areas_at(point):
        smallest = min(areas, key=lambda each: region(each.outline).shape.area)
        yield e.AreaAmended(audience=EVERYONE, area=smallest, is_added=False)
    else:
        raise Refusal(_("There is no objective or area at {point}.", point=written(point)))


def rounds(state: State, order: Order) -> Deed:
    if (last := int(order["rounds"])) < state.round:
        raise Refusal(_("This is already round {round}.", round=state.round))
    yield e.RoundsAmended(audience=EVERYONE, rounds=last)


def battles(state: State, order: Order) -> Deed:
    if state.rules.mode != "campaign":
        raise Refusal(_("This game is a single battle."))
    if (count := int(order["battles"])) < state.battle:
        raise Refusal(_("This is already battle {battle}.", battle=state.battle))
    yield e.BattlesAmended(audience=EVERYONE, battles=count)


def aftermath(before: State, after: State) -> Iterator[Event | Caution]:
    yield from look(after)
    for id, side in after.sides.items():
        if after.stage == "turn" and is_routed(side) and not is_routed(before.sides[id]):
            yield Caution(_("As things stand, {side} will be routed at the end of this round.", side=side.name))


def _unit(state: State, full_id: str) -> tuple[Side, Unit]:
    owner, id = split_id(full_id)
    side = state.sides[owner]
    if id not in side.units:
        raise Refusal(_("None of {unit} is on the table.", unit=called(side, side.fallen[id])))
    return side, side.units[id]


def _point(state: State, text: str) -> Point:
    try:
        return point_on(state.table, text)
    except BadLine as fault:
        raise Refusal(str(fault)) from None


def _stood(state: State, side: Side, troop: Troop, text: str) -> Generator[Caution, None, Unit]:
    point = _point(state, text)
    facing = bearing(point, state.table.centre)
    figures = yield from _find_room(state, side, troop, point, facing)
    return Unit(id=troop.id, type=troop.type, options=troop.options, figures=figures, facing=facing)


def _find_room(
    state: State, side: Side, unit: Unit | Troop, point: Point, facing: int, *, is_exact: bool = True
) -> Generator[Caution, None, tuple[Point, ...]]:
    """`is_exact` if the referee chose the point, and so must hear of any other."""
    names = {"unit": called(side, unit), "point": written(point)}
    if not routes_for(state.table, unit.kind).allows(point):
        raise Refusal(_("{unit} cannot enter the area at {point}.", **names))
    friends = (friend for friend in side.afoot() if friend.id != unit.id)
    room = Room(state.table, unit.kind, friends, state.enemy(side.id).afoot())
    if not (figures := room.gather(point, NUDGE, facing, unit.strength)):
        raise Refusal(_("There is no room for {unit} at {point}.", **names))
    if is_exact and distance(figures[0], point) > CM:
        yield Caution(_("{point} is taken, so {unit} will stand at {instead}.", instead=written(figures[0]), **names))
    return figures


DEEDS: dict[str, Callable[[State, Order], Deed]] = {
    deed.__name__.upper(): deed
    for deed in (move, create, kill, revive, remove, points, weather, light, objective, area, erase, rounds, battles)
}
