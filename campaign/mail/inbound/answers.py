"""What is done with a player's mail: it is applied, held for a CONFIRM or refused, and they are told which."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.mail.inbound.answering import Answer, is_confirm
from campaign.mail.inbound.offers import Offer, offer_from, sure_lines
from campaign.mail.inbound.personal import split_wishes
from campaign.mail.inbound.reading import Reply
from campaign.mail.models import IncomingMail, OutgoingMail, Question
from campaign.mail.outbound.letters import post
from campaign.mail.outbound.telling import tell_each_referee
from campaign.reports.battles import concession_question
from campaign.reports.notices import refusal_report, resignation_question, resigned_report
from campaign.reports.receipts import receipt_report
from campaign.reports.referee import set_aside_report
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.annulled import orders_to_offer
from campaign.turns.messages import sort_lines
from campaign.turns.models import Opening
from campaign.turns.receipts import Receipt
from campaign.turns.refusals import CampaignOver, TurnClosed, check_length
from campaign.turns.resignation import is_out, resign, surrender_of
from campaign.turns.selectors import opening_of_turn
from campaign.turns.sheets import sheet_of
from campaign.turns.submission import submit
from campaign.turns.verbs import CONFIRM, RESIGN
from rules.kernel.sheets import Problem

Kind, Status = OutgoingMail.Kind, IncomingMail.Status
MOST_REPORTS = 5  # that one mail may ask for
RESIGNATION = "resignation"  # ends the key of the mail that asks about one


class SeatAnswer(Answer):
    def __init__(self, mail: IncomingMail, answered: OutgoingMail, campaign: Campaign, seat: Seat) -> None:
        super().__init__(mail, answered, campaign)
        self.seat = seat
        self.remarks: list[Problem] = []  # what the receipt adds to the desk's own
        self.offer = Offer([], [])

    def give(self) -> IncomingMail.Status:
        # The seat may have changed hands while the mail waited.
        return super().give() if self.seat.holder_id == self.answered.person_id else Status.STRAY

    def apologise(self) -> None:
        came = self.mail.received_at
        tell_each_referee(
            f"set aside {self.mail.id}", self.current, lambda to: set_aside_report(self.seat, came, to.zone)
        )
        with speaking(self.seat.language):
            cause = _("A fault in Vedette stopped a mail for your seat from being read.")
            fix = _("The referee has been told, and the turn will wait. Please send your orders again.")
            self._post(Kind.NOTICE, refusal_report(cause, fix))

    def _consider(self, reply: Reply) -> IncomingMail.Status:
        check_length(reply.lines)
        lines, question, confirmed = self._with_what_is_confirmed(sure_lines(reply, self.seats))
        opening = self.answered.opening if self.current.is_open else self.current
        if question and question.is_for_next_turn and opening.annulled_at is None:
            opening = opening_of_turn(self.campaign, opening.turn + 1) or opening

        if self.current.is_open:
            self.offer = offer_from(reply, self.seat, self.seats)
        wishes, orders = split_wishes(lines, self.seats)

        if doubt := self._doubt(needs_token=question is not None):
            if not self.current.is_open:
                return self._ask([doubt], wishes) if wishes else Status.STRAY
            if not _has_text([*lines, *self.offer.lines]):
                return Status.STRAY
            is_late = not opening.is_open and _has_text([*orders, *self.offer.lines])
            return self._hold([doubt, _closed(opening)] if is_late else [doubt], lines)
        self._trust(question, wishes)
        with speaking(self.person.language):
            if question and self.answered.key.endswith(RESIGNATION):
                return self._resign(orders)
            if wishes and not _has_text([*orders, *self.offer.lines]):
                return Status.READ
            return self._take(opening, orders, confirmed)

    def _take(self, opening: Opening, lines: list[str], confirmed: bool) -> IncomingMail.Status:
        try:
            receipt = self._submit(opening, lines, confirmed)
        except TurnClosed:
            return self._too_late(opening, lines, confirmed)
        except CampaignOver as error:
            if self.settled is None:
                raise
            self.settled.problems.append(Problem("", "note", str(error)))
            return Status.READ
        return self._acknowledge(receipt, opening)

    def _hold(self, causes: list[str], lines: list[str], *, is_for_next_turn: bool = False) -> IncomingMail.Status:
        """The offered lines go first, so that those typed properly have the last word."""
        causes, lines = [*causes, *self.offer.causes], [*self.offer.lines, *lines]
        return self._ask(causes, lines, is_for_next_turn=is_for_next_turn)

    def _resign(self, lines: list[str]) -> IncomingMail.Status:
        """A farewell in the same mail is still passed on. In a later turn, the question is put afresh."""
        if not self.answered.opening.is_open:
            return self._take(self.current, lines, False)
        if sort_lines(lines, self.seats, confirmed=False).messages:
            with suppress(TurnClosed):
                receipt = self._submit(self.current, lines, False)
                self._post(Kind.RECEIPT, receipt_report(receipt), about="farewell")
        # A battle's last mail is the answer, and says what the campaign was told.
        if self.campaign.parent_id is None:
            surrenders = bool(surrender_of(self.seat))
            self._post(Kind.NOTICE, resigned_report(self.seat.name, surrenders=surrenders, was_out=is_out(self.seat)))
        resign(self.seat)
        return Status.READ

    def _with_what_is_confirmed(self, lines: list[str]) -> tuple[list[str], Question | None, bool]:
        """The lines to submit, the question that they answer, and whether an unclosed message may go."""
        question = self._question()
        written = sort_lines(lines, self.seats, confirmed=False)
        yes = next((line for line in written.orders if is_confirm(line)), None)
        if yes is None:
            return lines, None, False
        others = [*lines[: lines.index(yes)], *lines[lines.index(yes) + 1 :]]
        if question is None:
            offered = self._offered_back()
            return [*offered, *others] if offered else lines, None, False
        if question.is_unclosed_message:
            # It goes last, or it would swallow the new lines. A new unclosed message has not been asked about.
            return [*others, *question.lines], question, not written.waiting
        return [*question.lines, *others], question, False

    def _offered_back(self) -> list[str]:
        """The orders of an annulled turn, if the mail being answered is the correction that showed them."""
        if self.answered.kind != Kind.REPORT or self.mail.route == IncomingMail.Route.SENDER:
            return []
        return orders_to_offer(self.answered.opening, self.seat)

    def _submit(self, opening: Opening, lines: Sequence[str], confirmed: bool) -> Receipt:
        return submit(
            seat=self.seat, opening=opening, lines=lines, received_at=self.mail.received_at, confirmed=confirmed
        )

    def _too_late(self, closed: Opening, lines: list[str], confirmed: bool) -> IncomingMail.Status:
        """Messages and questions hold good in any turn. Orders do not, and only the desk can tell which these are."""
        was_ready = sheet_of(self.current, self.seat).is_ready
        try:
            with transaction.atomic():
                trial = self._submit(self.current, lines, confirmed)
                has_orders = any([trial.accepted, trial.cancelled, trial.acts, trial.waiting, trial.extension])
                has_orders |= trial.is_ready != was_ready or bool(self.offer.lines)
                transaction.set_rollback(has_orders)
        except TurnClosed:
            return self._hold([_closed(closed)], lines, is_for_next_turn=True)
        if has_orders:
            return self._hold([_closed(closed)], lines)
        note = _("You answered a mail of turn %(closed)s. This receipt is for turn %(turn)s, which is now open.")
        if closed.annulled_at:
            note = _("You answered a mail from before turn %(closed)s was annulled. This receipt is for turn %(turn)s.")
        self.remarks.append(Problem("", "note", note % {"closed": closed.turn, "turn": self.current.turn}))
        return self._acknowledge(trial, self.current)

    def _acknowledge(self, receipt: Receipt, opening: Opening) -> IncomingMail.Status:
        if receipt.confirms:
            cause = _("The mail that you answered has nothing left to confirm.")
            self.remarks.append(Problem(str(CONFIRM.word), "warning", cause, _("Answer the very mail that asked.")))
        elif receipt.ignored and not receipt.accepted and self._question():
            cause = _("The mail that you answered still waits for your confirmation.")
            fix = _("To give it, answer that mail again, and not this one, with CONFIRM alone on a line.")
            self.remarks.append(Problem("", "warning", cause, fix))
        if len(receipt.reports) > MOST_REPORTS:
            cause = _("One mail brings at most %(most)s reports.") % {"most": MOST_REPORTS}
            self.remarks.append(Problem("", "warning", cause, _("Ask for the others in another mail.")))
        receipt = replace(receipt, problems=(*receipt.problems, *self.remarks))
        has_more = self.settled or self.offer.lines or not _holds_nothing_else(receipt)
        if has_more or not (receipt.reports or receipt.resigns):
            self._post_receipt(receipt, opening)
        if receipt.resigns:
            if self.campaign.parent_id:
                question = concession_question(surrender_of(self.seat))
            else:
                question = resignation_question(self.seat.name, surrender_of(self.seat), is_out=is_out(self.seat))
            asking = self._post(Kind.NOTICE, question, about=RESIGNATION)
            Question.objects.create(asked_in=asking, about=self.mail, lines=[RESIGN.name])
        for turn in receipt.reports[:MOST_REPORTS]:
            if past := opening_of_turn(self.campaign, turn):
                post(f"answer {self.mail.id} turn {turn}", Kind.REPORT, past, self.seat, None, self.headers.message_id)
        return Status.READ

    def _post_receipt(self, receipt: Receipt, opening: Opening) -> None:
        """A mail asks one question at most, so that a CONFIRM never accepts more than was meant."""
        offer = Offer([], []) if receipt.waiting else self.offer
        sent = self._post(Kind.RECEIPT, receipt_report(receipt, self.settled, offer.causes, offer.lines), opening)
        self.settled = None
        if lines := list(receipt.waiting) or offer.lines:
            is_unclosed = bool(receipt.waiting)
            Question.objects.create(asked_in=sent, about=self.mail, lines=lines, is_unclosed_message=is_unclosed)
        if receipt.waiting and self.offer.lines:
            self._ask(self.offer.causes, self.offer.lines, about="offer")


def _has_text(lines: Sequence[str]) -> bool:
    return any(line.strip() for line in lines)


def _closed(opening: Opening) -> str:
    if opening.annulled_at:
        return _("These lines answer a mail from before turn %(turn)s was annulled.") % {"turn": opening.turn}
    return _("These lines were written for turn %(turn)s, which has closed.") % {"turn": opening.turn}


def _holds_nothing_else(receipt: Receipt) -> bool:
    news = receipt.accepted, receipt.cancelled, receipt.acts, receipt.messages, receipt.problems, receipt.ignored
    return not any([*news, receipt.waiting, receipt.help, receipt.asks_status, receipt.is_ready, receipt.extension])
