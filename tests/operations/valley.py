"""A small scenario as a first-time author would write it: points and no outlines."""

from pathlib import Path

from rules.kernel.events import told
from rules.kernel.game import Game
from rules.kernel.scenarios import parse_scenario
from rules.kernel.seats import Seat

SARN = (Path(__file__).parents[2] / "fixtures" / "operations.toml").read_text("utf-8")

VALLEY = """
ruleset = "operations"

side = [
    { id = "north", name = "North", deck = ["guns", "spies"] },
    { id = "south", name = "South", sudden_death = [{ owns = ["Depot"] }] },
]
region = [
    { name = "Depot", x = 0, y = 0, owner = "north", source = "north", structures = ["airfield", "port"] },
    { name = "Bank", x = 2, y = 0.4, owner = "north" },
    { name = "Peak", x = 0.8, y = 2, owner = "north", terrain = "mountain" },
    { name = "Old Ford", x = 4, y = 0, owner = "south", points = 2 },
    { name = "Wood", x = 3.1, y = 2.2, owner = "south", terrain = "forest" },
    { name = "Keep", x = 5.4, y = 1.8, owner = "south", source = "south", fortress = 2, points = 3 },
    { name = "Bay", x = 2, y = -1.8, terrain = "sea" },
]
link = [
    { between = ["Depot", "Bank"], kind = "road" },
    { between = ["Bank", "Old Ford"], kind = "bridge" },
    { between = ["Bank", "Wood"], kind = "river" },
    { between = ["Peak", "Wood"], kind = "river" },
    { between = ["Bay", "Old Ford"], kind = "beach" },
]
unit = [
    { side = "north", type = "foot", region = "Bank", count = 2 },
    { side = "north", type = "tank", region = "Bank" },
    { side = "north", type = "bomber", region = "Depot" },
    { side = "south", type = "foot", region = "Old Ford", count = 2 },
    { side = "south", type = "tank", region = "Keep" },
]
card = [
    { id = "guns", name = "Guns", phase = "battle", effects = [{ do = "modify", stat = "attack", n = 2 }] },
    { id = "spies", name = "Spies", target = "region", effects = [{ do = "reveal", turns = 2 }] },
]

[[event]]
id = "aid"
name = "Aid"
side = "north"
private = true
options = [{ name = "Men", effects = [{ do = "replacements", n = 2 }] }, { name = "Fame", effects = [{ do = "vp" }] }]

[scenario]
turns = 3
link_neighbours = true

[type]
foot = { attack = 3, defence = 4, move = 2, hp = 4, stacking = 2 }
tank = { attack = 5, defence = 3, move = 4, hp = 4, stacking = 2, traits = ["armour", "breakthrough"] }
bomber = { domain = "air", attack = 4, defence = 2, move = 3, hp = 2, traits = ["tactical"] }
"""
DEPOT, BANK, PEAK, FORD, WOOD, KEEP, BAY = (f"R{n}" for n in range(1, 8))


def opened(text=VALLEY):
    """The game, and its opening events."""
    loaded = parse_scenario(text)
    game = Game(loaded.ruleset, b"valley")
    return game, game.start(loaded.scenario, (Seat("S1", "Ann"), Seat("S2", "Bob")))


def report(game, events, viewer="S1"):
    return game.ruleset.report(game.view(viewer), told(events, viewer))


def card(game, key):
    return next(id for id, each in game.state.sides["S1"].hand.items() if each == key)
