"""Missed turns, and the caretaker that minds a seat until its holder is back. Callers hold the campaign lock."""

from django.utils import timezone

from campaign.journal.chain import append
from campaign.journal.reading import entries, events_of
from campaign.roster.models import Campaign, Seat
from campaign.turns.annulled import annulled_openings
from campaign.turns.battles.selectors import lock_seats_in_battles
from campaign.turns.deadlines import reschedule
from campaign.turns.events import SERVICE_CODEC, TurnResolved
from campaign.turns.models import Opening, Sheet
from campaign.turns.referee_events.timing import SeatMinded, SeatRetaken
from campaign.turns.selectors import speakers_in
from campaign.turns.sheets import sheets_of
from rules.kernel.events import tag_of


def count_absences(closed: Opening) -> None:
    """Silence in a window is a way to agree, so it is no absence."""
    campaign = closed.campaign
    if closed.kind != Opening.Kind.PLAYED or closed.is_window or campaign.state == Campaign.State.PAUSED:
        return
    sheets = [sheet for code, sheet in sheets_of(closed).items() if code in closed.awaits]
    people = [sheet for sheet in sheets if not (sheet.seat.is_bot or sheet.seat.has_caretaker)]
    heard = {sheet.seat.code for sheet in people if sheet.revision}
    if len(heard) < len(people):
        if _was_cut_short(closed) or _was_played_before(closed):
            return
        heard |= speakers_in(closed)
    for seat in (sheet.seat for sheet in people):
        if seat.code not in heard:
            _count_against(seat, closed)
        elif seat.missed_turns:
            seat.missed_turns = 0
            seat.save(update_fields=["missed_turns"])


def _was_cut_short(closed: Opening) -> bool:
    found = entries(closed.campaign.stream_id, after=closed.sequence).filter(tag=tag_of(TurnResolved))
    return any(isinstance(event, TurnResolved) and event.by == "act" for event in events_of(found, SERVICE_CODEC))


def _was_played_before(closed: Opening) -> bool:
    earlier = annulled_openings(closed.campaign).filter(turn=closed.turn).exclude(id=closed.id)
    return earlier.filter(resolution__isnull=False).exists()


def _count_against(seat: Seat, closed: Opening) -> None:
    campaign = closed.campaign
    seat.missed_turns += 1
    if seat.holder_id and campaign.most_missed and seat.missed_turns >= campaign.most_missed:
        seat.has_caretaker = True
        minded = SeatMinded(opening=closed.id, seat=seat.code, person=seat.holder_id, missed=seat.missed_turns)
        append(campaign.stream_id, [minded])
    seat.save(update_fields=["missed_turns", "has_caretaker"])


def stays_silent(opening: Opening, sheet: Sheet) -> bool:
    """An empty sheet is played again as it was, even if a bot or a caretaker has taken the seat since."""
    seat = sheet.seat
    if seat.code not in opening.locked or seat.handed_over_in > opening.sequence:
        return False
    found = entries(opening.campaign.stream_id, after=opening.began).filter(tag=tag_of(TurnResolved))[:1]
    # A turn that an act cut short never came to ask its bots.
    return any(isinstance(event, TurnResolved) and event.by != "act" for event in events_of(found, SERVICE_CODEC))


def welcome_back(opening: Opening, seat: Seat) -> None:
    """The seat's holder has been heard from. The caller reschedules the turn."""
    if seat.holder_id is None or not (seat.has_caretaker or seat.missed_turns):
        return
    if seat.has_caretaker:
        append(opening.campaign.stream_id, [SeatRetaken(opening=opening.id, seat=seat.code, person=seat.holder_id)])
        for turn, fighter in lock_seats_in_battles(seat):
            welcome_back(turn, fighter)
            if turn.kind == Opening.Kind.PLAYED:
                reschedule(turn, sheets_of(turn), timezone.now())
    seat.has_caretaker, seat.missed_turns = False, 0
    seat.save(update_fields=["missed_turns", "has_caretaker"])
