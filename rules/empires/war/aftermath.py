"""What a battle costs: characters, rout, pursuit, and the wounded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.empires.armies import casualties
from rules.empires.events.armies import TroopsLost
from rules.empires.events.base import about
from rules.empires.pieces import Force, Unit
from rules.empires.war.events import CharacterFell, Fate, Pursued, WoundedTended
from rules.empires.war.parties import Side
from rules.empires.war.prisoners import seize_engines, seize_provisions, take_spoils
from rules.empires.war.state import Battle, Outcome
from rules.empires.war.tables import FALLEN_CHARACTER, PURSUIT, RECOVERY
from rules.kernel.dice import D6, Dice
from rules.kernel.events import Event, Throw


@dataclass
class Fallen:
    side: int
    force: Force
    unit: Unit
    fate: Fate
    rolls: tuple[Throw, ...] = ()


@dataclass
class Aftermath:
    battle: Battle
    sides: tuple[Side, Side]
    outcome: Outcome
    dice: Dice
    is_merciful: bool
    was_pursued: bool = False
    heroes: dict[tuple[str, str], Fallen] = field(default_factory=dict)

    @property
    def is_rout(self) -> bool:
        """Nobody flees from an assault: one side has its walls, and the other its lines."""
        return self.outcome.scale in ("major", "massacre") and self.battle.kind != "assault"

    def count_the_cost(self) -> Iterator[Event]:
        self._roll_for_heroes()
        if (won := self.outcome.winner) is not None and not self.sides[1 - won].is_levy:
            winner, loser = self.sides[won], self.sides[1 - won]
            if self.is_rout:
                yield from seize_provisions(loser.state, loser.forces, winner.lead if winner.forces else None)
            standing = [
                side.party.points - fallen for side, fallen in zip(self.sides, self.outcome.fallen, strict=True)
            ]
            is_free_to = self.battle.kind != "assault" and not self.is_merciful
            if is_free_to and winner.agrees("PURSUE", standing[won], standing[1 - won]):
                yield from self._pursue(winner, loser, 1 - won)
        for hero in self.heroes.values():
            yield CharacterFell(**about(hero.force), rolls=hero.rolls, unit=hero.unit, fate=hero.fate)
            if hero.fate == "captured" and (captor := self.sides[1 - hero.side]).forces:
                yield from take_spoils(captor.state, captor.lead, hero.force.realm, [hero.unit])
        for n, side in enumerate(self.sides):
            if not side.is_levy and self.outcome.fallen[n]:
                yield from self._tend(side, n)
            if self.is_rout and n != won:  # only now, so that they bear their share of the fallen
                yield from _mercenaries_flee(side.forces)

    def _roll_for_heroes(self) -> None:
        for n, place in self.outcome.heroes:
            hero = self.sides[n].party.heroes[place]
            force = self.sides[n].state.realms[hero.realm].force_with(hero.id)
            if force is None:
                continue
            dice = self.dice.about(hero.realm, hero.id)
            fate = dice.consult(FALLEN_CHARACTER)
            # Independents keep no prisoners.
            if fate == "captured" and (self.outcome.winner != 1 - n or self.sides[1 - n].is_levy):
                fate = "wounded"
            self.heroes[hero.realm, hero.id] = Fallen(n, force, force.units[hero.id], fate, dice.shown())

    def _pursue(self, winner: Side, loser: Side, beaten: int) -> Iterator[Event]:
        state, dice = winner.state, self.dice.about(winner.hex, winner.owner)
        result = dice.consult(PURSUIT)
        toll = 50 * dice.roll(D6, PURSUIT.rule) if result in ("cut down", "general taken", "rearguard") else 0
        self.was_pursued = True
        yield Pursued(
            audience=(*winner.realms, *loser.realms),
            rolls=dice.shown(),
            hex=winner.hex,
            pursuer=winner.owner,
            quarry=loser.owner,
            result=result,
        )
        if result == "scattered":
            yield from seize_engines(state, loser.forces, winner.lead)
        if result in ("scattered", "baggage taken"):
            yield from seize_provisions(state, loser.forces, winner.lead)
        if result == "general taken":
            self._take_general(loser.lead, beaten, dice)
        yield from self._share(winner.forces if result == "rearguard" else loser.forces, toll, "pursuit")

    def _take_general(self, force: Force, side: int, dice: Dice) -> None:
        dead = {hero.unit.id for hero in self.heroes.values() if hero.force is force and hero.fate == "dead"}
        if alive := [unit for unit in force.characters if unit.level and unit.id not in dead]:
            unit = force.general if force.general in alive else None
            unit = unit or dice.draw(alive, PURSUIT.rule)
            self.heroes[force.realm, unit.id] = Fallen(side, force, unit, "captured")

    def _tend(self, side: Side, n: int) -> Iterator[Event]:
        modifier = 0 if self.outcome.winner is None else 1
        if self.outcome.winner == 1 - n:
            modifier = -1 - self.was_pursued - 2 * self.is_rout
        dice, fallen = self.dice.about(side.hex, side.owner), self.outcome.fallen[n]
        saved = int(fallen * dice.consult(RECOVERY, modifier))
        losses = list(self._share(side.forces, fallen - saved, "battle"))
        yield WoundedTended(
            audience=side.realms,
            rolls=dice.shown(),
            hex=side.hex,
            owner=side.owner,
            fallen=fallen,
            saved=saved,
            modifier=modifier,
            lost=sum(loss.points for loss in losses),
        )
        yield from losses

    def _share(self, forces: Sequence[Force], points: int, cause: str) -> Iterator[TroopsLost]:
        for force, share in zip(forces, shares(points, [force.troop_points for force in forces]), strict=True):
            if losses := casualties(force, share, self.dice.about(force.realm, force.id)):
                yield TroopsLost(**about(force), losses=losses, cause=cause)


def _mercenaries_flee(forces: Sequence[Force]) -> Iterator[Event]:
    for force in forces:
        if hired := {unit.id: (unit.models, unit.points) for unit in force.troops if unit.hired == "mercenary"}:
            yield TroopsLost(**about(force), losses=hired, cause="mercenaries fled")


def shares(total: int, weights: Sequence[int]) -> list[int]:
    """In proportion, the largest remainders taking the odd points."""
    whole = sum(weights) or 1
    parts = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda n: -(total * weights[n] % whole))
    for n in by_remainder[: total - sum(parts)]:
        parts[n] += 1
    return parts
