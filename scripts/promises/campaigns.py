"""Keeps a campaign of every game as this release stores it: `python -m scripts.promises.campaigns FOLDER`.

It needs PostgreSQL's programs, and starts a server of its own.
"""

import lzma
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from campaign.environment import OUTSIDE_SERVICES
from campaign.management.rig.postgres import Postgres
from rules.kernel.scenarios import ruleset_names


def run(home: Path, module: str, *arguments: object, **settings: str) -> bytes:
    inherited = {key: value for key, value in os.environ.items() if key not in OUTSIDE_SERVICES}
    own = {"VEDETTE_HOME": str(home), "VEDETTE_ADDRESS": "orders@vedette.example", **settings}
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(command, env=inherited | own, stdout=subprocess.PIPE, check=True).stdout


def keep(folder: Path, scratch: Path) -> None:
    home = scratch / "embedded"
    run(home, "manage", "migrate")
    (folder / "embedded.json").write_bytes(run(home, "scripts.promises.playing"))
    for name in *ruleset_names(), "linked":
        run(home, "scripts.promises.playing", name, folder / f"{name}.zip")
    run(home, "manage", "backup", folder / "embedded.backup")

    with Postgres(scratch) as server:
        run(home, "manage", "migrate", DATABASE_URL=server.url)
        (folder / "postgresql.json").write_bytes(run(home, "scripts.promises.playing", DATABASE_URL=server.url))
        dump = subprocess.check_output(["pg_dump", "--no-owner", "--rows-per-insert=500", server.url])
        # An older psql would stop at these two lines.
        dump = re.sub(rb"(?m)^\\(un)?restrict \w+$", b"", dump)
        (folder / "postgresql.sql.xz").write_bytes(lzma.compress(dump))


if __name__ == "__main__":
    target = Path(sys.argv[1]).absolute()
    target.mkdir(parents=True)  # never over one that a release has left
    with tempfile.TemporaryDirectory() as temporary:
        Path(temporary).chmod(0o711)  # PostgreSQL may run as another user
        keep(target, Path(temporary))
