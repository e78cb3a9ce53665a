"""What is done with a player's mail: it is applied, held for a CONFIRM or refused, and they are told which."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.mail.addresses import without_tokens
from campaign.mail.inbound.answering import Answer, is_confirm
from campaign.mail.inbound.quotes import Reply
from campaign.mail.models import IncomingMail, OutgoingMail, Question
from campaign.mail.outbound.letters import post
from campaign.reports.notices import refusal_report
from campaign.reports.receipts import receipt_report
from campaign.reports.referee import set_aside_report
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.messages import sort_lines
from campaign.turns.models import Opening
from campaign.turns.receipts import Receipt
from campaign.turns.selectors import opening_of_turn, ruleset_of
from campaign.turns.sheets import sheet_of
from campaign.turns.submission import TurnClosed, check_length, submit
from campaign.turns.verbs import CONFIRM
from rules.kernel.parser import Parser
from rules.kernel.sheets import Problem

Kind, Status = OutgoingMail.Kind, IncomingMail.Status
MOST_REPORTS = 5  # that one mail may ask for


class SeatAnswer(Answer):
    def __init__(self, mail: IncomingMail, answered: OutgoingMail, campaign: Campaign, seat: Seat) -> None:
        super().__init__(mail, answered, campaign)
        self.seat = seat
        self.remarks: list[Problem] = []  # what the receipt adds to the desk's own

    def give(self) -> IncomingMail.Status:
        # The seat may have changed hands while the mail waited.
        return super().give() if self.seat.holder_id == self.answered.person_id else Status.STRAY

    def apologise(self) -> None:
        with speaking(self.campaign.referee.language):
            report = set_aside_report(self.seat, self.mail.received_at)
        post(f"set aside {self.mail.id}", Kind.NOTICE, self.current, None, report)
        with speaking(self.seat.language):
            cause = _("A fault in Vedette stopped a mail for your seat from being read.")
            fix = _("The referee has been told, and the turn will wait. Please send your orders again.")
            self._post(Kind.NOTICE, refusal_report(cause, fix))

    def _consider(self, reply: Reply) -> IncomingMail.Status:
        check_length(reply.lines)
        lines, question, confirmed = self._with_what_is_confirmed([without_tokens(line) for line in reply.lines])
        opening = self.answered.opening if self.current.is_open else self.current
        if question and question.is_for_next_turn:
            opening = opening_of_turn(self.campaign, opening.turn + 1) or opening

        if doubt := self._doubt(needs_token=question is not None):
            if not lines or not self.current.is_open:
                return Status.STRAY
            return self._ask([doubt] if opening.is_open else [doubt, _closed(opening)], lines)
        if question:
            question.confirmed_at = self.mail.received_at
            question.save()
        self.remarks += self._orders_in_signature(reply.signature)
        try:
            receipt = self._submit(opening, lines, confirmed)
        except TurnClosed:
            return self._too_late(opening, lines, confirmed)
        return self._acknowledge(receipt, opening)

    def _with_what_is_confirmed(self, lines: list[str]) -> tuple[list[str], Question | None, bool]:
        """The lines to submit, the question that they answer, and whether an unclosed message may go."""
        if (question := self._question()) is None:
            return lines, None, False
        written = sort_lines(lines, list(self.campaign.seats.all()), confirmed=False)
        yes = next((line for line in written.orders if is_confirm(line)), None)
        if yes is None:
            return lines, None, False
        others = [*lines[: lines.index(yes)], *lines[lines.index(yes) + 1 :]]
        if question.is_unclosed_message:
            # It goes last, or it would swallow the new lines. A new unclosed message has not been asked about.
            return [*others, *question.lines], question, not written.waiting
        return [*question.lines, *others], question, False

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
                has_orders = any([trial.accepted, trial.cancelled, trial.acts, trial.waiting])
                has_orders |= trial.is_ready != was_ready
                transaction.set_rollback(has_orders)
        except TurnClosed:
            return self._ask([_closed(closed)], lines, is_for_next_turn=True)
        if has_orders:
            return self._ask([_closed(closed)], lines)
        note = _("You answered a mail of turn %(closed)s. This receipt is for turn %(turn)s, which is now open.")
        self.remarks.append(Problem("", "note", note % {"closed": closed.turn, "turn": self.current.turn}))
        return self._acknowledge(trial, self.current)

    def _acknowledge(self, receipt: Receipt, opening: Opening) -> IncomingMail.Status:
        if receipt.confirms:
            cause = _("The mail that you answered has nothing left to confirm.")
            self.remarks.append(Problem(str(CONFIRM.word), "warning", cause, _("Answer the very mail that asked.")))
        if len(receipt.reports) > MOST_REPORTS:
            cause = _("One mail brings at most %(most)s reports.") % {"most": MOST_REPORTS}
            self.remarks.append(Problem("", "warning", cause, _("Ask for the others in another mail.")))
        receipt = replace(receipt, problems=(*receipt.problems, *self.remarks))
        if not (receipt.reports and _holds_nothing_else(receipt)):
            sent = self._post(Kind.RECEIPT, receipt_report(receipt), opening)
            if receipt.waiting:
                lines = list(receipt.waiting)
                Question.objects.create(asked_in=sent, about=self.mail, lines=lines, is_unclosed_message=True)
        for turn in receipt.reports[:MOST_REPORTS]:
            if past := opening_of_turn(self.campaign, turn):
                post(f"answer {self.mail.id} turn {turn}", Kind.REPORT, past, self.seat, None, self.headers.message_id)
        return Status.READ

    def _orders_in_signature(self, signature: Sequence[str]) -> Iterator[Problem]:
        parser = Parser(ruleset_of(self.campaign).verbs)
        for line in signature[:100]:
            if isinstance(orders := parser.read(line), list) and orders:
                cause = _("This is below the dashes that start your signature, so it was not read.")
                yield Problem(without_tokens(line), "warning", cause, _("Send it again, above them."))


def _closed(opening: Opening) -> str:
    return _("These lines were written for turn %(turn)s, which has closed.") % {"turn": opening.turn}


def _holds_nothing_else(receipt: Receipt) -> bool:
    news = receipt.accepted, receipt.cancelled, receipt.acts, receipt.messages, receipt.problems, receipt.ignored
    return not any([*news, receipt.waiting, receipt.help, receipt.asks_status, receipt.is_ready])
