"""Held mail, as the referee is shown it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.mail.inbound.personal import split_wishes
from campaign.mail.models import IncomingMail, OutgoingMail, Question
from campaign.referee.discretion import ShownMail, masked, shown
from campaign.referee.mailing import held_mail, open_questions
from campaign.roster.models import Address, Campaign
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening

MOST_SHOWN = 25  # each is read afresh

Route, Status = IncomingMail.Route, IncomingMail.Status


@dataclass(frozen=True)
class Held:
    id: int
    seat: str  # its name; empty for a mail of the referee's own
    mail: ShownMail
    causes: tuple[str, ...]
    lines: tuple[str, ...]  # that a release would apply
    turn: int  # that it was meant for
    is_for_another_turn: bool
    is_set_aside: bool
    can_be_released: bool


def held_in_words(campaign: Campaign) -> list[Held]:
    """The latest, newest first."""
    found = held_mail(campaign).select_related("answers__opening", "answers__seat").defer("answers__picture")
    mails = list(found.prefetch_related("answers__person__addresses").reverse()[:MOST_SHOWN])
    seats, current, asked = list(campaign.seats.all()), current_opening(campaign), defaultdict(list)
    for question in open_questions(campaign).filter(about__in=mails):
        asked[question.about_id].append(question)

    def describe(mail: IncomingMail, answered: OutgoingMail) -> Held:
        questions, seen, is_set_aside = asked[mail.id], shown(mail, seats), mail.status == Status.SET_ASIDE
        waiting = [line for question in questions if not question.is_unclosed_message for line in question.lines]
        lines = masked([line for line in split_wishes(waiting, seats)[1] if line.strip()], seats)
        return Held(
            id=mail.id,
            seat=answered.seat.name if answered.seat else "",
            mail=seen,
            causes=tuple(_causes(mail, answered, seen, questions, current)),
            lines=lines,
            turn=answered.opening.turn,
            is_for_another_turn=answered.opening != current,
            is_set_aside=is_set_aside,
            can_be_released=current.is_open and (is_set_aside or bool(lines)),
        )

    return [describe(mail, mail.answers) for mail in mails if mail.answers]


def _causes(
    mail: IncomingMail, answered: OutgoingMail, seen: ShownMail, questions: Sequence[Question], current: Opening
) -> Iterator[str]:
    if mail.status == Status.SET_ASIDE:
        yield _("A fault in Vedette stopped it from being read.")
        return
    if any(question.is_unclosed_message for question in questions):
        yield _("It has a long message with no END. Only the player can say where that stops.")
    if mail.status == Status.READ:
        if not all(question.is_unclosed_message for question in questions):
            yield _("The rest of it was applied. These lines stood where orders are not read, such as in the quote.")
    elif Address.key_of(seen.sender) not in (address.key for address in answered.person.addresses.all()):
        yield _("It came from an address that the player has not registered.")
    elif seen.dmarc == "fail":
        yield _("It failed the check against forged senders (DMARC).")
    elif mail.route == Route.SENDER or (mail.route == Route.THREAD and seen.dmarc != "pass"):
        yield _("It did not come to the player's personal reply address, so anyone could have written it.")
    elif answered.opening != current or any(question.is_for_next_turn for question in questions):
        yield _("It came after its turn had closed.")
    else:
        yield _("The player has been asked to confirm it.")
