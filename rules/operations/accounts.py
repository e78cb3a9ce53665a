"""What both sides are told of a fight: who was there, every modifier and every die, read 0 to 9."""

from typing import Literal

import msgspec

from rules.kernel.seats import SeatId

Action = Literal["field", "assault", "naval", "interception", "flak", "strike"]
RoundName = Literal["flak", "air", "artillery", "ambush", "recon", "main", "further", "pursuit", "volley"]
Cause = Literal[
    "terrain", "link", "supply", "entrenched", "armour", "air", "leader", "booster",
    "concentric", "recon", "effect", "walls", "pursuit", "strike", "cap", "units", "other",
]  # fmt: skip
Fate = Literal["fighting", "demoralised", "panicked", "spent", "turned_back", "eliminated"]
# How the loser left. "morale": it retreated when its morale ran out. "losses": by its RETREAT setting, or at sea and
# in the air for having lost more. "time": after the last round. "none": nobody lost.
Exit = Literal["destroyed", "routed", "surrendered", "morale", "losses", "time", "none"]
Modifiers = tuple[tuple[Cause, int], ...]


class Combatant(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    side: SeatId
    type: str
    hp: int  # at the start
    left: int  # at the end
    fate: Fate = "fighting"
    unit: str = ""  # its id, for its own side only; a garrison has none


class Shot(msgspec.Struct, frozen=True, array_like=True, gc=False):
    by: int  # a combatant's place in the list; in a round of flak, that of the aircraft fired at
    need: int  # the highest die that hits, from 0 to 8
    die: int
    modifiers: Modifiers = ()  # "cap" is what the limit took back, "other" an enemy's supply and effects

    @property
    def hits(self) -> bool:
        return self.die <= self.need


class Nerve(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A shaken unit's roll."""

    of: int
    need: int
    die: int
    fate: Fate


class Rally(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The roll of a side with no morale left. Over `need`, it routs."""

    side: SeatId
    need: int
    die: int


class Round(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: RoundName
    shots: tuple[Shot, ...] = ()
    hits: tuple[int, ...] = ()  # who lost each hp
    nerves: tuple[Nerve, ...] = ()
    rallies: tuple[Rally, ...] = ()
    morale: tuple[int, ...] = ()  # after it, in a land battle: the attacker's, then the defender's
    first: tuple[SeatId, ...] = ()  # sides whose hits landed first


class Account(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    action: Action
    region: str
    attacker: SeatId
    defender: SeatId
    combatants: tuple[Combatant, ...]
    rounds: tuple[Round, ...]
    loser: SeatId = ""
    exit: Exit = "none"
    origins: tuple[str, ...] = ()  # where the attack came from: a sea for a landing, the region itself for a sortie
    morale: dict[SeatId, Modifiers] = {}  # what each side's morale was made of; it starts at 1 at least
    cards: dict[SeatId, str] = {}
    is_breakthrough: bool = False

    def lost(self, side: SeatId) -> int:
        """In hp."""
        return sum(one.hp - one.left for one in self.combatants if one.side == side and one.fate != "spent")
