"""The mail doctor, run in the background. Its findings are kept in a file, where any process of the site finds them."""

import logging
import secrets
import threading
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.files import one_writer, write_whole
from campaign.mail.doctor import VERDICTS, WAIT_SECONDS, Finding, examine
from campaign.roster.languages import speaking
from campaign.web.webhooks import inbound_url

log = logging.getLogger(__name__)

# No step of the doctor's takes so long: after this, its process has been stopped.
LONGEST_SILENCE = timedelta(seconds=WAIT_SECONDS + 90)


class Check(msgspec.Struct, frozen=True):
    id: str
    mailbox: str  # a keyed hash of the settings that it tried
    at: datetime  # of its latest news
    findings: tuple[Finding, ...] = ()
    has_ended: bool = False

    @property
    def state(self) -> str:
        if not self.has_ended and abs(timezone.now() - self.at) < LONGEST_SILENCE:
            return "running"
        if any(finding.verdict == "FIX" for finding in self.findings):
            return "failed"
        return "passed" if any(finding.topic == "back" for finding in self.findings) else "cut short"


def last_check() -> Check | None:
    """None if the settings have changed since."""
    try:
        check = msgspec.json.decode(_path().read_bytes(), type=Check)
    except (OSError, msgspec.DecodeError):
        return None
    is_current = check.mailbox == _mailbox() and all(finding.topic in VERDICTS for finding in check.findings)
    return check if is_current else None


def start_check(language: str) -> None:
    """One that is under way gives up."""
    check = Check(secrets.token_hex(8), _mailbox(), timezone.now())
    with one_writer(_path()):
        write_whole(_path(), msgspec.json.encode(check))
    threading.Thread(target=_run, args=(check, language), name="mail doctor", daemon=True).start()


def _run(check: Check, language: str) -> None:
    try:
        with speaking(language):
            for finding in examine(wait=WAIT_SECONDS, webhook=inbound_url(), is_wanted=partial(_is_latest, check)):
                check = msgspec.structs.replace(check, findings=(*check.findings, finding))
                if not _note(check):
                    return
    except Exception:
        log.exception("The mail test broke off.")
    finally:
        connection.close()
    _note(msgspec.structs.replace(check, has_ended=True))


def _is_latest(check: Check) -> bool:
    latest = last_check()
    return latest is not None and latest.id == check.id


def _note(check: Check) -> bool:
    with one_writer(_path()):
        if is_latest := _is_latest(check):
            write_whole(_path(), msgspec.json.encode(msgspec.structs.replace(check, at=timezone.now())))
    return is_latest


def _path() -> Path:
    return settings.VEDETTE_HOME / "mail-test.json"


def _mailbox() -> str:
    imap = settings.VEDETTE_IMAP
    names = "VEDETTE_ADDRESS VEDETTE_PROVIDER EMAIL_HOST EMAIL_PORT EMAIL_HOST_USER EMAIL_HOST_PASSWORD EMAIL_USE_SSL"
    tried = [*(getattr(settings, name) for name in names.split()), imap, imap and imap.secret]
    return salted_hmac("mail test", repr(tried), algorithm="sha256").hexdigest()
