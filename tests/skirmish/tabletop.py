"""A small game to look at: Red has the south half of a bare table, Blue the north, and Red starts."""

from rules.kernel.dice import secret_from_seed
from rules.kernel.events import told
from rules.kernel.game import Game
from rules.kernel.report import Grid, Items
from rules.kernel.seats import Seat
from rules.skirmish import SKIRMISH
from rules.skirmish.scenario import Scenario
from tests.dice import Scripted

HALVES = "size 100 100\nzone 1 0,0 100,0 100,48 0,48\nzone 2 0,53 100,53 100,100 0,100\n"


class Tabletop:
    def __init__(self, red="", blue="", terrain="", **rules):
        """Units are apart by semicolons. Each side's leader comes last, in the far west."""
        forces = [f"{red}; LEADER 1,1", f"{blue}; LEADER 1,99"] if red else []
        scenario = Scenario(
            tables=(HALVES + terrain,),
            forces=tuple(each.replace("; ", "\n") for each in forces),
            order="seats",
            **rules,
        )
        self.game = Game(SKIRMISH, secret_from_seed(1))
        self.events = self.game.start(scenario, [Seat("S1", "Red"), Seat("S2", "Blue")])

    def play(self, *lines, dice=()):
        game, script = self.game, Scripted(dice)
        self.events = game.play(SKIRMISH.resolve(game.state, {game.step.awaits[0]: game.orders(lines)}, script))
        script.assert_spent()
        return self

    def report(self, viewer="S1"):
        return SKIRMISH.report(self.game.view(viewer), told(self.events, viewer))

    def blocks(self, title, viewer="S1"):
        return [block for section in self.report(viewer).sections if section.title == title for block in section.blocks]

    def items(self, title, viewer="S1"):
        return [item for block in self.blocks(title, viewer) if isinstance(block, Items) for item in block.items]

    def rows(self, title, viewer="S1"):
        return [row for block in self.blocks(title, viewer) if isinstance(block, Grid) for row in block.rows]

    def scene(self, *lines, viewer="S1"):
        return SKIRMISH.scene(self.game.view(viewer), self.game.orders(lines))

    def shortcuts(self, subject, *lines):
        found = SKIRMISH.shortcuts(self.game.view("S1"), self.game.orders(lines), subject)
        return {shortcut.line: shortcut for shortcut in found}
