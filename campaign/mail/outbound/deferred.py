"""Mail that waits: messages taken daily or with the report, and answers to an address that is over its limit."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaign.mail.models import OutgoingMail, Question
from campaign.mail.outbound import pace
from campaign.mail.outbound.letters import as_gist, enter, gist_of, to_same_reader
from campaign.reports.backlog import messages_report, standing_report
from campaign.roster.languages import speaking
from campaign.roster.models import Person
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheet_of
from campaign.turns.signals import announce_work
from rules.kernel.report import Item

Kind, Status, Messages = OutgoingMail.Kind, OutgoingMail.Status, Person.Messages

LAST_CALL = timedelta(hours=12)  # so that a message can still be acted on before a deadline at dawn
MOST_QUESTIONS, QUESTIONS_APART = 3, timedelta(hours=1)
NO_SET_TIME = datetime(9000, 1, 1, tzinfo=UTC)


def waiting() -> QuerySet[OutgoingMail]:
    mails = OutgoingMail.objects.filter(status=Status.DEFERRED).select_related("opening__campaign", "person", "seat")
    # In the order of their index. By id alone, SQLite would go through every mail ever sent, at each beat.
    return mails.defer("text", "html", "picture").order_by("person_id", "id")


def is_due(mail: OutgoingMail, now: datetime) -> bool:
    """Worked out afresh each time, since deadlines move and people change their minds."""
    if mail.next_attempt_at <= now:
        return True
    if mail.is_answer or mail.person.messages == Messages.WITH_REPORT:
        return False
    daily = min(pace.next_morning(mail.person, mail.created_at), pace.last_call(mail.opening, LAST_CALL))
    return mail.person.messages == Messages.AT_ONCE or daily <= now


def defer_message(mail: OutgoingMail, message: Item) -> None:
    """Unless its reader takes messages at once. It goes by the next report at the latest."""
    mail.gist, mail.next_attempt_at = as_gist([message]), NO_SET_TIME
    if not is_due(mail, timezone.now()):
        mail.status = Status.DEFERRED
        mail.save(update_fields=["gist", "status", "next_attempt_at"])


def put_messages_in(report: OutgoingMail) -> None:
    if report.person.messages != Messages.WITH_REPORT:
        return
    messages = waiting().filter(seat=report.seat, person=report.person, is_answer=False)
    if found := list(messages.select_for_update(of=["self"])):
        report.gist = as_gist(gist_of(*found))
        report.save(update_fields=["gist"])
        _mark(found, Status.MERGED)


def free_messages(campaign_id: int) -> None:
    """At a new turn, for those that no report took: the referee's, and daily ones that an early close overtook."""
    # Not a join, which would start from all the campaign's openings.
    is_ours = Exists(Opening.objects.filter(id=OuterRef("opening_id"), campaign=campaign_id))
    waiting().filter(is_ours, is_answer=False).update(next_attempt_at=timezone.now())


def release(person: Person) -> None:
    """The caller holds the person's lock."""
    groups = defaultdict(list)
    for mail in waiting().filter(person=person).select_for_update(of=["self"]):
        groups[mail.opening.campaign_id, mail.seat_id, mail.is_answer].append(mail)
    for mails in groups.values():
        if not any(is_due(mail, timezone.now()) for mail in mails):
            continue
        with speaking(person.language):
            if mails[0].is_answer:
                _release_answers(mails)
            else:
                _release_messages(mails)
        announce_work()


def _release_messages(messages: Sequence[OutgoingMail]) -> None:
    last = messages[-1]
    if len(messages) == 1 and last.opening.is_open:
        _mark(messages, Status.OWED)
        return
    mail = to_same_reader(last, f"messages to {last.id}")
    mail.opening = current_opening(last.opening.campaign)
    enter(mail, messages_report(gist_of(*messages), is_for_referee=last.seat is None))
    _mark(messages, Status.MERGED)


def _release_answers(answers: Sequence[OutgoingMail]) -> None:
    """A question goes as it was written, since CONFIRM needs its very token, and each report once. The rest merge."""
    reports = list({mail.opening_id: mail for mail in answers if mail.kind == Kind.REPORT}.values())
    questions = Question.objects.filter(asked_in__status=Status.DEFERRED, asked_in__person=answers[0].person)
    asked = {question.pk: repr(question.lines) for question in questions}
    distinct = list({asked[mail.id]: mail for mail in answers if mail.id in asked}.values())
    _mark([mail for mail in answers if mail not in (*distinct, *reports)], Status.MERGED)
    _mark([*distinct[-MOST_QUESTIONS:], *reports], Status.OWED)
    later = timezone.now() + QUESTIONS_APART
    OutgoingMail.objects.filter(id__in=[mail.id for mail in distinct[:-MOST_QUESTIONS]]).update(next_attempt_at=later)

    if others := [mail for mail in answers if mail.id not in asked and mail.kind != Kind.REPORT]:
        last = others[-1]
        mail = to_same_reader(last, f"answers to {last.id}")
        mail.kind, mail.opening = Kind.RECEIPT, current_opening(last.opening.campaign)
        # The sheet of a seat that they have left is no longer theirs to see.
        seat = last.seat if last.seat and last.seat.holder_id == last.person_id and mail.opening.is_open else None
        sheet = sheet_of(mail.opening, seat) if seat else None
        enter(mail, standing_report(len(others), gist_of(*others), sheet, last.person.zone, len(distinct)))


def _mark(mails: Sequence[OutgoingMail], status: OutgoingMail.Status) -> None:
    OutgoingMail.objects.filter(id__in=[mail.id for mail in mails]).update(
        status=status, next_attempt_at=timezone.now()
    )
