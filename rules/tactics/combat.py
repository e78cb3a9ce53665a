"""An attack, its return fire, and what each side learns of them."""

from collections.abc import Iterator

from rules.kernel.dice import Dice, Die
from rules.kernel.events import Event, Throw
from rules.kernel.verbs import Order
from rules.tactics import fire
from rules.tactics.events.game import MeterFilled
from rules.tactics.events.sightings import Party, ShotSeen
from rules.tactics.events.units import ShotFired
from rules.tactics.reasons import verdict
from rules.tactics.state import Side, State, Unit
from rules.tactics.victory import lose


def attack(state: State, order: Order, attacker: Unit, target: Unit, dice: Dice) -> Iterator[Event]:
    dice = dice.about(attacker.side, attacker.id)
    seen, before = _party(state.sides[attacker.side], target), target.hp
    shot = fire.aim(state, attacker, target)
    assert seen is not None
    assert shot is not None
    yield from _shoot(state, attacker, target, shot, dice, is_return=False)
    if target.hp and (answer := fire.riposte(state, target, attacker)):
        yield from _shoot(state, target, attacker, answer, dice, is_return=True)
    facts = {"unit": attacker.id, "target": seen.label, "type": seen.type, "cell": seen.cell}
    yield verdict(attacker.side, order, "fired", (), **facts, hits=before - target.hp)


def _shoot(state: State, unit: Unit, target: Unit, shot: fire.Shot, dice: Dice, *, is_return: bool) -> Iterator[Event]:
    faces = dice.throw(Die(10, shot.dice), "tactics.fire.riposte" if is_return else "tactics.fire.roll")
    fired = ShotFired(
        side=unit.side,
        unit=unit.id,
        target_side=target.side,
        target=target.id,
        weapon=shot.weapon,
        number=shot.number,
        hits=min(target.hp, sum(face <= shot.number for face in faces)),
        ammo_spent=int(shot.weapon == "main" and state.rules.ammunition),
        is_return=is_return,
    )
    yield fired
    cargo = [] if target.hp else state.sides[target.side].cargo(target)
    yield from _witness(state, unit, target, fired, cargo, dice.shown())
    if not target.hp:
        if state.rules.generals:
            worth = sum(lost.kind.cost for lost in (target, *cargo))
            yield MeterFilled(audience=(unit.side,), side=unit.side, amount=worth)
        yield from lose(state, target, "fire")


def _witness(
    state: State, unit: Unit, target: Unit, fired: ShotFired, cargo: list[Unit], rolls: tuple[Throw, ...]
) -> Iterator[Event]:
    shows_hp = not state.rules.fog and not target.is_dived
    # The number of dice gives away the HP of both.
    is_public = shows_hp and not unit.is_dived
    for side in state.sides.values():
        attacker, victim = _party(side, unit), _party(side, target)
        knows_harm = shows_hp or side.id in (unit.side, target.side)
        if attacker or victim:
            yield ShotSeen(
                audience=(side.id,),
                rolls=rolls if is_public else (),
                viewer=side.id,
                attacker=attacker,
                target=victim,
                is_return=fired.is_return,
                number=fired.number if is_public or side.id == unit.side else None,
                hits=fired.hits if knows_harm else None,
                destroys=victim is not None and not target.hp,
                cargo=tuple(carried.type for carried in cargo) if knows_harm else (),
            )


def _party(viewer: Side, unit: Unit) -> Party | None:
    labels = (label for label, contact in viewer.contacts.items() if contact.cell == unit.cell)
    label = unit.id if unit.side == viewer.id else next(labels, "")
    return Party(side=unit.side, label=label, type=unit.type, cell=unit.cell) if label else None
