"""Has the database ready before a command uses it."""

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from campaign.environment import BadSetting, make_home, secret_key


def prepare_database() -> None:
    """Creates and migrates the embedded database. PostgreSQL is only checked: its host chooses when to migrate."""
    if connection.vendor != "sqlite":
        connect()
        if _is_behind():
            raise BadSetting("DATABASE_URL: The database lacks tables that this release needs. Run `vedette migrate`.")
        return
    make_home(settings.VEDETTE_HOME)
    secret_key(settings.VEDETTE_HOME)
    with (settings.VEDETTE_HOME / "migration.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)  # two commands may start at once; closing the file releases it
        # Whoever can read the database can foresee dice.
        (settings.VEDETTE_HOME / "vedette.sqlite3").touch(0o600)
        if _is_behind():
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA journal_mode=WAL")
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def connect() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise BadSetting(f"DATABASE_URL: {str(error).strip().splitlines()[0]}") from None


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
