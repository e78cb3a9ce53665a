"""What one viewer knows. Reports, maps, receipts and bots are made from this alone."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

import msgspec

from rules.boards.hexes import Hex
from rules.empires.diplomacy.state import Stance, Treaties
from rules.empires.espionage.state import Intrigue
from rules.empires.founding.state import Founding
from rules.empires.lands import Knowledge, Siege, Sighting
from rules.empires.pieces import Realm
from rules.empires.scenario import Scenario
from rules.empires.sight import sighting
from rules.empires.state import Banner, Calendar, Score, State
from rules.empires.war.state import War
from rules.empires.winter.state import Winter
from rules.empires.world import World
from rules.kernel.seats import REFEREE, SeatId

NOTHING_KNOWN = Sighting()


class View(msgspec.Struct, kw_only=True, omit_defaults=True, dict=True):
    viewer: str  # a seat, PUBLIC or REFEREE
    now: Calendar
    scenario: Scenario
    next_scenario: Scenario | None = None
    world: World
    banners: dict[SeatId, Banner]
    initiative: tuple[SeatId, ...]
    scores: tuple[Score, ...]
    winners: tuple[SeatId, ...] | None
    realms: dict[SeatId, Realm]  # those known in full: a seat's own, all for the referee, none for the public
    stocks: dict[Hex, int]  # of those realms, and of any place whose walls they hold
    knowledge: Knowledge
    sieges: dict[Hex, Siege]  # those it lays or endures, without the other side's secrets
    war: War
    winter: Winter
    treaties: Treaties
    intrigue: Intrigue
    founding: Founding
    truth: State | None = None  # for the referee alone, whose overrides are tried on a copy of it

    @property
    def realm(self) -> Realm:
        """The seat's own; an empty one for anyone else."""
        return self.realms.get(self.viewer) or Realm(id=self.viewer)

    @cached_property
    def capital_names(self) -> dict[Hex, str]:
        """Of two realms that have had the same capital, the first names it."""
        return {banner.capital: banner.capital_name for banner in reversed(self.banners.values())}

    def at(self, hex: Hex) -> Sighting:
        """The hex as it was last seen."""
        return self.knowledge.sightings.get(hex, NOTHING_KNOWN)

    def fog(self, hex: Hex) -> Literal["in sight", "remembered", "unknown"]:
        seen_on = self.knowledge.seen_on.get(hex)
        return "unknown" if seen_on is None else "in sight" if seen_on == self.now.turn else "remembered"

    def holds(self, hex: Hex) -> bool:
        return self.at(hex).owner == self.viewer

    def stance(self, owner: str) -> Stance:
        """How the viewer stands with another realm."""
        return self.treaties.stance(self.viewer, owner)

    def lands(self) -> list[Hex]:
        return sorted(hex for hex, seen in self.knowledge.sightings.items() if seen.owner == self.viewer)


def view(state: State, viewer: str) -> View:
    if state.winners is not None:  # the end lifts the fog
        realms, knowledge = state.realms, _everything(state)
    elif viewer in state.realms:
        realms, knowledge = {viewer: state.realms[viewer]}, state.knowledge[viewer]
    else:
        realms, knowledge = (state.realms, _everything(state)) if viewer == REFEREE else ({}, Knowledge())
    lands = ((hex, state.lands.get(hex)) for hex in knowledge.in_sight)
    walls = state.realms[viewer].walls if viewer in state.realms else set()
    return View(
        viewer=viewer,
        now=state.now,
        scenario=state.scenario,
        next_scenario=state.next_scenario,
        world=state.world,
        banners=state.banners,
        initiative=state.initiative,
        scores=state.scores,
        winners=state.winners,
        realms=realms,
        stocks={
            hex: land.stock for hex, land in lands if land and land.stock and (land.owner in realms or hex in walls)
        },
        knowledge=knowledge,
        sieges=dict(_sieges(state, viewer, walls)),
        war=state.war.known_to(REFEREE if state.winners is not None else viewer),
        winter=state.winter.known_to(REFEREE if state.winners is not None else viewer),
        treaties=state.treaties.known_to(REFEREE if state.winners is not None else viewer),
        intrigue=state.intrigue.known_to(REFEREE if state.winners is not None else viewer),
        founding=state.founding.known_to(REFEREE if state.winners is not None else viewer),
        truth=state if viewer == REFEREE else None,
    )


def _sieges(state: State, viewer: str, walls: set[Hex]) -> Iterator[tuple[Hex, Siege]]:
    for hex, siege in state.sieges.items():
        if viewer in (REFEREE, state.lands[hex].owner):
            yield hex, siege
        elif viewer == siege.besieger or hex in walls:
            yield hex, Siege(besieger=siege.besieger, since=siege.since, months=siege.months)


def _everything(state: State) -> Knowledge:
    hexes = list(state.world.tiles)
    return Knowledge(
        sightings={hex: sighting(state, hex, unseen=state.realms) for hex in hexes},
        seen_on=dict.fromkeys(hexes, state.now.turn),
        in_sight=hexes,
    )
