"""Checks a campaign's chain and every roll, and replays it from nothing against the caches."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field

import msgspec
from django.db import transaction

from campaign.archive.links import link_faults
from campaign.archive.rolls import DAMAGE, RollCheck, pledges_of
from campaign.journal.chain import chain_faults
from campaign.journal.reading import entries, records_of
from campaign.journal.snapshots import UNREADABLE, restore
from campaign.journal.tallies import saved_tallies, tally
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns.events import PREFIX, Opened, SeatResigned, TurnReopened
from campaign.turns.models import Opening, Sheet
from campaign.turns.referee_events.seating import SeatHandedOver
from campaign.turns.referee_events.timing import SeatMinded
from campaign.turns.referee_events.undoing import TurnAnnulled
from campaign.turns.selectors import codec_of, ruleset_of
from campaign.turns.sheets import CACHED_FIELDS, apply_to_sheets, blank_sheets
from rules.kernel.events import Event, Rolled, tag_of
from rules.kernel.game import Game

Progress = Callable[[int, int], object]


@dataclass
class Verification:
    events: int = 0
    turns: int = 0
    rolls: int = 0
    snapshots: int = 0
    annulments: int = 0
    fixed: list[str] = field(default_factory=list)  # the rolls whose faces a referee chose
    faults: list[str] = field(default_factory=list)


def verify_campaign(campaign_id: int, on_progress: Progress = lambda done, total: None) -> Verification:
    """With its linked battles. The counts are its own."""
    found = verify_alone(campaign_id, on_progress)
    for child in Campaign.objects.filter(parent=campaign_id).order_by("id"):
        try:
            battle = verify_alone(child.id, on_progress)
        except LookupError as error:  # its game is no longer installed
            battle = Verification(faults=[str(error)])
        found.faults += (f"{child}: {fault}" for fault in battle.faults)
        found.fixed += (f"{child}, {roll}" for roll in battle.fixed)
    try:
        found.faults += link_faults(Campaign.objects.get(id=campaign_id).root.id)
    except (*DAMAGE, LookupError) as error:
        found.faults.append(f"Its linked battles cannot be checked: {type(error).__name__}: {error}")
    return found


def verify_alone(campaign_id: int, on_progress: Progress) -> Verification:
    replay = _Replay(campaign_id)
    found, stream = replay.found, replay.campaign.stream
    found.faults += chain_faults(stream)
    records = records_of(entries(stream.id, until=stream.length), codec_of(replay.campaign))
    try:
        found.faults += replay.begin()
        for sequence, _at, event in records:
            found.faults += replay.take(sequence, event)
            found.events = sequence
            on_progress(sequence, stream.length)
    except (msgspec.DecodeError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError) as error:
        found.faults.append(f"The replay stops after event {found.events}: {type(error).__name__}: {error}")
    else:
        found.faults += replay.finish()
    return found


class _Replay:
    def __init__(self, campaign_id: int) -> None:
        # Play may go on meanwhile. Whatever can still change is read at one instant, and the lock is let go.
        with transaction.atomic():
            self.campaign = campaign = lock_campaign(campaign_id)
            self.stream = campaign.stream
            self.openings = {opening.id: opening for opening in campaign.openings.all()}
            self.open_sheets = {o.id: list(o.sheets.all()) for o in self.openings.values() if o.is_open}
            self.figures = saved_tallies(campaign.stream_id)
            self.annulments = dict(campaign.stream.annulments.values_list("sequence", "back_to"))
            self.caretaken = set(campaign.seats.filter(has_caretaker=True, holder=None).values_list("code", flat=True))
        self.minded: set[str] = set()  # the seats that the journal ever gave a caretaker
        self.states: dict[int, object] = dict.fromkeys(self.annulments.values())  # those that it goes back to
        self.standing: list[Opening] = []
        self.found = Verification()
        self.game = Game(ruleset_of(campaign), campaign.secret)
        self.opening: Opening | None = None
        self.sheets: dict[str, Sheet] = {}
        self.step = "set-up"

    def begin(self) -> Iterator[str]:
        pledges = pledges_of(self.campaign)
        self.dice = RollCheck(pledges)
        if not all(pledge.is_kept for pledge in pledges):
            yield "The dice secret is not the one that the campaign committed to."

    def take(self, sequence: int, event: Event) -> Iterator[str]:
        if isinstance(event, Rolled):
            yield from self._roll_faults(sequence, event)
        elif not tag_of(event).startswith(PREFIX):
            self.game.replay([event])
        elif (
            isinstance(event, SeatMinded)
            or (isinstance(event, SeatResigned) and not event.surrenders)
            or (isinstance(event, SeatHandedOver) and event.has_caretaker)
        ):
            self.minded.add(event.seat)
        elif isinstance(event, TurnAnnulled):
            yield from self._go_back(sequence, event)
        elif isinstance(event, Opened):
            yield from self._sheet_faults()
            yield from self._opening_faults(sequence, event)
            yield from self._snapshot_faults(sequence, event.turn)
            seated = (code for code, sheet in self.sheets.items() if sheet.seat.first_turn <= event.turn)
            if sequence in self.figures and self.figures[sequence] != tally(self.game, seated):
                yield f"Turn {event.turn}: the saved figures differ from the replayed game."
        self.dice.note(event)
        if self.opening:
            apply_to_sheets(self.sheets, event)
        if sequence in self.states:
            self.states[sequence] = deepcopy(self.game.state)

    def finish(self) -> Iterator[str]:
        yield from self._sheet_faults()
        for opening in self.openings.values():
            yield f"Turn {opening.turn} was opened, but the journal does not say so."
        for opening in (opening for opening in self.standing if opening.annulled_at):
            yield f"Turn {opening.turn} is marked as annulled, but the journal does not say so."
        if self.annulments:
            yield "The table of annulments has more than the journal."
        for seat in sorted(self.caretaken - self.minded):
            yield f"Seat {seat} has a caretaker, but the journal does not say why."

    def _go_back(self, sequence: int, event: TurnAnnulled) -> Iterator[str]:
        self.found.annulments += 1
        undone = [opening for opening in self.standing if opening.turn >= event.turn]
        self.standing = [opening for opening in self.standing if opening.turn < event.turn]
        if self.annulments.pop(sequence, None) != event.back_to or any(each.annulled_at != sequence for each in undone):
            yield f"Event {sequence}: the tables disagree with the journal on what was annulled."
        self.game.state = deepcopy(self.states[event.back_to])

    def _roll_faults(self, sequence: int, roll: Rolled) -> Iterator[str]:
        self.found.rolls += 1
        if roll.is_fixed:
            about = ", ".join(filter(None, [roll.step, roll.rule, roll.subject]))
            self.found.fixed.append(f"{about}: {' + '.join(map(str, roll.faces))}")
        if fault := self.dice.fault(roll, self.step):
            yield f"Event {sequence}: {fault}"

    def _opening_faults(self, sequence: int, event: Opened) -> Iterator[str]:
        self.found.turns = event.turn
        self.step = self.game.step.name
        self.opening = self.openings.pop(event.opening, None)
        told = event.turn, sequence, isinstance(event, TurnReopened)
        if self.opening is None or (self.opening.turn, self.opening.sequence, self.opening.is_reopened) != told:
            yield f"Turn {event.turn}: the table of openings disagrees with the journal."
        if self.opening:
            self.sheets = blank_sheets(self.opening)
            self.standing.append(self.opening)

    def _snapshot_faults(self, sequence: int, turn: int) -> Iterator[str]:
        snapshot = self.stream.snapshots.filter(sequence=sequence).first()
        if snapshot is None:
            return
        ruleset, secret = self.game.ruleset, self.campaign.secret
        try:
            saved = restore(snapshot, ruleset, secret)
        except msgspec.ValidationError:
            return  # from an earlier release: it is never used
        except UNREADABLE:
            yield f"Turn {turn}: the snapshot is damaged."
            return
        self.found.snapshots += 1
        # Both go through JSON, so that a list where a tuple is declared makes no difference.
        if saved.state != Game.restore(ruleset, secret, self.game.snapshot()).state:
            yield f"Turn {turn}: the snapshot differs from the replayed game."

    def _sheet_faults(self) -> Iterator[str]:
        if self.opening is None:
            return
        replayed = {sheet.seat_id: sheet for sheet in self.sheets.values()}
        for cached in self.open_sheets.get(self.opening.id, self.opening.sheets.all()):
            sheet = replayed[cached.seat_id]
            if any(getattr(cached, name) != getattr(sheet, name) for name in CACHED_FIELDS):
                yield f"Turn {self.opening.turn}: the cached sheet of {sheet.seat.name} differs from the journal."
