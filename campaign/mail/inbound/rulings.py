"""What is done with the referee's reply: a ruling, if the mail asked for one, and their own settings."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.mail.inbound.answering import Answer, is_confirm
from campaign.mail.inbound.offers import sure_lines
from campaign.mail.inbound.personal import split_wishes
from campaign.mail.inbound.reading import Reply
from campaign.mail.models import IncomingMail, OutgoingMail
from campaign.reports.notices import refusal_report
from campaign.reports.rulings import ruling_receipt
from campaign.roster.languages import speaking
from campaign.roster.wishes import SETTINGS
from campaign.turns.overrides import override
from campaign.turns.refusals import TurnClosed, check_length
from campaign.turns.verbs import HELP
from rules.kernel.words import key

Kind, Status = OutgoingMail.Kind, IncomingMail.Status


class RefereeAnswer(Answer):
    def apologise(self) -> None:
        with speaking(self.person.language):
            cause = _("A fault in Vedette stopped your ruling from being read. The log has the details.")
            self._post(Kind.NOTICE, refusal_report(cause))

    def _consider(self, reply: Reply) -> IncomingMail.Status:
        check_length(reply.lines)
        lines = [line for line in sure_lines(replace(reply, doubts=[]), self.seats) if line.strip()]
        question = self._question() if any(map(is_confirm, lines)) else None
        if question:
            lines = [*question.lines, *(line for line in lines if not is_confirm(line))]
        wishes, lines = split_wishes(lines, self.seats)
        opening = self.answered.opening
        if not self.answered.takes_ruling:
            wishes, lines = wishes + [SETTINGS.en] * any(key(line[:100]) in HELP.keys for line in lines), []
        if doubt := self._doubt(needs_token=question is not None):
            # A ruling is never carried over to a later turn, so for a closed one there is nothing to confirm.
            held = [*wishes, *(lines if opening.is_open else ())]
            return self._ask([doubt], held) if held else Status.STRAY
        self._trust(question, wishes)
        if not self.answered.takes_ruling or (wishes and not lines):
            return Status.READ if wishes else Status.STRAY
        with speaking(self.person.language):
            try:
                ruling = override(opening=opening, lines=lines, author=self.person)
                self._post(Kind.RECEIPT, ruling_receipt(ruling), opening)
            except TurnClosed as error:
                self._post(Kind.NOTICE, refusal_report(str(error)))
        return Status.READ
