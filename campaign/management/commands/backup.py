import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from campaign.archive import backups
from campaign.archive.backup_files import DATABASE, BackupError
from campaign.management import common
from campaign.management.database import open_embedded


class Command(common.Command):
    help = "Copy the embedded database, the secret key and settings.env into one file. Vedette may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        where = "a file or a folder (default: VEDETTE_BACKUPS, or else `backups` in VEDETTE_HOME)"
        parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=where)
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *, file: Path | None, json: bool, **_: Any) -> None:
        home = settings.VEDETTE_HOME
        if connection.vendor != "sqlite":
            raise CommandError(
                "This site's database is PostgreSQL. Back it up with "
                f'`pg_dump --format=custom --file=vedette.dump "$DATABASE_URL"`, and keep a copy of {home}/secret-key.'
            )
        if not (home / DATABASE).exists():
            raise CommandError(f"There is no database in {home} to back up. Is VEDETTE_HOME the site's?")
        open_embedded()  # it is copied as it is, unmigrated
        try:
            target = _target(file)
            manifest = backups.back_up(target)
        except BackupError as error:
            raise CommandError(f"{error} No backup was made.") from None
        size = target.stat().st_size
        if json:
            self.write_json({"file": str(target), "bytes": size, "made_at": manifest.made_at})
            return
        self.stdout.write(f"The backup is written and checked: {target} ({' '.join(filesizeformat(size).split())}).")
        self.stdout.write("Keep a copy on another machine, and keep it private: it holds every secret of the site.")


def _target(file: Path | None) -> Path:
    if file is None:
        backups.make_folder(file := settings.VEDETTE_BACKUPS or backups.own_folder())
    file = file.expanduser().absolute()
    if os.path.isdir(file):  # noqa: PTH112
        return file / f"vedette-{backups.stamp(timezone.now())}{backups.SUFFIX}"
    if not file.suffix:  # or a drive that is unplugged would become a file on this computer's own disk
        raise BackupError(f"There is no folder {file}. Is its drive plugged in? To name a file, end it in .backup.")
    return file
