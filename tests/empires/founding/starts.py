"""Campaigns at their very start. The drawn world is plains, 12 by 9, unless a test gives its own."""

from rules.empires import EMPIRES
from rules.kernel.dice import secret_from_seed
from rules.kernel.events import Verdict, told
from rules.kernel.game import Game
from rules.kernel.scenarios import parse_scenario
from rules.kernel.seats import lay_seats
from tests.dice import Scripted
from tests.empires.positions import UNSCRIPTED

PLAINS = (". " * 12 + "\n") * 9
ORDERS = 'setup = "orders"\n'
GRUSH = 'variant = "grush"\n'
LORD = GRUSH + "lord = true\narmy_points = 5000\n"


def scenario(text):
    return parse_scenario('ruleset = "empires"\n' + text).scenario


class Start:
    def __init__(self, text="", realms=2, drawing=PLAINS, map="", seed=1):
        self.game = Game(EMPIRES, secret_from_seed(seed))
        map += f'\ndrawing = """\n{drawing}"""' if drawing else ""
        seats = lay_seats(["Red", "Blue", "Green", "Gold", "Grey", "Pink"][:realms], 0)
        self.events = self.game.start(scenario(f"{text}\n[map]\n{map}"), seats)
        self.state = self.game.state
        self.realm = self.state.realms["S1"]

    def play(self, *red, blue=()):
        """Red has the initiative; all other dice are real."""
        dice = Scripted([], _Real(UNSCRIPTED))
        sheets = {"S1": self.game.orders(red), "S2": self.game.orders(blue)}
        self.events = self.game.play(EMPIRES.resolve(self.state, sheets, dice), dice)
        return self

    def verdicts(self, seat="S1"):
        return [(event.outcome, event.reason) for event in told(self.events, seat) if isinstance(event, Verdict)]

    def sizes(self):
        return [force.points for force in self.realm.forces.values()]

    def problems(self, *lines):
        return [(problem.severity, problem.cause) for problem in self.game.desk("S1").amend([], lines).problems]

    def report(self):
        return EMPIRES.report(self.game.view("S1"), told(self.events, "S1"))


class _Real(dict):
    def __contains__(self, rule):
        return True

    def __missing__(self, rule):
        return None
