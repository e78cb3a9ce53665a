"""The campaign or seat that a command names."""

from django.core.management.base import CommandError

from campaign.roster.models import Campaign, Seat
from campaign.turns import selectors
from rules.kernel.languages import one_of
from rules.kernel.words import key, nearest


def find_campaign(slug: str) -> Campaign:
    campaign = Campaign.objects.filter(slug=slug.strip().lower()).first()
    if campaign is None:
        near = nearest(slug.lower(), Campaign.objects.values_list("slug", flat=True))
        advice = f"Did you mean {near}?" if near else "`vedette campaign list` shows them all."
        raise CommandError(f"There is no campaign “{slug}”. {advice}")
    try:
        selectors.ruleset_of(campaign)
    except LookupError as error:
        raise CommandError(error) from None
    return campaign


def find_seat(campaign: Campaign, name: str) -> Seat:
    seats = list(campaign.seats.all())
    for seat in seats:
        if key(name) in (key(seat.name), seat.code):
            return seat
    raise CommandError(f"{campaign} has no seat “{name}”. Use {one_of(seat.name for seat in seats)}.")
