"""The referee's word to resolve a turn now."""

from campaign.mail.imap import polling
from campaign.mail.inbound import inbox
from campaign.turns.models import Opening
from campaign.turns.resolution import MailboxState, Outcome, resolve_turn


def resolve_now(opening: Opening) -> Outcome:
    """That opening and no other, once the mail that has reached us is read."""
    mailbox: MailboxState = "read" if polling.poll() else "down"
    inbox.read_mail(opening.campaign_id)
    return resolve_turn(
        opening.campaign_id,
        unread_before=inbox.unread_before,
        mailbox=lambda _due: mailbox,
        force=True,
        opening_id=opening.id,
    )
