"""A sheet in the making, with where it should leave each unit and what it should leave of each enemy."""

import random
from dataclasses import dataclass

from rules.boards.table import CM, Point, written
from rules.skirmish.bot.atlas import atlas
from rules.skirmish.bot.odds import Fighter
from rules.skirmish.tables import LEADER_SCORE, SIGHT_INTO_COVER, UnitType
from rules.skirmish.troops import Contact, Unit, number
from rules.skirmish.view import View

MEMORY = 2  # rounds for which a lost contact is still reckoned with
LEADER_WORTH = LEADER_SCORE + 10


@dataclass
class Foe:
    label: str  # empty if it is out of sight
    at: Point
    fighter: Fighter
    price: float  # of a figure
    left: float  # figures, after the attacks planned so far
    menace: float = 1  # how likely it is to be about there
    presence: float = 1  # and to be found on that very spot


@dataclass(eq=False)
class Actor:
    unit: Unit
    at: Point
    ap: int
    stride: int  # for 1 AP
    goal: Point
    aboard: str = ""
    slack: int = 0  # how near the goal is near enough
    holds: bool = False  # the goal is an objective, and it is the one to keep it
    has_fired: bool = False

    @property
    def kind(self) -> UnitType:
        return self.unit.kind

    @property
    def fighter(self) -> Fighter:
        return Fighter(self.unit.type, self.unit.strength, self.unit.sidearm, bool(self.unit.weapons))

    @property
    def price(self) -> float:
        return LEADER_WORTH if self.unit.type == "LEADER" else self.unit.price

    @property
    def pace(self) -> int:
        """For a whole turn."""
        return self.stride * self.kind.ap


class Plan:
    def __init__(self, view: View, rng: random.Random) -> None:
        self.view, self.rng, self.atlas = view, rng, atlas(view.table)
        self.lines: list[str] = []
        self.actors = [
            Actor(unit, unit.at, unit.kind.ap, view.sky.move(unit.kind, unit.options), unit.at, unit.aboard)
            for unit in view.units.values()
        ]
        self.foes = [*map(_seen, view.contacts.values()), *self._remembered()]
        self.turns_left = view.rules.rounds - view.round  # after this one
        has_last_word = not self.turns_left and view.first != view.viewer
        # A bot that was always as careful could be foreseen, and two of them could wait for each other for ever.
        self.caution = 0 if has_last_word else rng.uniform(0.7, 1.2)

    def order(self, verb: str, actor: Actor, *words: str) -> None:
        self.lines.append(" ".join([verb, actor.unit.id, *words]))

    def move(self, actor: Actor, goal: Point, ap: int) -> None:
        self.order("MOVE", actor, written(goal))
        actor.at, actor.ap = goal, actor.ap - ap

    def afoot(self) -> list[Actor]:
        return [actor for actor in self.actors if not actor.aboard]

    def living(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.left > 0.1]

    def _remembered(self) -> list[Foe]:
        view, survey = self.view, self.atlas.survey
        lost = [contact for contact in view.lost.values() if view.round - contact.lost_in <= MEMORY]
        eyes = [actor.at for actor in self.afoot()]
        if not (lost and eyes):
            return []
        lines, foes = survey.lines(eyes, [contact.at for contact in lost]), []
        for n, contact in enumerate(lost):
            later = (seen for seen in view.contacts.values() if number(seen.label) > number(contact.label))
            if any(seen.type == contact.type for seen in later):
                continue  # probably the same unit, under a new label
            can_hide = contact.kind.gear in ("foot", "gun") and survey.is_cover(contact.at)
            sight = SIGHT_INTO_COVER - CM if can_hide else view.sky.sight
            has_gone = (lines.is_clear[:, n] & (lines.distance[:, n] <= sight)).any()
            foe, freshness = _seen(contact), 0.7 ** (1 + view.round - contact.lost_in)
            foe.label, foe.menace, foe.presence = "", freshness, 0 if has_gone else 0.8 * freshness
            foes.append(foe)
        return foes


def _seen(contact: Contact) -> Foe:
    kind, strength = contact.kind, len(contact.figures)
    usual = "" if kind.is_vehicle else "BAYONET" if kind.name == "RIFLES" else "KNIFE"
    price = LEADER_WORTH if kind.name == "LEADER" else kind.points
    return Foe(contact.label, contact.at, Fighter(kind.name, strength, contact.sidearm or usual), price, strength)
