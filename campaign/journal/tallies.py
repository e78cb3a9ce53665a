"""Saved figures, so that a chart of a long campaign need not replay it."""

from collections.abc import Iterable, Mapping

from campaign.journal.models import FigureTally
from rules.kernel.game import Game
from rules.kernel.seats import SeatId

Figures = dict[SeatId, dict[str, int]]


def tally(game: Game, seats: Iterable[SeatId]) -> Figures:
    return {seat: {figure.name: figure.value for figure in game.ruleset.figures(game.view(seat))} for seat in seats}


def save_tallies(stream_id: int, by_sequence: Mapping[int, Figures]) -> None:
    rows = (
        FigureTally(stream_id=stream_id, sequence=sequence, figures=figures)
        for sequence, figures in by_sequence.items()
    )
    # Two readers may refill the same gap at once.
    FigureTally.objects.bulk_create(rows, ignore_conflicts=True)


def saved_tallies(stream_id: int) -> dict[int, Figures]:
    return dict(FigureTally.objects.filter(stream_id=stream_id).values_list("sequence", "figures"))
