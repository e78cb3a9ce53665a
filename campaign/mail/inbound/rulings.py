"""What is done with the referee's reply to a mail that asked for a ruling."""

from django.utils.translation import gettext as _

from campaign.mail.addresses import without_tokens
from campaign.mail.inbound.answering import Answer, is_confirm
from campaign.mail.inbound.quotes import Reply
from campaign.mail.models import IncomingMail, OutgoingMail
from campaign.reports.notices import refusal_report
from campaign.reports.rulings import ruling_receipt
from campaign.roster.languages import speaking
from campaign.turns.overrides import override
from campaign.turns.submission import check_length

Kind, Status = OutgoingMail.Kind, IncomingMail.Status


class RefereeAnswer(Answer):
    def apologise(self) -> None:
        with speaking(self.campaign.referee.language):
            cause = _("A fault in Vedette stopped your ruling from being read. The log has the details.")
            self._post(Kind.NOTICE, refusal_report(cause))

    def _consider(self, reply: Reply) -> IncomingMail.Status:
        check_length(reply.lines)
        lines = [without_tokens(line) for line in reply.lines if line.strip()]
        question = self._question() if any(map(is_confirm, lines)) else None
        if question:
            lines = [*question.lines, *(line for line in lines if not is_confirm(line))]
        # A ruling is never carried over to a later turn, so for a closed one there is nothing to confirm.
        opening = self.answered.opening
        if doubt := self._doubt(needs_token=question is not None):
            return self._ask([doubt], lines) if lines and opening.is_open else Status.STRAY
        ruling = override(opening=opening, lines=lines)
        if question:
            question.confirmed_at = self.mail.received_at
            question.save()
        self._post(Kind.RECEIPT, ruling_receipt(ruling), opening)
        return Status.READ
