"""After the clock has gone back: no mail may wait for a time that has become far off."""

from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from campaign.mail.imap.models import Mailbox
from campaign.mail.models import Digest, IncomingMail, OutgoingMail, PlainMail


def follow_clock_back(by: timedelta) -> None:
    now, Status = timezone.now(), OutgoingMail.Status
    waiting = OutgoingMail.objects.filter(Q(status=Status.OWED) | Q(status=Status.DEFERRED, is_answer=True))
    waiting.filter(next_attempt_at__gt=now).update(next_attempt_at=now)
    PlainMail.objects.filter(next_attempt_at__gt=now).update(next_attempt_at=now)
    unread = IncomingMail.objects.filter(status=IncomingMail.Status.WAITING, received_at__gt=now)
    unread.update(received_at=F("received_at") - by)
    Mailbox.objects.filter(tried_at__gt=now).update(tried_at=None, read_at=F("read_at") - by)
    Digest.objects.filter(day__gt=(now + timedelta(days=1)).date()).delete()
