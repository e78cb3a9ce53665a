"""Handing a seat to a player, a bot or a caretaker."""

from datetime import datetime

import msgspec
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.mail.models import Reminder
from campaign.mail.outbound.letters import cut_off
from campaign.referee.acts import Act, Impossible, Warrant, acting
from campaign.referee.models import Offer
from campaign.roster.access import codes_held, is_referee
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.battles.selectors import lock_seats_in_battles
from campaign.turns.latecomers import tell_the_rules
from campaign.turns.models import KeptReceipt, Opening, Sheet
from campaign.turns.post.models import Copy, Thread
from campaign.turns.referee_events.seating import SeatHandedOver
from campaign.turns.resignation import follow_change_of_hands
from campaign.turns.selectors import game_now
from campaign.turns.sheets import record_sheets, sheets_of, submission_of
from rules.kernel.seats import SeatId


def hand_over(
    warrant: Warrant, *, seat: Seat | SeatId, to: Person | None, keeps_sheet: bool, to_caretaker: bool = False
) -> None:
    """To a person, who must have accepted; with none, to a bot or a caretaker."""
    with acting(warrant, not_in_battle=True) as act:
        change_hands(act, seat_of(act.campaign, seat), to, keeps_sheet=keeps_sheet, to_caretaker=to_caretaker)


def seat_of(campaign: Campaign, seat: Seat | SeatId) -> Seat:
    """As it now stands."""
    code = seat.code if isinstance(seat, Seat) else seat
    if found := campaign.seats.filter(code=code).select_related("holder").first():
        return found
    raise Impossible(_("This campaign has no such seat."), "seat")


def change_hands(act: Act, seat: Seat, to: Person | None, *, keeps_sheet: bool, to_caretaker: bool = False) -> None:
    campaign, opening, former, now = act.campaign, act.opening, seat.holder, timezone.now()
    to_caretaker = to_caretaker and to is None
    if to == former and (to or to_caretaker == seat.has_caretaker):
        raise Impossible(_("%(seat)s is in those hands already, so nothing was changed.") % {"seat": seat.name})
    sheets = sheets_of(opening)
    _settle_sheet(act, sheets, seat, now, keeps_sheet=keeps_sheet, is_for_person=to is not None)
    others_play = campaign.seats.exclude(id=seat.id).exclude(holder=None).exists()
    pauses = bool(former) and not (to or others_play or campaign.parent_id) and campaign.state != Campaign.State.PAUSED
    sequence = act.record(
        SeatHandedOver,
        seat=seat.code,
        former=seat.holder_id,
        holder=to and to.id,
        has_caretaker=to_caretaker,
        keeps_sheet=keeps_sheet,
        from_referee=bool(former and is_referee(former, campaign)),
        to_referee=bool(to and is_referee(to, campaign)),
        also_holds=codes_held(to, campaign),
        pauses=pauses,
    )
    _close_correspondence(seat)
    seat.holder, seat.has_caretaker, seat.missed_turns = to, to_caretaker, 0
    seat.handed_over_in, seat.handed_over_at = sequence, now
    seat.save()
    sheets[seat.code].seat = seat
    follow_change_of_hands(opening, sheets, now, pauses=pauses)
    tell_the_rules(game_now(campaign), seat)
    Reminder.objects.filter(opening=opening, seat=seat).delete()
    if former:
        cut_off(former.id, campaign, seat)
    if to:
        Offer.objects.filter(seat=seat, state=Offer.State.OPEN).delete()
    for turn, fighter in lock_seats_in_battles(seat):
        change_hands(Act(act.author, turn, act.reason), fighter, to, keeps_sheet=keeps_sheet, to_caretaker=to_caretaker)


def _settle_sheet(
    act: Act, sheets: dict[SeatId, Sheet], seat: Seat, now: datetime, *, keeps_sheet: bool, is_for_person: bool
) -> None:
    """READY never stands: it could close the turn before the newcomer had read of it."""
    sheet = sheets[seat.code]
    lines = sheet.lines if keeps_sheet else []
    if is_for_person and act.opening.kind == Opening.Kind.BOTS and seat.code in act.opening.awaits:
        # Such a turn waits for nobody, so whoever had the seat still plays it.
        game = game_now(act.campaign)
        lines = lines or (game.caretaker_sheet if seat.has_caretaker else game.bot_sheet)(seat.code)
    if lines != sheet.lines or sheet.is_ready:
        submission = msgspec.structs.replace(submission_of(sheet, lines, now), author=act.author.id)
        record_sheets(act.opening, sheets, [submission])


def _close_correspondence(seat: Seat) -> None:
    """The next holder finds nothing unread, and none of their keys against repeats already spent."""
    Thread.objects.filter(seat=seat).update(read_until=F("last"))
    Copy.objects.filter(seat=seat).exclude(key="").update(key="")
    KeptReceipt.objects.filter(seat=seat).exclude(key="").update(key="")
