"""What needs a referee now, and who has ordered. A blind referee's desk tells nothing of any seat's doings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.journal.reading import entries, records_of
from campaign.mail.models import IncomingMail
from campaign.referee.looks import sees_secrets
from campaign.referee.mailing import held_mail
from campaign.referee.trials import waits_to_be_rerun
from campaign.reports.parts import when
from campaign.reports.referee import hold_in_words
from campaign.roster.models import Address, Campaign, Person, Seat
from campaign.turns.events import SERVICE_CODEC, MessageSent
from campaign.turns.models import Opening, Sheet
from campaign.turns.referee_events.fixing import StoryTold
from campaign.turns.selectors import played_before
from campaign.turns.sheets import sheets_of
from rules.kernel.events import tag_of
from rules.kernel.languages import all_of

MOST_MESSAGES = 10

Orders = Literal["not awaited", "bot", "caretaker", "ready", "given", "none", "awaited"]


@dataclass(frozen=True)
class Need:
    kind: Literal["held", "ruling", "review", "annulled", "paused", "mail", "bounce", "silent"]
    text: str
    advice: str = ""


@dataclass(frozen=True)
class Message:
    seat: Seat
    at: datetime
    text: str


@dataclass(frozen=True)
class RefereeDesk:
    is_veiled: bool  # the referee is blind, and has not looked this turn
    needs: list[Need]
    messages: list[Message]  # to the referee, of this turn and the last, and not yet answered; the newest first
    seats: list[tuple[Seat, Orders | None]]


def desk_of(person: Person, opening: Opening) -> RefereeDesk:
    is_veiled = not sees_secrets(person, opening.campaign)
    sheets = sorted(sheets_of(opening).values(), key=lambda sheet: sheet.seat_id)
    seats = [sheet.seat for sheet in sheets]
    needs = [*_of_the_turn(opening, person.zone, is_veiled), *_of_the_mail(opening.campaign, is_veiled)]
    if opening.is_open and not is_veiled:
        needs += _of_silence(seats)
    standings = [(s.seat, None if is_veiled or not opening.is_open else orders_of(opening, s)) for s in sheets]
    return RefereeDesk(is_veiled, needs, _messages(opening, seats) if opening.is_open else [], standings)


def orders_of(opening: Opening, sheet: Sheet) -> Orders:
    seat = sheet.seat
    if seat.has_caretaker:
        return "caretaker"
    if seat.code not in opening.awaits:
        return "not awaited"
    if seat.is_bot:
        return "bot"
    if opening.is_window:
        return "awaited"
    return "ready" if sheet.is_ready else "given" if sheet.lines else "none"


def _of_the_turn(opening: Opening, zone: str, is_veiled: bool) -> Iterator[Need]:
    campaign, turn = opening.campaign, {"turn": opening.turn}
    if not opening.is_open:
        return
    if waits_to_be_rerun(opening):
        yield Need("annulled", _("Turn %(turn)s has opened again after an annulment.") % turn)
    if campaign.hold_cause not in ("", Campaign.Hold.REFEREE, Campaign.Hold.ANNULLED):
        why, advice = hold_in_words(campaign.hold_cause, is_blind=is_veiled)
        held = _("Turn %(turn)s is held.") % turn
        yield Need("held", f"{held} {why}", advice)
    if opening.needs_referee:
        is_held = campaign.hold_cause == Campaign.Hold.REFEREE
        advice = _("The turn is held until you give it.") if is_held else ""
        yield Need("ruling", _("A battle is disputed, or waits for your ruling."), advice)
    if campaign.state == Campaign.State.PAUSED:
        yield Need("paused", _("The campaign is paused. No turn resolves until you resume it."))
    if opening.review_ends_at:
        ends = _("If you do nothing, it resolves on %(when)s.") % {"when": when(opening.review_ends_at, zone)}
        is_running = campaign.state == Campaign.State.OPEN
        yield Need("review", _("Turn %(turn)s has closed, and waits for your review.") % turn, ends * is_running)


def _of_the_mail(campaign: Campaign, is_veiled: bool) -> Iterator[Need]:
    held = held_mail(campaign)
    if is_veiled:
        # What only waits for a player's CONFIRM would tell that someone has written.
        if held.filter(status=IncomingMail.Status.SET_ASIDE).exists():
            yield Need("mail", _("Some mail could not be read. Opening it takes a look."))
    elif count := held.count():
        text = ngettext("%(count)s mail is held.", "%(count)s mails are held.", count) % {"count": count}
        yield Need("mail", text, _("Held orders do not count until they are confirmed or released."))
    working = Address.objects.filter(person=OuterRef("holder"), bounced_at=None)
    if cut_off := campaign.seats.filter(~Exists(working)).exclude(holder=None).values_list("name", flat=True):
        text = _("Mail is not reaching %(names)s.") % {"names": all_of(cut_off)}
        yield Need("bounce", text, _("Reach them some other way. Answering any mail of the campaign puts it right."))


def _of_silence(seats: Sequence[Seat]) -> Iterator[Need]:
    for seat in seats:
        if seat.missed_turns and not seat.is_bot:
            text = ngettext(
                "%(seat)s has missed %(count)s turn.",
                "%(seat)s has missed %(count)s turns in a row.",
                seat.missed_turns,
            )
            advice = _("A caretaker minds the seat until its player is back.") if seat.has_caretaker else ""
            yield Need("silent", text % {"seat": seat.name, "count": seat.missed_turns}, advice)


def _messages(opening: Opening, seats: Sequence[Seat]) -> list[Message]:
    campaign, by_code = opening.campaign, {seat.code: seat for seat in seats}
    since = last.began if (last := played_before(opening).last()) else 0
    said = Q(tag=tag_of(MessageSent), text__contains='"to_referee":true') | Q(tag=tag_of(StoryTold))
    messages, answered = [], set[str]()
    for _sequence, at, event in records_of(
        entries(campaign.stream_id, after=since).filter(said).reverse(), SERVICE_CODEC
    ):
        if isinstance(event, StoryTold) and not event.to_all:
            answered.update(event.to)
        elif isinstance(event, MessageSent) and event.to_referee and event.sender not in answered:
            messages.append(Message(by_code[event.sender], at, event.text))
    return messages[:MOST_MESSAGES]
