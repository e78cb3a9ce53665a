"""What became of the reports, and sending one again."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import enter, post, to_same_reader
from campaign.referee.acts import Impossible, Warrant, acting
from campaign.referee.looks import sees_secrets
from campaign.roster.models import Person, Seat
from campaign.turns.models import Opening
from campaign.turns.referee_events.mailing import ReportResent
from campaign.turns.selectors import reported_history_of
from rules.kernel.report import Tone

Kind, Status = OutgoingMail.Kind, OutgoingMail.Status

_STATES: dict[str, tuple[object, Tone]] = {
    Status.DEFERRED: (gettext_lazy("Waiting to go"), "warning"),
    Status.OWED: (gettext_lazy("Waiting to go"), "warning"),
    Status.MERGED: (gettext_lazy("Sent within another mail"), "plain"),
    Status.LAPSED: (gettext_lazy("Never sent"), "bad"),
    Status.SPARED: (gettext_lazy("Not sent: no news"), "plain"),
    Status.SENT: (gettext_lazy("Gone out"), "good"),
    Status.DELIVERED: (gettext_lazy("Delivered"), "good"),
    Status.BOUNCED: (gettext_lazy("Came back"), "bad"),
    Status.FAILED: (gettext_lazy("Could not be sent"), "bad"),
}


@dataclass(frozen=True)
class Delivery:
    to: str
    at: datetime
    status: str
    words: str
    tone: Tone
    cause: str  # of a delay or a failure, in the other server's words


def delivery_of(mail: OutgoingMail) -> Delivery:
    words, tone = _STATES[mail.status]
    return Delivery(mail.to, mail.sent_at or mail.created_at, mail.status, str(words), tone, mail.last_error)


def reports_sent(reader: Person, opening: Opening) -> dict[Seat, list[Delivery]]:
    """For each seat that a person holds, the latest first."""
    campaign = opening.campaign
    mails = OutgoingMail.objects.filter(kind=Kind.REPORT, opening=opening).defer("text", "html", "picture", "gist")
    if not sees_secrets(reader, campaign):
        mails = mails.filter(is_answer=False, repeats=None)  # the others can show that the seat has written
    seats = {seat.id: seat for seat in campaign.seats.exclude(holder=None)}
    sent: dict[Seat, list[Delivery]] = {seat: [] for seat in seats.values()}
    for mail in mails.filter(seat__in=seats).order_by("-id"):
        sent[seats[mail.seat_id or 0]].append(delivery_of(mail))
    return sent


def resend_report(warrant: Warrant, seat: str, turn: int, *, afresh: bool = False) -> None:
    """To the seat's present holder, at their present address. If they never had it, it is drawn afresh."""
    with acting(warrant, needs_reason=False, even_if_over=True) as act:
        reader = act.campaign.seats.filter(code=seat).exclude(holder=None).first()
        if reader is None:
            raise Impossible(_("No person holds that seat, so there is nobody to send it to."), "seat")
        if (opening := reported_history_of(act.campaign).filter(turn=turn).first()) is None:
            raise Impossible(_("There is no report for turn %(turn)s.") % {"turn": turn}, "turn")
        drawn = reader.mails.filter(kind=Kind.REPORT, opening=opening, person=reader.holder).exclude(text="")
        first = None if afresh else drawn.order_by("id").first()
        sequence = act.record(ReportResent, seat=seat, turn=turn, is_afresh=first is None)
        key = f"resent {act.campaign.id}.{sequence}"
        if first is None:
            post(key, Kind.REPORT, opening, reader, None)
        else:
            again = to_same_reader(first, key)
            again.subject, again.text, again.html, again.picture = first.subject, first.text, first.html, first.picture
            again.gist, again.is_answer = first.gist, False
            enter(again, None)
