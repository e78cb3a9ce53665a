"""Rolling an attack, telling each side what it knows of it, and taking off the dead."""

from collections.abc import Generator, Iterator, Sequence

from msgspec.structs import replace

from rules.boards.table import CM, Point, octant
from rules.kernel.dice import D6, Dice, Die
from rules.kernel.events import Event
from rules.skirmish.events import Bout, FiguresLost, Fired, FiredOn, Fought, Shot, UnitUnloaded
from rules.skirmish.events.units import Loss, about
from rules.skirmish.fire import Aim, Gunnery, kills, under_blast
from rules.skirmish.formation import Room
from rules.skirmish.melee import Assault, blows
from rules.skirmish.sight import look
from rules.skirmish.state import Side, State
from rules.skirmish.tables import SIDEARMS, WRECK_NEED
from rules.skirmish.troops import Unit

Attack = Generator[Event, None, list[str]]  # it returns the labels attacked
ESCAPE = 10 * CM  # how far from a wreck its survivors may look for room


def behind_labels(state: State, side: Side) -> dict[str, Unit]:
    """The enemy units that a side's contacts stand for."""
    enemies = state.enemy(side.id).units
    return {label: enemies[id] for id, label in side.labels.items() if label in side.contacts}


def volley(state: State, side: Side, gunnery: Gunnery, wanted: Sequence[str], dice: Dice) -> Attack:
    unit, enemy, real = gunnery.unit, state.enemy(side.id), behind_labels(state, side)
    dice, dead = dice.about(side.id, unit.id), list[Point]()
    fire: dict[str, list[tuple[Aim, list[Shot]]]] = {}
    for origin in gunnery.shooters():
        if aim := gunnery.choose(origin, wanted, dead):
            target = real[aim.target.label]
            under = under_blast(aim.weapon, aim.at, target.kind, (at for at in target.figures if at not in dead))
            shots = [_shot(gunnery, aim, at, dice) for at in under]
            dead += [at for at, shot in zip(under, shots, strict=True) if shot.kills]
            fire.setdefault(aim.target.label, []).append((aim, shots))
    if not fire:
        return []

    for aimed in fire.values():
        yield _fired(side, unit, aimed)
    # By firing it may give itself away, even to those who die of it.
    yield from look(state)
    for label, aimed in fire.items():
        yield _fired_on(enemy, real[label], unit, aimed)
    for label in fire:
        yield from lose(state, enemy, real[label], [at for at in real[label].figures if at in dead], "fire", dice)
    yield from look(state, dead=dead)
    return list(fire)


def _shot(gunnery: Gunnery, aim: Aim, at: Point, dice: Dice) -> Shot:
    need, modifiers, in_cover = gunnery.odds(aim.origin, aim.weapon, aim.target.kind, aim.at, at)
    faces = dice.throw(Die(6, need.dice), "skirmish.fire.table")
    is_fatal = kills(need, sum(modifiers.values()), sum(faces))
    return Shot(at=at, faces=faces, kills=is_fatal, need=need.least, modifiers=modifiers, in_cover=in_cover)


def _fired(side: Side, unit: Unit, aimed: Sequence[tuple[Aim, list[Shot]]]) -> Fired:
    first = aimed[0][0]
    shots = (shot for _aim, shots in aimed for shot in shots)
    return Fired(
        **about(side, unit),
        target=first.target.label,
        target_type=first.target.type,
        shots=tuple(shot if shot.at in first.target.figures else replace(shot, at=None) for shot in shots),
        origin=first.origin,
        weapon=first.weapon.name,
        blast=0 if first.target.kind.is_vehicle else first.weapon.blast,
        centres=tuple(aim.at for aim, _shots in aimed),
    )


def _fired_on(side: Side, unit: Unit, attacker: Unit, aimed: Sequence[tuple[Aim, list[Shot]]]) -> FiredOn:
    first, shots = aimed[0][0], tuple(shot for _aim, shots in aimed for shot in shots)
    bearing = octant(first.at, first.origin)
    if (contact := side.contacts.get(side.labels.get(attacker.id, ""))) is None:
        bare = tuple(Shot(at=shot.at, faces=shot.faces, kills=shot.kills) for shot in shots)
        return FiredOn(**about(side, unit), bearing=bearing, shots=bare)
    return FiredOn(
        **about(side, unit),
        attacker=contact.label,
        attacker_type=contact.type,
        bearing=bearing,
        shots=shots,
        origin=first.origin if first.origin in contact.figures else contact.at,
        weapon=first.weapon.name,
        blast=0 if unit.kind.is_vehicle else first.weapon.blast,
        centres=tuple(aim.at for aim, _shots in aimed),
    )


def melee(state: State, side: Side, assault: Assault, wanted: Sequence[str], dice: Dice) -> Attack:
    unit, enemy, real = assault.unit, state.enemy(side.id), behind_labels(state, side)
    dice, dead = dice.about(side.id, unit.id), list[Point]()
    fights: dict[str, list[Bout]] = {}
    for origin in unit.figures:
        if chosen := assault.choose(origin, wanted, dead):
            target, at = chosen
            answer = assault.answer(origin, target, at, SIDEARMS[real[target.label].sidearm])
            bout = Bout(attacker=origin, defender=at, blows=tuple(blows(assault.sidearm, answer, dice)))
            dead += filter(None, [bout.dead])
            fights.setdefault(target.label, []).append(bout)
    if not fights:
        return []

    for label, bouts in fights.items():
        yield _fought(side, unit, real[label], bouts, is_attack=True)
    yield from look(state)
    for label, bouts in fights.items():
        yield _fought(enemy, real[label], unit, bouts, is_attack=False)
    for owner, each in (*((enemy, real[label]) for label in fights), (side, unit)):
        yield from lose(state, owner, each, [at for at in each.figures if at in dead], "melee", dice)
    yield from look(state, dead=dead)
    return list(fights)


def _fought(side: Side, unit: Unit, other: Unit, bouts: Sequence[Bout], *, is_attack: bool) -> Fought:
    has_struck = any(blow.by_attacker != is_attack for bout in bouts for blow in bout.blows)
    return Fought(
        **about(side, unit),
        is_attack=is_attack,
        sidearm=unit.sidearm,
        enemy=side.labels[other.id],  # sight is mutual, and no cover hides at this range
        enemy_type=other.type,
        enemy_sidearm=other.sidearm if has_struck else "",
        bouts=tuple(bouts),
    )


def lose(state: State, side: Side, unit: Unit, dead: Sequence[Point], cause: Loss, dice: Dice) -> Iterator[Event]:
    if dead:
        yield FiguresLost(**about(side, unit), dead=tuple(dead), left=unit.strength - len(dead), cause=cause)
        for passenger in side.passengers(unit):
            yield from _escape(state, side, passenger, dice.about(side.id, passenger.id))


def _escape(state: State, side: Side, unit: Unit, dice: Dice) -> Iterator[Event]:
    living = sum(dice.roll(D6, "skirmish.transport.wreck") >= WRECK_NEED for _figure in unit.figures)
    room = Room(state.table, unit.kind, side.afoot(), state.enemy(side.id).afoot())
    figures = (living and room.gather(unit.at, ESCAPE, unit.facing, living)) or ()
    if dead := unit.figures[len(figures) :]:
        yield FiguresLost(**about(side, unit), rolls=dice.shown(), dead=dead, left=len(figures), cause="wreck")
    if figures:
        yield UnitUnloaded(
            **about(side, unit), rolls=dice.shown(), transport=unit.aboard, figures=figures, is_escape=True
        )
