"""The ruleset's figures from turn to turn, as charts."""

from collections.abc import Mapping, Sequence

from django.utils.safestring import SafeString

from campaign.journal.tallies import Figures, save_tallies, saved_tallies, tally
from campaign.reports.charts import Series, line_chart
from campaign.roster.models import Campaign, Seat
from campaign.turns.selectors import game_now, games_after, history_of
from rules.kernel.seats import SeatId


def figures_by_turn(campaign: Campaign) -> dict[int, Figures]:
    """Every seat's, so not for a player's eyes. What the cache has lost is made again in one replay."""
    sequences = {
        opening.turn: opening.began
        for opening in history_of(campaign).only("campaign", "turn", "sequence", "first_sequence")
    }
    saved = saved_tallies(campaign.stream_id)
    if missing := [sequence for sequence in sequences.values() if sequence not in saved]:
        joined = {code: sequences.get(turn, 0) for code, turn in campaign.seats.values_list("code", "first_turn")}
        made = {
            sequence: tally(game, (code for code, since in joined.items() if since <= sequence))
            for sequence, game in games_after(campaign, missing)
        }
        save_tallies(campaign.stream_id, made)
        saved |= made
    return {turn: saved[sequence] for turn, sequence in sequences.items()}


def figure_charts(
    campaign: Campaign, seats: Sequence[Seat], colours: Mapping[SeatId, str], until: int
) -> list[SafeString]:
    """A chart for each figure up to that turn, with a line for each of these seats."""
    game = game_now(campaign)
    labels = {figure.name: figure.label for seat in seats for figure in game.ruleset.figures(game.view(seat.code))}
    by_turn = {turn: figures for turn, figures in figures_by_turn(campaign).items() if turn <= until}

    def line(seat: Seat, name: str) -> Series:
        values = [figures.get(seat.code, {}).get(name) for figures in by_turn.values()]
        return Series(seat.name, values, colours.get(seat.code, ""))

    return [line_chart(label, list(by_turn), [line(seat, name) for seat in seats]) for name, label in labels.items()]
