"""What a tap on a stack, a unit, a region, a card or a choice offers, given the rest of the sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.kernel.shortcuts import TAPPED_AREA, Shortcut
from rules.kernel.verbs import Order
from rules.operations import effect_words, routes, words
from rules.operations.control import has_hangar
from rules.operations.effects import Occasion, holds
from rules.operations.rehearsal import rehearse
from rules.operations.state import Side, State, Unit
from rules.operations.texts import _, say
from rules.operations.view import View
from rules.operations.world import RegionId


def shortcuts(view: View, sheet: Sequence[Order], subject: str) -> list[Shortcut]:
    if not view.is_to_play:
        return []
    # Cards and reinforcements come before any move, and may change where it can go.
    early = [order for order in sheet if order.verb in ("PLAY", "CHOOSE", "PLACE")]
    return list(_Offers(view, sheet, rehearse(view, early).state, rehearse(view, sheet).state).about(subject))


@dataclass(frozen=True)
class _Offers:
    view: View
    sheet: Sequence[Order]
    before: State  # with no unit moved
    after: State  # the whole sheet, if its attacks succeed

    @property
    def own(self) -> Side:
        return self.before.sides[self.view.viewer]

    def about(self, subject: str) -> Iterator[Shortcut]:
        own = self.view.own
        assert own
        if subject in self.view.world.regions:
            yield from self.region(subject)
        elif subject in own.hand:
            yield from self.card(subject, own.hand[subject])
        elif subject in own.choices:
            yield from self.choice(subject, own.choices[subject])
        elif subject in own.waiting:
            yield from self.entries(own.waiting[subject])
        elif unit := self.own.units.get(subject):
            yield from self.aircraft(unit) if self.before.kind(unit).domain == "air" else self.movers(subject, [unit])
            if unit.hp < self.before.kind(unit).hp:
                yield from self.button(f"REPLACE {unit.id}", _("Take replacements"))

    def has_order(self, subject: str, *verbs: str) -> bool:
        return any(order.verb in verbs and subject in (*order.all("unit"), order["stack"]) for order in self.sheet)

    def button(self, line: str, label: str, note: str = "") -> Iterator[Shortcut]:
        """Only if the order would be carried out."""
        order = words.PARSER.stored(line)
        others = [other for other in self.sheet if other.slot != order.slot]
        if rehearse(self.view, [*others, order]).verdicts[order].outcome == "done":
            yield Shortcut(line, label, note)

    def name(self, region: RegionId) -> str:
        return words.region_name(self.view, region)

    def region(self, id: RegionId) -> Iterator[Shortcut]:
        state, seat = self.before, self.view.viewer
        there = [unit for unit in self.own.units.values() if unit.region == id and state.kind(unit).move]
        free = [unit for unit in there if not self.has_order(unit.id, "MOVE", "SHIP")]
        if stack := [unit for unit in free if state.kind(unit).domain == ("sea" if state.world.is_sea(id) else "land")]:
            yield from self.movers(id, stack)
        elif planes := [unit for unit in there if state.kind(unit).domain == "air"]:
            yield from self.strikes(id, planes)
        if id in self.view.enemies:
            yield from self.support(id)
        if id in state.fortresses and state.holder(id) == seat:
            is_out = id in self.after.sides[seat].stays_out
            label = _("Shelter if attacked") if is_out else _("Fight outside the walls")
            yield Shortcut(f"SHELTER {id} {'ON' if is_out else 'OFF'}", label)

    def movers(self, subject: str, units: list[Unit]) -> Iterator[Shortcut]:
        """Once they have a move the map goes dark again, so that a tap on the next stack cannot change it."""
        state = self.before
        if not self.has_order(subject, "MOVE", "SHIP"):
            yield from (Shortcut(f"MOVE {subject} {id}", area=id) for id in routes.reach(state, units))
            if state.has(self.view.viewer, "port", units[0].region):
                for shore in shores(state, units[0]):
                    yield from self.button(f"SHIP {subject} {shore}", _("Ship to {region}", region=self.name(shore)))
        moved = self.after.sides[self.view.viewer].units.get(units[0].id, units[0])
        if state.kind(moved).domain != "land":
            return
        if moved.region in state.fortresses:
            # In this order, a region is where the units end their move.
            stormers = subject if subject == moved.id else moved.region
            yield from self.button(
                f"ASSAULT {stormers}", _("Make a sortie") if moved.is_inside else _("Storm the fortress")
            )
        if moved.region in state.held_by(state.enemy_of(moved.side)):
            for id in routes.land_neighbours(state, moved.region):
                if state.owners[id] != moved.side:
                    yield from self.button(f"EXPLOIT {subject} {id}", _("Exploit to {region}", region=self.name(id)))

    def support(self, id: RegionId) -> Iterator[Shortcut]:
        """For a region that the enemy holds."""
        for unit in self.own.units.values():
            if "tactical" in self.before.kind(unit).traits and not self.has_order(unit.id, "STRIKE", "REBASE"):
                label = _("Strike with {unit}", unit=words.unit_name(self.view, unit))
                yield from self.button(f"STRIKE {unit.id} {id}", label)
        assert self.view.own
        for card, key in self.view.own.hand.items():
            if self.view.world.cards[key].phase == "battle":
                yield from self.button(f"PLAY {card} {id}", _("Play {card}", card=words.card_name(self.view, key)))

    def strikes(self, subject: str, planes: list[Unit]) -> Iterator[Shortcut]:
        if not self.has_order(subject, "STRIKE", "REBASE"):
            reach = min((routes.in_range(self.before, unit) for unit in planes), key=len)
            prompt = _("Tap a lit enemy to strike it.")
            if subject == planes[0].id:
                prompt = _("Tap a lit enemy to strike it, or a lit region of yours to cover it.")
            yield from (Shortcut(f"STRIKE {subject} {id}", "", prompt, id) for id in reach if id in self.view.enemies)

    def aircraft(self, unit: Unit) -> Iterator[Shortcut]:
        """A lit enemy is struck, and a lit region of one's own is covered."""
        state, seat = self.before, self.view.viewer
        if self.has_order(unit.id, "STRIKE", "REBASE", "COVER"):
            return
        yield from self.strikes(unit.id, [unit])
        held = {other.region for other in self.after.sides[seat].units.values()}
        for id in routes.in_range(state, unit):
            is_own = id in held or (state.world.regions[id].is_built and state.holder(id) == seat)
            if is_own and id not in (*self.view.enemies, unit.region):
                yield Shortcut(f"COVER {unit.id} {id}", "", _("Tap a lit region to cover it."), id)
        yield Shortcut(f"COVER {unit.id} {unit.region}", _("Cover {region}", region=self.name(unit.region)))
        if unit.cover:
            yield Shortcut(f"COVER {unit.id} OFF", _("End the cover"))
        for id in routes.in_range(state, unit, state.world.defaults.rebase_range):
            if id != unit.region and has_hangar(state, seat, id):
                yield Shortcut(f"REBASE {unit.id} {id}", _("Rebase to {region}", region=self.name(id)))

    def entries(self, unit: Unit) -> Iterator[Shortcut]:
        for id in unit.entries:
            yield from self.button(f"PLACE {unit.id} {id}", _("Arrive at {region}", region=self.name(id)))

    def card(self, id: str, key: str) -> Iterator[Shortcut]:
        card = self.view.world.cards[key]
        if any(order.verb in ("PLAY", "REACT") and order["card"] == id for order in self.sheet):
            return
        if card.phase == "battle":
            yield from self.button(f"PLAY {id}", _("Play in my first attack"))
            yield Shortcut(f"REACT {id} ALL", _("Hold ready for the enemy's attack"))
        elif card.target == "region":
            yield Shortcut(f"PLAY {id} {TAPPED_AREA}", _("Tap the region to play it on."))
        elif card.target == "unit":
            for unit in self.own.units.values():
                if holds(self.before, card.when, Occasion(unit.side, "card", key, unit=unit)):
                    yield Shortcut(f"PLAY {id} {unit.id}", words.unit_name(self.view, unit))
        else:
            yield from self.button(f"PLAY {id}", _("Play {card}", card=say(card.name)))

    def choice(self, id: str, key: str) -> Iterator[Shortcut]:
        """An option with a target is left to the bare verb, which asks for it."""
        for number, option in enumerate(self.view.incidents[key].options, 1):
            if option.target == "none":
                note = effect_words.effects(self.view, option.effects, self.view.viewer)
                yield Shortcut(f"CHOOSE {id} {number}", say(option.name), note)


def shores(state: State, unit: Unit) -> list[RegionId]:
    """Where a transport that shares the unit's port could take it."""
    ships = [ship for ship in state.units_in(unit.side, unit.region, "sea") if "transport" in state.kind(ship).traits]
    return [id for id in state.owners if any(routes.landing_route(state, ship, id) for ship in ships)]
