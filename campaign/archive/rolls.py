"""A campaign's rolls, each worked out again from the secret. They are for no player until the campaign is over."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from campaign.journal.reading import entries, events_of
from campaign.roster.models import Campaign
from campaign.turns.events import SERVICE_CODEC, SERVICE_EVENTS, CampaignStarted, Opened
from rules.kernel.dice import is_genuine
from rules.kernel.events import Rolled, tag_of

SET_UP = 0  # as a turn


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


def checked_rolls(campaign: Campaign) -> Iterator[CheckedRoll]:
    tags = [tag_of(Rolled), *(tag_of(kind) for kind in SERVICE_EVENTS if issubclass(kind, Opened))]
    check, turn = RollCheck(campaign.secret), SET_UP
    for event in events_of(entries(campaign.stream_id).filter(tag__in=tags), SERVICE_CODEC):
        if isinstance(event, Opened):
            turn = event.turn
        elif isinstance(event, Rolled):
            yield CheckedRoll(turn, event, not check.fault(event))


def first_commitment(campaign: Campaign) -> str:
    """As it was journalled. `Campaign.commitment` is made from the secret, so it would match any."""
    started = next(events_of(entries(campaign.stream_id, until=1), SERVICE_CODEC), None)
    return started.commitment if isinstance(started, CampaignStarted) else ""
