"""What reading any reply takes, a player's or the referee's: deciding whether it is theirs, and answering it."""

from abc import ABC, abstractmethod

from django.conf import settings
from django.utils.translation import gettext as _

from campaign.mail.addresses import without_tokens
from campaign.mail.inbound.bodies import Unreadable, body_lines
from campaign.mail.inbound.headers import Headers
from campaign.mail.inbound.quotes import Reply, read_reply
from campaign.mail.models import IncomingMail, OutgoingMail, Question
from campaign.mail.outbound.letters import post
from campaign.reports.notices import question_report, refusal_report
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening
from campaign.turns.submission import Refused
from campaign.turns.verbs import CONFIRM
from rules.kernel.report import Report
from rules.kernel.words import tokens

Kind, Route, Status = OutgoingMail.Kind, IncomingMail.Route, IncomingMail.Status


class Answer(ABC):
    """Made and given under the campaign lock."""

    def __init__(self, mail: IncomingMail, answered: OutgoingMail, campaign: Campaign) -> None:
        self.mail, self.answered, self.campaign = mail, answered, campaign
        self.headers = Headers(bytes(mail.raw))
        self.current = current_opening(campaign)

    def give(self) -> IncomingMail.Status:
        with speaking(self.answered.person.language):
            try:
                return self._consider(read_reply(body_lines(bytes(self.mail.raw))))
            except Unreadable as error:
                fix = _("Send your orders again as ordinary text, in the body of a reply.")
                refusal = refusal_report(_("Your mail could not be read. %(cause)s") % {"cause": error}, fix)
            except Refused as error:
                refusal = refusal_report(str(error))
            # Nothing of the mail could be confirmed, so there is no call to trouble anyone about a stranger's.
            if self.answered.person.has_address(self.headers.sender):
                self._post(Kind.NOTICE, refusal)
            return Status.READ

    @abstractmethod
    def apologise(self) -> None:
        """Says that reading the mail raised."""

    @abstractmethod
    def _consider(self, reply: Reply) -> IncomingMail.Status: ...

    def _question(self) -> Question | None:
        """What the mail being answered still waits to have confirmed."""
        if self.mail.route == Route.SENDER:
            return None
        return Question.objects.filter(asked_in=self.answered, confirmed_at=None).first()

    def _doubt(self, *, needs_token: bool) -> str | None:
        """Why this mail may not be the holder's own word."""
        sender, dmarc = self.headers.sender, self.headers.dmarc(settings.VEDETTE_AUTHSERV_ID)
        if not self.answered.person.has_address(sender):
            doubt = _("A mail for your seat came from %(sender)s, which is not your registered address.")
            if self.answered.seat_id is None:
                doubt = _("A mail for the referee came from %(sender)s, which is not your registered address.")
            return doubt % {"sender": without_tokens(sender) or _("an unknown sender")}
        if dmarc == "fail":
            return _("A mail in your name failed the check against forged senders (DMARC).")
        if self.mail.route == Route.TOKEN or (self.mail.route == Route.THREAD and dmarc == "pass" and not needs_token):
            return None
        return _(
            "A mail in your name did not come to your personal reply address, so it may not be yours. "
            "Next time, use Reply on a mail from this campaign."
        )

    def _ask(self, causes: list[str], lines: list[str], *, is_for_next_turn: bool = False) -> IncomingMail.Status:
        asking = self._post(Kind.NOTICE, question_report(causes, lines, self.current.turn + is_for_next_turn))
        Question.objects.create(asked_in=asking, about=self.mail, lines=lines, is_for_next_turn=is_for_next_turn)
        return Status.HELD

    def _post(self, kind: OutgoingMail.Kind, report: Report, opening: Opening | None = None) -> OutgoingMail:
        key, to, thread = f"answer {self.mail.id}", self.answered, self.headers.message_id
        return post(key, kind, opening or self.current, to.seat, report, thread, takes_ruling=to.takes_ruling)


def is_confirm(line: str) -> bool:
    words = tokens(line[:100])
    return len(words) == 1 and words[0].key in CONFIRM.word.keys
