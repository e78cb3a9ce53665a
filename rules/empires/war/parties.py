"""Who stands on each side of a battle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.boards.hexes import Hex
from rules.empires.events.lands import GarrisonMustered
from rules.empires.founding.tables import garrisons
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Force
from rules.empires.policies import agrees
from rules.empires.state import State
from rules.empires.tables import GARRISON
from rules.empires.war.ratings import leader
from rules.empires.war.state import Hero, Party
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


def points_of(forces: Sequence[Force]) -> int:
    return sum(force.points for force in forces)


def outside(state: State, hex: Hex) -> list[Force]:
    return [force for force in state.forces_at(hex) if not force.inside]


def inside(state: State, hex: Hex) -> list[Force]:
    return [force for force in state.forces_at(hex) if force.inside]


def has_levy(state: State, hex: Hex) -> bool:
    """Whether an independent garrison holds the hex."""
    land = state.lands[hex]
    return land.owner == INDEPENDENT and land.settlement in GARRISON


def muster_levy(state: State, hex: Hex, dice: Dice) -> Iterator[Event]:
    land = state.lands[hex]
    if land.garrison is None:
        yield GarrisonMustered(hex=hex, points=dice.about(hex).consult(garrisons(state.scenario)[land.settlement]))


def is_foe(state: State, realm: SeatId, hex: Hex) -> bool:
    """Whether the realm is at war with whoever owns the hex."""
    land = state.lands[hex]
    if land.owner == INDEPENDENT:
        return land.ally != realm
    return bool(land.owner) and state.treaties.stance(realm, land.owner) == "war"


def rally(state: State, among: Sequence[Force], realm: SeatId, foe: str, foe_points: int) -> list[Force]:
    """The realm's forces, and its allies' that will fight. An ally that has any pact with the foe abstains."""
    own = [force for force in among if force.realm == realm]
    stance = state.treaties.stance
    return own + [
        force
        for force in among
        if force.realm != realm
        and stance(force.realm, realm) == "alliance"
        and stance(force.realm, foe) == "war"
        and agrees(state.realms[force.realm], force, "SUPPORT", points_of(own) + force.points, foe_points)
    ]


def party_of(forces: Sequence[Force], owner: SeatId) -> Party:
    return Party(
        owner=owner,
        forces=tuple((force.realm, force.id) for force in forces),
        allies=tuple(dict.fromkeys(force.realm for force in forces if force.realm != owner)),
        points=points_of(forces),
        troop_points=sum(force.troop_points for force in forces),
        heroes=tuple(
            Hero(realm=force.realm, id=unit.id, name=unit.name, level=unit.level)
            for force in forces
            for unit in force.characters
            if unit.level
        ),
        speaker=owner,
    )


def levy_of(state: State, hex: Hex) -> Party:
    points = state.lands[hex].garrison or 0
    return Party(owner=INDEPENDENT, points=points, troop_points=points)


@dataclass
class Side:
    """A party with its forces as they are now."""

    state: State
    party: Party
    hex: Hex

    @property
    def owner(self) -> str:
        return self.party.owner

    @property
    def is_levy(self) -> bool:
        return self.owner == INDEPENDENT

    @property
    def forces(self) -> list[Force]:
        return [force for force in self.state.forces_at(self.hex) if (force.realm, force.id) in self.party.forces]

    @property
    def realms(self) -> tuple[SeatId, ...]:
        return () if self.is_levy else (self.owner, *self.party.allies)

    @property
    def lead(self) -> Force:
        return leader(self.forces, self.owner)

    def agrees(self, key: str, own: int, enemy: int) -> bool:
        return bool(self.forces) and agrees(self.state.realms[self.lead.realm], self.lead, key, own, enemy)
