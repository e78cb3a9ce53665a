"""The best of several rounds, which is the one that other work on the machine disturbed least."""

from collections.abc import Callable
from time import process_time

ROUNDS = 7


def milliseconds(*jobs: Callable[[], object]) -> list[float]:
    """Processor time for each job. They take turns, so that a busy moment falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _round in range(ROUNDS):
        for number, job in enumerate(jobs):
            start = process_time()
            job()
            best[number] = min(best[number], process_time() - start)
    return [round(seconds * 1000, 2) for seconds in best]


def rounds_at(scale: float, usual: int = ROUNDS) -> int:
    """A small scale is for trying a benchmark out, not for its figures."""
    return max(1, round(usual * min(scale, 1)))
