"""Envoys to independent empires: an embassy if one realm sends them, an audience if several do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.boards.hexes import Hex
from rules.empires.diplomacy.events import AllianceChanged, EnvoysHeard
from rules.empires.diplomacy.intents import EMBASSY_PRICE, borders, embassy_cost, empire_courted
from rules.empires.diplomacy.pacts import carry_out
from rules.empires.diplomacy.tables import AUDIENCE, EMBASSY
from rules.empires.events.calendar import CrownsChanged
from rules.empires.founding.attitudes import attitude
from rules.empires.lands import INDEPENDENT
from rules.empires.orders import verdict
from rules.empires.sight import glimpse
from rules.empires.state import State
from rules.empires.territory import annex, empire_at
from rules.empires.view import View
from rules.kernel.dice import D6, Dice
from rules.kernel.events import Event, Outcome, Throw
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

_VERDICTS: dict[str, tuple[Outcome, str]] = {
    "sent home": ("failed", "envoys-sent-home"),
    "outbid": ("failed", "envoys-outbid"),
    "alliance for a year": ("done", "envoys-allied"),
    "submission": ("done", "envoys-obeyed"),
}

Empire = tuple[Hex, ...]


@dataclass(frozen=True)
class _Mission:
    realm: SeatId
    order: Order

    def answered(self, answer: str, rule: str, rolls: tuple[Throw, ...]) -> Iterator[Event]:
        outcome, reason = _VERDICTS[answer]
        yield EnvoysHeard(audience=(self.realm,), hex=self.order["hex"], answer=answer)
        yield verdict(self.realm, self.order.line, outcome, reason, rule, rolls, hex=self.order["hex"])


def embassies(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    courts: dict[Empire, list[_Mission]] = {}

    def send(state: State, known: View, order: Order) -> Iterator[Event]:
        empire, realm, cost = _empire(state, known, order["hex"]), known.realm, embassy_cost(order)
        if earlier := next((mission for mission in courts.get(empire, ()) if mission.realm == realm.id), None):
            raise Impossible("one-embassy", hex=earlier.order["hex"])
        if cost > realm.crowns:
            raise Impossible("no-crowns", cost=cost, left=realm.crowns)
        courts.setdefault(empire, []).append(_Mission(realm.id, order))
        yield CrownsChanged(audience=(realm.id,), realm=realm.id, change=-cost, cause="embassy")

    yield from carry_out(state, sheets, "EMBASSY", send, EMBASSY.rule)
    for empire, missions in courts.items():
        if len(missions) == 1:
            yield from _embassy(state, empire, missions[0], dice.about(empire[0]))
        else:
            yield from _audience(state, empire, missions, dice.about(empire[0]))


def _empire(state: State, known: View, hex: Hex) -> Empire:
    empire_courted(known, hex)
    empire = sorted(empire_at(state, hex))
    if state.lands[hex].owner != INDEPENDENT or not borders(known, empire):
        raise Impossible("no-common-border", hex=hex)
    return tuple(empire)


def _embassy(state: State, empire: Empire, mission: _Mission, dice: Dice) -> Iterator[Event]:
    answer = dice.consult(EMBASSY, attitude(state, mission.realm, mission.order["hex"]))
    yield from mission.answered(answer, EMBASSY.rule, dice.shown())
    yield from _grant(state, empire, mission.realm, answer, dice)


def _audience(state: State, empire: Empire, missions: Sequence[_Mission], dice: Dice) -> Iterator[Event]:
    answer, mood = dice.consult(AUDIENCE), dice.shown()
    if answer == "sent home":
        for mission in missions:
            yield from mission.answered(answer, AUDIENCE.rule, mood)
        return
    own = {mission: dice.about(mission.realm, empire[0]) for mission in missions}
    pleas = {
        mission: own[mission].roll(D6, AUDIENCE.rule)
        + (embassy_cost(mission.order) - EMBASSY_PRICE)
        + attitude(state, mission.realm, mission.order["hex"])
        for mission in missions
    }
    winner = dice.draw([mission for mission in missions if pleas[mission] == max(pleas.values())], AUDIENCE.rule)
    for mission in missions:
        yield from mission.answered(
            answer if mission is winner else "outbid", AUDIENCE.rule, mood + own[mission].shown()
        )
    yield from _grant(state, empire, winner.realm, answer, dice)


def _grant(state: State, empire: Empire, realm: SeatId, answer: str, dice: Dice) -> Iterator[Event]:
    if answer == "submission":
        for hex in empire:
            yield from annex(state, hex, realm, dice, cause="embassy")
    elif answer == "alliance for a year":
        yield AllianceChanged(hexes=empire, ally=realm)
        yield glimpse(state, realm, empire)
