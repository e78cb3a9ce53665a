"""Dropping every cache of a campaign, and making it again from the journal."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from campaign.archive.links import index_links
from campaign.archive.rolls import DAMAGE
from campaign.journal.annulments import standing_entries
from campaign.journal.chain import chain_faults
from campaign.journal.models import Annulment, FigureTally, Snapshot
from campaign.journal.reading import entries, records_of
from campaign.journal.snapshots import save_snapshot
from campaign.journal.tallies import save_tallies, tally
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns.events import PREFIX, SERVICE_CODEC, Opened, TurnReopened
from campaign.turns.models import Sheet
from campaign.turns.post.filing import file_messages
from campaign.turns.post.models import Cabinet, Copy, Thread
from campaign.turns.referee_events.undoing import TurnAnnulled
from campaign.turns.selectors import codec_of, ruleset_of
from campaign.turns.sheets import cache_sheets, sheets_from_journal
from rules.kernel.events import tag_of
from rules.kernel.game import Game

Progress = Callable[[int, int], object]


class CannotRebuild(Exception):
    """The journal itself is at fault. The caches are left as they were, since they may be all that is sound."""


@dataclass(frozen=True)
class Rebuilt:
    events: int
    snapshots: int
    tallies: int
    sheets: int
    annulments: int
    threads: int


@transaction.atomic
def rebuild_campaign(campaign_id: int, on_progress: Progress = lambda done, total: None) -> Rebuilt:
    """Orders and resolutions wait for it. Pages go on, from the old caches until the new are whole."""
    campaign = lock_campaign(campaign_id)
    stream = campaign.stream
    for fault in chain_faults(stream):
        raise CannotRebuild(fault)
    try:
        index_annulments(campaign)
        remake_game_caches(campaign, on_progress)
        index_links(campaign, campaign.children.select_for_update(no_key=True).order_by("id"))
        _file_again(campaign)
    except (*DAMAGE, LookupError) as error:
        raise CannotRebuild(f"Its journal cannot be replayed: {error}") from error
    return Rebuilt(
        events=stream.length,
        snapshots=stream.snapshots.count(),
        tallies=stream.tallies.count(),
        sheets=Sheet.objects.filter(opening__campaign=campaign).count(),
        annulments=stream.annulments.count(),
        threads=Thread.objects.filter(seat__campaign=campaign).count(),
    )


def index_annulments(campaign: Campaign) -> None:
    """First, since every reader of the game's events goes by it."""
    Annulment.objects.filter(stream_id=campaign.stream_id).delete()
    found = entries(campaign.stream_id).filter(tag=tag_of(TurnAnnulled))
    Annulment.objects.bulk_create(
        Annulment(stream_id=campaign.stream_id, sequence=sequence, back_to=event.back_to)
        for sequence, _at, event in records_of(found, SERVICE_CODEC)
        if isinstance(event, TurnAnnulled)
    )


def remake_game_caches(campaign: Campaign, on_progress: Progress) -> None:
    """Snapshots, tallies and sheets, as play would have left them: an annulment drops the first two of its turns."""
    stream = campaign.stream
    for cache in Snapshot, FigureTally:
        cache.objects.filter(stream_id=stream.id).delete()
    game, joined = Game(ruleset_of(campaign), campaign.secret), dict(campaign.seats.values_list("code", "first_turn"))
    for sequence, _at, event in records_of(standing_entries(stream.id), codec_of(campaign)):
        if not tag_of(event).startswith(PREFIX):
            game.replay([event])
        elif isinstance(event, Opened):
            save_snapshot(stream.id, sequence, game)
            if not isinstance(event, TurnReopened):
                seated = [code for code, turn in joined.items() if turn <= event.turn]
                save_tallies(stream.id, {sequence: tally(game, seated)})
            on_progress(sequence, stream.length)

    Sheet.objects.filter(opening__campaign=campaign).delete()
    for opening in campaign.openings.order_by("sequence"):
        cache_sheets(sheet for code, sheet in sheets_from_journal(opening).items() if joined[code] <= opening.turn)


def _file_again(campaign: Campaign) -> None:
    """The journal knows neither how far a thread was read nor a sender's keys against repeats, so those are kept."""
    copies, threads = Copy._base_manager.filter(seat__campaign=campaign), Thread.objects.filter(seat__campaign=campaign)
    keys = list(copies.exclude(key="").values_list("seat", "sequence", "key"))
    copies.delete()
    # Threads are emptied in place: marking one as read takes no lock, and must not be lost.
    threads.update(last=0, last_received=0)
    Cabinet.objects.filter(campaign=campaign).update(filed_until=0)
    file_messages(campaign)
    threads.filter(~Exists(copies.filter(thread=OuterRef("id")))).delete()
    threads.filter(read_until__gt=F("last")).update(read_until=F("last"))
    for seat, sequence, key in keys:
        copies.filter(seat=seat, sequence=sequence).update(key=key)
