"""Loading, resolving, storing and writing every text report: for the largest world, then for each shipped scenario."""

from django.conf import settings

from campaign.management.benchmarks import Figures, Show, Target, throwaway, trial, worlds
from campaign.management.benchmarks.timing import rounds_at
from campaign.management.common import load_scenario
from rules.kernel.simulation import bot_seats

TARGETS = Target("cpu_seconds", most=1), Target("peak_mb", most=250)


def run(show: Show, scale: float = 1.0) -> Figures:
    realms, count = min(max(2, round(100 * scale)), worlds.MOST_REALMS), rounds_at(scale, 5)
    columns, rows = worlds.board_for(realms)
    rounds = []
    with throwaway.home() as ready:
        show(0, count + 2)
        facts: Figures = throwaway.apart(
            trial.crowded_world, throwaway.unseen, home=ready, realms=realms, columns=columns, rows=rows
        )
        for done in range(count):
            show(done + 1, count + 2)
            rounds.append(trial.one_round(ready))
    best = trial.fastest(rounds)
    show(count + 1, count + 2)
    return facts | {
        "events": best["events"],
        "reports": best["reports"],
        "reports_kb": round(best["report_bytes"] / 1024),
        "load_resolve_and_store_seconds": round(best["resolve"], 3),
        "write_reports_seconds": round(best["write"], 3),
        "cpu_seconds": round(best["cpu"], 3),
        "wall_seconds": round(best["wall"], 3),
        "cpu_seconds_with_start_up": round(best["whole_process"], 3),
        "peak_mb": round(max(each["peak_mb"] for each in rounds)),
        **_shipped(rounds_at(scale, 3)),
    }


def _shipped(rounds: int) -> Figures:
    """The first turn of each, as bots would order it, in a process that has played one before."""
    throwaway.prepare()
    figures: Figures = {}
    for path in sorted(settings.VEDETTE_FIXTURES.glob("*.toml")):
        loaded, times = load_scenario(str(path)), []
        seats = len(bot_seats(loaded))
        for number in range(rounds):
            campaign = worlds.start(loaded, f"{path.stem}-{number}", seats)
            worlds.give_orders(campaign)
            times.append(trial.measure(campaign)["cpu"])
        figures[f"{path.stem}_for_{seats}_ms"] = round(min(times) * 1000, 1)
    return figures
