"""The tables of the set-up and the month."""

from typing import Literal

from rules.empires.lands import Settlement
from rules.empires.world import Terrain
from rules.kernel.dice import D6, TWO_D6, Table

_REALM = "empires.setup.realm-table"
REALM: dict[Terrain, Table[Settlement]] = {
    "plains": Table(_REALM, TWO_D6, {(2, 5): "barren", (6, 8): "village", (9, 10): "fortress", (11, 12): "city"}),
    "mountain": Table(_REALM, TWO_D6, {(2, 7): "barren", (8, 9): "village", (10, 11): "fortress", 12: "city"}),
    "river": Table(_REALM, TWO_D6, {(2, 4): "barren", (5, 8): "village", 9: "fortress", (10, 12): "city"}),
    "coast": Table(_REALM, TWO_D6, {(2, 6): "barren", (7, 9): "village", 10: "fortress", (11, 12): "city"}),
}

SHIPS = Table("empires.setup.ships", D6, {1: 0, (2, 4): 1, 5: 2, 6: 3})

# Points lost for each pip of a second D6.
FOOD_SHORTAGE = Table("empires.subsistence.shortage", D6, {1: 50, 2: 20, 3: 10, 4: 5, (5, 6): 0})

Finding = Settlement | Literal["event"]
_PLAINS: Table[Finding] = Table(
    "empires.scouting.plains",
    TWO_D6,
    {
        2: "barren",
        3: "event",
        4: "fortress",
        (5, 6): "village",
        7: "barren",
        (8, 9): "village",
        10: "city",
        11: "event",
        12: "barren",
    },
)
SCOUTING: dict[Terrain, Table[Finding]] = {
    "plains": _PLAINS,
    "coast": _PLAINS,
    "mountain": Table(
        "empires.scouting.mountain",
        TWO_D6,
        {
            2: "barren",
            3: "event",
            4: "fortress",
            5: "barren",
            6: "village",
            7: "barren",
            8: "village",
            9: "barren",
            10: "city",
            11: "event",
            12: "barren",
        },
    ),
    "river": Table(
        "empires.scouting.river",
        TWO_D6,
        {2: "barren", 3: "event", 4: "fortress", (5, 9): "village", 10: "city", 11: "event", 12: "barren"},
    ),
}

SCOUTING_EVENTS = Table(
    "empires.scouting.events",
    TWO_D6,
    {
        2: "desertion",
        3: "mutiny",
        4: "rot",
        5: "disease",
        6: "weather",
        7: "astray",
        8: "ambush",
        9: "convoy",
        10: "mercenaries",
        11: "mountain lair",
        12: "lair",
    },
)

SKIRMISH = Table(
    "empires.scouting.skirmish", D6, {1: "captured", 2: "chased", 3: "total", (4, 5): "one unit", 6: "roster"}
)

_GARRISON = "empires.battle.independents"
GARRISON: dict[Settlement | None, Table[int]] = {
    "village": Table(_GARRISON, D6, {1: 100, 2: 200, 3: 300, 4: 400, 5: 500, 6: 600}),
    "fortress": Table(_GARRISON, D6, {1: 200, 2: 400, 3: 600, 4: 800, 5: 900, 6: 1000}),
    "city": Table(_GARRISON, D6, {1: 300, 2: 600, 3: 900, 4: 1200, 5: 1500, 6: 1800}),
}

DIFFICULT_TERRAIN = Table("empires.move.terrain", D6, {(1, 2): "no route", (3, 4): "perilous", (5, 6): "safe"})
PERILOUS_ROUTE = Table(
    "empires.move.perilous",
    D6,
    {1: "heavy losses", 2: "light losses", 3: "provision or losses", 4: "provision", (5, 6): "unharmed"},
)

DRAGON_DAMAGE = Table("empires.event.dragon-damage", D6, {1: "no harm", (2, 4): "razed", (5, 6): "burnt"})
