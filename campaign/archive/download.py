"""The archive that a referee takes from the console."""

import tempfile
from dataclasses import replace
from datetime import timedelta
from typing import IO

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.archive.exporting import write_archive
from campaign.journal.reading import entries, events_of
from campaign.referee.acts import Act, Impossible, Warrant, acting
from campaign.referee.looks import require_sight
from campaign.roster.limits import allow
from campaign.roster.models import Campaign
from campaign.turns.events import SERVICE_CODEC
from campaign.turns.referee_events.looking import ArchiveTaken
from rules.kernel.events import tag_of

MOST_AN_HOUR = 10
SAME_DOWNLOAD = timedelta(minutes=5)


def take_archive(warrant: Warrant) -> IO[bytes]:
    """A temporary file, which closing deletes. Players are told first, even after the end: it has their messages."""
    # With no key: the same request, sent again a month later, would get that month's secrets untold.
    with acting(replace(warrant, key=""), needs_reason=False, even_if_over=True, not_in_battle=True) as act:
        require_sight(act.author, act.campaign)
        if not act.reason:
            raise Impossible(_("Give a reason. Every player will read it."), "reason")
        if not allow(f"archives {act.author.id}", most=MOST_AN_HOUR, per=timedelta(hours=1)):
            raise Impossible(_("You have taken many archives this hour. Try again later."))
        if not _has_just_taken_one(act):
            act.record(ArchiveTaken)
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        write_archive([act.campaign.id], file, with_tokens=False)
        # If the end was annulled meanwhile, there is a new secret, which is not the one that was asked for.
        if not Campaign.objects.filter(id=act.campaign.id, secret_hex=act.campaign.secret_hex).exists():
            raise Impossible(_("The campaign has just started again, so no archive was made. Ask for it once more."))
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return file


def _has_just_taken_one(act: Act) -> bool:
    """A double click, or a download that broke off: nothing has happened since the players were told."""
    stream, since = act.campaign.stream, timezone.now() - SAME_DOWNLOAD
    last = entries(stream.id, after=stream.length - 1).filter(tag=tag_of(ArchiveTaken), at__gte=since)
    return any(getattr(event, "author", None) == act.author.id for event in events_of(last, SERVICE_CODEC))
