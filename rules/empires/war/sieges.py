"""Walls, blockade, famine and surrender."""

from collections.abc import Generator, Iterator, Sequence

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.armies import refuge, regroup
from rules.empires.events.armies import ForceMoved, ForceRemoved, RouteSet
from rules.empires.events.base import about
from rules.empires.events.lands import GarrisonMustered
from rules.empires.lands import Settlement
from rules.empires.pieces import Force
from rules.empires.policies import agrees
from rules.empires.sight import glimpse, reveal
from rules.empires.state import State
from rules.empires.tables import FOOD_SHORTAGE
from rules.empires.war.events import Ending, FamineStruck, SiegeEnded, SiegeLaid, SiegeWore, WallsManned
from rules.empires.war.parties import has_levy, inside, is_foe, outside, points_of
from rules.empires.war.prisoners import conquer, seize_engines, seize_provisions, take_spoils
from rules.empires.war.ratings import leader
from rules.empires.war.retreat import fall_back, way_out
from rules.empires.war.state import Party
from rules.empires.war.tables import FAMINE
from rules.kernel.dice import D3, D6, Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

SHELTER: dict[Settlement | None, int] = {"fortress": 2, "city": 3, "capital": 4}


def besiegers(state: State, hex: Hex) -> list[Force]:
    return [force for force in outside(state, hex) if force.realm == state.sieges[hex].besieger]


def garrison_points(state: State, hex: Hex) -> int:
    return (state.lands[hex].garrison or 0) if has_levy(state, hex) else points_of(inside(state, hex))


def man_the_walls(state: State, hex: Hex, enemy: Party) -> Generator[Event, None, bool]:
    """Defenders who will not STAND go inside, the largest first, as far as there is room. Says whether any did."""
    land = state.lands[hex]
    friends = [
        force
        for force in state.enemies_at(hex, enemy.owner)
        if state.treaties.stance(force.realm, land.owner) == "alliance"
    ]
    room = (0 if land.razed else SHELTER.get(land.settlement, 0)) - len(inside(state, hex))
    timid = [
        force
        for force in sorted(friends, key=lambda force: -force.points)
        if not force.inside and not agrees(state.realms[force.realm], force, "STAND", points_of(friends), enemy.points)
    ][: max(0, room)]
    for force in timid:
        yield WallsManned(**about(force), inside=True)
    return bool(timid)


def invest(state: State, hex: Hex, realm: SeatId, dice: Dice, storming: Sequence[Force]) -> Iterator[Event]:
    """Each of the realm's forces lays siege or turns back. One that is `storming` has made up its mind."""
    forces, garrison = [force for force in outside(state, hex) if force.realm == realm], garrison_points(state, hex)
    total = points_of(forces)
    for force in forces:
        if force not in storming and not agrees(state.realms[realm], force, "BESIEGE", total, garrison):
            yield from fall_back(state, force, dice.about(realm, force.id), goes_back=True, cause="walls")
    if not (staying := [force for force in outside(state, hex) if force.realm == realm]):
        return
    for force in staying:
        if force.route:  # or it would march off next month, and lift the siege unasked
            yield RouteSet(**about(force))
    defenders = tuple(dict.fromkeys(force.realm for force in inside(state, hex)))
    yield SiegeLaid(audience=_concerned(state, hex, realm), hex=hex, besieger=realm)
    if has_levy(state, hex):
        food = dice.about(hex).roll(D3, "empires.battle.independents")
        yield SiegeWore(hex=hex, siege=replace(state.sieges[hex], food=food))
    # Camped in sight of each other, both sides can count.
    yield from reveal(state, realm, inside(state, hex), "siege", roster=False)
    for defender in defenders:
        yield from reveal(state, defender, staying, "siege", roster=False)


def lift(state: State, hex: Hex) -> Iterator[Event]:
    yield _ended(state, hex, "lifted")


def review(state: State, hex: Hex) -> Iterator[Event]:
    """A siege needs its besiegers, a garrison, and a war between them."""
    if not (siege := state.sieges.get(hex)):
        return
    stance = state.treaties.stance
    camp = [
        force.realm
        for force in outside(state, hex)
        if stance(force.realm, siege.besieger) == "alliance" and is_foe(state, force.realm, hex)
    ]
    if not camp:
        yield from lift(state, hex)
        return
    besieger = siege.besieger if siege.besieger in camp else camp[0]
    if besieger != siege.besieger:  # an ally carries it on
        yield SiegeLaid(audience=_concerned(state, hex, besieger), hex=hex, besieger=besieger)
        yield SiegeWore(hex=hex, siege=replace(siege, besieger=besieger))
    for force in inside(state, hex):
        if stance(force.realm, besieger) != "war":
            yield WallsManned(**about(force), inside=False)
    if not (has_levy(state, hex) or inside(state, hex)):
        yield _ended(state, hex, "emptied")


def review_all(state: State) -> Iterator[Event]:
    for hex in list(state.sieges):
        yield from review(state, hex)


def blockade(state: State, hex: Hex, is_hungry: bool, dice: Dice) -> Iterator[Event]:
    """Another month goes by. A realm's garrison has eaten with its other forces; an independent one eats here."""
    siege = state.sieges[hex]
    if has_levy(state, hex):
        is_hungry, own = not siege.food, dice.about(hex)
        if is_hungry and (per_pip := own.consult(FOOD_SHORTAGE)):
            left = garrison_points(state, hex) - per_pip * own.roll(D6, FOOD_SHORTAGE.rule)
            yield GarrisonMustered(hex=hex, points=max(0, left))
    yield SiegeWore(
        hex=hex, siege=replace(siege, months=siege.months + 1, is_hungry=is_hungry, food=max(0, siege.food - 1))
    )


def hold_out(state: State, hex: Hex, dice: Dice) -> Iterator[Event]:
    """The month's end in a siege: the garrison may offer to go, and otherwise hunger does its work."""
    garrison = inside(state, hex)
    if has_levy(state, hex) and not garrison_points(state, hex):
        yield from _hand_over(state, hex, "emptied", dice)
    elif garrison and _says(state, garrison, "YIELD", points_of(besiegers(state, hex))) and _gives_terms(state, hex):
        yield from _march_out(state, hex, dice, escorted=True)
    elif state.sieges[hex].is_hungry:
        yield from famine(state, hex, dice)


def famine(state: State, hex: Hex, dice: Dice, modifier: int = 0) -> Iterator[Event]:
    yield from review(state, hex)
    if hex not in state.sieges:
        return
    siege, own = state.sieges[hex], dice.about(hex)
    result = own.consult(FAMINE, modifier - siege.hardship)
    within = tuple(realm for realm in _concerned(state, hex, siege.besieger) if realm != siege.besieger)
    yield FamineStruck(audience=within, rolls=own.shown(), hex=hex, result=result)
    yield SiegeWore(hex=hex, siege=replace(siege, is_hungry=False, hardship=siege.hardship + (result == "hardship")))
    if result == "treason":
        yield from _disarm(state, hex)
        yield from _hand_over(state, hex, "betrayed", dice, doomed=inside(state, hex))
    elif result == "surrender" and _gives_terms(state, hex):
        yield from _march_out(state, hex, dice, escorted=False)
    elif result == "surrender":
        yield FamineStruck(audience=(siege.besieger,), hex=hex, result="refused")


def storm(state: State, hex: Hex, dice: Dice) -> Iterator[Event]:
    garrison, taker = inside(state, hex), _taker(state, hex)
    yield from seize_provisions(state, garrison, taker)
    for force in garrison:
        yield from take_spoils(state, taker, force.realm, list(force.units.values()))
    yield from _hand_over(state, hex, "stormed", dice, doomed=garrison)


def _march_out(state: State, hex: Hex, dice: Dice, escorted: bool) -> Iterator[Event]:
    """Without its provisions and engines. A starved garrison finds its own way if it has land next door."""
    garrison = inside(state, hex)
    yield from _disarm(state, hex)
    yield from _hand_over(state, hex, "yielded", dice)
    for force in filter(state.stands, garrison):
        if not escorted and way_out(state, force, force.realm):
            yield from fall_back(state, force, dice.about(force.realm, force.id), goes_back=False, cause="surrender")
        elif home := refuge(state, force.realm, hex):
            yield ForceMoved(**about(force), to=home, cause="surrender")
        else:
            yield ForceRemoved(**about(force), hex=hex, cause="cornered")
        if state.stands(force):
            yield from regroup(state, force)


def _disarm(state: State, hex: Hex) -> Iterator[Event]:
    yield from seize_provisions(state, inside(state, hex), _taker(state, hex))
    yield from seize_engines(state, inside(state, hex), _taker(state, hex))


def _taker(state: State, hex: Hex) -> Force:
    return leader(besiegers(state, hex), state.sieges[hex].besieger)


def _hand_over(state: State, hex: Hex, how: Ending, dice: Dice, doomed: Sequence[Force] = ()) -> Iterator[Event]:
    besieger = state.sieges[hex].besieger
    ended = _ended(state, hex, how)
    yield ended
    for force in doomed:
        yield ForceRemoved(**about(force), hex=hex, cause=how)
    yield from conquer(state, hex, besieger, dice)
    for realm in ended.audience:
        yield glimpse(state, realm, [hex])


def _gives_terms(state: State, hex: Hex) -> bool:
    return _says(state, besiegers(state, hex), "TERMS", garrison_points(state, hex))


def _says(state: State, forces: Sequence[Force], key: str, enemy_points: int) -> bool:
    lead = leader(forces, state.lands[forces[0].hex].owner)
    return agrees(state.realms[lead.realm], lead, key, points_of(forces), enemy_points)


def _ended(state: State, hex: Hex, how: Ending) -> SiegeEnded:
    return SiegeEnded(audience=_concerned(state, hex, state.sieges[hex].besieger), hex=hex, how=how)


def _concerned(state: State, hex: Hex, besieger: SeatId) -> tuple[SeatId, ...]:
    realms = (besieger, state.lands[hex].owner, *(force.realm for force in inside(state, hex)))
    return tuple(realm for realm in dict.fromkeys(realms) if realm in state.realms)
