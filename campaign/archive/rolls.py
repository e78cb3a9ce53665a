"""A campaign's rolls, each worked out again from the secret. They are for no player until the campaign is over."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import msgspec
from django.utils import timezone

from campaign.journal.reading import entries, events_of
from campaign.roster.models import Campaign
from campaign.turns.events import SERVICE_CODEC, SERVICE_EVENTS, CampaignStarted, Opened
from rules.kernel.dice import is_genuine
from rules.kernel.events import Rolled, UnknownEvent, tag_of

SET_UP = 0  # as a turn
AUDIT_SECONDS = 600


class CheckedRoll(NamedTuple):
    turn: int
    roll: Rolled
    is_sound: bool


class RollCheck:
    """Takes a campaign's rolls in the order that they were made."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._made: Counter[tuple[str, str, str]] = Counter()

    def fault(self, roll: Rolled, step_due: str | None = None) -> str:
        """Only a replay of the game can tell which step was due."""
        self._made[roll.step, roll.rule, roll.subject] += 1
        if roll.sides < 1 or not roll.faces or not is_genuine(self._secret, roll):
            return f"the roll for {roll.rule} is not what the secret gives."
        if roll.nth != self._made[roll.step, roll.rule, roll.subject] or step_due not in (None, roll.step):
            return f"the roll for {roll.rule} is not the one that was due."
        return ""


@dataclass
class Audit:
    rolls: list[CheckedRoll] = field(default_factory=list)
    false: list[CheckedRoll] = field(default_factory=list)
    turns: set[int] = field(default_factory=set)
    rules: set[str] = field(default_factory=set)
    fallen: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))  # by sides, then face
    is_damaged: bool = False


def audit_of(campaign: Campaign) -> Audit:
    """Anyone may ask, so it is kept and shared; but not for long, or a later change to the record would not show."""
    period = int(timezone.now().timestamp()) // AUDIT_SECONDS
    return _audit(campaign.stream_id, campaign.secret, campaign.stream.head, period)


@lru_cache(maxsize=8)
def _audit(stream_id: int, secret: bytes, _head: str, _period: int) -> Audit:
    audit = Audit()
    try:
        for each in _checked_rolls(stream_id, secret):
            audit.rolls.append(each)
            audit.turns.add(each.turn)
            audit.rules.add(each.roll.rule)
            audit.fallen[each.roll.sides].update(each.roll.faces)
            if not each.is_sound:
                audit.false.append(each)
    except (msgspec.DecodeError, UnknownEvent):
        audit.is_damaged = True
    return audit


def _checked_rolls(stream_id: int, secret: bytes) -> Iterator[CheckedRoll]:
    tags = [tag_of(Rolled), *(tag_of(kind) for kind in SERVICE_EVENTS if issubclass(kind, Opened))]
    check, turn = RollCheck(secret), SET_UP
    for event in events_of(entries(stream_id).filter(tag__in=tags), SERVICE_CODEC):
        if isinstance(event, Opened):
            turn = event.turn
        elif isinstance(event, Rolled):
            yield CheckedRoll(turn, event, not check.fault(event))


def first_commitment(campaign: Campaign) -> str:
    """As it was journalled. `Campaign.commitment` is made from the secret, so it would match any."""
    started = next(events_of(entries(campaign.stream_id, until=1), SERVICE_CODEC), None)
    return started.commitment if isinstance(started, CampaignStarted) else ""
