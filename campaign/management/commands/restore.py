from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils import timezone

from campaign.api.tokens import revoke_every_token
from campaign.archive import backup_files, erasing, restoring
from campaign.archive.backup_files import SETTINGS, UNFINISHED, BackupError
from campaign.environment import make_home
from campaign.management import common, database
from campaign.management.occupancy import vacated
from campaign.reports.parts import when


@dataclass(frozen=True)
class Restored:
    made_at: datetime
    waiting: list[str]  # campaigns
    not_erased: list[str]  # addresses
    replaced: str | None  # a folder
    settings_differ: bool


class Command(common.Command):
    help = "Put a backup back, and pause every campaign. What it replaces is kept. A running `serve` restarts itself."

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="made by `vedette backup`, or at night")
        source.add_argument(
            "--loaded-from",
            type=common.argument(_past_moment),
            metavar="TIME",
            help="you have loaded a dump made at TIME, with pg_restore: only pause the campaigns and tell everyone",
        )
        parser.add_argument("--check", action="store_true", help="only say whether the file is whole")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *, file: Path, loaded_from: datetime | None, check: bool, json: bool, **_: Any) -> None:
        if loaded_from and check:
            raise CommandError("--check needs a FILE. Nothing was changed.")
        if connection.vendor != "sqlite" and not (check or loaded_from):
            raise CommandError(
                "This site's database is PostgreSQL. Stop Vedette, and load a dump into an empty database with "
                "`pg_restore`. Then run `vedette restore --loaded-from TIME`, with the time of the dump."
            )
        try:
            done = backup_files.check(file) if check else _after_dump(loaded_from) if loaded_from else _restore(file)
        except BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"The restore failed: {error.strerror}. {_outlook()}") from None
        except DatabaseError as error:
            raise CommandError(f"The backup's database could not be made ready: {error}. {_outlook()}") from None
        if json:
            self.write_json(done)
        elif isinstance(done, Restored):
            self.stdout.write("\n".join(_in_words(done)))
        else:
            self.stdout.write(f"{file} is whole. It was made on {when(done.made_at, settings.VEDETTE_ZONE)}.")


def _restore(file: Path) -> Restored:
    home = settings.VEDETTE_HOME
    backup_files.check(file)  # before so much as a folder is made
    make_home(home)
    with restoring.staging() as staged:
        manifest = backup_files.check(file, unpack_into=staged)
        with restoring.using(staged):
            if database.is_ahead():
                raise backup_files.newer(file, manifest.release)
            database.migrate()
            waiting = _stop_play(manifest.made_at)
        with vacated(home):
            with restoring.using(staged):
                not_erased = erasing.erase_again()
            both = [folder / SETTINGS for folder in (home, staged)]
            differ = all(path.exists() for path in both) and both[0].read_bytes() != both[1].read_bytes()
            kept = restoring.move_in(staged)
    return Restored(manifest.made_at, waiting, not_erased, str(kept) if kept else None, differ)


def _after_dump(made_at: datetime) -> Restored:
    database.prepare_database()
    return Restored(made_at, _stop_play(made_at), erasing.erase_again(), None, False)


def _stop_play(made_at: datetime) -> list[str]:
    revoke_every_token()  # any of them may have leaked, and been revoked, since the backup
    return [campaign.slug for campaign in restoring.stop_play(made_at)]


def _past_moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or moment > timezone.now():
        raise ValueError(f"“{text}” is not a past time with its zone, like 2025-05-06T03:00Z.")
    return moment


def _outlook() -> str:
    is_unfinished = (settings.VEDETTE_HOME / UNFINISHED).exists()
    return "Nothing is lost. Mend that, and restore again." if is_unfinished else "Nothing was changed."


def _in_words(done: Restored) -> list[str]:
    lines = [f"The site is back as it was on {when(done.made_at, settings.VEDETTE_ZONE)}."]
    lines.append("Everyone must sign in again. Every API token is revoked: whoever had one must make another.")
    if done.replaced:
        lines.append(f"What it replaced is kept in {done.replaced}. Delete that folder once you are sure.")
    if done.settings_differ:
        lines.append(f"The backup's {SETTINGS} differs from the one it replaced. Run `vedette mail doctor`.")
    if done.waiting:
        lines.append(f"These campaigns wait until a referee resumes them: {', '.join(done.waiting)}.")
        lines.append("Their referees and players are told by mail as soon as Vedette runs.")
    for address in done.not_erased:
        lines.append(f"{address} had been erased, and is back as a last referee or operator. Erase them again.")
    return lines
