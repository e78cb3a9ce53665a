"""How an order reached us, and what went back. Callers check that the reader may see secrets."""

from dataclasses import dataclass, field, replace
from uuid import UUID

import msgspec
from django.utils.translation import gettext_lazy

from campaign.journal.reading import Recorded, entries, records_of
from campaign.mail.models import MailedOrders, OutgoingMail, Question
from campaign.referee.audit.scribe import ORDERS, Line, Scribe
from campaign.referee.discretion import ShownMail, masked_receipt, shown
from campaign.referee.resending import Delivery, delivery_of
from campaign.reports.receipts import receipt_report
from campaign.roster.models import Campaign, Person
from campaign.turns.events import SERVICE_CODEC, ActSubmitted, SheetSubmitted
from campaign.turns.models import KeptReceipt
from campaign.turns.referee_events.fixing import OrdersEntered
from campaign.turns.selectors import codec_of
from rules.kernel.events import Verdict, tag_of
from rules.kernel.report import Report

WAYS = {
    "mail": gettext_lazy("It came by mail."),
    "released": gettext_lazy("It came by mail, was held, and the referee released it."),
    "site": gettext_lazy("It was entered on the site."),
    "api": gettext_lazy("It came through the API."),
    "cli": gettext_lazy("It was entered on the command line."),
    "bot": gettext_lazy("A bot or a caretaker wrote it."),
    "referee": gettext_lazy("The referee entered it."),
    "none": gettext_lazy("No sheet held it: the rules gave it, as a default."),
}


@dataclass(frozen=True)
class Provenance:
    order: Line
    way: str  # one of WAYS
    submission: Line | None = None  # the sheet that brought it, if `order` is a verdict
    entered: Line | None = None  # the referee's act
    mails: list[ShownMail] = field(default_factory=list)  # the held one, then any that confirmed it
    receipt: Report | None = None
    deliveries: list[Delivery] = field(default_factory=list)  # of the receipt


def provenance_of(reader: Person, campaign: Campaign, sequence: int) -> Provenance | None:
    """None unless that event is a sheet, an order carried out at once, or a verdict."""
    found = list(records_of(entries(campaign.stream_id, after=sequence - 1, until=sequence + 1), codec_of(campaign)))
    if not found or found[0].sequence != sequence or not isinstance(found[0].event, ORDERS):
        return None
    scribe, record = Scribe(reader, campaign), found[0]
    order = scribe.line(record)
    if not isinstance(record.event, Verdict):
        return _traced(scribe, Provenance(order, ""), record)
    if (sheet := _first_to_hold(campaign, record.event, sequence)) is None:
        return Provenance(order, "none")
    return _traced(scribe, Provenance(order, "", scribe.line(sheet)), sheet)


def _first_to_hold(campaign: Campaign, verdict: Verdict, before: int) -> Recorded | None:
    """In the last turn whose sheet had the order, which for a standing order is an earlier one."""
    seat = next(iter(verdict.audience), "")
    sheets = entries(campaign.stream_id, until=before).filter(tag=tag_of(SheetSubmitted)).reverse()
    sheets = sheets.filter(text__contains=f'"seat":"{seat}"')
    holding = sheets.filter(text__contains=msgspec.json.encode(verdict.order).decode())
    if (last := holding.values_list("sequence", flat=True).first()) is None:
        return None
    first: Recorded | None = None
    opening: UUID | None = None
    for record in records_of(sheets.filter(sequence__lte=last), SERVICE_CODEC):
        sheet = record.event
        if (
            not isinstance(sheet, SheetSubmitted)
            or verdict.order not in sheet.lines
            or opening not in (None, sheet.opening)
        ):
            break
        first, opening = record, sheet.opening
    return first


def _traced(scribe: Scribe, known: Provenance, record: Recorded) -> Provenance:
    campaign, order = scribe.campaign, record.event
    assert isinstance(order, SheetSubmitted | ActSubmitted)
    after = entries(campaign.stream_id, after=record.sequence, until=record.sequence + 1).filter(
        tag=tag_of(OrdersEntered)
    )
    if entered := next(records_of(after, SERVICE_CODEC), None):
        known = replace(known, entered=scribe.line(entered))
    if (kept := _receipt_for(campaign, order, record.sequence)) is None:
        return replace(known, way="bot" if order.author is None else "referee")
    known = replace(
        known,
        way="referee" if entered else kept.via,
        receipt=receipt_report(masked_receipt(kept.receipt, scribe.seats)),
    )
    if (mailed := MailedOrders.objects.filter(receipt=kept).select_related("came_in__answers").first()) is None:
        return known
    mail = mailed.came_in
    confirmed = Question.objects.filter(asked_in=mail.answers_id, confirmed_at=mail.received_at).first()
    mails = [shown(each, scribe.seats) for each in ([confirmed.about, mail] if confirmed else [mail])]
    deliveries, sent = [], mailed.answered_in
    while sent:
        deliveries.append(delivery_of(sent))
        sent = OutgoingMail.objects.filter(repeats=sent).first()
    return replace(known, way="released" if mailed.is_released else "mail", mails=mails, deliveries=deliveries)


def _receipt_for(campaign: Campaign, order: SheetSubmitted | ActSubmitted, sequence: int) -> KeptReceipt | None:
    kept = KeptReceipt.objects.filter(opening_id=order.opening, seat__code=order.seat).order_by("number")
    if isinstance(order, SheetSubmitted):
        same = (order.lines, order.is_ready)
        found = (
            each for each in kept.filter(at=order.received_at) if (each.receipt.lines, each.receipt.is_ready) == same
        )
        return next(found, None) if order.author else None
    # A seat's receipts list its acts in the order in which they were journalled.
    opened = campaign.openings.get(id=order.opening).sequence
    acts = entries(campaign.stream_id, after=opened, until=sequence).filter(tag=tag_of(ActSubmitted))
    nth = acts.filter(text__contains=f'"seat":"{order.seat}"').count()
    for each in kept:
        if (nth := nth - len(each.receipt.acts)) <= 0:
            return each
    return None
