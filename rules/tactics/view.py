"""What a seat, the public or the referee knows."""

import msgspec
from msgspec.structs import replace

from rules.boards.squares import Cell, reading_order
from rules.kernel.seats import REFEREE, SeatId
from rules.tactics.ground import Ground
from rules.tactics.scenario import Rules
from rules.tactics.sight import Sight, glimpse
from rules.tactics.state import Building, Contact, Outcome, Side, Stage, State, Unit
from rules.tactics.tables import BUILDING_POINTS, FULL_FUEL, FULL_HP, UNITS, Weather


class Banner(msgspec.Struct, frozen=True, kw_only=True):
    """A side as the viewer knows it. What is secret is None."""

    name: str
    is_bot: bool
    general: str
    is_out: bool
    funds: int | None
    meter: int | None


class View(msgspec.Struct, frozen=True, kw_only=True):
    viewer: str
    rules: Rules
    ground: Ground
    zones: dict[Cell, SeatId]
    stage: Stage
    round: int
    active: SeatId
    order: tuple[SeatId, ...]
    weather: Weather
    powers: dict[SeatId, str]
    outcome: Outcome | None
    sides: dict[SeatId, Banner]
    buildings: dict[Cell, Building]  # owners as last seen, and full points where progress is secret
    in_sight: tuple[Cell, ...]
    units: dict[str, Unit]  # the viewer's own, cargo included
    # Enemies in sight, by label. Those that the viewer has no label for, as the public has none, are by cell.
    contacts: dict[str, Contact]
    lost: dict[str, Contact]
    units_made: int  # the viewer's last id and label
    contacts_made: int
    state: State | None  # for the referee alone

    @property
    def armies(self) -> dict[SeatId, dict[str, Unit]]:
        """Every side's units, for the referee alone."""
        return {id: side.units for id, side in self.state.sides.items()} if self.state else {}

    @property
    def is_to_play(self) -> bool:
        is_playing = self.viewer in self.sides and not self.sides[self.viewer].is_out
        return is_playing and (self.stage == "setup" or (self.stage == "turn" and self.active == self.viewer))

    @property
    def funds(self) -> int:
        return (self.sides[self.viewer].funds or 0) if self.viewer in self.sides else 0

    @property
    def meter(self) -> int:
        return (self.sides[self.viewer].meter or 0) if self.viewer in self.sides else 0

    def enemies(self) -> list[Unit]:
        """The contacts, with their labels for ids. What is unknown of one is taken to be full."""
        return [
            Unit(
                side=contact.side,
                id=label,
                type=contact.type,
                cell=contact.cell,
                hp=FULL_HP if contact.hp is None else contact.hp,
                ammo=UNITS[contact.type].ammo if contact.ammo is None else contact.ammo,
                fuel=FULL_FUEL if contact.fuel is None else contact.fuel,
                is_dived=contact.is_dived,
            )
            for label, contact in self.contacts.items()
        ]


def view(state: State, viewer: str) -> View:
    side = state.sides.get(viewer)
    sees_all = viewer == REFEREE or state.outcome is not None
    is_clear = sees_all or not state.rules.fog
    return View(
        viewer=viewer,
        rules=state.rules,
        ground=state.ground,
        zones=state.zones,
        stage=state.stage,
        round=state.round,
        active=state.active,
        order=state.order,
        weather=state.weather,
        powers=state.powers,
        outcome=state.outcome,
        sides={id: _banner(other, is_clear or id == viewer) for id, other in state.sides.items()},
        buildings=state.buildings if is_clear else _buildings(state, side),
        in_sight=tuple(state.ground.board) if is_clear else Sight(state, viewer).cells() if side else (),
        units=side.units if side else {},
        contacts=_in_the_clear(state, viewer, sees_all) if is_clear else side.contacts if side else {},
        lost=side.lost if side and not sees_all else {},
        units_made=side.units_made if side else 0,
        contacts_made=side.contacts_made if side else 0,
        state=state if viewer == REFEREE else None,
    )


def _banner(side: Side, is_open: bool) -> Banner:
    funds, meter = (side.funds, side.meter) if is_open else (None, None)
    return Banner(
        name=side.name, is_bot=side.is_bot, general=side.general, is_out=side.is_out, funds=funds, meter=meter
    )


def _buildings(state: State, side: Side | None) -> dict[Cell, Building]:
    if side is None:
        return {cell: Building(owner) for cell, owner in state.first_owners.items()}
    held = {unit.cell for unit in side.units.values()}
    return {
        cell: Building(owner, state.buildings[cell].points if owner == side.id or cell in held else BUILDING_POINTS)
        for cell, owner in side.owners.items()
    }


def _in_the_clear(state: State, viewer: str, sees_all: bool) -> dict[str, Contact]:
    side = state.sides.get(viewer)
    labels = {contact.cell: label for label, contact in side.contacts.items()} if side else {}
    contacts = {}
    for unit in sorted(state.on_map(), key=lambda unit: reading_order(unit.cell)):
        label = labels.get(unit.cell, "")
        if unit.side != viewer and (sees_all or label or not unit.is_dived):
            contact = glimpse(unit, unit.id if viewer == REFEREE else label)
            if sees_all or not unit.is_dived:
                cargo = tuple(carried.type for carried in state.sides[unit.side].cargo(unit))
                contact = replace(contact, hp=unit.hp, ammo=unit.ammo, fuel=unit.fuel, cargo=cargo)
            contacts[label or unit.cell] = contact
    return contacts
