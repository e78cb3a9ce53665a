from rules.empires.magic.casting import equinox
from rules.empires.state import Calendar
from tests.empires.positions import CAPITALS, Position

CAPITAL = CAPITALS["S1"]
WORKS = [6, 6]
D12 = {
    **{"blight": 1, "deluge": 2, "howling": 3, "forge": 4, "blood": 5, "bounty": 6, "prosperity": 7, "madness": 8},
    **{"heroes": 9, "siegebreaker": 10, "mists": 11, "tornado": 12},
    **{"fair-skies": 1, "far-sight": 4, "mire": 7, "valour": 10},
}


def with_wizard(stage="autumn", level=3, hex=CAPITAL, **more):
    """S1's F1 is led by the wizard U1."""
    position = Position(**more)
    position.state.now = Calendar(turn=7, deadline=7, month=6, stage=stage)
    wizard = {"category": "character", "points": 100, "level": level, "wizard": True}
    position.force(hex, units=[wizard, {"category": "core", "points": 900, "models": 90}])
    return position


def chant(position, *lines, dice=()):
    position.look()
    sheets = {"S1": position.game.orders(lines)}
    return position.run(lambda rolled: equinox(position.state, sheets, rolled), dice)


def cast(position, spell, hex="", dice=(), suffix=""):
    """The spell comes up and works; `dice` are those of its effect."""
    if not hex:
        return chant(position, dice=[D12[spell], *dice])
    return chant(position, f"CAST {spell.upper()} {hex} {suffix}".strip(), dice=[D12[spell], *WORKS, *dice])
