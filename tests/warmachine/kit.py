"""Positions of the War Machine game in a few lines, and weeks played on them with chosen dice."""

from msgspec import convert

from rules.kernel.dice import Dice, secret_from_seed
from rules.kernel.events import Verdict, told
from rules.kernel.game import Game
from rules.kernel.seats import lay_seats
from rules.warmachine.game.ruleset import WARMACHINE
from rules.warmachine.game.scenario import Scenario

RED, BLUE = "S1", "S2"


def red(hex, size=200, **keys):
    return {"side": 1, "hex": hex, "size": size, "bfr": 60, **keys}


def blue(hex, size=200, **keys):
    return red(hex, size, **keys) | {"side": 2}


def town(hex, owner=0, **keys):
    return {"hex": hex, "owner": owner, "name": f"Town {hex}", **keys}


def given(*pieces, ground=None, roads=(), rivers=(), bridges=(), span=12, **terms):
    """A game between Red and Blue on a square of clear hexes, but for the signs in `ground`.

    A side without an army gets one in a far corner, in a town worth nothing. With no points to win, 0112 is worth one.
    """
    armies, towns = [piece for piece in pieces if "side" in piece], [piece for piece in pieces if "side" not in piece]
    for side, corner in (1, "1201"), (2, "1212"):
        if not any(army["side"] == side for army in armies):
            armies.append(red(corner) | {"side": side})
            towns.append(town(corner, side, points=0))
    towns += [] if any(each.get("points", 1) for each in towns) else [town("0112")]
    axis = range(1, span + 1)
    rows = [[(ground or {}).get(f"{column:02}{row:02}", ".") for column in axis] for row in axis]
    map = {"drawing": "\n".join(" ".join(row) for row in rows), "roads": roads, "rivers": rivers, "bridges": bridges}
    scenario = convert({"map": map, "towns": towns, "armies": armies, **terms}, Scenario)
    return started(scenario)


def started(scenario, seed=1):
    WARMACHINE.vet(scenario)
    game = Game(WARMACHINE, secret_from_seed(seed))
    game.start(scenario, lay_seats(["Red", "Blue"], 0))
    return game


class _Loaded(Dice):
    def __init__(self, scripts):
        super().__init__(b"test", "test")
        self.scripts = scripts

    def _fall(self, die, rule, nth):
        name = rule.rpartition(".")[2]
        if name == "roll":
            name = "red" if RED in self._subject else "blue"
            assert self.scripts[name], f"a battle that no dice were given for: {self._subject}"
        script = self.scripts.get(name)
        return (min(script.pop(0), die.sides) if script else die.sides,)


def week(game, red="", blue="", battles=(), **faces):
    """Plays a turn from orders as typed, with ";" between them, and returns its events.

    `battles` has Red's and Blue's d100 for each round, and all must be used. Any other die shows its highest face,
    unless its faces are given by the last word of its rule: food=[1, 6], fatigue=[2].
    """
    sheets = {RED: sheet(game, RED, red), BLUE: sheet(game, BLUE, blue)}
    scripts = {"red": [pair[0] for pair in battles], "blue": [pair[1] for pair in battles]}
    dice = _Loaded(scripts | {name: list(script) for name, script in faces.items()})
    events = game.play(WARMACHINE.resolve(game.state, sheets, dice), dice)
    assert not any(dice.scripts.values()), f"never rolled: {dice.scripts}"
    assert list(WARMACHINE.faults(game.state)) == []
    return events


def receipt(game, text, seat=RED):
    return game.desk(seat).amend([], text.split(";"))


def sheet(game, seat, text):
    read = receipt(game, text, seat)
    assert not [problem for problem in read.problems if problem.severity == "error"]
    assert not read.ignored
    return read.sheet


def army(game, seat=RED, id="A1"):
    return game.state.find(seat, id)


def only(events, kind, seat=None):
    return [event for event in (told(events, seat) if seat else events) if isinstance(event, kind)]


def verdicts(events, seat=RED):
    return {event.order: (event.reason, event.facts) for event in only(events, Verdict, seat)}
