"""The rolls whose faces a referee has chosen."""

from campaign.journal.reading import entries, events_of
from campaign.turns.annulled import forerunners
from campaign.turns.events import SERVICE_CODEC
from campaign.turns.models import Opening
from campaign.turns.referee_events.reviewing import RollFixed
from rules.kernel.dice import FixedRolls
from rules.kernel.events import tag_of


def fixed_rolls(opening: Opening, step: str) -> FixedRolls:
    """Since the step first opened, which may have been before an annulment."""
    campaign = opening.campaign
    first = next(iter(forerunners(campaign, step)), opening)
    found = events_of(entries(campaign.stream_id, after=first.began).filter(tag=tag_of(RollFixed)), SERVICE_CODEC)
    fixes = (fix for fix in found if isinstance(fix, RollFixed) and fix.step == step)
    latest = {(fix.rule, fix.subject, fix.nth): fix.faces for fix in fixes}
    return {roll: faces for roll, faces in latest.items() if faces}
