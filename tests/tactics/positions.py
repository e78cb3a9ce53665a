"""A position in a few lines, and short ways to play it.

    game = position("..f..", "TANK A1, INFANTRY B1 7", "RECON E1", fog=False)
    game.turn("MOVE U1 D1; FIRE U1 X1", hits(6, of=10) + hits(0, of=4))

Red is S1 and plays first, then Blue, Green and Gold. Each side's units are U1, U2... as they are listed.
"""

from types import SimpleNamespace

from rules.kernel.events import Verdict, told
from rules.kernel.game import Game
from rules.kernel.seats import lay_seats
from rules.tactics import TACTICS
from rules.tactics.ground import Ground
from rules.tactics.maps import Layout, Placed
from rules.tactics.scenario import Rules, Scenario
from tests.dice import Scripted

RED, BLUE, GREEN, GOLD = "S1", "S2", "S3", "S4"
NAMES = ["Red", "Blue", "Green", "Gold"]
_REAL_DICE = dict.fromkeys(["tactics.fire.roll", "tactics.fire.riposte", "tactics.weather.table"])


def hits(n, of):
    """Faces of which n hit, whatever the number to make."""
    return [1] * n + [10] * (of - n)


class Position(Game):
    def __init__(self):
        super().__init__(TACTICS, b"test")
        self.events = []  # of the last step

    def unit(self, id, side=RED):
        return self.state.sides[side].units[id]

    def side(self, side=RED):
        return self.state.sides[side]

    def turn(self, orders="", dice=None, **sheets):
        """Plays canonical lines, between semicolons, for the side to play. With no `dice`, real ones fall.

        In the set-up, give each sheet by its seat: S1="BUY TANK A1". Returns the verdicts' reasons, in order of play.
        """
        sheets = sheets or {self.state.active: orders}
        scripted = Scripted(dice or [], _REAL_DICE if dice is None else None)
        read = {seat: self.orders(lines(text)) for seat, text in sheets.items()}
        self.events = self.play(TACTICS.resolve(self.state, read, scripted), scripted)
        scripted.assert_spent()
        return [verdict.reason for verdict in self.of(Verdict)]

    def round(self, orders="", dice=None):
        """The same, and then the others pass until it is that side's turn again. `events` has it all."""
        side, reasons, events = self.state.active, self.turn(orders, dice), self.events
        while self.state.active != side and not self.step.is_over and not self.side(side).is_out:
            self.turn()
            events += self.events
        self.events = events
        return reasons

    def of(self, kind, viewer=None):
        """The last step's events of that kind; with a viewer, those that it was told."""
        return [event for event in (told(self.events, viewer) if viewer else self.events) if isinstance(event, kind)]

    def contacts(self, viewer=RED):
        return {label: contact.cell for label, contact in self.view(viewer).contacts.items()}

    def receipt(self, typed, sheet=(), seat=None):
        """What lines as people type them do to a sheet."""
        return self.desk(seat or self.state.active or RED).amend(sheet, lines(typed))


def lines(text):
    return [line.strip() for line in text.split(";") if line.strip()]


def position(rows="", *armies, owners=(), zones=(), size=10, **rules):
    """Rows are separated by spaces, and filled out with plain. `owners` and `zones` list the cells of each side.

    The map need not be a legal one. The first turn's income and repairs have been taken.
    """
    drawn = rows.split() + [""] * size
    ground = Ground(tuple(row.ljust(size, ".") for row in drawn[:size]))
    layout = Layout(ground, max(2, len(armies), len(owners)))
    layout.owners = {cell: side for side, cells in enumerate(owners, 1) for cell in cells.split()}
    layout.zones = {cell: side for side, cells in enumerate(zones, 1) for cell in cells.split()}
    for side, army in enumerate(armies, 1):
        for type, cell, *hp in (unit.split() for unit in army.split(",") if unit):
            layout.units[cell] = Placed(side, type, cell, int(hp[0]) if hp else 10)
    chosen = Rules(**{"order": "seats", **rules})
    keys = {key: getattr(chosen, key) for key in Rules.__struct_fields__}
    return _started(SimpleNamespace(**keys, layout=lambda: layout, rules=lambda: chosen), layout.sides)


def from_map(text, seats=2, dice=(), **rules):
    """A game on a whole, legal map."""
    return _started(Scenario(map=text, **{"order": "seats", **rules}), seats, dice)


def _started(scenario, seats, faces=()):
    game, dice = Position(), Scripted(faces)
    game.events = game.play(TACTICS.setup(scenario, lay_seats(NAMES[:seats], 0), dice), dice)
    game.events += game.play(TACTICS.begin(game.state, dice), dice)
    dice.assert_spent()
    return game
