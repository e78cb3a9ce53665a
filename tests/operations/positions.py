"""A position in a few lines, and short ways to play it.

    game = position("Ash red source, Bay blue forest", red="foot Ash, tank Ash 2", blue="foot Bay")
    game.turn("MOVE U1 Bay", fire=[0, 9])

Red is S1 and plays first. Regions lie in a chain unless `links` are given. Each side's units are U1, U2... as listed,
with their hp if they are hurt. Dice are scripted by the end of their rule's id, as they are read: 0 to 9. The attacker
rolls before the defender. Once a script runs out, shots and flak miss, nerves hold, fortresses hold, and hits by lot
fall on the first unit.
"""

from itertools import pairwise

from rules.kernel.dice import Dice
from rules.kernel.events import Verdict, told
from rules.kernel.game import Game
from rules.kernel.parser import Parser
from rules.kernel.seats import lay_seats
from rules.kernel.tomlfiles import convert
from rules.operations import OPERATIONS
from rules.operations.events import Fought
from rules.operations.scenario import Scenario
from rules.operations.tables import TERRAINS

RED, BLUE = "S1", "S2"
_FOOT = {"attack": 3, "defence": 4, "move": 3, "morale": 3, "hp": 4, "stacking": 2}
_PLANE = {"domain": "air", "attack": 4, "defence": 2, "move": 3, "hp": 3}
TYPES = {
    "foot": _FOOT,
    "guard": _FOOT | {"morale": 5, "hp": 6},
    "mob": _FOOT | {"morale": 1},
    "picket": _FOOT | {"hp": 1},
    "screen": _FOOT | {"traits": ["front"]},
    "tank": _FOOT | {"attack": 5, "defence": 3, "move": 5, "morale": 4, "traits": ["armour", "breakthrough"]},
    "gun": _FOOT | {"hp": 2, "stacking": 1, "traits": ["artillery", "rear"]},
    "scout": _FOOT | {"stacking": 1, "traits": ["recon"]},
    "ranger": _FOOT | {"traits": ["ambush"]},
    "mine": {"kind": "support", "defence": 4, "traits": ["mine"]},
    "train": {"kind": "support", "move": 3, "traits": ["logistics"]},
    "staff": {"kind": "support", "move": 3, "traits": ["booster"]},
    "band": {"kind": "support", "move": 3, "traits": ["booster"], "boosts": "morale"},
    "chief": {"kind": "leader", "move": 5, "combat_bonus": 2, "morale_bonus": 2},
    "ace": {"kind": "leader", "move": 5, "traits": ["expert"]},
    "hussar": {"kind": "leader", "move": 5, "traits": ["breakthrough"]},
    "fighter": _PLANE | {"attack": 5, "traits": ["fighter"]},
    "bomber": _PLANE | {"traits": ["tactical"]},
    "cruiser": {"domain": "sea", "attack": 4, "defence": 5, "move": 3, "hp": 4},
    "ferry": {"domain": "sea", "kind": "support", "move": 3, "hp": 1, "traits": ["transport"]},
}


class Script(Dice):
    def __init__(self, scripts):
        super().__init__(b"test", "test")
        self.scripts = {name: list(faces) for name, faces in scripts.items()}

    def _fall(self, die, rule, nth):
        name = rule.rpartition(".")[2]
        script = self.scripts.get(name, [])
        otherwise = {"panic": 0, "rout": 0, "losses": 1, "hand": 1, "trigger": 100}.get(name, 9)
        faces = tuple((script.pop(0) if script else otherwise) or 10 for _ in range(die.count))
        assert die.can_show(faces), f"{faces} cannot fall on {die} for {rule}"
        return faces


class Position(Game):
    def __init__(self, scenario):
        super().__init__(OPERATIONS, b"test")
        dice = Script({})
        self.events = self.play(OPERATIONS.setup(scenario, lay_seats(["Rose", "Basil"], 0), dice), dice)
        self.events += self.play(OPERATIONS.begin(self.state, dice), dice)
        self.ids = {region.name: id for id, region in self.state.world.regions.items()}

    def name(self, region):
        return self.state.world.regions[region].name

    def side(self, seat=RED):
        return self.state.sides[seat]

    def unit(self, id, seat=RED):
        return self.side(seat).units[id]

    def places(self, seat=RED):
        return " ".join(self.name(unit.region) for unit in self.side(seat).units.values())

    def hps(self, seat=RED):
        return [unit.hp for unit in self.side(seat).units.values()]

    def owner(self, name):
        return self.state.owners[self.ids[name]]

    def holder(self, name):
        return self.state.holder(self.ids[name])

    def turn(self, orders="", **scripts):
        """Plays lines as typed, between semicolons, with no receipt to refuse any. Returns each line's reason."""
        parser, dice = Parser(OPERATIONS.verbs, OPERATIONS.things(self.view(self.state.active))), Script(scripts)
        sheet = [order for line in orders.split(";") for order in parser.read(line)]
        self.events = self.play(OPERATIONS.resolve(self.state, {self.state.active: sheet}, dice), dice)
        assert not any(dice.scripts.values()), f"{dice.scripts} were never rolled"
        return [verdict.reason for verdict in self.of(Verdict)]

    def round(self, orders="", **scripts):
        """The same, and then the enemy passes. `events` has both half-turns."""
        reasons, events = self.turn(orders, **scripts), self.events
        self.turn()
        self.events = events + self.events
        return reasons

    def receipt(self, text, sheet=()):
        return self.desk(self.state.active).amend(sheet, text.split(";"))

    def of(self, kind, viewer=None):
        return [event for event in (told(self.events, viewer) if viewer else self.events) if isinstance(event, kind)]

    @property
    def fights(self):
        return [event.account for event in self.of(Fought, RED)]

    @property
    def fight(self):
        (account,) = self.fights
        return account


def shots(account, round, seat=RED):
    """The side's shots in the first round of that name."""
    found = next(one for one in account.rounds if one.name == round)
    return [shot for shot in found.shots if account.combatants[shot.by].side == seat]


def needs(account, round="main", seat=RED):
    return [shot.need for shot in shots(account, round, seat)]


def rounds(account):
    return [round.name for round in account.rounds]


def _region(n, text):
    name, *words = text.split()
    region = {"name": name, "x": n % 3, "y": n // 3, "structures": []}
    for word in words:
        key, _equals, value = word.partition("=")
        if word in ("red", "blue"):
            region["owner"] = word
        elif word == "source":
            region["source"] = region["owner"]
        elif word in ("city", "port", "airfield"):
            region["structures"].append(word)
        else:
            region |= {"terrain": word} if word in TERRAINS else {key: int(value) if value.isdigit() else value}
    return region


def _link(text):
    ends, *kind = text.split()
    return {"between": ends.split("-"), "kind": "".join(kind)}


def _units(side, text):
    for type, region, *hp in map(str.split, filter(None, text.split(","))):
        yield {"side": side, "type": type, "region": region} | ({"hp": int(hp[0])} if hp else {})


def position(regions, links="", *, red="", blue="", red_side=(), blue_side=(), unit=(), **tables):
    """`red_side` and `blue_side` add to the [[side]] tables, and the other keywords are tables of the scenario."""
    listed = [_region(n, text) for n, text in enumerate(regions.split(","))]
    chain = ",".join(f"{here['name']}-{there['name']}" for here, there in pairwise(listed))
    fields = {
        "side": [{"id": "red", "name": "Red", **dict(red_side)}, {"id": "blue", "name": "Blue", **dict(blue_side)}],
        "type": TYPES,
        "region": listed,
        "link": [_link(text) for text in (links or chain).split(",")],
        "unit": [*_units("red", red), *_units("blue", blue), *unit],
    }
    return Position(convert(fields | tables, Scenario, strict=False))
