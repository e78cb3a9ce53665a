"""The `vedette` command, which `manage.py` also runs."""

import atexit
import gc
import io
import os
import secrets
import sys
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

import django
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError, connection, connections

from campaign.environment import OUTSIDE_SERVICES, BadSetting, load_environment, read_home
from campaign.management.database import connect, prepare_database
from campaign.management.occupancy import restartable, wait_for_restore
from rules.kernel.words import nearest

COMMANDS = {
    "serve": "Run the site, the SMTP listener and the heartbeat. Try `serve --demo`.",
    "campaign": "Start, follow, resolve, verify, export and import campaigns.",
    "mail": "Take in a mail, show how one is read, list what was sent, or check the way in and out.",
    "person": "Show or change someone's addresses, mail and rights, or print their sign-in link.",
    "token": "Make, list or revoke someone's API tokens.",
    "backup": "Copy the embedded database and its keys into one file, while it runs.",
    "restore": "Put a backup back.",
    "simulate": "Let bots play a scenario, with no database.",
    "battle": "Work out a War Machine battle, or its odds, from a file.",
    "bench": "Time the parts that must be fast, on data of its own.",
    "drill": "Crash a throwaway installation again and again, and check that nothing is lost.",
    "migrate": "Create or upgrade the tables of a PostgreSQL database.",
}
# `campaign` prepares it for itself, once its arguments have been found good.
_USE_DATABASE = {"serve", "mail", "shell", "dbshell", "showmigrations"}
_TRY_LATER = 75  # EX_TEMPFAIL


def main() -> None:
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On a terminal without accents, printing a receipt must not fail once the orders are in.
        sys.stdout.reconfigure(errors="backslashreplace")
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print("Vedette hosts play-by-email wargame campaigns. Add --help to a command for its options.\n")
        print("\n".join(f"  {name:10}{purpose}" for name, purpose in COMMANDS.items()))
        return
    if arguments in (["version"], ["--version"]):
        print(version("vedette"))
        return
    atexit.register(gc.freeze)  # or Python searches every loaded module for cycles on its way out
    try:
        _run(arguments)
    except BadSetting as error:
        _fail(arguments, str(error))
    except DatabaseError as error:
        if "--traceback" in arguments:
            raise
        _fail(arguments, f"The database failed: {str(error).strip().splitlines()[0]}")
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _fail(arguments: Sequence[str], cause: str) -> NoReturn:
    print(cause, file=sys.stderr)
    # On any other status, a mail server would bounce the orders that it is piping in.
    sys.exit(_TRY_LATER if arguments[0] == "mail" else 1)


def _run(arguments: Sequence[str]) -> None:
    command, environment = arguments[0], dict(os.environ)
    # argparse takes any unambiguous start of an option, and the demo must never run on the real database.
    if command == "serve" and any(len(word) > 2 and "--demo".startswith(word) for word in arguments):
        _isolate_demo()
    elif command == "drill":
        _isolate_drill()
    home = read_home(os.environ)
    wait_for_restore(home)  # which may change the settings
    load_environment()
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
    django.setup()
    atexit.register(connections.close_all)  # or SQLite would leave its last writes in a log beside the database
    if command != "help" and command not in get_commands():
        near = nearest(command.lower(), COMMANDS)
        sys.exit(f"There is no command “{command}”. {f'Did you mean {near}?' if near else 'Try --help.'}")
    if not {"--help", "-h"} & set(arguments) and list(arguments[:2]) != ["mail", "extract"]:
        if command in _USE_DATABASE or (command == "migrate" and connection.vendor == "sqlite"):
            prepare_database()
        elif command == "migrate":
            connect()
    with restartable(home, environment) if command == "serve" else nullcontext():
        execute_from_command_line(["vedette", *arguments])


def _isolate_demo() -> None:
    for key in (*OUTSIDE_SERVICES, "VEDETTE_BACKUPS"):
        os.environ.pop(key, None)
    os.environ["VEDETTE_HOME"] = str(read_home(os.environ) / "demo")


def _isolate_drill() -> None:
    """It reads none of the host's settings, and its own home is never made."""
    for key in [key for key in os.environ if key.startswith(("VEDETTE_", "ANYMAIL_")) or key in OUTSIDE_SERVICES]:
        del os.environ[key]
    os.environ["VEDETTE_HOME"] = str(Path(tempfile.gettempdir(), f"vedette-none-{secrets.token_hex(8)}"))
