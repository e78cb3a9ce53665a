"""How mail, the heartbeat and the backups are doing, for the operator."""

from typing import Any

from django.conf import settings
from django.db import connection

from campaign.archive import nightly
from campaign.environment import is_loopback
from campaign.mail import doctor
from campaign.mail.imap.models import Mailbox
from campaign.turns.uptime import is_running, last_beat
from campaign.web.setup.checking import last_check


def state_of_site() -> dict[str, Any]:
    return {
        "address": settings.VEDETTE_ADDRESS if doctor.has_address() and doctor.has_way_out() else "",
        "mailbox": Mailbox.objects.filter(name=str(settings.VEDETTE_IMAP)).first(),
        "stuck": doctor.count_stuck(),
        "check": last_check(),
        "public": "" if is_loopback(settings.VEDETTE_URL) else settings.VEDETTE_URL,
        "is_beating": is_running(),
        "beat": last_beat(),
        "backups": nightly.status(),
        "is_embedded": connection.vendor == "sqlite",
    }
