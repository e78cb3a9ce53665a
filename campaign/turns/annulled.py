"""What annulled turns leave to those that take their place. Steps are matched by name, since numbers can shift."""

from django.db.models import Q, QuerySet

from campaign.journal.reading import entries, events_of
from campaign.roster.models import Campaign, Seat
from campaign.turns.events import SERVICE_CODEC, SheetSubmitted
from campaign.turns.models import Opening
from campaign.turns.selectors import game_events, history_of
from campaign.turns.sheets import end_of
from rules.kernel.events import Event, tag_of


def annulled_openings(campaign: Campaign) -> QuerySet[Opening]:
    """In no order: asked for one, SQLite would go through all the openings and not just these."""
    return campaign.openings.filter(annulled_at__isnull=False)


def forerunners(campaign: Campaign, step_name: str, turn: int | None = None) -> list[Opening]:
    """The annulled openings of that step or that turn, the earliest first."""
    found = annulled_openings(campaign).filter(Q(step_name=step_name) | Q(turn=turn or 0))
    return sorted(found, key=lambda opening: opening.sequence)


def report_replaced(earlier: list[Opening], step_name: str) -> Opening | None:
    """That of the same step. Failing that, the same turn's, unless its own step has been reported again."""
    reported = [each for each in reversed(earlier) if each.kind != Opening.Kind.BOTS]
    if same_step := next((each for each in reported if each.step_name == step_name), None):
        return same_step
    if reported and not history_of(reported[0].campaign).filter(step_name=reported[0].step_name).exists():
        return reported[0]
    return None


def events_around(annulled: Opening) -> list[Event]:
    """The game's events of the turn before it and of its own, as they were before they were annulled."""
    before = annulled.campaign.openings.filter(turn=annulled.turn - 1, sequence__lt=annulled.began)
    start = before.order_by("sequence").last()
    return list(game_events(annulled.campaign, start.sequence if start else 0, end_of(annulled)))


def report_stands(opening: Opening) -> bool:
    """The report that opened a turn is still true when that turn opens again."""
    return opening.annulled_at is None or history_of(opening.campaign).filter(first_sequence=opening.began).exists()


def openings_of_report(opening: Opening) -> QuerySet[Opening]:
    """The one that it was made for, and each time that the turn has opened again."""
    return opening.campaign.openings.filter(Q(sequence=opening.began) | Q(first_sequence=opening.began))


def orders_to_offer(opening: Opening, seat: Seat) -> list[str]:
    """What the seat's holder, and nobody else, had ordered for this step before it was annulled."""
    if opening.is_reopened or not opening.is_open or opening.replaces_id is None:
        return []
    for earlier in reversed(forerunners(opening.campaign, opening.step_name)):
        found = entries(opening.campaign.stream_id, after=earlier.sequence, until=end_of(earlier))
        own = [
            event.lines
            for event in events_of(found.filter(tag=tag_of(SheetSubmitted)), SERVICE_CODEC)
            if isinstance(event, SheetSubmitted)
            and event.seat == seat.code
            and (event.author and opening.campaign.person_named(event.author)) == seat.holder_id
        ]
        if own and own[-1]:
            return list(own[-1])
    return []
