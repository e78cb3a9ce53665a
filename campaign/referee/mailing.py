"""Mail that waits for someone: the referee may release it or reject it."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.mail.inbound import inbox
from campaign.mail.inbound.answers import RESIGNATION
from campaign.mail.inbound.personal import split_wishes
from campaign.mail.inbound.releasing import Release
from campaign.mail.models import IncomingMail, OutgoingMail, Question
from campaign.mail.outbound.letters import post
from campaign.referee.acts import Act, Impossible, Warrant, acting
from campaign.referee.looks import require_sight
from campaign.reports.announcements import reason_given
from campaign.reports.parts import section, when
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.deadlines import set_state
from campaign.turns.referee_events.mailing import MailHandled
from campaign.turns.refusals import TurnClosed
from rules.kernel.report import Paragraph, Report

Status = IncomingMail.Status


def open_questions(campaign: Campaign) -> QuerySet[Question]:
    """Those put to a seat's present holder. Only they can confirm a resignation, so it is not among them."""
    asked = Question.objects.filter(about__campaign=campaign, confirmed_at=None).order_by("pk")
    return asked.filter(asked_in__seat__holder=F("asked_in__person")).exclude(asked_in__key__endswith=RESIGNATION)


def held_mail(campaign: Campaign) -> QuerySet[IncomingMail]:
    """What was set aside, or waits for a CONFIRM, oldest first."""
    waits = Q(status=Status.SET_ASIDE) | Q(id__in=open_questions(campaign).values("about_id"))
    return IncomingMail.objects.filter(waits, campaign=campaign).order_by("received_at", "id")


def release_mail(warrant: Warrant, mail_id: int) -> None:
    """Its lines become the seat's orders for the open turn. A mail that was set aside is read again instead."""
    with acting(warrant) as act:
        mail = _take_up(act, mail_id, is_released=True)
        if mail.status != Status.SET_ASIDE:
            _apply(act, mail)
        elif not inbox.read_again(mail, act.campaign):
            raise Impossible(_("This mail still cannot be read. Reject it, and enter its orders yourself."))
        _lift_hold(act.campaign)


def reject_mail(warrant: Warrant, mail_id: int) -> None:
    with acting(warrant, even_if_over=True) as act:
        mail = _take_up(act, mail_id, is_released=False)
        open_questions(act.campaign).filter(about=mail).update(confirmed_at=timezone.now())
        is_partly_applied = mail.status == Status.READ
        if not is_partly_applied:
            IncomingMail.objects.filter(id=mail.id).update(status=Status.REJECTED)
        if (seat := _seat_of(mail)) and seat.holder and mail.answers and seat.holder_id == mail.answers.person_id:
            with speaking(seat.language):
                report = _rejection(when(mail.received_at, seat.holder.zone), act.reason)
            post(f"rejected {mail.id}", OutgoingMail.Kind.NOTICE, act.opening, seat, report)
        _lift_hold(act.campaign)


def _seat_of(mail: IncomingMail) -> Seat | None:
    return mail.answers.seat if mail.answers else None


def _take_up(act: Act, mail_id: int, *, is_released: bool) -> IncomingMail:
    require_sight(act.author, act.campaign)
    if (mail := held_mail(act.campaign).filter(id=mail_id).first()) is None:
        raise Impossible(_("That mail no longer waits: it has been confirmed, released or rejected."))
    seat = _seat_of(mail)
    act.record(MailHandled, seat=seat and seat.code, received_at=mail.received_at, is_released=is_released)
    return mail


def _apply(act: Act, mail: IncomingMail) -> None:
    # Where an unclosed message ends, only its writer knows: a guess could send their orders to a rival.
    questions = open_questions(act.campaign).filter(about=mail, is_unclosed_message=False)
    lines, seat = [line for question in questions for line in question.lines], _seat_of(mail)
    if not (mail.answers and seat and "".join(split_wishes(lines, list(act.campaign.seats.all()))[1]).strip()):
        raise Impossible(_("Only the player can confirm what this mail asks."))
    if seat.code in act.opening.locked:
        raise Impossible(_("This turn was annulled, and that sheet is locked. Unlock it first."))
    questions.update(confirmed_at=timezone.now())
    IncomingMail.objects.filter(id=mail.id).update(status=Status.READ)
    try:
        Release(mail, mail.answers, act.campaign, seat).apply(lines, act.reason)
    except TurnClosed:
        cause = _("The open turn had closed when this mail came, or takes no more orders. Nothing was changed.")
        raise Impossible(cause) from None


def _lift_hold(campaign: Campaign) -> None:
    campaign.refresh_from_db(fields=["state", "hold_cause"])
    is_held_for_mail = (campaign.state, campaign.hold_cause) == (Campaign.State.HELD, Campaign.Hold.MAIL)
    if is_held_for_mail and inbox.unread_before(campaign.id, timezone.now()) != "set aside":
        set_state(campaign, Campaign.State.OPEN)


def _rejection(came: str, reason: str) -> Report:
    news = _("The referee rejected the lines that were waiting from a mail of %(when)s.") % {"when": came}
    fix = _("They can no longer be confirmed. If they were yours and you still want them, send them again.")
    blocks = Paragraph(news, "warning"), *reason_given(reason), Paragraph(fix)
    return Report(_("Your mail was not applied"), (section("", *blocks),), news)
