"""Puts mail in the outbox. Call these in the transaction that makes the mail owed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

import msgspec
from django.utils import timezone

from campaign.mail.addresses import MASTHEAD
from campaign.mail.models import OutgoingMail, Question
from campaign.mail.outbound import pace
from campaign.mail.outbound.subscriptions import unsubscribe_url
from campaign.reports.backlog import troubles_in
from campaign.reports.html import as_html
from campaign.reports.reminders import with_unsubscribe_link
from campaign.reports.text import as_text
from campaign.roster.access import is_referee
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.models import Opening
from campaign.turns.signals import announce_work
from rules.kernel.report import Item, Report
from rules.kernel.words import clean

Kind, Status, Subscription = OutgoingMail.Kind, OutgoingMail.Status, OutgoingMail.Subscription
FAREWELL = " farewell"  # ends the key of a mail to someone who has lost their place


def post(
    key: str,
    kind: OutgoingMail.Kind,
    opening: Opening,
    seat: Seat | None,
    report: Report | None,
    in_reply_to: str = "",
    *,
    takes_ruling: bool = False,
    to: str = "",
    subscription: str = "",
    person: Person | None = None,
) -> OutgoingMail:
    """To the seat's holder; with no seat, to `person` or else the chief referee.

    With no report, it is the opening's, drawn when sent. A mail whose key starts with "answer" is deferred while its
    address has had too many.
    """
    person = seat.holder if seat else person or opening.campaign.referee
    if person is None:
        raise ValueError(f"{seat} is a bot, which gets no mail")
    mail = OutgoingMail(key=key, kind=kind, opening=opening, seat=seat, person=person, to=to or person.address)
    mail.in_reply_to, mail.takes_ruling, mail.subscription = in_reply_to, takes_ruling, subscription
    mail.is_answer = key.startswith("answer ")
    if mail.is_answer and (until := pace.answers_resume_at(mail)):
        mail.status, mail.next_attempt_at = Status.DEFERRED, until
        mail.gist = as_gist(troubles_in(report) if report else ())
    return enter(mail, report)


def enter(mail: OutgoingMail, report: Report | None) -> OutgoingMail:
    mail.created_at = timezone.now()
    mail.next_attempt_at = mail.next_attempt_at or mail.created_at
    if report:
        write(mail, report)
    mail.save()
    announce_work()
    return mail


def to_same_reader(mail: OutgoingMail, key: str) -> OutgoingMail:
    """Unsaved, with a token of its own, and to the best address that the reader now has."""
    shared = ("kind", "opening", "seat", "person", "takes_ruling", "in_reply_to", "is_answer", "subscription")
    again = OutgoingMail(key=key, to=mail.person.address, **{name: getattr(mail, name) for name in shared})
    if _was_cut_off(mail):
        again.status = Status.LAPSED
    return again


def _was_cut_off(mail: OutgoingMail) -> bool:
    if seat := mail.seat:
        return seat.holder_id != mail.person_id and seat.handed_over_at is not None
    return not (mail.key.endswith(FAREWELL) or is_referee(mail.person, mail.opening.campaign))


def cut_off(person_id: UUID, campaign: Campaign, seat: Seat | None) -> None:
    """They have lost the seat, or with none the referee's role: what waits for them, or for their CONFIRM, is void."""
    theirs = OutgoingMail.objects.filter(person=person_id, opening__campaign=campaign, seat=seat)
    theirs.filter(status__in=(Status.OWED, Status.DEFERRED)).exclude(key__endswith=FAREWELL).update(
        status=Status.LAPSED
    )
    Question.objects.filter(asked_in__in=theirs, confirmed_at=None).delete()


def write(mail: OutgoingMail, report: Report) -> None:
    name, tag = mail.opening.campaign.short_name, mail.opening.campaign.tag
    masthead = f"{MASTHEAD}{name} · {mail.seat.name}" if mail.seat else f"{MASTHEAD}{name}"
    # The news, or a refused line, must show in the list of mails, where many players stop reading.
    has_news = report.headline and mail.kind in (Kind.REPORT, Kind.RECEIPT)
    mail.subject = clean(f"{tag} {report.title} · {report.headline}" if has_news else f"{tag} {report.title}")
    is_digest = mail.subscription == Subscription.DIGEST
    if is_digest:
        mail.subject = clean(f"[Vedette] {report.title} · {report.headline}")
    with speaking(mail.person.language):
        if mail.subscription:
            report = with_unsubscribe_link(report, unsubscribe_url(mail.person, mail.subscription), is_digest=is_digest)
        mail.text, mail.html = as_text(report, masthead=masthead), as_html(report, masthead=masthead)


def as_gist(items: Sequence[Item]) -> Any:
    return msgspec.to_builtins([replace(item, rolls=()) for item in items])


def gist_of(*mails: OutgoingMail) -> tuple[Item, ...]:
    return msgspec.convert([item for mail in mails for item in mail.gist], tuple[Item, ...])
