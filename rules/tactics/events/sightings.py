"""What one side sees, told to it alone."""

import msgspec
from msgspec.structs import replace

from rules.boards.squares import Cell
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.tactics.state import Contact, State


class Sighting(Event, frozen=True, kw_only=True):
    viewer: SeatId


class ContactSighted(Sighting, frozen=True, kw_only=True, tag="tactics.contact_sighted"):
    contact: Contact

    def apply(self, state: State) -> None:
        side = state.sides[self.viewer]
        side.contacts[self.contact.label] = self.contact
        side.contacts_made += 1


class ContactMoved(Sighting, frozen=True, kw_only=True, tag="tactics.contact_moved"):
    """It was in sight before its move, and is after it."""

    contact: Contact  # as it now is
    origin: Cell

    def apply(self, state: State) -> None:
        state.sides[self.viewer].contacts[self.contact.label] = self.contact


class ContactChangedDepth(Sighting, frozen=True, kw_only=True, tag="tactics.contact_changed_depth"):
    contact: Contact  # as it now is

    def apply(self, state: State) -> None:
        state.sides[self.viewer].contacts[self.contact.label] = self.contact


class ContactLost(Sighting, frozen=True, kw_only=True, tag="tactics.contact_lost"):
    contact: Contact  # as it last was
    is_destroyed: bool = False

    def apply(self, state: State) -> None:
        side = state.sides[self.viewer]
        del side.contacts[self.contact.label]
        if not self.is_destroyed:
            side.lost[self.contact.label] = replace(self.contact, lost_in=state.round)


class OwnerSeen(Sighting, frozen=True, kw_only=True, tag="tactics.owner_seen"):
    """This is also how a side learns that it has won or lost a building."""

    cell: Cell
    owner: SeatId
    was: SeatId  # as far as the viewer knew

    def apply(self, state: State) -> None:
        state.sides[self.viewer].owners[self.cell] = self.owner


class CaptureSeen(Sighting, frozen=True, kw_only=True, tag="tactics.capture_seen"):
    """An enemy is capturing one of the viewer's buildings or, without fog, any building."""

    cell: Cell
    side: SeatId
    points: int  # left


class Party(msgspec.Struct, frozen=True, kw_only=True):
    side: SeatId
    label: str  # the id of one of the viewer's units, or its label for a contact
    type: str
    cell: Cell


class ShotSeen(Sighting, frozen=True, kw_only=True, tag="tactics.shot_seen"):
    """What the viewer could not tell is left out. Its `rolls` are only shown without fog."""

    attacker: Party | None = None
    target: Party | None = None
    is_return: bool = False
    number: int | None = None
    hits: int | None = None
    destroys: bool = False
    cargo: tuple[str, ...] = ()  # the types that went down with the target
