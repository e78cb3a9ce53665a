"""Has the database ready before a command uses it."""

import sys

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from campaign.archive import backups
from campaign.archive.backup_files import DATABASE, UNFINISHED, BackupError
from campaign.environment import BadSetting, make_home, secret_key
from campaign.management.occupancy import occupy


def prepare_database() -> None:
    """Creates and migrates the embedded database. PostgreSQL is only checked: its host chooses when to migrate."""
    if connection.vendor != "sqlite":
        if _is_behind(connect()):
            raise BadSetting("DATABASE_URL: The database lacks tables that this release needs. Run `vedette migrate`.")
        return
    open_embedded()
    with (settings.VEDETTE_HOME / "migration.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)  # two commands may start at once; closing the file releases it
        # Whoever can read the database can foresee dice.
        (settings.VEDETTE_HOME / DATABASE).touch(0o600)
        if _is_behind(executor := connect()):
            if applied := executor.loader.applied_migrations:
                _back_up_before_upgrade(len(applied))
            migrate()


def open_embedded() -> None:
    home = settings.VEDETTE_HOME
    make_home(home)
    occupy(home)
    if (home / UNFINISHED).exists():
        raise BadSetting(f"VEDETTE_HOME: A restore into {home} was cut short. Run `vedette restore FILE` again.")
    secret_key(home)


def connect() -> MigrationExecutor:
    """Refuses a database that this release might spoil."""
    setting = "VEDETTE_HOME" if connection.vendor == "sqlite" else "DATABASE_URL"
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise BadSetting(f"{setting}: {str(error).strip().splitlines()[0]}") from None
    executor = MigrationExecutor(connection)
    if is_ahead(executor.loader):
        raise BadSetting(
            f"{setting}: A newer release of Vedette has upgraded this database, and this one cannot use it. "
            "Install that release again, or restore the backup from before the upgrade."
        )
    return executor


def is_ahead(loader: MigrationLoader | None = None) -> bool:
    loader = loader or MigrationLoader(connection)
    squashed = {name for migration in loader.disk_migrations.values() for name in migration.replaces}
    return bool(loader.applied_migrations.keys() - loader.disk_migrations.keys() - squashed)


def migrate() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA journal_mode=WAL")
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _back_up_before_upgrade(step: int) -> None:
    # Named by the step: an upgrade that fails half way, and is tried over and over, must neither overwrite the backup
    # from before it nor fill the disk.
    target = backups.own_folder() / f"before-upgrade-{timezone.now():%Y-%m-%d}-step-{step}{backups.SUFFIX}"
    try:
        backups.make_folder(target.parent)
        backups.back_up(target)
    except BackupError as error:
        raise BadSetting(f"The database must be backed up before this release can upgrade it. {error}") from None
    print(f"Upgrading the database. Its backup is {target}", file=sys.stderr)
