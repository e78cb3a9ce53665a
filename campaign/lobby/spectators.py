from campaign.roster.models import Campaign


def set_spectators(campaign: Campaign, *, is_open: bool) -> None:
    Campaign.objects.filter(id=campaign.id).update(has_spectators=is_open)
