"""Puts mail in the outbox. Call these in the transaction that makes the mail owed."""

from django.utils import timezone

from campaign.mail.addresses import MASTHEAD
from campaign.mail.models import OutgoingMail
from campaign.reports.html import as_html
from campaign.reports.text import as_text
from campaign.roster.languages import speaking
from campaign.roster.models import Seat
from campaign.turns.models import Opening
from campaign.turns.signals import announce_work
from rules.kernel.report import Report
from rules.kernel.words import clean


def post(
    key: str,
    kind: OutgoingMail.Kind,
    opening: Opening,
    seat: Seat | None,
    report: Report | None,
    in_reply_to: str = "",
    *,
    takes_ruling: bool = False,
) -> OutgoingMail:
    """To the seat's holder, or with no seat to the referee. With no report, it is the opening's, drawn when sent."""
    person = seat.holder if seat else opening.campaign.referee
    if person is None:
        raise ValueError(f"{seat} is a bot, which gets no mail")
    mail = OutgoingMail(
        key=key, kind=kind, opening=opening, seat=seat, person=person, to=person.address, in_reply_to=in_reply_to
    )
    mail.takes_ruling = takes_ruling
    mail.created_at = mail.next_attempt_at = timezone.now()
    if report:
        write(mail, report)
    mail.save()
    announce_work()
    return mail


def write(mail: OutgoingMail, report: Report) -> None:
    slug = mail.opening.campaign.slug
    masthead = f"{MASTHEAD}{slug} · {mail.seat.name}" if mail.seat else f"{MASTHEAD}{slug}"
    # The news, or a refused line, must show in the list of mails, where many players stop reading.
    has_news = report.headline and mail.kind in (OutgoingMail.Kind.REPORT, OutgoingMail.Kind.RECEIPT)
    mail.subject = clean(f"[{slug}] {report.title} · {report.headline}" if has_news else f"[{slug}] {report.title}")
    with speaking(mail.person.language):
        mail.text, mail.html = as_text(report, masthead=masthead), as_html(report, masthead=masthead)
