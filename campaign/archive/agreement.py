"""Whether an archive's other records say what its journal says. The chain vouches for the journal alone."""

from collections.abc import Iterator
from uuid import UUID

from campaign.journal.reading import entries, events_of
from campaign.roster.models import Campaign
from campaign.turns import events
from campaign.turns.models import Opening, Resolution
from campaign.turns.referee_events.seating import SeatAdded, SeatHandedOver
from campaign.turns.selectors import current_opening
from rules.kernel.events import Event, tag_of

_KINDS: dict[type[Event], str] = {
    events.TurnOpened: Opening.Kind.PLAYED,
    events.BotTurnOpened: Opening.Kind.BOTS,
    events.CampaignFinished: Opening.Kind.FINAL,
}
_READ: list[type[Event]] = [events.CampaignStarted, events.TurnResolved, events.SeatResigned, SeatAdded, SeatHandedOver]


def disagreements(campaign: Campaign) -> Iterator[str]:
    """For a campaign that verifies."""
    began, names, kinds, resolved = None, {}, {}, set()
    holders: dict[str, UUID | None] = {}
    found = entries(campaign.stream_id).filter(tag__in=[tag_of(kind) for kind in [*_READ, *_KINDS]])
    for event in events_of(found, events.SERVICE_CODEC):
        match event:
            case events.CampaignStarted():
                began = event.ruleset, event.is_seeded
                names = {seat.seat: seat.name for seat in event.seats}
                holders = {seat.seat: seat.holder for seat in event.seats}
            case SeatAdded():
                names[event.seat], holders[event.seat] = event.name, event.holder
            case SeatHandedOver():
                holders[event.seat] = event.holder
            case events.SeatResigned(surrenders=False):
                holders[event.seat] = None
            case events.TurnResolved():
                resolved.add(event.opening)
            case events.Opened():
                kinds[event.opening] = _KINDS[type(event)]

    if began != (campaign.ruleset, campaign.is_seeded):
        yield "The campaign did not begin with that ruleset and that kind of dice."
    seats = list(campaign.seats.all())
    if [(seat.code, seat.name) for seat in seats] != list(names.items()):
        yield "The seats are not those of the journal."
    for seat in seats:
        holder = holders.get(seat.code)
        if seat.holder_id != (holder and campaign.person_named(holder)):
            yield f"The journal gives {seat.name} to someone else."
    if resolved != set(Resolution.objects.filter(opening__campaign=campaign).values_list("opening", flat=True)):
        yield "The turns that have resolved are not those of the journal."
    if any(kinds.get(id, kind) != kind for id, kind in campaign.openings.values_list("id", "kind")):
        yield "A turn is not of the kind that the journal says."
    last = current_opening(campaign)
    is_over = last.kind == Opening.Kind.FINAL
    if (campaign.state == Campaign.State.FINISHED, last.is_open) != (is_over, not is_over):
        yield f"The journal says that the campaign is {'over' if is_over else f'at turn {last.turn}, and not over'}."
