"""What a side sees of the enemy."""

from typing import Literal

from msgspec.structs import replace

from rules.boards.table import Point
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.skirmish.state import State
from rules.skirmish.troops import Contact, Wreck, number

Fate = Literal["killed", "withdrawn", "merged", "referee"]


class Labelled(Event, frozen=True, kw_only=True, tag="skirmish.labelled"):
    """Which enemy unit a label stands for. Nobody is told."""

    viewer: SeatId
    unit: str
    label: str

    def apply(self, state: State) -> None:
        side = state.sides[self.viewer]
        side.labels[self.unit], side.contacts_made = self.label, number(self.label)


class ContactSeen(Event, frozen=True, kw_only=True, tag="skirmish.contact_seen"):
    viewer: SeatId
    contact: Contact
    news: Literal["new", "again", "moved", "changed"]  # the last when more or fewer of its figures are in sight
    origin: Point | None = None  # where it was before it moved

    def apply(self, state: State) -> None:
        side = state.sides[self.viewer]
        side.lost.pop(self.contact.label, None)
        side.contacts[self.contact.label] = self.contact


class ContactLost(Event, frozen=True, kw_only=True, tag="skirmish.contact_lost"):
    viewer: SeatId
    label: str
    type: str
    at: Point

    def apply(self, state: State) -> None:
        side = state.sides[self.viewer]
        side.lost[self.label] = replace(side.contacts.pop(self.label), lost_in=state.round, lost_turn=state.turn)


class ContactGone(Event, frozen=True, kw_only=True, tag="skirmish.contact_gone"):
    """Every figure of it that was in sight. Nothing tells whether it had others."""

    viewer: SeatId
    label: str
    type: str
    at: Point
    fate: Fate

    def apply(self, state: State) -> None:
        side = state.sides[self.viewer]
        contact = side.contacts.pop(self.label)
        side.labels = {id: label for id, label in side.labels.items() if label != self.label}
        if self.fate == "killed" and contact.kind.is_vehicle:
            side.wrecks += (Wreck(type=self.type, at=self.at, facing=contact.facing, is_own=False),)
