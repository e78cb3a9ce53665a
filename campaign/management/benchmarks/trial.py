"""One turn, made ready once and then timed in fresh processes, so that no round finds another's work in a cache."""

import resource
import shutil
import sys
import tracemalloc
from contextlib import suppress
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

from django.conf import settings
from django.db import connection

from campaign.management.benchmarks import Figures, Show, throwaway, worlds
from campaign.roster.models import Campaign
from campaign.turns.selectors import current_opening, events_leading_to, game_now
from campaign.turns.sheets import sheets_of
from rules.kernel.seats import REFEREE

TIMED, WARM_UP = "timed", "warm-up"
DATABASE = "vedette.sqlite3"
_MB = 2**20


def set_up() -> None:
    """Tables, and a small campaign on which a fresh process can load what a running one has loaded already."""
    throwaway.prepare()
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=OFF")  # for this connection, which is not timed
    worlds.give_orders(worlds.start(worlds.empires({}), WARM_UP, 2))


def describe(campaign: Campaign) -> Figures:
    """The turn that is about to be played."""
    game, sheets = game_now(campaign), sheets_of(current_opening(campaign))
    forces = {seat: worlds.pieces(game, seat) for seat in sheets}
    named = {seat: {word for line in sheet.lines for word in line.split()[1:2]} for seat, sheet in sheets.items()}
    return {
        "realms": len(sheets),
        "hexes": len(worlds.pieces(game, REFEREE, "hex")),
        "forces": sum(map(len, forces.values())),
        "forces_with_orders": sum(len(named[seat].intersection(ids)) for seat, ids in forces.items()),
        "orders": sum(len(sheet.lines) for sheet in sheets.values()),
        "state_kb": round(len(game.snapshot()) / 1024),
    }


def keep_copy(folder: str) -> None:
    """Of the database as it now stands."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(settings.VEDETTE_HOME / DATABASE, folder)


def crowded_world(show: Show, realms: int, columns: int, rows: int) -> Figures:
    """Ready for its second turn, in which the armies meet. The first has half as many events."""
    set_up()
    campaign = worlds.start(worlds.crowded(columns, rows), TIMED, realms)
    worlds.give_orders(campaign)
    worlds.resolve(campaign)
    worlds.give_orders(campaign)
    facts = describe(campaign)
    connection.close()
    return facts


def one_round(ready: str, *, traced: bool = False) -> dict[str, Any]:
    """On a copy of the database in the folder `ready`."""
    with throwaway.home() as home:
        shutil.copy(Path(ready) / DATABASE, home)
        measured: dict[str, Any] = throwaway.apart(play, throwaway.unseen, home=home, traced=traced)
    return measured


def fastest(rounds: list[dict[str, Any]]) -> dict[str, Any]:
    return min(rounds, key=lambda measured: measured["cpu"])


def play(_show: Show, traced: bool) -> dict[str, float]:
    measure(Campaign.objects.get(slug=WARM_UP))
    campaign, before = Campaign.objects.get(slug=TIMED), _peak_bytes()
    if traced:
        tracemalloc.start()
    measured = measure(campaign)
    peak = _peak_bytes()
    measured |= {"peak_mb": peak / _MB, "added_mb": (peak - before) / _MB, "whole_process": process_time()}
    measured["allocated_mb"] = tracemalloc.get_traced_memory()[1] / _MB
    return measured | {"events": len(events_leading_to(current_opening(campaign)))}


def measure(campaign: Campaign) -> dict[str, float]:
    began, start, sizes = perf_counter(), process_time(), []
    worlds.resolve(campaign)
    resolved = process_time()
    for number, text in enumerate(worlds.text_reports(campaign)):
        sizes.append((settings.VEDETTE_HOME / f"report-{number}.txt").write_bytes(text.encode()))
    end = process_time()
    times = {"cpu": end - start, "resolve": resolved - start, "write": end - resolved, "wall": perf_counter() - began}
    return times | {"reports": len(sizes), "report_bytes": sum(sizes)}


def _peak_bytes() -> int:
    with suppress(OSError):  # on Linux, getrusage would count the peak of the process that started this one
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
