from rules.empires.lands import Siege
from rules.empires.state import Calendar
from rules.empires.winter.autumn import first_deadline
from rules.kernel.report import Grid, Items
from tests.dice import two
from tests.empires.positions import UNSCRIPTED, Position

HARVEST = {"empires.winter.events": lambda subject, die: (4, 4), "empires.event.harvest": lambda subject, die: (1,)}


def autumn(**more):
    position = Position(**more)
    position.state.now = Calendar(turn=7, deadline=7, month=6, stage="autumn")
    return position


def winter(position, *lines, dice=(), event=None):
    """Every realm's event is a small harvest, but S1's if it is given."""
    position.look()
    sheets = {"S1": position.game.orders(lines)}
    fixed = UNSCRIPTED | HARVEST
    if event:
        fixed["empires.winter.events"] = lambda subject, die: tuple(two(event if "S1" in subject else 8))
    return position.run(lambda rolled: first_deadline(position.state, sheets, rolled), dice, fixed)


def besiege(position, hex, by="S1", owner="S2", settlement="fortress"):
    """Returns the besieging force and the garrison."""
    position.land(hex, settlement, owner)
    garrison = position.force(hex, owner, inside=True)
    position.state.sieges[hex] = Siege(besieger=by, since=1)
    return position.force(hex, by), garrison


def blocks(position, title, seat="S1"):
    position.look()
    return next(section.blocks for section in position.report(seat).sections if section.title == title)


def items(position, title, seat="S1"):
    return [item for block in blocks(position, title, seat) if isinstance(block, Items) for item in block.items]


def rows(position, title):
    return next(block.rows for block in blocks(position, title) if isinstance(block, Grid))
