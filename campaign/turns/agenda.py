"""What a person's campaigns want of them, in a fixed number of queries. It tells nothing of any other seat."""

from dataclasses import dataclass
from typing import Literal, get_args

from django.db.models import OuterRef, QuerySet, Subquery

from campaign.roster import access
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.models import Opening, Sheet
from campaign.turns.sheets import sheet_of

# The most urgent comes first.
Standing = Literal["owes", "ordered", "ready", "held", "waiting", "paused", "finished"]


@dataclass(frozen=True)
class Commitment:
    seat: Seat
    opening: Opening
    standing: Standing

    @property
    def is_due(self) -> bool:
        """A deadline is running for this seat."""
        return self.standing in ("owes", "ordered", "ready")


def commitments_of(person: Person) -> list[Commitment]:
    openings = {opening.campaign_id: opening for opening in current_openings(access.campaigns_of(person))}
    own_sheets = Sheet.objects.filter(seat__holder=person, opening__is_open=True)
    sheets = {sheet.seat_id: sheet for sheet in own_sheets}
    commitments = []
    for seat in access.seats_of(person):
        opening = openings[seat.campaign_id]
        commitments.append(Commitment(seat, opening, standing_of_seat(seat, opening, sheets.get(seat.id))))
    return sorted(commitments, key=lambda each: (get_args(Standing).index(each.standing), each.opening.deadline))


def openings_refereed(person: Person) -> list[Opening]:
    """The current one of each campaign. Those that wait for the referee come first."""
    openings = current_openings(access.campaigns_refereed(person))
    return sorted(openings, key=lambda each: (not wants_referee(each), not each.is_open, each.deadline))


def wants_referee(opening: Opening) -> bool:
    is_stopped = opening.campaign.state == Campaign.State.HELD or opening.review_ends_at is not None
    return opening.is_open and (opening.needs_referee or is_stopped)


def current_openings(campaigns: QuerySet[Campaign]) -> QuerySet[Opening]:
    latest = Opening.objects.filter(campaign=OuterRef("id")).order_by("-sequence").values("id")[:1]
    current = campaigns.annotate(current=Subquery(latest)).values("current")
    return Opening.objects.filter(id__in=current).select_related("campaign")


def standing_of_seat(seat: Seat, opening: Opening, sheet: Sheet | None) -> Standing:
    match opening.campaign.state:
        case Campaign.State.FINISHED:
            return "finished"
        case Campaign.State.PAUSED:
            return "paused"
        case Campaign.State.HELD:
            return "held"
    if seat.code not in opening.awaits or seat.code in opening.locked or opening.review_ends_at:
        return "waiting"
    if opening.is_window:
        return "owes"
    sheet = sheet or sheet_of(opening, seat)
    return "ready" if sheet.is_ready else "ordered" if sheet.lines else "owes"
