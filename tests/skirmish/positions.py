"""A position in a few lines, and short ways to play it. Points are in centimetres.

    game = position("RIFLES 50,40; TANK 70,40", "SMG 50,60 figures=2", "area wood cover 40,55 60,55 60,70 40,70")
    game.turn("MOVE U1 50,48; FIRE U1 X1", dice=[4, 1, 1, 1, 6])

Red is S1, faces north and plays first. Blue faces south. Each side's units are U1, U2... as they are listed, anywhere
on the table. One point gives a company in line, several give each of its figures, and facing=90 turns it.
"""

from rules.boards.table import read_point
from rules.kernel.events import Verdict, told
from rules.kernel.game import Game
from rules.kernel.seats import lay_seats
from rules.skirmish import SKIRMISH
from rules.skirmish.events import UnitPlaced
from rules.skirmish.formation import slots
from rules.skirmish.scenario import Scenario
from rules.skirmish.tables import UNITS
from rules.skirmish.troops import Unit
from tests.dice import Scripted

RED, BLUE = "S1", "S2"
_ROLLED = "setup.forces fire.table melee.attack melee.counter melee.duel transport.wreck campaign.survivors"
_REAL_DICE = dict.fromkeys(f"skirmish.{rule}" for rule in _ROLLED.split())


def box(flags, west, south, east, north):
    """A line of a table, for a rectangle."""
    return f"area {flags} {west},{south} {east},{south} {east},{north} {west},{north}\n"


def points(text):
    return tuple(map(read_point, text.split()))


def lines(text):
    return [line.strip() for line in text.split(";") if line.strip()]


class Position(Game):
    def __init__(self):
        super().__init__(SKIRMISH, b"test")
        self.events = []  # of the last step

    def side(self, side=RED):
        return self.state.sides[side]

    def unit(self, id, side=RED):
        return self.side(side).units[id]

    def at(self, id, side=RED):
        x, y = self.unit(id, side).at
        return x / 10, y / 10

    def strength(self, id, side=BLUE):
        return self.unit(id, side).strength if id in self.side(side).units else 0

    def turn(self, orders="", dice=None, **sheets):
        """Plays canonical lines, between semicolons, for the side to play. With no `dice`, real ones fall.

        In a set-up, give each sheet by its seat: S1="BUY TANK 40,10". Returns the verdicts' reasons, in order of play.
        """
        sheets = sheets or {self.state.active: orders}
        scripted = Scripted(dice or [], _REAL_DICE if dice is None else None)
        read = {seat: self.orders(lines(text)) for seat, text in sheets.items()}
        self.events = self.play(SKIRMISH.resolve(self.state, read, scripted), scripted)
        scripted.assert_spent()
        return [verdict.reason for verdict in self.of(Verdict)]

    def round(self, orders="", dice=None):
        """The same, and then the other side passes. `events` has both turns."""
        reasons, events = self.turn(orders, dice), self.events
        if self.state.stage == "turn":
            self.turn()
            self.events = events + self.events
        return reasons

    def of(self, kind, viewer=None):
        """The last step's events of that kind; with a viewer, those that it was told."""
        return [event for event in (told(self.events, viewer) if viewer else self.events) if isinstance(event, kind)]

    def contacts(self, viewer=RED):
        return {label: contact.type for label, contact in self.view(viewer).contacts.items()}

    def receipt(self, typed, sheet=(), seat=None):
        """What lines as people type them do to a sheet."""
        return self.desk(seat or self.state.active or RED).amend(sheet, lines(typed))


def _unit(id, text, facing):
    type, *words = text.split()
    keys = {"figures": UNITS[type].figures, "facing": facing}
    keys |= {word.split("=")[0]: int(word.split("=")[1]) for word in words if "=" in word}
    given = points(" ".join(word for word in words if "," in word))
    figures = given if len(given) > 1 else tuple(slots(given[0], keys["facing"], keys["figures"]))
    options = tuple(word for word in words if word.isalpha())
    return Unit(id=id, type=type, options=options, figures=figures, facing=keys["facing"])


def position(red, blue, table="", **rules):
    game, dice = Position(), Scripted([])
    scenario = Scenario(**{"tables": (table,), "order": "seats", **rules})
    game.events = game.play(SKIRMISH.setup(scenario, lay_seats(["Red", "Blue"], 0), dice), dice)
    for side, army, facing in (RED, red, 0), (BLUE, blue, 180):
        units = (_unit(f"U{n}", text, facing) for n, text in enumerate(lines(army), 1))
        game.play(UnitPlaced(side=side, unit=unit, origin="listed") for unit in units)
        game.side(side).funds = 0
    game.events += game.play(SKIRMISH.begin(game.state, dice), dice)
    return game


def opened(table="", dice=(), **keys):
    """A game as a scenario opens it."""
    game, scripted = Position(), Scripted(dice)
    scenario = Scenario(**{"tables": (table,), "order": "seats", **keys})
    game.events = game.play(SKIRMISH.setup(scenario, lay_seats(["Red", "Blue"], 0), scripted), scripted)
    game.events += game.play(SKIRMISH.begin(game.state, scripted), scripted)
    scripted.assert_spent()
    return game
