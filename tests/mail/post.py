"""A player's side of the mail."""

from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from functools import lru_cache

from django.core import mail as django_mail

from campaign.mail.inbound.door import receive
from campaign.tasks import work_to_do
from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheet_of

RED, BLUE, REFEREE, STRANGER = "red@example.org", "blue@example.org", "referee@example.org", "stranger@example.net"


class _Headers(HeaderRegistry):
    # Python parses a header afresh each time that it is asked for.
    __call__ = lru_cache(maxsize=1000)(HeaderRegistry.__call__)


_POLICY = policy.default.clone(header_factory=_Headers())


def work():
    """Does the heartbeat's jobs, letting errors through, and returns the mails that went out as they would arrive."""
    for job, id in work_to_do():
        job.run(id)
    sent = [message_from_bytes(mail.message().as_bytes(), policy=_POLICY) for mail in django_mail.outbox]
    django_mail.outbox.clear()
    return sent


def only(mails, to, kind=None):
    [found] = [mail for mail in mails if mail["To"] == to and kind in (None, mail["X-Vedette-Kind"])]
    return found


def words(mail):
    return " ".join(mail.get_body(["plain"]).get_content().split())


def reply(to, text, **headers):
    mail = EmailMessage()
    usual = {"From": to["To"], "To": to["Reply-To"], "In_Reply_To": to["Message-ID"], "Date": formatdate()}
    for name, value in (usual | {"Message_ID": make_msgid(domain="example.org")} | headers).items():
        if value:
            mail[name.replace("_", "-")] = str(value)
    mail.set_content(text)
    return mail


def answer(to, text, **headers):
    receive(reply(to, text, **headers).as_bytes())
    return work()


def sheet(campaign, name="Red"):
    return sheet_of(current_opening(campaign), campaign.seats.get(name=name)).lines
