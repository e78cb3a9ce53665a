"""A campaign's mail and receipts: out to records, and back."""

import hashlib
from collections.abc import Iterable, Iterator

from django.db.models import Prefetch

from campaign.archive.campaigns import Packing, Unpacking
from campaign.archive.format import records
from campaign.archive.format.manifest import ArchiveError
from campaign.archive.rows import Index, fields_of, insert, record_of
from campaign.archive.tokens import text_without_any_token, without_any_token
from campaign.mail.addresses import new_token
from campaign.mail.inbound.personal import IMPORTED
from campaign.mail.models import Bookmark, IncomingMail, MailedOrders, OutgoingMail, Question
from campaign.mail.outbound.letters import gist_of
from campaign.turns.models import KeptReceipt
from campaign.turns.storing import from_json

Status = OutgoingMail.Status


class PackingPost:
    """Its methods are called in their order here."""

    def __init__(self, packing: Packing, *, with_tokens: bool) -> None:
        self._packing, self._campaign, self._with_tokens = packing, packing.campaign, with_tokens
        self._out: dict[int | None, int] = {}  # each mail's line, by its id
        self._in: dict[int, int] = {}

    def mail_out(self) -> Iterator[records.MailOut]:
        mails = OutgoingMail.objects.filter(opening__campaign=self._campaign).order_by("id")
        for line, mail in enumerate(mails.iterator(chunk_size=10), 1):
            self._out[mail.id] = line
            # The rest of a key is ids, which mean nothing elsewhere.
            words = [word for word in mail.key.split() if word.isalpha() and word.islower()]
            if mail.subscription == OutgoingMail.Subscription.DIGEST:
                mail.subject = mail.text = mail.html = ""  # it tells of its reader's other campaigns
            yield record_of(
                records.MailOut,
                mail,
                purpose=" ".join(words) or mail.kind,
                opening=mail.opening_id,
                seat=self._packing.codes.get(mail.seat_id),
                person=self._packing.person(mail.person_id),
                # A request to confirm an address stays behind, and its token was sent to someone unproven.
                token=mail.token if self._with_tokens and words[:1] != ["address"] else None,
                repeats=self._out.get(mail.repeats_id),
                **{name: self._text(getattr(mail, name)) for name in ("text", "html")},
            )

    def mail_in(self) -> Iterator[records.MailIn]:
        questions = Prefetch("questions", Question.objects.order_by("asked_in"))
        mails = self._campaign.inbox.order_by("id").defer("raw").prefetch_related(questions)
        for line, mail in enumerate(mails.iterator(chunk_size=100), 1):
            self._in[mail.id] = line
            raw = bytes(IncomingMail.objects.values_list("raw", flat=True).get(id=mail.id))  # up to 10 MB each
            yield record_of(
                records.MailIn,
                mail,
                raw=raw if self._with_tokens else without_any_token(raw),
                answers=self._out.get(mail.answers_id),
                questions=[
                    record_of(
                        records.Question,
                        question,
                        asked_in=self._out[question.asked_in_id],
                        lines=list(map(self._text, question.lines)),
                    )
                    for question in mail.questions.all()
                ],
            )

    def receipts(self) -> Iterator[records.Receipt]:
        kept = KeptReceipt.objects.filter(seat__campaign=self._campaign).select_related("mailed").order_by("number")
        for receipt in kept.iterator(chunk_size=20):
            mailed = getattr(receipt, "mailed", None)
            yield record_of(
                records.Receipt,
                receipt,
                seat=self._packing.codes[receipt.seat_id],
                opening=receipt.opening_id,
                text=self._text(receipt.text),
                mailed=mailed and self._mailed(mailed),
            )

    def _mailed(self, mailed: MailedOrders) -> records.Mailed:
        came_in, answered_in = self._in[mailed.came_in_id], self._out.get(mailed.answered_in_id)
        return records.Mailed(came_in=came_in, answered_in=answered_in, is_released=mailed.is_released)

    def _text(self, text: str) -> str:
        return text if self._with_tokens else text_without_any_token(text)


class UnpackingPost:
    """Its methods are called in their order here."""

    def __init__(self, unpacking: Unpacking) -> None:
        self._of, self._campaign = unpacking, unpacking.campaign
        self._out: Index[int, int] = Index("outgoing mail")  # each mail's id, by its line
        self._in: Index[int, int] = Index("incoming mail")
        self.unsent = 0
        Bookmark.objects.create(campaign=self._campaign, sequence=self._campaign.stream.length)

    def mail_out(self, found: Iterable[records.MailOut]) -> None:
        for line, record in enumerate(found, 1):
            first, *rest = record.purpose.split()
            self.unsent += record.status == Status.OWED
            mail = insert(
                OutgoingMail,
                fields_of(record, but=("purpose", "opening", "repeats")),
                key=" ".join([first, f"{IMPORTED}{self._campaign.id}.{line}", *rest]),
                opening_id=self._of.opening_of[record.opening],
                seat=self._of.seat_of.optional(record.seat),
                person=self._of.people[record.person],
                token=record.token or new_token(),
                repeats_id=self._out.optional(record.repeats),
                # What was owed left the other installation a moment after the archive was made.
                status=Status.LAPSED if record.status == Status.OWED else record.status,
            )
            self._out[line] = mail.id
            gist_of(mail)  # raises now, and not in the heartbeat

    def mail_in(self, found: Iterable[records.MailIn]) -> None:
        for line, record in enumerate(found, 1):
            if record.answers is None and record.status in (IncomingMail.Status.WAITING, IncomingMail.Status.HELD):
                raise ArchiveError(f"Incoming mail {line} is {record.status}, but answers no mail.")
            fingerprint = record.fingerprint
            if IncomingMail.objects.filter(fingerprint=fingerprint).exists():  # it came here too, as a stray
                fingerprint = hashlib.sha256(f"{fingerprint} {self._campaign.id}".encode()).hexdigest()
            mail = insert(
                IncomingMail,
                fields_of(record, but=("answers", "questions")),
                fingerprint=fingerprint,
                campaign=self._campaign,
                answers_id=self._out.optional(record.answers),
            )
            self._in[line] = mail.id
            for asked in record.questions:
                insert(Question, fields_of(asked, but=("asked_in",)), about=mail, asked_in_id=self._out[asked.asked_in])

    def receipts(self, found: Iterable[records.Receipt]) -> None:
        for record in found:
            from_json(record.text)  # raises now, and not on a player's page
            fields = fields_of(record, but=("opening", "mailed"))
            seat, opening = self._of.seat_of[record.seat], self._of.opening_of[record.opening]
            receipt = insert(KeptReceipt, fields, seat=seat, opening_id=opening)
            if mailed := record.mailed:
                MailedOrders.objects.create(
                    receipt=receipt,
                    came_in_id=self._in[mailed.came_in],
                    answered_in_id=self._out.optional(mailed.answered_in),
                    is_released=mailed.is_released,
                )
