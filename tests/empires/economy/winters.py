"""Winter deadlines with the economy's phases alone."""

from rules.empires.economy.deployment import deployment
from rules.empires.economy.midwinter import midwinter
from rules.empires.pieces import Unit
from tests.empires.positions import Position

CAPITAL = "0202"
GENERAL = {"category": "character", "points": 100, "level": 1}


def core(models, each=10, **more):
    return {"category": "core", "points": models * each, "models": models, **more}


def winter(stage="midwinter", crowns=50, **options):
    position = Position(stage=stage, **options)
    position.state.realms["S1"].crowns = crowns
    return position, position.state.realms["S1"]


def reserve(realm, *units):
    for fields in units:
        unit = Unit(id=realm.next_id("U"), **fields)
        realm.recruits[unit.id] = unit
        realm.note_id(unit.id)


def play(position, *lines, dice=()):
    """Returns the reason of each verdict."""
    position.look()
    phase = midwinter if position.state.now.stage == "midwinter" else deployment
    position.run(lambda scripted: phase(position.state, {"S1": position.game.orders(lines)}, scripted), dice)
    return [reason for _outcome, reason in position.verdicts()]
