"""A small world for rule tests: plains, 9 by 9. S1 rules from 0202 and S2 from 0808; S1 always acts first.

Around 0505: N 0504, NE 0604, SE 0605, S 0506, SW 0405, NW 0404.
"""

from rules.boards.hexes import board
from rules.empires import EMPIRES
from rules.empires.events.calendar import CapitalChosen, RealmFounded, WorldMade
from rules.empires.pieces import Fleet, Force, Unit
from rules.empires.scenario import Scenario
from rules.empires.sight import survey
from rules.empires.state import Calendar
from rules.empires.world import Tile, World
from rules.kernel.events import Verdict, told
from rules.kernel.game import Game
from tests.dice import Scripted
from tests.empires.diplomacy.pacts import sworn

HERE, NORTH, SOUTH = "0505", "0504", "0506"
CAPITALS = {"S1": "0202", "S2": "0808", "S3": "0208"}
NAMES = {"S1": "Red", "S2": "Blue", "S3": "Green"}
QUIET = [3, 4]  # a scouting roll of 7: no event, and barren in plains or mountains
EVENT = [1, 2]
UNSCRIPTED = {
    "empires.turn.sequence": lambda subject, die: (7 - int(subject[1:]),),
    "empires.army.losses": None,
}


class Position:
    def __init__(self, tiles=None, realms=2, stage="month", **options):
        self.game = Game(EMPIRES, b"test")
        self.state = self.game.state
        terrain = {hex: Tile("plains") for hex in board(9, 9)}
        terrain |= {hex: Tile(tile) if isinstance(tile, str) else tile for hex, tile in (tiles or {}).items()}
        names = {hex: "Ton" + "".join("abcdefghij"[int(d)] for d in hex) for hex in terrain if terrain[hex].is_land}
        self.game.replay([WorldMade(scenario=Scenario(**options), world=World(9, 9, terrain), names=names)])
        for id in list(NAMES)[:realms]:
            self.game.replay([RealmFounded(realm=id, seat=NAMES[id]), CapitalChosen(realm=id, hex=CAPITALS[id])])
        self.state.now = Calendar(stage=stage)
        self.events = []

    def land(self, hex, settlement="barren", owner="S1", **more):
        land = self.state.lands[hex]
        for name, value in {"settlement": settlement, "owner": owner, **more}.items():
            setattr(land, name, value)
        return land

    def force(self, hex=HERE, realm="S1", points=1000, provisions=3, units=None, **more):
        """Unless `units` says otherwise: a 100-point general, then one core unit of 10-point models."""
        owner = self.state.realms[realm]
        force = Force(realm=realm, id=owner.next_id("F"), hex=hex, provisions=provisions, **more)
        usual = [
            {"category": "character", "points": 100, "level": 1},
            {"category": "core", "points": points - 100, "models": (points - 100) // 10},
        ]
        for fields in usual if units is None else units:
            unit = Unit(id=owner.next_id("U"), **fields)
            force.units[unit.id] = unit
            owner.note_id(unit.id)
        owner.forces[force.id] = force
        owner.note_id(force.id)
        self.state.place(force, hex)
        if hex in self.state.lands and self.state.lands[hex].settlement is None:
            self.land(hex, owner=realm)
        return force

    def fleet(self, hex, ships=1, realm="S1"):
        owner = self.state.realms[realm]
        fleet = owner.fleets[owner.next_id("V")] = Fleet(realm=realm, id=owner.next_id("V"), hex=hex, ships=ships)
        owner.note_id(fleet.id)
        self.state.place(fleet, hex)
        return fleet

    def pact(self, terms, a="S1", b="S2"):
        """One that is in force: "peace", "passage" or "alliance"."""
        sworn(self.state, a, b, terms)

    def look(self):
        self.game.play(survey(self.state))

    def view(self, viewer="S1"):
        return self.game.view(viewer)

    def play(self, *orders, blue=(), green=(), dice=(), unscripted=None):
        """One turn, from canonical lines."""
        self.look()
        sheets = {"S1": orders, "S2": blue, "S3": green}
        sheets = {seat: self.game.orders(sheets[seat]) for seat in self.state.realms}
        return self.run(lambda dice: EMPIRES.resolve(self.state, sheets, dice), dice, unscripted)

    def run(self, phase, dice=(), unscripted=None):
        scripted = Scripted(dice, UNSCRIPTED if unscripted is None else unscripted)
        self.events = self.game.play(phase(scripted), scripted)
        scripted.assert_spent()
        return self.events

    def happened(self, kind, seat=None):
        return [event for event in (told(self.events, seat) if seat else self.events) if isinstance(event, kind)]

    def verdicts(self, seat="S1"):
        return [(verdict.outcome, verdict.reason) for verdict in self.happened(Verdict, seat)]

    def receipt(self, *lines, sheet=(), seat="S1"):
        self.look()
        return self.game.desk(seat).amend(sheet, lines)

    def report(self, seat="S1"):
        return EMPIRES.report(self.view(seat), told(self.events, seat))
