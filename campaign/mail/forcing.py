"""The referee's word to resolve a turn now."""

from campaign.mail.imap import polling
from campaign.mail.inbound import inbox
from campaign.turns.models import Opening
from campaign.turns.resolution import MailboxState, Outcome, resolve_turn


def read_waiting_mail(campaign_id: int) -> MailboxState:
    """It may wait on the network, so callers hold no lock."""
    mailbox: MailboxState = "read" if polling.poll() else "down"
    inbox.read_mail(campaign_id)
    return mailbox


def force(opening: Opening, mailbox: MailboxState) -> Outcome:
    return resolve_turn(
        opening.campaign_id,
        unread_before=inbox.unread_before,
        mailbox=lambda _due: mailbox,
        force=True,
        opening_id=opening.id,
    )
