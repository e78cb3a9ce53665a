"""What every act of a referee's shares: the lock, the checks, and its record in the journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.journal.chain import append
from campaign.referee.models import DoneAct
from campaign.roster.access import is_referee
from campaign.roster.models import Campaign, Person
from campaign.roster.services import lock_campaign
from campaign.turns.battles.following import follow_battles
from campaign.turns.keys import KeyReused, digest_of
from campaign.turns.messages import plain
from campaign.turns.models import Opening
from campaign.turns.referee_events.base import RefereeAct
from campaign.turns.refusals import CampaignOver, Refused, TurnClosed
from campaign.turns.selectors import current_opening
from campaign.turns.signals import announce_work

MAX_REASON = 2_000  # characters


class Impossible(Refused):
    """The act cannot be done as asked. `field` names the argument at fault, if one is."""

    def __init__(self, cause: str, field: str | None = None) -> None:
        super().__init__(cause)
        self.field = field


class MustLook(Refused):
    """It would show a blind referee a seat's secrets."""


class AlreadyDone(Exception):
    """The same request came before, and was carried out then."""


@dataclass(frozen=True)
class Warrant:
    """Who acts, on which turn, and why."""

    author: Person
    campaign: Campaign
    opening: UUID  # the one that the referee was looking at
    reason: str = ""
    key: str = ""  # the same when a request is repeated
    digest: str = ""  # of what the request asks


@dataclass(frozen=True)
class Act:
    """An act under way, with the campaign locked."""

    author: Person
    opening: Opening
    reason: str

    @property
    def campaign(self) -> Campaign:
        return self.opening.campaign

    def record(self, kind: type[RefereeAct], **facts: Any) -> int:
        """Returns the event's sequence."""
        event = kind(opening=self.opening.id, author=self.author.id, reason=self.reason, **facts)
        return append(self.campaign.stream_id, [event])


@contextmanager
def acting(
    warrant: Warrant, *, needs_reason: bool = True, even_if_over: bool = False, not_in_battle: bool = False
) -> Iterator[Act]:
    """One transaction: whatever raises inside leaves no trace. Raises AlreadyDone, or a kind of Refused."""
    with transaction.atomic():
        campaign = lock_campaign(warrant.campaign.id)
        if not is_referee(warrant.author, campaign):
            raise Impossible(_("You no longer referee this campaign, so nothing was changed."))
        if not_in_battle and campaign.parent:
            cause = _(
                "This is a battle of %(campaign)s, and follows it in this. Do it there: nothing was changed here."
            )
            raise Impossible(cause % {"campaign": campaign.parent.name})
        if warrant.key:
            _spend_key(campaign, warrant)
        opening = current_opening(campaign)
        if opening.id != warrant.opening:
            cause = _("That turn is over, so nothing was changed. The campaign is now at turn %(turn)s.")
            raise TurnClosed(cause % {"turn": opening.turn})
        if not (opening.is_open or even_if_over):
            if campaign.parent_id:
                raise CampaignOver(_("This battle is over, so nothing was changed."))
            raise CampaignOver(_("This campaign is over, so nothing was changed."))
        yield Act(warrant.author, opening, _read_reason(warrant.reason, needs_reason))
        follow_battles(current_opening(lock_campaign(campaign.id)))
        announce_work()


def _spend_key(campaign: Campaign, warrant: Warrant) -> None:
    key = digest_of([str(warrant.author.id), warrant.key])
    done, is_new = DoneAct.objects.get_or_create(campaign=campaign, key=key, defaults={"digest": warrant.digest})
    if done.digest != warrant.digest:
        raise KeyReused(_("This key has already been used for another act. Nothing was changed."))
    if not is_new:
        raise AlreadyDone


def _read_reason(text: str, is_needed: bool) -> str:
    reason = "\n".join(map(plain, text.splitlines())).strip()
    if is_needed and not reason:
        raise Impossible(_("Give a reason. It goes on the record."), "reason")
    if len(reason) > MAX_REASON:
        cause = _("A reason has at most %(most)s characters, so nothing was changed.")
        raise Impossible(cause % {"most": MAX_REASON}, "reason")
    return reason
