"""`campaign export`, `import` and `rebuild`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from campaign.archive.exporting import export_campaigns
from campaign.archive.format import records
from campaign.archive.format.manifest import ArchiveError, path_of
from campaign.archive.importing import Imported, import_archive
from campaign.archive.rebuild import CannotRebuild, rebuild_campaign
from campaign.archive.verify import verify_campaign
from campaign.management import common
from campaign.referee.models import Offer
from campaign.roster.models import Campaign
from campaign.turns.selectors import current_opening


def export(command: common.Command, campaign: Campaign, *, file: str, json: bool, **_: Any) -> None:
    try:
        with common.progress("Writing events") as show:
            manifest = export_campaigns([campaign.id], Path(file), show)
    except ArchiveError as error:
        raise CommandError(f"Nothing was exported to {file}. {error}") from None
    events, size = manifest.members[path_of(records.Event, 1)].records, Path(file).stat().st_size
    if json:
        command.write_json({"name": campaign.slug, "file": file, "events": events, "bytes": size})
    else:
        command.stdout.write(f"{campaign} is in {file}. Events: {events:,}. Bytes: {size:,}.")
        command.stdout.write("It holds the dice secret, every seat's secrets and the players' mail: keep it private.")
    # Now, while the original is still there, is the time to learn that the copy would be refused.
    with common.progress("Replaying events") as show:
        faults = verify_campaign(campaign.id, show).faults
    if faults:
        command.stderr.write(
            f"{campaign} does not verify, so an import may refuse it. {faults[0]} "
            f"If only a cache is at fault, `vedette campaign rebuild {campaign}` mends it."
        )


def take_in(command: common.Command, *, file: str, name: str | None, json: bool, **_: Any) -> None:
    try:
        with common.progress("Replaying events") as show:
            imported = import_archive(Path(file), name=name, on_progress=show)
    except ArchiveError as error:
        raise CommandError(f"Nothing was imported from {file}. {error}") from None
    if json:
        campaigns = [
            {"name": campaign.slug, "turn": current_opening(campaign).turn, "state": campaign.state}
            for campaign in imported.campaigns
        ]
        command.write_json({**vars(imported), "campaigns": campaigns})
    else:
        command.stdout.write("\n".join(_news(imported)))


def _news(imported: Imported) -> Iterator[str]:
    for campaign in imported.campaigns:
        yield f"{campaign} is imported and verifies, at turn {current_opening(campaign).turn}."
        if campaign.state == Campaign.State.PAUSED:
            yield f"It is paused. Its referee resumes it in the console, or with `vedette campaign resume {campaign}`."
        elif campaign.state == Campaign.State.HELD:
            yield "That turn was annulled, and still waits for its referee to play it again."
        else:
            yield "It is finished."
        if battles := list(campaign.children.order_by("id").values_list("slug", flat=True)):
            yield f"Its linked battles came with it: {', '.join(battles)}."
        if offered := [offer.email for offer in campaign.offers.filter(state=Offer.State.OPEN) if offer.is_open]:
            yield f"Invitation links do not travel. Its referee must invite again: {', '.join(offered)}."
    if imported.new_people:
        yield f"New here: {', '.join(imported.new_people)}."
    if imported.known_people:
        yield f"Already known, and unchanged: {', '.join(imported.known_people)}."
    if imported.unsent_mail:
        yield f"Mails that had not gone yet, and will not: {imported.unsent_mail:,}. The console can resend a report."


def rebuild(command: common.Command, campaigns: Sequence[Campaign], *, json: bool, **_: Any) -> None:
    """One that cannot be rebuilt does not stop the others."""
    outcomes, failures = [], []
    for campaign in campaigns:
        try:
            with common.progress(f"Rebuilding {campaign}") as show:
                made = rebuild_campaign(campaign.id, show)
        except CannotRebuild as error:
            failures.append(f"{campaign} was left as it is. {error}")
            outcomes.append({"name": campaign.slug, "ok": False, "fault": str(error)})
            continue
        outcomes.append({"name": campaign.slug, "ok": True, **asdict(made)})
        if not json:
            counts = " ".join(f"{what.capitalize()}: {count:,}." for what, count in asdict(made).items())
            command.stdout.write(f"{campaign} is rebuilt. {counts}")
    if json:
        command.write_json(outcomes)
    elif not campaigns:
        command.stdout.write("There is no campaign yet.")
    if failures:
        raise CommandError("\n".join(failures))
