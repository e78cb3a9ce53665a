"""The turn that `turn` times, in one world and in another with ten times the realms, hexes and forces."""

import math
from typing import Any

from campaign.management.benchmarks import Figures, Show, Target, throwaway, trial, worlds
from campaign.management.benchmarks.timing import rounds_at

TARGETS = Target("time_ratio", most=12), Target("memory_ratio", most=12)


def run(show: Show, scale: float = 1.0) -> Figures:
    realms, count = min(max(2, round(10 * scale)), worlds.MOST_REALMS // 10), rounds_at(scale, 5)
    rows = 12 if realms > 5 else 6
    half = math.ceil((20 * realms + 30) / rows / 2)  # the least room that the rules allow, in columns that halve
    sizes = {"small": (realms, 2 * half, rows), "large": (10 * realms, 5 * half, 4 * rows)}
    figures: Figures = {}
    rounds: dict[str, list[dict[str, Any]]] = {"small": [], "large": []}
    with throwaway.home() as small, throwaway.home() as large:
        homes = {"small": small, "large": large}
        show(0, count + 2)
        for name, size in sizes.items():
            world = dict(zip(("realms", "columns", "rows"), size, strict=True))
            facts = throwaway.apart(trial.crowded_world, throwaway.unseen, home=homes[name], database_url="", **world)
            figures |= {f"{name}_{key}": facts[key] for key in ("realms", "hexes", "forces")}
        for done in range(count):
            show(done + 1, count + 2)
            for name, home in homes.items():  # in turns, so that a busy moment falls on both
                rounds[name].append(trial.one_round(home))
        show(count + 1, count + 2)
        # The size of the process would hide the growth, most of it being Python and Django.
        memory = {name: trial.one_round(home, traced=True)["allocated_mb"] for name, home in homes.items()}
    best = {name: trial.fastest(each) for name, each in rounds.items()}
    for name, measured in best.items():
        figures |= {
            f"{name}_events": measured["events"],
            f"{name}_cpu_seconds": round(measured["cpu"], 3),
            f"{name}_allocated_mb": round(memory[name], 1),
            f"{name}_peak_mb": round(measured["peak_mb"]),
        }
    return figures | {
        "time_ratio": round(best["large"]["cpu"] / best["small"]["cpu"], 2),
        "memory_ratio": round(memory["large"] / memory["small"], 2),
    }
