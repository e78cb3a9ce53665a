"""Putting a backup back. It is unpacked and made ready beside the database, and only then takes its place."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from campaign.archive import backups
from campaign.archive.backup_files import DATABASE, KEY, SETTINGS, UNFINISHED, sync
from campaign.journal.chain import append
from campaign.roster.models import Campaign, Session, SignInLink
from campaign.roster.services import lock_campaign
from campaign.turns import deadlines
from campaign.turns.referee_events.timing import CampaignRestored
from campaign.turns.selectors import current_opening

# The log goes first: one left beside another database would corrupt it.
_DATABASE_FILES = (*(f"{DATABASE}-{part}" for part in ("wal", "shm", "journal")), DATABASE)


@contextmanager
def staging() -> Iterator[Path]:
    """A folder on the database's own disk, from which files can be moved at a stroke."""
    folder = Path(tempfile.mkdtemp(prefix="unpacked-", dir=settings.VEDETTE_HOME))
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def using(staged: Path) -> Iterator[None]:
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = str(staged / DATABASE)
    try:
        yield
    finally:
        connection.close()  # which folds the write-ahead log into the file
        connection.settings_dict["NAME"] = usual


@transaction.atomic
def stop_play(made_at: datetime) -> list[Campaign]:
    """Returns the campaigns that now wait for their referees."""
    # Someone may have signed out of a lost phone since, or used their link.
    Session.objects.all().delete()
    SignInLink.objects.all().delete()
    running = Campaign.objects.exclude(state=Campaign.State.FINISHED).order_by("id")
    stopped = [_stop(lock_campaign(id), made_at) for id in running.values_list("id", flat=True)]
    return [campaign for campaign in stopped if campaign.parent_id is None]  # a battle goes on with its campaign


def _stop(campaign: Campaign, made_at: datetime) -> Campaign:
    opening = current_opening(campaign)
    append(campaign.stream_id, [CampaignRestored(opening=opening.id, made_at=made_at)])
    if campaign.hold_cause != Campaign.Hold.ANNULLED:  # its clock is stopped already
        # Resuming then gives back the time that was left when the backup was made.
        campaign.paused_at = campaign.paused_at or made_at
        deadlines.set_state(campaign, Campaign.State.PAUSED)
    return campaign


def move_in(staged: Path) -> Path | None:
    """Returns the folder that keeps what was replaced, if anything was. Nobody may have the database open."""
    home, kept = Path(settings.VEDETTE_HOME), None
    arriving = [name for name in (SETTINGS, KEY, DATABASE) if (staged / name).exists()]
    leaving = [name for name in dict.fromkeys([*_DATABASE_FILES, *arriving]) if (home / name).exists()]
    for name in arriving:
        sync(staged / name)
    if leaving:
        kept = Path(tempfile.mkdtemp(prefix=f"replaced-{backups.stamp(timezone.now())}-", dir=home))
    (home / UNFINISHED).touch()
    sync(home)
    if kept:
        for name in leaving:
            (home / name).rename(kept / name)
        sync(kept)
    for name in arriving:
        (staged / name).rename(home / name)
    sync(home)
    (home / UNFINISHED).unlink()
    sync(home)
    return kept
