"""Taking in an archive: all of it, checked from end to end, or nothing."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from django.db import DataError, IntegrityError, transaction
from django.db import Error as DatabaseFailure
from django.utils import timezone

from campaign.archive.agreement import disagreements
from campaign.archive.campaigns import Unpacking
from campaign.archive.format import records
from campaign.archive.format.manifest import ArchiveError
from campaign.archive.format.reader import Reader, open_archive
from campaign.archive.links import index_links, link_faults, origin_of
from campaign.archive.people import Arrivals
from campaign.archive.post import UnpackingPost
from campaign.archive.rebuild import index_annulments, remake_game_caches
from campaign.archive.verify import verify_alone
from campaign.journal.chain import chain_faults
from campaign.roster.models import Campaign
from campaign.turns.battles.events import BattleBegan
from campaign.turns.battles.founding import free_slug
from campaign.turns.battles.selectors import link_of
from campaign.turns.signals import announce_work
from campaign.turns.starting import BadName, read_slug
from campaign.turns.timetable import holidays_of
from rules.kernel.events import tag_of
from rules.kernel.scenarios import find_ruleset

Progress = Callable[[int, int], object]


@dataclass(frozen=True)
class Imported:
    campaigns: list[Campaign]  # without their linked battles
    new_people: list[str]  # their addresses
    known_people: list[str]
    unsent_mail: int  # that was owed when the archive was made, and is not sent


def import_archive(
    path: Path, *, name: str | None = None, on_progress: Progress = lambda done, total: None
) -> Imported:
    """`name` is for the archive's first campaign. Raises ArchiveError, and then nothing has changed."""
    with open_archive(path) as reader:
        try:
            with transaction.atomic():
                return _import(reader, name, on_progress)
        except (IntegrityError, DataError) as error:
            cause = str(error).splitlines()[0]
            raise ArchiveError(
                f"The database refuses one of its records, as a repeat or a bad value: {cause}"
            ) from None
        except (ArchiveError, DatabaseFailure):
            raise
        except Exception as error:  # a ruleset may raise anything on events that it did not write
            raise ArchiveError(f"One of its records makes no sense: {type(error).__name__}: {error}") from error


def _import(reader: Reader, name: str | None, on_progress: Progress) -> Imported:
    arrivals = Arrivals(reader.read(records.Person))
    campaigns, unsent = [], 0
    for number in range(1, len(reader.manifest.campaigns) + 1):
        record = _settings(reader, number)
        is_battle = _is_battle(reader, number)
        # A battle is named once its campaign is known.
        slug = secrets.token_hex(16) if is_battle else _free_name(record.name if name is None or number > 1 else name)
        unpacking = Unpacking(record, slug, arrivals)
        unpacking.journal(reader.read(records.Event, number))
        unpacking.seats(reader.read(records.Seat, number))
        unpacking.latecomers(reader.read(records.Latecomer, number))
        unpacking.offers(reader.read(records.Offer, number))
        unpacking.openings(reader.read(records.Opening, number))
        _check(unpacking.campaign, on_progress)
        remake_game_caches(unpacking.campaign, on_progress)
        unpacking.read_marks()
        unpacking.stop_the_clock(min(reader.manifest.made_at, timezone.now()))
        post = UnpackingPost(unpacking)
        post.mail_out(reader.read(records.MailOut, number))
        post.mail_in(reader.read(records.MailIn, number))
        post.receipts(reader.read(records.Receipt, number))
        campaigns.append(unpacking.campaign)
        unsent += post.unsent
    parents = _link(campaigns, reader.manifest.campaigns)
    announce_work()  # for mail that was unread
    return Imported(parents, arrivals.new, arrivals.known, unsent)


def _is_battle(reader: Reader, number: int) -> bool:
    return any(event.tag == tag_of(BattleBegan) for event in islice(reader.read(records.Event, number), 2))


def _link(campaigns: list[Campaign], names: list[str]) -> list[Campaign]:
    """Returns those that are not battles. A link never leads out of the archive."""
    children = {each: name for each, name in zip(campaigns, names, strict=True) if origin_of(each)}
    parents = [each for each in campaigns if each not in children]
    for parent in parents:
        try:
            # Ids are the order of locking, so a child's must come after its parent's.
            index_links(parent, [child for child in children if child.id > parent.id])
        except LookupError as error:
            raise ArchiveError(f"It is incomplete. {error}") from None
    for child, name in children.items():
        if (link := link_of(Campaign.objects.get(id=child.id))) is None:
            raise ArchiveError("It holds a battle without the campaign that it belongs to.")
        try:
            child.slug = _free_name(name)
        except ArchiveError:
            child.slug = free_slug(link.opening.campaign, link.engagement, link.opening.turn)
        child.save(update_fields=["slug"])
    for fault in (fault for parent in parents for fault in link_faults(parent.id)):
        raise ArchiveError(f"It was altered. {fault}")
    return parents


def _settings(reader: Reader, number: int) -> records.Campaign:
    found = reader.read(records.Campaign, number)
    record = next(found, None)
    if record is None or next(found, None):
        raise ArchiveError(f"campaigns/{number}/ does not describe exactly one campaign.")
    try:
        find_ruleset(record.ruleset)
    except LookupError as error:
        raise ArchiveError(str(error)) from None
    first = next(reader.read(records.Opening, number), None)
    if first is None:
        raise ArchiveError("Its campaign has no turn.")
    if twin := Campaign.objects.filter(openings=first.id).first():
        raise ArchiveError(f"That campaign is already here, as {twin}. An installation holds it only once.")
    return record


def _free_name(name: str) -> str:
    try:
        slug = read_slug(name)
    except BadName as error:
        raise ArchiveError(str(error)) from None
    if Campaign.objects.filter(slug=slug).exists():
        raise ArchiveError(f"Another campaign here is named {slug}. Give this one another name, with --name.")
    return slug


def _check(campaign: Campaign, on_progress: Progress) -> None:
    for fault in chain_faults(campaign.stream):
        raise ArchiveError(f"Its journal was altered. {fault}")
    try:
        index_annulments(campaign)
    except LookupError as error:
        raise ArchiveError(f"Its journal does not verify. {error}") from None
    for fault in verify_alone(campaign.id, on_progress).faults:
        raise ArchiveError(f"Its journal does not verify. {fault}")
    for fault in disagreements(campaign):
        raise ArchiveError(f"It was altered. {fault}")
    try:
        holidays_of(campaign)
    except ValueError as error:
        raise ArchiveError(f"Its schedule cannot be read. {error}") from None
