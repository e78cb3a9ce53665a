"""A campaign's rolls, each worked out again from the secret. They are for no player until the campaign is over."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.utils import timezone

from campaign.journal.reading import entries, events_of, records_of
from campaign.roster.models import Campaign
from campaign.turns.events import SERVICE_CODEC, SERVICE_EVENTS, CampaignFinished, CampaignStarted, Opened
from campaign.turns.referee_events.reviewing import RollFixed
from campaign.turns.referee_events.undoing import TurnAnnulled
from rules.kernel.dice import commitment, is_genuine
from rules.kernel.events import Event, Rolled, UnknownEvent, tag_of

SET_UP = 0  # as a turn
AUDIT_SECONDS = 600
DAMAGE = (msgspec.DecodeError, UnknownEvent, ValueError)


class Pledge(NamedTuple):
    """A campaign has one, and one more for each time that its end was annulled."""

    commitment: str  # as it was journalled: `Campaign.commitment` is made from the secret, so it would match any
    secret: bytes

    @property
    def is_kept(self) -> bool:
        return commitment(self.secret) == self.commitment


def pledges_of(campaign: Campaign) -> list[Pledge]:
    """The last one's secret is hidden until the campaign is over. Raises one of DAMAGE."""
    tags = tag_of(CampaignStarted), tag_of(CampaignFinished), tag_of(TurnAnnulled)
    pledges, promised, revealed = [], "", b""
    for event in events_of(entries(campaign.stream_id).filter(tag__in=tags), SERVICE_CODEC):
        if isinstance(event, CampaignStarted):
            promised = event.commitment
        elif isinstance(event, CampaignFinished):
            revealed = bytes.fromhex(event.secret)
        elif isinstance(event, TurnAnnulled) and event.commitment:
            pledges.append(Pledge(promised, revealed))
            promised = event.commitment
    return [*pledges, Pledge(promised, campaign.secret)]


class CheckedRoll(NamedTuple):
    turn: int
    roll: Rolled
    is_sound: bool
    run: int = 0  # how many annulments came before it
    secret: int = 0  # which of the campaign's
    is_annulled: bool = False

    @property
    def published(self) -> dict[str, Any]:
        more = {"run": self.run, "secret": self.secret, "is_annulled": self.is_annulled}
        return {**msgspec.to_builtins(self.roll), **{name: value for name, value in more.items() if value}}


class RollCheck:
    """Takes a campaign's rolls in the order that they were made, and notes the events between them."""

    def __init__(self, pledges: list[Pledge]) -> None:
        self.run = self.secret = 0
        self._pledges = pledges
        self._made: Counter[tuple[str, str, str]] = Counter()
        self._fixes: dict[tuple[str, str, str, int], tuple[int, ...]] = {}

    def note(self, event: Event) -> None:
        if isinstance(event, RollFixed):
            self._fixes[event.step, event.rule, event.subject, event.nth] = event.faces
        elif isinstance(event, TurnAnnulled):
            self.run, self.secret = self.run + 1, self.secret + bool(event.commitment)
            self._made.clear()

    def fault(self, roll: Rolled, step_due: str | None = None) -> str:
        """Only a replay of the game can tell which step was due."""
        self._made[roll.step, roll.rule, roll.subject] += 1
        if roll.is_fixed:
            if not roll.faces or roll.faces != self._fixes.get((roll.step, roll.rule, roll.subject, roll.nth)):
                return f"the roll for {roll.rule} is marked as fixed, but no referee fixed it so."
        elif roll.sides < 1 or not roll.faces or not is_genuine(self._pledges[self.secret].secret, roll):
            return f"the roll for {roll.rule} is not what the secret gives."
        if roll.nth != self._made[roll.step, roll.rule, roll.subject] or step_due not in (None, roll.step):
            return f"the roll for {roll.rule} is not the one that was due."
        return ""


@dataclass
class Audit:
    rolls: list[CheckedRoll] = field(default_factory=list)
    false: list[CheckedRoll] = field(default_factory=list)
    fixed: list[CheckedRoll] = field(default_factory=list)
    turns: set[int] = field(default_factory=set)
    rules: set[str] = field(default_factory=set)
    fallen: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))  # by sides, then face
    is_damaged: bool = False


def audit_of(campaign: Campaign) -> Audit:
    """Anyone may ask, so it is kept and shared; but not for long, or a later change to the record would not show."""
    period = int(timezone.now().timestamp()) // AUDIT_SECONDS
    return _audit(campaign, campaign.secret, campaign.stream.head, period)


@lru_cache(maxsize=8)
def _audit(campaign: Campaign, _secret: bytes, _head: str, _period: int) -> Audit:
    audit = Audit()
    try:
        for each in checked_rolls(campaign):
            audit.rolls.append(each)
            audit.turns.add(each.turn)
            audit.rules.add(each.roll.rule)
            if not each.is_sound:
                audit.false.append(each)
            if each.roll.is_fixed:
                audit.fixed.append(each)
            elif not each.is_annulled:  # it may have fallen again, and would count twice
                audit.fallen[each.roll.sides].update(each.roll.faces)
    except DAMAGE:
        audit.is_damaged = True
    return audit


def checked_rolls(campaign: Campaign) -> Iterator[CheckedRoll]:
    tags = [tag_of(kind) for kind in SERVICE_EVENTS if issubclass(kind, Opened | RollFixed | TurnAnnulled)]
    voided = list(campaign.stream.annulments.values_list("back_to", "sequence"))
    check, turn = RollCheck(pledges_of(campaign)), SET_UP
    found = entries(campaign.stream_id).filter(tag__in=[tag_of(Rolled), *tags])
    for sequence, _at, event in records_of(found, SERVICE_CODEC):
        check.note(event)
        if isinstance(event, Opened):
            turn = event.turn
        elif isinstance(event, Rolled):
            is_annulled = any(start < sequence < end for start, end in voided)
            yield CheckedRoll(turn, event, not check.fault(event), check.run, check.secret, is_annulled)
