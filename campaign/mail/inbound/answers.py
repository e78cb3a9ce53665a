"""What is done with one mail: it is applied, held for a CONFIRM or refused, and its seat's holder is told which."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from campaign.mail.addresses import without_tokens
from campaign.mail.inbound.bodies import Unreadable, body_lines
from campaign.mail.inbound.headers import Headers
from campaign.mail.inbound.quotes import Reply, read_reply
from campaign.mail.models import IncomingMail, OutgoingMail, Question
from campaign.mail.outbound.letters import post
from campaign.reports.notices import question_report, refusal_report
from campaign.reports.receipts import receipt_report
from campaign.reports.referee import set_aside_report
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign
from campaign.turns.messages import sort_lines
from campaign.turns.models import Opening
from campaign.turns.receipts import Receipt
from campaign.turns.selectors import current_opening, opening_of_turn, ruleset_of
from campaign.turns.sheets import sheet_of
from campaign.turns.submission import Refused, TurnClosed, check_length, submit
from campaign.turns.verbs import CONFIRM
from rules.kernel.parser import Parser
from rules.kernel.report import Report
from rules.kernel.sheets import Problem
from rules.kernel.words import tokens

Kind, Route, Status = OutgoingMail.Kind, IncomingMail.Route, IncomingMail.Status
MOST_REPORTS = 5  # that one mail may ask for


class Answer:
    """Made and given under the campaign lock."""

    def __init__(self, mail: IncomingMail, campaign: Campaign) -> None:
        if mail.answers is None or mail.answers.seat is None:
            raise ValueError(f"{mail} leads to no seat")
        self.mail, self.campaign, self.answered, self.seat = mail, campaign, mail.answers, mail.answers.seat
        self.headers = Headers(bytes(mail.raw))
        self.current = current_opening(campaign)
        self.remarks: list[Problem] = []  # what the receipt adds to the desk's own

    def give(self) -> IncomingMail.Status:
        if self.seat.holder_id != self.answered.person_id:
            return Status.STRAY  # the seat changed hands while the mail waited
        with speaking(self.seat.language):
            try:
                return self._consider(read_reply(body_lines(bytes(self.mail.raw))))
            except Unreadable as error:
                fix = _("Send your orders again as ordinary text, in the body of a reply.")
                refusal = refusal_report(_("Your mail could not be read. %(cause)s") % {"cause": error}, fix)
            except Refused as error:
                refusal = refusal_report(str(error))
            # Nothing of the mail could be confirmed, so there is no call to trouble a player about a stranger's.
            if self.answered.person.has_address(self.headers.sender):
                self._post(Kind.NOTICE, refusal)
            return Status.READ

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
        question = Question.objects.filter(asked_in=self.answered, confirmed_at=None).first()
        if question is None or self.mail.route == Route.SENDER:
            return lines, None, False
        written = sort_lines(lines, list(self.campaign.seats.all()), confirmed=False)
        yes = next((line for line in written.orders if _is_confirm(line)), None)
        if yes is None:
            return lines, None, False
        others = [*lines[: lines.index(yes)], *lines[lines.index(yes) + 1 :]]
        if question.is_unclosed_message:
            # It goes last, or it would swallow the new lines. A new unclosed message has not been asked about.
            return [*others, *question.lines], question, not written.waiting
        return [*question.lines, *others], question, False

    def _doubt(self, *, needs_token: bool) -> str | None:
        """Why this mail may not be the holder's own word."""
        sender, dmarc = self.headers.sender, self.headers.dmarc(settings.VEDETTE_AUTHSERV_ID)
        if not self.answered.person.has_address(sender):
            doubt = _("A mail for your seat came from %(sender)s, which is not your registered address.")
            return doubt % {"sender": without_tokens(sender) or _("an unknown sender")}
        if dmarc == "fail":
            return _("A mail in your name failed the check against forged senders (DMARC).")
        if self.mail.route == Route.TOKEN or (self.mail.route == Route.THREAD and dmarc == "pass" and not needs_token):
            return None
        return _(
            "A mail in your name did not come to your personal reply address, so it may not be yours. "
            "Next time, use Reply on a mail from this campaign."
        )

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

    def _ask(self, causes: list[str], lines: list[str], *, is_for_next_turn: bool = False) -> IncomingMail.Status:
        asking = self._post(Kind.NOTICE, question_report(causes, lines, self.current.turn + is_for_next_turn))
        Question.objects.create(asked_in=asking, about=self.mail, lines=lines, is_for_next_turn=is_for_next_turn)
        return Status.HELD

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

    def _post(self, kind: OutgoingMail.Kind, report: Report, opening: Opening | None = None) -> OutgoingMail:
        return post(f"answer {self.mail.id}", kind, opening or self.current, self.seat, report, self.headers.message_id)


def _closed(opening: Opening) -> str:
    return _("These lines were written for turn %(turn)s, which has closed.") % {"turn": opening.turn}


def _is_confirm(line: str) -> bool:
    words = tokens(line[:100])
    return len(words) == 1 and words[0].key in CONFIRM.word.keys


def _holds_nothing_else(receipt: Receipt) -> bool:
    news = receipt.accepted, receipt.cancelled, receipt.acts, receipt.messages, receipt.problems, receipt.ignored
    return not any([*news, receipt.waiting, receipt.help, receipt.asks_status, receipt.is_ready])
