"""The battle phase: field battles and their breakthroughs, then assaults, bombing and sieges."""

from collections.abc import Generator, Iterator, Sequence

from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.operations.accounts import Action
from rules.operations.air import bomb, covering, striking
from rules.operations.battle import Battle
from rules.operations.cards import battle_cards, hold_battle_cards
from rules.operations.control import capitulate, is_alive, occupy, take_shelter
from rules.operations.events import FortressWorn, to
from rules.operations.movement import advance
from rules.operations.retreat import can_leave, give_ground, go_back, ways_out
from rules.operations.routes import land_neighbours
from rules.operations.siege import sally, storming_parties, summon
from rules.operations.state import Lasting, Unit
from rules.operations.tables import GARRISON
from rules.operations.turn import Entry, Group, Turn
from rules.operations.world import RegionId

Plans = dict[str, Order]  # each unit's EXPLOIT


def fight_on_land(turn: Turn) -> Iterator[Event]:
    hold_battle_cards(turn)
    yield from sally(turn)
    plans = exploit_plans(turn)
    while turn.attacks and not turn.state.outcome:
        region = next(iter(turn.attacks))
        if battle := (yield from _attack(turn, region)):
            yield from _exploit(turn, region, _breakers(turn, battle, plans), plans, 0)
    parties = storming_parties(turn)
    while not turn.state.outcome and (party := next(parties, None)):
        yield from _assault(turn, party)
    if not turn.state.outcome:
        yield from bomb(turn)
        yield from summon(turn)


def can_break_through(turn: Turn, unit: Unit) -> bool:
    """By its trait, or by that of a leader or an aircraft that is with it. Any leader may go along."""
    kind = turn.state.kind(unit)
    beside = map(turn.state.kind, [*turn.state.units_in(turn.seat, unit.region), *striking(turn, unit.region)])
    is_led = any("breakthrough" in other.traits and not other.holds_ground for other in beside)
    return is_led or "breakthrough" in kind.traits or kind.kind == "leader"


def exploit_plans(turn: Turn) -> Plans:
    attackers = {id for entries in turn.attacks.values() for id in entries}
    plans: Plans = {}
    able = {id for id in attackers if can_break_through(turn, turn.side.units[id])}
    for order, unit in turn.assigned(["EXPLOIT"], lambda order, unit: unit.id in able):
        if unit.id not in attackers:
            turn.note(order, "not_attacking", unit)
        elif unit.unsupplied or unit.id not in able:
            turn.note(order, "unfit", unit)
        else:
            turn.note(order, "no_breakthrough", unit)
            plans[unit.id] = order
    return plans


def _engage(
    turn: Turn, region: RegionId, action: Action, troops: Sequence[Unit], entries: dict[str, Entry]
) -> Generator[Event, None, tuple[Battle, dict[SeatId, str]]]:
    """The cards are played, and the aircraft and ships come up."""
    state, effects, cards = turn.state, list[Lasting](), dict[SeatId, str]()
    yield from battle_cards(turn, region, effects, cards)
    seas = dict.fromkeys(entry.origin for entry in entries.values() if entry.port)
    ships = [ship for sea in seas for ship in state.units_in(turn.seat, sea, "sea") if state.kind(ship).is_warship]
    units = [unit for unit in troops if unit.type == GARRISON or is_alive(state, unit)]
    units += [*striking(turn, region), *ships, *covering(turn, region)]
    units.sort(key=lambda unit: unit.side != turn.seat)
    turn.fought.add(region)
    turn.busy |= {unit.id for unit in units if unit.side == turn.seat}
    return Battle(turn, region, action, units, entries, effects), cards


def _told(battle: Battle, cards: dict[SeatId, str], *, is_breakthrough: bool = False) -> Iterator[Event]:
    return battle.close(
        loser=battle.loser,
        exit=battle.exit,
        origins=battle.origins,
        morale=battle.spirit,
        cards=cards,
        is_breakthrough=is_breakthrough,
    )


def _attack(turn: Turn, region: RegionId, *, is_breakthrough: bool = False) -> Generator[Event, None, Battle | None]:
    state, entries = turn.state, turn.attacks.pop(region)
    if region in state.held_by(turn.seat):
        yield from take_shelter(state, turn.enemy, region)
    battle = None
    if region in state.held_by(turn.seat) and region in state.held_by(turn.enemy):
        troops = state.units_in(turn.seat, region) + state.units_in(turn.enemy, region)
        battle, cards = yield from _engage(turn, region, "field", troops, entries)
        if state.outcome:
            return None  # by a card
        ways = ways_out(state, turn.enemy, region, [entry.origin for entry in entries.values()])
        battle.play(lambda units: can_leave(state, units, ways))
        yield from _told(battle, cards, is_breakthrough=is_breakthrough)
        if region in state.held_by(turn.seat) and battle.loser == turn.seat:
            yield from go_back(turn, region, entries)
        elif region in state.held_by(turn.enemy) and battle.loser == turn.enemy:
            yield from give_ground(state, turn.enemy, region, ways)
    # What is left of the losers has no combat unit to save it.
    if holder := next((seat for seat in state.sides if region in state.held_by(seat)), ""):
        yield from occupy(state, holder, region)
    else:
        yield from go_back(turn, region, entries)
    return battle


def _breakers(turn: Turn, battle: Battle, plans: Plans) -> list[Unit]:
    """Those of the winners that may go on, and have been told where."""
    if battle.loser != turn.enemy or battle.exit not in ("routed", "destroyed"):
        return []
    is_led = battle.of(turn.seat, lambda one: one.has("breakthrough") and not one.kind.holds_ground)
    going = []
    for one in battle.fighters:
        if one.side == turn.seat and one.unit.id in plans and one.is_present:
            is_able = is_led or one.has("breakthrough") or one.kind.kind == "leader"
            if is_able and one.is_fighting:
                going.append(one)
            elif one.unit.id not in turn.exploited:
                turn.note(plans[one.unit.id], "unfit", one.unit)
    return [one.unit for one in going]


def _exploit(turn: Turn, region: RegionId, units: Sequence[Unit], plans: Plans, step: int) -> Iterator[Event]:
    """A leader goes with the troops, never alone. Only an expert takes them beyond the first step."""
    state, groups = turn.state, dict[RegionId, Group]()
    for unit in units:
        if goal := next(iter(plans[unit.id].all("route")[step:]), ""):
            groups.setdefault(goal, Group()).add(plans[unit.id], unit)
    for goal, group in groups.items():
        if state.outcome or (step and not any("expert" in state.kind(unit).traits for unit in units)):
            return
        if goal not in land_neighbours(state, region):
            turn.note_group(group, "not_adjacent", region=region, goal=goal)
            continue
        if not any(state.kind(unit).holds_ground for unit in group.units):
            turn.note_group(group, "unfit", [] if step else None)
            continue
        yield from advance(turn, group, (region, goal), "exploit")
        onward = [unit for unit in group.units if unit.region == goal]
        for unit in onward:
            turn.exploited.add(unit.id)
            turn.note_group(group, "exploited", [unit], route=" ".join(turn.routes[unit.id][-step - 2 :]))
        if onward and goal in turn.attacks and (battle := (yield from _attack(turn, goal, is_breakthrough=True))):
            fresh = _breakers(turn, battle, plans)
            yield from _exploit(turn, goal, [unit for unit in fresh if unit not in onward], plans, 0)
            onward = [unit for unit in onward if unit in fresh]
        if step < turn.defaults.expert_steps:
            yield from _exploit(turn, goal, [unit for unit in onward if unit.region == goal], plans, step + 1)


def _assault(turn: Turn, party: list[Unit]) -> Iterator[Event]:
    state, region = turn.state, party[0].region
    fortress = state.fortresses[region]
    turn.assaulted.add(region)
    # Leaders and other helpers at the gates need no order of their own.
    helpers = [unit for unit in state.units_in(turn.seat, region) if not state.kind(unit).holds_ground]
    garrison = Unit(id="", side=turn.enemy, type=GARRISON, hp=fortress.garrison, region=region, is_inside=True)
    troops = [*party, *(unit for unit in helpers if unit not in party), *state.sheltered(region)]
    battle, cards = yield from _engage(turn, region, "assault", troops + [garrison] * bool(garrison.hp), {})
    if state.outcome:
        return
    battle.play(lambda units: False)
    yield from _told(battle, cards)
    left = sum(one.hp for one in battle.fighters if one.unit is garrison)
    if battle.loser == turn.enemy:
        yield from capitulate(state, region, "stormed")
    elif left != fortress.garrison:
        yield FortressWorn(**to(turn.enemy), region=region, garrison=left, shortages=fortress.shortages)
