"""Taking new mail from the mailbox, and telling a turn whether that has been done since its deadline."""

import imaplib
import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q
from django.utils import timezone

from campaign.mail.imap.folder import Folder, Listed, Unreachable, open_folder
from campaign.mail.imap.models import Mailbox
from campaign.mail.imap.sorting import is_for_us, returns_mail_of_ours
from campaign.mail.inbound.door import Refused, store
from campaign.mail.inbound.headers import Headers
from campaign.turns.resolution import MailboxState
from campaign.turns.selectors import campaigns_due
from campaign.turns.signals import announce_work
from campaign.turns.uptime import running_since

log = logging.getLogger(__name__)

PATIENCE = timedelta(minutes=15)  # of a turn whose mailbox cannot be read
CLOCK_SLACK = timedelta(minutes=5)  # the server's clock may be behind ours


def mailboxes_due() -> list[int]:
    if not settings.VEDETTE_IMAP:
        return []
    mailbox, now = _mailbox(), timezone.now()
    if not mailbox.tried_at or now - mailbox.tried_at >= timedelta(seconds=settings.VEDETTE_IMAP.poll_seconds):
        return [mailbox.id]
    has_new_deadline = set(campaigns_due(now)) - set(campaigns_due(mailbox.tried_at))
    return [mailbox.id] if has_new_deadline else []


def poll_if_due(mailbox_id: int) -> None:
    """Under Celery, a slow poll has more queued behind it."""
    if mailbox_id in mailboxes_due():
        poll()


def state_since(due_at: datetime) -> MailboxState:
    if not settings.VEDETTE_IMAP:
        return "read"
    read_at = _mailbox().read_at
    if read_at and read_at >= due_at:
        return "read"
    # After an outage of our own, the mailbox has not yet had its chance.
    return "down" if timezone.now() - max(due_at, running_since() or due_at) >= PATIENCE else "waiting"


def poll() -> bool:
    """Whether all that the mailbox holds for us is now stored."""
    try:
        fetch_new_mail()
    except Unreachable as error:
        if Mailbox.objects.filter(id=_mailbox().id).exclude(error=str(error)).update(error=str(error)):
            log.warning("The mailbox cannot be read, and will be tried again. %s", error)
        return False
    return True


def fetch_new_mail() -> None:
    """Raises Unreachable. Safe to repeat and to race."""
    if not settings.VEDETTE_IMAP:
        return
    mailbox, started_at = _mailbox(), timezone.now()
    row = Mailbox.objects.filter(id=mailbox.id)
    row.update(tried_at=started_at)
    with open_folder(settings.VEDETTE_IMAP) as folder:
        # The server has numbered its mail anew. What we meet again is known as a second copy.
        since = max(mailbox.since, mailbox.read_at - CLOCK_SLACK) if mailbox.read_at else mailbox.since
        renumbered = row.exclude(uid_validity=folder.uid_validity)
        renumbered.update(uid_validity=folder.uid_validity, last_uid=0, failed_uids=[], since=since)
        mailbox.refresh_from_db()
        for uid in [*mailbox.failed_uids, *folder.uids(mailbox.last_uid, mailbox.since)]:
            _take(folder, mailbox, uid)
    if failed := row.get().failed_uids:
        raise Unreachable(
            f"The mail with UID {failed[0]} cannot be fetched, and may hold orders. The rest was read. "
            "Move it to another folder if this goes on."
        )
    row.filter(Q(read_at=None) | Q(read_at__lt=started_at)).update(read_at=started_at, error="")
    announce_work()


def _take(folder: Folder, mailbox: Mailbox, uid: int) -> None:
    try:
        mail = folder.listed(uid)
        raw = _raw_if_ours(folder, mail) if mail and mail.arrived_at >= mailbox.since else None
        with transaction.atomic():
            if _move_past(mailbox, uid, has_failed=False) and mail and raw:
                with suppress(Refused):  # it is no mail at all
                    store(raw, min(mail.arrived_at, timezone.now()))
    except (OSError, imaplib.IMAP4.abort, OperationalError, InterfaceError):
        raise  # no fault of the mail: the next poll starts from it
    except Exception:
        if uid not in mailbox.failed_uids:
            log.exception("The mail with UID %s could not be taken from the mailbox.", uid)
        with transaction.atomic():
            _move_past(mailbox, uid, has_failed=True)


def _raw_if_ours(folder: Folder, mail: Listed) -> bytes | None:
    headers = Headers(mail.head)
    if (settings.VEDETTE_IMAP and settings.VEDETTE_IMAP.is_dedicated) or is_for_us(headers):
        return folder.raw(mail)
    return raw if headers.kind == "bounce" and returns_mail_of_ours(raw := folder.raw(mail)) else None


def _move_past(mailbox: Mailbox, uid: int, *, has_failed: bool) -> bool:
    """False if another poll has dealt with that mail."""
    now = Mailbox.objects.select_for_update().get(id=mailbox.id)
    if now.uid_validity != mailbox.uid_validity or (uid <= now.last_uid and uid not in now.failed_uids):
        return False
    now.last_uid = max(uid, now.last_uid)
    now.failed_uids = sorted({*now.failed_uids, uid} if has_failed else {*now.failed_uids} - {uid})
    now.save(update_fields=["last_uid", "failed_uids"])
    return True


def _mailbox() -> Mailbox:
    first_use = {"since": timezone.now() - CLOCK_SLACK}
    return Mailbox.objects.get_or_create(name=str(settings.VEDETTE_IMAP), defaults=first_use)[0]
