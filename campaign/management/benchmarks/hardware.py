"""The machine that a figure was measured on."""

import os
import platform
import sqlite3
from contextlib import suppress
from pathlib import Path

from campaign.management.benchmarks import Figures


def hardware() -> Figures:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    facts: Figures = {"processor": _processor(), "cores": cores}
    with suppress(AttributeError, ValueError):  # not every system says
        facts["memory_gb"] = round(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30)
        facts["load_before"] = round(os.getloadavg()[0], 2)
    system = f"{platform.system()} {platform.machine()}"
    return facts | {"system": system, "python": platform.python_version(), "sqlite": sqlite3.sqlite_version}


def _processor() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or "unknown"
