"""S1's F1 stands at 0505 and S2's F1 at 0504, with S2's land behind it at 0503. Each has 1000 points, rated 65."""

from rules.empires.war.events import BattleFought
from rules.kernel.parser import Parser
from rules.kernel.seats import REFEREE
from tests.empires.positions import NORTH, QUIET, Position

APPROACH = [*QUIET, 2]  # no scouting event, and a skirmish that gives no edge
UNHARMED = [100, 100]  # neither general falls
NO_RECOVERY = 1


def front(settlement="barren", own=1000, theirs=1000, tiles=None, **options):
    position = Position(tiles, **options)
    position.land(NORTH, settlement, "S2")
    position.land("0503", owner="S2")
    return position, position.force(points=own, provisions=4), position.force(NORTH, "S2", points=theirs, provisions=4)


def besieged(provisions=4, stock=0, blue=(), **setting):
    """1000 points have shut up 600 in a fortress."""
    position, besieger, garrison = front("fortress", theirs=600, **setting)
    position.play("MOVE F1 N N", blue=blue, dice=APPROACH)
    besieger.provisions, garrison.provisions, position.state.lands[NORTH].stock = 6, provisions, stock
    return position, besieger, garrison


def by(margin):
    """Two D100 that differ by this much, in the attacker's favour."""
    return [margin + 1, 1] if margin >= 0 else [1, 1 - margin]


def battle(position):
    return position.happened(BattleFought)[0]


def working(position, side):
    return dict(battle(position).sides[side].working)


def say(position, seat, line):
    """Sends an act. Returns the causes of any refusal."""
    if seat == REFEREE:
        view = position.view(REFEREE)
        acts = Parser(position.game.ruleset.overrides, position.game.ruleset.things(view)).read(line)
        problems = list(position.game.ruleset.check(view, acts))
    else:
        receipt = position.game.desk(seat).amend([], [line])
        acts, problems = receipt.acts, receipt.problems
    position.events = [event for act in acts for event in position.game.react(seat, act)]
    return [problem.cause for problem in problems]


def at_the_table(*orders, blue=(), **setting):
    position, attacker, defender = front(battle_mode="tabletop", **setting)
    position.play("MOVE F1 N", *orders, blue=blue, dice=APPROACH)
    return position, attacker, defender


def reported(position, result, dice=()):
    assert say(position, "S1", f"RESULT {result}") == []
    position.play(dice=dice)
