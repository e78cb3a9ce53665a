"""What reading any reply takes, a player's or the referee's: deciding whether it is theirs, and answering it."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from campaign.mail.addresses import without_tokens
from campaign.mail.inbound import personal
from campaign.mail.inbound.headers import Headers
from campaign.mail.inbound.reading import Reply, Unreadable, read
from campaign.mail.models import IncomingMail, OutgoingMail, Question
from campaign.mail.outbound.bounces import heard_from
from campaign.mail.outbound.letters import post
from campaign.reports.notices import question_report, refusal_report
from campaign.reports.receipts import settings_receipt
from campaign.reports.settings import Settled, address_added_report, address_request_report
from campaign.roster.addresses import AddressError, confirm_address
from campaign.roster.languages import speaking
from campaign.roster.models import Address, AddressRequest, Campaign, Seat
from campaign.roster.services import read_address
from campaign.turns.models import Opening
from campaign.turns.refusals import Refused
from campaign.turns.selectors import current_opening
from campaign.turns.verbs import CONFIRM
from rules.kernel.report import Report
from rules.kernel.words import tokens

Kind, Route, Status = OutgoingMail.Kind, IncomingMail.Route, IncomingMail.Status

_COURTESIES = {"I", "YES", "OK", "PLEASE", "THANKS", "THANK", "YOU", "JE", "OUI", "SVP", "MERCI"}


class Answer(ABC):
    """Made and given under the campaign lock."""

    def __init__(self, mail: IncomingMail, answered: OutgoingMail, campaign: Campaign) -> None:
        self.mail, self.answered, self.campaign = mail, answered, campaign
        self.headers = Headers(bytes(mail.raw))
        self.current, self.person = current_opening(campaign), answered.person
        self.seats = list(campaign.seats.all())
        self.settled: Settled | None = None  # until a receipt has told of it

    def give(self) -> IncomingMail.Status:
        with speaking(self.person.language):
            if self.mail.route != Route.SENDER and (request := personal.request_in(self.answered)):
                return self._consider_address(request)
            try:
                with transaction.atomic():  # a refusal says that nothing was applied
                    status = self._consider(self._read())
                    if self.settled:
                        self._post(Kind.RECEIPT, settings_receipt(self.settled), about="settings")
                    return status
            except Unreadable as error:
                fix = _("Send your orders again as ordinary text, in the body of a reply.")
                refusal = refusal_report(_("Your mail could not be read. %(cause)s") % {"cause": error}, fix)
            except Refused as error:
                refusal = refusal_report(str(error))
            # With a token, it may be the player at another address. Without, nobody is troubled about a stranger's.
            if self.mail.route == Route.TOKEN or self.person.has_address(self.headers.sender):
                self._post(Kind.NOTICE, refusal)
            return Status.READ

    def _read(self) -> Reply:
        followed = list(OutgoingMail.objects.filter(message_id__in=self.headers.thread).defer("picture"))
        own = [self.answered, *(mail for mail in followed if mail.person_id == self.person.id)]
        reply = read(bytes(self.mail.raw), [form for mail in dict.fromkeys(own) for form in (mail.text, mail.html)])
        # An ally's report may be what is quoted. Its examples would pass for the writer's own lines.
        is_known = self.mail.route != Route.SENDER and all(mail in own for mail in followed)
        return reply if is_known else replace(reply, edits=[])

    def _consider_address(self, request: AddressRequest) -> IncomingMail.Status:
        """That mail went to an address that may be a stranger's, so its token is good for this and nothing else."""
        is_from_there = Address.key_of(self.headers.sender) == request.key and self.mail.route == Route.TOKEN
        if not is_from_there or self._dmarc == "fail":
            return Status.STRAY
        if self.person.has_address(request.email):
            cause = _("%(address)s is already registered.") % {"address": request.email}
            self._post(Kind.NOTICE, refusal_report(cause, _("To give orders, answer your latest report.")))
            return Status.READ
        try:
            if not any(map(is_confirm, self._read().lines)):
                return Status.STRAY
            confirm_address(request)
        except Unreadable:
            return Status.STRAY
        except AddressError as error:
            # To that address alone, once, and under a key that makes its token as powerless as the first.
            key = personal.key_of(request, "refused")
            if not OutgoingMail.objects.filter(key=key).exists():
                seat, report = self.answered.seat, refusal_report(str(error))
                post(key, Kind.NOTICE, self.current, seat, report, to=request.email, person=self.person)
            return Status.READ
        self._post(Kind.NOTICE, address_added_report(request.email), to=request.email)
        return Status.READ

    def _trust(self, question: Question | None, wishes: list[str]) -> None:
        """The mail is the person's own word."""
        heard_from(self.headers.sender)
        if question:
            question.confirmed_at = self.mail.received_at
            question.save()
        if wishes and personal.is_imported(self.answered):
            self.settled = personal.refuse_after_move(self.person, wishes)
        elif wishes:
            self.settled = personal.grant(self.person, wishes, self._ask_address)

    def _ask_address(self, request: AddressRequest) -> None:
        report = address_request_report(self.person.address, request.email)
        key = personal.key_of(request)
        post(key, Kind.NOTICE, self.current, self._seat(), report, to=request.email, person=self.person)

    def _seat(self) -> Seat | None:
        """The one that was written to. Its holder is the very object whose settings this mail may have changed."""
        if seat := self.answered.seat:
            seat.holder = self.person
        return seat

    @property
    def _dmarc(self) -> str:
        return self.headers.dmarc(settings.VEDETTE_AUTHSERV_ID)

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
        sender, dmarc = self.headers.sender, self._dmarc
        if not self.person.has_address(sender):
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

    def _ask(
        self, causes: list[str], lines: list[str], *, is_for_next_turn: bool = False, about: str = ""
    ) -> IncomingMail.Status:
        has_orders = any(line.strip() for line in personal.split_wishes(lines, self.seats)[1])
        turn = self.current.turn + is_for_next_turn if has_orders else None
        asking = self._post(Kind.NOTICE, question_report(causes, lines, turn, self._unknown_sender()), about=about)
        Question.objects.create(asked_in=asking, about=self.mail, lines=lines, is_for_next_turn=is_for_next_turn)
        return Status.HELD

    def _unknown_sender(self) -> str:
        # A mail that removes its own sender's address has been trusted, and needs no advice to add it back.
        if not (self.settled or self.person.has_address(self.headers.sender)):
            with suppress(ValueError):
                return read_address(without_tokens(self.headers.sender))
        return ""

    def _post(
        self, kind: OutgoingMail.Kind, report: Report, opening: Opening | None = None, *, about: str = "", to: str = ""
    ) -> OutgoingMail:
        """`about` tells apart the answers to one mail."""
        key, thread, rules = (
            f"answer {self.mail.id} {about}".strip(),
            self.headers.message_id,
            self.answered.takes_ruling,
        )
        opening = opening or self.current
        return post(key, kind, opening, self._seat(), report, thread, takes_ruling=rules, to=to, person=self.person)


def is_confirm(line: str) -> bool:
    """As people write it: "Yes, I confirm", "Confirmé, merci". Any other word, or a question mark, makes it prose."""
    words = [word.key for word in tokens(line[:100]) if word.key not in _COURTESIES]
    return len(words) == 1 and words[0] in (*CONFIRM.word.keys, "CONFIRMED") and "?" not in line
