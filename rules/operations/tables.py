"""The game's numbers. A scenario may override any of them."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules.operations.texts import Text

Domain = Literal["land", "air", "sea"]
Trait = Literal[
    "armour", "artillery", "mine", "ambush", "recon", "front", "rear",
    "breakthrough", "expert", "booster", "logistics", "fighter", "tactical", "transport",
]  # fmt: skip
# In the order of play. Battles follow movement, and are always fought.
Phase = Literal[
    "cards", "reinforcements", "supply", "air", "naval", "naval_combat",
    "movement", "replacements", "cover", "victory",
]  # fmt: skip

Count = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Modifier = Annotated[int, Meta(ge=-9, le=9)]
Factor = Annotated[int, Meta(ge=0, le=9)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=0, le=2)]
Morale = Annotated[int, Meta(ge=1, le=5)]
Hp = Annotated[int, Meta(ge=1, le=6)]


class Table(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table of the scenario file. Its defaults are stored too, so a later release cannot change a campaign."""


class Defaults(Table, frozen=True, kw_only=True):
    """The `[defaults]` table."""

    airfield_capacity: Positive = 4
    transport_capacity: Positive = 4  # stacking points
    fortress_capacity: Count = 4  # stacking points

    supply_range: Positive = 3
    short_factors: Modifier = -1  # after one failed check
    starved_factors: Modifier = -2  # after more
    short_move: Percent = 50
    attrition: Count = 1  # hp lost at each failed check after the first
    fortress_stores: Count = 2  # failed checks that a besieged fortress ignores

    entrenchment: Modifier = 1
    extra_rounds: Factor = 3  # after the main one
    modifier_cap: Factor = 3
    recon_bonus: Modifier = 1
    armour_bonus: Modifier = 1
    armour_ratio: Positive = 2
    air_bonus: Modifier = 1
    booster_bonus: Modifier = 1
    concentric_bonus: Modifier = 1
    concentric_regions: Positive = 2
    encircled_morale: Modifier = -1
    encircled_regions: Positive = 3
    fatigue: Factor = 1  # morale lost after each round that follows the main one
    shaken_at: Percent = 50  # of full hp
    panic_bonus: Modifier = 2
    panic_margin: Factor = 2  # a roll over by this much at most only demoralises
    panic_morale: Factor = 1
    retreat_at: Percent = 50
    pursuit_armour: Modifier = 1
    expert_steps: Factor = 2

    rebase_range: Positive = 2  # times the move
    strike_modifier: Modifier = -1
    flight_loss: Count = 1  # hp lost by aircraft and ships whose base falls
    warship_flak: Factor = 1
    naval_rounds: Factor = 2
    reembark_loss: Count = 1

    garrison_defence: Factor = 3
    garrison_morale: Morale = 3
    garrison_hp: Hp = 2
    siege_fatigue: Modifier = -1  # for each earlier roll
    siege_fatigue_rolls: Factor = 3  # that count at most
    siege_artillery: Modifier = -1
    siege_leader: Modifier = 1
    siege_sea_supply: Modifier = 2
    walls: tuple[Factor, Factor, Factor, Factor, Factor, Factor] = (3, 3, 2, 2, 1, 1)  # by the fortress's level

    first_hand: Count = 3
    cards_drawn: Count = 2
    hand_limit: Count = 6
    cards_played: Count = 3
    kill_points: Count = 1


BESIEGERS = 2  # combat units that it takes to roll for a surrender


class Terrain(Table, frozen=True, kw_only=True):
    name: Text = ""  # the built-in ones are named by the game
    cost: Positive = 1
    stacking: Count = 12
    attack: Modifier = 0
    defence: Modifier = 0
    morale: Modifier = 0  # the defender's
    bars_supply: bool = False
    armour: bool = False  # armour can earn its bonus here
    ambush: bool = False
    sea: bool = False
    like: str = "clear"  # the built-in terrain that it starts from, and is drawn as


TERRAINS = {
    "clear": Terrain(armour=True),
    "urban": Terrain(like="urban", stacking=10, attack=-1, defence=1, morale=1),
    "forest": Terrain(like="forest", cost=2, stacking=8, attack=-1, ambush=True),
    "hills": Terrain(like="hills", cost=2, stacking=8, defence=1, armour=True),
    "marsh": Terrain(like="marsh", cost=3, stacking=6, attack=-1, morale=-1),
    "mountain": Terrain(like="mountain", cost=3, stacking=4, attack=-1, defence=1, morale=1, bars_supply=True),
    "sea": Terrain(like="sea", sea=True),
}


class LinkKind(Table, frozen=True, kw_only=True):
    name: Text = ""
    carries: Literal["land", "ships", "landings", "aircraft"] = "land"  # ships also use beaches; aircraft use all
    cost: Count = 0  # of the step, in place of the terrain's; 0 to pay the terrain's
    extra_cost: Count = 0
    own_steps: Annotated[int, Meta(ge=1, le=6)] = 1  # steps for that cost, between a side's own regions
    attack: Modifier = 0
    like: str = "plain"


LINK_KINDS = {
    "plain": LinkKind(),
    "road": LinkKind(like="road", cost=1),
    "rail": LinkKind(like="rail", cost=1, own_steps=3),
    "river": LinkKind(like="river", extra_cost=1, attack=-1),
    "bridge": LinkKind(like="bridge", cost=1, attack=-1),
    "beach": LinkKind(like="beach", carries="landings", attack=-2),
    "sea": LinkKind(like="sea", carries="ships"),
    "blocked": LinkKind(like="blocked", carries="aircraft"),
}
POINT = 60  # movement is counted in sixtieths, which every `own_steps` divides


class UnitType(Table, frozen=True, kw_only=True):
    name: Text = ""  # with none, its key
    domain: Domain = "land"
    kind: Literal["combat", "support", "leader"] = "combat"
    attack: Factor = 0
    defence: Factor = 0
    move: Count = 0  # an aircraft's range; with none, it never moves
    morale: Morale = 3
    hp: Hp = 1
    stacking: Annotated[int, Meta(ge=0, le=3)] = 0
    traits: tuple[Trait, ...] = ()
    combat_bonus: Bonus = 0  # a leader's
    morale_bonus: Bonus = 0
    boosts: Literal["factor", "morale"] = "factor"  # a booster's

    @property
    def holds_ground(self) -> bool:
        return self.domain == "land" and self.kind == "combat"

    @property
    def is_warship(self) -> bool:
        return self.domain == "sea" and self.kind == "combat" and "transport" not in self.traits


GARRISON = "garrison"  # the type of a fortress's own men, which every game has
