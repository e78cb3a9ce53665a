"""The tables of a scenario file.

A region is referred to by its name, in either language, and all else by its id. `survey` checks the references, and
turns those to regions and sides into the ids that orders use: R1, S1.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from rules.operations.tables import Count, Defaults, Domain, Percent, Table, Trait
from rules.operations.texts import Text

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
Turn = Annotated[int, Meta(ge=1, le=200)]
Target = Literal["none", "region", "unit"]  # a unit is one of the player's own
Stat = Literal["attack", "defence", "move", "morale", "range", "siege"]  # the range is that of supply

# In place of a side: the one that the card or event belongs to, the other, or each.
OWN, ENEMY, BOTH = "own", "enemy", "both"
TARGET = "target"  # in place of a region: the one that was aimed at, or the battle's


class Condition(Table, frozen=True, kw_only=True):
    """It holds if all that it gives is true."""

    turn: int | tuple[int, int] | None = None  # msgspec misreads a union of a bounded number and a pair
    side: str = OWN  # for `owns`, `has_trait` and `vp`
    owns: tuple[str, ...] = ()
    terrain: tuple[str, ...] = ()  # the target's is one of these
    has_trait: Trait | None = None  # in the target region, or anywhere if there is none
    flag: str = ""
    vp: int | None = None  # at least
    negated: bool = field(default=False, name="not")


class Effect(Table, frozen=True, kw_only=True):
    do: Literal[
        "modify", "first_fire", "damage", "replacements", "reinforce", "draw",
        "vp", "set_link", "set_flag", "reveal", "end_game",
    ]  # fmt: skip
    n: Annotated[int, Meta(ge=-99, le=99)] = 1  # how much or how many; 0 clears a flag
    stat: Stat | None = None  # to modify
    # The filter. With no side it is "own", or "both" in an event that has no side. With no region it is the target,
    # or else everywhere. `reveal` shows the region to that side, and `end_game` goes to points unless it names one.
    side: str = ""
    nation: str = ""
    trait: Trait | None = None
    domain: Domain | None = None
    region: str = ""
    turns: Count = 0  # how long it lasts; with none, a battle card's battle, or else one turn
    type: str = ""  # of the `n` units that reinforce
    entries: tuple[str, ...] = ()  # where they may arrive; with none, the region
    between: tuple[str, ...] = ()  # the two ends of the link to set
    kind: str = ""  # what it becomes
    flag: str = ""


class Card(Table, frozen=True, kw_only=True):
    id: str
    name: Text
    text: Text = ""
    phase: Literal["cards", "reinforcements", "movement", "battle", "end"] = "cards"
    target: Target = "none"  # a battle card's is always the battle's region
    once: bool = False
    when: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...]


class Option(Table, frozen=True, kw_only=True):
    name: Text
    target: Target = "none"
    effects: tuple[Effect, ...] = ()


class Incident(Table, frozen=True, kw_only=True):
    """An `[[event]]`. It is tested between half-turns, and its `turn` is that of the half-turn about to open."""

    id: str
    name: Text
    text: Text = ""
    side: str = ""  # whose it is: the "own" of its conditions and effects, who chooses, and who hears of a private one
    before: str = ""  # a side: it is tested only before that side's half-turn, so once a turn
    when: tuple[Condition, ...] = ()
    chance: Percent = 100
    recurring: bool = False
    private: bool = False
    effects: tuple[Effect, ...] = ()
    options: tuple[Option, ...] = ()


class Camp(Table, frozen=True, kw_only=True):
    """A `[[side]]`. The seats take them in order."""

    id: str
    name: Text
    briefing: Text = ""
    nations: dict[str, Text] | tuple[str, ...] = ()  # ids, or names by id
    deck: tuple[str, ...] = ()  # a card is listed once for each copy
    replacements: Count = 1  # a turn
    sudden_death: tuple[Condition, ...] = ()  # any one of them wins


class Region(Table, frozen=True, kw_only=True):
    name: Text
    terrain: str = "clear"
    owner: str = ""
    points: Count = 0
    source: str = ""  # the side that it supplies
    structures: tuple[Literal["city", "port", "airfield"], ...] = ()
    fortress: Annotated[int, Meta(ge=0, le=5)] | None = None  # its level: lower is stronger
    flak: Annotated[int, Meta(ge=0, le=3)] = 0
    # In any unit, with y running downwards. With no outline, one is made around x and y; with an outline, they only
    # say where the counters stand.
    x: Coordinate | None = None
    y: Coordinate | None = None
    outline: tuple[tuple[Coordinate, Coordinate], ...] = ()

    @property
    def is_built(self) -> bool:
        return bool(self.structures) or self.fortress is not None

    @property
    def centre(self) -> tuple[float, float]:
        return self.x or 0.0, self.y or 0.0


class Link(Table, frozen=True, kw_only=True):
    between: tuple[str, str]
    kind: str = ""  # with none, "sea" if either end is a sea, and else "plain"


class Force(Table, frozen=True, kw_only=True):
    """A `[[unit]]`: it has a region, or else a turn and entries."""

    side: str
    type: str
    name: Text = ""
    nation: str = ""  # with none, the side's first
    count: Annotated[int, Meta(ge=1, le=50)] = 1
    hp: Annotated[int, Meta(ge=1, le=6)] | None = None  # if it starts damaged
    region: str = ""
    turn: Turn | None = None
    entries: tuple[str, ...] = ()


class Phases(Table, frozen=True, kw_only=True):
    """A phase given n is played every nth turn, and never for 0."""

    cards: Count = 1
    reinforcements: Count = 1
    supply: Count = 1
    air: Count = 1
    naval: Count = 1
    naval_combat: Count = 1
    movement: Count = 1
    replacements: Count = 1
    cover: Count = 1
    victory: Count = 1


class Frame(Table, frozen=True, kw_only=True):
    """The `[scenario]` table."""

    name: Text = ""
    turns: Turn = 10
    first: str = ""  # the side that opens each turn; with none, the first listed
    phases: Phases = Phases()
    link_neighbours: bool = False  # regions that share a border are linked without a `[[link]]`


class Scenario(Table, frozen=True, kw_only=True):
    scenario: Frame = Frame()
    defaults: Defaults = Defaults()
    # By key: a Terrain, a LinkKind and a UnitType. They are read one by one, over the built-in values.
    terrain: dict[str, Any] = {}
    link_kind: dict[str, Any] = {}
    type: dict[str, Any] = {}
    side: tuple[Camp, ...] = ()
    region: Annotated[tuple[Region, ...], Meta(max_length=500)] = ()
    link: tuple[Link, ...] = ()
    unit: Annotated[tuple[Force, ...], Meta(max_length=500)] = ()
    event: tuple[Incident, ...] = ()
    card: tuple[Card, ...] = ()
