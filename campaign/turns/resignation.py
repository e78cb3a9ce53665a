"""Giving up a seat."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.journal.chain import append
from campaign.roster.models import Campaign, Seat
from campaign.roster.services import lock_campaign
from campaign.turns import deadlines
from campaign.turns.battles.closing import concede
from campaign.turns.battles.following import follow_battles
from campaign.turns.battles.selectors import lock_seats_in_battles
from campaign.turns.events import SeatResigned
from campaign.turns.models import Opening
from campaign.turns.openings import close_turn
from campaign.turns.selectors import current_opening, game_now, ruleset_of
from campaign.turns.sheets import record_sheets, sheets_of, submission_of
from campaign.turns.signals import announce_work


@transaction.atomic
def resign(seat: Seat, *, may_surrender: bool = True) -> bool:
    """Surrenders the side, or hands it to a caretaker. False if `seat.holder` has lost it, or the campaign is over.

    Whoever surrenders keeps the seat, like any beaten player, and with it the last report, the replay and the dice.
    In a linked battle, it gives up the battle alone. It cannot be taken back, so callers ask for a confirmation first.
    """
    campaign, now = lock_campaign(seat.campaign_id), timezone.now()
    opening = current_opening(campaign)
    sheets = sheets_of(opening)
    sheet = sheets[seat.code]
    if not opening.is_open or seat.holder_id is None or sheet.seat.holder_id != seat.holder_id:
        return False
    if campaign.parent_id and may_surrender:
        concede(opening, sheet.seat)
        return True
    for _turn, fighter in lock_seats_in_battles(seat):
        resign(fighter, may_surrender=False)

    is_final = seat.code in opening.locked or opening.review_ends_at is not None
    if (sheet.lines or sheet.is_ready) and not is_final:
        record_sheets(opening, sheets, [submission_of(sheet, [], now)])
    game = game_now(campaign)
    step = game.step.name
    surrender = game.play(game.ruleset.resign(game.state, seat.code)) if may_surrender else []
    if not surrender:
        sheet.seat.holder, sheet.seat.has_caretaker = None, True
        sheet.seat.save(update_fields=["holder", "has_caretaker"])
    # Turns that await nobody resolve at once, so bots would finish the war before the referee had read of it.
    pauses = all(other.seat.is_bot for other in sheets.values()) and not campaign.parent_id
    resigned = SeatResigned(
        opening=opening.id, seat=seat.code, person=seat.holder_id, pauses=pauses, surrenders=bool(surrender)
    )
    append(campaign.stream_id, [resigned, *surrender])
    if game.step.is_over or game.step.name != step:
        close_turn(opening, game, "act")
    else:
        opening.awaits = list(game.step.awaits)
        opening.save(update_fields=["awaits"])
        follow_change_of_hands(opening, sheets, now, pauses=pauses)
    follow_battles(current_opening(campaign), game)
    announce_work()
    return True


def surrender_of(seat: Seat) -> str:
    """What resigning would now do to the side. Empty if it would only give up the seat."""
    campaign = seat.campaign
    if campaign.parent:
        what = _("You lose this battle, by a major defeat at least, but you keep your place in %(campaign)s.")
        return what % {"campaign": campaign.parent.name}
    surrender = ruleset_of(campaign).surrender
    return surrender() if surrender and not is_out(seat) else ""


def is_out(seat: Seat) -> bool:
    """In a game with a surrender, the side has nothing left to give up."""
    if not ruleset_of(seat.campaign).surrender:
        return False
    game = game_now(seat.campaign)
    return next(game.ruleset.resign(game.state, seat.code), None) is None


def follow_change_of_hands(opening: Opening, sheets: deadlines.Sheets, now: datetime, *, pauses: bool) -> None:
    """The turn may now wait for other people than it did. The caller holds the lock."""
    campaign = opening.campaign
    if opening.kind == Opening.Kind.PLAYED:
        deadlines.reschedule(opening, sheets, now)
    if pauses:
        deadlines.set_state(campaign, Campaign.State.PAUSED)
    elif campaign.hold_cause == Campaign.Hold.LATE and deadlines.waits_for_nothing(opening, sheets):
        deadlines.set_state(campaign, Campaign.State.OPEN)
